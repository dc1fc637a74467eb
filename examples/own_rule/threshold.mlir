// RUN: onnx-opt --load %S/rules.py --canonicalize --verify --split-input-file %s | filecheck %s

// CHECK-LABEL: @fires
// CHECK-NEXT: "onnx.ThresholdedRelu"(%x)
// CHECK-NEXT: onnx.Return
func.func @fires(%x: tensor<?xf32>) -> tensor<?xf32> {
  %t = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Greater"(%x, %t) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Where"(%0, %x, %zero) : (tensor<?xi1>, tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @another_constant
// CHECK-NOT: ThresholdedRelu
func.func @another_constant(%x: tensor<?xf32>) -> tensor<?xf32> {
  %t = onnx.Constant dense<0.5> : tensor<f32>
  %two = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Greater"(%x, %t) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Where"(%0, %x, %two) : (tensor<?xi1>, tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
