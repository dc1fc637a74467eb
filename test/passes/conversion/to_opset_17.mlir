// RUN: onnx-opt --opset=17 --split-input-file %s | filecheck %s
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

// CHECK-LABEL: @wrap_by_gather(
// CHECK: dense<[2, 0, 1, 2, 0, 1]>
func.func @wrap_by_gather(%x: tensor<?x3xf32>) -> tensor<?x6xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %p = onnx.Constant dense<[0, 1, 0, 2]> : tensor<4xi64>
  %y = "onnx.Pad"(%x, %p) <{mode = "wrap"}> : (tensor<?x3xf32>, tensor<4xi64>) -> tensor<?x6xf32>
  onnx.Return %y : tensor<?x6xf32>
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

// CHECK-LABEL: @drop_idle_attributes__dilations(
// CHECK: onnx.AveragePool
// CHECK-NOT: dilations
// CHECK: onnx.Return
func.func @drop_idle_attributes__dilations(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %y = "onnx.AveragePool"(%x) <{kernel_shape = [2, 2], dilations = [1, 1]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %y : tensor<1x2x3x4xf32>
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

// CHECK-LABEL: @rename_coordinate_mode(
// CHECK: "half_pixel"
func.func @rename_coordinate_mode(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x8x10xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %s = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) <{mode = "linear", coordinate_transformation_mode = "half_pixel_symmetric"}> : (tensor<1x2x4x5xf32>, none, tensor<4xf32>) -> tensor<1x2x8x10xf32>
  onnx.Return %y : tensor<1x2x8x10xf32>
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

// CHECK-LABEL: @dequantize_by_arithmetic__blocks(
// CHECK: onnx.Mul
func.func @dequantize_by_arithmetic__blocks(%x: tensor<2x3xi8>) -> tensor<2x3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %s = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %y = "onnx.DequantizeLinear"(%x, %s) <{block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<2x2xf32>) -> tensor<2x3xf32>
  onnx.Return %y : tensor<2x3xf32>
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

// CHECK-LABEL: @take_remainder__floats(
// CHECK: fmod = 1
// CHECK: onnx.Where
func.func @take_remainder__floats(%x: tensor<?xf32>, %z: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 28}} {
  %y = "onnx.Mod"(%x, %z) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %y : tensor<?xf32>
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
