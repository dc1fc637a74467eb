// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @no_lift_convolutions__default_target(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__default_target(%x: tensor<?x16x200xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %y = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__default_target_between_images(
// CHECK: "onnx.Squeeze"
func.func @no_lift_convolutions__default_target_between_images(%x: tensor<?x2x1x?xf32>) -> tensor<?x2x1x?xf32> {
  %k = onnx.Constant dense<[2]> : tensor<1xi64>
  %o = onnx.Constant dense<[1]> : tensor<1xi64>
  %s = "onnx.Squeeze"(%x, %k) : (tensor<?x2x1x?xf32>, tensor<1xi64>) -> tensor<?x2x?xf32>
  %m = "onnx.ReduceMean"(%s, %o) : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x1x?xf32>
  %d = "onnx.Sub"(%s, %m) : (tensor<?x2x?xf32>, tensor<?x1x?xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Unsqueeze"(%d, %k) : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x2x1x?xf32>
  return %y : tensor<?x2x1x?xf32>
}
