// RUN: xdsl-opt -p onnx-optimize %s | filecheck %s --check-prefix=PASS
// RUN: xdsl-opt -p 'apply-pdl{pdl_file="%S/Inputs/relu_to_abs.mlir"}' %s | onnx-opt | filecheck %s --check-prefix=PDL
// RUN: xdsl-opt -p onnx-optimize %s | onnx-opt | filecheck %s --check-prefix=NAMES

// A plain `return`, and names that xDSL's parser takes for bytes.
// NAMES: -> (tensor<2xf32> {onnx.name = "größe"})

// PASS: onnx.Constant dense<[-1.0, 0x7F800000]>
// PASS-NEXT: "onnx.Relu"(%x)
// PASS-NEXT: "onnx.Mul"

// PDL: dense<[1.0, 0xFF800000]>
// PDL-NOT: Relu
// PDL: "onnx.Abs"
func.func @main_graph(%x: tensor<2xf32>) -> (tensor<?xf32> {onnx.name = "gr\C3\B6\C3\9Fe"}) {
  %0 = onnx.Constant dense<[1.0, 0xFF800000]> : tensor<2xf32>
  %1 = "onnx.Neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "onnx.Transpose"(%x) {perm = [0]} : (tensor<2xf32>) -> tensor<2xf32>
  %3 = "onnx.Relu"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  %4 = "onnx.Mul"(%3, %1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}
