// RUN: onnx-opt --decompose=Split,Reshape,ArgMax,Slice,Mod,Clip,Pad,QuantizeLinear --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --decompose=Split,Reshape,ArgMax,Slice,Mod,Clip,Pad,QuantizeLinear %s

// CHECK-LABEL: @take_remainder__integers(
// CHECK: onnx.Div
// CHECK-NOT: onnx.Where
// CHECK: onnx.Add
func.func @take_remainder__integers(%0: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<-3> : tensor<i32>
  %2 = "onnx.Mod"(%0, %1) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  onnx.Return %2 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @clip_by_extremes__one_integer_bound(
// CHECK: onnx.Max
// CHECK-NOT: onnx.Min
func.func @clip_by_extremes__one_integer_bound(%0: tensor<?xi32>, %1: tensor<i32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Clip"(%0, %1) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  onnx.Return %2 : tensor<?xi32>
}

// -----

// expected-error @below {{it is to be decomposed, and onnx-opt has no replacement for it}}
func.func @no_split_by_slices__no_sizes(%0: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %1, %2 = "onnx.Split"(%0) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  onnx.Return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

// -----

// expected-error @below {{it is to be decomposed, and onnx-opt has no replacement for it}}
func.func @no_copy_zeros_in_reshape__zero_is_copied(%0: tensor<?xf32>, %1: tensor<?xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Reshape"(%0, %1) : (tensor<?xf32>, tensor<?xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// expected-error @below {{it is to be decomposed, and onnx-opt has no replacement for it}}
func.func @no_wrap_by_gather__constant_mode(%0: tensor<4xf32>) -> tensor<6xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<1> : tensor<2xi64>
  %2 = "onnx.Pad"(%0, %1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<6xf32>
  onnx.Return %2 : tensor<6xf32>
}

// -----

// expected-error @below {{onnx-opt has no replacement for it}}
func.func @wrap_by_gather__without_reshape(%0: tensor<4x4xf32>, %1: tensor<2xi64>, %2: tensor<1xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.Pad"(%0, %1, %3, %2) <{mode = "wrap"}> : (tensor<4x4xf32>, tensor<2xi64>, none, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// expected-error @below {{it is to be decomposed, and onnx-opt has no replacement for it}}
func.func @no_quantize_by_arithmetic__to_float8(%0: tensor<4xf32>) -> tensor<4xf8E4M3FN> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0.5> : tensor<f32>
  %2 = "onnx.QuantizeLinear"(%0, %1) <{output_dtype = 17 : si64}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf8E4M3FN>
  onnx.Return %2 : tensor<4xf8E4M3FN>
}

// -----

// CHECK-LABEL: @clip_by_extremes__float16(
// CHECK: "onnx.Max"(%x, %a)
// CHECK: "onnx.Min"
func.func @clip_by_extremes__float16(%x: tensor<4xf16>) -> (tensor<4xf16>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %a = onnx.Constant dense<0.0> : tensor<f16>
  %b = onnx.Constant dense<1.0> : tensor<f16>
  %y = "onnx.Clip"(%x, %a, %b) : (tensor<4xf16>, tensor<f16>, tensor<f16>) -> tensor<4xf16>
  onnx.Return %y : tensor<4xf16>
}

// -----

// CHECK-LABEL: @take_remainder__integers_need_no_where(
// CHECK-NOT: Where
// CHECK: onnx.Return
func.func @take_remainder__integers_need_no_where(%x: tensor<4xi32>) -> (tensor<4xi32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %k = onnx.Constant dense<-2> : tensor<i32>
  %y = "onnx.Mod"(%x, %k) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  onnx.Return %y : tensor<4xi32>
}

// -----

// expected-error @below {{it is to be decomposed, and onnx-opt has no replacement for it}}
func.func @no_search_reversed__first_index(%x: tensor<?x4xi32>) -> (tensor<1x4xi64>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.ArgMax"(%x) : (tensor<?x4xi32>) -> tensor<1x4xi64>
  onnx.Return %y : tensor<1x4xi64>
}
