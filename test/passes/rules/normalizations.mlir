// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @recompose_normalization(
// CHECK: "onnx.LayerNormalization"(%x, %s, %c)
func.func @recompose_normalization(%x: tensor<?x4xf32>, %s: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<?x4xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMeanV13"(%x) <{axes = [-1]}> : (tensor<?x4xf32>) -> tensor<?x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Pow"(%1, %c0) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
  %3 = "onnx.ReduceMeanV13"(%2) <{axes = [-1]}> : (tensor<?x4xf32>) -> tensor<?x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %7 = "onnx.Mul"(%6, %s) : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  %8 = "onnx.Add"(%7, %c) : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  return %8 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__two_axes(
// CHECK: "onnx.LayerNormalization"(%x,{{.*}}axis = -2
func.func @recompose_normalization__two_axes(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %c0 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %c2 = onnx.Constant dense<-0.5> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x1x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x2x3xf32>, tensor<?x1x1xf32>) -> tensor<?x2x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<?x2x3xf32>, tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x1x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x1x1xf32>, tensor<f32>) -> tensor<?x1x1xf32>
  %5 = "onnx.Pow"(%4, %c2) : (tensor<?x1x1xf32>, tensor<f32>) -> tensor<?x1x1xf32>
  %6 = "onnx.Mul"(%1, %5) : (tensor<?x2x3xf32>, tensor<?x1x1xf32>) -> tensor<?x2x3xf32>
  return %6 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__moments(
// CHECK: "onnx.LayerNormalization"(%x, %s)
func.func @recompose_normalization__moments(%x: tensor<?x4xf32>, %s: tensor<4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.25> : tensor<f32>
  %c2 = onnx.Constant dense<0.0> : tensor<f32>
  %c3 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %0 = "onnx.ReduceSum"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%x, %x) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) <{keepdims = 0 : si64}> : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %5 = "onnx.Mul"(%1, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %6 = "onnx.Sub"(%4, %5) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %7 = "onnx.Max"(%c2, %6) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %8 = "onnx.Unsqueeze"(%1, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %9 = "onnx.Sub"(%x, %8) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %10 = "onnx.Unsqueeze"(%7, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %11 = "onnx.Add"(%10, %c3) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %12 = "onnx.Sqrt"(%11) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %13 = "onnx.Reciprocal"(%12) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %14 = "onnx.Mul"(%13, %s) : (tensor<?x1xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  %15 = "onnx.Mul"(%9, %14) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %15 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__instance(
// CHECK: "onnx.InstanceNormalization"
func.func @recompose_normalization__instance(%unpadded: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> {
  %pads = onnx.Constant dense<[0, 0, 1, 0, 0, 0]> : tensor<6xi64>
  %x = "onnx.Pad"(%unpadded, %pads) : (tensor<?x3x?xf32>, tensor<6xi64>) -> tensor<?x3x?xf32>
  %c0 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<?x3x?xf32>, tensor<1xi64>) -> tensor<?x3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x3x?xf32>, tensor<?x3x1xf32>) -> tensor<?x3x?xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<?x3x?xf32>, tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<?x3x?xf32>, tensor<1xi64>) -> tensor<?x3x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x3x1xf32>, tensor<f32>) -> tensor<?x3x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x3x1xf32>) -> tensor<?x3x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<?x3x?xf32>, tensor<?x3x1xf32>) -> tensor<?x3x?xf32>
  return %6 : tensor<?x3x?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__instance_may_be_empty(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__instance_may_be_empty(%x: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> {
  %c0 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<?x3x?xf32>, tensor<1xi64>) -> tensor<?x3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x3x?xf32>, tensor<?x3x1xf32>) -> tensor<?x3x?xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<?x3x?xf32>, tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<?x3x?xf32>, tensor<1xi64>) -> tensor<?x3x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x3x1xf32>, tensor<f32>) -> tensor<?x3x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x3x1xf32>) -> tensor<?x3x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<?x3x?xf32>, tensor<?x3x1xf32>) -> tensor<?x3x?xf32>
  return %6 : tensor<?x3x?xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__rms(
// CHECK: "onnx.RMSNormalization"(%x, %s)
func.func @recompose_normalization__rms(%x: tensor<?x4xf32>, %s: tensor<4xf32>) -> tensor<?x4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %c2 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c3 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %0 = "onnx.Pow"(%x, %c1) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
  %1 = "onnx.ReduceMean"(%0, %c2) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %2 = "onnx.Add"(%1, %c3) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %4 = "onnx.Div"(%c0, %3) : (tensor<f32>, tensor<?x1xf32>) -> tensor<?x1xf32>
  %5 = "onnx.Mul"(%x, %4) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %6 = "onnx.Mul"(%s, %5) : (tensor<4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %6 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__means_broadcast_across(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__means_broadcast_across(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) <{keepdims = 0 : si64}> : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<3xf32>) -> tensor<3xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return %6 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__inner_axis(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__inner_axis(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<2x3x4xf32>, tensor<1xi64>) -> tensor<2x1x4xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<2x3x4xf32>, tensor<2x1x4xf32>) -> tensor<2x3x4xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<2x3x4xf32>, tensor<1xi64>) -> tensor<2x1x4xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<2x1x4xf32>, tensor<f32>) -> tensor<2x1x4xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<2x3x4xf32>, tensor<2x1x4xf32>) -> tensor<2x3x4xf32>
  return %6 : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__not_centered(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__not_centered(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %6 = "onnx.Div"(%x, %5) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  return %6 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__left_for_the_runtime(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__left_for_the_runtime(%x: tensor<?x3x4xf32>) -> tensor<?x3x4xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMeanV13"(%x) <{axes = [-1]}> : (tensor<?x3x4xf32>) -> tensor<?x3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x3x4xf32>, tensor<?x3x1xf32>) -> tensor<?x3x4xf32>
  %2 = "onnx.Pow"(%1, %c0) : (tensor<?x3x4xf32>, tensor<f32>) -> tensor<?x3x4xf32>
  %3 = "onnx.ReduceMeanV13"(%2) <{axes = [-1]}> : (tensor<?x3x4xf32>) -> tensor<?x3x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x3x1xf32>, tensor<f32>) -> tensor<?x3x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x3x1xf32>) -> tensor<?x3x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<?x3x4xf32>, tensor<?x3x1xf32>) -> tensor<?x3x4xf32>
  return %6 : tensor<?x3x4xf32>
}

// -----

// CHECK-LABEL: @recompose_distributed_normalization(
// CHECK: "onnx.LayerNormalization"(%x, {{%[^,)]+}}, %c)
func.func @recompose_distributed_normalization(%x: tensor<?x4xf32>, %s: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %c2 = onnx.Constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %6 = "onnx.Reciprocal"(%5) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %7 = "onnx.Mul"(%6, %c2) : (tensor<?x1xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  %8 = "onnx.Mul"(%x, %7) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %9 = "onnx.Mul"(%0, %7) : (tensor<?x1xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %10 = "onnx.Sub"(%c, %9) : (tensor<4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %11 = "onnx.Add"(%8, %10) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %11 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_distributed_normalization__other_shift(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_distributed_normalization__other_shift(%x: tensor<?x4xf32>, %c: tensor<4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %6 = "onnx.Reciprocal"(%5) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %7 = "onnx.Mul"(%x, %6) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %8 = "onnx.ReduceSum"(%x, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %9 = "onnx.Mul"(%8, %6) : (tensor<?x1xf32>, tensor<?x1xf32>) -> tensor<?x1xf32>
  %10 = "onnx.Sub"(%c, %9) : (tensor<4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %11 = "onnx.Add"(%7, %10) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %11 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @absorb_normalization_scale(
// CHECK: "onnx.LayerNormalization"(%x, %s)
func.func @absorb_normalization_scale(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%s, %0) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @absorb_normalization_scale__channels(
// CHECK: "onnx.InstanceNormalization"
// CHECK-NOT: "onnx.Mul"
func.func @absorb_normalization_scale__channels(%x: tensor<?x2x?xf32>) -> tensor<?x2x?xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[0.0, 0.0]> : tensor<2xf32>
  %c2 = onnx.Constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %0 = "onnx.InstanceNormalization"(%x, %c0, %c1) : (tensor<?x2x?xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2x?xf32>
  %1 = "onnx.Mul"(%0, %c2) : (tensor<?x2x?xf32>, tensor<2x1xf32>) -> tensor<?x2x?xf32>
  return %1 : tensor<?x2x?xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__after_bias(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__after_bias(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %c0, %c1) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%s, %0) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__per_row(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__per_row(%x: tensor<2x2xf32>, %s: tensor<2x1xf32>) -> tensor<2x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %c0) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %1 = "onnx.Mul"(%s, %0) : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @absorb_normalization_bias(
// CHECK: "onnx.LayerNormalization"(%x, %s,
// CHECK-NOT: "onnx.Add"
func.func @absorb_normalization_bias(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  %0 = "onnx.LayerNormalization"(%x, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %c0) : (tensor<?x2xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_bias__residual(
// CHECK: "onnx.Add"
func.func @no_absorb_normalization_bias__residual(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> tensor<?x2xf32> {
  %0 = "onnx.LayerNormalization"(%x, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %x) : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @absorb_normalization_casts(
// CHECK: "onnx.RMSNormalization"(%x, %s)
func.func @absorb_normalization_casts(%x: tensor<?x4xf16>, %s: tensor<4xf16>) -> tensor<?x4xf16> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x4xf16>) -> tensor<?x4xf32>
  %1 = "onnx.Mul"(%0, %0) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %2 = "onnx.ReduceMean"(%1, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %3 = "onnx.Add"(%2, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %4 = "onnx.Sqrt"(%3) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %5 = "onnx.Div"(%0, %4) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %6 = "onnx.Cast"(%5) <{to = f16}> : (tensor<?x4xf32>) -> tensor<?x4xf16>
  %7 = "onnx.Mul"(%s, %6) : (tensor<4xf16>, tensor<?x4xf16>) -> tensor<?x4xf16>
  return %7 : tensor<?x4xf16>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_casts__finer_scale(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_absorb_normalization_casts__finer_scale(%x: tensor<?x2xf16>) -> tensor<?x2xf16> {
  %c0 = onnx.Constant dense<[0.1, 0.2]> : tensor<2xf32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x2xf16>) -> tensor<?x2xf32>
  %1 = "onnx.LayerNormalization"(%0, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Cast"(%1) <{to = f16}> : (tensor<?x2xf32>) -> tensor<?x2xf16>
  return %2 : tensor<?x2xf16>
}

// -----

// CHECK-LABEL: @recompose_softmax(
// CHECK: "onnx.Softmax"(%x) <{axis = 1
func.func @recompose_softmax(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<?x1x?xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x?x?xf32>, tensor<?x1x?xf32>) -> tensor<?x?x?xf32>
  %2 = "onnx.Exp"(%1) : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<?x1x?xf32>
  %4 = "onnx.Div"(%2, %3) : (tensor<?x?x?xf32>, tensor<?x1x?xf32>) -> tensor<?x?x?xf32>
  return %4 : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @recompose_softmax__views(
// CHECK: "onnx.Softmax"(%x)
func.func @recompose_softmax__views(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %0 = "onnx.ReduceMax"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?xf32>
  %1 = "onnx.Max"(%c1, %0) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Unsqueeze"(%1, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %3 = "onnx.Sub"(%x, %2) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %4 = "onnx.Exp"(%3) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %5 = "onnx.ReduceSum"(%4, %c0) <{keepdims = 0 : si64}> : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?xf32>
  %6 = "onnx.Unsqueeze"(%5, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %7 = "onnx.Div"(%4, %6) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  return %7 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @recompose_softmax__old_opset(
// CHECK: "onnx.SoftmaxV11"(%x)
func.func @recompose_softmax__old_opset(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %0 = "onnx.ReduceMaxV13"(%x) <{axes = [1, 2]}> : (tensor<?x2x3xf32>) -> tensor<?x1x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x2x3xf32>, tensor<?x1x1xf32>) -> tensor<?x2x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  %3 = "onnx.ReduceSumV11"(%2) <{axes = [1, 2]}> : (tensor<?x2x3xf32>) -> tensor<?x1x1xf32>
  %4 = "onnx.Div"(%2, %3) : (tensor<?x2x3xf32>, tensor<?x1x1xf32>) -> tensor<?x2x3xf32>
  return %4 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softmax__inner_axis_in_old_opset(
// CHECK: "onnx.Exp"
func.func @no_recompose_softmax__inner_axis_in_old_opset(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %0 = "onnx.ReduceMaxV13"(%x) <{axes = [1]}> : (tensor<?x2x3xf32>) -> tensor<?x1x3xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x2x3xf32>, tensor<?x1x3xf32>) -> tensor<?x2x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  %3 = "onnx.ReduceSumV11"(%2) <{axes = [1]}> : (tensor<?x2x3xf32>) -> tensor<?x1x3xf32>
  %4 = "onnx.Div"(%2, %3) : (tensor<?x2x3xf32>, tensor<?x1x3xf32>) -> tensor<?x2x3xf32>
  return %4 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softmax__overflows(
// CHECK: "onnx.Exp"
func.func @no_recompose_softmax__overflows(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Exp"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = "onnx.ReduceSum"(%0, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %2 = "onnx.Div"(%0, %1) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @recompose_log_softmax(
// CHECK: "onnx.LogSoftmax"(%x)
func.func @recompose_log_softmax(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Exp"(%1) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %4 = "onnx.Log"(%3) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %5 = "onnx.Sub"(%1, %4) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  return %5 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_log_softmax__underflows(
// CHECK: "onnx.Softmax"
// CHECK: "onnx.Log"
func.func @no_recompose_log_softmax__underflows(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "onnx.Softmax"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = "onnx.Log"(%0) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @drop_softmax_shift(
// CHECK: "onnx.Softmax"(%x)
func.func @drop_softmax_shift(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_drop_softmax_shift__other_axis(
// CHECK: "onnx.ReduceMax"
func.func @no_drop_softmax_shift__other_axis(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<1x4xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x4xf32>, tensor<1x4xf32>) -> tensor<?x4xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_log_softmax__double(
// CHECK-NOT: LogSoftmax
func.func @no_recompose_log_softmax__double(%x: tensor<?x4xf64> {onnx.dim_params = "0:N"}) -> tensor<?x4xf64> attributes {onnx.opsets = {ai.onnx = 11}} {
  %m = "onnx.ReduceMaxV13"(%x) <{axes = [1]}> : (tensor<?x4xf64>) -> tensor<?x1xf64>
  %d = "onnx.Sub"(%x, %m) : (tensor<?x4xf64>, tensor<?x1xf64>) -> tensor<?x4xf64>
  %e = "onnx.Exp"(%d) : (tensor<?x4xf64>) -> tensor<?x4xf64>
  %s = "onnx.ReduceSumV11"(%e) <{axes = [1]}> : (tensor<?x4xf64>) -> tensor<?x1xf64>
  %l = "onnx.Log"(%s) : (tensor<?x1xf64>) -> tensor<?x1xf64>
  %y = "onnx.Sub"(%d, %l) : (tensor<?x4xf64>, tensor<?x1xf64>) -> tensor<?x4xf64>
  return %y : tensor<?x4xf64>
}
