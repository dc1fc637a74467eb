// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @transpose_quantized_weight(
// CHECK: dense<[[1, 4], [-2, 5], [3, -6]]>
// CHECK: DequantizeLinear{{.*}}axis = 1
// CHECK-NEXT: onnx.MatMul
func.func @transpose_quantized_weight(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%x, %t) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__per_tensor(
// CHECK: DequantizeLinear
// CHECK-NEXT: onnx.MatMul
func.func @transpose_quantized_weight__per_tensor(%x: tensor<?x3xf32>, %s: tensor<f32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %w = "onnx.DequantizeLinear"(%c0, %s) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%x, %t) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__rotated_axes(
// CHECK: DequantizeLinear{{.*}}axis = 2
// CHECK-NEXT: onnx.MatMul
func.func @transpose_quantized_weight__rotated_axes(%x: tensor<?x2xf32>) -> tensor<2x?x2xf32> {
  %c0 = onnx.Constant dense<[[[1, -2], [3, 4]], [[5, -6], [7, 8]]]> : tensor<2x2x2xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = -3 : si64}> : (tensor<2x2x2xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x2x2xf32>
  %t = "onnx.Transpose"(%w) <{perm = [1 : i64, 2 : i64, 0 : i64]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %y = "onnx.MatMul"(%x, %t) : (tensor<?x2xf32>, tensor<2x2x2xf32>) -> tensor<2x?x2xf32>
  return %y : tensor<2x?x2xf32>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__blocks_of_int4(
// CHECK: DequantizeLinear{{.*}}axis = 0{{.*}}3x2xi4
// CHECK-NEXT: onnx.MatMul
func.func @transpose_quantized_weight__blocks_of_int4(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi4>
  %c1 = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %c2 = onnx.Constant dense<[[0, 1], [2, 3]]> : tensor<2x2xi4>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 1 : si64, block_size = 2 : si64}> : (tensor<2x3xi4>, tensor<2x2xf32>, tensor<2x2xi4>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%x, %t) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__trained_in_floats(
// CHECK: onnx.QuantizeLinear{{.*}}axis = 1
// CHECK-NEXT: DequantizeLinear{{.*}}axis = 1
// CHECK-NEXT: onnx.MatMul
func.func @transpose_quantized_weight__trained_in_floats(%x: tensor<?x3xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[[0.3, -2.0, 3.0], [4.1, 5.0, -6.0]]> : tensor<2x3xf32>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %q = "onnx.QuantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xi8>
  %w = "onnx.DequantizeLinear"(%q, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%x, %t) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_transpose_quantized_weight__other_user(
// CHECK: onnx.Transpose
func.func @no_transpose_quantized_weight__other_user() -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %y = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %y, %w : tensor<3x2xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_transpose_quantized_weight__activation(
// CHECK: onnx.Transpose
func.func @no_transpose_quantized_weight__activation(%x: tensor<2x3xi8>) -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %w = "onnx.DequantizeLinear"(%x, %c0, %c1) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %y = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_transpose_quantized_weight__computed_block_scales(
// CHECK: onnx.Transpose
func.func @no_transpose_quantized_weight__computed_block_scales(%s: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %w = "onnx.DequantizeLinear"(%c0, %s) <{axis = 1 : si64, block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %y = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// NOT-RUNNABLE: the scales lack an axis
// CHECK-LABEL: @no_transpose_quantized_weight__malformed_block_scales(
// CHECK: onnx.Transpose
func.func @no_transpose_quantized_weight__malformed_block_scales() -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 1 : si64, block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<2xf32>) -> tensor<2x3xf32>
  %y = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__integer_product(
// CHECK-NOT: onnx.Transpose
// CHECK: onnx.MatMul
func.func @transpose_quantized_weight__integer_product(%x: tensor<?x3xui8>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c2 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c3 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %d = "onnx.DequantizeLinear"(%x, %c0) : (tensor<?x3xui8>, tensor<f32>) -> tensor<?x3xf32>
  %w = "onnx.DequantizeLinear"(%c1, %c2, %c3) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%d, %t) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__integer_product_per_tensor(
// CHECK-NOT: onnx.Transpose
// CHECK: onnx.MatMul
func.func @transpose_quantized_weight__integer_product_per_tensor(%x: tensor<?x3xui8>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c2 = onnx.Constant dense<2.0> : tensor<f32>
  %d = "onnx.DequantizeLinear"(%x, %c0) : (tensor<?x3xui8>, tensor<f32>) -> tensor<?x3xf32>
  %w = "onnx.DequantizeLinear"(%c1, %c2) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%d, %t) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__sum_of_dequantized(
// CHECK-NOT: onnx.Transpose
// CHECK: onnx.Add
func.func @transpose_quantized_weight__sum_of_dequantized(%x: tensor<3x2xui8>) -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c2 = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %d = "onnx.DequantizeLinear"(%x, %c0) : (tensor<3x2xui8>, tensor<f32>) -> tensor<3x2xf32>
  %w = "onnx.DequantizeLinear"(%c1, %c2) <{axis = 1 : si64, block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.Add"(%d, %t) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_transpose_quantized_weight__integer_product_by_rows(
// CHECK: onnx.Transpose
func.func @no_transpose_quantized_weight__integer_product_by_rows(%x: tensor<?x3xui8>) -> tensor<1x?x2xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c3 = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %d = "onnx.DequantizeLinear"(%x, %c0) : (tensor<?x3xui8>, tensor<f32>) -> tensor<?x3xf32>
  %u = "onnx.Unsqueeze"(%d, %c1) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<1x?x3xf32>
  %w = "onnx.DequantizeLinear"(%c2, %c3) <{axis = 1 : si64}> : (tensor<2x3xi8>, tensor<3xf32>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%u, %t) : (tensor<1x?x3xf32>, tensor<3x2xf32>) -> tensor<1x?x2xf32>
  return %y : tensor<1x?x2xf32>
}

// -----

// CHECK-LABEL: @no_transpose_quantized_weight__integer_product_by_blocks(
// CHECK: onnx.Transpose
func.func @no_transpose_quantized_weight__integer_product_by_blocks(%x: tensor<?x3xui8>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c2 = onnx.Constant dense<[[1.0, 2.0, 3.0]]> : tensor<1x3xf32>
  %d = "onnx.DequantizeLinear"(%x, %c0) : (tensor<?x3xui8>, tensor<f32>) -> tensor<?x3xf32>
  %w = "onnx.DequantizeLinear"(%c1, %c2) <{axis = 0 : si64, block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%d, %t) : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_transpose_quantized_weight__left_of_integer_product(
// CHECK: onnx.Transpose
func.func @no_transpose_quantized_weight__left_of_integer_product(%x: tensor<2x?xui8>) -> tensor<3x?xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c2 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c3 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %d = "onnx.DequantizeLinear"(%x, %c0) : (tensor<2x?xui8>, tensor<f32>) -> tensor<2x?xf32>
  %w = "onnx.DequantizeLinear"(%c1, %c2, %c3) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%t, %d) : (tensor<3x2xf32>, tensor<2x?xf32>) -> tensor<3x?xf32>
  return %y : tensor<3x?xf32>
}

// -----

// CHECK-LABEL: @reshape_quantized_weight(
// CHECK: DequantizeLinear{{.*}}axis = 0
// CHECK-NEXT: onnx.Conv
func.func @reshape_quantized_weight(%x: tensor<?x3x2x2xf32>) -> tensor<?x2x2x2xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %c3 = onnx.Constant dense<[2, 3, 1, 1]> : tensor<4xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %t = "onnx.Reshape"(%w, %c3) : (tensor<2x3xf32>, tensor<4xi64>) -> tensor<2x3x1x1xf32>
  %y = "onnx.Conv"(%x, %t) : (tensor<?x3x2x2xf32>, tensor<2x3x1x1xf32>) -> tensor<?x2x2x2xf32>
  return %y : tensor<?x2x2x2xf32>
}

// -----

// CHECK-LABEL: @reshape_quantized_weight__per_tensor(
// CHECK: DequantizeLinear
// CHECK-NEXT: onnx.Add
func.func @reshape_quantized_weight__per_tensor(%x: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<0.5> : tensor<1xf32>
  %c2 = onnx.Constant dense<-1> : tensor<1xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1) : (tensor<2x3xi8>, tensor<1xf32>) -> tensor<2x3xf32>
  %t = "onnx.Reshape"(%w, %c2) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  %y = "onnx.Add"(%x, %t) : (tensor<?x6xf32>, tensor<6xf32>) -> tensor<?x6xf32>
  return %y : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @reshape_quantized_weight__equal_sizes(
// CHECK: DequantizeLinear{{.*}}axis = 2
// CHECK-NEXT: onnx.Return
func.func @reshape_quantized_weight__equal_sizes() -> tensor<2x1x2xf32> {
  %c0 = onnx.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %c3 = onnx.Constant dense<1> : tensor<1xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 1 : si64}> : (tensor<2x2xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x2xf32>
  %y = "onnx.Unsqueeze"(%w, %c3) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2x1x2xf32>
  return %y : tensor<2x1x2xf32>
}

// -----

// CHECK-LABEL: @reshape_quantized_weight__blocks(
// CHECK: DequantizeLinear{{.*}}axis = 2{{.*}}1x2x2xf32
// CHECK-NEXT: onnx.Return
func.func @reshape_quantized_weight__blocks() -> tensor<1x2x3xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 1 : si64, block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %y = "onnx.Unsqueeze"(%w, %c2) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<1x2x3xf32>
  return %y : tensor<1x2x3xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime refuses a vector with one block
// CHECK-LABEL: @reshape_quantized_weight__one_block(
// CHECK: DequantizeLinear{{.*}}axis = 1{{.*}}1x1xf32
// CHECK-NEXT: onnx.Return
func.func @reshape_quantized_weight__one_block() -> tensor<1x3xf32> {
  %c0 = onnx.Constant dense<[1, 2, 3]> : tensor<3xi8>
  %c1 = onnx.Constant dense<2.0> : tensor<1xf32>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 0 : si64, block_size = 4 : si64}> : (tensor<3xi8>, tensor<1xf32>) -> tensor<3xf32>
  %y = "onnx.Unsqueeze"(%w, %c2) : (tensor<3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
  return %y : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @no_reshape_quantized_weight__to_one_block(
// CHECK: onnx.Squeeze
func.func @no_reshape_quantized_weight__to_one_block() -> tensor<3xf32> {
  %c0 = onnx.Constant dense<[[1, 2, 3]]> : tensor<1x3xi8>
  %c1 = onnx.Constant dense<2.0> : tensor<1x1xf32>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 1 : si64, block_size = 4 : si64}> : (tensor<1x3xi8>, tensor<1x1xf32>) -> tensor<1x3xf32>
  %y = "onnx.Squeeze"(%w, %c2) : (tensor<1x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_reshape_quantized_weight__merged_axis(
// CHECK: onnx.Reshape
func.func @no_reshape_quantized_weight__merged_axis() -> tensor<6xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %c3 = onnx.Constant dense<6> : tensor<1xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %y = "onnx.Reshape"(%w, %c3) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}

// -----

// CHECK-LABEL: @no_reshape_quantized_weight__same_size_elsewhere(
// CHECK: onnx.Reshape
func.func @no_reshape_quantized_weight__same_size_elsewhere() -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[1, -1]> : tensor<2xi8>
  %c3 = onnx.Constant dense<[3, 2]> : tensor<2xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x3xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x3xf32>
  %y = "onnx.Reshape"(%w, %c3) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_reshape_quantized_weight__computed_shape(
// CHECK: onnx.Reshape
func.func @no_reshape_quantized_weight__computed_shape(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
  %y = "onnx.Reshape"(%w, %s) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// NOT-RUNNABLE: six elements do not fit into four
// CHECK-LABEL: @no_reshape_quantized_weight__wrong_count(
// CHECK: onnx.Reshape
func.func @no_reshape_quantized_weight__wrong_count() -> tensor<4xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %c2 = onnx.Constant dense<4> : tensor<1xi64>
  %w = "onnx.DequantizeLinear"(%c0, %c1) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
  %y = "onnx.Reshape"(%w, %c2) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// The integer kernel takes a scale for each output channel.
// CHECK-LABEL: @reshape_quantized_weight__conv_scales_per_output(
// CHECK-NOT: onnx.Unsqueeze
func.func @reshape_quantized_weight__conv_scales_per_output(%x: tensor<1x2x3xui8>) -> tensor<1x2x3xf32> {
  %c0 = onnx.Constant dense<[[1, -2], [30, 4]]> : tensor<2x2xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<0> : tensor<2xi8>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<1x2x3xui8>, tensor<f32>, tensor<ui8>) -> tensor<1x2x3xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x2xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x2xf32>
  %axes = onnx.Constant dense<[2]> : tensor<1xi64>
  %v = "onnx.Unsqueeze"(%w, %axes) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2x2x1xf32>
  %y = "onnx.Conv"(%d, %v) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  return %y : tensor<1x2x3xf32>
}

// -----

// It would take these for the same.
// CHECK-LABEL: @no_reshape_quantized_weight__conv_scales_per_input(
// CHECK: onnx.Unsqueeze
func.func @no_reshape_quantized_weight__conv_scales_per_input(%x: tensor<1x2x3xui8>) -> tensor<1x2x3xf32> {
  %c0 = onnx.Constant dense<[[1, -2], [30, 4]]> : tensor<2x2xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<0> : tensor<2xi8>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<1x2x3xui8>, tensor<f32>, tensor<ui8>) -> tensor<1x2x3xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 1 : si64}> : (tensor<2x2xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x2xf32>
  %axes = onnx.Constant dense<[2]> : tensor<1xi64>
  %v = "onnx.Unsqueeze"(%w, %axes) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2x2x1xf32>
  %y = "onnx.Conv"(%d, %v) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  return %y : tensor<1x2x3xf32>
}

// -----

// With transB, the output channels are the rows.
// CHECK-LABEL: @reshape_quantized_weight__gemm_scales_per_output(
// CHECK-NOT: onnx.Squeeze
func.func @reshape_quantized_weight__gemm_scales_per_output(%x: tensor<3x2xui8>) -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<[[[1], [-2]], [[30], [4]]]> : tensor<2x2x1xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<0> : tensor<2xi8>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<3x2xui8>, tensor<f32>, tensor<ui8>) -> tensor<3x2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 0 : si64}> : (tensor<2x2x1xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x2x1xf32>
  %axes = onnx.Constant dense<[2]> : tensor<1xi64>
  %v = "onnx.Squeeze"(%w, %axes) : (tensor<2x2x1xf32>, tensor<1xi64>) -> tensor<2x2xf32>
  %y = "onnx.Gemm"(%d, %v) <{transB = 1 : si64}> : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// The columns are then the input channels.
// CHECK-LABEL: @no_reshape_quantized_weight__gemm_scales_per_input(
// CHECK: onnx.Squeeze
func.func @no_reshape_quantized_weight__gemm_scales_per_input(%x: tensor<3x2xui8>) -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<[[[1], [-2]], [[30], [4]]]> : tensor<2x2x1xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<0> : tensor<2xi8>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<3x2xui8>, tensor<f32>, tensor<ui8>) -> tensor<3x2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 1 : si64}> : (tensor<2x2x1xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x2x1xf32>
  %axes = onnx.Constant dense<[2]> : tensor<1xi64>
  %v = "onnx.Squeeze"(%w, %axes) : (tensor<2x2x1xf32>, tensor<1xi64>) -> tensor<2x2xf32>
  %y = "onnx.Gemm"(%d, %v) <{transB = 1 : si64}> : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// The Transpose alone would not keep the layer from being fused.
// CHECK-LABEL: @no_reshape_quantized_weight__scales_per_input_behind_transpose(
// CHECK: onnx.Squeeze
func.func @no_reshape_quantized_weight__scales_per_input_behind_transpose(%x: tensor<3x2xui8>) -> tensor<3x2xf32> {
  %c0 = onnx.Constant dense<[[[1], [-2]], [[30], [4]]]> : tensor<2x2x1xi8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %c2 = onnx.Constant dense<0> : tensor<2xi8>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<3x2xui8>, tensor<f32>, tensor<ui8>) -> tensor<3x2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1, %c2) <{axis = 1 : si64}> : (tensor<2x2x1xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<2x2x1xf32>
  %axes = onnx.Constant dense<[2]> : tensor<1xi64>
  %v = "onnx.Squeeze"(%w, %axes) : (tensor<2x2x1xf32>, tensor<1xi64>) -> tensor<2x2xf32>
  %t = "onnx.Transpose"(%v) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Gemm"(%d, %t) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// The integer kernel would take the scale of the product for that of the bias.
// CHECK-LABEL: @no_reshape_quantized_weight__bias(
// CHECK: onnx.Squeeze
func.func @no_reshape_quantized_weight__bias(%x: tensor<2x2xui8>, %f: tensor<2x2xf32>, %mask: tensor<2x2xi1>) -> tensor<2x2xf32> {
  %c0 = onnx.Constant dense<[[100], [-7]]> : tensor<2x1xi32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %axes = onnx.Constant dense<[1]> : tensor<1xi64>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<2x2xui8>, tensor<f32>, tensor<ui8>) -> tensor<2x2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 0 : si64}> : (tensor<2x1xi32>, tensor<f32>) -> tensor<2x1xf32>
  %v = "onnx.Squeeze"(%w, %axes) : (tensor<2x1xf32>, tensor<1xi64>) -> tensor<2xf32>
  %y = "onnx.Gemm"(%d, %d, %v) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// This layer gets no integer kernel.
// CHECK-LABEL: @reshape_quantized_weight__bias_of_float_layer(
// CHECK-NOT: onnx.Squeeze
func.func @reshape_quantized_weight__bias_of_float_layer(%x: tensor<2x2xui8>, %f: tensor<2x2xf32>, %mask: tensor<2x2xi1>) -> tensor<2x2xf32> {
  %c0 = onnx.Constant dense<[[100], [-7]]> : tensor<2x1xi32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %axes = onnx.Constant dense<[1]> : tensor<1xi64>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<2x2xui8>, tensor<f32>, tensor<ui8>) -> tensor<2x2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 0 : si64}> : (tensor<2x1xi32>, tensor<f32>) -> tensor<2x1xf32>
  %v = "onnx.Squeeze"(%w, %axes) : (tensor<2x1xf32>, tensor<1xi64>) -> tensor<2xf32>
  %y = "onnx.Gemm"(%f, %d, %v) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// A MatMul and an Add become a Gemm.
// CHECK-LABEL: @no_reshape_quantized_weight__added_bias(
// CHECK: onnx.Squeeze
func.func @no_reshape_quantized_weight__added_bias(%x: tensor<2x2xui8>, %f: tensor<2x2xf32>, %mask: tensor<2x2xi1>) -> tensor<2x2xf32> {
  %c0 = onnx.Constant dense<[[100], [-7]]> : tensor<2x1xi32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %axes = onnx.Constant dense<[1]> : tensor<1xi64>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<2x2xui8>, tensor<f32>, tensor<ui8>) -> tensor<2x2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 0 : si64}> : (tensor<2x1xi32>, tensor<f32>) -> tensor<2x1xf32>
  %v = "onnx.Squeeze"(%w, %axes) : (tensor<2x1xf32>, tensor<1xi64>) -> tensor<2xf32>
  %p = "onnx.MatMul"(%d, %d) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Add"(%p, %v) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// The integer kernel of Where does not load with a vector of scales.
// CHECK-LABEL: @no_reshape_quantized_weight__kernel_for_one_scale(
// CHECK: onnx.Squeeze
func.func @no_reshape_quantized_weight__kernel_for_one_scale(%x: tensor<2x2xui8>, %f: tensor<2x2xf32>, %mask: tensor<2x2xi1>) -> tensor<2x2xui8> {
  %c0 = onnx.Constant dense<[[100], [7]]> : tensor<2x1xui8>
  %c1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<3> : tensor<ui8>
  %axes = onnx.Constant dense<[1]> : tensor<1xi64>
  %d = "onnx.DequantizeLinear"(%x, %scale, %zero) : (tensor<2x2xui8>, tensor<f32>, tensor<ui8>) -> tensor<2x2xf32>
  %w = "onnx.DequantizeLinear"(%c0, %c1) <{axis = 0 : si64}> : (tensor<2x1xui8>, tensor<2xf32>) -> tensor<2x1xf32>
  %v = "onnx.Squeeze"(%w, %axes) : (tensor<2x1xf32>, tensor<1xi64>) -> tensor<2xf32>
  %p = "onnx.Where"(%mask, %d, %v) : (tensor<2x2xi1>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %y = "onnx.QuantizeLinear"(%p, %scale, %zero) : (tensor<2x2xf32>, tensor<f32>, tensor<ui8>) -> tensor<2x2xui8>
  return %y : tensor<2x2xui8>
}

// -----

// CHECK-LABEL: @transpose_quantized_weight__per_tensor_twice(
// CHECK-NOT: onnx.Transpose
func.func @transpose_quantized_weight__per_tensor_twice(%x: tensor<?x2xf32>) -> tensor<?x3xf32> {
  %c0 = onnx.Constant dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %w = "onnx.DequantizeLinear"(%c0, %c1) : (tensor<2x3xi8>, tensor<f32>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %u = "onnx.Transpose"(%t) : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %y = "onnx.MatMul"(%x, %u) : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}
