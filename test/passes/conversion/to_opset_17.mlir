// RUN: onnx-opt --opset=17 --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --opset=17 %s

// CHECK-LABEL: @state_split_sizes(
// CHECK: dense<[3, 3, 1]>
func.func @state_split_sizes(%x: tensor<7xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<1xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %a, %b, %c = "onnx.Split"(%x) <{num_outputs = 3 : si64}> : (tensor<7xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<1xf32>)
  onnx.Return %a, %b, %c : tensor<3xf32>, tensor<3xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_state_split_sizes__even(
// CHECK: "onnx.Split"(%x) :
func.func @no_state_split_sizes__even(%x: tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %a, %b = "onnx.Split"(%x) <{num_outputs = 2 : si64}> : (tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  onnx.Return %a, %b : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_state_split_sizes__computed(
// CHECK: onnx.Split"(%0, %1)
func.func @no_state_split_sizes__computed(%0: tensor<?xf32>, %1: tensor<2xi64>) -> (tensor<?xf32>, tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %2, %3 = "onnx.Split"(%0, %1) : (tensor<?xf32>, tensor<2xi64>) -> (tensor<?xf32>, tensor<?xf32>)
  onnx.Return %2, %3 : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @pad_all_axes(
// CHECK: dense<[0, 1, 0, 2]>
func.func @pad_all_axes(%x: tensor<?x3xf32>) -> tensor<?x6xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %p = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %a = onnx.Constant dense<-1> : tensor<1xi64>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Pad"(%x, %p, %0, %a) : (tensor<?x3xf32>, tensor<2xi64>, none, tensor<1xi64>) -> tensor<?x6xf32>
  onnx.Return %y : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @no_pad_all_axes__no_axes(
// CHECK: onnx.Gather
func.func @no_pad_all_axes__no_axes(%0: tensor<3xf32>) -> tensor<5xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = onnx.Constant dense<1> : tensor<2xi64>
  %2 = "onnx.Pad"(%0, %1) <{mode = "wrap"}> : (tensor<3xf32>, tensor<2xi64>) -> tensor<5xf32>
  onnx.Return %2 : tensor<5xf32>
}

// -----

// CHECK-LABEL: @wrap_by_gather(
// CHECK: dense<[2, 0, 1, 2, 0, 1]>
func.func @wrap_by_gather(%x: tensor<?x3xf32>) -> tensor<?x6xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %p = onnx.Constant dense<[0, 1, 0, 2]> : tensor<4xi64>
  %y = "onnx.Pad"(%x, %p) <{mode = "wrap"}> : (tensor<?x3xf32>, tensor<4xi64>) -> tensor<?x6xf32>
  onnx.Return %y : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @wrap_by_gather__one_axis(
// CHECK: onnx.Gather
// CHECK-NOT: onnx.Gather
func.func @wrap_by_gather__one_axis(%0: tensor<2x3xf32>) -> tensor<2x5xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = onnx.Constant dense<1> : tensor<2xi64>
  %2 = onnx.Constant dense<1> : tensor<1xi64>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.Pad"(%0, %1, %3, %2) <{mode = "wrap"}> : (tensor<2x3xf32>, tensor<2xi64>, none, tensor<1xi64>) -> tensor<2x5xf32>
  onnx.Return %4 : tensor<2x5xf32>
}

// -----

// CHECK-LABEL: @pool_by_convolution(
// CHECK: onnx.Conv
// CHECK: onnx.Div
func.func @pool_by_convolution(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x4x3xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %y = "onnx.AveragePool"(%x) <{kernel_shape = [2, 2], dilations = [2, 2], pads = [1, 0, 1, 0]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x4x3xf32>
  onnx.Return %y : tensor<1x2x4x3xf32>
}

// -----

// expected-error @below {{its padding is automatic}}
func.func @no_pool_by_convolution__automatic_padding(%0: tensor<1x1x5xf32>) -> tensor<1x1x5xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [2], dilations = [2], auto_pad = "SAME_UPPER"}> : (tensor<1x1x5xf32>) -> tensor<1x1x5xf32>
  onnx.Return %1 : tensor<1x1x5xf32>
}

// -----

// expected-error @below {{its window is larger than the image}}
func.func @no_pool_by_convolution__large_window(%0: tensor<1x1x?xf32>, %1: tensor<1x1x1xf32>) -> (tensor<1x1x?xf32> {onnx.name = "y", onnx.value_info = #onnx.proto<ValueInfoProto {type = {tensor_type = {elem_type = 1, shape = {dim = [{dim_value = 1}, {dim_value = 1}, {dim_value = -2}]}}}}>}) attributes {onnx.opsets = {ai.onnx = 19}} {
  %2 = "onnx.AveragePool"(%1) <{kernel_shape = [2], dilations = [3]}> : (tensor<1x1x1xf32>) -> tensor<1x1x?xf32>
  onnx.Return %2 : tensor<1x1x?xf32>
}

// -----

// CHECK-LABEL: @drop_idle_attributes__dilations(
// CHECK: onnx.AveragePool
// CHECK-NOT: dilations
// CHECK: onnx.Return
func.func @drop_idle_attributes__dilations(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %y = "onnx.AveragePool"(%x) <{kernel_shape = [2, 2], dilations = [1, 1]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %y : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @drop_idle_attributes__saturate_bytes(
// CHECK-NOT: saturate
// CHECK: onnx.Return
func.func @drop_idle_attributes__saturate_bytes(%0: tensor<?xf32>) -> tensor<?xui8> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = onnx.Constant dense<0.5> : tensor<f32>
  %2 = "onnx.QuantizeLinear"(%0, %1) <{saturate = 0 : si64}> : (tensor<?xf32>, tensor<f32>) -> tensor<?xui8>
  onnx.Return %2 : tensor<?xui8>
}

// -----

// expected-error @below {{it has no attribute 'antialias'}}
func.func @no_drop_idle_attributes__antialias_of_cubic(%0: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "cubic", antialias = 1 : si64}> : (tensor<1x1x2x2xf32>, none, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// expected-error @below {{it has no attribute 'antialias' in opset 17, and onnx-opt has no}}
func.func @no_drop_idle_attributes__antialias_of_computed_scales(%0: tensor<1x1x2x2xf32>, %1: tensor<4xf32>) -> tensor<?x?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear", antialias = 1 : si64}> : (tensor<1x1x2x2xf32>, none, tensor<4xf32>) -> tensor<?x?x?x?xf32>
  onnx.Return %3 : tensor<?x?x?x?xf32>
}

// -----

// expected-error @below {{it has no attribute 'antialias'}}
func.func @no_drop_idle_attributes__antialias_of_reduction(%0: tensor<1x1x4x4xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 0.5, 0.5]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear", antialias = 1 : si64}> : (tensor<1x1x4x4xf32>, none, tensor<4xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %3 : tensor<1x1x2x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime only takes the attribute for float8.
// CHECK-LABEL: @drop_idle_attributes__saturate_halves(
// CHECK-NOT: saturate
// CHECK: onnx.Return
func.func @drop_idle_attributes__saturate_halves(%0: tensor<?xf32>) -> tensor<?xf16> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = "onnx.Cast"(%0) <{to = f16, saturate = 0 : si64}> : (tensor<?xf32>) -> tensor<?xf16>
  onnx.Return %1 : tensor<?xf16>
}

// -----

// NOT-RUNNABLE: ONNX Runtime takes this scale for a scalar.
// CHECK-LABEL: @no_drop_idle_attributes__one_block(
// CHECK: onnx.Mul
func.func @no_drop_idle_attributes__one_block(%0: tensor<4xi8>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0.5> : tensor<1xf32>
  %2 = "onnx.DequantizeLinear"(%0, %1) <{axis = 0 : si64, block_size = 4 : si64}> : (tensor<4xi8>, tensor<1xf32>) -> tensor<4xf32>
  onnx.Return %2 : tensor<4xf32>
}

// -----

// NOT-RUNNABLE: With antialias, ONNX Runtime spreads a NaN differently.
// CHECK-LABEL: @drop_idle_attributes__antialias_of_enlargement(
// CHECK-NOT: antialias
// CHECK: onnx.Return
func.func @drop_idle_attributes__antialias_of_enlargement(%0: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear", antialias = 1 : si64}> : (tensor<1x1x2x2xf32>, none, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// NOT-RUNNABLE: With antialias, ONNX Runtime spreads a NaN differently.
// CHECK-LABEL: @drop_idle_attributes__antialias_of_dynamic_size(
// CHECK-NOT: antialias
// CHECK: onnx.Return
func.func @drop_idle_attributes__antialias_of_dynamic_size(%0: tensor<?x?xf32>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<[1.0, 1.5]> : tensor<2xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear", antialias = 1 : si64}> : (tensor<?x?xf32>, none, tensor<2xf32>) -> tensor<?x?xf32>
  onnx.Return %3 : tensor<?x?xf32>
}

// -----

// expected-error @below {{it has no attribute 'antialias'}}
func.func @no_drop_idle_attributes__antialias_of_computed_sizes(%0: tensor<2x2xf32>, %1: tensor<2xi64>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) <{mode = "linear", antialias = 1 : si64}> : (tensor<2x2xf32>, none, none, tensor<2xi64>) -> tensor<?x?xf32>
  onnx.Return %3 : tensor<?x?xf32>
}

// -----

// expected-error @below {{it has no attribute 'antialias'}}
func.func @no_drop_idle_attributes__no_scales(%0: tensor<2x2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = "onnx.Resize"(%0) <{mode = "linear", antialias = 1 : si64}> : (tensor<2x2xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// expected-error @below {{it has no attribute 'saturate'}}
func.func @no_drop_idle_attributes__unknown_type(%0: tensor<?xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 19, local = 1}} {
  %1 = "onnx.Custom"(%0) <{function_name = "Op", domain_name = "local"}> : (tensor<?xf32>) -> !onnx.Unknown
  %2 = "onnx.CastLike"(%0, %1) <{saturate = 0 : si64}> : (tensor<?xf32>, !onnx.Unknown) -> !onnx.Unknown
  %3 = "onnx.Cast"(%2) <{to = f32}> : (!onnx.Unknown) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @resize_all_axes(
// CHECK: dense<[1.0, 1.0, 3.0, 2.0]>
func.func @resize_all_axes(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x12x10xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %s = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) <{axes = [3, 2]}> : (tensor<1x2x4x5xf32>, none, tensor<2xf32>) -> tensor<1x2x12x10xf32>
  onnx.Return %y : tensor<1x2x12x10xf32>
}

// -----

// expected-error @below {{it has no attribute 'axes' in opset 17, and onnx-opt has no}}
func.func @no_resize_all_axes__aspect_ratio(%0: tensor<1x1x2x4xf32>) -> tensor<1x1x2x4xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<4> : tensor<2xi64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) <{axes = [2, 3], keep_aspect_ratio_policy = "not_larger"}> : (tensor<1x1x2x4xf32>, none, none, tensor<2xi64>) -> tensor<1x1x2x4xf32>
  onnx.Return %3 : tensor<1x1x2x4xf32>
}

// -----

// CHECK-LABEL: @resize_all_axes__sizes(
// CHECK: [1, 1, 4, 4]
// CHECK: onnx.Resize
func.func @resize_all_axes__sizes(%0: tensor<1x1x2x4xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<4> : tensor<2xi64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) <{axes = [2, 3]}> : (tensor<1x1x2x4xf32>, none, none, tensor<2xi64>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// CHECK-LABEL: @rename_coordinate_mode(
// CHECK: "half_pixel"
func.func @rename_coordinate_mode(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x8x10xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %s = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) <{mode = "linear", coordinate_transformation_mode = "half_pixel_symmetric"}> : (tensor<1x2x4x5xf32>, none, tensor<4xf32>) -> tensor<1x2x8x10xf32>
  onnx.Return %y : tensor<1x2x8x10xf32>
}

// -----

// expected-error @below {{the size of its result is rounded}}
func.func @no_rename_coordinate_mode__rounded_size(%0: tensor<1x1x3x3xf32>) -> tensor<1x1x4x4xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 1.5, 1.5]> : tensor<4xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{coordinate_transformation_mode = "half_pixel_symmetric"}> : (tensor<1x1x3x3xf32>, none, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  onnx.Return %3 : tensor<1x1x4x4xf32>
}

// -----

// expected-error @below {{the size of its result is rounded}}
func.func @no_rename_coordinate_mode__aspect_ratio(%0: tensor<1x1x2x3xf32>) -> tensor<2x2x3x5xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = onnx.Constant dense<[2, 2, 5, 5]> : tensor<4xi64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) <{coordinate_transformation_mode = "half_pixel_symmetric", keep_aspect_ratio_policy = "not_larger"}> : (tensor<1x1x2x3xf32>, none, none, tensor<4xi64>) -> tensor<2x2x3x5xf32>
  onnx.Return %3 : tensor<2x2x3x5xf32>
}

// -----

// CHECK-LABEL: @convert_grid_sample(
// CHECK: "bicubic"
func.func @convert_grid_sample(%x: tensor<1x1x3x3xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %g = onnx.Constant dense<[[[[0.1, 0.2], [-0.5, 0.7]]]]> : tensor<1x1x2x2xf32>
  %y = "onnx.GridSample"(%x, %g) <{mode = "cubic"}> : (tensor<1x1x3x3xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %y : tensor<1x1x1x2xf32>
}

// -----

// CHECK-LABEL: @widen_floats(
// CHECK: to = f32
// CHECK: onnx.IsInf
func.func @widen_floats(%x: tensor<?xf16>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 20}} {
  %y = "onnx.IsInf"(%x) : (tensor<?xf16>) -> tensor<?xi1>
  onnx.Return %y : tensor<?xi1>
}

// -----

// CHECK-LABEL: @unpack_quantized_weight(
// CHECK: dense<[-7, 7]> : tensor<2xi8>
// CHECK: onnx.DequantizeLinear
func.func @unpack_quantized_weight(%s: tensor<f32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %w = onnx.Constant dense<[-7, 7]> : tensor<2xi4>
  %y = "onnx.DequantizeLinear"(%w, %s) : (tensor<2xi4>, tensor<f32>) -> tensor<2xf32>
  onnx.Return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_unpack_quantized_weight__bytes(
// CHECK: onnx.Cast
// CHECK: onnx.Mul
func.func @no_unpack_quantized_weight__bytes(%0: tensor<4xi8>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[0.5, 2.0]> : tensor<2xf32>
  %2 = "onnx.DequantizeLinear"(%0, %1) <{axis = 0 : si64, block_size = 2 : si64}> : (tensor<4xi8>, tensor<2xf32>) -> tensor<4xf32>
  onnx.Return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @dequantize_by_arithmetic__blocks(
// CHECK: onnx.Mul
func.func @dequantize_by_arithmetic__blocks(%x: tensor<2x3xi8>) -> tensor<2x3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %s = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %y = "onnx.DequantizeLinear"(%x, %s) <{block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<2x2xf32>) -> tensor<2x3xf32>
  onnx.Return %y : tensor<2x3xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime takes this scale for a scalar.
// CHECK-LABEL: @dequantize_by_arithmetic__one_block(
// CHECK: dense<0.5> : tensor<4xf32>
// CHECK: onnx.Mul
func.func @dequantize_by_arithmetic__one_block(%0: tensor<4xi8>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0.5> : tensor<1xf32>
  %2 = "onnx.DequantizeLinear"(%0, %1) <{axis = 0 : si64, block_size = 4 : si64}> : (tensor<4xi8>, tensor<1xf32>) -> tensor<4xf32>
  onnx.Return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @state_zero_point(
// CHECK: dense<0> : tensor<i8>
// CHECK: onnx.QuantizeLinear
func.func @state_zero_point(%x: tensor<?xf32>) -> tensor<?xi8> attributes {onnx.opsets = {ai.onnx = 21}} {
  %s = onnx.Constant dense<0.1> : tensor<f32>
  %y = "onnx.QuantizeLinear"(%x, %s) <{output_dtype = 3 : si64}> : (tensor<?xf32>, tensor<f32>) -> tensor<?xi8>
  onnx.Return %y : tensor<?xi8>
}

// -----

// CHECK-LABEL: @state_zero_point__signed(
// CHECK: dense<0> : tensor<i8>
// CHECK: onnx.QuantizeLinear
func.func @state_zero_point__signed(%0: tensor<?xf32>) -> tensor<?xi8> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0.5> : tensor<f32>
  %2 = "onnx.QuantizeLinear"(%0, %1) <{output_dtype = 3 : si64}> : (tensor<?xf32>, tensor<f32>) -> tensor<?xi8>
  onnx.Return %2 : tensor<?xi8>
}

// -----

// CHECK-LABEL: @take_remainder__floats(
// CHECK: fmod = 1
// CHECK: onnx.Where
func.func @take_remainder__floats(%x: tensor<?xf32>, %z: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 28}} {
  %y = "onnx.Mod"(%x, %z) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %y : tensor<?xf32>
}

// -----

// expected-error @below {{the element type of an operand is not known}}
func.func @no_take_remainder__unknown_type(%0: tensor<?xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 28, local = 1}} {
  %1 = "onnx.Custom"(%0) <{function_name = "Op", domain_name = "local"}> : (tensor<?xf32>) -> !onnx.Unknown
  %2 = "onnx.BitShift"(%1, %1) <{direction = "LEFT"}> : (!onnx.Unknown, !onnx.Unknown) -> !onnx.Unknown
  %3 = "onnx.Cast"(%2) <{to = f32}> : (!onnx.Unknown) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @shift_by_powers(
// CHECK: onnx.Gather
// CHECK: onnx.Div
func.func @shift_by_powers(%x: tensor<?xi32>, %s: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 28}} {
  %k = onnx.Constant dense<-37> : tensor<i32>
  %t = onnx.Constant dense<16> : tensor<i32>
  %v = "onnx.Mul"(%x, %k) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  %u = "onnx.Mul"(%s, %t) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  %y = "onnx.BitShift"(%v, %u) <{direction = "RIGHT"}> : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %y : tensor<?xi32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime only shifts unsigned integers.
// CHECK-LABEL: @shift_by_powers__signed_left(
// CHECK: dense<-128>
// CHECK: onnx.Mul
func.func @shift_by_powers__signed_left(%0: tensor<?xi8>) -> tensor<?xi8> attributes {onnx.opsets = {ai.onnx = 28}} {
  %1 = onnx.Constant dense<7> : tensor<i8>
  %2 = "onnx.BitShift"(%0, %1) <{direction = "LEFT"}> : (tensor<?xi8>, tensor<i8>) -> tensor<?xi8>
  onnx.Return %2 : tensor<?xi8>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load this opset.
// CHECK-LABEL: @shift_by_powers__unsigned_right(
// CHECK: 64, 128, 1]
// CHECK: onnx.Div
func.func @shift_by_powers__unsigned_right(%0: tensor<?xui8>, %1: tensor<?xui8>) -> tensor<?xui8> attributes {onnx.opsets = {ai.onnx = 28}} {
  %2 = "onnx.BitShift"(%0, %1) <{direction = "RIGHT"}> : (tensor<?xui8>, tensor<?xui8>) -> tensor<?xui8>
  onnx.Return %2 : tensor<?xui8>
}

// -----

// expected-error @below {{its direction is neither}}
func.func @no_shift_by_powers__unknown_direction(%0: tensor<?xi8>) -> tensor<?xi8> attributes {onnx.opsets = {ai.onnx = 28}} {
  %1 = "onnx.BitShift"(%0, %0) <{direction = "UP"}> : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  onnx.Return %1 : tensor<?xi8>
}

// -----

// CHECK-LABEL: @complement_by_subtraction(
// CHECK: dense<-1>
// CHECK: onnx.Sub
func.func @complement_by_subtraction(%x: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %y = "onnx.BitwiseNot"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %y : tensor<?xi32>
}

// -----

// CHECK-LABEL: @combine_bit_by_bit(
// CHECK: onnx.Xor
// CHECK: onnx.MatMul
func.func @combine_bit_by_bit(%x: tensor<?xi32>, %z: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %v = "onnx.Neg"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %y = "onnx.BitwiseXor"(%v, %z) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %y : tensor<?xi32>
}

// -----

// CHECK-LABEL: @unwrap_plain_value(
// CHECK: onnx.Return %x
func.func @unwrap_plain_value(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %y = "onnx.OptionalGetElement"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// expected-error @below {{onnx-opt has no replacement for it}}
func.func @no_unwrap_plain_value__sequence(%0: !onnx.Seq<tensor<2xf32>>) -> tensor<i1> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = "onnx.OptionalHasElement"(%0) : (!onnx.Seq<tensor<2xf32>>) -> tensor<i1>
  onnx.Return %1 : tensor<i1>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load opset 29.
// CHECK-LABEL: @expm1_by_tanh(
// CHECK: onnx.Tanh
func.func @expm1_by_tanh(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %y = "onnx.Expm1"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load opset 29.
// CHECK-LABEL: @log1p_by_correction(
// CHECK: onnx.Log
func.func @log1p_by_correction(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %y = "onnx.Log1p"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @respelled_default_axis(
// CHECK: axis = -2
func.func @respelled_default_axis(%x: tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %y = "onnx.DFT"(%x) : (tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32>
  onnx.Return %y : tensor<2x3x4x2xf32>
}

// -----

// expected-error @below {{axis}}
func.func @no_dft_by_product__too_long(%0: tensor<1x4097x1xf64>, %1: tensor<i64>) -> tensor<1x4097x2xf64> attributes {onnx.opsets = {ai.onnx = 20}} {
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.DFT"(%0, %2, %1) : (tensor<1x4097x1xf64>, none, tensor<i64>) -> tensor<1x4097x2xf64>
  onnx.Return %3 : tensor<1x4097x2xf64>
}

// -----

// expected-error @below {{it names its axes or keeps the aspect ratio}}
func.func @no_interpolate_by_gathers__aspect_ratio(%0: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<4> : tensor<2xi64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) <{mode = "linear", keep_aspect_ratio_policy = "not_larger"}> : (tensor<2x4xf32>, none, none, tensor<2xi64>) -> tensor<2x4xf32>
  onnx.Return %3 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @quantize_by_arithmetic__blocks(
// CHECK: onnx.Div
// CHECK: onnx.Round
// CHECK-NOT: onnx.Add
// CHECK: onnx.Clip
func.func @quantize_by_arithmetic__blocks(%0: tensor<4xf32>) -> tensor<4xui8> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[0.5, 0.25]> : tensor<2xf32>
  %2 = "onnx.QuantizeLinear"(%0, %1) <{axis = 0 : si64, block_size = 2 : si64}> : (tensor<4xf32>, tensor<2xf32>) -> tensor<4xui8>
  onnx.Return %2 : tensor<4xui8>
}

// -----

// expected-error @below {{in opset 17}}
func.func @no_quantize_by_arithmetic__float8(%0: tensor<4xf32>) -> tensor<4xf8E4M3FN> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0.5> : tensor<f32>
  %2 = "onnx.QuantizeLinear"(%0, %1) <{output_dtype = 17 : si64, saturate = 0 : si64}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf8E4M3FN>
  onnx.Return %2 : tensor<4xf8E4M3FN>
}

// -----

// expected-error @below {{it has no attribute 'precision'}}
func.func @no_quantize_by_arithmetic__half_precision(%0: tensor<4xf32>) -> tensor<4xui8> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<0.5> : tensor<f32>
  %2 = "onnx.QuantizeLinear"(%0, %1) <{precision = 10 : si64}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xui8>
  onnx.Return %2 : tensor<4xui8>
}

// -----

// expected-error @below {{the reduction min or max, and onnx-opt has no}}
func.func @no_rename_scatter__reduction(%0: tensor<4xf32>, %1: tensor<2xi64>, %2: tensor<2xf32>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %3 = "onnx.ScatterElements"(%0, %1, %2) <{reduction = "max"}> : (tensor<4xf32>, tensor<2xi64>, tensor<2xf32>) -> tensor<4xf32>
  onnx.Return %3 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @expand_function_body__context(
// CHECK: onnx.Slice
func.func @expand_function_body__context(%0: tensor<4x4xf32>) -> tensor<4x2xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<2> : tensor<1xi64>
  %2 = "onnx.CenterCropPad"(%0, %1) <{axes = [1]}> : (tensor<4x4xf32>, tensor<1xi64>) -> tensor<4x2xf32>
  onnx.Return %2 : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: @reduce_computed_axes__not_empty(
// CHECK-NOT: allowzero
// CHECK: onnx.Return
func.func @reduce_computed_axes__not_empty(%0: tensor<2x3xf32>, %1: tensor<1xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.ReduceMax"(%0, %1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load this opset.
// CHECK-LABEL: @no_give_gemm_a_bias__has_one(
// CHECK: onnx.MatMul
// CHECK: onnx.Add"({{.*}}, %2)
func.func @no_give_gemm_a_bias__has_one(%0: tensor<4x2x3xf32>, %1: tensor<3x2xf32>, %2: tensor<2xf32>) -> tensor<4x2x2xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %3 = "onnx.Gemm"(%0, %1, %2) : (tensor<4x2x3xf32>, tensor<3x2xf32>, tensor<2xf32>) -> tensor<4x2x2xf32>
  onnx.Return %3 : tensor<4x2x2xf32>
}

// -----

// CHECK-LABEL: @no_pad_for_ceil_mode__floor_mode(
// CHECK: onnx.Conv
func.func @no_pad_for_ceil_mode__floor_mode(%0: tensor<1x1x5xf32>) -> tensor<1x1x3xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [2], dilations = [2]}> : (tensor<1x1x5xf32>) -> tensor<1x1x3xf32>
  onnx.Return %1 : tensor<1x1x3xf32>
}

// -----

// CHECK-LABEL: @no_pad_for_ceil_mode__large_padding(
// CHECK: onnx.Conv
func.func @no_pad_for_ceil_mode__large_padding(%0: tensor<1x1x5xf32>) -> tensor<1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [2], dilations = [3], strides = [3], ceil_mode = 1 : si64}> : (tensor<1x1x5xf32>) -> tensor<1x1x2xf32>
  onnx.Return %1 : tensor<1x1x2xf32>
}

// -----

// CHECK-LABEL: @decompose_affine_grid(
// CHECK: onnx.Mul
// CHECK: onnx.Add
// CHECK: onnx.Mul
// CHECK: onnx.Add
func.func @decompose_affine_grid(%0: tensor<?x2x3xf32>) -> tensor<1x2x3x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = onnx.Constant dense<[1, 1, 2, 3]> : tensor<4xi64>
  %2 = "onnx.AffineGrid"(%0, %1) : (tensor<?x2x3xf32>, tensor<4xi64>) -> tensor<1x2x3x2xf32>
  onnx.Return %2 : tensor<1x2x3x2xf32>
}

// -----

// CHECK-LABEL: @decompose_affine_grid__computed_size(
// CHECK: onnx.Range
// CHECK: onnx.Range
func.func @decompose_affine_grid__computed_size(%0: tensor<?x2x3xf32>, %1: tensor<?x1x?x?xf32>) -> tensor<?x?x?x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %2 = "onnx.Shape"(%1) : (tensor<?x1x?x?xf32>) -> tensor<*xi64>
  %3 = "onnx.AffineGrid"(%0, %2) : (tensor<?x2x3xf32>, tensor<*xi64>) -> tensor<?x?x?x2xf32>
  onnx.Return %3 : tensor<?x?x?x2xf32>
}

// -----

// CHECK-LABEL: @decompose_affine_grid__aligned_volume(
// CHECK: onnx.Add
// CHECK: onnx.Add
// CHECK: onnx.Add
func.func @decompose_affine_grid__aligned_volume(%0: tensor<2x3x4xf32>) -> tensor<2x1x3x4x3xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = onnx.Constant dense<[2, 1, 1, 3, 4]> : tensor<5xi64>
  %2 = "onnx.AffineGrid"(%0, %1) <{align_corners = 1 : si64}> : (tensor<2x3x4xf32>, tensor<5xi64>) -> tensor<2x1x3x4x3xf32>
  onnx.Return %2 : tensor<2x1x3x4x3xf32>
}
