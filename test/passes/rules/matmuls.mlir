// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @fuse_add_into_gemm(
// CHECK: %[[Y:.*]] = "onnx.Gemm"(%x, %w, %c)
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_add_into_gemm(%x: tensor<?x?xf32>, %w: tensor<?x3xf32>, %c: tensor<3xf32>) -> tensor<?x3xf32> {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x?xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Add"(%c, %0) : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @fuse_add_into_gemm__subtracted(
// CHECK: "onnx.Gemm"(%x, %w, %c) <{alpha = -2.0
func.func @fuse_add_into_gemm__subtracted(%x: tensor<2x3xf32>, %w: tensor<3x3xf32>, %c: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %0 = "onnx.Gemm"(%x, %w) <{alpha = 2.0 : f32, beta = 5.0 : f32}> : (tensor<2x3xf32>, tensor<3x3xf32>) -> tensor<2x3xf32>
  %1 = "onnx.Sub"(%c, %0) : (tensor<2x1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_add_into_gemm__widens(
// CHECK: onnx.MatMul
func.func @no_fuse_add_into_gemm__widens(%x: tensor<?x2xf32>, %w: tensor<2x2xf32>, %c: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_add_into_gemm__batched(
// CHECK: onnx.MatMul
func.func @no_fuse_add_into_gemm__batched(%x: tensor<?x3x2xf32>, %w: tensor<2x2xf32>, %c: tensor<2xf32>) -> tensor<?x3x2xf32> {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x3x2xf32>, tensor<2x2xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<?x3x2xf32>, tensor<2xf32>) -> tensor<?x3x2xf32>
  return %1 : tensor<?x3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_add_into_gemm__integers(
// CHECK: onnx.MatMul
func.func @no_fuse_add_into_gemm__integers(%x: tensor<2x2xi32>, %c: tensor<2xi32>) -> tensor<2x2xi32> {
  %0 = "onnx.MatMul"(%x, %x) : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = "onnx.Add"(%0, %c) : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no Gemm of integers.
// CHECK-LABEL: @no_fuse_add_into_gemm__integer_gemm(
// CHECK: onnx.Add
func.func @no_fuse_add_into_gemm__integer_gemm(%x: tensor<3x2xi32>, %w: tensor<2x2xi32>, %c: tensor<2xi32>) -> tensor<3x2xi32> {
  %0 = "onnx.Gemm"(%x, %w) : (tensor<3x2xi32>, tensor<2x2xi32>) -> tensor<3x2xi32>
  %1 = "onnx.Add"(%0, %c) : (tensor<3x2xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %1 : tensor<3x2xi32>
}

// -----

// CHECK-LABEL: @no_fuse_add_into_gemm__quantized_data(
// CHECK: onnx.Add
func.func @no_fuse_add_into_gemm__quantized_data(%x: tensor<3x2xi8>, %w: tensor<2x2xf32>, %c: tensor<2xf32>) -> tensor<3x2xf32> {
  %step = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.DequantizeLinear"(%x, %step) : (tensor<3x2xi8>, tensor<f32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Add"(%1, %c) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_add_into_gemm__quantized_weight(
// CHECK: onnx.Add
func.func @no_fuse_add_into_gemm__quantized_weight(%x: tensor<3x2xf32>, %w: tensor<2x2xi8>, %c: tensor<2xf32>) -> tensor<3x2xf32> {
  %step = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.DequantizeLinear"(%w, %step) : (tensor<2x2xi8>, tensor<f32>) -> tensor<2x2xf32>
  %1 = "onnx.MatMul"(%x, %0) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Add"(%1, %c) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_add_into_gemm__product_outside_branch(
// CHECK: onnx.MatMul
// CHECK: onnx.If
// CHECK: onnx.Add
func.func @no_fuse_add_into_gemm__product_outside_branch(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>, %c: tensor<2xf32>, %cond: tensor<i1>, %other: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.Add"(%0, %c) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
    onnx.Yield %1 : tensor<3x2xf32>
  }, {
    onnx.Yield %other : tensor<3x2xf32>
  }) : (tensor<i1>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_scale_after_gemm(
// CHECK: %[[Y:.*]] = "onnx.Gemm"(%x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_scale_after_gemm(%x: tensor<?x2xf32>, %w: tensor<2x3xf32>, %c: tensor<3xf32>) -> tensor<?x3xf32> {
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %0 = "onnx.Gemm"(%x, %w, %c) <{beta = 2.0 : f32}> : (tensor<?x2xf32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Div"(%0, %s) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_after_gemm__zero(
// CHECK: "onnx.Mul"
func.func @no_fuse_scale_after_gemm__zero(%x: tensor<?x2xf32>, %w: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %s = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_after_gemm__factor_for_each_column(
// CHECK: onnx.Mul
func.func @no_fuse_scale_after_gemm__factor_for_each_column(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<[2.0, 0.5]> : tensor<2xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_after_gemm__product_outside_branch(
// CHECK: onnx.MatMul
// CHECK: onnx.If
// CHECK: onnx.Mul
func.func @no_fuse_scale_after_gemm__product_outside_branch(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>, %cond: tensor<i1>, %other: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.Mul"(%0, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
    onnx.Yield %1 : tensor<3x2xf32>
  }, {
    onnx.Yield %other : tensor<3x2xf32>
  }) : (tensor<i1>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_scale_before_gemm(
// CHECK: "onnx.Gemm"(%x, %w) <{alpha = 4.0
func.func @fuse_scale_before_gemm(%x: tensor<?x2xf32>, %w: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %s = onnx.Constant dense<4.0> : tensor<f32>
  %0 = "onnx.Mul"(%s, %w) : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "onnx.MatMul"(%x, %0) : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__guards_against_overflow(
// CHECK: "onnx.Mul"
func.func @no_fuse_scale_before_gemm__guards_against_overflow(%x: tensor<?x2xf16>, %w: tensor<2x3xf16>) -> tensor<?x3xf16> {
  %s = onnx.Constant dense<0.125> : tensor<f16>
  %0 = "onnx.Mul"(%x, %s) : (tensor<?x2xf16>, tensor<f16>) -> tensor<?x2xf16>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x2xf16>, tensor<2x3xf16>) -> tensor<?x3xf16>
  return %1 : tensor<?x3xf16>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__tiny_factor(
// CHECK: onnx.Mul
func.func @no_fuse_scale_before_gemm__tiny_factor(%x: tensor<?x2xf32>, %w: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %s = onnx.Constant dense<1.0e-20> : tensor<f32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__tiny_factor_and_large_alpha(
// CHECK: onnx.Mul
func.func @no_fuse_scale_before_gemm__tiny_factor_and_large_alpha(%x: tensor<?x2xf32>, %w: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %s = onnx.Constant dense<1.0e-20> : tensor<f32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.Gemm"(%0, %w) <{alpha = 1.0e+20 : f32}> : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__tiny_factors_together(
// CHECK: onnx.Mul
func.func @no_fuse_scale_before_gemm__tiny_factors_together(%x: tensor<?x2xf32>, %w: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %s = onnx.Constant dense<0.0001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  %1 = "onnx.Gemm"(%0, %w) <{alpha = 0.0001 : f32}> : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__shift(
// CHECK: onnx.Add
func.func @no_fuse_scale_before_gemm__shift(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %t = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %t) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__variable_factor(
// CHECK: onnx.Mul
func.func @no_fuse_scale_before_gemm__variable_factor(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>, %s: tensor<f32>) -> tensor<3x2xf32> {
  %0 = "onnx.Mul"(%x, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__factor_outside_branch(
// CHECK: onnx.Mul
// CHECK: onnx.If
func.func @no_fuse_scale_before_gemm__factor_outside_branch(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>, %cond: tensor<i1>, %other: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %s = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %s) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
    onnx.Yield %1 : tensor<3x2xf32>
  }, {
    onnx.Yield %other : tensor<3x2xf32>
  }) : (tensor<i1>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_transpose_before_gemm(
// CHECK: "onnx.Gemm"(%x, %w) <{transA = 1 : si64}>
func.func @fuse_transpose_before_gemm(%x: tensor<2x?xf32>, %w: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<2x?xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Transpose"(%w) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %2 = "onnx.Gemm"(%0, %1) <{transB = 1 : si64}> : (tensor<?x2xf32>, tensor<3x2xf32>) -> tensor<?x3xf32>
  return %2 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @fuse_transpose_before_gemm__left_only(
// CHECK: "onnx.Gemm"(%x, %w) <{transA = 1 : si64}>
func.func @fuse_transpose_before_gemm__left_only(%x: tensor<2x3xf32>, %w: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %0 = "onnx.Transpose"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @fuse_transpose_before_gemm__right_only(
// CHECK: "onnx.Gemm"(%x, %w) <{transB = 1 : si64}>
func.func @fuse_transpose_before_gemm__right_only(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %0 = "onnx.Transpose"(%w) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "onnx.MatMul"(%x, %0) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transpose_before_gemm__needs_a_bias(
// CHECK: onnx.MatMul
func.func @no_fuse_transpose_before_gemm__needs_a_bias(%x: tensor<2x?xf32>, %w: tensor<2x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %0 = "onnx.Transpose"(%x) : (tensor<2x?xf32>) -> tensor<?x2xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x2xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @fuse_transpose_after_product__gemm(
// CHECK: %[[Y:.*]] = "onnx.Gemm"(%w, %x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_transpose_after_product__gemm(%x: tensor<?x2xf32>, %w: tensor<2x3xf32>) -> tensor<3x?xf32> {
  %c = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = "onnx.Gemm"(%x, %w, %c) : (tensor<?x2xf32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Transpose"(%0) : (tensor<?x3xf32>) -> tensor<3x?xf32>
  return %1 : tensor<3x?xf32>
}

// -----

// CHECK-LABEL: @fuse_transpose_after_product__batched(
// CHECK: %[[Y:.*]] = "onnx.MatMul"(%y, %x
// CHECK-NEXT: onnx.Return %[[Y]]
func.func @fuse_transpose_after_product__batched(%x: tensor<?x2x3xf32>, %y: tensor<?x4x2xf32>) -> tensor<?x4x3xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<?x2x3xf32>) -> tensor<?x3x2xf32>
  %1 = "onnx.Transpose"(%y) <{perm = [0, 2, 1]}> : (tensor<?x4x2xf32>) -> tensor<?x2x4xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<?x3x2xf32>, tensor<?x2x4xf32>) -> tensor<?x3x4xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1]}> : (tensor<?x3x4xf32>) -> tensor<?x4x3xf32>
  return %3 : tensor<?x4x3xf32>
}

// -----

// CHECK-LABEL: @fuse_transpose_after_product__matmul(
// CHECK: "onnx.Gemm"(%w, %x)
// CHECK-NOT: onnx.Transpose
func.func @fuse_transpose_after_product__matmul(%x: tensor<3x2xf32>, %w: tensor<2x4xf32>) -> tensor<4x3xf32> {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x4xf32>) -> tensor<3x4xf32>
  %1 = "onnx.Transpose"(%0) : (tensor<3x4xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transpose_after_product__weight(
// CHECK: onnx.Transpose
func.func @no_fuse_transpose_after_product__weight(%x: tensor<?x2xf32>) -> tensor<2x?xf32> {
  %w = onnx.Constant dense<[[1.0, 2.0], [-3.0, 4.0]]> : tensor<2x2xf32>
  %0 = "onnx.MatMul"(%x, %w) : (tensor<?x2xf32>, tensor<2x2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Transpose"(%0) : (tensor<?x2xf32>) -> tensor<2x?xf32>
  return %1 : tensor<2x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transpose_after_product__left_moves_the_batch(
// CHECK: onnx.MatMul
// CHECK: onnx.Transpose
func.func @no_fuse_transpose_after_product__left_moves_the_batch(%x: tensor<2x2x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [1, 0, 2]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %1 = "onnx.Transpose"(%y) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %3 : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transpose_after_product__right_moves_the_batch(
// CHECK: onnx.MatMul
// CHECK: onnx.Transpose
func.func @no_fuse_transpose_after_product__right_moves_the_batch(%x: tensor<2x2x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %1 = "onnx.Transpose"(%y) <{perm = [1, 0, 2]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %3 : tensor<2x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transpose_after_product__result_moves_the_batch(
// CHECK: onnx.MatMul
// CHECK: onnx.Transpose
func.func @no_fuse_transpose_after_product__result_moves_the_batch(%x: tensor<2x2x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = "onnx.Transpose"(%x) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %1 = "onnx.Transpose"(%y) <{perm = [0, 2, 1]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [1, 0, 2]}> : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %3 : tensor<2x2x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no Gemm of integers.
// CHECK-LABEL: @no_fuse_transpose_after_product__integer_gemm(
// CHECK: onnx.Gemm
// CHECK: onnx.Transpose
func.func @no_fuse_transpose_after_product__integer_gemm(%x: tensor<2x2xi32>, %y: tensor<2x2xi32>, %c: tensor<2xi32>) -> tensor<2x2xi32> {
  %0 = "onnx.Transpose"(%x) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = "onnx.Transpose"(%y) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %2 = "onnx.Gemm"(%0, %1, %c) : (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %3 = "onnx.Transpose"(%2) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %3 : tensor<2x2xi32>
}

// -----

// CHECK-LABEL: @no_fuse_transpose_after_product__product_outside_branch(
// CHECK: onnx.MatMul
// CHECK: onnx.If
// CHECK: onnx.Transpose
func.func @no_fuse_transpose_after_product__product_outside_branch(%x: tensor<3x2xf32>, %w: tensor<2x2xf32>, %cond: tensor<i1>, %other: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "onnx.MatMul"(%x, %w) : (tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  %y = "onnx.If"(%cond) ({
    %1 = "onnx.Transpose"(%0) : (tensor<3x2xf32>) -> tensor<2x3xf32>
    onnx.Yield %1 : tensor<2x3xf32>
  }, {
    onnx.Yield %other : tensor<2x3xf32>
  }) : (tensor<i1>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @unwrap_flattened_product(
// CHECK: "onnx.MatMul"(%x, %w)
// CHECK-NEXT: onnx.Add
// CHECK-NEXT: onnx.Return
func.func @unwrap_flattened_product(%x: tensor<?x3x2xf32>, %w: tensor<2x4xf32>, %c: tensor<4xf32>) -> tensor<?x3x4xf32> {
  %flat = onnx.Constant dense<[-1, 2]> : tensor<2xi64>
  %to = onnx.Constant dense<[-1, 3, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%x, %flat) : (tensor<?x3x2xf32>, tensor<2xi64>) -> tensor<?x2xf32>
  %1 = "onnx.Gemm"(%0, %w, %c) : (tensor<?x2xf32>, tensor<2x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<?x4xf32>, tensor<3xi64>) -> tensor<?x3x4xf32>
  return %2 : tensor<?x3x4xf32>
}

// -----

// CHECK-LABEL: @unwrap_sliced_product(
// CHECK: "onnx.Slice"
// CHECK: "onnx.MatMul"{{.*}}-> tensor<1x2x8xf32>
func.func @unwrap_sliced_product(%x: tensor<16x2x2x4xf32>, %w: tensor<8x8xf32>, %c: tensor<8xf32>) -> tensor<1x2x8xf32> {
  %to = onnx.Constant dense<[16, 2, 8]> : tensor<3xi64>
  %start = onnx.Constant dense<[0]> : tensor<1xi64>
  %end = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<16x2x2x4xf32>) -> tensor<32x8xf32>
  %1 = "onnx.Gemm"(%0, %w, %c) : (tensor<32x8xf32>, tensor<8x8xf32>, tensor<8xf32>) -> tensor<32x8xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<32x8xf32>, tensor<3xi64>) -> tensor<16x2x8xf32>
  %3 = "onnx.Slice"(%2, %start, %end) : (tensor<16x2x8xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x8xf32>
  return %3 : tensor<1x2x8xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_sliced_product__most_is_read(
// CHECK: "onnx.Gemm"
func.func @no_unwrap_sliced_product__most_is_read(%x: tensor<16x2x2x4xf32>, %w: tensor<8x8xf32>, %c: tensor<8xf32>) -> tensor<15x2x8xf32> {
  %to = onnx.Constant dense<[16, 2, 8]> : tensor<3xi64>
  %start = onnx.Constant dense<[0]> : tensor<1xi64>
  %end = onnx.Constant dense<[15]> : tensor<1xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<16x2x2x4xf32>) -> tensor<32x8xf32>
  %1 = "onnx.Gemm"(%0, %w, %c) : (tensor<32x8xf32>, tensor<8x8xf32>, tensor<8xf32>) -> tensor<32x8xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<32x8xf32>, tensor<3xi64>) -> tensor<16x2x8xf32>
  %3 = "onnx.Slice"(%2, %start, %end) : (tensor<16x2x8xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<15x2x8xf32>
  return %3 : tensor<15x2x8xf32>
}

// -----

// CHECK-LABEL: @unwrap_flattened_product__result_is_flattened_otherwise(
// CHECK: "onnx.MatMul"(%x, %w)
func.func @unwrap_flattened_product__result_is_flattened_otherwise(%x: tensor<2x3x4xf32>, %w: tensor<4x5xf32>) -> tensor<2x15xf32> {
  %to = onnx.Constant dense<[2, 15]> : tensor<2xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<6x4xf32>, tensor<4x5xf32>) -> tensor<6x5xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<6x5xf32>, tensor<2xi64>) -> tensor<2x15xf32>
  return %2 : tensor<2x15xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__bias_for_each_row(
// CHECK: onnx.Gemm
func.func @no_unwrap_flattened_product__bias_for_each_row(%x: tensor<2x3x2xf32>, %w: tensor<2x4xf32>, %c: tensor<6x1xf32>) -> tensor<2x3x4xf32> {
  %flat = onnx.Constant dense<[6, 2]> : tensor<2xi64>
  %to = onnx.Constant dense<[2, 3, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%x, %flat) : (tensor<2x3x2xf32>, tensor<2xi64>) -> tensor<6x2xf32>
  %1 = "onnx.Gemm"(%0, %w, %c) : (tensor<6x2xf32>, tensor<2x4xf32>, tensor<6x1xf32>) -> tensor<6x4xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<6x4xf32>, tensor<3xi64>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__not_flattened(
// CHECK: onnx.Relu
func.func @no_unwrap_flattened_product__not_flattened(%x: tensor<6x4xf32>, %w: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %to = onnx.Constant dense<[2, 3, 5]> : tensor<3xi64>
  %0 = "onnx.Relu"(%x) : (tensor<6x4xf32>) -> tensor<6x4xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<6x4xf32>, tensor<4x5xf32>) -> tensor<6x5xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<6x5xf32>, tensor<3xi64>) -> tensor<2x3x5xf32>
  return %2 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__transposed(
// CHECK: onnx.Gemm
func.func @no_unwrap_flattened_product__transposed(%x: tensor<2x2x4xf32>, %w: tensor<4x5xf32>) -> tensor<2x2x5xf32> {
  %to = onnx.Constant dense<[2, 2, 5]> : tensor<3xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<2x2x4xf32>) -> tensor<4x4xf32>
  %1 = "onnx.Gemm"(%0, %w) <{transA = 1 : si64}> : (tensor<4x4xf32>, tensor<4x5xf32>) -> tensor<4x5xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<4x5xf32>, tensor<3xi64>) -> tensor<2x2x5xf32>
  return %2 : tensor<2x2x5xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__alpha(
// CHECK: onnx.Gemm
func.func @no_unwrap_flattened_product__alpha(%x: tensor<2x3x4xf32>, %w: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %to = onnx.Constant dense<[2, 3, 5]> : tensor<3xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = "onnx.Gemm"(%0, %w) <{alpha = 2.0 : f32}> : (tensor<6x4xf32>, tensor<4x5xf32>) -> tensor<6x5xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<6x5xf32>, tensor<3xi64>) -> tensor<2x3x5xf32>
  return %2 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__beta(
// CHECK: onnx.Gemm
func.func @no_unwrap_flattened_product__beta(%x: tensor<2x3x4xf32>, %w: tensor<4x5xf32>, %c: tensor<5xf32>) -> tensor<2x3x5xf32> {
  %to = onnx.Constant dense<[2, 3, 5]> : tensor<3xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = "onnx.Gemm"(%0, %w, %c) <{beta = 2.0 : f32}> : (tensor<6x4xf32>, tensor<4x5xf32>, tensor<5xf32>) -> tensor<6x5xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<6x5xf32>, tensor<3xi64>) -> tensor<2x3x5xf32>
  return %2 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__rows_may_be_empty(
// CHECK: onnx.MatMul
// CHECK: onnx.Reshape
func.func @no_unwrap_flattened_product__rows_may_be_empty(%x: tensor<2x3x?xf32>, %w: tensor<?x5xf32>) -> tensor<2x3x5xf32> {
  %to = onnx.Constant dense<[2, 3, 5]> : tensor<3xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<2x3x?xf32>) -> tensor<6x?xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<6x?xf32>, tensor<?x5xf32>) -> tensor<6x5xf32>
  %2 = "onnx.Reshape"(%1, %to) : (tensor<6x5xf32>, tensor<3xi64>) -> tensor<2x3x5xf32>
  return %2 : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__product_outside_branch(
// CHECK: onnx.MatMul
// CHECK: onnx.If
func.func @no_unwrap_flattened_product__product_outside_branch(%x: tensor<2x3x4xf32>, %w: tensor<4x5xf32>, %cond: tensor<i1>, %other: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %to = onnx.Constant dense<[2, 3, 5]> : tensor<3xi64>
  %0 = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<6x4xf32>, tensor<4x5xf32>) -> tensor<6x5xf32>
  %y = "onnx.If"(%cond) ({
    %2 = "onnx.Reshape"(%1, %to) : (tensor<6x5xf32>, tensor<3xi64>) -> tensor<2x3x5xf32>
    onnx.Yield %2 : tensor<2x3x5xf32>
  }, {
    onnx.Yield %other : tensor<2x3x5xf32>
  }) : (tensor<i1>) -> tensor<2x3x5xf32>
  return %y : tensor<2x3x5xf32>
}

// -----

// CHECK-LABEL: @no_unwrap_flattened_product__no_side_keeps_its_rows(
// CHECK: onnx.Reshape
// CHECK: onnx.MatMul
// CHECK: onnx.Concat
func.func @no_unwrap_flattened_product__no_side_keeps_its_rows(%x: tensor<?x?x2x2xf32>, %w: tensor<4x2xf32>) -> tensor<?x?x2x1xf32> {
  %flat = onnx.Constant dense<[-1, 4]> : tensor<2xi64>
  %tail = onnx.Constant dense<[2, 1]> : tensor<2xi64>
  %0 = "onnx.Reshape"(%x, %flat) : (tensor<?x?x2x2xf32>, tensor<2xi64>) -> tensor<?x4xf32>
  %1 = "onnx.MatMul"(%0, %w) : (tensor<?x4xf32>, tensor<4x2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Shape"(%x) <{end = 2 : si64}> : (tensor<?x?x2x2xf32>) -> tensor<2xi64>
  %3 = "onnx.Concat"(%2, %tail) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %4 = "onnx.Reshape"(%1, %3) : (tensor<?x2xf32>, tensor<4xi64>) -> tensor<?x?x2x1xf32>
  return %4 : tensor<?x?x2x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transpose_after_product__may_be_a_vector(
// CHECK: onnx.Gemm
// CHECK: onnx.Transpose
func.func @no_fuse_transpose_after_product__may_be_a_vector(%0: tensor<2x?xf32>, %1: tensor<2x1xf32>) -> (tensor<1x?xf32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Squeeze"(%0) : (tensor<2x?xf32>) -> tensor<*xf32>
  %3 = "onnx.Gemm"(%2, %1) : (tensor<*xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  %4 = "onnx.Transpose"(%3) : (tensor<*xf32>) -> tensor<1x?xf32>
  onnx.Return %4 : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_add_into_gemm__stack_of_weights(
// CHECK-NOT: onnx.Gemm
func.func @no_fuse_add_into_gemm__stack_of_weights(%x: tensor<2x3xf32>, %w: tensor<1x3x4xf32>, %c: tensor<4xf32>) -> tensor<1x2x4xf32> {
  %p = "onnx.MatMul"(%x, %w) : (tensor<2x3xf32>, tensor<1x3x4xf32>) -> tensor<1x2x4xf32>
  %y = "onnx.Add"(%p, %c) : (tensor<1x2x4xf32>, tensor<4xf32>) -> tensor<1x2x4xf32>
  return %y : tensor<1x2x4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_scale_before_gemm__vector_as_weight(
// CHECK-NOT: onnx.Gemm
func.func @no_fuse_scale_before_gemm__vector_as_weight(%x: tensor<2x3xf32>, %w: tensor<3xf32>) -> tensor<2xf32> {
  %n = "onnx.Neg"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "onnx.MatMul"(%n, %w) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
