// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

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

// CHECK-LABEL: @recompose_normalization__instance_in_old_opset(
// CHECK: "onnx.InstanceNormalization"(%x,
func.func @recompose_normalization__instance_in_old_opset(%x: tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %c0 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMeanV13"(%x) <{axes = [2, 3]}> : (tensor<1x2x3x3xf32>) -> tensor<1x2x1x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<1x2x3x3xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x3x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<1x2x3x3xf32>, tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32>
  %3 = "onnx.ReduceMeanV13"(%2) <{axes = [2, 3]}> : (tensor<1x2x3x3xf32>) -> tensor<1x2x1x1xf32>
  %4 = "onnx.Add"(%3, %c0) : (tensor<1x2x1x1xf32>, tensor<f32>) -> tensor<1x2x1x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<1x2x3x3xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x3x3xf32>
  return %6 : tensor<1x2x3x3xf32>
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

// CHECK-LABEL: @no_recompose_normalization__mean_of_a_product(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__mean_of_a_product(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %y) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__mean_is_not_of_squares(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__mean_is_not_of_squares(%x: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Add"(%0, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %2 = "onnx.Sqrt"(%1) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %3 = "onnx.Div"(%x, %2) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %3 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__no_mean(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__no_mean(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Add"(%y, %c0) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %1 = "onnx.Sqrt"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Div"(%x, %1) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__other_numerator(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__other_numerator(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %4 = "onnx.Div"(%y, %3) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__epsilon_is_a_floor(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__epsilon_is_a_floor(%x: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Max"(%1, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__negative_epsilon(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__negative_epsilon(%x: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<-0.5> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__other_power(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__other_power(%x: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %c2 = onnx.Constant dense<-0.25> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %3 = "onnx.Pow"(%2, %c2) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %4 = "onnx.Mul"(%x, %3) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__deviation_broadcasts_across(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__deviation_broadcasts_across(%x: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) <{keepdims = 0 : si64}> : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<3xf32>) -> tensor<3xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__two_scales(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__two_scales(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %y) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.Mul"(%0, %y) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %6 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__double(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__double(%x: tensor<3x3xf64>) -> tensor<3x3xf64> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f64>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf64>, tensor<3x3xf64>) -> tensor<3x3xf64>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<3x3xf64>, tensor<1xi64>) -> tensor<3x1xf64>
  %2 = "onnx.Add"(%1, %c1) : (tensor<3x1xf64>, tensor<f64>) -> tensor<3x1xf64>
  %3 = "onnx.Sqrt"(%2) : (tensor<3x1xf64>) -> tensor<3x1xf64>
  %4 = "onnx.Div"(%x, %3) : (tensor<3x3xf64>, tensor<3x1xf64>) -> tensor<3x3xf64>
  return %4 : tensor<3x3xf64>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__empty_rows(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__empty_rows(%x: tensor<?x0xf32>) -> tensor<?x0xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<?x0xf32>, tensor<?x0xf32>) -> tensor<?x0xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<?x0xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<?x0xf32>, tensor<?x1xf32>) -> tensor<?x0xf32>
  return %4 : tensor<?x0xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__factors_overflow(
// CHECK-NOT: "onnx.RMSNormalization"
func.func @no_recompose_normalization__factors_overflow(%x: tensor<3x3xf16>) -> tensor<3x3xf16> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<256.0> : tensor<f16>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c2 = onnx.Constant dense<0.001> : tensor<f16>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<3x3xf16>, tensor<f16>) -> tensor<3x3xf16>
  %1 = "onnx.Mul"(%x, %x) : (tensor<3x3xf16>, tensor<3x3xf16>) -> tensor<3x3xf16>
  %2 = "onnx.ReduceMean"(%1, %c1) : (tensor<3x3xf16>, tensor<1xi64>) -> tensor<3x1xf16>
  %3 = "onnx.Add"(%2, %c2) : (tensor<3x1xf16>, tensor<f16>) -> tensor<3x1xf16>
  %4 = "onnx.Sqrt"(%3) : (tensor<3x1xf16>) -> tensor<3x1xf16>
  %5 = "onnx.Div"(%4, %c0) : (tensor<3x1xf16>, tensor<f16>) -> tensor<3x1xf16>
  %6 = "onnx.Div"(%0, %5) : (tensor<3x3xf16>, tensor<3x1xf16>) -> tensor<3x3xf16>
  return %6 : tensor<3x3xf16>
}

// -----

// CHECK-LABEL: @recompose_normalization__rms_of_each_channel(
// CHECK: "onnx.RMSNormalization"
func.func @recompose_normalization__rms_of_each_channel(%u: tensor<1x2x?xf32>) -> tensor<1x2x?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0]> : tensor<6xi64>
  %c1 = onnx.Constant dense<[2]> : tensor<1xi64>
  %c2 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Pad"(%u, %c0) : (tensor<1x2x?xf32>, tensor<6xi64>) -> tensor<1x2x?xf32>
  %1 = "onnx.Mul"(%0, %0) : (tensor<1x2x?xf32>, tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  %2 = "onnx.ReduceMean"(%1, %c1) : (tensor<1x2x?xf32>, tensor<1xi64>) -> tensor<1x2x1xf32>
  %3 = "onnx.Add"(%2, %c2) : (tensor<1x2x1xf32>, tensor<f32>) -> tensor<1x2x1xf32>
  %4 = "onnx.Sqrt"(%3) : (tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  %5 = "onnx.Div"(%0, %4) : (tensor<1x2x?xf32>, tensor<1x2x1xf32>) -> tensor<1x2x?xf32>
  return %5 : tensor<1x2x?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__across_channels_in_old_opset(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__across_channels_in_old_opset(%x: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %c0 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMeanV13"(%x) <{axes = [1, 2]}> : (tensor<1x2x3xf32>) -> tensor<1x1x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<1x2x3xf32>, tensor<1x1x1xf32>) -> tensor<1x2x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  %3 = "onnx.ReduceMeanV13"(%2) <{axes = [1, 2]}> : (tensor<1x2x3xf32>) -> tensor<1x1x1xf32>
  %4 = "onnx.Add"(%3, %c0) : (tensor<1x1x1xf32>, tensor<f32>) -> tensor<1x1x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<1x2x3xf32>, tensor<1x1x1xf32>) -> tensor<1x2x3xf32>
  return %6 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__unknown_channels(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__unknown_channels(%x: tensor<1x?x3x3xf32>) -> tensor<1x?x3x3xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %c0 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMeanV13"(%x) <{axes = [2, 3]}> : (tensor<1x?x3x3xf32>) -> tensor<1x?x1x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<1x?x3x3xf32>, tensor<1x?x1x1xf32>) -> tensor<1x?x3x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<1x?x3x3xf32>, tensor<1x?x3x3xf32>) -> tensor<1x?x3x3xf32>
  %3 = "onnx.ReduceMeanV13"(%2) <{axes = [2, 3]}> : (tensor<1x?x3x3xf32>) -> tensor<1x?x1x1xf32>
  %4 = "onnx.Add"(%3, %c0) : (tensor<1x?x1x1xf32>, tensor<f32>) -> tensor<1x?x1x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<1x?x1x1xf32>) -> tensor<1x?x1x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<1x?x3x3xf32>, tensor<1x?x1x1xf32>) -> tensor<1x?x3x3xf32>
  return %6 : tensor<1x?x3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__mean_is_not_squared(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__mean_is_not_squared(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Sub"(%3, %0) : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  %5 = "onnx.Add"(%4, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %6 = "onnx.Sqrt"(%5) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %7 = "onnx.Div"(%1, %6) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %7 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__square_of_another_mean(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__square_of_another_mean(%x: tensor<3x3xf32>, %m: tensor<3x1xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Mul"(%m, %m) : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  %5 = "onnx.Sub"(%3, %4) : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  %6 = "onnx.Add"(%5, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %7 = "onnx.Sqrt"(%6) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %8 = "onnx.Div"(%1, %7) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %8 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__moments_broadcast_each_other(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__moments_broadcast_each_other(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  %1 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Sub"(%x, %1) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %3 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %4 = "onnx.ReduceMean"(%3, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %5 = "onnx.Mul"(%0, %0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %6 = "onnx.Sub"(%4, %5) : (tensor<3x1xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %7 = "onnx.Add"(%6, %c1) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %8 = "onnx.Sqrt"(%7) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %9 = "onnx.Div"(%2, %8) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %9 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__variance_along_another_axis(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_normalization__variance_along_another_axis(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[3, 1]> : tensor<2xi64>
  %c3 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c1) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
  %4 = "onnx.Reshape"(%3, %c2) : (tensor<1x3xf32>, tensor<2xi64>) -> tensor<3x1xf32>
  %5 = "onnx.Add"(%4, %c3) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %6 = "onnx.Sqrt"(%5) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %7 = "onnx.Div"(%1, %6) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %7 : tensor<3x3xf32>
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

// CHECK-LABEL: @no_recompose_distributed_normalization__quotient(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_distributed_normalization__quotient(%x: tensor<3x3xf32>, %c: tensor<3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %6 = "onnx.Reciprocal"(%5) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %7 = "onnx.Div"(%x, %6) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %8 = "onnx.Mul"(%0, %6) : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  %9 = "onnx.Sub"(%c, %8) : (tensor<3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %10 = "onnx.Add"(%7, %9) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %10 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_distributed_normalization__mean_has_another_factor(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_distributed_normalization__mean_has_another_factor(%x: tensor<3x3xf32>, %c: tensor<3xf32>) -> (tensor<3x3xf32>, tensor<3x1xf32>) {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %6 = "onnx.Reciprocal"(%5) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %7 = "onnx.Mul"(%x, %6) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %8 = "onnx.Mul"(%0, %c) : (tensor<3x1xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %9 = "onnx.Sub"(%c, %8) : (tensor<3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %10 = "onnx.Add"(%7, %9) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %10, %6 : tensor<3x3xf32>, tensor<3x1xf32>
}

// -----

// CHECK-LABEL: @no_recompose_distributed_normalization__scales_another(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_distributed_normalization__scales_another(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>, %c: tensor<3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %6 = "onnx.Reciprocal"(%5) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %7 = "onnx.Mul"(%y, %6) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %8 = "onnx.Mul"(%0, %6) : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  %9 = "onnx.Sub"(%c, %8) : (tensor<3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %10 = "onnx.Add"(%7, %9) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %10 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_distributed_normalization__no_deviation(
// CHECK: "onnx.ReduceMean"
func.func @no_recompose_distributed_normalization__no_deviation(%x: tensor<3x3xf32>, %k: tensor<3xf32>, %c: tensor<3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Mul"(%x, %k) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Mul"(%1, %k) : (tensor<3x1xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.Sub"(%c, %2) : (tensor<3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %4 = "onnx.Add"(%0, %3) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_distributed_normalization__not_centered(
// CHECK: "onnx.Sqrt"
func.func @no_recompose_distributed_normalization__not_centered(%x: tensor<3x3xf32>, %c: tensor<3xf32>) -> tensor<3x3xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %4 = "onnx.Reciprocal"(%3) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %5 = "onnx.Mul"(%x, %4) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %6 = "onnx.ReduceMean"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %7 = "onnx.Mul"(%6, %4) : (tensor<3x1xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  %8 = "onnx.Sub"(%c, %7) : (tensor<3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %9 = "onnx.Add"(%5, %8) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %9 : tensor<3x3xf32>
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

// CHECK-LABEL: @absorb_normalization_scale__by_another_normalization(
// CHECK: "onnx.LayerNormalization"(%x,
// CHECK-NOT: "onnx.Mul"
func.func @absorb_normalization_scale__by_another_normalization(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%s, %c0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "onnx.LayerNormalization"(%x, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Mul"(%0, %1) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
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

// CHECK-LABEL: @no_absorb_normalization_scale__already_scaled(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__already_scaled(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__shared(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__shared(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>) {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %0, %1 : tensor<?x2xf32>, tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__mean_is_used(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__mean_is_used(%x: tensor<?x2xf32>, %s: tensor<2xf32>) -> (tensor<?x2xf32>, tensor<?x1xf32>) {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %0, %1 = "onnx.LayerNormalization"(%x, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> (tensor<?x2xf32>, tensor<?x1xf32>)
  %2 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %2, %1 : tensor<?x2xf32>, tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__variable_scalar(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__variable_scalar(%x: tensor<?x2xf32>, %s: tensor<f32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__adds_an_axis(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__adds_an_axis(%x: tensor<?x2xf32>) -> tensor<1x?x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[[[2.0]]]> : tensor<1x1x1xf32>
  %0 = "onnx.LayerNormalization"(%x, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %c1) : (tensor<?x2xf32>, tensor<1x1x1xf32>) -> tensor<1x?x2xf32>
  return %1 : tensor<1x?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__along_the_instance(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__along_the_instance(%x: tensor<1x2x2xf32>, %s: tensor<2xf32>) -> tensor<1x2x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[0.0, 0.0]> : tensor<2xf32>
  %0 = "onnx.InstanceNormalization"(%x, %c0, %c1) : (tensor<1x2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<1x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  return %1 : tensor<1x2x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime gives the result the type of the input, not that of the scale
// CHECK-LABEL: @no_absorb_normalization_scale__wider_than_the_input(
// CHECK: "onnx.Mul"
func.func @no_absorb_normalization_scale__wider_than_the_input(%x: tensor<?x2xf16>, %s: tensor<2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1.0, 1.0]> : tensor<2xf32>
  %0 = "onnx.RMSNormalization"(%x, %c0) : (tensor<?x2xf16>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Mul"(%0, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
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

// CHECK-LABEL: @absorb_normalization_bias__replaces_zeros(
// CHECK: "onnx.LayerNormalization"(%x, %s, %c)
func.func @absorb_normalization_bias__replaces_zeros(%x: tensor<?x2xf32>, %s: tensor<2xf32>, %c: tensor<2xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[0.0, 0.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %s, %c0) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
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

// CHECK-LABEL: @no_absorb_normalization_bias__has_a_bias(
// CHECK: "onnx.Add"
func.func @no_absorb_normalization_bias__has_a_bias(%x: tensor<?x2xf32>, %s: tensor<2xf32>, %c: tensor<2xf32>) -> tensor<?x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.LayerNormalization"(%x, %s, %c0) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_bias__rms(
// CHECK: "onnx.Add"
func.func @no_absorb_normalization_bias__rms(%x: tensor<?x2xf32>, %s: tensor<2xf32>, %c: tensor<2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %0 = "onnx.RMSNormalization"(%x, %s) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_bias__unknown_row_size(
// CHECK: "onnx.Add"
func.func @no_absorb_normalization_bias__unknown_row_size(%x: tensor<2x?xf32>, %s: tensor<?xf32>) -> tensor<2x?xf32> {
  %c0 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.LayerNormalization"(%x, %s) : (tensor<2x?xf32>, tensor<?xf32>) -> tensor<2x?xf32>
  %1 = "onnx.Add"(%0, %c0) : (tensor<2x?xf32>, tensor<f32>) -> tensor<2x?xf32>
  return %1 : tensor<2x?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime rejects empty rows
// CHECK-LABEL: @no_absorb_normalization_bias__empty_rows(
// CHECK: "onnx.Add"
func.func @no_absorb_normalization_bias__empty_rows(%x: tensor<?x0xf32>, %s: tensor<0xf32>, %c: tensor<1x0xf32>) -> tensor<?x0xf32> {
  %0 = "onnx.LayerNormalization"(%x, %s) : (tensor<?x0xf32>, tensor<0xf32>) -> tensor<?x0xf32>
  %1 = "onnx.Add"(%0, %c) : (tensor<?x0xf32>, tensor<1x0xf32>) -> tensor<?x0xf32>
  return %1 : tensor<?x0xf32>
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

// CHECK-LABEL: @no_absorb_normalization_casts__finer_bias(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_absorb_normalization_casts__finer_bias(%x: tensor<?x2xf16>) -> tensor<?x2xf16> {
  %c0 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[0.1, 0.2]> : tensor<2xf32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x2xf16>) -> tensor<?x2xf32>
  %1 = "onnx.LayerNormalization"(%0, %c0, %c1) : (tensor<?x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Cast"(%1) <{to = f16}> : (tensor<?x2xf32>) -> tensor<?x2xf16>
  return %2 : tensor<?x2xf16>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_casts__stash_type(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_absorb_normalization_casts__stash_type(%x: tensor<?x2xf16>) -> tensor<?x2xf16> {
  %c0 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x2xf16>) -> tensor<?x2xf32>
  %1 = "onnx.LayerNormalization"(%0, %c0) <{stash_type = 16 : si64}> : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Cast"(%1) <{to = f16}> : (tensor<?x2xf32>) -> tensor<?x2xf16>
  return %2 : tensor<?x2xf16>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_casts__double(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_absorb_normalization_casts__double(%x: tensor<?x2xf16>) -> tensor<?x2xf16> {
  %c0 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf64>
  %0 = "onnx.Cast"(%x) <{to = f64}> : (tensor<?x2xf16>) -> tensor<?x2xf64>
  %1 = "onnx.LayerNormalization"(%0, %c0) : (tensor<?x2xf64>, tensor<2xf64>) -> tensor<?x2xf64>
  %2 = "onnx.Cast"(%1) <{to = f16}> : (tensor<?x2xf64>) -> tensor<?x2xf16>
  return %2 : tensor<?x2xf16>
}

// -----

// NOT-RUNNABLE: the harness draws no bfloat16
// CHECK-LABEL: @no_absorb_normalization_casts__bfloat16(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_absorb_normalization_casts__bfloat16(%x: tensor<?x2xbf16>) -> (tensor<?x2xbf16>, tensor<?x2xbf16>) {
  %c0 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[3.0, 4.0]> : tensor<2xbf16>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x2xbf16>) -> tensor<?x2xf32>
  %1 = "onnx.LayerNormalization"(%0, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %2 = "onnx.Cast"(%1) <{to = bf16}> : (tensor<?x2xf32>) -> tensor<?x2xbf16>
  %3 = "onnx.LayerNormalization"(%x, %c1) : (tensor<?x2xbf16>, tensor<2xbf16>) -> tensor<?x2xbf16>
  return %2, %3 : tensor<?x2xbf16>, tensor<?x2xbf16>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_casts__input_is_wider(
// CHECK: "onnx.Cast"
// CHECK: "onnx.Cast"
func.func @no_absorb_normalization_casts__input_is_wider(%x: tensor<?x2xf64>) -> tensor<?x2xf16> attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<?x2xf64>) -> tensor<?x2xf32>
  %1 = "onnx.RMSNormalization"(%0, %c0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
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

// CHECK-LABEL: @no_recompose_softmax__no_exp(
// CHECK: "onnx.Tanh"
func.func @no_recompose_softmax__no_exp(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Tanh"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Div"(%2, %3) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softmax__other_numerator(
// CHECK: "onnx.Exp"
func.func @no_recompose_softmax__other_numerator(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Div"(%y, %3) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softmax__sum_broadcasts_across(
// CHECK: "onnx.Exp"
func.func @no_recompose_softmax__sum_broadcasts_across(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) <{keepdims = 0 : si64}> : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  %4 = "onnx.Div"(%2, %3) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_softmax__sum_along_another_axis(
// CHECK: "onnx.Exp"
func.func @no_recompose_softmax__sum_along_another_axis(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c2 = onnx.Constant dense<[3, 1]> : tensor<2xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceSum"(%2, %c1) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
  %4 = "onnx.Reshape"(%3, %c2) : (tensor<1x3xf32>, tensor<2xi64>) -> tensor<3x1xf32>
  %5 = "onnx.Div"(%2, %4) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %5 : tensor<3x3xf32>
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

// CHECK-LABEL: @no_recompose_log_softmax__other_minuend(
// CHECK: "onnx.Exp"
func.func @no_recompose_log_softmax__other_minuend(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %4 = "onnx.Log"(%3) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %5 = "onnx.Sub"(%x, %4) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  return %5 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_log_softmax__sum_broadcasts_across(
// CHECK: "onnx.Exp"
func.func @no_recompose_log_softmax__sum_broadcasts_across(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Exp"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = "onnx.ReduceSum"(%2, %c0) <{keepdims = 0 : si64}> : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  %4 = "onnx.Log"(%3) : (tensor<3xf32>) -> tensor<3xf32>
  %5 = "onnx.Sub"(%1, %4) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return %5 : tensor<3x3xf32>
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

// CHECK-LABEL: @no_drop_softmax_shift__no_maximum(
// CHECK: "onnx.Sub"
func.func @no_drop_softmax_shift__no_maximum(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = "onnx.Sub"(%x, %y) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "onnx.Softmax"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_softmax_shift__maximum_of_another(
// CHECK: "onnx.ReduceMax"
func.func @no_drop_softmax_shift__maximum_of_another(%x: tensor<3x3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%y, %c0) : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_softmax_shift__maximum_broadcasts_across(
// CHECK: "onnx.ReduceMax"
func.func @no_drop_softmax_shift__maximum_broadcasts_across(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceMax"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<3x3xf32>, tensor<1xi64>) -> tensor<3xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %2 = "onnx.Softmax"(%1) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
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

// -----

// CHECK-LABEL: @recompose_normalization__sum_of_squares(
// CHECK: "onnx.RMSNormalization"(%x,
func.func @recompose_normalization__sum_of_squares(%x: tensor<?x8xf32>) -> (tensor<?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<8.0> : tensor<f32>
  %c2 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %q = "onnx.ReduceSumSquare"(%x, %c0) : (tensor<?x8xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %m = "onnx.Div"(%q, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %e = "onnx.Add"(%m, %c2) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %s = "onnx.Sqrt"(%e) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %y = "onnx.Div"(%x, %s) : (tensor<?x8xf32>, tensor<?x1xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__squared_norm(
// CHECK: "onnx.RMSNormalization"(%x,
func.func @recompose_normalization__squared_norm(%x: tensor<?x8xf32>) -> (tensor<?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.125> : tensor<f32>
  %c2 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %l = "onnx.ReduceL2"(%x, %c0) : (tensor<?x8xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %q = "onnx.Mul"(%l, %l) : (tensor<?x1xf32>, tensor<?x1xf32>) -> tensor<?x1xf32>
  %m = "onnx.Mul"(%q, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %e = "onnx.Add"(%m, %c2) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %s = "onnx.Sqrt"(%e) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %y = "onnx.Div"(%x, %s) : (tensor<?x8xf32>, tensor<?x1xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__sum_over_another_count(
// CHECK-NOT: Normalization"
func.func @no_recompose_normalization__sum_over_another_count(%x: tensor<?x8xf32>) -> (tensor<?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<7.0> : tensor<f32>
  %c2 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %q = "onnx.ReduceSumSquare"(%x, %c0) : (tensor<?x8xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %m = "onnx.Div"(%q, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %e = "onnx.Add"(%m, %c2) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %s = "onnx.Sqrt"(%e) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %y = "onnx.Div"(%x, %s) : (tensor<?x8xf32>, tensor<?x1xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__sum_of_float16_squares(
// CHECK-NOT: Normalization"
func.func @no_recompose_normalization__sum_of_float16_squares(%x: tensor<?x8xf16>) -> (tensor<?x8xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<8.0> : tensor<f16>
  %c2 = onnx.Constant dense<0.01> : tensor<f16>
  %q = "onnx.ReduceSumSquare"(%x, %c0) : (tensor<?x8xf16>, tensor<1xi64>) -> tensor<?x1xf16>
  %m = "onnx.Div"(%q, %c1) : (tensor<?x1xf16>, tensor<f16>) -> tensor<?x1xf16>
  %e = "onnx.Add"(%m, %c2) : (tensor<?x1xf16>, tensor<f16>) -> tensor<?x1xf16>
  %s = "onnx.Sqrt"(%e) : (tensor<?x1xf16>) -> tensor<?x1xf16>
  %y = "onnx.Div"(%x, %s) : (tensor<?x8xf16>, tensor<?x1xf16>) -> tensor<?x8xf16>
  return %y : tensor<?x8xf16>
}

// -----

// CHECK-LABEL: @recompose_normalization__no_epsilon(
// CHECK: "onnx.RMSNormalization"(%x,
func.func @recompose_normalization__no_epsilon(%x: tensor<?x8xf32>) -> (tensor<?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %a = "onnx.Abs"(%x) : (tensor<?x8xf32>) -> tensor<?x8xf32>
  %p = "onnx.Mul"(%a, %a) : (tensor<?x8xf32>, tensor<?x8xf32>) -> tensor<?x8xf32>
  %m = "onnx.ReduceMean"(%p, %c0) : (tensor<?x8xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %s = "onnx.Pow"(%m, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %y = "onnx.Div"(%x, %s) : (tensor<?x8xf32>, tensor<?x1xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__root_of_reciprocal(
// CHECK: "onnx.RMSNormalization"(%x,
func.func @recompose_normalization__root_of_reciprocal(%x: tensor<?x8xf32>) -> (tensor<?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %p = "onnx.Mul"(%x, %x) : (tensor<?x8xf32>, tensor<?x8xf32>) -> tensor<?x8xf32>
  %m = "onnx.ReduceMean"(%p, %c0) : (tensor<?x8xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %e = "onnx.Add"(%m, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %r = "onnx.Reciprocal"(%e) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %s = "onnx.Sqrt"(%r) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %y = "onnx.Mul"(%x, %s) : (tensor<?x8xf32>, tensor<?x1xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__view_of_reciprocal(
// CHECK: "onnx.RMSNormalization"(%x,
func.func @recompose_normalization__view_of_reciprocal(%x: tensor<?x8xf32>) -> (tensor<?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %c2 = onnx.Constant dense<1.0> : tensor<f32>
  %c3 = onnx.Constant dense<1> : tensor<1xi64>
  %p = "onnx.Mul"(%x, %x) : (tensor<?x8xf32>, tensor<?x8xf32>) -> tensor<?x8xf32>
  %m = "onnx.ReduceMean"(%p, %c0) <{keepdims = 0}> : (tensor<?x8xf32>, tensor<1xi64>) -> tensor<?xf32>
  %e = "onnx.Add"(%m, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %s = "onnx.Sqrt"(%e) : (tensor<?xf32>) -> tensor<?xf32>
  %r = "onnx.Div"(%c2, %s) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %u = "onnx.Unsqueeze"(%r, %c3) : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %y = "onnx.Mul"(%x, %u) : (tensor<?x8xf32>, tensor<?x1xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__times_the_root(
// CHECK-NOT: Normalization"
func.func @no_recompose_normalization__times_the_root(%x: tensor<?x8xf32>) -> (tensor<?x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<-1> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %p = "onnx.Mul"(%x, %x) : (tensor<?x8xf32>, tensor<?x8xf32>) -> tensor<?x8xf32>
  %m = "onnx.ReduceMean"(%p, %c0) : (tensor<?x8xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %e = "onnx.Add"(%m, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %s = "onnx.Sqrt"(%e) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %y = "onnx.Mul"(%x, %s) : (tensor<?x8xf32>, tensor<?x1xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__open_width(
// CHECK: onnx.RMSNormalization
func.func @recompose_normalization__open_width(%x: tensor<?x?xf32>, %w: tensor<4xf32>) -> (tensor<?x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<?x?xf32>, tensor<?x1xf32>) -> tensor<?x?xf32>
  %5 = "onnx.Mul"(%4, %w) : (tensor<?x?xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  return %5 : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__width_may_be_zero(
func.func @no_recompose_normalization__width_may_be_zero(%x: tensor<2x?xf32>) -> (tensor<2x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<2x?xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<2x?xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<2x?xf32>, tensor<2x1xf32>) -> tensor<2x?xf32>
  return %4 : tensor<2x?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__centered_rows_of_open_width(
func.func @no_recompose_normalization__centered_rows_of_open_width(%x: tensor<2x?xf32>, %w: tensor<4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<2x?xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<2x?xf32>, tensor<2x1xf32>) -> tensor<2x?xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<2x?xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<2x?xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<2x?xf32>, tensor<2x1xf32>) -> tensor<2x?xf32>
  %7 = "onnx.Mul"(%6, %w) : (tensor<2x?xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %7 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__rms_of_open_images(
func.func @no_recompose_normalization__rms_of_open_images(%x: tensor<1x2x?x3xf32>) -> (tensor<1x2x?x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<1x2x?x3xf32>, tensor<1x2x?x3xf32>) -> tensor<1x2x?x3xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<1x2x?x3xf32>, tensor<2xi64>) -> tensor<1x2x1x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<1x2x1x1xf32>, tensor<f32>) -> tensor<1x2x1x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<1x2x?x3xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x?x3xf32>
  return %4 : tensor<1x2x?x3xf32>
}

// -----

// CHECK-LABEL: @recompose_normalization__root_is_cast_to_float16(
// CHECK-NEXT: onnx.Constant
// CHECK-NEXT: "onnx.RMSNormalization"(%x,
func.func @recompose_normalization__root_is_cast_to_float16(%x: tensor<2x4xf16>) -> (tensor<2x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-06> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<2x4xf16>) -> tensor<2x4xf32>
  %1 = "onnx.Mul"(%0, %0) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = "onnx.ReduceMean"(%1, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %3 = "onnx.Add"(%2, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %4 = "onnx.Sqrt"(%3) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %5 = "onnx.Reciprocal"(%4) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %6 = "onnx.Cast"(%5) <{to = f16}> : (tensor<2x1xf32>) -> tensor<2x1xf16>
  %7 = "onnx.Mul"(%x, %6) : (tensor<2x4xf16>, tensor<2x1xf16>) -> tensor<2x4xf16>
  return %7 : tensor<2x4xf16>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__root_may_overflow_float16(
func.func @no_recompose_normalization__root_may_overflow_float16(%x: tensor<2x4xf16>) -> (tensor<2x4xf16>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-12> : tensor<f32>
  %0 = "onnx.Cast"(%x) <{to = f32}> : (tensor<2x4xf16>) -> tensor<2x4xf32>
  %1 = "onnx.Mul"(%0, %0) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = "onnx.ReduceMean"(%1, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %3 = "onnx.Add"(%2, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %4 = "onnx.Sqrt"(%3) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %5 = "onnx.Reciprocal"(%4) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %6 = "onnx.Cast"(%5) <{to = f16}> : (tensor<2x1xf32>) -> tensor<2x1xf16>
  %7 = "onnx.Mul"(%x, %6) : (tensor<2x4xf16>, tensor<2x1xf16>) -> tensor<2x4xf16>
  return %7 : tensor<2x4xf16>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__root_of_float16_is_cast_to_float(
func.func @no_recompose_normalization__root_of_float16_is_cast_to_float(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.001> : tensor<f16>
  %0 = "onnx.Cast"(%x) <{to = f16}> : (tensor<2x4xf32>) -> tensor<2x4xf16>
  %1 = "onnx.Mul"(%0, %0) : (tensor<2x4xf16>, tensor<2x4xf16>) -> tensor<2x4xf16>
  %2 = "onnx.ReduceMean"(%1, %c0) : (tensor<2x4xf16>, tensor<1xi64>) -> tensor<2x1xf16>
  %3 = "onnx.Add"(%2, %c1) : (tensor<2x1xf16>, tensor<f16>) -> tensor<2x1xf16>
  %4 = "onnx.Sqrt"(%3) : (tensor<2x1xf16>) -> tensor<2x1xf16>
  %5 = "onnx.Reciprocal"(%4) : (tensor<2x1xf16>) -> tensor<2x1xf16>
  %6 = "onnx.Cast"(%5) <{to = f32}> : (tensor<2x1xf16>) -> tensor<2x1xf32>
  %7 = "onnx.Mul"(%x, %6) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %7 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__sum_is_divided_by_an_input(
func.func @no_recompose_normalization__sum_is_divided_by_an_input(%x: tensor<2x4xf32>, %n: tensor<f32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceSumSquare"(%x, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %1 = "onnx.Div"(%0, %n) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__sum_is_multiplied_by_an_input(
func.func @no_recompose_normalization__sum_is_multiplied_by_an_input(%x: tensor<2x4xf32>, %n: tensor<f32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceSumSquare"(%x, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %1 = "onnx.Mul"(%0, %n) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__sum_of_an_open_width(
func.func @no_recompose_normalization__sum_of_an_open_width(%x: tensor<2x?xf32>, %w: tensor<4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.5> : tensor<f32>
  %c2 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceSumSquare"(%x, %c0) : (tensor<2x?xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %1 = "onnx.Div"(%0, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c2) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<2x?xf32>, tensor<2x1xf32>) -> tensor<2x?xf32>
  %5 = "onnx.Mul"(%4, %w) : (tensor<2x?xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__powers_that_are_no_root(
func.func @no_recompose_normalization__powers_that_are_no_root(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %c2 = onnx.Constant dense<-2.0> : tensor<f32>
  %c3 = onnx.Constant dense<0.25> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Pow"(%2, %c2) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %4 = "onnx.Pow"(%3, %c3) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %5 = "onnx.Mul"(%x, %4) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__fourth_root(
func.func @no_recompose_normalization__fourth_root(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "onnx.Sqrt"(%3) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %5 = "onnx.Div"(%x, %4) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__second_divisor(
func.func @no_recompose_normalization__second_divisor(%x: tensor<2x4xf32>, %n: tensor<f32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.Mul"(%x, %x) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "onnx.Mul"(%3, %n) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %5 = "onnx.Div"(%x, %4) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @absorb_normalization_scale__open_width(
// CHECK-NOT: onnx.Mul
func.func @absorb_normalization_scale__open_width(%x: tensor<1x?xf32>, %w: tensor<?xf32>) -> (tensor<2x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %0 = "onnx.Unsqueeze"(%w, %c0) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
  %1 = "onnx.Concat"(%x, %0) <{axis = 0}> : (tensor<1x?xf32>, tensor<1x?xf32>) -> tensor<2x?xf32>
  %2 = "onnx.RMSNormalization"(%1, %c1) : (tensor<2x?xf32>, tensor<1xf32>) -> tensor<2x?xf32>
  %3 = "onnx.Mul"(%2, %w) : (tensor<2x?xf32>, tensor<?xf32>) -> tensor<2x?xf32>
  return %3 : tensor<2x?xf32>
}

// -----

// CHECK-LABEL: @no_absorb_normalization_scale__one_scale_for_each_position(
func.func @no_absorb_normalization_scale__one_scale_for_each_position(%x: tensor<1x2x3xf32>, %w: tensor<2x3xf32>) -> (tensor<1x2x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1.0> : tensor<2xf32>
  %c1 = onnx.Constant dense<0.0> : tensor<2xf32>
  %0 = "onnx.InstanceNormalization"(%x, %c0, %c1) : (tensor<1x2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x3xf32>
  %1 = "onnx.Mul"(%0, %w) : (tensor<1x2x3xf32>, tensor<2x3xf32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__numerator_is_an_input(
func.func @no_recompose_normalization__numerator_is_an_input(%x: tensor<2x4xf32>, %n: tensor<2xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %c2 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.Mul"(%x, %x) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "onnx.ReduceMean"(%0, %c0) <{keepdims = 0}> : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  %4 = "onnx.Div"(%n, %3) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %5 = "onnx.Unsqueeze"(%4, %c2) : (tensor<2xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %6 = "onnx.Mul"(%x, %5) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__maximum_for_a_sum(
func.func @no_recompose_normalization__maximum_for_a_sum(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<4.0> : tensor<f32>
  %c2 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMax"(%x, %c0) : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %1 = "onnx.Div"(%0, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %2 = "onnx.Add"(%1, %c2) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__centered_rows_are_empty(
func.func @no_recompose_normalization__centered_rows_are_empty(%x: tensor<?x0xf32>) -> (tensor<?x0xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceMean"(%x, %c0) : (tensor<?x0xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<?x0xf32>, tensor<?x1xf32>) -> tensor<?x0xf32>
  %2 = "onnx.Mul"(%1, %1) : (tensor<?x0xf32>, tensor<?x0xf32>) -> tensor<?x0xf32>
  %3 = "onnx.ReduceMean"(%2, %c0) : (tensor<?x0xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %4 = "onnx.Add"(%3, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  %5 = "onnx.Sqrt"(%4) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %6 = "onnx.Div"(%1, %5) : (tensor<?x0xf32>, tensor<?x1xf32>) -> tensor<?x0xf32>
  return %6 : tensor<?x0xf32>
}

// -----

// CHECK-LABEL: @no_recompose_normalization__sum_over_no_axes(
func.func @no_recompose_normalization__sum_over_no_axes(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1.0000001> : tensor<f32>
  %c1 = onnx.Constant dense<1.0e-05> : tensor<f32>
  %0 = "onnx.ReduceSumSquare"(%x) <{noop_with_empty_axes = 1}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "onnx.Mul"(%0, %c0) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %3 = "onnx.Sqrt"(%2) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %4 = "onnx.Div"(%x, %3) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %4 : tensor<2x4xf32>
}
