// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @invert_comparison(
// CHECK: "onnx.GreaterOrEqual"(%x,
func.func @invert_comparison(%x: tensor<?xi64>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.Less"(%x, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi1>
  %1 = "onnx.Not"(%0) : (tensor<?xi1>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_invert_comparison__nan(
// CHECK: "onnx.Not"
func.func @no_invert_comparison__nan(%x: tensor<?xf32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Less"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Not"(%0) : (tensor<?xi1>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_invert_comparison__old_opset(
// CHECK: "onnx.Not"
func.func @no_invert_comparison__old_opset(%x: tensor<?xi64>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 11}} {
  %c0 = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.Less"(%x, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi1>
  %1 = "onnx.Not"(%0) : (tensor<?xi1>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_invert_comparison__equal(
// CHECK: "onnx.Not"
func.func @no_invert_comparison__equal(%x: tensor<4xi64>, %y: tensor<4xi64>) -> tensor<4xi1> {
  %0 = "onnx.Equal"(%x, %y) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
  %1 = "onnx.Not"(%0) : (tensor<4xi1>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// -----

// CHECK-LABEL: @cast_nonzero_test(
// CHECK: "onnx.Cast"(%x) <{to = i1}>
func.func @cast_nonzero_test(%x: tensor<?xf32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Equal"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Not"(%0) : (tensor<?xi1>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_cast_nonzero_test__other_number(
// CHECK: "onnx.Not"
func.func @no_cast_nonzero_test__other_number(%x: tensor<?xi64>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.Equal"(%x, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi1>
  %1 = "onnx.Not"(%0) : (tensor<?xi1>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @fuse_comparisons(
// CHECK: "onnx.LessOrEqual"(%x,
func.func @fuse_comparisons(%x: tensor<?xf32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Equal"(%c0, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xi1>
  %1 = "onnx.Less"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %2 = "onnx.Or"(%0, %1) : (tensor<?xi1>, tensor<?xi1>) -> tensor<?xi1>
  return %2 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_fuse_comparisons__other_operands(
// CHECK: "onnx.Or"
func.func @no_fuse_comparisons__other_operands(%x: tensor<?xf32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Equal"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Less"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %2 = "onnx.Or"(%0, %1) : (tensor<?xi1>, tensor<?xi1>) -> tensor<?xi1>
  return %2 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @resolve_flag_comparison__false(
// CHECK: "onnx.Not"(%x)
func.func @resolve_flag_comparison__false(%x: tensor<?xi1>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<false> : tensor<i1>
  %0 = "onnx.Equal"(%x, %c0) : (tensor<?xi1>, tensor<i1>) -> tensor<?xi1>
  return %0 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @resolve_flag_comparison__cast(
// CHECK: "onnx.Not"(%x)
func.func @resolve_flag_comparison__cast(%x: tensor<?xi1>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?xi1>) -> tensor<?xf32>
  %1 = "onnx.Less"(%c0, %0) : (tensor<f32>, tensor<?xf32>) -> tensor<?xi1>
  %2 = "onnx.Not"(%1) : (tensor<?xi1>) -> tensor<?xi1>
  return %2 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @resolve_flag_comparison__cast_to_bool(
// CHECK: "onnx.Cast"(%x)
// CHECK: "onnx.Not"
func.func @resolve_flag_comparison__cast_to_bool(%x: tensor<?xf32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<false> : tensor<i1>
  %0 = "onnx.Cast"(%x) <{to = i1}> : (tensor<?xf32>) -> tensor<?xi1>
  %1 = "onnx.Equal"(%0, %c0) : (tensor<?xi1>, tensor<i1>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_resolve_flag_comparison__broadcasts(
// CHECK: "onnx.Equal"
func.func @no_resolve_flag_comparison__broadcasts(%x: tensor<?xi1>) -> tensor<1x?xi1> {
  %c0 = onnx.Constant dense<[[false]]> : tensor<1x1xi1>
  %0 = "onnx.Equal"(%x, %c0) : (tensor<?xi1>, tensor<1x1xi1>) -> tensor<1x?xi1>
  return %0 : tensor<1x?xi1>
}

// -----

// CHECK-LABEL: @no_resolve_flag_comparison__may_broadcast(
// CHECK: "onnx.Equal"
func.func @no_resolve_flag_comparison__may_broadcast(%x: tensor<?xi1>) -> tensor<3xi1> {
  %c0 = onnx.Constant dense<[false, false, false]> : tensor<3xi1>
  %0 = "onnx.Equal"(%x, %c0) : (tensor<?xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// -----

// CHECK-LABEL: @no_resolve_flag_comparison__variable(
// CHECK: "onnx.Less"
func.func @no_resolve_flag_comparison__variable(%x: tensor<4xi1>, %y: tensor<4xf32>) -> tensor<4xi1> {
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<4xi1>) -> tensor<4xf32>
  %1 = "onnx.Less"(%0, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// -----

// CHECK-LABEL: @no_resolve_flag_comparison__always_false(
// CHECK: "onnx.Greater"
func.func @no_resolve_flag_comparison__always_false(%x: tensor<?xi1>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?xi1>) -> tensor<?xf32>
  %1 = "onnx.Greater"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_resolve_flag_comparison__unknown_type(
// CHECK: "onnx.Greater"
func.func private @no_resolve_flag_comparison__unknown_type(%x: tensor<?x!onnx.Unknown>) -> tensor<?xi1> attributes {onnx.domain = "local"} {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x!onnx.Unknown>) -> tensor<?xf32>
  %1 = "onnx.Greater"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @factor_out_not(
// CHECK: "onnx.Or"(%x, %y)
// CHECK: "onnx.Not"
func.func @factor_out_not(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  %0 = "onnx.Not"(%x) : (tensor<4xi1>) -> tensor<4xi1>
  %1 = "onnx.Not"(%y) : (tensor<4xi1>) -> tensor<4xi1>
  %2 = "onnx.And"(%0, %1) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}

// -----

// CHECK-LABEL: @no_factor_out_not__shared(
// CHECK: "onnx.And"
func.func @no_factor_out_not__shared(%x: tensor<4xi1>, %y: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %0 = "onnx.Not"(%x) : (tensor<4xi1>) -> tensor<4xi1>
  %1 = "onnx.Not"(%y) : (tensor<4xi1>) -> tensor<4xi1>
  %2 = "onnx.And"(%0, %1) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0, %2 : tensor<4xi1>, tensor<4xi1>
}

// -----

// CHECK-LABEL: @swap_where_arms(
// CHECK: "onnx.Where"(%c, %y, %x)
func.func @swap_where_arms(%x: tensor<4xf32>, %y: tensor<4xf32>, %c: tensor<4xi1>) -> tensor<4xf32> {
  %0 = "onnx.Not"(%c) : (tensor<4xi1>) -> tensor<4xi1>
  %1 = "onnx.Where"(%0, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_swap_where_arms__plain(
// CHECK: "onnx.Where"(%c, %x, %y)
func.func @no_swap_where_arms__plain(%x: tensor<4xf32>, %y: tensor<4xf32>, %c: tensor<4xi1>) -> tensor<4xf32> {
  %0 = "onnx.Where"(%c, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_swap_where_arms__negative_zero_first(
// CHECK: "onnx.Not"
func.func @no_swap_where_arms__negative_zero_first(%c: tensor<?xi1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<-0.0> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Not"(%c) : (tensor<?xi1>) -> tensor<?xi1>
  %1 = "onnx.Where"(%0, %c0, %c1) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Reciprocal"(%1) : (tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_decided_where(
// CHECK: "onnx.Neg"(%x)
func.func @drop_decided_where(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<false> : tensor<i1>
  %c1 = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Where"(%c0, %c1, %x) : (tensor<i1>, tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_decided_where__equal_arms(
// CHECK: "onnx.Expand"(%x,
func.func @drop_decided_where__equal_arms(%x: tensor<4xf32>, %c: tensor<2x4xi1>) -> tensor<2x4xf32> {
  %0 = "onnx.Where"(%c, %x, %x) : (tensor<2x4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_drop_decided_where__may_broadcast(
// CHECK: "onnx.Where"
func.func @no_drop_decided_where__may_broadcast(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<true> : tensor<i1>
  %0 = "onnx.Where"(%c0, %x, %y) : (tensor<i1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_nested_wheres(
// CHECK: "onnx.Where"(%c, %x, %y)
func.func @fuse_nested_wheres(%x: tensor<4xf32>, %y: tensor<4xf32>, %c: tensor<4xi1>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<7.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %c0, %y) : (tensor<4xi1>, tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Where"(%c, %x, %0) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_nested_wheres__skipped_arm_broadcasts(
// CHECK: "onnx.Where"
// CHECK: "onnx.Where"
func.func @no_fuse_nested_wheres__skipped_arm_broadcasts(%x: tensor<4xf32>, %y: tensor<2x4xf32>, %c: tensor<4xi1>) -> tensor<2x4xf32> {
  %c0 = onnx.Constant dense<7.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "onnx.Where"(%c, %0, %c0) : (tensor<4xi1>, tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_nested_wheres__other_condition(
// CHECK: "onnx.Where"(%d,
// CHECK: "onnx.Where"(%c,
func.func @no_fuse_nested_wheres__other_condition(%x: tensor<4xf32>, %y: tensor<4xf32>, %c: tensor<4xi1>, %d: tensor<4xi1>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<7.0> : tensor<f32>
  %0 = "onnx.Where"(%d, %c0, %y) : (tensor<4xi1>, tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Where"(%c, %x, %0) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_nested_wheres__skipped_arm_may_broadcast(
// CHECK: "onnx.Where"
// CHECK: "onnx.Where"
func.func @no_fuse_nested_wheres__skipped_arm_may_broadcast(%x: tensor<1xf32>, %y: tensor<?xf32>, %c: tensor<1xi1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<7.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %x, %y) : (tensor<1xi1>, tensor<1xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Where"(%c, %0, %c0) : (tensor<1xi1>, tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @cast_where_condition(
// CHECK: "onnx.Cast"(%c)
func.func @cast_where_condition(%c: tensor<?xi1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cast_where_condition__reversed(
// CHECK: "onnx.Where"
func.func @no_cast_where_condition__reversed(%c: tensor<?xi1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cast_where_condition__negative_zero(
// CHECK: onnx.Where
func.func @no_cast_where_condition__negative_zero(%c: tensor<?xi1>) -> tensor<?xf32> {
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %zero = onnx.Constant dense<-0.0> : tensor<f32>
  %w = "onnx.Where"(%c, %one, %zero) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %y = "onnx.Reciprocal"(%w) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cast_where_condition__nonzero_otherwise(
// CHECK: "onnx.Where"
func.func @no_cast_where_condition__nonzero_otherwise(%c: tensor<?xi1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cast_where_condition__other_number(
// CHECK: "onnx.Where"
func.func @no_cast_where_condition__other_number(%c: tensor<?xi1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no complex numbers
// CHECK-LABEL: @no_cast_where_condition__complex(
// CHECK: "onnx.Where"
func.func @no_cast_where_condition__complex(%c: tensor<?xi1>) -> tensor<?xcomplex<f32>> {
  %c0 = onnx.Constant dense<(1.0,0.0)> : tensor<complex<f32>>
  %c1 = onnx.Constant dense<(0.0,0.0)> : tensor<complex<f32>>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<complex<f32>>, tensor<complex<f32>>) -> tensor<?xcomplex<f32>>
  return %0 : tensor<?xcomplex<f32>>
}

// -----

// CHECK-LABEL: @no_swap_where_arms__negative_zero(
// CHECK: "onnx.Where"(%n, %one, %zero)
func.func @no_swap_where_arms__negative_zero(%c: tensor<?xi1> {onnx.dim_params = "0:N"}) -> tensor<?xf32> {
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %zero = onnx.Constant dense<-0.0> : tensor<f32>
  %n = "onnx.Not"(%c) : (tensor<?xi1>) -> tensor<?xi1>
  %w = "onnx.Where"(%n, %one, %zero) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %y = "onnx.Reciprocal"(%w) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
