// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @squeeze_unit_gather(
// CHECK: "onnx.Squeeze"(%x,
func.func @squeeze_unit_gather(%x: tensor<?x1xf32>) -> tensor<?xf32> {
  %sm1 = onnx.Constant dense<-1> : tensor<i64>
  %y = "onnx.Gather"(%x, %sm1) <{axis = 1 : si64}> : (tensor<?x1xf32>, tensor<i64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @squeeze_unit_gather__of_unsqueeze(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @squeeze_unit_gather__of_unsqueeze(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %u = "onnx.Unsqueeze"(%x, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  %g = "onnx.Gather"(%u, %s0) : (tensor<1x?xf32>, tensor<i64>) -> tensor<?xf32>
  %y = "onnx.Neg"(%g) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @squeeze_unit_gather__integer_matrix(
// CHECK: "onnx.Squeeze"(%x,
func.func @squeeze_unit_gather__integer_matrix(%x: tensor<2x1xi64>) -> tensor<2xi64> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %y = "onnx.Gather"(%x, %s0) <{axis = 1 : si64}> : (tensor<2x1xi64>, tensor<i64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_squeeze_unit_gather__repeats(
// CHECK: "onnx.Gather"
func.func @no_squeeze_unit_gather__repeats(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %y = "onnx.Gather"(%x, %c0_0) <{axis = 1 : si64}> : (tensor<?x1xf32>, tensor<2xi64>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_squeeze_unit_gather__shape_vector(
// CHECK: "onnx.Gather"(%s,
func.func @no_squeeze_unit_gather__shape_vector(%x: tensor<?xf32>) -> tensor<i64> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %y = "onnx.Gather"(%s, %s0) : (tensor<1xi64>, tensor<i64>) -> tensor<i64>
  return %y : tensor<i64>
}

// -----

// CHECK-LABEL: @slice_for_gather__constant(
// CHECK: "onnx.Slice"(%x,
func.func @slice_for_gather__constant(%x: tensor<6xf32>) -> tensor<3xf32> {
  %c4_2_0 = onnx.Constant dense<[4, 2, 0]> : tensor<3xi64>
  %y = "onnx.Gather"(%x, %c4_2_0) : (tensor<6xf32>, tensor<3xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @slice_for_gather__range(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @slice_for_gather__range(%x: tensor<?xf32>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %g = "onnx.Gather"(%x, %r) : (tensor<?xf32>, tensor<?xi64>) -> tensor<?xf32>
  %y = "onnx.Neg"(%g) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @slice_for_gather__from_the_end(
// CHECK: "onnx.Slice"(%x,
func.func @slice_for_gather__from_the_end(%x: tensor<6xf32>) -> tensor<3xf32> {
  %cm3_m2_m1 = onnx.Constant dense<[-3, -2, -1]> : tensor<3xi64>
  %y = "onnx.Gather"(%x, %cm3_m2_m1) : (tensor<6xf32>, tensor<3xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__through_zero(
// CHECK: "onnx.Gather"
func.func @no_slice_for_gather__through_zero(%x: tensor<6xf32>) -> tensor<3xf32> {
  %cm1_0_1 = onnx.Constant dense<[-1, 0, 1]> : tensor<3xi64>
  %y = "onnx.Gather"(%x, %cm1_0_1) : (tensor<6xf32>, tensor<3xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__single_index(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__single_index(%x: tensor<6xf32>) -> tensor<1xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y = "onnx.Gather"(%x, %c1) : (tensor<6xf32>, tensor<1xi64>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__shape_vector(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__shape_vector(%x: tensor<3xi64>) -> tensor<2xi64> {
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %y = "onnx.Gather"(%x, %c1_2) : (tensor<3xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// NOT-RUNNABLE: a Range must not have a step of 0
// CHECK-LABEL: @no_slice_for_gather__zero_step(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__zero_step(%x: tensor<?xf32>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s0) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<2xi64>
  %y = "onnx.Gather"(%x, %r) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__computed_end(
// CHECK: "onnx.Gather"(%p,
func.func @no_slice_for_gather__computed_end(%x: tensor<?xf32>, %w: tensor<?xf32>) -> tensor<?xf32> {
  %k0 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c = "onnx.Concat"(%x, %w, %k0) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  %p = "onnx.Relu"(%c) : (tensor<?xf32>) -> tensor<?xf32>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %y = "onnx.Gather"(%p, %r) : (tensor<?xf32>, tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__range_from_unknown_start(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__range_from_unknown_start(%x: tensor<?xf32>, %s: tensor<1xi64>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Slice"(%r, %s, %cend) : (tensor<?xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xi64>
  %y = "onnx.Gather"(%x, %i) : (tensor<?xf32>, tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__no_indices(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__no_indices(%x: tensor<?x3xf32>) -> tensor<?x0xf32> {
  %k0 = onnx.Constant dense<> : tensor<0xi64>
  %y = "onnx.Gather"(%x, %k0) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<0xi64>) -> tensor<?x0xf32>
  return %y : tensor<?x0xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__rolled_forward(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__rolled_forward(%x: tensor<3xf32>) -> tensor<3xf32> {
  %cm1_0_1 = onnx.Constant dense<[-1, 0, 1]> : tensor<3xi64>
  %y = "onnx.Gather"(%x, %cm1_0_1) : (tensor<3xf32>, tensor<3xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__rolled_by_unknown_amount(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__rolled_by_unknown_amount(%x: tensor<4xf32>, %w: tensor<?xf32>) -> tensor<?xf32> {
  %s4 = onnx.Constant dense<4> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %n = "onnx.Size"(%w) : (tensor<?xf32>) -> tensor<i64>
  %s = "onnx.Neg"(%n) : (tensor<i64>) -> tensor<i64>
  %e = "onnx.Sub"(%s4, %n) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%s, %e, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %y = "onnx.Gather"(%x, %r) : (tensor<4xf32>, tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__unknown_step(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__unknown_step(%x: tensor<4xf32>, %d: tensor<i64>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s4 = onnx.Constant dense<4> : tensor<i64>
  %r = "onnx.Range"(%s0, %s4, %d) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %y = "onnx.Gather"(%x, %r) : (tensor<4xf32>, tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__negated_range(
// CHECK: "onnx.Gather"(%x,
func.func @no_slice_for_gather__negated_range(%x: tensor<?xf32>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Neg"(%r) : (tensor<?xi64>) -> tensor<?xi64>
  %y = "onnx.Gather"(%x, %i) : (tensor<?xf32>, tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather__offsets_differ(
// CHECK: "onnx.Gather"(%p,
func.func @no_slice_for_gather__offsets_differ(%x: tensor<?xf32>) -> tensor<3xf32> {
  %c0_3 = onnx.Constant dense<[0, 3]> : tensor<2xi64>
  %s3 = onnx.Constant dense<3> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c0_1_m1 = onnx.Constant dense<[0, 1, -1]> : tensor<3xi64>
  %p = "onnx.Pad"(%x, %c0_3) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %e = "onnx.Add"(%n, %s3) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%n, %e, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Add"(%r, %c0_1_m1) : (tensor<?xi64>, tensor<3xi64>) -> tensor<3xi64>
  %y = "onnx.Gather"(%p, %i) : (tensor<?xf32>, tensor<3xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @slice_for_gather_elements(
// CHECK: "onnx.Slice"(%x,
func.func @slice_for_gather_elements(%x: tensor<3x3xf32>) -> tensor<2x2xf32> {
  %k0 = onnx.Constant dense<[[1, 2], [1, 2]]> : tensor<2x2xi64>
  %y = "onnx.GatherElements"(%x, %k0) <{axis = 1 : si64}> : (tensor<3x3xf32>, tensor<2x2xi64>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @slice_for_gather_elements__single_index(
// CHECK: "onnx.Slice"(%x,
func.func @slice_for_gather_elements__single_index(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %k0 = onnx.Constant dense<[[1], [1]]> : tensor<2x1xi64>
  %y = "onnx.GatherElements"(%x, %k0) <{axis = 1 : si64}> : (tensor<2x3xf32>, tensor<2x1xi64>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @slice_for_gather_elements__expanded_range(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @slice_for_gather_elements__expanded_range(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %n = "onnx.Gather"(%s, %s1) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Expand"(%r, %s) : (tensor<?xi64>, tensor<2xi64>) -> tensor<?x?xi64>
  %g = "onnx.GatherElements"(%x, %i) <{axis = 1 : si64}> : (tensor<?x?xf32>, tensor<?x?xi64>) -> tensor<?x?xf32>
  %y = "onnx.Neg"(%g) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @slice_for_gather_elements__unsqueezed_range(
// CHECK: "onnx.Slice"(%x,
func.func @slice_for_gather_elements__unsqueezed_range(%x: tensor<2x?xf32>) -> tensor<1x?xf32> {
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<2x?xf32>) -> tensor<2xi64>
  %n = "onnx.Gather"(%s, %s1) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%r, %c0) : (tensor<?xi64>, tensor<1xi64>) -> tensor<1x?xi64>
  %y = "onnx.GatherElements"(%x, %i) <{axis = 1 : si64}> : (tensor<2x?xf32>, tensor<1x?xi64>) -> tensor<1x?xf32>
  return %y : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_elements__diagonal(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__diagonal(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %k0 = onnx.Constant dense<[[0], [1]]> : tensor<2x1xi64>
  %y = "onnx.GatherElements"(%x, %k0) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x1xi64>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_elements__counts_along_other_axis(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__counts_along_other_axis(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %k0 = onnx.Constant dense<[[0, 0], [1, 1]]> : tensor<2x2xi64>
  %y = "onnx.GatherElements"(%x, %k0) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xi64>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_elements__repeated_index(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__repeated_index(%x: tensor<3xf32>, %w: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %s = "onnx.Shape"(%w) : (tensor<?xf32>) -> tensor<1xi64>
  %i = "onnx.Expand"(%c1, %s) : (tensor<1xi64>, tensor<1xi64>) -> tensor<?xi64>
  %y = "onnx.GatherElements"(%x, %i) : (tensor<3xf32>, tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_elements__diagonal_of_unknown_size(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__diagonal_of_unknown_size(%x: tensor<?xf32>) -> tensor<?x1xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %u = "onnx.Unsqueeze"(%x, %c1) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %m = "onnx.Sub"(%u, %x) : (tensor<?x1xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%r, %c1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %y = "onnx.GatherElements"(%m, %i) <{axis = 1 : si64}> : (tensor<?x?xf32>, tensor<?x1xi64>) -> tensor<?x1xf32>
  return %y : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_elements__offset_adds_an_axis(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__offset_adds_an_axis(%x: tensor<4x?xf32>) -> tensor<1x?xf32> {
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %k0 = onnx.Constant dense<[[1]]> : tensor<1x1xi64>
  %s = "onnx.Shape"(%x) : (tensor<4x?xf32>) -> tensor<2xi64>
  %n = "onnx.Gather"(%s, %s1) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Add"(%r, %k0) : (tensor<?xi64>, tensor<1x1xi64>) -> tensor<1x?xi64>
  %y = "onnx.GatherElements"(%x, %i) : (tensor<4x?xf32>, tensor<1x?xi64>) -> tensor<1x?xf32>
  return %y : tensor<1x?xf32>
}

// -----

// A Range of one element is repeated by the Expand, and then no longer counts.
// CHECK-LABEL: @no_slice_for_gather_elements__range_may_broadcast(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__range_may_broadcast(%x: tensor<?xf32>, %w: tensor<?xf32>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %a = "onnx.Add"(%x, %w) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %s = "onnx.Shape"(%a) : (tensor<?xf32>) -> tensor<1xi64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Expand"(%r, %s) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?xi64>
  %y = "onnx.GatherElements"(%a, %i) : (tensor<?xf32>, tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_elements__sliced_matrix(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__sliced_matrix(%x: tensor<3x3xf32>, %w: tensor<?xf32>) -> tensor<?x2xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %k0 = onnx.Constant dense<[[0, 1], [0, 1], [0, 1]]> : tensor<3x2xi64>
  %n = "onnx.Shape"(%w) : (tensor<?xf32>) -> tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %n) : (tensor<3x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x3xf32>
  %i = "onnx.Slice"(%k0, %c1, %n) : (tensor<3x2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x2xi64>
  %y = "onnx.GatherElements"(%a, %i) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<?x2xi64>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// NOT-RUNNABLE: the indices are out of range
// CHECK-LABEL: @no_slice_for_gather_elements__step_overflows(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__step_overflows(%x: tensor<?xf32>) -> tensor<2xf32> {
  %cfront_end = onnx.Constant dense<[-9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %y = "onnx.GatherElements"(%x, %cfront_end) : (tensor<?xf32>, tensor<2xi64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_slice_for_gather_elements__index_is_an_attribute_reference(
// CHECK: "onnx.GatherElements"
func.func private @no_slice_for_gather_elements__index_is_an_attribute_reference(%x: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.domain = "local"} {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %f = "onnx.Flatten"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  %i = "onnx.ConstantOfShape"(%c1_1) <{value = #onnx.ref<"index", TENSOR>}> : (tensor<2xi64>) -> tensor<1x1xi64>
  %y = "onnx.GatherElements"(%f, %i) : (tensor<*xf32>, tensor<1x1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @slice_for_gather_nd(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @slice_for_gather_nd(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %k0 = onnx.Constant dense<[[[0, 0], [0, 1]], [[1, 0], [1, 1]]]> : tensor<2x2x2xi64>
  %g = "onnx.GatherND"(%x, %k0) : (tensor<2x2xf32>, tensor<2x2x2xi64>) -> tensor<2x2xf32>
  %y = "onnx.Neg"(%g) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_nd__transposed(
// CHECK: "onnx.GatherND"
func.func @no_slice_for_gather_nd__transposed(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %k0 = onnx.Constant dense<[[[0, 0], [1, 0]], [[0, 1], [1, 1]]]> : tensor<2x2x2xi64>
  %y = "onnx.GatherND"(%x, %k0) : (tensor<2x2xf32>, tensor<2x2x2xi64>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_nd__batch_dims(
// CHECK: "onnx.GatherND"
func.func @no_slice_for_gather_nd__batch_dims(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %n = "onnx.Gather"(%s, %s0) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%r, %c1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %y = "onnx.GatherND"(%x, %i) <{batch_dims = 1 : si64}> : (tensor<?x?xf32>, tensor<?x1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_for_gather_nd__indices_joined_by_rows(
// CHECK: "onnx.GatherND"
func.func @no_slice_for_gather_nd__indices_joined_by_rows(%x: tensor<?x1x1x1xf32>) -> tensor<?x1x1xf32> {
  %k0 = onnx.Constant dense<[0, 0, 0, 0, 1, 0, 0, 0]> : tensor<8xi64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %k1 = onnx.Constant dense<[[0, 0]]> : tensor<1x2xi64>
  %p = "onnx.Pad"(%x, %k0) : (tensor<?x1x1x1xf32>, tensor<8xi64>) -> tensor<?x1x1x1xf32>
  %n = "onnx.Size"(%x) : (tensor<?x1x1x1xf32>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %u = "onnx.Unsqueeze"(%r, %c1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %s = "onnx.Shape"(%u) : (tensor<?x1xi64>) -> tensor<2xi64>
  %z = "onnx.Expand"(%c0, %s) : (tensor<1xi64>, tensor<2xi64>) -> tensor<?x1xi64>
  %a = "onnx.Concat"(%u, %z) <{axis = 1 : si64}> : (tensor<?x1xi64>, tensor<?x1xi64>) -> tensor<?x2xi64>
  %i = "onnx.Concat"(%a, %k1) <{axis = 0 : si64}> : (tensor<?x2xi64>, tensor<1x2xi64>) -> tensor<?x2xi64>
  %y = "onnx.GatherND"(%p, %i) : (tensor<?x1x1x1xf32>, tensor<?x2xi64>) -> tensor<?x1x1xf32>
  return %y : tensor<?x1x1xf32>
}

// -----

// CHECK-LABEL: @fuse_gathers(
// CHECK-NEXT: dense<[1, 3, 0]>
// CHECK-NEXT: "onnx.Gather"(%x,
func.func @fuse_gathers(%x: tensor<5xf32>) -> tensor<3xf32> {
  %c3_0_1 = onnx.Constant dense<[3, 0, 1]> : tensor<3xi64>
  %cm1_0_1 = onnx.Constant dense<[-1, 0, 1]> : tensor<3xi64>
  %a = "onnx.Gather"(%x, %c3_0_1) : (tensor<5xf32>, tensor<3xi64>) -> tensor<3xf32>
  %y = "onnx.Gather"(%a, %cm1_0_1) : (tensor<3xf32>, tensor<3xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @fuse_gathers__slice(
// CHECK-NEXT: dense<3>
// CHECK-NEXT: "onnx.Gather"(%x,
func.func @fuse_gathers__slice(%x: tensor<?xf32>) -> tensor<f32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %a = "onnx.Slice"(%x, %c0, %cend, %c0, %c3) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Gather"(%a, %s1) : (tensor<?xf32>, tensor<i64>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_fuse_gathers__unknown_end(
// CHECK: "onnx.Slice"
func.func @no_fuse_gathers__unknown_end(%x: tensor<?xf32>) -> tensor<f32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %sm1 = onnx.Constant dense<-1> : tensor<i64>
  %a = "onnx.Slice"(%x, %c0, %c3) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Gather"(%a, %sm1) : (tensor<?xf32>, tensor<i64>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_fuse_gathers__other_axis(
// CHECK: "onnx.Gather"(%a,
func.func @no_fuse_gathers__other_axis(%x: tensor<3x3xf32>) -> tensor<3xf32> {
  %c2_0_1 = onnx.Constant dense<[2, 0, 1]> : tensor<3xi64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %a = "onnx.Gather"(%x, %c2_0_1) : (tensor<3x3xf32>, tensor<3xi64>) -> tensor<3x3xf32>
  %y = "onnx.Gather"(%a, %s1) <{axis = 1 : si64}> : (tensor<3x3xf32>, tensor<i64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_gathers__slice_on_other_axis(
// CHECK: "onnx.Gather"(%a,
func.func @no_fuse_gathers__slice_on_other_axis(%x: tensor<4x?xf32>) -> tensor<3xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<4x?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3x?xf32>
  %y = "onnx.Gather"(%a, %s0) <{axis = 1 : si64}> : (tensor<3x?xf32>, tensor<i64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_gathers__slice_from_the_end(
// CHECK: "onnx.Gather"(%a,
func.func @no_fuse_gathers__slice_from_the_end(%x: tensor<?xf32>) -> tensor<f32> {
  %cm3 = onnx.Constant dense<[-3]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %a = "onnx.Slice"(%x, %cm3, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Gather"(%a, %s0) : (tensor<?xf32>, tensor<i64>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// NOT-RUNNABLE: the indices are out of range
// CHECK-LABEL: @no_fuse_gathers__out_of_range(
// CHECK: "onnx.Gather"(%a,
func.func @no_fuse_gathers__out_of_range(%x: tensor<3xf32>) -> tensor<65xf32> {
  %c2_0_1 = onnx.Constant dense<[2, 0, 1]> : tensor<3xi64>
  %k0 = onnx.Constant dense<3> : tensor<65xi64>
  %a = "onnx.Gather"(%x, %c2_0_1) : (tensor<3xf32>, tensor<3xi64>) -> tensor<3xf32>
  %y = "onnx.Gather"(%a, %k0) : (tensor<3xf32>, tensor<65xi64>) -> tensor<65xf32>
  return %y : tensor<65xf32>
}

// -----

// CHECK-LABEL: @gather_concat_operand(
// CHECK-NEXT: dense<1>
// CHECK-NEXT: "onnx.Gather"(%y,
func.func @gather_concat_operand(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<f32> {
  %s3 = onnx.Constant dense<3> : tensor<i64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %z = "onnx.Gather"(%c, %s3) : (tensor<5xf32>, tensor<i64>) -> tensor<f32>
  return %z : tensor<f32>
}

// -----

// CHECK-LABEL: @gather_concat_operand__from_the_end(
// CHECK: "onnx.Gather"(%y,
func.func @gather_concat_operand__from_the_end(%x: tensor<?xf32>, %y: tensor<3xf32>) -> tensor<f32> {
  %sm2 = onnx.Constant dense<-2> : tensor<i64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %z = "onnx.Gather"(%c, %sm2) : (tensor<?xf32>, tensor<i64>) -> tensor<f32>
  return %z : tensor<f32>
}

// -----

// CHECK-LABEL: @no_gather_concat_operand__may_be_empty(
// CHECK: "onnx.Concat"
func.func @no_gather_concat_operand__may_be_empty(%x: tensor<?xf32>, %y: tensor<3xf32>) -> tensor<f32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %z = "onnx.Gather"(%c, %s0) : (tensor<?xf32>, tensor<i64>) -> tensor<f32>
  return %z : tensor<f32>
}

// -----

// CHECK-LABEL: @no_gather_concat_operand__shape_vector(
// CHECK: "onnx.Gather"
func.func @no_gather_concat_operand__shape_vector(%x: tensor<2xi64>, %y: tensor<3xi64>) -> (tensor<5xi64>, tensor<i64>) {
  %s3 = onnx.Constant dense<3> : tensor<i64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<3xi64>) -> tensor<5xi64>
  %z = "onnx.Gather"(%c, %s3) : (tensor<5xi64>, tensor<i64>) -> tensor<i64>
  return %c, %z : tensor<5xi64>, tensor<i64>
}

// -----

// CHECK-LABEL: @no_gather_concat_operand__other_axis(
// CHECK: "onnx.Gather"(%c,
func.func @no_gather_concat_operand__other_axis(%x: tensor<?x2xf32>, %y: tensor<?x2xf32>) -> tensor<?xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  %z = "onnx.Gather"(%c, %s0) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<i64>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_gather_concat_operand__no_indices(
// CHECK: "onnx.Gather"(%c,
func.func @no_gather_concat_operand__no_indices(%x: tensor<?x2xf32>, %y: tensor<?x2xf32>) -> tensor<?x0xf32> {
  %k0 = onnx.Constant dense<> : tensor<0xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  %z = "onnx.Gather"(%c, %k0) <{axis = 1 : si64}> : (tensor<?x4xf32>, tensor<0xi64>) -> tensor<?x0xf32>
  return %z : tensor<?x0xf32>
}

// -----

// CHECK-LABEL: @no_gather_concat_operand__takes_from_both(
// CHECK: "onnx.Gather"(%c,
func.func @no_gather_concat_operand__takes_from_both(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %c1_3_2 = onnx.Constant dense<[1, 3, 2]> : tensor<3xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %z = "onnx.Gather"(%c, %c1_3_2) : (tensor<5xf32>, tensor<3xi64>) -> tensor<3xf32>
  return %z : tensor<3xf32>
}

// -----

// CHECK-LABEL: @view_gather_indices(
// CHECK-NEXT: dense<1> : tensor<1xi64>
// CHECK-NEXT: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @view_gather_indices(%x: tensor<?x3xf32>) -> tensor<?x1xf32> {
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %g = "onnx.Gather"(%x, %s1) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<i64>) -> tensor<?xf32>
  %y = "onnx.Unsqueeze"(%g, %c1) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  return %y : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @view_gather_indices__several_indices(
// CHECK: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @view_gather_indices__several_indices(%x: tensor<2x5xf32>) -> tensor<2x2x2xf32> {
  %c0_2_3_1 = onnx.Constant dense<[0, 2, 3, 1]> : tensor<4xi64>
  %c2_2_2 = onnx.Constant dense<[2, 2, 2]> : tensor<3xi64>
  %g = "onnx.Gather"(%x, %c0_2_3_1) <{axis = 1 : si64}> : (tensor<2x5xf32>, tensor<4xi64>) -> tensor<2x4xf32>
  %y = "onnx.Reshape"(%g, %c2_2_2) : (tensor<2x4xf32>, tensor<3xi64>) -> tensor<2x2x2xf32>
  return %y : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @no_view_gather_indices__other_axis(
// CHECK: "onnx.Unsqueeze"
func.func @no_view_gather_indices__other_axis(%x: tensor<?x3xf32>) -> tensor<1x?xf32> {
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %g = "onnx.Gather"(%x, %s1) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<i64>) -> tensor<?xf32>
  %y = "onnx.Unsqueeze"(%g, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  return %y : tensor<1x?xf32>
}

// -----

// The rules for shape arithmetic make the Gather instead.
// CHECK-LABEL: @no_view_gather_indices__shape_vector(
// CHECK: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @no_view_gather_indices__shape_vector(%x: tensor<3xi64>) -> tensor<1xi64> {
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %g = "onnx.Gather"(%x, %s1) : (tensor<3xi64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Unsqueeze"(%g, %c0) : (tensor<i64>, tensor<1xi64>) -> tensor<1xi64>
  return %y : tensor<1xi64>
}

// -----

// With no rows, the Reshape would accept any sizes, so it proves nothing about the number of indices.
// CHECK-LABEL: @no_view_gather_indices__may_be_empty(
// CHECK: "onnx.Reshape"(%g,
func.func @no_view_gather_indices__may_be_empty(%x: tensor<?x5xf32>) -> tensor<?x2x2xf32> {
  %c0_2_3_1 = onnx.Constant dense<[0, 2, 3, 1]> : tensor<4xi64>
  %c0_2_2 = onnx.Constant dense<[0, 2, 2]> : tensor<3xi64>
  %g = "onnx.Gather"(%x, %c0_2_3_1) <{axis = 1 : si64}> : (tensor<?x5xf32>, tensor<4xi64>) -> tensor<?x4xf32>
  %y = "onnx.Reshape"(%g, %c0_2_2) : (tensor<?x4xf32>, tensor<3xi64>) -> tensor<?x2x2xf32>
  return %y : tensor<?x2x2xf32>
}

// -----

// CHECK-LABEL: @no_view_gather_indices__earlier_axes_change(
// CHECK: "onnx.Reshape"(%g,
func.func @no_view_gather_indices__earlier_axes_change(%x: tensor<?x?x3xf32>) -> tensor<?x1xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cm1_1 = onnx.Constant dense<[-1, 1]> : tensor<2xi64>
  %g = "onnx.Gather"(%x, %c1) <{axis = 2 : si64}> : (tensor<?x?x3xf32>, tensor<1xi64>) -> tensor<?x?x1xf32>
  %y = "onnx.Reshape"(%g, %cm1_1) : (tensor<?x?x1xf32>, tensor<2xi64>) -> tensor<?x1xf32>
  return %y : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_view_gather_indices__later_axes_change(
// CHECK: "onnx.Reshape"(%g,
func.func @no_view_gather_indices__later_axes_change(%x: tensor<3x?x?xf32>) -> tensor<1x?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1_m1 = onnx.Constant dense<[1, -1]> : tensor<2xi64>
  %g = "onnx.Gather"(%x, %c1) : (tensor<3x?x?xf32>, tensor<1xi64>) -> tensor<1x?x?xf32>
  %y = "onnx.Reshape"(%g, %c1_m1) : (tensor<1x?x?xf32>, tensor<2xi64>) -> tensor<1x?xf32>
  return %y : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @gather_squeezed_slice(
// CHECK-NEXT: dense<2> : tensor<i64>
// CHECK-NEXT: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @gather_squeezed_slice(%x: tensor<?x3xf32>) -> tensor<?xf32> {
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %s = "onnx.Slice"(%x, %cm1, %cend, %c1) : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x1xf32>
  %y = "onnx.Squeeze"(%s, %c1) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_gather_squeezed_slice__other_axis(
// CHECK-NOT: onnx.Gather
func.func @no_gather_squeezed_slice__other_axis(%x: tensor<1x3xf32>) -> tensor<2xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %s = "onnx.Slice"(%x, %c0, %c2, %c1) : (tensor<1x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2xf32>
  %y = "onnx.Squeeze"(%s, %c0) : (tensor<1x2xf32>, tensor<1xi64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// The rules for shape arithmetic make the Gather instead.
// CHECK-LABEL: @no_gather_squeezed_slice__shape_vector(
// CHECK: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @no_gather_squeezed_slice__shape_vector(%x: tensor<3xi64>) -> tensor<i64> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %c2) : (tensor<3xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Squeeze"(%a, %c0) : (tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
  return %y : tensor<i64>
}

// -----

// If both sizes are 0, the Reshape succeeds but a Gather would fail.
// CHECK-LABEL: @no_gather_squeezed_slice__may_be_empty(
// CHECK: "onnx.Slice"(%x,
func.func @no_gather_squeezed_slice__may_be_empty(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %c1, %c1) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  %y = "onnx.Reshape"(%a, %c0) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_gather_squeezed_slice__computed_index(
// CHECK: "onnx.Slice"(%r,
func.func @no_gather_squeezed_slice__computed_index(%x: tensor<?xf32>) -> tensor<f32> {
  %k0 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %k0, %x) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<1xf32>, tensor<?xf32>) -> tensor<?xf32>
  %r = "onnx.Relu"(%c) : (tensor<?xf32>) -> tensor<?xf32>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %e = "onnx.Add"(%n, %c1) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %a = "onnx.Slice"(%r, %n, %e) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Squeeze"(%a, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_overwritten_scatter(
// CHECK: "onnx.ScatterND"(%x, %k0, %v)
func.func @drop_overwritten_scatter(%x: tensor<4xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>) -> tensor<4xf32> {
  %k0 = onnx.Constant dense<[[0], [3], [1]]> : tensor<3x1xi64>
  %a = "onnx.ScatterND"(%x, %k0, %u) : (tensor<4xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<4xf32>
  %y = "onnx.ScatterND"(%a, %k0, %v) : (tensor<4xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_drop_overwritten_scatter__adds(
// CHECK: "onnx.ScatterND"(%a,
func.func @no_drop_overwritten_scatter__adds(%x: tensor<4xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>) -> tensor<4xf32> {
  %k0 = onnx.Constant dense<[[0], [3], [1]]> : tensor<3x1xi64>
  %a = "onnx.ScatterND"(%x, %k0, %u) : (tensor<4xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<4xf32>
  %y = "onnx.ScatterND"(%a, %k0, %v) <{reduction = "add"}> : (tensor<4xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_drop_overwritten_scatter__other_indices(
// CHECK: "onnx.ScatterND"(%a,
func.func @no_drop_overwritten_scatter__other_indices(%x: tensor<4xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>) -> tensor<4xf32> {
  %k0 = onnx.Constant dense<[[0], [3], [1]]> : tensor<3x1xi64>
  %k1 = onnx.Constant dense<[[0], [2], [1]]> : tensor<3x1xi64>
  %a = "onnx.ScatterND"(%x, %k0, %u) : (tensor<4xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<4xf32>
  %y = "onnx.ScatterND"(%a, %k1, %v) : (tensor<4xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @concat_for_scatter__everything(
// CHECK-NEXT: "onnx.Neg"(%u)
func.func @concat_for_scatter__everything(%x: tensor<?x2xf32> {onnx.dim_params = "0:n"}, %u: tensor<?x2xf32> {onnx.dim_params = "0:n"}) -> tensor<?x2xf32> {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x2xf32>) -> tensor<2xi64>
  %n = "onnx.Gather"(%s, %s0) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%r, %c1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %a = "onnx.ScatterND"(%x, %i, %u) : (tensor<?x2xf32>, tensor<?x1xi64>, tensor<?x2xf32>) -> tensor<?x2xf32>
  %y = "onnx.Neg"(%a) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @concat_for_scatter__column(
// CHECK-NOT: onnx.Range
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: "onnx.Concat"(%{{.*}}, %u)
func.func @concat_for_scatter__column(%x: tensor<?x3xf32> {onnx.dim_params = "0:n"}, %w: tensor<3x1xf32>) -> tensor<?x3xf32> {
  %u = "onnx.MatMul"(%x, %w) : (tensor<?x3xf32>, tensor<3x1xf32>) -> tensor<?x1xf32>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %s = "onnx.Shape"(%u) : (tensor<?x1xf32>) -> tensor<2xi64>
  %n = "onnx.Gather"(%s, %s0) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %r = "onnx.Range"(%s0, %n, %s1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %p = "onnx.Unsqueeze"(%r, %c1_2) : (tensor<?xi64>, tensor<2xi64>) -> tensor<?x1x1xi64>
  %e = "onnx.Expand"(%cm1, %s) : (tensor<1xi64>, tensor<2xi64>) -> tensor<?x?xi64>
  %q = "onnx.Unsqueeze"(%e, %c2) : (tensor<?x?xi64>, tensor<1xi64>) -> tensor<?x?x1xi64>
  %i = "onnx.Concat"(%p, %q) <{axis = -1 : si64}> : (tensor<?x1x1xi64>, tensor<?x?x1xi64>) -> tensor<?x1x2xi64>
  %y = "onnx.ScatterND"(%x, %i, %u) : (tensor<?x3xf32>, tensor<?x1x2xi64>, tensor<?x1xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// Both Scatters write the last element, so each needs only one Slice.
// CHECK-LABEL: @concat_for_scatter__shared_indices(
// CHECK-NOT: onnx.ScatterND
func.func @concat_for_scatter__shared_indices(%x: tensor<?xf32>, %u: tensor<1xf32>, %v: tensor<1xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_0) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %i = "onnx.Unsqueeze"(%n, %c0) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1x1xi64>
  %y = "onnx.ScatterND"(%p, %i, %u) : (tensor<?xf32>, tensor<1x1xi64>, tensor<1xf32>) -> tensor<?xf32>
  %z = "onnx.ScatterND"(%p, %i, %v) : (tensor<?xf32>, tensor<1x1xi64>, tensor<1xf32>) -> tensor<?xf32>
  return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_concat_for_scatter__adds_nodes(
// CHECK: "onnx.ScatterND"
func.func @no_concat_for_scatter__adds_nodes(%x: tensor<4xf32>, %u: tensor<2xf32>) -> tensor<4xf32> {
  %k0 = onnx.Constant dense<[[1], [2]]> : tensor<2x1xi64>
  %y = "onnx.ScatterND"(%x, %k0, %u) : (tensor<4xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_concat_for_scatter__reversed(
// CHECK: "onnx.ScatterND"
func.func @no_concat_for_scatter__reversed(%x: tensor<2xf32>, %u: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = onnx.Constant dense<[[1], [0]]> : tensor<2x1xi64>
  %y = "onnx.ScatterND"(%x, %k0, %u) : (tensor<2xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_concat_for_scatter__indices_stay(
// CHECK: "onnx.ScatterND"
func.func @no_concat_for_scatter__indices_stay(%x: tensor<?xf32>, %u: tensor<1xf32>) -> (tensor<?xf32>, tensor<1x1xi64>) {
  %c1_0 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_0) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %i = "onnx.Unsqueeze"(%n, %c0) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1x1xi64>
  %y = "onnx.ScatterND"(%p, %i, %u) : (tensor<?xf32>, tensor<1x1xi64>, tensor<1xf32>) -> tensor<?xf32>
  return %y, %i : tensor<?xf32>, tensor<1x1xi64>
}

// -----

// CHECK-LABEL: @no_concat_for_scatter__reduction(
// CHECK: "onnx.ScatterND"
func.func @no_concat_for_scatter__reduction(%x: tensor<2xf32>, %u: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = onnx.Constant dense<[[0], [1]]> : tensor<2x1xi64>
  %y = "onnx.ScatterND"(%x, %k0, %u) <{reduction = "add"}> : (tensor<2xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_concat_for_scatter__corner(
// CHECK: "onnx.ScatterND"
func.func @no_concat_for_scatter__corner(%x: tensor<2x2xf32>, %u: tensor<1xf32>) -> tensor<2x2xf32> {
  %k0 = onnx.Constant dense<[[0, 0]]> : tensor<1x2xi64>
  %y = "onnx.ScatterND"(%x, %k0, %u) : (tensor<2x2xf32>, tensor<1x2xi64>, tensor<1xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// -----

// NOT-RUNNABLE: the indices have more coordinates than the data has axes
// CHECK-LABEL: @no_concat_for_scatter__too_many_coordinates(
// CHECK: "onnx.ScatterND"
func.func @no_concat_for_scatter__too_many_coordinates(%x: tensor<2xf32>, %u: tensor<1xf32>) -> tensor<2xf32> {
  %k0 = onnx.Constant dense<[[0, 0]]> : tensor<1x2xi64>
  %y = "onnx.ScatterND"(%x, %k0, %u) : (tensor<2xf32>, tensor<1x2xi64>, tensor<1xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @join_gathers(
// CHECK-NEXT: "onnx.Gather"(%t, %i)
// CHECK-NEXT: onnx.Return
func.func @join_gathers(%t: tensor<5x2xf32>, %i: tensor<?x4xi64>) -> tensor<?x4x2xf32> {
  %c0 = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%i, %c0) <{axis = 1 : si64}> : (tensor<?x4xi64>, tensor<2xi64>) -> (tensor<?x1xi64>, tensor<?x3xi64>)
  %g = "onnx.Gather"(%t, %a) : (tensor<5x2xf32>, tensor<?x1xi64>) -> tensor<?x1x2xf32>
  %h = "onnx.Gather"(%t, %b) : (tensor<5x2xf32>, tensor<?x3xi64>) -> tensor<?x3x2xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 1 : si64}> : (tensor<?x1x2xf32>, tensor<?x3x2xf32>) -> tensor<?x4x2xf32>
  return %y : tensor<?x4x2xf32>
}

// -----

// CHECK-LABEL: @join_gathers__among_others(
// CHECK-NEXT: "onnx.Concat"(%i, %j, %k)
// CHECK-NEXT: onnx.Gather
// CHECK-NEXT: "onnx.Concat"(%z
func.func @join_gathers__among_others(%t: tensor<5x2xf32>, %i: tensor<?xi32>, %j: tensor<?xi32>, %k: tensor<2xi32>, %z: tensor<1x2xf32>) -> tensor<?x2xf32> {
  %g = "onnx.Gather"(%t, %i) : (tensor<5x2xf32>, tensor<?xi32>) -> tensor<?x2xf32>
  %h = "onnx.Gather"(%t, %j) : (tensor<5x2xf32>, tensor<?xi32>) -> tensor<?x2xf32>
  %f = "onnx.Gather"(%t, %k) : (tensor<5x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  %y = "onnx.Concat"(%z, %z, %g, %h, %f) <{axis = 0 : si64}> : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @join_gathers__side_by_side(
// CHECK: "onnx.Gather"(%t, %i)
// CHECK: onnx.Reshape
func.func @join_gathers__side_by_side(%t: tensor<5x2xf32>, %i: tensor<?x2xi64>) -> tensor<?x1x4xf32> {
  %a, %b = "onnx.Split"(%i) <{axis = 1 : si64, num_outputs = 2 : si64}> : (tensor<?x2xi64>) -> (tensor<?x1xi64>, tensor<?x1xi64>)
  %g = "onnx.Gather"(%t, %a) : (tensor<5x2xf32>, tensor<?x1xi64>) -> tensor<?x1x2xf32>
  %h = "onnx.Gather"(%t, %b) : (tensor<5x2xf32>, tensor<?x1xi64>) -> tensor<?x1x2xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 2 : si64}> : (tensor<?x1x2xf32>, tensor<?x1x2xf32>) -> tensor<?x1x4xf32>
  return %y : tensor<?x1x4xf32>
}

// -----

// CHECK-LABEL: @join_gathers__squeezed(
// CHECK: "onnx.Gather"(%t, %i)
// CHECK: onnx.Reshape
func.func @join_gathers__squeezed(%t: tensor<5x2xf32>, %i: tensor<?x2xi64>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %a, %b = "onnx.Split"(%i) <{axis = 1 : si64, num_outputs = 2 : si64}> : (tensor<?x2xi64>) -> (tensor<?x1xi64>, tensor<?x1xi64>)
  %c = "onnx.Squeeze"(%a, %c0) : (tensor<?x1xi64>, tensor<1xi64>) -> tensor<?xi64>
  %d = "onnx.Squeeze"(%b, %c0) : (tensor<?x1xi64>, tensor<1xi64>) -> tensor<?xi64>
  %g = "onnx.Gather"(%t, %c) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %h = "onnx.Gather"(%t, %d) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @join_gathers__picked_columns(
// CHECK: "onnx.Gather"(%t, %i)
// CHECK: onnx.Reshape
func.func @join_gathers__picked_columns(%t: tensor<5x2xf32>, %i: tensor<?x3xi64>) -> tensor<?x6xf32> {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<2> : tensor<i64>
  %a = "onnx.Gather"(%i, %c0) <{axis = 1 : si64}> : (tensor<?x3xi64>, tensor<i64>) -> tensor<?xi64>
  %b = "onnx.Gather"(%i, %c1) <{axis = 1 : si64}> : (tensor<?x3xi64>, tensor<i64>) -> tensor<?xi64>
  %c = "onnx.Gather"(%i, %c2) <{axis = 1 : si64}> : (tensor<?x3xi64>, tensor<i64>) -> tensor<?xi64>
  %f = "onnx.Gather"(%t, %a) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %g = "onnx.Gather"(%t, %b) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %h = "onnx.Gather"(%t, %c) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %y = "onnx.Concat"(%f, %g, %h) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x6xf32>
  return %y : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @join_gathers__all_but_a_shared_one(
// CHECK: "onnx.Concat"(%j, %k, %l)
// CHECK: "onnx.Concat"(%e, 
func.func @join_gathers__all_but_a_shared_one(%t: tensor<5x2xf32>, %i: tensor<?xi64>, %j: tensor<?xi64>, %k: tensor<?xi64>, %l: tensor<?xi64>) -> (tensor<?x2xf32>, tensor<?x2xf32>) {
  %e = "onnx.Gather"(%t, %i) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %f = "onnx.Gather"(%t, %j) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %g = "onnx.Gather"(%t, %k) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %h = "onnx.Gather"(%t, %l) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %y = "onnx.Concat"(%e, %f, %g, %h) <{axis = 0 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y, %e : tensor<?x2xf32>, tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_join_gathers__other_table(
// CHECK: onnx.Gather
// CHECK: onnx.Gather
func.func @no_join_gathers__other_table(%t: tensor<5x2xf32>, %u: tensor<5x2xf32>, %i: tensor<?xi64>) -> tensor<?x2xf32> {
  %g = "onnx.Gather"(%t, %i) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %h = "onnx.Gather"(%u, %i) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 0 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_join_gathers__other_index_type(
// CHECK: onnx.Gather
// CHECK: onnx.Gather
func.func @no_join_gathers__other_index_type(%t: tensor<5x2xf32>, %i: tensor<?xi64>, %j: tensor<?xi32>) -> tensor<?x2xf32> {
  %g = "onnx.Gather"(%t, %i) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %h = "onnx.Gather"(%t, %j) : (tensor<5x2xf32>, tensor<?xi32>) -> tensor<?x2xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 0 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_join_gathers__other_axis(
// CHECK: onnx.Gather
// CHECK: onnx.Gather
func.func @no_join_gathers__other_axis(%t: tensor<3x3xf32>, %i: tensor<3xi64>, %j: tensor<3xi64>) -> tensor<6x3xf32> {
  %g = "onnx.Gather"(%t, %i) : (tensor<3x3xf32>, tensor<3xi64>) -> tensor<3x3xf32>
  %h = "onnx.Gather"(%t, %j) <{axis = 1 : si64}> : (tensor<3x3xf32>, tensor<3xi64>) -> tensor<3x3xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 0 : si64}> : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<6x3xf32>
  return %y : tensor<6x3xf32>
}

// -----

// CHECK-LABEL: @no_join_gathers__earlier_axis(
// CHECK: onnx.Gather
// CHECK: onnx.Gather
func.func @no_join_gathers__earlier_axis(%t: tensor<4x3xi64>, %i: tensor<1xi64>, %j: tensor<1xi64>, %k: tensor<1xi64>) -> tensor<12x1xi64> {
  %g = "onnx.Gather"(%t, %i) <{axis = 1 : si64}> : (tensor<4x3xi64>, tensor<1xi64>) -> tensor<4x1xi64>
  %h = "onnx.Gather"(%t, %j) <{axis = 1 : si64}> : (tensor<4x3xi64>, tensor<1xi64>) -> tensor<4x1xi64>
  %f = "onnx.Gather"(%t, %k) <{axis = 1 : si64}> : (tensor<4x3xi64>, tensor<1xi64>) -> tensor<4x1xi64>
  %y = "onnx.Concat"(%g, %h, %f) <{axis = 0 : si64}> : (tensor<4x1xi64>, tensor<4x1xi64>, tensor<4x1xi64>) -> tensor<12x1xi64>
  return %y : tensor<12x1xi64>
}

// -----

// CHECK-LABEL: @no_join_gathers__later_axis(
// CHECK: onnx.Gather
// CHECK: onnx.Gather
func.func @no_join_gathers__later_axis(%t: tensor<3x2x2xf32>, %i: tensor<1xi64>, %j: tensor<1xi64>) -> tensor<1x2x4xf32> {
  %g = "onnx.Gather"(%t, %i) : (tensor<3x2x2xf32>, tensor<1xi64>) -> tensor<1x2x2xf32>
  %h = "onnx.Gather"(%t, %j) : (tensor<3x2x2xf32>, tensor<1xi64>) -> tensor<1x2x2xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 2 : si64}> : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x4xf32>
  return %y : tensor<1x2x4xf32>
}

// -----

// CHECK-LABEL: @no_join_gathers__picked_rows(
// CHECK: "onnx.Concat"(%f, %g, %h)
func.func @no_join_gathers__picked_rows(%t: tensor<5x2xf32>, %i: tensor<3x2xi64>) -> tensor<2x6xf32> {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<2> : tensor<i64>
  %a = "onnx.Gather"(%i, %c0) : (tensor<3x2xi64>, tensor<i64>) -> tensor<2xi64>
  %b = "onnx.Gather"(%i, %c1) : (tensor<3x2xi64>, tensor<i64>) -> tensor<2xi64>
  %c = "onnx.Gather"(%i, %c2) : (tensor<3x2xi64>, tensor<i64>) -> tensor<2xi64>
  %f = "onnx.Gather"(%t, %a) : (tensor<5x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  %g = "onnx.Gather"(%t, %b) : (tensor<5x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  %h = "onnx.Gather"(%t, %c) : (tensor<5x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  %y = "onnx.Concat"(%f, %g, %h) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x6xf32>
  return %y : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: @no_join_gathers__other_user(
// CHECK: onnx.Gather
// CHECK: onnx.Gather
func.func @no_join_gathers__other_user(%t: tensor<5x2xf32>, %i: tensor<?xi64>, %j: tensor<?xi64>) -> (tensor<?x2xf32>, tensor<?x2xf32>) {
  %g = "onnx.Gather"(%t, %i) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %h = "onnx.Gather"(%t, %j) : (tensor<5x2xf32>, tensor<?xi64>) -> tensor<?x2xf32>
  %y = "onnx.Concat"(%g, %h) <{axis = 0 : si64}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y, %g : tensor<?x2xf32>, tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_join_gathers__sizes(
// CHECK: onnx.Gather
// CHECK: onnx.Gather
func.func @no_join_gathers__sizes(%x: tensor<?x?x?xf32>, %i: tensor<1xi64>, %j: tensor<1xi64>) -> tensor<2xi64> {
  %s = "onnx.Shape"(%x) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %g = "onnx.Gather"(%s, %i) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %h = "onnx.Gather"(%s, %j) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Concat"(%g, %h) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}
