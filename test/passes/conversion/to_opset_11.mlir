// RUN: onnx-opt --opset=11 --split-input-file %s | filecheck %s
// RUN: %same_outputs --opset=11 %s

// CHECK-LABEL: @downgrade_softmax(
// CHECK: perm = [0, 2, 1]
// CHECK: onnx.SoftmaxV11
// CHECK: onnx.Transpose
func.func @downgrade_softmax(%0: tensor<?x3x4xf32>) -> tensor<?x3x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Softmax"(%0) <{axis = 1 : si64}> : (tensor<?x3x4xf32>) -> tensor<?x3x4xf32>
  onnx.Return %1 : tensor<?x3x4xf32>
}

// -----

// CHECK-LABEL: @downgrade_softmax__last_axis(
// CHECK-NOT: onnx.Transpose
// CHECK: onnx.LogSoftmaxV11
func.func @downgrade_softmax__last_axis(%0: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.LogSoftmax"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @slice_whole_shape(
// CHECK: onnx.Shape
// CHECK: onnx.Slice
func.func @slice_whole_shape(%0: tensor<?x?x?xf32>) -> tensor<2xi64> attributes {onnx.opsets = {ai.onnx = 15}} {
  %1 = "onnx.Shape"(%0) <{start = -2 : si64}> : (tensor<?x?x?xf32>) -> tensor<2xi64>
  onnx.Return %1 : tensor<2xi64>
}

// -----

// CHECK-LABEL: @split_by_slices(
// CHECK: onnx.Slice
// CHECK: onnx.Slice
func.func @split_by_slices(%0: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %1, %2 = "onnx.Split"(%0) <{num_outputs = 2 : si64}> : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  onnx.Return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_idle_attributes__zero_is_copied(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Reshape
func.func @drop_idle_attributes__zero_is_copied(%0: tensor<?x6xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %1 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %2 = "onnx.Shape"(%0) <{end = 1 : si64}> : (tensor<?x6xf32>) -> tensor<1xi64>
  %3 = "onnx.Concat"(%2, %1) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %4 = "onnx.Reshape"(%0, %3) <{allowzero = 1 : si64}> : (tensor<?x6xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  onnx.Return %4 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @copy_zeros_in_reshape(
// CHECK: onnx.Expand
// CHECK: onnx.Reshape
func.func @copy_zeros_in_reshape(%0: tensor<?x3x?xf32>) -> tensor<?x?x3xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = onnx.Constant dense<[2, 0, 1]> : tensor<3xi64>
  %2 = "onnx.Shape"(%0) : (tensor<?x3x?xf32>) -> tensor<3xi64>
  %3 = "onnx.Gather"(%2, %1) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  %4 = "onnx.Reshape"(%0, %3) <{allowzero = 1 : si64}> : (tensor<?x3x?xf32>, tensor<3xi64>) -> tensor<?x?x3xf32>
  onnx.Return %4 : tensor<?x?x3xf32>
}

// -----

// CHECK-LABEL: @copy_zeros_in_reshape__constant(
// CHECK-NOT: allowzero
// CHECK: return
func.func @copy_zeros_in_reshape__constant(%0: tensor<0x3xf32>) -> tensor<3x0xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = onnx.Constant dense<[3, 0]> : tensor<2xi64>
  %2 = "onnx.Reshape"(%0, %1) <{allowzero = 1 : si64}> : (tensor<0x3xf32>, tensor<2xi64>) -> tensor<3x0xf32>
  onnx.Return %2 : tensor<3x0xf32>
}

// -----

// CHECK-LABEL: @search_reversed(
// CHECK: onnx.Slice
// CHECK: onnx.ArgMax
// CHECK: onnx.Sub
func.func @search_reversed(%0: tensor<?x4xi32>) -> tensor<?x1xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.ArgMax"(%0) <{axis = 1 : si64, select_last_index = 1 : si64}> : (tensor<?x4xi32>) -> tensor<?x1xi64>
  onnx.Return %1 : tensor<?x1xi64>
}

// -----

// CHECK-LABEL: @bypass_dropout(
// CHECK-NOT: onnx.Dropout
// CHECK: onnx.ConstantOfShape
func.func @bypass_dropout(%0: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi1>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %1, %2 = "onnx.Dropout"(%0) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi1>)
  onnx.Return %1, %2 : tensor<?xf32>, tensor<?xi1>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no kernel for layout=1.
// CHECK-LABEL: @put_time_first(
// CHECK: perm = [1, 0, 2]
// CHECK: onnx.RNN
// CHECK: perm = [2, 0, 1, 3]
func.func @put_time_first(%0: tensor<?x3x1xf32>) -> (tensor<?x3x1x1xf32>, tensor<?x1x1xf32>) attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = onnx.Constant dense<0.5> : tensor<1x1x1xf32>
  %2, %3 = "onnx.RNN"(%0, %1, %1) <{hidden_size = 1 : si64, layout = 1 : si64}> : (tensor<?x3x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> (tensor<?x3x1x1xf32>, tensor<?x1x1xf32>)
  onnx.Return %2, %3 : tensor<?x3x1x1xf32>, tensor<?x1x1xf32>
}

// -----

// CHECK-LABEL: @reduce_computed_axes(
// CHECK: axes = [1, 3, 5]
func.func @reduce_computed_axes(%0: tensor<?x3x?xf32>, %1: tensor<1xi64>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.ReduceMax"(%0, %1) <{keepdims = 0 : si64}> : (tensor<?x3x?xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  onnx.Return %2 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @resolve_empty_axes(
// CHECK: onnx.Unsqueeze
// CHECK: onnx.ReduceL1
func.func @resolve_empty_axes(%0: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = "onnx.ReduceL1"(%0) <{noop_with_empty_axes = 1 : si64}> : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @squeeze_computed_axes(
// CHECK: onnx.Compress
// CHECK: onnx.Reshape
func.func @squeeze_computed_axes(%0: tensor<1x1x1x?xf32>, %1: tensor<1xi64>) -> tensor<?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Squeeze"(%0, %1) : (tensor<1x1x1x?xf32>, tensor<1xi64>) -> tensor<?x?x?xf32>
  onnx.Return %2 : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @unsqueeze_computed_axes(
// CHECK: onnx.CumSum
// CHECK: onnx.Reshape
func.func @unsqueeze_computed_axes(%0: tensor<?x3xf32>, %1: tensor<1xi64>) -> tensor<?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Unsqueeze"(%0, %1) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x?x?xf32>
  onnx.Return %2 : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @select_integer_extreme(
// CHECK: onnx.Less
// CHECK: onnx.Where
func.func @select_integer_extreme(%0: tensor<?xi64>, %1: tensor<?xi64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Min"(%0, %1) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  onnx.Return %2 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @rectify_integers(
// CHECK: onnx.Greater
// CHECK: onnx.Where
func.func @rectify_integers(%0: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = "onnx.Neg"(%0) : (tensor<?xi32>) -> tensor<?xi32>
  %2 = "onnx.Relu"(%1) : (tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %2 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @unify_power_types(
// CHECK: to = f64
// CHECK: onnx.Pow
// CHECK: to = f32
func.func @unify_power_types(%0: tensor<?xf32>, %1: tensor<?xi32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf32>, tensor<?xi32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @widen_integers(
// CHECK: to = i32
// CHECK: onnx.Sub
// CHECK: to = ui8
func.func @widen_integers(%0: tensor<?xui8>, %1: tensor<?xui8>) -> tensor<?xui8> attributes {onnx.opsets = {ai.onnx = 14}} {
  %2 = "onnx.Sub"(%0, %1) : (tensor<?xui8>, tensor<?xui8>) -> tensor<?xui8>
  onnx.Return %2 : tensor<?xui8>
}

// -----

// CHECK-LABEL: @widen_integers__empty_reduction(
// CHECK: onnx.ReduceMax
// CHECK: onnx.Where
func.func @widen_integers__empty_reduction(%0: tensor<?xi8>) -> tensor<1xi8> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.ReduceMaxV13"(%0) : (tensor<?xi8>) -> tensor<1xi8>
  onnx.Return %1 : tensor<1xi8>
}

// -----

// CHECK-LABEL: @gather_tuples_flat(
// CHECK-NOT: onnx.GatherND
// CHECK: return
func.func @gather_tuples_flat(%0: tensor<?x3x4xf32>, %1: tensor<?x2x1xi64>) -> tensor<?x2x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Neg"(%1) : (tensor<?x2x1xi64>) -> tensor<?x2x1xi64>
  %3 = "onnx.GatherND"(%0, %2) <{batch_dims = 1 : si64}> : (tensor<?x3x4xf32>, tensor<?x2x1xi64>) -> tensor<?x2x4xf32>
  onnx.Return %3 : tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: @respell_omitted_operands(
// CHECK: tensor<0xf32>
// CHECK: onnx.Resize
func.func @respell_omitted_operands(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x7x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[1, 2, 7, 3]> : tensor<4xi64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Resize"(%0, %2, %2, %1) : (tensor<1x2x4x5xf32>, none, none, tensor<4xi64>) -> tensor<1x2x7x3xf32>
  onnx.Return %3 : tensor<1x2x7x3xf32>
}

// -----

// CHECK-LABEL: @convert_roi_align(
// CHECK: onnx.RoiAlignV10
func.func @convert_roi_align(%0: tensor<1x1x4x4xf32>) -> tensor<1x1x1x1xf32> attributes {onnx.opsets = {ai.onnx = 16}} {
  %1 = onnx.Constant dense<[[0.0, 0.0, 2.0, 3.0]]> : tensor<1x4xf32>
  %2 = onnx.Constant dense<0> : tensor<1xi64>
  %3 = "onnx.RoiAlign"(%0, %1, %2) <{coordinate_transformation_mode = "output_half_pixel"}> : (tensor<1x1x4x4xf32>, tensor<1x4xf32>, tensor<1xi64>) -> tensor<1x1x1x1xf32>
  onnx.Return %3 : tensor<1x1x1x1xf32>
}

// -----

// CHECK-LABEL: @dequantize_by_arithmetic(
// CHECK: onnx.Sub
// CHECK: onnx.Mul
func.func @dequantize_by_arithmetic(%0: tensor<?x2xi8>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[0.5, 2.0]> : tensor<2xf32>
  %2 = onnx.Constant dense<[1, -3]> : tensor<2xi8>
  %3 = "onnx.DequantizeLinear"(%0, %1, %2) : (tensor<?x2xi8>, tensor<2xf32>, tensor<2xi8>) -> tensor<?x2xf32>
  onnx.Return %3 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @quantize_by_arithmetic(
// CHECK: onnx.Round
// CHECK: onnx.Clip
func.func @quantize_by_arithmetic(%0: tensor<?x2xi32>) -> tensor<?x2xi8> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[0.001, 2.0]> : tensor<2xf32>
  %2 = onnx.Constant dense<[1, -3]> : tensor<2xi8>
  %3 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?x2xi32>) -> tensor<?x2xf32>
  %4 = "onnx.QuantizeLinear"(%3, %1, %2) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xi8>) -> tensor<?x2xi8>
  onnx.Return %4 : tensor<?x2xi8>
}

// -----

// CHECK-LABEL: @expand_function_body(
// CHECK: onnx.Less
// CHECK: onnx.Equal
// CHECK: onnx.Or
func.func @expand_function_body(%0: tensor<?xf32>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 16}} {
  %1 = onnx.Constant dense<0.0> : tensor<f32>
  %2 = "onnx.LessOrEqual"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  onnx.Return %2 : tensor<?xi1>
}
