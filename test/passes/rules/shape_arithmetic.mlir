// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @fix_reshape_target(
// CHECK-NEXT: dense<[0, 0, 2, 4]>
// CHECK-NEXT: "onnx.Reshape"(%x,
func.func @fix_reshape_target(%x: tensor<?x?x8xf32> {onnx.dim_params = "0:B,1:S"}) -> tensor<?x?x2x4xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %i = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %k = onnx.Constant dense<[-1, 4]> : tensor<2xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?x8xf32>) -> tensor<3xi64>
  %g = "onnx.Gather"(%s, %i) : (tensor<3xi64>, tensor<2xi64>) -> tensor<2xi64>
  %t = "onnx.Concat"(%g, %k) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  return %y : tensor<?x?x2x4xf32>
}

// -----

// CHECK-LABEL: @fix_reshape_target__one_size_is_inferred(
// CHECK-NEXT: dense<[-1, 8]>
// CHECK-NEXT: "onnx.Reshape"(%x,
func.func @fix_reshape_target__one_size_is_inferred(%x: tensor<?x?x8xf32> {onnx.dim_params = "0:B,1:S"}) -> tensor<?x8xf32> {
  %k = onnx.Constant dense<8> : tensor<1xi64>
  %b = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %s = "onnx.Shape"(%x) <{start = 1 : si64, end = 2 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %n = "onnx.Mul"(%b, %s) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %t = "onnx.Concat"(%n, %k) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @fix_reshape_target__through_int32(
// CHECK-NEXT: dense<[0, 6]>
// CHECK-NEXT: "onnx.Reshape"(%x,
func.func @fix_reshape_target__through_int32(%x: tensor<?x2x3xf32> {onnx.dim_params = "0:B"}) -> tensor<?x6xf32> {
  %z = onnx.Constant dense<0> : tensor<1xi64>
  %k = onnx.Constant dense<6> : tensor<1xi32>
  %s = "onnx.Shape"(%x) : (tensor<?x2x3xf32>) -> tensor<3xi64>
  %c = "onnx.Cast"(%s) <{to = i32}> : (tensor<3xi64>) -> tensor<3xi32>
  %g = "onnx.Gather"(%c, %z) : (tensor<3xi32>, tensor<1xi64>) -> tensor<1xi32>
  %t = "onnx.Concat"(%g, %k) <{axis = 0 : si64}> : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %w = "onnx.Cast"(%t) <{to = i64}> : (tensor<2xi32>) -> tensor<2xi64>
  %y = "onnx.Reshape"(%x, %w) : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x6xf32>
  return %y : tensor<?x6xf32>
}

// -----

// With [0, -1] an empty batch would fail.
// CHECK-LABEL: @fix_reshape_target__as_flatten(
// CHECK-NEXT: "onnx.Flatten"(%x) <{axis = 1 : si64}>
func.func @fix_reshape_target__as_flatten(%x: tensor<?x?x8xf32> {onnx.dim_params = "0:B,1:S"}) -> tensor<?x?xf32> {
  %k = onnx.Constant dense<8> : tensor<1xi64>
  %b = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %s = "onnx.Shape"(%x) <{start = 1 : si64, end = 2 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %n = "onnx.Mul"(%s, %k) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %t = "onnx.Concat"(%b, %n) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fix_reshape_target__as_unsqueeze(
// CHECK: "onnx.Unsqueeze"(%x,
func.func @fix_reshape_target__as_unsqueeze(%x: tensor<?x?xf32>) -> tensor<1x?x?xf32> {
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %t = "onnx.Concat"(%one, %s) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?xf32>, tensor<3xi64>) -> tensor<1x?x?xf32>
  return %y : tensor<1x?x?xf32>
}

// -----

// CHECK-LABEL: @fix_reshape_target__as_squeeze(
// CHECK: "onnx.Squeeze"(%x,
func.func @fix_reshape_target__as_squeeze(%x: tensor<1x?x?x?xf32>) -> tensor<?x?x?xf32> {
  %t = "onnx.Shape"(%x) <{start = 1 : si64}> : (tensor<1x?x?x?xf32>) -> tensor<3xi64>
  %y = "onnx.Reshape"(%x, %t) <{allowzero = 1 : si64}> : (tensor<1x?x?x?xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @fix_reshape_target__static_size_is_not_copied(
// CHECK-NEXT: dense<[3, 0, 2, 2]>
func.func @fix_reshape_target__static_size_is_not_copied(%x: tensor<3x?x4xf32>) -> tensor<3x?x2x2xf32> {
  %k = onnx.Constant dense<2> : tensor<2xi64>
  %s = "onnx.Shape"(%x) <{end = 2 : si64}> : (tensor<3x?x4xf32>) -> tensor<2xi64>
  %t = "onnx.Concat"(%s, %k) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<3x?x4xf32>, tensor<4xi64>) -> tensor<3x?x2x2xf32>
  return %y : tensor<3x?x2x2xf32>
}

// -----

// CHECK-LABEL: @no_fix_reshape_target__the_copied_size_may_be_zero(
// CHECK: "onnx.Concat"
func.func @no_fix_reshape_target__the_copied_size_may_be_zero(%x: tensor<?x?x8xf32> {onnx.dim_params = "0:B,1:S"}) -> tensor<?x?x4xf32> {
  %two = onnx.Constant dense<2> : tensor<1xi64>
  %k = onnx.Constant dense<4> : tensor<1xi64>
  %b = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %s = "onnx.Shape"(%x) <{start = 1 : si64, end = 2 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %n = "onnx.Mul"(%s, %two) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %t = "onnx.Concat"(%b, %n, %k) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?x8xf32>, tensor<3xi64>) -> tensor<?x?x4xf32>
  return %y : tensor<?x?x4xf32>
}

// -----

// CHECK-LABEL: @no_fix_reshape_target__it_is_data(
// CHECK-NEXT: "onnx.Reshape"(%x, %t)
func.func @no_fix_reshape_target__it_is_data(%x: tensor<?x?xf32> {onnx.dim_params = "0:B,1:S"}, %t: tensor<2xi64>) -> tensor<?x?xf32> {
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @shorten_reshape_target(
// CHECK: "onnx.Shape"
// CHECK-NOT: "onnx.Shape"
// CHECK: "onnx.Reshape"
func.func @shorten_reshape_target(%x: tensor<?x?x8xf32> {onnx.dim_params = "0:B,1:S"}) -> tensor<?x?x4xf32> {
  %two = onnx.Constant dense<2> : tensor<1xi64>
  %k = onnx.Constant dense<4> : tensor<1xi64>
  %b = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %s = "onnx.Shape"(%x) <{start = 1 : si64, end = 2 : si64}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %n = "onnx.Mul"(%s, %two) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %t = "onnx.Concat"(%b, %n, %k) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?x8xf32>, tensor<3xi64>) -> tensor<?x?x4xf32>
  return %y : tensor<?x?x4xf32>
}

// -----

// CHECK-LABEL: @shorten_reshape_target__sizes_are_at_hand(
// CHECK: "onnx.Reshape"(%x, %g)
func.func @shorten_reshape_target__sizes_are_at_hand(%x: tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<3xi64>) {
  %order = onnx.Constant dense<[2, 0, 1]> : tensor<3xi64>
  %i = onnx.Constant dense<[2, 0]> : tensor<2xi64>
  %rest = onnx.Constant dense<-1> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %g = "onnx.Gather"(%s, %order) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  %h = "onnx.Gather"(%s, %i) : (tensor<3xi64>, tensor<2xi64>) -> tensor<2xi64>
  %t = "onnx.Concat"(%h, %rest) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<1xi64>) -> tensor<3xi64>
  %y = "onnx.Reshape"(%x, %t) : (tensor<?x?x?xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  return %y, %g : tensor<?x?x?xf32>, tensor<3xi64>
}

// -----

// CHECK-LABEL: @no_shorten_reshape_target__sizes_swap(
// CHECK: "onnx.Gather"
func.func @no_shorten_reshape_target__sizes_swap(%x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<?x?xf32> {
  %i = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %t = "onnx.Gather"(%s, %i) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %y = "onnx.Reshape"(%x, %t) <{allowzero = 1 : si64}> : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// PyTorch's expand(-1, 3, -1).
// CHECK-LABEL: @shorten_expand_target(
// CHECK-NEXT: dense<[1, 3, 1]>
// CHECK-NEXT: "onnx.Expand"(%x,
func.func @shorten_expand_target(%x: tensor<?x1x?xf32> {onnx.dim_params = "0:B,2:S"}) -> tensor<?x3x?xf32> {
  %k = onnx.Constant dense<3> : tensor<1xi64>
  %m = onnx.Constant dense<-1> : tensor<i64>
  %one = onnx.Constant dense<1> : tensor<i64>
  %b = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x1x?xf32>) -> tensor<1xi64>
  %s = "onnx.Shape"(%x) <{start = 2 : si64}> : (tensor<?x1x?xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%b, %k, %s) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %e = "onnx.Equal"(%t, %m) : (tensor<3xi64>, tensor<i64>) -> tensor<3xi1>
  %w = "onnx.Where"(%e, %one, %t) : (tensor<3xi1>, tensor<i64>, tensor<3xi64>) -> tensor<3xi64>
  %y = "onnx.Expand"(%x, %w) : (tensor<?x1x?xf32>, tensor<3xi64>) -> tensor<?x3x?xf32>
  return %y : tensor<?x3x?xf32>
}

// -----

// CHECK-LABEL: @no_shorten_expand_target__it_brings_a_size(
// CHECK: "onnx.Expand"(%x, %s)
func.func @no_shorten_expand_target__it_brings_a_size(%x: tensor<1x3xf32>, %z: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x3xf32> {
  %s = "onnx.Shape"(%z) : (tensor<?x3xf32>) -> tensor<2xi64>
  %y = "onnx.Expand"(%x, %s) : (tensor<1x3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_shorten_expand_target__shared(
// CHECK: "onnx.Expand"(%x, %t)
func.func @no_shorten_expand_target__shared(%x: tensor<?x1xf32>, %z: tensor<1x?xf32>) -> (tensor<?x?xf32>, tensor<2xi64>, tensor<2xi64>) {
  %s = "onnx.Shape"(%z) : (tensor<1x?xf32>) -> tensor<2xi64>
  %n = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x1xf32>) -> tensor<1xi64>
  %m = "onnx.Shape"(%z) <{start = 1 : si64}> : (tensor<1x?xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%n, %m) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %y = "onnx.Expand"(%x, %t) : (tensor<?x1xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y, %t, %s : tensor<?x?xf32>, tensor<2xi64>, tensor<2xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes(
// CHECK: dense<[2, 0]>
// CHECK: "onnx.Gather"(%s,
// CHECK-NEXT: Return
func.func @recompute_sizes(%x: tensor<?x?x?xf32> {onnx.dim_params = "0:A,1:B,2:C"}) -> tensor<2xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %i = onnx.Constant dense<2> : tensor<1xi64>
  %j = onnx.Constant dense<0> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %c = "onnx.Gather"(%s, %i) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %a = "onnx.Gather"(%s, %j) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Concat"(%c, %a) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__of_a_tensor_that_is_only_measured(
// CHECK-NEXT: "onnx.Shape"(%x) :
func.func @recompute_sizes__of_a_tensor_that_is_only_measured(%x: tensor<?x?xf32> {onnx.dim_params = "0:A,1:B"}) -> tensor<2xi64> {
  %e = "onnx.Exp"(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %y = "onnx.Shape"(%e) : (tensor<?x?xf32>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__from_the_second_operand(
// CHECK: "onnx.Shape"(%e) :
// CHECK-NEXT: Return
func.func @recompute_sizes__from_the_second_operand(%x: tensor<?x3xf32>, %c: tensor<3xi1>) -> (tensor<2xi64>, tensor<?x?xf32>) {
  %e = "onnx.Compress"(%x, %c) <{axis = 1 : si64}> : (tensor<?x3xf32>, tensor<3xi1>) -> tensor<?x?xf32>
  %n = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x3xf32>) -> tensor<1xi64>
  %k = "onnx.Shape"(%e) <{start = 1 : si64}> : (tensor<?x?xf32>) -> tensor<1xi64>
  %y = "onnx.Concat"(%n, %k) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %y, %e : tensor<2xi64>, tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @recompute_sizes__not_from_int32(
// CHECK: dense<[2, 0]>
// CHECK-NEXT: "onnx.Gather"(%w,
func.func @recompute_sizes__not_from_int32(%v: tensor<3xi32>) -> tensor<2xi64> {
  %i = onnx.Constant dense<2> : tensor<1xi64>
  %j = onnx.Constant dense<0> : tensor<1xi64>
  %k = onnx.Constant dense<1> : tensor<1xi64>
  %w = "onnx.Cast"(%v) <{to = i64}> : (tensor<3xi32>) -> tensor<3xi64>
  %a = "onnx.Gather"(%w, %i) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %b = "onnx.Slice"(%w, %j, %k) : (tensor<3xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Concat"(%a, %b) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__not_from_a_matrix(
// CHECK: dense<[2, 0]>
// CHECK-NEXT: "onnx.Gather"(%w,
func.func @recompute_sizes__not_from_a_matrix(%v: tensor<1x3xi64>) -> tensor<2xi64> {
  %i = onnx.Constant dense<2> : tensor<1xi64>
  %j = onnx.Constant dense<0> : tensor<1xi64>
  %k = onnx.Constant dense<1> : tensor<1xi64>
  %w = "onnx.Squeeze"(%v, %j) : (tensor<1x3xi64>, tensor<1xi64>) -> tensor<3xi64>
  %a = "onnx.Gather"(%w, %i) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %b = "onnx.Slice"(%w, %j, %k) : (tensor<3xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Concat"(%a, %b) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__before_shape_has_a_window(
// CHECK: "onnx.Gather"(%s,
// CHECK-NEXT: Return
func.func @recompute_sizes__before_shape_has_a_window(%x: tensor<?x?x?xf32>) -> tensor<2xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %i = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %a = "onnx.Add"(%s, %one) : (tensor<3xi64>, tensor<1xi64>) -> tensor<3xi64>
  %g = "onnx.Gather"(%a, %i) : (tensor<3xi64>, tensor<2xi64>) -> tensor<2xi64>
  %y = "onnx.Sub"(%g, %one) : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// The unranked input is no source of sizes.
// CHECK-LABEL: @recompute_sizes__scalar(
// CHECK-NEXT: "onnx.Shape"(%x) :
// CHECK: "onnx.Gather"
// CHECK-NEXT: Return
func.func @recompute_sizes__scalar(%q: tensor<*xf32>, %x: tensor<?xf32>) -> tensor<i64> {
  %e = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %t = "onnx.Tanh"(%e) : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.Size"(%t) : (tensor<?xf32>) -> tensor<i64>
  return %y : tensor<i64>
}

// -----

// CHECK-LABEL: @recompute_sizes__difference(
// CHECK: %[[TWICE:.*]] = "onnx.Mul"(%n,
// CHECK-NEXT: "onnx.Sub"(%[[TWICE]], %m)
func.func @recompute_sizes__difference(%x: tensor<?xf32>, %z: tensor<?xf32>) -> tensor<i64> {
  %three = onnx.Constant dense<3> : tensor<i64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %m = "onnx.Size"(%z) : (tensor<?xf32>) -> tensor<i64>
  %a = "onnx.Mul"(%n, %three) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %b = "onnx.Add"(%n, %m) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Sub"(%a, %b) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  return %y : tensor<i64>
}

// -----

// CHECK-LABEL: @recompute_sizes__from_a_shared_scalar(
// CHECK: "onnx.Unsqueeze"(%p,
// CHECK-NEXT: Return
func.func @recompute_sizes__from_a_shared_scalar(%x: tensor<?x?xf32>, %z: tensor<?xf32>) -> (tensor<1xi64>, tensor<i64>) {
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %p = "onnx.Size"(%x) : (tensor<?x?xf32>) -> tensor<i64>
  %k = "onnx.Size"(%z) : (tensor<?xf32>) -> tensor<i64>
  %a = "onnx.Add"(%p, %k) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %u = "onnx.Unsqueeze"(%a, %axis) : (tensor<i64>, tensor<1xi64>) -> tensor<1xi64>
  %s = "onnx.Shape"(%z) : (tensor<?xf32>) -> tensor<1xi64>
  %y = "onnx.Sub"(%u, %s) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  return %y, %p : tensor<1xi64>, tensor<i64>
}

// -----

// CHECK-LABEL: @recompute_sizes__as_vectors(
// CHECK-NOT: onnx.Size
// CHECK: "onnx.Mul"
// CHECK-NEXT: Return
func.func @recompute_sizes__as_vectors(%x: tensor<?xf32>, %z: tensor<?xf32>) -> tensor<1xi64> {
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %m = "onnx.Size"(%z) : (tensor<?xf32>) -> tensor<i64>
  %p = "onnx.Mul"(%n, %m) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Unsqueeze"(%p, %axis) : (tensor<i64>, tensor<1xi64>) -> tensor<1xi64>
  return %y : tensor<1xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__axes_are_not_adjacent(
// CHECK: "onnx.Gather"(%s,
// CHECK-NEXT: Return
func.func @recompute_sizes__axes_are_not_adjacent(%x: tensor<?x?x?xf32>) -> tensor<2xi64> {
  %i = onnx.Constant dense<[0, 2]> : tensor<2xi64>
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %a = "onnx.Add"(%s, %one) : (tensor<3xi64>, tensor<1xi64>) -> tensor<3xi64>
  %g = "onnx.Gather"(%a, %i) : (tensor<3xi64>, tensor<2xi64>) -> tensor<2xi64>
  %y = "onnx.Sub"(%g, %one) : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__sum(
// CHECK-NOT: onnx.Sub
// CHECK: "onnx.Add"
// CHECK-NEXT: Return
func.func @recompute_sizes__sum(%x: tensor<?xf32>, %z: tensor<?xf32>) -> tensor<i64> {
  %three = onnx.Constant dense<3> : tensor<i64>
  %n = "onnx.Size"(%x) : (tensor<?xf32>) -> tensor<i64>
  %m = "onnx.Size"(%z) : (tensor<?xf32>) -> tensor<i64>
  %a = "onnx.Mul"(%n, %three) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %b = "onnx.Sub"(%n, %m) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Sub"(%a, %b) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  return %y : tensor<i64>
}

// -----

// CHECK-LABEL: @recompute_sizes__reuses_a_whole_shape(
// CHECK: "onnx.Concat"(%s,
// CHECK-NEXT: Return
func.func @recompute_sizes__reuses_a_whole_shape(%x: tensor<?x?xf32>) -> tensor<3xi64> {
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %five = onnx.Constant dense<5> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %a = "onnx.Add"(%s, %one) : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  %c = "onnx.Concat"(%a, %five) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<1xi64>) -> tensor<3xi64>
  %y = "onnx.Sub"(%c, %one) : (tensor<3xi64>, tensor<1xi64>) -> tensor<3xi64>
  return %y : tensor<3xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__reuses_single_sizes(
// CHECK: "onnx.Concat"(%m, %n,
func.func @recompute_sizes__reuses_single_sizes(%x: tensor<?x?xf32>) -> (tensor<3xi64>, tensor<1xi64>, tensor<1xi64>) {
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %five = onnx.Constant dense<5> : tensor<1xi64>
  %n = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x?xf32>) -> tensor<1xi64>
  %m = "onnx.Shape"(%x) <{start = 1 : si64}> : (tensor<?x?xf32>) -> tensor<1xi64>
  %a = "onnx.Add"(%m, %one) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %b = "onnx.Add"(%n, %one) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %c = "onnx.Concat"(%a, %b, %five) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %y = "onnx.Sub"(%c, %one) : (tensor<3xi64>, tensor<1xi64>) -> tensor<3xi64>
  return %y, %n, %m : tensor<3xi64>, tensor<1xi64>, tensor<1xi64>
}

// -----

// CHECK-LABEL: @recompute_sizes__numbers_stay_constants(
// CHECK-NOT: onnx.Gather
// CHECK: "onnx.Concat"
// CHECK-NEXT: Return
func.func @recompute_sizes__numbers_stay_constants(%x: tensor<?x4x?xf32>) -> tensor<4xi64> {
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %eight = onnx.Constant dense<8> : tensor<1xi64>
  %i = onnx.Constant dense<[2, 1, 0]> : tensor<3xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x4x?xf32>) -> tensor<3xi64>
  %a = "onnx.Add"(%s, %one) : (tensor<3xi64>, tensor<1xi64>) -> tensor<3xi64>
  %g = "onnx.Gather"(%a, %i) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  %c = "onnx.Concat"(%g, %eight) <{axis = 0 : si64}> : (tensor<3xi64>, tensor<1xi64>) -> tensor<4xi64>
  %y = "onnx.Sub"(%c, %one) : (tensor<4xi64>, tensor<1xi64>) -> tensor<4xi64>
  return %y : tensor<4xi64>
}

// -----

// CHECK-LABEL: @no_recompute_sizes__they_depend_on_data(
// CHECK-NEXT: "onnx.NonZero"
func.func @no_recompute_sizes__they_depend_on_data(%x: tensor<?xf32> {onnx.dim_params = "0:A"}) -> tensor<2xi64> {
  %e = "onnx.NonZero"(%x) : (tensor<?xf32>) -> tensor<1x?xi64>
  %y = "onnx.Shape"(%e) : (tensor<1x?xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @pick_from_shape(
// CHECK: "onnx.Gather"(%s,
// CHECK: "onnx.Gather"(%s,
func.func @pick_from_shape(%x: tensor<?x?xf32> {onnx.dim_params = "0:A,1:B"}) -> (tensor<1xi64>, tensor<i64>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %i = onnx.Constant dense<1> : tensor<i64>
  %z = onnx.Constant dense<0> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %g = "onnx.Gather"(%s, %i) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Unsqueeze"(%g, %z) : (tensor<i64>, tensor<1xi64>) -> tensor<1xi64>
  return %y, %g : tensor<1xi64>, tensor<i64>
}

// -----

// CHECK-LABEL: @no_pick_from_shape__through_int32(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_pick_from_shape__through_int32(%x: tensor<?x?xf32> {onnx.dim_params = "0:A,1:B"}) -> tensor<2xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %c = "onnx.Cast"(%s) <{to = i32}> : (tensor<2xi64>) -> tensor<2xi32>
  %y = "onnx.Cast"(%c) <{to = i64}> : (tensor<2xi32>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_pick_from_shape__sizes_are_computed(
// CHECK: "onnx.Unsqueeze"(%g,
func.func @no_pick_from_shape__sizes_are_computed(%x: tensor<?x?xf32>) -> (tensor<1xi64>, tensor<i64>, tensor<2xi64>) {
  %i = onnx.Constant dense<1> : tensor<i64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %p = "onnx.Mul"(%s, %s) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %g = "onnx.Gather"(%p, %i) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Unsqueeze"(%g, %axis) : (tensor<i64>, tensor<1xi64>) -> tensor<1xi64>
  return %y, %g, %p : tensor<1xi64>, tensor<i64>, tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_pick_from_shape__cast_to_float(
// CHECK: "onnx.Cast"(%g)
func.func @no_pick_from_shape__cast_to_float(%x: tensor<?x?xf32>) -> tensor<f32> {
  %i = onnx.Constant dense<1> : tensor<i64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %g = "onnx.Gather"(%s, %i) : (tensor<2xi64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Cast"(%g) <{to = f32}> : (tensor<i64>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_fix_reshape_target__zero_is_chosen(
// CHECK: onnx.Where
func.func @no_fix_reshape_target__zero_is_chosen(%x: tensor<?x6xf32>, %c: tensor<1xi1>) -> tensor<?x?xf32> {
  %copy = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %halve = onnx.Constant dense<[2, -1]> : tensor<2xi64>
  %s = "onnx.Where"(%c, %copy, %halve) : (tensor<1xi1>, tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %y = "onnx.Reshape"(%x, %s) : (tensor<?x6xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_recompute_sizes__dividend_may_be_negative(
// CHECK: "onnx.Div"(%u,
func.func @no_recompute_sizes__dividend_may_be_negative(%p: tensor<1xi32>, %q: tensor<1xi32>) -> (tensor<1xi64>, tensor<?xf32>) {
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %two = onnx.Constant dense<2> : tensor<1xi64>
  %d = "onnx.Cast"(%p) <{to = i64}> : (tensor<1xi32>) -> tensor<1xi64>
  %e = "onnx.Cast"(%q) <{to = i64}> : (tensor<1xi32>) -> tensor<1xi64>
  %t = "onnx.Sub"(%d, %e) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %f = "onnx.ConstantOfShape"(%t) : (tensor<1xi64>) -> tensor<?xf32>
  %u = "onnx.Add"(%t, %two) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %h = "onnx.Div"(%u, %two) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %s = "onnx.Add"(%h, %e) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "onnx.Sub"(%s, %one) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  return %y, %f : tensor<1xi64>, tensor<?xf32>
}
