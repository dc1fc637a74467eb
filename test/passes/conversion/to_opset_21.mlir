// RUN: onnx-opt --opset=21 --split-input-file %s | filecheck %s
// RUN: %same_outputs --opset=21 %s

// CHECK-LABEL: @upgrade_softmax(
// CHECK: onnx.Flatten
// CHECK: onnx.Softmax
// CHECK: onnx.Reshape
func.func @upgrade_softmax(%0: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = "onnx.SoftmaxV11"(%0) : (tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  onnx.Return %1 : tensor<?x3x?xf32>
}

// -----

// CHECK-LABEL: @upgrade_softmax__unit_axes(
// CHECK-NOT: onnx.Flatten
// CHECK: axis = 1
func.func @upgrade_softmax__unit_axes(%0: tensor<?x3x1xf32>) -> tensor<?x3x1xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = "onnx.SoftmaxV11"(%0) : (tensor<?x3x1xf32>) -> tensor<?x3x1xf32>
  onnx.Return %1 : tensor<?x3x1xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize(
// CHECK: "ceil"
// CHECK: "floor"
func.func @upgrade_resize(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x2x7xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = onnx.Constant dense<[1.0, 1.0, 0.6, 1.5]> : tensor<4xf32>
  %2 = "onnx.ResizeV10"(%0, %1) : (tensor<1x2x4x5xf32>, tensor<4xf32>) -> tensor<1x2x2x7xf32>
  onnx.Return %2 : tensor<1x2x2x7xf32>
}

// -----

// CHECK-LABEL: @upgrade_resize__upsample(
// CHECK: "asymmetric"
func.func @upgrade_resize__upsample(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32> attributes {onnx.opsets = {ai.onnx = 7}} {
  %1 = "onnx.UpsampleV7"(%0) <{mode = "linear", scales = [1.0 : f32, 1.0 : f32, 2.0 : f32, 1.5 : f32]}> : (tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32>
  onnx.Return %1 : tensor<1x2x8x7xf32>
}

// -----

// CHECK-LABEL: @rename_coordinate_mode(
// CHECK: "round_prefer_ceil"
func.func @rename_coordinate_mode(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x8x7xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = onnx.Constant dense<> : tensor<0xf32>
  %2 = onnx.Constant dense<[1.0, 1.0, 2.0, 1.5]> : tensor<4xf32>
  %3 = "onnx.Resize"(%0, %1, %2) <{coordinate_transformation_mode = "tf_half_pixel_for_nn", nearest_mode = "floor"}> : (tensor<1x2x4x5xf32>, tensor<0xf32>, tensor<4xf32>) -> tensor<1x2x8x7xf32>
  onnx.Return %3 : tensor<1x2x8x7xf32>
}

// -----

// CHECK-LABEL: @respell_omitted_operands(
// CHECK: none, none, tensor<4xi64>
func.func @respell_omitted_operands(%0: tensor<1x2x4x5xf32>) -> tensor<1x2x7x3xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %1 = onnx.Constant dense<> : tensor<0xf32>
  %2 = onnx.Constant dense<[1, 2, 7, 3]> : tensor<4xi64>
  %3 = "onnx.Resize"(%0, %1, %1, %2) : (tensor<1x2x4x5xf32>, tensor<0xf32>, tensor<0xf32>, tensor<4xi64>) -> tensor<1x2x7x3xf32>
  onnx.Return %3 : tensor<1x2x7x3xf32>
}

// -----

// CHECK-LABEL: @upgrade_group_normalization(
// CHECK: dense<[2.0, 2.0, 3.0, 3.0]>
func.func @upgrade_group_normalization(%0: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> attributes {onnx.opsets = {ai.onnx = 18}} {
  %1 = onnx.Constant dense<[2.0, 3.0]> : tensor<2xf32>
  %2 = "onnx.GroupNormalizationV18"(%0, %1, %1) <{num_groups = 2 : si64}> : (tensor<2x4x3xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x4x3xf32>
  onnx.Return %2 : tensor<2x4x3xf32>
}

// -----

// CHECK-LABEL: @convert_batch_normalization(
// CHECK: "onnx.BatchNormalization"
func.func @convert_batch_normalization(%0: tensor<?x3xf32>) -> tensor<?x3xf32> attributes {onnx.opsets = {ai.onnx = 7}} {
  %1 = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %2 = "onnx.BatchNormalizationV7"(%0, %1, %1, %1, %1) <{spatial = 1 : si64}> : (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  onnx.Return %2 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @convert_grid_sample(
// CHECK: "linear"
func.func @convert_grid_sample(%0: tensor<1x1x3x3xf32>) -> tensor<1x1x1x2xf32> attributes {onnx.opsets = {ai.onnx = 16}} {
  %1 = onnx.Constant dense<[[[[0.1, 0.2], [-0.5, 0.7]]]]> : tensor<1x1x2x2xf32>
  %2 = "onnx.GridSampleV16"(%0, %1) : (tensor<1x1x3x3xf32>, tensor<1x1x2x2xf32>) -> tensor<1x1x1x2xf32>
  onnx.Return %2 : tensor<1x1x1x2xf32>
}

// -----

// CHECK-LABEL: @convert_roi_align(
// CHECK: "output_half_pixel"
func.func @convert_roi_align(%0: tensor<1x1x4x4xf32>) -> tensor<1x1x1x1xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = onnx.Constant dense<[[0.0, 0.0, 2.0, 3.0]]> : tensor<1x4xf32>
  %2 = onnx.Constant dense<0> : tensor<1xi64>
  %3 = "onnx.RoiAlignV10"(%0, %1, %2) : (tensor<1x1x4x4xf32>, tensor<1x4xf32>, tensor<1xi64>) -> tensor<1x1x1x1xf32>
  onnx.Return %3 : tensor<1x1x1x1xf32>
}

// -----

// CHECK-LABEL: @rename_scatter(
// CHECK: onnx.ScatterElements
func.func @rename_scatter(%0: tensor<3xf32>, %1: tensor<1xi64>, %2: tensor<1xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 9}} {
  %3 = "onnx.Scatter"(%0, %1, %2) : (tensor<3xf32>, tensor<1xi64>, tensor<1xf32>) -> tensor<3xf32>
  onnx.Return %3 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @respelled_default_axis(
// CHECK: dense<1>
// CHECK: "onnx.DFT"
func.func @respelled_default_axis(%0: tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %1 = "onnx.DFTV17"(%0) : (tensor<2x3x4x1xf32>) -> tensor<2x3x4x2xf32>
  onnx.Return %1 : tensor<2x3x4x2xf32>
}

// -----

// CHECK-LABEL: @respelled_count_of_outputs(
// CHECK: num_outputs = 2
func.func @respelled_count_of_outputs(%0: tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %1, %2 = "onnx.SplitV11"(%0) : (tensor<6xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  onnx.Return %1, %2 : tensor<3xf32>, tensor<3xf32>
}

// -----

// CHECK-LABEL: @pad_for_ceil_mode__window_in_padding(
// CHECK: onnx.MaxPool
// CHECK-NOT: ceil_mode
// CHECK: return
func.func @pad_for_ceil_mode__window_in_padding(%0: tensor<1x1x2xf32>) -> tensor<1x1x1xf32> attributes {onnx.opsets = {ai.onnx = 22}} {
  %1 = "onnx.MaxPool"(%0) <{kernel_shape = [1], strides = [2], ceil_mode = 1 : si64}> : (tensor<1x1x2xf32>) -> tensor<1x1x1xf32>
  onnx.Return %1 : tensor<1x1x1xf32>
}
