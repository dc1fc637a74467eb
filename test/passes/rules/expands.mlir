// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @tile_to_expand(
// CHECK: "onnx.Expand"(%x,
func.func @tile_to_expand(%x: tensor<1x3xf32>) -> tensor<4x3xf32> {
  %r = onnx.Constant dense<[4, 1]> : tensor<2xi64>
  %y = "onnx.Tile"(%x, %r) : (tensor<1x3xf32>, tensor<2xi64>) -> tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: @no_tile_to_expand__repeats_a_longer_axis(
// CHECK: "onnx.Tile"
func.func @no_tile_to_expand__repeats_a_longer_axis(%x: tensor<1x3xf32>) -> tensor<1x6xf32> {
  %r = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %y = "onnx.Tile"(%x, %r) : (tensor<1x3xf32>, tensor<2xi64>) -> tensor<1x6xf32>
  return %y : tensor<1x6xf32>
}

// -----

// CHECK-LABEL: @expand_to_view(
// CHECK: dense<[0, 1]>
// CHECK-NEXT: "onnx.Unsqueeze"(%x,
func.func @expand_to_view(%x: tensor<3xf32>) -> tensor<1x1x3xf32> {
  %s = onnx.Constant dense<1> : tensor<3xi64>
  %y = "onnx.Expand"(%x, %s) : (tensor<3xf32>, tensor<3xi64>) -> tensor<1x1x3xf32>
  return %y : tensor<1x1x3xf32>
}

// -----

// CHECK-LABEL: @no_expand_to_view__grows(
// CHECK: "onnx.Expand"
func.func @no_expand_to_view__grows(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[2, 1]> : tensor<2xi64>
  %y = "onnx.Expand"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_expands(
// CHECK: dense<[2, 3]>
// CHECK-NEXT: "onnx.Expand"(%x,
// CHECK-NEXT: Return
func.func @fuse_expands(%x: tensor<1x1xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[2, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %a = "onnx.Expand"(%x, %s) : (tensor<1x1xf32>, tensor<2xi64>) -> tensor<2x1xf32>
  %y = "onnx.Expand"(%a, %t) : (tensor<2x1xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_expands__two_computed_targets(
// CHECK: "onnx.Expand"
// CHECK: "onnx.Expand"
func.func @no_fuse_expands__two_computed_targets(%x: tensor<1x1xf32>, %p: tensor<?x1xf32> {onnx.dim_params = "0:N"}, %q: tensor<1x?xf32> {onnx.dim_params = "1:M"}) -> tensor<?x?xf32> {
  %s = "onnx.Shape"(%p) : (tensor<?x1xf32>) -> tensor<2xi64>
  %t = "onnx.Shape"(%q) : (tensor<1x?xf32>) -> tensor<2xi64>
  %a = "onnx.Expand"(%x, %s) : (tensor<1x1xf32>, tensor<2xi64>) -> tensor<?x1xf32>
  %y = "onnx.Expand"(%a, %t) : (tensor<?x1xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @repeat_by_gather(
// CHECK: dense<[0, 0, 0, 1, 1, 1]>
// CHECK-NEXT: "onnx.Gather"(%x,
// CHECK-NEXT: Return
func.func @repeat_by_gather(%x: tensor<2x?x4xf32> {onnx.dim_params = "1:S"}) -> tensor<6x?x4xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 3, 1, 1]> : tensor<4xi64>
  %t = onnx.Constant dense<[6, -1, 4]> : tensor<3xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2x?x4xf32>, tensor<1xi64>) -> tensor<2x1x?x4xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<2x1x?x4xf32>, tensor<4xi64>) -> tensor<2x3x?x4xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<2x3x?x4xf32>, tensor<3xi64>) -> tensor<6x?x4xf32>
  return %y : tensor<6x?x4xf32>
}

// -----

// CHECK-LABEL: @repeat_by_gather__as_a_whole(
// CHECK: dense<[0, 1, 0, 1, 0, 1]>
// CHECK-NEXT: "onnx.Gather"(%x,
func.func @repeat_by_gather__as_a_whole(%x: tensor<2x?x4xf32> {onnx.dim_params = "1:S"}) -> tensor<6x?x4xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %s = onnx.Constant dense<[3, 1, 1, 1]> : tensor<4xi64>
  %t = onnx.Constant dense<[6, -1, 4]> : tensor<3xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2x?x4xf32>, tensor<1xi64>) -> tensor<1x2x?x4xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<1x2x?x4xf32>, tensor<4xi64>) -> tensor<3x2x?x4xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<3x2x?x4xf32>, tensor<3xi64>) -> tensor<6x?x4xf32>
  return %y : tensor<6x?x4xf32>
}

// -----

// CHECK-LABEL: @repeat_by_gather__long_static_slices(
// CHECK: dense<[0, 0, 1, 1]>
// CHECK-NEXT: "onnx.Gather"(%x,
func.func @repeat_by_gather__long_static_slices(%x: tensor<2x32xf32>) -> tensor<4x32xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 2, 1]> : tensor<3xi64>
  %t = onnx.Constant dense<[4, 32]> : tensor<2xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2x32xf32>, tensor<1xi64>) -> tensor<2x1x32xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<2x1x32xf32>, tensor<3xi64>) -> tensor<2x2x32xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<2x2x32xf32>, tensor<2xi64>) -> tensor<4x32xf32>
  return %y : tensor<4x32xf32>
}

// -----

// CHECK-LABEL: @no_repeat_by_gather__single_elements(
// CHECK: "onnx.Expand"
func.func @no_repeat_by_gather__single_elements(%x: tensor<?x2xf32> {onnx.dim_params = "0:N"}) -> tensor<?x6xf32> {
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 1, 3]> : tensor<3xi64>
  %t = onnx.Constant dense<[-1, 6]> : tensor<2xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<?x2xf32>, tensor<1xi64>) -> tensor<?x2x1xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<?x2x1xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x6xf32>
  return %y : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @no_repeat_by_gather__two_axes_change(
// CHECK: "onnx.Expand"
func.func @no_repeat_by_gather__two_axes_change(%x: tensor<2x32xf32>) -> tensor<8x16xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 2, 1]> : tensor<3xi64>
  %t = onnx.Constant dense<[8, 16]> : tensor<2xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2x32xf32>, tensor<1xi64>) -> tensor<2x1x32xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<2x1x32xf32>, tensor<3xi64>) -> tensor<2x2x32xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<2x2x32xf32>, tensor<2xi64>) -> tensor<8x16xf32>
  return %y : tensor<8x16xf32>
}

// -----

// CHECK-LABEL: @no_repeat_by_gather__axis_of_unknown_size(
// CHECK: "onnx.Expand"
func.func @no_repeat_by_gather__axis_of_unknown_size(%x: tensor<?x32xf32>) -> tensor<?x32xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 2, 1]> : tensor<3xi64>
  %t = onnx.Constant dense<[-1, 32]> : tensor<2xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<?x32xf32>, tensor<1xi64>) -> tensor<?x1x32xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<?x1x32xf32>, tensor<3xi64>) -> tensor<?x2x32xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<?x2x32xf32>, tensor<2xi64>) -> tensor<?x32xf32>
  return %y : tensor<?x32xf32>
}

// -----

// CHECK-LABEL: @no_repeat_by_gather__too_many_indices(
// CHECK: "onnx.Expand"
func.func @no_repeat_by_gather__too_many_indices(%x: tensor<2x32xf32>) -> tensor<130x32xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 65, 1]> : tensor<3xi64>
  %t = onnx.Constant dense<[130, 32]> : tensor<2xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2x32xf32>, tensor<1xi64>) -> tensor<2x1x32xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<2x1x32xf32>, tensor<3xi64>) -> tensor<2x65x32xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<2x65x32xf32>, tensor<2xi64>) -> tensor<130x32xf32>
  return %y : tensor<130x32xf32>
}

// -----

// CHECK-LABEL: @no_repeat_by_gather__another_axis_is_repeated(
// CHECK: "onnx.Expand"
func.func @no_repeat_by_gather__another_axis_is_repeated(%x: tensor<2x32xf32>) -> tensor<4x32xf32> {
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 1, 2]> : tensor<3xi64>
  %t = onnx.Constant dense<[4, 32]> : tensor<2xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2x32xf32>, tensor<1xi64>) -> tensor<2x32x1xf32>
  %e = "onnx.Expand"(%u, %s) : (tensor<2x32x1xf32>, tensor<3xi64>) -> tensor<2x32x2xf32>
  %y = "onnx.Reshape"(%e, %t) : (tensor<2x32x2xf32>, tensor<2xi64>) -> tensor<4x32xf32>
  return %y : tensor<4x32xf32>
}

// -----

// CHECK-LABEL: @absorb_expand(
// CHECK-NEXT: "onnx.Add"(%x, %z)
func.func @absorb_expand(%x: tensor<3xf32>, %z: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x3xf32> {
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Add"(%e, %z) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @absorb_expand__of_a_fill(
// CHECK-NEXT: dense<2.0> : tensor<f32>
// CHECK-NEXT: "onnx.Sub"
func.func @absorb_expand__of_a_fill(%z: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x3xf32> {
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %e = "onnx.ConstantOfShape"(%s) <{value = dense<2.0> : tensor<1xf32>}> : (tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Sub"(%e, %z) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @absorb_expand__of_the_default_fill(
// CHECK-NEXT: dense<0.0> : tensor<f32>
// CHECK-NEXT: "onnx.Less"
func.func @absorb_expand__of_the_default_fill(%z: tensor<?x3xf32>) -> tensor<?x3xi1> {
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %e = "onnx.ConstantOfShape"(%s) : (tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Less"(%e, %z) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xi1>
  return %y : tensor<?x3xi1>
}

// -----

// CHECK-LABEL: @no_absorb_expand__only_it_has_the_size(
// CHECK: "onnx.Add"(%e, %x)
func.func @no_absorb_expand__only_it_has_the_size(%x: tensor<3xf32>, %z: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Add"(%e, %x) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  return %y, %e : tensor<?x3xf32>, tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_absorb_expand__other_operand_has_size_one(
// CHECK: "onnx.Add"(%e, %x)
func.func @no_absorb_expand__other_operand_has_size_one(%x: tensor<1x3xf32>, %z: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<1x3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Add"(%e, %x) : (tensor<?x3xf32>, tensor<1x3xf32>) -> tensor<?x3xf32>
  return %y, %e : tensor<?x3xf32>, tensor<?x3xf32>
}

// -----

// NOT-RUNNABLE: a fill must have one element
// CHECK-LABEL: @no_absorb_expand__fill_of_two_elements(
// CHECK: "onnx.Less"(%e, %z)
func.func @no_absorb_expand__fill_of_two_elements(%z: tensor<?x2xf32>) -> (tensor<?x2xi1>, tensor<?x2xf32>) {
  %s = "onnx.Shape"(%z) : (tensor<?x2xf32>) -> tensor<2xi64>
  %e = "onnx.ConstantOfShape"(%s) <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : (tensor<2xi64>) -> tensor<?x2xf32>
  %y = "onnx.Less"(%e, %z) : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xi1>
  return %y, %e : tensor<?x2xi1>, tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @absorb_expand_in_matmul(
// CHECK-NEXT: "onnx.MatMul"(%x, %z)
func.func @absorb_expand_in_matmul(%x: tensor<1x2x3xf32>, %z: tensor<?x3x4xf32> {onnx.dim_params = "0:N"}) -> tensor<?x2x4xf32> {
  %k = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %n = "onnx.Shape"(%z) <{end = 1 : si64}> : (tensor<?x3x4xf32>) -> tensor<1xi64>
  %s = "onnx.Concat"(%n, %k) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<1x2x3xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  %y = "onnx.MatMul"(%e, %z) : (tensor<?x2x3xf32>, tensor<?x3x4xf32>) -> tensor<?x2x4xf32>
  return %y : tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_expand_in_matmul__inner_axis(
// CHECK: "onnx.Expand"
func.func @no_absorb_expand_in_matmul__inner_axis(%x: tensor<2x1xf32>, %z: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %s = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<2x1xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %y = "onnx.MatMul"(%e, %z) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_expand_in_matmul__only_it_has_the_batch(
// CHECK: "onnx.MatMul"(%e, %w)
func.func @no_absorb_expand_in_matmul__only_it_has_the_batch(%x: tensor<1x2x3xf32>, %w: tensor<3x4xf32>, %z: tensor<?x1x1xf32>) -> tensor<?x2x4xf32> {
  %s = "onnx.Shape"(%z) : (tensor<?x1x1xf32>) -> tensor<3xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<1x2x3xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  %y = "onnx.MatMul"(%e, %w) : (tensor<?x2x3xf32>, tensor<3x4xf32>) -> tensor<?x2x4xf32>
  return %y : tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_expand_in_matmul__other_operand_is_a_vector(
// CHECK: "onnx.MatMul"(%e, %v)
func.func @no_absorb_expand_in_matmul__other_operand_is_a_vector(%x: tensor<2x3xf32>, %v: tensor<3xf32>) -> tensor<4x2xf32> {
  %s = onnx.Constant dense<[4, 2, 3]> : tensor<3xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<2x3xf32>, tensor<3xi64>) -> tensor<4x2x3xf32>
  %y = "onnx.MatMul"(%e, %v) : (tensor<4x2x3xf32>, tensor<3xf32>) -> tensor<4x2xf32>
  return %y : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: @sink_expand(
// CHECK-NOT: Expand
// CHECK: "onnx.Cast"(%mask)
// CHECK-NOT: Expand
func.func @sink_expand(%mask: tensor<?x1x?xi64> {onnx.dim_params = "0:N,2:S"}, %z: tensor<?x?x?xf32> {onnx.dim_params = "0:N,1:S,2:S"}) -> tensor<?x?x?xf32> {
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %low = onnx.Constant dense<-9.0> : tensor<f32>
  %s = "onnx.Shape"(%z) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %e = "onnx.Expand"(%mask, %s) : (tensor<?x1x?xi64>, tensor<3xi64>) -> tensor<?x?x?xi64>
  %c = "onnx.Cast"(%e) <{to = f32}> : (tensor<?x?x?xi64>) -> tensor<?x?x?xf32>
  %i = "onnx.Sub"(%one, %c) : (tensor<f32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %b = "onnx.Cast"(%i) <{to = i1}> : (tensor<?x?x?xf32>) -> tensor<?x?x?xi1>
  %w = "onnx.Where"(%b, %low, %i) : (tensor<?x?x?xi1>, tensor<f32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %y = "onnx.Add"(%z, %w) : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @sink_expand__one_target_at_a_time(
// CHECK: "onnx.Add"(%x, %z)
// CHECK: dense<[2, 3]>
func.func @sink_expand__one_target_at_a_time(%x: tensor<1x1xf32>, %z: tensor<1x1xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[2, 1]> : tensor<2xi64>
  %t = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %a = "onnx.Expand"(%x, %s) : (tensor<1x1xf32>, tensor<2xi64>) -> tensor<2x1xf32>
  %b = "onnx.Expand"(%z, %t) : (tensor<1x1xf32>, tensor<2xi64>) -> tensor<1x3xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @sink_expand__float_division(
// CHECK: "onnx.Div"(%z, %x)
func.func @sink_expand__float_division(%x: tensor<3xf32>, %z: tensor<3xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %y = "onnx.Div"(%z, %e) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @sink_expand__shared_one_stays(
// CHECK: "onnx.Add"(%a, %z)
func.func @sink_expand__shared_one_stays(%x: tensor<1x3xf32>, %z: tensor<1x3xf32>) -> (tensor<4x2x3xf32>, tensor<2x3xf32>) {
  %s = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %t = onnx.Constant dense<[4, 1, 3]> : tensor<3xi64>
  %a = "onnx.Expand"(%x, %s) : (tensor<1x3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %b = "onnx.Expand"(%z, %t) : (tensor<1x3xf32>, tensor<3xi64>) -> tensor<4x1x3xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<2x3xf32>, tensor<4x1x3xf32>) -> tensor<4x2x3xf32>
  return %y, %a : tensor<4x2x3xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_sink_expand__shared(
// CHECK: "onnx.Neg"(%e)
func.func @no_sink_expand__shared(%x: tensor<3xf32>, %z: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Neg"(%e) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y, %e : tensor<?x3xf32>, tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_sink_expand__integer_division(
// CHECK: "onnx.Div"(%e,
func.func @no_sink_expand__integer_division(%x: tensor<3xi64>, %z: tensor<?x3xf32>) -> tensor<?x3xi64> {
  %k = onnx.Constant dense<2> : tensor<i64>
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<3xi64>, tensor<2xi64>) -> tensor<?x3xi64>
  %y = "onnx.Div"(%e, %k) : (tensor<?x3xi64>, tensor<i64>) -> tensor<?x3xi64>
  return %y : tensor<?x3xi64>
}

// -----

// CHECK-LABEL: @no_sink_expand__users_join_too_far_down(
// CHECK: "onnx.Exp"(%e)
func.func @no_sink_expand__users_join_too_far_down(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %a = "onnx.Exp"(%e) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = "onnx.Sin"(%e) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c = "onnx.Tanh"(%a) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %d = "onnx.Cos"(%b) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "onnx.Add"(%c, %d) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_absorb_expand__zero_divisor(
// CHECK: onnx.ConstantOfShape
func.func @no_absorb_expand__zero_divisor(%x: tensor<?xi64>) -> tensor<?xi64> {
  %s = "onnx.Shape"(%x) : (tensor<?xi64>) -> tensor<1xi64>
  %z = "onnx.ConstantOfShape"(%s) <{value = dense<0> : tensor<1xi64>}> : (tensor<1xi64>) -> tensor<?xi64>
  %y = "onnx.Div"(%x, %z) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  return %y : tensor<?xi64>
}

// -----

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_sink_expand__fill_is_an_attribute_reference(
// CHECK: onnx.ConstantOfShape
// CHECK-NEXT: onnx.Add
func.func private @no_sink_expand__fill_is_an_attribute_reference(%x: tensor<*xf32>, %s: tensor<1xi64>) -> tensor<*xf32> attributes {onnx.domain = "local"} {
  %fill = "onnx.ConstantOfShape"(%s) <{value = #onnx.ref<"value", TENSOR>}> : (tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Add"(%x, %fill) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: such an op can only stand in a branch that is never taken
// CHECK-LABEL: @no_tile_to_expand__too_few_repeats(
// CHECK: "onnx.Tile"
func.func @no_tile_to_expand__too_few_repeats(%x: tensor<1x1xf32>, %repeats: tensor<1xi64>) -> tensor<*xf32> {
  %y = "onnx.Tile"(%x, %repeats) : (tensor<1x1xf32>, tensor<1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
