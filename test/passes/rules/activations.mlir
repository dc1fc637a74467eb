// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @recompose_gelu(
// CHECK: "onnx.Gelu"(%x) :
func.func @recompose_gelu(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_gelu__distributed(
// CHECK: "onnx.Gelu"(%x) :
func.func @recompose_gelu__distributed(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<0.70710677> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%c0, %1) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Add"(%c0, %2) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_gelu__erfc(
// CHECK: "onnx.Gelu"(%x) :
func.func @recompose_gelu__erfc(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.70710677> : tensor<f32>
  %0 = "onnx.Mul"(%c0, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%1, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Erf"(%2) : (tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Sub"(%c1, %3) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %5 = "onnx.Mul"(%0, %4) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %5 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_gelu__half(
// CHECK: "onnx.Gelu"(%x) :
func.func @recompose_gelu__half(%x: tensor<?xf16>) -> tensor<?xf16> {
  %c0 = onnx.Constant dense<0.5> : tensor<f16>
  %c1 = onnx.Constant dense<1.414> : tensor<f16>
  %c2 = onnx.Constant dense<1.0> : tensor<f16>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  %1 = "onnx.Div"(%x, %c1) : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  %2 = "onnx.Erf"(%1) : (tensor<?xf16>) -> tensor<?xf16>
  %3 = "onnx.Add"(%2, %c2) : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  %4 = "onnx.Mul"(%0, %3) : (tensor<?xf16>, tensor<?xf16>) -> tensor<?xf16>
  return %4 : tensor<?xf16>
}

// -----

// CHECK-LABEL: @recompose_gelu__tanh(
// CHECK: "onnx.Gelu"(%x) <{approximate = "tanh"}>
func.func @recompose_gelu__tanh(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<3.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.044715> : tensor<f32>
  %c3 = onnx.Constant dense<0.7978846> : tensor<f32>
  %c4 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Pow"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%1, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Add"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c3) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %5 = "onnx.Tanh"(%4) : (tensor<?xf32>) -> tensor<?xf32>
  %6 = "onnx.Add"(%5, %c4) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %7 = "onnx.Mul"(%0, %6) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %7 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_gelu__tanh_factored(
// CHECK: "onnx.Gelu"(%x) <{approximate = "tanh"}>
func.func @recompose_gelu__tanh_factored(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.7978846> : tensor<f32>
  %c3 = onnx.Constant dense<0.044715> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%c3, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%1, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Add"(%c1, %2) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%0, %3) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %5 = "onnx.Tanh"(%4) : (tensor<?xf32>) -> tensor<?xf32>
  %6 = "onnx.Add"(%c1, %5) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %7 = "onnx.Mul"(%c0, %6) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %8 = "onnx.Mul"(%x, %7) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %8 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_gelu__of_a_product(
// CHECK: "onnx.Mul"(%x, %y)
// CHECK: "onnx.Gelu"
func.func @recompose_gelu__of_a_product(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Mul"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Div"(%0, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "onnx.Erf"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "onnx.Add"(%2, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %4 = "onnx.Mul"(%0, %3) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %5 = "onnx.Mul"(%4, %c2) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %5 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__rough_constant(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__rough_constant(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.4142> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__mirrored(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__mirrored(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Sub"(%c0, %1) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__old_opset(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__old_opset(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 19}} {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__other_offset(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__other_offset(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__divided(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__divided(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Div"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "onnx.Erf"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "onnx.Add"(%2, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %4 = "onnx.Mul"(%0, %3) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %5 = "onnx.Mul"(%4, %c2) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %5 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__variable_divisor(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__variable_divisor(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Erf"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "onnx.Add"(%1, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %4 = "onnx.Mul"(%3, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__constant_term(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__constant_term(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Erf"(%1) : (tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Add"(%2, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%x, %3) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %5 = "onnx.Mul"(%4, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %5 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__variable_term(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__variable_term(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "onnx.Add"(%0, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = "onnx.Erf"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = "onnx.Add"(%2, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %4 = "onnx.Mul"(%x, %3) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %5 = "onnx.Mul"(%4, %c2) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %5 : tensor<4xf32>
}

// -----

// For an infinite x, the sum is NaN.
// CHECK-LABEL: @no_recompose_gelu__terms_cancel(
// CHECK: "onnx.Erf"
func.func @no_recompose_gelu__terms_cancel(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.2071068> : tensor<f32>
  %c1 = onnx.Constant dense<-0.5> : tensor<f32>
  %c2 = onnx.Constant dense<1.0> : tensor<f32>
  %c3 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%0, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Erf"(%2) : (tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Add"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %5 = "onnx.Mul"(%x, %4) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %6 = "onnx.Mul"(%5, %c3) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %6 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__cube_of_another(
// CHECK: "onnx.Tanh"
func.func @no_recompose_gelu__cube_of_another(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.044715> : tensor<f32>
  %c2 = onnx.Constant dense<0.7978846> : tensor<f32>
  %c3 = onnx.Constant dense<1.0> : tensor<f32>
  %c4 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Pow"(%y, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "onnx.Mul"(%0, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "onnx.Add"(%x, %1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "onnx.Mul"(%2, %c2) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %4 = "onnx.Tanh"(%3) : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "onnx.Add"(%4, %c3) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %6 = "onnx.Mul"(%x, %5) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %7 = "onnx.Mul"(%6, %c4) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %7 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_gelu__fractional_power(
// CHECK: "onnx.Tanh"
func.func @no_recompose_gelu__fractional_power(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<3.5> : tensor<f32>
  %c1 = onnx.Constant dense<0.044715> : tensor<f32>
  %c2 = onnx.Constant dense<0.7978846> : tensor<f32>
  %c3 = onnx.Constant dense<1.0> : tensor<f32>
  %c4 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Pow"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%2, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %4 = "onnx.Tanh"(%3) : (tensor<?xf32>) -> tensor<?xf32>
  %5 = "onnx.Add"(%4, %c3) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %6 = "onnx.Mul"(%x, %5) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %7 = "onnx.Mul"(%6, %c4) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %7 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @shorten_gelu(
// CHECK: "onnx.Pow"(%x,
// CHECK: "onnx.Tanh"
func.func @shorten_gelu(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.7978846> : tensor<f32>
  %c3 = onnx.Constant dense<0.044715> : tensor<f32>
  %0 = "onnx.Mul"(%c3, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%x, %0) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Add"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%c2, %3) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %5 = "onnx.Tanh"(%4) : (tensor<?xf32>) -> tensor<?xf32>
  %6 = "onnx.Add"(%c1, %5) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %7 = "onnx.Mul"(%c0, %6) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %8 = "onnx.Mul"(%x, %7) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %8 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_shorten_gelu__already_short(
// CHECK: "onnx.Erf"
// CHECK: "onnx.Add"
// CHECK: "onnx.Mul"(%x,
// CHECK: "onnx.Mul"
func.func @no_shorten_gelu__already_short(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 15}} {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_shorten_gelu__opset_has_gelu(
// CHECK-NOT: "onnx.Pow"
func.func @no_shorten_gelu__opset_has_gelu(%x: tensor<?xf64>) -> tensor<?xf64> {
  %c0 = onnx.Constant dense<0.044715> : tensor<f64>
  %c1 = onnx.Constant dense<0.7978845608028654> : tensor<f64>
  %c2 = onnx.Constant dense<1.0> : tensor<f64>
  %c3 = onnx.Constant dense<0.5> : tensor<f64>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf64>, tensor<f64>) -> tensor<?xf64>
  %1 = "onnx.Mul"(%0, %x) : (tensor<?xf64>, tensor<?xf64>) -> tensor<?xf64>
  %2 = "onnx.Mul"(%1, %x) : (tensor<?xf64>, tensor<?xf64>) -> tensor<?xf64>
  %3 = "onnx.Add"(%x, %2) : (tensor<?xf64>, tensor<?xf64>) -> tensor<?xf64>
  %4 = "onnx.Mul"(%3, %c1) : (tensor<?xf64>, tensor<f64>) -> tensor<?xf64>
  %5 = "onnx.Tanh"(%4) : (tensor<?xf64>) -> tensor<?xf64>
  %6 = "onnx.Add"(%5, %c2) : (tensor<?xf64>, tensor<f64>) -> tensor<?xf64>
  %7 = "onnx.Mul"(%x, %6) : (tensor<?xf64>, tensor<?xf64>) -> tensor<?xf64>
  %8 = "onnx.Mul"(%7, %c3) : (tensor<?xf64>, tensor<f64>) -> tensor<?xf64>
  return %8 : tensor<?xf64>
}

// -----

// CHECK-LABEL: @recompose_hard_sigmoid(
// CHECK: "onnx.HardSigmoid"(%x)
func.func @recompose_hard_sigmoid(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.25> : tensor<f32>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %c2 = onnx.Constant dense<0.0> : tensor<f32>
  %c3 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Clip"(%1, %c2, %c3) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_hard_sigmoid__gate(
// CHECK: "onnx.HardSigmoid"(%x)
// CHECK: "onnx.Mul"(%x,
// CHECK-NOT: "onnx.Div"
func.func @recompose_hard_sigmoid__gate(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %c2 = onnx.Constant dense<6.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Clip"(%0, %c1, %c2) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Div"(%2, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %3 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_hard_sigmoid__of_a_quotient(
// CHECK: "onnx.Div"
// CHECK: "onnx.HardSigmoid"
func.func @recompose_hard_sigmoid__of_a_quotient(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.25> : tensor<f32>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %c2 = onnx.Constant dense<0.0> : tensor<f32>
  %c3 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Div"(%c0, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Clip"(%1, %c2, %c3) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_hard_sigmoid__other_scale(
// CHECK: "onnx.Clip"
func.func @no_recompose_hard_sigmoid__other_scale(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %c2 = onnx.Constant dense<6.0> : tensor<f32>
  %c3 = onnx.Constant dense<5.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Clip"(%0, %c1, %c2) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Div"(%1, %c3) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_hard_sigmoid__large_offset(
// CHECK: "onnx.Clip"
func.func @no_recompose_hard_sigmoid__large_offset(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<100.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %c2 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Clip"(%0, %c1, %c2) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_hard_sigmoid__divided(
// CHECK: "onnx.Clip"
func.func @no_recompose_hard_sigmoid__divided(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %c2 = onnx.Constant dense<6.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "onnx.Clip"(%0, %c1, %c2) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  %2 = "onnx.Div"(%1, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "onnx.Div"(%2, %c2) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_hard_sigmoid__two_other_factors(
// CHECK: "onnx.Clip"
func.func @no_recompose_hard_sigmoid__two_other_factors(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %c2 = onnx.Constant dense<6.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "onnx.Clip"(%0, %c1, %c2) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  %2 = "onnx.Mul"(%1, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "onnx.Mul"(%2, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %4 = "onnx.Div"(%3, %c2) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// -----

// The model relies on HardSigmoid for doubles already, but its float attribute cannot hold this slope.
// NOT-RUNNABLE: ONNX Runtime has no HardSigmoid for doubles
// CHECK-LABEL: @no_recompose_hard_sigmoid__double(
// CHECK: "onnx.Clip"
func.func @no_recompose_hard_sigmoid__double(%x: tensor<?xf64>) -> (tensor<?xf64>, tensor<?xf64>) {
  %c0 = onnx.Constant dense<0.1> : tensor<f64>
  %c1 = onnx.Constant dense<0.5> : tensor<f64>
  %c2 = onnx.Constant dense<0.0> : tensor<f64>
  %c3 = onnx.Constant dense<1.0> : tensor<f64>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf64>, tensor<f64>) -> tensor<?xf64>
  %1 = "onnx.Add"(%0, %c1) : (tensor<?xf64>, tensor<f64>) -> tensor<?xf64>
  %2 = "onnx.Clip"(%1, %c2, %c3) : (tensor<?xf64>, tensor<f64>, tensor<f64>) -> tensor<?xf64>
  %3 = "onnx.HardSigmoid"(%x) : (tensor<?xf64>) -> tensor<?xf64>
  return %2, %3 : tensor<?xf64>, tensor<?xf64>
}

// -----

// CHECK-LABEL: @recompose_hard_swish(
// CHECK: "onnx.HardSwish"(%x)
func.func @recompose_hard_swish(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %c1 = onnx.Constant dense<6.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.16666667> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Relu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Min"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_hard_swish__default_slope(
// CHECK: "onnx.HardSigmoid"
func.func @no_recompose_hard_swish__default_slope(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.HardSigmoid"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%x, %0) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_hard_swish__other_factor(
// CHECK: "onnx.HardSigmoid"
func.func @no_recompose_hard_swish__other_factor(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.HardSigmoid"(%x) <{alpha = 0.16666667 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Mul"(%y, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @recompose_mish(
// CHECK: "onnx.Mish"(%x)
func.func @recompose_mish(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Softplus"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Tanh"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%1, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_mish__other_factor(
// CHECK: "onnx.Softplus"
func.func @no_recompose_mish__other_factor(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Softplus"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Tanh"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "onnx.Mul"(%1, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @recompose_softsign(
// CHECK: "onnx.Softsign"(%x)
func.func @recompose_softsign(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Div"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softsign__other_offset(
// CHECK: "onnx.Abs"
func.func @no_recompose_softsign__other_offset(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Div"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softsign__other_numerator(
// CHECK: "onnx.Abs"
func.func @no_recompose_softsign__other_numerator(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Add"(%0, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "onnx.Div"(%y, %1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softsign__offsets_round(
// CHECK: "onnx.Abs"
func.func @no_recompose_softsign__offsets_round(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<10000000.0> : tensor<f32>
  %c1 = onnx.Constant dense<9999999.0> : tensor<f32>
  %0 = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Sub"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Div"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %3 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softsign__may_add_axes(
// CHECK: "onnx.Abs"
func.func @no_recompose_softsign__may_add_axes(%x: tensor<?xf32>) -> tensor<*xf32> {
  %c0 = onnx.Constant dense<[[1.0]]> : tensor<1x1xf32>
  %0 = "onnx.Squeeze"(%x) : (tensor<?xf32>) -> tensor<*xf32>
  %1 = "onnx.Abs"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  %2 = "onnx.Add"(%1, %c0) : (tensor<*xf32>, tensor<1x1xf32>) -> tensor<*xf32>
  %3 = "onnx.Div"(%0, %2) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @recompose_leaky_relu(
// CHECK: "onnx.LeakyRelu"(%x)
func.func @recompose_leaky_relu(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Max"(%0, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_leaky_relu__steep(
// CHECK: "onnx.Max"
func.func @no_recompose_leaky_relu__steep(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Max"(%0, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_leaky_relu__other_operand(
// CHECK: "onnx.Max"
func.func @no_recompose_leaky_relu__other_operand(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Mul"(%y, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "onnx.Max"(%x, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @recompose_rectifier(
// CHECK: "onnx.LeakyRelu"(%x)
func.func @recompose_rectifier(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Less"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Mul"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Where"(%0, %1, %x) : (tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_rectifier__slopes(
// CHECK: "onnx.PRelu"(%x, %a)
func.func @recompose_rectifier__slopes(%x: tensor<?x3xf32>, %a: tensor<3xf32>) -> tensor<?x3xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.GreaterOrEqual"(%x, %c0) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  %1 = "onnx.Mul"(%a, %x) : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = "onnx.Where"(%0, %x, %1) : (tensor<?x3xi1>, tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %2 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__zero_times_any_slope(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__zero_times_any_slope(%x: tensor<?x3xf32>, %a: tensor<3xf32>) -> tensor<?x3xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Greater"(%x, %c0) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  %1 = "onnx.Mul"(%a, %x) : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = "onnx.Where"(%0, %x, %1) : (tensor<?x3xi1>, tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %2 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__threshold(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__threshold(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Greater"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Mul"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Where"(%0, %x, %1) : (tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__tests_another(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__tests_another(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Less"(%y, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
  %1 = "onnx.Mul"(%x, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "onnx.Where"(%0, %1, %x) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__sum(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__sum(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Less"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
  %1 = "onnx.Add"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = "onnx.Where"(%0, %1, %x) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__zero_may_broadcast(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__zero_may_broadcast(%x: tensor<?xf32>) -> tensor<3xf32> {
  %c0 = onnx.Constant dense<[0.0, 0.0, 0.0]> : tensor<3xf32>
  %c1 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Less"(%x, %c0) : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xi1>
  %1 = "onnx.Mul"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Where"(%0, %1, %x) : (tensor<3xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__slope_may_broadcast(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__slope_may_broadcast(%x: tensor<?xf32>, %a: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Less"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Mul"(%x, %a) : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
  %2 = "onnx.Where"(%0, %1, %x) : (tensor<?xi1>, tensor<3xf32>, tensor<?xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__infinite_slope(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__infinite_slope(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %c1 = onnx.Constant dense<0x7F800000> : tensor<f32>
  %0 = "onnx.Greater"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  %1 = "onnx.Mul"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Where"(%0, %x, %1) : (tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rectifier__integers(
// CHECK: "onnx.Where"
func.func @no_recompose_rectifier__integers(%x: tensor<4xi32>, %a: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = onnx.Constant dense<0> : tensor<i32>
  %0 = "onnx.Less"(%x, %c0) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
  %1 = "onnx.Mul"(%x, %a) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %2 = "onnx.Where"(%0, %1, %x) : (tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

// -----

// CHECK-LABEL: @recompose_abs(
// CHECK: "onnx.Abs"(%x)
func.func @recompose_abs(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Max"(%0, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_abs__other_operand(
// CHECK: "onnx.Max"
func.func @no_recompose_abs__other_operand(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Max"(%0, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_hard_swish__divisor(
// CHECK: "onnx.Div"
func.func @no_recompose_hard_swish__divisor(%x: tensor<4xf32>, %z: tensor<4xf32>) -> (tensor<4xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %h = "onnx.HardSigmoid"(%x) <{alpha = 0.16666667 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  %q = "onnx.Div"(%x, %z) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %y = "onnx.Mul"(%q, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx.Return %y : tensor<4xf32>
}
