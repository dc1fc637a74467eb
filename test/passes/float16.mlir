// RUN: onnx-opt --float16 --split-input-file %s | filecheck %s

// CHECK-LABEL: @squares_stay_in_float
// CHECK:       %[[W:.*]] = onnx.Constant dense<{{.*}}> : tensor<2x2xf16>
// CHECK:       %[[H:.*]] = "onnx.MatMul"(%{{.*}}, %[[W]]) {{.*}} -> tensor<3x2xf16>
// CHECK-NEXT:  %[[F:.*]] = "onnx.Cast"(%[[H]]) <{to = f32}>
// CHECK-NEXT:  %[[S:.*]] = "onnx.Mul"(%[[F]], %[[F]])
// CHECK-NEXT:  %[[Y:.*]] = "onnx.Div"(%[[F]], %[[S]])
// CHECK-NEXT:  onnx.Return %[[Y]] : tensor<3x2xf32>
func.func @squares_stay_in_float(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %h = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %s = "onnx.Mul"(%h, %h) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Div"(%h, %s) : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  onnx.Return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @casts_that_were_there_go
// CHECK-NEXT:  %[[Y:.*]] = "onnx.Relu"(%x) {{.*}} -> tensor<2xf16>
// CHECK-NEXT:  onnx.Return %[[Y]]
func.func @casts_that_were_there_go(%x: tensor<2xf16>) -> tensor<2xf16> {
  %f = "onnx.Cast"(%x) {to = f32} : (tensor<2xf16>) -> tensor<2xf32>
  %r = "onnx.Relu"(%f) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Cast"(%r) {to = f16} : (tensor<2xf32>) -> tensor<2xf16>
  onnx.Return %y : tensor<2xf16>
}
