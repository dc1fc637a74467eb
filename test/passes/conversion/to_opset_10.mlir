// RUN: onnx-opt --opset=10 --split-input-file %s | filecheck %s
// RUN: %same_outputs --opset=10 %s

// CHECK-LABEL: @count_axis_from_front(
// CHECK: axis = 1
func.func @count_axis_from_front(%0: tensor<?x3xf32>) -> tensor<?x6xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = "onnx.Concat"(%0, %0) <{axis = -1 : si64}> : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x6xf32>
  onnx.Return %1 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @count_axes_from_front(
// CHECK: axes = [1, 3]
func.func @count_axes_from_front(%0: tensor<?x3xf32>) -> tensor<?x1x3x1xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<[-3, -1]> : tensor<2xi64>
  %2 = "onnx.Unsqueeze"(%0, %1) : (tensor<?x3xf32>, tensor<2xi64>) -> tensor<?x1x3x1xf32>
  onnx.Return %2 : tensor<?x1x3x1xf32>
}

// -----

// CHECK-LABEL: @count_indices_from_front(
// CHECK: onnx.Shape
// CHECK: onnx.Add
// CHECK: "onnx.Gather"(%x
func.func @count_indices_from_front(%0: tensor<?x3xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<-1> : tensor<i64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<?x3xf32>, tensor<i64>) -> tensor<3xf32>
  onnx.Return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_count_indices_from_front__not_negative(
// CHECK-NOT: onnx.Add
// CHECK: onnx.Gather
func.func @no_count_indices_from_front__not_negative(%0: tensor<?x3xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<0> : tensor<i64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<?x3xf32>, tensor<i64>) -> tensor<3xf32>
  onnx.Return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @negate_for_smallest(
// CHECK: onnx.Neg
// CHECK: onnx.TopK
// CHECK: onnx.Neg
func.func @negate_for_smallest(%0: tensor<?x3xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<2> : tensor<1xi64>
  %2, %3 = "onnx.TopK"(%0, %1) <{largest = 0 : si64}> : (tensor<?x3xf32>, tensor<1xi64>) -> (tensor<?x2xf32>, tensor<?x2xi64>)
  onnx.Return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @give_gemm_a_bias(
// CHECK: "onnx.Gemm"(%x, %w, %
func.func @give_gemm_a_bias(%0: tensor<?x3xf32>, %1: tensor<3x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Gemm"(%0, %1) <{alpha = 2.0 : f32}> : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  onnx.Return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @equate_floats(
// CHECK: onnx.IsNaN
// CHECK: onnx.Not
func.func @equate_floats(%0: tensor<?x3xf32>) -> tensor<?x3xi1> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<0.0> : tensor<f32>
  %2 = "onnx.Equal"(%0, %1) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xi1>
  onnx.Return %2 : tensor<?x3xi1>
}

// -----

// CHECK-LABEL: @round_by_floor(
// CHECK: onnx.Floor
func.func @round_by_floor(%0: tensor<?xi64>, %1: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = onnx.Constant dense<0.5> : tensor<f32>
  %3 = "onnx.Cast"(%0) <{to = f32}> : (tensor<?xi64>) -> tensor<?xf32>
  %4 = "onnx.Add"(%3, %2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %5 = "onnx.Round"(%4) : (tensor<?xf32>) -> tensor<?xf32>
  %6 = "onnx.Round"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  onnx.Return %5, %6 : tensor<?xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @clip_by_extremes(
// CHECK: onnx.Max
// CHECK: onnx.Min
func.func @clip_by_extremes(%0: tensor<?x3xf32>, %1: tensor<f32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Clip"(%0, %1) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  onnx.Return %2 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @gather_elements_flat(
// CHECK: onnx.Reshape
// CHECK: onnx.Gather
func.func @gather_elements_flat(%0: tensor<2x3xf32>, %1: tensor<2x2xi64>) -> tensor<2x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = "onnx.Neg"(%1) : (tensor<2x2xi64>) -> tensor<2x2xi64>
  %3 = "onnx.GatherElements"(%0, %2) <{axis = 1 : si64}> : (tensor<2x3xf32>, tensor<2x2xi64>) -> tensor<2x2xf32>
  onnx.Return %3 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @rename_scatter(
// CHECK: "onnx.Scatter"
func.func @rename_scatter(%0: tensor<3xf32>, %1: tensor<1xi64>, %2: tensor<1xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %3 = "onnx.Neg"(%1) : (tensor<1xi64>) -> tensor<1xi64>
  %4 = "onnx.ScatterElements"(%0, %3, %2) : (tensor<3xf32>, tensor<1xi64>, tensor<1xf32>) -> tensor<3xf32>
  onnx.Return %4 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @one_hot_by_comparison(
// CHECK: onnx.Equal
// CHECK: onnx.Gather
func.func @one_hot_by_comparison(%0: tensor<?xi64>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %1 = onnx.Constant dense<2> : tensor<i64>
  %2 = onnx.Constant dense<[3.0, 4.0]> : tensor<2xf32>
  %3 = onnx.Constant dense<-2> : tensor<i64>
  %4 = "onnx.Mul"(%0, %3) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %5 = "onnx.OneHot"(%4, %1, %2) : (tensor<?xi64>, tensor<i64>, tensor<2xf32>) -> tensor<?x2xf32>
  onnx.Return %5 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @range_by_non_zero(
// CHECK: onnx.NonZero
func.func @range_by_non_zero(%0: tensor<i64>, %1: tensor<i64>) -> tensor<?xi64> attributes {onnx.opsets = {ai.onnx = 13}} {
  %2 = onnx.Constant dense<-2> : tensor<i64>
  %3 = "onnx.Range"(%0, %1, %2) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  onnx.Return %3 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @accumulate_by_doubling(
// CHECK-NOT: onnx.CumSum
// CHECK: onnx.Concat
func.func @accumulate_by_doubling(%0: tensor<?x5xf32>) -> tensor<?x5xf32> attributes {onnx.opsets = {ai.onnx = 14}} {
  %1 = onnx.Constant dense<-1> : tensor<i64>
  %2 = "onnx.CumSum"(%0, %1) <{exclusive = 1 : si64, reverse = 1 : si64}> : (tensor<?x5xf32>, tensor<i64>) -> tensor<?x5xf32>
  onnx.Return %2 : tensor<?x5xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize__upsample(
// CHECK: onnx.ResizeV10
func.func @upgrade_resize__upsample(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 2.0, 1.5]> : tensor<4xf32>
  %2 = "onnx.Upsample"(%0, %1) : (tensor<1x2x4x5xf32>, tensor<4xf32>) -> tensor<1x2x8x7xf32>
  onnx.Return %2 : tensor<1x2x8x7xf32>
}
