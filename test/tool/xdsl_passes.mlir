// RUN: xdsl-opt -p cse,dce --split-input-file --verify-diagnostics %s | filecheck %s

// CHECK-LABEL: @twins_merge_and_unused_ops_go(
// CHECK-NEXT: %a = "onnx.Relu"(%x)
// CHECK-NEXT: "onnx.Add"(%a, %a)
// CHECK-NEXT: Return
func.func @twins_merge_and_unused_ops_go(%x: tensor<2xf32>, %c: tensor<i1>) -> tensor<2xf32> {
  %a = "onnx.Relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.Relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %noise = "onnx.RandomNormalLike"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %unused = "onnx.If"(%c) ({
    onnx.Yield %x : tensor<2xf32>
  }, {
    onnx.Yield %a : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  onnx.Return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @what_only_looks_equal_stays(
// CHECK-COUNT-2: onnx.RandomNormalLike
// CHECK-COUNT-2: onnx.QuantizeLinear
// CHECK-COUNT-2: onnx.LeakyRelu
// CHECK-NEXT: onnx.Custom
func.func @what_only_looks_equal_stays(%x: tensor<2xf32>, %s: tensor<f32>) -> (tensor<2xf32>, tensor<2xui8>, tensor<2xui8>) {
  %a = "onnx.RandomNormalLike"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.RandomNormalLike"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %p = "onnx.QuantizeLinear"(%x, %s) : (tensor<2xf32>, tensor<f32>) -> tensor<2xui8>
  %q = "onnx.QuantizeLinear"(%x, %s) : (tensor<2xf32>, tensor<f32>) -> tensor<2xui8>
  %c = "onnx.LeakyRelu"(%x) <{alpha = 0.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %d = "onnx.LeakyRelu"(%x) <{alpha = -0.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %log = "onnx.Custom"(%x) <{function_name = "Log", domain_name = "mine"}> : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Sum"(%a, %b, %c, %d) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  onnx.Return %y, %p, %q : tensor<2xf32>, tensor<2xui8>, tensor<2xui8>
}

// -----

// CHECK: onnx.Conv needs 2 to 3 operands, not 0
func.func @a_malformed_op_is_refused() {
  %y = "onnx.Conv"() : () -> i32
  onnx.Return
}
