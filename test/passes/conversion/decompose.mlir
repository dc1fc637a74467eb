// RUN: onnx-opt --decompose=Gelu,Swish,HardSwish,HardSigmoid,Mish,Softplus,Softsign,Elu,Selu,LeakyRelu,ThresholdedRelu,Shrink,Softmax,LpNormalization,PRelu,LayerNormalization,RMSNormalization,GroupNormalization,InstanceNormalization,BatchNormalization,MeanVarianceNormalization,Attention,RotaryEmbedding,Einsum,Gemm,Pow,Trilu,Gather,ScatterND,RNN,Scan,Loop --split-input-file %s | filecheck %s
// RUN: %same_outputs --decompose=Gelu,Swish,HardSwish,HardSigmoid,Mish,Softplus,Softsign,Elu,Selu,LeakyRelu,ThresholdedRelu,Shrink,Softmax,LpNormalization,PRelu,LayerNormalization,RMSNormalization,GroupNormalization,InstanceNormalization,BatchNormalization,MeanVarianceNormalization,Attention,RotaryEmbedding,Einsum,Gemm,Pow,Trilu,Gather,ScatterND,RNN,Scan,Loop %s

// CHECK-LABEL: @decompose_gelu(
// CHECK: "onnx.Div"
// CHECK: "onnx.Erf"
// CHECK: "onnx.Mul"
// CHECK: "onnx.Add"
// CHECK: "onnx.Mul"
func.func @decompose_gelu(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Gelu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_swish(
// CHECK: "onnx.Sigmoid"
// CHECK: "onnx.Mul"
func.func @decompose_swish(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 24}} {
  %1 = "onnx.Swish"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_hard_swish(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Add"
// CHECK: "onnx.Clip"
// CHECK: "onnx.Mul"
func.func @decompose_hard_swish(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.HardSwish"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_hard_sigmoid(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Add"
// CHECK: "onnx.Clip"
func.func @decompose_hard_sigmoid(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.HardSigmoid"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_mish(
// CHECK: "onnx.Relu"
// CHECK: "onnx.Abs"
// CHECK: "onnx.Neg"
// CHECK: "onnx.Exp"
// CHECK: "onnx.Log"
// CHECK: "onnx.Tanh"
func.func @decompose_mish(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Mish"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_softplus(
// CHECK: "onnx.Relu"
// CHECK: "onnx.Abs"
// CHECK: "onnx.Neg"
// CHECK: "onnx.Exp"
// CHECK: "onnx.Log"
func.func @decompose_softplus(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Softplus"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_softsign(
// CHECK: "onnx.Abs"
// CHECK: "onnx.Add"
// CHECK: "onnx.Div"
func.func @decompose_softsign(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Softsign"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_elu(
// CHECK: "onnx.Min"
// CHECK: "onnx.Relu"
// CHECK: "onnx.Exp"
// CHECK: "onnx.Sub"
// CHECK: "onnx.Add"
func.func @decompose_elu(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Elu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_selu(
// CHECK: "onnx.Min"
// CHECK: "onnx.Relu"
// CHECK: "onnx.Exp"
func.func @decompose_selu(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Selu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_leaky_relu(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Max"
func.func @decompose_leaky_relu(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.LeakyRelu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_thresholded_relu(
// CHECK: "onnx.Greater"
// CHECK: "onnx.Where"
func.func @decompose_thresholded_relu(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.ThresholdedRelu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_shrink(
// CHECK: "onnx.Greater"
// CHECK: "onnx.Sub"
// CHECK: "onnx.Where"
// CHECK: "onnx.Less"
// CHECK: "onnx.Add"
// CHECK: "onnx.Where"
func.func @decompose_shrink(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Shrink"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_softmax(
// CHECK: "onnx.ReduceMax"
// CHECK: "onnx.Sub"
// CHECK: "onnx.Exp"
// CHECK: "onnx.ReduceSum"
// CHECK: "onnx.Div"
func.func @decompose_softmax(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Softmax"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_lp_normalization(
// CHECK: "onnx.ReduceSum"
// CHECK: "onnx.Sqrt"
// CHECK: "onnx.Greater"
// CHECK: "onnx.Where"
func.func @decompose_lp_normalization(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.LpNormalization"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_prelu(
// CHECK: "onnx.Less"
// CHECK: "onnx.Mul"
// CHECK: "onnx.Where"
func.func @decompose_prelu(%0: tensor<?xf32>, %1: tensor<f32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.PRelu"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_prelu_with_finite_slope(
// CHECK: "onnx.Relu"
// CHECK: "onnx.Min"
// CHECK: "onnx.Mul"
// CHECK: "onnx.Add"
func.func @decompose_prelu_with_finite_slope(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<2.0> : tensor<f32>
  %2 = "onnx.PRelu"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_decompose_prelu_with_finite_slope__infinite(
// CHECK: "onnx.Less"
// CHECK: "onnx.Mul"
// CHECK: "onnx.Where"
func.func @no_decompose_prelu_with_finite_slope__infinite(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<0x7F800000> : tensor<f32>
  %2 = "onnx.PRelu"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_layer_normalization(
// CHECK: "onnx.Cast"
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.Sqrt"
// CHECK: "onnx.Cast"
func.func @decompose_layer_normalization(%0: tensor<?x2xf16>, %1: tensor<2xf16>) -> tensor<?x2xf16> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.LayerNormalization"(%0, %1) : (tensor<?x2xf16>, tensor<2xf16>) -> tensor<?x2xf16>
  onnx.Return %2 : tensor<?x2xf16>
}

// -----

// CHECK-LABEL: @decompose_rms_normalization(
// CHECK: "onnx.Mul"
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.Add"
// CHECK: "onnx.Sqrt"
// CHECK: "onnx.Div"
// CHECK: "onnx.Mul"
func.func @decompose_rms_normalization(%0: tensor<?x2xf32>, %1: tensor<2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.RMSNormalization"(%0, %1) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  onnx.Return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @decompose_group_normalization(
// CHECK: "onnx.Reshape"
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.Sqrt"
// CHECK: "onnx.Reshape"
func.func @decompose_group_normalization(%0: tensor<?x4x3xf32>, %1: tensor<4xf32>) -> tensor<?x4x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.GroupNormalization"(%0, %1, %1) <{num_groups = 2 : si64}> : (tensor<?x4x3xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<?x4x3xf32>
  onnx.Return %2 : tensor<?x4x3xf32>
}

// -----

// CHECK-LABEL: @decompose_instance_normalization(
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.Sqrt"
func.func @decompose_instance_normalization(%0: tensor<?x2x3xf32>, %1: tensor<2xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.InstanceNormalization"(%0, %1, %1) : (tensor<?x2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2x3xf32>
  onnx.Return %2 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @decompose_batch_normalization(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Add"
func.func @decompose_batch_normalization(%0: tensor<?x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %2 = "onnx.BatchNormalization"(%0, %1, %1, %1, %1) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  onnx.Return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @decompose_mean_variance_normalization(
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.ReduceMean"
// CHECK: "onnx.Sqrt"
func.func @decompose_mean_variance_normalization(%0: tensor<2x2x2x2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.MeanVarianceNormalization"(%0) : (tensor<2x2x2x2xf32>) -> tensor<2xf32>
  onnx.Return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @decompose_attention(
// CHECK: "onnx.Transpose"
// CHECK: "onnx.MatMul"
// CHECK: "onnx.ReduceMax"
// CHECK: "onnx.Exp"
// CHECK: "onnx.ReduceSum"
// CHECK: "onnx.MatMul"
func.func @decompose_attention(%0: tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Attention"(%0, %0, %0) <{is_causal = 1 : si64}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  onnx.Return %1 : tensor<1x2x3x4xf32>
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

// CHECK-LABEL: @decompose_einsum(
// CHECK: "onnx.Transpose"
// CHECK: "onnx.MatMul"
func.func @decompose_einsum(%0: tensor<2x3x4xf32>) -> tensor<2x3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Einsum"(%0, %0) <{equation = "bid,bjd->bij"}> : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x3xf32>
  onnx.Return %1 : tensor<2x3x3xf32>
}

// -----

// CHECK-LABEL: @decompose_gemm(
// CHECK: "onnx.Transpose"
// CHECK: "onnx.MatMul"
// CHECK: "onnx.Add"
func.func @decompose_gemm(%0: tensor<2x2xf32>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Gemm"(%0, %0, %0) <{transB = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  onnx.Return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @decompose_pow(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Mul"
func.func @decompose_pow(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<3.0> : tensor<f32>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_trilu(
// CHECK: "onnx.Range"
// CHECK: "onnx.Range"
// CHECK: "onnx.Less"
// CHECK: "onnx.Where"
func.func @decompose_trilu(%0: tensor<?x?xf32>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Trilu"(%0) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  onnx.Return %1 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @decompose_gather(
// CHECK: "onnx.Slice"
// CHECK: "onnx.Slice"
// CHECK: "onnx.Concat"
func.func @decompose_gather(%0: tensor<6xf32>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<[0, 2, 4, 1]> : tensor<4xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<6xf32>, tensor<4xi64>) -> tensor<4xf32>
  onnx.Return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @decompose_scatter_nd(
// CHECK: "onnx.Slice"
// CHECK: "onnx.Slice"
// CHECK: "onnx.Concat"
func.func @decompose_scatter_nd(%0: tensor<4xf32>, %1: tensor<2xf32>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = onnx.Constant dense<[[1], [2]]> : tensor<2x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<4xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<4xf32>
  onnx.Return %3 : tensor<4xf32>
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

// CHECK-LABEL: @unroll_scan(
// CHECK: "onnx.Split"
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.Add"
// CHECK: "onnx.Add"
func.func @unroll_scan(%0: tensor<2x2xf32>, %1: tensor<2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.Scan"(%1, %0) <{num_scan_inputs = 1 : si64}> ({
  ^bb0(%3: tensor<2xf32>, %4: tensor<2xf32>):
    %5 = "onnx.Add"(%3, %4) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %5 : tensor<2xf32>
  }) : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @unroll_loop(
// CHECK: "onnx.Sin"
// CHECK: "onnx.Sin"
// CHECK: "onnx.Sin"
func.func @unroll_loop(%0: tensor<2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<3> : tensor<i64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Loop"(%1, %2, %0) ({
  ^bb0(%4: tensor<i64>, %5: tensor<i1>, %6: tensor<2xf32>):
    %7 = "onnx.Identity"(%5) : (tensor<i1>) -> tensor<i1>
    %8 = "onnx.Sin"(%6) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %7, %8 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, none, tensor<2xf32>) -> tensor<2xf32>
  onnx.Return %3 : tensor<2xf32>
}
