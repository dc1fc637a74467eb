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

// CHECK-LABEL: @no_fuse_pad_into_max_pool__zeros(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__zeros(%x: tensor<?x1x4xf32>) -> tensor<?x1x4xf32> {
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

// -----

// CHECK-LABEL: @fuse_pad_into_conv__integer(
// CHECK: "onnx.ConvInteger"(%x, {{.*}}pads = [1, 0, 1, 1]
func.func @fuse_pad_into_conv__integer(%x: tensor<?x1x3x3xui8>) -> tensor<?x1x4x3xi32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<2> : tensor<ui8>
  %c2 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x3x3xui8>, tensor<8xi64>, tensor<ui8>) -> tensor<?x1x5x4xui8>
  %y = "onnx.ConvInteger"(%p, %c2, %c1) : (tensor<?x1x5x4xui8>, tensor<1x1x2x2xui8>, tensor<ui8>) -> tensor<?x1x4x3xi32>
  return %y : tensor<?x1x4x3xi32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_conv__no_zero_point(
// CHECK: "onnx.ConvInteger"(%x
func.func @fuse_pad_into_conv__no_zero_point(%x: tensor<?x1x3x3xui8>) -> tensor<?x1x4x3xi32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x1x3x3xui8>, tensor<8xi64>) -> tensor<?x1x5x4xui8>
  %y = "onnx.ConvInteger"(%p, %c1) : (tensor<?x1x5x4xui8>, tensor<1x1x2x2xui8>) -> tensor<?x1x4x3xi32>
  return %y : tensor<?x1x4x3xi32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_conv__computed_zero_point(
// CHECK: "onnx.ConvInteger"(%x
func.func @fuse_pad_into_conv__computed_zero_point(%x: tensor<?x1x3x3xui8>, %z: tensor<ui8>) -> tensor<?x1x4x3xi32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %p = "onnx.Pad"(%x, %c0, %z) : (tensor<?x1x3x3xui8>, tensor<8xi64>, tensor<ui8>) -> tensor<?x1x5x4xui8>
  %y = "onnx.ConvInteger"(%p, %c1, %z) : (tensor<?x1x5x4xui8>, tensor<1x1x2x2xui8>, tensor<ui8>) -> tensor<?x1x4x3xi32>
  return %y : tensor<?x1x4x3xi32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_conv__quantized(
// CHECK: "onnx.QLinearConv"(%x, {{.*}}pads = [1, 1, 1, 1]
func.func @fuse_pad_into_conv__quantized(%x: tensor<?x1x3x3xui8>) -> tensor<?x1x4x4xui8> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<7> : tensor<ui8>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %c3 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %c4 = onnx.Constant dense<0.25> : tensor<f32>
  %c5 = onnx.Constant dense<0> : tensor<ui8>
  %c6 = onnx.Constant dense<0.125> : tensor<f32>
  %c7 = onnx.Constant dense<128> : tensor<ui8>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x3x3xui8>, tensor<8xi64>, tensor<ui8>) -> tensor<?x1x5x4xui8>
  %y = "onnx.QLinearConv"(%p, %c2, %c1, %c3, %c4, %c5, %c6, %c7) <{pads = [0 : i64, 1 : i64, 0 : i64, 0 : i64]}> : (tensor<?x1x5x4xui8>, tensor<f32>, tensor<ui8>, tensor<1x1x2x2xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<?x1x4x4xui8>
  return %y : tensor<?x1x4x4xui8>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__zeros_beside_zero_point(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__zeros_beside_zero_point(%x: tensor<?x1x3x3xui8>) -> tensor<?x1x4x3xui8> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %c2 = onnx.Constant dense<7> : tensor<ui8>
  %c3 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %c4 = onnx.Constant dense<0.25> : tensor<f32>
  %c5 = onnx.Constant dense<0> : tensor<ui8>
  %c6 = onnx.Constant dense<0.125> : tensor<f32>
  %c7 = onnx.Constant dense<128> : tensor<ui8>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x1x3x3xui8>, tensor<8xi64>) -> tensor<?x1x5x4xui8>
  %y = "onnx.QLinearConv"(%p, %c1, %c2, %c3, %c4, %c5, %c6, %c7) : (tensor<?x1x5x4xui8>, tensor<f32>, tensor<ui8>, tensor<1x1x2x2xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<?x1x4x3xui8>
  return %y : tensor<?x1x4x3xui8>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__unknown_zero_point(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__unknown_zero_point(%x: tensor<?x1x3x3xui8>, %z: tensor<ui8>) -> tensor<?x1x4x3xi32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x1x3x3xui8>, tensor<8xi64>) -> tensor<?x1x5x4xui8>
  %y = "onnx.ConvInteger"(%p, %c1, %z) : (tensor<?x1x5x4xui8>, tensor<1x1x2x2xui8>, tensor<ui8>) -> tensor<?x1x4x3xi32>
  return %y : tensor<?x1x4x3xi32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__fill_without_zero_point(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__fill_without_zero_point(%x: tensor<?x1x3x3xui8>) -> tensor<?x1x4x3xi32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<2> : tensor<ui8>
  %c2 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x3x3xui8>, tensor<8xi64>, tensor<ui8>) -> tensor<?x1x5x4xui8>
  %y = "onnx.ConvInteger"(%p, %c2) : (tensor<?x1x5x4xui8>, tensor<1x1x2x2xui8>) -> tensor<?x1x4x3xi32>
  return %y : tensor<?x1x4x3xi32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_conv__fill_in_attribute(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_conv__fill_in_attribute(%x: tensor<?x1x3xf32>) -> tensor<?x1x4xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %c0 = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %p = "onnx.PadV2"(%x) <{pads = [0 : i64, 0 : i64, 1 : i64, 0 : i64, 0 : i64, 1 : i64], value = 1.000000e+00 : f32}> : (tensor<?x1x3xf32>) -> tensor<?x1x5xf32>
  %y = "onnx.Conv"(%p, %c0) : (tensor<?x1x5xf32>, tensor<1x1x2xf32>) -> tensor<?x1x4xf32>
  return %y : tensor<?x1x4xf32>
}

// -----

// CHECK-LABEL: @fuse_transposed_pad_into_conv__quantized(
// CHECK-NOT: onnx.Pad
// CHECK: pads = [1, 0, 1, 1]
func.func @fuse_transposed_pad_into_conv__quantized(%x: tensor<?x3x3x1xui8>) -> tensor<?x1x4x3xui8> {
  %c0 = onnx.Constant dense<[0, 1, 0, 0, 0, 1, 1, 0]> : tensor<8xi64>
  %c1 = onnx.Constant dense<7> : tensor<ui8>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %c3 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %c4 = onnx.Constant dense<0.25> : tensor<f32>
  %c5 = onnx.Constant dense<0> : tensor<ui8>
  %c6 = onnx.Constant dense<0.125> : tensor<f32>
  %c7 = onnx.Constant dense<128> : tensor<ui8>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x3x3x1xui8>, tensor<8xi64>, tensor<ui8>) -> tensor<?x5x4x1xui8>
  %t = "onnx.Transpose"(%p) <{perm = [0 : i64, 3 : i64, 1 : i64, 2 : i64]}> : (tensor<?x5x4x1xui8>) -> tensor<?x1x5x4xui8>
  %y = "onnx.QLinearConv"(%t, %c2, %c1, %c3, %c4, %c5, %c6, %c7) : (tensor<?x1x5x4xui8>, tensor<f32>, tensor<ui8>, tensor<1x1x2x2xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<?x1x4x3xui8>
  return %y : tensor<?x1x4x3xui8>
}

// -----

// CHECK-LABEL: @no_fuse_transposed_pad_into_conv__other_fill(
// CHECK: onnx.Pad
func.func @no_fuse_transposed_pad_into_conv__other_fill(%x: tensor<?x3x3x1xui8>) -> tensor<?x1x4x3xui8> {
  %c0 = onnx.Constant dense<[0, 1, 0, 0, 0, 1, 1, 0]> : tensor<8xi64>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %c2 = onnx.Constant dense<7> : tensor<ui8>
  %c3 = onnx.Constant dense<[[[[1, 2], [3, 4]]]]> : tensor<1x1x2x2xui8>
  %c4 = onnx.Constant dense<0.25> : tensor<f32>
  %c5 = onnx.Constant dense<0> : tensor<ui8>
  %c6 = onnx.Constant dense<0.125> : tensor<f32>
  %c7 = onnx.Constant dense<128> : tensor<ui8>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x3x3x1xui8>, tensor<8xi64>) -> tensor<?x5x4x1xui8>
  %t = "onnx.Transpose"(%p) <{perm = [0 : i64, 3 : i64, 1 : i64, 2 : i64]}> : (tensor<?x5x4x1xui8>) -> tensor<?x1x5x4xui8>
  %y = "onnx.QLinearConv"(%t, %c1, %c2, %c3, %c4, %c5, %c6, %c7) : (tensor<?x1x5x4xui8>, tensor<f32>, tensor<ui8>, tensor<1x1x2x2xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<?x1x4x3xui8>
  return %y : tensor<?x1x4x3xui8>
}

// -----

// CHECK-LABEL: @fuse_pad_into_max_pool(
// CHECK: "onnx.MaxPool"(%x) {{.*}}pads = [1, 2]
func.func @fuse_pad_into_max_pool(%x: tensor<?x2x4xf32>) -> tensor<?x2x5xf32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 2]> : tensor<6xi64>
  %c1 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x2x4xf32>, tensor<6xi64>, tensor<f32>) -> tensor<?x2x7xf32>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [3 : i64]}> : (tensor<?x2x7xf32>) -> tensor<?x2x5xf32>
  return %y : tensor<?x2x5xf32>
}

// -----

// CHECK-LABEL: @fuse_pad_into_max_pool__lowest_integer(
// CHECK: "onnx.MaxPool"(%x)
func.func @fuse_pad_into_max_pool__lowest_integer(%x: tensor<?x1x4x4xi8>) -> tensor<?x1x2x2xi8> {
  %c0 = onnx.Constant dense<[0, 0, 1, 1, 0, 0, 1, 1]> : tensor<8xi64>
  %c1 = onnx.Constant dense<-128> : tensor<i8>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x4x4xi8>, tensor<8xi64>, tensor<i8>) -> tensor<?x1x6x6xi8>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [3 : i64, 3 : i64], strides = [2 : i64, 2 : i64]}> : (tensor<?x1x6x6xi8>) -> tensor<?x1x2x2xi8>
  return %y : tensor<?x1x2x2xi8>
}

// -----

// CHECK-LABEL: @fuse_pad_into_max_pool__unsigned_zero(
// CHECK: "onnx.MaxPool"(%x)
func.func @fuse_pad_into_max_pool__unsigned_zero(%x: tensor<?x1x4x4xui8>) -> tensor<?x1x4x4xui8> {
  %c0 = onnx.Constant dense<[0, 0, 0, 0, 0, 0, 1, 1]> : tensor<8xi64>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x1x4x4xui8>, tensor<8xi64>) -> tensor<?x1x5x5xui8>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [3 : i64, 3 : i64], pads = [1 : i64, 1 : i64, 0 : i64, 0 : i64]}> : (tensor<?x1x5x5xui8>) -> tensor<?x1x4x4xui8>
  return %y : tensor<?x1x4x4xui8>
}

// -----

// CHECK-LABEL: @fuse_pad_into_max_pool__dilated(
// CHECK: "onnx.MaxPool"(%x)
func.func @fuse_pad_into_max_pool__dilated(%x: tensor<?x1x4xui8>) -> tensor<?x1x4xui8> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x1x4xui8>, tensor<6xi64>) -> tensor<?x1x6xui8>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [2 : i64], dilations = [2 : i64]}> : (tensor<?x1x6xui8>) -> tensor<?x1x4xui8>
  return %y : tensor<?x1x4xui8>
}

// -----

// CHECK-LABEL: @fuse_pad_into_max_pool__ceil_mode(
// CHECK: "onnx.MaxPool"(%x)
func.func @fuse_pad_into_max_pool__ceil_mode(%x: tensor<?x1x6xui8>) -> tensor<?x1x4xui8> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x1x6xui8>, tensor<6xi64>) -> tensor<?x1x8xui8>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [3 : i64], strides = [2 : i64], ceil_mode = 1 : si64}> : (tensor<?x1x8xui8>) -> tensor<?x1x4xui8>
  return %y : tensor<?x1x4xui8>
}

// -----

// CHECK-LABEL: @fuse_pad_into_max_pool__open_size(
// CHECK: "onnx.MaxPool"(%c)
func.func @fuse_pad_into_max_pool__open_size(%x: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<1x1x1xf32>
  %c1 = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %c2 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %c = "onnx.Concat"(%x, %c0) <{axis = 2 : si64}> : (tensor<1x1x?xf32>, tensor<1x1x1xf32>) -> tensor<1x1x?xf32>
  %p = "onnx.Pad"(%c, %c1, %c2) : (tensor<1x1x?xf32>, tensor<6xi64>, tensor<f32>) -> tensor<1x1x?xf32>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [4 : i64], strides = [2 : i64]}> : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %y : tensor<1x1x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_pool__windows_of_even_padding(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_pool__windows_of_even_padding(%x: tensor<1x1x4xf32>) -> tensor<1x1x7xf32> {
  %c0 = onnx.Constant dense<[0, 0, 2, 0, 0, 2]> : tensor<6xi64>
  %p = "onnx.Pad"(%x, %c0) : (tensor<1x1x4xf32>, tensor<6xi64>) -> tensor<1x1x8xf32>
  %y = "onnx.AveragePool"(%p) <{kernel_shape = [2 : i64]}> : (tensor<1x1x8xf32>) -> tensor<1x1x7xf32>
  return %y : tensor<1x1x7xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__signed_zero(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__signed_zero(%x: tensor<?x1x4xi8>) -> tensor<?x1x4xi8> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %p = "onnx.Pad"(%x, %c0) : (tensor<?x1x4xi8>, tensor<6xi64>) -> tensor<?x1x6xi8>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [3 : i64]}> : (tensor<?x1x6xi8>) -> tensor<?x1x4xi8>
  return %y : tensor<?x1x4xi8>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__reflect(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__reflect(%x: tensor<?x1x4xui8>) -> tensor<?x1x4xui8> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 0]> : tensor<6xi64>
  %p = "onnx.Pad"(%x, %c0) <{mode = "reflect"}> : (tensor<?x1x4xui8>, tensor<6xi64>) -> tensor<?x1x5xui8>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [2 : i64]}> : (tensor<?x1x5xui8>) -> tensor<?x1x4xui8>
  return %y : tensor<?x1x4xui8>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__window_of_padding(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__window_of_padding(%x: tensor<?x1x4xf32>) -> tensor<?x1x5xf32> {
  %c0 = onnx.Constant dense<[0, 0, 0, 0, 0, 2]> : tensor<6xi64>
  %c1 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x4xf32>, tensor<6xi64>, tensor<f32>) -> tensor<?x1x6xf32>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [2 : i64]}> : (tensor<?x1x6xf32>) -> tensor<?x1x5xf32>
  return %y : tensor<?x1x5xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__image_may_be_empty(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__image_may_be_empty(%x: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %c1 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<1x1x?xf32>, tensor<6xi64>, tensor<f32>) -> tensor<1x1x?xf32>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [2 : i64]}> : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %y : tensor<1x1x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__steps_over_the_image(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__steps_over_the_image(%x: tensor<?x1x1xf32>) -> tensor<?x1x1xf32> {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %c1 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x1xf32>, tensor<6xi64>, tensor<f32>) -> tensor<?x1x3xf32>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [2 : i64], dilations = [2 : i64]}> : (tensor<?x1x3xf32>) -> tensor<?x1x1xf32>
  return %y : tensor<?x1x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__last_window_in_the_fill(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__last_window_in_the_fill(%x: tensor<?x1x4xf32>) -> tensor<?x1x3xf32> {
  %c0 = onnx.Constant dense<[0, 0, 0, 0, 0, 1]> : tensor<6xi64>
  %c1 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x4xf32>, tensor<6xi64>, tensor<f32>) -> tensor<?x1x5xf32>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [2 : i64], strides = [2 : i64], ceil_mode = 1 : si64}> : (tensor<?x1x5xf32>) -> tensor<?x1x3xf32>
  return %y : tensor<?x1x3xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__open_size_in_ceil_mode(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__open_size_in_ceil_mode(%x: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %c0 = onnx.Constant dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>
  %c1 = onnx.Constant dense<[0, 0, 0, 0, 0, 1]> : tensor<6xi64>
  %c2 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %c = "onnx.Concat"(%x, %c0) <{axis = 2 : si64}> : (tensor<1x1x?xf32>, tensor<1x1x2xf32>) -> tensor<1x1x?xf32>
  %p = "onnx.Pad"(%c, %c1, %c2) : (tensor<1x1x?xf32>, tensor<6xi64>, tensor<f32>) -> tensor<1x1x?xf32>
  %y = "onnx.MaxPool"(%p) <{kernel_shape = [2 : i64], strides = [2 : i64], ceil_mode = 1 : si64}> : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %y : tensor<1x1x?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_pad_into_max_pool__indices(
// CHECK: onnx.Pad
func.func @no_fuse_pad_into_max_pool__indices(%x: tensor<?x1x4xf32>) -> (tensor<?x1x4xf32>, tensor<?x1x4xi64>) {
  %c0 = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %c1 = onnx.Constant dense<0xFF800000> : tensor<f32>
  %p = "onnx.Pad"(%x, %c0, %c1) : (tensor<?x1x4xf32>, tensor<6xi64>, tensor<f32>) -> tensor<?x1x6xf32>
  %y, %i = "onnx.MaxPool"(%p) <{kernel_shape = [3 : i64]}> : (tensor<?x1x6xf32>) -> (tensor<?x1x4xf32>, tensor<?x1x4xi64>)
  return %y, %i : tensor<?x1x4xf32>, tensor<?x1x4xi64>
}
