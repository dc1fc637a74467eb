// RUN: onnx-opt --opset=17 --split-input-file %s | filecheck %s
// RUN: %same_outputs --opset=17 %s

// CHECK-LABEL: @state_split_sizes(
// CHECK: dense<[3, 3, 1]>
func.func @state_split_sizes(%0: tensor<7xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<1xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %1, %2, %3 = "onnx.Split"(%0) <{num_outputs = 3 : si64}> : (tensor<7xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<1xf32>)
  onnx.Return %1, %2, %3 : tensor<3xf32>, tensor<3xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_state_split_sizes__even(
// CHECK: "onnx.Split"(%x) :
func.func @no_state_split_sizes__even(%0: tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %1, %2 = "onnx.Split"(%0) <{num_outputs = 2 : si64}> : (tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  onnx.Return %1, %2 : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @pad_all_axes(
// CHECK: dense<[0, 1, 0, 2]>
func.func @pad_all_axes(%0: tensor<?x3xf32>) -> tensor<?x6xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %2 = onnx.Constant dense<-1> : tensor<1xi64>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.Pad"(%0, %1, %3, %2) : (tensor<?x3xf32>, tensor<2xi64>, none, tensor<1xi64>) -> tensor<?x6xf32>
  onnx.Return %4 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @wrap_by_gather(
// CHECK: dense<[2, 0, 1, 2, 0, 1]>
func.func @wrap_by_gather(%0: tensor<?x3xf32>) -> tensor<?x6xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = onnx.Constant dense<[0, 1, 0, 2]> : tensor<4xi64>
  %2 = "onnx.Pad"(%0, %1) <{mode = "wrap"}> : (tensor<?x3xf32>, tensor<4xi64>) -> tensor<?x6xf32>
  onnx.Return %2 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @pool_by_convolution(
// CHECK: onnx.Conv
// CHECK: onnx.Div
func.func @pool_by_convolution(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x4x3xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [2, 2], dilations = [2, 2], pads = [1, 0, 1, 0]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x4x3xf32>
  onnx.Return %1 : tensor<1x2x4x3xf32>
}

// -----

// CHECK-LABEL: @drop_idle_attributes__dilations(
// CHECK: onnx.AveragePool
// CHECK-NOT: dilations
// CHECK: return
func.func @drop_idle_attributes__dilations(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [2, 2], dilations = [1, 1]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %1 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @resize_all_axes(
// CHECK: dense<[1.0, 1.0, 3.0, 2.0]>
func.func @resize_all_axes(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x12x10xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %1) <{axes = [3, 2]}> : (tensor<1x2x4x5xf32>, none, tensor<2xf32>) -> tensor<1x2x12x10xf32>
  onnx.Return %3 : tensor<1x2x12x10xf32>
}

// -----

// CHECK-LABEL: @rename_coordinate_mode(
// CHECK: "half_pixel"
func.func @rename_coordinate_mode(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x7x3xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %1 = onnx.Constant dense<[1, 2, 7, 3]> : tensor<4xi64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) <{mode = "linear", coordinate_transformation_mode = "half_pixel_symmetric"}> : (tensor<1x2x4x5xf32>, none, none, tensor<4xi64>) -> tensor<1x2x7x3xf32>
  onnx.Return %3 : tensor<1x2x7x3xf32>
}

// -----

// CHECK-LABEL: @convert_grid_sample(
// CHECK: "bicubic"
func.func @convert_grid_sample(%0: tensor<1x1x3x3xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = onnx.Constant dense<[[[[0.1, 0.2], [-0.5, 0.7]]]]> : tensor<1x1x2x2xf32>
  %2 = "onnx.GridSample"(%0, %1) <{mode = "cubic"}> : (tensor<1x1x3x3xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %2 : tensor<1x1x1x2xf32>
}

// -----

// CHECK-LABEL: @widen_floats(
// CHECK: to = f32
// CHECK: onnx.IsInf
func.func @widen_floats(%0: tensor<?xf16>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = "onnx.IsInf"(%0) : (tensor<?xf16>) -> tensor<?xi1>
  onnx.Return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @unpack_quantized_weight(
// CHECK: dense<[-7, 7]> : tensor<2xi8>
// CHECK: onnx.DequantizeLinear
func.func @unpack_quantized_weight(%0: tensor<f32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[-7, 7]> : tensor<2xi4>
  %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<2xi4>, tensor<f32>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @dequantize_by_arithmetic__blocks(
// CHECK: onnx.Mul
func.func @dequantize_by_arithmetic__blocks(%0: tensor<2x3xi8>) -> tensor<2x3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %2 = "onnx.DequantizeLinear"(%0, %1) <{block_size = 2 : si64}> : (tensor<2x3xi8>, tensor<2x2xf32>) -> tensor<2x3xf32>
  onnx.Return %2 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @state_zero_point(
// CHECK: dense<0> : tensor<i8>
// CHECK: onnx.QuantizeLinear
func.func @state_zero_point(%0: tensor<?xf32>) -> tensor<?xi8> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0.1> : tensor<f32>
  %2 = "onnx.QuantizeLinear"(%0, %1) <{output_dtype = 3 : si64}> : (tensor<?xf32>, tensor<f32>) -> tensor<?xi8>
  onnx.Return %2 : tensor<?xi8>
}

// -----

// CHECK-LABEL: @take_remainder__floats(
// CHECK: fmod = 1
// CHECK: onnx.Where
func.func @take_remainder__floats(%0: tensor<?xf32>, %1: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 28}} {
  %2 = "onnx.Mod"(%0, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @shift_by_powers(
// CHECK: onnx.Gather
// CHECK: onnx.Div
func.func @shift_by_powers(%0: tensor<?xi32>, %1: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 28}} {
  %2 = onnx.Constant dense<-37> : tensor<i32>
  %3 = onnx.Constant dense<16> : tensor<i32>
  %4 = "onnx.Mul"(%0, %2) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  %5 = "onnx.Mul"(%1, %3) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  %6 = "onnx.BitShift"(%4, %5) <{direction = "RIGHT"}> : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %6 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @complement_by_subtraction(
// CHECK: dense<-1>
// CHECK: onnx.Sub
func.func @complement_by_subtraction(%0: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = "onnx.BitwiseNot"(%0) : (tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @combine_bit_by_bit(
// CHECK: onnx.Xor
// CHECK: onnx.MatMul
func.func @combine_bit_by_bit(%0: tensor<?xi32>, %1: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.Neg"(%0) : (tensor<?xi32>) -> tensor<?xi32>
  %3 = "onnx.BitwiseXor"(%2, %1) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %3 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @unwrap_plain_value(
// CHECK: return %x
func.func @unwrap_plain_value(%0: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = "onnx.OptionalGetElement"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %1 : tensor<?x3xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load opset 29.
// CHECK-LABEL: @expm1_by_tanh(
// CHECK: onnx.Tanh
func.func @expm1_by_tanh(%0: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %1 = "onnx.Expm1"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %1 : tensor<?x3xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not load opset 29.
// CHECK-LABEL: @log1p_by_correction(
// CHECK: onnx.Log
func.func @log1p_by_correction(%0: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %1 = "onnx.Log1p"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @respelled_default_axis(
// CHECK: axis = -2
func.func @respelled_default_axis(%0: tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = "onnx.DFT"(%0) : (tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32>
  onnx.Return %1 : tensor<2x3x4x2xf32>
}
