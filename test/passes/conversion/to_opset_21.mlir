// RUN: onnx-opt --opset=21 --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --opset=21 %s

// CHECK-LABEL: @upgrade_softmax(
// CHECK: onnx.Flatten
// CHECK: onnx.Softmax
// CHECK: onnx.Reshape
func.func @upgrade_softmax(%x: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %y = "onnx.SoftmaxV11"(%x) : (tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  onnx.Return %y : tensor<?x3x?xf32>
}

// -----

// CHECK-LABEL: @upgrade_softmax__unit_axes(
// CHECK-NOT: onnx.Flatten
// CHECK: axis = 1
func.func @upgrade_softmax__unit_axes(%x: tensor<?x3x1xf32>) -> tensor<?x3x1xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %y = "onnx.SoftmaxV11"(%x) : (tensor<?x3x1xf32>) -> tensor<?x3x1xf32>
  onnx.Return %y : tensor<?x3x1xf32>
}

// -----

// NOT-RUNNABLE: The rank of the input is not known.
// CHECK-LABEL: @upgrade_softmax__unknown_rank(
// CHECK: onnx.Flatten
// CHECK: onnx.Softmax
// CHECK: onnx.Reshape
func.func @upgrade_softmax__unknown_rank(%0: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = "onnx.SoftmaxV11"(%0) <{axis = 1 : si64}> : (tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize(
// CHECK: "ceil"
// CHECK: "floor"
func.func @upgrade_resize(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x2x7xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %s = onnx.Constant dense<[1.0, 1.0, 0.6, 1.5]> : tensor<4xf32>
  %y = "onnx.ResizeV10"(%x, %s) : (tensor<1x2x4x5xf32>, tensor<4xf32>) -> tensor<1x2x2x7xf32>
  onnx.Return %y : tensor<1x2x2x7xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize__upsample(
// CHECK: "asymmetric"
func.func @upgrade_resize__upsample(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32> attributes {onnx.opsets = {ai.onnx = 7}} {
  %y = "onnx.UpsampleV7"(%x) <{mode = "linear", scales = [1.0 : f32, 1.0 : f32, 2.0 : f32, 1.5 : f32]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32>
  onnx.Return %y : tensor<1x2x8x7xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize__constant_enlargement(
// CHECK: onnx.Resize
// CHECK-NOT: onnx.Resize
func.func @upgrade_resize__constant_enlargement(%0: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.ResizeV10"(%0, %1) : (tensor<1x1x2x2xf32>, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %2 : tensor<1x1x4x4xf32>
}

// -----

// NOT-RUNNABLE: Random scales are not valid.
// CHECK-LABEL: @upgrade_resize__computed_scales(
// CHECK: onnx.Resize
// CHECK: onnx.Resize
func.func @upgrade_resize__computed_scales(%0: tensor<1x1x2x2xf32>, %1: tensor<4xf32>) -> tensor<?x?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %2 = "onnx.ResizeV10"(%0, %1) : (tensor<1x1x2x2xf32>, tensor<4xf32>) -> tensor<?x?x?x?xf32>
  onnx.Return %2 : tensor<?x?x?x?xf32>
}

// -----

// NOT-RUNNABLE: Random scales are not valid.
// CHECK-LABEL: @upgrade_resize__computed_enlargement(
// CHECK: onnx.Resize
// CHECK-NOT: onnx.Resize
func.func @upgrade_resize__computed_enlargement(%0: tensor<1x1x2x2xf32>, %1: tensor<4xf32>) -> tensor<?x?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %2 = "onnx.Upsample"(%0, %1) : (tensor<1x1x2x2xf32>, tensor<4xf32>) -> tensor<?x?x?x?xf32>
  onnx.Return %2 : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @rename_coordinate_mode(
// CHECK: "round_prefer_ceil"
func.func @rename_coordinate_mode(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %r = onnx.Constant dense<> : tensor<0xf32>
  %s = onnx.Constant dense<[1.0, 1.0, 2.0, 1.5]> : tensor<4xf32>
  %y = "onnx.Resize"(%x, %r, %s) <{coordinate_transformation_mode = "tf_half_pixel_for_nn", nearest_mode = "floor"}> : (tensor<1x2x4x5xf32>, tensor<0xf32>, tensor<4xf32>) -> tensor<1x2x8x7xf32>
  onnx.Return %y : tensor<1x2x8x7xf32>
}

// -----

// expected-error @below {{tf_half_pixel_for_nn}}
func.func @no_rename_coordinate_mode__other_rounding(%0: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = onnx.Constant dense<> : tensor<0xf32>
  %2 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %3 = "onnx.Resize"(%0, %1, %2) <{coordinate_transformation_mode = "tf_half_pixel_for_nn"}> : (tensor<1x1x2x2xf32>, tensor<0xf32>, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// CHECK-LABEL: @respell_omitted_operands(
// CHECK: none, none, tensor<4xi64>
func.func @respell_omitted_operands(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x7x3xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %r = onnx.Constant dense<> : tensor<0xf32>
  %s = onnx.Constant dense<[1, 2, 7, 3]> : tensor<4xi64>
  %y = "onnx.Resize"(%x, %r, %r, %s) : (tensor<1x2x4x5xf32>, tensor<0xf32>, tensor<0xf32>, tensor<4xi64>) -> tensor<1x2x7x3xf32>
  onnx.Return %y : tensor<1x2x7x3xf32>
}

// -----

// CHECK-LABEL: @upgrade_group_normalization(
// CHECK: dense<[2.0, 2.0, 3.0, 3.0]>
func.func @upgrade_group_normalization(%x: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %s = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %y = "onnx.GroupNormalizationV18"(%x, %s, %s) <{num_groups = 2 : si64}> : (tensor<2x4x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x4x3xf32>
  onnx.Return %y : tensor<2x4x3xf32>
}

// -----

// expected-error @below {{its number of groups is not positive}}
func.func @no_upgrade_group_normalization__no_groups(%0: tensor<1x4x3xf32>, %1: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.GroupNormalizationV18"(%0, %1, %1) <{num_groups = 0 : si64}> : (tensor<1x4x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @convert_batch_normalization(
// CHECK: "onnx.BatchNormalization"
func.func @convert_batch_normalization(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 7}} {
  %s = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %y = "onnx.BatchNormalizationV7"(%x, %s, %s, %s, %s) <{spatial = 1 : si64}> : (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// expected-error @below {{it runs in training mode}}
func.func @no_convert_batch_normalization__training(%0: tensor<2x4xf32>, %1: tensor<4xf32>) -> tensor<2x4xf32> attributes {onnx.opsets = {ai.onnx = 8}} {
  %2, %3, %4, %5, %6 = "onnx.BatchNormalizationV7"(%0, %1, %1, %1, %1) : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<2x4xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  onnx.Return %2 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @convert_grid_sample(
// CHECK: "linear"
func.func @convert_grid_sample(%x: tensor<1x1x3x3xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 16}} {
  %g = onnx.Constant dense<[[[[0.1, 0.2], [-0.5, 0.7]]]]> : tensor<1x1x2x2xf32>
  %y = "onnx.GridSampleV16"(%x, %g) : (tensor<1x1x3x3xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %y : tensor<1x1x1x2xf32>
}

// -----

// CHECK-LABEL: @convert_roi_align(
// CHECK: "output_half_pixel"
func.func @convert_roi_align(%x: tensor<1x1x4x4xf32>) -> tensor<1x1x1x1xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %r = onnx.Constant dense<[[0.0, 0.0, 2.0, 3.0]]> : tensor<1x4xf32>
  %i = onnx.Constant dense<0> : tensor<1xi64>
  %y = "onnx.RoiAlignV10"(%x, %r, %i) : (tensor<1x1x4x4xf32>, tensor<1x4xf32>, tensor<1xi64>) -> tensor<1x1x1x1xf32>
  onnx.Return %y : tensor<1x1x1x1xf32>
}

// -----

// CHECK-LABEL: @rename_scatter(
// CHECK: onnx.ScatterElements
func.func @rename_scatter(%x: tensor<3xf32>, %i: tensor<1xi64>, %u: tensor<1xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %y = "onnx.Scatter"(%x, %i, %u) : (tensor<3xf32>, tensor<1xi64>, tensor<1xf32>) -> tensor<3xf32>
  onnx.Return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @respelled_default_axis(
// CHECK: dense<1>
// CHECK: "onnx.DFT"
func.func @respelled_default_axis(%x: tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %y = "onnx.DFTV17"(%x) : (tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32>
  onnx.Return %y : tensor<2x3x4x2xf32>
}

// -----

// CHECK-LABEL: @respelled_count_of_outputs(
// CHECK: num_outputs = 2
func.func @respelled_count_of_outputs(%x: tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b = "onnx.SplitV11"(%x) : (tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  onnx.Return %a, %b : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @pad_for_ceil_mode__window_in_padding(
// CHECK: onnx.MaxPool
// CHECK-NOT: ceil_mode
// CHECK: onnx.Return
func.func @pad_for_ceil_mode__window_in_padding(%x: tensor<1x1x2xf32>) -> tensor<1x1x1xf32> attributes {onnx.opsets = {ai.onnx = 22}} {
  %y = "onnx.MaxPool"(%x) <{kernel_shape = [1], strides = [2], ceil_mode = 1 : si64}> : (tensor<1x1x2xf32>) -> tensor<1x1x1xf32>
  onnx.Return %y : tensor<1x1x1xf32>
}

// -----

// CHECK-LABEL: @decompose_batch_normalization__not_spatial(
// CHECK-NOT: onnx.BatchNormalization
// CHECK: onnx.Sqrt
func.func @decompose_batch_normalization__not_spatial(%0: tensor<2x4x3xf32>, %1: tensor<4x3xf32>) -> tensor<2x4x3xf32> attributes {onnx.opsets = {ai.onnx = 8}} {
  %2 = "onnx.BatchNormalizationV7"(%0, %1, %1, %1, %1) <{spatial = 0 : si64}> : (tensor<2x4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<2x4x3xf32>
  onnx.Return %2 : tensor<2x4x3xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no such kernel.
// CHECK-LABEL: @no_round_by_floor__in_opset(
// CHECK: onnx.Cast
// CHECK: onnx.Round
func.func @no_round_by_floor__in_opset(%0: tensor<?xbf16>) -> tensor<?xbf16> attributes {onnx.opsets = {ai.onnx = 22}} {
  %1 = "onnx.Round"(%0) : (tensor<?xbf16>) -> tensor<?xbf16>
  onnx.Return %1 : tensor<?xbf16>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no such kernel.
// CHECK-LABEL: @no_accumulate_by_doubling__in_opset(
// CHECK: onnx.CumSum
func.func @no_accumulate_by_doubling__in_opset(%0: tensor<4xbf16>) -> tensor<4xbf16> attributes {onnx.opsets = {ai.onnx = 26}} {
  %1 = onnx.Constant dense<0> : tensor<i64>
  %2 = "onnx.CumSum"(%0, %1) : (tensor<4xbf16>, tensor<i64>) -> tensor<4xbf16>
  onnx.Return %2 : tensor<4xbf16>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no such kernel.
// CHECK-LABEL: @no_range_by_non_zero__in_opset(
// CHECK-NOT: onnx.NonZero
// CHECK: onnx.Range
func.func @no_range_by_non_zero__in_opset(%0: tensor<f16>, %1: tensor<f16>, %2: tensor<f16>) -> tensor<?xf16> attributes {onnx.opsets = {ai.onnx = 27}} {
  %3 = "onnx.Range"(%0, %1, %2) : (tensor<f16>, tensor<f16>, tensor<f16>) -> tensor<?xf16>
  onnx.Return %3 : tensor<?xf16>
}

// -----

// CHECK-LABEL: @respell__k_of_top_k(
// CHECK: dense<1> : tensor<1xi64>
func.func @respell__k_of_top_k(%0: tensor<2x3xf32>) -> (tensor<2x1xf32>, tensor<2x1xi64>) attributes {onnx.opsets = {ai.onnx = 9}} {
  %1, %2 = "onnx.TopKV1"(%0) <{k = 1 : si64}> : (tensor<2x3xf32>) -> (tensor<2x1xf32>, tensor<2x1xi64>)
  onnx.Return %1, %2 : tensor<2x1xf32>, tensor<2x1xi64>
}

// -----

// CHECK-LABEL: @respell__open_bound_of_half_clip(
// CHECK: dense<0x7C00>
func.func @respell__open_bound_of_half_clip(%0: tensor<?xf16>) -> (tensor<?xf16>) attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = "onnx.ClipV6"(%0) <{min = -1.0 : f32}> {onnx.dim_params = ["0:N"]} : (tensor<?xf16>) -> tensor<?xf16>
  onnx.Return %1 : tensor<?xf16>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load opset 29.
// CHECK-LABEL: @expand_function_body__unknown_condition(
// CHECK: "onnx.If"
func.func @expand_function_body__unknown_condition(%x: tensor<2x?xf32>) -> (tensor<2x?xf32>) attributes {onnx.opsets = {ai.onnx = 29}} {
  %y = "onnx.LogCumSumExp"(%x) <{axis = 1}> {onnx.dim_params = ["1:n"]} : (tensor<2x?xf32>) -> tensor<2x?xf32>
  onnx.Return %y : tensor<2x?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load opset 29.
// CHECK-LABEL: @expand_function_body__omitted_middle_operand(
// CHECK: "onnx.Concat"(%past, %x)
// CHECK: "onnx.Conv"
func.func @expand_function_body__omitted_middle_operand(%x: tensor<1x2x4xf32>, %w: tensor<2x1x3xf32>, %past: tensor<1x2x2xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x2xf32>) attributes {onnx.opsets = {ai.onnx = 29}} {
  %0 = "onnx.NoValue"() {value} : () -> none
  %y, %s = "onnx.CausalConvWithState"(%x, %w, %0, %past) : (tensor<1x2x4xf32>, tensor<2x1x3xf32>, none, tensor<1x2x2xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x2xf32>)
  onnx.Return %y, %s : tensor<1x2x4xf32>, tensor<1x2x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime takes a single scale to be for the whole tensor.
// CHECK-LABEL: @drop_idle_attributes__axis_of_one_block_stays(
// CHECK: <{axis = 0{{.*}}block_size = 4
func.func @drop_idle_attributes__axis_of_one_block_stays(%x: tensor<4xi8>, %s: tensor<1xf32>) -> (tensor<4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %y = "onnx.DequantizeLinear"(%x, %s) <{axis = 0, block_size = 4, output_dtype = 1}> : (tensor<4xi8>, tensor<1xf32>) -> tensor<4xf32>
  onnx.Return %y : tensor<4xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load opset 29.
// CHECK-LABEL: @widen_floats__omitted_result(
// CHECK: "onnx.Unique"{{.*}} : (tensor<4xf32>)
func.func @widen_floats__omitted_result(%x: tensor<4xbf16>) -> (tensor<?xbf16>, tensor<4xi64>) attributes {onnx.opsets = {ai.onnx = 29}} {
  %y, %0, %i = "onnx.Unique"(%x) : (tensor<4xbf16>) -> (tensor<?xbf16>, none, tensor<?xi64>)
  onnx.Return %y, %i : tensor<?xbf16>, tensor<?xi64>
}
