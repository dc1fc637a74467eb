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
