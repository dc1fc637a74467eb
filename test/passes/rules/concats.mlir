// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @drop_empty_concat_operands(
// CHECK-NEXT: "onnx.Concat"(%x, %x)
func.func @drop_empty_concat_operands(%x: tensor<?x2xf32>, %e: tensor<0x2xf32>) -> tensor<?x2xf32> {
  %y = "onnx.Concat"(%x, %e, %x) <{axis = -2 : si64}> : (tensor<?x2xf32>, tensor<0x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_drop_empty_concat_operands__may_be_empty(
// CHECK-NEXT: "onnx.Concat"(%x, %e)
func.func @no_drop_empty_concat_operands__may_be_empty(%x: tensor<2xf32>, %e: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.Concat"(%x, %e) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @flatten_concats(
// CHECK-NEXT: "onnx.Concat"(%y, %x, %y, %x)
// CHECK-NEXT: Return
func.func @flatten_concats(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %a = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %b = "onnx.Concat"(%a, %x) <{axis = -1 : si64}> : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %c = "onnx.Concat"(%y, %b) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_flatten_concats__other_axis(
// CHECK: "onnx.Concat"(%a, %y)
func.func @no_flatten_concats__other_axis(%x: tensor<2x2xf32>, %y: tensor<4x2xf32>) -> tensor<4x4xf32> {
  %a = "onnx.Concat"(%x, %x) <{axis = 0 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %b = "onnx.Concat"(%a, %y) <{axis = 1 : si64}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  return %b : tensor<4x4xf32>
}

// -----

// CHECK-LABEL: @merge_concat_constants(
// CHECK-NEXT: dense<[1.0, 2.0, 3.0]>
func.func @merge_concat_constants(%x: tensor<?xf32>) -> tensor<?xf32> {
  %k0 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %k1 = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %y = "onnx.Concat"(%x, %k0, %k1) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<1xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_merge_concat_constants__apart(
// CHECK: "onnx.Concat"(%k0, %x, %k1)
func.func @no_merge_concat_constants__apart(%x: tensor<?xf32>) -> tensor<?xf32> {
  %k0 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %k1 = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %y = "onnx.Concat"(%k0, %x, %k1) <{axis = 0 : si64}> : (tensor<1xf32>, tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @join_adjacent_parts__split(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @join_adjacent_parts__split(%x: tensor<?xf32>) -> tensor<?xf32> {
  %a, %b = "onnx.Split"(%x) <{num_outputs = 2 : si64}> : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %c = "onnx.Concat"(%a, %b) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Neg"(%c) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @join_adjacent_parts__slices(
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: "onnx.Concat"
// CHECK-NEXT: Return
func.func @join_adjacent_parts__slices(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c5 = onnx.Constant dense<[5]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %c2) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %b = "onnx.Slice"(%x, %c2, %c5) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %c = "onnx.Concat"(%a, %b, %y) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----

// CHECK-LABEL: @join_adjacent_parts__stacked_gathers(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @join_adjacent_parts__stacked_gathers(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %s0) : (tensor<2x?xf32>, tensor<i64>) -> tensor<?xf32>
  %b = "onnx.Gather"(%x, %s1) : (tensor<2x?xf32>, tensor<i64>) -> tensor<?xf32>
  %p = "onnx.Unsqueeze"(%a, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  %q = "onnx.Unsqueeze"(%b, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<1x?xf32>, tensor<1x?xf32>) -> tensor<2x?xf32>
  %y = "onnx.Neg"(%c) : (tensor<2x?xf32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}

// -----

// CHECK-LABEL: @no_join_adjacent_parts__other_axis(
// CHECK: "onnx.Concat"
func.func @no_join_adjacent_parts__other_axis(%x: tensor<4x2xf32>) -> tensor<2x4xf32> {
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c2_2) : (tensor<4x2xf32>, tensor<2xi64>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %c = "onnx.Concat"(%a, %b) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  return %c : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @gather_reordered_parts__roll(
// CHECK-NEXT: dense<[1, 2, 3, 0]>
// CHECK-NEXT: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @gather_reordered_parts__roll(%x: tensor<4x32xf32>) -> tensor<4x32xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<4x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3x32xf32>
  %b = "onnx.Slice"(%x, %c0, %c1) : (tensor<4x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x32xf32>
  %c = "onnx.Concat"(%a, %b) <{axis = 0 : si64}> : (tensor<3x32xf32>, tensor<1x32xf32>) -> tensor<4x32xf32>
  return %c : tensor<4x32xf32>
}

// -----

// CHECK-LABEL: @no_gather_reordered_parts__short_rows(
// CHECK-NOT: onnx.Gather
func.func @no_gather_reordered_parts__short_rows(%x: tensor<32x4xf32>) -> tensor<32x4xf32> {
  %c1_3 = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c1_3) <{axis = 1 : si64}> : (tensor<32x4xf32>, tensor<2xi64>) -> (tensor<32x1xf32>, tensor<32x3xf32>)
  %c = "onnx.Concat"(%b, %a) <{axis = 1 : si64}> : (tensor<32x3xf32>, tensor<32x1xf32>) -> tensor<32x4xf32>
  return %c : tensor<32x4xf32>
}

// -----

// CHECK-LABEL: @concat_before_unsqueeze__old_axis(
// CHECK: "onnx.Concat"(%x, %y) <{axis = 0 : si64}>
// CHECK: "onnx.Unsqueeze"
func.func @concat_before_unsqueeze__old_axis(%x: tensor<?x2xf32>, %y: tensor<?x2xf32>) -> tensor<1x?x2xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm3 = onnx.Constant dense<[-3]> : tensor<1xi64>
  %a = "onnx.Unsqueeze"(%x, %c0) : (tensor<?x2xf32>, tensor<1xi64>) -> tensor<1x?x2xf32>
  %b = "onnx.Unsqueeze"(%y, %cm3) : (tensor<?x2xf32>, tensor<1xi64>) -> tensor<1x?x2xf32>
  %c = "onnx.Concat"(%a, %b) <{axis = 1 : si64}> : (tensor<1x?x2xf32>, tensor<1x?x2xf32>) -> tensor<1x?x2xf32>
  return %c : tensor<1x?x2xf32>
}

// -----

// CHECK-LABEL: @concat_before_unsqueeze__stack(
// CHECK: "onnx.Concat"(%x, %y) <{axis = 1 : si64}>
// CHECK: "onnx.Reshape"
func.func @concat_before_unsqueeze__stack(%x: tensor<?x3xf32>, %y: tensor<?x3xf32>) -> tensor<?x2x3xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Unsqueeze"(%x, %c1) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x1x3xf32>
  %b = "onnx.Unsqueeze"(%y, %c1) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x1x3xf32>
  %c = "onnx.Concat"(%a, %b) <{axis = 1 : si64}> : (tensor<?x1x3xf32>, tensor<?x1x3xf32>) -> tensor<?x2x3xf32>
  return %c : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @no_concat_before_unsqueeze__last_axis(
// CHECK: "onnx.Concat"(%a, %b)
func.func @no_concat_before_unsqueeze__last_axis(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3x2xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Unsqueeze"(%x, %c1) : (tensor<3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %b = "onnx.Unsqueeze"(%y, %c1) : (tensor<3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %c = "onnx.Concat"(%a, %b) <{axis = 1 : si64}> : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
  return %c : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @transpose_strided_slices__channels_first(
// CHECK-NEXT: "onnx.SpaceToDepth"(%x) <{blocksize = 2 : si64}>
func.func @transpose_strided_slices__channels_first(%x: tensor<?x3x4x4xf32>) -> tensor<?x12x2x2xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %c4_4 = onnx.Constant dense<[4, 4]> : tensor<2xi64>
  %c2_3 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %a = "onnx.Slice"(%x, %c0_0, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %b = "onnx.Slice"(%x, %c0_1, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %c = "onnx.Slice"(%x, %c1_0, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %d = "onnx.Slice"(%x, %c1_1, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %y = "onnx.Concat"(%a, %b, %c, %d) <{axis = 1 : si64}> : (tensor<?x3x2x2xf32>, tensor<?x3x2x2xf32>, tensor<?x3x2x2xf32>, tensor<?x3x2x2xf32>) -> tensor<?x12x2x2xf32>
  return %y : tensor<?x12x2x2xf32>
}

// -----

// CHECK-LABEL: @transpose_strided_slices__channels_last(
// CHECK: "onnx.Transpose"({{.*}}) <{perm = [0, 1, 3, 4, 2, 5]}>
// CHECK-NOT: onnx.Slice
func.func @transpose_strided_slices__channels_last(%x: tensor<?x4x4x3xf32>) -> tensor<?x2x2x12xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %c4_4 = onnx.Constant dense<[4, 4]> : tensor<2xi64>
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %a = "onnx.Slice"(%x, %c0_0, %c4_4, %c1_2, %c2_2) : (tensor<?x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x2x2x3xf32>
  %b = "onnx.Slice"(%x, %c1_0, %c4_4, %c1_2, %c2_2) : (tensor<?x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x2x2x3xf32>
  %c = "onnx.Slice"(%x, %c0_1, %c4_4, %c1_2, %c2_2) : (tensor<?x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x2x2x3xf32>
  %d = "onnx.Slice"(%x, %c1_1, %c4_4, %c1_2, %c2_2) : (tensor<?x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x2x2x3xf32>
  %y = "onnx.Concat"(%a, %b, %c, %d) <{axis = 3 : si64}> : (tensor<?x2x2x3xf32>, tensor<?x2x2x3xf32>, tensor<?x2x2x3xf32>, tensor<?x2x2x3xf32>) -> tensor<?x2x2x12xf32>
  return %y : tensor<?x2x2x12xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__columns_first(
// CHECK-NOT: onnx.SpaceToDepth
func.func @no_transpose_strided_slices__columns_first(%x: tensor<?x3x4x4xf32>) -> tensor<?x12x2x2xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %c4_4 = onnx.Constant dense<[4, 4]> : tensor<2xi64>
  %c2_3 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %a = "onnx.Slice"(%x, %c0_0, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %b = "onnx.Slice"(%x, %c1_0, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %c = "onnx.Slice"(%x, %c0_1, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %d = "onnx.Slice"(%x, %c1_1, %c4_4, %c2_3, %c2_2) : (tensor<?x3x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x3x2x2xf32>
  %y = "onnx.Concat"(%a, %b, %c, %d) <{axis = 1 : si64}> : (tensor<?x3x2x2xf32>, tensor<?x3x2x2xf32>, tensor<?x3x2x2xf32>, tensor<?x3x2x2xf32>) -> tensor<?x12x2x2xf32>
  return %y : tensor<?x12x2x2xf32>
}

// -----

// CHECK-LABEL: @move_signs_to_shared_factor(
// CHECK: dense<[-1.0, -1.0, 1.0, 1.0]>
// CHECK-NEXT: "onnx.Mul"(%s,
// CHECK-NOT: onnx.Neg
// CHECK-NOT: "onnx.Mul"(%s,
func.func @move_signs_to_shared_factor(%x: tensor<?x2xf32>, %y: tensor<?x2xf32>, %s: tensor<4xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>) {
  %m = "onnx.Neg"(%x) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %a = "onnx.Concat"(%m, %y) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  %p = "onnx.Mul"(%a, %s) : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  %n = "onnx.Neg"(%y) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %b = "onnx.Concat"(%n, %x) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  %q = "onnx.Mul"(%s, %b) : (tensor<4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %p, %q : tensor<?x4xf32>, tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__single_use(
// CHECK: "onnx.Neg"
func.func @no_move_signs_to_shared_factor__single_use(%x: tensor<?x2xf32>, %s: tensor<4xf32>) -> tensor<?x4xf32> {
  %m = "onnx.Neg"(%x) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %a = "onnx.Concat"(%m, %x) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  %p = "onnx.Mul"(%a, %s) : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  return %p : tensor<?x4xf32>
}
