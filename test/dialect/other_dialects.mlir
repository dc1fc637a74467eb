// RUN: onnx-opt --allow-unregistered-dialect %s | filecheck %s
// RUN: not onnx-opt --allow-unregistered-dialect %s -o %t.onnx 2>&1 | filecheck %s --check-prefix=EXPORT

// EXPORT: can only be written as MLIR

// CHECK-LABEL: @passes_through(%x: tensor<2xf32>, %i: index)
func.func @passes_through(%x: tensor<2xf32>, %i: index) -> tensor<2xf32> {
  // CHECK-NEXT: %0 = "other.pick"(%x, %i) {at = dense<[0, 1]> : tensor<2xindex>, how = #other.mode<fast>}
  %0 = "other.pick"(%x, %i) {at = dense<[0, 1]> : tensor<2xindex>, how = #other.mode<fast>}
      : (tensor<2xf32>, index) -> tensor<2xf32>
  // CHECK-NEXT: "onnx.Relu"(%0)
  %1 = "onnx.Relu"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
