// RUN: onnx-opt --opset=10 --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --opset=10 %s

// CHECK-LABEL: @count_axis_from_front(
// CHECK: axis = 1
func.func @count_axis_from_front(%x: tensor<?x3xf32>) -> tensor<?x6xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Concat"(%x, %x) <{axis = -1 : si64}> : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x6xf32>
  onnx.Return %y : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @count_axes_from_front(
// CHECK: axes = [1, 3]
func.func @count_axes_from_front(%x: tensor<?x3xf32>) -> tensor<?x1x3x1xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %a = onnx.Constant dense<[-3, -1]> : tensor<2xi64>
  %y = "onnx.Unsqueeze"(%x, %a) : (tensor<?x3xf32>, tensor<2xi64>) -> tensor<?x1x3x1xf32>
  onnx.Return %y : tensor<?x1x3x1xf32>
}

// -----

// CHECK-LABEL: @count_indices_from_front(
// CHECK: onnx.Shape
// CHECK: onnx.Add
// CHECK: "onnx.Gather"(%x
func.func @count_indices_from_front(%x: tensor<?x3xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %i = onnx.Constant dense<-1> : tensor<i64>
  %y = "onnx.Gather"(%x, %i) : (tensor<?x3xf32>, tensor<i64>) -> tensor<3xf32>
  onnx.Return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_count_indices_from_front__not_negative(
// CHECK-NOT: onnx.Add
// CHECK: onnx.Gather
func.func @no_count_indices_from_front__not_negative(%x: tensor<?x3xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %i = onnx.Constant dense<0> : tensor<i64>
  %y = "onnx.Gather"(%x, %i) : (tensor<?x3xf32>, tensor<i64>) -> tensor<3xf32>
  onnx.Return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @give_gemm_a_bias(
// CHECK: "onnx.Gemm"(%x, %w, %
func.func @give_gemm_a_bias(%x: tensor<?x3xf32>, %w: tensor<3x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Gemm"(%x, %w) <{alpha = 2.0 : f32}> : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  onnx.Return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @equate_floats(
// CHECK: onnx.IsNaN
// CHECK: onnx.Not
func.func @equate_floats(%x: tensor<?x3xf32>) -> tensor<?x3xi1> attributes {onnx.opsets = {ai.onnx = 13}} {
  %z = onnx.Constant dense<0.0> : tensor<f32>
  %y = "onnx.Equal"(%x, %z) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  onnx.Return %y : tensor<?x3xi1>
}

// -----

// CHECK-LABEL: @no_equate_floats__integers(
// CHECK: onnx.Cast
// CHECK: onnx.Equal
func.func @no_equate_floats__integers(%0: tensor<?xi8>, %1: tensor<?xi8>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Equal"(%0, %1) : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi1>
  onnx.Return %2 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @round_by_floor(
// CHECK: onnx.Floor
func.func @round_by_floor(%i: tensor<?xi64>, %x: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %h = onnx.Constant dense<0.5> : tensor<f32>
  %f = "onnx.Cast"(%i) <{to = f32}> : (tensor<?xi64>) -> tensor<?xf32>
  %g = "onnx.Add"(%f, %h) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %y = "onnx.Round"(%g) : (tensor<?xf32>) -> tensor<?xf32>
  %z = "onnx.Round"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  onnx.Return %y, %z : tensor<?xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @clip_by_extremes(
// CHECK: onnx.Max
// CHECK: onnx.Min
func.func @clip_by_extremes(%x: tensor<?x3xf32>, %low: tensor<f32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Clip"(%x, %low) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @gather_elements_flat(
// CHECK: onnx.Reshape
// CHECK: onnx.Gather
func.func @gather_elements_flat(%x: tensor<2x3xf32>, %i: tensor<2x2xi64>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %j = "onnx.Neg"(%i) : (tensor<2x2xi64>) -> tensor<2x2xi64>
  %y = "onnx.GatherElements"(%x, %j) <{axis = 1 : si64}> : (tensor<2x3xf32>, tensor<2x2xi64>) -> tensor<2x2xf32>
  onnx.Return %y : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @rename_scatter(
// CHECK: "onnx.Scatter"
func.func @rename_scatter(%x: tensor<3xf32>, %i: tensor<1xi64>, %u: tensor<1xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %j = "onnx.Neg"(%i) : (tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.ScatterElements"(%x, %j, %u) : (tensor<3xf32>, tensor<1xi64>, tensor<1xf32>) -> tensor<3xf32>
  onnx.Return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @one_hot_by_comparison(
// CHECK: onnx.Equal
// CHECK: onnx.Gather
func.func @one_hot_by_comparison(%i: tensor<?xi64>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %d = onnx.Constant dense<2> : tensor<i64>
  %v = onnx.Constant dense<[3.0, 4.0]> : tensor<2xf32>
  %k = onnx.Constant dense<-2> : tensor<i64>
  %j = "onnx.Mul"(%i, %k) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %y = "onnx.OneHot"(%j, %d, %v) : (tensor<?xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x2xf32>
  onnx.Return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @range_by_non_zero(
// CHECK: onnx.NonZero
func.func @range_by_non_zero(%s: tensor<i64>, %e: tensor<i64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %d = onnx.Constant dense<-2> : tensor<i64>
  %y = "onnx.Range"(%s, %e, %d) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  onnx.Return %y : tensor<?xi64>
}

// -----

// CHECK-LABEL: @accumulate_by_doubling(
// CHECK-NOT: onnx.CumSum
// CHECK: onnx.Concat
func.func @accumulate_by_doubling(%x: tensor<?x5xf32>) -> tensor<?x5xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %a = onnx.Constant dense<-1> : tensor<i64>
  %y = "onnx.CumSum"(%x, %a) <{exclusive = 1 : si64, reverse = 1 : si64}> : (tensor<?x5xf32>, tensor<i64>) -> tensor<?x5xf32>
  onnx.Return %y : tensor<?x5xf32>
}

// -----

// CHECK-LABEL: @accumulate_by_doubling__inclusive(
// CHECK-NOT: onnx.ConstantOfShape
// CHECK: onnx.Add
func.func @accumulate_by_doubling__inclusive(%0: tensor<4xf32>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = onnx.Constant dense<0> : tensor<i64>
  %2 = "onnx.CumSum"(%0, %1) : (tensor<4xf32>, tensor<i64>) -> tensor<4xf32>
  onnx.Return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @accumulate_by_doubling__empty(
// CHECK-NOT: onnx.Concat
// CHECK: onnx.Return
func.func @accumulate_by_doubling__empty(%0: tensor<?x0xf32>) -> tensor<?x0xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = onnx.Constant dense<1> : tensor<i64>
  %2 = "onnx.CumSum"(%0, %1) <{exclusive = 1 : si64}> : (tensor<?x0xf32>, tensor<i64>) -> tensor<?x0xf32>
  onnx.Return %2 : tensor<?x0xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize__upsample(
// CHECK: onnx.ResizeV10
func.func @upgrade_resize__upsample(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %s = onnx.Constant dense<[1.0, 1.0, 2.0, 1.5]> : tensor<4xf32>
  %y = "onnx.Upsample"(%x, %s) : (tensor<1x2x4x5xf32>, tensor<4xf32>) -> tensor<1x2x8x7xf32>
  onnx.Return %y : tensor<1x2x8x7xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize__to_first_resize(
// CHECK: onnx.ResizeV10
func.func @upgrade_resize__to_first_resize(%0: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.Upsample"(%0, %1) : (tensor<1x1x2x2xf32>, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %2 : tensor<1x1x4x4xf32>
}

// -----

// expected-error @below {{opset 10 defines it differently}}
func.func @no_interpolate_by_gathers__cubic(%0: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "cubic"}> : (tensor<1x1x2x2xf32>, none, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// expected-error @below {{opset 10 defines it differently}}
func.func @no_interpolate_by_gathers__integers(%0: tensor<1x1x2x2xui8>) -> tensor<1x1x4x4xui8> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear"}> : (tensor<1x1x2x2xui8>, none, tensor<4xf32>) -> tensor<1x1x4x4xui8>
  onnx.Return %3 : tensor<1x1x4x4xui8>
}

// -----

// expected-error @below {{opset 10 defines it differently}}
func.func @no_interpolate_by_gathers__cropping(%0: tensor<2x2xf32>) -> tensor<4x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[0.0, 0.0, 1.0, 1.0]> : tensor<4xf32>
  %2 = onnx.Constant dense<2.0> : tensor<2xf32>
  %3 = "onnx.Resize"(%0, %1, %2) <{mode = "linear", coordinate_transformation_mode = "tf_crop_and_resize"}> : (tensor<2x2xf32>, tensor<4xf32>, tensor<2xf32>) -> tensor<4x4xf32>
  onnx.Return %3 : tensor<4x4xf32>
}

// -----

// expected-error @below {{opset 10 defines it differently}}
func.func @no_interpolate_by_gathers__other_transformation(%0: tensor<2x2xf32>) -> tensor<4x4xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = onnx.Constant dense<> : tensor<0xf32>
  %2 = onnx.Constant dense<2.0> : tensor<2xf32>
  %3 = "onnx.Resize"(%0, %1, %2) <{mode = "linear", coordinate_transformation_mode = "tf_half_pixel_for_nn"}> : (tensor<2x2xf32>, tensor<0xf32>, tensor<2xf32>) -> tensor<4x4xf32>
  onnx.Return %3 : tensor<4x4xf32>
}

// -----

// CHECK-LABEL: @no_downgrade_resize__shrinks(
// CHECK: onnx.Gather
func.func @no_downgrade_resize__shrinks(%0: tensor<1x1x4x4xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 0.5, 0.5]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear", coordinate_transformation_mode = "asymmetric"}> : (tensor<1x1x4x4xf32>, none, tensor<4xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %3 : tensor<1x1x2x2xf32>
}

// -----

// CHECK-LABEL: @no_downgrade_resize__fraction_from_sizes(
// CHECK: onnx.Gather
func.func @no_downgrade_resize__fraction_from_sizes(%0: tensor<1x1x3x3xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1, 1, 4, 4]> : tensor<4xi64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) <{mode = "linear", coordinate_transformation_mode = "asymmetric"}> : (tensor<1x1x3x3xf32>, none, none, tensor<4xi64>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// expected-error @below {{its image is empty}}
func.func @no_downgrade_resize__empty(%0: tensor<?x1x0x3xf32>) -> tensor<?x1x0x6xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear"}> : (tensor<?x1x0x3xf32>, none, tensor<4xf32>) -> tensor<?x1x0x6xf32>
  onnx.Return %3 : tensor<?x1x0x6xf32>
}

// -----

// CHECK-LABEL: @no_widen_integers__taken(
// CHECK: onnx.Gather"(%0,
func.func @no_widen_integers__taken(%0: tensor<3xi32>, %1: tensor<2xi64>) -> tensor<2xi32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Gather"(%0, %1) : (tensor<3xi32>, tensor<2xi64>) -> tensor<2xi32>
  onnx.Return %2 : tensor<2xi32>
}

// -----

// CHECK-LABEL: @widen_integers__other_operand(
// CHECK: onnx.Cast
// CHECK: onnx.TopK
func.func @widen_integers__other_operand(%0: tensor<3xi32>) -> tensor<2xi32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<2> : tensor<1xi64>
  %2, %3 = "onnx.TopK"(%0, %1) : (tensor<3xi32>, tensor<1xi64>) -> (tensor<2xi32>, tensor<*xi64>)
  onnx.Return %2 : tensor<2xi32>
}

// -----

// CHECK-LABEL: @no_respell_omitted_operands__older_resize(
// CHECK: onnx.ResizeV10
func.func @no_respell_omitted_operands__older_resize(%0: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) : (tensor<1x1x2x2xf32>, none, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// CHECK-LABEL: @sort_squeezed_axes(
// CHECK: axes = [0, 2]
func.func @sort_squeezed_axes(%0: tensor<1x2x1xf32>) -> (tensor<2xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[2, 0]> : tensor<2xi64>
  %2 = "onnx.Squeeze"(%0, %1) : (tensor<1x2x1xf32>, tensor<2xi64>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @sort_squeezed_axes__negative(
// CHECK: axes = [0, 2]
func.func @sort_squeezed_axes__negative(%0: tensor<1x2x1xf32>) -> (tensor<2xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[2, -3]> : tensor<2xi64>
  %2 = "onnx.Squeeze"(%0, %1) : (tensor<1x2x1xf32>, tensor<2xi64>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @clip_by_extremes__crossed_bounds(
// CHECK: onnx.Max
// CHECK: onnx.Min
func.func @clip_by_extremes__crossed_bounds(%0: tensor<3xf32>) -> (tensor<3xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<4.0> : tensor<f32>
  %2 = onnx.Constant dense<-1.0> : tensor<f32>
  %3 = "onnx.Clip"(%0, %1, %2) : (tensor<3xf32>, tensor<f32>, tensor<f32>) -> tensor<3xf32>
  onnx.Return %3 : tensor<3xf32>
}

// -----

// expected-error @below {{its scales change no size}}
func.func @no_interpolate_by_gathers__same_sizes(%0: tensor<2x3xf32>) -> (tensor<2x3xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1.0, 1.25]> : tensor<2xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear"}> : (tensor<2x3xf32>, none, tensor<2xf32>) -> tensor<2x3xf32>
  onnx.Return %3 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @clip_by_extremes__open_bound_of_halves(
// CHECK: onnx.Max
// CHECK: onnx.Min
func.func @clip_by_extremes__open_bound_of_halves(%0: tensor<?xf16>) -> (tensor<?xf16>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<0.0> : tensor<f16>
  %2 = "onnx.Clip"(%0, %1) {onnx.dim_params = ["0:N"]} : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  onnx.Return %2 : tensor<?xf16>
}

// -----

// expected-error @below {{the rank of an operand is unknown}}
func.func @no_squeeze_computed_axes__constant(%x: tensor<2x1xf32>, %s: tensor<?xi64>) -> (tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %a = onnx.Constant dense<-1> : tensor<1xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<2x1xf32>, tensor<?xi64>) -> tensor<*xf32>
  %y = "onnx.Squeeze"(%e, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return %y : tensor<*xf32>
}

// -----

// expected-error @below {{the rank of an operand is unknown}}
func.func @no_unsqueeze_computed_axes__constant(%x: tensor<2x1xf32>, %s: tensor<?xi64>) -> (tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %a = onnx.Constant dense<-1> : tensor<1xi64>
  %e = "onnx.Expand"(%x, %s) : (tensor<2x1xf32>, tensor<?xi64>) -> tensor<*xf32>
  %y = "onnx.Unsqueeze"(%e, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @gather_tuples_flat__no_batch(
// CHECK: "onnx.MatMul"
// CHECK-NOT: Add
// CHECK: "onnx.Gather"
func.func @gather_tuples_flat__no_batch(%x: tensor<3x4xf32>, %i: tensor<5x2xi64>) -> (tensor<5xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.GatherND"(%x, %i) : (tensor<3x4xf32>, tensor<5x2xi64>) -> tensor<5xf32>
  onnx.Return %y : tensor<5xf32>
}

// -----

// expected-error @below {{the sizes of its operand are not fixed}}
func.func @no_interpolate_by_gathers__axes_of_unknown_size(%x: tensor<2x2x?x?xf32>) -> (tensor<2x2x?x?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %s = onnx.Constant dense<2.0> : tensor<2xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) <{mode = "linear", axes = [2, 3]}> {onnx.dim_params = ["2:2*h,3:2*w"]} : (tensor<2x2x?x?xf32>, none, tensor<2xf32>) -> tensor<2x2x?x?xf32>
  onnx.Return %y : tensor<2x2x?x?xf32>
}

// -----

// CHECK-LABEL: @interpolate_by_gathers__scales_of_one(
// CHECK: onnx.Return %x
func.func @interpolate_by_gathers__scales_of_one(%x: tensor<1x1x2x2xf32>) -> (tensor<1x1x2x2xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<1.0> : tensor<4xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) <{mode = "linear", coordinate_transformation_mode = "align_corners"}> : (tensor<1x1x2x2xf32>, none, tensor<4xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %y : tensor<1x1x2x2xf32>
}

// -----

// CHECK-LABEL: @widen_integers__float_is_too_narrow(
// CHECK: "onnx.Pad{{.*}} : (tensor<4xf64>)
func.func @widen_integers__float_is_too_narrow(%x: tensor<4xi32>) -> (tensor<6xi32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %p = onnx.Constant dense<1> : tensor<2xi64>
  %y = "onnx.Pad"(%x, %p) <{mode = "edge"}> : (tensor<4xi32>, tensor<2xi64>) -> tensor<6xi32>
  onnx.Return %y : tensor<6xi32>
}
