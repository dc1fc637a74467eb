// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @drop_identity(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @drop_identity(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Identity"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_identity__from_input_to_output(
// CHECK-NEXT: "onnx.Identity"(%x)
func.func @no_drop_identity__from_input_to_output(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Identity"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
