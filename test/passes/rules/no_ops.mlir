// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @drop_identity(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_identity(%x: tensor<?xf32>) -> tensor<?xf32> {
  %i = "onnx.Identity"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Neg"(%i) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_identity__from_input_to_output(
// CHECK-NEXT: "onnx.Identity"(%x)
func.func @no_drop_identity__from_input_to_output(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.Identity"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_inference_dropout(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_inference_dropout(%x: tensor<?xf32>) -> tensor<?xf32> {
  %d = "onnx.Dropout"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Neg"(%d) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_inference_dropout__with_ratio_attribute(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_inference_dropout__with_ratio_attribute(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %d = "onnx.DropoutV10"(%x) <{ratio = 0.3 : f32}> : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Neg"(%d) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_inference_dropout__mask_is_used(
// CHECK: "onnx.Dropout"
func.func @no_drop_inference_dropout__mask_is_used(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi1>) {
  %d, %m = "onnx.Dropout"(%x) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi1>)
  %y = "onnx.Neg"(%d) : (tensor<?xf32>) -> tensor<?xf32>
  return %y, %m : tensor<?xf32>, tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_drop_inference_dropout__mode_is_an_input(
// CHECK: "onnx.Dropout"
func.func @no_drop_inference_dropout__mode_is_an_input(%x: tensor<?xf32>, %t: tensor<i1>) -> tensor<?xf32> {
  %r = onnx.Constant dense<0.0> : tensor<f32>
  %d = "onnx.Dropout"(%x, %r, %t) : (tensor<?xf32>, tensor<f32>, tensor<i1>) -> tensor<?xf32>
  %y = "onnx.Neg"(%d) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_same_shape__reshape(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_same_shape__reshape(%x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<?x?xf32> {
  %z = "onnx.Sin"(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %s = "onnx.Shape"(%z) : (tensor<?x?xf32>) -> tensor<2xi64>
  %r = "onnx.Reshape"(%x, %s) : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %y = "onnx.Neg"(%r) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @drop_same_shape__expand(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_same_shape__expand(%x: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x3xf32> {
  %s = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %r = "onnx.Expand"(%x, %s) : (tensor<?x3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Neg"(%r) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_same_shape__unrelated_sizes(
// CHECK: "onnx.Expand"
func.func @no_drop_same_shape__unrelated_sizes(%x: tensor<?xf32>, %z: tensor<?xf32>) -> tensor<?xf32> {
  %s = "onnx.Shape"(%z) : (tensor<?xf32>) -> tensor<1xi64>
  %r = "onnx.Expand"(%x, %s) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Neg"(%r) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_full_slice(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_full_slice(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?xf32> {
  %z = onnx.Constant dense<0> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %r = "onnx.Slice"(%x, %z, %s) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Neg"(%r) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_full_slice__with_attributes(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_full_slice__with_attributes(%x: tensor<3xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %r = "onnx.SliceV1"(%x) <{starts = [0], ends = [9]}> : (tensor<3xf32>) -> tensor<3xf32>
  %y = "onnx.Neg"(%r) : (tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_drop_full_slice__backwards(
// CHECK: "onnx.Slice"
func.func @no_drop_full_slice__backwards(%x: tensor<3xf32>) -> tensor<3xf32> {
  %m = onnx.Constant dense<-1> : tensor<1xi64>
  %e = onnx.Constant dense<-9> : tensor<1xi64>
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %y = "onnx.Slice"(%x, %m, %e, %a, %m) : (tensor<3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_drop_full_slice__may_be_longer(
// CHECK: "onnx.Slice"
func.func @no_drop_full_slice__may_be_longer(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[2]> : tensor<1xi64>
  %0 = "onnx.Slice"(%x, %c0, %c1) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_zero_pad(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_zero_pad(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?xf32> {
  %p = onnx.Constant dense<0> : tensor<2xi64>
  %r = "onnx.Pad"(%x, %p) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  %y = "onnx.Neg"(%r) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_zero_pad__unknown_rank(
// CHECK-NOT: "onnx.Pad"
func.func @drop_zero_pad__unknown_rank(%x: tensor<?xf32>) -> tensor<*xf32> {
  %c0 = onnx.Constant dense<[0, 0]> : tensor<2xi64>
  %0 = "onnx.Squeeze"(%x) : (tensor<?xf32>) -> tensor<*xf32>
  %1 = "onnx.Pad"(%0, %c0) : (tensor<*xf32>, tensor<2xi64>) -> tensor<*xf32>
  %2 = "onnx.Neg"(%1) : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_drop_zero_pad__amounts_cancel(
// CHECK: "onnx.Pad"
func.func @no_drop_zero_pad__amounts_cancel(%x: tensor<4xf32>) -> tensor<4xf32> {
  %p = onnx.Constant dense<[1, -1]> : tensor<2xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<4xf32>, tensor<2xi64>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @drop_single_operand(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_single_operand(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?xf32> {
  %r = "onnx.Concat"(%x) <{axis = 0 : si64}> : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Neg"(%r) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_single_operand__twice_the_same(
// CHECK: "onnx.Sum"
func.func @no_drop_single_operand__twice_the_same(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?xf32> {
  %y = "onnx.Sum"(%x, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_single_split(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_single_split(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?xf32> {
  %r = "onnx.Split"(%x) <{num_outputs = 1 : si64}> : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Neg"(%r) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_single_split__two_results(
// CHECK: "onnx.Split"
func.func @no_drop_single_split__two_results(%x: tensor<4xf32>) -> tensor<2xf32> {
  %a, %b = "onnx.Split"(%x) <{num_outputs = 2 : si64}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %y = "onnx.Sub"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_drop_single_split__second_result_is_unused(
// CHECK-NOT: "onnx.Neg"(%x)
func.func @no_drop_single_split__second_result_is_unused(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0, %1 = "onnx.Split"(%x) <{num_outputs = 2 : si64}> : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %2 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_unit_reduction(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_unit_reduction(%x: tensor<?x1xf32> {onnx.dim_params = "0:N"}) -> tensor<?x1xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %r = "onnx.ReduceMean"(%x, %a) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %y = "onnx.Neg"(%r) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  return %y : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_unit_reduction__size_may_differ(
// CHECK: "onnx.ReduceSum"
func.func @no_drop_unit_reduction__size_may_differ(%x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<?x1xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %y = "onnx.ReduceSum"(%x, %a) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  return %y : tensor<?x1xf32>
}

// -----

// ONNX Runtime reduces integers through doubles, which rounds the large ones.
// CHECK-LABEL: @no_drop_unit_reduction__integers(
// CHECK: "onnx.ReduceSum"
func.func @no_drop_unit_reduction__integers(%x: tensor<?x1xi64>) -> tensor<?x1xi64> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceSum"(%x, %c0) : (tensor<?x1xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  return %0 : tensor<?x1xi64>
}

// -----

// CHECK-LABEL: @drop_unit_reduction__drops_the_axis(
// CHECK: "onnx.Squeeze"(%x
func.func @drop_unit_reduction__drops_the_axis(%x: tensor<?x1xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceSum"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_unit_resize(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_unit_resize(%x: tensor<1x1x?x?xf32> {onnx.dim_params = "2:H,3:W"}) -> tensor<1x1x?x?xf32> {
  %s = onnx.Constant dense<1.0> : tensor<4xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%x, %0, %s) : (tensor<1x1x?x?xf32>, none, tensor<4xf32>) -> tensor<1x1x?x?xf32>
  %y = "onnx.Neg"(%r) : (tensor<1x1x?x?xf32>) -> tensor<1x1x?x?xf32>
  return %y : tensor<1x1x?x?xf32>
}

// -----

// CHECK-LABEL: @drop_unit_resize__sizes(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_unit_resize__sizes(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %0 = "onnx.NoValue"() {value} : () -> none
  %r = "onnx.Resize"(%x, %0, %0, %s) : (tensor<2x3xf32>, none, none, tensor<2xi64>) -> tensor<2x3xf32>
  %y = "onnx.Neg"(%r) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @drop_unit_resize__empty_scales(
// CHECK: "onnx.Neg"(%x)
func.func @drop_unit_resize__empty_scales(%x: tensor<2x3xf32>) -> tensor<2x3xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<> : tensor<0xf32>
  %0 = "onnx.Resize"(%x, %c1, %c1, %c0) : (tensor<2x3xf32>, tensor<0xf32>, tensor<0xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %1 = "onnx.Neg"(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_unit_resize__doubles(
// CHECK: "onnx.Resize"
func.func @no_drop_unit_resize__doubles(%x: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> {
  %s = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %0 = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %0, %s) : (tensor<1x1x2x2xf32>, none, tensor<4xf32>) -> tensor<1x1x4x4xf32>
  return %y : tensor<1x1x4x4xf32>
}

// -----

// CHECK-LABEL: @no_drop_unit_resize__size_may_differ(
// CHECK: "onnx.Resize"
func.func @no_drop_unit_resize__size_may_differ(%x: tensor<2x?xf32>) -> tensor<2x3xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<> : tensor<0xf32>
  %0 = "onnx.Resize"(%x, %c1, %c1, %c0) : (tensor<2x?xf32>, tensor<0xf32>, tensor<0xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_unit_resize__size_is_rounded_down(
// CHECK: "onnx.Resize"
func.func @no_drop_unit_resize__size_is_rounded_down(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.25]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Resize"(%x, %none, %c0) <{mode = "linear"}> : (tensor<2x3xf32>, none, tensor<2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_unit_resize__crops(
// CHECK: "onnx.Resize"
func.func @no_drop_unit_resize__crops(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[0.0, 0.0, 1.0, 0.5]> : tensor<4xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Resize"(%x, %c1, %none, %c0) <{coordinate_transformation_mode = "tf_crop_and_resize"}> : (tensor<2x3xf32>, tensor<4xf32>, none, tensor<2xi64>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @drop_unit_reduction__maximum_of_integers(
// CHECK: "onnx.Squeeze"(%x
func.func @drop_unit_reduction__maximum_of_integers(%x: tensor<?x1x3x1xi64>) -> tensor<?x3xi64> {
  %c0 = onnx.Constant dense<[1, -1]> : tensor<2xi64>
  %y = "onnx.ReduceMax"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<?x1x3x1xi64>, tensor<2xi64>) -> tensor<?x3xi64>
  return %y : tensor<?x3xi64>
}

// -----

// CHECK-LABEL: @drop_unit_reduction__minimum(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_unit_reduction__minimum(%x: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %r = "onnx.ReduceMin"(%x, %c0) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %y = "onnx.Neg"(%r) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  return %y : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @drop_unit_reduction__log_sum_exp(
// CHECK: "onnx.Squeeze"(%x
func.func @drop_unit_reduction__log_sum_exp(%x: tensor<1x1xf32>) -> tensor<f32> {
  %y = "onnx.ReduceLogSumExp"(%x) <{keepdims = 0 : si64}> : (tensor<1x1xf32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_unit_reduction__int32(
// CHECK: "onnx.SqueezeV11"(%x)
func.func @drop_unit_reduction__int32(%x: tensor<1x?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %y = "onnx.ReduceSumV11"(%x) <{axes = [0 : i64], keepdims = 0 : si64}> : (tensor<1x?xi32>) -> tensor<?xi32>
  return %y : tensor<?xi32>
}

// -----

// CHECK-LABEL: @drop_unit_reduction__global_average(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_unit_reduction__global_average(%x: tensor<?x3x1x1xf32>) -> tensor<?x3x1x1xf32> {
  %r = "onnx.GlobalAveragePool"(%x) : (tensor<?x3x1x1xf32>) -> tensor<?x3x1x1xf32>
  %y = "onnx.Neg"(%r) : (tensor<?x3x1x1xf32>) -> tensor<?x3x1x1xf32>
  return %y : tensor<?x3x1x1xf32>
}

// -----

// CHECK-LABEL: @no_drop_unit_reduction__other_functions(
// CHECK: ReduceL1
// CHECK-NEXT: ReduceL2
// CHECK-NEXT: ReduceSumSquare
// CHECK-NEXT: ReduceLogSum
// CHECK-NEXT: ArgMax
func.func @no_drop_unit_reduction__other_functions(%x: tensor<?x1xf32>) -> (tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xi64>) {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %a = "onnx.ReduceL1"(%x, %c0) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %b = "onnx.ReduceL2"(%x, %c0) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %c = "onnx.ReduceSumSquare"(%x, %c0) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %d = "onnx.ReduceLogSum"(%x, %c0) : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %e = "onnx.ArgMax"(%x) <{axis = 1 : si64}> : (tensor<?x1xf32>) -> tensor<?x1xi64>
  return %a, %b, %c, %d, %e : tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xf32>, tensor<?x1xi64>
}
