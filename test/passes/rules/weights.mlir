// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @fuse_affine_after_layer__batch_norm(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__batch_norm(%x: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x2x?xf32>, tensor<2x2x1xf32>) -> tensor<?x2x?xf32>
  %1 = "onnx.BatchNormalization"(%0, %s, %t, %t, %s) <{epsilon = 2.0 : f32}> : (tensor<?x2x?xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2x?xf32>
  return %1 : tensor<?x2x?xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__opset_7(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__opset_7(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 7}} {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.Conv"(%x, %w, %t) : (tensor<?x2x3xf32>, tensor<2x2x1xf32>, tensor<2xf32>) -> tensor<?x2x3xf32>
  %1 = "onnx.BatchNormalizationV7"(%0, %s, %t, %t, %s) : (tensor<?x2x3xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2x3xf32>
  return %1 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__grouped_conv_transpose(
// CHECK: %[[Y:.*]] = "onnx.ConvTranspose"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__grouped_conv_transpose(%x: tensor<?x4x3xf32>) -> tensor<?x4x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[3.0], [4.0]], [[5.0], [6.0]], [[7.0], [8.0]]]> : tensor<4x2x1xf32>
  %c = onnx.Constant dense<[[2.0], [-0.5], [3.0], [5.0]]> : tensor<4x1xf32>
  %0 = "onnx.ConvTranspose"(%x, %w) <{group = 2 : si64}> : (tensor<?x4x3xf32>, tensor<4x2x1xf32>) -> tensor<?x4x3xf32>
  %1 = "onnx.Div"(%0, %c) : (tensor<?x4x3xf32>, tensor<4x1xf32>) -> tensor<?x4x3xf32>
  %2 = "onnx.Sub"(%c, %1) : (tensor<4x1xf32>, tensor<?x4x3xf32>) -> tensor<?x4x3xf32>
  return %2 : tensor<?x4x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__gemm(
// CHECK: %[[Y:.*]] = "onnx.Gemm"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__gemm(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.Gemm"(%x, %w, %t) <{alpha = 2.0 : f32, beta = 3.0 : f32, transB = 1 : si64}> : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Add"(%1, %t) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__through_bias_and_views(
// CHECK-NOT: onnx.Mul
func.func @fuse_affine_after_layer__through_bias_and_views(%x: tensor<1x3x2xf32>) -> tensor<2x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %c = onnx.Constant dense<[[2.0], [-0.5]]> : tensor<2x1xf32>
  %to = onnx.Constant dense<[3, 2]> : tensor<2xi64>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.Add"(%0, %t) : (tensor<1x3x2xf32>, tensor<2xf32>) -> tensor<1x3x2xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<1x3x2xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  %3 = "onnx.Transpose"(%2) : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %4 = "onnx.Mul"(%3, %c) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__layer_norm(
// CHECK: %[[Y:.*]] = "onnx.LayerNormalization"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__layer_norm(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %s, %t) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Sub"(%s, %0) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__instance_norm(
// CHECK: %[[Y:.*]] = "onnx.InstanceNormalization"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__instance_norm(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %c = onnx.Constant dense<[[2.0], [-0.5]]> : tensor<2x1xf32>
  %0 = "onnx.InstanceNormalization"(%x, %s, %t) : (tensor<1x2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Mul"(%0, %c) : (tensor<1x2x3xf32>, tensor<2x1xf32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__batch_norm_chain(
// CHECK: %[[Y:.*]] = "onnx.BatchNormalization"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__batch_norm_chain(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.BatchNormalization"(%x, %s, %t, %t, %s) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.BatchNormalization"(%0, %t, %s, %t, %s) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// An infinite input still gives NaN.
// CHECK-LABEL: @fuse_affine_after_layer__zero_factor(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__zero_factor(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %c = onnx.Constant dense<[[0.0], [2.0]]> : tensor<2x1xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x3xf32>
  %1 = "onnx.Mul"(%0, %c) : (tensor<?x2x3xf32>, tensor<2x1xf32>) -> tensor<?x2x3xf32>
  return %1 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__tiny_weight_stays_nonzero(
// CHECK: %[[Y:.*]] = "onnx.MatMul"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_after_layer__tiny_weight_stays_nonzero(%x: tensor<?x2xf16>) -> tensor<?x2xf16> {
  %w = onnx.Constant dense<[[1.0, 1.0], [1.0e-07, 1.0]]> : tensor<2x2xf16>
  %c = onnx.Constant dense<0.125> : tensor<f16>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x2xf16>, tensor<2x2xf16>) -> tensor<?x2xf16>
  %1 = "onnx.Mul"(%0, %c) : (tensor<?x2xf16>, tensor<f16>) -> tensor<?x2xf16>
  return %1 : tensor<?x2xf16>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__one_tiny_shift(
// CHECK-NOT: onnx.Add
func.func @fuse_affine_after_layer__one_tiny_shift(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<1.0> : tensor<2xf32>
  %t = onnx.Constant dense<[0.5, 1.0e-06]> : tensor<2xf32>
  %0 = "onnx.Gemm"(%x, %w, %b) : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %t) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__bias_rounds(
// CHECK-NOT: onnx.Div
func.func @fuse_affine_after_layer__bias_rounds(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<1.0> : tensor<2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Gemm"(%x, %w, %b) : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Div"(%0, %s) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__constant_first(
// CHECK-NOT: onnx.Add
func.func @fuse_affine_after_layer__constant_first(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %t = onnx.Constant dense<[[1.0], [-3.0]]> : tensor<2x1xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x3xf32>
  %1 = "onnx.Add"(%t, %0) : (tensor<2x1xf32>, tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  return %1 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__large_weight(
// CHECK: onnx.Constant dense<1.5>
// CHECK-NOT: onnx.Mul
func.func @fuse_affine_after_layer__large_weight(%x: tensor<?x64xf32>) -> tensor<?x64xf32> {
  %w = onnx.Constant dense<0.5> : tensor<64x64xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x64xf32>, tensor<f32>) -> tensor<?x64xf32>
  return %1 : tensor<?x64xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__required_bias_is_zero(
// CHECK-NOT: onnx.Mul
func.func @fuse_affine_after_layer__required_bias_is_zero(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %zero = onnx.Constant dense<0.0> : tensor<2xf32>
  %c = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.InstanceNormalization"(%x, %s, %zero) : (tensor<1x2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Mul"(%0, %c) : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__queries_multiplied(
// CHECK-NOT: onnx.Mul
func.func @fuse_affine_after_layer__queries_multiplied(%x: tensor<1x3x2xf32>, %k: tensor<2x1x3xf32>) -> tensor<2x3x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %to = onnx.Constant dense<[3, 2, 1]> : tensor<3xi64>
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.Reshape"(%0, %to) : (tensor<1x3x2xf32>, tensor<3xi64>) -> tensor<3x2x1xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [1, 0, 2]}> : (tensor<3x2x1xf32>) -> tensor<2x3x1xf32>
  %3 = "onnx.Mul"(%2, %s) : (tensor<2x3x1xf32>, tensor<f32>) -> tensor<2x3x1xf32>
  %4 = "onnx.MatMul"(%3, %k) : (tensor<2x3x1xf32>, tensor<2x1x3xf32>) -> tensor<2x3x3xf32>
  return %4 : tensor<2x3x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__divided_without_heads(
// CHECK-NOT: onnx.Div
func.func @fuse_affine_after_layer__divided_without_heads(%x: tensor<1x3x2xf32>, %k: tensor<1x2x3xf32>) -> tensor<1x3x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.Div"(%0, %s) : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
  %2 = "onnx.MatMul"(%1, %k) : (tensor<1x3x2xf32>, tensor<1x2x3xf32>) -> tensor<1x3x3xf32>
  return %2 : tensor<1x3x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__one_shift_for_all(
// CHECK-NOT: onnx.Add
func.func @fuse_affine_after_layer__one_shift_for_all(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %t = onnx.Constant dense<0.1> : tensor<f32>
  %0 = "onnx.Gemm"(%x, %w, %b) : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %t) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__along_the_width(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__along_the_width(%x: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<?x2x2xf32>, tensor<2x2x1xf32>) -> tensor<?x2x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2x2xf32>, tensor<2xf32>) -> tensor<?x2x2xf32>
  return %1 : tensor<?x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__view_mixes_channels(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__view_mixes_channels(%x: tensor<1x2x3xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %to = onnx.Constant dense<[3, 2]> : tensor<2xi64>
  %0 = "onnx.Conv"(%x, %w) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Reshape"(%0, %to) : (tensor<1x2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__read_twice(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__read_twice(%x: tensor<?x2x3xf32>) -> (tensor<?x2x3xf32>, tensor<?x2x3xf32>) {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %c = onnx.Constant dense<[[2.0], [-0.5]]> : tensor<2x1xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x3xf32>
  %1 = "onnx.Mul"(%0, %c) : (tensor<?x2x3xf32>, tensor<2x1xf32>) -> tensor<?x2x3xf32>
  return %0, %1 : tensor<?x2x3xf32>, tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__training(
// CHECK: onnx.BatchNormalization
func.func @no_fuse_affine_after_layer__training(%x: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<2x2x3xf32>, tensor<2x2x1xf32>) -> tensor<2x2x3xf32>
  %1, %mean, %var = "onnx.BatchNormalization"(%0, %s, %t, %t, %s) <{training_mode = 1 : si64}> : (tensor<2x2x3xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x3xf32>, tensor<2xf32>, tensor<2xf32>)
  return %1 : tensor<2x2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__overflow(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__overflow(%x: tensor<?x1xf16>) -> tensor<?x1xf16> {
  %w = onnx.Constant dense<512.0> : tensor<1x1xf16>
  %c = onnx.Constant dense<256.0> : tensor<f16>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x1xf16>, tensor<1x1xf16>) -> tensor<?x1xf16>
  %1 = "onnx.Mul"(%0, %c) : (tensor<?x1xf16>, tensor<f16>) -> tensor<?x1xf16>
  return %1 : tensor<?x1xf16>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__underflow(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__underflow(%x: tensor<?x1xf16>) -> tensor<?x1xf16> {
  %w = onnx.Constant dense<0.001> : tensor<1x1xf16>
  %c = onnx.Constant dense<0.0001> : tensor<f16>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x1xf16>, tensor<1x1xf16>) -> tensor<?x1xf16>
  %1 = "onnx.Mul"(%0, %c) : (tensor<?x1xf16>, tensor<f16>) -> tensor<?x1xf16>
  return %1 : tensor<?x1xf16>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__division_by_zero(
// CHECK: onnx.Div
func.func @no_fuse_affine_after_layer__division_by_zero(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %c = onnx.Constant dense<[0.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Div"(%0, %c) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__cancels_large_bias(
// CHECK: onnx.Sub
func.func @no_fuse_affine_after_layer__cancels_large_bias(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<4096.0> : tensor<2xf32>
  %c = onnx.Constant dense<4095.0> : tensor<f32>
  %0 = "onnx.Gemm"(%x, %w, %b) : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Sub"(%0, %c) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__epsilon_loses_digits(
// CHECK: onnx.Add
func.func @no_fuse_affine_after_layer__epsilon_loses_digits(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<1.0> : tensor<2xf32>
  %eps = onnx.Constant dense<1.0e-06> : tensor<f32>
  %0 = "onnx.Gemm"(%x, %w, %b) : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %eps) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__queries_divided(
// CHECK: onnx.Div
func.func @no_fuse_affine_after_layer__queries_divided(%x: tensor<1x3x2xf32>, %k: tensor<2x1x3xf32>) -> tensor<2x3x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %to = onnx.Constant dense<[3, 2, 1]> : tensor<3xi64>
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.Reshape"(%0, %to) : (tensor<1x3x2xf32>, tensor<3xi64>) -> tensor<3x2x1xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [1, 0, 2]}> : (tensor<3x2x1xf32>) -> tensor<2x3x1xf32>
  %3 = "onnx.Div"(%2, %s) : (tensor<2x3x1xf32>, tensor<f32>) -> tensor<2x3x1xf32>
  %4 = "onnx.MatMul"(%3, %k) : (tensor<2x3x1xf32>, tensor<2x1x3xf32>) -> tensor<2x3x3xf32>
  return %4 : tensor<2x3x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__divides_by_the_layer(
// CHECK: onnx.Div
func.func @no_fuse_affine_after_layer__divides_by_the_layer(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %c = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x3xf32>
  %1 = "onnx.Div"(%c, %0) : (tensor<f32>, tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  return %1 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__varies_along_two_axes(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__varies_along_two_axes(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %c = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<1x2x2xf32>, tensor<2x2x1xf32>) -> tensor<1x2x2xf32>
  %1 = "onnx.Mul"(%0, %c) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__view_splits_channels(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__view_splits_channels(%x: tensor<1x1x3xf32>) -> tensor<2x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0]], [[2.0]], [[-3.0]], [[4.0]]]> : tensor<4x1x1xf32>
  %to = onnx.Constant dense<[2, 2, 3]> : tensor<3xi64>
  %c = onnx.Constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<1x1x3xf32>, tensor<4x1x1xf32>) -> tensor<1x4x3xf32>
  %1 = "onnx.Reshape"(%0, %to) : (tensor<1x4x3xf32>, tensor<3xi64>) -> tensor<2x2x3xf32>
  %2 = "onnx.Mul"(%1, %c) : (tensor<2x2x3xf32>, tensor<2x1xf32>) -> tensor<2x2x3xf32>
  return %2 : tensor<2x2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__layer_outside_branch(
// CHECK: onnx.Conv
// CHECK: onnx.If
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__layer_outside_branch(%x: tensor<1x2x3xf32>, %cond: tensor<i1>, %other: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.Mul"(%0, %s) : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2x3xf32>
    onnx.Yield %1 : tensor<1x2x3xf32>
  }, {
    onnx.Yield %other : tensor<1x2x3xf32>
  }) : (tensor<i1>) -> tensor<1x2x3xf32>
  return %y : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__view_outside_branch(
// CHECK: onnx.Conv
// CHECK: onnx.If
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__view_outside_branch(%x: tensor<1x2x3xf32>, %cond: tensor<i1>, %other: tensor<1x6xf32>) -> tensor<1x6xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Flatten"(%0) : (tensor<1x2x3xf32>) -> tensor<1x6xf32>
  %y = "onnx.If"(%cond) ({
    %2 = "onnx.Mul"(%1, %s) : (tensor<1x6xf32>, tensor<f32>) -> tensor<1x6xf32>
    onnx.Yield %2 : tensor<1x6xf32>
  }, {
    onnx.Yield %other : tensor<1x6xf32>
  }) : (tensor<i1>) -> tensor<1x6xf32>
  return %y : tensor<1x6xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__product_outside_branch(
// CHECK: onnx.MatMul
// CHECK: onnx.If
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__product_outside_branch(%x: tensor<1x3x2xf32>, %cond: tensor<i1>, %other: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.Add"(%0, %t) : (tensor<1x3x2xf32>, tensor<2xf32>) -> tensor<1x3x2xf32>
    %2 = "onnx.Mul"(%1, %s) : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
    onnx.Yield %2 : tensor<1x3x2xf32>
  }, {
    onnx.Yield %other : tensor<1x3x2xf32>
  }) : (tensor<i1>) -> tensor<1x3x2xf32>
  return %y : tensor<1x3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__bias_behind_view(
// CHECK: onnx.MatMul
func.func @no_fuse_affine_after_layer__bias_behind_view(%x: tensor<3x2xf32>) -> tensor<3x1x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %to = onnx.Constant dense<[3, 1, 2]> : tensor<3xi64>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Reshape"(%0, %to) : (tensor<3x2xf32>, tensor<3xi64>) -> tensor<3x1x2xf32>
  %2 = "onnx.Add"(%1, %t) : (tensor<3x1x2xf32>, tensor<2xf32>) -> tensor<3x1x2xf32>
  return %2 : tensor<3x1x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__subtraction_is_no_bias(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__subtraction_is_no_bias(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  %1 = "onnx.Sub"(%0, %w) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<1x2x2xf32>, tensor<f32>) -> tensor<1x2x2xf32>
  return %2 : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__addend_is_no_bias_of_conv(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__addend_is_no_bias_of_conv(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %c = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<1x2x2xf32>, tensor<2x2x1xf32>) -> tensor<1x2x2xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<1x2x2xf32>, tensor<f32>) -> tensor<1x2x2xf32>
  return %2 : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__bias_widens(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__bias_widens(%x: tensor<?x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %t = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %t) : (tensor<?x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__bias_overflows(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__bias_overflows(%x: tensor<?x2xf16>) -> tensor<?x2xf16> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf16>
  %t = onnx.Constant dense<-40000.0> : tensor<2xf16>
  %s = onnx.Constant dense<2.0> : tensor<f16>
  %0 = "onnx.Gemm"(%x, %w, %t) : (tensor<?x2xf16>, tensor<2x2xf16>, tensor<2xf16>) -> tensor<?x2xf16>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf16>, tensor<f16>) -> tensor<?x2xf16>
  return %1 : tensor<?x2xf16>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__empty_weight(
// CHECK: onnx.Return
func.func @no_fuse_affine_after_layer__empty_weight(%x: tensor<3x0xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<1.0> : tensor<0x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x0xf32>, tensor<0x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__batch_of_weights(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__batch_of_weights(%x: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %w = onnx.Constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<2x3x2xf32>, tensor<2x2x2xf32>) -> tensor<2x3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<2x3x2xf32>, tensor<2xf32>) -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__zero_alpha(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__zero_alpha(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Gemm"(%x, %w, %s) <{alpha = 0.0 : f32}> : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__zero_beta(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__zero_beta(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Gemm"(%x, %w, %s) <{beta = 0.0 : f32}> : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__rms_norm_has_no_bias(
// CHECK: onnx.Add
func.func @no_fuse_affine_after_layer__rms_norm_has_no_bias(%x: tensor<?x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.RMSNormalization"(%x, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__layer_norm_scale_broadcasts(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__layer_norm_scale_broadcasts(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %g = onnx.Constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %g) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__layer_norm_of_two_axes(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__layer_norm_of_two_axes(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %s) <{axis = 0 : si64}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no kernel for this mix of types.
// CHECK-LABEL: @no_fuse_affine_after_layer__bfloat16_scale(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__bfloat16_scale(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %g = onnx.Constant dense<[2.0, 3.0]> : tensor<2xbf16>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.BatchNormalization"(%x, %g, %g, %s, %s) : (tensor<?x2xf32>, tensor<2xbf16>, tensor<2xbf16>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not train in this opset.
// CHECK-LABEL: @no_fuse_affine_after_layer__training_by_result_count(
// CHECK: onnx.BatchNormalization
func.func @no_fuse_affine_after_layer__training_by_result_count(%x: tensor<3x2xf32>) -> tensor<3x2xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1, %mean, %var, %m, %v = "onnx.BatchNormalizationV9"(%0, %s, %s, %s, %s) : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %1 : tensor<3x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime wants three results in training mode.
// CHECK-LABEL: @no_fuse_affine_after_layer__layer_is_training(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__layer_is_training(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.BatchNormalization"(%x, %s, %s, %s, %s) <{training_mode = 1 : si64}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__bias_of_wrong_size(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__bias_of_wrong_size(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %t = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w, %t) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>, tensor<3xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__scale_of_wrong_size(
// CHECK: onnx.Add
func.func @no_fuse_affine_after_layer__scale_of_wrong_size(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %g = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %c = onnx.Constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %0 = "onnx.InstanceNormalization"(%x, %g, %g) : (tensor<1x2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<1x2x3xf32>, tensor<2x1xf32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__conv_without_kernel(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__conv_without_kernel(%x: tensor<1x2x3xf32>) -> tensor<?x?x?xf32> {
  %w = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<1x2x3xf32>, tensor<2xf32>) -> tensor<?x?x?xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x?x?xf32>, tensor<f32>) -> tensor<?x?x?xf32>
  return %1 : tensor<?x?x?xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__no_groups(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__no_groups(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w) <{group = 0 : si64}> : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__uneven_groups(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__uneven_groups(%x: tensor<1x2x3xf32>) -> tensor<1x3x3xf32> {
  %w = onnx.Constant dense<[[[1.0]], [[2.0]], [[3.0]]]> : tensor<3x1x1xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Conv"(%x, %w) <{group = 2 : si64}> : (tensor<1x2x3xf32>, tensor<3x1x1xf32>) -> tensor<1x3x3xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<1x3x3xf32>, tensor<f32>) -> tensor<1x3x3xf32>
  return %1 : tensor<1x3x3xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__gemm_of_vector(
// CHECK: onnx.Return
func.func @no_fuse_affine_after_layer__gemm_of_vector(%x: tensor<3x2xf32>) -> tensor<?x?xf32> {
  %w = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Gemm"(%x, %w) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<?x?xf32>
  %1 = "onnx.Add"(%0, %s) : (tensor<?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__batch_norm_of_matrices(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__batch_norm_of_matrices(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %g = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.BatchNormalization"(%x, %g, %g, %g, %g) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_after_layer__instance_norm_of_matrices(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__instance_norm_of_matrices(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %g = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.InstanceNormalization"(%x, %g, %g) : (tensor<1x2x3xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_after_layer__channels_trade_with_batch(
// CHECK: onnx.Mul
func.func @no_fuse_affine_after_layer__channels_trade_with_batch(%x: tensor<2x1x3xf32>) -> tensor<2x4x3xf32> {
  %w = onnx.Constant dense<[[[1.0]], [[2.0]], [[-3.0]], [[4.0]]]> : tensor<4x1x1xf32>
  %split = onnx.Constant dense<[2, 2, 2, 3]> : tensor<4xi64>
  %merge = onnx.Constant dense<[2, 4, 3]> : tensor<3xi64>
  %c = onnx.Constant dense<[[2.0], [3.0], [4.0], [5.0]]> : tensor<4x1xf32>
  %0 = "onnx.Conv"(%x, %w) : (tensor<2x1x3xf32>, tensor<4x1x1xf32>) -> tensor<2x4x3xf32>
  %1 = "onnx.Reshape"(%0, %split) : (tensor<2x4x3xf32>, tensor<4xi64>) -> tensor<2x2x2x3xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [1, 0, 2, 3]}> : (tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32>
  %3 = "onnx.Reshape"(%2, %merge) : (tensor<2x2x2x3xf32>, tensor<3xi64>) -> tensor<2x4x3xf32>
  %4 = "onnx.Mul"(%3, %c) : (tensor<2x4x3xf32>, tensor<4x1xf32>) -> tensor<2x4x3xf32>
  return %4 : tensor<2x4x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__grouped_conv(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_before_layer__grouped_conv(%x: tensor<?x4x3xf32>) -> tensor<?x2x2xf32> {
  %w = onnx.Constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, -6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
  %c = onnx.Constant dense<[[2.0], [-0.5], [3.0], [1.5]]> : tensor<4x1xf32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<?x4x3xf32>, tensor<4x1xf32>) -> tensor<?x4x3xf32>
  %1 = "onnx.Sub"(%0, %c) : (tensor<?x4x3xf32>, tensor<4x1xf32>) -> tensor<?x4x3xf32>
  %2 = "onnx.Conv"(%1, %w) <{group = 2 : si64}> : (tensor<?x4x3xf32>, tensor<2x2x2xf32>) -> tensor<?x2x2xf32>
  return %2 : tensor<?x2x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__scale_with_padding(
// CHECK-NOT: onnx.Mul
func.func @fuse_affine_before_layer__scale_with_padding(%x: tensor<?x3x2xf32>) -> tensor<?x2x5xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  %2 = "onnx.Conv"(%1, %w) <{pads = [1, 1]}> : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x5xf32>
  return %2 : tensor<?x2x5xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__batch_norm(
// CHECK: %[[Y:.*]] = "onnx.Gemm"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_before_layer__batch_norm(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.BatchNormalization"(%x, %s, %t, %t, %s) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__matmul_with_bias(
// CHECK: "onnx.MatMul"(%x
func.func @fuse_affine_before_layer__matmul_with_bias(%x: tensor<?x3x2xf32>) -> tensor<?x3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.Add"(%x, %s) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x3x2xf32>, tensor<2x2xf32>) -> tensor<?x3x2xf32>
  %2 = "onnx.Add"(%1, %t) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  return %2 : tensor<?x3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__shift_with_padding(
// CHECK: onnx.Add
func.func @no_fuse_affine_before_layer__shift_with_padding(%x: tensor<?x2x3xf32>) -> tensor<?x2x4xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %c = onnx.Constant dense<[[2.0], [-0.5]]> : tensor<2x1xf32>
  %0 = "onnx.Add"(%x, %c) : (tensor<?x2x3xf32>, tensor<2x1xf32>) -> tensor<?x2x3xf32>
  %1 = "onnx.Conv"(%0, %w) <{pads = [1, 0]}> : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x4xf32>
  return %1 : tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__shift_before_conv_transpose(
// CHECK: onnx.Add
func.func @no_fuse_affine_before_layer__shift_before_conv_transpose(%x: tensor<?x2x3xf32>) -> tensor<?x2x5xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %c = onnx.Constant dense<[[2.0], [-0.5]]> : tensor<2x1xf32>
  %0 = "onnx.Add"(%x, %c) : (tensor<?x2x3xf32>, tensor<2x1xf32>) -> tensor<?x2x3xf32>
  %1 = "onnx.ConvTranspose"(%0, %w) <{strides = [2]}> : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x5xf32>
  return %1 : tensor<?x2x5xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__large_shift(
// CHECK-NOT: onnx.Gemm
func.func @no_fuse_affine_before_layer__large_shift(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %c = onnx.Constant dense<1.0e+06> : tensor<f32>
  %0 = "onnx.Sub"(%x, %c) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__end_of_gelu(
// CHECK: onnx.MatMul
func.func @no_fuse_affine_before_layer__end_of_gelu(%x: tensor<?x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %root = onnx.Constant dense<1.4142135> : tensor<f32>
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %root) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Add"(%1, %one) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  %4 = "onnx.Mul"(%3, %half) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %5 = "onnx.MatMul"(%4, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  return %5 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__end_of_rms_norm(
// CHECK: "onnx.Mul"
func.func @no_fuse_affine_before_layer__end_of_rms_norm(%x: tensor<?x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %two = onnx.Constant dense<2.0> : tensor<f32>
  %eps = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.Pow"(%x, %two) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.ReduceMeanV13"(%0) <{axes = [-1]}> : (tensor<?x2xf32>) -> tensor<?x1xf32>
  %2 = "onnx.Add"(%1, %eps) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<?x2xf32>, tensor<?x1xf32>) -> tensor<?x2xf32>
  %5 = "onnx.Mul"(%4, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %6 = "onnx.MatMul"(%5, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  return %6 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__scale_but_not_mean(
// CHECK: onnx.Sub
func.func @fuse_affine_before_layer__scale_but_not_mean(%x: tensor<?x2xf32>) -> tensor<?x1xf32> {
  %w = onnx.Constant dense<[[0.5], [0.5]]> : tensor<2x1xf32>
  %mean = onnx.Constant dense<[37.5, -37.5]> : tensor<2xf32>
  %s = onnx.Constant dense<0.01> : tensor<f32>
  %0 = "onnx.Sub"(%x, %mean) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Div"(%0, %s) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %2 = "onnx.MatMul"(%1, %w) : (tensor<?x2xf32>, tensor<2x1xf32>) -> tensor<?x1xf32>
  return %2 : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__same_padding_of_one_tap(
// CHECK-NOT: onnx.Add
func.func @fuse_affine_before_layer__same_padding_of_one_tap(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %t = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %t) : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Conv"(%0, %w) <{auto_pad = "SAME_UPPER"}> : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__division_after_root(
// CHECK-NOT: onnx.Div
func.func @fuse_affine_before_layer__division_after_root(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Sqrt"(%x) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Div"(%0, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %2 = "onnx.MatMul"(%1, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__shift_of_unscaled_quotient(
// CHECK-NOT: onnx.Add
func.func @fuse_affine_before_layer__shift_of_unscaled_quotient(%x: tensor<3x2xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %t = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Sqrt"(%y) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Div"(%x, %0) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Add"(%1, %t) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %3 = "onnx.MatMul"(%2, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__tanh_is_not_halved(
// CHECK-NOT: onnx.Mul
func.func @fuse_affine_before_layer__tanh_is_not_halved(%x: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Tanh"(%x) : (tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
  %2 = "onnx.MatMul"(%1, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  return %2 : tensor<1x3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__tanh_is_halved_per_channel(
// CHECK-NOT: onnx.Mul
func.func @fuse_affine_before_layer__tanh_is_halved_per_channel(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<0.5> : tensor<2xf32>
  %0 = "onnx.Tanh"(%x) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.MatMul"(%1, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__large_shift_small_weights(
// CHECK: onnx.Sub
func.func @no_fuse_affine_before_layer__large_shift_small_weights(%x: tensor<?x2xf32>) -> tensor<?x1xf32> {
  %w = onnx.Constant dense<[[0.001], [0.002]]> : tensor<2x1xf32>
  %mean = onnx.Constant dense<1000.0> : tensor<f32>
  %0 = "onnx.Sub"(%x, %mean) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x2xf32>, tensor<2x1xf32>) -> tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__batch_norm_with_large_mean(
// CHECK: onnx.BatchNormalization
func.func @no_fuse_affine_before_layer__batch_norm_with_large_mean(%x: tensor<?x2xf32>) -> tensor<?x1xf32> {
  %w = onnx.Constant dense<[[0.5], [0.25]]> : tensor<2x1xf32>
  %s = onnx.Constant dense<1.0> : tensor<2xf32>
  %mean = onnx.Constant dense<37.5> : tensor<2xf32>
  %var = onnx.Constant dense<0.0001> : tensor<2xf32>
  %0 = "onnx.BatchNormalization"(%x, %s, %s, %mean, %var) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x2xf32>, tensor<2x1xf32>) -> tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__factor_for_each_row(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_layer__factor_for_each_row(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %c = onnx.Constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__factor_may_broadcast(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_layer__factor_may_broadcast(%x: tensor<3x?xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<3x?xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__factor_adds_an_axis(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_layer__factor_adds_an_axis(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<1x1x1xf32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<2x3xf32>, tensor<1x1x1xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Flatten"(%0) <{axis = 2 : si64}> : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
  %2 = "onnx.Transpose"(%1) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %3 = "onnx.MatMul"(%2, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_layer__factor_outside_branch(
// CHECK: onnx.Mul
// CHECK: onnx.If
func.func @no_fuse_affine_before_layer__factor_outside_branch(%x: tensor<3x2xf32>, %cond: tensor<i1>, %other: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
    onnx.Yield %1 : tensor<3x2xf32>
  }, {
    onnx.Yield %other : tensor<3x2xf32>
  }) : (tensor<i1>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_fuse_affine_before_layer__mean_of_wrong_size(
// CHECK: onnx.BatchNormalization
func.func @no_fuse_affine_before_layer__mean_of_wrong_size(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %mean = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = "onnx.BatchNormalization"(%x, %s, %s, %mean, %s) : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_batch_norm(
// CHECK: %[[Y:.*]] = "onnx.BatchNormalization"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_affine_before_batch_norm(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %t = onnx.Constant dense<[1.0, -3.0]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %t) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.BatchNormalization"(%1, %s, %t, %t, %s) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__zero_factor(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_batch_norm__zero_factor(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %c = onnx.Constant dense<[0.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.BatchNormalization"(%0, %s, %s, %s, %s) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__centers_the_data(
// CHECK: onnx.Sub
func.func @no_fuse_affine_before_batch_norm__centers_the_data(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %c = onnx.Constant dense<37.5> : tensor<f32>
  %s = onnx.Constant dense<1.0> : tensor<2xf32>
  %zero = onnx.Constant dense<0.0> : tensor<2xf32>
  %var = onnx.Constant dense<0.0001> : tensor<2xf32>
  %0 = "onnx.Sub"(%x, %c) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.BatchNormalization"(%0, %s, %s, %zero, %var) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__factor_for_each_row(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_batch_norm__factor_for_each_row(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %c = onnx.Constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %1 = "onnx.BatchNormalization"(%0, %s, %s, %s, %s) : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__factor_outside_branch(
// CHECK: onnx.Mul
// CHECK: onnx.If
func.func @no_fuse_affine_before_batch_norm__factor_outside_branch(%x: tensor<3x2xf32>, %cond: tensor<i1>, %other: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.BatchNormalization"(%0, %s, %s, %s, %s) : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
    onnx.Yield %1 : tensor<3x2xf32>
  }, {
    onnx.Yield %other : tensor<3x2xf32>
  }) : (tensor<i1>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__training(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_batch_norm__training(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %1, %mean, %var = "onnx.BatchNormalization"(%0, %s, %s, %s, %s) <{training_mode = 1 : si64}> : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__end_of_normalization(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_batch_norm__end_of_normalization(%x: tensor<3x2xf32>, %y: tensor<3x1xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Sqrt"(%y) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %1 = "onnx.Div"(%x, %0) : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %3 = "onnx.BatchNormalization"(%2, %s, %s, %s, %s) : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no kernel for this mix of types.
// CHECK-LABEL: @no_fuse_affine_before_batch_norm__types_differ(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_batch_norm__types_differ(%x: tensor<3x2xf16>) -> tensor<3x2xf16> {
  %c = onnx.Constant dense<3.0> : tensor<f16>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<3x2xf16>, tensor<f16>) -> tensor<3x2xf16>
  %1 = "onnx.BatchNormalization"(%0, %s, %s, %s, %s) : (tensor<3x2xf16>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf16>
  return %1 : tensor<3x2xf16>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__varies_along_two_axes(
// CHECK: onnx.Mul
func.func @no_fuse_affine_before_batch_norm__varies_along_two_axes(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %c = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  %1 = "onnx.BatchNormalization"(%0, %s, %s, %s, %s) : (tensor<1x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_affine_before_batch_norm__activation(
// CHECK: onnx.Relu
func.func @no_fuse_affine_before_batch_norm__activation(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.Relu"(%x) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.BatchNormalization"(%0, %s, %s, %s, %s) : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @drop_zero_bias(
// CHECK: "onnx.Conv"(%x, %w)
func.func @drop_zero_bias(%x: tensor<?x2x3xf32>, %w: tensor<2x2x1xf32>) -> tensor<?x2x3xf32> {
  %c = onnx.Constant dense<0.0> : tensor<2xf32>
  %0 = "onnx.Conv"(%x, %w, %c) : (tensor<?x2x3xf32>, tensor<2x2x1xf32>, tensor<2xf32>) -> tensor<?x2x3xf32>
  return %0 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_bias__required(
// CHECK: "onnx.Gemm"(%x, %w, %
func.func @no_drop_zero_bias__required(%x: tensor<?x2xf32>, %w: tensor<2x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %c = onnx.Constant dense<0.0> : tensor<2xf32>
  %0 = "onnx.Gemm"(%x, %w, %c) : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_bias__infinite_beta(
// CHECK: "onnx.Gemm"(%x, %w, %zero)
func.func @no_drop_zero_bias__infinite_beta(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %zero = onnx.Constant dense<0.0> : tensor<2xf32>
  %0 = "onnx.Gemm"(%x, %w, %zero) <{beta = 0x7F800000 : f32}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_scale_through_product(
// CHECK: dense<{{.*}}[1.0, 2.0], [3.0, 4.0]
// CHECK-NOT: "onnx.Div"
func.func @fuse_scale_through_product(%x: tensor<?x3x2xf32> {onnx.dim_params = "0:N"}, %k: tensor<?x2x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x3x3xf32> {
  %w = onnx.Constant dense<[[4.0, 8.0], [12.0, 16.0]]> : tensor<2x2xf32>
  %c = onnx.Constant dense<[4.0, 8.0]> : tensor<2xf32>
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %m = "onnx.MatMul"(%x, %w) : (tensor<?x3x2xf32>, tensor<2x2xf32>) -> tensor<?x3x2xf32>
  %q = "onnx.Add"(%m, %c) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  %p = "onnx.MatMul"(%q, %k) : (tensor<?x3x2xf32>, tensor<?x2x3xf32>) -> tensor<?x3x3xf32>
  %y = "onnx.Div"(%p, %s) : (tensor<?x3x3xf32>, tensor<f32>) -> tensor<?x3x3xf32>
  return %y : tensor<?x3x3xf32>
}

// -----

// CHECK-LABEL: @fuse_scale_through_product__quantized(
// CHECK: dense<[1.0, 2.0]>
// CHECK: "onnx.MatMul"
// CHECK-NEXT: Return
func.func @fuse_scale_through_product__quantized(%x: tensor<?x3x2xi32> {onnx.dim_params = "0:N"}, %scale: tensor<f32>, %k: tensor<?x2x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x3x3xf32> {
  %c = onnx.Constant dense<[4.0, 8.0]> : tensor<2xf32>
  %s = onnx.Constant dense<0.25> : tensor<f32>
  %f = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x3x2xi32>) -> tensor<?x3x2xf32>
  %both = "onnx.Mul"(%scale, %c) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  %q = "onnx.Mul"(%f, %both) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  %p = "onnx.MatMul"(%q, %k) : (tensor<?x3x2xf32>, tensor<?x2x3xf32>) -> tensor<?x3x3xf32>
  %y = "onnx.Mul"(%p, %s) : (tensor<?x3x3xf32>, tensor<f32>) -> tensor<?x3x3xf32>
  return %y : tensor<?x3x3xf32>
}

// -----

// CHECK-LABEL: @fuse_scale_through_product__into_the_keys(
// CHECK-NOT: onnx.Mul
func.func @fuse_scale_through_product__into_the_keys(%x: tensor<1x3x2xf32>, %y: tensor<1x2x2xf32>) -> tensor<1x3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %c = onnx.Constant dense<3.0> : tensor<f32>
  %s = onnx.Constant dense<8.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c) : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
  %1 = "onnx.MatMul"(%y, %w) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<1x3x2xf32>, tensor<1x2x2xf32>) -> tensor<1x3x2xf32>
  %3 = "onnx.Mul"(%2, %s) : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
  return %3 : tensor<1x3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__queries_are_shared(
// CHECK: "onnx.Div"
func.func @no_fuse_scale_through_product__queries_are_shared(%x: tensor<?x3x2xf32> {onnx.dim_params = "0:N"}, %k: tensor<?x2x3xf32> {onnx.dim_params = "0:N"}) -> (tensor<?x3x3xf32>, tensor<?x3x2xf32>) {
  %w = onnx.Constant dense<[[4.0, 8.0], [12.0, 16.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %q = "onnx.MatMul"(%x, %w) : (tensor<?x3x2xf32>, tensor<2x2xf32>) -> tensor<?x3x2xf32>
  %p = "onnx.MatMul"(%q, %k) : (tensor<?x3x2xf32>, tensor<?x2x3xf32>) -> tensor<?x3x3xf32>
  %y = "onnx.Div"(%p, %s) : (tensor<?x3x3xf32>, tensor<f32>) -> tensor<?x3x3xf32>
  return %y, %q : tensor<?x3x3xf32>, tensor<?x3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__queries_would_overflow(
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__queries_would_overflow(%x: tensor<3x2xf32>, %k: tensor<2x3xf32>) -> tensor<3x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<1.0e+20> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %k) : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__integers(
// CHECK: onnx.Div
func.func @no_fuse_scale_through_product__integers(%x: tensor<3x2xi32>, %k: tensor<2x3xi32>) -> tensor<3x3xi32> {
  %c = onnx.Constant dense<3> : tensor<i32>
  %s = onnx.Constant dense<2> : tensor<i32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<3x2xi32>, tensor<i32>) -> tensor<3x2xi32>
  %1 = "onnx.MatMul"(%0, %k) : (tensor<3x2xi32>, tensor<2x3xi32>) -> tensor<3x3xi32>
  %2 = "onnx.Div"(%1, %s) : (tensor<3x3xi32>, tensor<i32>) -> tensor<3x3xi32>
  return %2 : tensor<3x3xi32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__factor_for_each_column(
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__factor_for_each_column(%x: tensor<3x2xf32>, %k: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %k) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__constant_on_the_right(
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__constant_on_the_right(%x: tensor<2x3x2xf32>) -> tensor<2x3x1xf32> {
  %w = onnx.Constant dense<[[[1.0], [2.0]], [[-3.0], [4.0]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<2x3x2xf32>, tensor<2x2x1xf32>) -> tensor<2x3x1xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<2x3x1xf32>, tensor<f32>) -> tensor<2x3x1xf32>
  return %1 : tensor<2x3x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__constant_overflows(
// CHECK: onnx.MatMul
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__constant_overflows(%x: tensor<1x3x2xf32>, %k: tensor<1x2x3xf32>) -> tensor<1x3x3xf32> {
  %c = onnx.Constant dense<1.0e+38> : tensor<f32>
  %s = onnx.Constant dense<8.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
  %1 = "onnx.MatMul"(%0, %k) : (tensor<1x3x2xf32>, tensor<1x2x3xf32>) -> tensor<1x3x3xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<1x3x3xf32>, tensor<f32>) -> tensor<1x3x3xf32>
  return %2 : tensor<1x3x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__one_term_cannot_take_it(
// CHECK: onnx.MatMul
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__one_term_cannot_take_it(%x: tensor<1x3x2xf32>, %k: tensor<1x2x3xf32>) -> tensor<1x3x3xf32> {
  %c = onnx.Constant dense<3.0> : tensor<f32>
  %s = onnx.Constant dense<8.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c) : (tensor<1x3x2xf32>, tensor<f32>) -> tensor<1x3x2xf32>
  %1 = "onnx.MatMul"(%0, %k) : (tensor<1x3x2xf32>, tensor<1x2x3xf32>) -> tensor<1x3x3xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<1x3x3xf32>, tensor<f32>) -> tensor<1x3x3xf32>
  return %2 : tensor<1x3x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__sum_of_layers(
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__sum_of_layers(%x: tensor<1x3x2xf32>, %y: tensor<1x3x2xf32>, %k: tensor<1x2x3xf32>) -> tensor<1x3x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<8.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.MatMul"(%y, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %2 = "onnx.Add"(%0, %1) : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %3 = "onnx.MatMul"(%2, %k) : (tensor<1x3x2xf32>, tensor<1x2x3xf32>) -> tensor<1x3x3xf32>
  %4 = "onnx.Mul"(%3, %s) : (tensor<1x3x3xf32>, tensor<f32>) -> tensor<1x3x3xf32>
  return %4 : tensor<1x3x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__activation(
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__activation(%x: tensor<1x3x2xf32>, %k: tensor<1x2x3xf32>) -> tensor<1x3x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<8.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.Tanh"(%0) : (tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %2 = "onnx.MatMul"(%1, %k) : (tensor<1x3x2xf32>, tensor<1x2x3xf32>) -> tensor<1x3x3xf32>
  %3 = "onnx.Mul"(%2, %s) : (tensor<1x3x3xf32>, tensor<f32>) -> tensor<1x3x3xf32>
  return %3 : tensor<1x3x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_through_product__product_outside_branch(
// CHECK: onnx.If
// CHECK: onnx.Mul
func.func @no_fuse_scale_through_product__product_outside_branch(%x: tensor<1x3x2xf32>, %k: tensor<1x2x3xf32>, %cond: tensor<i1>, %other: tensor<1x3x3xf32>) -> tensor<1x3x3xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %s = onnx.Constant dense<8.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %1 = "onnx.MatMul"(%0, %k) : (tensor<1x3x2xf32>, tensor<1x2x3xf32>) -> tensor<1x3x3xf32>
  %y = "onnx.If"(%cond) ({
    %2 = "onnx.Mul"(%1, %s) : (tensor<1x3x3xf32>, tensor<f32>) -> tensor<1x3x3xf32>
    onnx.Yield %2 : tensor<1x3x3xf32>
  }, {
    onnx.Yield %other : tensor<1x3x3xf32>
  }) : (tensor<i1>) -> tensor<1x3x3xf32>
  return %y : tensor<1x3x3xf32>
}

// -----

// CHECK-LABEL: @drop_zero_state(
// CHECK: "onnx.RNN"(%x, %w, %w) <
func.func @drop_zero_state(%x: tensor<3x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = onnx.Constant dense<0.5> : tensor<1x1x1xf32>
  %h = onnx.Constant dense<0.0> : tensor<1x2x1xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %all, %y = "onnx.RNN"(%x, %w, %w, %0, %0, %h) <{hidden_size = 1 : si64}> : (tensor<3x2x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, none, none, tensor<1x2x1xf32>) -> (tensor<3x1x2x1xf32>, tensor<1x2x1xf32>)
  return %y : tensor<1x2x1xf32>
}

// -----

// CHECK-LABEL: @drop_zero_state__gru_with_variable_weights(
// CHECK: "onnx.GRU"(%x, %w, %w)
func.func @drop_zero_state__gru_with_variable_weights(%x: tensor<3x2x1xf32>, %w: tensor<1x3x1xf32>) -> tensor<3x1x2x1xf32> {
  %h = onnx.Constant dense<0.0> : tensor<1x2x1xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.GRU"(%x, %w, %w, %none, %none, %h) <{hidden_size = 1 : si64}> : (tensor<3x2x1xf32>, tensor<1x3x1xf32>, tensor<1x3x1xf32>, none, none, tensor<1x2x1xf32>) -> tensor<3x1x2x1xf32>
  return %0 : tensor<3x1x2x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_state__weights_may_be_infinite(
// CHECK: "onnx.RNN"({{.*}}, %h)
func.func @no_drop_zero_state__weights_may_be_infinite(%x: tensor<1x2x1xf32>, %r: tensor<1x1x1xf32>) -> tensor<1x2x1xf32> {
  %w = onnx.Constant dense<0.5> : tensor<1x1x1xf32>
  %h = onnx.Constant dense<0.0> : tensor<1x2x1xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %all, %y = "onnx.RNN"(%x, %w, %r, %0, %0, %h) <{hidden_size = 1 : si64}> : (tensor<1x2x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, none, none, tensor<1x2x1xf32>) -> (tensor<1x1x2x1xf32>, tensor<1x2x1xf32>)
  return %y : tensor<1x2x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_state__not_zero(
// CHECK: "onnx.RNN"({{.*}}, %h)
func.func @no_drop_zero_state__not_zero(%x: tensor<3x2x1xf32>) -> tensor<1x2x1xf32> {
  %w = onnx.Constant dense<0.5> : tensor<1x1x1xf32>
  %h = onnx.Constant dense<[[[0.0], [1.0]]]> : tensor<1x2x1xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %all, %y = "onnx.RNN"(%x, %w, %w, %0, %0, %h) <{hidden_size = 1 : si64}> : (tensor<3x2x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, none, none, tensor<1x2x1xf32>) -> (tensor<3x1x2x1xf32>, tensor<1x2x1xf32>)
  return %y : tensor<1x2x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_state__infinite_weight(
// CHECK: "onnx.RNN"({{.*}}, %h)
func.func @no_drop_zero_state__infinite_weight(%x: tensor<1x2x1xf32>) -> tensor<1x1x2x1xf32> {
  %w = onnx.Constant dense<0.5> : tensor<1x1x1xf32>
  %r = onnx.Constant dense<0x7F800000> : tensor<1x1x1xf32>
  %h = onnx.Constant dense<0.0> : tensor<1x2x1xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.RNN"(%x, %w, %r, %none, %none, %h) <{hidden_size = 1 : si64}> : (tensor<1x2x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, none, none, tensor<1x2x1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_state__zero_lengths(
// CHECK: "onnx.GRU"({{.*}}, %lengths)
func.func @no_drop_zero_state__zero_lengths(%x: tensor<3x2x1xf32>, %w: tensor<1x3x1xf32>) -> tensor<3x1x2x1xf32> {
  %lengths = onnx.Constant dense<0> : tensor<2xi32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.GRU"(%x, %w, %w, %none, %lengths) <{hidden_size = 1 : si64}> : (tensor<3x2x1xf32>, tensor<1x3x1xf32>, tensor<1x3x1xf32>, none, tensor<2xi32>) -> tensor<3x1x2x1xf32>
  return %0 : tensor<3x1x2x1xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_before_layer__half_of_something_else(
// CHECK: "onnx.MatMul"(%x,
func.func @fuse_affine_before_layer__half_of_something_else(%x: tensor<3x2xf32>) -> (tensor<3x2xf32>) {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %h = "onnx.Mul"(%x, %half) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %y = "onnx.MatMul"(%h, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_affine_after_layer__divided_heads_that_are_no_queries(
// CHECK-NOT: onnx.Div
func.func @fuse_affine_after_layer__divided_heads_that_are_no_queries(%x: tensor<1x3x2xf32>) -> (tensor<2x3x1xf32>) {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %to = onnx.Constant dense<[3, 2, 1]> : tensor<3xi64>
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %p = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x2xf32>) -> tensor<1x3x2xf32>
  %r = "onnx.Reshape"(%p, %to) : (tensor<1x3x2xf32>, tensor<3xi64>) -> tensor<3x2x1xf32>
  %t = "onnx.Transpose"(%r) <{perm = [1, 0, 2]}> : (tensor<3x2x1xf32>) -> tensor<2x3x1xf32>
  %y = "onnx.Div"(%t, %s) : (tensor<2x3x1xf32>, tensor<f32>) -> tensor<2x3x1xf32>
  return %y : tensor<2x3x1xf32>
}

// -----

// CHECK-LABEL: @drop_zero_state__joined(
// CHECK-NOT: onnx.Concat
// CHECK: onnx.RNN
func.func @drop_zero_state__joined(%x: tensor<3x?x1xf32>) -> tensor<3x2x?x1xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<[[[0.5]], [[-1.0]]]> : tensor<2x1x1xf32>
  %c3 = onnx.Constant dense<[[[0.25]], [[2.0]]]> : tensor<2x1x1xf32>
  %n = "onnx.Shape"(%x) <{start = 1 : si64}> : (tensor<3x?x1xf32>) -> tensor<2xi64>
  %e = "onnx.Expand"(%c0, %n) : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %u = "onnx.Unsqueeze"(%e, %c1) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<1x?x?xf32>
  %f = "onnx.ConstantOfShape"(%n) : (tensor<2xi64>) -> tensor<?x?xf32>
  %v = "onnx.Unsqueeze"(%f, %c1) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<1x?x?xf32>
  %h = "onnx.Concat"(%u, %v) <{axis = 0 : si64}> : (tensor<1x?x?xf32>, tensor<1x?x?xf32>) -> tensor<2x?x?xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.RNN"(%x, %c2, %c3, %none, %none, %h) <{hidden_size = 1 : si64, direction = "bidirectional"}> : (tensor<3x?x1xf32>, tensor<2x1x1xf32>, tensor<2x1x1xf32>, none, none, tensor<2x?x?xf32>) -> tensor<3x2x?x1xf32>
  return %y : tensor<3x2x?x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_state__joined_with_ones(
// CHECK: onnx.Concat
// CHECK: onnx.RNN
func.func @no_drop_zero_state__joined_with_ones(%x: tensor<3x?x1xf32>) -> tensor<3x2x?x1xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<[[[0.5]], [[-1.0]]]> : tensor<2x1x1xf32>
  %c3 = onnx.Constant dense<[[[0.25]], [[2.0]]]> : tensor<2x1x1xf32>
  %n = "onnx.Shape"(%x) <{start = 1 : si64}> : (tensor<3x?x1xf32>) -> tensor<2xi64>
  %e = "onnx.Expand"(%c0, %n) : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %u = "onnx.Unsqueeze"(%e, %c1) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<1x?x?xf32>
  %f = "onnx.ConstantOfShape"(%n) <{value = dense<1.0> : tensor<1xf32>}> : (tensor<2xi64>) -> tensor<?x?xf32>
  %v = "onnx.Unsqueeze"(%f, %c1) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<1x?x?xf32>
  %h = "onnx.Concat"(%u, %v) <{axis = 0 : si64}> : (tensor<1x?x?xf32>, tensor<1x?x?xf32>) -> tensor<2x?x?xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.RNN"(%x, %c2, %c3, %none, %none, %h) <{hidden_size = 1 : si64, direction = "bidirectional"}> : (tensor<3x?x1xf32>, tensor<2x1x1xf32>, tensor<2x1x1xf32>, none, none, tensor<2x?x?xf32>) -> tensor<3x2x?x1xf32>
  return %y : tensor<3x2x?x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_state__joined_with_input(
// CHECK: onnx.Concat
// CHECK: onnx.RNN
func.func @no_drop_zero_state__joined_with_input(%x: tensor<3x2x1xf32>, %g: tensor<1x2x1xf32>) -> tensor<3x2x2x1xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<1x2x1xf32>
  %c1 = onnx.Constant dense<[[[0.5]], [[-1.0]]]> : tensor<2x1x1xf32>
  %c2 = onnx.Constant dense<[[[0.25]], [[2.0]]]> : tensor<2x1x1xf32>
  %h = "onnx.Concat"(%c0, %g) <{axis = 0 : si64}> : (tensor<1x2x1xf32>, tensor<1x2x1xf32>) -> tensor<2x2x1xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.RNN"(%x, %c1, %c2, %none, %none, %h) <{hidden_size = 1 : si64, direction = "bidirectional"}> : (tensor<3x2x1xf32>, tensor<2x1x1xf32>, tensor<2x1x1xf32>, none, none, tensor<2x2x1xf32>) -> tensor<3x2x2x1xf32>
  return %y : tensor<3x2x2x1xf32>
}
