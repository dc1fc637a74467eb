func.func @too_many(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{needs 1 operands}}
  %0 = "onnx.Relu"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @mistyped(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "onnx.Rellu"(%x) : (tensor<2xf32>) -> tensor<2xf32> // expected-error {{unknown op}}
  return %0 : tensor<2xf32>
}

// -----

func.func @sound(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}
