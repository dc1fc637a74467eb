// RUN: onnx-opt --decompose=Relu,Max,Greater,Cast --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --decompose=Relu,Max,Greater,Cast %s

// Without an upper bound of infinity, Clip would make an infinite input finite.
// CHECK-LABEL: @relu_as_clip(
// CHECK: dense<0x7F800000>
// CHECK: "onnx.Clip"
func.func @relu_as_clip(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @relu_as_clip__integers(
// CHECK: onnx.Clip
func.func @relu_as_clip__integers(%0: tensor<?xi32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Relu"(%0) : (tensor<?xi32>) -> tensor<?xi32>
  onnx.Return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @decompose_cast_to_bool(
// CHECK: onnx.Equal
// CHECK: onnx.Not
func.func @decompose_cast_to_bool(%0: tensor<?xf32>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Cast"(%0) <{to = i1}> : (tensor<?xf32>) -> tensor<?xi1>
  onnx.Return %1 : tensor<?xi1>
}

// -----

// expected-error @below {{onnx-opt has no replacement for it}}
func.func @no_decompose_cast_to_bool__other_type(%0: tensor<?xf32>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Cast"(%0) <{to = i64}> : (tensor<?xf32>) -> tensor<?xi64>
  onnx.Return %1 : tensor<?xi64>
}

// -----

// expected-error @below {{onnx-opt has no replacement for it}}
func.func @no_decompose_cast_to_bool__strings(%0: tensor<?x!onnx.String>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Cast"(%0) <{to = i1}> : (tensor<?x!onnx.String>) -> tensor<?xi1>
  onnx.Return %1 : tensor<?xi1>
}
