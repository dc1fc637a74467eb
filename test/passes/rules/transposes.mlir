// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @drop_identity_transpose(
// CHECK: %[[Y:.*]] = "onnx.Exp"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @drop_identity_transpose(%x: tensor<1x?x1xf32>) -> tensor<1x?x1xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  %1 = "onnx.Exp"(%0) : (tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return %1 : tensor<1x?x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_identity_transpose__square(
// CHECK: onnx.Transpose
func.func @no_drop_identity_transpose__square(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @fuse_transposes(
// CHECK: "onnx.Transpose"(%x) <{perm = [1, 0, 2]}>
func.func @fuse_transposes(%x: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [1, 2, 0]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @fuse_transposes__outer_one_reverses(
// CHECK-NEXT: "onnx.Transpose"(%x) <{perm = [0, 2, 1]}>
func.func @fuse_transposes__outer_one_reverses(%x: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 2, 0]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %y = "onnx.Transpose"(%t) : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %y : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @fuse_transposes__unranked(
// CHECK-NOT: onnx.Transpose
func.func @fuse_transposes__unranked(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %q = "onnx.Squeeze"(%x) : (tensor<?x?xf32>) -> tensor<*xf32>
  %t = "onnx.Transpose"(%q) <{perm = [1, 0]}> : (tensor<*xf32>) -> tensor<?x?xf32>
  %u = "onnx.Transpose"(%t) <{perm = [1, 0]}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %y = "onnx.Exp"(%u) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transposes__op_between(
// CHECK: onnx.Gemm
func.func @no_fuse_transposes__op_between(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "onnx.MatMul"(%0, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = "onnx.Transpose"(%1) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// -----

// NOT-RUNNABLE: an axis is named twice
// CHECK-LABEL: @no_fuse_transposes__not_a_permutation(
// CHECK: "onnx.Transpose"(%t)
func.func @no_fuse_transposes__not_a_permutation(%x: tensor<2x2xf32>) -> tensor<*xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Transpose"(%t) <{perm = [0, 0]}> : (tensor<2x2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: the second perm has three axes
// CHECK-LABEL: @no_fuse_transposes__perm_of_another_rank(
// CHECK: "onnx.Transpose"(%t)
func.func @no_fuse_transposes__perm_of_another_rank(%x: tensor<2x2xf32>) -> tensor<*xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Transpose"(%t) <{perm = [0, 2, 1]}> : (tensor<2x2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @change_layout__residual_blocks(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__residual_blocks(%x: tensor<?x2x3xf32>, %w: tensor<2x2x1xf32>) -> tensor<?x2x3xf32> {
  %c = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.PRelu"(%0, %c) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  %3 = "onnx.Conv"(%2, %w) : (tensor<?x2x3xf32>, tensor<2x2x1xf32>) -> tensor<?x2x3xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %5 = "onnx.Add"(%1, %4) : (tensor<?x3x2xf32>, tensor<?x3x2xf32>) -> tensor<?x3x2xf32>
  %6 = "onnx.Tanh"(%5) : (tensor<?x3x2xf32>) -> tensor<?x3x2xf32>
  %y = "onnx.Transpose"(%6) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__squeeze_and_excite(
// CHECK-NEXT: "onnx.ReduceMeanV13"(%x) <{axes = [2]}>
// CHECK-NOT: onnx.Transpose
func.func @change_layout__squeeze_and_excite(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.ReduceMeanV13"(%0) <{axes = [1]}> : (tensor<?x3x2xf32>) -> tensor<?x1x2xf32>
  %2 = "onnx.Sigmoid"(%1) : (tensor<?x1x2xf32>) -> tensor<?x1x2xf32>
  %3 = "onnx.Mul"(%0, %2) : (tensor<?x3x2xf32>, tensor<?x1x2xf32>) -> tensor<?x3x2xf32>
  %y = "onnx.Transpose"(%3) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__ends_in_reduction(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__ends_in_reduction(%x: tensor<?x2x3xf32>) -> tensor<?x2xf32> {
  %axes = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Exp"(%0) : (tensor<?x3x2xf32>) -> tensor<?x3x2xf32>
  %2 = "onnx.ReduceSum"(%1, %axes) <{keepdims = 0 : si64}> : (tensor<?x3x2xf32>, tensor<1xi64>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__two_entries(
// CHECK-NEXT: "onnx.Add"(%x, %z)
// CHECK-NEXT: onnx.Transpose
// CHECK-NEXT: onnx.Return
func.func @change_layout__two_entries(%x: tensor<2x3xf32>, %z: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Transpose"(%z) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Add"(%0, %1) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__two_exits(
// CHECK-NEXT: "onnx.Transpose"(%x)
// CHECK-NEXT: onnx.Split
// CHECK-NEXT: onnx.Return
func.func @change_layout__two_exits(%x: tensor<4x3xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %0, %1 = "onnx.Split"(%x) <{num_outputs = 2 : si64}> : (tensor<4x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  %2 = "onnx.Transpose"(%0) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %3 = "onnx.Transpose"(%1) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %2, %3 : tensor<3x2xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__axes_follow(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__axes_follow(%x: tensor<?x2x3xf32>) -> tensor<?x1x8xi64> {
  %p = onnx.Constant dense<[0, 1, 0, 0, 0, 2]> : tensor<6xi64>
  %one = onnx.Constant dense<[1]> : tensor<1xi64>
  %end = onnx.Constant dense<[3]> : tensor<1xi64>
  %picks = onnx.Constant dense<[3, 0, 0]> : tensor<3xi64>
  %times = onnx.Constant dense<[1, 2, 1]> : tensor<3xi64>
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Pad"(%0, %p) : (tensor<?x3x2xf32>, tensor<6xi64>) -> tensor<?x4x4xf32>
  %2 = "onnx.Slice"(%1, %one, %end, %one) : (tensor<?x4x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x2x4xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<?x2x4xf32>) -> tensor<?x2x4xf32>
  %4 = "onnx.Concat"(%2, %3) <{axis = 1 : si64}> : (tensor<?x2x4xf32>, tensor<?x2x4xf32>) -> tensor<?x4x4xf32>
  %5 = "onnx.Gather"(%4, %picks) <{axis = -1 : si64}> : (tensor<?x4x4xf32>, tensor<3xi64>) -> tensor<?x4x3xf32>
  %6 = "onnx.Tile"(%5, %times) : (tensor<?x4x3xf32>, tensor<3xi64>) -> tensor<?x8x3xf32>
  %7 = "onnx.ArgMax"(%6) <{axis = 2 : si64}> : (tensor<?x8x3xf32>) -> tensor<?x8x1xi64>
  %y = "onnx.Transpose"(%7) <{perm = [0, 2, 1]}> : (tensor<?x8x1xi64>) -> tensor<?x1x8xi64>
  return %y : tensor<?x1x8xi64>
}

// -----

// CHECK-LABEL: @change_layout__rank_changes(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__rank_changes(%x: tensor<?x2x1x3xf32>) -> tensor<?x2x3xf32> {
  %one = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}> : (tensor<?x2x1x3xf32>) -> tensor<?x1x3x2xf32>
  %1 = "onnx.Squeeze"(%0, %one) : (tensor<?x1x3x2xf32>, tensor<1xi64>) -> tensor<?x3x2xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<?x3x2xf32>) -> tensor<?x3x2xf32>
  %y = "onnx.Transpose"(%2) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__operand_of_lower_rank(
// CHECK: "onnx.Unsqueeze"(%z
// CHECK-NOT: onnx.Transpose
func.func @change_layout__operand_of_lower_rank(%x: tensor<?x2x3xf32>, %z: tensor<2xf32>) -> tensor<?x2x3xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Mul"(%0, %z) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  %y = "onnx.Transpose"(%1) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__resize(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__resize(%x: tensor<1x3x2x2xf32>) -> tensor<1x3x4x6xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %roi = onnx.Constant dense<[]> : tensor<0xf32>
  %scales = onnx.Constant dense<[1.0, 2.0, 3.0, 1.0]> : tensor<4xf32>
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}> : (tensor<1x3x2x2xf32>) -> tensor<1x2x2x3xf32>
  %1 = "onnx.Resize"(%0, %roi, %scales) <{mode = "linear"}> : (tensor<1x2x2x3xf32>, tensor<0xf32>, tensor<4xf32>) -> tensor<1x4x6x3xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [0, 3, 1, 2]}> : (tensor<1x4x6x3xf32>) -> tensor<1x3x4x6xf32>
  return %2 : tensor<1x3x4x6xf32>
}

// -----

// CHECK-LABEL: @change_layout__quantized(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__quantized(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.QuantizeLinear"(%0, %s) : (tensor<?x3x2xf32>, tensor<f32>) -> tensor<?x3x2xui8>
  %2 = "onnx.DequantizeLinear"(%1, %s) : (tensor<?x3x2xui8>, tensor<f32>) -> tensor<?x3x2xf32>
  %y = "onnx.Transpose"(%2) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__unsqueeze(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__unsqueeze(%x: tensor<2x3xf32>) -> tensor<1x2x3xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %u = "onnx.Unsqueeze"(%t, %a) : (tensor<3x2xf32>, tensor<1xi64>) -> tensor<1x3x2xf32>
  %y = "onnx.Transpose"(%u) <{perm = [0, 2, 1]}> : (tensor<1x3x2xf32>) -> tensor<1x2x3xf32>
  return %y : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__computed_operand_of_lower_rank(
// CHECK: "onnx.Unsqueeze"(%e,
// CHECK-NOT: onnx.Transpose
func.func @change_layout__computed_operand_of_lower_rank(%x: tensor<4x2x3xf32>, %z: tensor<2xf32>) -> tensor<4x2x3xf32> {
  %e = "onnx.Exp"(%z) : (tensor<2xf32>) -> tensor<2xf32>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<4x2x3xf32>) -> tensor<4x3x2xf32>
  %m = "onnx.Mul"(%t, %e) : (tensor<4x3x2xf32>, tensor<2xf32>) -> tensor<4x3x2xf32>
  %y = "onnx.Transpose"(%m) <{perm = [0, 2, 1]}> : (tensor<4x3x2xf32>) -> tensor<4x2x3xf32>
  return %y : tensor<4x2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__maximum_of_integers(
// CHECK-NEXT: "onnx.ReduceMaxV13"(%x) <{axes = [2],
func.func @change_layout__maximum_of_integers(%x: tensor<4x2x3xi32>) -> tensor<4x2xi32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<4x2x3xi32>) -> tensor<4x3x2xi32>
  %y = "onnx.ReduceMaxV13"(%t) <{axes = [1], keepdims = 0 : si64}> : (tensor<4x3x2xi32>) -> tensor<4x2xi32>
  return %y : tensor<4x2xi32>
}

// -----

// CHECK-LABEL: @change_layout__padding_before_a_quantizer(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__padding_before_a_quantizer(%x: tensor<2x3xf32>) -> tensor<2x4xui8> {
  %pads = onnx.Constant dense<[1, 0, 0, 0]> : tensor<4xi64>
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %p = "onnx.Pad"(%t, %pads) : (tensor<3x2xf32>, tensor<4xi64>) -> tensor<4x2xf32>
  %u = "onnx.Transpose"(%p) <{perm = [1, 0]}> : (tensor<4x2xf32>) -> tensor<2x4xf32>
  %y = "onnx.QuantizeLinear"(%u, %s) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xui8>
  return %y : tensor<2x4xui8>
}

// -----

// CHECK-LABEL: @no_change_layout__resize_of_bytes(
// CHECK: onnx.Transpose
func.func @no_change_layout__resize_of_bytes(%x: tensor<1x2x3x3xui8>) -> tensor<1x2x7x7xui8> {
  %sizes = onnx.Constant dense<[1, 7, 7, 2]> : tensor<4xi64>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}> : (tensor<1x2x3x3xui8>) -> tensor<1x3x3x2xui8>
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%t, %none, %none, %sizes) <{mode = "linear"}> : (tensor<1x3x3x2xui8>, none, none, tensor<4xi64>) -> tensor<1x7x7x2xui8>
  %y = "onnx.Transpose"(%r) <{perm = [0, 3, 1, 2]}> : (tensor<1x7x7x2xui8>) -> tensor<1x2x7x7xui8>
  return %y : tensor<1x2x7x7xui8>
}

// -----

// CHECK-LABEL: @change_layout__resize_to_sizes(
// CHECK: dense<[1, 3, 4, 6]>
// CHECK-NOT: onnx.Transpose
func.func @change_layout__resize_to_sizes(%x: tensor<1x3x2x2xf32>) -> tensor<1x3x4x6xf32> {
  %sizes = onnx.Constant dense<[1, 4, 6, 3]> : tensor<4xi64>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}> : (tensor<1x3x2x2xf32>) -> tensor<1x2x2x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%t, %none, %none, %sizes) : (tensor<1x2x2x3xf32>, none, none, tensor<4xi64>) -> tensor<1x4x6x3xf32>
  %y = "onnx.Transpose"(%r) <{perm = [0, 3, 1, 2]}> : (tensor<1x4x6x3xf32>) -> tensor<1x3x4x6xf32>
  return %y : tensor<1x3x4x6xf32>
}

// -----

// CHECK-LABEL: @change_layout__resize_with_empty_scales(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__resize_with_empty_scales(%x: tensor<1x3x2x2xf32>) -> tensor<1x3x4x6xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %empty = onnx.Constant dense<> : tensor<0xf32>
  %sizes = onnx.Constant dense<[1, 4, 6, 3]> : tensor<4xi64>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}> : (tensor<1x3x2x2xf32>) -> tensor<1x2x2x3xf32>
  %r = "onnx.Resize"(%t, %empty, %empty, %sizes) : (tensor<1x2x2x3xf32>, tensor<0xf32>, tensor<0xf32>, tensor<4xi64>) -> tensor<1x4x6x3xf32>
  %y = "onnx.Transpose"(%r) <{perm = [0, 3, 1, 2]}> : (tensor<1x4x6x3xf32>) -> tensor<1x3x4x6xf32>
  return %y : tensor<1x3x4x6xf32>
}

// -----

// CHECK-LABEL: @change_layout__shared_entry_stays(
// CHECK: "onnx.Exp"(%x)
func.func @change_layout__shared_entry_stays(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%e) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %y, %t : tensor<2x3xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__constant_operand(
// CHECK: "onnx.Sum"(%x, %z,
func.func @change_layout__constant_operand(%x: tensor<2x3xf32>, %z: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %k = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %u = "onnx.Transpose"(%z) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.Sum"(%t, %u, %k) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__one_transpose_serves_two_operands(
// CHECK: %[[Z:.*]] = "onnx.Transpose"(%z)
// CHECK-NEXT: "onnx.Add"(%x, %[[Z]])
// CHECK-NOT: onnx.Transpose
func.func @change_layout__one_transpose_serves_two_operands(%x: tensor<2x3xf32>, %z: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %a = "onnx.Add"(%t, %z) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %m = "onnx.Pow"(%a, %z) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%m) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__unit_axes_move(
// CHECK: "onnx.Add"(%x,
func.func @change_layout__unit_axes_move(%x: tensor<2x3xf32>, %z: tensor<3x1xf32>) -> tensor<2x3xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %a = "onnx.Add"(%t, %z) : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%a) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__square_operand(
// CHECK: "onnx.Transpose"(%z)
func.func @change_layout__square_operand(%x: tensor<2x2xf32>, %z: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %a = "onnx.Add"(%t, %z) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Transpose"(%a) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__matmul_pays_for_other_transposes(
// CHECK: "onnx.Exp"(%x)
func.func @change_layout__matmul_pays_for_other_transposes(%x: tensor<2x2x2xf32>, %w: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 2, 0]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %u = "onnx.Transpose"(%e) <{perm = [1, 0, 2]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %y = "onnx.MatMul"(%u, %w) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %y : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__transpose_in_front_of_matmul_cancels(
// CHECK: "onnx.Add"(%x,
func.func @change_layout__transpose_in_front_of_matmul_cancels(%x: tensor<2x2x2xf32>, %z: tensor<2x2x2xf32>, %w: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %a = "onnx.Add"(%t, %z) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %u = "onnx.Transpose"(%a) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %y = "onnx.MatMul"(%u, %w) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %y : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__indices_keep_their_layout(
// CHECK: "onnx.Add"(%i, %j)
func.func @change_layout__indices_keep_their_layout(%i: tensor<2x3xi64>, %j: tensor<2x3xi64>, %v: tensor<8xf32>) -> tensor<3x2xf32> {
  %t = "onnx.Transpose"(%i) <{perm = [1, 0]}> : (tensor<2x3xi64>) -> tensor<3x2xi64>
  %u = "onnx.Transpose"(%j) <{perm = [1, 0]}> : (tensor<2x3xi64>) -> tensor<3x2xi64>
  %a = "onnx.Add"(%t, %u) : (tensor<3x2xi64>, tensor<3x2xi64>) -> tensor<3x2xi64>
  %y = "onnx.Gather"(%v, %a) : (tensor<8xf32>, tensor<3x2xi64>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__member_reads_indices_from_the_region(
// CHECK: "onnx.Add"(%x,
// CHECK-NOT: onnx.Add
func.func @change_layout__member_reads_indices_from_the_region(%x: tensor<2x3xf32>, %z: tensor<3x2xf32>) -> tensor<3x3xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %a = "onnx.Add"(%t, %z) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %i = "onnx.ArgMax"(%a) <{axis = 1 : si64, keepdims = 0 : si64}> : (tensor<3x2xf32>) -> tensor<3xi64>
  %g = "onnx.Gather"(%a, %i) <{axis = 1 : si64}> : (tensor<3x2xf32>, tensor<3xi64>) -> tensor<3x3xf32>
  %y = "onnx.Transpose"(%g) <{perm = [1, 0]}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %y : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__free_transpose_in_front_of_matmul_is_no_saving(
// CHECK-NEXT: "onnx.Transpose"(%x) <{perm = [1, 0, 2]}>
// CHECK-NEXT: "onnx.Exp"
// CHECK-NEXT: "onnx.MatMul"
func.func @change_layout__free_transpose_in_front_of_matmul_is_no_saving(%x: tensor<2x2x2xf32>, %w: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 2, 0]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %u = "onnx.Transpose"(%e) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %y = "onnx.MatMul"(%u, %w) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %y : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__stops_at_pads_that_are_data(
// CHECK-NEXT: "onnx.Exp"(%x)
func.func @change_layout__stops_at_pads_that_are_data(%x: tensor<2x3xf32>, %pads: tensor<4xi64>) -> (tensor<?x?xf32>, tensor<2x3xf32>) {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %u = "onnx.Transpose"(%e) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %p = "onnx.Pad"(%e, %pads) : (tensor<3x2xf32>, tensor<4xi64>) -> tensor<?x?xf32>
  %y = "onnx.Transpose"(%p) <{perm = [1, 0]}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y, %u : tensor<?x?xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__only_upstream(
// CHECK-NEXT: "onnx.Exp"(%x)
func.func @change_layout__only_upstream(%x: tensor<2x3xf32>, %z: tensor<3x2xf32>, %w: tensor<3x2xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %h = "onnx.Tanh"(%e) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%h) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %s = "onnx.Sum"(%h, %z, %w) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y, %s : tensor<2x3xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__only_downstream(
// CHECK: "onnx.Sum"(%z, %w, %v)
// CHECK: "onnx.Add"(%x,
func.func @change_layout__only_downstream(%x: tensor<2x3xf32>, %z: tensor<3x2xf32>, %w: tensor<3x2xf32>, %v: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %p = "onnx.Sum"(%z, %w, %v) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %a = "onnx.Add"(%t, %p) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %h = "onnx.Tanh"(%a) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%h) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @change_layout__only_one_op(
// CHECK: "onnx.Sum"(%z, %w, %v)
// CHECK: "onnx.Sum"(%x, %q,
func.func @change_layout__only_one_op(%x: tensor<2x3xf32>, %q: tensor<2x3xf32>, %z: tensor<3x2xf32>, %w: tensor<3x2xf32>, %v: tensor<3x2xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %u = "onnx.Transpose"(%q) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %p = "onnx.Sum"(%z, %w, %v) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %a = "onnx.Sum"(%t, %u, %p) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%a) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %s = "onnx.Sum"(%a, %z, %w, %v) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y, %s : tensor<2x3xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__other_reader_of_an_input_stays(
// CHECK: "onnx.Transpose"(%z)
// CHECK-NOT: onnx.Transpose
func.func @change_layout__other_reader_of_an_input_stays(%x: tensor<2x3xf32>, %z: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>, tensor<3x2xf32>) {
  %a = "onnx.Add"(%x, %z) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c = "onnx.Cos"(%z) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %e = "onnx.Exp"(%c) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %t = "onnx.Transpose"(%c) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %u = "onnx.Transpose"(%e) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %a, %t, %u : tensor<2x3xf32>, tensor<3x2xf32>, tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__two_paths_ask_for_different_layouts(
// CHECK: "onnx.ReduceSum"(%x,
func.func @change_layout__two_paths_ask_for_different_layouts(%x: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %zero = onnx.Constant dense<0> : tensor<1xi64>
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %r = "onnx.ReduceSum"(%t, %zero) <{keepdims = 0 : si64}> : (tensor<2x2x2xf32>, tensor<1xi64>) -> tensor<2x2xf32>
  %u = "onnx.Unsqueeze"(%r, %one) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2x1x2xf32>
  %a = "onnx.Add"(%t, %u) : (tensor<2x2x2xf32>, tensor<2x1x2xf32>) -> tensor<2x2x2xf32>
  %y = "onnx.Transpose"(%a) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %y : tensor<2x2x2xf32>
}

// -----

// NOT-RUNNABLE: the last Transpose is malformed, so that it is not fused
// CHECK-LABEL: @change_layout__exit_is_read_by_a_transpose(
// CHECK-NEXT: "onnx.Exp"(%x)
func.func @change_layout__exit_is_read_by_a_transpose(%x: tensor<2x2xf32>) -> tensor<*xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %u = "onnx.Transpose"(%e) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Transpose"(%u) <{perm = [0, 0]}> : (tensor<2x2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__shared_entry_is_no_saving(
// CHECK: "onnx.Mul"(%x, %z)
func.func @no_change_layout__shared_entry_is_no_saving(%x: tensor<2x2xf32>, %z: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %m = "onnx.Mul"(%x, %z) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %a = "onnx.Add"(%t, %m) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Transpose"(%a) <{perm = [1, 0]}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %t, %y : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__operand_is_computed_later(
// CHECK: "onnx.Sum"(%x, %z, %v,
func.func @change_layout__operand_is_computed_later(%x: tensor<2x3xf32>, %z: tensor<2x3xf32>, %v: tensor<2x3xf32>, %w: tensor<2xf32>) -> tensor<3x2xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %u = "onnx.Transpose"(%z) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %s = "onnx.Transpose"(%v) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %e = "onnx.Exp"(%w) : (tensor<2xf32>) -> tensor<2xf32>
  %h = "onnx.Tanh"(%e) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Sum"(%t, %u, %s, %h) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @change_layout__transpose_already_leads_to_a_quantizer(
// CHECK: "onnx.Neg"(%x)
func.func @change_layout__transpose_already_leads_to_a_quantizer(%x: tensor<2x2x2xf32>) -> tensor<2x2x2xui8> {
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %t = "onnx.Transpose"(%x) <{perm = [1, 2, 0]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %n = "onnx.Neg"(%t) : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %u = "onnx.Transpose"(%n) <{perm = [1, 2, 0]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %y = "onnx.QuantizeLinear"(%u, %s) : (tensor<2x2x2xf32>, tensor<f32>) -> tensor<2x2x2xui8>
  return %y : tensor<2x2x2xui8>
}

// -----

// CHECK-LABEL: @change_layout__quantizer_needs_no_transpose(
// CHECK-NOT: onnx.Transpose
func.func @change_layout__quantizer_needs_no_transpose(%x: tensor<2x3xf32>) -> tensor<2xui8> {
  %i = onnx.Constant dense<0> : tensor<i64>
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %g = "onnx.Gather"(%t, %i) : (tensor<3x2xf32>, tensor<i64>) -> tensor<2xf32>
  %y = "onnx.QuantizeLinear"(%g, %s) : (tensor<2xf32>, tensor<f32>) -> tensor<2xui8>
  return %y : tensor<2xui8>
}

// -----

// CHECK-LABEL: @change_layout__branches_keep_their_layout(
// CHECK-NEXT: "onnx.Exp"(%x)
// CHECK-NEXT: %[[E:.*]] = "onnx.Transpose"
// CHECK: "onnx.Neg"(%[[E]])
func.func @change_layout__branches_keep_their_layout(%x: tensor<2x2xf32>, %c: tensor<i1>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %t = "onnx.Transpose"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.Transpose"(%e) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = "onnx.If"(%c) ({
    %n = "onnx.Neg"(%e) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    onnx.Yield %n : tensor<2x2xf32>
  }, {
    %a = "onnx.Abs"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    onnx.Yield %a : tensor<2x2xf32>
  }) : (tensor<i1>) -> tensor<2x2xf32>
  return %y, %r : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__entry_is_outside_the_branch(
// CHECK: "onnx.Exp"(%t)
func.func @no_change_layout__entry_is_outside_the_branch(%x: tensor<2x2xf32>, %c: tensor<i1>) -> tensor<2x2xf32> {
  %t = "onnx.Transpose"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "onnx.If"(%c) ({
    %e = "onnx.Exp"(%t) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %u = "onnx.Transpose"(%e) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    onnx.Yield %u : tensor<2x2xf32>
  }, {
    %a = "onnx.Abs"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    onnx.Yield %a : tensor<2x2xf32>
  }) : (tensor<i1>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__saves_nothing(
// CHECK-NEXT: "onnx.Transpose"(%x)
func.func @no_change_layout__saves_nothing(%x: tensor<?x2x3xf32>) -> tensor<?x3x2xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Exp"(%0) : (tensor<?x3x2xf32>) -> tensor<?x3x2xf32>
  return %1 : tensor<?x3x2xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__would_move_more_data(
// CHECK-NEXT: "onnx.Transpose"(%x)
func.func @no_change_layout__would_move_more_data(%x: tensor<8x1x2xf32>, %z: tensor<1x8x2xf32>) -> tensor<2x8x8xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<8x1x2xf32>) -> tensor<2x1x8xf32>
  %1 = "onnx.Transpose"(%z) : (tensor<1x8x2xf32>) -> tensor<2x8x1xf32>
  %2 = "onnx.Add"(%0, %1) : (tensor<2x1x8xf32>, tensor<2x8x1xf32>) -> tensor<2x8x8xf32>
  return %2 : tensor<2x8x8xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__maximum_of_floats(
// CHECK-NEXT: "onnx.Transpose"(%x)
func.func @no_change_layout__maximum_of_floats(%x: tensor<?x2x3xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.ReduceMaxV13"(%0) <{axes = [1], keepdims = 0 : si64}> : (tensor<?x3x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__flattening_softmax(
// CHECK-NEXT: "onnx.Transpose"(%x)
func.func @no_change_layout__flattening_softmax(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.SoftmaxV11"(%0) <{axis = 2 : si64}> : (tensor<?x3x2xf32>) -> tensor<?x3x2xf32>
  %y = "onnx.Transpose"(%1) <{perm = [0, 2, 1]}> : (tensor<?x3x2xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__would_follow_dequantize(
// CHECK: "onnx.Transpose"(%x)
func.func @no_change_layout__would_follow_dequantize(%x: tensor<2x3xf32>, %q: tensor<3x2xi8>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[0.5, 2.0]> : tensor<2xf32>
  %0 = "onnx.Transpose"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "onnx.DequantizeLinear"(%q, %s) : (tensor<3x2xi8>, tensor<2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Add"(%0, %1) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %3 = "onnx.Transpose"(%2) : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// -----

// NOT-RUNNABLE: the slope must broadcast to the data
// CHECK-LABEL: @no_change_layout__slope_of_higher_rank(
// CHECK: "onnx.PRelu"(%z, %t)
func.func @no_change_layout__slope_of_higher_rank(%x: tensor<2x3xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %y = "onnx.PRelu"(%z, %t) : (tensor<2xf32>, tensor<3x2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__gather_adds_an_axis(
// CHECK: "onnx.Gather"(%t, %i)
func.func @no_change_layout__gather_adds_an_axis(%x: tensor<3x4xf32>, %i: tensor<2x2xi64>) -> tensor<2x2x3xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %g = "onnx.Gather"(%t, %i) : (tensor<4x3xf32>, tensor<2x2xi64>) -> tensor<2x2x3xf32>
  %y = "onnx.Transpose"(%g) <{perm = [1, 0, 2]}> : (tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
  return %y : tensor<2x2x3xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__squeeze_without_axes(
// CHECK: "onnx.Squeeze"(%t)
func.func @no_change_layout__squeeze_without_axes(%x: tensor<2x1x3xf32>) -> tensor<2x3xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [2, 1, 0]}> : (tensor<2x1x3xf32>) -> tensor<3x1x2xf32>
  %q = "onnx.Squeeze"(%t) : (tensor<3x1x2xf32>) -> tensor<3x2xf32>
  %e = "onnx.Exp"(%q) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%e) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__reduction_over_no_axes(
// CHECK: "onnx.ReduceSumSquare"(%t)
func.func @no_change_layout__reduction_over_no_axes(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r = "onnx.ReduceSumSquare"(%t) <{noop_with_empty_axes = 1 : si64}> : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Transpose"(%r) <{perm = [1, 0]}> : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__resize_crops(
// CHECK: "onnx.Resize"(%t,
func.func @no_change_layout__resize_crops(%x: tensor<1x3x2x2xf32>) -> tensor<1x3x4x6xf32> {
  %roi = onnx.Constant dense<[0.0, 0.0, 0.5, 0.0, 1.0, 0.5, 1.0, 1.0]> : tensor<8xf32>
  %sizes = onnx.Constant dense<[1, 4, 6, 3]> : tensor<4xi64>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}> : (tensor<1x3x2x2xf32>) -> tensor<1x2x2x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%t, %roi, %none, %sizes) <{coordinate_transformation_mode = "tf_crop_and_resize"}> : (tensor<1x2x2x3xf32>, tensor<8xf32>, none, tensor<4xi64>) -> tensor<1x4x6x3xf32>
  %y = "onnx.Transpose"(%r) <{perm = [0, 3, 1, 2]}> : (tensor<1x4x6x3xf32>) -> tensor<1x3x4x6xf32>
  return %y : tensor<1x3x4x6xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime takes this policy only together with sizes
// CHECK-LABEL: @no_change_layout__resize_keeps_aspect_ratio(
// CHECK: "onnx.Resize"(%t,
func.func @no_change_layout__resize_keeps_aspect_ratio(%x: tensor<1x1x4x4xf32>) -> tensor<1x1x8x8xf32> {
  %scales = onnx.Constant dense<[1.0, 2.0, 1.0, 2.0]> : tensor<4xf32>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 1, 3]}> : (tensor<1x1x4x4xf32>) -> tensor<1x4x1x4xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%t, %none, %scales) <{keep_aspect_ratio_policy = "not_larger"}> : (tensor<1x4x1x4xf32>, none, tensor<4xf32>) -> tensor<1x8x1x8xf32>
  %y = "onnx.Transpose"(%r) <{perm = [0, 2, 1, 3]}> : (tensor<1x8x1x8xf32>) -> tensor<1x1x8x8xf32>
  return %y : tensor<1x1x8x8xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__resize_would_scale_channels(
// CHECK: "onnx.Resize"(%t,
func.func @no_change_layout__resize_would_scale_channels(%x: tensor<1x2x2x3xf32>) -> tensor<1x4x4x3xf32> {
  %scales = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %t = "onnx.Transpose"(%x) <{perm = [0, 3, 1, 2]}> : (tensor<1x2x2x3xf32>) -> tensor<1x3x2x2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%t, %none, %scales) : (tensor<1x3x2x2xf32>, none, tensor<4xf32>) -> tensor<1x3x4x4xf32>
  %y = "onnx.Transpose"(%r) <{perm = [0, 2, 3, 1]}> : (tensor<1x3x4x4xf32>) -> tensor<1x4x4x3xf32>
  return %y : tensor<1x4x4x3xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__resize_would_size_channels(
// CHECK: "onnx.Resize"(%t,
func.func @no_change_layout__resize_would_size_channels(%x: tensor<1x2x2x3xf32>) -> tensor<1x4x4x3xf32> {
  %sizes = onnx.Constant dense<[1, 3, 4, 4]> : tensor<4xi64>
  %t = "onnx.Transpose"(%x) <{perm = [0, 3, 1, 2]}> : (tensor<1x2x2x3xf32>) -> tensor<1x3x2x2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%t, %none, %none, %sizes) : (tensor<1x3x2x2xf32>, none, none, tensor<4xi64>) -> tensor<1x3x4x4xf32>
  %y = "onnx.Transpose"(%r) <{perm = [0, 2, 3, 1]}> : (tensor<1x3x4x4xf32>) -> tensor<1x4x4x3xf32>
  return %y : tensor<1x4x4x3xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__resize_of_rank_three(
// CHECK: "onnx.Resize"(%t,
func.func @no_change_layout__resize_of_rank_three(%x: tensor<1x3x2xf32>) -> tensor<1x3x4xf32> {
  %scales = onnx.Constant dense<[1.0, 2.0, 1.0]> : tensor<3xf32>
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<1x3x2xf32>) -> tensor<1x2x3xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%t, %none, %scales) : (tensor<1x2x3xf32>, none, tensor<3xf32>) -> tensor<1x4x3xf32>
  %y = "onnx.Transpose"(%r) <{perm = [0, 2, 1]}> : (tensor<1x4x3xf32>) -> tensor<1x3x4xf32>
  return %y : tensor<1x3x4xf32>
}

// -----

// NOT-RUNNABLE: the repeats must be a vector
// CHECK-LABEL: @no_change_layout__repeats_are_a_matrix(
// CHECK: "onnx.Tile"(%t,
func.func @no_change_layout__repeats_are_a_matrix(%x: tensor<2x3xf32>) -> tensor<4x6xf32> {
  %times = onnx.Constant dense<2> : tensor<1x2xi64>
  %t = "onnx.Transpose"(%x) <{perm = [1, 0]}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r = "onnx.Tile"(%t, %times) : (tensor<3x2xf32>, tensor<1x2xi64>) -> tensor<6x4xf32>
  %y = "onnx.Transpose"(%r) <{perm = [1, 0]}> : (tensor<6x4xf32>) -> tensor<4x6xf32>
  return %y : tensor<4x6xf32>
}

// -----

// CHECK-LABEL: @fuse_unit_transpose_of_view(
// CHECK-NOT: onnx.Transpose
func.func @fuse_unit_transpose_of_view(%x: tensor<?x6xf32>) -> tensor<?x3x1x1xf32> {
  %to = onnx.Constant dense<[-1, 1, 1, 3]> : tensor<4xi64>
  %0 = "onnx.Reshape"(%x, %to) : (tensor<?x6xf32>, tensor<4xi64>) -> tensor<?x1x1x3xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 3, 1, 2]}> : (tensor<?x1x1x3xf32>) -> tensor<?x3x1x1xf32>
  return %1 : tensor<?x3x1x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_unit_transpose_of_view__reorders(
// CHECK: onnx.Transpose
func.func @no_fuse_unit_transpose_of_view__reorders(%x: tensor<?x3xf32>) -> tensor<3x1x?xf32> {
  %axes = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Unsqueeze"(%x, %axes) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x1x3xf32>
  %1 = "onnx.Transpose"(%0) : (tensor<?x1x3xf32>) -> tensor<3x1x?xf32>
  return %1 : tensor<3x1x?xf32>
}

// -----

// CHECK-LABEL: @fuse_view_of_unit_transpose(
// CHECK-NOT: onnx.Transpose
func.func @fuse_view_of_unit_transpose(%x: tensor<?x3x1x1xf32>) -> tensor<?x3xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}> : (tensor<?x3x1x1xf32>) -> tensor<?x1x1x3xf32>
  %1 = "onnx.Flatten"(%0) : (tensor<?x1x1x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @fuse_view_of_unit_transpose__computed_target(
// CHECK: "onnx.Reshape"(%x, %g)
func.func @fuse_view_of_unit_transpose__computed_target(%x: tensor<?x1x?x?xf32>) -> tensor<?x?x?xf32> {
  %i = onnx.Constant dense<[3, 2, 0]> : tensor<3xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x1x?x?xf32>) -> tensor<4xi64>
  %g = "onnx.Gather"(%s, %i) : (tensor<4xi64>, tensor<3xi64>) -> tensor<3xi64>
  %t = "onnx.Transpose"(%x) <{perm = [1, 0, 2, 3]}> : (tensor<?x1x?x?xf32>) -> tensor<1x?x?x?xf32>
  %y = "onnx.Reshape"(%t, %g) <{allowzero = 1 : si64}> : (tensor<1x?x?x?xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_view_of_unit_transpose__reorders(
// CHECK: onnx.Transpose
func.func @no_fuse_view_of_unit_transpose__reorders(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Flatten"(%0) : (tensor<?x3x2xf32>) -> tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @change_layout__only_the_nearest_ops(
// CHECK-COUNT-2: onnx.Transpose
// CHECK-NOT: onnx.Transpose
func.func @change_layout__only_the_nearest_ops(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>) {
  %e = "onnx.Exp"(%a) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %ta = "onnx.Transpose"(%a) <{perm = [1, 0]}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %tb = "onnx.Transpose"(%b) <{perm = [1, 0]}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %x = "onnx.Add"(%ta, %tb) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %f = "onnx.Exp"(%tb) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %y = "onnx.Transpose"(%f) <{perm = [1, 0]}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %z = "onnx.Add"(%f, %e) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %x, %y, %z : tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_change_layout__entry_is_an_output(
// CHECK: "onnx.Add"(%t, %a)
func.func @no_change_layout__entry_is_an_output(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>) {
  %t = "onnx.Transpose"(%a) <{perm = [1, 0]}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %s = "onnx.Add"(%t, %a) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %x = "onnx.Add"(%b, %s) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %y = "onnx.Transpose"(%s) <{perm = [1, 0]}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %z = "onnx.Transpose"(%s) <{perm = [1, 0]}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %t, %x, %y, %z : tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @cancel_views_around_transpose(
// CHECK-NEXT: "onnx.Transpose"(%x) <{perm = [0, 1, 3, 2]}>
// CHECK-NEXT: onnx.Return
func.func @cancel_views_around_transpose(%x: tensor<2x3x4x5xf32>) -> (tensor<2x3x5x4xf32>) {
  %r6 = onnx.Constant dense<[6, 4, 5]> : tensor<3xi64>
  %r2 = onnx.Constant dense<[2, 3, 5, 4]> : tensor<4xi64>
  %f = "onnx.Reshape"(%x, %r6) : (tensor<2x3x4x5xf32>, tensor<3xi64>) -> tensor<6x4x5xf32>
  %t = "onnx.Transpose"(%f) <{perm = [0, 2, 1]}> : (tensor<6x4x5xf32>) -> tensor<6x5x4xf32>
  %y = "onnx.Reshape"(%t, %r2) : (tensor<6x5x4xf32>, tensor<4xi64>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_transpose__other_split(
// CHECK: onnx.Reshape
func.func @no_cancel_views_around_transpose__other_split(%x: tensor<2x3x4x5xf32>) -> (tensor<3x2x5x4xf32>) {
  %r6 = onnx.Constant dense<[6, 4, 5]> : tensor<3xi64>
  %r3 = onnx.Constant dense<[3, 2, 5, 4]> : tensor<4xi64>
  %f = "onnx.Reshape"(%x, %r6) : (tensor<2x3x4x5xf32>, tensor<3xi64>) -> tensor<6x4x5xf32>
  %t = "onnx.Transpose"(%f) <{perm = [0, 2, 1]}> : (tensor<6x4x5xf32>) -> tensor<6x5x4xf32>
  %y = "onnx.Reshape"(%t, %r3) : (tensor<6x5x4xf32>, tensor<4xi64>) -> tensor<3x2x5x4xf32>
  return %y : tensor<3x2x5x4xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_transpose__transpose_is_read(
// CHECK: onnx.Reshape
func.func @no_cancel_views_around_transpose__transpose_is_read(%x: tensor<2x3x4x5xf32>) -> (tensor<2x3x5x4xf32>, tensor<6x5x4xf32>) {
  %r6 = onnx.Constant dense<[6, 4, 5]> : tensor<3xi64>
  %r2 = onnx.Constant dense<[2, 3, 5, 4]> : tensor<4xi64>
  %f = "onnx.Reshape"(%x, %r6) : (tensor<2x3x4x5xf32>, tensor<3xi64>) -> tensor<6x4x5xf32>
  %t = "onnx.Transpose"(%f) <{perm = [0, 2, 1]}> : (tensor<6x4x5xf32>) -> tensor<6x5x4xf32>
  %y = "onnx.Reshape"(%t, %r2) : (tensor<6x5x4xf32>, tensor<4xi64>) -> tensor<2x3x5x4xf32>
  return %y, %t : tensor<2x3x5x4xf32>, tensor<6x5x4xf32>
}

// -----

// CHECK-LABEL: @fuse_transposes_across_view(
// CHECK: "onnx.Transpose"(%x) <{perm = [0, 2, 3, 1]}>
// CHECK-NOT: onnx.Transpose
func.func @fuse_transposes_across_view(%x: tensor<2x4x3x5xf32>) -> (tensor<6x5x4xf32>) {
  %r6 = onnx.Constant dense<[6, 4, 5]> : tensor<3xi64>
  %a = "onnx.Transpose"(%x) <{perm = [0, 2, 1, 3]}> : (tensor<2x4x3x5xf32>) -> tensor<2x3x4x5xf32>
  %f = "onnx.Reshape"(%a, %r6) : (tensor<2x3x4x5xf32>, tensor<3xi64>) -> tensor<6x4x5xf32>
  %y = "onnx.Transpose"(%f) <{perm = [0, 2, 1]}> : (tensor<6x4x5xf32>) -> tensor<6x5x4xf32>
  return %y : tensor<6x5x4xf32>
}

// -----

// CHECK-LABEL: @fuse_transposes_across_view__moved_axis_is_split(
// CHECK: "onnx.Reshape"(%x
// CHECK-NEXT: <{perm = [0, 3, 1, 2]}>
// CHECK-NEXT: onnx.Return
func.func @fuse_transposes_across_view__moved_axis_is_split(%x: tensor<2x5x6xf32>) -> (tensor<2x3x5x2xf32>) {
  %rs = onnx.Constant dense<[2, 2, 3, 5]> : tensor<4xi64>
  %a = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<2x5x6xf32>) -> tensor<2x6x5xf32>
  %f = "onnx.Reshape"(%a, %rs) : (tensor<2x6x5xf32>, tensor<4xi64>) -> tensor<2x2x3x5xf32>
  %y = "onnx.Transpose"(%f) <{perm = [0, 2, 3, 1]}> : (tensor<2x2x3x5xf32>) -> tensor<2x3x5x2xf32>
  return %y : tensor<2x3x5x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transposes_across_view__axes_are_mixed(
// CHECK: onnx.Transpose
// CHECK: onnx.Transpose
func.func @no_fuse_transposes_across_view__axes_are_mixed(%x: tensor<2x6x4xf32>) -> (tensor<2x4x6xf32>) {
  %rx = onnx.Constant dense<[2, 6, 4]> : tensor<3xi64>
  %a = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<2x6x4xf32>) -> tensor<2x4x6xf32>
  %f = "onnx.Reshape"(%a, %rx) : (tensor<2x4x6xf32>, tensor<3xi64>) -> tensor<2x6x4xf32>
  %y = "onnx.Transpose"(%f) <{perm = [0, 2, 1]}> : (tensor<2x6x4xf32>) -> tensor<2x4x6xf32>
  return %y : tensor<2x4x6xf32>
}

// -----

// CHECK-LABEL: @fuse_views_across_transpose(
// CHECK: "onnx.Transpose"(%x) <{perm = [0, 1, 3, 2]}>
// CHECK: onnx.Reshape
// CHECK-NOT: onnx.Reshape
func.func @fuse_views_across_transpose(%x: tensor<?x6x3x5xf32>) -> tensor<?x6x15xf32> {
  %c0 = onnx.Constant dense<[-1, 3, 5]> : tensor<3xi64>
  %c1 = onnx.Constant dense<[-1, 6, 15]> : tensor<3xi64>
  %f = "onnx.Reshape"(%x, %c0) : (tensor<?x6x3x5xf32>, tensor<3xi64>) -> tensor<?x3x5xf32>
  %t = "onnx.Transpose"(%f) <{perm = [0 : i64, 2 : i64, 1 : i64]}> : (tensor<?x3x5xf32>) -> tensor<?x5x3xf32>
  %y = "onnx.Reshape"(%t, %c1) : (tensor<?x5x3xf32>, tensor<3xi64>) -> tensor<?x6x15xf32>
  return %y : tensor<?x6x15xf32>
}

// -----

// CHECK-LABEL: @fuse_views_across_transpose__second_view(
// CHECK: "onnx.Reshape"(%x
// CHECK-NEXT: perm = [0, 1, 3, 2]
// CHECK-NEXT: onnx.Return
func.func @fuse_views_across_transpose__second_view(%x: tensor<?x6x15xf32>) -> tensor<?x6x5x3xf32> {
  %c0 = onnx.Constant dense<[-1, 3, 5]> : tensor<3xi64>
  %c1 = onnx.Constant dense<[-1, 6, 5, 3]> : tensor<4xi64>
  %f = "onnx.Reshape"(%x, %c0) : (tensor<?x6x15xf32>, tensor<3xi64>) -> tensor<?x3x5xf32>
  %t = "onnx.Transpose"(%f) <{perm = [0 : i64, 2 : i64, 1 : i64]}> : (tensor<?x3x5xf32>) -> tensor<?x5x3xf32>
  %y = "onnx.Reshape"(%t, %c1) : (tensor<?x5x3xf32>, tensor<4xi64>) -> tensor<?x6x5x3xf32>
  return %y : tensor<?x6x5x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_views_across_transpose__both_mix_moved_axes(
// CHECK: onnx.Reshape
// CHECK: onnx.Transpose
// CHECK: onnx.Reshape
func.func @no_fuse_views_across_transpose__both_mix_moved_axes(%x: tensor<?x15xf32>) -> tensor<?x15xf32> {
  %c0 = onnx.Constant dense<[-1, 3, 5]> : tensor<3xi64>
  %c1 = onnx.Constant dense<[-1, 15]> : tensor<2xi64>
  %f = "onnx.Reshape"(%x, %c0) : (tensor<?x15xf32>, tensor<3xi64>) -> tensor<?x3x5xf32>
  %t = "onnx.Transpose"(%f) <{perm = [0 : i64, 2 : i64, 1 : i64]}> : (tensor<?x3x5xf32>) -> tensor<?x5x3xf32>
  %y = "onnx.Reshape"(%t, %c1) : (tensor<?x5x3xf32>, tensor<2xi64>) -> tensor<?x15xf32>
  return %y : tensor<?x15xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_transpose__open_sizes_swapped(
// CHECK: onnx.Reshape
func.func @no_cancel_views_around_transpose__open_sizes_swapped(%x: tensor<?x?x4x5xf32>) -> tensor<?x?x5x4xf32> {
  %c0 = onnx.Constant dense<[-1, 4, 5]> : tensor<3xi64>
  %c1 = onnx.Constant dense<[1, 0, 3, 2]> : tensor<4xi64>
  %f = "onnx.Reshape"(%x, %c0) : (tensor<?x?x4x5xf32>, tensor<3xi64>) -> tensor<?x4x5xf32>
  %t = "onnx.Transpose"(%f) <{perm = [0 : i64, 2 : i64, 1 : i64]}> : (tensor<?x4x5xf32>) -> tensor<?x5x4xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x?x4x5xf32>) -> tensor<4xi64>
  %s = "onnx.Gather"(%n, %c1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %y = "onnx.Reshape"(%t, %s) <{allowzero = 1 : si64}> : (tensor<?x5x4xf32>, tensor<4xi64>) -> tensor<?x?x5x4xf32>
  return %y : tensor<?x?x5x4xf32>
}

// -----

// CHECK-LABEL: @fuse_transposes_across_view__regrouped_axes(
// CHECK-NOT: Transpose
// CHECK: "onnx.Reshape"(%x,
// CHECK-NOT: Transpose
func.func @fuse_transposes_across_view__regrouped_axes(%x: tensor<5x4x6xf32>) -> (tensor<5x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %s = onnx.Constant dense<[3, 8, 5]> : tensor<3xi64>
  %t = "onnx.Transpose"(%x) <{perm = [1, 2, 0]}> : (tensor<5x4x6xf32>) -> tensor<4x6x5xf32>
  %r = "onnx.Reshape"(%t, %s) : (tensor<4x6x5xf32>, tensor<3xi64>) -> tensor<3x8x5xf32>
  %y = "onnx.Transpose"(%r) <{perm = [2, 0, 1]}> : (tensor<3x8x5xf32>) -> tensor<5x3x8xf32>
  onnx.Return %y : tensor<5x3x8xf32>
}

// -----

// CHECK-LABEL: @change_layout__wide_concat(
// CHECK-NOT: Transpose
// CHECK: "onnx.Concat"{{.*}}axis = 1
// CHECK-NOT: Transpose
func.func @change_layout__wide_concat(%x: tensor<2x3xf32>) -> (tensor<2x51xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %t = "onnx.Transpose"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %e = "onnx.Exp"(%t) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %c = "onnx.Concat"(%t, %e, %t, %e, %t, %e, %t, %e, %t, %e, %t, %e, %t, %e, %t, %e, %t) <{axis = 0}> : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<51x2xf32>
  %y = "onnx.Transpose"(%c) : (tensor<51x2xf32>) -> tensor<2x51xf32>
  onnx.Return %y : tensor<2x51xf32>
}
