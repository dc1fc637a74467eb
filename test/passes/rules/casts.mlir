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

// CHECK-LABEL: @drop_same_type_cast__int8(
// CHECK: "onnx.Neg"(%x)
func.func @drop_same_type_cast__int8(%x: tensor<?xi8>) -> tensor<?xi8> {
  %0 = "onnx.Cast"(%x) <{to = i8}> : (tensor<?xi8>) -> tensor<?xi8>
  %1 = "onnx.Neg"(%0) : (tensor<?xi8>) -> tensor<?xi8>
  return %1 : tensor<?xi8>
}

// -----

// CHECK-LABEL: @no_drop_same_type_cast__other_type(
// CHECK: "onnx.Cast"(%x)
func.func @no_drop_same_type_cast__other_type(%x: tensor<?xf32>) -> tensor<?xf64> {
  %0 = "onnx.Cast"(%x) <{to = f64}> : (tensor<?xf32>) -> tensor<?xf64>
  return %0 : tensor<?xf64>
}

// -----

// CHECK-LABEL: @no_drop_same_type_cast__saturates(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_drop_same_type_cast__saturates(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Cast"(%x) <{to = f8E5M2, saturate = 0 : si64}> : (tensor<?xf32>) -> tensor<?xf8E5M2>
  %1 = "onnx.Cast"(%0) <{to = f8E5M2}> : (tensor<?xf8E5M2>) -> tensor<?xf8E5M2>
  %2 = "onnx.Cast"(%1) <{to = f32}> : (tensor<?xf8E5M2>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_drop_same_type_cast__both_types_unknown(
// CHECK: "onnx.CastLike"
func.func private @no_drop_same_type_cast__both_types_unknown(%x: tensor<?x!onnx.Unknown>, %y: tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown> attributes {onnx.domain = "local"} {
  %0 = "onnx.CastLike"(%x, %y) : (tensor<?x!onnx.Unknown>, tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown>
  %1 = "onnx.Neg"(%0) : (tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown>
  return %1 : tensor<?x!onnx.Unknown>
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

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_resolve_cast_like__unknown_type(
// CHECK: "onnx.CastLike"
func.func private @no_resolve_cast_like__unknown_type(%x: tensor<?xf32>, %y: tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown> attributes {onnx.domain = "local"} {
  %0 = "onnx.CastLike"(%x, %y) : (tensor<?xf32>, tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown>
  %1 = "onnx.Neg"(%0) : (tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown>
  return %1 : tensor<?x!onnx.Unknown>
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

// CHECK-LABEL: @fuse_casts__integer_through_double(
// CHECK: "onnx.Cast"(%x) <{to = f32}>
func.func @fuse_casts__integer_through_double(%x: tensor<?xi32>) -> tensor<?xf32> {
  %0 = "onnx.Cast"(%x) <{to = f64}> : (tensor<?xi32>) -> tensor<?xf64>
  %1 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xf64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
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

// CHECK-LABEL: @no_fuse_casts__float8(
// CHECK: to = f8E4M3FN
// CHECK: to = f32
func.func @no_fuse_casts__float8(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Cast"(%x) <{to = f8E4M3FN}> : (tensor<?xf32>) -> tensor<?xf8E4M3FN>
  %1 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xf8E4M3FN>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_casts__above_the_range(
// CHECK: to = i8
// CHECK: to = i32
func.func @no_fuse_casts__above_the_range(%x: tensor<?xui8>) -> tensor<?xi32> {
  %0 = "onnx.Cast"(%x) <{to = i8}> : (tensor<?xui8>) -> tensor<?xi8>
  %1 = "onnx.Cast"(%0) <{to = i32}> : (tensor<?xi8>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @no_fuse_casts__underflows_to_false(
// CHECK: to = f16
// CHECK: to = i1
func.func @no_fuse_casts__underflows_to_false(%x: tensor<?xf32>) -> tensor<?xi1> {
  %0 = "onnx.Cast"(%x) <{to = f16}> : (tensor<?xf32>) -> tensor<?xf16>
  %1 = "onnx.Cast"(%0) <{to = i1}> : (tensor<?xf16>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_fuse_casts__float_then_wraps(
// CHECK: to = i32
// CHECK: to = ui8
func.func @no_fuse_casts__float_then_wraps(%x: tensor<?xf32>) -> tensor<?xui8> {
  %0 = "onnx.Cast"(%x) <{to = i32}> : (tensor<?xf32>) -> tensor<?xi32>
  %1 = "onnx.Cast"(%0) <{to = ui8}> : (tensor<?xi32>) -> tensor<?xui8>
  return %1 : tensor<?xui8>
}

// -----

// CHECK-LABEL: @no_fuse_casts__through_bool(
// CHECK: to = i1
// CHECK: to = ui8
func.func @no_fuse_casts__through_bool(%x: tensor<?xi32>) -> tensor<?xui8> {
  %0 = "onnx.Cast"(%x) <{to = i1}> : (tensor<?xi32>) -> tensor<?xi1>
  %1 = "onnx.Cast"(%0) <{to = ui8}> : (tensor<?xi1>) -> tensor<?xui8>
  return %1 : tensor<?xui8>
}

// -----

// CHECK-LABEL: @no_fuse_casts__wraps_then_float(
// CHECK: to = i32
// CHECK: to = f32
func.func @no_fuse_casts__wraps_then_float(%x: tensor<?xi64>) -> tensor<?xf32> {
  %0 = "onnx.Cast"(%x) <{to = i32}> : (tensor<?xi64>) -> tensor<?xi32>
  %1 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xi32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime cannot return int4 to Python
// CHECK-LABEL: @no_fuse_casts__four_bits(
// CHECK: to = i8
// CHECK: to = i4
func.func @no_fuse_casts__four_bits(%x: tensor<?xi32>) -> tensor<?xi4> {
  %0 = "onnx.Cast"(%x) <{to = i8}> : (tensor<?xi32>) -> tensor<?xi8>
  %1 = "onnx.Cast"(%0) <{to = i4}> : (tensor<?xi8>) -> tensor<?xi4>
  return %1 : tensor<?xi4>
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

// CHECK-LABEL: @cast_fill_value__shared_since_filling_reads_nothing(
// CHECK-COUNT-2: "onnx.ConstantOfShape"
func.func @cast_fill_value__shared_since_filling_reads_nothing(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi64>) {
  %0 = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %1 = "onnx.ConstantOfShape"(%0) <{value = dense<2.5> : tensor<1xf32>}> : (tensor<1xi64>) -> tensor<?xf32>
  %2 = "onnx.Cast"(%1) <{to = i64}> : (tensor<?xf32>) -> tensor<?xi64>
  return %1, %2 : tensor<?xf32>, tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_cast_fill_value__nan_to_integer(
// CHECK: "onnx.Cast"
func.func @no_cast_fill_value__nan_to_integer(%s: tensor<1xi64>) -> tensor<?xi32> {
  %0 = "onnx.ConstantOfShape"(%s) <{value = dense<0x7FC00000> : tensor<1xf32>}> : (tensor<1xi64>) -> tensor<?xf32>
  %1 = "onnx.Cast"(%0) <{to = i32}> : (tensor<?xf32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @no_cast_fill_value__float8(
// CHECK: to = f8E4M3FN
func.func @no_cast_fill_value__float8(%s: tensor<1xi64>) -> tensor<?xf32> {
  %0 = "onnx.ConstantOfShape"(%s) <{value = dense<2.5> : tensor<1xf32>}> : (tensor<1xi64>) -> tensor<?xf32>
  %1 = "onnx.Cast"(%0) <{to = f8E4M3FN}> : (tensor<?xf32>) -> tensor<?xf8E4M3FN>
  %2 = "onnx.Cast"(%1) <{to = f32}> : (tensor<?xf8E4M3FN>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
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

// CHECK-LABEL: @no_cast_where_arms__first_is_nan(
// CHECK: "onnx.Cast"
func.func @no_cast_where_arms__first_is_nan(%c: tensor<?xi1>) -> tensor<?xi32> {
  %c0 = onnx.Constant dense<0x7FC00000> : tensor<f32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Cast"(%0) <{to = i32}> : (tensor<?xf32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @no_cast_where_arms__second_is_nan(
// CHECK: "onnx.Cast"
func.func @no_cast_where_arms__second_is_nan(%c: tensor<?xi1>) -> tensor<?xi32> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %c1 = onnx.Constant dense<0x7FC00000> : tensor<f32>
  %0 = "onnx.Where"(%c, %c0, %c1) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Cast"(%0) <{to = i32}> : (tensor<?xf32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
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

// -----

// CHECK-LABEL: @no_compare_before_cast__half(
// CHECK: "onnx.Cast"
func.func @no_compare_before_cast__half(%x: tensor<?xf16>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?xf16>) -> tensor<?xf32>
  %1 = "onnx.Less"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_compare_before_cast__float8(
// CHECK: to = f32
// CHECK: "onnx.Less"
func.func @no_compare_before_cast__float8(%x: tensor<?xf32>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f8E4M3FN}> : (tensor<?xf32>) -> tensor<?xf8E4M3FN>
  %1 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xf8E4M3FN>) -> tensor<?xf32>
  %2 = "onnx.Less"(%1, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xi1>
  return %2 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_compare_before_cast__strings(
// CHECK: "onnx.Cast"(%x)
// CHECK: "onnx.Cast"(%y)
func.func @no_compare_before_cast__strings(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi1> {
  %0 = "onnx.Cast"(%x) <{to = !onnx.String}> : (tensor<4xi32>) -> tensor<4x!onnx.String>
  %1 = "onnx.Cast"(%y) <{to = !onnx.String}> : (tensor<4xi32>) -> tensor<4x!onnx.String>
  %2 = "onnx.Equal"(%0, %1) : (tensor<4x!onnx.String>, tensor<4x!onnx.String>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}

// -----

// CHECK-LABEL: @no_compare_before_cast__finer_fill(
// CHECK: "onnx.Cast"
func.func @no_compare_before_cast__finer_fill(%x: tensor<1xf32>, %s: tensor<1xi64>) -> tensor<?xi1> {
  %0 = "onnx.Cast"(%x) <{to = f64}> : (tensor<1xf32>) -> tensor<1xf64>
  %1 = "onnx.ConstantOfShape"(%s) <{value = dense<0.1> : tensor<1xf64>}> : (tensor<1xi64>) -> tensor<?xf64>
  %2 = "onnx.Less"(%0, %1) : (tensor<1xf64>, tensor<?xf64>) -> tensor<?xi1>
  return %2 : tensor<?xi1>
}

// -----

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_compare_before_cast__other_type_is_unknown(
// CHECK: "onnx.Cast"(%x)
// CHECK: "onnx.Cast"(%y)
func.func private @no_compare_before_cast__other_type_is_unknown(%x: tensor<4xi32>, %y: tensor<4x!onnx.Unknown>) -> tensor<4xi1> attributes {onnx.domain = "local"} {
  %0 = "onnx.Cast"(%x) <{to = i64}> : (tensor<4xi32>) -> tensor<4xi64>
  %1 = "onnx.Cast"(%y) <{to = i64}> : (tensor<4x!onnx.Unknown>) -> tensor<4xi64>
  %2 = "onnx.Less"(%0, %1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
  return %2 : tensor<4xi1>
}

// -----

// CHECK-LABEL: @no_compare_before_cast__booleans(
// CHECK-COUNT-2: onnx.Cast
func.func @no_compare_before_cast__booleans(%p: tensor<3xi1>, %q: tensor<3xi1>) -> (tensor<3xi1>) {
  %a = "onnx.Cast"(%p) <{to = f32}> : (tensor<3xi1>) -> tensor<3xf32>
  %b = "onnx.Cast"(%q) <{to = f32}> : (tensor<3xi1>) -> tensor<3xf32>
  %y = "onnx.Equal"(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return %y : tensor<3xi1>
}
