// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @merge_parallel_layers__repvgg(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__repvgg(%x: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %w = onnx.Constant dense<[[[1.125, 2.25, 0.75], [2.0, 0.5, 1.75]], [[0.25, 1.5, 2.75], [1.25, 2.5, 1.0]]]> : tensor<2x2x3xf32>
  %v = onnx.Constant dense<[[[1.875], [0.25]], [[1.5], [2.75]]]> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[2.625, 1.0]> : tensor<2xf32>
  %t = onnx.Constant dense<[0.625, 1.75]> : tensor<2xf32>
  %a = "onnx.Conv"(%x, %v, %t) : (tensor<?x2x?xf32>, tensor<2x2x1xf32>, tensor<2xf32>) -> tensor<?x2x?xf32>
  %b = "onnx.Conv"(%x, %w, %s) <{pads = [1, 1]}> : (tensor<?x2x?xf32>, tensor<2x2x3xf32>, tensor<2xf32>) -> tensor<?x2x?xf32>
  %n = "onnx.BatchNormalization"(%x, %s, %t, %t, %s) : (tensor<?x2x?xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2x?xf32>
  %c = "onnx.Add"(%a, %n) : (tensor<?x2x?xf32>, tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Add"(%c, %b) : (tensor<?x2x?xf32>, tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  return %y : tensor<?x2x?xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__strided_image(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__strided_image(%x: tensor<1x1x?x?xf32>) -> tensor<1x1x?x?xf32> {
  %w = onnx.Constant dense<[[[[1.375, 2.5, 1.0], [2.25, 0.75, 2.0], [0.5, 1.75, 0.25]]]]> : tensor<1x1x3x3xf32>
  %v = onnx.Constant dense<[[[[2.125, 0.5, 1.75]]]]> : tensor<1x1x1x3xf32>
  %a = "onnx.Conv"(%x, %v) <{strides = [2, 2], pads = [0, 1, 0, 1]}> : (tensor<1x1x?x?xf32>, tensor<1x1x1x3xf32>) -> tensor<1x1x?x?xf32>
  %b = "onnx.Conv"(%x, %w) <{strides = [2, 2], pads = [1, 1, 1, 1]}> : (tensor<1x1x?x?xf32>, tensor<1x1x3x3xf32>) -> tensor<1x1x?x?xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<1x1x?x?xf32>, tensor<1x1x?x?xf32>) -> tensor<1x1x?x?xf32>
  return %y : tensor<1x1x?x?xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__dilated_depthwise(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__dilated_depthwise(%x: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %w = onnx.Constant dense<[[[2.875, 1.25, 2.5, 1.0, 2.25]], [[0.75, 2.0, 0.5, 1.75, 0.25]]]> : tensor<2x1x5xf32>
  %v = onnx.Constant dense<[[[0.875, 2.0]], [[0.5, 1.75]]]> : tensor<2x1x2xf32>
  %a = "onnx.Conv"(%x, %v) <{group = 2 : si64, dilations = [2], pads = [2, 0]}> : (tensor<?x2x?xf32>, tensor<2x1x2xf32>) -> tensor<?x2x?xf32>
  %b = "onnx.Conv"(%x, %w) <{group = 2 : si64, pads = [2, 2]}> : (tensor<?x2x?xf32>, tensor<2x1x5xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Sum"(%x, %a, %b) : (tensor<?x2x?xf32>, tensor<?x2x?xf32>, tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  return %y : tensor<?x2x?xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__finer_groups(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__finer_groups(%x: tensor<?x4x?xf32>) -> tensor<?x4x?xf32> {
  %w = onnx.Constant dense<[[[-1.625], [-2.75]], [[-1.25], [-2.5]], [[-1.0], [-2.25]], [[-0.75], [-2.0]]]> : tensor<4x2x1xf32>
  %v = onnx.Constant dense<[[[2.375]], [[0.75]], [[2.0]], [[0.5]]]> : tensor<4x1x1xf32>
  %a = "onnx.Conv"(%x, %v) <{group = 4 : si64}> : (tensor<?x4x?xf32>, tensor<4x1x1xf32>) -> tensor<?x4x?xf32>
  %b = "onnx.Conv"(%x, %w) <{group = 2 : si64}> : (tensor<?x4x?xf32>, tensor<4x2x1xf32>) -> tensor<?x4x?xf32>
  %y = "onnx.Sub"(%a, %b) : (tensor<?x4x?xf32>, tensor<?x4x?xf32>) -> tensor<?x4x?xf32>
  return %y : tensor<?x4x?xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__auto_pad(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__auto_pad(%x: tensor<?x2x?xf32>) -> tensor<?x1x?xf32> {
  %w = onnx.Constant dense<[[[0.375, 1.5, 2.75, 1.25], [2.5, 1.0, 2.25, 0.75]]]> : tensor<1x2x4xf32>
  %v = onnx.Constant dense<[[[1.125, 2.25], [0.75, 2.0]]]> : tensor<1x2x2xf32>
  %a = "onnx.Conv"(%x, %v) <{auto_pad = "SAME_LOWER"}> : (tensor<?x2x?xf32>, tensor<1x2x2xf32>) -> tensor<?x1x?xf32>
  %b = "onnx.Conv"(%x, %w) <{auto_pad = "SAME_UPPER"}> : (tensor<?x2x?xf32>, tensor<1x2x4xf32>) -> tensor<?x1x?xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<?x1x?xf32>, tensor<?x1x?xf32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__strided_auto_pad(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__strided_auto_pad(%x: tensor<?x2x6xf32>) -> tensor<?x1x3xf32> {
  %w = onnx.Constant dense<[[[1.875, 0.25, 1.5], [2.75, 1.25, 2.5]]]> : tensor<1x2x3xf32>
  %v = onnx.Constant dense<[[[2.625], [1.0]]]> : tensor<1x2x1xf32>
  %a = "onnx.Conv"(%x, %v) <{auto_pad = "SAME_UPPER", strides = [2]}> : (tensor<?x2x6xf32>, tensor<1x2x1xf32>) -> tensor<?x1x3xf32>
  %b = "onnx.Conv"(%x, %w) <{auto_pad = "SAME_UPPER", strides = [2]}> : (tensor<?x2x6xf32>, tensor<1x2x3xf32>) -> tensor<?x1x3xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<?x1x3xf32>, tensor<?x1x3xf32>) -> tensor<?x1x3xf32>
  return %y : tensor<?x1x3xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__low_rank(
// CHECK: %[[P:.*]] = "onnx.MatMul"(%x
// CHECK-NOT: onnx.MatMul
// CHECK: %[[Y:.*]] = "onnx.Add"(%[[P]]
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__low_rank(%x: tensor<?x?x2xf32>) -> tensor<?x?x3xf32> {
  %w = onnx.Constant dense<[[0.625, 1.75, 0.25], [1.5, 2.75, 1.25]]> : tensor<2x3xf32>
  %t = onnx.Constant dense<[1.375, 2.5, 1.0]> : tensor<3xf32>
  %a = onnx.Constant dense<[[2.125], [0.5]]> : tensor<2x1xf32>
  %b = onnx.Constant dense<[[2.875, 1.25, 2.5]]> : tensor<1x3xf32>
  %s = onnx.Constant dense<2.0> : tensor<f32>
  %p = "onnx.MatMul"(%x, %w) : (tensor<?x?x2xf32>, tensor<2x3xf32>) -> tensor<?x?x3xf32>
  %q = "onnx.Add"(%p, %t) : (tensor<?x?x3xf32>, tensor<3xf32>) -> tensor<?x?x3xf32>
  %h = "onnx.MatMul"(%x, %a) : (tensor<?x?x2xf32>, tensor<2x1xf32>) -> tensor<?x?x1xf32>
  %l = "onnx.MatMul"(%h, %b) : (tensor<?x?x1xf32>, tensor<1x3xf32>) -> tensor<?x?x3xf32>
  %d = "onnx.Mul"(%l, %s) : (tensor<?x?x3xf32>, tensor<f32>) -> tensor<?x?x3xf32>
  %y = "onnx.Add"(%q, %d) : (tensor<?x?x3xf32>, tensor<?x?x3xf32>) -> tensor<?x?x3xf32>
  return %y : tensor<?x?x3xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__low_rank_gemm(
// CHECK: %[[Y:.*]] = "onnx.Gemm"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__low_rank_gemm(%x: tensor<?x2xf32>) -> tensor<?x3xf32> {
  %w = onnx.Constant dense<[[0.875, 2.0], [0.5, 1.75], [0.25, 1.5]]> : tensor<3x2xf32>
  %t = onnx.Constant dense<[1.625, 2.75, 1.25]> : tensor<3xf32>
  %a = onnx.Constant dense<[[2.375, 0.75]]> : tensor<1x2xf32>
  %b = onnx.Constant dense<[[0.375, 1.5, 2.75]]> : tensor<1x3xf32>
  %p = "onnx.Gemm"(%x, %w, %t) <{transB = 1 : si64, alpha = 2.0 : f32}> : (tensor<?x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %h = "onnx.Gemm"(%x, %a) <{transB = 1 : si64}> : (tensor<?x2xf32>, tensor<1x2xf32>) -> tensor<?x1xf32>
  %y = "onnx.Gemm"(%h, %b, %p) <{alpha = 0.5 : f32, beta = 3.0 : f32}> : (tensor<?x1xf32>, tensor<1x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__low_rank_conv(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_parallel_layers__low_rank_conv(%x: tensor<?x2x?xf32>) -> tensor<?x3x?xf32> {
  %w = onnx.Constant dense<[[[1.125, 2.25, 0.75], [2.0, 0.5, 1.75]], [[0.25, 1.5, 2.75], [1.25, 2.5, 1.0]], [[2.25, 0.75, 2.0], [0.5, 1.75, 0.25]]]> : tensor<3x2x3xf32>
  %a = onnx.Constant dense<[[[1.875, 0.25, 1.5], [2.75, 1.25, 2.5]]]> : tensor<1x2x3xf32>
  %b = onnx.Constant dense<[[[2.625]], [[1.0]], [[2.25]]]> : tensor<3x1x1xf32>
  %p = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x2x?xf32>, tensor<3x2x3xf32>) -> tensor<?x3x?xf32>
  %h = "onnx.Conv"(%x, %a) <{pads = [1, 1]}> : (tensor<?x2x?xf32>, tensor<1x2x3xf32>) -> tensor<?x1x?xf32>
  %l = "onnx.Conv"(%h, %b) : (tensor<?x1x?xf32>, tensor<3x1x1xf32>) -> tensor<?x3x?xf32>
  %y = "onnx.Add"(%p, %l) : (tensor<?x3x?xf32>, tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  return %y : tensor<?x3x?xf32>
}

// -----

// CHECK-LABEL: @merge_parallel_layers__other_terms(
// CHECK-COUNT-2: "onnx.Gemm"
// CHECK-NOT: onnx.Gemm
// CHECK-NOT: onnx.MatMul
func.func @merge_parallel_layers__other_terms(%x: tensor<3x2xf32>, %r: tensor<3x2xf32>, %u: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[-0.625, -1.75], [-0.25, -1.5]]> : tensor<2x2xf32>
  %v = onnx.Constant dense<[[1.375, 2.5], [1.0, 2.25]]> : tensor<2x2xf32>
  %p = "onnx.Gemm"(%x, %w, %r) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %q = "onnx.Gemm"(%r, %u, %p) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %l = "onnx.MatMul"(%x, %v) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Sub"(%l, %q) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__scaled_other_term(
// CHECK: beta = 2.0
func.func @no_merge_parallel_layers__scaled_other_term(%x: tensor<3x2xf32>, %r: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2xf32>
  %v = onnx.Constant dense<1.5> : tensor<2x2xf32>
  %p = "onnx.Gemm"(%x, %w, %r) <{beta = 2.0 : f32}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Gemm"(%x, %v, %p) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__unread_addend(
// CHECK: beta = 0.0
func.func @no_merge_parallel_layers__unread_addend(%x: tensor<3x2xf32>, %r: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2xf32>
  %v = onnx.Constant dense<1.5> : tensor<2x2xf32>
  %p = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %q = "onnx.Gemm"(%r, %v, %p) <{beta = 0.0 : f32}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Add"(%q, %x) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// The corners of a merged kernel would be zeros, which make NaN of an infinite input.
// CHECK-LABEL: @no_merge_parallel_layers__crossed_kernels(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__crossed_kernels(%x: tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32> {
  %w = onnx.Constant dense<0.5> : tensor<1x1x3x1xf32>
  %v = onnx.Constant dense<0.5> : tensor<1x1x1x3xf32>
  %a = "onnx.Conv"(%x, %v) <{pads = [0, 1, 0, 1]}> : (tensor<1x1x4x4xf32>, tensor<1x1x1x3xf32>) -> tensor<1x1x4x4xf32>
  %b = "onnx.Conv"(%x, %w) <{pads = [1, 0, 1, 0]}> : (tensor<1x1x4x4xf32>, tensor<1x1x3x1xf32>) -> tensor<1x1x4x4xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<1x1x4x4xf32>, tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32>
  return %y : tensor<1x1x4x4xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__other_strides(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__other_strides(%x: tensor<1x2x4xf32>) -> tensor<1x2x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %v = onnx.Constant dense<1.5> : tensor<2x2x1xf32>
  %a = "onnx.Conv"(%x, %v) <{strides = [2]}> : (tensor<1x2x4xf32>, tensor<2x2x1xf32>) -> tensor<1x2x2xf32>
  %b = "onnx.Conv"(%x, %w) <{strides = [3]}> : (tensor<1x2x4xf32>, tensor<2x2x1xf32>) -> tensor<1x2x2xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %y : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__overlapping_groups(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__overlapping_groups(%x: tensor<1x6x4xf32>) -> tensor<1x6x4xf32> {
  %w = onnx.Constant dense<0.5> : tensor<6x2x1xf32>
  %v = onnx.Constant dense<0.5> : tensor<6x3x1xf32>
  %a = "onnx.Conv"(%x, %v) <{group = 2 : si64}> : (tensor<1x6x4xf32>, tensor<6x3x1xf32>) -> tensor<1x6x4xf32>
  %b = "onnx.Conv"(%x, %w) <{group = 3 : si64}> : (tensor<1x6x4xf32>, tensor<6x2x1xf32>) -> tensor<1x6x4xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<1x6x4xf32>, tensor<1x6x4xf32>) -> tensor<1x6x4xf32>
  return %y : tensor<1x6x4xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__broadcast_branch(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__broadcast_branch(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2x3xf32>
  %a = "onnx.Conv"(%x, %w) : (tensor<1x2x3xf32>, tensor<2x2x3xf32>) -> tensor<1x2x1xf32>
  %y = "onnx.Add"(%a, %x) : (tensor<1x2x1xf32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %y : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__broadcast_channels(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__broadcast_channels(%x: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %w = onnx.Constant dense<[[[2.125], [0.5]], [[1.75], [0.25]]]> : tensor<2x2x1xf32>
  %v = onnx.Constant dense<[[[2.875], [1.25]]]> : tensor<1x2x1xf32>
  %a = "onnx.Conv"(%x, %w) : (tensor<?x2x?xf32>, tensor<2x2x1xf32>) -> tensor<?x2x?xf32>
  %b = "onnx.Conv"(%x, %v) : (tensor<?x2x?xf32>, tensor<1x2x1xf32>) -> tensor<?x1x?xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<?x2x?xf32>, tensor<?x1x?xf32>) -> tensor<?x2x?xf32>
  return %y : tensor<?x2x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__conv_and_product(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__conv_and_product(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2xf32>
  %v = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %a = "onnx.Conv"(%x, %v) : (tensor<1x2x2xf32>, tensor<2x2x1xf32>) -> tensor<1x2x2xf32>
  %b = "onnx.MatMul"(%x, %w) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %y : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__conv_transpose(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__conv_transpose(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %v = onnx.Constant dense<0.5> : tensor<2x2x3xf32>
  %a = "onnx.ConvTranspose"(%x, %v) <{pads = [1, 1]}> : (tensor<1x2x2xf32>, tensor<2x2x3xf32>) -> tensor<1x2x2xf32>
  %y = "onnx.Add"(%a, %x) : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %y : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__transposed_data(
// CHECK: transA
func.func @no_merge_parallel_layers__transposed_data(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2xf32>
  %y = "onnx.Gemm"(%x, %w, %x) <{transA = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__other_data(
// CHECK-COUNT-3: "onnx.MatMul"
func.func @no_merge_parallel_layers__other_data(%x: tensor<1x3x2xf32>, %z: tensor<1x3x2xf32>) -> tensor<1x3x3xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x3xf32>
  %a = onnx.Constant dense<0.5> : tensor<2x1xf32>
  %b = onnx.Constant dense<0.5> : tensor<1x3xf32>
  %p = "onnx.MatMul"(%x, %w) : (tensor<1x3x2xf32>, tensor<2x3xf32>) -> tensor<1x3x3xf32>
  %h = "onnx.MatMul"(%z, %a) : (tensor<1x3x2xf32>, tensor<2x1xf32>) -> tensor<1x3x1xf32>
  %l = "onnx.MatMul"(%h, %b) : (tensor<1x3x1xf32>, tensor<1x3xf32>) -> tensor<1x3x3xf32>
  %y = "onnx.Add"(%p, %l) : (tensor<1x3x3xf32>, tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  return %y : tensor<1x3x3xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__branch_is_output(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__branch_is_output(%x: tensor<?x2x?xf32>) -> (tensor<?x2x?xf32>, tensor<?x2x?xf32>) {
  %w = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %a = "onnx.Conv"(%x, %w) : (tensor<?x2x?xf32>, tensor<2x2x1xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Add"(%a, %x) : (tensor<?x2x?xf32>, tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  return %y, %a : tensor<?x2x?xf32>, tensor<?x2x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__partial_sum_is_output(
// CHECK: %[[P:.*]] = "onnx.Add"({{.*}}, %r)
// CHECK: "onnx.Add"(%[[P]]
func.func @no_merge_parallel_layers__partial_sum_is_output(%x: tensor<1x2x3xf32>, %r: tensor<1x2x3xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %v = onnx.Constant dense<1.5> : tensor<2x2x1xf32>
  %w = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %a = "onnx.Conv"(%x, %w) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  %b = "onnx.Conv"(%x, %v) : (tensor<1x2x3xf32>, tensor<2x2x1xf32>) -> tensor<1x2x3xf32>
  %p = "onnx.Add"(%a, %r) : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  %y = "onnx.Add"(%p, %b) : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %y, %p : tensor<1x2x3xf32>, tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__scale_along_width(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__scale_along_width(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<[0.875, 2.0]> : tensor<2xf32>
  %a = "onnx.Conv"(%x, %w) : (tensor<1x2x2xf32>, tensor<2x2x1xf32>) -> tensor<1x2x2xf32>
  %m = "onnx.Mul"(%x, %s) : (tensor<1x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  %y = "onnx.Add"(%a, %m) : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %y : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__large_mean(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__large_mean(%x: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %t = onnx.Constant dense<1000.0> : tensor<f32>
  %a = "onnx.Conv"(%x, %w) : (tensor<?x2x?xf32>, tensor<2x2x1xf32>) -> tensor<?x2x?xf32>
  %m = "onnx.Sub"(%x, %t) : (tensor<?x2x?xf32>, tensor<f32>) -> tensor<?x2x?xf32>
  %y = "onnx.Add"(%a, %m) : (tensor<?x2x?xf32>, tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  return %y : tensor<?x2x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__bias_by_row(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__bias_by_row(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<2x2xf32>
  %t = onnx.Constant dense<[[1.625], [2.75]]> : tensor<2x1xf32>
  %p = "onnx.Gemm"(%x, %w, %t) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %y = "onnx.Add"(%p, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__overflow(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__overflow(%x: tensor<1x2x3xf16>) -> tensor<1x1x3xf16> {
  %w = onnx.Constant dense<40000.0> : tensor<1x2x1xf16>
  %v = onnx.Constant dense<32768.0> : tensor<1x2x1xf16>
  %a = "onnx.Conv"(%x, %w) : (tensor<1x2x3xf16>, tensor<1x2x1xf16>) -> tensor<1x1x3xf16>
  %b = "onnx.Conv"(%x, %v) : (tensor<1x2x3xf16>, tensor<1x2x1xf16>) -> tensor<1x1x3xf16>
  %y = "onnx.Add"(%a, %b) : (tensor<1x1x3xf16>, tensor<1x1x3xf16>) -> tensor<1x1x3xf16>
  return %y : tensor<1x1x3xf16>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__auto_pad_of_unknown_size(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__auto_pad_of_unknown_size(%x: tensor<?x2x?xf32>) -> tensor<?x1x?xf32> {
  %w = onnx.Constant dense<0.5> : tensor<1x2x3xf32>
  %v = onnx.Constant dense<0.5> : tensor<1x2x1xf32>
  %a = "onnx.Conv"(%x, %v) <{auto_pad = "SAME_UPPER", strides = [2]}> : (tensor<?x2x?xf32>, tensor<1x2x1xf32>) -> tensor<?x1x?xf32>
  %b = "onnx.Conv"(%x, %w) <{auto_pad = "SAME_UPPER", strides = [2]}> : (tensor<?x2x?xf32>, tensor<1x2x3xf32>) -> tensor<?x1x?xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<?x1x?xf32>, tensor<?x1x?xf32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__negative_auto_pad(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__negative_auto_pad(%x: tensor<1x2x8xf32>) -> tensor<1x1x2xf32> {
  %w = onnx.Constant dense<0.5> : tensor<1x2x3xf32>
  %v = onnx.Constant dense<0.5> : tensor<1x2x1xf32>
  %a = "onnx.Conv"(%x, %v) <{auto_pad = "SAME_UPPER", strides = [4]}> : (tensor<1x2x8xf32>, tensor<1x2x1xf32>) -> tensor<1x1x2xf32>
  %b = "onnx.Conv"(%x, %w) <{strides = [4]}> : (tensor<1x2x8xf32>, tensor<1x2x3xf32>) -> tensor<1x1x2xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
  return %y : tensor<1x1x2xf32>
}

// -----

// CHECK-LABEL: @merge_consecutive_layers__biases(
// CHECK: %[[P:.*]] = "onnx.MatMul"(%x
// CHECK-NOT: onnx.MatMul
// CHECK: %[[Y:.*]] = "onnx.Add"(%[[P]]
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_consecutive_layers__biases(%x: tensor<?x?x2xf32>) -> tensor<?x?x2xf32> {
  %a = onnx.Constant dense<[[2.375, 0.75, 2.0], [0.5, 1.75, 0.25]]> : tensor<2x3xf32>
  %s = onnx.Constant dense<[0.375, 1.5, 2.75]> : tensor<3xf32>
  %b = onnx.Constant dense<[[1.125, 2.25], [0.75, 2.0], [0.5, 1.75]]> : tensor<3x2xf32>
  %t = onnx.Constant dense<[1.875, 0.25]> : tensor<2xf32>
  %p = "onnx.MatMul"(%x, %a) : (tensor<?x?x2xf32>, tensor<2x3xf32>) -> tensor<?x?x3xf32>
  %q = "onnx.Add"(%p, %s) : (tensor<?x?x3xf32>, tensor<3xf32>) -> tensor<?x?x3xf32>
  %r = "onnx.MatMul"(%q, %b) : (tensor<?x?x3xf32>, tensor<3x2xf32>) -> tensor<?x?x2xf32>
  %y = "onnx.Add"(%r, %t) : (tensor<?x?x2xf32>, tensor<2xf32>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @merge_consecutive_layers__gemm(
// CHECK: "onnx.Gemm"(%x
// CHECK-NOT: onnx.Gemm
func.func @merge_consecutive_layers__gemm(%x: tensor<3x2xf32>, %r: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %a = onnx.Constant dense<[[2.625, 1.0, 2.25], [0.75, 2.0, 0.5]]> : tensor<2x3xf32>
  %s = onnx.Constant dense<[0.625, 1.75, 0.25]> : tensor<3xf32>
  %b = onnx.Constant dense<[[1.375, 2.5, 1.0], [2.25, 0.75, 2.0]]> : tensor<2x3xf32>
  %p = "onnx.Gemm"(%x, %a, %s) <{alpha = 2.0 : f32, beta = 0.5 : f32}> : (tensor<3x2xf32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %y = "onnx.Gemm"(%p, %b, %r) <{alpha = 3.0 : f32, transB = 1 : si64}> : (tensor<3x3xf32>, tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @merge_consecutive_layers__pointwise_last(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_consecutive_layers__pointwise_last(%x: tensor<?x2x?xf32>) -> tensor<?x1x?xf32> {
  %a = onnx.Constant dense<[[[2.125, 0.5, 1.75], [0.25, 1.5, 2.75]], [[1.25, 2.5, 1.0], [2.25, 0.75, 2.0]]]> : tensor<2x2x3xf32>
  %s = onnx.Constant dense<[2.875, 1.25]> : tensor<2xf32>
  %b = onnx.Constant dense<[[[0.875], [2.0]]]> : tensor<1x2x1xf32>
  %p = "onnx.Conv"(%x, %a, %s) <{pads = [1, 1], strides = [2]}> : (tensor<?x2x?xf32>, tensor<2x2x3xf32>, tensor<2xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Conv"(%p, %b) : (tensor<?x2x?xf32>, tensor<1x2x1xf32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @merge_consecutive_layers__pointwise_first(
// CHECK: %[[Y:.*]] = "onnx.Conv"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @merge_consecutive_layers__pointwise_first(%x: tensor<?x2x?xf32>) -> tensor<?x1x?xf32> {
  %a = onnx.Constant dense<[[[1.625], [2.75]], [[1.25], [2.5]], [[1.0], [2.25]]]> : tensor<3x2x1xf32>
  %b = onnx.Constant dense<[[[2.375, 0.75, 2.0], [0.5, 1.75, 0.25], [1.5, 2.75, 1.25]]]> : tensor<1x3x3xf32>
  %p = "onnx.Conv"(%x, %a) : (tensor<?x2x?xf32>, tensor<3x2x1xf32>) -> tensor<?x3x?xf32>
  %y = "onnx.Conv"(%p, %b) <{pads = [1, 1]}> : (tensor<?x3x?xf32>, tensor<1x3x3xf32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__bottleneck(
// CHECK-COUNT-2: "onnx.MatMul"
func.func @no_merge_consecutive_layers__bottleneck(%x: tensor<1x1x3xf32>) -> tensor<1x1x3xf32> {
  %a = onnx.Constant dense<0.5> : tensor<3x1xf32>
  %b = onnx.Constant dense<0.5> : tensor<1x3xf32>
  %p = "onnx.MatMul"(%x, %a) : (tensor<1x1x3xf32>, tensor<3x1xf32>) -> tensor<1x1x1xf32>
  %y = "onnx.MatMul"(%p, %b) : (tensor<1x1x1xf32>, tensor<1x3xf32>) -> tensor<1x1x3xf32>
  return %y : tensor<1x1x3xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__too_much_work(
// CHECK-COUNT-2: "onnx.MatMul"
// NOT-RUNNABLE: the weights are too large for a quick test.
func.func @no_merge_consecutive_layers__too_much_work(%x: tensor<1x1x3328xf32>) -> tensor<1x1x3328xf32> {
  %a = onnx.Constant dense<0.5> : tensor<3328x3328xf32>
  %b = onnx.Constant dense<0.25> : tensor<3328x3328xf32>
  %p = "onnx.MatMul"(%x, %a) : (tensor<1x1x3328xf32>, tensor<3328x3328xf32>) -> tensor<1x1x3328xf32>
  %y = "onnx.MatMul"(%p, %b) : (tensor<1x1x3328xf32>, tensor<3328x3328xf32>) -> tensor<1x1x3328xf32>
  return %y : tensor<1x1x3328xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__padding_lacks_bias(
// CHECK-COUNT-2: "onnx.Conv"
func.func @no_merge_consecutive_layers__padding_lacks_bias(%x: tensor<?x2x?xf32>) -> tensor<?x1x?xf32> {
  %a = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %s = onnx.Constant dense<0.5> : tensor<2xf32>
  %b = onnx.Constant dense<0.5> : tensor<1x2x3xf32>
  %p = "onnx.Conv"(%x, %a, %s) : (tensor<?x2x?xf32>, tensor<2x2x1xf32>, tensor<2xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Conv"(%p, %b) <{pads = [1, 1]}> : (tensor<?x2x?xf32>, tensor<1x2x3xf32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__padded_pointwise(
// CHECK-COUNT-2: "onnx.Conv"
func.func @no_merge_consecutive_layers__padded_pointwise(%x: tensor<?x2x?xf32>) -> tensor<?x1x?xf32> {
  %a = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %b = onnx.Constant dense<0.5> : tensor<1x2x3xf32>
  %p = "onnx.Conv"(%x, %a) <{pads = [0, 1]}> : (tensor<?x2x?xf32>, tensor<2x2x1xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Conv"(%p, %b) <{pads = [1, 1], strides = [2]}> : (tensor<?x2x?xf32>, tensor<1x2x3xf32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__two_windows(
// CHECK-COUNT-2: "onnx.Conv"
func.func @no_merge_consecutive_layers__two_windows(%x: tensor<1x2x5xf32>) -> tensor<1x1x3xf32> {
  %a = onnx.Constant dense<0.5> : tensor<2x2x2xf32>
  %b = onnx.Constant dense<0.5> : tensor<1x2x2xf32>
  %p = "onnx.Conv"(%x, %a) : (tensor<1x2x5xf32>, tensor<2x2x2xf32>) -> tensor<1x2x4xf32>
  %y = "onnx.Conv"(%p, %b) : (tensor<1x2x4xf32>, tensor<1x2x2xf32>) -> tensor<1x1x3xf32>
  return %y : tensor<1x1x3xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__groups(
// CHECK-COUNT-2: "onnx.Conv"
func.func @no_merge_consecutive_layers__groups(%x: tensor<?x2x?xf32>) -> tensor<?x1x?xf32> {
  %a = onnx.Constant dense<0.5> : tensor<2x1x1xf32>
  %b = onnx.Constant dense<0.5> : tensor<1x2x1xf32>
  %p = "onnx.Conv"(%x, %a) <{group = 2 : si64}> : (tensor<?x2x?xf32>, tensor<2x1x1xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Conv"(%p, %b) : (tensor<?x2x?xf32>, tensor<1x2x1xf32>) -> tensor<?x1x?xf32>
  return %y : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__conv_and_product(
// CHECK: "onnx.MatMul"
func.func @no_merge_consecutive_layers__conv_and_product(%x: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %a = onnx.Constant dense<0.5> : tensor<2x2x1xf32>
  %b = onnx.Constant dense<0.5> : tensor<2x2xf32>
  %p = "onnx.Conv"(%x, %a) : (tensor<1x2x2xf32>, tensor<2x2x1xf32>) -> tensor<1x2x2xf32>
  %y = "onnx.MatMul"(%p, %b) : (tensor<1x2x2xf32>, tensor<2x2xf32>) -> tensor<1x2x2xf32>
  return %y : tensor<1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__variable_addend(
// CHECK-COUNT-2: "onnx.Gemm"
func.func @no_merge_consecutive_layers__variable_addend(%x: tensor<3x2xf32>, %r: tensor<3x2xf32>) -> tensor<3x1xf32> {
  %a = onnx.Constant dense<0.5> : tensor<2x2xf32>
  %b = onnx.Constant dense<0.5> : tensor<2x1xf32>
  %p = "onnx.Gemm"(%x, %a, %r) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Gemm"(%p, %b) : (tensor<3x2xf32>, tensor<2x1xf32>) -> tensor<3x1xf32>
  return %y : tensor<3x1xf32>
}

// -----

// CHECK-LABEL: @no_merge_consecutive_layers__exact_differences(
// CHECK-COUNT-2: "onnx.MatMul"
func.func @no_merge_consecutive_layers__exact_differences(%x: tensor<?x?x2xf32>) -> tensor<?x?x1xf32> {
  %a = onnx.Constant dense<[[1.0, 0.0], [-1.0, 1.0]]> : tensor<2x2xf32>
  %b = onnx.Constant dense<0.5> : tensor<2x1xf32>
  %p = "onnx.MatMul"(%x, %a) : (tensor<?x?x2xf32>, tensor<2x2xf32>) -> tensor<?x?x2xf32>
  %y = "onnx.MatMul"(%p, %b) : (tensor<?x?x2xf32>, tensor<2x1xf32>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @no_merge_parallel_layers__inner_sum_is_read(
// CHECK: "onnx.Add"
func.func @no_merge_parallel_layers__inner_sum_is_read(%x: tensor<8x4xf32>, %z: tensor<8x4xf32>) -> (tensor<8x4xf32>, tensor<8x4xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<4x4xf32>
  %two = onnx.Constant dense<2.0> : tensor<f32>
  %m = "onnx.Mul"(%x, %two) : (tensor<8x4xf32>, tensor<f32>) -> tensor<8x4xf32>
  %s = "onnx.Add"(%x, %m) : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32>
  %p = "onnx.MatMul"(%x, %w) : (tensor<8x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  %y = "onnx.Add"(%p, %s) : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x4xf32>
  onnx.Return %y, %s : tensor<8x4xf32>, tensor<8x4xf32>
}
