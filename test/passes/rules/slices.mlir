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
