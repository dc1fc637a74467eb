// RUN: onnx-opt --decompose=Attention,RotaryEmbedding,Einsum,RNN,GRU,LSTM --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --decompose=Attention,RotaryEmbedding,Einsum,RNN,GRU,LSTM %s

// CHECK-LABEL: @decompose_attention(
// CHECK: "onnx.Transpose"
// CHECK: "onnx.MatMul"
// CHECK: "onnx.Softmax"
// CHECK: "onnx.MatMul"
func.func @decompose_attention(%0: tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Attention"(%0, %0, %0) <{is_causal = 1 : si64}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %1 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @decompose_attention__plain(
// CHECK-NOT: onnx.Gather
// CHECK-NOT: onnx.Sqrt
// CHECK-NOT: onnx.Where
// CHECK: onnx.Softmax
// CHECK-NOT: onnx.Where
func.func @decompose_attention__plain(%0: tensor<1x2x3x4xf32>, %1: tensor<1x2x5x4xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.Attention"(%0, %1, %1) : (tensor<1x2x3x4xf32>, tensor<1x2x5x4xf32>, tensor<1x2x5x4xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %2 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @decompose_attention__causal_grouped(
// CHECK: onnx.Gather
// CHECK: onnx.Where
// CHECK-NOT: onnx.Where
// CHECK: onnx.Softmax
// CHECK-NOT: onnx.Where
func.func @decompose_attention__causal_grouped(%0: tensor<?x4x?x2xf32>, %1: tensor<?x2x?x2xf32>) -> tensor<?x4x?x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.Attention"(%0, %1, %1) <{is_causal = 1 : si64}> : (tensor<?x4x?x2xf32>, tensor<?x2x?x2xf32>, tensor<?x2x?x2xf32>) -> tensor<?x4x?x2xf32>
  onnx.Return %2 : tensor<?x4x?x2xf32>
}

// -----

// CHECK-LABEL: @decompose_attention__dynamic_heads(
// CHECK: onnx.Gather
// CHECK: onnx.Sqrt
// CHECK: onnx.Softmax
func.func @decompose_attention__dynamic_heads(%0: tensor<1x?x?x?xf32>, %1: tensor<1x?x?x?xf32>) -> tensor<1x?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.Attention"(%0, %1, %1) : (tensor<1x?x?x?xf32>, tensor<1x?x?x?xf32>, tensor<1x?x?x?xf32>) -> tensor<1x?x?x?xf32>
  onnx.Return %2 : tensor<1x?x?x?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime takes no mask that is shorter than the keys.
// CHECK-LABEL: @decompose_attention__short_mask(
// CHECK: onnx.Pad
// CHECK: onnx.Softmax
func.func @decompose_attention__short_mask(%0: tensor<1x1x2x4xf32>, %1: tensor<1x1x3x4xf32>, %2: tensor<2x2xf32>) -> tensor<1x1x2x4xf32> attributes {onnx.opsets = {ai.onnx = 24}} {
  %3 = "onnx.Attention"(%0, %1, %1, %2) : (tensor<1x1x2x4xf32>, tensor<1x1x3x4xf32>, tensor<1x1x3x4xf32>, tensor<2x2xf32>) -> tensor<1x1x2x4xf32>
  onnx.Return %3 : tensor<1x1x2x4xf32>
}

// -----

// expected-error @below {{it does not state the number of heads}}
func.func @no_decompose_attention__heads_not_stated(%0: tensor<1x2x4xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Attention"(%0, %0, %0) : (tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// expected-error @below {{it does not state the number of heads}}
func.func @no_decompose_attention__no_heads(%0: tensor<1x2x4xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Attention"(%0, %0, %0) <{q_num_heads = 0 : si64, kv_num_heads = 0 : si64}> : (tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no windows.
// CHECK-LABEL: @decompose_attention__left_window(
// CHECK: [0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [-3.4
// CHECK: onnx.Softmax
func.func @decompose_attention__left_window(%0: tensor<1x1x3x4xf32>) -> tensor<1x1x3x4xf32> attributes {onnx.opsets = {ai.onnx = 25}} {
  %1 = "onnx.Attention"(%0, %0, %0) <{left_window_size = 1 : si64}> : (tensor<1x1x3x4xf32>, tensor<1x1x3x4xf32>, tensor<1x1x3x4xf32>) -> tensor<1x1x3x4xf32>
  onnx.Return %1 : tensor<1x1x3x4xf32>
}

// -----

// CHECK-LABEL: @decompose_rotary_embedding(
// CHECK: "onnx.Slice"
// CHECK: "onnx.Sub"
// CHECK: "onnx.Add"
// CHECK: "onnx.Concat"
func.func @decompose_rotary_embedding(%0: tensor<1x2x3x4xf32>, %1: tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.RotaryEmbedding"(%0, %1, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %2 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @decompose_rotary_embedding__whole_head(
// CHECK: onnx.Slice
// CHECK: onnx.Slice
// CHECK-NOT: onnx.Slice
// CHECK: onnx.Concat
func.func @decompose_rotary_embedding__whole_head(%0: tensor<1x2x3x4xf32>, %1: tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.RotaryEmbedding"(%0, %1, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %2 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum(
// CHECK: "onnx.Transpose"
// CHECK: "onnx.MatMul"
func.func @decompose_einsum(%0: tensor<2x3x4xf32>) -> tensor<2x3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Einsum"(%0, %0) <{equation = "bid,bjd->bij"}> : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x3xf32>
  onnx.Return %1 : tensor<2x3x3xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum__implicit_result(
// CHECK: onnx.MatMul
// CHECK-NOT: onnx.Squeeze
func.func @decompose_einsum__implicit_result(%0: tensor<2x3xf32>, %1: tensor<3x4xf32>) -> tensor<2x4xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Einsum"(%0, %1) <{equation = "ij,jk"}> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  onnx.Return %2 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum__diagonal(
// CHECK: onnx.Transpose
// CHECK: onnx.Reshape
// CHECK: onnx.Slice
func.func @decompose_einsum__diagonal(%0: tensor<2x3x2x4xf32>) -> tensor<3x4x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Einsum"(%0) <{equation = "ijik->jki"}> : (tensor<2x3x2x4xf32>) -> tensor<3x4x2xf32>
  onnx.Return %1 : tensor<3x4x2xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum__vector(
// CHECK: onnx.ReduceSum
// CHECK: onnx.MatMul
// CHECK: onnx.Squeeze
func.func @decompose_einsum__vector(%0: tensor<2x3x5xf32>, %1: tensor<3xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Einsum"(%0, %1) <{equation = "ijk,j->i"}> : (tensor<2x3x5xf32>, tensor<3xf32>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum__broadcast_sum(
// CHECK: onnx.ReduceSum
// CHECK-NOT: onnx.MatMul
// CHECK: onnx.Mul
func.func @decompose_einsum__broadcast_sum(%0: tensor<2x1xf32>, %1: tensor<3x4xf32>) -> tensor<2x4xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Einsum"(%0, %1) <{equation = "ij,jk->ik"}> : (tensor<2x1xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  onnx.Return %2 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum__one_ellipsis(
// CHECK: onnx.MatMul
func.func @decompose_einsum__one_ellipsis(%0: tensor<2x3xf32>, %1: tensor<3xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Einsum"(%0, %1) <{equation = "...i,i->..."}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime wants the ellipsis in the result.
// CHECK-LABEL: @decompose_einsum__sum_of_ellipsis(
// CHECK: onnx.ReduceSum
func.func @decompose_einsum__sum_of_ellipsis(%0: tensor<2x3xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Einsum"(%0) <{equation = "...i->i"}> : (tensor<2x3xf32>) -> tensor<3xf32>
  onnx.Return %1 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum__two_summed_axes(
// CHECK: onnx.Reshape
// CHECK: onnx.Squeeze
// CHECK: onnx.MatMul
func.func @decompose_einsum__two_summed_axes(%0: tensor<?x?x?xf32>, %1: tensor<?x?x?xf32>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Einsum"(%0, %1) <{equation = "ijk,ijl->kl"}> : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?xf32>
  onnx.Return %2 : tensor<?x?xf32>
}

// -----

// expected-error @below {{its equation does not fit the ranks}}
func.func @no_decompose_einsum__too_many_terms(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Einsum"(%0) <{equation = "i,i->i"}> : (tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// expected-error @below {{its equation does not fit the ranks}}
func.func @no_decompose_einsum__too_many_labels(%0: tensor<2x2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Einsum"(%0) <{equation = "ijk->i"}> : (tensor<2x2xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// expected-error @below {{repeats a label}}
func.func @no_decompose_einsum__repeated_result(%0: tensor<2x2xf32>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Einsum"(%0) <{equation = "ij->ii"}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  onnx.Return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @decompose_einsum__empty_result(
// CHECK: onnx.Squeeze
// CHECK: onnx.MatMul
func.func @decompose_einsum__empty_result(%0: tensor<?x2x2xf32>, %1: tensor<2x2x0xf32>) -> tensor<?x0xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Einsum"(%0, %1) <{equation = "nij,ijk->nk"}> : (tensor<?x2x2xf32>, tensor<2x2x0xf32>) -> tensor<?x0xf32>
  onnx.Return %2 : tensor<?x0xf32>
}

// -----

// CHECK-LABEL: @unroll_recurrence(
// CHECK: "onnx.MatMul"
// CHECK: "onnx.Split"
// CHECK: "onnx.Tanh"
// CHECK: "onnx.MatMul"
// CHECK: "onnx.Add"
// CHECK: "onnx.Tanh"
// CHECK: "onnx.Concat"
func.func @unroll_recurrence(%0: tensor<2x1x2xf32>, %1: tensor<1x2x2xf32>) -> tensor<2x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.RNN"(%0, %1, %1) <{hidden_size = 2 : si64}> : (tensor<2x1x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<2x1x1x2xf32>
  onnx.Return %2 : tensor<2x1x1x2xf32>
}

// -----

// CHECK-LABEL: @unroll_recurrence__full_lengths(
// CHECK-NOT: onnx.Where
// CHECK: onnx.Tanh
// CHECK-NOT: onnx.Where
func.func @unroll_recurrence__full_lengths(%0: tensor<2x1x2xf32>, %1: tensor<1x2x2xf32>, %2: tensor<1x1x2xf32>) -> tensor<2x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = onnx.Constant dense<2> : tensor<1xi32>
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.RNN"(%0, %1, %1, %4, %3, %2) <{hidden_size = 2 : si64}> : (tensor<2x1x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, none, tensor<1xi32>, tensor<1x1x2xf32>) -> tensor<2x1x1x2xf32>
  onnx.Return %5 : tensor<2x1x1x2xf32>
}

// -----

// CHECK-LABEL: @unroll_recurrence__varying_lengths(
// CHECK: onnx.Tanh
// CHECK: onnx.Where
func.func @unroll_recurrence__varying_lengths(%0: tensor<2x4x2xf32>, %1: tensor<1x2x2xf32>, %2: tensor<4xi32>) -> tensor<2x1x4x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.RNN"(%0, %1, %1, %3, %2) <{hidden_size = 2 : si64}> : (tensor<2x4x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, none, tensor<4xi32>) -> tensor<2x1x4x2xf32>
  onnx.Return %4 : tensor<2x1x4x2xf32>
}

// -----

// CHECK-LABEL: @unroll_recurrence__stated_zero_state(
// CHECK: onnx.MatMul
// CHECK: onnx.MatMul
// CHECK: onnx.Tanh
func.func @unroll_recurrence__stated_zero_state(%0: tensor<1x1x2xf32>, %1: tensor<1x2x2xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<0.0> : tensor<1x1x2xf32>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.RNN"(%0, %1, %1, %3, %3, %2) <{hidden_size = 2 : si64}> : (tensor<1x1x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, none, none, tensor<1x1x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %4 : tensor<1x1x1x2xf32>
}

// -----

// CHECK-LABEL: @unroll_recurrence__gru(
// CHECK: onnx.MatMul
// CHECK: onnx.MatMul
// CHECK: onnx.Sigmoid
// CHECK: onnx.MatMul
// CHECK: onnx.Tanh
func.func @unroll_recurrence__gru(%0: tensor<1x1x2xf32>, %1: tensor<1x6x2xf32>, %2: tensor<1x1x2xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.GRU"(%0, %1, %1, %3, %3, %2) <{hidden_size = 2 : si64}> : (tensor<1x1x2xf32>, tensor<1x6x2xf32>, tensor<1x6x2xf32>, none, none, tensor<1x1x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %4 : tensor<1x1x1x2xf32>
}

// -----

// CHECK-LABEL: @unroll_recurrence__lstm(
// CHECK: onnx.Sigmoid
// CHECK: onnx.Tanh
func.func @unroll_recurrence__lstm(%0: tensor<1x1x2xf32>, %1: tensor<1x8x2xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.LSTM"(%0, %1, %1) <{hidden_size = 2 : si64}> : (tensor<1x1x2xf32>, tensor<1x8x2xf32>, tensor<1x8x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %2 : tensor<1x1x1x2xf32>
}

// -----

// CHECK-LABEL: @unroll_recurrence__activations(
// CHECK: onnx.Sigmoid
// CHECK: onnx.Tanh
func.func @unroll_recurrence__activations(%0: tensor<1x1x2xf32>, %1: tensor<1x8x2xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.LSTM"(%0, %1, %1) <{hidden_size = 2 : si64, activations = ["Sigmoid", "ScaledTanh", "Affine"], activation_alpha = [0.1 : f32, 2.0 : f32], activation_beta = [0.4 : f32, 0.5 : f32]}> : (tensor<1x1x2xf32>, tensor<1x8x2xf32>, tensor<1x8x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %2 : tensor<1x1x1x2xf32>
}

// -----

// expected-error @below {{its direction is not one that ONNX defines}}
func.func @no_unroll_recurrence__unknown_direction(%0: tensor<1x2x2xf32>) -> tensor<1x?x2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.RNN"(%0, %0, %0) <{hidden_size = 2 : si64, direction = "up"}> : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x?x2x2xf32>
  onnx.Return %1 : tensor<1x?x2x2xf32>
}

// -----

// expected-error @below {{the length of its sequence is not static}}
func.func @no_unroll_recurrence__dynamic_length(%0: tensor<?x1x2xf32>, %1: tensor<1x2x2xf32>) -> tensor<?x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.RNN"(%0, %1, %1) <{hidden_size = 2 : si64}> : (tensor<?x1x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<?x1x1x2xf32>
  onnx.Return %2 : tensor<?x1x1x2xf32>
}

// -----

// expected-error @below {{the limit is 20000}}
func.func @no_unroll_recurrence__too_long(%0: tensor<6667x1x2xf32>, %1: tensor<1x2x2xf32>) -> tensor<6667x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.RNN"(%0, %1, %1) <{hidden_size = 2 : si64}> : (tensor<6667x1x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<6667x1x1x2xf32>
  onnx.Return %2 : tensor<6667x1x1x2xf32>
}

// -----

// expected-error @below {{its hidden size is not known}}
func.func @no_unroll_recurrence__unknown_size(%0: tensor<1x?x?xf32>) -> tensor<1x1x?x?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.RNN"(%0, %0, %0) : (tensor<1x?x?xf32>, tensor<1x?x?xf32>, tensor<1x?x?xf32>) -> tensor<1x1x?x?xf32>
  onnx.Return %1 : tensor<1x1x?x?xf32>
}

// -----

// expected-error @below {{it names too few activations}}
func.func @no_unroll_recurrence__too_few_activations(%0: tensor<1x1x2xf32>, %1: tensor<1x6x2xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.GRU"(%0, %1, %1) <{hidden_size = 2 : si64, activations = ["Tanh"]}> : (tensor<1x1x2xf32>, tensor<1x6x2xf32>, tensor<1x6x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %2 : tensor<1x1x1x2xf32>
}

// -----

// expected-error @below {{an activation is not one that ONNX defines}}
func.func @no_unroll_recurrence__unknown_activation(%0: tensor<1x2x2xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.RNN"(%0, %0, %0) <{hidden_size = 2 : si64, activations = ["Sin"], activation_alpha = [1.0 : f32], activation_beta = [1.0 : f32]}> : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %1 : tensor<1x1x2x2xf32>
}

// -----

// expected-error @below {{lacks its alpha or beta}}
func.func @no_unroll_recurrence__no_alpha(%0: tensor<1x2x2xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.RNN"(%0, %0, %0) <{hidden_size = 2 : si64, activations = ["Affine"], activation_beta = [1.0 : f32]}> : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %1 : tensor<1x1x2x2xf32>
}

// -----

// expected-error @below {{lacks its alpha or beta}}
func.func @no_unroll_recurrence__no_beta(%0: tensor<1x2x2xf32>) -> tensor<1x1x2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.RNN"(%0, %0, %0) <{hidden_size = 2 : si64, activations = ["Affine"], activation_alpha = [1.0 : f32]}> : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x1x2x2xf32>
  onnx.Return %1 : tensor<1x1x2x2xf32>
}

// -----

// expected-error @below {{its sequence is empty}}
func.func @no_unroll_recurrence__empty(%0: tensor<0x?x2xf32>, %1: tensor<1x2x2xf32>) -> (tensor<0x1x?x2xf32>, tensor<1x?x2xf32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %2, %3 = "onnx.RNN"(%0, %1, %1) <{hidden_size = 2 : si64}> : (tensor<0x?x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> (tensor<0x1x?x2xf32>, tensor<1x?x2xf32>)
  onnx.Return %2, %3 : tensor<0x1x?x2xf32>, tensor<1x?x2xf32>
}
