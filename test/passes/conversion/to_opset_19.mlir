// RUN: onnx-opt --opset=19 --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --opset=19 %s

// CHECK-LABEL: @state_zero_point__given(
// CHECK: "onnx.QuantizeLinear"(%x, %s, %z) :
func.func @state_zero_point__given(%x: tensor<4xf32>, %s: tensor<f32>, %z: tensor<i8>) -> (tensor<4xi8>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %y = "onnx.QuantizeLinear"(%x, %s, %z) <{output_dtype = 3}> : (tensor<4xf32>, tensor<f32>, tensor<i8>) -> tensor<4xi8>
  onnx.Return %y : tensor<4xi8>
}
