// RUN: onnx-opt --decompose=Gelu,Swish,HardSwish,HardSigmoid,Mish,Softplus,Softsign,Elu,Selu,LeakyRelu,ThresholdedRelu,Shrink,Softmax,LpNormalization,PRelu,LayerNormalization,RMSNormalization,GroupNormalization,InstanceNormalization,BatchNormalization,MeanVarianceNormalization,Gemm,Pow,Trilu,SwiGLU,GeGLU,ReduceL1,CastLike --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --decompose=Gelu,Swish,HardSwish,HardSigmoid,Mish,Softplus,Softsign,Elu,Selu,LeakyRelu,ThresholdedRelu,Shrink,Softmax,LpNormalization,PRelu,LayerNormalization,RMSNormalization,GroupNormalization,InstanceNormalization,BatchNormalization,MeanVarianceNormalization,Gemm,Pow,Trilu,SwiGLU,GeGLU,ReduceL1,CastLike %s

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

// CHECK-LABEL: @decompose_gelu__tanh(
// CHECK-NOT: onnx.Erf
// CHECK: onnx.Tanh
func.func @decompose_gelu__tanh(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = "onnx.Gelu"(%0) <{approximate = "tanh"}> : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// expected-error @below {{its approximation is neither 'none' nor 'tanh'}}
func.func @no_decompose_gelu__unknown_approximation(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 20}} {
  %1 = "onnx.Gelu"(%0) <{approximate = "fast"}> : (tensor<?xf32>) -> tensor<?xf32>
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

// expected-error @below {{the element type of an operand is not known}}
func.func @no_decompose_softplus__unknown_type(%0: tensor<?xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21, local = 1}} {
  %1 = "onnx.Custom"(%0) <{function_name = "Op", domain_name = "local"}> : (tensor<?xf32>) -> !onnx.Unknown
  %2 = "onnx.Softplus"(%1) : (!onnx.Unknown) -> !onnx.Unknown
  %3 = "onnx.Cast"(%2) <{to = f32}> : (!onnx.Unknown) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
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

// CHECK-LABEL: @decompose_leaky_relu__steep(
// CHECK: onnx.Relu
// CHECK: onnx.Min
func.func @decompose_leaky_relu__steep(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.LeakyRelu"(%0) <{alpha = 3.0 : f32}> : (tensor<?xf32>) -> tensor<?xf32>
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

// expected-error @below {{its p is 3, and only 1 and 2 are defined}}
func.func @no_decompose_lp_normalization__cubic(%0: tensor<2x2xf32>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.LpNormalization"(%0) <{p = 3 : si64}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  onnx.Return %1 : tensor<2x2xf32>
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

// expected-error @below {{its number of groups is not positive}}
func.func @no_decompose_group_normalization__no_groups(%0: tensor<1x4x3xf32>, %1: tensor<4xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.GroupNormalization"(%0, %1, %1) <{num_groups = 0 : si64}> : (tensor<1x4x3xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @decompose_group_normalization__scale_per_group(
// CHECK: onnx.ReduceMean
// CHECK: onnx.Div
// CHECK: onnx.Mul
// CHECK: onnx.Add
// CHECK: onnx.Reshape
func.func @decompose_group_normalization__scale_per_group(%0: tensor<?x4x3xf32>, %1: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.GroupNormalizationV18"(%0, %1, %1) <{num_groups = 2 : si64}> : (tensor<?x4x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @decompose_group_normalization__static(
// CHECK-NOT: onnx.Unsqueeze
// CHECK: onnx.ReduceMean
// CHECK-NOT: onnx.Slice
// CHECK: onnx.Reshape
func.func @decompose_group_normalization__static(%0: tensor<1x4x3xf32>, %1: tensor<4xf32>) -> tensor<1x4x3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.GroupNormalization"(%0, %1, %1) <{num_groups = 2 : si64}> : (tensor<1x4x3xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x3xf32>
  onnx.Return %2 : tensor<1x4x3xf32>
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

// CHECK-LABEL: @decompose_batch_normalization__training(
// CHECK: onnx.ReduceMean
// CHECK: onnx.Sqrt
func.func @decompose_batch_normalization__training(%0: tensor<2x4x3xf32>, %1: tensor<4xf32>) -> (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %3, %4, %5 = "onnx.BatchNormalization"(%0, %1, %1, %1, %2) <{training_mode = 1 : si64}> : (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>)
  onnx.Return %3, %4, %5 : tensor<2x4x3xf32>, tensor<4xf32>, tensor<4xf32>
}

// -----

// expected-error @below {{it runs in training mode}}
func.func @no_decompose_batch_normalization__old_training(%0: tensor<2x4xf32>, %1: tensor<4xf32>) -> tensor<2x4xf32> attributes {onnx.opsets = {ai.onnx = 8}} {
  %2, %3, %4, %5, %6 = "onnx.BatchNormalizationV7"(%0, %1, %1, %1, %1) : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<2x4xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  onnx.Return %2 : tensor<2x4xf32>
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

// CHECK-LABEL: @decompose_gemm(
// CHECK: "onnx.Transpose"
// CHECK: "onnx.MatMul"
// CHECK: "onnx.Add"
func.func @decompose_gemm(%0: tensor<2x2xf32>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Gemm"(%0, %0, %0) <{transB = 1 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  onnx.Return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @decompose_gemm__ignored_bias(
// CHECK: onnx.MatMul
// CHECK-NOT: onnx.Add
func.func @decompose_gemm__ignored_bias(%0: tensor<2x2xf32>, %1: tensor<2xf32>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Gemm"(%0, %0, %1) <{beta = 0.0 : f32}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  onnx.Return %2 : tensor<2x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no integer Gemm.
// CHECK-LABEL: @decompose_gemm__whole_factor(
// CHECK: onnx.MatMul
// CHECK: onnx.Mul
func.func @decompose_gemm__whole_factor(%0: tensor<2x2xi64>) -> tensor<2x2xi64> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Gemm"(%0, %0) <{alpha = 2.0 : f32}> : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
  onnx.Return %1 : tensor<2x2xi64>
}

// -----

// expected-error @below {{it multiplies integers by 0.5}}
func.func @no_decompose_gemm__fraction_of_integers(%0: tensor<2x2xi64>) -> tensor<2x2xi64> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Gemm"(%0, %0) <{alpha = 0.5 : f32}> : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
  onnx.Return %1 : tensor<2x2xi64>
}

// -----

// CHECK-LABEL: @decompose_gemm__no_bias(
// CHECK: onnx.MatMul
// CHECK-NOT: onnx.Add
func.func @decompose_gemm__no_bias(%0: tensor<2x2xf32>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Gemm"(%0, %0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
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

// CHECK-LABEL: @decompose_pow__negative(
// CHECK: onnx.Div
// CHECK: onnx.Mul
func.func @decompose_pow__negative(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<-2.0> : tensor<f32>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_pow__integers(
// CHECK: onnx.Mul
func.func @decompose_pow__integers(%0: tensor<?xi64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<2> : tensor<i64>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  onnx.Return %2 : tensor<?xi64>
}

// -----

// expected-error @below {{its exponent is not one constant number}}
func.func @no_decompose_pow__computed(%0: tensor<?xf32>, %1: tensor<f32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// expected-error @below {{its exponent 17 is not a multiple of 0.5 from -16 to 16}}
func.func @no_decompose_pow__large(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<17.0> : tensor<f32>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// expected-error @below {{its exponent 0.3 is not a multiple of 0.5}}
func.func @no_decompose_pow__fraction(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0.3> : tensor<f32>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// expected-error @below {{it raises integers to the power of -1}}
func.func @no_decompose_pow__reciprocal_of_integers(%0: tensor<?xi64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<-1> : tensor<i64>
  %2 = "onnx.Pow"(%0, %1) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  onnx.Return %2 : tensor<?xi64>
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

// NOT-RUNNABLE: The rank of the input is not known.
// CHECK-LABEL: @decompose_trilu__unknown_rank(
// CHECK: onnx.Shape
// CHECK: onnx.Range
// CHECK: onnx.Where
func.func @decompose_trilu__unknown_rank(%0: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Trilu"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %1 : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not have the op.
// CHECK-LABEL: @decompose_geglu(
// CHECK: onnx.Erf
// CHECK: onnx.Mul"({{.*}}, %1)
func.func @decompose_geglu(%0: tensor<?xf32>, %1: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %2 = "onnx.GeGLU"(%0, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime does not have the op.
// CHECK-LABEL: @decompose_swiglu(
// CHECK: onnx.Sigmoid"(%0)
// CHECK: onnx.Mul"({{.*}}, %1)
func.func @decompose_swiglu(%0: tensor<?xf32>, %1: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %2 = "onnx.SwiGLU"(%0, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_upgrade_softmax__decomposed(
// CHECK-NOT: onnx.Flatten
// CHECK: onnx.Exp
func.func @no_upgrade_softmax__decomposed(%0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = "onnx.SoftmaxV11"(%0) <{axis = 1 : si64}> : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  onnx.Return %1 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_downgrade_softmax__decomposed(
// CHECK-NOT: onnx.Transpose
// CHECK: onnx.Exp
func.func @no_downgrade_softmax__decomposed(%0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Softmax"(%0) <{axis = 1 : si64}> : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  onnx.Return %1 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_reduce_computed_axes__decomposed(
// CHECK: onnx.Abs
// CHECK: onnx.ReduceSum
func.func @no_reduce_computed_axes__decomposed(%0: tensor<2x3xf32>) -> tensor<2x1xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<1> : tensor<1xi64>
  %2 = "onnx.ReduceL1"(%0, %1) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  onnx.Return %2 : tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @no_resolve_empty_axes__no_axes(
// CHECK: onnx.Abs
// CHECK: onnx.ReduceSum
func.func @no_resolve_empty_axes__no_axes(%0: tensor<2x3xf32>) -> tensor<1x1xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = "onnx.ReduceL1"(%0) : (tensor<2x3xf32>) -> tensor<1x1xf32>
  onnx.Return %1 : tensor<1x1xf32>
}

// -----

// CHECK-LABEL: @resolve_empty_axes__all_axes(
// CHECK: onnx.Abs
// CHECK: onnx.ReduceSum
func.func @resolve_empty_axes__all_axes(%0: tensor<2x3xf32>, %1: tensor<0xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %2 = "onnx.ReduceL1"(%0, %1) : (tensor<2x3xf32>, tensor<0xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_count_axes_from_front__in_opset(
// CHECK: onnx.Abs
// CHECK: axes = [-1]
func.func @no_count_axes_from_front__in_opset(%0: tensor<2x3xf32>) -> tensor<2x1xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = "onnx.ReduceL1V13"(%0) <{axes = [-1]}> : (tensor<2x3xf32>) -> tensor<2x1xf32>
  onnx.Return %1 : tensor<2x1xf32>
}

// -----

// CHECK-LABEL: @no_count_axes_from_front__not_negative(
// CHECK: onnx.Abs
// CHECK: onnx.ReduceSum
func.func @no_count_axes_from_front__not_negative(%0: tensor<2x3xf32>) -> tensor<2x1xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = "onnx.ReduceL1V13"(%0) <{axes = [1]}> : (tensor<2x3xf32>) -> tensor<2x1xf32>
  onnx.Return %1 : tensor<2x1xf32>
}

// -----

// NOT-RUNNABLE: NumPy has no float8 inputs.
// CHECK-LABEL: @no_drop_idle_attributes__float8(
// CHECK: saturate = 0
func.func @no_drop_idle_attributes__float8(%0: tensor<2xf32>, %1: tensor<1xf8E4M3FN>) -> tensor<2xf8E4M3FN> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.CastLike"(%0, %1) <{saturate = 0 : si64}> : (tensor<2xf32>, tensor<1xf8E4M3FN>) -> tensor<2xf8E4M3FN>
  onnx.Return %2 : tensor<2xf8E4M3FN>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no such kernel.
// CHECK-LABEL: @no_clip_by_extremes__halves(
// CHECK: onnx.Clip
func.func @no_clip_by_extremes__halves(%0: tensor<?xbf16>) -> tensor<?xbf16> attributes {onnx.opsets = {ai.onnx = 22}} {
  %1 = "onnx.HardSigmoid"(%0) : (tensor<?xbf16>) -> tensor<?xbf16>
  onnx.Return %1 : tensor<?xbf16>
}
