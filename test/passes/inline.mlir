// RUN: onnx-opt --inline --split-input-file %s | filecheck %s
// RUN: %same_outputs --inline %s

// CHECK-LABEL: func.func @nested(
// CHECK-NEXT: "onnx.Sin"(%x) {onnx.names = ["first/inner/s"], onnx_node_name = "first/inner/sin"}
// CHECK-NEXT: onnx.Neg
// CHECK-NEXT: "second/inner/sin"
// CHECK-NEXT: onnx.Neg
// CHECK-NOT: func.func
func.func @nested(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = func.call @outer(%x) {onnx_node_name = "first"} : (tensor<?xf32>) -> tensor<?xf32>
  %z = func.call @outer(%y) {onnx_node_name = "second"} : (tensor<?xf32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}
func.func private @outer(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = func.call @inner(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
func.func private @inner(%x: tensor<?xf32>) -> tensor<?xf32> {
  %s = "onnx.Sin"(%x) {onnx.names = ["s"], onnx_node_name = "sin"} : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Neg"(%s) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @attribute_given_or_not(
// CHECK-NEXT: "onnx.LeakyRelu"(%x) <{alpha = 0.5
// CHECK-NEXT: "onnx.LeakyRelu"(%y) :
func.func @attribute_given_or_not(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = func.call @leaky(%x) {slope = 0.5 : f32} : (tensor<?xf32>) -> tensor<?xf32>
  %z = func.call @leaky(%y) : (tensor<?xf32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}
func.func private @leaky(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.LeakyRelu"(%x) {alpha = #onnx.ref<"slope", FLOAT>} : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @omitted_operand_and_result(
// CHECK-NEXT: %[[NONE:.*]] = "onnx.NoValue"
// CHECK-NEXT: "onnx.Clip"(%x, %low, %[[NONE]])
func.func @omitted_operand_and_result(%x: tensor<?xf32>, %low: tensor<f32>) -> tensor<?xf32> {
  %y, %omitted = func.call @clip(%x, %low) : (tensor<?xf32>, tensor<f32>) -> (tensor<?xf32>, none)
  return %y : tensor<?xf32>
}
func.func private @clip(%x: tensor<?xf32>, %low: tensor<f32>, %high: tensor<f32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %y = "onnx.Clip"(%x, %low, %high) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %z = "onnx.Neg"(%y) : (tensor<?xf32>) -> tensor<?xf32>
  return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @in_region(
// CHECK-NEXT: onnx.If
// CHECK-NEXT: "onnx.Sin"(%x)
func.func @in_region(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = func.call @sine(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
func.func private @sine(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %y = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: ONNX forbids a function whose ops differ from the model's
// CHECK-LABEL: func.func @other_meaning(
// CHECK-NEXT: onnx.Custom
// CHECK: func.func private @softmax
func.func @other_meaning(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %y = func.call @softmax(%x) : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}
func.func private @softmax(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %y = "onnx.SoftmaxV11"(%x) : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}
