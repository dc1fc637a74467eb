// RUN: onnx-opt --load %S/rules.py --canonicalize --verify --split-input-file %s | filecheck %s

// CHECK-LABEL: @fires
// CHECK-NEXT: "onnx.Softsign"(%x)
// CHECK-NEXT: onnx.Return
func.func @fires(%x: tensor<?xf32>) -> tensor<?xf32> {
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %one) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Div"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @another_constant
// CHECK-NOT: Softsign
func.func @another_constant(%x: tensor<?xf32>) -> tensor<?xf32> {
  %two = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %two) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Div"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}
