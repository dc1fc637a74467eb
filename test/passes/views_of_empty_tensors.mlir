// RUN: onnx-opt --canonicalize --skip=constant-fold --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --skip=constant-fold %s

// Folding would turn these empty results into constants. Without it, the rules for views must get them right.

// CHECK-LABEL: @fuse_views__empty_with_allowzero(
// CHECK: "onnx.Reshape"(%x, %{{.*}}) <{allowzero = 1 : si64}>
func.func @fuse_views__empty_with_allowzero(%x: tensor<3x0xf32>) -> tensor<0x2x1xf32> {
  %s = onnx.Constant dense<[0, 2]> : tensor<2xi64>
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Reshape"(%x, %s) <{allowzero = 1 : si64}> : (tensor<3x0xf32>, tensor<2xi64>) -> tensor<0x2xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<0x2xf32>, tensor<1xi64>) -> tensor<0x2x1xf32>
  return %y : tensor<0x2x1xf32>
}

// -----

// CHECK-LABEL: @fuse_views__empty_and_unranked(
// CHECK: dense<[0, 2, 1]>
// CHECK-NEXT: "onnx.Reshape"(%e, %{{.*}}) <{allowzero = 1 : si64}>
func.func @fuse_views__empty_and_unranked(%x: tensor<?x?xf32>) -> tensor<0x2x1xf32> {
  %s = onnx.Constant dense<[0, 2]> : tensor<2xi64>
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %q = "onnx.Squeeze"(%x) : (tensor<?x?xf32>) -> tensor<*xf32>
  %e = "onnx.Exp"(%q) : (tensor<*xf32>) -> tensor<*xf32>
  %r = "onnx.Reshape"(%e, %s) <{allowzero = 1 : si64}> : (tensor<*xf32>, tensor<2xi64>) -> tensor<0x2xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<0x2xf32>, tensor<1xi64>) -> tensor<0x2x1xf32>
  return %y : tensor<0x2x1xf32>
}

// -----

// CHECK-LABEL: @fuse_views__empty_before_allowzero_exists(
// CHECK-NEXT: "onnx.Flatten"(%x) <{axis = 2 : si64}>
func.func @fuse_views__empty_before_allowzero_exists(%x: tensor<3x0x2xf32>) -> tensor<0x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %u = "onnx.Unsqueeze"(%x, %a) : (tensor<3x0x2xf32>, tensor<1xi64>) -> tensor<1x3x0x2xf32>
  %y = "onnx.Flatten"(%u) <{axis = 3 : si64}> : (tensor<1x3x0x2xf32>) -> tensor<0x2xf32>
  return %y : tensor<0x2xf32>
}

// -----

// CHECK-LABEL: @fuse_views__empty_gains_a_longer_axis(
// CHECK: dense<[0, 3, 1]>
// CHECK-NEXT: "onnx.Reshape"(%x,
func.func @fuse_views__empty_gains_a_longer_axis(%x: tensor<0xf32>) -> tensor<0x3x1xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<[0, 3]> : tensor<2xi64>
  %a = onnx.Constant dense<2> : tensor<1xi64>
  %r = "onnx.Reshape"(%x, %s) : (tensor<0xf32>, tensor<2xi64>) -> tensor<0x3xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<0x3xf32>, tensor<1xi64>) -> tensor<0x3x1xf32>
  return %y : tensor<0x3x1xf32>
}

// -----

// CHECK-LABEL: @fuse_views__empty_loses_a_longer_axis(
// CHECK: dense<[0, 1]>
// CHECK-NEXT: "onnx.Reshape"(%x,
func.func @fuse_views__empty_loses_a_longer_axis(%x: tensor<0x3xf32>) -> tensor<0x1xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %s = onnx.Constant dense<0> : tensor<1xi64>
  %a = onnx.Constant dense<1> : tensor<1xi64>
  %r = "onnx.Reshape"(%x, %s) : (tensor<0x3xf32>, tensor<1xi64>) -> tensor<0xf32>
  %y = "onnx.Unsqueeze"(%r, %a) : (tensor<0xf32>, tensor<1xi64>) -> tensor<0x1xf32>
  return %y : tensor<0x1xf32>
}

// -----

// CHECK-LABEL: @cancel_views_around_elementwise__empty(
// CHECK: "onnx.Add"(%x,
func.func @cancel_views_around_elementwise__empty(%x: tensor<2x0x3xf32>, %k: tensor<f32>) -> tensor<2x0x3xf32> {
  %t = onnx.Constant dense<[2, 0, 3]> : tensor<3xi64>
  %a = "onnx.Flatten"(%x) <{axis = 2 : si64}> : (tensor<2x0x3xf32>) -> tensor<0x3xf32>
  %b = "onnx.Add"(%a, %k) : (tensor<0x3xf32>, tensor<f32>) -> tensor<0x3xf32>
  %y = "onnx.Reshape"(%b, %t) <{allowzero = 1 : si64}> : (tensor<0x3xf32>, tensor<3xi64>) -> tensor<2x0x3xf32>
  return %y : tensor<2x0x3xf32>
}
