// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @split_covered_axis(
// CHECK: dense<[1, 3]>
// CHECK-NEXT: "onnx.Split"(%x,
// CHECK: "onnx.Squeeze"
// CHECK-NEXT: Return
func.func @split_covered_axis(%x: tensor<?x4xf32>) -> (tensor<?xf32>, tensor<?x3xf32>) {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %s0) <{axis = 1 : si64}> : (tensor<?x4xf32>, tensor<i64>) -> tensor<?xf32>
  %b = "onnx.Slice"(%x, %c1, %cend, %cm1) : (tensor<?x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x3xf32>
  return %a, %b : tensor<?xf32>, tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_split_covered_axis__adds_a_node(
// CHECK-NOT: onnx.Split
func.func @no_split_covered_axis__adds_a_node(%x: tensor<?x2xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %a = "onnx.Gather"(%x, %s0) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<i64>) -> tensor<?xf32>
  %b = "onnx.Gather"(%x, %s1) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<i64>) -> tensor<?xf32>
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_split_covered_axis__shape_vector(
// CHECK-NOT: onnx.Split
func.func @no_split_covered_axis__shape_vector(%x: tensor<?x?x?x?xf32>) -> (tensor<2xi64>, tensor<2xi64>) attributes {onnx.opsets = {ai.onnx = 9}} {
  %s = "onnx.Shape"(%x) : (tensor<?x?x?x?xf32>) -> tensor<4xi64>
  %a = "onnx.SliceV1"(%s) <{starts = [0], ends = [2]}> : (tensor<4xi64>) -> tensor<2xi64>
  %b = "onnx.SliceV1"(%s) <{starts = [2], ends = [4]}> : (tensor<4xi64>) -> tensor<2xi64>
  return %a, %b : tensor<2xi64>, tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_split_covered_axis__dequantized(
// CHECK-NOT: onnx.Split
func.func @no_split_covered_axis__dequantized(%q: tensor<4xui8>) -> (tensor<2xf32>, tensor<2xf32>) {
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %x = "onnx.DequantizeLinear"(%q, %scale) : (tensor<4xui8>, tensor<f32>) -> tensor<4xf32>
  %a = "onnx.Slice"(%x, %c0, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %b = "onnx.Slice"(%x, %c2, %c4) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}

// -----

// Slices of a Slice are fused with it, unless all of them together are a cover.
// CHECK-LABEL: @no_split_covered_axis__one_more_slice_with_a_step(
// CHECK-COUNT-3: "onnx.Slice"(%x,
func.func @no_split_covered_axis__one_more_slice_with_a_step(%x: tensor<5xf32>) -> (tensor<1xf32>, tensor<3xf32>, tensor<2xf32>) {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %y = "onnx.Slice"(%x, %c0, %c4) : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<4xf32>
  %a = "onnx.Slice"(%y, %c0, %c1) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xf32>
  %b = "onnx.Slice"(%y, %c1, %c4) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  %c = "onnx.Slice"(%y, %c0, %c4, %c0, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %a, %b, %c : tensor<1xf32>, tensor<3xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_split_covered_axis__slices_of_two_axes(
// CHECK-COUNT-3: "onnx.SliceV1"(%x)
func.func @no_split_covered_axis__slices_of_two_axes(%x: tensor<4x3xf32>) -> (tensor<1x3xf32>, tensor<3x1xf32>, tensor<1x3xf32>) attributes {onnx.opsets = {ai.onnx = 9}} {
  %y = "onnx.SliceV1"(%x) <{starts = [0], ends = [3]}> : (tensor<4x3xf32>) -> tensor<3x3xf32>
  %a = "onnx.SliceV1"(%y) <{starts = [0], ends = [1]}> : (tensor<3x3xf32>) -> tensor<1x3xf32>
  %b = "onnx.SliceV1"(%y) <{axes = [1], starts = [1], ends = [2]}> : (tensor<3x3xf32>) -> tensor<3x1xf32>
  %c = "onnx.SliceV1"(%y) <{starts = [2], ends = [3]}> : (tensor<3x3xf32>) -> tensor<1x3xf32>
  return %a, %b, %c : tensor<1x3xf32>, tensor<3x1xf32>, tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @cancel_split_of_concat(
// CHECK-NEXT: "onnx.Concat"(%y, %z)
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @cancel_split_of_concat(%x: tensor<2xf32>, %y: tensor<1xf32>, %z: tensor<3xf32>) -> (tensor<2xf32>, tensor<4xf32>) {
  %c2_4 = onnx.Constant dense<[2, 4]> : tensor<2xi64>
  %c = "onnx.Concat"(%x, %y, %z) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<1xf32>, tensor<3xf32>) -> tensor<6xf32>
  %a, %b = "onnx.Split"(%c, %c2_4) : (tensor<6xf32>, tensor<2xi64>) -> (tensor<2xf32>, tensor<4xf32>)
  %n = "onnx.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %n, %b : tensor<2xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_cancel_split_of_concat__other_axis(
// CHECK: "onnx.Split"
func.func @no_cancel_split_of_concat__other_axis(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> (tensor<4x1xf32>, tensor<4x1xf32>) {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %a, %b = "onnx.Split"(%c, %c1_1) <{axis = 1 : si64}> : (tensor<4x2xf32>, tensor<2xi64>) -> (tensor<4x1xf32>, tensor<4x1xf32>)
  return %a, %b : tensor<4x1xf32>, tensor<4x1xf32>
}

// -----

// CHECK-LABEL: @cancel_split_of_concat__unused_empty_part(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @cancel_split_of_concat__unused_empty_part(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<2xf32> {
  %sizes = onnx.Constant dense<[2, 0, 3]> : tensor<3xi64>
  %v = "onnx.Concat"(%x, %y) <{axis = 0}> : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %a, %b, %c = "onnx.Split"(%v, %sizes) : (tensor<5xf32>, tensor<3xi64>) -> (tensor<2xf32>, tensor<0xf32>, tensor<3xf32>)
  %n = "onnx.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %n : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_cancel_split_of_concat__other_axis_is_empty(
// CHECK: onnx.Concat
func.func @no_cancel_split_of_concat__other_axis_is_empty(%x: tensor<?x0xf32>, %y: tensor<?x0xf32>) -> (tensor<?x0xf32>, tensor<?x0xf32>) {
  %sizes = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %v = "onnx.Concat"(%x, %y) <{axis = 0}> : (tensor<?x0xf32>, tensor<?x0xf32>) -> tensor<?x0xf32>
  %a, %b = "onnx.Split"(%v, %sizes) <{axis = 1}> : (tensor<?x0xf32>, tensor<2xi64>) -> (tensor<?x0xf32>, tensor<?x0xf32>)
  return %a, %b : tensor<?x0xf32>, tensor<?x0xf32>
}

// -----

// CHECK-LABEL: @narrow_split_to_slice(
// CHECK-NOT: onnx.Split
// CHECK: "onnx.Slice"(%x,
func.func @narrow_split_to_slice(%x: tensor<?x5xf32>) -> tensor<?x2xf32> {
  %a, %b = "onnx.Split"(%x) <{axis = 1 : si64, num_outputs = 2 : si64}> : (tensor<?x5xf32>) -> (tensor<?x3xf32>, tensor<?x2xf32>)
  return %b : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_narrow_split_to_slice__two_used(
// CHECK: "onnx.Split"
func.func @no_narrow_split_to_slice__two_used(%x: tensor<3xf32>) -> (tensor<1xf32>, tensor<1xf32>) {
  %c1_1_1 = onnx.Constant dense<[1, 1, 1]> : tensor<3xi64>
  %a, %b, %c = "onnx.Split"(%x, %c1_1_1) : (tensor<3xf32>, tensor<3xi64>) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
  return %a, %c : tensor<1xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_narrow_split_to_slice__shape_vector(
// CHECK: onnx.Split
func.func @no_narrow_split_to_slice__shape_vector(%x: tensor<?x?x?x?xf32>) -> tensor<2xi64> attributes {onnx.opsets = {ai.onnx = 11}} {
  %s = "onnx.Shape"(%x) : (tensor<?x?x?x?xf32>) -> tensor<4xi64>
  %a, %b = "onnx.SplitV11"(%s) : (tensor<4xi64>) -> (tensor<2xi64>, tensor<2xi64>)
  return %b : tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_narrow_split_to_slice__unknown_rank(
// CHECK: onnx.Split
func.func @no_narrow_split_to_slice__unknown_rank(%x: tensor<2x?xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %v = "onnx.SqueezeV11"(%x) : (tensor<2x?xf32>) -> tensor<*xf32>
  %a, %b = "onnx.SplitV11"(%v) : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %b : tensor<*xf32>
}

// -----

// CHECK-LABEL: @fuse_splits(
// CHECK-NEXT: "onnx.SplitV11"(%x) <{axis = 0 : si64, split = [1, 2, 2, 2]}>
// CHECK-NEXT: "onnx.Neg"
// CHECK-NEXT: Return
func.func @fuse_splits(%x: tensor<7xf32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b, %c = "onnx.SplitV11"(%x) <{split = [1, 4, 2]}> : (tensor<7xf32>) -> (tensor<1xf32>, tensor<4xf32>, tensor<2xf32>)
  %n = "onnx.Neg"(%c) : (tensor<2xf32>) -> tensor<2xf32>
  %d, %e = "onnx.SplitV11"(%b) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %a, %n, %d, %e : tensor<1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_splits__other_axis(
// CHECK: "onnx.Split"(%b,
func.func @no_fuse_splits__other_axis(%x: tensor<4x4xf32>) -> (tensor<2x4xf32>, tensor<2x1xf32>, tensor<2x3xf32>) {
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c1_3 = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c2_2) : (tensor<4x4xf32>, tensor<2xi64>) -> (tensor<2x4xf32>, tensor<2x4xf32>)
  %c, %d = "onnx.Split"(%b, %c1_3) <{axis = 1 : si64}> : (tensor<2x4xf32>, tensor<2xi64>) -> (tensor<2x1xf32>, tensor<2x3xf32>)
  return %a, %c, %d : tensor<2x4xf32>, tensor<2x1xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_splits__part_is_also_used(
// CHECK-COUNT-2: onnx.Split
func.func @no_fuse_splits__part_is_also_used(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %c, %d = "onnx.SplitV11"(%b) : (tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
  return %a, %b, %c, %d : tensor<2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_splits__in_a_branch(
// CHECK: onnx.Split
// CHECK: onnx.If
// CHECK-NEXT: onnx.Split
func.func @no_fuse_splits__in_a_branch(%x: tensor<4xf32>, %if: tensor<i1>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %y = "onnx.If"(%if) ({
    %c, %d = "onnx.SplitV11"(%b) : (tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
    %p = "onnx.Add"(%c, %d) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    onnx.Yield %p : tensor<1xf32>
  }, {
    %q = "onnx.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_splits__dynamic_sizes(
// CHECK-COUNT-2: onnx.Split
func.func @no_fuse_splits__dynamic_sizes(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %c, %d = "onnx.SplitV11"(%b) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return %a, %c, %d : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @split_before_reversal(
// CHECK-NOT: onnx.Slice
// CHECK: "onnx.Split"(%x,
func.func @split_before_reversal(%x: tensor<2x?xf32>) -> (tensor<1x?xf32>, tensor<1x?xf32>) {
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cfront = onnx.Constant dense<[-9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %r = "onnx.Slice"(%x, %cm1, %cfront, %c0, %cm1) : (tensor<2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x?xf32>
  %a, %b = "onnx.Split"(%r, %c1_1) : (tensor<2x?xf32>, tensor<2xi64>) -> (tensor<1x?xf32>, tensor<1x?xf32>)
  return %a, %b : tensor<1x?xf32>, tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @no_split_before_reversal__longer_part(
// CHECK: "onnx.Slice"
func.func @no_split_before_reversal__longer_part(%x: tensor<3xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cfront = onnx.Constant dense<[-9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %r = "onnx.Slice"(%x, %cm1, %cfront, %c0, %cm1) : (tensor<3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  %a, %b = "onnx.Split"(%r, %c1_2) : (tensor<3xf32>, tensor<2xi64>) -> (tensor<1xf32>, tensor<2xf32>)
  return %a, %b : tensor<1xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_split_before_reversal__other_axis(
// CHECK: onnx.Slice
func.func @no_split_before_reversal__other_axis(%x: tensor<2x2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %back = onnx.Constant dense<[-1]> : tensor<1xi64>
  %front = onnx.Constant dense<[-3]> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %back, %front, %back, %back) : (tensor<2x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
  %a, %b = "onnx.SplitV11"(%r) : (tensor<2x2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>)
  return %a, %b : tensor<1x2xf32>, tensor<1x2xf32>
}

// -----

// CHECK-LABEL: @no_split_before_reversal__part_of_the_axis(
// CHECK: onnx.Slice
func.func @no_split_before_reversal__part_of_the_axis(%x: tensor<?xf32>) -> (tensor<1xf32>, tensor<1xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %back = onnx.Constant dense<[-1]> : tensor<1xi64>
  %end = onnx.Constant dense<[-3]> : tensor<1xi64>
  %r = "onnx.Slice"(%x, %back, %end, %back, %back) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %a, %b = "onnx.SplitV11"(%r) <{split = [1, 1]}> : (tensor<?xf32>) -> (tensor<1xf32>, tensor<1xf32>)
  return %a, %b : tensor<1xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @view_before_split(
// CHECK: "onnx.Reshape"(%x,
// CHECK: "onnx.Split"({{.*}}) <{axis = 1 : si64}> : (tensor<?x3x2xf32>
// CHECK-NEXT: "onnx.Add"
// CHECK-NEXT: Return
func.func @view_before_split(%x: tensor<?x6xf32>) -> (tensor<?x1x2xf32>, tensor<?x2x2xf32>) {
  %c2_4 = onnx.Constant dense<[2, 4]> : tensor<2xi64>
  %c0_1_2 = onnx.Constant dense<[0, 1, 2]> : tensor<3xi64>
  %k2 = onnx.Constant dense<1.0> : tensor<f32>
  %c0_2_2 = onnx.Constant dense<[0, 2, 2]> : tensor<3xi64>
  %a, %b = "onnx.Split"(%x, %c2_4) <{axis = 1 : si64}> : (tensor<?x6xf32>, tensor<2xi64>) -> (tensor<?x2xf32>, tensor<?x4xf32>)
  %p = "onnx.Reshape"(%a, %c0_1_2) : (tensor<?x2xf32>, tensor<3xi64>) -> tensor<?x1x2xf32>
  %f = "onnx.Add"(%b, %k2) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
  %q = "onnx.Reshape"(%f, %c0_2_2) : (tensor<?x4xf32>, tensor<3xi64>) -> tensor<?x2x2xf32>
  return %p, %q : tensor<?x1x2xf32>, tensor<?x2x2xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__rows_mix(
// CHECK: "onnx.Split"(%x,
func.func @no_view_before_split__rows_mix(%x: tensor<2x4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %a, %b = "onnx.Split"(%x, %c2_2) <{axis = 1 : si64}> : (tensor<2x4xf32>, tensor<2xi64>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %p = "onnx.Reshape"(%a, %c4) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<4xf32>
  %q = "onnx.Reshape"(%b, %c4) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<4xf32>
  return %p, %q : tensor<4xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @view_before_split__new_leading_axis(
// CHECK: "onnx.SplitV11"({{.*}}) <{axis = 1 : si64, split = [2, 4]}>
// CHECK-NEXT: Return
func.func @view_before_split__new_leading_axis(%x: tensor<6xf32>) -> (tensor<1x2xf32>, tensor<1x4xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) <{split = [2, 4]}> : (tensor<6xf32>) -> (tensor<2xf32>, tensor<4xf32>)
  %p = "onnx.UnsqueezeV11"(%a) <{axes = [0]}> : (tensor<2xf32>) -> tensor<1x2xf32>
  %q = "onnx.UnsqueezeV11"(%b) <{axes = [0]}> : (tensor<4xf32>) -> tensor<1x4xf32>
  return %p, %q : tensor<1x2xf32>, tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__shape_vector(
// CHECK-COUNT-2: onnx.Unsqueeze
func.func @no_view_before_split__shape_vector(%x: tensor<?x?x?x?xf32>) -> (tensor<2x1xi64>, tensor<2x1xi64>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %s = "onnx.Shape"(%x) : (tensor<?x?x?x?xf32>) -> tensor<4xi64>
  %a, %b = "onnx.SplitV11"(%s) : (tensor<4xi64>) -> (tensor<2xi64>, tensor<2xi64>)
  %p = "onnx.UnsqueezeV11"(%a) <{axes = [1]}> : (tensor<2xi64>) -> tensor<2x1xi64>
  %q = "onnx.UnsqueezeV11"(%b) <{axes = [1]}> : (tensor<2xi64>) -> tensor<2x1xi64>
  return %p, %q : tensor<2x1xi64>, tensor<2x1xi64>
}

// -----

// CHECK-LABEL: @no_view_before_split__dequantized(
// CHECK-COUNT-2: onnx.Unsqueeze
func.func @no_view_before_split__dequantized(%w: tensor<4xui8>) -> (tensor<2x1xf32>, tensor<2x1xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %x = "onnx.DequantizeLinear"(%w, %scale) : (tensor<4xui8>, tensor<f32>) -> tensor<4xf32>
  %a, %b = "onnx.SplitV11"(%x) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %p = "onnx.UnsqueezeV11"(%a) <{axes = [1]}> : (tensor<2xf32>) -> tensor<2x1xf32>
  %q = "onnx.UnsqueezeV11"(%b) <{axes = [1]}> : (tensor<2xf32>) -> tensor<2x1xf32>
  return %p, %q : tensor<2x1xf32>, tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__dynamic_sizes(
// CHECK-COUNT-2: onnx.Unsqueeze
func.func @no_view_before_split__dynamic_sizes(%x: tensor<?xf32>) -> (tensor<?x1xf32>, tensor<?x1xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %p = "onnx.UnsqueezeV11"(%a) <{axes = [1]}> : (tensor<?xf32>) -> tensor<?x1xf32>
  %q = "onnx.UnsqueezeV11"(%b) <{axes = [1]}> : (tensor<?xf32>) -> tensor<?x1xf32>
  return %p, %q : tensor<?x1xf32>, tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__not_elementwise(
// CHECK: "onnx.Split"(%x)
func.func @no_view_before_split__not_elementwise(%x: tensor<8xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %shape = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x) : (tensor<8xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  %f = "onnx.Softmax"(%b) : (tensor<4xf32>) -> tensor<4xf32>
  %p = "onnx.Reshape"(%a, %shape) : (tensor<4xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  %q = "onnx.Reshape"(%f, %shape) : (tensor<4xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  return %p, %q : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__second_operand_has_a_shape(
// CHECK: "onnx.SplitV11"(%x)
func.func @no_view_before_split__second_operand_has_a_shape(%x: tensor<4xf32>, %w: tensor<2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %f = "onnx.Add"(%b, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %p = "onnx.UnsqueezeV11"(%a) <{axes = [0]}> : (tensor<2xf32>) -> tensor<1x2xf32>
  %q = "onnx.UnsqueezeV11"(%f) <{axes = [0]}> : (tensor<2xf32>) -> tensor<1x2xf32>
  return %p, %q : tensor<1x2xf32>, tensor<1x2xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__transpose(
// CHECK: onnx.Transpose
func.func @no_view_before_split__transpose(%x: tensor<3x4xf32>) -> (tensor<2x2xf32>, tensor<4x2xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %shape = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %a, %b = "onnx.SplitV11"(%x) <{split = [1, 2]}> : (tensor<3x4xf32>) -> (tensor<1x4xf32>, tensor<2x4xf32>)
  %p = "onnx.Reshape"(%a, %shape) : (tensor<1x4xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  %q = "onnx.Transpose"(%b) : (tensor<2x4xf32>) -> tensor<4x2xf32>
  return %p, %q : tensor<2x2xf32>, tensor<4x2xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__view_in_a_branch(
// CHECK: "onnx.SplitV11"(%x)
func.func @no_view_before_split__view_in_a_branch(%x: tensor<4xf32>, %if: tensor<i1>) -> tensor<2x1xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %p = "onnx.UnsqueezeV11"(%a) <{axes = [1]}> : (tensor<2xf32>) -> tensor<2x1xf32>
  %y = "onnx.If"(%if) ({
    %q = "onnx.UnsqueezeV11"(%b) <{axes = [1]}> : (tensor<2xf32>) -> tensor<2x1xf32>
    %r = "onnx.Add"(%p, %q) : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
    onnx.Yield %r : tensor<2x1xf32>
  }, {
    %s = "onnx.Neg"(%p) : (tensor<2x1xf32>) -> tensor<2x1xf32>
    onnx.Yield %s : tensor<2x1xf32>
  }) : (tensor<i1>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// -----

// NOT-RUNNABLE: x must start with [1, 2]
// CHECK-LABEL: @no_view_before_split__part_is_the_target_shape(
// CHECK: "onnx.Reshape"(%w,
func.func @no_view_before_split__part_is_the_target_shape(%x: tensor<200xi64>, %w: tensor<2xi64>, %v: tensor<1x1xi64>) -> (tensor<100x2xi64>, tensor<1x3xi64>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %shape = onnx.Constant dense<[99, 2]> : tensor<2xi64>
  %a, %b = "onnx.SplitV11"(%x) <{split = [2, 198]}> : (tensor<200xi64>) -> (tensor<2xi64>, tensor<198xi64>)
  %q = "onnx.Reshape"(%b, %shape) : (tensor<198xi64>, tensor<2xi64>) -> tensor<99x2xi64>
  %p = "onnx.Reshape"(%w, %a) : (tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xi64>
  %rows = "onnx.Concat"(%p, %q) <{axis = 0}> : (tensor<?x?xi64>, tensor<99x2xi64>) -> tensor<100x2xi64>
  %columns = "onnx.Concat"(%p, %v) <{axis = 1}> : (tensor<?x?xi64>, tensor<1x1xi64>) -> tensor<1x3xi64>
  return %rows, %columns : tensor<100x2xi64>, tensor<1x3xi64>
}
