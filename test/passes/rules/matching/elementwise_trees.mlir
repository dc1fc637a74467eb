// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// Where a tree of elementwise ops ends, shown by a rule that moves a whole tree.

// CHECK-LABEL: @cancel_views_around_elementwise__stops_at_a_shared_value(
// CHECK: "onnx.Exp"(%y)
// CHECK: "onnx.Add"(%x,
func.func @cancel_views_around_elementwise__stops_at_a_shared_value(%x: tensor<6xf32>, %y: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<2x3xf32>) {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[6]> : tensor<1xi64>
  %0 = "onnx.Exp"(%y) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "onnx.Reshape"(%x, %c0) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %2 = "onnx.Add"(%1, %0) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "onnx.Reshape"(%2, %c1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  return %3, %0 : tensor<6xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_elementwise__too_many_operands(
// CHECK: "onnx.Reshape"
// CHECK: "onnx.Reshape"
func.func @no_cancel_views_around_elementwise__too_many_operands(%x: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[6]> : tensor<1xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %1 = "onnx.Sum"(%0, %0, %0, %0, %0, %0, %0, %0, %0) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "onnx.Reshape"(%2, %c1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  return %3 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_elementwise__too_many_ops(
// CHECK: "onnx.Reshape"
// CHECK: "onnx.Reshape"
func.func @no_cancel_views_around_elementwise__too_many_ops(%x: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[6]> : tensor<1xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %1 = "onnx.Sin"(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "onnx.Sin"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "onnx.Sin"(%2) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = "onnx.Sin"(%3) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = "onnx.Sin"(%4) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = "onnx.Sin"(%5) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %7 = "onnx.Sin"(%6) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %8 = "onnx.Sin"(%7) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %9 = "onnx.Sin"(%8) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %10 = "onnx.Sin"(%9) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %11 = "onnx.Sin"(%10) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %12 = "onnx.Sin"(%11) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %13 = "onnx.Sin"(%12) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %14 = "onnx.Sin"(%13) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %15 = "onnx.Sin"(%14) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %16 = "onnx.Sin"(%15) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %17 = "onnx.Sin"(%16) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %18 = "onnx.Reshape"(%17, %c1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  return %18 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_elementwise__outside_the_region(
// CHECK: "onnx.Exp"
// CHECK: "onnx.If"
func.func @no_cancel_views_around_elementwise__outside_the_region(%x: tensor<6xf32>, %c: tensor<i1>) -> tensor<6xf32> {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[6]> : tensor<1xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %1 = "onnx.Exp"(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "onnx.If"(%c) ({
    %3 = "onnx.Sin"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %4 = "onnx.Reshape"(%3, %c1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
    onnx.Yield %4 : tensor<6xf32>
  }, {
    %5 = "onnx.Neg"(%x) : (tensor<6xf32>) -> tensor<6xf32>
    onnx.Yield %5 : tensor<6xf32>
  }) : (tensor<i1>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}
