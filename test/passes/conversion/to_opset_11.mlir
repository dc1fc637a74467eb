// RUN: onnx-opt --opset=11 --split-input-file --verify-diagnostics %s | filecheck %s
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

// NOT-RUNNABLE: The rank of the input is not known.
// CHECK-LABEL: @downgrade_softmax__unknown_rank(
// CHECK: onnx.SoftmaxV11
func.func @downgrade_softmax__unknown_rank(%0: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Softmax"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: The rank of the input is not known.
// CHECK-LABEL: @no_downgrade_softmax__unknown_rank(
// CHECK: onnx.ReduceMax
// CHECK: onnx.Exp
func.func @no_downgrade_softmax__unknown_rank(%0: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Softmax"(%0) <{axis = 1 : si64}> : (tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @downgrade_softmax__default_axis(
// CHECK: axis = 2
func.func @downgrade_softmax__default_axis(%0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Softmax"(%0) : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  onnx.Return %1 : tensor<2x3x4xf32>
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

// CHECK-LABEL: @no_drop_idle_attributes__axis(
// CHECK: onnx.Cast
// CHECK: onnx.Mul
func.func @no_drop_idle_attributes__axis(%0: tensor<2x2xi8>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[0.5, 2.0]> : tensor<2xf32>
  %2 = "onnx.DequantizeLinear"(%0, %1) <{axis = 0 : si64}> : (tensor<2x2xi8>, tensor<2xf32>) -> tensor<2x2xf32>
  onnx.Return %2 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_drop_idle_attributes__zero_on_new_axis(
// CHECK: onnx.Reshape
func.func @no_drop_idle_attributes__zero_on_new_axis(%0: tensor<?xf32>, %1: tensor<?xf32>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %2 = onnx.Constant dense<-2> : tensor<1xi64>
  %3 = "onnx.Shape"(%0) : (tensor<?xf32>) -> tensor<*xi64>
  %4 = "onnx.Shape"(%1) : (tensor<?xf32>) -> tensor<*xi64>
  %5 = "onnx.Concat"(%3, %4) <{axis = 0 : si64}> : (tensor<*xi64>, tensor<*xi64>) -> tensor<*xi64>
  %6 = "onnx.Reshape"(%0, %5) <{allowzero = 1 : si64}> : (tensor<?xf32>, tensor<*xi64>) -> tensor<?x?xf32>
  onnx.Return %6 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_drop_idle_attributes__literal_zero(
// CHECK: onnx.Reshape
func.func @no_drop_idle_attributes__literal_zero(%0: tensor<?x?xf32>, %1: tensor<?xf32>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %2 = onnx.Constant dense<0> : tensor<1xi64>
  %3 = "onnx.Shape"(%1) : (tensor<?xf32>) -> tensor<*xi64>
  %4 = "onnx.Concat"(%2, %3) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<*xi64>) -> tensor<*xi64>
  %5 = "onnx.Reshape"(%0, %4) <{allowzero = 1 : si64}> : (tensor<?x?xf32>, tensor<*xi64>) -> tensor<?x?xf32>
  onnx.Return %5 : tensor<?x?xf32>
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

// CHECK-LABEL: @copy_zeros_in_reshape__new_axis(
// CHECK: onnx.Expand
// CHECK: onnx.Reshape
func.func @copy_zeros_in_reshape__new_axis(%0: tensor<?xf32>, %1: tensor<2xi64>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %2 = "onnx.Reshape"(%0, %1) <{allowzero = 1 : si64}> : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  onnx.Return %2 : tensor<?x?xf32>
}

// -----

// expected-error @below {{it has no attribute 'allowzero'}}
func.func @no_copy_zeros_in_reshape__unknown_rank(%0: tensor<?xf32>, %1: tensor<?xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %2 = "onnx.Reshape"(%0, %1) <{allowzero = 1 : si64}> : (tensor<?xf32>, tensor<?xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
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

// CHECK-LABEL: @bypass_dropout__unused_mask(
// CHECK-NOT: onnx.ConstantOfShape
// CHECK: onnx.Return
func.func @bypass_dropout__unused_mask(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<0.5> : tensor<f32>
  %2 = onnx.Constant dense<false> : tensor<i1>
  %3, %4 = "onnx.Dropout"(%0, %1, %2) : (tensor<?xf32>, tensor<f32>, tensor<i1>) -> (tensor<?xf32>, tensor<*xi1>)
  onnx.Return %3 : tensor<?xf32>
}

// -----

// expected-error @below {{it may run in training mode}}
func.func @no_bypass_dropout__training(%0: tensor<?xf32>, %1: tensor<f32>, %2: tensor<i1>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %3 = "onnx.Dropout"(%0, %1, %2) : (tensor<?xf32>, tensor<f32>, tensor<i1>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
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

// CHECK-LABEL: @no_reduce_computed_axes__no_axes(
// CHECK: onnx.Cast
// CHECK: onnx.ReduceMax
// CHECK: onnx.Cast
func.func @no_reduce_computed_axes__no_axes(%0: tensor<2x3xi1>) -> tensor<1x1xi1> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = "onnx.ReduceMax"(%0) : (tensor<2x3xi1>) -> tensor<1x1xi1>
  onnx.Return %1 : tensor<1x1xi1>
}

// -----

// CHECK-LABEL: @no_reduce_computed_axes__constant_axes(
// CHECK-NOT: onnx.Reshape
// CHECK: onnx.ReduceMax
// CHECK-NOT: onnx.Reshape
func.func @no_reduce_computed_axes__constant_axes(%0: tensor<2x3xi1>) -> tensor<2x1xi1> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = onnx.Constant dense<1> : tensor<1xi64>
  %2 = "onnx.ReduceMax"(%0, %1) : (tensor<2x3xi1>, tensor<1xi64>) -> tensor<2x1xi1>
  onnx.Return %2 : tensor<2x1xi1>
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

// CHECK-LABEL: @resolve_empty_axes__stated_axes(
// CHECK-NOT: onnx.Unsqueeze
// CHECK: axes = [1]
func.func @resolve_empty_axes__stated_axes(%0: tensor<2x3xf32>) -> tensor<2x1xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<1> : tensor<1xi64>
  %2 = "onnx.ReduceL1"(%0, %1) <{noop_with_empty_axes = 1 : si64}> : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  onnx.Return %2 : tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @no_resolve_empty_axes__computed(
// CHECK: onnx.Reshape
func.func @no_resolve_empty_axes__computed(%0: tensor<2x3xf32>, %1: tensor<1xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.ReduceSum"(%0, %1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @resolve_empty_axes__empty_operand(
// CHECK: onnx.Unsqueeze
// CHECK: onnx.ReduceL1
func.func @resolve_empty_axes__empty_operand(%0: tensor<2x3xf32>, %1: tensor<0xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.ReduceL1"(%0, %1) <{noop_with_empty_axes = 1 : si64}> : (tensor<2x3xf32>, tensor<0xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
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

// CHECK-LABEL: @unsqueeze_computed_axes__not_empty(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Return
func.func @unsqueeze_computed_axes__not_empty(%0: tensor<2x3xf32>, %1: tensor<1xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Unsqueeze"(%0, %1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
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

// CHECK-LABEL: @relu_as_max__integers(
// CHECK: onnx.Greater
// CHECK: onnx.Where
func.func @relu_as_max__integers(%x: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 14}} {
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

// CHECK-LABEL: @unify_power_types__integer_base(
// CHECK: f64
// CHECK: onnx.Pow
func.func @unify_power_types__integer_base(%0: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<17> : tensor<i32>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  onnx.Return %2 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @unify_power_types__double_base(
// CHECK: onnx.Cast
// CHECK: onnx.Pow
func.func @unify_power_types__double_base(%0: tensor<?xf64>, %1: tensor<?xi32>) -> tensor<?xf64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf64>, tensor<?xi32>) -> tensor<?xf64>
  onnx.Return %2 : tensor<?xf64>
}

// -----

// expected-error @below {{its exponent is not one constant}}
func.func @no_unify_power_types__int64(%0: tensor<?xi64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Pow"(%0, %0) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  onnx.Return %1 : tensor<?xi64>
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

// CHECK-LABEL: @widen_integers__full_reduction(
// CHECK-NOT: onnx.Clip
// CHECK-NOT: onnx.Where
// CHECK: onnx.Return
func.func @widen_integers__full_reduction(%0: tensor<2xi1>) -> tensor<1xi1> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = "onnx.ReduceMin"(%0) : (tensor<2xi1>) -> tensor<1xi1>
  onnx.Return %1 : tensor<1xi1>
}

// -----

// CHECK-LABEL: @widen_integers__omitted_result(
// CHECK: onnx.Cast
// CHECK: onnx.MaxPool
// CHECK: onnx.Cast
func.func @widen_integers__omitted_result(%0: tensor<1x1x4xi8>) -> tensor<1x1x3xi8> attributes {onnx.opsets = {ai.onnx = 12}} {
  %1, %2 = "onnx.MaxPool"(%0) <{kernel_shape = [2]}> : (tensor<1x1x4xi8>) -> (tensor<1x1x3xi8>, none)
  onnx.Return %1 : tensor<1x1x3xi8>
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

// expected-error @below {{only the mode half_pixel keeps regions}}
func.func @no_convert_roi_align__half_pixel(%0: tensor<1x1x4x4xf32>, %1: tensor<1x4xf32>, %2: tensor<1xi64>) -> tensor<1x1x1x1xf32> attributes {onnx.opsets = {ai.onnx = 16}} {
  %3 = "onnx.RoiAlign"(%0, %1, %2) : (tensor<1x1x4x4xf32>, tensor<1x4xf32>, tensor<1xi64>) -> tensor<1x1x1x1xf32>
  onnx.Return %3 : tensor<1x1x1x1xf32>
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

// CHECK-LABEL: @expand_function_body__omitted_operand(
// CHECK: onnx.LogSoftmaxV11
func.func @expand_function_body__omitted_operand(%0: tensor<2x3xf32>, %1: tensor<2xi64>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.SoftmaxCrossEntropyLoss"(%0, %1) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<f32>
  onnx.Return %2 : tensor<f32>
}

// -----

// expected-error @below {{the element type of an operand is not known}}
func.func @no_expand_function_body__unknown_type(%0: tensor<2x3xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 13, local = 1}} {
  %1 = "onnx.Custom"(%0) <{function_name = "Op", domain_name = "local"}> : (tensor<2x3xf32>) -> !onnx.Unknown
  %2 = "onnx.NegativeLogLikelihoodLoss"(%0, %1) : (tensor<2x3xf32>, !onnx.Unknown) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @expand_function_body__empty_names(
// CHECK: onnx.LogSoftmaxV11
func.func @expand_function_body__empty_names(%0: tensor<2x3xf32>, %1: tensor<2xi64>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.NoValue"() {value} : () -> none
  %3, %4 = "onnx.SoftmaxCrossEntropyLoss"(%0, %1, %2) : (tensor<2x3xf32>, tensor<2xi64>, none) -> (tensor<f32>, none)
  onnx.Return %3 : tensor<f32>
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

// expected-error @below {{its 'frame_step' is not a constant}}
func.func @no_stft_by_convolution__computed_step(%0: tensor<1x8x1xf32>, %1: tensor<i64>) -> tensor<1x?x3x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %2 = onnx.Constant dense<4> : tensor<i64>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.STFT"(%0, %1, %3, %2) : (tensor<1x8x1xf32>, tensor<i64>, none, tensor<i64>) -> tensor<1x?x3x2xf32>
  onnx.Return %4 : tensor<1x?x3x2xf32>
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

// -----

// expected-error @below {{its length is not between 1 and 4096}}
func.func @no_dft_by_product__too_long(%0: tensor<1x4097x1xf32>) -> tensor<1x4097x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %1 = "onnx.DFTV17"(%0) : (tensor<1x4097x1xf32>) -> tensor<1x4097x2xf32>
  onnx.Return %1 : tensor<1x4097x2xf32>
}

// -----

// expected-error @below {{opset 11 does not have it}}
func.func @no_dft_by_product__real_inverse(%0: tensor<1x3x2xf32>) -> tensor<1x4x1xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = "onnx.DFT"(%0) <{inverse = 1 : si64, onesided = 1 : si64}> : (tensor<1x3x2xf32>) -> tensor<1x4x1xf32>
  onnx.Return %1 : tensor<1x4x1xf32>
}

// -----

// expected-error @below {{it pads or cuts the signal}}
func.func @no_dft_by_product__padded(%0: tensor<1x4x1xf32>) -> tensor<1x8x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = onnx.Constant dense<8> : tensor<i64>
  %2 = "onnx.DFT"(%0, %1) : (tensor<1x4x1xf32>, tensor<i64>) -> tensor<1x8x2xf32>
  onnx.Return %2 : tensor<1x8x2xf32>
}

// -----

// expected-error @below {{opset 11 does not have it, and onnx-opt has no}}
func.func @no_convert_grid_sample__not_in_opset(%0: tensor<1x1x2x2xf32>, %1: tensor<1x2x2x2xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %2 = "onnx.GridSample"(%0, %1) : (tensor<1x1x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %2 : tensor<1x1x2x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime wants all three results.
// CHECK-LABEL: @no_convert_batch_normalization__training_mode(
// CHECK: onnx.ReduceMean
func.func @no_convert_batch_normalization__training_mode(%0: tensor<2x4xf32>, %1: tensor<4xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %2 = "onnx.BatchNormalization"(%0, %1, %1, %1, %1) <{training_mode = 1 : si64}> : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @clip_by_extremes__open_integers(
// CHECK: onnx.Where
// CHECK-NOT: onnx.Where
func.func @clip_by_extremes__open_integers(%0: tensor<?xi64>, %1: tensor<i64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Clip"(%0, %1) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  onnx.Return %2 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_upgrade_hamming_window__older_opset(
// CHECK: onnx.Mul
func.func @no_upgrade_hamming_window__older_opset(%0: tensor<5xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %1 = onnx.Constant dense<5> : tensor<i64>
  %2 = "onnx.Size"(%0) : (tensor<5xf32>) -> tensor<*xi64>
  %3 = "onnx.HammingWindowV17"(%2) : (tensor<*xi64>) -> tensor<*xf32>
  %4 = "onnx.Mul"(%0, %3) : (tensor<5xf32>, tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_upgrade_hamming_window__computed_size(
// CHECK: onnx.Cos
func.func @no_upgrade_hamming_window__computed_size(%0: tensor<?xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %1 = "onnx.Size"(%0) : (tensor<?xf32>) -> tensor<*xi64>
  %2 = "onnx.HammingWindowV17"(%1) : (tensor<*xi64>) -> tensor<*xf32>
  %3 = "onnx.Mul"(%0, %2) : (tensor<?xf32>, tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: Random sizes do not add up.
// CHECK-LABEL: @no_state_split_sizes__computed_sizes(
// CHECK: onnx.Slice
// CHECK: onnx.Slice
func.func @no_state_split_sizes__computed_sizes(%0: tensor<2xf32>, %1: tensor<2xi64>) -> (tensor<*xf32>, tensor<*xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %2, %3 = "onnx.Split"(%0, %1) : (tensor<2xf32>, tensor<2xi64>) -> (tensor<*xf32>, tensor<*xf32>)
  onnx.Return %2, %3 : tensor<*xf32>, tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_widen_floats__taken(
// CHECK-NOT: onnx.Cast
// CHECK: onnx.Return
func.func @no_widen_floats__taken(%0: tensor<2x3x4xf16>) -> tensor<2x3x4xf16> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Softmax"(%0) <{axis = 1 : si64}> : (tensor<2x3x4xf16>) -> tensor<2x3x4xf16>
  onnx.Return %1 : tensor<2x3x4xf16>
}

// -----

// expected-error @below {{opset 11 does not have it, and onnx-opt has no replacement for it}}
func.func @no_convert_grid_sample__in_no_form(%0: tensor<1x1x4x4xf32>, %1: tensor<1x2x2x2xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %2 = "onnx.GridSample"(%0, %1) : (tensor<1x1x4x4xf32>, tensor<1x2x2x2xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %2 : tensor<1x1x2x2xf32>
}

// -----

// CHECK-LABEL: @branch_that_fails_once_sizes_are_static(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
func.func @branch_that_fails_once_sizes_are_static(%0: tensor<3xf32>, %1: tensor<i1>, %2: tensor<f32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = "onnx.Shape"(%0) : (tensor<3xf32>) -> tensor<*xi64>
  %4 = "onnx.Abs"(%3) : (tensor<*xi64>) -> tensor<*xi64>
  %5 = "onnx.Reshape"(%0, %4) : (tensor<3xf32>, tensor<*xi64>) -> tensor<*xf32>
  %6 = "onnx.Squeeze"(%5) : (tensor<*xf32>) -> tensor<*xf32>
  %7 = "onnx.If"(%1) ({
    %8 = "onnx.Flatten"(%6) <{axis = 2 : si64}> : (tensor<*xf32>) -> tensor<*xf32>
    %9 = "onnx.ReduceSum"(%8) <{keepdims = 0 : si64}> : (tensor<*xf32>) -> tensor<f32>
    onnx.Yield %9 : tensor<f32> {onnx.extra = #onnx.proto<GraphProto {name = "t"}>}
  }, {
    %10 = "onnx.Identity"(%2) : (tensor<f32>) -> tensor<f32>
    onnx.Yield %10 : tensor<f32> {onnx.extra = #onnx.proto<GraphProto {name = "e"}>}
  }) : (tensor<i1>) -> tensor<f32>
  onnx.Return %7 : tensor<f32>
}

// -----

// The body depends on the attribute, so the function has to be inlined first.
// CHECK-LABEL: @expand_function_body__attribute_of_the_caller(
// CHECK-NOT: func.call
// CHECK: "onnx.ReduceSum
func.func @expand_function_body__attribute_of_the_caller(%x: tensor<2x3xf32>, %t: tensor<2xi64>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = func.call @loss(%x, %t) {how = "sum"} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}
func.func private @loss(%x: tensor<2x3xf32>, %t: tensor<2xi64>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.NegativeLogLikelihoodLoss"(%x, %t) {reduction = #onnx.ref<"how", STRING>} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}
