// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @drop_same_type_cast(
// CHECK: "onnx.Neg"(%x)
func.func @drop_same_type_cast(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_same_type_cast__other_type(
// CHECK: "onnx.Cast"(%x)
func.func @no_drop_same_type_cast__other_type(%x: tensor<?xf32>) -> tensor<?xf64> {
  %0 = "onnx.Cast"(%x) <{to = f64}> : (tensor<?xf32>) -> tensor<?xf64>
  return %0 : tensor<?xf64>
}

// -----

// CHECK-LABEL: @resolve_cast_like(
// CHECK: "onnx.Cast"(%x) <{to = f64}>
func.func @resolve_cast_like(%x: tensor<?xf32>, %y: tensor<?xf64>) -> tensor<?xf64> {
  %0 = "onnx.CastLike"(%x, %y) : (tensor<?xf32>, tensor<?xf64>) -> tensor<?xf64>
  return %0 : tensor<?xf64>
}

// -----

// CHECK-LABEL: @no_resolve_cast_like__same_type_goes_altogether(
// CHECK: "onnx.Neg"(%x)
func.func @no_resolve_cast_like__same_type_goes_altogether(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.CastLike"(%x, %y) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_casts__round_trip(
// CHECK: "onnx.Neg"(%x)
func.func @fuse_casts__round_trip(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = "onnx.Cast"(%x) <{to = i64}> : (tensor<?xi32>) -> tensor<?xi64>
  %1 = "onnx.Cast"(%0) <{to = i32}> : (tensor<?xi64>) -> tensor<?xi32>
  %2 = "onnx.Neg"(%1) : (tensor<?xi32>) -> tensor<?xi32>
  return %2 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @fuse_casts__bool_and_back(
// CHECK: "onnx.Not"(%x)
func.func @fuse_casts__bool_and_back(%x: tensor<?xi1>) -> tensor<?xi1> {
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?xi1>) -> tensor<?xf32>
  %1 = "onnx.Cast"(%0) <{to = i1}> : (tensor<?xf32>) -> tensor<?xi1>
  %2 = "onnx.Not"(%1) : (tensor<?xi1>) -> tensor<?xi1>
  return %2 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @fuse_casts__low_bits(
// CHECK: "onnx.Cast"(%x) <{to = ui8}>
func.func @fuse_casts__low_bits(%x: tensor<?xi64>) -> tensor<?xui8> {
  %0 = "onnx.Cast"(%x) <{to = i32}> : (tensor<?xi64>) -> tensor<?xi32>
  %1 = "onnx.Cast"(%0) <{to = ui8}> : (tensor<?xi32>) -> tensor<?xui8>
  return %1 : tensor<?xui8>
}

// -----

// CHECK-LABEL: @fuse_casts__integer_to_bool(
// CHECK: "onnx.Cast"(%x) <{to = i1}>
func.func @fuse_casts__integer_to_bool(%x: tensor<?xi64>) -> tensor<?xi1> {
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?xi64>) -> tensor<?xf32>
  %1 = "onnx.Cast"(%0) <{to = i1}> : (tensor<?xf32>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_fuse_casts__rounds(
// CHECK: to = f16
// CHECK: to = f32
func.func @no_fuse_casts__rounds(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Cast"(%x) <{to = f16}> : (tensor<?xf32>) -> tensor<?xf16>
  %1 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xf16>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_casts__truncates(
// CHECK: to = i32
// CHECK: to = i1
func.func @no_fuse_casts__truncates(%x: tensor<?xf32>) -> tensor<?xi1> {
  %0 = "onnx.Cast"(%x) <{to = i32}> : (tensor<?xf32>) -> tensor<?xi32>
  %1 = "onnx.Cast"(%0) <{to = i1}> : (tensor<?xi32>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_fuse_casts__loses_sign(
// CHECK: to = ui8
// CHECK: to = i32
func.func @no_fuse_casts__loses_sign(%x: tensor<?xi8>) -> tensor<?xi32> {
  %0 = "onnx.Cast"(%x) <{to = ui8}> : (tensor<?xi8>) -> tensor<?xui8>
  %1 = "onnx.Cast"(%0) <{to = i32}> : (tensor<?xui8>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @no_fuse_casts__beyond_precision(
// CHECK: to = f32
// CHECK: to = i64
func.func @no_fuse_casts__beyond_precision(%x: tensor<?xi32>) -> tensor<?xi64> {
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?xi32>) -> tensor<?xf32>
  %1 = "onnx.Cast"(%0) <{to = i64}> : (tensor<?xf32>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @cast_fill_value(
// CHECK: "onnx.ConstantOfShape"({{.*}}dense<2>
// CHECK-NOT: "onnx.Cast"
func.func @cast_fill_value(%x: tensor<?xf32>) -> tensor<?xi64> {
  %0 = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %1 = "onnx.ConstantOfShape"(%0) <{value = dense<2.5> : tensor<1xf32>}> : (tensor<1xi64>) -> tensor<?xf32>
  %2 = "onnx.Cast"(%1) <{to = i64}> : (tensor<?xf32>) -> tensor<?xi64>
  return %2 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_cast_fill_value__shared(
// CHECK: "onnx.Cast"
func.func @no_cast_fill_value__shared(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi64>) {
  %0 = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %1 = "onnx.ConstantOfShape"(%0) <{value = dense<2.5> : tensor<1xf32>}> : (tensor<1xi64>) -> tensor<?xf32>
  %2 = "onnx.Cast"(%1) <{to = i64}> : (tensor<?xf32>) -> tensor<?xi64>
  return %1, %2 : tensor<?xf32>, tensor<?xi64>
}

// -----

// CHECK-LABEL: @cast_where_arms(
// CHECK: "onnx.Where"(%c,{{.*}}-> tensor<?xf32>
// CHECK-NOT: "onnx.Cast"
func.func @cast_where_arms(%c: tensor<?xi1>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<3> : tensor<i64>
  %c1 = onnx.Constant dense<5> : tensor<i64>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xi64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cast_where_arms__variable_arm(
// CHECK: "onnx.Cast"
func.func @no_cast_where_arms__variable_arm(%c: tensor<?xi1>, %x: tensor<i64>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<5> : tensor<i64>
  %0 = "onnx.Where"(%c, %x, %c0) : (tensor<?xi1>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xi64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @compare_before_cast(
// CHECK: "onnx.Less"(%x,
func.func @compare_before_cast(%x: tensor<?xi32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.Cast"(%x) <{to = i64}> : (tensor<?xi32>) -> tensor<?xi64>
  %1 = "onnx.Less"(%0, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_compare_before_cast__constant_out_of_range(
// CHECK: "onnx.Cast"
func.func @no_compare_before_cast__constant_out_of_range(%x: tensor<?xi32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<4294967297> : tensor<i64>
  %0 = "onnx.Cast"(%x) <{to = i64}> : (tensor<?xi32>) -> tensor<?xi64>
  %1 = "onnx.Less"(%0, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_compare_before_cast__lossy(
// CHECK: "onnx.Cast"
func.func @no_compare_before_cast__lossy(%x: tensor<?xf32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<1.0> : tensor<f16>
  %0 = "onnx.Cast"(%x) <{to = f16}> : (tensor<?xf32>) -> tensor<?xf16>
  %1 = "onnx.Equal"(%0, %c0) : (tensor<?xf16>, tensor<f16>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}
