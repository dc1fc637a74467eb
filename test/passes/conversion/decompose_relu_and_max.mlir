// RUN: onnx-opt --decompose=Relu,Max --split-input-file %s | filecheck %s
// RUN: %same_outputs --decompose=Relu,Max %s

// Without an upper bound of infinity, Clip would make an infinite input finite.
// CHECK-LABEL: @relu_as_clip(
// CHECK: dense<0x7F800000>
// CHECK: "onnx.Clip"
func.func @relu_as_clip(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
