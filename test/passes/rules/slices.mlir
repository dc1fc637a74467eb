// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @make_slice_bounds_constant(
// CHECK-NOT: onnx.Shape
// CHECK: dense<-1>
// CHECK: "onnx.Slice"(%x,
func.func @make_slice_bounds_constant(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %s = "onnx.Sub"(%n, %c1) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Slice"(%x, %s, %n) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @make_slice_bounds_constant__unknown_number_of_ends(
// CHECK: "onnx.Slice"(%x, %{{.*}}, %e,
func.func @make_slice_bounds_constant__unknown_number_of_ends(%x: tensor<?xf32>, %e: tensor<?xi64>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %s = "onnx.Sub"(%n, %c1) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Slice"(%x, %s, %e, %c0) : (tensor<?xf32>, tensor<1xi64>, tensor<?xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// With two elements, size - 3 means the last, but -3 means the first.
// CHECK-LABEL: @no_make_slice_bounds_constant__may_wrap(
// CHECK: "onnx.Shape"
func.func @no_make_slice_bounds_constant__may_wrap(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %s = "onnx.Sub"(%n, %c3) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Slice"(%x, %s, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// Going backward, an end of -size - 1 includes the first element, and an end of 0 does not.
// CHECK-LABEL: @no_make_slice_bounds_constant__backward(
// CHECK: "onnx.Slice"(%x, %cm1, %e,
func.func @no_make_slice_bounds_constant__backward(%x: tensor<?xf32>) -> tensor<?xf32> {
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %e = "onnx.Sub"(%cm1, %n) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Slice"(%x, %cm1, %e, %c0, %cm1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_make_slice_bounds_constant__int32(
// CHECK: "onnx.Slice"(%r, %c1_i32, %e)
func.func @no_make_slice_bounds_constant__int32(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c5 = onnx.Constant dense<[5]> : tensor<1xi64>
  %c1_i32 = onnx.Constant dense<[1]> : tensor<1xi32>
  %a = "onnx.Slice"(%x, %c0, %c5) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %r = "onnx.Relu"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %n = "onnx.Shape"(%r) : (tensor<?xf32>) -> tensor<1xi64>
  %e = "onnx.Cast"(%n) <{to = i32}> : (tensor<1xi64>) -> tensor<1xi32>
  %y = "onnx.Slice"(%r, %c1_i32, %e) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_slices__two_axes(
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_slices__two_axes(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cfront = onnx.Constant dense<[-9223372036854775807]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend, %c0) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%a, %cm1, %cfront, %cm1, %cm1) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fuse_slices__both_ends(
// CHECK: dense<-2>
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_slices__both_ends(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cm1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c1, %cm1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_slices__strided(
// CHECK: dense<3>
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_slices__strided(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend, %c0, %c2) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c1, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_slices__backward(
// CHECK: dense<6>
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_slices__backward(%x: tensor<8xf32>) -> tensor<5xf32> {
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cfront = onnx.Constant dense<[-9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cm2 = onnx.Constant dense<[-2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %cm1, %cfront, %c0, %cm1) : (tensor<8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8xf32>
  %y = "onnx.Slice"(%a, %c1, %cm2) : (tensor<8xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<5xf32>
  return %y : tensor<5xf32>
}

// -----

// CHECK-LABEL: @fuse_slices__attributes(
// CHECK-NEXT: "onnx.SliceV1"(%x) <{axes = [0, 1], ends = [3, -1], starts = [1, 0]}>
// CHECK-NEXT: Return
func.func @fuse_slices__attributes(%x: tensor<?x?xf32>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %a = "onnx.SliceV1"(%x) <{starts = [1], ends = [3]}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %y = "onnx.SliceV1"(%a) <{starts = [0], ends = [-1], axes = [1]}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fuse_slices__shared(
// CHECK: "onnx.Slice"(%x,
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_slices__shared(%x: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%a, %c0, %cend, %c1, %c2) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  %z = "onnx.Slice"(%a, %c1, %cend, %c1, %c2) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  return %y, %z : tensor<?x?xf32>, tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fuse_slices__unit_steps_are_left_out(
// CHECK: "onnx.Slice"(%x, %{{[^,]*}}, %{{[^,]*}}, %{{[^,]*}}) :
func.func @fuse_slices__unit_steps_are_left_out(%x: tensor<?xf32>) -> tensor<?xf32> {
  %cm3 = onnx.Constant dense<[-3]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %cm3, %cend, %c0, %c1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c0, %cm1, %c0, %c1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// Leaving out the last element of a strided Slice moves the end by more than 1.
// CHECK-LABEL: @fuse_slices__strided_without_last(
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_slices__strided_without_last(%x: tensor<6xf32>) -> tensor<2xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %cend, %c0, %c2) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  %y = "onnx.Slice"(%a, %c0, %cm1) : (tensor<3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__clamped_start(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__clamped_start(%x: tensor<?xf32>) -> tensor<?xf32> {
  %cm3 = onnx.Constant dense<[-3]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %cm3, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c1, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__split_is_better(
// CHECK: "onnx.Split"(%a,
func.func @no_fuse_slices__split_is_better(%x: tensor<?x3xf32>) -> (tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>) {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x3xf32>
  %p = "onnx.Slice"(%a, %c0, %c1, %c1) : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x1xf32>
  %q = "onnx.Slice"(%a, %c1, %c2, %c1) : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x1xf32>
  %r = "onnx.Slice"(%a, %c2, %c3, %c1) : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x1xf32>
  return %p, %q, %r : tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__other_user(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__other_user(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c1, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %z = "onnx.Relu"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__also_a_bound(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__also_a_bound(%x: tensor<?xi64>, %w: tensor<4xf32>) -> (tensor<?xi64>, tensor<?xf32>) {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<?xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xi64>
  %y = "onnx.Slice"(%a, %c1, %cend) : (tensor<?xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xi64>
  %z = "onnx.Slice"(%w, %a, %cend, %c0) : (tensor<4xf32>, tensor<?xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y, %z : tensor<?xi64>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__shared_shape_vector(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__shared_shape_vector(%x: tensor<6xi64>) -> (tensor<3xi64>, tensor<3xi64>) {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<6xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<5xi64>
  %y = "onnx.Slice"(%a, %c0, %c3) : (tensor<5xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %z = "onnx.Slice"(%a, %c1, %c4) : (tensor<5xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  return %y, %z : tensor<3xi64>, tensor<3xi64>
}

// -----

// Axes 0 and -1 may be the same axis.
// CHECK-LABEL: @no_fuse_slices__unknown_rank(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__unknown_rank(%x: tensor<?xf32>) -> tensor<*xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %s = "onnx.Squeeze"(%x) : (tensor<?xf32>) -> tensor<*xf32>
  %a = "onnx.Slice"(%s, %c1, %cend, %c0) : (tensor<*xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Slice"(%a, %c1, %cend, %cm1) : (tensor<*xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__first_is_backward(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__first_is_backward(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c5 = onnx.Constant dense<[5]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c5, %c0, %c0, %cm1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c1, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__second_is_backward(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__second_is_backward(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %c3) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c3, %c0, %c0, %cm1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__second_starts_from_the_end(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__second_starts_from_the_end(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %cm2 = onnx.Constant dense<[-2]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %c4) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %cm2, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__head_of_tail(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__head_of_tail(%x: tensor<?xf32>) -> tensor<?xf32> {
  %cm3 = onnx.Constant dense<[-3]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %cm3, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c0, %c2) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__ends_from_back_and_front(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__ends_from_back_and_front(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cm1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c0, %c2) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__ends_from_front_and_back(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__ends_from_front_and_back(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %c4) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c0, %cm1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__first_start_unknown(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__first_start_unknown(%x: tensor<4xf32>, %i: tensor<1xi64>) -> tensor<?xf32> {
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %i, %cend) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%a, %c0, %c2) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__second_start_unknown(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__second_start_unknown(%x: tensor<4xf32>, %i: tensor<1xi64>) -> tensor<?xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1, %cend) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  %y = "onnx.Slice"(%a, %i, %cend) : (tensor<3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_slices__step_overflows(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__step_overflows(%x: tensor<4x3xf32>) -> tensor<1x2xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cbig = onnx.Constant dense<[1099511627776]> : tensor<1xi64>
  %c0_1 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %cfront_end = onnx.Constant dense<[-9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %cmbig_1 = onnx.Constant dense<[-1099511627776, 1]> : tensor<2xi64>
  %a = "onnx.Slice"(%x, %c1, %cend, %c0, %cbig) : (tensor<4x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x3xf32>
  %y = "onnx.Slice"(%a, %c0_1, %cfront_end, %c0_1, %cmbig_1) : (tensor<1x3xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}

// -----

// NOT-RUNNABLE: a Slice must not name an axis twice
// CHECK-LABEL: @no_fuse_slices__repeated_axis(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_slices__repeated_axis(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %cend_end = onnx.Constant dense<[9223372036854775807, 9223372036854775807]> : tensor<2xi64>
  %c0_m2 = onnx.Constant dense<[0, -2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c1_2, %cend_end, %c0_m2) : (tensor<?x?xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%a, %c1, %cend) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fuse_computed_slices(
// CHECK: "onnx.Concat"
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_computed_slices(%x: tensor<?x?xf32>, %i: tensor<1xi64>) -> tensor<?x?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %cm1, %c0) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%a, %i, %cend, %c1) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fuse_computed_slices__int32(
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: Return
func.func @fuse_computed_slices__int32(%x: tensor<?x?xf32>, %i: tensor<1xi32>) -> tensor<?x?xf32> {
  %c0_i32 = onnx.Constant dense<[0]> : tensor<1xi32>
  %cm1_i32 = onnx.Constant dense<[-1]> : tensor<1xi32>
  %c9_i32 = onnx.Constant dense<[9]> : tensor<1xi32>
  %c1_i32 = onnx.Constant dense<[1]> : tensor<1xi32>
  %a = "onnx.Slice"(%x, %c0_i32, %cm1_i32, %c0_i32) : (tensor<?x?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%a, %i, %c9_i32, %c1_i32) : (tensor<?x?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_computed_slices__two_concats(
// CHECK-NOT: onnx.Concat
func.func @no_fuse_computed_slices__two_concats(%x: tensor<?x?xf32>, %i: tensor<1xi64>) -> tensor<?x?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %i, %c0) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%a, %i, %cend, %c1) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_computed_slices__index_types_differ(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_computed_slices__index_types_differ(%x: tensor<?x?xf32>, %i: tensor<1xi64>) -> tensor<?x?xf32> {
  %c0_i32 = onnx.Constant dense<[0]> : tensor<1xi32>
  %cm1_i32 = onnx.Constant dense<[-1]> : tensor<1xi32>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0_i32, %cm1_i32) : (tensor<?x?xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%a, %i, %cend, %c1) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_fuse_computed_slices__attributes(
// CHECK: "onnx.SliceV1"(%a)
func.func private @no_fuse_computed_slices__attributes(%x: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.domain = "local", onnx.opsets = {ai.onnx = 9}} {
  %f = "onnx.Flatten"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  %a = "onnx.SliceV1"(%f) <{starts = [1], ends = [3], axes = [0]}> : (tensor<*xf32>) -> tensor<*xf32>
  %y = "onnx.SliceV1"(%a) <{starts = [1], ends = #onnx.ref<"ends", INTS>, axes = [1]}> : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// Axes 0 and -1 may be the same axis.
// CHECK-LABEL: @no_fuse_computed_slices__unknown_rank(
// CHECK: "onnx.Slice"(%a,
func.func @no_fuse_computed_slices__unknown_rank(%x: tensor<?xf32>, %i: tensor<1xi64>) -> tensor<*xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %s = "onnx.Squeeze"(%x) : (tensor<?xf32>) -> tensor<*xf32>
  %a = "onnx.Slice"(%s, %c1, %cend, %c0) : (tensor<*xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Slice"(%a, %i, %cend, %cm1) : (tensor<*xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @slice_concat_operand(
// CHECK-NOT: onnx.Concat
// CHECK: "onnx.Slice"(%y,
func.func @slice_concat_operand(%x: tensor<?xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  %cm2 = onnx.Constant dense<[-2]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %z = "onnx.Slice"(%c, %cm2, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_concat_operand__may_be_short(
// CHECK: "onnx.Concat"
func.func @no_slice_concat_operand__may_be_short(%x: tensor<?xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %z = "onnx.Slice"(%c, %c0, %c2) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_concat_operand__shape_vector(
// CHECK: "onnx.Slice"
func.func @no_slice_concat_operand__shape_vector(%x: tensor<2xi64>, %y: tensor<3xi64>) -> (tensor<5xi64>, tensor<2xi64>) {
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c5 = onnx.Constant dense<[5]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<3xi64>) -> tensor<5xi64>
  %z = "onnx.Slice"(%c, %c3, %c5) : (tensor<5xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %c, %z : tensor<5xi64>, tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_slice_concat_operand__unknown_start(
// CHECK: "onnx.Slice"(%c,
func.func @no_slice_concat_operand__unknown_start(%x: tensor<2xf32>, %y: tensor<3xf32>, %i: tensor<1xi64>) -> tensor<?xf32> {
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %z = "onnx.Slice"(%c, %i, %cend) : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_concat_operand__unknown_start_on_other_axis(
// CHECK: "onnx.Slice"(%c,
func.func @no_slice_concat_operand__unknown_start_on_other_axis(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %i: tensor<1xi64>) -> tensor<?x?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2_3 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %s = "onnx.Concat"(%c0, %i) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %z = "onnx.Slice"(%c, %s, %c2_3) : (tensor<4x3xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  return %z : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @slice_concat_operands(
// CHECK-NEXT: "onnx.Concat"(%y, %z)
// CHECK-NEXT: Return
func.func @slice_concat_operands(%x: tensor<2xf32>, %y: tensor<?xf32>, %z: tensor<3xf32>) -> tensor<?xf32> {
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y, %z) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  %r = "onnx.Slice"(%c, %c2, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_concat_operands__both_cut(
// CHECK: "onnx.Slice"(%c,
func.func @no_slice_concat_operands__both_cut(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %r = "onnx.Slice"(%c, %c1, %c4) : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_slice_concat_operands__two_axes(
// CHECK: "onnx.Slice"(%c,
func.func @no_slice_concat_operands__two_axes(%x: tensor<1x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %c2_1 = onnx.Constant dense<[2, 1]> : tensor<2xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %z = "onnx.Slice"(%c, %c0_0, %c2_1) : (tensor<3x2xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<2x1xf32>
  return %z : tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @no_slice_concat_operands__other_axis(
// CHECK: "onnx.Slice"(%c,
func.func @no_slice_concat_operands__other_axis(%x: tensor<1x2xf32>, %y: tensor<2x2xf32>) -> tensor<3x1xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %z = "onnx.Slice"(%c, %c0, %c1, %c1) : (tensor<3x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3x1xf32>
  return %z : tensor<3x1xf32>
}

// -----

// CHECK-LABEL: @no_slice_concat_operands__strided(
// CHECK: "onnx.Slice"(%c,
func.func @no_slice_concat_operands__strided(%x: tensor<1xf32>, %y: tensor<1xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c = "onnx.Concat"(%x, %y, %z) <{axis = 0 : si64}> : (tensor<1xf32>, tensor<1xf32>, tensor<2xf32>) -> tensor<4xf32>
  %r = "onnx.Slice"(%c, %c0, %cend, %c0, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK-LABEL: @slice_inside_padding(
// CHECK-NOT: onnx.Pad
// CHECK: "onnx.Slice"(%x,
func.func @slice_inside_padding(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cm3 = onnx.Constant dense<[-3]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_2) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  %y = "onnx.Slice"(%p, %c1, %cm3) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @slice_inside_padding__unpadded_axis(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @slice_inside_padding__unpadded_axis(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %c0_1_0_0 = onnx.Constant dense<[0, 1, 0, 0]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c0_1_0_0) : (tensor<?x2xf32>, tensor<4xi64>) -> tensor<?x3xf32>
  %a = "onnx.Slice"(%p, %c1, %cend, %c1) : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x2xf32>
  %y = "onnx.Neg"(%a) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_slice_inside_padding__other_axis(
// CHECK: "onnx.Pad"
func.func @no_slice_inside_padding__other_axis(%x: tensor<?x2xf32>) -> tensor<?x3xf32> {
  %k0 = onnx.Constant dense<[1, 1, 0, 0]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %k0) : (tensor<?x2xf32>, tensor<4xi64>) -> tensor<?x3xf32>
  %y = "onnx.Slice"(%p, %c1, %cend) : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_slice_inside_padding__unknown_start(
// CHECK: "onnx.Pad"
func.func @no_slice_inside_padding__unknown_start(%x: tensor<4xf32>, %i: tensor<1xi64>) -> tensor<?xf32> {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<6xf32>
  %y = "onnx.Slice"(%p, %i, %c4) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_slice_inside_padding__strided(
// CHECK: "onnx.Pad"
func.func @no_slice_inside_padding__strided(%x: tensor<4xf32>) -> tensor<2xf32> {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c5 = onnx.Constant dense<[5]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<6xf32>
  %y = "onnx.Slice"(%p, %c1, %c5, %c0, %c2) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_slice_inside_padding__crops_front(
// CHECK: "onnx.Pad"
func.func @no_slice_inside_padding__crops_front(%x: tensor<4xf32>) -> tensor<2xf32> {
  %cm1_1 = onnx.Constant dense<[-1, 1]> : tensor<2xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %cm1_1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<4xf32>
  %y = "onnx.Slice"(%p, %c0, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_slice_inside_padding__crops_back(
// CHECK: "onnx.Pad"
func.func @no_slice_inside_padding__crops_back(%x: tensor<4xf32>) -> tensor<2xf32> {
  %c1_m1 = onnx.Constant dense<[1, -1]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_m1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<4xf32>
  %y = "onnx.Slice"(%p, %c1, %c3) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_slice_inside_padding__takes_front_padding(
// CHECK: "onnx.Pad"
func.func @no_slice_inside_padding__takes_front_padding(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<6xf32>
  %y = "onnx.Slice"(%p, %c0, %c4) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_slice_inside_padding__takes_back_padding(
// CHECK: "onnx.Pad"
func.func @no_slice_inside_padding__takes_back_padding(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c6 = onnx.Constant dense<[6]> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %c1_1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<6xf32>
  %y = "onnx.Slice"(%p, %c2, %c6) : (tensor<6xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
