// RUN: onnx-opt --decompose=Where,Expand,Relu --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --decompose=Where,Expand,Relu %s

// CHECK-LABEL: @where_as_logic(
// CHECK: "onnx.And"
// CHECK: "onnx.Not"
// CHECK: "onnx.And"
// CHECK: "onnx.Or"
// NOT-RUNNABLE: ONNX Runtime has no Where for booleans.
func.func @where_as_logic(%0: tensor<?xi1>, %1: tensor<?xi1>, %2: tensor<i1>) -> tensor<?xi1> attributes {onnx.opsets = {ai.onnx = 23}} {
  %3 = "onnx.Where"(%0, %1, %2) : (tensor<?xi1>, tensor<?xi1>, tensor<i1>) -> tensor<?xi1>
  onnx.Return %3 : tensor<?xi1>
}

// -----

// expected-error @below {{the rank of its result is not known}}
func.func @no_where_as_logic__unknown_type(%0: tensor<2xf32>, %1: tensor<2xi1>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21, local = 1}} {
  %2 = "onnx.Custom"(%0) <{function_name = "Op", domain_name = "local"}> : (tensor<2xf32>) -> !onnx.Unknown
  %3 = "onnx.Where"(%1, %2, %2) : (tensor<2xi1>, !onnx.Unknown, !onnx.Unknown) -> !onnx.Unknown
  %4 = "onnx.Cast"(%3) <{to = f32}> : (!onnx.Unknown) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @where_as_arithmetic(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Mul"
// CHECK: "onnx.Sub"
// CHECK: "onnx.Mul"
// CHECK: "onnx.Add"
func.func @where_as_arithmetic(%0: tensor<?xi1>, %1: tensor<?xi32>, %2: tensor<i32>) -> tensor<?xi32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %3 = "onnx.Where"(%0, %1, %2) : (tensor<?xi1>, tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  onnx.Return %3 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @where_as_arithmetic__finite_constants(
// CHECK: onnx.Cast
// CHECK: onnx.Mul
// CHECK: onnx.Add
func.func @where_as_arithmetic__finite_constants(%0: tensor<2xi1>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %2 = onnx.Constant dense<[3.0, 4.0]> : tensor<2xf32>
  %3 = "onnx.Where"(%0, %1, %2) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  onnx.Return %3 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_where_as_arithmetic__strings(
// CHECK: onnx.Gather
func.func @no_where_as_arithmetic__strings(%0: tensor<2xi1>) -> tensor<2x!onnx.String> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<"a"> : tensor<!onnx.String>
  %2 = onnx.Constant dense<"b"> : tensor<!onnx.String>
  %3 = "onnx.Where"(%0, %1, %2) : (tensor<2xi1>, tensor<!onnx.String>, tensor<!onnx.String>) -> tensor<2x!onnx.String>
  onnx.Return %3 : tensor<2x!onnx.String>
}

// -----

// CHECK-LABEL: @where_as_lookup(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Gather"
func.func @where_as_lookup(%0: tensor<?xi1>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<0.0> : tensor<f32>
  %2 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %3 = "onnx.Where"(%0, %1, %2) : (tensor<?xi1>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_where_as_lookup__one_vector(
// CHECK: onnx.GatherElements
func.func @no_where_as_lookup__one_vector(%0: tensor<?xi1>, %1: tensor<f32>, %2: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = "onnx.Where"(%0, %1, %2) : (tensor<?xi1>, tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @where_as_gather_elements(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Tile"
// CHECK: "onnx.Concat"
// CHECK: "onnx.GatherElements"
func.func @where_as_gather_elements(%0: tensor<2xi1>, %1: tensor<2xf32>, %2: tensor<f32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %3 = "onnx.Where"(%0, %1, %2) : (tensor<2xi1>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  onnx.Return %3 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @expand_as_tile(
// CHECK: "onnx.Tile"
func.func @expand_as_tile(%0: tensor<?x1xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %2 = "onnx.Expand"(%0, %1) : (tensor<?x1xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  onnx.Return %2 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @expand_as_tile__unit_axis(
// CHECK-NOT: onnx.Equal
// CHECK-NOT: onnx.Mul
// CHECK: onnx.Tile
func.func @expand_as_tile__unit_axis(%0: tensor<1xf32>, %1: tensor<1xi64>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Expand"(%0, %1) : (tensor<1xf32>, tensor<1xi64>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @expand_as_product(
// CHECK: "onnx.ConstantOfShape"
// CHECK: "onnx.Mul"
func.func @expand_as_product(%0: tensor<f32>, %1: tensor<?xi64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.Expand"(%0, %1) : (tensor<f32>, tensor<?xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// expected-error @below {{the rank of its result is not known}}
func.func @no_expand_as_product__strings(%0: tensor<1x!onnx.String>, %1: tensor<?xi64>) -> tensor<*x!onnx.String> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Expand"(%0, %1) : (tensor<1x!onnx.String>, tensor<?xi64>) -> tensor<*x!onnx.String>
  onnx.Return %2 : tensor<*x!onnx.String>
}

// -----

// CHECK-LABEL: @relu_as_max(
// CHECK: "onnx.Max"
func.func @relu_as_max(%0: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = "onnx.Relu"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %1 : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no such kernel.
// CHECK-LABEL: @no_broadcast_before_extreme__in_opset(
// CHECK-NOT: onnx.Less
// CHECK: onnx.Cast
// CHECK: onnx.Max
func.func @no_broadcast_before_extreme__in_opset(%0: tensor<?xbf16>) -> tensor<?xbf16> attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = "onnx.Relu"(%0) : (tensor<?xbf16>) -> tensor<?xbf16>
  onnx.Return %1 : tensor<?xbf16>
}
