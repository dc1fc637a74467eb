// RUN: onnx-opt %s > %t.mlir
// RUN: xdsl-opt %t.mlir | xdsl-opt | onnx-opt | diff - %t.mlir

// xDSL's own parser would read these bits as integers, had we printed them so.
func.func @main_graph(%s: tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf16>, tensor<2xf32>) {
  %0 = "onnx.ConstantOfShape"(%s) {value = dense<0xFF800000> : tensor<1xf32>} : (tensor<1xi64>) -> tensor<?xf32>
  %1 = "onnx.ConstantOfShape"(%s) {value = dense<0xFC00> : tensor<1xf16>} : (tensor<1xi64>) -> tensor<?xf16>
  %2 = onnx.Constant {value = dense<[1.0, 0x7FC00001]> : tensor<2xf32>} : tensor<2xf32>
  onnx.Return %0, %1, %2 : tensor<?xf32>, tensor<?xf16>, tensor<2xf32>
}
