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

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__integers(
func.func @no_recompose_rotary_embedding__integers(%x: tensor<1x2x3x4xi64>, %c: tensor<1x3x2xi64>, %s: tensor<1x3x2xi64>) -> (tensor<1x2x3x4xi64>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x3x2xi64>, tensor<1x3x2xi64>) -> tensor<1x3x4xi64>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xi64>, tensor<1x3x2xi64>) -> tensor<1x3x4xi64>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x4xi64>, tensor<1x3x4xi64>) -> tensor<1x2x3x4xi64>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xi64>) -> (tensor<1x2x3x2xi64>, tensor<1x2x3x2xi64>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x2xi64>) -> tensor<1x2x3x2xi64>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x2xi64>, tensor<1x2x3x2xi64>) -> tensor<1x2x3x4xi64>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x4xi64>, tensor<1x3x4xi64>) -> tensor<1x2x3x4xi64>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x4xi64>, tensor<1x2x3x4xi64>) -> tensor<1x2x3x4xi64>
  return %7 : tensor<1x2x3x4xi64>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__angles_in_any_order(
// CHECK: onnx.RotaryEmbedding
func.func @recompose_rotary_embedding__angles_in_any_order(%x: tensor<1x2x3x8xf32>, %c: tensor<1x3x4xf32>, %s: tensor<1x3x4xf32>) -> (tensor<1x2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 1, 3, 2, 0, 1, 3, 2]> : tensor<8xi64>
  %0 = "onnx.Gather"(%c, %c0) <{axis = -1}> : (tensor<1x3x4xf32>, tensor<8xi64>) -> tensor<1x3x8xf32>
  %1 = "onnx.Gather"(%s, %c0) <{axis = -1}> : (tensor<1x3x4xf32>, tensor<8xi64>) -> tensor<1x3x8xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x8xf32>, tensor<1x3x8xf32>) -> tensor<1x2x3x8xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x8xf32>) -> (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x8xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x8xf32>, tensor<1x3x8xf32>) -> tensor<1x2x3x8xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x8xf32>, tensor<1x2x3x8xf32>) -> tensor<1x2x3x8xf32>
  return %7 : tensor<1x2x3x8xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__one_angle_for_all(
// CHECK: onnx.RotaryEmbedding
func.func @recompose_rotary_embedding__one_angle_for_all(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x1xf32>, %s: tensor<1x3x1xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Mul"(%x, %c) : (tensor<1x2x3x4xf32>, tensor<1x3x1xf32>) -> tensor<1x2x3x4xf32>
  %r1_0, %r1_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %2 = "onnx.Neg"(%r1_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %3 = "onnx.Concat"(%2, %r1_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %4 = "onnx.Mul"(%3, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x1xf32>) -> tensor<1x2x3x4xf32>
  %5 = "onnx.Add"(%0, %4) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %5 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__open_width(
func.func @no_recompose_rotary_embedding__open_width(%x: tensor<1x2x3x?xf32>, %c: tensor<1xf32>, %s: tensor<1xf32>) -> (tensor<1x2x3x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Mul"(%x, %c) : (tensor<1x2x3x?xf32>, tensor<1xf32>) -> tensor<1x2x3x?xf32>
  %1 = "onnx.Neg"(%x) : (tensor<1x2x3x?xf32>) -> tensor<1x2x3x?xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<1x2x3x?xf32>, tensor<1xf32>) -> tensor<1x2x3x?xf32>
  %3 = "onnx.Add"(%0, %2) : (tensor<1x2x3x?xf32>, tensor<1x2x3x?xf32>) -> tensor<1x2x3x?xf32>
  return %3 : tensor<1x2x3x?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__empty_rows(
func.func @no_recompose_rotary_embedding__empty_rows(%x: tensor<1x2x3x0xf32>, %c: tensor<1xf32>, %s: tensor<1xf32>) -> (tensor<1x2x3x0xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Mul"(%x, %c) : (tensor<1x2x3x0xf32>, tensor<1xf32>) -> tensor<1x2x3x0xf32>
  %1 = "onnx.Neg"(%x) : (tensor<1x2x3x0xf32>) -> tensor<1x2x3x0xf32>
  %2 = "onnx.Mul"(%1, %s) : (tensor<1x2x3x0xf32>, tensor<1xf32>) -> tensor<1x2x3x0xf32>
  %3 = "onnx.Add"(%0, %2) : (tensor<1x2x3x0xf32>, tensor<1x2x3x0xf32>) -> tensor<1x2x3x0xf32>
  return %3 : tensor<1x2x3x0xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__rows_are_too_long(
func.func @no_recompose_rotary_embedding__rows_are_too_long(%x: tensor<1x1x1x2050xf32>, %c: tensor<1x1x1025xf32>, %s: tensor<1x1x1025xf32>) -> (tensor<1x1x1x2050xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x1x1025xf32>, tensor<1x1x1025xf32>) -> tensor<1x1x2050xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x1x1025xf32>, tensor<1x1x1025xf32>) -> tensor<1x1x2050xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x1x1x2050xf32>, tensor<1x1x2050xf32>) -> tensor<1x1x1x2050xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x1x1x2050xf32>) -> (tensor<1x1x1x1025xf32>, tensor<1x1x1x1025xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x1x1x1025xf32>) -> tensor<1x1x1x1025xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x1x1x1025xf32>, tensor<1x1x1x1025xf32>) -> tensor<1x1x1x2050xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x1x1x2050xf32>, tensor<1x1x2050xf32>) -> tensor<1x1x1x2050xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x1x1x2050xf32>, tensor<1x1x1x2050xf32>) -> tensor<1x1x1x2050xf32>
  return %7 : tensor<1x1x1x2050xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__products_of_products(
func.func @no_recompose_rotary_embedding__products_of_products(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %r0_0, %r0_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %1 = "onnx.Mul"(%r0_0, %c) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %2 = "onnx.Mul"(%r0_1, %s) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %3 = "onnx.Sub"(%1, %2) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %4 = "onnx.Mul"(%r0_0, %c) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Neg"(%4) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %6 = "onnx.Mul"(%r0_1, %s) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %7 = "onnx.Mul"(%5, %6) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %8 = "onnx.Mul"(%r0_1, %r0_1) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %9 = "onnx.Add"(%7, %8) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %10 = "onnx.Concat"(%3, %9) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %10 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__tiled_rows(
func.func @no_recompose_rotary_embedding__tiled_rows(%x: tensor<1x2x4x4xf32>, %c: tensor<1x4x2xf32>, %s: tensor<1x4x2xf32>) -> (tensor<1x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[1, 2, 1]> : tensor<3xi64>
  %r0_0, %r0_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x4x4xf32>) -> (tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>)
  %1 = "onnx.Mul"(%r0_0, %c) : (tensor<1x2x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x2x4x2xf32>
  %2 = "onnx.Mul"(%r0_1, %s) : (tensor<1x2x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x2x4x2xf32>
  %3 = "onnx.Sub"(%1, %2) : (tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>) -> tensor<1x2x4x2xf32>
  %4 = "onnx.Mul"(%r0_0, %s) : (tensor<1x2x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x2x4x2xf32>
  %5 = "onnx.Slice"(%c, %c0, %c1, %c2) : (tensor<1x4x2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x2xf32>
  %6 = "onnx.Tile"(%5, %c3) : (tensor<1x2x2xf32>, tensor<3xi64>) -> tensor<1x4x2xf32>
  %7 = "onnx.Mul"(%r0_1, %6) : (tensor<1x2x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x2x4x2xf32>
  %8 = "onnx.Add"(%4, %7) : (tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>) -> tensor<1x2x4x2xf32>
  %9 = "onnx.Concat"(%3, %8) <{axis = -1}> : (tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>) -> tensor<1x2x4x4xf32>
  return %9 : tensor<1x2x4x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__table_tiled_along_the_rows_and_cut(
// CHECK: onnx.RotaryEmbedding
func.func @recompose_rotary_embedding__table_tiled_along_the_rows_and_cut(%x: tensor<1x2x4x4xf32>, %c: tensor<1x2x2xf32>, %s: tensor<1x4x2xf32>) -> (tensor<1x2x4x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 2, 1]> : tensor<3xi64>
  %0 = "onnx.Tile"(%c, %c0) : (tensor<1x2x2xf32>, tensor<3xi64>) -> tensor<1x4x2xf32>
  %1 = "onnx.Concat"(%0, %0) <{axis = -1}> : (tensor<1x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x4x4xf32>
  %2 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x4x4xf32>
  %3 = "onnx.Mul"(%x, %1) : (tensor<1x2x4x4xf32>, tensor<1x4x4xf32>) -> tensor<1x2x4x4xf32>
  %r4_0, %r4_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x4x4xf32>) -> (tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>)
  %5 = "onnx.Neg"(%r4_1) : (tensor<1x2x4x2xf32>) -> tensor<1x2x4x2xf32>
  %6 = "onnx.Concat"(%5, %r4_0) <{axis = -1}> : (tensor<1x2x4x2xf32>, tensor<1x2x4x2xf32>) -> tensor<1x2x4x4xf32>
  %7 = "onnx.Mul"(%6, %2) : (tensor<1x2x4x4xf32>, tensor<1x4x4xf32>) -> tensor<1x2x4x4xf32>
  %8 = "onnx.Add"(%3, %7) : (tensor<1x2x4x4xf32>, tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>
  return %8 : tensor<1x2x4x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__lanes_from_open_rows(
func.func @no_recompose_rotary_embedding__lanes_from_open_rows(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x?xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 1, 1, 0]> : tensor<4xi64>
  %0 = "onnx.Gather"(%c, %c0) <{axis = -1}> : (tensor<1x3x?xf32>, tensor<4xi64>) -> tensor<1x3x4xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %7 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__table_cut_on_two_axes(
func.func @no_recompose_rotary_embedding__table_cut_on_two_axes(%x: tensor<1x2x3x4xf32>, %c: tensor<1x5x6xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<2xi64>
  %c1 = onnx.Constant dense<[3, 4]> : tensor<2xi64>
  %c2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %0 = "onnx.Slice"(%c, %c0, %c1, %c2) : (tensor<1x5x6xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x3x4xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %7 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__tables_viewed_with_unit_axes(
// CHECK: onnx.RotaryEmbedding
func.func @recompose_rotary_embedding__tables_viewed_with_unit_axes(%x: tensor<2x2x3x4xf32>, %c: tensor<2x3x2xf32>, %s: tensor<2x3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 1, 3, 4]> : tensor<4xi64>
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x4xf32>
  %1 = "onnx.Reshape"(%0, %c0) : (tensor<2x3x4xf32>, tensor<4xi64>) -> tensor<2x1x3x4xf32>
  %2 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<2x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x4xf32>
  %3 = "onnx.Reshape"(%2, %c0) : (tensor<2x3x4xf32>, tensor<4xi64>) -> tensor<2x1x3x4xf32>
  %4 = "onnx.Mul"(%x, %1) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %r5_0, %r5_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %6 = "onnx.Neg"(%r5_1) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %7 = "onnx.Concat"(%6, %r5_0) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %8 = "onnx.Mul"(%7, %3) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %9 = "onnx.Add"(%4, %8) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %9 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__halves_scaled_apart(
func.func @no_recompose_rotary_embedding__halves_scaled_apart(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %1 = "onnx.Mul"(%0, %c0) : (tensor<1x3x4xf32>, tensor<4xf32>) -> tensor<1x3x4xf32>
  %2 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %3 = "onnx.Mul"(%x, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %r4_0, %r4_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %5 = "onnx.Neg"(%r4_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %6 = "onnx.Concat"(%5, %r4_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %7 = "onnx.Mul"(%6, %2) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %8 = "onnx.Add"(%3, %7) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %8 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__rows_of_signs(
func.func @no_recompose_rotary_embedding__rows_of_signs(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[1.0, 1.0, -1.0, -1.0], [1.0, 1.0, 1.0, 1.0], [1.0, 1.0, 1.0, 1.0]]> : tensor<3x4xf32>
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %1 = "onnx.Mul"(%0, %c0) : (tensor<1x3x4xf32>, tensor<3x4xf32>) -> tensor<1x3x4xf32>
  %2 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %3 = "onnx.Mul"(%x, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %r4_0, %r4_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %5 = "onnx.Neg"(%r4_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %6 = "onnx.Concat"(%5, %r4_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %7 = "onnx.Mul"(%6, %2) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %8 = "onnx.Add"(%3, %7) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %8 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__merged_rotation_is_read(
func.func @no_absorb_unrotated_lanes__merged_rotation_is_read(%x: tensor<1x3x2x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x3x2x6xf32>, tensor<1x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1, 3, 8]> : tensor<3xi64>
  %c2 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %r0_0, %r0_1 = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x3x2x6xf32>, tensor<2xi64>) -> (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>)
  %1 = "onnx.Reshape"(%r0_0, %c1) : (tensor<1x3x2x4xf32>, tensor<3xi64>) -> tensor<1x3x8xf32>
  %2 = "onnx.RotaryEmbedding"(%1, %c, %s) <{num_heads = 2}> : (tensor<1x3x8xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x8xf32>
  %3 = "onnx.Reshape"(%2, %c2) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %4 = "onnx.Concat"(%3, %r0_1) <{axis = -1}> : (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>) -> tensor<1x3x2x6xf32>
  return %4, %2 : tensor<1x3x2x6xf32>, tensor<1x3x8xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__view_is_read(
func.func @no_absorb_unrotated_lanes__view_is_read(%x: tensor<1x3x2x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x3x2x6xf32>, tensor<1x3x2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1, 3, 8]> : tensor<3xi64>
  %c2 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %r0_0, %r0_1 = "onnx.Split"(%x, %c0) <{axis = 3}> : (tensor<1x3x2x6xf32>, tensor<2xi64>) -> (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>)
  %1 = "onnx.Reshape"(%r0_0, %c1) : (tensor<1x3x2x4xf32>, tensor<3xi64>) -> tensor<1x3x8xf32>
  %2 = "onnx.RotaryEmbedding"(%1, %c, %s) <{num_heads = 2}> : (tensor<1x3x8xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x8xf32>
  %3 = "onnx.Reshape"(%2, %c2) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %4 = "onnx.Concat"(%3, %r0_1) <{axis = -1}> : (tensor<1x3x2x4xf32>, tensor<1x3x2x2xf32>) -> tensor<1x3x2x6xf32>
  return %4, %3 : tensor<1x3x2x6xf32>, tensor<1x3x2x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__joined_along_the_heads(
func.func @no_absorb_unrotated_lanes__joined_along_the_heads(%x: tensor<1x6x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x6x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %r0_0, %r0_1 = "onnx.Split"(%x, %c0) <{axis = 1}> : (tensor<1x6x3x4xf32>, tensor<2xi64>) -> (tensor<1x4x3x4xf32>, tensor<1x2x3x4xf32>)
  %1 = "onnx.RotaryEmbedding"(%r0_0, %c, %s) : (tensor<1x4x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x4x3x4xf32>
  %2 = "onnx.Concat"(%1, %r0_1) <{axis = 1}> : (tensor<1x4x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x6x3x4xf32>
  return %2 : tensor<1x6x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_unrotated_lanes__cut_along_the_heads(
func.func @no_absorb_unrotated_lanes__cut_along_the_heads(%x: tensor<1x8x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x4x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<4> : tensor<2xi64>
  %r0_0, %r0_1 = "onnx.Split"(%x, %c0) <{axis = 1}> : (tensor<1x8x3x4xf32>, tensor<2xi64>) -> (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>)
  %1 = "onnx.RotaryEmbedding"(%r0_0, %c, %s) : (tensor<1x4x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x4x3x4xf32>
  %2 = "onnx.Concat"(%1, %r0_1) <{axis = -1}> : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x8xf32>
  return %2 : tensor<1x4x3x8xf32>
}

// -----

// NOT-RUNNABLE: it needs rows of at least 4
// CHECK-LABEL: @no_absorb_unrotated_lanes__open_rest(
func.func @no_absorb_unrotated_lanes__open_rest(%x: tensor<1x2x3x?xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[4]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[3]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[4611686018427387904]> : tensor<1xi64>
  %0 = "onnx.Slice"(%x, %c0, %c1, %c2) : (tensor<1x2x3x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x3x?xf32>
  %1 = "onnx.RotaryEmbedding"(%0, %c, %s) : (tensor<1x2x3x?xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x?xf32>
  %2 = "onnx.Slice"(%x, %c1, %c3, %c2) : (tensor<1x2x3x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x3x?xf32>
  %3 = "onnx.Concat"(%1, %2) <{axis = -1}> : (tensor<1x2x3x?xf32>, tensor<1x2x3x?xf32>) -> tensor<1x2x3x?xf32>
  return %3 : tensor<1x2x3x?xf32>
}

// -----

// NOT-RUNNABLE: it needs rows of at least 4
// CHECK-LABEL: @no_absorb_unrotated_lanes__open_rest_of_a_split(
func.func @no_absorb_unrotated_lanes__open_rest_of_a_split(%x: tensor<1x2x3x?xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<4> : tensor<i64>
  %c1 = onnx.Constant dense<[4]> : tensor<1xi64>
  %0 = "onnx.Shape"(%x) <{start = 3}> : (tensor<1x2x3x?xf32>) -> tensor<1xi64>
  %1 = "onnx.Sub"(%0, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %2 = "onnx.Concat"(%c1, %1) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %r3_0, %r3_1 = "onnx.Split"(%x, %2) <{axis = 3}> : (tensor<1x2x3x?xf32>, tensor<2xi64>) -> (tensor<1x2x3x?xf32>, tensor<1x2x3x?xf32>)
  %4 = "onnx.RotaryEmbedding"(%r3_0, %c, %s) : (tensor<1x2x3x?xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x?xf32>
  %5 = "onnx.Concat"(%4, %r3_1) <{axis = -1}> : (tensor<1x2x3x?xf32>, tensor<1x2x3x?xf32>) -> tensor<1x2x3x?xf32>
  return %5 : tensor<1x2x3x?xf32>
}

// -----

// NOT-RUNNABLE: the tables fit only one width
// CHECK-LABEL: @no_absorb_unrotated_lanes__open_front(
func.func @no_absorb_unrotated_lanes__open_front(%x: tensor<1x2x3x6xf32>, %c: tensor<1x3x1xf32>, %s: tensor<1x3x1xf32>, %n: tensor<?xf32>) -> (tensor<*xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<6> : tensor<i64>
  %0 = "onnx.Shape"(%n) : (tensor<?xf32>) -> tensor<1xi64>
  %1 = "onnx.Shape"(%n) : (tensor<?xf32>) -> tensor<1xi64>
  %2 = "onnx.Sub"(%c0, %1) : (tensor<i64>, tensor<1xi64>) -> tensor<1xi64>
  %3 = "onnx.Concat"(%0, %2) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %r4_0, %r4_1 = "onnx.Split"(%x, %3) <{axis = 3}> : (tensor<1x2x3x6xf32>, tensor<2xi64>) -> (tensor<*xf32>, tensor<*xf32>)
  %5 = "onnx.RotaryEmbedding"(%r4_0, %c, %s) : (tensor<*xf32>, tensor<1x3x1xf32>, tensor<1x3x1xf32>) -> tensor<*xf32>
  %6 = "onnx.Concat"(%5, %r4_1) <{axis = -1}> : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %6 : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: three axes need a number of heads
// CHECK-LABEL: @no_absorb_unrotated_lanes__heads_are_not_stated(
func.func @no_absorb_unrotated_lanes__heads_are_not_stated(%x: tensor<1x3x6xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<*xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 2]> : tensor<2xi64>
  %r0_0, %r0_1 = "onnx.Split"(%x, %c0) <{axis = 2}> : (tensor<1x3x6xf32>, tensor<2xi64>) -> (tensor<1x3x4xf32>, tensor<1x3x2xf32>)
  %1 = "onnx.RotaryEmbedding"(%r0_0, %c, %s) : (tensor<1x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<*xf32>
  %2 = "onnx.Concat"(%1, %r0_1) <{axis = -1}> : (tensor<*xf32>, tensor<1x3x2xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_rotate_before_head_split__split_is_read(
func.func @no_rotate_before_head_split__split_is_read(%x: tensor<1x3x8xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>, tensor<1x3x2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 3, 2, 4]> : tensor<4xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x2x4xf32>) -> tensor<1x2x3x4xf32>
  %2 = "onnx.RotaryEmbedding"(%1, %c, %s) : (tensor<1x2x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %2, %0 : tensor<1x2x3x4xf32>, tensor<1x3x2x4xf32>
}

// -----

// CHECK-LABEL: @no_rotate_before_head_split__open_number_of_heads(
func.func @no_rotate_before_head_split__open_number_of_heads(%x: tensor<1x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>, %n: tensor<?xf32>) -> (tensor<1x?x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<2xi64>
  %c1 = onnx.Constant dense<[1, 3, -1, 4]> : tensor<4xi64>
  %0 = "onnx.Shape"(%n) : (tensor<?xf32>) -> tensor<1xi64>
  %1 = "onnx.Concat"(%c0, %0) <{axis = 0}> : (tensor<2xi64>, tensor<1xi64>) -> tensor<3xi64>
  %2 = "onnx.Tile"(%x, %1) : (tensor<1x3x4xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  %3 = "onnx.Reshape"(%2, %c1) : (tensor<?x?x?xf32>, tensor<4xi64>) -> tensor<1x3x?x4xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x?x4xf32>) -> tensor<1x?x3x4xf32>
  %5 = "onnx.RotaryEmbedding"(%4, %c, %s) : (tensor<1x?x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x?x3x4xf32>
  return %5 : tensor<1x?x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__angles_may_differ_between_heads(
func.func @no_recompose_rotary_embedding__angles_may_differ_between_heads(%x: tensor<1x2x3x4xf32>, %c: tensor<1x2x?x2xf32>, %s: tensor<1x2x?x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x2x?x2xf32>, tensor<1x2x?x2xf32>) -> tensor<1x2x?x4xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x2x?x2xf32>, tensor<1x2x?x2xf32>) -> tensor<1x2x?x4xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x4xf32>, tensor<1x2x?x4xf32>) -> tensor<1x2x3x4xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x4xf32>, tensor<1x2x?x4xf32>) -> tensor<1x2x3x4xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %7 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__term_is_no_product(
func.func @no_recompose_rotary_embedding__term_is_no_product(%x: tensor<1x2x3x4xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1.0, -1.0, 1.0, -1.0]> : tensor<4xf32>
  %0 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %1 = "onnx.Mul"(%x, %c0) : (tensor<1x2x3x4xf32>, tensor<4xf32>) -> tensor<1x2x3x4xf32>
  %r2_0, %r2_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %3 = "onnx.Neg"(%r2_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %4 = "onnx.Concat"(%3, %r2_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %5 = "onnx.Mul"(%4, %0) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %6 = "onnx.Add"(%1, %5) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %6 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__rows_and_lanes_gathered_at_once(
func.func @no_recompose_rotary_embedding__rows_and_lanes_gathered_at_once(%x: tensor<1x2x3x4xf32>, %c: tensor<1x4xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[0, 1, 0, 1], [1, 2, 1, 2], [3, 0, 0, 3]]> : tensor<3x4xi64>
  %0 = "onnx.Gather"(%c, %c0) <{axis = 1}> : (tensor<1x4xf32>, tensor<3x4xi64>) -> tensor<1x3x4xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %7 : tensor<1x2x3x4xf32>
}

// -----

// NOT-RUNNABLE: the Gather always fails
// CHECK-LABEL: @no_recompose_rotary_embedding__lanes_out_of_range(
func.func @no_recompose_rotary_embedding__lanes_out_of_range(%x: tensor<1x2x3x66xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x33xf32>) -> (tensor<1x2x3x66xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 8]> : tensor<66xi64>
  %0 = "onnx.Gather"(%c, %c0) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<66xi64>) -> tensor<1x3x66xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x33xf32>, tensor<1x3x33xf32>) -> tensor<1x3x66xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x66xf32>, tensor<1x3x66xf32>) -> tensor<1x2x3x66xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x66xf32>) -> (tensor<1x2x3x33xf32>, tensor<1x2x3x33xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x33xf32>) -> tensor<1x2x3x33xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x33xf32>, tensor<1x2x3x33xf32>) -> tensor<1x2x3x66xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x66xf32>, tensor<1x3x66xf32>) -> tensor<1x2x3x66xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x66xf32>, tensor<1x2x3x66xf32>) -> tensor<1x2x3x66xf32>
  return %7 : tensor<1x2x3x66xf32>
}

// -----

// CHECK-LABEL: @recompose_rotary_embedding__unit_axis_moves(
// CHECK: onnx.RotaryEmbedding
func.func @recompose_rotary_embedding__unit_axis_moves(%x: tensor<2x2x3x4xf32>, %c: tensor<1x2x3x2xf32>, %s: tensor<1x2x3x2xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 1, 3, 4]> : tensor<4xi64>
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %1 = "onnx.Reshape"(%0, %c0) : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<2x1x3x4xf32>
  %2 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %3 = "onnx.Reshape"(%2, %c0) : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<2x1x3x4xf32>
  %4 = "onnx.Mul"(%x, %1) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %r5_0, %r5_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<2x2x3x4xf32>) -> (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>)
  %6 = "onnx.Neg"(%r5_1) : (tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %7 = "onnx.Concat"(%6, %r5_0) <{axis = -1}> : (tensor<2x2x3x2xf32>, tensor<2x2x3x2xf32>) -> tensor<2x2x3x4xf32>
  %8 = "onnx.Mul"(%7, %3) : (tensor<2x2x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %9 = "onnx.Add"(%4, %8) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %9 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__tables_with_swapped_sizes(
func.func @no_recompose_rotary_embedding__tables_with_swapped_sizes(%x: tensor<?x2x?x4xf32>, %c: tensor<?x?x2xf32>) -> (tensor<?x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[4]> : tensor<1xi64>
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<?x?x2xf32>, tensor<?x?x2xf32>) -> tensor<?x?x4xf32>
  %1 = "onnx.Shape"(%c) <{end = 2, start = 1}> : (tensor<?x?x2xf32>) -> tensor<1xi64>
  %2 = "onnx.Shape"(%c) <{end = 1}> : (tensor<?x?x2xf32>) -> tensor<1xi64>
  %3 = "onnx.Concat"(%1, %c0, %2, %c1) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<4xi64>
  %4 = "onnx.Reshape"(%0, %3) <{allowzero = 1}> : (tensor<?x?x4xf32>, tensor<4xi64>) -> tensor<?x1x?x4xf32>
  %5 = "onnx.Cos"(%4) : (tensor<?x1x?x4xf32>) -> tensor<?x1x?x4xf32>
  %6 = "onnx.Sin"(%4) : (tensor<?x1x?x4xf32>) -> tensor<?x1x?x4xf32>
  %7 = "onnx.Mul"(%x, %5) : (tensor<?x2x?x4xf32>, tensor<?x1x?x4xf32>) -> tensor<?x2x?x4xf32>
  %r8_0, %r8_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<?x2x?x4xf32>) -> (tensor<?x2x?x2xf32>, tensor<?x2x?x2xf32>)
  %9 = "onnx.Neg"(%r8_1) : (tensor<?x2x?x2xf32>) -> tensor<?x2x?x2xf32>
  %10 = "onnx.Concat"(%9, %r8_0) <{axis = -1}> : (tensor<?x2x?x2xf32>, tensor<?x2x?x2xf32>) -> tensor<?x2x?x4xf32>
  %11 = "onnx.Mul"(%10, %6) : (tensor<?x2x?x4xf32>, tensor<?x1x?x4xf32>) -> tensor<?x2x?x4xf32>
  %12 = "onnx.Add"(%7, %11) : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  return %12 : tensor<?x2x?x4xf32>
}

// -----

// NOT-RUNNABLE: it needs empty tables
// CHECK-LABEL: @no_recompose_rotary_embedding__view_only_fits_empty_tables(
func.func @no_recompose_rotary_embedding__view_only_fits_empty_tables(%x: tensor<?x?x4xf32>, %c: tensor<?x?x2xf32>, %s: tensor<?x?x2xf32>) -> (tensor<?x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%c, %c0) : (tensor<?x?x2xf32>, tensor<3xi64>) -> tensor<?x?x4xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<?x?x2xf32>, tensor<?x?x2xf32>) -> tensor<?x?x4xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<?x?x4xf32>) -> (tensor<?x?x2xf32>, tensor<?x?x2xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<?x?x2xf32>) -> tensor<?x?x2xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<?x?x2xf32>, tensor<?x?x2xf32>) -> tensor<?x?x4xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  return %7 : tensor<?x?x4xf32>
}

// -----

// NOT-RUNNABLE: the Gather always fails
// CHECK-LABEL: @no_recompose_rotary_embedding__empty_table(
func.func @no_recompose_rotary_embedding__empty_table(%x: tensor<1x2x3x4xf32>, %i: tensor<1x3xi64>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<> : tensor<0x4xf32>
  %0 = "onnx.Gather"(%c0, %i) : (tensor<0x4xf32>, tensor<1x3xi64>) -> tensor<1x3x4xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %7 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__table_of_integers(
func.func @no_recompose_rotary_embedding__table_of_integers(%x: tensor<1x2x3x4xf32>, %i: tensor<1x3xi64>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %c1 = onnx.Constant dense<[[2, 3, 2, 3], [4, 5, 4, 5]]> : tensor<2x4xi64>
  %0 = "onnx.Mod"(%i, %c0) : (tensor<1x3xi64>, tensor<i64>) -> tensor<1x3xi64>
  %1 = "onnx.Gather"(%c1, %0) : (tensor<2x4xi64>, tensor<1x3xi64>) -> tensor<1x3x4xi64>
  %2 = "onnx.Cast"(%1) <{to = f32}> : (tensor<1x3x4xi64>) -> tensor<1x3x4xf32>
  %3 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  %4 = "onnx.Mul"(%x, %2) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %r5_0, %r5_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %6 = "onnx.Neg"(%r5_1) : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %7 = "onnx.Concat"(%6, %r5_0) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %8 = "onnx.Mul"(%7, %3) : (tensor<1x2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %9 = "onnx.Add"(%4, %8) : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %9 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__one_product_stands_for_two(
func.func @no_recompose_rotary_embedding__one_product_stands_for_two(%x: tensor<1x3x4xf32>, %c: tensor<1x3x2xf32>) -> (tensor<1x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %r0_0, %r0_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x3x4xf32>) -> (tensor<1x3x2xf32>, tensor<1x3x2xf32>)
  %1 = "onnx.Mul"(%r0_0, %r0_0) : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %2 = "onnx.Mul"(%r0_1, %r0_1) : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %3 = "onnx.Sub"(%1, %2) : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %4 = "onnx.Mul"(%r0_0, %r0_1) : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %5 = "onnx.Mul"(%c, %c) : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %6 = "onnx.Add"(%4, %5) : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %7 = "onnx.Concat"(%3, %6) <{axis = -1}> : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x4xf32>
  return %7 : tensor<1x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__cosines_from_two_tables(
func.func @no_recompose_rotary_embedding__cosines_from_two_tables(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x1xf32>, %e: tensor<1x3x1xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %r0_0, %r0_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %r1_0, %r1_1 = "onnx.Split"(%r0_0) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x2xf32>) -> (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>)
  %2 = "onnx.Mul"(%r1_0, %c) : (tensor<1x2x3x1xf32>, tensor<1x3x1xf32>) -> tensor<1x2x3x1xf32>
  %3 = "onnx.Mul"(%r1_1, %e) : (tensor<1x2x3x1xf32>, tensor<1x3x1xf32>) -> tensor<1x2x3x1xf32>
  %4 = "onnx.Concat"(%2, %3) <{axis = -1}> : (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Mul"(%r0_1, %s) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %6 = "onnx.Sub"(%4, %5) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %7 = "onnx.Mul"(%r0_0, %s) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %r8_0, %r8_1 = "onnx.Split"(%r0_1) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x2xf32>) -> (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>)
  %9 = "onnx.Mul"(%r8_0, %c) : (tensor<1x2x3x1xf32>, tensor<1x3x1xf32>) -> tensor<1x2x3x1xf32>
  %10 = "onnx.Mul"(%r8_1, %e) : (tensor<1x2x3x1xf32>, tensor<1x3x1xf32>) -> tensor<1x2x3x1xf32>
  %11 = "onnx.Concat"(%9, %10) <{axis = -1}> : (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x2xf32>
  %12 = "onnx.Add"(%7, %11) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %13 = "onnx.Concat"(%6, %12) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %13 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__cosines_only_meet_in_other_rows(
func.func @no_recompose_rotary_embedding__cosines_only_meet_in_other_rows(%x: tensor<1x2x3x4xf32>, %c: tensor<1xf32>, %e: tensor<1xf32>, %z: tensor<?x1xf32>, %i: tensor<3xi64>) -> (tensor<1x2x3x4xf32>, tensor<?x2xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.Shape"(%z) : (tensor<?x1xf32>) -> tensor<2xi64>
  %1 = "onnx.Expand"(%c, %0) : (tensor<1xf32>, tensor<2xi64>) -> tensor<?x1xf32>
  %2 = "onnx.Shape"(%z) : (tensor<?x1xf32>) -> tensor<2xi64>
  %3 = "onnx.Expand"(%e, %2) : (tensor<1xf32>, tensor<2xi64>) -> tensor<?x1xf32>
  %4 = "onnx.Concat"(%1, %3) <{axis = -1}> : (tensor<?x1xf32>, tensor<?x1xf32>) -> tensor<?x2xf32>
  %5 = "onnx.Mod"(%i, %c0) : (tensor<3xi64>, tensor<i64>) -> tensor<3xi64>
  %6 = "onnx.Gather"(%4, %5) : (tensor<?x2xf32>, tensor<3xi64>) -> tensor<3x2xf32>
  %r7_0, %r7_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %r8_0, %r8_1 = "onnx.Split"(%r7_0) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x2xf32>) -> (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>)
  %9 = "onnx.Mul"(%r8_0, %c) : (tensor<1x2x3x1xf32>, tensor<1xf32>) -> tensor<1x2x3x1xf32>
  %10 = "onnx.Mul"(%r8_1, %e) : (tensor<1x2x3x1xf32>, tensor<1xf32>) -> tensor<1x2x3x1xf32>
  %11 = "onnx.Concat"(%9, %10) <{axis = -1}> : (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x2xf32>
  %12 = "onnx.Mul"(%r7_1, %6) : (tensor<1x2x3x2xf32>, tensor<3x2xf32>) -> tensor<1x2x3x2xf32>
  %13 = "onnx.Sub"(%11, %12) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %14 = "onnx.Mul"(%r7_0, %6) : (tensor<1x2x3x2xf32>, tensor<3x2xf32>) -> tensor<1x2x3x2xf32>
  %r15_0, %r15_1 = "onnx.Split"(%r7_1) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x2xf32>) -> (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>)
  %16 = "onnx.Mul"(%r15_0, %c) : (tensor<1x2x3x1xf32>, tensor<1xf32>) -> tensor<1x2x3x1xf32>
  %17 = "onnx.Mul"(%r15_1, %e) : (tensor<1x2x3x1xf32>, tensor<1xf32>) -> tensor<1x2x3x1xf32>
  %18 = "onnx.Concat"(%16, %17) <{axis = -1}> : (tensor<1x2x3x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x2xf32>
  %19 = "onnx.Add"(%14, %18) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %20 = "onnx.Concat"(%13, %19) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %20, %4 : tensor<1x2x3x4xf32>, tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__half_is_read(
func.func @no_recompose_rotary_embedding__half_is_read(%x: tensor<1x2x3x4xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %r0_0, %r0_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %1 = "onnx.Mul"(%r0_0, %c) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %2 = "onnx.Mul"(%r0_1, %s) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %3 = "onnx.Sub"(%1, %2) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %4 = "onnx.Mul"(%r0_0, %s) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %5 = "onnx.Mul"(%r0_1, %c) : (tensor<1x2x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x2x3x2xf32>
  %6 = "onnx.Add"(%4, %5) : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %7 = "onnx.Concat"(%3, %6) <{axis = -1}> : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  return %7, %3 : tensor<1x2x3x4xf32>, tensor<1x2x3x2xf32>
}

// -----

// CHECK-LABEL: @no_recompose_rotary_embedding__no_heads(
func.func @no_recompose_rotary_embedding__no_heads(%x: tensor<?x3x0x4xf32>, %c: tensor<1x3x1x2xf32>, %s: tensor<1x3x1x2xf32>) -> (tensor<?x3x0x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%c, %c) <{axis = -1}> : (tensor<1x3x1x2xf32>, tensor<1x3x1x2xf32>) -> tensor<1x3x1x4xf32>
  %1 = "onnx.Concat"(%s, %s) <{axis = -1}> : (tensor<1x3x1x2xf32>, tensor<1x3x1x2xf32>) -> tensor<1x3x1x4xf32>
  %2 = "onnx.Mul"(%x, %0) : (tensor<?x3x0x4xf32>, tensor<1x3x1x4xf32>) -> tensor<?x3x0x4xf32>
  %r3_0, %r3_1 = "onnx.Split"(%x) <{axis = -1, num_outputs = 2}> : (tensor<?x3x0x4xf32>) -> (tensor<?x3x0x2xf32>, tensor<?x3x0x2xf32>)
  %4 = "onnx.Neg"(%r3_1) : (tensor<?x3x0x2xf32>) -> tensor<?x3x0x2xf32>
  %5 = "onnx.Concat"(%4, %r3_0) <{axis = -1}> : (tensor<?x3x0x2xf32>, tensor<?x3x0x2xf32>) -> tensor<?x3x0x4xf32>
  %6 = "onnx.Mul"(%5, %1) : (tensor<?x3x0x4xf32>, tensor<1x3x1x4xf32>) -> tensor<?x3x0x4xf32>
  %7 = "onnx.Add"(%2, %6) : (tensor<?x3x0x4xf32>, tensor<?x3x0x4xf32>) -> tensor<?x3x0x4xf32>
  return %7 : tensor<?x3x0x4xf32>
}

// -----

// NOT-RUNNABLE: the op needs a head
// CHECK-LABEL: @no_rotate_before_head_split__no_heads(
func.func @no_rotate_before_head_split__no_heads(%x: tensor<?x3x0xf32>, %c: tensor<1x3x2xf32>, %s: tensor<1x3x2xf32>) -> (tensor<?x0x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4]> : tensor<1xi64>
  %0 = "onnx.Shape"(%x) : (tensor<?x3x0xf32>) -> tensor<3xi64>
  %1 = "onnx.Concat"(%0, %c0) <{axis = 0}> : (tensor<3xi64>, tensor<1xi64>) -> tensor<4xi64>
  %2 = "onnx.Reshape"(%x, %1) <{allowzero = 1}> : (tensor<?x3x0xf32>, tensor<4xi64>) -> tensor<?x3x0x4xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1, 3]}> : (tensor<?x3x0x4xf32>) -> tensor<?x0x3x4xf32>
  %4 = "onnx.RotaryEmbedding"(%3, %c, %s) : (tensor<?x0x3x4xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<?x0x3x4xf32>
  return %4 : tensor<?x0x3x4xf32>
}
