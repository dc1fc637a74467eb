// RUN: onnx-opt --canonicalize --skip=drop_unit_reduction --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --skip=drop_unit_reduction %s

// A reduction along no axes is usually dropped before another rule sees it, but users may skip that rule.

// CHECK-LABEL: @no_recompose_normalization__no_axes(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__no_axes(%x: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0) <{noop_with_empty_axes = 1 : si64}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Add"(%1, %c0) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}
