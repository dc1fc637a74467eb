// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @recompose_attention(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v) <{scale = 0.5
func.func @recompose_attention(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Mul"(%p, %half) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__scaled_operands(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v) <{scale = 0.25
func.func @recompose_attention__scaled_operands(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %two = onnx.Constant dense<2.0> : tensor<f32>
  %a = "onnx.Mul"(%q, %half) : (tensor<2x2x3x4xf32>, tensor<f32>) -> tensor<2x2x3x4xf32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %u = "onnx.Div"(%t, %two) : (tensor<2x2x4x3xf32>, tensor<f32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%a, %u) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__softcap(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v) <{{.*}}softcap = 2.0
func.func @recompose_attention__softcap(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %two = onnx.Constant dense<2.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %a = "onnx.Div"(%p, %two) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %h = "onnx.Tanh"(%a) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Mul"(%h, %two) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__any_mask(
// CHECK: onnx.ReduceMax
// CHECK: "onnx.Attention"(%q, %k, %v, %
func.func @recompose_attention__any_mask(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %a = "onnx.Add"(%m, %p) : (tensor<2x1x3x3xf32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Mul"(%a, %half) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__lowest_float(
// CHECK-NOT: onnx.ReduceMax
// CHECK: onnx.Max
// CHECK-NEXT: "onnx.Attention"
func.func @recompose_attention__lowest_float(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %c: tensor<2x1x3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %lowest = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %m = "onnx.Where"(%c, %zero, %lowest) : (tensor<2x1x3x3xi1>, tensor<f32>, tensor<f32>) -> tensor<2x1x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__moderate_mask(
// CHECK: onnx.Where
// CHECK-NEXT: "onnx.Attention"
func.func @recompose_attention__moderate_mask(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %c: tensor<2x1x3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %small = onnx.Constant dense<-100.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %m = "onnx.Where"(%c, %zero, %small) : (tensor<2x1x3x3xi1>, tensor<f32>, tensor<f32>) -> tensor<2x1x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// The queries and keys are finite, since Attention does not hide a score that is NaN.
// CHECK-LABEL: @recompose_attention__guard(
// CHECK: "onnx.Attention"(%q, %k, %v, %c)
func.func @recompose_attention__guard(%iq: tensor<2x2x3x4xi8>, %ik: tensor<2x2x3x4xi8>, %v: tensor<2x2x3x4xf32>, %c: tensor<2x1x3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %ninf = onnx.Constant dense<0xFF800000> : tensor<f32>
  %q = "onnx.Cast"(%iq) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %k = "onnx.Cast"(%ik) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %m = "onnx.Where"(%c, %zero, %ninf) : (tensor<2x1x3x3xi1>, tensor<f32>, tensor<f32>) -> tensor<2x1x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %nan = "onnx.IsNaN"(%w) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xi1>
  %g = "onnx.Where"(%nan, %zero, %w) : (tensor<2x2x3x3xi1>, tensor<f32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%g, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// The queries and keys are finite, since Attention does not hide a score that is NaN.
// CHECK-LABEL: @recompose_attention__guard_and_any_mask(
// CHECK: onnx.Equal
// CHECK: "onnx.Attention"
func.func @recompose_attention__guard_and_any_mask(%iq: tensor<2x2x3x4xi8>, %ik: tensor<2x2x3x4xi8>, %v: tensor<2x2x3x4xf32>, %c: tensor<2x1x3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %lowest = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %ninf = onnx.Constant dense<0xFF800000> : tensor<f32>
  %band = onnx.Constant dense<[[true, false, false], [true, true, false], [false, true, true]]> : tensor<3x3xi1>
  %q = "onnx.Cast"(%iq) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %k = "onnx.Cast"(%ik) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %a = "onnx.Where"(%c, %lowest, %zero) : (tensor<2x1x3x3xi1>, tensor<f32>, tensor<f32>) -> tensor<2x1x3x3xf32>
  %m = "onnx.Where"(%band, %a, %ninf) : (tensor<3x3xi1>, tensor<2x1x3x3xf32>, tensor<f32>) -> tensor<2x1x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %nan = "onnx.IsNaN"(%w) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xi1>
  %g = "onnx.Where"(%nan, %zero, %w) : (tensor<2x2x3x3xi1>, tensor<f32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%g, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// The queries and keys are finite, since Attention does not hide a score that is NaN.
// CHECK-LABEL: @recompose_attention__masked_fill(
// CHECK: onnx.Where
// CHECK-NEXT: "onnx.Attention"
func.func @recompose_attention__masked_fill(%iq: tensor<2x2x3x4xi8>, %ik: tensor<2x2x3x4xi8>, %v: tensor<2x2x3x4xf32>, %c: tensor<2x1x3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %billion = onnx.Constant dense<-1.0e+09> : tensor<f32>
  %q = "onnx.Cast"(%iq) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %k = "onnx.Cast"(%ik) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Where"(%c, %billion, %p) : (tensor<2x1x3x3xi1>, tensor<f32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__clamped_scores(
// CHECK: "onnx.Attention"
func.func @recompose_attention__clamped_scores(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %lowest = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %a = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Max"(%a, %lowest) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__mask_of_keys(
// CHECK: onnx.Expand
// CHECK-NEXT: "onnx.Attention"
func.func @recompose_attention__mask_of_keys(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__shared_queries(
// CHECK: "onnx.Expand"(%q
// CHECK: "onnx.Attention"
func.func @recompose_attention__shared_queries(%q: tensor<1x1x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<1x1x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__three_axes(
// CHECK: "onnx.Attention"(%q, %k, %v, 
// CHECK-NEXT: onnx.Return
func.func @recompose_attention__three_axes(%q: tensor<2x3x4xf32>, %k: tensor<2x5x4xf32>, %v: tensor<2x5x4xf32>, %m: tensor<2x3x5xf32>) -> (tensor<2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 2, 1]}> : (tensor<2x5x4xf32>) -> tensor<2x4x5xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x3x5xf32>, tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x3x5xf32>, tensor<2x5x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__heads_in_the_batch(
// CHECK: "onnx.Attention"(%q, %k, %v, 
func.func @recompose_attention__heads_in_the_batch(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %flat = onnx.Constant dense<[4, 3, 4]> : tensor<3xi64>
  %grouped = onnx.Constant dense<[2, 2, 3, 3]> : tensor<4xi64>
  %rows = onnx.Constant dense<[4, 3, 3]> : tensor<3xi64>
  %a = "onnx.Reshape"(%q, %flat) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %kf = "onnx.Reshape"(%k, %flat) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %vf = "onnx.Reshape"(%v, %flat) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %t = "onnx.Transpose"(%kf) <{perm = [0, 2, 1]}> : (tensor<4x3x4xf32>) -> tensor<4x4x3xf32>
  %p = "onnx.MatMul"(%a, %t) : (tensor<4x3x4xf32>, tensor<4x4x3xf32>) -> tensor<4x3x3xf32>
  %r = "onnx.Reshape"(%p, %grouped) : (tensor<4x3x3xf32>, tensor<4xi64>) -> tensor<2x2x3x3xf32>
  %x = "onnx.Add"(%r, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Reshape"(%x, %rows) : (tensor<2x2x3x3xf32>, tensor<3xi64>) -> tensor<4x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<4x3x3xf32>) -> tensor<4x3x3xf32>
  %y = "onnx.MatMul"(%w, %vf) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %y : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__softmax_in_float(
// CHECK: softmax_precision = 
func.func @recompose_attention__softmax_in_float(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf16>) -> (tensor<2x2x3x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %s = "onnx.Cast"(%p) <{to = f32}> : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %h = "onnx.Cast"(%w) <{to = f16}> : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf16>
  %y = "onnx.MatMul"(%h, %v) : (tensor<2x2x3x3xf16>, tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf16>
  return %y : tensor<2x2x3x4xf16>
}

// -----

// CHECK-LABEL: @no_recompose_attention__other_axis(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__other_axis(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) <{axis = 2}> : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__weights_are_read(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__weights_are_read(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y, %w : tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__scores_are_read(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__scores_are_read(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y, %p : tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__guarded_weights_are_read(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__guarded_weights_are_read(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %nan = "onnx.IsNaN"(%w) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xi1>
  %g = "onnx.Where"(%nan, %zero, %w) : (tensor<2x2x3x3xi1>, tensor<f32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%g, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y, %g : tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__guard_gives_one(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__guard_gives_one(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %nan = "onnx.IsNaN"(%w) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xi1>
  %g = "onnx.Where"(%nan, %one, %w) : (tensor<2x2x3x3xi1>, tensor<f32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%g, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__guard_tests_another_value(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__guard_tests_another_value(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %nan = "onnx.IsNaN"(%m) : (tensor<2x1x3x3xf32>) -> tensor<2x1x3x3xi1>
  %g = "onnx.Where"(%nan, %zero, %w) : (tensor<2x1x3x3xi1>, tensor<f32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%g, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__negative_scale(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__negative_scale(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %minus = onnx.Constant dense<-2.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Mul"(%p, %minus) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__tiny_scale(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__tiny_scale(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %tiny = onnx.Constant dense<1.0e-04> : tensor<f32>
  %a = "onnx.Mul"(%q, %tiny) : (tensor<2x2x3x4xf32>, tensor<f32>) -> tensor<2x2x3x4xf32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %u = "onnx.Mul"(%t, %tiny) : (tensor<2x2x4x3xf32>, tensor<f32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%a, %u) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__moderate_fill(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__moderate_fill(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %c: tensor<2x1x3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %small = onnx.Constant dense<-100.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Where"(%c, %p, %small) : (tensor<2x1x3x3xi1>, tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__fill_before_a_bias(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__fill_before_a_bias(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %c: tensor<2x1x3x3xi1>, %m: tensor<3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %billion = onnx.Constant dense<-1.0e+09> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %a = "onnx.Where"(%c, %p, %billion) : (tensor<2x1x3x3xi1>, tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Add"(%a, %m) : (tensor<2x2x3x3xf32>, tensor<3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__softcap_after_the_mask(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__softcap_after_the_mask(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %a = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Tanh"(%a) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__relu_of_scores(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__relu_of_scores(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %a = "onnx.Add"(%p, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Max"(%a, %zero) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__one_head_of_values(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__one_head_of_values(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x1x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__no_queries(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__no_queries(%q: tensor<2x2x0x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x0x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x0x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x0x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x0x3xf32>) -> tensor<2x2x0x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x0x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x0x4xf32>
  return %y : tensor<2x2x0x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__five_axes(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__five_axes(%q: tensor<2x2x2x3x4xf32>, %k: tensor<2x2x2x3x4xf32>, %v: tensor<2x2x2x3x4xf32>) -> (tensor<2x2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 2, 4, 3]}> : (tensor<2x2x2x3x4xf32>) -> tensor<2x2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x2x3x4xf32>, tensor<2x2x2x4x3xf32>) -> tensor<2x2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x2x3x3xf32>) -> tensor<2x2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x2x3x3xf32>, tensor<2x2x2x3x4xf32>) -> tensor<2x2x2x3x4xf32>
  return %y : tensor<2x2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__weights_are_regrouped(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__weights_are_regrouped(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<4x3x4xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %rows = onnx.Constant dense<[4, 3, 3]> : tensor<3xi64>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %r = "onnx.Reshape"(%w, %rows) : (tensor<2x2x3x3xf32>, tensor<3xi64>) -> tensor<4x3x3xf32>
  %y = "onnx.MatMul"(%r, %v) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %y : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__double(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__double(%q: tensor<2x2x3x4xf64>, %k: tensor<2x2x3x4xf64>, %v: tensor<2x2x3x4xf64>) -> (tensor<2x2x3x4xf64>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf64>) -> tensor<2x2x4x3xf64>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf64>, tensor<2x2x4x3xf64>) -> tensor<2x2x3x3xf64>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf64>) -> tensor<2x2x3x3xf64>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf64>, tensor<2x2x3x4xf64>) -> tensor<2x2x3x4xf64>
  return %y : tensor<2x2x3x4xf64>
}

// -----

// CHECK-LABEL: @no_recompose_attention__softmax_in_float16(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__softmax_in_float16(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Cast"(%p) <{to = f16}> : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf16>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf16>
  %h = "onnx.Cast"(%w) <{to = f32}> : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%h, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__cache_may_broadcast(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__cache_may_broadcast(%x: tensor<?x2x3x4xf32>, %k: tensor<?x2x3x4xf32>, %v: tensor<?x2x3x4xf32>) -> (tensor<?x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %q = "onnx.Relu"(%x) : (tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<?x2x3x4xf32>) -> tensor<?x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<?x2x3x4xf32>, tensor<?x2x4x3xf32>) -> tensor<?x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<?x2x3x3xf32>) -> tensor<?x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<?x2x3x3xf32>, tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  return %y : tensor<?x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__opset_22(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__opset_22(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 22}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__no_kernel_in_opset_25(
// CHECK-NOT: onnx.Attention
func.func @no_recompose_attention__no_kernel_in_opset_25(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 25}} {
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @group_queries_of_shared_heads(
// CHECK-NOT: "onnx.Gather"(%k
// CHECK-NOT: "onnx.Gather"(%v
func.func @group_queries_of_shared_heads(%q: tensor<1x4x?x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>) -> (tensor<1x4x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %pairs = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %rk = "onnx.Gather"(%k, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %rv = "onnx.Gather"(%v, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %t = "onnx.Transpose"(%rk) <{perm = [0, 1, 3, 2]}> : (tensor<1x4x3x4xf32>) -> tensor<1x4x4x3xf32>
  %u = "onnx.Mul"(%t, %half) : (tensor<1x4x4x3xf32>, tensor<f32>) -> tensor<1x4x4x3xf32>
  %p = "onnx.MatMul"(%q, %u) : (tensor<1x4x?x4xf32>, tensor<1x4x4x3xf32>) -> tensor<1x4x?x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<1x4x?x3xf32>) -> tensor<1x4x?x3xf32>
  %y = "onnx.MatMul"(%w, %rv) : (tensor<1x4x?x3xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x?x4xf32>
  return %y : tensor<1x4x?x4xf32>
}

// -----

// CHECK-LABEL: @no_group_queries_of_shared_heads__no_cache(
// CHECK: onnx.Gather
func.func @no_group_queries_of_shared_heads__no_cache(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %x: tensor<1x2x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %pairs = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %v = "onnx.Relu"(%x) : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %rk = "onnx.Gather"(%k, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %rv = "onnx.Gather"(%v, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %t = "onnx.Transpose"(%rk) <{perm = [0, 1, 3, 2]}> : (tensor<1x4x3x4xf32>) -> tensor<1x4x4x3xf32>
  %u = "onnx.Mul"(%t, %half) : (tensor<1x4x4x3xf32>, tensor<f32>) -> tensor<1x4x4x3xf32>
  %p = "onnx.MatMul"(%q, %u) : (tensor<1x4x3x4xf32>, tensor<1x4x4x3xf32>) -> tensor<1x4x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<1x4x3x3xf32>) -> tensor<1x4x3x3xf32>
  %y = "onnx.MatMul"(%w, %rv) : (tensor<1x4x3x3xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_group_queries_of_shared_heads__other_order(
// CHECK: onnx.Gather
func.func @no_group_queries_of_shared_heads__other_order(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %cycle = onnx.Constant dense<[0, 1, 0, 1]> : tensor<4xi64>
  %rk = "onnx.Gather"(%k, %cycle) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %rv = "onnx.Gather"(%v, %cycle) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %t = "onnx.Transpose"(%rk) <{perm = [0, 1, 3, 2]}> : (tensor<1x4x3x4xf32>) -> tensor<1x4x4x3xf32>
  %u = "onnx.Mul"(%t, %half) : (tensor<1x4x4x3xf32>, tensor<f32>) -> tensor<1x4x4x3xf32>
  %p = "onnx.MatMul"(%q, %u) : (tensor<1x4x3x4xf32>, tensor<1x4x4x3xf32>) -> tensor<1x4x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<1x4x3x3xf32>) -> tensor<1x4x3x3xf32>
  %y = "onnx.MatMul"(%w, %rv) : (tensor<1x4x3x3xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_scale_into_attention(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v) <{scale = 0.125
func.func @absorb_scale_into_attention(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %a = "onnx.Mul"(%q, %half) : (tensor<2x2x3x4xf32>, tensor<f32>) -> tensor<2x2x3x4xf32>
  %u = "onnx.Mul"(%k, %half) : (tensor<2x2x3x4xf32>, tensor<f32>) -> tensor<2x2x3x4xf32>
  %y = "onnx.Attention"(%a, %u, %v) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_scale_into_attention__keys_are_returned(
// CHECK: onnx.Mul
func.func @no_absorb_scale_into_attention__keys_are_returned(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xf32>, %pk: tensor<2x2x0x4xf32>, %pv: tensor<2x2x0x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %half = onnx.Constant dense<0.5> : tensor<f32>
  %u = "onnx.Mul"(%k, %half) : (tensor<2x2x3x4xf32>, tensor<f32>) -> tensor<2x2x3x4xf32>
  %y, %a, %c = "onnx.Attention"(%q, %u, %v, %m, %pk, %pv) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xf32>, tensor<2x2x0x4xf32>, tensor<2x2x0x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>)
  return %y, %a, %c : tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_repeated_heads(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v)
func.func @absorb_repeated_heads(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %pairs = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %rk = "onnx.Gather"(%k, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %rv = "onnx.Gather"(%v, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Attention"(%q, %rk, %rv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_repeated_heads__expanded(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v)
func.func @absorb_repeated_heads__expanded(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %axis2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %wide = onnx.Constant dense<[1, 2, 2, 3, 4]> : tensor<5xi64>
  %heads = onnx.Constant dense<[1, 4, 3, 4]> : tensor<4xi64>
  %uk = "onnx.Unsqueeze"(%k, %axis2) : (tensor<1x2x3x4xf32>, tensor<1xi64>) -> tensor<1x2x1x3x4xf32>
  %ek = "onnx.Expand"(%uk, %wide) : (tensor<1x2x1x3x4xf32>, tensor<5xi64>) -> tensor<1x2x2x3x4xf32>
  %rk = "onnx.Reshape"(%ek, %heads) : (tensor<1x2x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %uv = "onnx.Unsqueeze"(%v, %axis2) : (tensor<1x2x3x4xf32>, tensor<1xi64>) -> tensor<1x2x1x3x4xf32>
  %ev = "onnx.Expand"(%uv, %wide) : (tensor<1x2x1x3x4xf32>, tensor<5xi64>) -> tensor<1x2x2x3x4xf32>
  %rv = "onnx.Reshape"(%ev, %heads) : (tensor<1x2x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Attention"(%q, %rk, %rv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_repeated_heads__concatenated(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v)
func.func @absorb_repeated_heads__concatenated(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %axis2 = onnx.Constant dense<[2]> : tensor<1xi64>
  %heads = onnx.Constant dense<[1, 4, 3, 4]> : tensor<4xi64>
  %uk = "onnx.Unsqueeze"(%k, %axis2) : (tensor<1x2x3x4xf32>, tensor<1xi64>) -> tensor<1x2x1x3x4xf32>
  %ek = "onnx.Concat"(%uk, %uk) <{axis = 2}> : (tensor<1x2x1x3x4xf32>, tensor<1x2x1x3x4xf32>) -> tensor<1x2x2x3x4xf32>
  %rk = "onnx.Reshape"(%ek, %heads) : (tensor<1x2x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %uv = "onnx.Unsqueeze"(%v, %axis2) : (tensor<1x2x3x4xf32>, tensor<1xi64>) -> tensor<1x2x1x3x4xf32>
  %ev = "onnx.Concat"(%uv, %uv) <{axis = 2}> : (tensor<1x2x1x3x4xf32>, tensor<1x2x1x3x4xf32>) -> tensor<1x2x2x3x4xf32>
  %rv = "onnx.Reshape"(%ev, %heads) : (tensor<1x2x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Attention"(%q, %rk, %rv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_repeated_heads__one_head(
// CHECK-NEXT: "onnx.Attention"(%q, %k, %v)
func.func @absorb_repeated_heads__one_head(%q: tensor<1x4x3x4xf32>, %k: tensor<1x1x3x4xf32>, %v: tensor<1x1x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %four = onnx.Constant dense<[1, 4, 1, 1]> : tensor<4xi64>
  %rk = "onnx.Tile"(%k, %four) : (tensor<1x1x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %rv = "onnx.Concat"(%v, %v, %v, %v) <{axis = 1}> : (tensor<1x1x3x4xf32>, tensor<1x1x3x4xf32>, tensor<1x1x3x4xf32>, tensor<1x1x3x4xf32>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Attention"(%q, %rk, %rv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_repeated_heads__before_a_transpose(
// CHECK-NOT: onnx.Gather
func.func @absorb_repeated_heads__before_a_transpose(%q: tensor<1x4x3x4xf32>, %k: tensor<1x3x2x4xf32>, %v: tensor<1x3x2x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %pairs = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %gk = "onnx.Gather"(%k, %pairs) <{axis = 2}> : (tensor<1x3x2x4xf32>, tensor<4xi64>) -> tensor<1x3x4x4xf32>
  %rk = "onnx.Transpose"(%gk) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x4x4xf32>) -> tensor<1x4x3x4xf32>
  %gv = "onnx.Gather"(%v, %pairs) <{axis = 2}> : (tensor<1x3x2x4xf32>, tensor<4xi64>) -> tensor<1x3x4x4xf32>
  %rv = "onnx.Transpose"(%gv) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x4x4xf32>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Attention"(%q, %rk, %rv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__other_order(
// CHECK: onnx.Gather
func.func @no_absorb_repeated_heads__other_order(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %cycle = onnx.Constant dense<[0, 1, 0, 1]> : tensor<4xi64>
  %rk = "onnx.Gather"(%k, %cycle) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %rv = "onnx.Gather"(%v, %cycle) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Attention"(%q, %rk, %rv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__only_the_keys(
// CHECK: onnx.Gather
func.func @no_absorb_repeated_heads__only_the_keys(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %rv: tensor<1x4x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %pairs = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %rk = "onnx.Gather"(%k, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %y = "onnx.Attention"(%q, %rk, %rv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %y : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__with_a_past(
// CHECK: onnx.Gather
func.func @no_absorb_repeated_heads__with_a_past(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>, %m: tensor<3x5xf32>, %pk: tensor<1x4x2x4xf32>, %pv: tensor<1x4x2x4xf32>) -> (tensor<1x4x3x4xf32>, tensor<1x4x5x4xf32>, tensor<1x4x5x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %pairs = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %rk = "onnx.Gather"(%k, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %rv = "onnx.Gather"(%v, %pairs) <{axis = 1}> : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %y, %a, %c = "onnx.Attention"(%q, %rk, %rv, %m, %pk, %pv) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<3x5xf32>, tensor<1x4x2x4xf32>, tensor<1x4x2x4xf32>) -> (tensor<1x4x3x4xf32>, tensor<1x4x5x4xf32>, tensor<1x4x5x4xf32>)
  return %y, %a, %c : tensor<1x4x3x4xf32>, tensor<1x4x5x4xf32>, tensor<1x4x5x4xf32>
}

// -----

// CHECK-LABEL: @absorb_cache(
// CHECK-NOT: onnx.Concat
// CHECK: "onnx.Attention"(%q, %k, %v, %{{.*}}, %pk, %pv)
func.func @absorb_cache(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %pk: tensor<2x2x5x4xf32>, %pv: tensor<2x2x5x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>, tensor<2x2x8x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ck = "onnx.Concat"(%pk, %k) <{axis = 2}> : (tensor<2x2x5x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x8x4xf32>
  %cv = "onnx.Concat"(%pv, %v) <{axis = -2}> : (tensor<2x2x5x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x8x4xf32>
  %y = "onnx.Attention"(%q, %ck, %cv) : (tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>, tensor<2x2x8x4xf32>) -> tensor<2x2x3x4xf32>
  return %y, %ck, %cv : tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>, tensor<2x2x8x4xf32>
}

// -----

// CHECK-LABEL: @absorb_cache__measured(
// CHECK-NOT: "onnx.Concat"(%pk
func.func @absorb_cache__measured(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %pk: tensor<2x2x?x4xf32>, %pv: tensor<2x2x?x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<4xi64>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ck = "onnx.Concat"(%pk, %k) <{axis = 2}> : (tensor<2x2x?x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x?x4xf32>
  %cv = "onnx.Concat"(%pv, %v) <{axis = -2}> : (tensor<2x2x?x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x?x4xf32>
  %n = "onnx.Shape"(%ck) : (tensor<2x2x?x4xf32>) -> tensor<4xi64>
  %y = "onnx.Attention"(%q, %ck, %cv) : (tensor<2x2x3x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>) -> tensor<2x2x3x4xf32>
  return %y, %n : tensor<2x2x3x4xf32>, tensor<4xi64>
}

// -----

// CHECK-LABEL: @no_absorb_cache__read_earlier(
// CHECK: onnx.Concat
func.func @no_absorb_cache__read_earlier(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %pk: tensor<2x2x5x4xf32>, %pv: tensor<2x2x5x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ck = "onnx.Concat"(%pk, %k) <{axis = 2}> : (tensor<2x2x5x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x8x4xf32>
  %cv = "onnx.Concat"(%pv, %v) <{axis = -2}> : (tensor<2x2x5x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x8x4xf32>
  %n = "onnx.Relu"(%ck) : (tensor<2x2x8x4xf32>) -> tensor<2x2x8x4xf32>
  %y = "onnx.Attention"(%q, %ck, %cv) : (tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>, tensor<2x2x8x4xf32>) -> tensor<2x2x3x4xf32>
  return %y, %n : tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__causal(
// CHECK: onnx.Concat
func.func @no_absorb_cache__causal(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %pk: tensor<2x2x5x4xf32>, %pv: tensor<2x2x5x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ck = "onnx.Concat"(%pk, %k) <{axis = 2}> : (tensor<2x2x5x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x8x4xf32>
  %cv = "onnx.Concat"(%pv, %v) <{axis = -2}> : (tensor<2x2x5x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x8x4xf32>
  %y = "onnx.Attention"(%q, %ck, %cv) <{is_causal = 1}> : (tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>, tensor<2x2x8x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__other_lengths(
// CHECK: onnx.Concat
func.func @no_absorb_cache__other_lengths(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x4x4xf32>, %pk: tensor<2x2x5x4xf32>, %pv: tensor<2x2x4x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ck = "onnx.Concat"(%pk, %k) <{axis = 2}> : (tensor<2x2x5x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x8x4xf32>
  %cv = "onnx.Concat"(%pv, %v) <{axis = -2}> : (tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x8x4xf32>
  %y = "onnx.Attention"(%q, %ck, %cv) : (tensor<2x2x3x4xf32>, tensor<2x2x8x4xf32>, tensor<2x2x8x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__along_the_heads(
// CHECK: onnx.Concat
func.func @no_absorb_cache__along_the_heads(%q: tensor<2x4x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ck = "onnx.Concat"(%v, %k) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x4x3x4xf32>
  %cv = "onnx.Concat"(%k, %v) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x4x3x4xf32>
  %y = "onnx.Attention"(%q, %ck, %cv) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %y : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_causal_mask(
// CHECK: is_causal = 1
func.func @absorb_causal_mask(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %tril = onnx.Constant dense<[[true, false, false], [true, true, false], [true, true, true]]> : tensor<3x3xi1>
  %y = "onnx.Attention"(%q, %k, %v, %tril) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xi1>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_causal_mask__written_out(
// CHECK: "onnx.Attention"(%q, %k, %v) <{{.*}}is_causal = 1
func.func @absorb_causal_mask__written_out(%iq: tensor<2x2x3x4xi8>, %ik: tensor<2x2x3x4xi8>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ninf = onnx.Constant dense<0xFF800000> : tensor<f32>
  %tril = onnx.Constant dense<[[true, false, false], [true, true, false], [true, true, true]]> : tensor<3x3xi1>
  %q = "onnx.Cast"(%iq) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %k = "onnx.Cast"(%ik) <{to = f32}> : (tensor<2x2x3x4xi8>) -> tensor<2x2x3x4xf32>
  %t = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %p = "onnx.MatMul"(%q, %t) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %s = "onnx.Where"(%tril, %p, %ninf) : (tensor<3x3xi1>, tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.MatMul"(%w, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_causal_mask__positions(
// CHECK-NEXT: "onnx.Attention"(%x, %x, %x) <{is_causal = 1
func.func @absorb_causal_mask__positions(%x: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %axis1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %i0 = onnx.Constant dense<0> : tensor<i64>
  %i1 = onnx.Constant dense<1> : tensor<i64>
  %i2 = onnx.Constant dense<2> : tensor<i64>
  %sh = "onnx.Shape"(%x) : (tensor<1x2x?x4xf32>) -> tensor<4xi64>
  %n = "onnx.Gather"(%sh, %i2) : (tensor<4xi64>, tensor<i64>) -> tensor<i64>
  %j = "onnx.Range"(%i0, %n, %i1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%j, %axis1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %c = "onnx.LessOrEqual"(%j, %i) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %y = "onnx.Attention"(%x, %x, %x, %c) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<?x?xi1>) -> tensor<1x2x?x4xf32>
  return %y : tensor<1x2x?x4xf32>
}

// -----

// CHECK-LABEL: @absorb_causal_mask__later_positions_are_hidden(
// CHECK: is_causal = 1
func.func @absorb_causal_mask__later_positions_are_hidden(%x: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %lowest = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %axis1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %i0 = onnx.Constant dense<0> : tensor<i64>
  %i1 = onnx.Constant dense<1> : tensor<i64>
  %i2 = onnx.Constant dense<2> : tensor<i64>
  %sh = "onnx.Shape"(%x) : (tensor<1x2x?x4xf32>) -> tensor<4xi64>
  %n = "onnx.Gather"(%sh, %i2) : (tensor<4xi64>, tensor<i64>) -> tensor<i64>
  %j = "onnx.Range"(%i0, %n, %i1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%j, %axis1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %c = "onnx.Greater"(%j, %i) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %m = "onnx.Where"(%c, %lowest, %zero) : (tensor<?x?xi1>, tensor<f32>, tensor<f32>) -> tensor<?x?xf32>
  %y = "onnx.Attention"(%x, %x, %x, %m) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<?x?xf32>) -> tensor<1x2x?x4xf32>
  return %y : tensor<1x2x?x4xf32>
}

// -----

// CHECK-LABEL: @absorb_causal_mask__triangle(
// CHECK: is_causal = 1
func.func @absorb_causal_mask__triangle(%x: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ninf = onnx.Constant dense<0xFF800000> : tensor<f32>
  %i1 = onnx.Constant dense<1> : tensor<i64>
  %n = "onnx.Shape"(%x) <{start = 2, end = 3}> : (tensor<1x2x?x4xf32>) -> tensor<1xi64>
  %sq = "onnx.Concat"(%n, %n) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %f = "onnx.Expand"(%ninf, %sq) : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %m = "onnx.Trilu"(%f, %i1) : (tensor<?x?xf32>, tensor<i64>) -> tensor<?x?xf32>
  %y = "onnx.Attention"(%x, %x, %x, %m) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<?x?xf32>) -> tensor<1x2x?x4xf32>
  return %y : tensor<1x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__window(
// CHECK-NOT: is_causal
func.func @no_absorb_causal_mask__window(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %band = onnx.Constant dense<[[true, false, false], [true, true, false], [false, true, true]]> : tensor<3x3xi1>
  %y = "onnx.Attention"(%q, %k, %v, %band) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xi1>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__looks_ahead(
// CHECK-NOT: is_causal
func.func @no_absorb_causal_mask__looks_ahead(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ahead = onnx.Constant dense<[[true, true, false], [true, true, true], [true, true, true]]> : tensor<3x3xi1>
  %y = "onnx.Attention"(%q, %k, %v, %ahead) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xi1>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__strictly_earlier(
// CHECK-NOT: is_causal
func.func @no_absorb_causal_mask__strictly_earlier(%x: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %axis1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %i0 = onnx.Constant dense<0> : tensor<i64>
  %i1 = onnx.Constant dense<1> : tensor<i64>
  %i2 = onnx.Constant dense<2> : tensor<i64>
  %sh = "onnx.Shape"(%x) : (tensor<1x2x?x4xf32>) -> tensor<4xi64>
  %n = "onnx.Gather"(%sh, %i2) : (tensor<4xi64>, tensor<i64>) -> tensor<i64>
  %j = "onnx.Range"(%i0, %n, %i1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%j, %axis1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %c = "onnx.Less"(%j, %i) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %y = "onnx.Attention"(%x, %x, %x, %c) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<?x?xi1>) -> tensor<1x2x?x4xf32>
  return %y : tensor<1x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__reversed(
// CHECK-NOT: is_causal
func.func @no_absorb_causal_mask__reversed(%x: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %axis1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %i0 = onnx.Constant dense<0> : tensor<i64>
  %i1 = onnx.Constant dense<1> : tensor<i64>
  %i2 = onnx.Constant dense<2> : tensor<i64>
  %sh = "onnx.Shape"(%x) : (tensor<1x2x?x4xf32>) -> tensor<4xi64>
  %n = "onnx.Gather"(%sh, %i2) : (tensor<4xi64>, tensor<i64>) -> tensor<i64>
  %j = "onnx.Range"(%i0, %n, %i1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%j, %axis1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %c = "onnx.LessOrEqual"(%i, %j) : (tensor<?x1xi64>, tensor<?xi64>) -> tensor<?x?xi1>
  %y = "onnx.Attention"(%x, %x, %x, %c) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<?x?xi1>) -> tensor<1x2x?x4xf32>
  return %y : tensor<1x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__moderate_fill(
// CHECK-NOT: is_causal
func.func @no_absorb_causal_mask__moderate_fill(%x: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %minus = onnx.Constant dense<-2.0> : tensor<f32>
  %axis1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %i0 = onnx.Constant dense<0> : tensor<i64>
  %i1 = onnx.Constant dense<1> : tensor<i64>
  %i2 = onnx.Constant dense<2> : tensor<i64>
  %sh = "onnx.Shape"(%x) : (tensor<1x2x?x4xf32>) -> tensor<4xi64>
  %n = "onnx.Gather"(%sh, %i2) : (tensor<4xi64>, tensor<i64>) -> tensor<i64>
  %j = "onnx.Range"(%i0, %n, %i1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %i = "onnx.Unsqueeze"(%j, %axis1) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %c = "onnx.Greater"(%j, %i) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %m = "onnx.Where"(%c, %minus, %zero) : (tensor<?x?xi1>, tensor<f32>, tensor<f32>) -> tensor<?x?xf32>
  %y = "onnx.Attention"(%x, %x, %x, %m) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<?x?xf32>) -> tensor<1x2x?x4xf32>
  return %y : tensor<1x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__lower_triangle(
// CHECK-NOT: is_causal
func.func @no_absorb_causal_mask__lower_triangle(%x: tensor<1x2x?x4xf32>) -> (tensor<1x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %ninf = onnx.Constant dense<0xFF800000> : tensor<f32>
  %i1 = onnx.Constant dense<1> : tensor<i64>
  %n = "onnx.Shape"(%x) <{start = 2, end = 3}> : (tensor<1x2x?x4xf32>) -> tensor<1xi64>
  %sq = "onnx.Concat"(%n, %n) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %f = "onnx.Expand"(%ninf, %sq) : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %m = "onnx.Trilu"(%f, %i1) <{upper = 0}> : (tensor<?x?xf32>, tensor<i64>) -> tensor<?x?xf32>
  %y = "onnx.Attention"(%x, %x, %x, %m) : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>, tensor<?x?xf32>) -> tensor<1x2x?x4xf32>
  return %y : tensor<1x2x?x4xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits(
// CHECK-NEXT: "onnx.Attention"(%x, %z, %z)
// CHECK-NEXT: onnx.Return
func.func @absorb_head_splits(%x: tensor<?x?x8xf32>, %z: tensor<?x?x8xf32>) -> (tensor<?x?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %split = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %merge = onnx.Constant dense<[0, 0, 8]> : tensor<3xi64>
  %a = "onnx.Reshape"(%x, %split) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %q = "onnx.Transpose"(%a) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x4xf32>) -> tensor<?x2x?x4xf32>
  %c = "onnx.Reshape"(%z, %split) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %k = "onnx.Transpose"(%c) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x4xf32>) -> tensor<?x2x?x4xf32>
  %o = "onnx.Attention"(%q, %k, %k) : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %t = "onnx.Transpose"(%o) <{perm = [0, 2, 1, 3]}> : (tensor<?x2x?x4xf32>) -> tensor<?x?x2x4xf32>
  %y = "onnx.Reshape"(%t, %merge) : (tensor<?x?x2x4xf32>, tensor<3xi64>) -> tensor<?x?x8xf32>
  return %y : tensor<?x?x8xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__states_an_open_width(
// CHECK: %[[V:.*]] = "onnx.Reshape"(%z,
// CHECK-NEXT: "onnx.Attention"(%x, %z, %[[V]])
// CHECK-NEXT: onnx.Return
func.func @absorb_head_splits__states_an_open_width(%x: tensor<?x?x2xf32>, %z: tensor<?x?x?xf32>) -> (tensor<?x?x2xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %split = onnx.Constant dense<[0, 0, 2, 1]> : tensor<4xi64>
  %merge = onnx.Constant dense<[0, 0, 2]> : tensor<3xi64>
  %a = "onnx.Reshape"(%x, %split) : (tensor<?x?x2xf32>, tensor<4xi64>) -> tensor<?x?x2x1xf32>
  %q = "onnx.Transpose"(%a) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x1xf32>) -> tensor<?x2x?x1xf32>
  %c = "onnx.Reshape"(%z, %split) : (tensor<?x?x?xf32>, tensor<4xi64>) -> tensor<?x?x2x1xf32>
  %k = "onnx.Transpose"(%c) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x1xf32>) -> tensor<?x2x?x1xf32>
  %o = "onnx.Attention"(%q, %k, %k) : (tensor<?x2x?x1xf32>, tensor<?x2x?x1xf32>, tensor<?x2x?x1xf32>) -> tensor<?x2x?x1xf32>
  %t = "onnx.Transpose"(%o) <{perm = [0, 2, 1, 3]}> : (tensor<?x2x?x1xf32>) -> tensor<?x?x2x1xf32>
  %y = "onnx.Reshape"(%t, %merge) : (tensor<?x?x2x1xf32>, tensor<3xi64>) -> tensor<?x?x2xf32>
  return %y : tensor<?x?x2xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__one_projection(
// CHECK: "onnx.Split"(%x
// CHECK-NEXT: "onnx.Attention"
// CHECK-NEXT: onnx.Return
func.func @absorb_head_splits__one_projection(%x: tensor<?x?x24xf32>) -> (tensor<?x?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %merge = onnx.Constant dense<[0, 0, 8]> : tensor<3xi64>
  %fused = onnx.Constant dense<[0, 0, 6, 4]> : tensor<4xi64>
  %thirds = onnx.Constant dense<[2, 2, 2]> : tensor<3xi64>
  %a = "onnx.Reshape"(%x, %fused) : (tensor<?x?x24xf32>, tensor<4xi64>) -> tensor<?x?x6x4xf32>
  %h = "onnx.Transpose"(%a) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x6x4xf32>) -> tensor<?x6x?x4xf32>
  %q, %k, %v = "onnx.Split"(%h, %thirds) <{axis = 1}> : (tensor<?x6x?x4xf32>, tensor<3xi64>) -> (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>)
  %o = "onnx.Attention"(%q, %k, %v) : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %t = "onnx.Transpose"(%o) <{perm = [0, 2, 1, 3]}> : (tensor<?x2x?x4xf32>) -> tensor<?x?x2x4xf32>
  %y = "onnx.Reshape"(%t, %merge) : (tensor<?x?x2x4xf32>, tensor<3xi64>) -> tensor<?x?x8xf32>
  return %y : tensor<?x?x8xf32>
}

// -----

// CHECK-LABEL: @no_absorb_head_splits__not_merged(
// CHECK: onnx.Transpose
func.func @no_absorb_head_splits__not_merged(%x: tensor<?x?x8xf32>, %z: tensor<?x?x8xf32>) -> (tensor<?x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %split = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %a = "onnx.Reshape"(%x, %split) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %q = "onnx.Transpose"(%a) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x4xf32>) -> tensor<?x2x?x4xf32>
  %c = "onnx.Reshape"(%z, %split) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %k = "onnx.Transpose"(%c) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x4xf32>) -> tensor<?x2x?x4xf32>
  %y = "onnx.Attention"(%q, %k, %k) : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  return %y : tensor<?x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_head_splits__keys_come_split(
// CHECK: onnx.Transpose
func.func @no_absorb_head_splits__keys_come_split(%x: tensor<?x?x8xf32>, %k: tensor<?x2x?x4xf32>) -> (tensor<?x?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %split = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %merge = onnx.Constant dense<[0, 0, 8]> : tensor<3xi64>
  %a = "onnx.Reshape"(%x, %split) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %q = "onnx.Transpose"(%a) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x2x4xf32>) -> tensor<?x2x?x4xf32>
  %o = "onnx.Attention"(%q, %k, %k) : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %t = "onnx.Transpose"(%o) <{perm = [0, 2, 1, 3]}> : (tensor<?x2x?x4xf32>) -> tensor<?x?x2x4xf32>
  %y = "onnx.Reshape"(%t, %merge) : (tensor<?x?x2x4xf32>, tensor<3xi64>) -> tensor<?x?x8xf32>
  return %y : tensor<?x?x8xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__float16_rows_may_be_masked(
// CHECK-NOT: onnx.Max
// CHECK: onnx.Attention{{.*}} -> tensor<2x2x3x4xf32>
func.func @recompose_attention__float16_rows_may_be_masked(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf16>, %m: tensor<3x3xi1>) -> (tensor<2x2x3x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.0> : tensor<f16>
  %c1 = onnx.Constant dense<-6.55e+04> : tensor<f16>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %2 = "onnx.Where"(%m, %c0, %c1) : (tensor<3x3xi1>, tensor<f16>, tensor<f16>) -> tensor<3x3xf16>
  %3 = "onnx.Add"(%1, %2) : (tensor<2x2x3x3xf16>, tensor<3x3xf16>) -> tensor<2x2x3x3xf16>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf16>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf16>, tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf16>
  return %5 : tensor<2x2x3x4xf16>
}

// -----

// CHECK-LABEL: @recompose_attention__float16_with_a_condition(
// CHECK: onnx.Attention{{.*}} -> tensor<2x2x3x4xf16>
func.func @recompose_attention__float16_with_a_condition(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf16>, %m: tensor<3x3xi1>) -> (tensor<2x2x3x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0xFC00> : tensor<f16>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %2 = "onnx.Where"(%m, %1, %c0) : (tensor<3x3xi1>, tensor<2x2x3x3xf16>, tensor<f16>) -> tensor<2x2x3x3xf16>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf16>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf16>, tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf16>
  return %4 : tensor<2x2x3x4xf16>
}

// -----

// CHECK-LABEL: @recompose_attention__float16_and_causal(
// CHECK: onnx.Attention{{.*}} -> tensor<2x2x3x4xf16>
func.func @recompose_attention__float16_and_causal(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf16>) -> (tensor<2x2x3x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[0.0, 0xFC00, 0xFC00], [0.0, 0.0, 0xFC00], [0.0, 0.0, 0.0]]> : tensor<3x3xf16>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %2 = "onnx.Add"(%1, %c0) : (tensor<2x2x3x3xf16>, tensor<3x3xf16>) -> tensor<2x2x3x3xf16>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf16>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf16>, tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf16>
  return %4 : tensor<2x2x3x4xf16>
}

// -----

// CHECK-LABEL: @recompose_attention__own_precision(
// CHECK-NOT: softmax_precision
func.func @recompose_attention__own_precision(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf16>) -> (tensor<2x2x3x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %2 = "onnx.Softmax"(%1) : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf16>
  %3 = "onnx.MatMul"(%2, %v) : (tensor<2x2x3x3xf16>, tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf16>
  return %3 : tensor<2x2x3x4xf16>
}

// -----

// CHECK-LABEL: @no_recompose_attention__products_of_two_types(
func.func @no_recompose_attention__products_of_two_types(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %2 = "onnx.Cast"(%1) <{to = f32}> : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__weights_are_rounded(
func.func @no_recompose_attention__weights_are_rounded(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Cast"(%2) <{to = f16}> : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf16>
  %4 = "onnx.Cast"(%3) <{to = f32}> : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__scores_are_integers(
func.func @no_recompose_attention__scores_are_integers(%q: tensor<2x2x3x4xi32>, %k: tensor<2x2x3x4xi32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xi32>) -> tensor<2x2x4x3xi32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xi32>, tensor<2x2x4x3xi32>) -> tensor<2x2x3x3xi32>
  %2 = "onnx.Cast"(%1) <{to = f32}> : (tensor<2x2x3x3xi32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__weights_are_truncated(
func.func @no_recompose_attention__weights_are_truncated(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Cast"(%2) <{to = i32}> : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xi32>
  %4 = "onnx.Cast"(%3) <{to = f32}> : (tensor<2x2x3x3xi32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__weights_are_negated(
func.func @no_recompose_attention__weights_are_negated(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Neg"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__quantized_values(
func.func @no_recompose_attention__quantized_values(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xi8>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.DequantizeLinear"(%v, %c0) : (tensor<2x2x3x4xi8>, tensor<f32>) -> tensor<2x2x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %2 = "onnx.MatMul"(%q, %1) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %0) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__keys_are_a_vector(
func.func @no_recompose_attention__keys_are_a_vector(%q: tensor<2x3x3x4xf32>, %k: tensor<4xf32>, %v: tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.MatMul"(%q, %k) : (tensor<2x3x3x4xf32>, tensor<4xf32>) -> tensor<2x3x3xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
  %2 = "onnx.MatMul"(%1, %v) : (tensor<2x3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__keys_are_a_matrix(
func.func @no_recompose_attention__keys_are_a_matrix(%q: tensor<2x1x3x4xf32>, %k: tensor<4x3xf32>, %v: tensor<2x1x3x4xf32>) -> (tensor<2x1x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.MatMul"(%q, %k) : (tensor<2x1x3x4xf32>, tensor<4x3xf32>) -> tensor<2x1x3x3xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<2x1x3x3xf32>) -> tensor<2x1x3x3xf32>
  %2 = "onnx.MatMul"(%1, %v) : (tensor<2x1x3x3xf32>, tensor<2x1x3x4xf32>) -> tensor<2x1x3x4xf32>
  return %2 : tensor<2x1x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__two_axes(
func.func @no_recompose_attention__two_axes(%q: tensor<3x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x4xf32>) -> (tensor<3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [1, 0]}> : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<3x4xf32>, tensor<4x3xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.MatMul"(%2, %v) : (tensor<3x3xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %3 : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__scores_are_an_input(
func.func @no_recompose_attention__scores_are_an_input(%s: tensor<2x2x3x3xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Softmax"(%s) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %1 = "onnx.MatMul"(%0, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %1 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__many_steps(
func.func @no_recompose_attention__many_steps(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Add"(%2, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Add"(%3, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.Add"(%4, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %6 = "onnx.Add"(%5, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %7 = "onnx.Add"(%6, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %8 = "onnx.Add"(%7, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %9 = "onnx.Add"(%8, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %10 = "onnx.Softmax"(%9) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %11 = "onnx.MatMul"(%10, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %11 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__rows_are_regrouped(
func.func @no_recompose_attention__rows_are_regrouped(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x4x4xf32>, %v: tensor<2x2x2x4xf32>) -> (tensor<2x2x6x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 2, 6, 2]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x4x4xf32>) -> tensor<2x2x4x4xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x4xf32>) -> tensor<2x2x3x4xf32>
  %2 = "onnx.Reshape"(%1, %c0) : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x2x6x2xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x6x2xf32>) -> tensor<2x2x6x2xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x6x2xf32>, tensor<2x2x2x4xf32>) -> tensor<2x2x6x4xf32>
  return %4 : tensor<2x2x6x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__second_softcap(
func.func @no_recompose_attention__second_softcap(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Tanh"(%1) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Tanh"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__fill_is_an_input(
func.func @no_recompose_attention__fill_is_an_input(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xi1>, %f: tensor<3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Where"(%m, %1, %f) : (tensor<3x3xi1>, tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__fill_after_a_bias(
func.func @no_recompose_attention__fill_after_a_bias(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xi1>, %f: tensor<3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1.0e+09> : tensor<f32>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Add"(%1, %f) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Where"(%m, %2, %c0) : (tensor<3x3xi1>, tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__moderate_floor(
func.func @no_recompose_attention__moderate_floor(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1.0> : tensor<f32>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Max"(%2, %c0) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__floor_without_a_mask(
func.func @no_recompose_attention__floor_without_a_mask(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Max"(%1, %c0) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__guard_has_another_condition(
func.func @no_recompose_attention__guard_has_another_condition(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Where"(%m, %c0, %2) : (tensor<3x3xi1>, tensor<f32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__weights_are_tested(
func.func @no_recompose_attention__weights_are_tested(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x3xi1>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.MatMul"(%2, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %4 = "onnx.IsNaN"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xi1>
  return %3, %4 : tensor<2x2x3x4xf32>, tensor<2x2x3x3xi1>
}

// -----

// CHECK-LABEL: @no_recompose_attention__weights_are_read_before_the_guard(
func.func @no_recompose_attention__weights_are_read_before_the_guard(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf16>) -> (tensor<2x2x3x4xf16>, tensor<2x2x3x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.0> : tensor<f16>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %2 = "onnx.Cast"(%1) <{to = f32}> : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Cast"(%3) <{to = f16}> : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf16>
  %5 = "onnx.IsNaN"(%4) : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xi1>
  %6 = "onnx.Where"(%5, %c0, %4) : (tensor<2x2x3x3xi1>, tensor<f16>, tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf16>
  %7 = "onnx.MatMul"(%6, %v) : (tensor<2x2x3x3xf16>, tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf16>
  return %7, %3 : tensor<2x2x3x4xf16>, tensor<2x2x3x3xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__scale_is_no_softcap(
// CHECK-NOT: softcap
func.func @recompose_attention__scale_is_no_softcap(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Mul"(%1, %c0) : (tensor<2x2x3x3xf32>, tensor<f32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__large_factor_stays(
// CHECK: onnx.Div
func.func @recompose_attention__large_factor_stays(%q: tensor<2x2x3x4xf16>, %k: tensor<2x2x3x4xf16>, %v: tensor<2x2x3x4xf16>) -> (tensor<2x2x3x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<64.0> : tensor<f16>
  %0 = "onnx.Div"(%q, %c0) : (tensor<2x2x3x4xf16>, tensor<f16>) -> tensor<2x2x3x4xf16>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x4x3xf16>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<2x2x3x4xf16>, tensor<2x2x4x3xf16>) -> tensor<2x2x3x3xf16>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf16>) -> tensor<2x2x3x3xf16>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf16>, tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf16>
  return %4 : tensor<2x2x3x4xf16>
}

// -----

// NOT-RUNNABLE: Attention refuses an empty batch, and attention_values.py runs the others
// CHECK-LABEL: @recompose_attention__three_axes_with_a_mask(
// CHECK: onnx.Attention
func.func @recompose_attention__three_axes_with_a_mask(%q: tensor<?x3x4xf32>, %k: tensor<?x3x4xf32>, %v: tensor<?x3x4xf32>, %m: tensor<?x1x3xf32>) -> (tensor<?x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 2, 1]}> : (tensor<?x3x4xf32>) -> tensor<?x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<?x3x4xf32>, tensor<?x4x3xf32>) -> tensor<?x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<?x3x3xf32>, tensor<?x1x3xf32>) -> tensor<?x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<?x3x3xf32>) -> tensor<?x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<?x3x3xf32>, tensor<?x3x4xf32>) -> tensor<?x3x4xf32>
  return %4 : tensor<?x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__merged_heads_and_a_matrix(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Attention
func.func @recompose_attention__merged_heads_and_a_matrix(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 3, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%q, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %1 = "onnx.Reshape"(%k, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %2 = "onnx.Reshape"(%v, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %3 = "onnx.Transpose"(%1) <{perm = [0, 2, 1]}> : (tensor<4x3x4xf32>) -> tensor<4x4x3xf32>
  %4 = "onnx.MatMul"(%0, %3) : (tensor<4x3x4xf32>, tensor<4x4x3xf32>) -> tensor<4x3x3xf32>
  %5 = "onnx.Add"(%4, %m) : (tensor<4x3x3xf32>, tensor<3x3xf32>) -> tensor<4x3x3xf32>
  %6 = "onnx.Softmax"(%5) : (tensor<4x3x3xf32>) -> tensor<4x3x3xf32>
  %7 = "onnx.MatMul"(%6, %2) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %7 : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__merged_heads_and_one_matrix(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Attention
func.func @recompose_attention__merged_heads_and_one_matrix(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<1x3x3xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 3, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%q, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %1 = "onnx.Reshape"(%k, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %2 = "onnx.Reshape"(%v, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %3 = "onnx.Transpose"(%1) <{perm = [0, 2, 1]}> : (tensor<4x3x4xf32>) -> tensor<4x4x3xf32>
  %4 = "onnx.MatMul"(%0, %3) : (tensor<4x3x4xf32>, tensor<4x4x3xf32>) -> tensor<4x3x3xf32>
  %5 = "onnx.Add"(%4, %m) : (tensor<4x3x3xf32>, tensor<1x3x3xf32>) -> tensor<4x3x3xf32>
  %6 = "onnx.Softmax"(%5) : (tensor<4x3x3xf32>) -> tensor<4x3x3xf32>
  %7 = "onnx.MatMul"(%6, %2) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %7 : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__merged_heads_and_matrix_for_each_head(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Attention
func.func @recompose_attention__merged_heads_and_matrix_for_each_head(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<4x3x3xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 3, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%q, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %1 = "onnx.Reshape"(%k, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %2 = "onnx.Reshape"(%v, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %3 = "onnx.Transpose"(%1) <{perm = [0, 2, 1]}> : (tensor<4x3x4xf32>) -> tensor<4x4x3xf32>
  %4 = "onnx.MatMul"(%0, %3) : (tensor<4x3x4xf32>, tensor<4x4x3xf32>) -> tensor<4x3x3xf32>
  %5 = "onnx.Add"(%4, %m) : (tensor<4x3x3xf32>, tensor<4x3x3xf32>) -> tensor<4x3x3xf32>
  %6 = "onnx.Softmax"(%5) : (tensor<4x3x3xf32>) -> tensor<4x3x3xf32>
  %7 = "onnx.MatMul"(%6, %2) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %7 : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__regrouped_twice(
// CHECK: onnx.Attention
func.func @recompose_attention__regrouped_twice(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<4x1x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 1, 3, 3]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[2, 2, 3, 3]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Reshape"(%1, %c0) : (tensor<2x2x3x3xf32>, tensor<4xi64>) -> tensor<4x1x3x3xf32>
  %3 = "onnx.Add"(%2, %m) : (tensor<4x1x3x3xf32>, tensor<4x1x3x3xf32>) -> tensor<4x1x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<4x1x3x3xf32>) -> tensor<4x1x3x3xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<4x1x3x3xf32>, tensor<4xi64>) -> tensor<2x2x3x3xf32>
  %6 = "onnx.MatMul"(%5, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %6 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__mask_is_expanded_to_be_regrouped(
// CHECK: onnx.Attention
func.func @recompose_attention__mask_is_expanded_to_be_regrouped(%q: tensor<2x3x3x4xf32>, %k: tensor<2x3x3x4xf32>, %v: tensor<2x3x3x4xf32>, %m: tensor<3x1x3x3xf32>) -> (tensor<2x3x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[3, 2, 3, 3]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[2, 3, 3, 3]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x3x3x4xf32>) -> tensor<2x3x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x3x3x4xf32>, tensor<2x3x4x3xf32>) -> tensor<2x3x3x3xf32>
  %2 = "onnx.Reshape"(%1, %c0) : (tensor<2x3x3x3xf32>, tensor<4xi64>) -> tensor<3x2x3x3xf32>
  %3 = "onnx.Add"(%2, %m) : (tensor<3x2x3x3xf32>, tensor<3x1x3x3xf32>) -> tensor<3x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<3x2x3x3xf32>) -> tensor<3x2x3x3xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<3x2x3x3xf32>, tensor<4xi64>) -> tensor<2x3x3x3xf32>
  %6 = "onnx.MatMul"(%5, %v) : (tensor<2x3x3x3xf32>, tensor<2x3x3x4xf32>) -> tensor<2x3x3x4xf32>
  return %6 : tensor<2x3x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__mask_of_the_split_heads(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Attention
func.func @recompose_attention__mask_of_the_split_heads(%q: tensor<4x3x4xf32>, %k: tensor<4x3x4xf32>, %v: tensor<4x3x4xf32>, %m: tensor<2x1x3x3xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 2, 3, 3]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[4, 3, 3]> : tensor<3xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 2, 1]}> : (tensor<4x3x4xf32>) -> tensor<4x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<4x3x4xf32>, tensor<4x4x3xf32>) -> tensor<4x3x3xf32>
  %2 = "onnx.Reshape"(%1, %c0) : (tensor<4x3x3xf32>, tensor<4xi64>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Add"(%2, %m) : (tensor<2x2x3x3xf32>, tensor<2x1x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<2x2x3x3xf32>, tensor<3xi64>) -> tensor<4x3x3xf32>
  %6 = "onnx.MatMul"(%5, %v) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %6 : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__mask_widens_regrouped_scores(
func.func @no_recompose_attention__mask_widens_regrouped_scores(%q: tensor<1x2x3x4xf32>, %k: tensor<1x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<1x2x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 1, 3, 3]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[2, 2, 3, 3]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<1x2x3x4xf32>) -> tensor<1x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<1x2x3x4xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x3x3xf32>
  %2 = "onnx.Reshape"(%1, %c0) : (tensor<1x2x3x3xf32>, tensor<4xi64>) -> tensor<2x1x3x3xf32>
  %3 = "onnx.Add"(%2, %m) : (tensor<2x1x3x3xf32>, tensor<1x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<2x2x3x3xf32>, tensor<4xi64>) -> tensor<2x2x3x3xf32>
  %6 = "onnx.MatMul"(%5, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %6 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__mask_may_widen_merged_heads(
func.func @no_recompose_attention__mask_may_widen_merged_heads(%q: tensor<?x1x3x4xf32>, %k: tensor<1x1x3x4xf32>, %v: tensor<1x1x3x4xf32>, %m: tensor<?x3x3xf32>) -> (tensor<?x1x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1, 3, 3]> : tensor<3xi64>
  %c1 = onnx.Constant dense<[-1, 1, 3, 3]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<1x1x3x4xf32>) -> tensor<1x1x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<?x1x3x4xf32>, tensor<1x1x4x3xf32>) -> tensor<?x1x3x3xf32>
  %2 = "onnx.Reshape"(%1, %c0) : (tensor<?x1x3x3xf32>, tensor<3xi64>) -> tensor<?x3x3xf32>
  %3 = "onnx.Add"(%2, %m) : (tensor<?x3x3xf32>, tensor<?x3x3xf32>) -> tensor<?x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<?x3x3xf32>) -> tensor<?x3x3xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<?x3x3xf32>, tensor<4xi64>) -> tensor<?x1x3x3xf32>
  %6 = "onnx.MatMul"(%5, %v) : (tensor<?x1x3x3xf32>, tensor<1x1x3x4xf32>) -> tensor<?x1x3x4xf32>
  return %6 : tensor<?x1x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__products_swap_batch_and_heads(
func.func @no_recompose_attention__products_swap_batch_and_heads(%q: tensor<1x4x3x4xf32>, %k: tensor<1x1x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 2, 3, 3]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<1x1x3x4xf32>) -> tensor<1x1x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<1x4x3x4xf32>, tensor<1x1x4x3xf32>) -> tensor<1x4x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<1x4x3x3xf32>) -> tensor<1x4x3x3xf32>
  %3 = "onnx.Reshape"(%2, %c0) : (tensor<1x4x3x3xf32>, tensor<4xi64>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// NOT-RUNNABLE: Attention refuses an empty batch, and attention_values.py runs the others
// CHECK-LABEL: @recompose_attention__three_open_batches(
// CHECK: onnx.Max"(%{{[0-9a-z_]+}}, %{{[0-9a-z_]+}}, %{{[0-9a-z_]+}}) 
// CHECK: onnx.Attention
func.func @recompose_attention__three_open_batches(%q: tensor<?x2x3x4xf32>, %k: tensor<?x2x3x4xf32>, %v: tensor<?x2x3x4xf32>, %m: tensor<1x1x3x3xf32>) -> (tensor<?x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<?x2x3x4xf32>) -> tensor<?x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<?x2x3x4xf32>, tensor<?x2x4x3xf32>) -> tensor<?x2x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<?x2x3x3xf32>, tensor<1x1x3x3xf32>) -> tensor<?x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<?x2x3x3xf32>) -> tensor<?x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<?x2x3x3xf32>, tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  return %4 : tensor<?x2x3x4xf32>
}

// -----

// NOT-RUNNABLE: Attention refuses an empty batch, and attention_values.py runs the others
// CHECK-LABEL: @recompose_attention__two_open_batches(
// CHECK-NOT: onnx.Max
// CHECK: onnx.Attention
func.func @recompose_attention__two_open_batches(%q: tensor<?x2x3x4xf32>, %k: tensor<?x2x3x4xf32>) -> (tensor<?x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<?x2x3x4xf32>) -> tensor<?x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<?x2x3x4xf32>, tensor<?x2x4x3xf32>) -> tensor<?x2x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<?x2x3x3xf32>) -> tensor<?x2x3x3xf32>
  %3 = "onnx.MatMul"(%2, %k) : (tensor<?x2x3x3xf32>, tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  return %3 : tensor<?x2x3x4xf32>
}

// -----

// NOT-RUNNABLE: Attention refuses an empty batch, and attention_values.py runs the others
// CHECK-LABEL: @recompose_attention__computed_keys_may_broadcast(
// CHECK: onnx.Expand
func.func @recompose_attention__computed_keys_may_broadcast(%q: tensor<?x2x3x4xf32>, %k: tensor<?x2x3x4xf32>) -> (tensor<?x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Relu"(%k) : (tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  %1 = "onnx.Neg"(%q) : (tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  %2 = "onnx.Transpose"(%0) <{perm = [0, 1, 3, 2]}> : (tensor<?x2x3x4xf32>) -> tensor<?x2x4x3xf32>
  %3 = "onnx.MatMul"(%1, %2) : (tensor<?x2x3x4xf32>, tensor<?x2x4x3xf32>) -> tensor<?x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<?x2x3x3xf32>) -> tensor<?x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %0) : (tensor<?x2x3x3xf32>, tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  return %5 : tensor<?x2x3x4xf32>
}

// -----

// NOT-RUNNABLE: Attention refuses an empty batch, and attention_values.py runs the others
// CHECK-LABEL: @recompose_attention__repeated_cache_may_broadcast(
// CHECK: onnx.Expand
func.func @recompose_attention__repeated_cache_may_broadcast(%q: tensor<?x4x3x4xf32>, %k: tensor<?x2x3x4xf32>) -> (tensor<?x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Neg"(%q) : (tensor<?x4x3x4xf32>) -> tensor<?x4x3x4xf32>
  %1 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<?x2x3x4xf32>, tensor<4xi64>) -> tensor<?x4x3x4xf32>
  %2 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<?x2x3x4xf32>, tensor<4xi64>) -> tensor<?x4x3x4xf32>
  %3 = "onnx.Transpose"(%1) <{perm = [0, 1, 3, 2]}> : (tensor<?x4x3x4xf32>) -> tensor<?x4x4x3xf32>
  %4 = "onnx.MatMul"(%0, %3) : (tensor<?x4x3x4xf32>, tensor<?x4x4x3xf32>) -> tensor<?x4x3x3xf32>
  %5 = "onnx.Softmax"(%4) : (tensor<?x4x3x3xf32>) -> tensor<?x4x3x3xf32>
  %6 = "onnx.MatMul"(%5, %2) : (tensor<?x4x3x3xf32>, tensor<?x4x3x4xf32>) -> tensor<?x4x3x4xf32>
  return %6 : tensor<?x4x3x4xf32>
}

// -----

// NOT-RUNNABLE: Attention refuses an empty batch, and attention_values.py runs the others
// CHECK-LABEL: @recompose_attention__scaled_cache_may_broadcast(
// CHECK: onnx.Expand
func.func @recompose_attention__scaled_cache_may_broadcast(%q: tensor<?x2x3x4xf32>, %k: tensor<?x2x3x4xf32>) -> (tensor<?x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Neg"(%q) : (tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<?x2x3x4xf32>) -> tensor<?x2x4x3xf32>
  %2 = "onnx.Mul"(%1, %c0) : (tensor<?x2x4x3xf32>, tensor<f32>) -> tensor<?x2x4x3xf32>
  %3 = "onnx.MatMul"(%0, %2) : (tensor<?x2x3x4xf32>, tensor<?x2x4x3xf32>) -> tensor<?x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<?x2x3x3xf32>) -> tensor<?x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %k) : (tensor<?x2x3x3xf32>, tensor<?x2x3x4xf32>) -> tensor<?x2x3x4xf32>
  return %5 : tensor<?x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__viewed_cache_may_broadcast(
func.func @no_recompose_attention__viewed_cache_may_broadcast(%q: tensor<?x3x4xf32>, %k: tensor<?x3x4xf32>) -> (tensor<?x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Neg"(%q) : (tensor<?x3x4xf32>) -> tensor<?x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 2, 1]}> : (tensor<?x3x4xf32>) -> tensor<?x4x3xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<?x3x4xf32>, tensor<?x4x3xf32>) -> tensor<?x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<?x3x3xf32>) -> tensor<?x3x3xf32>
  %4 = "onnx.MatMul"(%3, %k) : (tensor<?x3x3xf32>, tensor<?x3x4xf32>) -> tensor<?x3x4xf32>
  return %4 : tensor<?x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__mask_of_one_query(
// CHECK: onnx.Attention
func.func @recompose_attention__mask_of_one_query(%q: tensor<2x2x1x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3xf32>) -> (tensor<2x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x1x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x1x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x1x3xf32>, tensor<3xf32>) -> tensor<2x2x1x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x1x3xf32>) -> tensor<2x2x1x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x1x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x1x4xf32>
  return %4 : tensor<2x2x1x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__full_mask(
// CHECK-NOT: onnx.Expand
// CHECK: onnx.Attention
func.func @recompose_attention__full_mask(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x3x3xf32>, tensor<3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__mask_of_three_axes(
// CHECK-NOT: onnx.Unsqueeze
// CHECK: onnx.Attention
func.func @recompose_attention__mask_of_three_axes(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<2x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x3x3xf32>, tensor<2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__softmax_outside_the_region(
func.func @no_recompose_attention__softmax_outside_the_region(%c: tensor<i1>, %q: tensor<2x2x3x3xf32>, %k: tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %p = "onnx.MatMul"(%q, %k) : (tensor<2x2x3x3xf32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %w = "onnx.Softmax"(%p) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %y = "onnx.If"(%c) ({
    %o = "onnx.MatMul"(%w, %k) : (tensor<2x2x3x3xf32>, tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
    onnx.Yield %o : tensor<2x2x3x3xf32>
  }, {
    %n = "onnx.Neg"(%q) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
    onnx.Yield %n : tensor<2x2x3x3xf32>
  }) : (tensor<i1>) -> tensor<2x2x3x3xf32>
  return %y : tensor<2x2x3x3xf32>
}

// -----

// CHECK-LABEL: @no_group_queries_of_shared_heads__five_axes(
func.func @no_group_queries_of_shared_heads__five_axes(%q: tensor<2x4x4x3x4xf32>, %k: tensor<2x4x4x3x4xf32>, %v: tensor<2x2x4x3x4xf32>) -> (tensor<2x4x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 22}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%v, %c0) <{axis = 1}> : (tensor<2x2x4x3x4xf32>, tensor<4xi64>) -> tensor<2x4x4x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 2, 4, 3]}> : (tensor<2x4x4x3x4xf32>) -> tensor<2x4x4x4x3xf32>
  %2 = "onnx.MatMul"(%q, %1) : (tensor<2x4x4x3x4xf32>, tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x4x4x3x3xf32>) -> tensor<2x4x4x3x3xf32>
  %4 = "onnx.MatMul"(%3, %0) : (tensor<2x4x4x3x3xf32>, tensor<2x4x4x3x4xf32>) -> tensor<2x4x4x3x4xf32>
  return %4 : tensor<2x4x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_group_queries_of_shared_heads__values_of_three_axes(
func.func @no_group_queries_of_shared_heads__values_of_three_axes(%q: tensor<2x4x3x4xf32>, %k: tensor<2x4x4x4xf32>, %v: tensor<4x2x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 22}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%v, %c0) <{axis = 1}> : (tensor<4x2x4xf32>, tensor<4xi64>) -> tensor<4x4x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x4x4x4xf32>) -> tensor<2x4x4x4xf32>
  %2 = "onnx.MatMul"(%q, %1) : (tensor<2x4x3x4xf32>, tensor<2x4x4x4xf32>) -> tensor<2x4x3x4xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  %4 = "onnx.MatMul"(%3, %0) : (tensor<2x4x3x4xf32>, tensor<4x4x4xf32>) -> tensor<2x4x3x4xf32>
  return %4 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_group_queries_of_shared_heads__one_head_of_weights(
func.func @no_group_queries_of_shared_heads__one_head_of_weights(%q: tensor<2x1x3x4xf32>, %k: tensor<2x1x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 22}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%v, %c0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x1x3x4xf32>) -> tensor<2x1x4x3xf32>
  %2 = "onnx.MatMul"(%q, %1) : (tensor<2x1x3x4xf32>, tensor<2x1x4x3xf32>) -> tensor<2x1x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x1x3x3xf32>) -> tensor<2x1x3x3xf32>
  %4 = "onnx.MatMul"(%3, %0) : (tensor<2x1x3x3xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %4 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @group_queries_of_shared_heads__only_the_values(
// CHECK-NOT: onnx.Gather
func.func @group_queries_of_shared_heads__only_the_values(%q: tensor<2x4x3x4xf32>, %k: tensor<2x4x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 22}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%v, %c0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x4x3x4xf32>) -> tensor<2x4x4x3xf32>
  %2 = "onnx.MatMul"(%q, %1) : (tensor<2x4x3x4xf32>, tensor<2x4x4x3xf32>) -> tensor<2x4x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
  %4 = "onnx.MatMul"(%3, %0) : (tensor<2x4x3x3xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %4 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @group_queries_of_shared_heads__large_scale(
// CHECK: onnx.Gather"(%k
func.func @group_queries_of_shared_heads__large_scale(%q: tensor<2x4x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 22}} {
  %c0 = onnx.Constant dense<4096.0> : tensor<f32>
  %c1 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Mul"(%q, %c0) : (tensor<2x4x3x4xf32>, tensor<f32>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Gather"(%k, %c1) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [0, 1, 3, 2]}> : (tensor<2x4x3x4xf32>) -> tensor<2x4x4x3xf32>
  %3 = "onnx.Mul"(%2, %c0) : (tensor<2x4x4x3xf32>, tensor<f32>) -> tensor<2x4x4x3xf32>
  %4 = "onnx.MatMul"(%0, %3) : (tensor<2x4x3x4xf32>, tensor<2x4x4x3xf32>) -> tensor<2x4x3x3xf32>
  %5 = "onnx.Softmax"(%4) : (tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
  %6 = "onnx.Gather"(%v, %c1) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %7 = "onnx.MatMul"(%5, %6) : (tensor<2x4x3x3xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %7 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @absorb_scale_into_attention__stated_scale(
// CHECK: scale = 0.125
func.func @absorb_scale_into_attention__stated_scale(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Mul"(%q, %c0) : (tensor<2x2x3x4xf32>, tensor<f32>) -> tensor<2x2x3x4xf32>
  %1 = "onnx.Attention"(%0, %k, %v) <{scale = 0.25}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %1 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_scale_into_attention__default_scale_of_merged_heads(
func.func @no_absorb_scale_into_attention__default_scale_of_merged_heads(%q: tensor<4x3x4xf32>, %k: tensor<4x3x4xf32>, %v: tensor<4x3x4xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Mul"(%q, %c0) : (tensor<4x3x4xf32>, tensor<f32>) -> tensor<4x3x4xf32>
  %1 = "onnx.Attention"(%0, %k, %v) <{kv_num_heads = 2, q_num_heads = 2}> : (tensor<4x3x4xf32>, tensor<4x3x4xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %1 : tensor<4x3x4xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime has no kernel for bfloat16
// CHECK-LABEL: @no_absorb_scale_into_attention__bfloat16(
func.func @no_absorb_scale_into_attention__bfloat16(%q: tensor<2x2x3x4xbf16>, %k: tensor<2x2x3x4xbf16>, %v: tensor<2x2x3x4xbf16>) -> (tensor<2x2x3x4xbf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Cast"(%c0) <{to = bf16}> : (tensor<f32>) -> tensor<bf16>
  %1 = "onnx.Mul"(%q, %0) : (tensor<2x2x3x4xbf16>, tensor<bf16>) -> tensor<2x2x3x4xbf16>
  %2 = "onnx.Attention"(%1, %k, %v) : (tensor<2x2x3x4xbf16>, tensor<2x2x3x4xbf16>, tensor<2x2x3x4xbf16>) -> tensor<2x2x3x4xbf16>
  return %2 : tensor<2x2x3x4xbf16>
}

// -----

// CHECK-LABEL: @no_recompose_attention__integer_factor(
func.func @no_recompose_attention__integer_factor(%q: tensor<2x2x3x4xi64>, %k: tensor<2x2x3x4xi64>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.Mul"(%q, %c0) : (tensor<2x2x3x4xi64>, tensor<i64>) -> tensor<2x2x3x4xi64>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xi64>) -> tensor<2x2x4x3xi64>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<2x2x3x4xi64>, tensor<2x2x4x3xi64>) -> tensor<2x2x3x3xi64>
  %3 = "onnx.Cast"(%2) <{to = f32}> : (tensor<2x2x3x3xi64>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__three_axes(
func.func @no_absorb_repeated_heads__three_axes(%q: tensor<2x3x4xf32>, %k: tensor<2x2x4xf32>, %v: tensor<2x2x4xf32>) -> (tensor<2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<2x2x4xf32>, tensor<4xi64>) -> tensor<2x4x4xf32>
  %1 = "onnx.Gather"(%v, %c0) <{axis = 1}> : (tensor<2x2x4xf32>, tensor<4xi64>) -> tensor<2x4x4xf32>
  %2 = "onnx.Attention"(%q, %0, %1) <{kv_num_heads = 1, q_num_heads = 1}> : (tensor<2x3x4xf32>, tensor<2x4x4xf32>, tensor<2x4x4xf32>) -> tensor<2x3x4xf32>
  return %2 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__batch_is_expanded(
func.func @no_absorb_repeated_heads__batch_is_expanded(%q: tensor<2x4x3x4xf32>, %k: tensor<1x1x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 4, 3, 4]> : tensor<4xi64>
  %0 = "onnx.Expand"(%k, %c0) : (tensor<1x1x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %1 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__fewer_axes(
func.func @no_absorb_repeated_heads__fewer_axes(%q: tensor<1x4x3x4xf32>, %k: tensor<1x1x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 4, 4, 4]> : tensor<4xi64>
  %0 = "onnx.Expand"(%k, %c0) : (tensor<1x1x4xf32>, tensor<4xi64>) -> tensor<1x4x4x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<1x4x3x4xf32>, tensor<1x4x4x4xf32>, tensor<1x4x4x4xf32>) -> tensor<1x4x3x4xf32>
  return %1 : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__two_heads_are_tiled(
func.func @no_absorb_repeated_heads__two_heads_are_tiled(%q: tensor<2x4x3x4xf32>, %k: tensor<2x2x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%k, %k) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %1 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__heads_differ(
func.func @no_absorb_repeated_heads__heads_differ(%q: tensor<2x4x3x4xf32>, %k: tensor<2x1x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Neg"(%k) : (tensor<2x1x3x4xf32>) -> tensor<2x1x3x4xf32>
  %1 = "onnx.Concat"(%k, %0) <{axis = 1}> : (tensor<2x1x3x4xf32>, tensor<2x1x3x4xf32>) -> tensor<2x2x3x4xf32>
  %2 = "onnx.Attention"(%q, %1, %1) : (tensor<2x4x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %2 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__indices_are_an_input(
func.func @no_absorb_repeated_heads__indices_are_an_input(%q: tensor<2x4x3x4xf32>, %k: tensor<2x2x3x4xf32>, %i: tensor<4xi64>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.Mod"(%i, %c0) : (tensor<4xi64>, tensor<i64>) -> tensor<4xi64>
  %1 = "onnx.Gather"(%k, %0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %2 = "onnx.Attention"(%q, %1, %1) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %2 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__batch_is_repeated(
func.func @no_absorb_repeated_heads__batch_is_repeated(%q: tensor<4x4x3x4xf32>, %k: tensor<2x2x3x4xf32>) -> (tensor<4x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%k, %c0) <{axis = 0}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<4x2x3x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<4x4x3x4xf32>, tensor<4x2x3x4xf32>, tensor<4x2x3x4xf32>) -> tensor<4x4x3x4xf32>
  return %1 : tensor<4x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__open_number_of_heads(
func.func @no_absorb_repeated_heads__open_number_of_heads(%q: tensor<2x4x3x4xf32>, %k: tensor<2x?x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<2x?x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %1 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__some_heads_are_dropped(
func.func @no_absorb_repeated_heads__some_heads_are_dropped(%q: tensor<2x4x3x4xf32>, %k: tensor<2x4x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 2]> : tensor<2xi64>
  %0 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<2x4x3x4xf32>, tensor<2xi64>) -> tensor<2x2x3x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<2x4x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %1 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__uneven_repeats(
func.func @no_absorb_repeated_heads__uneven_repeats(%q: tensor<2x6x3x4xf32>, %k: tensor<2x2x3x4xf32>) -> (tensor<2x6x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1]> : tensor<3xi64>
  %0 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<2x3x3x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<2x6x3x4xf32>, tensor<2x3x3x4xf32>, tensor<2x3x3x4xf32>) -> tensor<2x6x3x4xf32>
  return %1 : tensor<2x6x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__repeats_are_outermost(
func.func @no_absorb_repeated_heads__repeats_are_outermost(%q: tensor<2x4x3x4xf32>, %k: tensor<2x1x2x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 2, 2, 3, 4]> : tensor<5xi64>
  %c1 = onnx.Constant dense<[2, 4, 3, 4]> : tensor<4xi64>
  %0 = "onnx.Expand"(%k, %c0) : (tensor<2x1x2x3x4xf32>, tensor<5xi64>) -> tensor<2x2x2x3x4xf32>
  %1 = "onnx.Reshape"(%0, %c1) : (tensor<2x2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %2 = "onnx.Attention"(%q, %1, %1) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %2 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__reshaped_vector(
func.func @no_absorb_repeated_heads__reshaped_vector(%q: tensor<2x4x3x4xf32>, %k: tensor<1xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[96]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[2, 4, 3, 4]> : tensor<4xi64>
  %0 = "onnx.Expand"(%k, %c0) : (tensor<1xf32>, tensor<1xi64>) -> tensor<96xf32>
  %1 = "onnx.Reshape"(%0, %c1) : (tensor<96xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %2 = "onnx.Attention"(%q, %1, %1) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %2 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__keys_are_the_values(
func.func @no_absorb_cache__keys_are_the_values(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %p: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%p, %k) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %1 = "onnx.Attention"(%q, %0, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x6x4xf32>, tensor<2x2x6x4xf32>) -> tensor<2x2x3x4xf32>
  return %1 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__only_the_keys_grow(
func.func @no_absorb_cache__only_the_keys_grow(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x6x4xf32>, %p: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%p, %k) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %1 = "onnx.Attention"(%q, %0, %v) : (tensor<2x2x3x4xf32>, tensor<2x2x6x4xf32>, tensor<2x2x6x4xf32>) -> tensor<2x2x3x4xf32>
  return %1 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__only_the_values_grow(
func.func @no_absorb_cache__only_the_values_grow(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x6x4xf32>, %v: tensor<2x2x3x4xf32>, %p: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%p, %v) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %1 = "onnx.Attention"(%q, %k, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x6x4xf32>, tensor<2x2x6x4xf32>) -> tensor<2x2x3x4xf32>
  return %1 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__padded_keys(
func.func @no_absorb_cache__padded_keys(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %p: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 24}} {
  %c0 = onnx.Constant dense<[4, 5]> : tensor<2xi64>
  %none = "onnx.NoValue"() : () -> none
  %0 = "onnx.Concat"(%p, %k) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %1 = "onnx.Concat"(%p, %v) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %2 = "onnx.Attention"(%q, %0, %1, %none, %none, %none, %c0) : (tensor<2x2x3x4xf32>, tensor<2x2x6x4xf32>, tensor<2x2x6x4xf32>, none, none, none, tensor<2xi64>) -> tensor<2x2x3x4xf32>
  return %2 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__three_parts(
func.func @no_absorb_cache__three_parts(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %p: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%p, %k, %p) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x9x4xf32>
  %1 = "onnx.Concat"(%p, %v, %p) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x9x4xf32>
  %2 = "onnx.Attention"(%q, %0, %1) : (tensor<2x2x3x4xf32>, tensor<2x2x9x4xf32>, tensor<2x2x9x4xf32>) -> tensor<2x2x3x4xf32>
  return %2 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__along_the_batch(
func.func @no_absorb_cache__along_the_batch(%q: tensor<4x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %p: tensor<2x2x3x4xf32>) -> (tensor<4x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Concat"(%p, %k) <{axis = 0}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<4x2x3x4xf32>
  %1 = "onnx.Concat"(%p, %v) <{axis = 0}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<4x2x3x4xf32>
  %2 = "onnx.Attention"(%q, %0, %1) : (tensor<4x2x3x4xf32>, tensor<4x2x3x4xf32>, tensor<4x2x3x4xf32>) -> tensor<4x2x3x4xf32>
  return %2 : tensor<4x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__outside_the_region(
func.func @no_absorb_cache__outside_the_region(%c: tensor<i1>, %q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %p: tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %ck = "onnx.Concat"(%p, %k) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %cv = "onnx.Concat"(%p, %q) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %y = "onnx.If"(%c) ({
    %o = "onnx.Attention"(%q, %ck, %cv) : (tensor<2x2x3x4xf32>, tensor<2x2x6x4xf32>, tensor<2x2x6x4xf32>) -> tensor<2x2x3x4xf32>
    onnx.Yield %o : tensor<2x2x3x4xf32>
  }, {
    %n = "onnx.Neg"(%q) : (tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
    onnx.Yield %n : tensor<2x2x3x4xf32>
  }) : (tensor<i1>) -> tensor<2x2x3x4xf32>
  return %y : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__padded_keys(
func.func @no_absorb_causal_mask__padded_keys(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 24}} {
  %c0 = onnx.Constant dense<[[true, false, false], [true, true, false], [true, true, true]]> : tensor<3x3xi1>
  %c1 = onnx.Constant dense<2> : tensor<2xi64>
  %none = "onnx.NoValue"() : () -> none
  %0 = "onnx.Attention"(%q, %k, %v, %c0, %none, %none, %c1) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xi1>, none, none, tensor<2xi64>) -> tensor<2x2x3x4xf32>
  return %0 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__scores_are_returned(
func.func @no_absorb_causal_mask__scores_are_returned(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[true, false, false], [true, true, false], [true, true, true]]> : tensor<3x3xi1>
  %r0_0, %r0_1, %r0_2, %r0_3 = "onnx.Attention"(%q, %k, %v, %c0) <{qk_matmul_output_mode = 1}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xi1>) -> (tensor<2x2x3x4xf32>, tensor<*xf32>, tensor<*xf32>, tensor<2x2x3x3xf32>)
  return %r0_0, %r0_3 : tensor<2x2x3x4xf32>, tensor<2x2x3x3xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__more_keys_than_queries(
func.func @no_absorb_causal_mask__more_keys_than_queries(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x4x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[true, false, false, false], [true, true, false, false], [true, true, true, false]]> : tensor<3x4xi1>
  %0 = "onnx.Attention"(%q, %k, %k, %c0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x4xf32>, tensor<2x2x4x4xf32>, tensor<3x4xi1>) -> tensor<2x2x3x4xf32>
  return %0 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__one_row_may_be_repeated(
func.func @no_absorb_causal_mask__one_row_may_be_repeated(%q: tensor<2x2x?x4xf32>, %x: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Shape"(%x) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %4 = "onnx.Squeeze"(%3) : (tensor<1xi64>) -> tensor<i64>
  %5 = "onnx.Range"(%c0, %4, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %6 = "onnx.Unsqueeze"(%5, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %7 = "onnx.LessOrEqual"(%2, %6) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %8 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %9 = "onnx.Concat"(%8, %8) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %10 = "onnx.Expand"(%7, %9) : (tensor<?x?xi1>, tensor<2xi64>) -> tensor<?x?xi1>
  %11 = "onnx.Attention"(%q, %q, %q, %10) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %11 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__one_column_may_be_repeated(
func.func @no_absorb_causal_mask__one_column_may_be_repeated(%q: tensor<2x2x?x4xf32>, %x: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Shape"(%x) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %4 = "onnx.Squeeze"(%3) : (tensor<1xi64>) -> tensor<i64>
  %5 = "onnx.Range"(%c0, %4, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %6 = "onnx.Unsqueeze"(%5, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %7 = "onnx.LessOrEqual"(%2, %6) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %8 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %9 = "onnx.Concat"(%8, %8) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %10 = "onnx.Expand"(%7, %9) : (tensor<?x?xi1>, tensor<2xi64>) -> tensor<?x?xi1>
  %11 = "onnx.Attention"(%q, %q, %q, %10) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %11 : tensor<2x2x?x4xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime refuses a short mask
// CHECK-LABEL: @no_absorb_causal_mask__shorter_than_the_keys(
func.func @no_absorb_causal_mask__shorter_than_the_keys(%q: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 24}} {
  %c0 = onnx.Constant dense<[[true, false], [true, true], [true, true]]> : tensor<3x2xi1>
  %0 = "onnx.Attention"(%q, %q, %q, %c0) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x2xi1>) -> tensor<2x2x3x4xf32>
  return %0 : tensor<2x2x3x4xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime refuses a short mask
// CHECK-LABEL: @no_absorb_causal_mask__may_be_shorter_than_the_keys(
func.func @no_absorb_causal_mask__may_be_shorter_than_the_keys(%q: tensor<2x2x?x4xf32>, %x: tensor<?xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 24}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<[0, 1, 2]> : tensor<3xi64>
  %c4 = onnx.Constant dense<1> : tensor<3xi64>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.LessOrEqual"(%c3, %3) : (tensor<3xi64>, tensor<?x1xi64>) -> tensor<?x3xi1>
  %5 = "onnx.Shape"(%x) <{end = 1}> : (tensor<?xf32>) -> tensor<1xi64>
  %6 = "onnx.Concat"(%5, %c4) <{axis = 0}> : (tensor<1xi64>, tensor<3xi64>) -> tensor<4xi64>
  %7 = "onnx.Expand"(%4, %6) : (tensor<?x3xi1>, tensor<4xi64>) -> tensor<?x1x?x3xi1>
  %8 = "onnx.Attention"(%q, %q, %q, %7) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x1x?x3xi1>) -> tensor<2x2x?x4xf32>
  return %8 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__bias_on_the_diagonal(
func.func @no_absorb_causal_mask__bias_on_the_diagonal(%q: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[0.0, -1.0, -1.0], [0.0, 0.0, -1.0], [0.0, 0.0, 0.0]]> : tensor<3x3xf32>
  %0 = "onnx.Attention"(%q, %q, %q, %c0) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xf32>) -> tensor<2x2x3x4xf32>
  return %0 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__kept_scores_are_shifted(
func.func @no_absorb_causal_mask__kept_scores_are_shifted(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<-1.0e+09> : tensor<f32>
  %c4 = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.LessOrEqual"(%2, %3) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %5 = "onnx.Where"(%4, %c3, %c4) : (tensor<?x?xi1>, tensor<f32>, tensor<f32>) -> tensor<?x?xf32>
  %6 = "onnx.Attention"(%q, %q, %q, %5) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xf32>) -> tensor<2x2x?x4xf32>
  return %6 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__kept_scores_have_a_bias(
func.func @no_absorb_causal_mask__kept_scores_have_a_bias(%q: tensor<2x2x?x4xf32>, %m: tensor<f32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.LessOrEqual"(%2, %3) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %5 = "onnx.Where"(%4, %m, %c3) : (tensor<?x?xi1>, tensor<f32>, tensor<f32>) -> tensor<?x?xf32>
  %6 = "onnx.Attention"(%q, %q, %q, %5) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xf32>) -> tensor<2x2x?x4xf32>
  return %6 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__fill_is_an_input(
func.func @no_absorb_causal_mask__fill_is_an_input(%q: tensor<2x2x?x4xf32>, %m: tensor<f32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.LessOrEqual"(%2, %3) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %5 = "onnx.Where"(%4, %c3, %m) : (tensor<?x?xi1>, tensor<f32>, tensor<f32>) -> tensor<?x?xf32>
  %6 = "onnx.Attention"(%q, %q, %q, %5) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xf32>) -> tensor<2x2x?x4xf32>
  return %6 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__moderate_triangle(
func.func @no_absorb_causal_mask__moderate_triangle(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1.0> : tensor<f32>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Concat"(%0, %0) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %2 = "onnx.Expand"(%c0, %1) : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %3 = "onnx.Trilu"(%2, %c1) : (tensor<?x?xf32>, tensor<i64>) -> tensor<?x?xf32>
  %4 = "onnx.Attention"(%q, %q, %q, %3) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xf32>) -> tensor<2x2x?x4xf32>
  return %4 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__moderate_floor(
func.func @no_absorb_causal_mask__moderate_floor(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<0.0> : tensor<f32>
  %c4 = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %c5 = onnx.Constant dense<-1.0> : tensor<f32>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.LessOrEqual"(%2, %3) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %5 = "onnx.Where"(%4, %c3, %c4) : (tensor<?x?xi1>, tensor<f32>, tensor<f32>) -> tensor<?x?xf32>
  %6 = "onnx.Max"(%5, %c5) : (tensor<?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
  %7 = "onnx.Attention"(%q, %q, %q, %6) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xf32>) -> tensor<2x2x?x4xf32>
  return %7 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__triangle_of_zeros(
func.func @no_absorb_causal_mask__triangle_of_zeros(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Concat"(%0, %0) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %2 = "onnx.Expand"(%c0, %1) : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %3 = "onnx.Trilu"(%2) <{upper = 0}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %4 = "onnx.Cast"(%3) <{to = i1}> : (tensor<?x?xf32>) -> tensor<?x?xi1>
  %5 = "onnx.Attention"(%q, %q, %q, %4) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %5 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__triangle_of_an_input(
func.func @no_absorb_causal_mask__triangle_of_an_input(%q: tensor<2x2x3x4xf32>, %m: tensor<3x3xi1>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Trilu"(%m) <{upper = 0}> : (tensor<3x3xi1>) -> tensor<3x3xi1>
  %1 = "onnx.Attention"(%q, %q, %q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xi1>) -> tensor<2x2x3x4xf32>
  return %1 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__upper_triangle(
func.func @no_absorb_causal_mask__upper_triangle(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<true> : tensor<i1>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Concat"(%0, %0) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %2 = "onnx.Expand"(%c0, %1) : (tensor<i1>, tensor<2xi64>) -> tensor<?x?xi1>
  %3 = "onnx.Trilu"(%2, %c1) : (tensor<?x?xi1>, tensor<i64>) -> tensor<?x?xi1>
  %4 = "onnx.Attention"(%q, %q, %q, %3) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %4 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__truncated_triangle(
func.func @no_absorb_causal_mask__truncated_triangle(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Concat"(%0, %0) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %2 = "onnx.Expand"(%c0, %1) : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %3 = "onnx.Trilu"(%2) <{upper = 0}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %4 = "onnx.Cast"(%3) <{to = i64}> : (tensor<?x?xf32>) -> tensor<?x?xi64>
  %5 = "onnx.Cast"(%4) <{to = i1}> : (tensor<?x?xi64>) -> tensor<?x?xi1>
  %6 = "onnx.Attention"(%q, %q, %q, %5) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %6 : tensor<2x2x?x4xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime refuses a mask of one axis
// CHECK-LABEL: @no_absorb_causal_mask__constant_vector(
func.func @no_absorb_causal_mask__constant_vector(%q: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[true, false, false]> : tensor<3xi1>
  %0 = "onnx.Attention"(%q, %q, %q, %c0) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3xi1>) -> tensor<2x2x3x4xf32>
  return %0 : tensor<2x2x3x4xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime refuses empty tensors
// CHECK-LABEL: @no_absorb_causal_mask__empty_constant(
func.func @no_absorb_causal_mask__empty_constant(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<> : tensor<0x0xi1>
  %0 = "onnx.Attention"(%q, %q, %q, %c0) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<0x0xi1>) -> tensor<2x2x?x4xf32>
  return %0 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__every_other_row(
func.func @no_absorb_causal_mask__every_other_row(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %c1 = onnx.Constant dense<0> : tensor<i64>
  %c2 = onnx.Constant dense<1> : tensor<i64>
  %c3 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c4 = onnx.Constant dense<0> : tensor<2xi64>
  %c5 = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %c6 = onnx.Constant dense<[2, 1]> : tensor<2xi64>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Mul"(%1, %c0) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %3 = "onnx.Range"(%c1, %2, %c2) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %4 = "onnx.Unsqueeze"(%3, %c3) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %5 = "onnx.LessOrEqual"(%3, %4) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %6 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %7 = "onnx.Mul"(%6, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %8 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %9 = "onnx.Concat"(%7, %8) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %10 = "onnx.Slice"(%5, %c4, %9, %c5, %c6) : (tensor<?x?xi1>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xi1>
  %11 = "onnx.Attention"(%q, %q, %q, %10) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %11 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__rows_start_anywhere(
func.func @no_absorb_causal_mask__rows_start_anywhere(%q: tensor<2x2x3x4xf32>, %i: tensor<1xi64>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<i64>
  %c1 = onnx.Constant dense<[[true, false, false], [true, true, false], [true, true, true], [true, true, true], [true, true, true], [true, true, true]]> : tensor<6x3xi1>
  %c2 = onnx.Constant dense<[0]> : tensor<1xi64>
  %0 = "onnx.Mod"(%i, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %1 = "onnx.Mod"(%i, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %2 = "onnx.Add"(%1, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %3 = "onnx.Slice"(%c1, %0, %2, %c2) : (tensor<6x3xi1>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xi1>
  %4 = "onnx.Attention"(%q, %q, %q, %3) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<?x?xi1>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__columns_start_anywhere(
func.func @no_absorb_causal_mask__columns_start_anywhere(%q: tensor<2x2x3x4xf32>, %i: tensor<1xi64>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<3> : tensor<i64>
  %c1 = onnx.Constant dense<[[true, false, false, false, false, false], [true, true, false, false, false, false], [true, true, true, false, false, false]]> : tensor<3x6xi1>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Mod"(%i, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %1 = "onnx.Mod"(%i, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %2 = "onnx.Add"(%1, %c0) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %3 = "onnx.Slice"(%c1, %0, %2, %c2) : (tensor<3x6xi1>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xi1>
  %4 = "onnx.Attention"(%q, %q, %q, %3) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<?x?xi1>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__transposed(
func.func @no_absorb_causal_mask__transposed(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<true> : tensor<i1>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Concat"(%0, %0) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %2 = "onnx.Expand"(%c0, %1) : (tensor<i1>, tensor<2xi64>) -> tensor<?x?xi1>
  %3 = "onnx.Trilu"(%2) <{upper = 0}> : (tensor<?x?xi1>) -> tensor<?x?xi1>
  %4 = "onnx.Transpose"(%3) <{perm = [1, 0]}> : (tensor<?x?xi1>) -> tensor<?x?xi1>
  %5 = "onnx.Attention"(%q, %q, %q, %4) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %5 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__mixed_with_an_input(
func.func @no_absorb_causal_mask__mixed_with_an_input(%q: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.LessOrEqual"(%2, %3) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %5 = "onnx.ReduceSum"(%q) <{keepdims = 0}> : (tensor<2x2x?x4xf32>) -> tensor<f32>
  %6 = "onnx.Greater"(%5, %c3) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %7 = "onnx.And"(%4, %6) : (tensor<?x?xi1>, tensor<i1>) -> tensor<?x?xi1>
  %8 = "onnx.Attention"(%q, %q, %q, %7) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %8 : tensor<2x2x?x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_head_splits__other_transpose_after(
func.func @no_absorb_head_splits__other_transpose_after(%x: tensor<2x3x8xf32>) -> (tensor<3x2x2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %2 = "onnx.Attention"(%1, %1, %1) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [2, 0, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<3x2x2x4xf32>
  return %3 : tensor<3x2x2x4xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__through_casts(
// CHECK-NOT: onnx.Transpose
func.func @absorb_head_splits__through_casts(%x: tensor<2x3x8xf16>) -> (tensor<2x3x8xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf16>, tensor<4xi64>) -> tensor<2x3x2x4xf16>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf16>) -> tensor<2x2x3x4xf16>
  %2 = "onnx.Cast"(%1) <{to = f32}> : (tensor<2x2x3x4xf16>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Attention"(%2, %2, %2) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %4 = "onnx.Cast"(%3) <{to = f16}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf16>
  %5 = "onnx.Transpose"(%4) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf16>) -> tensor<2x3x2x4xf16>
  %6 = "onnx.Reshape"(%5, %c1) : (tensor<2x3x2x4xf16>, tensor<3xi64>) -> tensor<2x3x8xf16>
  return %6 : tensor<2x3x8xf16>
}

// -----

// CHECK-LABEL: @no_absorb_head_splits__other_transpose_before(
func.func @no_absorb_head_splits__other_transpose_before(%x: tensor<2x3x8xf32>, %z: tensor<3x2x2x4xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Transpose"(%z) <{perm = [2, 1, 0, 3]}> : (tensor<3x2x2x4xf32>) -> tensor<2x2x3x4xf32>
  %1 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Attention"(%2, %0, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %5 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__expanded_batch(
// CHECK-NOT: onnx.Transpose
func.func @absorb_head_splits__expanded_batch(%x: tensor<2x3x8xf32>, %z: tensor<1x3x8xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[2, 1, 1, 1]> : tensor<4xi64>
  %c2 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%z, %c0) : (tensor<1x3x8xf32>, tensor<4xi64>) -> tensor<1x3x2x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<1x3x2x4xf32>) -> tensor<1x2x3x4xf32>
  %2 = "onnx.Expand"(%1, %c1) : (tensor<1x2x3x4xf32>, tensor<4xi64>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %5 = "onnx.Attention"(%4, %2, %2) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %6 = "onnx.Transpose"(%5) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %7 = "onnx.Reshape"(%6, %c2) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %7 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @no_absorb_head_splits__expanded_positions(
func.func @no_absorb_head_splits__expanded_positions(%x: tensor<2x3x8xf32>, %z: tensor<1x1x8xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[2, 1, 3, 1]> : tensor<4xi64>
  %c2 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%z, %c0) : (tensor<1x1x8xf32>, tensor<4xi64>) -> tensor<1x1x2x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<1x1x2x4xf32>) -> tensor<1x2x1x4xf32>
  %2 = "onnx.Expand"(%1, %c1) : (tensor<1x2x1x4xf32>, tensor<4xi64>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %5 = "onnx.Attention"(%4, %2, %2) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %6 = "onnx.Transpose"(%5) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %7 = "onnx.Reshape"(%6, %c2) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %7 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @no_absorb_head_splits__split_along_the_positions(
func.func @no_absorb_head_splits__split_along_the_positions(%x: tensor<2x3x8xf32>, %z: tensor<2x6x8xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %2 = "onnx.Reshape"(%z, %c0) : (tensor<2x6x8xf32>, tensor<4xi64>) -> tensor<2x6x2x4xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1, 3]}> : (tensor<2x6x2x4xf32>) -> tensor<2x2x6x4xf32>
  %r4_0, %r4_1 = "onnx.Split"(%3) <{axis = 2, num_outputs = 2}> : (tensor<2x2x6x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>)
  %5 = "onnx.Attention"(%1, %r4_0, %r4_1) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %6 = "onnx.Transpose"(%5) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %7 = "onnx.Reshape"(%6, %c1) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %7 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__one_split_for_all(
// CHECK: onnx.Split
// CHECK-NEXT: onnx.Attention
func.func @absorb_head_splits__one_split_for_all(%x: tensor<2x3x24xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 6, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x24xf32>, tensor<4xi64>) -> tensor<2x3x6x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x6x4xf32>) -> tensor<2x6x3x4xf32>
  %r2_0, %r2_1, %r2_2 = "onnx.Split"(%1) <{axis = 1, num_outputs = 3}> : (tensor<2x6x3x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>)
  %3 = "onnx.Attention"(%r2_0, %r2_1, %r2_2) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %5 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__heads_are_an_input(
// CHECK: onnx.Reshape"(%z
func.func @absorb_head_splits__heads_are_an_input(%x: tensor<2x3x8xf32>, %z: tensor<2x3x2x4xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Transpose"(%z) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %1 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Attention"(%2, %0, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %5 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__view_of_other_rows(
// CHECK: onnx.Reshape"(%z
func.func @absorb_head_splits__view_of_other_rows(%x: tensor<2x3x8xf32>, %z: tensor<3x2x8xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 3, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c2 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%z, %c0) : (tensor<3x2x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %2 = "onnx.Reshape"(%x, %c1) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %4 = "onnx.Attention"(%3, %1, %1) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  %5 = "onnx.Transpose"(%4) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %6 = "onnx.Reshape"(%5, %c2) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %6 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @no_absorb_head_splits__open_number_of_heads(
func.func @no_absorb_head_splits__open_number_of_heads(%x: tensor<2x3x8xf32>, %z: tensor<2x3x?x4xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Transpose"(%z) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x?x4xf32>) -> tensor<2x?x3x4xf32>
  %1 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %2 = "onnx.Transpose"(%1) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Attention"(%2, %0, %0) : (tensor<2x2x3x4xf32>, tensor<2x?x3x4xf32>, tensor<2x?x3x4xf32>) -> tensor<2x2x3x4xf32>
  %4 = "onnx.Transpose"(%3) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %5 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @absorb_head_splits__batch_of_another_input(
// CHECK-NOT: allowzero
func.func @absorb_head_splits__batch_of_another_input(%x: tensor<?x?x8xf32>, %z: tensor<?x2x?x4xf32>) -> (tensor<?x?x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1, 4]> : tensor<2xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %none = "onnx.NoValue"() : () -> none
  %0 = "onnx.Shape"(%z) <{end = 1}> : (tensor<?x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Shape"(%x) <{end = 2, start = 1}> : (tensor<?x?x8xf32>) -> tensor<1xi64>
  %2 = "onnx.Concat"(%0, %1, %c0) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>, tensor<2xi64>) -> tensor<4xi64>
  %3 = "onnx.Neg"(%x) : (tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %4 = "onnx.Reshape"(%3, %2) <{allowzero = 1}> : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x?x4xf32>
  %5 = "onnx.Transpose"(%4) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x?x4xf32>) -> tensor<?x?x?x4xf32>
  %6 = "onnx.Reshape"(%x, %2) <{allowzero = 1}> : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x?x4xf32>
  %7 = "onnx.Transpose"(%6) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x?x4xf32>) -> tensor<?x?x?x4xf32>
  %r8_0, %r8_1, %r8_2 = "onnx.Attention"(%7, %5, %5, %none, %z, %z) : (tensor<?x?x?x4xf32>, tensor<?x?x?x4xf32>, tensor<?x?x?x4xf32>, none, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> (tensor<?x?x?x4xf32>, tensor<*xf32>, tensor<*xf32>)
  %9 = "onnx.Transpose"(%r8_0) <{perm = [0, 2, 1, 3]}> : (tensor<?x?x?x4xf32>) -> tensor<?x?x?x4xf32>
  %10 = "onnx.Reshape"(%9, %c1) : (tensor<?x?x?x4xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  return %10 : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__values_have_more_axes(
// CHECK: onnx.Attention
func.func @recompose_attention__values_have_more_axes(%q: tensor<1x3x4xf32>, %k: tensor<1x3x4xf32>, %v: tensor<2x1x3x4xf32>) -> (tensor<2x1x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 2, 1]}> : (tensor<1x3x4xf32>) -> tensor<1x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<1x3x4xf32>, tensor<1x4x3xf32>) -> tensor<1x3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  %3 = "onnx.MatMul"(%2, %v) : (tensor<1x3x3xf32>, tensor<2x1x3x4xf32>) -> tensor<2x1x3x4xf32>
  return %3 : tensor<2x1x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__doubles_with_a_mask(
func.func @no_recompose_attention__doubles_with_a_mask(%q: tensor<2x2x3x4xf64>, %k: tensor<2x2x3x4xf64>, %v: tensor<2x2x3x4xf64>, %m: tensor<3x3xf64>) -> (tensor<2x2x3x4xf64>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf64>) -> tensor<2x2x4x3xf64>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf64>, tensor<2x2x4x3xf64>) -> tensor<2x2x3x3xf64>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x3x3xf64>, tensor<3x3xf64>) -> tensor<2x2x3x3xf64>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf64>) -> tensor<2x2x3x3xf64>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf64>, tensor<2x2x3x4xf64>) -> tensor<2x2x3x4xf64>
  return %4 : tensor<2x2x3x4xf64>
}

// -----

// CHECK-LABEL: @no_recompose_attention__empty_heads(
func.func @no_recompose_attention__empty_heads(%q: tensor<2x2x3x0xf32>, %k: tensor<2x2x0x3xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.MatMul"(%q, %k) : (tensor<2x2x3x0xf32>, tensor<2x2x0x3xf32>) -> tensor<2x2x3x3xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.MatMul"(%1, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %2 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__mask_of_five_axes(
func.func @no_recompose_attention__mask_of_five_axes(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<1x1x1x3x3xf32>) -> (tensor<1x2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x3x3xf32>, tensor<1x1x1x3x3xf32>) -> tensor<1x2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<1x2x2x3x3xf32>) -> tensor<1x2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<1x2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<1x2x2x3x4xf32>
  return %4 : tensor<1x2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__keys_may_be_shared_by_merged_heads(
func.func @no_recompose_attention__keys_may_be_shared_by_merged_heads(%q: tensor<2x2x3x4xf32>, %k: tensor<?x3x4xf32>, %v: tensor<4x3x4xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 3, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%q, %c0) : (tensor<2x2x3x4xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 2, 1]}> : (tensor<?x3x4xf32>) -> tensor<?x4x3xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<4x3x4xf32>, tensor<?x4x3xf32>) -> tensor<4x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<4x3x3xf32>) -> tensor<4x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %4 : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__mask_adds_an_axis(
// CHECK: onnx.Attention
func.func @recompose_attention__mask_adds_an_axis(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<1x4x3x3xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 3, 3]> : tensor<3xi64>
  %c1 = onnx.Constant dense<[2, 2, 3, 3]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Reshape"(%1, %c0) : (tensor<2x2x3x3xf32>, tensor<3xi64>) -> tensor<4x3x3xf32>
  %3 = "onnx.Add"(%2, %m) : (tensor<4x3x3xf32>, tensor<1x4x3x3xf32>) -> tensor<1x4x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<1x4x3x3xf32>) -> tensor<1x4x3x3xf32>
  %5 = "onnx.Reshape"(%4, %c1) : (tensor<1x4x3x3xf32>, tensor<4xi64>) -> tensor<2x2x3x3xf32>
  %6 = "onnx.MatMul"(%5, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %6 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__mask_of_queries(
// CHECK: dense<3> : tensor<1xi64>
// CHECK: onnx.Expand
func.func @recompose_attention__mask_of_queries(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %m: tensor<3x1xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %2 = "onnx.Add"(%1, %m) : (tensor<2x2x3x3xf32>, tensor<3x1xf32>) -> tensor<2x2x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %4 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__constant_keys(
func.func @no_recompose_attention__constant_keys(%q: tensor<1x2x3x4xf32>, %v: tensor<1x2x3x4xf32>) -> (tensor<1x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[[[[0.0, 0.125, 0.25], [0.375, 0.5, 0.625], [0.75, 0.875, 1.0], [1.125, 1.25, 1.375]], [[1.5, 1.625, 1.75], [1.875, 2.0, 2.125], [2.25, 2.375, 2.5], [2.625, 2.75, 2.875]]]]> : tensor<1x2x4x3xf32>
  %0 = "onnx.MatMul"(%q, %c0) : (tensor<1x2x3x4xf32>, tensor<1x2x4x3xf32>) -> tensor<1x2x3x3xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32>
  %2 = "onnx.MatMul"(%1, %v) : (tensor<1x2x3x3xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  return %2 : tensor<1x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__guard_may_widen(
func.func @no_recompose_attention__guard_may_widen(%q: tensor<2x2x?x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.0> : tensor<3x1xf32>
  %0 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %1 = "onnx.MatMul"(%q, %0) : (tensor<2x2x?x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x?x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<2x2x?x3xf32>) -> tensor<2x2x?x3xf32>
  %3 = "onnx.IsNaN"(%2) : (tensor<2x2x?x3xf32>) -> tensor<2x2x?x3xi1>
  %4 = "onnx.Where"(%3, %c0, %2) : (tensor<2x2x?x3xi1>, tensor<3x1xf32>, tensor<2x2x?x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %v) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__heads_are_chosen_by_an_input(
// CHECK: onnx.Attention
func.func @recompose_attention__heads_are_chosen_by_an_input(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %i: tensor<2xi64>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.Mod"(%i, %c0) : (tensor<2xi64>, tensor<i64>) -> tensor<2xi64>
  %1 = "onnx.Gather"(%v, %0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<2xi64>) -> tensor<2x2x3x4xf32>
  %2 = "onnx.Transpose"(%k) <{perm = [0, 1, 3, 2]}> : (tensor<2x2x3x4xf32>) -> tensor<2x2x4x3xf32>
  %3 = "onnx.MatMul"(%q, %2) : (tensor<2x2x3x4xf32>, tensor<2x2x4x3xf32>) -> tensor<2x2x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
  %5 = "onnx.MatMul"(%4, %1) : (tensor<2x2x3x3xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x3x4xf32>
  return %5 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__presents_are_read(
func.func @no_absorb_repeated_heads__presents_are_read(%q: tensor<2x4x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>) -> (tensor<2x4x3x4xf32>, tensor<*xf32>, tensor<*xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %0 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Gather"(%v, %c0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %r2_0, %r2_1, %r2_2 = "onnx.Attention"(%q, %0, %1) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> (tensor<2x4x3x4xf32>, tensor<*xf32>, tensor<*xf32>)
  return %r2_0, %r2_1, %r2_2 : tensor<2x4x3x4xf32>, tensor<*xf32>, tensor<*xf32>
}

// -----

// NOT-RUNNABLE: the past needs four heads
// CHECK-LABEL: @no_absorb_repeated_heads__past_of_open_heads(
func.func @no_absorb_repeated_heads__past_of_open_heads(%q: tensor<2x4x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %p: tensor<2x?x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 1]> : tensor<4xi64>
  %none = "onnx.NoValue"() : () -> none
  %0 = "onnx.Gather"(%k, %c0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %1 = "onnx.Gather"(%v, %c0) <{axis = 1}> : (tensor<2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %2 = "onnx.Neg"(%p) : (tensor<2x?x3x4xf32>) -> tensor<2x?x3x4xf32>
  %r3_0, %r3_1, %r3_2 = "onnx.Attention"(%q, %0, %1, %none, %p, %2) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, none, tensor<2x?x3x4xf32>, tensor<2x?x3x4xf32>) -> (tensor<2x4x3x4xf32>, tensor<2x?x6x4xf32>, tensor<2x?x6x4xf32>)
  return %r3_0 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__batch_is_repeated_too(
func.func @no_absorb_repeated_heads__batch_is_repeated_too(%q: tensor<2x4x3x4xf32>, %k: tensor<1x2x1x3x4xf32>) -> (tensor<2x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 2, 2, 3, 4]> : tensor<5xi64>
  %c1 = onnx.Constant dense<[2, 4, 3, 4]> : tensor<4xi64>
  %0 = "onnx.Expand"(%k, %c0) : (tensor<1x2x1x3x4xf32>, tensor<5xi64>) -> tensor<2x2x2x3x4xf32>
  %1 = "onnx.Reshape"(%0, %c1) : (tensor<2x2x2x3x4xf32>, tensor<4xi64>) -> tensor<2x4x3x4xf32>
  %2 = "onnx.Attention"(%q, %1, %1) : (tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>, tensor<2x4x3x4xf32>) -> tensor<2x4x3x4xf32>
  return %2 : tensor<2x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_repeated_heads__heads_are_tiled(
func.func @no_absorb_repeated_heads__heads_are_tiled(%q: tensor<1x4x3x4xf32>, %k: tensor<1x2x1x3x4xf32>) -> (tensor<1x4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 2, 1, 3, 4]> : tensor<5xi64>
  %c1 = onnx.Constant dense<[1, 4, 3, 4]> : tensor<4xi64>
  %0 = "onnx.Expand"(%k, %c0) : (tensor<1x2x1x3x4xf32>, tensor<5xi64>) -> tensor<2x2x1x3x4xf32>
  %1 = "onnx.Reshape"(%0, %c1) : (tensor<2x2x1x3x4xf32>, tensor<4xi64>) -> tensor<1x4x3x4xf32>
  %2 = "onnx.Attention"(%q, %1, %1) : (tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>, tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32>
  return %2 : tensor<1x4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_cache__has_a_past(
func.func @no_absorb_cache__has_a_past(%q: tensor<2x2x3x4xf32>, %k: tensor<2x2x3x4xf32>, %v: tensor<2x2x3x4xf32>, %p: tensor<2x2x3x4xf32>, %o: tensor<2x2x?x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %none = "onnx.NoValue"() : () -> none
  %0 = "onnx.Concat"(%p, %k) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %1 = "onnx.Concat"(%p, %v) <{axis = 2}> : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>) -> tensor<2x2x6x4xf32>
  %r2_0, %r2_1, %r2_2 = "onnx.Attention"(%q, %0, %1, %none, %o, %o) : (tensor<2x2x3x4xf32>, tensor<2x2x6x4xf32>, tensor<2x2x6x4xf32>, none, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>) -> (tensor<2x2x3x4xf32>, tensor<*xf32>, tensor<*xf32>)
  return %r2_0 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__condition_may_be_broadcast(
func.func @no_absorb_causal_mask__condition_may_be_broadcast(%q: tensor<2x2x3x4xf32>, %x: tensor<2x2x?x4xf32>) -> (tensor<2x2x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<0.0> : tensor<3x3xf32>
  %c4 = onnx.Constant dense<-3.4028235e+38> : tensor<f32>
  %0 = "onnx.Shape"(%x) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.LessOrEqual"(%2, %3) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %5 = "onnx.Where"(%4, %c3, %c4) : (tensor<?x?xi1>, tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %6 = "onnx.Attention"(%q, %q, %q, %5) : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<3x3xf32>) -> tensor<2x2x3x4xf32>
  return %6 : tensor<2x2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__expanded_condition(
func.func @no_absorb_causal_mask__expanded_condition(%q: tensor<2x2x?x4xf32>, %x: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>, tensor<?x?xi1>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Shape"(%x) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Unsqueeze"(%2, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %4 = "onnx.Greater"(%2, %3) : (tensor<?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %5 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %6 = "onnx.Concat"(%5, %5) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %7 = "onnx.Expand"(%4, %6) : (tensor<?x?xi1>, tensor<2xi64>) -> tensor<?x?xi1>
  %8 = "onnx.Not"(%7) : (tensor<?x?xi1>) -> tensor<?x?xi1>
  %9 = "onnx.Attention"(%q, %q, %q, %8) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %9, %7 : tensor<2x2x?x4xf32>, tensor<?x?xi1>
}

// -----

// CHECK-LABEL: @no_absorb_causal_mask__positions_may_broadcast(
func.func @no_absorb_causal_mask__positions_may_broadcast(%q: tensor<2x2x?x4xf32>, %x: tensor<2x2x?x4xf32>) -> (tensor<2x2x?x4xf32>, tensor<?x?xi64>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<1> : tensor<i64>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %1 = "onnx.Squeeze"(%0) : (tensor<1xi64>) -> tensor<i64>
  %2 = "onnx.Range"(%c0, %1, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %3 = "onnx.Shape"(%q) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %4 = "onnx.Concat"(%3, %c2) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %5 = "onnx.Expand"(%2, %4) : (tensor<?xi64>, tensor<2xi64>) -> tensor<?x?xi64>
  %6 = "onnx.Shape"(%x) <{end = 3, start = 2}> : (tensor<2x2x?x4xf32>) -> tensor<1xi64>
  %7 = "onnx.Squeeze"(%6) : (tensor<1xi64>) -> tensor<i64>
  %8 = "onnx.Range"(%c0, %7, %c1) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %9 = "onnx.Unsqueeze"(%8, %c2) : (tensor<?xi64>, tensor<1xi64>) -> tensor<?x1xi64>
  %10 = "onnx.LessOrEqual"(%5, %9) : (tensor<?x?xi64>, tensor<?x1xi64>) -> tensor<?x?xi1>
  %11 = "onnx.Attention"(%q, %q, %q, %10) : (tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<2x2x?x4xf32>, tensor<?x?xi1>) -> tensor<2x2x?x4xf32>
  return %11, %5 : tensor<2x2x?x4xf32>, tensor<?x?xi64>
}

// -----

// NOT-RUNNABLE: the op needs a head
// CHECK-LABEL: @no_absorb_head_splits__no_heads_of_keys(
func.func @no_absorb_head_splits__no_heads_of_keys(%x: tensor<2x3x8xf32>, %k: tensor<2x0x1x4xf32>) -> (tensor<2x3x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 2, 4]> : tensor<4xi64>
  %c1 = onnx.Constant dense<[0, 0, -1]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%x, %c0) : (tensor<2x3x8xf32>, tensor<4xi64>) -> tensor<2x3x2x4xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1, 3]}> : (tensor<2x3x2x4xf32>) -> tensor<2x2x3x4xf32>
  %2 = "onnx.Attention"(%1, %k, %k) : (tensor<2x2x3x4xf32>, tensor<2x0x1x4xf32>, tensor<2x0x1x4xf32>) -> tensor<2x2x3x4xf32>
  %3 = "onnx.Transpose"(%2) <{perm = [0, 2, 1, 3]}> : (tensor<2x2x3x4xf32>) -> tensor<2x3x2x4xf32>
  %4 = "onnx.Reshape"(%3, %c1) : (tensor<2x3x2x4xf32>, tensor<3xi64>) -> tensor<2x3x8xf32>
  return %4 : tensor<2x3x8xf32>
}

// -----

// CHECK-LABEL: @recompose_attention__view_of_the_queries_has_no_heads(
// CHECK: onnx.Attention
func.func @recompose_attention__view_of_the_queries_has_no_heads(%q: tensor<3x4x2x2xf32>, %k: tensor<4x3x4xf32>, %v: tensor<4x3x4xf32>) -> (tensor<4x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[4, 3, 4]> : tensor<3xi64>
  %0 = "onnx.Reshape"(%q, %c0) : (tensor<3x4x2x2xf32>, tensor<3xi64>) -> tensor<4x3x4xf32>
  %1 = "onnx.Transpose"(%k) <{perm = [0, 2, 1]}> : (tensor<4x3x4xf32>) -> tensor<4x4x3xf32>
  %2 = "onnx.MatMul"(%0, %1) : (tensor<4x3x4xf32>, tensor<4x4x3xf32>) -> tensor<4x3x3xf32>
  %3 = "onnx.Softmax"(%2) : (tensor<4x3x3xf32>) -> tensor<4x3x3xf32>
  %4 = "onnx.MatMul"(%3, %v) : (tensor<4x3x3xf32>, tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  return %4 : tensor<4x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_attention__batch_and_heads_trade_places(
func.func @no_recompose_attention__batch_and_heads_trade_places(%q: tensor<?x2x3x4xf32>) -> (tensor<2x?x3x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, -1, 3, 3]> : tensor<4xi64>
  %0 = "onnx.Transpose"(%q) <{perm = [1, 0, 2, 3]}> : (tensor<?x2x3x4xf32>) -> tensor<2x?x3x4xf32>
  %1 = "onnx.Transpose"(%q) <{perm = [0, 1, 3, 2]}> : (tensor<?x2x3x4xf32>) -> tensor<?x2x4x3xf32>
  %2 = "onnx.MatMul"(%q, %1) : (tensor<?x2x3x4xf32>, tensor<?x2x4x3xf32>) -> tensor<?x2x3x3xf32>
  %3 = "onnx.Reshape"(%2, %c0) : (tensor<?x2x3x3xf32>, tensor<4xi64>) -> tensor<2x?x3x3xf32>
  %4 = "onnx.Softmax"(%3) : (tensor<2x?x3x3xf32>) -> tensor<2x?x3x3xf32>
  %5 = "onnx.MatMul"(%4, %0) : (tensor<2x?x3x3xf32>, tensor<2x?x3x4xf32>) -> tensor<2x?x3x4xf32>
  return %5 : tensor<2x?x3x4xf32>
}
