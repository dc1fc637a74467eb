// RUN: onnx-opt --canonicalize --target=onnxruntime --skip=join_gathers --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime --skip=join_gathers %s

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

// CHECK-LABEL: @no_drop_empty_concat_operands__unknown_rank(
// CHECK: "onnx.Concat"(%x, %s)
func.func @no_drop_empty_concat_operands__unknown_rank(%x: tensor<2xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %s = "onnx.Squeeze"(%y) : (tensor<?xf32>) -> tensor<*xf32>
  %c = "onnx.Concat"(%x, %s) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<*xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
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

// The inner Concat would move into the region, which for a Loop means into every iteration.
// CHECK-LABEL: @no_flatten_concats__other_block(
// CHECK: "onnx.Concat"(%a, %x)
func.func @no_flatten_concats__other_block(%x: tensor<2xf32>, %y: tensor<2xf32>, %c: tensor<i1>) -> tensor<?xf32> {
  %a = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %r = "onnx.If"(%c) ({
    %b = "onnx.Concat"(%a, %x) <{axis = 0 : si64}> : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
    onnx.Yield %b : tensor<6xf32>
  }, {
    %n = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %n : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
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

// CHECK-LABEL: @merge_concat_constants__after_other_operands(
// CHECK: "onnx.Concat"(%x, %y, %{{[^,]*}})
func.func @merge_concat_constants__after_other_operands(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %k0 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %k1 = onnx.Constant dense<[2.0]> : tensor<1xf32>
  %c = "onnx.Concat"(%x, %y, %k0, %k1) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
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

// CHECK-LABEL: @no_merge_concat_constants__single_constant(
// CHECK: "onnx.Concat"(%x, %y, %k0)
func.func @no_merge_concat_constants__single_constant(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %k0 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %c = "onnx.Concat"(%x, %y, %k0) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_merge_concat_constants__shape_vector(
// CHECK: "onnx.Concat"(%n, %c2, %c3)
func.func @no_merge_concat_constants__shape_vector(%x: tensor<?xf32>) -> tensor<3xi64> {
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %c = "onnx.Concat"(%n, %c2, %c3) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  return %c : tensor<3xi64>
}

// -----

// NOT-RUNNABLE: ONNX's shape inference rejects the sizes that differ
// CHECK-LABEL: @no_merge_concat_constants__empty_of_other_shape(
// CHECK: "onnx.Concat"(%x, %k0, %k1)
func.func @no_merge_concat_constants__empty_of_other_shape(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %k0 = onnx.Constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  %k1 = onnx.Constant dense<> : tensor<1x0xf32>
  %c = "onnx.Concat"(%x, %k0, %k1) <{axis = 0 : si64}> : (tensor<?x2xf32>, tensor<1x2xf32>, tensor<1x0xf32>) -> tensor<?x2xf32>
  return %c : tensor<?x2xf32>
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

// CHECK-LABEL: @join_adjacent_parts__up_to_another_source(
// CHECK: "onnx.Concat"(%{{.*}}, %r)
func.func @join_adjacent_parts__up_to_another_source(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<3xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c0, %c1) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xf32>
  %q = "onnx.Slice"(%x, %c1, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xf32>
  %r = "onnx.Slice"(%y, %c2, %c3) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xf32>
  %c = "onnx.Concat"(%p, %q, %r) <{axis = 0 : si64}> : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>
  return %c : tensor<3xf32>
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

// CHECK-LABEL: @no_join_adjacent_parts__strided(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_join_adjacent_parts__strided(%x: tensor<8xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c0, %c4, %c0, %c2) : (tensor<8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %q = "onnx.Slice"(%x, %c2, %c4) : (tensor<8xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %c : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_join_adjacent_parts__unknown_start(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_join_adjacent_parts__unknown_start(%x: tensor<4xf32>, %i: tensor<1xi64>) -> tensor<?xf32> {
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %i, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %q = "onnx.Slice"(%x, %c2, %c4) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_join_adjacent_parts__other_axis_of_unknown_size(
// CHECK: "onnx.Concat"(%p, %q, %y)
func.func @no_join_adjacent_parts__other_axis_of_unknown_size(%x: tensor<2x?xf32>, %y: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %p, %q = "onnx.Split"(%x, %c1_1) : (tensor<2x?xf32>, tensor<2xi64>) -> (tensor<1x?xf32>, tensor<1x?xf32>)
  %c = "onnx.Concat"(%p, %q, %y) <{axis = 1 : si64}> : (tensor<1x?xf32>, tensor<1x?xf32>, tensor<1x?xf32>) -> tensor<1x?xf32>
  return %c : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @no_join_adjacent_parts__unknown_index(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_join_adjacent_parts__unknown_index(%x: tensor<4xf32>, %i: tensor<1xi64>) -> tensor<2xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %p = "onnx.Gather"(%x, %i) : (tensor<4xf32>, tensor<1xi64>) -> tensor<1xf32>
  %q = "onnx.Gather"(%x, %c1) : (tensor<4xf32>, tensor<1xi64>) -> tensor<1xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %c : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_join_adjacent_parts__scalar_indices(
// CHECK: "onnx.Concat"(%p, %q, %y)
func.func @no_join_adjacent_parts__scalar_indices(%x: tensor<3x2xf32>, %y: tensor<2xf32>) -> tensor<6xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %p = "onnx.Gather"(%x, %s0) : (tensor<3x2xf32>, tensor<i64>) -> tensor<2xf32>
  %q = "onnx.Gather"(%x, %s1) : (tensor<3x2xf32>, tensor<i64>) -> tensor<2xf32>
  %c = "onnx.Concat"(%p, %q, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %c : tensor<6xf32>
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

// CHECK-LABEL: @gather_reordered_parts__rows_of_unknown_length(
// CHECK: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @gather_reordered_parts__rows_of_unknown_length(%x: tensor<4x?x32xf32>) -> tensor<4x?x32xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c1, %c4) : (tensor<4x?x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3x?x32xf32>
  %q = "onnx.Slice"(%x, %c0, %c1) : (tensor<4x?x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x?x32xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<3x?x32xf32>, tensor<1x?x32xf32>) -> tensor<4x?x32xf32>
  return %c : tensor<4x?x32xf32>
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

// CHECK-LABEL: @no_gather_reordered_parts__two_sources(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_gather_reordered_parts__two_sources(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<2xf32> {
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %p = "onnx.Gather"(%x, %c2) : (tensor<3xf32>, tensor<1xi64>) -> tensor<1xf32>
  %q = "onnx.Gather"(%y, %c0) : (tensor<3xf32>, tensor<1xi64>) -> tensor<1xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %c : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_gather_reordered_parts__unknown_length(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_gather_reordered_parts__unknown_length(%x: tensor<?x32xf32>) -> tensor<?x32xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c1, %cend) : (tensor<?x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x32xf32>
  %q = "onnx.Slice"(%x, %c0, %c1) : (tensor<?x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x32xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<?x32xf32>, tensor<?x32xf32>) -> tensor<?x32xf32>
  return %c : tensor<?x32xf32>
}

// -----

// CHECK-LABEL: @no_gather_reordered_parts__unknown_position(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_gather_reordered_parts__unknown_position(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %q = "onnx.Gather"(%x, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1xf32>
  %p = "onnx.Slice"(%x, %cm1, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_gather_reordered_parts__too_many_indices(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_gather_reordered_parts__too_many_indices(%x: tensor<3xf32>) -> tensor<257xf32> {
  %k0 = onnx.Constant dense<2> : tensor<256xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %p = "onnx.Gather"(%x, %k0) : (tensor<3xf32>, tensor<256xi64>) -> tensor<256xf32>
  %q = "onnx.Gather"(%x, %c0) : (tensor<3xf32>, tensor<1xi64>) -> tensor<1xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<256xf32>, tensor<1xf32>) -> tensor<257xf32>
  return %c : tensor<257xf32>
}

// -----

// CHECK-LABEL: @no_gather_reordered_parts__scalar_indices(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_gather_reordered_parts__scalar_indices(%x: tensor<3x2xf32>) -> tensor<4xf32> {
  %s2 = onnx.Constant dense<2> : tensor<i64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %p = "onnx.Gather"(%x, %s2) : (tensor<3x2xf32>, tensor<i64>) -> tensor<2xf32>
  %q = "onnx.Gather"(%x, %s0) : (tensor<3x2xf32>, tensor<i64>) -> tensor<2xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %c : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_gather_reordered_parts__other_axis(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_gather_reordered_parts__other_axis(%x: tensor<?x2xf32>) -> tensor<2x4xf32> {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %p = "onnx.Gather"(%x, %c1_1) : (tensor<?x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  %q = "onnx.Gather"(%x, %c0_0) : (tensor<?x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  return %c : tensor<2x4xf32>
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

// CHECK-LABEL: @no_concat_before_unsqueeze__axes_differ(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_concat_before_unsqueeze__axes_differ(%x: tensor<1x3xf32>, %y: tensor<1x3xf32>) -> tensor<1x1x6xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %p = "onnx.Unsqueeze"(%x, %c0) : (tensor<1x3xf32>, tensor<1xi64>) -> tensor<1x1x3xf32>
  %q = "onnx.Unsqueeze"(%y, %c1) : (tensor<1x3xf32>, tensor<1xi64>) -> tensor<1x1x3xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 2 : si64}> : (tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> tensor<1x1x6xf32>
  return %c : tensor<1x1x6xf32>
}

// -----

// CHECK-LABEL: @no_concat_before_unsqueeze__dequantized(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_concat_before_unsqueeze__dequantized(%x: tensor<2xi8>, %y: tensor<2xf32>) -> tensor<1x4xf32> {
  %k0 = onnx.Constant dense<0.5> : tensor<f32>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %d = "onnx.DequantizeLinear"(%x, %k0) : (tensor<2xi8>, tensor<f32>) -> tensor<2xf32>
  %p = "onnx.Unsqueeze"(%d, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1x2xf32>
  %q = "onnx.Unsqueeze"(%y, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1x2xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 1 : si64}> : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x4xf32>
  return %c : tensor<1x4xf32>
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

// CHECK-LABEL: @transpose_strided_slices__rank_five(
// CHECK: "onnx.Transpose"
func.func @transpose_strided_slices__rank_five(%x: tensor<1x2x4x4x3xf32>) -> tensor<1x8x2x2x3xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %cend_end = onnx.Constant dense<[9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %c2_3 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %p = "onnx.Slice"(%x, %c0_0, %cend_end, %c2_3, %c2_2) : (tensor<1x2x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2x2x2x3xf32>
  %q = "onnx.Slice"(%x, %c0_1, %cend_end, %c2_3, %c2_2) : (tensor<1x2x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2x2x2x3xf32>
  %r = "onnx.Slice"(%x, %c1_0, %cend_end, %c2_3, %c2_2) : (tensor<1x2x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2x2x2x3xf32>
  %s = "onnx.Slice"(%x, %c1_1, %cend_end, %c2_3, %c2_2) : (tensor<1x2x4x4x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2x2x2x3xf32>
  %c = "onnx.Concat"(%p, %q, %r, %s) <{axis = 1 : si64}> : (tensor<1x2x2x2x3xf32>, tensor<1x2x2x2x3xf32>, tensor<1x2x2x2x3xf32>, tensor<1x2x2x2x3xf32>) -> tensor<1x8x2x2x3xf32>
  return %c : tensor<1x8x2x2x3xf32>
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

// CHECK-LABEL: @no_transpose_strided_slices__into_the_batch(
// CHECK: "onnx.Concat"
func.func @no_transpose_strided_slices__into_the_batch(%x: tensor<?x?x4x4xf32>) -> tensor<?x?x2x2xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %cend_end = onnx.Constant dense<[9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %c2_3 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %p = "onnx.Slice"(%x, %c0_0, %cend_end, %c2_3, %c2_2) : (tensor<?x?x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?x2x2xf32>
  %q = "onnx.Slice"(%x, %c0_1, %cend_end, %c2_3, %c2_2) : (tensor<?x?x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?x2x2xf32>
  %r = "onnx.Slice"(%x, %c1_0, %cend_end, %c2_3, %c2_2) : (tensor<?x?x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?x2x2xf32>
  %s = "onnx.Slice"(%x, %c1_1, %cend_end, %c2_3, %c2_2) : (tensor<?x?x4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?x2x2xf32>
  %c = "onnx.Concat"(%p, %q, %r, %s) <{axis = 0 : si64}> : (tensor<?x?x2x2xf32>, tensor<?x?x2x2xf32>, tensor<?x?x2x2xf32>, tensor<?x?x2x2xf32>) -> tensor<?x?x2x2xf32>
  return %c : tensor<?x?x2x2xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__oblong_blocks(
// CHECK: "onnx.Concat"
func.func @no_transpose_strided_slices__oblong_blocks(%x: tensor<1x?x2x3xf32>) -> tensor<1x?x1x1xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %cend_end = onnx.Constant dense<[9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %c2_3 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c0_2 = onnx.Constant dense<[0, 2]> : tensor<2xi64>
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %p = "onnx.Slice"(%x, %c0_0, %cend_end, %c2_3, %c2_3) : (tensor<1x?x2x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x?x1x1xf32>
  %q = "onnx.Slice"(%x, %c0_1, %cend_end, %c2_3, %c2_3) : (tensor<1x?x2x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x?x1x1xf32>
  %r = "onnx.Slice"(%x, %c0_2, %cend_end, %c2_3, %c2_3) : (tensor<1x?x2x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x?x1x1xf32>
  %s = "onnx.Slice"(%x, %c1_0, %cend_end, %c2_3, %c2_3) : (tensor<1x?x2x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x?x1x1xf32>
  %t = "onnx.Slice"(%x, %c1_1, %cend_end, %c2_3, %c2_3) : (tensor<1x?x2x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x?x1x1xf32>
  %u = "onnx.Slice"(%x, %c1_2, %cend_end, %c2_3, %c2_3) : (tensor<1x?x2x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x?x1x1xf32>
  %c = "onnx.Concat"(%p, %q, %r, %s, %t, %u) <{axis = 1 : si64}> : (tensor<1x?x1x1xf32>, tensor<1x?x1x1xf32>, tensor<1x?x1x1xf32>, tensor<1x?x1x1xf32>, tensor<1x?x1x1xf32>, tensor<1x?x1x1xf32>) -> tensor<1x?x1x1xf32>
  return %c : tensor<1x?x1x1xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__two_sources(
// CHECK: "onnx.Concat"(%p, %q, %r)
func.func @no_transpose_strided_slices__two_sources(%x: tensor<6x2xf32>, %y: tensor<6x2xf32>) -> tensor<2x6xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c0, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %q = "onnx.Slice"(%x, %c1, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %r = "onnx.Slice"(%y, %c2, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %c = "onnx.Concat"(%p, %q, %r) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x6xf32>
  return %c : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__dequantized(
// CHECK: "onnx.Concat"(%p, %q, %r)
func.func @no_transpose_strided_slices__dequantized(%x: tensor<6x2xi8>) -> tensor<2x6xf32> {
  %k0 = onnx.Constant dense<0.5> : tensor<f32>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %d = "onnx.DequantizeLinear"(%x, %k0) : (tensor<6x2xi8>, tensor<f32>) -> tensor<6x2xf32>
  %p = "onnx.Slice"(%d, %c0, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %q = "onnx.Slice"(%d, %c1, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %r = "onnx.Slice"(%d, %c2, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %c = "onnx.Concat"(%p, %q, %r) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x6xf32>
  return %c : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__gather_is_better(
// CHECK: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @no_transpose_strided_slices__gather_is_better(%x: tensor<6x32xf32>) -> tensor<6x32xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c0, %cend, %c0, %c3) : (tensor<6x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x32xf32>
  %q = "onnx.Slice"(%x, %c1, %cend, %c0, %c3) : (tensor<6x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x32xf32>
  %r = "onnx.Slice"(%x, %c2, %cend, %c0, %c3) : (tensor<6x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x32xf32>
  %c = "onnx.Concat"(%p, %q, %r) <{axis = 0 : si64}> : (tensor<2x32xf32>, tensor<2x32xf32>, tensor<2x32xf32>) -> tensor<6x32xf32>
  return %c : tensor<6x32xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__axes_differ(
// CHECK: "onnx.Concat"(%p, %q)
func.func @no_transpose_strided_slices__axes_differ(%x: tensor<4x4xf32>) -> tensor<2x6xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %cend_end = onnx.Constant dense<[9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c0_0, %cend_end, %c0_1, %c2_2) : (tensor<4x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<2x2xf32>
  %q = "onnx.Slice"(%x, %c1, %cend, %c0, %c2) : (tensor<4x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x4xf32>
  %c = "onnx.Concat"(%p, %q) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x4xf32>) -> tensor<2x6xf32>
  return %c : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__odd_sizes(
// CHECK: "onnx.Concat"
func.func @no_transpose_strided_slices__odd_sizes(%x: tensor<1x1x5x5xf32>) -> tensor<1x4x2x2xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %cm1_m1 = onnx.Constant dense<[-1, -1]> : tensor<2xi64>
  %c2_3 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %cm1_end = onnx.Constant dense<[-1, 9223372036854775807]> : tensor<2xi64>
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %cend_m1 = onnx.Constant dense<[9223372036854775807, -1]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %cend_end = onnx.Constant dense<[9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %p = "onnx.Slice"(%x, %c0_0, %cm1_m1, %c2_3, %c2_2) : (tensor<1x1x5x5xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x1x2x2xf32>
  %q = "onnx.Slice"(%x, %c0_1, %cm1_end, %c2_3, %c2_2) : (tensor<1x1x5x5xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x1x2x2xf32>
  %r = "onnx.Slice"(%x, %c1_0, %cend_m1, %c2_3, %c2_2) : (tensor<1x1x5x5xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x1x2x2xf32>
  %s = "onnx.Slice"(%x, %c1_1, %cend_end, %c2_3, %c2_2) : (tensor<1x1x5x5xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x1x2x2xf32>
  %c = "onnx.Concat"(%p, %q, %r, %s) <{axis = 1 : si64}> : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> tensor<1x4x2x2xf32>
  return %c : tensor<1x4x2x2xf32>
}

// -----

// CHECK-LABEL: @no_transpose_strided_slices__out_of_order(
// CHECK: "onnx.Concat"(%p, %r, %q)
func.func @no_transpose_strided_slices__out_of_order(%x: tensor<6x2xf32>) -> tensor<2x6xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %p = "onnx.Slice"(%x, %c0, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %q = "onnx.Slice"(%x, %c1, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %r = "onnx.Slice"(%x, %c2, %cend, %c0, %c3) : (tensor<6x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %c = "onnx.Concat"(%p, %r, %q) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x6xf32>
  return %c : tensor<2x6xf32>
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

// CHECK-LABEL: @move_signs_to_shared_factor__constant(
// CHECK: "onnx.Concat"(%x, %y)
func.func @move_signs_to_shared_factor__constant(%x: tensor<2xf32>, %y: tensor<1xf32>) -> tensor<3xf32> {
  %k0 = onnx.Constant dense<[2.0, 3.0, 4.0]> : tensor<3xf32>
  %n = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %z = "onnx.Mul"(%c, %k0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %z : tensor<3xf32>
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

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__shared_concat(
// CHECK: "onnx.Mul"(%c,
func.func @no_move_signs_to_shared_factor__shared_concat(%x: tensor<2xf32>, %y: tensor<1xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %k0 = onnx.Constant dense<[2.0, 3.0, 4.0]> : tensor<3xf32>
  %n = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %z = "onnx.Mul"(%c, %k0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %c, %z : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__shared_neg(
// CHECK: "onnx.Concat"(%n, %y)
func.func @no_move_signs_to_shared_factor__shared_neg(%x: tensor<2xf32>, %y: tensor<1xf32>) -> (tensor<2xf32>, tensor<3xf32>) {
  %k0 = onnx.Constant dense<[2.0, 3.0, 4.0]> : tensor<3xf32>
  %n = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %z = "onnx.Mul"(%c, %k0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %n, %z : tensor<2xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__integers(
// CHECK: "onnx.Concat"(%n, %y)
func.func @no_move_signs_to_shared_factor__integers(%x: tensor<2xi32>, %y: tensor<1xi32>) -> tensor<3xi32> {
  %c2_3_4_i32 = onnx.Constant dense<[2, 3, 4]> : tensor<3xi32>
  %n = "onnx.Neg"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
  %z = "onnx.Mul"(%c, %c2_3_4_i32) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %z : tensor<3xi32>
}

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__unknown_length(
// CHECK: "onnx.Concat"(%n, %y)
func.func @no_move_signs_to_shared_factor__unknown_length(%x: tensor<?xf32>, %y: tensor<1xf32>) -> tensor<?xf32> {
  %k0 = onnx.Constant dense<[2.0]> : tensor<1xf32>
  %n = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  %z = "onnx.Mul"(%c, %k0) : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__too_many_signs(
// CHECK: "onnx.Concat"(%n, %y)
func.func @no_move_signs_to_shared_factor__too_many_signs(%x: tensor<256xf32>, %y: tensor<1xf32>) -> tensor<257xf32> {
  %k0 = onnx.Constant dense<2.0> : tensor<257xf32>
  %n = "onnx.Neg"(%x) : (tensor<256xf32>) -> tensor<256xf32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<256xf32>, tensor<1xf32>) -> tensor<257xf32>
  %z = "onnx.Mul"(%c, %k0) : (tensor<257xf32>, tensor<257xf32>) -> tensor<257xf32>
  return %z : tensor<257xf32>
}

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__factor_lacks_the_axis(
// CHECK: "onnx.Concat"(%n, %y)
func.func @no_move_signs_to_shared_factor__factor_lacks_the_axis(%x: tensor<1x2xf32>, %y: tensor<1x2xf32>) -> tensor<2x2xf32> {
  %k0 = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %n = "onnx.Neg"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  %z = "onnx.Mul"(%c, %k0) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %z : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_move_signs_to_shared_factor__factor_would_grow(
// CHECK: "onnx.Concat"(%n, %y)
func.func @no_move_signs_to_shared_factor__factor_would_grow(%x: tensor<1x2xf32>, %y: tensor<1x2xf32>) -> tensor<2x2xf32> {
  %k0 = onnx.Constant dense<[[2.0, 3.0]]> : tensor<1x2xf32>
  %n = "onnx.Neg"(%x) : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %c = "onnx.Concat"(%n, %y) <{axis = 0 : si64}> : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  %z = "onnx.Mul"(%c, %k0) : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  return %z : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_cancel_split_of_concat__empty_part(
// CHECK: "onnx.Split"(%c,
func.func @no_cancel_split_of_concat__empty_part(%x: tensor<2x?xf32>, %y: tensor<3x?xf32>) -> (tensor<2x?xf32>, tensor<0x?xf32>, tensor<3x?xf32>) {
  %c2_0_3 = onnx.Constant dense<[2, 0, 3]> : tensor<3xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2x?xf32>, tensor<3x?xf32>) -> tensor<5x?xf32>
  %p, %q, %r = "onnx.Split"(%c, %c2_0_3) : (tensor<5x?xf32>, tensor<3xi64>) -> (tensor<2x?xf32>, tensor<0x?xf32>, tensor<3x?xf32>)
  %s = "onnx.Neg"(%p) : (tensor<2x?xf32>) -> tensor<2x?xf32>
  %t = "onnx.Neg"(%r) : (tensor<3x?xf32>) -> tensor<3x?xf32>
  return %s, %q, %t : tensor<2x?xf32>, tensor<0x?xf32>, tensor<3x?xf32>
}

// -----

// CHECK-LABEL: @slice_concat_operands__first_is_not_read(
// CHECK: "onnx.Slice"(%w,
func.func @slice_concat_operands__first_is_not_read(%x: tensor<2xf32>, %w: tensor<2xf32>, %z: tensor<2xf32>) -> (tensor<3xf32>) {
  %start = onnx.Constant dense<3> : tensor<1xi64>
  %end = onnx.Constant dense<6> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %w, %z) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<6xf32>
  %y = "onnx.Slice"(%c, %start, %end) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @flatten_repeated_concat(
// CHECK-NEXT: "onnx.Concat"(%x, %z, %x, %x, %z)
func.func @flatten_repeated_concat(%x: tensor<?x2xf32>, %z: tensor<?x1xf32>) -> tensor<?x8xf32> {
  %a = "onnx.Concat"(%x, %z) <{axis = -1 : si64}> : (tensor<?x2xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  %y = "onnx.Concat"(%a, %x, %a) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<?x2xf32>, tensor<?x3xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @no_flatten_repeated_concat__other_user(
// CHECK: "onnx.Concat"(%a, %a)
func.func @no_flatten_repeated_concat__other_user(%x: tensor<?x2xf32>, %z: tensor<?x1xf32>) -> (tensor<?x6xf32>, tensor<?x3xf32>) {
  %a = "onnx.Concat"(%x, %z) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  %y = "onnx.Concat"(%a, %a) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x6xf32>
  return %y, %a : tensor<?x6xf32>, tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_flatten_repeated_concat__other_axis(
// CHECK: "onnx.Concat"(%a, %a)
func.func @no_flatten_repeated_concat__other_axis(%x: tensor<?x2xf32>, %z: tensor<?x1xf32>) -> tensor<?x3xf32> {
  %a = "onnx.Concat"(%x, %z) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  %y = "onnx.Concat"(%a, %a) <{axis = 0 : si64}> : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_flatten_repeated_concat__too_many_operands(
// CHECK: "onnx.Concat"(%a, %a
func.func @no_flatten_repeated_concat__too_many_operands(%x: tensor<?xf32>) -> tensor<?xf32> {
  %a = "onnx.Concat"(%x, %x, %x, %x, %x, %x, %x, %x, %x) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Concat"(%a, %a, %a, %a, %a, %a, %a, %a) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
