// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @scales_for_resize_sizes(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[1.0, 1.0, 2.0, 1.5]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @scales_for_resize_sizes(%x: tensor<?x2x4x4xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[8, 6]> : tensor<2xi64>
  %n = "onnx.Shape"(%x) <{end = 2 : si64}> : (tensor<?x2x4x4xf32>) -> tensor<2xi64>
  %s = "onnx.Concat"(%n, %c0) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) <{mode = "linear"}> : (tensor<?x2x4x4xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @scales_for_resize_sizes__multiples(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[1.0, 1.0, 2.0, 3.0]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @scales_for_resize_sizes__multiples(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1, 1, 2, 3]> : tensor<4xi64>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %s = "onnx.Mul"(%n, %c0) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) <{mode = "cubic", coordinate_transformation_mode = "align_corners"}> : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @scales_for_resize_sizes__axes(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[3.0, 2.0]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @scales_for_resize_sizes__axes(%x: tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32> {
  %c0 = onnx.Constant dense<[3, 2]> : tensor<2xi64>
  %n = "onnx.Shape"(%x) <{start = 2 : si64}> : (tensor<?x2x?x?xf32>) -> tensor<2xi64>
  %s = "onnx.Mul"(%n, %c0) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) <{axes = [-2 : i64, 3 : i64]}> : (tensor<?x2x?x?xf32>, none, none, tensor<2xi64>) -> tensor<?x2x?x?xf32>
  return %y : tensor<?x2x?x?xf32>
}

// -----

// CHECK-LABEL: @scales_for_resize_sizes__floats(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[1.0, 1.0, 2.0, 1.5]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @scales_for_resize_sizes__floats(%x: tensor<?x2x?x4xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0, 2.0, 1.6]> : tensor<4xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x4xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %m = "onnx.Mul"(%f, %c0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = "onnx.Floor"(%m) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "onnx.Cast"(%r) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x4xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @scales_for_resize_sizes__truncated_doubles(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[1.0, 1.0, 2.0, 1.5]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @scales_for_resize_sizes__truncated_doubles(%x: tensor<?x2x?x4xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0, 0.5, 0.6]> : tensor<4xf64>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x4xf32>) -> tensor<4xi64>
  %i = "onnx.Cast"(%n) <{to = i32}> : (tensor<4xi64>) -> tensor<4xi32>
  %f = "onnx.Cast"(%i) <{to = f64}> : (tensor<4xi32>) -> tensor<4xf64>
  %m = "onnx.Div"(%f, %c0) : (tensor<4xf64>, tensor<4xf64>) -> tensor<4xf64>
  %s = "onnx.Cast"(%m) <{to = i64}> : (tensor<4xf64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x4xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @scales_for_resize_sizes__size_by_size(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[1.0, 1.0, 2.0, 1.0]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @scales_for_resize_sizes__size_by_size(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %c2 = onnx.Constant dense<3> : tensor<1xi64>
  %c3 = onnx.Constant dense<4> : tensor<1xi64>
  %c4 = onnx.Constant dense<0> : tensor<1xi64>
  %c5 = onnx.Constant dense<2> : tensor<1xi64>
  %c6 = onnx.Constant dense<> : tensor<0xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %h = "onnx.Gather"(%f, %c0) : (tensor<4xf32>, tensor<i64>) -> tensor<f32>
  %m = "onnx.Mul"(%c1, %h) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %r = "onnx.Floor"(%m) : (tensor<f32>) -> tensor<f32>
  %u = "onnx.UnsqueezeV11"(%r) <{axes = [0 : i64]}> : (tensor<f32>) -> tensor<1xf32>
  %w = "onnx.Slice"(%f, %c2, %c3) : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xf32>
  %j = "onnx.Concat"(%u, %w) <{axis = 0 : si64}> : (tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %i = "onnx.Cast"(%j) <{to = i64}> : (tensor<2xf32>) -> tensor<2xi64>
  %l = "onnx.Slice"(%n, %c4, %c5) : (tensor<4xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %s = "onnx.Concat"(%l, %i) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %y = "onnx.Resize"(%x, %c6, %c6, %s) <{coordinate_transformation_mode = "asymmetric", nearest_mode = "floor"}> : (tensor<?x2x?x?xf32>, tensor<0xf32>, tensor<0xf32>, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @scales_for_resize_sizes__half_of_an_even_size(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[1.0, 1.0, 1.0, 0.5]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @scales_for_resize_sizes__half_of_an_even_size(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0, 1.0, 0.5]> : tensor<4xf32>
  %c = "onnx.Concat"(%x, %x) <{axis = 3 : si64}> : (tensor<?x2x?x?xf32>, tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32>
  %n = "onnx.Shape"(%c) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %m = "onnx.Mul"(%f, %c0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %s = "onnx.Cast"(%m) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%c, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__constant(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__constant(%x: tensor<1x1x2x2xf32>) -> tensor<1x1x4x4xf32> {
  %c0 = onnx.Constant dense<[1, 1, 4, 4]> : tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %c0) : (tensor<1x1x2x2xf32>, none, none, tensor<4xi64>) -> tensor<1x1x4x4xf32>
  return %y : tensor<1x1x4x4xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__open_image(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__open_image(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<8> : tensor<2xi64>
  %n = "onnx.Shape"(%x) <{end = 2 : si64}> : (tensor<?x2x?x?xf32>) -> tensor<2xi64>
  %s = "onnx.Concat"(%n, %c0) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__inexact_ratio(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__inexact_ratio(%x: tensor<?x2x3x3xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<4> : tensor<2xi64>
  %n = "onnx.Shape"(%x) <{end = 2 : si64}> : (tensor<?x2x3x3xf32>) -> tensor<2xi64>
  %s = "onnx.Concat"(%n, %c0) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x3x3xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime refuses a size of 0
// CHECK-LABEL: @no_scales_for_resize_sizes__empty_result(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__empty_result(%x: tensor<?x2x4x4xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[4, 0]> : tensor<2xi64>
  %n = "onnx.Shape"(%x) <{end = 2 : si64}> : (tensor<?x2x4x4xf32>) -> tensor<2xi64>
  %s = "onnx.Concat"(%n, %c0) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x4x4xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__empty_image(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__empty_image(%x: tensor<?x2x?x0xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1, 1, 2, 3]> : tensor<4xi64>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x0xf32>) -> tensor<4xi64>
  %s = "onnx.Mul"(%n, %c0) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x0xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__other_tensor(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__other_tensor(%x: tensor<1x1x?x?xf32>, %z: tensor<1x1x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1, 1, 2, 2]> : tensor<4xi64>
  %n = "onnx.Shape"(%z) : (tensor<1x1x?x?xf32>) -> tensor<4xi64>
  %s = "onnx.Mul"(%n, %c0) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<1x1x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__offset(
// CHECK: "onnx.Resize"(%c, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__offset(%x: tensor<1x1x1x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<1x1x1x1xf32>
  %c1 = onnx.Constant dense<[1, 1, 1, 2]> : tensor<4xi64>
  %c2 = onnx.Constant dense<[0, 0, 0, 1]> : tensor<4xi64>
  %c = "onnx.Concat"(%x, %c0) <{axis = 3 : si64}> : (tensor<1x1x1x?xf32>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x?xf32>
  %n = "onnx.Shape"(%x) : (tensor<1x1x1x?xf32>) -> tensor<4xi64>
  %m = "onnx.Mul"(%n, %c1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %s = "onnx.Add"(%m, %c2) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%c, %none, %none, %s) : (tensor<1x1x1x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// A size of 5 becomes 2, so the coordinates would follow 0.5 instead of 0.4.
// CHECK-LABEL: @no_scales_for_resize_sizes__odd_half(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__odd_half(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0, 0.5, 0.5]> : tensor<4xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %m = "onnx.Mul"(%f, %c0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = "onnx.Floor"(%m) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "onnx.Cast"(%r) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__square(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__square(%x: tensor<1x1x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %n = "onnx.Shape"(%x) : (tensor<1x1x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %m = "onnx.Mul"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %s = "onnx.Cast"(%m) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<1x1x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// A float16 does not hold 2049.
// CHECK-LABEL: @no_scales_for_resize_sizes__float16(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__float16(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f16}> : (tensor<4xi64>) -> tensor<4xf16>
  %g = "onnx.Cast"(%f) <{to = f32}> : (tensor<4xf16>) -> tensor<4xf32>
  %m = "onnx.Mul"(%g, %c0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %s = "onnx.Cast"(%m) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__integer_division(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__integer_division(%x: tensor<1x1x?x4xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0, 2.0, 1.0]> : tensor<4xf32>
  %c1 = onnx.Constant dense<[1, 1, 1, 3]> : tensor<4xi64>
  %n = "onnx.Shape"(%x) : (tensor<1x1x?x4xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %m = "onnx.Mul"(%f, %c0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %i = "onnx.Cast"(%m) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %d = "onnx.Div"(%i, %c1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %s = "onnx.Mul"(%d, %c1) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<1x1x?x4xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// NOT-RUNNABLE: it is too large
// CHECK-LABEL: @no_scales_for_resize_sizes__long_axis(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__long_axis(%x: tensor<?x16777217xf32>) -> tensor<?x?xf32> {
  %c0 = onnx.Constant dense<33554434> : tensor<1xi64>
  %n = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x16777217xf32>) -> tensor<1xi64>
  %s = "onnx.Concat"(%n, %c0) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x16777217xf32>, none, none, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// NOT-RUNNABLE: a size is infinite
// CHECK-LABEL: @no_scales_for_resize_sizes__infinite_factor(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__infinite_factor(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0, 2.0, 0x7F800000]> : tensor<4xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %m = "onnx.Mul"(%f, %c0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = "onnx.Floor"(%m) : (tensor<4xf32>) -> tensor<4xf32>
  %s = "onnx.Cast"(%r) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// NOT-RUNNABLE: a size is missing
// CHECK-LABEL: @no_scales_for_resize_sizes__too_few_sizes(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__too_few_sizes(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %s = "onnx.Shape"(%x) <{end = 3 : si64}> : (tensor<?x2x?x?xf32>) -> tensor<3xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<3xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// NOT-RUNNABLE: random sizes do not fit
// CHECK-LABEL: @no_scales_for_resize_sizes__open_length(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__open_length(%x: tensor<?x2x?x?xf32>, %s: tensor<?xi64>) -> tensor<?x?x?x?xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<?xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__matrix_of_sizes(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__matrix_of_sizes(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %l, %k = "onnx.Split"(%f) <{num_outputs = 2 : si64}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %p = "onnx.Unsqueeze"(%l, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %q = "onnx.Unsqueeze"(%k, %c0) : (tensor<2xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %m = "onnx.Concat"(%p, %q) <{axis = 1 : si64}> : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %r = "onnx.Reshape"(%m, %c1) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<4xf32>
  %s = "onnx.Cast"(%r) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// NOT-RUNNABLE: the index is out of range
// CHECK-LABEL: @no_scales_for_resize_sizes__index_out_of_range(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__index_out_of_range(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<7> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<3xi64>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %g = "onnx.Gather"(%f, %c0) : (tensor<4xf32>, tensor<1xi64>) -> tensor<1xf32>
  %i = "onnx.Cast"(%g) <{to = i64}> : (tensor<1xf32>) -> tensor<1xi64>
  %s = "onnx.Concat"(%c1, %i) <{axis = 0 : si64}> : (tensor<3xi64>, tensor<1xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__swapped_sizes(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__swapped_sizes(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[0, 1, 3, 2]> : tensor<4xi64>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %f = "onnx.Cast"(%n) <{to = f32}> : (tensor<4xi64>) -> tensor<4xf32>
  %g = "onnx.Gather"(%f, %c0) : (tensor<4xf32>, tensor<4xi64>) -> tensor<4xf32>
  %s = "onnx.Cast"(%g) <{to = i64}> : (tensor<4xf32>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) : (tensor<?x2x?x?xf32>, none, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__crop(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__crop(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<[1, 1, 2, 3]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.5, 0.5]> : tensor<8xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %s = "onnx.Mul"(%n, %c0) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %c1, %none, %s) <{coordinate_transformation_mode = "tf_crop_and_resize"}> : (tensor<?x2x?x?xf32>, tensor<8xf32>, none, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_scales_for_resize_sizes__aspect_ratio(
// CHECK: "onnx.Resize"(%x, {{.*}}i64>) ->
func.func @no_scales_for_resize_sizes__aspect_ratio(%x: tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32> {
  %c0 = onnx.Constant dense<[3, 2]> : tensor<2xi64>
  %n = "onnx.Shape"(%x) <{start = 2 : si64}> : (tensor<?x2x?x?xf32>) -> tensor<2xi64>
  %s = "onnx.Mul"(%n, %c0) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %none, %s) <{axes = [2 : i64, 3 : i64], keep_aspect_ratio_policy = "not_larger"}> : (tensor<?x2x?x?xf32>, none, none, tensor<2xi64>) -> tensor<?x2x?x?xf32>
  return %y : tensor<?x2x?x?xf32>
}

// -----

// CHECK-LABEL: @fix_resize_scales(
// CHECK-NOT: onnx.Shape
// CHECK: dense<[1.0, 1.0, 2.0, 3.0]>
// CHECK-NOT: onnx.Shape
// CHECK: onnx.Resize
func.func @fix_resize_scales(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c3 = onnx.Constant dense<1.0> : tensor<2xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %h = "onnx.Slice"(%n, %c0, %c1) : (tensor<4xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %m = "onnx.Mul"(%h, %c2) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %a = "onnx.Cast"(%m) <{to = f32}> : (tensor<2xi64>) -> tensor<2xf32>
  %b = "onnx.Cast"(%h) <{to = f32}> : (tensor<2xi64>) -> tensor<2xf32>
  %d = "onnx.Div"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %s = "onnx.Concat"(%c3, %d) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %y = "onnx.ResizeV10"(%x, %s) : (tensor<?x2x?x?xf32>, tensor<4xf32>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: @no_fix_resize_scales__fixed_result(
// CHECK: onnx.Div
func.func @no_fix_resize_scales__fixed_result(%x: tensor<?x2x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<2xi64>
  %c3 = onnx.Constant dense<1.0> : tensor<2xf32>
  %n = "onnx.Shape"(%x) : (tensor<?x2x?x?xf32>) -> tensor<4xi64>
  %h = "onnx.Slice"(%n, %c0, %c1) : (tensor<4xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %m = "onnx.Add"(%h, %c2) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %a = "onnx.Cast"(%m) <{to = f32}> : (tensor<2xi64>) -> tensor<2xf32>
  %b = "onnx.Cast"(%h) <{to = f32}> : (tensor<2xi64>) -> tensor<2xf32>
  %d = "onnx.Div"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %s = "onnx.Concat"(%c3, %d) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Resize"(%x, %none, %s) : (tensor<?x2x?x?xf32>, none, tensor<4xf32>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}
