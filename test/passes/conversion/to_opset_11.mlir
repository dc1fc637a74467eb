// RUN: onnx-opt --opset=11 --split-input-file %s | filecheck %s
// RUN: %same_outputs --opset=11 %s

// CHECK-LABEL: @downgrade_softmax(
// CHECK: perm = [0, 2, 1]
// CHECK: onnx.SoftmaxV11
// CHECK: onnx.Transpose
func.func @downgrade_softmax(%x: tensor<?x3x4xf32>) -> tensor<?x3x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Softmax"(%x) <{axis = 1 : si64}> : (tensor<?x3x4xf32>) -> tensor<?x3x4xf32>
  onnx.Return %y : tensor<?x3x4xf32>
}

// -----

// CHECK-LABEL: @downgrade_softmax__last_axis(
// CHECK-NOT: onnx.Transpose
// CHECK: onnx.LogSoftmaxV11
func.func @downgrade_softmax__last_axis(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.LogSoftmax"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @slice_whole_shape(
// CHECK: onnx.Shape
// CHECK: onnx.Slice
func.func @slice_whole_shape(%x: tensor<?x?x?xf32>) -> tensor<2xi64> attributes {onnx.opsets = {ai.onnx = 15}} {
  %y = "onnx.Shape"(%x) <{start = -2 : si64}> : (tensor<?x?x?xf32>) -> tensor<2xi64>
  onnx.Return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @split_by_slices(
// CHECK: onnx.Slice
// CHECK: onnx.Slice
func.func @split_by_slices(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %y, %z = "onnx.Split"(%x) <{num_outputs = 2 : si64}> : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  onnx.Return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_idle_attributes__zero_is_copied(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Reshape
func.func @drop_idle_attributes__zero_is_copied(%x: tensor<?x6xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %t = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %s = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x6xf32>) -> tensor<1xi64>
  %c = "onnx.Concat"(%s, %t) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %y = "onnx.Reshape"(%x, %c) <{allowzero = 1 : si64}> : (tensor<?x6xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  onnx.Return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @copy_zeros_in_reshape(
// CHECK: onnx.Expand
// CHECK: onnx.Reshape
func.func @copy_zeros_in_reshape(%x: tensor<?x3x?xf32>) -> tensor<?x?x3xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %p = onnx.Constant dense<[2, 0, 1]> : tensor<3xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x3x?xf32>) -> tensor<3xi64>
  %t = "onnx.Gather"(%s, %p) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  %y = "onnx.Reshape"(%x, %t) <{allowzero = 1 : si64}> : (tensor<?x3x?xf32>, tensor<3xi64>) -> tensor<?x?x3xf32>
  onnx.Return %y : tensor<?x?x3xf32>
}

// -----

// CHECK-LABEL: @search_reversed(
// CHECK: onnx.Slice
// CHECK: onnx.ArgMax
// CHECK: onnx.Sub
func.func @search_reversed(%x: tensor<?x4xi32>) -> tensor<?x1xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.ArgMax"(%x) <{axis = 1 : si64, select_last_index = 1 : si64}> : (tensor<?x4xi32>) -> tensor<?x1xi64>
  onnx.Return %y : tensor<?x1xi64>
}

// -----

// CHECK-LABEL: @bypass_dropout(
// CHECK-NOT: onnx.Dropout
// CHECK: onnx.ConstantOfShape
func.func @bypass_dropout(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi1>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %y, %m = "onnx.Dropout"(%x) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi1>)
  onnx.Return %y, %m : tensor<?xf32>, tensor<?xi1>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no kernel for layout=1.
// CHECK-LABEL: @put_time_first(
// CHECK: perm = [1, 0, 2]
// CHECK: onnx.RNN
// CHECK: perm = [2, 0, 1, 3]
func.func @put_time_first(%x: tensor<?x3x1xf32>) -> (tensor<?x3x1x1xf32>, tensor<?x1x1xf32>) attributes {onnx.opsets = {ai.onnx = 14}} {
  %w = onnx.Constant dense<0.5> : tensor<1x1x1xf32>
  %y, %h = "onnx.RNN"(%x, %w, %w) <{hidden_size = 1 : si64, layout = 1 : si64}> : (tensor<?x3x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> (tensor<?x3x1x1xf32>, tensor<?x1x1xf32>)
  onnx.Return %y, %h : tensor<?x3x1x1xf32>, tensor<?x1x1xf32>
}

// -----

// CHECK-LABEL: @reduce_computed_axes(
// CHECK: axes = [1, 3, 5]
func.func @reduce_computed_axes(%x: tensor<?x3x?xf32>, %a: tensor<1xi64>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %y = "onnx.ReduceMax"(%x, %a) <{keepdims = 0 : si64}> : (tensor<?x3x?xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  onnx.Return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @resolve_empty_axes(
// CHECK: onnx.Unsqueeze
// CHECK: onnx.ReduceL1
func.func @resolve_empty_axes(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %y = "onnx.ReduceL1"(%x) <{noop_with_empty_axes = 1 : si64}> : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @squeeze_computed_axes(
// CHECK: onnx.Compress
// CHECK: onnx.Reshape
func.func @squeeze_computed_axes(%x: tensor<1x1x1x?xf32>, %a: tensor<1xi64>) -> tensor<?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Squeeze"(%x, %a) : (tensor<1x1x1x?xf32>, tensor<1xi64>) -> tensor<?x?x?xf32>
  onnx.Return %y : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @unsqueeze_computed_axes(
// CHECK: onnx.CumSum
// CHECK: onnx.Reshape
func.func @unsqueeze_computed_axes(%x: tensor<?x3xf32>, %a: tensor<1xi64>) -> tensor<?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Unsqueeze"(%x, %a) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x?x?xf32>
  onnx.Return %y : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @select_integer_extreme(
// CHECK: onnx.Less
// CHECK: onnx.Where
func.func @select_integer_extreme(%x: tensor<?xi64>, %z: tensor<?xi64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Min"(%x, %z) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  onnx.Return %y : tensor<?xi64>
}

// -----

// CHECK-LABEL: @rectify_integers(
// CHECK: onnx.Greater
// CHECK: onnx.Where
func.func @rectify_integers(%x: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %z = "onnx.Neg"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %y = "onnx.Relu"(%z) : (tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %y : tensor<?xi32>
}

// -----

// CHECK-LABEL: @unify_power_types(
// CHECK: to = f64
// CHECK: onnx.Pow
// CHECK: to = f32
func.func @unify_power_types(%x: tensor<?xf32>, %p: tensor<?xi32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %y = "onnx.Pow"(%x, %p) : (tensor<?xf32>, tensor<?xi32>) -> tensor<?xf32>
  onnx.Return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @widen_integers(
// CHECK: to = i32
// CHECK: onnx.Sub
// CHECK: to = ui8
func.func @widen_integers(%x: tensor<?xui8>, %z: tensor<?xui8>) -> tensor<?xui8> attributes {onnx.opsets = {ai.onnx = 14}} {
  %y = "onnx.Sub"(%x, %z) : (tensor<?xui8>, tensor<?xui8>) -> tensor<?xui8>
  onnx.Return %y : tensor<?xui8>
}

// -----

// CHECK-LABEL: @widen_integers__empty_reduction(
// CHECK: onnx.ReduceMax
// CHECK: onnx.Where
func.func @widen_integers__empty_reduction(%x: tensor<?xi8>) -> tensor<1xi8> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.ReduceMaxV13"(%x) : (tensor<?xi8>) -> tensor<1xi8>
  onnx.Return %y : tensor<1xi8>
}

// -----

// CHECK-LABEL: @gather_tuples_flat(
// CHECK-NOT: onnx.GatherND
// CHECK: onnx.Return
func.func @gather_tuples_flat(%x: tensor<2x3x?xf32>, %i: tensor<2x2x1xi64>) -> tensor<2x2x?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %j = "onnx.Neg"(%i) : (tensor<2x2x1xi64>) -> tensor<2x2x1xi64>
  %y = "onnx.GatherND"(%x, %j) <{batch_dims = 1 : si64}> : (tensor<2x3x?xf32>, tensor<2x2x1xi64>) -> tensor<2x2x?xf32>
  onnx.Return %y : tensor<2x2x?xf32>
}

// -----

// CHECK-LABEL: @respell_omitted_operands(
// CHECK: tensor<0xf32>
// CHECK: onnx.Resize
func.func @respell_omitted_operands(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x7x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<[1, 2, 7, 3]> : tensor<4xi64>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %0, %s) : (tensor<1x2x4x5xf32>, none, none, tensor<4xi64>) -> tensor<1x2x7x3xf32>
  onnx.Return %y : tensor<1x2x7x3xf32>
}

// -----

// CHECK-LABEL: @convert_roi_align(
// CHECK: onnx.RoiAlignV10
func.func @convert_roi_align(%x: tensor<1x1x4x4xf32>) -> tensor<1x1x1x1xf32> attributes {onnx.opsets = {ai.onnx = 16}} {
  %r = onnx.Constant dense<[[0.0, 0.0, 2.0, 3.0]]> : tensor<1x4xf32>
  %i = onnx.Constant dense<0> : tensor<1xi64>
  %y = "onnx.RoiAlign"(%x, %r, %i) <{coordinate_transformation_mode = "output_half_pixel"}> : (tensor<1x1x4x4xf32>, tensor<1x4xf32>, tensor<1xi64>) -> tensor<1x1x1x1xf32>
  onnx.Return %y : tensor<1x1x1x1xf32>
}

// -----

// CHECK-LABEL: @dequantize_by_arithmetic(
// CHECK: onnx.Sub
// CHECK: onnx.Mul
func.func @dequantize_by_arithmetic(%x: tensor<?x2xi8>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<[0.5, 2.0]> : tensor<2xf32>
  %z = onnx.Constant dense<[1, -3]> : tensor<2xi8>
  %y = "onnx.DequantizeLinear"(%x, %s, %z) : (tensor<?x2xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<?x2xf32>
  onnx.Return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @quantize_by_arithmetic(
// CHECK: onnx.Round
// CHECK: onnx.Clip
func.func @quantize_by_arithmetic(%i: tensor<?x2xi32>) -> tensor<?x2xi8> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<[0.001, 2.0]> : tensor<2xf32>
  %z = onnx.Constant dense<[1, -3]> : tensor<2xi8>
  %x = "onnx.Cast"(%i) <{to = f32}> : (tensor<?x2xi32>) -> tensor<?x2xf32>
  %y = "onnx.QuantizeLinear"(%x, %s, %z) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xi8>) -> tensor<?x2xi8>
  onnx.Return %y : tensor<?x2xi8>
}

// -----

// CHECK-LABEL: @expand_function_body(
// CHECK: onnx.Less
// CHECK: onnx.Equal
// CHECK: onnx.Or
func.func @expand_function_body(%x: tensor<?xf32>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 16}} {
  %z = onnx.Constant dense<0.0> : tensor<f32>
  %y = "onnx.LessOrEqual"(%x, %z) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  onnx.Return %y : tensor<?xi1>
}

// -----

// CHECK-LABEL: @stft_by_convolution(
// CHECK: onnx.Conv
// CHECK: strides = [3]
func.func @stft_by_convolution(%i: tensor<2x20x1xi32>) -> tensor<2x5x5x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %s = onnx.Constant dense<3> : tensor<i64>
  %w = onnx.Constant dense<[1.0, 2.0, 3.0, 4.0, 4.0, 3.0, 2.0, 1.0]> : tensor<8xf32>
  %x = "onnx.Cast"(%i) <{to = f32}> : (tensor<2x20x1xi32>) -> tensor<2x20x1xf32>
  %y = "onnx.STFT"(%x, %s, %w) : (tensor<2x20x1xf32>, tensor<i64>, tensor<8xf32>) -> tensor<2x5x5x2xf32>
  onnx.Return %y : tensor<2x5x5x2xf32>
}

// -----

// CHECK-LABEL: @stft_by_convolution__complex(
// CHECK: onnx.Conv
func.func @stft_by_convolution__complex(%i: tensor<1x9x2xi32>) -> tensor<1x3x5x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %s = onnx.Constant dense<2> : tensor<i64>
  %n = onnx.Constant dense<5> : tensor<i64>
  %x = "onnx.Cast"(%i) <{to = f32}> : (tensor<1x9x2xi32>) -> tensor<1x9x2xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.STFT"(%x, %s, %0, %n) <{onesided = 0 : si64}> : (tensor<1x9x2xf32>, tensor<i64>, none, tensor<i64>) -> tensor<1x3x5x2xf32>
  onnx.Return %y : tensor<1x3x5x2xf32>
}

// -----

// CHECK-LABEL: @dft_by_product(
// CHECK: onnx.Transpose
// CHECK: onnx.MatMul
func.func @dft_by_product(%i: tensor<2x5x3x2xi32>) -> tensor<2x5x3x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %x = "onnx.Cast"(%i) <{to = f32}> : (tensor<2x5x3x2xi32>) -> tensor<2x5x3x2xf32>
  %y = "onnx.DFTV17"(%x) <{inverse = 1 : si64}> : (tensor<2x5x3x2xf32>) -> tensor<2x5x3x2xf32>
  onnx.Return %y : tensor<2x5x3x2xf32>
}

// -----

// CHECK-LABEL: @dft_by_product__onesided(
// CHECK: onnx.MatMul
func.func @dft_by_product__onesided(%i: tensor<2x6x1xi32>) -> tensor<2x4x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %x = "onnx.Cast"(%i) <{to = f32}> : (tensor<2x6x1xi32>) -> tensor<2x6x1xf32>
  %y = "onnx.DFT"(%x) <{onesided = 1 : si64}> : (tensor<2x6x1xf32>) -> tensor<2x4x2xf32>
  onnx.Return %y : tensor<2x4x2xf32>
}
