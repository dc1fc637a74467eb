// RUN: onnx-opt --split-input-file %s | filecheck %s
// RUN: onnx-opt --split-input-file --mlir-print-op-generic %s | onnx-opt --split-input-file | filecheck %s

// CHECK-LABEL: @schema_attributes_become_properties
func.func @schema_attributes_become_properties(%x: tensor<?x3xf32>) -> tensor<?x3xf16> {
  // CHECK-NEXT: "onnx.LeakyRelu"(%x) <{alpha = 2.0 : f32}> {note = "größe\0A"}
  %0 = "onnx.LeakyRelu"(%x) {alpha = 2, note = "größe\n"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  // CHECK-NEXT: "onnx.Cast"(%0) <{to = f16}> {{.*}} loc("cast")
  %1 = "onnx.Cast"(%0) {to = 10} : (tensor<?x3xf32>) -> tensor<?x3xf16> loc("cast")
  // CHECK-NEXT: onnx.Return %1
  return %1 : tensor<?x3xf16>
}

// -----

// CHECK-LABEL: @literals_keep_their_bits
func.func @literals_keep_their_bits() {
  // CHECK-NEXT: dense<[0.0, -0.0, 0xFF800000, 0x7FC00001, 1.2345679e+08]> : tensor<5xf32>
  %0 = onnx.Constant dense<[0.0, -0.0, 0xFF800000, 0x7FC00001, 123456792.0]> : tensor<5xf32>
  // CHECK-NEXT: dense<[-8, 7, -1]> : tensor<3xi4>
  %1 = onnx.Constant dense<[-8, 7, 15]> : tensor<3xi4>
  // CHECK-NEXT: dense<[1.0, 2.0]> : tensor<2xf32>
  %2 = "onnx.Constant"() {value = dense<"0x0000803F00000040"> : tensor<2xf32>} : () -> tensor<2xf32>
  // CHECK-NEXT: dense<true> : tensor<2xi1>
  %3 = onnx.Constant {value = dense<[true, 1]> : tensor<2xi1>} : tensor<2xi1>
  // CHECK-NEXT: dense<["a>b", "\FF"]> : tensor<2x!onnx.String>
  %4 = onnx.Constant dense<["a>b", "\ff"]> : tensor<2x!onnx.String>
  // CHECK-NEXT: dense<(1.0, -2.0)> : tensor<complex<f32>>
  %5 = onnx.Constant dense<(1.0, -2.0)> : tensor<complex<f32>>
  // CHECK-NEXT: dense<0.0> : tensor<30000x30000xf32>
  %6 = onnx.Constant dense<0.0> : tensor<30000x30000xf32>
  // CHECK-NEXT: dense_resource<__elided__> : tensor<8x8xf32>
  %7 = onnx.Constant dense_resource<__elided__> : tensor<8x8xf32>
  return
}

// -----

// CHECK-LABEL: @value_names_stay_as_written(%x_1: tensor<f32>, %c: tensor<i1>)
func.func @value_names_stay_as_written(%x_1: tensor<f32>, %c: tensor<i1>) {
  %y = "onnx.If"(%c) ({
    // CHECK: %x = "onnx.Neg"(%x_1)
    %x = "onnx.Neg"(%x_1) : (tensor<f32>) -> tensor<f32>
    onnx.Yield %x : tensor<f32>
  }, {
    // CHECK: %x_2 = "onnx.Abs"(%x_1)
    %x = "onnx.Abs"(%x_1) : (tensor<f32>) -> tensor<f32>
    onnx.Yield %x : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return
}

// -----

// CHECK: onnx.opsets = {ai.onnx = 12}
// CHECK-LABEL: @an_older_spelling_chooses_the_opset
func.func @an_older_spelling_chooses_the_opset(%x: tensor<1x3xf32>) -> tensor<3xf32> {
  // CHECK-NEXT: "onnx.SqueezeV11"(%x) <{axes = [0]}>
  %0 = "onnx.Squeeze"(%x) {axes = [0]} : (tensor<1x3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
