// RUN: onnx-opt --cse --split-input-file %s | filecheck %s
// RUN: %same_outputs --cse %s

// CHECK-LABEL: @twins(
// CHECK: "onnx.Sub"(%a, %a)
func.func @twins(%x: tensor<?xf32>) -> tensor<?xf32> {
  %a = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %b = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Sub"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @commuted_operands(
// CHECK: "onnx.Mul"(%a, %a)
func.func @commuted_operands(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.Add"(%x, %z) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.Add"(%z, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Mul"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @order_matters(
// CHECK: "onnx.Mul"(%a, %b)
func.func @order_matters(%x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.Sub"(%x, %z) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.Sub"(%z, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Mul"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @default_written_out(
// CHECK: "onnx.Mul"(%a, %a)
func.func @default_written_out(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.Softmax"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.Softmax"(%x) <{axis = -1 : si64}> : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Mul"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @signed_zero_attribute(
// CHECK: "onnx.Concat"(%a, %b)
func.func @signed_zero_attribute(%x: tensor<2xf32>) -> tensor<4xf32> {
  %a = "onnx.LeakyRelu"(%x) <{alpha = 0.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.LeakyRelu"(%x) <{alpha = -0.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Concat"(%a, %b) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @names_block(
// CHECK: "onnx.Mul"(%a, %b)
func.func @names_block(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.Relu"(%x) {onnx_node_name = "first"} : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.Relu"(%x) {onnx_node_name = "second"} : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Mul"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @constants_in_any_spelling(
// CHECK: "onnx.Concat"(%a, %a, %a)
func.func @constants_in_any_spelling(%x: tensor<2xf32>) -> tensor<6xf32> {
  %a = onnx.Constant dense<[3.0, 5.0]> : tensor<2xf32>
  %b = onnx.Constant dense<[3.0, 5.0]> : tensor<2xf32> {onnx_node_name = "named"}
  %c = onnx.Constant {value_floats = [3.0 : f32, 5.0 : f32]} : tensor<2xf32>
  %y = "onnx.Concat"(%a, %b, %c) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}

// -----

// CHECK-LABEL: @constants_differ_by_bits(
// CHECK: "onnx.Concat"(%a, %b, %c)
func.func @constants_differ_by_bits(%x: tensor<1xf32>) -> tensor<3xf32> {
  %a = onnx.Constant dense<0.0> : tensor<1xf32>
  %b = onnx.Constant dense<-0.0> : tensor<1xf32>
  %c = onnx.Constant dense<1.0e-12> : tensor<1xf32>
  %y = "onnx.Concat"(%a, %b, %c) <{axis = 0 : si64}> : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

// CHECK-LABEL: @result_counts_differ(
// CHECK: "onnx.Split"
// CHECK: "onnx.Split"
func.func @result_counts_differ(%x: tensor<6xf32>) -> (tensor<3xf32>, tensor<2xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %a, %b = "onnx.Split"(%x) : (tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  %c, %d, %e = "onnx.Split"(%x) : (tensor<6xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %a, %c : tensor<3xf32>, tensor<2xf32>
}

// -----

// NOT-RUNNABLE: the outputs are random.
// CHECK-LABEL: @random_draws(
// CHECK: "onnx.Sub"(%a, %b)
func.func @random_draws(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.RandomNormalLike"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.RandomNormalLike"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.Sub"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op.
// CHECK-LABEL: @unknown_ops(
// CHECK: Return %a, %b
func.func @unknown_ops(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = "onnx.Custom"(%x) <{function_name = "Next", domain_name = "v"}> : (tensor<2xf32>) -> tensor<2xf32>
  %b = "onnx.Custom"(%x) <{function_name = "Next", domain_name = "v"}> : (tensor<2xf32>) -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @equal_regions(
// CHECK: "onnx.Add"(%a, %a)
func.func @equal_regions(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %b = "onnx.If"(%c) ({
    %r = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %r : tensor<2xf32>
  }, {
    %s = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %s : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @regions_capture_other_values(
// CHECK: "onnx.Add"(%a, %b)
func.func @regions_capture_other_values(%c: tensor<i1>, %x: tensor<2xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %a = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %b = "onnx.If"(%c) ({
    %r = "onnx.Neg"(%z) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %r : tensor<2xf32>
  }, {
    %s = "onnx.Abs"(%z) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %s : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @from_outside_into_a_region(
// CHECK: "onnx.Neg"(%o)
func.func @from_outside_into_a_region(%c: tensor<i1>, %x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %o = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.If"(%c) ({
    %i = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %p = "onnx.Neg"(%i) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y, %o : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @not_out_of_a_region(
// CHECK: Return %y, %o
func.func @not_out_of_a_region(%c: tensor<i1>, %x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %o = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y, %o : tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @constants_of_sibling_regions(
// CHECK-NEXT: %k = onnx.Constant
// CHECK: "onnx.Add"(%x, %k)
// CHECK: "onnx.Mul"(%x, %k)
func.func @constants_of_sibling_regions(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "onnx.If"(%c) ({
    %k = onnx.Constant dense<2.0> : tensor<f32>
    %p = "onnx.Add"(%x, %k) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %l = onnx.Constant dense<2.0> : tensor<f32>
    %q = "onnx.Mul"(%x, %l) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// ONNX gives each output a node of its own, so merging these would only have the exporter put one back.
// CHECK-LABEL: @copies_for_outputs_stay(
// CHECK-COUNT-2: "onnx.Identity"(%x)
func.func @copies_for_outputs_stay(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %a = "onnx.Identity"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %b = "onnx.Identity"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %a, %b : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @statistics_that_training_overwrites(
// CHECK: "onnx.BatchNormalization"(%x, %s, %b, %m, %v)
func.func @statistics_that_training_overwrites(%x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %s = onnx.Constant dense<1.0> : tensor<2xf32>
  %b = onnx.Constant dense<0.0> : tensor<2xf32>
  %m = onnx.Constant dense<0.0> : tensor<2xf32>
  %v = onnx.Constant dense<1.0> : tensor<2xf32>
  %y, %p, %q = "onnx.BatchNormalization"(%x, %s, %b, %m, %v) <{training_mode = 1 : si64}> : (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<*xf32>, tensor<*xf32>)
  return %y : tensor<4x2xf32>
}

// -----

// CHECK-LABEL: @sequences_that_no_identity_could_copy(
// CHECK: Return %a, %b
func.func @sequences_that_no_identity_could_copy(%x: tensor<2xf32>) -> (!onnx.Seq<tensor<2xf32>>, !onnx.Seq<tensor<2xf32>>) attributes {onnx.opsets = {ai.onnx = 12}} {
  %a = "onnx.SequenceConstruct"(%x) : (tensor<2xf32>) -> !onnx.Seq<tensor<*xf32>>
  %b = "onnx.SequenceConstruct"(%x) : (tensor<2xf32>) -> !onnx.Seq<tensor<*xf32>>
  return %a, %b : !onnx.Seq<tensor<*xf32>>, !onnx.Seq<tensor<*xf32>>
}

// -----

// CHECK-LABEL: @each_user_keeps_its_quantize_pair(
// CHECK-COUNT-2: "onnx.QuantizeLinear"(%x
func.func @each_user_keeps_its_quantize_pair(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %p = "onnx.QuantizeLinear"(%x, %s) : (tensor<3xf32>, tensor<f32>) -> tensor<3xui8>
  %a = "onnx.DequantizeLinear"(%p, %s) : (tensor<3xui8>, tensor<f32>) -> tensor<3xf32>
  %q = "onnx.QuantizeLinear"(%x, %s) : (tensor<3xf32>, tensor<f32>) -> tensor<3xui8>
  %b = "onnx.DequantizeLinear"(%q, %s) : (tensor<3xui8>, tensor<f32>) -> tensor<3xf32>
  return %a, %b : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @equal_quantized_weights_stay_apart(
// CHECK: "onnx.DequantizeLinear"(%v, %s)
// CHECK: "onnx.DequantizeLinear"(%w, %s)
func.func @equal_quantized_weights_stay_apart() -> (tensor<2xf32>, tensor<2xf32>) {
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %t = onnx.Constant dense<0.5> : tensor<f32>
  %v = onnx.Constant dense<[1, 2]> : tensor<2xi8>
  %w = onnx.Constant dense<[1, 2]> : tensor<2xi8>
  %a = "onnx.DequantizeLinear"(%v, %s) : (tensor<2xi8>, tensor<f32>) -> tensor<2xf32>
  %b = "onnx.DequantizeLinear"(%w, %t) : (tensor<2xi8>, tensor<f32>) -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
