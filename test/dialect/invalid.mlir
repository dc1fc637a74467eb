// RUN: onnx-opt --split-input-file --verify-diagnostics %s

func.func @unknown_op(%x: tensor<f32>) {
  // expected-error @+1 {{unknown op 'onnx.Rellu'; did you mean 'onnx.Relu'?}}
  %0 = "onnx.Rellu"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @other_dialect(%x: tensor<f32>) {
  // expected-error @+1 {{pass --allow-unregistered-dialect}}
  %0 = "other.op"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @undefined_value() {
  // expected-error @+1 {{value %x is not defined before this use}}
  %0 = "onnx.Relu"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @too_few_operands(%x: tensor<f32>) {
  // expected-error @+1 {{'onnx.Add' op needs 2 operands, not 1}}
  %0 = "onnx.Add"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @result_of_another_element_type(%x: tensor<f32>) {
  // expected-error @+1 {{needs result 'Y' to be tensor(float), not tensor(double)}}
  %0 = "onnx.Relu"(%x) : (tensor<f32>) -> tensor<f64>
  return
}

// -----

func.func @mistyped_attribute_is_not_decoration(%x: tensor<2xf32>) {
  // expected-error @+1 {{has no attribute 'keepdim'; did you mean 'keepdims'?}}
  %0 = "onnx.ReduceSum"(%x) {keepdim = 0} : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @attribute_of_another_version(%x: tensor<1xf32>, %axes: tensor<1xi64>) {
  // expected-error @+1 {{has no attribute 'axes', which belongs to onnx.SqueezeV11}}
  %0 = "onnx.Squeeze"(%x, %axes) {axes = [0]} : (tensor<1xf32>, tensor<1xi64>) -> tensor<f32>
  return
}

// -----

module attributes {onnx.opsets = {ai.onnx = 11}} {
  func.func @op_of_another_opset(%x: tensor<2xf32>) {
    // expected-error @+1 {{is not in opset 11, which has onnx.SoftmaxV11}}
    %0 = "onnx.Softmax"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    return
  }
}

// -----

// expected-error @+1 {{has an opset or IR version that is not a version number}}
module attributes {onnx.ir_version = []} {}

// -----

func.func @constant_of_another_shape() {
  // expected-error @+1 {{holds a tensor<2xi64> but has type tensor<3xi64>}}
  %0 = onnx.Constant {value = dense<1> : tensor<2xi64>} : tensor<3xi64>
  return
}

// -----

func.func @branch_without_yield(%c: tensor<i1>) {
  // expected-error @+1 {{one block that ends in onnx.Yield}}
  %0 = "onnx.If"(%c) ({ onnx.Yield %c : tensor<i1> }, {}) : (tensor<i1>) -> tensor<i1>
  return
}

// -----

func.func @returns_another_type(%x: tensor<f32>) -> tensor<i64> {
  // expected-error @+1 {{returns (tensor<f32>), not (tensor<i64>)}}
  return %x : tensor<f32>
}

// -----

func.func @recursion(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{makes function 'recursion' call itself}}
  %0 = func.call @recursion(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
