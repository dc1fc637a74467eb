// RUN: onnx-opt --constant-fold --split-input-file %s | filecheck %s
// RUN: %same_outputs --constant-fold %s

// CHECK-LABEL: @a_chain_leaves_one_constant(
// CHECK-NEXT: dense<[-2.0, -4.0]>
// CHECK-NEXT: "onnx.Mul"
func.func @a_chain_leaves_one_constant(%x: tensor<2xf32>) -> tensor<2xf32> {
  %k = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %a = "onnx.Neg"(%k) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.Add"(%a, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Mul"(%x, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @a_shared_constant_stays(
// CHECK-NEXT: dense<[1.0, 2.0]>
// CHECK-NEXT: dense<[-1.0, -2.0]>
func.func @a_shared_constant_stays(%x: tensor<2xf32>) -> tensor<2xf32> {
  %k = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %a = "onnx.Neg"(%k) : (tensor<2xf32>) -> tensor<2xf32>
  %m = "onnx.Mul"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Sub"(%m, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @equal_results_become_one(
// CHECK: "onnx.Mul"(%x, %k)
func.func @equal_results_become_one(%x: tensor<2xf32>) -> tensor<2xf32> {
  %k = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %n = onnx.Constant dense<[-1.0, -2.0]> : tensor<2xf32>
  %a = "onnx.Neg"(%n) : (tensor<2xf32>) -> tensor<2xf32>
  %m = "onnx.Mul"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Sub"(%m, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @several_results(
// CHECK-NOT: Split
// CHECK: "onnx.Mul"
func.func @several_results(%x: tensor<1xf32>) -> tensor<1xf32> {
  %k = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %a, %b = "onnx.Split"(%k) <{num_outputs = 2 : si64}> : (tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>)
  %m = "onnx.Mul"(%x, %a) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  %y = "onnx.Sub"(%m, %b) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// -----

// CHECK-LABEL: @a_static_shape(
// CHECK-NEXT: dense<3>
// CHECK-NEXT: Return
func.func @a_static_shape(%x: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> tensor<1xi64> {
  %y = "onnx.Shape"(%x) <{start = 1 : si64}> : (tensor<?x3xf32>) -> tensor<1xi64>
  return %y : tensor<1xi64>
}

// -----

// CHECK-LABEL: @an_input_with_a_default_is_no_constant(
// CHECK-NEXT: "onnx.Neg"(%k)
func.func @an_input_with_a_default_is_no_constant(%k: tensor<2xf32> {onnx.default = dense<[1.0, 2.0]> : tensor<2xf32>}) -> tensor<2xf32> {
  %y = "onnx.Neg"(%k) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @what_would_grow_stays(
// CHECK: "onnx.ConstantOfShape"
func.func @what_would_grow_stays(%x: tensor<1xf32>) -> tensor<64x64xf32> {
  %s = onnx.Constant dense<64> : tensor<2xi64>
  %c = "onnx.ConstantOfShape"(%s) : (tensor<2xi64>) -> tensor<64x64xf32>
  %y = "onnx.Add"(%x, %c) : (tensor<1xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
}

// -----

// CHECK-LABEL: @a_small_result_of_a_large_value(
// CHECK-NEXT: dense<4095.0>
// CHECK-NEXT: "onnx.Add"
func.func @a_small_result_of_a_large_value(%x: tensor<f32>) -> tensor<f32> {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %n = onnx.Constant dense<4096.0> : tensor<f32>
  %r = "onnx.Range"(%zero, %n, %one) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<4096xf32>
  %m = "onnx.ReduceMax"(%r) <{keepdims = 0 : si64}> : (tensor<4096xf32>) -> tensor<f32>
  %y = "onnx.Add"(%x, %m) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @dequantize_stays(
// CHECK: "onnx.DequantizeLinear"
func.func @dequantize_stays(%x: tensor<2xf32>) -> tensor<2xf32> {
  %w = onnx.Constant dense<[1, 2]> : tensor<2xi8>
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %d = "onnx.DequantizeLinear"(%w, %s) : (tensor<2xi8>, tensor<f32>) -> tensor<2xf32>
  %y = "onnx.Add"(%x, %d) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @what_would_fail_stays(
// CHECK: "onnx.Sub"
// CHECK: "onnx.Gather"
func.func @what_would_fail_stays(%c: tensor<i1>, %x: tensor<1xi64>) -> tensor<1xi64> {
  %k = onnx.Constant dense<9> : tensor<1xi64>
  %z = "onnx.Sub"(%k, %k) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<1xi64>) -> tensor<1xi64>
    onnx.Yield %p : tensor<1xi64>
  }, {
    %g = "onnx.Gather"(%k, %k) : (tensor<1xi64>, tensor<1xi64>) -> tensor<*xi64>
    %q = "onnx.Div"(%g, %z) : (tensor<*xi64>, tensor<1xi64>) -> tensor<1xi64>
    onnx.Yield %q : tensor<1xi64>
  }) : (tensor<i1>) -> tensor<1xi64>
  return %y : tensor<1xi64>
}

// -----

// CHECK-LABEL: @inside_a_region(
// CHECK-NEXT: "onnx.If"
// CHECK-NEXT: dense<[-1.0, -2.0]>
func.func @inside_a_region(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %k = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %y = "onnx.If"(%c) ({
    %n = "onnx.Neg"(%k) : (tensor<2xf32>) -> tensor<2xf32>
    %p = "onnx.Add"(%x, %n) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @one_known_result_of_several(
// CHECK: %[[EMPTY:.*]] = onnx.Constant dense<> : tensor<0xf32>
// CHECK: eturn %[[EMPTY]],
func.func @one_known_result_of_several(%x: tensor<3xf32>) -> (tensor<0xf32>, tensor<3xf32>) {
  %s = onnx.Constant dense<[0, 3]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %s) : (tensor<3xf32>, tensor<2xi64>) -> (tensor<0xf32>, tensor<3xf32>)
  return %a, %b : tensor<0xf32>, tensor<3xf32>
}

// -----

// The exporter makes such copies, and a model that was optimized must not change again.
// CHECK-LABEL: @copy_of_an_empty_input_stays(
// CHECK-NEXT: "onnx.Identity"(%x)
func.func @copy_of_an_empty_input_stays(%x: tensor<0xf32>) -> tensor<0xf32> {
  %y = "onnx.Identity"(%x) : (tensor<0xf32>) -> tensor<0xf32>
  return %y : tensor<0xf32>
}
