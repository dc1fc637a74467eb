// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// These loops may have no trip, so a layer only leaves them if it cannot fail.

// CHECK-LABEL: @hoist_invariant_ops__softmax(
// CHECK: "onnx.Softmax"
// CHECK: "onnx.Loop"
func.func @hoist_invariant_ops__softmax(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x?xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Softmax"(%u) : (tensor<?x?xf32>) -> tensor<?x?xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x?xf32>) -> tensor<?x?xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x?xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__normalization(
// CHECK: "onnx.LayerNormalization"
// CHECK: "onnx.Loop"
func.func @hoist_invariant_ops__normalization(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4xf32>, %w: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.LayerNormalization"(%u, %w, %c) : (tensor<?x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x4xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__scale_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.LayerNormalization"
func.func @no_hoist_invariant_ops__scale_may_not_fit(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4xf32>, %w: tensor<?xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.LayerNormalization"(%u, %w) : (tensor<?x4xf32>, tensor<?xf32>) -> tensor<?x4xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x4xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__row_may_be_empty(
// CHECK: "onnx.Loop"
// CHECK: "onnx.LayerNormalization"
func.func @no_hoist_invariant_ops__row_may_be_empty(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.LayerNormalization"(%u, %u) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__conv(
// CHECK: "onnx.Conv"
// CHECK: "onnx.Loop"
func.func @hoist_invariant_ops__conv(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4x1xf32>, %w: tensor<2x2x3xf32>, %c: tensor<2xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w, %c) <{group = 2 : si64, pads = [1, 1]}> : (tensor<?x4x1xf32>, tensor<2x2x3xf32>, tensor<2xf32>) -> tensor<?x2x1xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x2x1xf32>, tensor<f32>) -> tensor<?x2x1xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x2x1xf32>) -> tensor<?x2x1xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x2x1xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__image_may_be_too_small(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__image_may_be_too_small(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4x?xf32>, %w: tensor<2x4x3xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w) : (tensor<?x4x?xf32>, tensor<2x4x3xf32>) -> tensor<?x2x?xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x2x?xf32>, tensor<f32>) -> tensor<?x2x?xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x2x?xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__image_may_be_empty(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__image_may_be_empty(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4x?xf32>, %w: tensor<2x4x3xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w) <{pads = [2, 2]}> : (tensor<?x4x?xf32>, tensor<2x4x3xf32>) -> tensor<?x2x?xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x2x?xf32>, tensor<f32>) -> tensor<?x2x?xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x2x?xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__channels_may_differ(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__channels_may_differ(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x?x5xf32>, %w: tensor<2x4x3xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w) : (tensor<?x?x5xf32>, tensor<2x4x3xf32>) -> tensor<?x2x3xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x2x3xf32>, tensor<f32>) -> tensor<?x2x3xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x2x3xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__bias_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__bias_may_not_fit(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4x5xf32>, %w: tensor<2x4x3xf32>, %c: tensor<?xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w, %c) : (tensor<?x4x5xf32>, tensor<2x4x3xf32>, tensor<?xf32>) -> tensor<?x2x3xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x2x3xf32>, tensor<f32>) -> tensor<?x2x3xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x2x3xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__kernel_of_any_size(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__kernel_of_any_size(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4x5xf32>, %w: tensor<2x4x?xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w) <{kernel_shape = [3]}> : (tensor<?x4x5xf32>, tensor<2x4x?xf32>) -> tensor<?x2x3xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x2x3xf32>, tensor<f32>) -> tensor<?x2x3xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x2x3xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__automatic_padding(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__automatic_padding(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<?x4x5xf32>, %w: tensor<2x4x3xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w) <{auto_pad = "SAME_UPPER"}> : (tensor<?x4x5xf32>, tensor<2x4x3xf32>) -> tensor<?x2x5xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x2x5xf32>, tensor<f32>) -> tensor<?x2x5xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x2x5xf32>) -> tensor<?x2x5xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x2x5xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// NOT-RUNNABLE: the original only runs if the loop has no trip.
// CHECK-LABEL: @no_hoist_invariant_ops__kernel_is_not_as_stated(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__kernel_is_not_as_stated(%n: tensor<i64>, %x: tensor<f32>, %u: tensor<1x1x8xf32>, %w: tensor<1x1x1xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %none = "onnx.NoValue"() {value} : () -> none
  %y = "onnx.Loop"(%n, %none, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %v: tensor<f32>):
    %h = "onnx.Conv"(%u, %w) <{kernel_shape = [3]}> : (tensor<1x1x8xf32>, tensor<1x1x1xf32>) -> tensor<?x?x?xf32>
    %p = "onnx.Add"(%h, %v) : (tensor<?x?x?xf32>, tensor<f32>) -> tensor<?x?x?xf32>
    %t = "onnx.Tanh"(%p) : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    %s = "onnx.ReduceSum"(%t) <{keepdims = 0 : si64}> : (tensor<?x?x?xf32>) -> tensor<f32>
    onnx.Yield %go, %s : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, none, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}
