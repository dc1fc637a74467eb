// RUN: onnx-opt --gather-to-split --split-input-file %s | filecheck %s
// RUN: %same_outputs --gather-to-split %s

// CHECK-LABEL: @scalar_indices(
// CHECK: %[[A:.*]], %[[B:.*]], %[[C:.*]] = "onnx.Split"(%x, %{{.*}}) <{axis = 1 : si64}>
// CHECK: "onnx.Squeeze"(%[[A]],
// CHECK: "onnx.Squeeze"(%[[B]],
// CHECK: "onnx.Squeeze"(%[[C]],
// CHECK-NOT: onnx.Gather
func.func @scalar_indices(%x: tensor<?x3xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %sm1 = onnx.Constant dense<-1> : tensor<i64>
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %c = "onnx.Gather"(%x, %sm1) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<i64>) -> tensor<?xf32>
  %a = "onnx.Gather"(%x, %s0) <{axis = -1 : si64}> : (tensor<?x3xf32>, tensor<i64>) -> tensor<?xf32>
  %b = "onnx.Gather"(%x, %s1) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<i64>) -> tensor<?xf32>
  return %a, %b, %c : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @attributes_below_opset_13(
// CHECK: "onnx.SplitV11"(%x) <{axis = 1 : si64, split = [1, 1]}>
// CHECK-NEXT: "onnx.SqueezeV11"
// CHECK-NEXT: Return
func.func @attributes_below_opset_13(%x: tensor<?x2xf32>) -> (tensor<?xf32>, tensor<?x1xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %s0) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<i64>) -> tensor<?xf32>
  %b = "onnx.Gather"(%x, %c1) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  return %a, %b : tensor<?xf32>, tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @operands_from_opset_13(
// CHECK: dense<1> : tensor<2xi64>
// CHECK-NEXT: "onnx.Split"(%x, %{{.*}})
// CHECK-NEXT: Return
func.func @operands_from_opset_13(%x: tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
  %b = "onnx.Gather"(%x, %c1) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
  return %a, %b : tensor<1xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @sizes_or_count_from_opset_18(
// CHECK: "onnx.Split"(%x, %{{.*}}) <{axis = 0 : si64}>
// CHECK-NEXT: Return
func.func @sizes_or_count_from_opset_18(%x: tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
  %b = "onnx.Gather"(%x, %c1) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
  return %a, %b : tensor<1xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @slices_with_attributes(
// CHECK-NEXT: "onnx.SplitV11"(%x) <{axis = 0 : si64, split = [2, 3]}>
// CHECK-NEXT: Return
func.func @slices_with_attributes(%x: tensor<5xf32>) -> (tensor<2xf32>, tensor<3xf32>) attributes {onnx.opsets = {ai.onnx = 9}} {
  %a = "onnx.SliceV1"(%x) <{starts = [0], ends = [2]}> : (tensor<5xf32>) -> tensor<2xf32>
  %b = "onnx.SliceV1"(%x) <{starts = [-3], ends = [9]}> : (tensor<5xf32>) -> tensor<3xf32>
  return %a, %b : tensor<2xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @other_users_stay(
// CHECK: dense<[1, 3]>
// CHECK-NEXT: "onnx.Split"(%x,
// CHECK: "onnx.Slice"(%x,
// CHECK-NEXT: "onnx.Identity"(%x)
// CHECK-NEXT: Return
func.func @other_users_stay(%x: tensor<4x?xf32>) -> (tensor<2x?xf32>, tensor<4x?xf32>, tensor<1x?xf32>, tensor<3x?xf32>) {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %o = "onnx.Slice"(%x, %c0, %c2) : (tensor<4x?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x?xf32>
  %i = "onnx.Identity"(%x) : (tensor<4x?xf32>) -> tensor<4x?xf32>
  %b = "onnx.Slice"(%x, %c1, %cend) : (tensor<4x?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3x?xf32>
  %a = "onnx.Gather"(%x, %c0) : (tensor<4x?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  return %o, %i, %a, %b : tensor<2x?xf32>, tensor<4x?xf32>, tensor<1x?xf32>, tensor<3x?xf32>
}

// -----

// CHECK-LABEL: @two_axes(
// CHECK: "onnx.Split"(%x,
// CHECK: "onnx.Split"(%x,
// CHECK-NOT: onnx.Gather
func.func @two_axes(%x: tensor<2x2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>, tensor<2x1xf32>, tensor<2x1xf32>) {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %c0) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<1x2xf32>
  %c = "onnx.Gather"(%x, %c0) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %b = "onnx.Gather"(%x, %c1) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<1x2xf32>
  %d = "onnx.Gather"(%x, %c1) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  return %a, %b, %c, %d : tensor<1x2xf32>, tensor<1x2xf32>, tensor<2x1xf32>, tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @no_gather_to_split__dynamic_axis(
// CHECK-NOT: onnx.Split
func.func @no_gather_to_split__dynamic_axis(%x: tensor<?xf32>) -> (tensor<f32>, tensor<?xf32>) {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %s0) : (tensor<?xf32>, tensor<i64>) -> tensor<f32>
  %b = "onnx.Slice"(%x, %c1, %cend) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %a, %b : tensor<f32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_gather_to_split__gap(
// CHECK-NOT: onnx.Split
func.func @no_gather_to_split__gap(%x: tensor<3xf32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s2 = onnx.Constant dense<2> : tensor<i64>
  %sm1 = onnx.Constant dense<-1> : tensor<i64>
  %a = "onnx.Gather"(%x, %s0) : (tensor<3xf32>, tensor<i64>) -> tensor<f32>
  %b = "onnx.Gather"(%x, %s2) : (tensor<3xf32>, tensor<i64>) -> tensor<f32>
  %c = "onnx.Gather"(%x, %sm1) : (tensor<3xf32>, tensor<i64>) -> tensor<f32>
  return %a, %b, %c : tensor<f32>, tensor<f32>, tensor<f32>
}

// -----

// CHECK-LABEL: @no_gather_to_split__overlap(
// CHECK-NOT: onnx.Split
func.func @no_gather_to_split__overlap(%x: tensor<4xf32>) -> (tensor<3xf32>, tensor<2xf32>) {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %c3) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  %b = "onnx.Slice"(%x, %c2, %c4) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %a, %b : tensor<3xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_gather_to_split__stride(
// CHECK-NOT: onnx.Split
func.func @no_gather_to_split__stride(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %c4, %c0, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %b = "onnx.Slice"(%x, %c2, %c4) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_gather_to_split__second_axis_cut(
// CHECK-NOT: onnx.Split
func.func @no_gather_to_split__second_axis_cut(%x: tensor<2x2xf32>) -> (tensor<1x1xf32>, tensor<1x2xf32>) {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0_0, %c1_1) : (tensor<2x2xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x1xf32>
  %b = "onnx.Slice"(%x, %c1, %c2) : (tensor<2x2xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2xf32>
  return %a, %b : tensor<1x1xf32>, tensor<1x2xf32>
}

// -----

// CHECK-LABEL: @no_gather_to_split__one_member(
// CHECK-NOT: onnx.Split
func.func @no_gather_to_split__one_member(%x: tensor<1xf32>) -> tensor<f32> {
  %i = onnx.Constant dense<0> : tensor<i64>
  %a = "onnx.Gather"(%x, %i) : (tensor<1xf32>, tensor<i64>) -> tensor<f32>
  return %a : tensor<f32>
}

// -----

// CHECK-LABEL: @no_gather_to_split__source_is_a_bound(
// CHECK-NOT: onnx.Split
func.func @no_gather_to_split__source_is_a_bound(%w: tensor<3x2xi64>) -> (tensor<i64>, tensor<1x2xi64>) {
  %x = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %ends = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %i = onnx.Constant dense<0> : tensor<i64>
  %a = "onnx.Gather"(%x, %i) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %b = "onnx.Slice"(%w, %x, %ends) : (tensor<3x2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x2xi64>
  return %a, %b : tensor<i64>, tensor<1x2xi64>
}

// -----

// Each branch has its own cover; members in different branches would make none.
// CHECK-LABEL: @in_regions(
// CHECK-NOT: onnx.Split
// CHECK: "onnx.If"
// CHECK: "onnx.Split"(%x,
// CHECK-NEXT: "onnx.Sub"
// CHECK: "onnx.Gather"(%x, %c1)
func.func @in_regions(%x: tensor<2xf32>, %if: tensor<i1>) -> tensor<1xf32> {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %y = "onnx.If"(%if) ({
    %a = "onnx.Gather"(%x, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
    %b = "onnx.Gather"(%x, %c1) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
    %d = "onnx.Sub"(%a, %b) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    onnx.Yield %d : tensor<1xf32>
  }, {
    %b = "onnx.Gather"(%x, %c1) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
    onnx.Yield %b : tensor<1xf32>
  }) : (tensor<i1>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// -----

// CHECK-LABEL: @member_in_a_region(
// CHECK: "onnx.Split"(%x,
// CHECK-NOT: onnx.Gather
func.func @member_in_a_region(%x: tensor<2xf32>, %if: tensor<i1>) -> tensor<1xf32> {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
  %y = "onnx.If"(%if) ({
    %b = "onnx.Gather"(%x, %c1) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
    onnx.Yield %b : tensor<1xf32>
  }, {
    onnx.Yield %a : tensor<1xf32>
  }) : (tensor<i1>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// -----

// CHECK-LABEL: @Difference(
// CHECK: "onnx.Split"
// CHECK-NEXT: "onnx.Sub"
func.func @in_a_function(%x: tensor<1x2xf32>) -> tensor<1xf32> {
  %y = "onnx.Custom"(%x) <{function_name = "Difference", domain_name = "local"}> : (tensor<1x2xf32>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}
func.func private @Difference(%x: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.domain = "local"} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Reshape"(%x, %c2) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %a = "onnx.Gather"(%r, %c0) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %b = "onnx.Gather"(%r, %c1) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %d = "onnx.Sub"(%a, %b) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %d : tensor<*xf32>
}

// -----

// An empty Slice, one with a step, one with a computed end and a Split cannot be members.
// CHECK-LABEL: @other_parts_stay(
// CHECK: "onnx.Split"(%x, %{{.*}}) <{axis = 0 : si64}> {{.*}} -> (tensor<2xf32>, tensor<2xf32>)
// CHECK: %empty = "onnx.Slice"
// CHECK-NEXT: %strided = "onnx.Slice"
func.func @other_parts_stay(%x: tensor<4xf32>, %w: tensor<?xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<0xf32>, tensor<?xf32>, tensor<1xf32>, tensor<3xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %sizes = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %n = "onnx.Shape"(%w) : (tensor<?xf32>) -> tensor<1xi64>
  %empty = "onnx.Slice"(%x, %c0, %c0) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<0xf32>
  %a = "onnx.Slice"(%x, %c0, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %b = "onnx.Slice"(%x, %c2, %c4) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %strided = "onnx.Slice"(%x, %c2, %c4, %c0, %c2) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xf32>
  %dynamic = "onnx.Slice"(%x, %c0, %n) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %p, %q = "onnx.Split"(%x, %sizes) : (tensor<4xf32>, tensor<2xi64>) -> (tensor<1xf32>, tensor<3xf32>)
  return %a, %b, %strided, %empty, %dynamic, %p, %q : tensor<2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<0xf32>, tensor<?xf32>, tensor<1xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @source_outside_the_region(
// CHECK: onnx.If
// CHECK: "onnx.Split"(%v,
func.func @source_outside_the_region(%x: tensor<2xf32>, %if: tensor<i1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %v = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.If"(%if) ({
    %a = "onnx.Gather"(%v, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
    %b = "onnx.Gather"(%v, %c1) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1xf32>
    %p = "onnx.Sub"(%a, %b) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    onnx.Yield %p : tensor<1xf32>
  }, {
    %q = "onnx.Abs"(%v) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @first_member_comes_last(
// CHECK-NEXT: onnx.Split
// CHECK-NEXT: Return
func.func @first_member_comes_last(%x: tensor<9xf32>) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) attributes {onnx.opsets = {ai.onnx = 9}} {
  %i = "onnx.SliceV1"(%x) <{starts = [8], ends = [9]}> : (tensor<9xf32>) -> tensor<1xf32>
  %h = "onnx.SliceV1"(%x) <{starts = [7], ends = [8]}> : (tensor<9xf32>) -> tensor<1xf32>
  %g = "onnx.SliceV1"(%x) <{starts = [6], ends = [7]}> : (tensor<9xf32>) -> tensor<1xf32>
  %f = "onnx.SliceV1"(%x) <{starts = [5], ends = [6]}> : (tensor<9xf32>) -> tensor<1xf32>
  %e = "onnx.SliceV1"(%x) <{starts = [4], ends = [5]}> : (tensor<9xf32>) -> tensor<1xf32>
  %d = "onnx.SliceV1"(%x) <{starts = [3], ends = [4]}> : (tensor<9xf32>) -> tensor<1xf32>
  %c = "onnx.SliceV1"(%x) <{starts = [2], ends = [3]}> : (tensor<9xf32>) -> tensor<1xf32>
  %b = "onnx.SliceV1"(%x) <{starts = [1], ends = [2]}> : (tensor<9xf32>) -> tensor<1xf32>
  %a = "onnx.SliceV1"(%x) <{starts = [0], ends = [1]}> : (tensor<9xf32>) -> tensor<1xf32>
  return %a, %b, %c, %d, %e, %f, %g, %h, %i : tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>
}
