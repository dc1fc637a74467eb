// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @drop_idle_clamp(
// CHECK: "onnx.Clip"(%x,
// CHECK-NOT: "onnx.Relu"
func.func @drop_idle_clamp(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<6.0> : tensor<f32>
  %0 = "onnx.Clip"(%x, %c0, %c1) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Relu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_idle_clamp__infinite_bound(
// CHECK: "onnx.Neg"(%x)
func.func @drop_idle_clamp__infinite_bound(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %0 = "onnx.Max"(%c0, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_idle_clamp__never_negative(
// CHECK-NOT: "onnx.Relu"
func.func @drop_idle_clamp__never_negative(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Sqrt"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Relu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_idle_clamp__absent_bounds_are_finite(
// CHECK: "onnx.Clip"(%x)
func.func @no_drop_idle_clamp__absent_bounds_are_finite(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Clip"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_idle_clamp__broadcasts(
// CHECK: "onnx.Max"
func.func @no_drop_idle_clamp__broadcasts(%x: tensor<?xf32>) -> tensor<1x?xf32> {
  %c0 = onnx.Constant dense<[[0xFF800000]]> : tensor<1x1xf32>
  %0 = "onnx.Max"(%x, %c0) : (tensor<?xf32>, tensor<1x1xf32>) -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

// -----

// Abs leaves the least integer negative.
// CHECK-LABEL: @no_drop_idle_clamp__abs_of_least_integer(
// CHECK: "onnx.Relu"
func.func @no_drop_idle_clamp__abs_of_least_integer(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = "onnx.Abs"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %1 = "onnx.Relu"(%0) : (tensor<?xi32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// NOT-RUNNABLE: there is only a function
// CHECK-LABEL: @no_drop_idle_clamp__unknown_type(
// CHECK: "onnx.Relu"
// CHECK: "onnx.Relu"
func.func private @no_drop_idle_clamp__unknown_type(%x: tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown> attributes {onnx.domain = "local"} {
  %0 = "onnx.Relu"(%x) : (tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown>
  %1 = "onnx.Relu"(%0) : (tensor<?x!onnx.Unknown>) -> tensor<?x!onnx.Unknown>
  return %1 : tensor<?x!onnx.Unknown>
}

// -----

// CHECK-LABEL: @fuse_clamps__min_max(
// CHECK: "onnx.Clip"(%x,
// CHECK-NOT: "onnx.Min"
func.func @fuse_clamps__min_max(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<-1.0> : tensor<f32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Max"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Min"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_clamps__attributes(
// CHECK: "onnx.ClipV6"(%x)
func.func @fuse_clamps__attributes(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %c0 = onnx.Constant dense<6.0> : tensor<f32>
  %0 = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Min"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_clamps__absent_bound(
// CHECK: "onnx.Clip"(%x,
// CHECK-NOT: "onnx.Relu"
func.func @fuse_clamps__absent_bound(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<-1.0> : tensor<f32>
  %0 = "onnx.Clip"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Relu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_clamps__disjoint(
// CHECK: "onnx.Clip"(%x, [[TWO:%.*]], [[TWO]])
func.func @fuse_clamps__disjoint(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<2.0> : tensor<f32>
  %c3 = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Clip"(%x, %c0, %c1) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Clip"(%0, %c2, %c3) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_clamps__one_sided(
// CHECK: "onnx.Max"(%x,
func.func @fuse_clamps__one_sided(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Max"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_clamps__integers(
// CHECK: "onnx.Clip"(%x,
func.func @fuse_clamps__integers(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = onnx.Constant dense<1> : tensor<i64>
  %c1 = onnx.Constant dense<-3> : tensor<i64>
  %0 = "onnx.Min"(%x, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Max"(%0, %c1) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @fuse_clamps__half(
// CHECK: "onnx.Clip"(%x,
// CHECK-NOT: "onnx.Relu"
func.func @fuse_clamps__half(%x: tensor<?xf16>) -> tensor<?xf16> {
  %c0 = onnx.Constant dense<-1.0> : tensor<f16>
  %c1 = onnx.Constant dense<6.0> : tensor<f16>
  %0 = "onnx.Clip"(%x, %c0, %c1) : (tensor<?xf16>, tensor<f16>, tensor<f16>) -> tensor<?xf16>
  %1 = "onnx.Relu"(%0) : (tensor<?xf16>) -> tensor<?xf16>
  return %1 : tensor<?xf16>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__shared(
// CHECK: "onnx.Max"
// CHECK: "onnx.Min"
func.func @no_fuse_clamps__shared(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Max"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Min"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__variable_bound(
// CHECK: "onnx.Clip"
// CHECK: "onnx.Relu"
func.func @no_fuse_clamps__variable_bound(%x: tensor<?xf32>, %y: tensor<f32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<6.0> : tensor<f32>
  %0 = "onnx.Clip"(%x, %y, %c0) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Relu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__half_without_lower_bound(
// CHECK: "onnx.Clip"
// CHECK: "onnx.Min"
func.func @no_fuse_clamps__half_without_lower_bound(%x: tensor<?xf16>) -> tensor<?xf16> {
  %c0 = onnx.Constant dense<6.0> : tensor<f16>
  %c1 = onnx.Constant dense<2.0> : tensor<f16>
  %none = "onnx.NoValue"() {value} : () -> none
  %0 = "onnx.Clip"(%x, %none, %c0) : (tensor<?xf16>, none, tensor<f16>) -> tensor<?xf16>
  %1 = "onnx.Min"(%0, %c1) : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  return %1 : tensor<?xf16>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__half_without_upper_bound(
// CHECK: "onnx.Clip"
// CHECK: "onnx.Relu"
func.func @no_fuse_clamps__half_without_upper_bound(%x: tensor<?xf16>) -> tensor<?xf16> {
  %c0 = onnx.Constant dense<-1.0> : tensor<f16>
  %0 = "onnx.Clip"(%x, %c0) : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  %1 = "onnx.Relu"(%0) : (tensor<?xf16>) -> tensor<?xf16>
  return %1 : tensor<?xf16>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__half_with_attributes(
// CHECK: "onnx.ClipV6"
// CHECK: "onnx.Relu"
func.func @no_fuse_clamps__half_with_attributes(%x: tensor<?xf16>) -> tensor<?xf16> attributes {onnx.opsets = {ai.onnx = 10}} {
  %0 = "onnx.ClipV6"(%x) <{min = -1.0 : f32}> : (tensor<?xf16>) -> tensor<?xf16>
  %1 = "onnx.Relu"(%0) : (tensor<?xf16>) -> tensor<?xf16>
  return %1 : tensor<?xf16>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__lower_bound_is_nan(
// CHECK: "onnx.Clip"
// CHECK: "onnx.Min"
func.func @no_fuse_clamps__lower_bound_is_nan(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0x7FC00000> : tensor<f32>
  %c1 = onnx.Constant dense<6.0> : tensor<f32>
  %c2 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Clip"(%x, %c0, %c1) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Min"(%0, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__upper_bound_is_nan(
// CHECK: "onnx.Clip"
// CHECK: "onnx.Relu"
func.func @no_fuse_clamps__upper_bound_is_nan(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<-1.0> : tensor<f32>
  %c1 = onnx.Constant dense<0x7FC00000> : tensor<f32>
  %0 = "onnx.Clip"(%x, %c0, %c1) : (tensor<?xf32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Relu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_clamps__max_with_nan(
// CHECK: "onnx.Relu"
// CHECK: "onnx.Max"
func.func @no_fuse_clamps__max_with_nan(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0x7FC00000> : tensor<f32>
  %0 = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Max"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @recompose_relu(
// CHECK: "onnx.Relu"(%x)
func.func @recompose_relu(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Max"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_relu__clamps_infinity(
// CHECK: "onnx.Clip"
func.func @no_recompose_relu__clamps_infinity(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Clip"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
