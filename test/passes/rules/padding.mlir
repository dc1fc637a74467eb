// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @fuse_pads(
// CHECK: dense<[2, 0, 0, 4]>
// CHECK-NEXT: "onnx.Pad"(%x
func.func @fuse_pads(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %p = onnx.Constant dense<[1, 0, 0, 2]> : tensor<4xi64>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x?xf32>, tensor<4xi64>) -> tensor<?x?xf32>
  %1 = "onnx.Pad"(%0, %p) : (tensor<?x?xf32>, tensor<4xi64>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @fuse_pads__reflect_other_axes(
// CHECK: pads = [1, 2, 1, 0]
func.func @fuse_pads__reflect_other_axes(%x: tensor<3x3xf32>) -> tensor<5x5xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %0 = "onnx.PadV2"(%x) <{mode = "reflect", pads = [1, 0, 1, 0]}> : (tensor<3x3xf32>) -> tensor<5x3xf32>
  %1 = "onnx.PadV2"(%0) <{mode = "reflect", pads = [0, 2, 0, 0]}> : (tensor<5x3xf32>) -> tensor<5x5xf32>
  return %1 : tensor<5x5xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pads__reflect_twice(
// CHECK: onnx.Pad
// CHECK-NEXT: onnx.Pad
func.func @no_fuse_pads__reflect_twice(%x: tensor<4xf32>) -> tensor<8xf32> {
  %p = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %0 = "onnx.Pad"(%x, %p) <{mode = "reflect"}> : (tensor<4xf32>, tensor<2xi64>) -> tensor<6xf32>
  %1 = "onnx.Pad"(%0, %p) <{mode = "reflect"}> : (tensor<6xf32>, tensor<2xi64>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pads__other_fill(
// CHECK: onnx.Pad
// CHECK-NEXT: onnx.Pad
func.func @no_fuse_pads__other_fill(%x: tensor<?xf32>) -> tensor<?xf32> {
  %p = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Pad"(%x, %p, %c) : (tensor<?xf32>, tensor<2xi64>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Pad"(%0, %p) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pads__crop(
// CHECK: onnx.Pad
func.func @no_fuse_pads__crop(%x: tensor<4xf32>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %0 = "onnx.PadV2"(%x) <{pads = [-1, 0]}> : (tensor<4xf32>) -> tensor<3xf32>
  %1 = "onnx.PadV2"(%0) <{pads = [1, 0]}> : (tensor<3xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @fuse_pads__edge_ignores_the_fill(
// CHECK: dense<2> : tensor<2xi64>
// CHECK-NOT: "onnx.Pad"(%y
func.func @fuse_pads__edge_ignores_the_fill(%x: tensor<3xf32>) -> tensor<7xf32> {
  %p = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c = onnx.Constant dense<1.0> : tensor<f32>
  %y = "onnx.Pad"(%x, %p, %c) <{mode = "edge"}> : (tensor<3xf32>, tensor<2xi64>, tensor<f32>) -> tensor<5xf32>
  %z = "onnx.Pad"(%y, %p) <{mode = "edge"}> : (tensor<5xf32>, tensor<2xi64>) -> tensor<7xf32>
  return %z : tensor<7xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pads__other_mode(
// CHECK-COUNT-2: onnx.Pad
func.func @no_fuse_pads__other_mode(%x: tensor<3xf32>) -> tensor<7xf32> {
  %p = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %y = "onnx.Pad"(%x, %p) <{mode = "edge"}> : (tensor<3xf32>, tensor<2xi64>) -> tensor<5xf32>
  %z = "onnx.Pad"(%y, %p) : (tensor<5xf32>, tensor<2xi64>) -> tensor<7xf32>
  return %z : tensor<7xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pads__other_fill_in_attribute(
// CHECK-COUNT-2: onnx.Pad
func.func @no_fuse_pads__other_fill_in_attribute(%x: tensor<3xf32>) -> tensor<7xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %y = "onnx.PadV2"(%x) <{pads = [1, 1], value = 1.0 : f32}> : (tensor<3xf32>) -> tensor<5xf32>
  %z = "onnx.PadV2"(%y) <{pads = [1, 1], value = 2.0 : f32}> : (tensor<5xf32>) -> tensor<7xf32>
  return %z : tensor<7xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pads__negative_zero(
// CHECK-COUNT-2: onnx.Pad
func.func @no_fuse_pads__negative_zero(%x: tensor<3xf32>) -> tensor<7xf32> {
  %p = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c = onnx.Constant dense<-0.0> : tensor<f32>
  %y = "onnx.Pad"(%x, %p, %c) : (tensor<3xf32>, tensor<2xi64>, tensor<f32>) -> tensor<5xf32>
  %z = "onnx.Pad"(%y, %p) : (tensor<5xf32>, tensor<2xi64>) -> tensor<7xf32>
  return %z : tensor<7xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pads__computed_amounts(
// CHECK-COUNT-2: onnx.Pad
func.func @no_fuse_pads__computed_amounts(%x: tensor<3xf32>, %w: tensor<?x?xf32>) -> tensor<?xf32> {
  %p = "onnx.Shape"(%w) : (tensor<?x?xf32>) -> tensor<2xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<3xf32>, tensor<2xi64>) -> tensor<?xf32>
  %z = "onnx.Pad"(%y, %p) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_conv(
// CHECK: "onnx.Conv"(%x, {{.*}}pads = [1, 3]
func.func @fuse_pad_into_conv(%x: tensor<?x1x?xf32>) -> tensor<?x1x?xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %w = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x1x?xf32>, tensor<6xi64>) -> tensor<?x1x?xf32>
  %1 = "onnx.Conv"(%0, %w) <{pads = [0, 2]}> : (tensor<?x1x?xf32>, tensor<1x1x2xf32>) -> tensor<?x1x?xf32>
  return %1 : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_conv__valid(
// CHECK: "onnx.Conv"(%x, {{.*}}<{pads = [2, 0]}>
func.func @fuse_pad_into_conv__valid(%x: tensor<?x1x?xf32>) -> tensor<?x1x?xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %w = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %0 = "onnx.PadV2"(%x) <{pads = [0, 0, 2, 0, 0, 0]}> : (tensor<?x1x?xf32>) -> tensor<?x1x?xf32>
  %1 = "onnx.Conv"(%0, %w) <{auto_pad = "VALID"}> : (tensor<?x1x?xf32>, tensor<1x1x2xf32>) -> tensor<?x1x?xf32>
  return %1 : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__same(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__same(%x: tensor<?x1x4xf32>) -> tensor<?x1x6xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %w = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x1x4xf32>, tensor<6xi64>) -> tensor<?x1x6xf32>
  %1 = "onnx.Conv"(%0, %w) <{auto_pad = "SAME_UPPER"}> : (tensor<?x1x6xf32>, tensor<1x1x2xf32>) -> tensor<?x1x6xf32>
  return %1 : tensor<?x1x6xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__edge(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__edge(%x: tensor<?x1x4xf32>) -> tensor<?x1x5xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %w = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %0 = "onnx.Pad"(%x, %p) <{mode = "edge"}> : (tensor<?x1x4xf32>, tensor<6xi64>) -> tensor<?x1x6xf32>
  %1 = "onnx.Conv"(%0, %w) : (tensor<?x1x6xf32>, tensor<1x1x2xf32>) -> tensor<?x1x5xf32>
  return %1 : tensor<?x1x5xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__batch(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__batch(%x: tensor<?x1x4xf32>) -> tensor<?x1x3xf32> {
  %p = onnx.Constant dense<[1, 0, 0, 0, 0, 0]> : tensor<6xi64>
  %w = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x1x4xf32>, tensor<6xi64>) -> tensor<?x1x4xf32>
  %1 = "onnx.Conv"(%0, %w) : (tensor<?x1x4xf32>, tensor<1x1x2xf32>) -> tensor<?x1x3xf32>
  return %1 : tensor<?x1x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__same_with_dynamic_size(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__same_with_dynamic_size(%x: tensor<1x1x?xf32>, %w: tensor<1x1x2xf32>) -> tensor<1x1x?xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<1x1x?xf32>, tensor<6xi64>) -> tensor<1x1x?xf32>
  %z = "onnx.Conv"(%y, %w) <{auto_pad = "SAME_UPPER", strides = [2]}> : (tensor<1x1x?xf32>, tensor<1x1x2xf32>) -> tensor<1x1x?xf32>
  return %z : tensor<1x1x?xf32>
}

// -----

// CHECK-LABEL: @fuse_transposed_pad_into_conv(
// CHECK: "onnx.Transpose"(%x)
// CHECK-NEXT: pads = [1, 2]
func.func @fuse_transposed_pad_into_conv(%x: tensor<?x?x1xf32>) -> tensor<?x1x?xf32> {
  %p = onnx.Constant dense<[0, 1, 0, 0, 2, 0]> : tensor<6xi64>
  %w = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x?x1xf32>, tensor<6xi64>) -> tensor<?x?x1xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1]}> : (tensor<?x?x1xf32>) -> tensor<?x1x?xf32>
  %2 = "onnx.Conv"(%1, %w) : (tensor<?x1x?xf32>, tensor<1x1x2xf32>) -> tensor<?x1x?xf32>
  return %2 : tensor<?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_transposed_pad_into_conv__channels(
// CHECK: onnx.Pad
func.func @no_fuse_transposed_pad_into_conv__channels(%x: tensor<?x4x1xf32>, %w: tensor<1x3x2xf32>) -> tensor<?x1x3xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x4x1xf32>, tensor<6xi64>) -> tensor<?x4x3xf32>
  %1 = "onnx.Transpose"(%0) <{perm = [0, 2, 1]}> : (tensor<?x4x3xf32>) -> tensor<?x3x4xf32>
  %2 = "onnx.Conv"(%1, %w) : (tensor<?x3x4xf32>, tensor<1x3x2xf32>) -> tensor<?x1x3xf32>
  return %2 : tensor<?x1x3xf32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_pool__average(
// CHECK: "onnx.AveragePool"(%x) {{.*}}count_include_pad = 1
func.func @fuse_pad_into_pool__average(%x: tensor<?x1x4xf32>) -> tensor<?x1x4xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x1x4xf32>, tensor<6xi64>) -> tensor<?x1x6xf32>
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [3]}> : (tensor<?x1x6xf32>) -> tensor<?x1x4xf32>
  return %1 : tensor<?x1x4xf32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_pool__lp(
// CHECK: "onnx.LpPool"(%x)
func.func @fuse_pad_into_pool__lp(%x: tensor<?x1x4xf32>) -> tensor<?x1x4xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x1x4xf32>, tensor<6xi64>) -> tensor<?x1x6xf32>
  %1 = "onnx.LpPool"(%0) <{kernel_shape = [3]}> : (tensor<?x1x6xf32>) -> tensor<?x1x4xf32>
  return %1 : tensor<?x1x4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__uncounted_padding(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__uncounted_padding(%x: tensor<?x1x4xf32>) -> tensor<?x1x6xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x1x4xf32>, tensor<6xi64>) -> tensor<?x1x6xf32>
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [3], pads = [1, 1]}> : (tensor<?x1x6xf32>) -> tensor<?x1x6xf32>
  return %1 : tensor<?x1x6xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__image_may_be_empty(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__image_may_be_empty(%x: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %0 = "onnx.Pad"(%x, %p) : (tensor<1x1x?xf32>, tensor<6xi64>) -> tensor<1x1x?xf32>
  %1 = "onnx.AveragePool"(%0) <{kernel_shape = [2]}> : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %1 : tensor<1x1x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__max(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__max(%x: tensor<?x1x4xf32>) -> tensor<?x1x4xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %0 = "onnx.Pad"(%x, %p) : (tensor<?x1x4xf32>, tensor<6xi64>) -> tensor<?x1x6xf32>
  %1 = "onnx.MaxPool"(%0) <{kernel_shape = [3]}> : (tensor<?x1x6xf32>) -> tensor<?x1x4xf32>
  return %1 : tensor<?x1x4xf32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_pool__counted_padding(
// CHECK: "onnx.AveragePool"(%x) {{.*}}pads = [2, 2]
func.func @fuse_pad_into_pool__counted_padding(%x: tensor<1x1x4xf32>) -> tensor<1x1x6xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<1x1x4xf32>, tensor<6xi64>) -> tensor<1x1x6xf32>
  %z = "onnx.AveragePool"(%y) <{count_include_pad = 1, kernel_shape = [3], pads = [1, 1]}> : (tensor<1x1x6xf32>) -> tensor<1x1x6xf32>
  return %z : tensor<1x1x6xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__edge(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__edge(%x: tensor<1x1x4xf32>) -> tensor<1x1x4xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %y = "onnx.Pad"(%x, %p) <{mode = "edge"}> : (tensor<1x1x4xf32>, tensor<6xi64>) -> tensor<1x1x6xf32>
  %z = "onnx.AveragePool"(%y) <{kernel_shape = [3]}> : (tensor<1x1x6xf32>) -> tensor<1x1x4xf32>
  return %z : tensor<1x1x4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__other_fill(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__other_fill(%x: tensor<1x1x4xf32>) -> tensor<1x1x4xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %c = onnx.Constant dense<1.0> : tensor<f32>
  %y = "onnx.Pad"(%x, %p, %c) : (tensor<1x1x4xf32>, tensor<6xi64>, tensor<f32>) -> tensor<1x1x6xf32>
  %z = "onnx.AveragePool"(%y) <{kernel_shape = [3]}> : (tensor<1x1x6xf32>) -> tensor<1x1x4xf32>
  return %z : tensor<1x1x4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__ceil_mode(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__ceil_mode(%x: tensor<1x1x4xf32>) -> tensor<1x1x3xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<1x1x4xf32>, tensor<6xi64>) -> tensor<1x1x6xf32>
  %z = "onnx.AveragePool"(%y) <{ceil_mode = 1, kernel_shape = [3], strides = [2]}> : (tensor<1x1x6xf32>) -> tensor<1x1x3xf32>
  return %z : tensor<1x1x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__dilated(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__dilated(%x: tensor<1x1x4xf32>) -> tensor<1x1x4xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<1x1x4xf32>, tensor<6xi64>) -> tensor<1x1x6xf32>
  %z = "onnx.AveragePool"(%y) <{dilations = [2], kernel_shape = [2]}> : (tensor<1x1x6xf32>) -> tensor<1x1x4xf32>
  return %z : tensor<1x1x4xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__window_of_padding(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__window_of_padding(%x: tensor<1x1x4xf32>) -> tensor<1x1x5xf32> {
  %p = onnx.Constant dense<[0, 0, 2, 0, 0, 0]> : tensor<6xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<1x1x4xf32>, tensor<6xi64>) -> tensor<1x1x6xf32>
  %z = "onnx.AveragePool"(%y) <{kernel_shape = [2]}> : (tensor<1x1x6xf32>) -> tensor<1x1x5xf32>
  return %z : tensor<1x1x5xf32>
}

// -----

// Runtimes differ on whether `pads` counts beside `auto_pad`.
// CHECK-LABEL: @no_fuse_pad_into_pool__valid_beside_pads(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__valid_beside_pads(%x: tensor<1x1x4xf32>) -> tensor<1x1x2xf32> {
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 0]> : tensor<6xi64>
  %y = "onnx.Pad"(%x, %p) : (tensor<1x1x4xf32>, tensor<6xi64>) -> tensor<1x1x5xf32>
  %z = "onnx.LpPool"(%y) <{auto_pad = "VALID", kernel_shape = [3], pads = [1, 0], strides = [2]}> : (tensor<1x1x5xf32>) -> tensor<1x1x2xf32>
  return %z : tensor<1x1x2xf32>
}
