// RUN: onnx-opt --dce --split-input-file %s | filecheck %s
// RUN: %same_outputs --dce %s

// CHECK-LABEL: @an_unused_chain(
// CHECK-SAME: %unused
// CHECK-NEXT: "onnx.Neg"
// CHECK-NEXT: Return
func.func @an_unused_chain(%x: tensor<2xf32>, %unused: tensor<2xf32>) -> tensor<2xf32> {
  %k = onnx.Constant dense<2.0> : tensor<f32>
  %a = "onnx.Add"(%x, %k) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %b = "onnx.RandomNormalLike"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @inside_a_region(
// CHECK-NEXT: "onnx.If"
// CHECK-NEXT: "onnx.Neg"
func.func @inside_a_region(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %o = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.If"(%c) ({
    %d = "onnx.Sin"(%o) : (tensor<2xf32>) -> tensor<2xf32>
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op.
// CHECK-LABEL: @an_unknown_op_may_have_effects(
// CHECK-NEXT: "onnx.Custom"
func.func @an_unknown_op_may_have_effects(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.Custom"(%x) <{function_name = "Log", domain_name = "v"}> : (tensor<2xf32>) -> !onnx.Unknown
  %y = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
