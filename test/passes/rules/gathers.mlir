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

// CHECK-LABEL: @no_squeeze_unit_gather__repeats(
// CHECK: "onnx.Gather"
func.func @no_squeeze_unit_gather__repeats(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %c0_0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %y = "onnx.Gather"(%x, %c0_0) <{axis = 1 : si64}> : (tensor<?x1xf32>, tensor<2xi64>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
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

// CHECK-LABEL: @no_slice_for_gather__through_zero(
// CHECK: "onnx.Gather"
func.func @no_slice_for_gather__through_zero(%x: tensor<6xf32>) -> tensor<3xf32> {
  %cm1_0_1 = onnx.Constant dense<[-1, 0, 1]> : tensor<3xi64>
  %y = "onnx.Gather"(%x, %cm1_0_1) : (tensor<6xf32>, tensor<3xi64>) -> tensor<3xf32>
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

// CHECK-LABEL: @no_slice_for_gather_elements__diagonal(
// CHECK: "onnx.GatherElements"
func.func @no_slice_for_gather_elements__diagonal(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %k0 = onnx.Constant dense<[[0], [1]]> : tensor<2x1xi64>
  %y = "onnx.GatherElements"(%x, %k0) <{axis = 1 : si64}> : (tensor<2x2xf32>, tensor<2x1xi64>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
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
