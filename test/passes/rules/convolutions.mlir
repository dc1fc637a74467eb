// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @lift_convolutions__one_conv(
// CHECK: "onnx.Unsqueeze"(%x
// CHECK: "onnx.Conv"{{.*}}dilations = [1, 2], kernel_shape = [1, 3], pads = [0, 1, 0, 2], strides = [1, 3]
// CHECK-NEXT: "onnx.Relu"
// CHECK: "onnx.Squeeze"
func.func @lift_convolutions__one_conv(%x: tensor<?x16x200xf32>) -> tensor<?x16x67xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %t = onnx.Constant dense<0.5> : tensor<16xf32>
  %c = "onnx.Conv"(%x, %w, %t) <{dilations = [2], kernel_shape = [3], pads = [1, 2], strides = [3]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>, tensor<16xf32>) -> tensor<?x16x67xf32>
  %y = "onnx.Relu"(%c) : (tensor<?x16x67xf32>) -> tensor<?x16x67xf32>
  return %y : tensor<?x16x67xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__depthwise(
// CHECK: "onnx.Unsqueeze"(%x
// CHECK-NOT: onnx.Unsqueeze
// CHECK: "onnx.Squeeze"
// CHECK-NEXT: onnx.Return
func.func @lift_convolutions__depthwise(%x: tensor<?x4x400xf32>) -> tensor<?x4x400xf32> {
  %w = onnx.Constant dense<[[[1.125, 2.25, 0.75]], [[2.0, 0.5, 1.75]], [[0.25, 1.5, 2.75]], [[1.25, 2.5, 1.0]]]> : tensor<4x1x3xf32>
  %y = "onnx.Conv"(%x, %w) <{group = 4 : si64, auto_pad = "SAME_UPPER"}> : (tensor<?x4x400xf32>, tensor<4x1x3xf32>) -> tensor<?x4x400xf32>
  return %y : tensor<?x4x400xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__residual(
// CHECK: "onnx.Unsqueeze"(%x
// CHECK-NOT: onnx.Unsqueeze
// CHECK: "onnx.Squeeze"
// CHECK-NEXT: onnx.Return
func.func @lift_convolutions__residual(%x: tensor<?x16x200xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %s = onnx.Constant dense<[[1.875], [0.25], [1.5], [2.75], [1.25], [2.5], [1.0], [2.25], [0.75], [2.0], [0.5], [1.75], [0.25], [1.5], [2.75], [1.25]]> : tensor<16x1xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %a = "onnx.Tanh"(%c) : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %m = "onnx.Mul"(%a, %s) : (tensor<?x16x200xf32>, tensor<16x1xf32>) -> tensor<?x16x200xf32>
  %r = "onnx.Add"(%m, %x) : (tensor<?x16x200xf32>, tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %d = "onnx.Conv"(%r, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Add"(%d, %r) : (tensor<?x16x200xf32>, tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__region(
// CHECK: "onnx.Unsqueeze"(%x
// CHECK-NOT: onnx.Unsqueeze
// CHECK: "onnx.Squeeze"
// CHECK-NEXT: onnx.Return
func.func @lift_convolutions__region(%x: tensor<?x16x200xf32>) -> tensor<?x16x406xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %k = onnx.Constant dense<[-1]> : tensor<1xi64>
  %z = onnx.Constant dense<[0, 0, 2, 0, 0, 1]> : tensor<6xi64>
  %o = onnx.Constant dense<[1]> : tensor<1xi64>
  %n = onnx.Constant dense<[999]> : tensor<1xi64>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %p, %q = "onnx.Split"(%c) <{axis = 1 : si64, num_outputs = 2 : si64}> : (tensor<?x16x200xf32>) -> (tensor<?x8x200xf32>, tensor<?x8x200xf32>)
  %g = "onnx.Mul"(%p, %q) : (tensor<?x8x200xf32>, tensor<?x8x200xf32>) -> tensor<?x8x200xf32>
  %j = "onnx.Concat"(%g, %p) <{axis = -2 : si64}> : (tensor<?x8x200xf32>, tensor<?x8x200xf32>) -> tensor<?x16x200xf32>
  %m = "onnx.ReduceMean"(%j, %k) : (tensor<?x16x200xf32>, tensor<1xi64>) -> tensor<?x16x1xf32>
  %d = "onnx.Sub"(%j, %m) : (tensor<?x16x200xf32>, tensor<?x16x1xf32>) -> tensor<?x16x200xf32>
  %e = "onnx.Pad"(%d, %z) <{mode = "edge"}> : (tensor<?x16x200xf32>, tensor<6xi64>) -> tensor<?x16x203xf32>
  %f = "onnx.Slice"(%e, %o, %n, %k) : (tensor<?x16x203xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x16x202xf32>
  %u = "onnx.ConvTranspose"(%f, %w) <{strides = [2], output_padding = [1]}> : (tensor<?x16x202xf32>, tensor<16x16x3xf32>) -> tensor<?x16x406xf32>
  %y = "onnx.Conv"(%u, %w) <{pads = [1, 1]}> : (tensor<?x16x406xf32>, tensor<16x16x3xf32>) -> tensor<?x16x406xf32>
  return %y : tensor<?x16x406xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__normalizations(
// CHECK: "onnx.Unsqueeze"(%x
// CHECK-NOT: onnx.Unsqueeze
// CHECK: "onnx.Squeeze"
// CHECK-NEXT: onnx.Return
func.func @lift_convolutions__normalizations(%x: tensor<?x16x64xf32>) -> tensor<?x16x64xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %s = onnx.Constant dense<0.5> : tensor<16xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x64xf32>, tensor<16x16x3xf32>) -> tensor<?x16x64xf32>
  %n = "onnx.InstanceNormalization"(%c, %s, %s) : (tensor<?x16x64xf32>, tensor<16xf32>, tensor<16xf32>) -> tensor<?x16x64xf32>
  %r = "onnx.Relu"(%n) : (tensor<?x16x64xf32>) -> tensor<?x16x64xf32>
  %m = "onnx.BatchNormalization"(%r, %s, %s, %s, %s) : (tensor<?x16x64xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>) -> tensor<?x16x64xf32>
  %y = "onnx.Conv"(%m, %w) <{pads = [1, 1]}> : (tensor<?x16x64xf32>, tensor<16x16x3xf32>) -> tensor<?x16x64xf32>
  return %y : tensor<?x16x64xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__mask_and_second_output(
// CHECK-COUNT-2: "onnx.Unsqueeze"
// CHECK-COUNT-2: "onnx.Squeeze"
func.func @lift_convolutions__mask_and_second_output(%x: tensor<?x16x200xf32>, %m: tensor<?x1x1xf32>) -> (tensor<?x16x200xf32>, tensor<?x16x200xf32>) {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %p = "onnx.Mul"(%c, %m) : (tensor<?x16x200xf32>, tensor<?x1x1xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%p, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  return %y, %p : tensor<?x16x200xf32>, tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__costly_neighbor_stays(
// CHECK: "onnx.Squeeze"
// CHECK-NEXT: "onnx.Mul"
func.func @lift_convolutions__costly_neighbor_stays(%x: tensor<?x16x200xf32>, %m: tensor<?x1x1xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Mul"(%c, %m) : (tensor<?x16x200xf32>, tensor<?x1x1xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__unary_in_front_stays(
// CHECK: "onnx.Tanh"(%x
func.func @lift_convolutions__unary_in_front_stays(%x: tensor<?x16x200xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %a = "onnx.Tanh"(%x) : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%a, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__maximum_stays(
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.ReduceMax"
func.func @lift_convolutions__maximum_stays(%x: tensor<?x16x200xf32>) -> tensor<?x1x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %k = onnx.Constant dense<[1]> : tensor<1xi64>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.ReduceMax"(%c, %k) : (tensor<?x16x200xf32>, tensor<1xi64>) -> tensor<?x1x200xf32>
  return %y : tensor<?x1x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__output_shape_stays(
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.ConvTranspose"
func.func @lift_convolutions__output_shape_stays(%x: tensor<?x16x200xf32>) -> tensor<?x1x202xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %v = onnx.Constant dense<0.5> : tensor<16x1x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.ConvTranspose"(%c, %v) <{output_shape = [202]}> : (tensor<?x16x200xf32>, tensor<16x1x3xf32>) -> tensor<?x1x202xf32>
  return %y : tensor<?x1x202xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__joins_images(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @lift_convolutions__joins_images(%x: tensor<?x2x1x?xf32>) -> tensor<?x2x1x?xf32> {
  %k = onnx.Constant dense<[2]> : tensor<1xi64>
  %o = onnx.Constant dense<[1]> : tensor<1xi64>
  %s = "onnx.Squeeze"(%x, %k) : (tensor<?x2x1x?xf32>, tensor<1xi64>) -> tensor<?x2x?xf32>
  %m = "onnx.ReduceMean"(%s, %o) : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x1x?xf32>
  %d = "onnx.Sub"(%s, %m) : (tensor<?x2x?xf32>, tensor<?x1x?xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Unsqueeze"(%d, %k) : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x2x1x?xf32>
  return %y : tensor<?x2x1x?xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__dropped_axis_stays(
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.ReduceSum"
func.func @lift_convolutions__dropped_axis_stays(%x: tensor<?x16x200xf32>) -> tensor<?x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %k = onnx.Constant dense<[1]> : tensor<1xi64>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.ReduceSum"(%c, %k) <{keepdims = 0 : si64}> : (tensor<?x16x200xf32>, tensor<1xi64>) -> tensor<?x200xf32>
  return %y : tensor<?x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__variable_weight_stays(
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.Conv"({{.*}}, %v)
func.func @lift_convolutions__variable_weight_stays(%x: tensor<?x16x200xf32>, %v: tensor<2x16x1xf32>) -> tensor<?x2x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%c, %v) : (tensor<?x16x200xf32>, tensor<2x16x1xf32>) -> tensor<?x2x200xf32>
  return %y : tensor<?x2x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__exact_layer_stays(
// CHECK: "onnx.Conv"(%x
func.func @lift_convolutions__exact_layer_stays(%x: tensor<?x16x200xf32>) -> (tensor<?x16x200xf32>, tensor<?x16x198xui8>) {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %v = onnx.Constant dense<0.5> : tensor<16x16x3xf32>
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %d = "onnx.Conv"(%x, %v) : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x198xf32>
  %q = "onnx.QuantizeLinear"(%d, %s) : (tensor<?x16x198xf32>, tensor<f32>) -> tensor<?x16x198xui8>
  %y = "onnx.Add"(%c, %x) : (tensor<?x16x200xf32>, tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  return %y, %q : tensor<?x16x200xf32>, tensor<?x16x198xui8>
}

// -----

// CHECK-LABEL: @lift_convolutions__other_views(
// CHECK: "onnx.Reshape"(%x
// CHECK-NEXT: "onnx.Conv"
// CHECK: "onnx.Reshape"
// CHECK-NEXT: onnx.Return
func.func @lift_convolutions__other_views(%x: tensor<2x16x200x1xf32>) -> tensor<2x16x200x1xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %k = onnx.Constant dense<[3]> : tensor<1xi64>
  %s = "onnx.Squeeze"(%x, %k) : (tensor<2x16x200x1xf32>, tensor<1xi64>) -> tensor<2x16x200xf32>
  %c = "onnx.Conv"(%s, %w) <{pads = [1, 1]}> : (tensor<2x16x200xf32>, tensor<16x16x3xf32>) -> tensor<2x16x200xf32>
  %y = "onnx.Unsqueeze"(%c, %k) : (tensor<2x16x200xf32>, tensor<1xi64>) -> tensor<2x16x200x1xf32>
  return %y : tensor<2x16x200x1xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__small(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__small(%x: tensor<1x16x4xf32>) -> tensor<1x16x4xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %y = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<1x16x4xf32>, tensor<16x16x3xf32>) -> tensor<1x16x4xf32>
  return %y : tensor<1x16x4xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__pointwise(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__pointwise(%x: tensor<?x16x200xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.5> : tensor<16x16x1xf32>
  %y = "onnx.Conv"(%x, %w) : (tensor<?x16x200xf32>, tensor<16x16x1xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__few_channels(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__few_channels(%x: tensor<?x8x200xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.5> : tensor<16x8x3xf32>
  %y = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x8x200xf32>, tensor<16x8x3xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__odd_channels(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__odd_channels(%x: tensor<?x17x200xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.5> : tensor<16x17x3xf32>
  %y = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x17x200xf32>, tensor<16x17x3xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__float16(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__float16(%x: tensor<?x16x200xf16>) -> tensor<?x16x200xf16> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf16>
  %y = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf16>, tensor<16x16x3xf16>) -> tensor<?x16x200xf16>
  return %y : tensor<?x16x200xf16>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__variable_weight(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__variable_weight(%x: tensor<?x16x200xf32>, %w: tensor<16x16x3xf32>) -> tensor<?x16x200xf32> {
  %y = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__variable_bias(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__variable_bias(%x: tensor<?x16x200xf32>, %t: tensor<16xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %y = "onnx.Conv"(%x, %w, %t) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>, tensor<16xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__quantized_later(
// CHECK-NOT: queeze
// CHECK: onnx.Return
func.func @no_lift_convolutions__quantized_later(%x: tensor<?x16x200xf32>) -> tensor<?x16x200xui8> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.QuantizeLinear"(%c, %s) : (tensor<?x16x200xf32>, tensor<f32>) -> tensor<?x16x200xui8>
  return %y : tensor<?x16x200xui8>
}

// -----

// CHECK-LABEL: @lift_convolutions__stays_in_its_block(
// CHECK: %[[Y:.*]] = "onnx.Squeeze"
// CHECK: "onnx.If"
// CHECK-NEXT: "onnx.Relu"(%[[Y]])
func.func @lift_convolutions__stays_in_its_block(%x: tensor<?x16x200xf32>, %if: tensor<i1>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %v = onnx.Constant dense<0.25> : tensor<16x1x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.If"(%if) ({
    %r = "onnx.Relu"(%c) : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
    onnx.Yield %r : tensor<?x16x200xf32>
  }, {
    %d = "onnx.Conv"(%c, %v) <{group = 16 : si64, pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x1x3xf32>) -> tensor<?x16x200xf32>
    onnx.Yield %d : tensor<?x16x200xf32>
  }) : (tensor<i1>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__other_unsqueeze_first(
// CHECK: "onnx.ReduceMean"(%x,
func.func @lift_convolutions__other_unsqueeze_first(%x: tensor<?x2x1x?xf32>) -> (tensor<1x?x2x?xf32>, tensor<?x2x1x?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %o = onnx.Constant dense<1> : tensor<1xi64>
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %s = "onnx.Squeeze"(%x, %k) {onnx.dim_params = ["0:n,2:m"]} : (tensor<?x2x1x?xf32>, tensor<1xi64>) -> tensor<?x2x?xf32>
  %m = "onnx.ReduceMean"(%s, %o) {onnx.dim_params = ["0:n,2:m"]} : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x1x?xf32>
  %d = "onnx.Sub"(%s, %m) {onnx.dim_params = ["0:n,2:m"]} : (tensor<?x2x?xf32>, tensor<?x1x?xf32>) -> tensor<?x2x?xf32>
  %z = "onnx.Unsqueeze"(%d, %a) {onnx.dim_params = ["1:n,3:m"]} : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<1x?x2x?xf32>
  %y = "onnx.Unsqueeze"(%d, %k) {onnx.dim_params = ["0:n,3:m"]} : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x2x1x?xf32>
  onnx.Return %z, %y : tensor<1x?x2x?xf32>, tensor<?x2x1x?xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__exact_elementwise_ops(
// CHECK: "onnx.Exp"(%x)
func.func @lift_convolutions__exact_elementwise_ops(%x: tensor<?x16x1x200xf32>) -> (tensor<?x16x200xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %s = "onnx.Squeeze"(%x, %k) {onnx.dim_params = ["0:n"]} : (tensor<?x16x1x200xf32>, tensor<1xi64>) -> tensor<?x16x200xf32>
  %e = "onnx.Exp"(%s) {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %r = "onnx.Round"(%e) {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%r, %w) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  onnx.Return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__training_stays(
// CHECK: "onnx.BatchNormalization"{{.*}} : (tensor<?x16x200xf32>
func.func @lift_convolutions__training_stays(%x: tensor<?x16x200xf32>, %s: tensor<16xf32>) -> (tensor<?x16x200xf32>, tensor<16xf32>, tensor<16xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %u = onnx.Constant dense<0.25> : tensor<16x16x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %h, %m, %v = "onnx.BatchNormalization"(%c, %s, %s, %s, %s) <{training_mode = 1}> {onnx.dim_params = ["0:n", "", ""]} : (tensor<?x16x200xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>, tensor<16xf32>) -> (tensor<?x16x200xf32>, tensor<*xf32>, tensor<*xf32>)
  %y = "onnx.Conv"(%h, %u) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  onnx.Return %y, %m, %v : tensor<?x16x200xf32>, tensor<*xf32>, tensor<*xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__reduction_of_no_axes(
// CHECK: "onnx.ReduceL1"{{.*}} : (tensor<?x16x1x200xf32>
func.func @lift_convolutions__reduction_of_no_axes(%x: tensor<?x16x200xf32>) -> (tensor<?x16x200xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %u = onnx.Constant dense<0.25> : tensor<16x16x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %h = "onnx.ReduceL1"(%c) <{noop_with_empty_axes = 1}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%h, %u) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  onnx.Return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__variable_weight_between_stays(
// CHECK: "onnx.Conv"({{.*}}, %v) <{pads = [1, 1]}>
func.func @lift_convolutions__variable_weight_between_stays(%x: tensor<?x16x200xf32>, %v: tensor<16x16x3xf32>) -> (tensor<?x16x200xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %u = onnx.Constant dense<0.25> : tensor<16x16x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %h = "onnx.Conv"(%c, %v) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%h, %u) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  onnx.Return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__computed_padding_stays(
// CHECK: "onnx.Pad"{{.*}} : (tensor<?x16x200xf32>
func.func @lift_convolutions__computed_padding_stays(%x: tensor<?x16x200xf32>, %z: tensor<?xf32>) -> (tensor<?x16x?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %u = onnx.Constant dense<0.25> : tensor<16x16x3xf32>
  %zeros = onnx.Constant dense<0> : tensor<5xi64>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %n = "onnx.Shape"(%z) : (tensor<?xf32>) -> tensor<1xi64>
  %p = "onnx.Concat"(%zeros, %n) <{axis = 0}> : (tensor<5xi64>, tensor<1xi64>) -> tensor<6xi64>
  %h = "onnx.Pad"(%c, %p) {onnx.dim_params = ["0:n,2:m + 200"]} : (tensor<?x16x200xf32>, tensor<6xi64>) -> tensor<?x16x?xf32>
  %y = "onnx.Conv"(%h, %u) <{pads = [1, 1]}> {onnx.dim_params = ["0:n,2:m + 200"]} : (tensor<?x16x?xf32>, tensor<16x16x3xf32>) -> tensor<?x16x?xf32>
  onnx.Return %y : tensor<?x16x?xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__exact_layer_in_front_stays(
// CHECK: "onnx.Conv"(%x, %w) <{pads = [1, 1]}>
// CHECK: pads = [0, 1, 0, 1]
func.func @lift_convolutions__exact_layer_in_front_stays(%i: tensor<?x16x1x200xf32>) -> (tensor<?x16x200xf32>, tensor<?x16x200xui8>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %u = onnx.Constant dense<0.25> : tensor<16x16x3xf32>
  %s = onnx.Constant dense<0.5> : tensor<f32>
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %x = "onnx.Squeeze"(%i, %k) {onnx.dim_params = ["0:n"]} : (tensor<?x16x1x200xf32>, tensor<1xi64>) -> tensor<?x16x200xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%c, %u) <{pads = [1, 1]}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %q = "onnx.QuantizeLinear"(%c, %s) {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<f32>) -> tensor<?x16x200xui8>
  onnx.Return %y, %q : tensor<?x16x200xf32>, tensor<?x16x200xui8>
}

// -----

// CHECK-LABEL: @lift_convolutions__padding_in_front(
// CHECK: "onnx.Unsqueeze"(%x
// CHECK: "onnx.Pad"
func.func @lift_convolutions__padding_in_front(%x: tensor<?x16x200xf32>) -> (tensor<?x16x200xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %p = onnx.Constant dense<[0, 0, 1, 0, 0, 1]> : tensor<6xi64>
  %h = "onnx.Pad"(%x, %p) <{mode = "reflect"}> {onnx.dim_params = ["0:n"]} : (tensor<?x16x200xf32>, tensor<6xi64>) -> tensor<?x16x202xf32>
  %y = "onnx.Conv"(%h, %w) {onnx.dim_params = ["0:n"]} : (tensor<?x16x202xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  onnx.Return %y : tensor<?x16x200xf32>
}

// -----

// CHECK-LABEL: @lift_convolutions__image_in_a_branch(
// CHECK: pads = [0, 1, 0, 1]
func.func @lift_convolutions__image_in_a_branch(%x: tensor<?x16x200xf32>, %b: tensor<i1>, %z: tensor<?x16x1x200xf32>) -> (tensor<?x16x1x200xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> {onnx.dim_params = ["0:x.shape[0]"]} : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.If"(%b) ({
    %v = "onnx.Unsqueeze"(%c, %k) {onnx.dim_params = ["0:x.shape[0]"]} : (tensor<?x16x200xf32>, tensor<1xi64>) -> tensor<?x16x1x200xf32>
    onnx.Yield %v : tensor<?x16x1x200xf32>
  }, {
    %o = "onnx.Neg"(%z) {onnx.dim_params = ["0:z.shape[0]"]} : (tensor<?x16x1x200xf32>) -> tensor<?x16x1x200xf32>
    onnx.Yield %o : tensor<?x16x1x200xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "then_branch"}, {name = "else_branch"}]}>} : (tensor<i1>) -> tensor<?x16x1x200xf32>
  onnx.Return %y : tensor<?x16x1x200xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__view_is_read_outside(
// CHECK: "onnx.ReduceMean"(%s,
func.func @no_lift_convolutions__view_is_read_outside(%x: tensor<4x6xf32>) -> (tensor<2x2x1x6xf32>, tensor<2x2x6xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %o = onnx.Constant dense<1> : tensor<1xi64>
  %t = onnx.Constant dense<[2, 2, 6]> : tensor<3xi64>
  %s = "onnx.Reshape"(%x, %t) : (tensor<4x6xf32>, tensor<3xi64>) -> tensor<2x2x6xf32>
  %m = "onnx.ReduceMean"(%s, %o) : (tensor<2x2x6xf32>, tensor<1xi64>) -> tensor<2x1x6xf32>
  %d = "onnx.Sub"(%s, %m) : (tensor<2x2x6xf32>, tensor<2x1x6xf32>) -> tensor<2x2x6xf32>
  %y = "onnx.Unsqueeze"(%d, %k) : (tensor<2x2x6xf32>, tensor<1xi64>) -> tensor<2x2x1x6xf32>
  onnx.Return %y, %s : tensor<2x2x1x6xf32>, tensor<2x2x6xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__computed_view(
// CHECK: "onnx.ReduceMean"(%s,
func.func @no_lift_convolutions__computed_view(%x: tensor<?x?x?xf32>, %z: tensor<?x?x?xf32>) -> (tensor<?x?x1x?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %o = onnx.Constant dense<1> : tensor<1xi64>
  %t = "onnx.Shape"(%z) : (tensor<?x?x?xf32>) -> tensor<3xi64>
  %s = "onnx.Reshape"(%x, %t) {onnx.dim_params = ["0:z.shape[0],1:z.shape[1],2:z.shape[2]"]} : (tensor<?x?x?xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  %m = "onnx.ReduceMean"(%s, %o) {onnx.dim_params = ["0:z.shape[0],2:z.shape[2]"]} : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<?x1x?xf32>
  %d = "onnx.Sub"(%s, %m) {onnx.dim_params = ["0:z.shape[0],1:z.shape[1],2:z.shape[2]"]} : (tensor<?x?x?xf32>, tensor<?x1x?xf32>) -> tensor<?x?x?xf32>
  %y = "onnx.Unsqueeze"(%d, %k) {onnx.dim_params = ["0:z.shape[0],1:z.shape[1],3:z.shape[2]"]} : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<?x?x1x?xf32>
  onnx.Return %y : tensor<?x?x1x?xf32>
}

// -----

// CHECK-LABEL: @no_lift_convolutions__view_of_unknown_rank(
// CHECK: "onnx.ReduceMean"(%s,
func.func @no_lift_convolutions__view_of_unknown_rank(%x: tensor<?x2x1x?xf32>, %a: tensor<?xi64>) -> (tensor<?x2x1x?xf32>, tensor<i64>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %o = onnx.Constant dense<1> : tensor<1xi64>
  %s = "onnx.Squeeze"(%x, %k) {onnx.dim_params = ["0:n,2:m"]} : (tensor<?x2x1x?xf32>, tensor<1xi64>) -> tensor<?x2x?xf32>
  %m = "onnx.ReduceMean"(%s, %o) {onnx.dim_params = ["0:n,2:m"]} : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x1x?xf32>
  %d = "onnx.Sub"(%s, %m) {onnx.dim_params = ["0:n,2:m"]} : (tensor<?x2x?xf32>, tensor<?x1x?xf32>) -> tensor<?x2x?xf32>
  %u = "onnx.Unsqueeze"(%m, %a) : (tensor<?x1x?xf32>, tensor<?xi64>) -> tensor<*xf32>
  %v = "onnx.Unsqueeze"(%d, %a) : (tensor<?x2x?xf32>, tensor<?xi64>) -> tensor<*xf32>
  %w = "onnx.Add"(%u, %v) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %e = "onnx.Add"(%s, %d) {onnx.dim_params = ["0:n,2:m"]} : (tensor<?x2x?xf32>, tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  %y = "onnx.Unsqueeze"(%e, %k) {onnx.dim_params = ["0:n,3:m"]} : (tensor<?x2x?xf32>, tensor<1xi64>) -> tensor<?x2x1x?xf32>
  %c = "onnx.Size"(%w) : (tensor<*xf32>) -> tensor<i64>
  onnx.Return %y, %c : tensor<?x2x1x?xf32>, tensor<i64>
}

// -----

// CHECK-LABEL: @lift_convolutions__with_exact_elementwise_ops(
// CHECK: "onnx.Conv"
// CHECK-NEXT: "onnx.Sin"
// CHECK-NEXT: "onnx.Floor"
// CHECK-NEXT: "onnx.Conv"
func.func @lift_convolutions__with_exact_elementwise_ops(%x: tensor<?x16x200xf32>) -> tensor<?x16x200xf32> {
  %w = onnx.Constant dense<0.125> : tensor<16x16x3xf32>
  %c = "onnx.Conv"(%x, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  %s = "onnx.Sin"(%c) : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %f = "onnx.Floor"(%s) : (tensor<?x16x200xf32>) -> tensor<?x16x200xf32>
  %y = "onnx.Conv"(%f, %w) <{pads = [1, 1]}> : (tensor<?x16x200xf32>, tensor<16x16x3xf32>) -> tensor<?x16x200xf32>
  return %y : tensor<?x16x200xf32>
}
