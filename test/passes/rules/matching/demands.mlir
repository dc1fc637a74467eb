// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// In each case the selection passes the Tanh, and must stop at the op in front of it.
// CHECK-LABEL: @compute_only_what_is_read__mean_is_read(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__mean_is_read(%x: tensor<64x256xf32>, %s: tensor<256xf32>) -> (tensor<1x256xf32>, tensor<64x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<1> : tensor<1xi64>
  %end = onnx.Constant dense<2> : tensor<1xi64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %h, %m = "onnx.LayerNormalization"(%x, %s) : (tensor<64x256xf32>, tensor<256xf32>) -> (tensor<64x256xf32>, tensor<*xf32>)
  %t = "onnx.Tanh"(%h) : (tensor<64x256xf32>) -> tensor<64x256xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x256xf32>
  onnx.Return %y, %m : tensor<1x256xf32>, tensor<*xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime insists on the running statistics.
// CHECK-LABEL: @compute_only_what_is_read__training(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__training(%x: tensor<64x4x64xf32>, %s: tensor<4xf32>) -> (tensor<1x4x64xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<1> : tensor<1xi64>
  %end = onnx.Constant dense<2> : tensor<1xi64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %h = "onnx.BatchNormalization"(%x, %s, %s, %s, %s) <{training_mode = 1}> : (tensor<64x4x64xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<64x4x64xf32>
  %t = "onnx.Tanh"(%h) : (tensor<64x4x64xf32>) -> tensor<64x4x64xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x4x64xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x4x64xf32>
  onnx.Return %y : tensor<1x4x64xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__reduced_axis(
// CHECK: "onnx.ReduceMean"(%x,
// CHECK: pads = [1, 1]
func.func @compute_only_what_is_read__reduced_axis(%x: tensor<64x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<64x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<7> : tensor<1xi64>
  %end = onnx.Constant dense<8> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h0 = "onnx.ReduceMean"(%x, %axis) : (tensor<64x2x16xf32>, tensor<1xi64>) -> tensor<64x2x1xf32>
  %h = "onnx.Conv"(%h0, %w) <{pads = [8, 8]}> : (tensor<64x2x1xf32>, tensor<2x2x3xf32>) -> tensor<64x2x15xf32>
  %t = "onnx.Tanh"(%h) : (tensor<64x2x15xf32>) -> tensor<64x2x15xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x2x15xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1xf32>
  onnx.Return %y : tensor<64x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__split_rows(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__split_rows(%x: tensor<2x?x256xf32>) -> (tensor<4x?x256xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<-1> : tensor<1xi64>
  %end = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %axis = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[4, -1, 256]> : tensor<3xi64>
  %h = "onnx.Reshape"(%x, %s) {onnx.dim_params = ["1:n//2"]} : (tensor<2x?x256xf32>, tensor<3xi64>) -> tensor<4x?x256xf32>
  %t = "onnx.Tanh"(%h) {onnx.dim_params = ["1:n//2"]} : (tensor<4x?x256xf32>) -> tensor<4x?x256xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) {onnx.dim_params = ["1:n//2 - max(n//2 - 1, 0)"]} : (tensor<4x?x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<4x?x256xf32>
  onnx.Return %y : tensor<4x?x256xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__stated_length(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__stated_length(%x: tensor<?x2x256xf32>) -> (tensor<1x1x256xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<[1, 8, 256]> : tensor<3xi64>
  %h = "onnx.Reshape"(%x, %s) : (tensor<?x2x256xf32>, tensor<3xi64>) -> tensor<1x8x256xf32>
  %t = "onnx.Tanh"(%h) : (tensor<1x8x256xf32>) -> tensor<1x8x256xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<1x8x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x1x256xf32>
  onnx.Return %y : tensor<1x1x256xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__slice_of_two_axes(
// CHECK: dense<[2, 1]>
// CHECK: "onnx.Slice"(%x,
func.func @compute_only_what_is_read__slice_of_two_axes(%x: tensor<64x256xf32>) -> (tensor<1x254xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<1> : tensor<1xi64>
  %end = onnx.Constant dense<2> : tensor<1xi64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %s = onnx.Constant dense<1> : tensor<2xi64>
  %e = onnx.Constant dense<[63, 255]> : tensor<2xi64>
  %h = "onnx.Slice"(%x, %s, %e) : (tensor<64x256xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<62x254xf32>
  %t = "onnx.Tanh"(%h) : (tensor<62x254xf32>) -> tensor<62x254xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<62x254xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x254xf32>
  onnx.Return %y : tensor<1x254xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__indices_into_a_slice(
// CHECK: dense<[4, 1, 2]>
// CHECK: "onnx.Gather"(%x,
func.func @compute_only_what_is_read__indices_into_a_slice(%x: tensor<64x256xf32>) -> (tensor<3x256xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %i = onnx.Constant dense<[3, 0, 1]> : tensor<3xi64>
  %s = onnx.Constant dense<1> : tensor<1xi64>
  %e = onnx.Constant dense<63> : tensor<1xi64>
  %h = "onnx.Slice"(%x, %s, %e) : (tensor<64x256xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<62x256xf32>
  %t = "onnx.Tanh"(%h) : (tensor<62x256xf32>) -> tensor<62x256xf32>
  %y = "onnx.Gather"(%t, %i) <{axis = 0}> : (tensor<62x256xf32>, tensor<3xi64>) -> tensor<3x256xf32>
  onnx.Return %y : tensor<3x256xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__every_other_row(
// CHECK: dense<7>
// CHECK: "onnx.Slice"(%x,
func.func @compute_only_what_is_read__every_other_row(%x: tensor<64x256xf32>) -> (tensor<1x256xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<3> : tensor<1xi64>
  %end = onnx.Constant dense<4> : tensor<1xi64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %s = onnx.Constant dense<1> : tensor<1xi64>
  %e = onnx.Constant dense<63> : tensor<1xi64>
  %k = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Slice"(%x, %s, %e, %axis, %k) : (tensor<64x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<31x256xf32>
  %t = "onnx.Tanh"(%h) : (tensor<31x256xf32>) -> tensor<31x256xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<31x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x256xf32>
  onnx.Return %y : tensor<1x256xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__last_row_of_a_slice(
// CHECK: "onnx.Slice"(%x,
// CHECK: "onnx.Exp"
func.func @compute_only_what_is_read__last_row_of_a_slice(%x: tensor<?x16x256xf32>) -> (tensor<1x?x256xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<-1> : tensor<1xi64>
  %end = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %axis = onnx.Constant dense<1> : tensor<1xi64>
  %s = onnx.Constant dense<2> : tensor<1xi64>
  %e = onnx.Constant dense<14> : tensor<1xi64>
  %k = onnx.Constant dense<[1, -1, 256]> : tensor<3xi64>
  %r = "onnx.Slice"(%x, %s, %e, %axis) {onnx.dim_params = ["0:n"]} : (tensor<?x16x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x12x256xf32>
  %u = "onnx.Exp"(%r) {onnx.dim_params = ["0:n"]} : (tensor<?x12x256xf32>) -> tensor<?x12x256xf32>
  %h = "onnx.Reshape"(%u, %k) {onnx.dim_params = ["1:12*n"]} : (tensor<?x12x256xf32>, tensor<3xi64>) -> tensor<1x?x256xf32>
  %t = "onnx.Tanh"(%h) {onnx.dim_params = ["1:12*n"]} : (tensor<1x?x256xf32>) -> tensor<1x?x256xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) {onnx.dim_params = ["1:12*n - max(12*n - 1, 0)"]} : (tensor<1x?x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x?x256xf32>
  onnx.Return %y : tensor<1x?x256xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__absent_zero_point(
// CHECK: "onnx.Slice"(%x,
// CHECK: "onnx.MatMulInteger"
func.func @compute_only_what_is_read__absent_zero_point(%x: tensor<64x32xui8>, %w: tensor<32x32xui8>, %z: tensor<ui8>) -> (tensor<1x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<2> : tensor<1xi64>
  %end = onnx.Constant dense<3> : tensor<1xi64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %0 = "onnx.NoValue"() {value} : () -> none
  %p = "onnx.MatMulInteger"(%x, %w, %0, %z) : (tensor<64x32xui8>, tensor<32x32xui8>, none, tensor<ui8>) -> tensor<64x32xi32>
  %h = "onnx.Cast"(%p) <{to = f32}> : (tensor<64x32xi32>) -> tensor<64x32xf32>
  %t = "onnx.Tanh"(%h) : (tensor<64x32xf32>) -> tensor<64x32xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x32xf32>
  onnx.Return %y : tensor<1x32xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__groups(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__groups(%x: tensor<64x4x64xf32>, %w: tensor<4x2x1xf32>) -> (tensor<64x1x64xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<2> : tensor<1xi64>
  %end = onnx.Constant dense<3> : tensor<1xi64>
  %axis = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{group = 2}> : (tensor<64x4x64xf32>, tensor<4x2x1xf32>) -> tensor<64x4x64xf32>
  %t = "onnx.Tanh"(%h) : (tensor<64x4x64xf32>) -> tensor<64x4x64xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x4x64xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x1x64xf32>
  onnx.Return %y : tensor<64x1x64xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__unknown_kernel(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__unknown_kernel(%x: tensor<64x2x64xf32>, %w: tensor<2x2x?xf32>) -> (tensor<64x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{kernel_shape = [3]}> : (tensor<64x2x64xf32>, tensor<2x2x?xf32>) -> tensor<64x2x62xf32>
  %t = "onnx.Tanh"(%h) : (tensor<64x2x62xf32>) -> tensor<64x2x62xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x2x62xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1xf32>
  onnx.Return %y : tensor<64x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__same_padding(
// CHECK: "onnx.Conv"(%x,
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__same_padding(%x: tensor<256x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<256x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{auto_pad = "SAME_LOWER"}> : (tensor<256x2x16xf32>, tensor<2x2x3xf32>) -> tensor<256x2x16xf32>
  %t = "onnx.Tanh"(%h) : (tensor<256x2x16xf32>) -> tensor<256x2x16xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<256x2x16xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<256x2x1xf32>
  onnx.Return %y : tensor<256x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__scattered_windows(
// CHECK: "onnx.Gather"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__scattered_windows(%x: tensor<256x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<256x2x3xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %i = onnx.Constant dense<[3, 0, 1]> : tensor<3xi64>
  %h = "onnx.Conv"(%x, %w) : (tensor<256x2x16xf32>, tensor<2x2x3xf32>) -> tensor<256x2x14xf32>
  %t = "onnx.Tanh"(%h) : (tensor<256x2x14xf32>) -> tensor<256x2x14xf32>
  %y = "onnx.Gather"(%t, %i) <{axis = 2}> : (tensor<256x2x14xf32>, tensor<3xi64>) -> tensor<256x2x3xf32>
  onnx.Return %y : tensor<256x2x3xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__window_before_the_signal(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__window_before_the_signal(%x: tensor<256x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<256x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{pads = [4, 4]}> : (tensor<256x2x16xf32>, tensor<2x2x3xf32>) -> tensor<256x2x22xf32>
  %t = "onnx.Tanh"(%h) : (tensor<256x2x22xf32>) -> tensor<256x2x22xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<256x2x22xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<256x2x1xf32>
  onnx.Return %y : tensor<256x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__window_after_the_signal(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__window_after_the_signal(%x: tensor<256x2x16xf32>, %w: tensor<2x2x3xf32>) -> (tensor<256x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<21> : tensor<1xi64>
  %end = onnx.Constant dense<22> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Conv"(%x, %w) <{pads = [4, 4]}> : (tensor<256x2x16xf32>, tensor<2x2x3xf32>) -> tensor<256x2x22xf32>
  %t = "onnx.Tanh"(%h) : (tensor<256x2x22xf32>) -> tensor<256x2x22xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<256x2x22xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<256x2x1xf32>
  onnx.Return %y : tensor<256x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__start_of_a_long_signal(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__start_of_a_long_signal(%u: tensor<64x2x?xf32>, %v: tensor<64x2x4xf32>, %w: tensor<2x2x3xf32>) -> (tensor<64x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %x = "onnx.Concat"(%v, %u) <{axis = 2}> {onnx.dim_params = ["2:n + 4"]} : (tensor<64x2x4xf32>, tensor<64x2x?xf32>) -> tensor<64x2x?xf32>
  %h = "onnx.Conv"(%x, %w) {onnx.dim_params = ["2:n + 2"]} : (tensor<64x2x?xf32>, tensor<2x2x3xf32>) -> tensor<64x2x?xf32>
  %t = "onnx.Tanh"(%h) {onnx.dim_params = ["2:n + 2"]} : (tensor<64x2x?xf32>) -> tensor<64x2x?xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1xf32>
  onnx.Return %y : tensor<64x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__near_the_end_of_a_long_signal(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__near_the_end_of_a_long_signal(%u: tensor<64x2x?xf32>, %v: tensor<64x2x4xf32>, %w: tensor<2x2x3xf32>) -> (tensor<64x2x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<-2> : tensor<1xi64>
  %end = onnx.Constant dense<-1> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %x = "onnx.Concat"(%v, %u) <{axis = 2}> {onnx.dim_params = ["2:n + 4"]} : (tensor<64x2x4xf32>, tensor<64x2x?xf32>) -> tensor<64x2x?xf32>
  %h = "onnx.Conv"(%x, %w) {onnx.dim_params = ["2:n + 2"]} : (tensor<64x2x?xf32>, tensor<2x2x3xf32>) -> tensor<64x2x?xf32>
  %t = "onnx.Tanh"(%h) {onnx.dim_params = ["2:n + 2"]} : (tensor<64x2x?xf32>) -> tensor<64x2x?xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x2x1xf32>
  onnx.Return %y : tensor<64x2x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__heads(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__heads(%q: tensor<16x2x8x4xf32>, %k: tensor<16x2x8x4xf32>, %v: tensor<16x2x8x4xf32>) -> (tensor<16x1x8x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<1> : tensor<1xi64>
  %end = onnx.Constant dense<2> : tensor<1xi64>
  %axis = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.Attention"(%q, %k, %v) : (tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>) -> tensor<16x2x8x4xf32>
  %t = "onnx.Tanh"(%h) : (tensor<16x2x8x4xf32>) -> tensor<16x2x8x4xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<16x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<16x1x8x4xf32>
  onnx.Return %y : tensor<16x1x8x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__scores_are_read(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__scores_are_read(%q: tensor<16x2x8x4xf32>, %k: tensor<16x2x8x4xf32>, %v: tensor<16x2x8x4xf32>) -> (tensor<16x2x1x4xf32>, tensor<16x2x8x8xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<3> : tensor<1xi64>
  %end = onnx.Constant dense<4> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h, %0, %1, %s = "onnx.Attention"(%q, %k, %v) : (tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>) -> (tensor<16x2x8x4xf32>, none, none, tensor<16x2x8x8xf32>)
  %t = "onnx.Tanh"(%h) : (tensor<16x2x8x4xf32>) -> tensor<16x2x8x4xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<16x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<16x2x1x4xf32>
  onnx.Return %y, %s : tensor<16x2x1x4xf32>, tensor<16x2x8x8xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__left_window(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__left_window(%q: tensor<16x2x8x4xf32>, %k: tensor<16x2x8x4xf32>, %v: tensor<16x2x8x4xf32>) -> (tensor<16x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 25}} {
  %start = onnx.Constant dense<3> : tensor<1xi64>
  %end = onnx.Constant dense<4> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Attention"(%q, %k, %v) <{left_window_size = 1}> : (tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>) -> tensor<16x2x8x4xf32>
  %t = "onnx.Tanh"(%h) : (tensor<16x2x8x4xf32>) -> tensor<16x2x8x4xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<16x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<16x2x1x4xf32>
  onnx.Return %y : tensor<16x2x1x4xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__right_window(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__right_window(%q: tensor<16x2x8x4xf32>, %k: tensor<16x2x8x4xf32>, %v: tensor<16x2x8x4xf32>) -> (tensor<16x2x1x4xf32>) attributes {onnx.opsets = {ai.onnx = 25}} {
  %start = onnx.Constant dense<3> : tensor<1xi64>
  %end = onnx.Constant dense<4> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.Attention"(%q, %k, %v) <{right_window_size = 1}> : (tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>, tensor<16x2x8x4xf32>) -> tensor<16x2x8x4xf32>
  %t = "onnx.Tanh"(%h) : (tensor<16x2x8x4xf32>) -> tensor<16x2x8x4xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<16x2x8x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<16x2x1x4xf32>
  onnx.Return %y : tensor<16x2x1x4xf32>
}

// -----

// Either operand of the Add may have one row, which the Slice would drop.
// CHECK-LABEL: @no_compute_only_what_is_read__before_the_end(
// CHECK: "onnx.Slice"(%h,
func.func @no_compute_only_what_is_read__before_the_end(%x: tensor<?x32xf32>, %w: tensor<32x32xf32>, %z: tensor<?x32xf32>) -> (tensor<?x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %s = onnx.Constant dense<-2> : tensor<1xi64>
  %e = onnx.Constant dense<-1> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) {onnx.dim_params = ["0:n"]} : (tensor<?x32xf32>, tensor<32x32xf32>) -> tensor<?x32xf32>
  %h = "onnx.Add"(%p, %z) {onnx.dim_params = ["0:broadcast(n, m)"]} : (tensor<?x32xf32>, tensor<?x32xf32>) -> tensor<?x32xf32>
  %y = "onnx.Slice"(%h, %s, %e) {onnx.dim_params = ["0:max(broadcast(n, m) - 1, 0) - max(broadcast(n, m) - 2, 0)"]} : (tensor<?x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x32xf32>
  onnx.Return %y : tensor<?x32xf32>
}

// -----

// Either operand of the Add may have one row, which the Slice would drop.
// CHECK-LABEL: @no_compute_only_what_is_read__after_the_start(
// CHECK: "onnx.Slice"(%h,
func.func @no_compute_only_what_is_read__after_the_start(%x: tensor<?x32xf32>, %w: tensor<32x32xf32>, %z: tensor<?x32xf32>) -> (tensor<?x32xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %s = onnx.Constant dense<100> : tensor<1xi64>
  %e = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %p = "onnx.MatMul"(%x, %w) {onnx.dim_params = ["0:n"]} : (tensor<?x32xf32>, tensor<32x32xf32>) -> tensor<?x32xf32>
  %h = "onnx.Add"(%p, %z) {onnx.dim_params = ["0:broadcast(n, m)"]} : (tensor<?x32xf32>, tensor<?x32xf32>) -> tensor<?x32xf32>
  %y = "onnx.Slice"(%h, %s, %e) {onnx.dim_params = ["0:broadcast(n, m) - min(100, broadcast(n, m))"]} : (tensor<?x32xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x32xf32>
  onnx.Return %y : tensor<?x32xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__rotated_lanes(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__rotated_lanes(%x: tensor<64x4x32xf32>, %c: tensor<64x4x16xf32>, %s: tensor<64x4x16xf32>) -> (tensor<64x4x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<2> : tensor<1xi64>
  %h = "onnx.RotaryEmbedding"(%x, %c, %s) <{num_heads = 1}> : (tensor<64x4x32xf32>, tensor<64x4x16xf32>, tensor<64x4x16xf32>) -> tensor<64x4x32xf32>
  %t = "onnx.Tanh"(%h) : (tensor<64x4x32xf32>) -> tensor<64x4x32xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x4x32xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x4x1xf32>
  onnx.Return %y : tensor<64x4x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__vector_operand(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__vector_operand(%x: tensor<64x64x8xf32>, %w: tensor<8xf32>) -> (tensor<64x1xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<1> : tensor<1xi64>
  %h = "onnx.MatMul"(%x, %w) : (tensor<64x64x8xf32>, tensor<8xf32>) -> tensor<64x64xf32>
  %t = "onnx.Tanh"(%h) : (tensor<64x64xf32>) -> tensor<64x64xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<64x64xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<64x1xf32>
  onnx.Return %y : tensor<64x1xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__slice_of_unknown_length(
// CHECK: "onnx.Slice"(%x,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__slice_of_unknown_length(%x: tensor<?x256xf32>) -> (tensor<?x256xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<0> : tensor<1xi64>
  %s = onnx.Constant dense<2> : tensor<1xi64>
  %e = onnx.Constant dense<9223372036854775807> : tensor<1xi64>
  %h = "onnx.Slice"(%x, %s, %e) : (tensor<?x256xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x256xf32>
  %t = "onnx.Tanh"(%h) : (tensor<?x256xf32>) -> tensor<?x256xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<?x256xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x256xf32>
  onnx.Return %y : tensor<?x256xf32>
}

// -----

// CHECK-LABEL: @compute_only_what_is_read__rows_of_a_vector(
// CHECK: "onnx.Slice"(%h,
// CHECK: "onnx.Tanh"
func.func @compute_only_what_is_read__rows_of_a_vector(%x: tensor<?xf32>, %z: tensor<?x4096xf32>) -> (tensor<?x?xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %start = onnx.Constant dense<0> : tensor<1xi64>
  %end = onnx.Constant dense<1> : tensor<1xi64>
  %axis = onnx.Constant dense<1> : tensor<1xi64>
  %rest = onnx.Constant dense<-1> : tensor<1xi64>
  %v = "onnx.Reshape"(%z, %rest) : (tensor<?x4096xf32>, tensor<1xi64>) -> tensor<?xf32>
  %a = "onnx.Add"(%x, %v) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %s = "onnx.Concat"(%n, %rest) <{axis = 0}> : (tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
  %h = "onnx.Reshape"(%a, %s) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %t = "onnx.Tanh"(%h) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %y = "onnx.Slice"(%t, %start, %end, %axis) : (tensor<?x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  onnx.Return %y : tensor<?x?xf32>
}
