// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @compute_only_what_is_read(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK-NOT: Slice
// CHECK: "onnx.Squeeze"
func.func @compute_only_what_is_read(%x: tensor<?x?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-0.625, -0.375, -0.125, 0.125]> : tensor<4xf32>
  %c1 = onnx.Constant dense<0> : tensor<i64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %r = "onnx.Add"(%p, %x) : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %h = "onnx.LayerNormalization"(%r, %c0) : (tensor<?x?x4xf32>, tensor<4xf32>) -> tensor<?x?x4xf32>
  %y = "onnx.Gather"(%h, %c1) <{axis = 1}> : (tensor<?x?x4xf32>, tensor<i64>) -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__last_position(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__last_position(%x: tensor<?x?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<?x?x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?x4xf32>
  return %y : tensor<?x?x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__index_from_the_size(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__index_from_the_size(%x: tensor<?x?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<i64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %s = "onnx.Shape"(%x) : (tensor<?x?x4xf32>) -> tensor<3xi64>
  %n = "onnx.Gather"(%s, %c0) : (tensor<3xi64>, tensor<i64>) -> tensor<i64>
  %i = "onnx.Sub"(%n, %c0) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Gather"(%h, %i) <{axis = 1}> : (tensor<?x?x4xf32>, tensor<i64>) -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__computed_index(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__computed_index(%x: tensor<?x?x4xf32>, %w: tensor<4x4xf32>, %k: tensor<1xi64>) -> (tensor<?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %z = "onnx.Mul"(%k, %k) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %zero = "onnx.Min"(%z, %c0) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %i = "onnx.Squeeze"(%zero) : (tensor<1xi64>) -> tensor<i64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %y = "onnx.Gather"(%h, %i) <{axis = 1}> : (tensor<?x?x4xf32>, tensor<i64>) -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__indices(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__indices(%x: tensor<2x8x4xf32>, %w: tensor<4x4xf32>) -> (tensor<2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[5, 0, 1]> : tensor<3xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<2x8x4xf32>, tensor<4x4xf32>) -> tensor<2x8x4xf32>
  %y = "onnx.Gather"(%h, %c0) <{axis = 1}> : (tensor<2x8x4xf32>, tensor<3xi64>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__two_axes(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__two_axes(%x: tensor<4x4096x4xf32>, %w: tensor<4x4xf32>) -> (tensor<3x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[4, 3]> : tensor<2xi64>
  %c2 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<4x4096x4xf32>, tensor<4x4xf32>) -> tensor<4x4096x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<4x4096x4xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<3x1x4xf32>
  return %y : tensor<3x1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__columns(
// CHECK: "onnx.{{Slice|Gather}}"(%w,
func.func @compute_only_what_is_read__columns(%x: tensor<?x?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x?x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c1) : (tensor<?x?x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__gemm(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK: "onnx.Slice"(%c,
func.func @compute_only_what_is_read__gemm(%x: tensor<4x4096xf32>, %w: tensor<4x4xf32>, %c: tensor<4096x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %h = "onnx.Gemm"(%x, %w, %c) <{transA = 1}> : (tensor<4x4096xf32>, tensor<4x4xf32>, tensor<4096x4xf32>) -> tensor<4096x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<4096x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__integers(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__integers(%x: tensor<8x4xui8>, %w: tensor<4x4xui8>) -> (tensor<1x4xi32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<ui8>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.MatMulInteger"(%x, %w, %c0) : (tensor<8x4xui8>, tensor<4x4xui8>, tensor<ui8>) -> tensor<8x4xi32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c1) : (tensor<8x4xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4xi32>
  return %y : tensor<1x4xi32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__zero_point_for_each_column(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__zero_point_for_each_column(%x: tensor<8x4xui8>, %w: tensor<4x4xui8>, %z: tensor<4xui8>) -> (tensor<8x1xi32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<ui8>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.MatMulInteger"(%x, %w, %c0, %z) : (tensor<8x4xui8>, tensor<4x4xui8>, tensor<ui8>, tensor<4xui8>) -> tensor<8x4xi32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<8x4xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8x1xi32>
  return %y : tensor<8x1xi32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__written_out_attention(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK: "onnx.Slice"(%mask,
func.func @compute_only_what_is_read__written_out_attention(%x: tensor<?x?x8xf32>, %k: tensor<?x2x4x?xf32>, %v: tensor<?x2x?x4xf32>, %mask: tensor<?x1x?x?xf32>) -> (tensor<?x?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, 8]> : tensor<3xi64>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %c3 = onnx.Constant dense<1> : tensor<1xi64>
  %a = "onnx.Reshape"(%x, %c0) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %q = "onnx.Transpose"(%a) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x4xf32>) -> tensor<?x2x?x4xf32>
  %s = "onnx.MatMul"(%q, %k) : (tensor<?x2x?x4xf32>, tensor<?x2x4x?xf32>) -> tensor<?x2x?x?xf32>
  %m = "onnx.Add"(%s, %mask) : (tensor<?x2x?x?xf32>, tensor<?x1x?x?xf32>) -> tensor<?x2x?x?xf32>
  %e = "onnx.Tanh"(%m) : (tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32>
  %p = "onnx.Softmax"(%e) : (tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32>
  %o = "onnx.MatMul"(%p, %v) : (tensor<?x2x?x?xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %t = "onnx.Transpose"(%o) <{perm = [0, 2, 1, 3]}> : (tensor<?x2x?x4xf32>) -> tensor<?x?x2x4xf32>
  %h = "onnx.Reshape"(%t, %c1) : (tensor<?x?x2x4xf32>, tensor<3xi64>) -> tensor<?x?x8xf32>
  %y = "onnx.Slice"(%h, %c2, %c3, %c3) : (tensor<?x?x8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?x8xf32>
  return %y : tensor<?x?x8xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__rows_that_may_merge(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK: "onnx.Reshape"
// CHECK: "onnx.Slice"
func.func @compute_only_what_is_read__rows_that_may_merge(%x: tensor<?x?x4xf32>, %m: tensor<?x?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1, 4]> : tensor<2xi64>
  %c1 = onnx.Constant dense<-1> : tensor<1xi64>
  %c2 = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %c3 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %a = "onnx.Add"(%p, %m) : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %n = "onnx.Shape"(%x) <{end = 1}> : (tensor<?x?x4xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%n, %c0) <{axis = 0}> : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %h = "onnx.Reshape"(%a, %t) : (tensor<?x?x4xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c3) : (tensor<?x?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?x4xf32>
  return %y : tensor<?x?x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__inside_rows_that_may_merge(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__inside_rows_that_may_merge(%x: tensor<?x?x4xf32>, %m: tensor<?x?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1, 4]> : tensor<2xi64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %c3 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %a = "onnx.Add"(%p, %m) : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %n = "onnx.Shape"(%x) <{end = 1}> : (tensor<?x?x4xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%n, %c0) <{axis = 0}> : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %h = "onnx.Reshape"(%a, %t) : (tensor<?x?x4xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c3) : (tensor<?x?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?x4xf32>
  return %y : tensor<?x?x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__split_rows(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__split_rows(%x: tensor<2x4096x4xf32>, %w: tensor<4x4xf32>) -> (tensor<4x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, -1, 4]> : tensor<3xi64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<2x4096x4xf32>, tensor<4x4xf32>) -> tensor<2x4096x4xf32>
  %h = "onnx.Reshape"(%p, %c0) : (tensor<2x4096x4xf32>, tensor<3xi64>) -> tensor<4x2048x4xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<4x2048x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<4x1x4xf32>
  return %y : tensor<4x1x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__split_last_axis(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__split_last_axis(%x: tensor<2x4096x4xf32>, %w: tensor<4x4xf32>) -> (tensor<2x1x2xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, -1, 2]> : tensor<3xi64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<2x4096x4xf32>, tensor<4x4xf32>) -> tensor<2x4096x4xf32>
  %h = "onnx.Reshape"(%p, %c0) : (tensor<2x4096x4xf32>, tensor<3xi64>) -> tensor<2x8192x2xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<2x8192x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x1x2xf32>
  return %y : tensor<2x1x2xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__reduction(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__reduction(%x: tensor<3x8x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<2> : tensor<1xi64>
  %e = "onnx.Exp"(%x) : (tensor<3x8x4xf32>) -> tensor<3x8x4xf32>
  %h = "onnx.ReduceSum"(%e, %c0) <{keepdims = 0}> : (tensor<3x8x4xf32>, tensor<1xi64>) -> tensor<8x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__embedding(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__embedding(%x: tensor<2x8xi64>, %w: tensor<64x4xf32>) -> (tensor<2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<64> : tensor<i64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %i = "onnx.Mod"(%x, %c0) : (tensor<2x8xi64>, tensor<i64>) -> tensor<2x8xi64>
  %h = "onnx.Gather"(%w, %i) : (tensor<64x4xf32>, tensor<2x8xi64>) -> tensor<2x8x4xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x1x4xf32>
  return %y : tensor<2x1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__other_axis_of_slice_and_concat(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__other_axis_of_slice_and_concat(%x: tensor<4096x4xf32>, %z: tensor<4096x4xf32>, %w: tensor<7x4xf32>) -> (tensor<1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %s = "onnx.Slice"(%x, %c0, %c1, %c0) : (tensor<4096x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<4096x3xf32>
  %c = "onnx.Concat"(%s, %z) <{axis = 1}> : (tensor<4096x3xf32>, tensor<4096x4xf32>) -> tensor<4096x7xf32>
  %h = "onnx.MatMul"(%c, %w) : (tensor<4096x7xf32>, tensor<7x4xf32>) -> tensor<4096x4xf32>
  %y = "onnx.Slice"(%h, %c2, %c0, %c2) : (tensor<4096x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__receptive_field(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK-SAME: -> tensor<1024x2x5xf32>
// CHECK: "onnx.Conv"{{.*}}pads = [0, 0]
func.func @compute_only_what_is_read__receptive_field(%x: tensor<1024x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1024x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<-4> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %c3 = onnx.Constant dense<-1> : tensor<1xi64>
  %a = "onnx.Relu"(%x) : (tensor<1024x2x16xf32>) -> tensor<1024x2x16xf32>
  %c = "onnx.Conv"(%a, %w) <{pads = [4, 4], dilations = [2]}> : (tensor<1024x2x16xf32>, tensor<2x2x3xf32>) -> tensor<1024x2x20xf32>
  %d = "onnx.Slice"(%c, %c0, %c1, %c2) : (tensor<1024x2x20xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x2x16xf32>
  %h = "onnx.Add"(%d, %a) : (tensor<1024x2x16xf32>, tensor<1024x2x16xf32>) -> tensor<1024x2x16xf32>
  %y = "onnx.Gather"(%h, %c3) <{axis = 2}> : (tensor<1024x2x16xf32>, tensor<1xi64>) -> tensor<1024x2x1xf32>
  return %y : tensor<1024x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__window_in_the_padding(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK: "onnx.Conv"{{.*}}pads = [1, 0]
func.func @compute_only_what_is_read__window_in_the_padding(%x: tensor<1024x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1024x2x2xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{pads = [1, 1], strides = [2]}> : (tensor<1024x2x16xf32>, tensor<2x2x3xf32>) -> tensor<1024x2x8xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c1) : (tensor<1024x2x8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x2x2xf32>
  return %y : tensor<1024x2x2xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__only_padding(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__only_padding(%x: tensor<1024x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1024x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{pads = [4, 4]}> : (tensor<1024x2x16xf32>, tensor<2x2x3xf32>) -> tensor<1024x2x22xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<1024x2x22xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x2x1xf32>
  return %y : tensor<1024x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__end_of_a_long_signal(
// CHECK: "onnx.Slice"
// CHECK: "onnx.Conv"
func.func @compute_only_what_is_read__end_of_a_long_signal(%u: tensor<1x2x?xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1x2x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[[-0.625, -0.375, -0.125, 0.125], [0.375, 0.625, 0.875, -0.625]]]> : tensor<1x2x4xf32>
  %c1 = onnx.Constant dense<-1> : tensor<1xi64>
  %c2 = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %c3 = onnx.Constant dense<2> : tensor<1xi64>
  %x = "onnx.Concat"(%c0, %u) <{axis = 2}> : (tensor<1x2x4xf32>, tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  %h = "onnx.Conv"(%x, %w) : (tensor<1x2x?xf32>, tensor<2x2x3xf32>) -> tensor<1x2x?xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c3) : (tensor<1x2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x?xf32>
  return %y : tensor<1x2x?xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__end_of_a_padded_signal(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__end_of_a_padded_signal(%u: tensor<1x2x?xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1x2x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[[-0.625, -0.375, -0.125, 0.125], [0.375, 0.625, 0.875, -0.625]]]> : tensor<1x2x4xf32>
  %c1 = onnx.Constant dense<-1> : tensor<1xi64>
  %c2 = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %c3 = onnx.Constant dense<2> : tensor<1xi64>
  %x = "onnx.Concat"(%c0, %u) <{axis = 2}> : (tensor<1x2x4xf32>, tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  %h = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<1x2x?xf32>, tensor<2x2x3xf32>) -> tensor<1x2x?xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c3) : (tensor<1x2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x?xf32>
  return %y : tensor<1x2x?xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__channels(
// CHECK: "onnx.{{Slice|Gather}}"(%w,
func.func @compute_only_what_is_read__channels(%x: tensor<1024x2x8xf32>, %w: tensor<4x2x3xf32>, %c: tensor<4xf32>) -> (tensor<1024x1x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w, %c) : (tensor<1024x2x8xf32>, tensor<4x2x3xf32>, tensor<4xf32>) -> tensor<1024x4x6xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<1024x4x6xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x1x6xf32>
  return %y : tensor<1024x1x6xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__groups(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__groups(%x: tensor<1x2x8xf32>, %w: tensor<4x1x3xf32>) -> (tensor<1x1x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %c1 = onnx.Constant dense<3> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{group = 2}> : (tensor<1x2x8xf32>, tensor<4x1x3xf32>) -> tensor<1x4x6xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<1x4x6xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x1x6xf32>
  return %y : tensor<1x1x6xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__automatic_padding(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__automatic_padding(%x: tensor<1024x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1024x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{auto_pad = "SAME_UPPER"}> : (tensor<1024x2x16xf32>, tensor<2x2x3xf32>) -> tensor<1024x2x16xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<1024x2x16xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x2x1xf32>
  return %y : tensor<1024x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__attention(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK: "onnx.Slice"(%mask,
func.func @compute_only_what_is_read__attention(%x: tensor<64x2x8x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>, %mask: tensor<8x8xf32>) -> (tensor<64x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Attention"(%x, %k, %v, %mask) : (tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<8x8xf32>) -> tensor<64x2x8x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1x4xf32>
  return %y : tensor<64x2x1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__last_causal_query_with_a_cache(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK-NOT: is_causal
func.func @compute_only_what_is_read__last_causal_query_with_a_cache(%x: tensor<64x2x8x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>, %pk: tensor<64x2x3x4xf32>, %pv: tensor<64x2x3x4xf32>) -> (tensor<64x2x1x4xf32>, tensor<64x2x11x4xf32>, tensor<64x2x11x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<7> : tensor<1xi64>
  %c1 = onnx.Constant dense<8> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %8 = "onnx.NoValue"() {value} : () -> none
  %h, %nk, %nv = "onnx.Attention"(%x, %k, %v, %8, %pk, %pv) <{is_causal = 1}> : (tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, none, tensor<64x2x3x4xf32>, tensor<64x2x3x4xf32>) -> (tensor<64x2x8x4xf32>, tensor<64x2x11x4xf32>, tensor<64x2x11x4xf32>)
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1x4xf32>
  return %y, %nk, %nv : tensor<64x2x1x4xf32>, tensor<64x2x11x4xf32>, tensor<64x2x11x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__earlier_causal_query(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__earlier_causal_query(%x: tensor<64x2x8x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>) -> (tensor<64x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Attention"(%x, %k, %v) <{is_causal = 1}> : (tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>) -> tensor<64x2x8x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1x4xf32>
  return %y : tensor<64x2x1x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__more_keys_than_causal_queries(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__more_keys_than_causal_queries(%x: tensor<64x2x4x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>) -> (tensor<64x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Attention"(%x, %k, %v) <{is_causal = 1}> : (tensor<64x2x4x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>) -> tensor<64x2x4x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x2x4x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1x4xf32>
  return %y : tensor<64x2x1x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__lanes_of_attention(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__lanes_of_attention(%x: tensor<64x2x8x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>) -> (tensor<64x2x8x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %h = "onnx.Attention"(%x, %k, %v) : (tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>) -> tensor<64x2x8x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<64x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x8x1xf32>
  return %y : tensor<64x2x8x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__cache_is_read(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__cache_is_read(%x: tensor<64x2x8x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>, %pk: tensor<64x2x3x4xf32>, %pv: tensor<64x2x3x4xf32>) -> (tensor<64x2x1x4xf32>, tensor<64x2x11x4xf32>, tensor<64x2x11x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<7> : tensor<1xi64>
  %c1 = onnx.Constant dense<8> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %8 = "onnx.NoValue"() {value} : () -> none
  %h, %nk, %nv = "onnx.Attention"(%x, %k, %v, %8, %pk, %pv) : (tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, none, tensor<64x2x3x4xf32>, tensor<64x2x3x4xf32>) -> (tensor<64x2x8x4xf32>, tensor<64x2x11x4xf32>, tensor<64x2x11x4xf32>)
  %z = "onnx.Neg"(%nk) : (tensor<64x2x11x4xf32>) -> tensor<64x2x11x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1x4xf32>
  return %y, %z, %nv : tensor<64x2x1x4xf32>, tensor<64x2x11x4xf32>, tensor<64x2x11x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__rotary_embedding(
// CHECK: "onnx.{{Slice|Gather}}"(%u,
func.func @compute_only_what_is_read__rotary_embedding(%u: tensor<1x4096x4xf32>, %w: tensor<4x4xf32>, %c: tensor<1x4096x2xf32>, %s: tensor<1x4096x2xf32>) -> (tensor<1x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %x = "onnx.MatMul"(%u, %w) : (tensor<1x4096x4xf32>, tensor<4x4xf32>) -> tensor<1x4096x4xf32>
  %h = "onnx.RotaryEmbedding"(%x, %c, %s) <{num_heads = 1}> : (tensor<1x4096x4xf32>, tensor<1x4096x2xf32>, tensor<1x4096x2xf32>) -> tensor<1x4096x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<1x4096x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x1x4xf32>
  return %y : tensor<1x1x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__all_is_read(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__all_is_read(%x: tensor<8x4xf32>, %w: tensor<4x4xf32>) -> (tensor<1x4xf32>, tensor<8x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<8x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4xf32>
  return %y, %h : tensor<1x4xf32>, tensor<8x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__most_is_read(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__most_is_read(%x: tensor<8x4xf32>, %w: tensor<4x4xf32>) -> (tensor<7x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<7> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<8x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<7x4xf32>
  return %y : tensor<7x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__may_be_empty(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__may_be_empty(%x: tensor<?x?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %c1 = onnx.Constant dense<3> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<?x?x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?x4xf32>
  return %y : tensor<?x?x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__softmax_axis(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__softmax_axis(%x: tensor<8x4xf32>, %w: tensor<4x4xf32>) -> (tensor<8x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<8x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  %h = "onnx.Softmax"(%p) : (tensor<8x4xf32>) -> tensor<8x4xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c1) : (tensor<8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8x1xf32>
  return %y : tensor<8x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__normalized_axis(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__normalized_axis(%x: tensor<8x4xf32>, %w: tensor<4x4xf32>) -> (tensor<8x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-0.625, -0.375, -0.125, 0.125]> : tensor<4xf32>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<8x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  %h = "onnx.LayerNormalization"(%p, %c0) : (tensor<8x4xf32>, tensor<4xf32>) -> tensor<8x4xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8x1xf32>
  return %y : tensor<8x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__statistics_are_read(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__statistics_are_read(%x: tensor<8x4xf32>, %w: tensor<4x4xf32>) -> (tensor<1x4xf32>, tensor<8x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-0.625, -0.375, -0.125, 0.125]> : tensor<4xf32>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<8x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  %h, %m = "onnx.LayerNormalization"(%p, %c0) : (tensor<8x4xf32>, tensor<4xf32>) -> (tensor<8x4xf32>, tensor<8x1xf32>)
  %y = "onnx.Slice"(%h, %c1, %c2, %c1) : (tensor<8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4xf32>
  return %y, %m : tensor<1x4xf32>, tensor<8x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__may_be_broadcast(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__may_be_broadcast(%x: tensor<4096x4xf32>, %w: tensor<4x4xf32>, %z: tensor<?x4xf32>) -> (tensor<1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %c3 = onnx.Constant dense<3> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<4096x4xf32>, tensor<4x4xf32>) -> tensor<4096x4xf32>
  %m = "onnx.Slice"(%z, %c0, %c2) : (tensor<?x4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x4xf32>
  %h = "onnx.Add"(%p, %m) : (tensor<4096x4xf32>, tensor<?x4xf32>) -> tensor<4096x4xf32>
  %y = "onnx.Slice"(%h, %c2, %c3, %c0) : (tensor<4096x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__vector(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__vector(%x: tensor<8x8x4xf32>, %w: tensor<4xf32>) -> (tensor<1x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %c1 = onnx.Constant dense<3> : tensor<1xi64>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<8x8x4xf32>, tensor<4xf32>) -> tensor<8x8xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<8x8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x8xf32>
  return %y : tensor<1x8xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__more_nodes_and_no_product(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__more_nodes_and_no_product(%x: tensor<64x512xf32>, %z: tensor<64x512xf32>) -> (tensor<1x512xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.Add"(%x, %z) : (tensor<64x512xf32>, tensor<64x512xf32>) -> tensor<64x512xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<64x512xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x512xf32>
  return %y : tensor<1x512xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__dequantized(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__dequantized(%q: tensor<8x4xi8>, %w: tensor<4x4xf32>) -> (tensor<1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %x = "onnx.DequantizeLinear"(%q, %c0) : (tensor<8x4xi8>, tensor<f32>) -> tensor<8x4xf32>
  %h = "onnx.MatMul"(%x, %w) : (tensor<8x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c1) : (tensor<8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__rows_and_columns_are_read(
// CHECK: "onnx.MatMul"(%x, %w)
func.func @compute_only_what_is_read__rows_and_columns_are_read(%x: tensor<128x128xf32>, %w: tensor<128x128xf32>) -> (tensor<1x128xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<128x128xf32>, tensor<128x128xf32>) -> tensor<128x128xf32>
  %t = "onnx.Transpose"(%p) : (tensor<128x128xf32>) -> tensor<128x128xf32>
  %a = "onnx.Add"(%p, %t) : (tensor<128x128xf32>, tensor<128x128xf32>) -> tensor<128x128xf32>
  %h = "onnx.MatMul"(%a, %w) : (tensor<128x128xf32>, tensor<128x128xf32>) -> tensor<128x128xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<128x128xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x128xf32>
  return %y : tensor<1x128xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__batch_normalization(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__batch_normalization(%x: tensor<64x4x32xf32>, %w: tensor<32x32xf32>) -> (tensor<1x4x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-0.625, -0.375, -0.125, 0.125]> : tensor<4xf32>
  %c1 = onnx.Constant dense<[1.375, 1.625, 1.875, 2.125]> : tensor<4xf32>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %c3 = onnx.Constant dense<2> : tensor<1xi64>
  %c4 = onnx.Constant dense<0> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<64x4x32xf32>, tensor<32x32xf32>) -> tensor<64x4x32xf32>
  %h = "onnx.BatchNormalization"(%p, %c0, %c0, %c0, %c1) : (tensor<64x4x32xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<64x4x32xf32>
  %y = "onnx.Slice"(%h, %c2, %c3, %c4) : (tensor<64x4x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4x32xf32>
  return %y : tensor<1x4x32xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__channels_of_batch_normalization(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__channels_of_batch_normalization(%x: tensor<64x4x32xf32>, %w: tensor<32x32xf32>) -> (tensor<64x1x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-0.625, -0.375, -0.125, 0.125]> : tensor<4xf32>
  %c1 = onnx.Constant dense<[1.375, 1.625, 1.875, 2.125]> : tensor<4xf32>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %c3 = onnx.Constant dense<2> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<64x4x32xf32>, tensor<32x32xf32>) -> tensor<64x4x32xf32>
  %h = "onnx.BatchNormalization"(%p, %c0, %c0, %c0, %c1) : (tensor<64x4x32xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<64x4x32xf32>
  %y = "onnx.Slice"(%h, %c2, %c3, %c2) : (tensor<64x4x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x1x32xf32>
  return %y : tensor<64x1x32xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__flattening_softmax(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__flattening_softmax(%x: tensor<64x4x32xf32>, %w: tensor<32x32xf32>) -> (tensor<64x1x32xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<2> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<64x4x32xf32>, tensor<32x32xf32>) -> tensor<64x4x32xf32>
  %h = "onnx.SoftmaxV11"(%p) <{axis = 1}> : (tensor<64x4x32xf32>) -> tensor<64x4x32xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c0) : (tensor<64x4x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x1x32xf32>
  return %y : tensor<64x1x32xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__rotated_lanes(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__rotated_lanes(%x: tensor<64x4x32xf32>, %w: tensor<32x32xf32>, %c: tensor<64x4x16xf32>, %s: tensor<64x4x16xf32>) -> (tensor<64x4x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<2> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<64x4x32xf32>, tensor<32x32xf32>) -> tensor<64x4x32xf32>
  %h = "onnx.RotaryEmbedding"(%p, %c, %s) <{num_heads = 1}> : (tensor<64x4x32xf32>, tensor<64x4x16xf32>, tensor<64x4x16xf32>) -> tensor<64x4x32xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c1) : (tensor<64x4x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x4x1xf32>
  return %y : tensor<64x4x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__operand_of_size_one(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK: "onnx.Add"({{.*}}, %z)
func.func @compute_only_what_is_read__operand_of_size_one(%x: tensor<64x4x32xf32>, %w: tensor<32x32xf32>, %z: tensor<1x4x32xf32>) -> (tensor<1x4x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<2> : tensor<1xi64>
  %c2 = onnx.Constant dense<0> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<64x4x32xf32>, tensor<32x32xf32>) -> tensor<64x4x32xf32>
  %h = "onnx.Add"(%p, %z) : (tensor<64x4x32xf32>, tensor<1x4x32xf32>) -> tensor<64x4x32xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x4x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4x32xf32>
  return %y : tensor<1x4x32xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__same_size_on_another_axis(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__same_size_on_another_axis(%x: tensor<4x64x32xf32>, %w: tensor<32x32xf32>) -> (tensor<64x1x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[64, 4, 32]> : tensor<3xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<4x64x32xf32>, tensor<32x32xf32>) -> tensor<4x64x32xf32>
  %h = "onnx.Reshape"(%p, %c0) : (tensor<4x64x32xf32>, tensor<3xi64>) -> tensor<64x4x32xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c1) : (tensor<64x4x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x1x32xf32>
  return %y : tensor<64x1x32xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__flattened_rows(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__flattened_rows(%x: tensor<4x64x32xf32>, %w: tensor<32x32xf32>) -> (tensor<4x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<4x64x32xf32>, tensor<32x32xf32>) -> tensor<4x64x32xf32>
  %h = "onnx.Flatten"(%p) : (tensor<4x64x32xf32>) -> tensor<4x2048xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c1) : (tensor<4x2048xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<4x1xf32>
  return %y : tensor<4x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__fewer_rows(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__fewer_rows(%x: tensor<2x64x32xf32>, %w: tensor<32x32xf32>) -> (tensor<4x1x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, -1, 32]> : tensor<3xi64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<2x64x32xf32>, tensor<32x32xf32>) -> tensor<2x64x32xf32>
  %h = "onnx.Reshape"(%p, %c0) : (tensor<2x64x32xf32>, tensor<3xi64>) -> tensor<4x32x32xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<4x32x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<4x1x32xf32>
  return %y : tensor<4x1x32xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__stated_length(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__stated_length(%x: tensor<2x64x32xf32>, %w: tensor<32x32xf32>) -> (tensor<1x1x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 128, 32]> : tensor<3xi64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) : (tensor<2x64x32xf32>, tensor<32x32xf32>) -> tensor<2x64x32xf32>
  %h = "onnx.Reshape"(%p, %c0) : (tensor<2x64x32xf32>, tensor<3xi64>) -> tensor<1x128x32xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<1x128x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x1x32xf32>
  return %y : tensor<1x1x32xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__table_columns(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
func.func @compute_only_what_is_read__table_columns(%x: tensor<16x64xf32>, %k: tensor<512xi64>) -> (tensor<512x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<16> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %i = "onnx.Mod"(%k, %c0) : (tensor<512xi64>, tensor<i64>) -> tensor<512xi64>
  %e = "onnx.Exp"(%x) : (tensor<16x64xf32>) -> tensor<16x64xf32>
  %h = "onnx.Gather"(%e, %i) : (tensor<16x64xf32>, tensor<512xi64>) -> tensor<512x64xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c1) : (tensor<512x64xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<512x1xf32>
  return %y : tensor<512x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__column_of_a_matrix_vector_product(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__column_of_a_matrix_vector_product(%x: tensor<64x64x64xf32>, %w: tensor<64xf32>) -> (tensor<64x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %c1 = onnx.Constant dense<3> : tensor<1xi64>
  %c2 = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<64x64x64xf32>, tensor<64xf32>) -> tensor<64x64xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x64xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x1xf32>
  return %y : tensor<64x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__window_after_the_signal(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__window_after_the_signal(%x: tensor<1024x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1024x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<21> : tensor<1xi64>
  %c1 = onnx.Constant dense<22> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{pads = [4, 4]}> : (tensor<1024x2x16xf32>, tensor<2x2x3xf32>) -> tensor<1024x2x22xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<1024x2x22xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x2x1xf32>
  return %y : tensor<1024x2x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__same_padding_at_the_start(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__same_padding_at_the_start(%x: tensor<1024x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1024x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{auto_pad = "SAME_LOWER"}> : (tensor<1024x2x16xf32>, tensor<2x2x3xf32>) -> tensor<1024x2x16xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<1024x2x16xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x2x1xf32>
  return %y : tensor<1024x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__valid_padding(
// CHECK: "onnx.{{Slice|Gather}}"(%x,
// CHECK-NOT: pads
func.func @compute_only_what_is_read__valid_padding(%x: tensor<1024x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1024x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{auto_pad = "VALID"}> : (tensor<1024x2x16xf32>, tensor<2x2x3xf32>) -> tensor<1024x2x14xf32>
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<1024x2x14xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1024x2x1xf32>
  return %y : tensor<1024x2x1xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__start_of_a_long_signal(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__start_of_a_long_signal(%u: tensor<1x2x?xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1x2x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[[-0.625, -0.375, -0.125, 0.125], [0.375, 0.625, 0.875, -0.625]]]> : tensor<1x2x4xf32>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %x = "onnx.Concat"(%c0, %u) <{axis = 2}> : (tensor<1x2x4xf32>, tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  %h = "onnx.Conv"(%x, %w) : (tensor<1x2x?xf32>, tensor<2x2x3xf32>) -> tensor<1x2x?xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c2) : (tensor<1x2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x?xf32>
  return %y : tensor<1x2x?xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__near_the_end_of_a_long_signal(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__near_the_end_of_a_long_signal(%u: tensor<1x2x?xf32>, %w: tensor<2x2x3xf32>) -> (tensor<1x2x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[[-0.625, -0.375, -0.125, 0.125], [0.375, 0.625, 0.875, -0.625]]]> : tensor<1x2x4xf32>
  %c1 = onnx.Constant dense<-2> : tensor<1xi64>
  %c2 = onnx.Constant dense<-1> : tensor<1xi64>
  %c3 = onnx.Constant dense<2> : tensor<1xi64>
  %x = "onnx.Concat"(%c0, %u) <{axis = 2}> : (tensor<1x2x4xf32>, tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  %h = "onnx.Conv"(%x, %w) : (tensor<1x2x?xf32>, tensor<2x2x3xf32>) -> tensor<1x2x?xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c3) : (tensor<1x2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x?xf32>
  return %y : tensor<1x2x?xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__scores_are_read(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__scores_are_read(%x: tensor<64x2x8x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>) -> (tensor<64x2x1x4xf32>, tensor<64x2x8x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<1xi64>
  %c1 = onnx.Constant dense<4> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %h, %7, %8, %s = "onnx.Attention"(%x, %k, %v) : (tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>) -> (tensor<64x2x8x4xf32>, none, none, tensor<64x2x8x8xf32>)
  %y = "onnx.Slice"(%h, %c0, %c1, %c2) : (tensor<64x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1x4xf32>
  return %y, %s : tensor<64x2x1x4xf32>, tensor<64x2x8x8xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__keys_without_padding(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__keys_without_padding(%x: tensor<64x2x8x4xf32>, %k: tensor<64x2x8x4xf32>, %v: tensor<64x2x8x4xf32>) -> (tensor<64x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 24}} {
  %c0 = onnx.Constant dense<5> : tensor<64xi64>
  %c1 = onnx.Constant dense<3> : tensor<1xi64>
  %c2 = onnx.Constant dense<4> : tensor<1xi64>
  %c3 = onnx.Constant dense<2> : tensor<1xi64>
  %7 = "onnx.NoValue"() {value} : () -> none
  %h = "onnx.Attention"(%x, %k, %v, %7, %7, %7, %c0) : (tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, tensor<64x2x8x4xf32>, none, none, none, tensor<64xi64>) -> tensor<64x2x8x4xf32>
  %y = "onnx.Slice"(%h, %c1, %c2, %c3) : (tensor<64x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1x4xf32>
  return %y : tensor<64x2x1x4xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__most_indices(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__most_indices(%x: tensor<64x4x32xf32>, %w: tensor<32x32xf32>) -> (tensor<64x3x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[3, 0, 1]> : tensor<3xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<64x4x32xf32>, tensor<32x32xf32>) -> tensor<64x4x32xf32>
  %y = "onnx.Gather"(%h, %c0) <{axis = 1}> : (tensor<64x4x32xf32>, tensor<3xi64>) -> tensor<64x3x32xf32>
  return %y : tensor<64x3x32xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__indices_may_be_empty(
// CHECK: "onnx.{{Slice|Gather}}"(%h,
func.func @no_compute_only_what_is_read__indices_may_be_empty(%x: tensor<2x4096x4xf32>, %w: tensor<4x4xf32>, %k: tensor<?xi64>) -> (tensor<2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<8> : tensor<i64>
  %i = "onnx.Mod"(%k, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<2x4096x4xf32>, tensor<4x4xf32>) -> tensor<2x4096x4xf32>
  %y = "onnx.Gather"(%h, %i) <{axis = 1}> : (tensor<2x4096x4xf32>, tensor<?xi64>) -> tensor<2x?x4xf32>
  return %y : tensor<2x?x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__stops_at_attention_that_is_fused_later(
// CHECK: onnx.LayerNormalization
// CHECK: onnx.Slice
func.func @compute_only_what_is_read__stops_at_attention_that_is_fused_later(%x: tensor<1x512x4xf32>, %w: tensor<4x4xf32>) -> (tensor<1x4xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %c0 = onnx.Constant dense<[[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]]> : tensor<4x4xf32>
  %c1 = onnx.Constant dense<[0.0, 1.0, 2.0, 3.0]> : tensor<4xf32>
  %c2 = onnx.Constant dense<[0, 0, 2, 2]> : tensor<4xi64>
  %c3 = onnx.Constant dense<[[0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 0.0]]> : tensor<4x4xf32>
  %c4 = onnx.Constant dense<2.0> : tensor<f32>
  %c5 = onnx.Constant dense<[[0.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]]> : tensor<4x4xf32>
  %c6 = onnx.Constant dense<[0, 0, 4]> : tensor<3xi64>
  %c7 = onnx.Constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %c8 = onnx.Constant dense<0> : tensor<i64>
  %0 = "onnx.MatMul"(%x, %c0) : (tensor<1x512x4xf32>, tensor<4x4xf32>) -> tensor<1x512x4xf32>
  %1 = "onnx.Add"(%0, %c1) : (tensor<1x512x4xf32>, tensor<4xf32>) -> tensor<1x512x4xf32>
  %2 = "onnx.Reshape"(%1, %c2) : (tensor<1x512x4xf32>, tensor<4xi64>) -> tensor<1x512x2x2xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1, 3]}> : (tensor<1x512x2x2xf32>) -> tensor<1x2x512x2xf32>
  %4 = "onnx.MatMul"(%x, %c3) : (tensor<1x512x4xf32>, tensor<4x4xf32>) -> tensor<1x512x4xf32>
  %5 = "onnx.Add"(%4, %c1) : (tensor<1x512x4xf32>, tensor<4xf32>) -> tensor<1x512x4xf32>
  %6 = "onnx.Reshape"(%5, %c2) : (tensor<1x512x4xf32>, tensor<4xi64>) -> tensor<1x512x2x2xf32>
  %7 = "onnx.Transpose"(%6) <{perm = [0, 2, 3, 1]}> : (tensor<1x512x2x2xf32>) -> tensor<1x2x2x512xf32>
  %8 = "onnx.MatMul"(%3, %7) : (tensor<1x2x512x2xf32>, tensor<1x2x2x512xf32>) -> tensor<1x2x512x512xf32>
  %9 = "onnx.Div"(%8, %c4) : (tensor<1x2x512x512xf32>, tensor<f32>) -> tensor<1x2x512x512xf32>
  %10 = "onnx.Softmax"(%9) : (tensor<1x2x512x512xf32>) -> tensor<1x2x512x512xf32>
  %11 = "onnx.MatMul"(%x, %c5) : (tensor<1x512x4xf32>, tensor<4x4xf32>) -> tensor<1x512x4xf32>
  %12 = "onnx.Add"(%11, %c1) : (tensor<1x512x4xf32>, tensor<4xf32>) -> tensor<1x512x4xf32>
  %13 = "onnx.Reshape"(%12, %c2) : (tensor<1x512x4xf32>, tensor<4xi64>) -> tensor<1x512x2x2xf32>
  %14 = "onnx.Transpose"(%13) <{perm = [0, 2, 1, 3]}> : (tensor<1x512x2x2xf32>) -> tensor<1x2x512x2xf32>
  %15 = "onnx.MatMul"(%10, %14) : (tensor<1x2x512x512xf32>, tensor<1x2x512x2xf32>) -> tensor<1x2x512x2xf32>
  %16 = "onnx.Transpose"(%15) <{perm = [0, 2, 1, 3]}> : (tensor<1x2x512x2xf32>) -> tensor<1x512x2x2xf32>
  %17 = "onnx.Reshape"(%16, %c6) : (tensor<1x512x2x2xf32>, tensor<3xi64>) -> tensor<1x512x4xf32>
  %18 = "onnx.MatMul"(%17, %w) : (tensor<1x512x4xf32>, tensor<4x4xf32>) -> tensor<1x512x4xf32>
  %19 = "onnx.Add"(%18, %c1) : (tensor<1x512x4xf32>, tensor<4xf32>) -> tensor<1x512x4xf32>
  %20 = "onnx.Add"(%19, %x) : (tensor<1x512x4xf32>, tensor<1x512x4xf32>) -> tensor<1x512x4xf32>
  %21 = "onnx.LayerNormalization"(%20, %c7) : (tensor<1x512x4xf32>, tensor<4xf32>) -> tensor<1x512x4xf32>
  %22 = "onnx.MatMul"(%21, %w) : (tensor<1x512x4xf32>, tensor<4x4xf32>) -> tensor<1x512x4xf32>
  %23 = "onnx.Gather"(%22, %c8) <{axis = 1}> : (tensor<1x512x4xf32>, tensor<i64>) -> tensor<1x4xf32>
  return %23 : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__narrowest_axis_first(
// CHECK: "onnx.Slice"
// CHECK: "onnx.Transpose"
func.func @compute_only_what_is_read__narrowest_axis_first(%0: tensor<64x64xf32>) -> (tensor<32x1xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<0> : tensor<2xi64>
  %2 = onnx.Constant dense<[32, 1]> : tensor<2xi64>
  %3 = "onnx.Transpose"(%0) : (tensor<64x64xf32>) -> tensor<*xf32>
  %4 = "onnx.Slice"(%3, %1, %2) : (tensor<*xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<32x1xf32>
  onnx.Return %4 : tensor<32x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__index_is_an_input(
// CHECK: "onnx.Gather"(%x,
func.func @compute_only_what_is_read__index_is_an_input(%x: tensor<64x32xf32>, %w: tensor<32x32xf32>, %i: tensor<i64>) -> (tensor<32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %h = "onnx.MatMul"(%x, %w) : (tensor<64x32xf32>, tensor<32x32xf32>) -> tensor<64x32xf32>
  %y = "onnx.Gather"(%h, %i) : (tensor<64x32xf32>, tensor<i64>) -> tensor<32xf32>
  onnx.Return %y : tensor<32xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__constant_needs_no_slice(
// CHECK: "onnx.Slice"(%x,
func.func @compute_only_what_is_read__constant_needs_no_slice(%x: tensor<16x1xf32>, %z: tensor<1x1024xf32>) -> (tensor<1x1024xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c = onnx.Constant dense<[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0], [7.0], [8.0], [9.0], [10.0], [11.0], [12.0], [13.0], [14.0], [15.0], [16.0]]> : tensor<16x1xf32>
  %s = onnx.Constant dense<1> : tensor<1xi64>
  %e = onnx.Constant dense<2> : tensor<1xi64>
  %p = "onnx.Mul"(%x, %z) : (tensor<16x1xf32>, tensor<1x1024xf32>) -> tensor<16x1024xf32>
  %h = "onnx.Add"(%p, %c) : (tensor<16x1024xf32>, tensor<16x1xf32>) -> tensor<16x1024xf32>
  %y = "onnx.Slice"(%h, %s, %e) : (tensor<16x1024xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x1024xf32>
  onnx.Return %y : tensor<1x1024xf32>
}

// -----

// CHECK-LABEL: @no_compute_only_what_is_read__in_a_branch(
// CHECK: "onnx.MatMul"(%x,
func.func @no_compute_only_what_is_read__in_a_branch(%x: tensor<64x32xf32>, %w: tensor<32x32xf32>, %c: tensor<i1>, %z: tensor<1x32xf32>) -> (tensor<1x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %s = onnx.Constant dense<1> : tensor<1xi64>
  %e = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<64x32xf32>, tensor<32x32xf32>) -> tensor<64x32xf32>
  %y = "onnx.If"(%c) ({
    %u = "onnx.Slice"(%h, %s, %e) : (tensor<64x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x32xf32>
    onnx.Yield %u : tensor<1x32xf32>
  }, {
    %v = "onnx.Neg"(%z) : (tensor<1x32xf32>) -> tensor<1x32xf32>
    onnx.Yield %v : tensor<1x32xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "then_branch"}, {name = "else_branch"}]}>} : (tensor<i1>) -> tensor<1x32xf32>
  onnx.Return %y : tensor<1x32xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__users_read_other_indices(
// CHECK: "onnx.Exp"(%x)
// CHECK: "onnx.Gather"(%h,
func.func @compute_only_what_is_read__users_read_other_indices(%x: tensor<64x64xf32>) -> (tensor<3x64xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %i = onnx.Constant dense<[3, 0, 1]> : tensor<3xi64>
  %h = "onnx.Exp"(%x) : (tensor<64x64xf32>) -> tensor<64x64xf32>
  %t = "onnx.Transpose"(%h) : (tensor<64x64xf32>) -> tensor<64x64xf32>
  %p = "onnx.MatMul"(%h, %x) : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  %q = "onnx.Add"(%p, %t) : (tensor<64x64xf32>, tensor<64x64xf32>) -> tensor<64x64xf32>
  %y = "onnx.Gather"(%q, %i) : (tensor<64x64xf32>, tensor<3xi64>) -> tensor<3x64xf32>
  onnx.Return %y : tensor<3x64xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__cache_is_sliced(
// CHECK: "onnx.Attention"(%q,
// CHECK: "onnx.Slice"(%keys,
func.func @compute_only_what_is_read__cache_is_sliced(%q: tensor<16x2x8x4xf32>, %k: tensor<16x2x8x4xf32>, %p: tensor<16x2x8x4xf32>) -> (tensor<16x2x8x4xf32>, tensor<16x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %s = onnx.Constant dense<1> : tensor<1xi64>
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %0 = "onnx.NoValue"() {value} : () -> none
  %o, %keys, %values = "onnx.Attention"(%q, %k, %k, %0, %p, %p) : (tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>, none, tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>) -> (tensor<16x2x8x4xf32>, tensor<16x2x16x4xf32>, tensor<16x2x16x4xf32>)
  %t = "onnx.Tanh"(%keys) : (tensor<16x2x16x4xf32>) -> tensor<16x2x16x4xf32>
  %y = "onnx.Slice"(%t, %s, %a, %a) : (tensor<16x2x16x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<16x2x1x4xf32>
  onnx.Return %o, %y : tensor<16x2x8x4xf32>, tensor<16x2x1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__users_read_different_ends(
// CHECK: "onnx.Exp"(%x)
// CHECK: "onnx.Slice"(%h,
func.func @compute_only_what_is_read__users_read_different_ends(%x: tensor<8x2x?xf32>, %w: tensor<2x2x3xf32>, %v: tensor<2x2x2xf32>) -> (tensor<8x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %s = onnx.Constant dense<-1> : tensor<1xi64>
  %e = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Exp"(%x) : (tensor<8x2x?xf32>) -> tensor<8x2x?xf32>
  %c = "onnx.Conv"(%h, %w) : (tensor<8x2x?xf32>, tensor<2x2x3xf32>) -> tensor<8x2x?xf32>
  %d = "onnx.Conv"(%h, %v) : (tensor<8x2x?xf32>, tensor<2x2x2xf32>) -> tensor<8x2x?xf32>
  %t = "onnx.Add"(%c, %d) : (tensor<8x2x?xf32>, tensor<8x2x?xf32>) -> tensor<8x2x?xf32>
  %y = "onnx.Slice"(%t, %s, %e, %a) : (tensor<8x2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<8x2x1xf32>
  onnx.Return %y : tensor<8x2x1xf32>
}
