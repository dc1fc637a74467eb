// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @fuse_views(
// CHECK: dense<[0, 2, 3]>
// CHECK-NEXT: "onnx.Reshape"(%x,
// CHECK-NEXT: Return
func.func @fuse_views(%x: tensor<?x6xf32> {onnx.dim_params = "0:N"}) -> tensor<?x2x3xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[0, 2, 3]> : tensor<3xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<?x6xf32>, tensor<1xi64>) -> tensor<?x1x6xf32>
  %f = "onnx.Flatten"(%u) : (tensor<?x1x6xf32>) -> tensor<?x6xf32>
  %y = "onnx.Reshape"(%f, %s) : (tensor<?x6xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @fuse_views__into_one_unsqueeze(
// CHECK-NEXT: "onnx.UnsqueezeV11"(%x) <{axes = [1, 2]}>
// CHECK-NEXT: Return
func.func @fuse_views__into_one_unsqueeze(%x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<?x1x1x?xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %u = "onnx.UnsqueezeV11"(%x) <{axes = [1]}> : (tensor<?x?xf32>) -> tensor<?x1x?xf32>
  %y = "onnx.UnsqueezeV11"(%u) <{axes = [2]}> : (tensor<?x1x?xf32>) -> tensor<?x1x1x?xf32>
  return %y : tensor<?x1x1x?xf32>
}

// -----

// CHECK-LABEL: @fuse_views__zero_copies_from_the_inner_result(
// CHECK: dense<[3, -1, 2]>
// CHECK-NEXT: "onnx.Reshape"(%x,
// CHECK-NEXT: Return
func.func @fuse_views__zero_copies_from_the_inner_result(%x: tensor<?x6xf32> {onnx.dim_params = "0:N"}) -> tensor<3x?x2xf32> {
  %s = onnx.Constant dense<[3, -1]> : tensor<2xi64>
  %t = onnx.Constant dense<[0, -1, 2]> : tensor<3xi64>
  %a = "onnx.Reshape"(%x, %s) : (tensor<?x6xf32>, tensor<2xi64>) -> tensor<3x?xf32>
  %y = "onnx.Reshape"(%a, %t) : (tensor<3x?xf32>, tensor<3xi64>) -> tensor<3x?x2xf32>
  return %y : tensor<3x?x2xf32>
}

// -----

// CHECK-LABEL: @fuse_views__target_is_data_with_allowzero(
// CHECK-NEXT: "onnx.Reshape"(%x, %s) <{allowzero = 1 : si64}>
func.func @fuse_views__target_is_data_with_allowzero(%x: tensor<2xf32>, %s: tensor<2xi64>) -> tensor<?x?xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1x2xf32>
  %y = "onnx.Reshape"(%u, %s) <{allowzero = 1 : si64}> : (tensor<1x2xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fuse_views__unranked_source(
// CHECK: "onnx.Reshape"(%x,
// CHECK-NEXT: Return
func.func @fuse_views__unranked_source(%x: tensor<*xf32>) -> tensor<1x1xf32> {
  %s = onnx.Constant dense<1> : tensor<1xi64>
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %r = "onnx.Reshape"(%x, %s) : (tensor<*xf32>, tensor<1xi64>) -> tensor<1xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<1xf32>, tensor<1xi64>) -> tensor<1x1xf32>
  return %y : tensor<1x1xf32>
}

// -----

// %g holds the result's sizes, but without allowzero it cannot be the target.
// CHECK-LABEL: @fuse_views__keeps_a_target_with_zero_and_minus_one(
// CHECK: "onnx.Reshape"(%x, %t)
func.func @fuse_views__keeps_a_target_with_zero_and_minus_one(%x: tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<3xi64>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %a = onnx.Constant dense<3> : tensor<1xi64>
  %i = onnx.Constant dense<2> : tensor<1xi64>
  %order = onnx.Constant dense<[0, 2, 1]> : tensor<3xi64>
  %copy = onnx.Constant dense<0> : tensor<1xi64>
  %rest = onnx.Constant dense<-1> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %g = "onnx.Gather"(%s, %order) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  %k = "onnx.Gather"(%s, %i) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %t = "onnx.Concat"(%copy, %k, %rest) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<?x?x?x1xf32>
  %y = "onnx.Reshape"(%u, %t) : (tensor<?x?x?x1xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  return %y, %g : tensor<?x?x?xf32>, tensor<3xi64>
}

// -----

// CHECK-LABEL: @fuse_views__target_is_longer_than_the_source(
// CHECK: "onnx.Reshape"(%x, %t) <{allowzero = 1 : si64}>
func.func @fuse_views__target_is_longer_than_the_source(%x: tensor<?x?xf32>) -> tensor<1x1x?x?xf32> {
  %a = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %ones = onnx.Constant dense<1> : tensor<2xi64>
  %i = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %g = "onnx.Gather"(%s, %i) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %t = "onnx.Concat"(%ones, %g) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<2xi64>) -> tensor<4xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<1x1x?x?xf32>
  %y = "onnx.Reshape"(%u, %t) : (tensor<1x1x?x?xf32>, tensor<4xi64>) -> tensor<1x1x?x?xf32>
  return %y : tensor<1x1x?x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_views__needs_two_unknown_sizes(
// CHECK: "onnx.Reshape"
// CHECK: "onnx.Unsqueeze"
func.func @no_fuse_views__needs_two_unknown_sizes(%x: tensor<?x?x?xf32> {onnx.dim_params = "0:N,1:M,2:K"}, %s: tensor<2xi64>) -> tensor<?x?x1xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Reshape"(%x, %s) : (tensor<?x?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_views__target_is_data_and_may_copy(
// CHECK: "onnx.Reshape"(%u, %s)
func.func @no_fuse_views__target_is_data_and_may_copy(%x: tensor<2xf32>, %s: tensor<?xi64>) -> tensor<*xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<2xf32>, tensor<1xi64>) -> tensor<1x2xf32>
  %y = "onnx.Reshape"(%u, %s) : (tensor<1x2xf32>, tensor<?xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_fuse_views__unranked_source_and_two_unknown_sizes(
// CHECK: "onnx.Flatten"(%r)
func.func @no_fuse_views__unranked_source_and_two_unknown_sizes(%x: tensor<?x?xf32>, %s: tensor<3xi64>) -> tensor<?x?xf32> {
  %q = "onnx.Squeeze"(%x) : (tensor<?x?xf32>) -> tensor<*xf32>
  %e = "onnx.Exp"(%q) : (tensor<*xf32>) -> tensor<*xf32>
  %r = "onnx.Reshape"(%e, %s) : (tensor<*xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  %y = "onnx.Flatten"(%r) : (tensor<?x?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_views__zero_would_copy_another_size(
// CHECK: "onnx.Reshape"(%u,
func.func @no_fuse_views__zero_would_copy_another_size(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %m = "onnx.Shape"(%x) <{start = 1 : si64}> : (tensor<?x?xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%m, %a) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<1x?x?xf32>
  %y = "onnx.Reshape"(%u, %t) : (tensor<1x?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_views__zero_would_copy_half_the_size(
// CHECK: "onnx.Reshape"(%f,
func.func @no_fuse_views__zero_would_copy_half_the_size(%x: tensor<?x2x?x4xf32>) -> tensor<?x4x?xf32> {
  %k = onnx.Constant dense<[0, 4]> : tensor<2xi64>
  %m = "onnx.Shape"(%x) <{start = 2 : si64, end = 3 : si64}> : (tensor<?x2x?x4xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%k, %m) <{axis = 0 : si64}> : (tensor<2xi64>, tensor<1xi64>) -> tensor<3xi64>
  %f = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<?x2x?x4xf32>) -> tensor<?x?xf32>
  %y = "onnx.Reshape"(%f, %t) : (tensor<?x?xf32>, tensor<3xi64>) -> tensor<?x4x?xf32>
  return %y : tensor<?x4x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_views__entry_is_data_and_may_copy(
// CHECK: "onnx.Reshape"(%f,
func.func @no_fuse_views__entry_is_data_and_may_copy(%x: tensor<?x2x?xf32>, %i: tensor<1xi64>) -> tensor<?x?x1xf32> {
  %pads = onnx.Constant dense<[0, 0, 0, 0, 0, 1]> : tensor<6xi64>
  %one = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.Pad"(%x, %pads) : (tensor<?x2x?xf32>, tensor<6xi64>) -> tensor<?x2x?xf32>
  %m = "onnx.Shape"(%p) <{start = 2 : si64}> : (tensor<?x2x?xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%i, %m, %one) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %f = "onnx.Flatten"(%p) <{axis = 2 : si64}> : (tensor<?x2x?xf32>) -> tensor<?x?xf32>
  %y = "onnx.Reshape"(%f, %t) : (tensor<?x?xf32>, tensor<3xi64>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @fuse_into_computed_reshape(
// CHECK-NOT: "onnx.Unsqueeze"
// CHECK: "onnx.Neg"
func.func @fuse_into_computed_reshape(%x: tensor<?x?x2xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<?x1x?x2xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %n = "onnx.Shape"(%x) <{end = 1 : si64}> : (tensor<?x?x2xf32>) -> tensor<1xi64>
  %m = "onnx.Shape"(%x) <{start = 1 : si64, end = 2 : si64}> : (tensor<?x?x2xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%m, %n, %k) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %r = "onnx.Reshape"(%x, %t) <{allowzero = 1 : si64}> : (tensor<?x?x2xf32>, tensor<3xi64>) -> tensor<?x?x2xf32>
  %u = "onnx.Unsqueeze"(%r, %a) : (tensor<?x?x2xf32>, tensor<1xi64>) -> tensor<?x1x?x2xf32>
  %y = "onnx.Neg"(%u) : (tensor<?x1x?x2xf32>) -> tensor<?x1x?x2xf32>
  return %y : tensor<?x1x?x2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_into_computed_reshape__target_is_data(
// CHECK: "onnx.Unsqueeze"
func.func @no_fuse_into_computed_reshape__target_is_data(%x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:M"}, %s: tensor<2xi64>) -> tensor<?x?x1xf32> {
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Reshape"(%x, %s) : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @fuse_unranked_views(
// CHECK-NEXT: "onnx.Squeeze"(%x)
// CHECK-NEXT: "onnx.Neg"
func.func @fuse_unranked_views(%x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<*xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %q = "onnx.Squeeze"(%x) : (tensor<?x?xf32>) -> tensor<*xf32>
  %u = "onnx.Unsqueeze"(%q, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %s = "onnx.Squeeze"(%u, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Neg"(%s) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @fuse_unranked_views__two_unsqueezes(
// CHECK: dense<[0, 1]>
// CHECK-NEXT: "onnx.Unsqueeze"(%q,
func.func @fuse_unranked_views__two_unsqueezes(%x: tensor<?x?xf32>) -> tensor<*xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %q = "onnx.Squeeze"(%x) : (tensor<?x?xf32>) -> tensor<*xf32>
  %u = "onnx.Unsqueeze"(%q, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Unsqueeze"(%u, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_fuse_unranked_views__other_axis(
// CHECK: "onnx.Unsqueeze"
// CHECK: "onnx.Squeeze"
func.func @no_fuse_unranked_views__other_axis(%x: tensor<?x?x1xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<*xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %b = onnx.Constant dense<1> : tensor<1xi64>
  %c = onnx.Constant dense<-1> : tensor<1xi64>
  %q = "onnx.Squeeze"(%x) : (tensor<?x?x1xf32>) -> tensor<*xf32>
  %p = "onnx.Unsqueeze"(%q, %c) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %u = "onnx.Unsqueeze"(%p, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Squeeze"(%u, %c) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_fuse_unranked_views__squeeze_without_axes(
// CHECK: "onnx.Squeeze"(%u)
func.func @no_fuse_unranked_views__squeeze_without_axes(%x: tensor<?xf32>) -> tensor<*xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  %y = "onnx.Squeeze"(%u) : (tensor<1x?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_fuse_unranked_views__two_squeezes(
// CHECK: "onnx.Squeeze"(%s,
func.func @no_fuse_unranked_views__two_squeezes(%x: tensor<?x?xf32>) -> tensor<*xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %both = onnx.Constant dense<[0, 1]> : tensor<2xi64>
  %q = "onnx.Squeeze"(%x) : (tensor<?x?xf32>) -> tensor<*xf32>
  %u = "onnx.Unsqueeze"(%q, %both) : (tensor<*xf32>, tensor<2xi64>) -> tensor<*xf32>
  %s = "onnx.Squeeze"(%u, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Squeeze"(%s, %a) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @cancel_views_around_elementwise(
// CHECK-NOT: Reshape
// CHECK: "onnx.Add"(%x,
// CHECK-NOT: Reshape
func.func @cancel_views_around_elementwise(%x: tensor<?x2x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x2x3xf32> {
  %s = onnx.Constant dense<[-1, 3]> : tensor<2xi64>
  %t = onnx.Constant dense<[-1, 2, 3]> : tensor<3xi64>
  %k = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %a = "onnx.Reshape"(%x, %s) : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %b = "onnx.Add"(%a, %k) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %c = "onnx.Tanh"(%b) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %d = "onnx.Mul"(%b, %c) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %y = "onnx.Reshape"(%d, %t) : (tensor<?x3xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @cancel_views_around_elementwise__other_operand_gets_a_view(
// CHECK: "onnx.Reshape"(%z,
// CHECK-NEXT: "onnx.Add"(%x,
func.func @cancel_views_around_elementwise__other_operand_gets_a_view(%x: tensor<2x3xf32>, %z: tensor<6xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<6> : tensor<1xi64>
  %t = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %a = "onnx.Reshape"(%x, %s) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  %b = "onnx.Add"(%a, %z) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  %y = "onnx.Reshape"(%b, %t) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_elementwise__operand_spans_regrouped_axes(
// CHECK: "onnx.Reshape"
// CHECK: "onnx.Reshape"
func.func @no_cancel_views_around_elementwise__operand_spans_regrouped_axes(%x: tensor<2x3xf32>, %k: tensor<2xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[3, 2]> : tensor<2xi64>
  %t = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %a = "onnx.Reshape"(%x, %s) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  %b = "onnx.Add"(%a, %k) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Reshape"(%b, %t) : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_elementwise__result_is_shared(
// CHECK: "onnx.Reshape"(%e,
func.func @no_cancel_views_around_elementwise__result_is_shared(%x: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %flat = onnx.Constant dense<-1> : tensor<1xi64>
  %a = "onnx.Reshape"(%x, %flat) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?xf32>
  %e = "onnx.Exp"(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %s = "onnx.Shape"(%x) : (tensor<?x?xf32>) -> tensor<2xi64>
  %y = "onnx.Reshape"(%e, %s) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %y, %e : tensor<?x?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_elementwise__view_is_shared(
// CHECK: "onnx.Add"(%a,
func.func @no_cancel_views_around_elementwise__view_is_shared(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %s = onnx.Constant dense<6> : tensor<1xi64>
  %t = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %k = onnx.Constant dense<2.0> : tensor<f32>
  %a = "onnx.Reshape"(%x, %s) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  %b = "onnx.Add"(%a, %k) : (tensor<6xf32>, tensor<f32>) -> tensor<6xf32>
  %y = "onnx.Reshape"(%b, %t) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %y, %a : tensor<2x3xf32>, tensor<6xf32>
}

// -----

// CHECK-LABEL: @no_cancel_views_around_elementwise__one_of_three_spans_regrouped_axes(
// CHECK: "onnx.Sum"(%a, %b, %k)
func.func @no_cancel_views_around_elementwise__one_of_three_spans_regrouped_axes(%x: tensor<2x3xf32>, %z: tensor<2x3xf32>, %k: tensor<2xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[3, 2]> : tensor<2xi64>
  %t = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %a = "onnx.Reshape"(%x, %s) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  %b = "onnx.Reshape"(%z, %s) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  %c = "onnx.Sum"(%a, %b, %k) : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %y = "onnx.Reshape"(%c, %t) : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @merge_views_of_operands(
// CHECK: "onnx.Add"(%x, %z)
// CHECK: "onnx.Reshape"
// CHECK-NEXT: Return
func.func @merge_views_of_operands(%x: tensor<?x6xf32> {onnx.dim_params = "0:N"}) -> tensor<?x2x3xf32> {
  %z = "onnx.Sin"(%x) : (tensor<?x6xf32>) -> tensor<?x6xf32>
  %s = onnx.Constant dense<[0, 2, 3]> : tensor<3xi64>
  %a = "onnx.Reshape"(%x, %s) : (tensor<?x6xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  %b = "onnx.Reshape"(%z, %s) : (tensor<?x6xf32>, tensor<3xi64>) -> tensor<?x2x3xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<?x2x3xf32>, tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @merge_views_of_operands__first_one_broadcasts(
// CHECK: "onnx.Add"(%x, %z)
func.func @merge_views_of_operands__first_one_broadcasts(%x: tensor<3xf32>, %z: tensor<2x3xf32>) -> tensor<2x3x1xf32> {
  %last = onnx.Constant dense<-1> : tensor<1xi64>
  %a = "onnx.Unsqueeze"(%x, %last) : (tensor<3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %b = "onnx.Unsqueeze"(%z, %last) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2x3x1xf32>
  %y = "onnx.Add"(%a, %b) : (tensor<3x1xf32>, tensor<2x3x1xf32>) -> tensor<2x3x1xf32>
  return %y : tensor<2x3x1xf32>
}

// -----

// CHECK-LABEL: @no_merge_views_of_operands__outer_product(
// CHECK: "onnx.Mul"(%a, %b)
func.func @no_merge_views_of_operands__outer_product(%x: tensor<?xf32> {onnx.dim_params = "0:N"}, %z: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?x?x1xf32> {
  %s = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %t = onnx.Constant dense<[0, 2]> : tensor<2xi64>
  %a = "onnx.Unsqueeze"(%x, %s) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x1x1xf32>
  %b = "onnx.Unsqueeze"(%z, %t) : (tensor<?xf32>, tensor<2xi64>) -> tensor<1x?x1xf32>
  %y = "onnx.Mul"(%a, %b) : (tensor<?x1x1xf32>, tensor<1x?x1xf32>) -> tensor<?x?x1xf32>
  return %y : tensor<?x?x1xf32>
}

// -----

// CHECK-LABEL: @no_merge_views_of_operands__no_operand_is_a_view(
// CHECK: "onnx.Exp"(%a)
func.func @no_merge_views_of_operands__no_operand_is_a_view(%x: tensor<6xf32>, %z: tensor<6xf32>) -> tensor<2x3xf32> {
  %s = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %a = "onnx.Reshape"(%x, %s) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %b = "onnx.Reshape"(%z, %s) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  %c = "onnx.Exp"(%a) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %d = "onnx.Tanh"(%b) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = "onnx.Add"(%c, %d) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_merge_views_of_operands__largest_view_is_shared(
// CHECK: "onnx.Sum"(%a, %b, %c)
func.func @no_merge_views_of_operands__largest_view_is_shared(%x: tensor<2x3xf32>, %z: tensor<3xf32>, %w: tensor<3xf32>) -> (tensor<2x3x1xf32>, tensor<2x3x1xf32>) {
  %last = onnx.Constant dense<-1> : tensor<1xi64>
  %a = "onnx.Unsqueeze"(%x, %last) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2x3x1xf32>
  %b = "onnx.Unsqueeze"(%z, %last) : (tensor<3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %c = "onnx.Unsqueeze"(%w, %last) : (tensor<3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %y = "onnx.Sum"(%a, %b, %c) : (tensor<2x3x1xf32>, tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<2x3x1xf32>
  return %y, %a : tensor<2x3x1xf32>, tensor<2x3x1xf32>
}

// -----

// CHECK-LABEL: @drop_leading_unit_axes(
// CHECK-NEXT: "onnx.Add"(%x, %z)
func.func @drop_leading_unit_axes(%x: tensor<?x3xf32> {onnx.dim_params = "0:N"}, %z: tensor<3xf32>) -> tensor<?x3xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %u = "onnx.Unsqueeze"(%z, %a) : (tensor<3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
  %y = "onnx.Add"(%x, %u) : (tensor<?x3xf32>, tensor<1x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_leading_unit_axes__it_brings_the_rank(
// CHECK: "onnx.Unsqueeze"
func.func @no_drop_leading_unit_axes__it_brings_the_rank(%x: tensor<3xf32>, %z: tensor<3xf32>) -> tensor<1x3xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %u = "onnx.Unsqueeze"(%z, %a) : (tensor<3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
  %y = "onnx.Add"(%x, %u) : (tensor<3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  return %y : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @fuse_view_into_reduction(
// CHECK: "onnx.ReduceSum"(%x, %a) <{keepdims = 1 : si64}>
// CHECK-NEXT: Return
func.func @fuse_view_into_reduction(%x: tensor<?x3x4xf32> {onnx.dim_params = "0:N"}) -> tensor<?x1x4xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %r = "onnx.ReduceSum"(%x, %a) <{keepdims = 0 : si64}> : (tensor<?x3x4xf32>, tensor<1xi64>) -> tensor<?x4xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1x4xf32>
  return %y : tensor<?x1x4xf32>
}

// -----

// CHECK-LABEL: @fuse_view_into_reduction__squeeze(
// CHECK-NEXT: "onnx.ArgMax"(%x) <{axis = 1 : si64, keepdims = 0 : si64}>
// CHECK-NEXT: Return
func.func @fuse_view_into_reduction__squeeze(%x: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 11}} {
  %r = "onnx.ArgMax"(%x) <{axis = 1 : si64}> : (tensor<?x3xf32>) -> tensor<?x1xi64>
  %y = "onnx.SqueezeV11"(%r) <{axes = [1]}> : (tensor<?x1xi64>) -> tensor<?xi64>
  return %y : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_fuse_view_into_reduction__other_axis(
// CHECK: "onnx.Unsqueeze"
func.func @no_fuse_view_into_reduction__other_axis(%x: tensor<2x3x4xf32>) -> tensor<2x4x1xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %b = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.ReduceSum"(%x, %a) <{keepdims = 0 : si64}> : (tensor<2x3x4xf32>, tensor<1xi64>) -> tensor<2x4xf32>
  %y = "onnx.Unsqueeze"(%r, %b) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x4x1xf32>
  return %y : tensor<2x4x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_view_into_reduction__other_axis_of_unknown_size(
// CHECK: "onnx.Unsqueeze"
func.func @no_fuse_view_into_reduction__other_axis_of_unknown_size(%x: tensor<?x?xf32>) -> tensor<1x?xf32> {
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %b = onnx.Constant dense<0> : tensor<1xi64>
  %r = "onnx.ReduceSum"(%x, %a) <{keepdims = 0 : si64}> : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Unsqueeze"(%r, %b) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  return %y : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @fuse_view_into_fill(
// CHECK: "onnx.ConstantOfShape"
// CHECK-NEXT: Return
func.func @fuse_view_into_fill(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<1x?x3xf32> {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %k = onnx.Constant dense<3> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %s = "onnx.Concat"(%n, %k) <{axis = 0 : si64}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %c = "onnx.ConstantOfShape"(%s) : (tensor<2xi64>) -> tensor<?x3xf32>
  %y = "onnx.Unsqueeze"(%c, %a) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<1x?x3xf32>
  return %y : tensor<1x?x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_view_into_fill__shared(
// CHECK: "onnx.Unsqueeze"
func.func @no_fuse_view_into_fill__shared(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> (tensor<1x?xf32>, tensor<?xf32>) {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %c = "onnx.ConstantOfShape"(%n) : (tensor<1xi64>) -> tensor<?xf32>
  %y = "onnx.Unsqueeze"(%c, %a) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  return %y, %c : tensor<1x?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_leading_unit_axes__sum_does_not_broadcast_yet(
// CHECK: onnx.Unsqueeze
func.func @no_drop_leading_unit_axes__sum_does_not_broadcast_yet(%x: tensor<3xf32>, %w: tensor<1x3xf32>) -> tensor<1x3xf32> attributes {onnx.opsets = {ai.onnx = 7}} {
  %u = "onnx.UnsqueezeV11"(%x) <{axes = [0]}> : (tensor<3xf32>) -> tensor<1x3xf32>
  %y = "onnx.Sum"(%u, %w) : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  return %y : tensor<1x3xf32>
}
