// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// The helpers that look at the operands of elementwise ops, each through one rule that uses it.

// CHECK-LABEL: @no_recompose_relu__three_operands(
// CHECK: "onnx.Max"
func.func @no_recompose_relu__three_operands(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Max"(%x, %c0, %y) : (tensor<4xf32>, tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_drop_idle_clamp__unknown_rank(
// CHECK: "onnx.Max"
func.func @no_drop_idle_clamp__unknown_rank(%x: tensor<?xf32>) -> tensor<*xf32> {
  %c0 = onnx.Constant dense<[[0xFF800000]]> : tensor<1x1xf32>
  %0 = "onnx.Squeeze"(%x) : (tensor<?xf32>) -> tensor<*xf32>
  %1 = "onnx.Max"(%0, %c0) : (tensor<*xf32>, tensor<1x1xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @combine_constant_operands__constant_first(
// CHECK: "onnx.Max"(%x,
// CHECK-NOT: "onnx.Max"
func.func @combine_constant_operands__constant_first(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = onnx.Constant dense<[3.0, 2.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[1.0, 4.0]> : tensor<2xf32>
  %0 = "onnx.Max"(%c0, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "onnx.Max"(%c1, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_cancel_integer_terms__unknown_size(
// CHECK: "onnx.Sub"
func.func @no_cancel_integer_terms__unknown_size(%x: tensor<?xi64>) -> tensor<?xi64> {
  %0 = "onnx.Sub"(%x, %x) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  return %0 : tensor<?xi64>
}
