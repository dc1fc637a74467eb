// RUN: onnx-opt --canonicalize --target=onnxruntime --skip=drop_unit_reduction --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime --skip=drop_unit_reduction %s

// CHECK-LABEL: @no_recompose_normalization__mean_of_no_axes(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__mean_of_no_axes(%x: tensor<2x4xf32>) -> tensor<2x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %squares = "onnx.Mul"(%x, %x) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %mean = "onnx.ReduceMean"(%squares) <{noop_with_empty_axes = 1}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %root = "onnx.Sqrt"(%mean) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %y = "onnx.Div"(%x, %root) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}
