// RUN: onnx-opt --decompose=Attention,Sub --split-input-file %s | filecheck %s
// RUN: %same_outputs --decompose=Attention,Sub %s

// Sub has no replacement, so the pattern must not build one that it does not use.
// CHECK-LABEL: @decompose_attention__needs_no_distances(
// CHECK: "onnx.Softmax"
func.func @decompose_attention__needs_no_distances(%q: tensor<1x2x?x4xf32>, %k: tensor<1x2x?x4xf32>, %v: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %y = "onnx.Attention"(%q, %k, %v) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>) -> tensor<1x2x?x4xf32>
  onnx.Return %y : tensor<1x2x?x4xf32>
}
