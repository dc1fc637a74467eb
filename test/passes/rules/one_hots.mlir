// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @gather_for_one_hot_product__one_hot(
// CHECK: "onnx.Gather"
// CHECK-NOT: onnx.MatMul
func.func @gather_for_one_hot_product__one_hot(%i: tensor<?x?xi64>) -> tensor<?x?x2xf32> {
  %n = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[0.0, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[[0.375, 1.5], [2.75, 1.25]]> : tensor<2x2xf32>
  %h = "onnx.OneHot"(%i, %n, %v) : (tensor<?x?xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x?x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x2xf32>, tensor<2x2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @gather_for_one_hot_product__negative_indices(
// CHECK: "onnx.Gather"
// CHECK-NOT: onnx.MatMul
func.func @gather_for_one_hot_product__negative_indices(%j: tensor<?x5xi64>) -> tensor<?x5x2xf32> {
  %k = onnx.Constant dense<[-5, -3, -1, 1, 1099511627776]> : tensor<5xi64>
  %n = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[0.0, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[[1.125, 2.25], [0.75, 2.0]]> : tensor<2x2xf32>
  %i = "onnx.Add"(%j, %k) : (tensor<?x5xi64>, tensor<5xi64>) -> tensor<?x5xi64>
  %h = "onnx.OneHot"(%i, %n, %v) : (tensor<?x5xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x5x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x5x2xf32>, tensor<2x2xf32>) -> tensor<?x5x2xf32>
  return %y : tensor<?x5x2xf32>
}

// -----

// CHECK-LABEL: @gather_for_one_hot_product__large_table(
// CHECK: "onnx.Where"
// CHECK: "onnx.Gather"
func.func @gather_for_one_hot_product__large_table(%j: tensor<?x5xi64>) -> tensor<?x5x9xf32> {
  %k = onnx.Constant dense<[-18, -17, -1, 15, 1099511627776]> : tensor<5xi64>
  %n = onnx.Constant dense<16> : tensor<i64>
  %v = onnx.Constant dense<[0.0, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[[1.875, 0.25, 1.5, 2.75, 1.25, 2.5, 1.0, 2.25, 0.75], [2.0, 0.5, 1.75, 0.25, 1.5, 2.75, 1.25, 2.5, 1.0], [2.25, 0.75, 2.0, 0.5, 1.75, 0.25, 1.5, 2.75, 1.25], [2.5, 1.0, 2.25, 0.75, 2.0, 0.5, 1.75, 0.25, 1.5], [2.75, 1.25, 2.5, 1.0, 2.25, 0.75, 2.0, 0.5, 1.75], [0.25, 1.5, 2.75, 1.25, 2.5, 1.0, 2.25, 0.75, 2.0], [0.5, 1.75, 0.25, 1.5, 2.75, 1.25, 2.5, 1.0, 2.25], [0.75, 2.0, 0.5, 1.75, 0.25, 1.5, 2.75, 1.25, 2.5], [1.0, 2.25, 0.75, 2.0, 0.5, 1.75, 0.25, 1.5, 2.75], [1.25, 2.5, 1.0, 2.25, 0.75, 2.0, 0.5, 1.75, 0.25], [1.5, 2.75, 1.25, 2.5, 1.0, 2.25, 0.75, 2.0, 0.5], [1.75, 0.25, 1.5, 2.75, 1.25, 2.5, 1.0, 2.25, 0.75], [2.0, 0.5, 1.75, 0.25, 1.5, 2.75, 1.25, 2.5, 1.0], [2.25, 0.75, 2.0, 0.5, 1.75, 0.25, 1.5, 2.75, 1.25], [2.5, 1.0, 2.25, 0.75, 2.0, 0.5, 1.75, 0.25, 1.5], [2.75, 1.25, 2.5, 1.0, 2.25, 0.75, 2.0, 0.5, 1.75]]> : tensor<16x9xf32>
  %i = "onnx.Add"(%j, %k) : (tensor<?x5xi64>, tensor<5xi64>) -> tensor<?x5xi64>
  %h = "onnx.OneHot"(%i, %n, %v) : (tensor<?x5xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x5x16xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x5x16xf32>, tensor<16x9xf32>) -> tensor<?x5x9xf32>
  return %y : tensor<?x5x9xf32>
}

// -----

// CHECK-LABEL: @gather_for_one_hot_product__comparison(
// CHECK: "onnx.Gather"
// CHECK-NOT: onnx.MatMul
func.func @gather_for_one_hot_product__comparison(%j: tensor<?x3x1xi32>) -> tensor<?x3x2xf32> {
  %k = onnx.Constant dense<[[-3], [-1], [1]]> : tensor<3x1xi32>
  %c = onnx.Constant dense<[0, 1]> : tensor<2xi32>
  %t = onnx.Constant dense<[[0.625, 1.75], [0.25, 1.5]]> : tensor<2x2xf32>
  %i = "onnx.Add"(%j, %k) : (tensor<?x3x1xi32>, tensor<3x1xi32>) -> tensor<?x3x1xi32>
  %e = "onnx.Equal"(%i, %c) : (tensor<?x3x1xi32>, tensor<2xi32>) -> tensor<?x3x2xi1>
  %h = "onnx.Cast"(%e) <{to = 1 : si64}> : (tensor<?x3x2xi1>) -> tensor<?x3x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x3x2xf32>, tensor<2x2xf32>) -> tensor<?x3x2xf32>
  return %y : tensor<?x3x2xf32>
}

// -----

// CHECK-LABEL: @gather_for_one_hot_product__opset_11(
// CHECK: "onnx.Gather"
// CHECK-NOT: onnx.MatMul
func.func @gather_for_one_hot_product__opset_11(%i: tensor<?x?x1xi64>) -> tensor<?x?x1xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %c = onnx.Constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]> : tensor<16xi64>
  %t = onnx.Constant dense<[[1.375], [2.5], [1.0], [2.25], [0.75], [2.0], [0.5], [1.75], [0.25], [1.5], [2.75], [1.25], [2.5], [1.0], [2.25], [0.75]]> : tensor<16x1xf32>
  %e = "onnx.Equal"(%i, %c) : (tensor<?x?x1xi64>, tensor<16xi64>) -> tensor<?x?x16xi1>
  %h = "onnx.Cast"(%e) <{to = 1 : si64}> : (tensor<?x?x16xi1>) -> tensor<?x?x16xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x16xf32>, tensor<16x1xf32>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @gather_for_one_hot_product__gemm(
// CHECK: "onnx.Gather"
// CHECK-NEXT: "onnx.Add"
func.func @gather_for_one_hot_product__gemm(%i: tensor<?xi64>) -> tensor<?x2xf32> {
  %n = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[[0.875, 2.0], [0.5, 1.75]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.875, 1.25]> : tensor<2xf32>
  %o = "onnx.OneHot"(%i, %n, %v) : (tensor<?xi64>, tensor<i64>, tensor<2xi64>) -> tensor<?x2xi64>
  %h = "onnx.Cast"(%o) <{to = 1 : si64}> : (tensor<?x2xi64>) -> tensor<?x2xf32>
  %y = "onnx.Gemm"(%h, %t, %s) <{transB = 1 : si64}> : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__transposed(
// CHECK: "onnx.Gemm"
func.func @no_gather_for_one_hot_product__transposed(%i: tensor<8xi64>) -> tensor<8x2xf32> {
  %n = onnx.Constant dense<8> : tensor<i64>
  %v = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[[2.375, 0.75], [2.0, 0.5], [1.75, 0.25], [1.5, 2.75], [1.25, 2.5], [1.0, 2.25], [0.75, 2.0], [0.5, 1.75]]> : tensor<8x2xf32>
  %s = onnx.Constant dense<[1.625, 2.75]> : tensor<2xf32>
  %o = "onnx.OneHot"(%i, %n, %v) : (tensor<8xi64>, tensor<i64>, tensor<2xi64>) -> tensor<8x8xi64>
  %h = "onnx.Cast"(%o) <{to = 1 : si64}> : (tensor<8x8xi64>) -> tensor<8x8xf32>
  %y = "onnx.Gemm"(%h, %t, %s) <{transA = 1 : si64}> : (tensor<8x8xf32>, tensor<8x2xf32>, tensor<2xf32>) -> tensor<8x2xf32>
  return %y : tensor<8x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__alpha(
// CHECK: "onnx.Gemm"
func.func @no_gather_for_one_hot_product__alpha(%i: tensor<?xi64>) -> tensor<?x2xf32> {
  %n = onnx.Constant dense<8> : tensor<i64>
  %v = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[[1.875, 0.25], [1.5, 2.75], [1.25, 2.5], [1.0, 2.25], [0.75, 2.0], [0.5, 1.75], [0.25, 1.5], [2.75, 1.25]]> : tensor<8x2xf32>
  %s = onnx.Constant dense<[1.125, 2.25]> : tensor<2xf32>
  %o = "onnx.OneHot"(%i, %n, %v) : (tensor<?xi64>, tensor<i64>, tensor<2xi64>) -> tensor<?x8xi64>
  %h = "onnx.Cast"(%o) <{to = 1 : si64}> : (tensor<?x8xi64>) -> tensor<?x8xf32>
  %y = "onnx.Gemm"(%h, %t, %s) <{alpha = 2.0 : f32}> : (tensor<?x8xf32>, tensor<8x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__beta(
// CHECK: "onnx.Gemm"
func.func @no_gather_for_one_hot_product__beta(%i: tensor<?xi64>) -> tensor<?x2xf32> {
  %n = onnx.Constant dense<8> : tensor<i64>
  %v = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[[1.375, 2.5], [1.0, 2.25], [0.75, 2.0], [0.5, 1.75], [0.25, 1.5], [2.75, 1.25], [2.5, 1.0], [2.25, 0.75]]> : tensor<8x2xf32>
  %s = onnx.Constant dense<[0.625, 1.75]> : tensor<2xf32>
  %o = "onnx.OneHot"(%i, %n, %v) : (tensor<?xi64>, tensor<i64>, tensor<2xi64>) -> tensor<?x8xi64>
  %h = "onnx.Cast"(%o) <{to = 1 : si64}> : (tensor<?x8xi64>) -> tensor<?x8xf32>
  %y = "onnx.Gemm"(%h, %t, %s) <{beta = 2.0 : f32}> : (tensor<?x8xf32>, tensor<8x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__opset_10(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__opset_10(%i: tensor<?x?xi64>) -> tensor<?x?x2xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %n = onnx.Constant dense<16> : tensor<i64>
  %v = onnx.Constant dense<[0.0, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<0.5> : tensor<16x2xf32>
  %h = "onnx.OneHot"(%i, %n, %v) : (tensor<?x?xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x?x16xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x16xf32>, tensor<16x2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__infinite_table(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__infinite_table(%i: tensor<?x?xi64>) -> tensor<?x?x2xf32> {
  %n = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[0.0, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[[1.0, 0x7F800000], [2.0, 3.0]]> : tensor<2x2xf32>
  %h = "onnx.OneHot"(%i, %n, %v) : (tensor<?x?xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x?x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x2xf32>, tensor<2x2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__batch_of_tables(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__batch_of_tables(%i: tensor<2x?xi64>) -> tensor<2x?x2xf32> {
  %n = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[0.0, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[[[1.625, 2.75], [1.25, 2.5]], [[1.0, 2.25], [0.75, 2.0]]]> : tensor<2x2x2xf32>
  %h = "onnx.OneHot"(%i, %n, %v) : (tensor<2x?xi64>, tensor<i64>, tensor<2xf32>) -> tensor<2x?x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<2x?x2xf32>, tensor<2x2x2xf32>) -> tensor<2x?x2xf32>
  return %y : tensor<2x?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__smoothed(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__smoothed(%i: tensor<?x?xi64>) -> tensor<?x?x2xf32> {
  %n = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[0.25, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[[0.375, 1.5], [2.75, 1.25]]> : tensor<2x2xf32>
  %h = "onnx.OneHot"(%i, %n, %v) : (tensor<?x?xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x?x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x2xf32>, tensor<2x2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__other_axis(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__other_axis(%i: tensor<?x2xi64>) -> tensor<?x2x2xf32> {
  %n = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[0.0, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[[1.125, 2.25], [0.75, 2.0]]> : tensor<2x2xf32>
  %h = "onnx.OneHot"(%i, %n, %v) <{axis = 1 : si64}> : (tensor<?x2xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x2x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x2x2xf32>, tensor<2x2xf32>) -> tensor<?x2x2xf32>
  return %y : tensor<?x2x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__float_indices(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__float_indices(%i: tensor<?x?x1xf32>) -> tensor<?x?x1xf32> {
  %c = onnx.Constant dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]> : tensor<8xf32>
  %t = onnx.Constant dense<[[1.875], [0.25], [1.5], [2.75], [1.25], [2.5], [1.0], [2.25]]> : tensor<8x1xf32>
  %e = "onnx.Equal"(%i, %c) : (tensor<?x?x1xf32>, tensor<8xf32>) -> tensor<?x?x8xi1>
  %h = "onnx.Cast"(%e) <{to = 1 : si64}> : (tensor<?x?x8xi1>) -> tensor<?x?x8xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x8xf32>, tensor<8x1xf32>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__other_classes(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__other_classes(%i: tensor<?x?x1xi64>) -> tensor<?x?x2xf32> {
  %c = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %t = onnx.Constant dense<[[0.625, 1.75], [0.25, 1.5]]> : tensor<2x2xf32>
  %e = "onnx.Equal"(%i, %c) : (tensor<?x?x1xi64>, tensor<2xi64>) -> tensor<?x?x2xi1>
  %h = "onnx.Cast"(%e) <{to = 1 : si64}> : (tensor<?x?x2xi1>) -> tensor<?x?x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x2xf32>, tensor<2x2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__index_for_each_class(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__index_for_each_class(%i: tensor<?x?x2xi64>) -> tensor<?x?x2xf32> {
  %c = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[[1.375, 2.5], [1.0, 2.25]]> : tensor<2x2xf32>
  %e = "onnx.Equal"(%i, %c) : (tensor<?x?x2xi64>, tensor<2xi64>) -> tensor<?x?x2xi1>
  %h = "onnx.Cast"(%e) <{to = 1 : si64}> : (tensor<?x?x2xi1>) -> tensor<?x?x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x2xf32>, tensor<2x2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__thermometer(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__thermometer(%i: tensor<?x?x1xi64>) -> tensor<?x?x2xf32> {
  %c = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[[2.125, 0.5], [1.75, 0.25]]> : tensor<2x2xf32>
  %e = "onnx.Less"(%i, %c) : (tensor<?x?x1xi64>, tensor<2xi64>) -> tensor<?x?x2xi1>
  %h = "onnx.Cast"(%e) <{to = 1 : si64}> : (tensor<?x?x2xi1>) -> tensor<?x?x2xf32>
  %y = "onnx.MatMul"(%h, %t) : (tensor<?x?x2xf32>, tensor<2x2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_for_one_hot_product__indices_for_each_class(
// CHECK: "onnx.MatMul"
func.func @no_gather_for_one_hot_product__indices_for_each_class(%i: tensor<4x?xi64>) -> (tensor<4x2xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %k = onnx.Constant dense<[0, 1, 2]> : tensor<3xi64>
  %w = onnx.Constant dense<0.125> : tensor<3x2xf32>
  %e = "onnx.Equal"(%i, %k) : (tensor<4x?xi64>, tensor<3xi64>) -> tensor<4x3xi1>
  %h = "onnx.Cast"(%e) <{to = f32}> : (tensor<4x3xi1>) -> tensor<4x3xf32>
  %y = "onnx.MatMul"(%h, %w) : (tensor<4x3xf32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  onnx.Return %y : tensor<4x2xf32>
}
