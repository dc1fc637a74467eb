// RUN: onnx-opt --opset=7 --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --opset=7 %s

// CHECK-LABEL: @broadcast_by_pairs(
// CHECK: onnx.Add
// CHECK: onnx.Add
// CHECK: onnx.Div
func.func @broadcast_by_pairs(%x: tensor<?x3xf32>, %z: tensor<3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Mean"(%x, %z, %x) : (tensor<?x3xf32>, tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @broadcast_before_extreme(
// CHECK: onnx.Add
// CHECK: onnx.Add
// CHECK: onnx.Max
func.func @broadcast_before_extreme(%x: tensor<?x1xf32>, %z: tensor<3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Max"(%x, %z) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @compare_for_nan(
// CHECK: onnx.Or
// CHECK: onnx.Not
func.func @compare_for_nan(%x: tensor<?xf32>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.IsNaN"(%x) : (tensor<?xf32>) -> tensor<?xi1>
  onnx.Return %y : tensor<?xi1>
}

// -----

// CHECK-LABEL: @compare_for_infinity(
// CHECK: onnx.Greater
func.func @compare_for_infinity(%x: tensor<?xf32>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.IsInf"(%x) <{detect_negative = 0 : si64}> : (tensor<?xf32>) -> tensor<?xi1>
  onnx.Return %y : tensor<?xi1>
}

// -----

// CHECK-LABEL: @compare_for_sign(
// CHECK: onnx.Sub
// CHECK: onnx.Div
func.func @compare_for_sign(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Sign"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @take_remainder(
// CHECK: onnx.Div
// CHECK: onnx.Xor
func.func @take_remainder(%x: tensor<?xi64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %d = onnx.Constant dense<-2> : tensor<i64>
  %y = "onnx.Mod"(%x, %d) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  onnx.Return %y : tensor<?xi64>
}

// -----

// CHECK-LABEL: @convert_batch_normalization(
// CHECK: onnx.BatchNormalizationV7
// CHECK: epsilon = 0.5
func.func @convert_batch_normalization(%x: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %s = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %y = "onnx.BatchNormalization"(%x, %s, %s, %s, %s) <{epsilon = 0.5 : f32}> : (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  onnx.Return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @step_by_gather(
// CHECK: dense<[4, 2]>
// CHECK: onnx.Gather
func.func @step_by_gather(%x: tensor<?x5xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<-1> : tensor<1xi64>
  %e = onnx.Constant dense<1> : tensor<1xi64>
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %t = onnx.Constant dense<-2> : tensor<1xi64>
  %y = "onnx.Slice"(%x, %s, %e, %a, %t) : (tensor<?x5xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x2xf32>
  onnx.Return %y : tensor<?x2xf32>
}

// -----

// expected-error @below {{what it takes is not fixed}}
func.func @no_step_by_gather__dynamic_count(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<0> : tensor<1xi64>
  %2 = onnx.Constant dense<9999999999999> : tensor<1xi64>
  %3 = onnx.Constant dense<2> : tensor<1xi64>
  %4 = "onnx.Slice"(%0, %1, %2, %1, %3) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  onnx.Return %4 : tensor<?xf32>
}

// -----

// expected-error @below {{what it takes is not fixed}}
func.func @no_step_by_gather__dynamic_start(%0: tensor<?xf32>, %1: tensor<4xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = onnx.Constant dense<-4> : tensor<1xi64>
  %3 = onnx.Constant dense<0> : tensor<1xi64>
  %4 = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %5 = onnx.Constant dense<2> : tensor<1xi64>
  %6 = "onnx.Concat"(%0, %1) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<4xf32>) -> tensor<*xf32>
  %7 = "onnx.Slice"(%6, %2, %4, %3, %5) : (tensor<*xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  onnx.Return %7 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @downgrade_resize(
// CHECK: onnx.UpsampleV7
func.func @downgrade_resize(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x8x15xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<[1.0, 1.0, 2.0, 3.0]> : tensor<4xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) : (tensor<1x2x4x5xf32>, none, tensor<4xf32>) -> tensor<1x2x8x15xf32>
  onnx.Return %y : tensor<1x2x8x15xf32>
}

// -----

// CHECK-LABEL: @no_downgrade_resize__half_pixel(
// CHECK: onnx.Gather
func.func @no_downgrade_resize__half_pixel(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x8x15xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<[1.0, 1.0, 2.0, 3.0]> : tensor<4xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) <{mode = "linear"}> : (tensor<1x2x4x5xf32>, none, tensor<4xf32>) -> tensor<1x2x8x15xf32>
  onnx.Return %y : tensor<1x2x8x15xf32>
}

// -----

// CHECK-LABEL: @interpolate_by_gathers(
// CHECK: onnx.Gather
// CHECK: onnx.Mul
func.func @interpolate_by_gathers(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x7x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<[1, 2, 7, 3]> : tensor<4xi64>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %0, %s) <{mode = "linear", coordinate_transformation_mode = "align_corners"}> : (tensor<1x2x4x5xf32>, none, none, tensor<4xi64>) -> tensor<1x2x7x3xf32>
  onnx.Return %y : tensor<1x2x7x3xf32>
}

// -----

// CHECK-LABEL: @pad_for_ceil_mode(
// CHECK: pads = [0, 0, 1, 0]
func.func @pad_for_ceil_mode(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x2x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.MaxPool"(%x) <{kernel_shape = [3, 3], strides = [2, 2], ceil_mode = 1 : si64}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x2x2xf32>
  onnx.Return %y : tensor<1x2x2x2xf32>
}

// -----

// CHECK-LABEL: @no_pad_for_ceil_mode__counted_padding(
// CHECK: onnx.Conv
func.func @no_pad_for_ceil_mode__counted_padding(%x: tensor<1x2x4x5xf32>) -> tensor<1x2x3x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.AveragePool"(%x) <{kernel_shape = [3, 3], strides = [2, 2], ceil_mode = 1 : si64, count_include_pad = 1 : si64, pads = [1, 1, 1, 1]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x3x3xf32>
  onnx.Return %y : tensor<1x2x3x3xf32>
}

// -----

// CHECK-LABEL: @pad_for_ceil_mode__uncounted_padding(
// CHECK: pads = [0, 1]
func.func @pad_for_ceil_mode__uncounted_padding(%0: tensor<1x1x5xf32>) -> tensor<1x1x3xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [2], strides = [2], ceil_mode = 1 : si64}> : (tensor<1x1x5xf32>) -> tensor<1x1x3xf32>
  onnx.Return %1 : tensor<1x1x3xf32>
}

// -----

// expected-error @below {{opset 7 does not have it, and onnx-opt has no}}
func.func @no_upgrade_resize__shrinks(%0: tensor<1x1x4x4xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 0.5, 0.5]> : tensor<4xf32>
  %2 = "onnx.ResizeV10"(%0, %1) : (tensor<1x1x4x4xf32>, tensor<4xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %2 : tensor<1x1x2x2xf32>
}

// -----

// CHECK-LABEL: @decompose_attention__without_positions(
// CHECK: onnx.MatMul
// CHECK: onnx.Softmax
func.func @decompose_attention__without_positions(%0: tensor<1x1x?x2xf32>) -> tensor<1x1x?x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Attention"(%0, %0, %0) : (tensor<1x1x?x2xf32>, tensor<1x1x?x2xf32>, tensor<1x1x?x2xf32>) -> tensor<1x1x?x2xf32>
  onnx.Return %1 : tensor<1x1x?x2xf32>
}

// -----

// CHECK-LABEL: @bypass_dropout__no_mask_needed(
// CHECK: onnx.Return %0
func.func @bypass_dropout__no_mask_needed(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1, %2 = "onnx.Dropout"(%0) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<*xi1>)
  onnx.Return %1 : tensor<?xf32>
}

// -----

// expected-error @below {{of TopK must be one number}}
func.func @no_respell__two_numbers_for_one(%0: tensor<2x3xf32>) -> (tensor<?x?xf32>, tensor<?x?xi64>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %2, %3 = "onnx.TopK"(%0, %1) : (tensor<2x3xf32>, tensor<2xi64>) -> (tensor<?x?xf32>, tensor<?x?xi64>)
  onnx.Return %2, %3 : tensor<?x?xf32>, tensor<?x?xi64>
}

// -----

// CHECK-LABEL: @bypass_dropout__unused_mask_of_unknown_rank(
// CHECK-NOT: Dropout
func.func @bypass_dropout__unused_mask_of_unknown_rank(%x: tensor<?xf32>, %s: tensor<?xi64>) -> (tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %e = "onnx.Reshape"(%x, %s) : (tensor<?xf32>, tensor<?xi64>) -> tensor<*xf32>
  %y, %m = "onnx.Dropout"(%e) : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xi1>)
  onnx.Return %y : tensor<*xf32>
}
