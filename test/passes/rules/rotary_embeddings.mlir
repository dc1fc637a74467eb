// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @recompose_rotary_embedding(
// CHECK-NEXT: "onnx.RotaryEmbedding"(%x, %c, %s) :
func.func @recompose_rotary_embedding(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %y : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__sizes_that_may_broadcast(
// CHECK: "onnx.Expand"(%x,
// CHECK: "onnx.RotaryEmbedding"
func.func @recompose_rotary_embedding__sizes_that_may_broadcast(%x: tensor<?x2x?x4xf32>, %a: tensor<?x?x2xf32>) -> (tensor<?x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %c3 = onnx.Constant dense<3> : tensor<1xi64>
  %c4 = onnx.Constant dense<4> : tensor<1xi64>
  %both = "onnx.Concat"(%a, %a) <{axis = -1}> : (tensor<?x?x2xf32>, tensor<?x?x2xf32>) -> tensor<?x?x4xf32>
  %c = "onnx.Cos"(%both) : (tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %s = "onnx.Sin"(%both) : (tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %cos = "onnx.Unsqueeze"(%c, %c0) : (tensor<?x?x4xf32>, tensor<1xi64>) -> tensor<?x1x?x4xf32>
  %sin = "onnx.Unsqueeze"(%s, %c0) : (tensor<?x?x4xf32>, tensor<1xi64>) -> tensor<?x1x?x4xf32>
  %lo = "onnx.Slice"(%x, %c1, %c2, %c3) : (tensor<?x2x?x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x2x?x2xf32>
  %hi = "onnx.Slice"(%x, %c2, %c4, %c3) : (tensor<?x2x?x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x2x?x2xf32>
  %n = "onnx.Neg"(%hi) : (tensor<?x2x?x2xf32>) -> tensor<?x2x?x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<?x2x?x2xf32>, tensor<?x2x?x2xf32>) -> tensor<?x2x?x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<?x2x?x4xf32>, tensor<?x1x?x4xf32>) -> tensor<?x2x?x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<?x2x?x4xf32>, tensor<?x1x?x4xf32>) -> tensor<?x2x?x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  return %y : tensor<?x2x?x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__broadcast_undone_by_merging_heads(
// CHECK: "onnx.RotaryEmbedding"(%h,
func.func @recompose_rotary_embedding__broadcast_undone_by_merging_heads(%h: tensor<?x?x8xf32>, %c: tensor<?x1x?x2xf32>, %w: tensor<8x8xf32>) -> (tensor<?x?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<-1> : tensor<1xi64>
  %s = "onnx.Sin"(%c) : (tensor<?x1x?x2xf32>) -> tensor<?x1x?x2xf32>
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<?x1x?x2xf32>, tensor<?x1x?x2xf32>) -> tensor<?x1x?x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<?x1x?x2xf32>, tensor<?x1x?x2xf32>) -> tensor<?x1x?x4xf32>
  %split = "onnx.Reshape"(%h, %c0) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %x = "onnx.Transpose"(%split) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x4xf32>) -> tensor<?x2x?x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<?x2x?x4xf32>) -> (tensor<?x2x?x2xf32>, tensor<?x2x?x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<?x2x?x2xf32>) -> tensor<?x2x?x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<?x2x?x2xf32>, tensor<?x2x?x2xf32>) -> tensor<?x2x?x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<?x2x?x4xf32>, tensor<?x1x?x4xf32>) -> tensor<?x2x?x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<?x2x?x4xf32>, tensor<?x1x?x4xf32>) -> tensor<?x2x?x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %t = "onnx.Transpose"(%y) <{perm = [0, 2, 1, 3]}> : (tensor<?x2x?x4xf32>) -> tensor<?x?x2x4xf32>
  %rows = "onnx.Shape"(%h) <{end = 2}> : (tensor<?x?x8xf32>) -> tensor<2xi64>
  %target = "onnx.Concat"(%rows, %c1) <{axis = 0}> : (tensor<2xi64>, tensor<1xi64>) -> tensor<3xi64>
  %merged = "onnx.Reshape"(%t, %target) : (tensor<?x?x2x4xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  %z = "onnx.MatMul"(%merged, %w) : (tensor<?x?x?xf32>, tensor<8x8xf32>) -> tensor<?x?x8xf32>
  return %z : tensor<?x?x8xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__table_of_signs(
// CHECK: "onnx.RotaryEmbedding"(%x,
func.func @recompose_rotary_embedding__table_of_signs(%x: tensor<2x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 3, 0, 1]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[-1.0, -1.0, 1.0, 1.0]> : tensor<4xf32>
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %swapped = "onnx.Gather"(%x, %c0) <{axis = 3}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x2x3x4xf32>
  %r = "onnx.Mul"(%swapped, %c1) : (tensor<2x2x3x4xf32>, tensor<4xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__constant_tables(
// CHECK: "onnx.RotaryEmbedding"(%x,
func.func @recompose_rotary_embedding__constant_tables(%x: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[-0.625, -0.375, -0.625, -0.375], [-0.125, 0.125, -0.125, 0.125], [0.375, 0.625, 0.375, 0.625]]> : tensor<3x4xf32>
  %c1 = onnx.Constant dense<[[0.375, 0.625, 0.375, 0.625], [0.875, 1.125, 0.875, 1.125], [1.375, 1.625, 1.375, 1.625]]> : tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %c0) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %c1) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__gathered_tables(
// CHECK: "onnx.RotaryEmbedding"(%x,
func.func @recompose_rotary_embedding__gathered_tables(%x: tensor<2x2x3x4xf32>, %ids: tensor<2x3xi64>, %end: tensor<1xi64>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<[0, 2, 1]> : tensor<3xi64>
  %c2 = onnx.Constant dense<[[-0.625, -0.375, -0.625, -0.375], [-0.125, 0.125, -0.125, 0.125], [0.375, 0.625, 0.375, 0.625], [0.875, -0.625, 0.875, -0.625]]> : tensor<4x4xf32>
  %c3 = onnx.Constant dense<0> : tensor<1xi64>
  %c4 = onnx.Constant dense<3> : tensor<1xi64>
  %c5 = onnx.Constant dense<[[0.375, 0.625, 0.375, 0.625], [0.875, 1.125, 0.875, 1.125], [1.375, 1.625, 1.375, 1.625]]> : tensor<3x4xf32>
  %c6 = onnx.Constant dense<1> : tensor<1xi64>
  %zero = "onnx.Mul"(%ids, %c0) : (tensor<2x3xi64>, tensor<i64>) -> tensor<2x3xi64>
  %rows = "onnx.Add"(%zero, %c1) : (tensor<2x3xi64>, tensor<3xi64>) -> tensor<2x3xi64>
  %all = "onnx.Slice"(%c2, %c3, %c4) : (tensor<4x4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3x4xf32>
  %c = "onnx.Gather"(%all, %rows) : (tensor<3x4xf32>, tensor<2x3xi64>) -> tensor<2x3x4xf32>
  %s = "onnx.Gather"(%c5, %rows) : (tensor<3x4xf32>, tensor<2x3xi64>) -> tensor<2x3x4xf32>
  %cos = "onnx.Unsqueeze"(%c, %c6) : (tensor<2x3x4xf32>, tensor<1xi64>) -> tensor<2x1x3x4xf32>
  %sin = "onnx.Unsqueeze"(%s, %c6) : (tensor<2x3x4xf32>, tensor<1xi64>) -> tensor<2x1x3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__backwards(
// CHECK: "onnx.RotaryEmbedding"(%x,
func.func @recompose_rotary_embedding__backwards(%x: tensor<2x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Sub"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__halves_apart(
// CHECK: "onnx.RotaryEmbedding"(%x,
func.func @recompose_rotary_embedding__halves_apart(%x: tensor<2x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %u, %v = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %uc = "onnx.Mul"(%u, %c) : (tensor<2x2x3x2xf32>, tensor<3x2xf32>) -> tensor<2x2x3x2xf32>
  %vs = "onnx.Mul"(%v, %s) : (tensor<2x2x3x2xf32>, tensor<3x2xf32>) -> tensor<2x2x3x2xf32>
  %us = "onnx.Mul"(%s, %u) : (tensor<3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %vc = "onnx.Mul"(%v, %c) : (tensor<2x2x3x2xf32>, tensor<3x2xf32>) -> tensor<2x2x3x2xf32>
  %re = "onnx.Sub"(%uc, %vs) : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %im = "onnx.Add"(%vc, %us) : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %y = "onnx.Concat"(%re, %im) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__complex_pairs(
// CHECK: "onnx.RotaryEmbedding"{{.*}}interleaved = 1{{.*}}num_heads = 2
func.func @recompose_rotary_embedding__complex_pairs(%x: tensor<2x3x2x4xf32>, %c: tensor<3x1x2xf32>, %s: tensor<3x1x2xf32>) -> (tensor<2x3x2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 3, 2, 2, 2]> : tensor<5xi64>
  %c1 = onnx.Constant dense<0> : tensor<i64>
  %c2 = onnx.Constant dense<1> : tensor<i64>
  %c3 = onnx.Constant dense<4> : tensor<1xi64>
  %c4 = onnx.Constant dense<[2, 3, 2, 4]> : tensor<4xi64>
  %pairs = "onnx.Reshape"(%x, %c0) : (tensor<2x3x2x4xf32>, tensor<5xi64>) -> tensor<2x3x2x2x2xf32>
  %u = "onnx.Gather"(%pairs, %c1) <{axis = 4}> : (tensor<2x3x2x2x2xf32>, tensor<i64>) -> tensor<2x3x2x2xf32>
  %v = "onnx.Gather"(%pairs, %c2) <{axis = 4}> : (tensor<2x3x2x2x2xf32>, tensor<i64>) -> tensor<2x3x2x2xf32>
  %uc = "onnx.Mul"(%u, %c) : (tensor<2x3x2x2xf32>, tensor<3x1x2xf32>) -> tensor<2x3x2x2xf32>
  %vs = "onnx.Mul"(%v, %s) : (tensor<2x3x2x2xf32>, tensor<3x1x2xf32>) -> tensor<2x3x2x2xf32>
  %us = "onnx.Mul"(%s, %u) : (tensor<3x1x2xf32>, tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32>
  %vc = "onnx.Mul"(%v, %c) : (tensor<2x3x2x2xf32>, tensor<3x1x2xf32>) -> tensor<2x3x2x2xf32>
  %re = "onnx.Sub"(%uc, %vs) : (tensor<2x3x2x2xf32>, tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32>
  %im = "onnx.Add"(%vc, %us) : (tensor<2x3x2x2xf32>, tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32>
  %a = "onnx.Unsqueeze"(%re, %c3) : (tensor<2x3x2x2xf32>, tensor<1xi64>) -> tensor<2x3x2x2x1xf32>
  %b = "onnx.Unsqueeze"(%im, %c3) : (tensor<2x3x2x2xf32>, tensor<1xi64>) -> tensor<2x3x2x2x1xf32>
  %both = "onnx.Concat"(%a, %b) <{axis = -1}> : (tensor<2x3x2x2x1xf32>, tensor<2x3x2x2x1xf32>) -> tensor<2x3x2x2x2xf32>
  %y = "onnx.Reshape"(%both, %c4) : (tensor<2x3x2x2x2xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  return %y : tensor<2x3x2x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__every_other_lane(
// CHECK: "onnx.RotaryEmbedding"(%x,{{.*}}interleaved = 1{{.*}}num_heads = 1
func.func @recompose_rotary_embedding__every_other_lane(%x: tensor<2x3x4xf32>, %c: tensor<3x2x1xf32>, %s: tensor<3x2x1xf32>) -> (tensor<2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[3, 2, 2]> : tensor<3xi64>
  %c1 = onnx.Constant dense<[1, 1, 2]> : tensor<3xi64>
  %c2 = onnx.Constant dense<[3, 4]> : tensor<2xi64>
  %c3 = onnx.Constant dense<0> : tensor<1xi64>
  %c4 = onnx.Constant dense<4> : tensor<1xi64>
  %c5 = onnx.Constant dense<2> : tensor<1xi64>
  %c6 = onnx.Constant dense<1> : tensor<1xi64>
  %c7 = onnx.Constant dense<3> : tensor<1xi64>
  %c8 = onnx.Constant dense<[2, 3, 4]> : tensor<3xi64>
  %cc = "onnx.Expand"(%c, %c0) : (tensor<3x2x1xf32>, tensor<3xi64>) -> tensor<3x2x2xf32>
  %ss = "onnx.Tile"(%s, %c1) : (tensor<3x2x1xf32>, tensor<3xi64>) -> tensor<3x2x2xf32>
  %cos = "onnx.Reshape"(%cc, %c2) : (tensor<3x2x2xf32>, tensor<2xi64>) -> tensor<3x4xf32>
  %sin = "onnx.Reshape"(%ss, %c2) : (tensor<3x2x2xf32>, tensor<2xi64>) -> tensor<3x4xf32>
  %u = "onnx.Slice"(%x, %c3, %c4, %c5, %c5) : (tensor<2x3x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x3x2xf32>
  %v = "onnx.Slice"(%x, %c6, %c4, %c5, %c5) : (tensor<2x3x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x3x2xf32>
  %n = "onnx.Neg"(%v) : (tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  %a = "onnx.Unsqueeze"(%n, %c7) : (tensor<2x3x2xf32>, tensor<1xi64>) -> tensor<2x3x2x1xf32>
  %b = "onnx.Unsqueeze"(%u, %c7) : (tensor<2x3x2xf32>, tensor<1xi64>) -> tensor<2x3x2x1xf32>
  %both = "onnx.Concat"(%a, %b) <{axis = -1}> : (tensor<2x3x2x1xf32>, tensor<2x3x2x1xf32>) -> tensor<2x3x2x2xf32>
  %r = "onnx.Reshape"(%both, %c8) : (tensor<2x3x2x2xf32>, tensor<3xi64>) -> tensor<2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__transposed_tables(
// CHECK: "onnx.RotaryEmbedding"(%x,
func.func @recompose_rotary_embedding__transposed_tables(%x: tensor<2x2x3x4xf32>, %c: tensor<3x1x2x2xf32>, %s: tensor<3x1x2x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cc = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x1x2x2xf32>, tensor<3x1x2x2xf32>) -> tensor<3x1x2x4xf32>
  %ss = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x1x2x2xf32>, tensor<3x1x2x2xf32>) -> tensor<3x1x2x4xf32>
  %cos = "onnx.Transpose"(%cc) <{perm = [2, 1, 0, 3]}> : (tensor<3x1x2x4xf32>) -> tensor<2x1x3x4xf32>
  %sin = "onnx.Transpose"(%ss) <{perm = [2, 1, 0, 3]}> : (tensor<3x1x2x4xf32>) -> tensor<2x1x3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__other_angles_in_each_half(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__other_angles_in_each_half(%x: tensor<2x2x3x4xf32>, %cos: tensor<3x4xf32>, %sin: tensor<3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__other_constants_in_each_half(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__other_constants_in_each_half(%x: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[-0.625, -0.375, -0.125, 0.125], [0.375, 0.625, 0.875, -0.625], [-0.375, -0.125, 0.125, 0.375]]> : tensor<3x4xf32>
  %c1 = onnx.Constant dense<[[0.375, 0.625, 0.375, 0.625], [0.875, 1.125, 0.875, 1.125], [1.375, 1.625, 1.375, 1.625]]> : tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %c0) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %c1) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__no_negation(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__no_negation(%x: tensor<2x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %r = "onnx.Concat"(%hi, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__angles_for_each_head(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__angles_for_each_head(%x: tensor<2x2x3x4xf32>, %c: tensor<2x3x2xf32>, %s: tensor<2x3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__halves_along_other_axes(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__halves_along_other_axes(%x: tensor<3x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<3x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[3, 1, 3, 2]> : tensor<4xi64>
  %a = "onnx.Unsqueeze"(%c, %c0) : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<3x1x1x2xf32>
  %aa = "onnx.Expand"(%a, %c1) : (tensor<3x1x1x2xf32>, tensor<4xi64>) -> tensor<3x1x3x2xf32>
  %bb = "onnx.Expand"(%c, %c1) : (tensor<3x2xf32>, tensor<4xi64>) -> tensor<3x1x3x2xf32>
  %cos = "onnx.Concat"(%aa, %bb) <{axis = -1}> : (tensor<3x1x3x2xf32>, tensor<3x1x3x2xf32>) -> tensor<3x1x3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<3x2x3x4xf32>) -> (tensor<3x2x3x2xf32>, tensor<3x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<3x2x3x2xf32>) -> tensor<3x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<3x2x3x2xf32>, tensor<3x2x3x2xf32>) -> tensor<3x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<3x2x3x4xf32>, tensor<3x1x3x4xf32>) -> tensor<3x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<3x2x3x4xf32>, tensor<3x4xf32>) -> tensor<3x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<3x2x3x4xf32>, tensor<3x2x3x4xf32>) -> tensor<3x2x3x4xf32>
  return %y : tensor<3x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__product_is_read(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__product_is_read(%x: tensor<2x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y, %p : tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__tables_of_two_shapes(
// CHECK: RotaryEmbedding
func.func @recompose_rotary_embedding__tables_of_two_shapes(%x: tensor<2x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<2x1x3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<2x1x3x2xf32>, tensor<2x1x3x2xf32>) -> tensor<2x1x3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__matrix(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__matrix(%x: tensor<3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<3x4xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__doubles(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__doubles(%x: tensor<2x2x3x4xf64>, %c: tensor<3x2xf64>, %s: tensor<3x2xf64>) -> (tensor<2x2x3x4xf64>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf64>, tensor<3x2xf64>) -> tensor<3x4xf64>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf64>, tensor<3x2xf64>) -> tensor<3x4xf64>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf64>) -> (tensor<2x2x3x2xf64>, tensor<2x2x3x2xf64>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf64>) -> tensor<2x2x3x2xf64>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf64>, tensor<2x2x3x2xf64>) -> tensor<2x2x3x4xf64>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf64>, tensor<3x4xf64>) -> tensor<2x2x3x4xf64>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf64>, tensor<3x4xf64>) -> tensor<2x2x3x4xf64>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf64>, tensor<2x2x3x4xf64>) -> tensor<2x2x3x4xf64>
  return %y : tensor<2x2x3x4xf64>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__older_opset(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__older_opset(%x: tensor<2x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 22}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_unrotated_lanes(
// CHECK: "onnx.RotaryEmbedding"{{.*}}rotary_embedding_dim = 4
// CHECK-NOT: Concat
func.func @absorb_unrotated_lanes(%x: tensor<1x2x3x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x2x3x6xf32>, tensor<2xi64>) -> (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>)
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x6xf32>
  return %y : tensor<1x2x3x6xf32>
}

// -----

// CHECK-LABEL: @absorb_unrotated_lanes__merged_heads(
// CHECK: "onnx.RotaryEmbedding"{{.*}}rotary_embedding_dim = 4
// CHECK-NOT: Concat
func.func @absorb_unrotated_lanes__merged_heads(%x: tensor<1x3x2x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x3x2x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1, 3, 8]> : tensor<3xi64>
  %c2 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %a, %b = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x3x2x6xf32>, tensor<2xi64>) -> (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>)
  %m = "onnx.Reshape"(%a, %c1) : (tensor<1x3x2x4xf32>, tensor<3xi64>) -> tensor<1x3x8xf32>
  %t = "onnx.RotaryEmbedding"(%m, %c, %s) <{num_heads = 2}> : (tensor<1x3x8xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x8xf32>
  %r = "onnx.Reshape"(%t, %c2) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>) -> tensor<1x3x2x6xf32>
  return %y : tensor<1x3x2x6xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__other_heads(
// CHECK: "onnx.Concat"
func.func @no_absorb_unrotated_lanes__other_heads(%x: tensor<1x3x2x6xf32>, %c: tensor<1x3x4xf32>, %s: tensor<1x3x4xf32>) -> (tensor<1x3x2x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1, 3, 8]> : tensor<3xi64>
  %c2 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %a, %b = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x3x2x6xf32>, tensor<2xi64>) -> (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>)
  %m = "onnx.Reshape"(%a, %c1) : (tensor<1x3x2x4xf32>, tensor<3xi64>) -> tensor<1x3x8xf32>
  %t = "onnx.RotaryEmbedding"(%m, %c, %s) <{num_heads = 1}> : (tensor<1x3x8xf32>, tensor<1x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x3x8xf32>
  %r = "onnx.Reshape"(%t, %c2) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>) -> tensor<1x3x2x6xf32>
  return %y : tensor<1x3x2x6xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__other_order(
// CHECK: "onnx.Concat"
func.func @no_absorb_unrotated_lanes__other_order(%x: tensor<1x2x3x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 4]> : tensor<2xi64>
  %b, %a = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x2x3x6xf32>, tensor<2xi64>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x4xf32>)
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x6xf32>
  return %y : tensor<1x2x3x6xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__odd_size(
// CHECK: "onnx.Concat"
func.func @no_absorb_unrotated_lanes__odd_size(%x: tensor<1x2x3x5xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x5xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 1]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x2x3x5xf32>, tensor<2xi64>) -> (tensor<1x2x3x4xf32>, tensor<1x2x3x1xf32>)
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x5xf32>
  return %y : tensor<1x2x3x5xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__other_axis(
// CHECK: "onnx.Concat"
func.func @no_absorb_unrotated_lanes__other_axis(%x: tensor<1x6x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x6x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c0) <{axis = 1}> : (tensor<1x6x3x4xf32>, tensor<2xi64>) -> (tensor<1x4x3x4xf32>, tensor<1x2x3x4xf32>)
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) : (tensor<1x4x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = 1}> : (tensor<1x4x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x6x3x4xf32>
  return %y : tensor<1x6x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__rotation_is_read(
// CHECK: "onnx.Concat"
func.func @no_absorb_unrotated_lanes__rotation_is_read(%x: tensor<1x2x3x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x6xf32>, tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x2x3x6xf32>, tensor<2xi64>) -> (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>)
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x6xf32>
  return %y, %r : tensor<1x2x3x6xf32>, tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__unrelated_rest(
// CHECK: "onnx.Concat"
func.func @no_absorb_unrotated_lanes__unrelated_rest(%a: tensor<1x2x3x4xf32>, %b: tensor<1x2x3x2xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x6xf32>
  return %y : tensor<1x2x3x6xf32>
}

// -----

// CHECK-LABEL: @rotate_before_head_split(
// CHECK: "onnx.RotaryEmbedding"(%x, %c, %s) <{num_heads = 2
func.func @rotate_before_head_split(%x: tensor<1x3x8xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %v = "onnx.Reshape"(%x, %c0) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %t = "onnx.Transpose"(%v) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x2x4xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.RotaryEmbedding"(%t, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %y : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_rotate_before_head_split__not_a_split(
// CHECK: "onnx.RotaryEmbedding"(%t,
func.func @no_rotate_before_head_split__not_a_split(%x: tensor<1x6x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %v = "onnx.Reshape"(%x, %c0) : (tensor<1x6x4xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %t = "onnx.Transpose"(%v) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x2x4xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.RotaryEmbedding"(%t, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %y : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_rotate_before_head_split__heads_are_read(
// CHECK: "onnx.RotaryEmbedding"(%t,
func.func @no_rotate_before_head_split__heads_are_read(%x: tensor<1x3x8xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %v = "onnx.Reshape"(%x, %c0) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %t = "onnx.Transpose"(%v) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x2x4xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.RotaryEmbedding"(%t, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %y, %t : tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_rotate_before_head_split__other_transpose(
// CHECK: "onnx.RotaryEmbedding"(%t,
func.func @no_rotate_before_head_split__other_transpose(%x: tensor<1x4x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 4, 2, 3]> : tensor<4xi64>
  %v = "onnx.Reshape"(%x, %c0) : (tensor<1x4x6xf32>, tensor<4xi64>) -> tensor<1x4x2x3xf32>
  %t = "onnx.Transpose"(%v) <{perm = [0, 2, 3, 1]}> : (tensor<1x4x2x3xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.RotaryEmbedding"(%t, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %y : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__broadcast_by_an_expand(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__broadcast_by_an_expand(%x: tensor<1x2x3x4xf32>, %c: tensor<3x2xf32>, %s: tensor<3x2xf32>, %like: tensor<?xf32>) -> (tensor<?x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<3xi64>
  %batch = "onnx.Shape"(%like) : (tensor<?xf32>) -> tensor<1xi64>
  %target = "onnx.Concat"(%batch, %c0) <{axis = 0}> : (tensor<1xi64>, tensor<3xi64>) -> tensor<4xi64>
  %wide = "onnx.Expand"(%c, %target) : (tensor<3x2xf32>, tensor<4xi64>) -> tensor<?x?x3x2xf32>
  %cos = "onnx.Concat"(%wide, %wide) <{axis = -1}> : (tensor<?x?x3x2xf32>, tensor<?x?x3x2xf32>) -> tensor<?x?x3x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<1x2x3x4xf32>, tensor<?x?x3x4xf32>) -> tensor<?x2x3x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<1x2x3x4xf32>, tensor<3x4xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<?x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  return %y : tensor<?x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__table_joined_along_the_rows(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__table_joined_along_the_rows(%x: tensor<2x2x4x4xf32>, %c: tensor<2x4xf32>, %s: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = 0}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__table_tiled_along_the_rows(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__table_tiled_along_the_rows(%x: tensor<2x2x4x4xf32>, %c: tensor<2x2xf32>, %s: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<2xi64>
  %cos = "onnx.Tile"(%c, %c0) : (tensor<2x2xf32>, tensor<2xi64>) -> tensor<4x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__rows_and_lanes_swapped(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__rows_and_lanes_swapped(%x: tensor<2x2x4x4xf32>, %c: tensor<4x2xf32>, %s: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %d = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %cos = "onnx.Transpose"(%d) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__rows_and_lanes_regrouped(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__rows_and_lanes_regrouped(%x: tensor<2x2x4x4xf32>, %c: tensor<2x4xf32>, %s: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<4> : tensor<2xi64>
  %d = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x8xf32>
  %cos = "onnx.Reshape"(%d, %c0) : (tensor<2x8xf32>, tensor<2xi64>) -> tensor<4x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__halves_from_other_rows(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__halves_from_other_rows(%x: tensor<2x2x4x4xf32>, %c: tensor<8x2xf32>, %s: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %a, %b = "onnx.Split"(%c) <{axis = 0, num_outputs = 2}> : (tensor<8x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>)
  %cos = "onnx.Concat"(%a, %b) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__scaled_halves(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__scaled_halves(%x: tensor<2x2x4x4xf32>, %c: tensor<4x2xf32>, %s: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %d = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %cos = "onnx.Mul"(%d, %c0) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__signs_that_differ_between_rows(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__signs_that_differ_between_rows(%x: tensor<2x2x4x4xf32>, %c: tensor<4x2xf32>, %s: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[1.0, 1.0, -1.0, -1.0], [1.0, 1.0, 1.0, 1.0], [1.0, 1.0, 1.0, 1.0], [1.0, 1.0, 1.0, 1.0]]> : tensor<4x4xf32>
  %d = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %cos = "onnx.Mul"(%d, %c0) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__scaled_tables(
// CHECK: RotaryEmbedding
func.func @recompose_rotary_embedding__scaled_tables(%x: tensor<2x2x4x4xf32>, %a: tensor<4x2xf32>) -> (tensor<2x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1.25> : tensor<f32>
  %c1 = onnx.Constant dense<0.8> : tensor<f32>
  %d = "onnx.Concat"(%a, %a) <{axis = -1}> : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  %c = "onnx.Cos"(%d) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %s = "onnx.Sin"(%d) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %cos = "onnx.Mul"(%c, %c0) : (tensor<4x4xf32>, tensor<f32>) -> tensor<4x4xf32>
  %sin = "onnx.Div"(%s, %c1) : (tensor<4x4xf32>, tensor<f32>) -> tensor<4x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x4x4xf32>) -> (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<2x2x4x2xf32>) -> tensor<2x2x4x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<2x2x4x2xf32>, tensor<2x2x4x2xf32>) -> tensor<2x2x4x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<2x2x4x4xf32>, tensor<4x4xf32>) -> tensor<2x2x4x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  return %y : tensor<2x2x4x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__permuted_angles(
// CHECK: "onnx.RotaryEmbedding"(%x,
func.func @recompose_rotary_embedding__permuted_angles(%x: tensor<1x2x3x6xf32>, %c: tensor<3x3xf32>, %s: tensor<3x3xf32>) -> (tensor<1x2x3x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 1, 0, 2, 1, 0]> : tensor<6xi64>
  %cos = "onnx.Gather"(%c, %c0) <{axis = 1}> : (tensor<3x3xf32>, tensor<6xi64>) -> tensor<3x6xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x6xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x6xf32>) -> (tensor<1x2x3x3xf32>, tensor<1x2x3x3xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<1x2x3x3xf32>, tensor<1x2x3x3xf32>) -> tensor<1x2x3x6xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<1x2x3x6xf32>, tensor<3x6xf32>) -> tensor<1x2x3x6xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<1x2x3x6xf32>, tensor<3x6xf32>) -> tensor<1x2x3x6xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<1x2x3x6xf32>, tensor<1x2x3x6xf32>) -> tensor<1x2x3x6xf32>
  return %y : tensor<1x2x3x6xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__unknown_number_of_heads(
// CHECK-NOT: RotaryEmbedding
func.func @no_recompose_rotary_embedding__unknown_number_of_heads(%x: tensor<1x3x?x4xf32>, %c: tensor<3x1x2xf32>, %s: tensor<3x1x2xf32>) -> (tensor<1x3x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cos = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<3x1x2xf32>, tensor<3x1x2xf32>) -> tensor<3x1x4xf32>
  %sin = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<3x1x2xf32>, tensor<3x1x2xf32>) -> tensor<3x1x4xf32>
  %lo, %hi = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x3x?x4xf32>) -> (tensor<1x3x?x2xf32>, tensor<1x3x?x2xf32>)
  %n = "onnx.Neg"(%hi) : (tensor<1x3x?x2xf32>) -> tensor<1x3x?x2xf32>
  %r = "onnx.Concat"(%n, %lo) <{axis = -1}> : (tensor<1x3x?x2xf32>, tensor<1x3x?x2xf32>) -> tensor<1x3x?x4xf32>
  %p = "onnx.Mul"(%x, %cos) : (tensor<1x3x?x4xf32>, tensor<3x1x4xf32>) -> tensor<1x3x?x4xf32>
  %q = "onnx.Mul"(%r, %sin) : (tensor<1x3x?x4xf32>, tensor<3x1x4xf32>) -> tensor<1x3x?x4xf32>
  %y = "onnx.Add"(%p, %q) : (tensor<1x3x?x4xf32>, tensor<1x3x?x4xf32>) -> tensor<1x3x?x4xf32>
  return %y : tensor<1x3x?x4xf32>
}

// -----

// CHECK-LABEL: @no_rotate_before_head_split__no_reshape(
// CHECK: "onnx.RotaryEmbedding"(%t,
func.func @no_rotate_before_head_split__no_reshape(%x: tensor<1x3x2x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%x) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x2x4xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.RotaryEmbedding"(%t, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %y : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_unrotated_lanes__stated_heads(
// CHECK: "onnx.RotaryEmbedding"(%x,{{.*}}rotary_embedding_dim = 4
func.func @absorb_unrotated_lanes__stated_heads(%x: tensor<1x2x3x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x2x3x6xf32>, tensor<2xi64>) -> (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>)
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) <{num_heads = 2}> : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x6xf32>
  return %y : tensor<1x2x3x6xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__every_other_lane(
// CHECK: "onnx.Concat"
func.func @no_absorb_unrotated_lanes__every_other_lane(%x: tensor<1x2x3x8xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x6xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %c1 = onnx.Constant dense<8> : tensor<1xi64>
  %c2 = onnx.Constant dense<3> : tensor<1xi64>
  %c3 = onnx.Constant dense<2> : tensor<1xi64>
  %c4 = onnx.Constant dense<4> : tensor<1xi64>
  %a = "onnx.Slice"(%x, %c0, %c1, %c2, %c3) : (tensor<1x2x3x8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x3x4xf32>
  %b = "onnx.Slice"(%x, %c4, %c1, %c2, %c3) : (tensor<1x2x3x8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x3x2xf32>
  %r = "onnx.RotaryEmbedding"(%a, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  %y = "onnx.Concat"(%r, %b) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x6xf32>
  return %y : tensor<1x2x3x6xf32>
}
