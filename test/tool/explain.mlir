// RUN: onnx-opt --canonicalize --explain=fuse_transposes,fuse_add_into_gemm,drop_same_shape,fuse_clamps %s -o %t 2>&1 | filecheck %s
// RUN: onnx-opt --canonicalize --explain=combine_constant_factors %s -o %t 2>&1 | filecheck %s --check-prefix=EXACT
// RUN: onnx-opt --canonicalize --explain=cse,fuse_pads,fuse_clamps --skip=clamps %s -o %t 2>&1 | filecheck %s --check-prefix=SILENT

// A question without an answer gives its own reason.
// CHECK: note: drop_same_shape rewrote 0 and left 1 of the nodes that it was tried on
// CHECK-NEXT: note: drop_same_shape left Flatten node 'flat': {{.*}}rank{{.*}}, at no_ops.py:{{[0-9]+}} `
// A rule that returns None is traced to the line that decided, and into the helper that it called there.
// CHECK: note: fuse_clamps left Relu node 'lone': it gave up at clamps.py:{{[0-9]+}} `if {{.*}}`, after clamps.py:{{[0-9]+}} `if
// The driver says why it threw a result away.
// CHECK: note: fuse_clamps left Relu node 'second': the model would be no faster, with +0 nodes
// CHECK: note: fuse_transposes rewrote 1 and left 1 of the nodes that it was tried on
// CHECK-NEXT: note: fuse_transposes left Transpose {{.*}}: it gave up at transposes.py:{{[0-9]+}} `if not isinstance(inner, ops.Transpose):`
// EXACT: combine_constant_factors left Mul node 'scale': it may change the last bit, and this node's result is later rounded or quantized
// SILENT: cse rewrote 0 nodes, and gives no reasons, since it is not a rule
// SILENT: fuse_clamps rewrote 0 nodes, and was skipped
// SILENT: fuse_pads rewrote 0 nodes, and was tried on no other
func.func @main_graph(%x: tensor<2x3x4xf32>, %any: tensor<*xf32>) -> (tensor<4x2x3xf32>, tensor<?x?xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %c = onnx.Constant dense<3.0> : tensor<f32>
  %a = "onnx.Transpose"(%x) <{perm = [1, 0, 2]}> : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %b = "onnx.Transpose"(%a) <{perm = [2, 1, 0]}> : (tensor<3x2x4xf32>) -> tensor<4x2x3xf32>
  %f = "onnx.Flatten"(%any) {onnx_node_name = "flat"} : (tensor<*xf32>) -> tensor<?x?xf32>
  %r = "onnx.Relu"(%any) {onnx_node_name = "lone"} : (tensor<*xf32>) -> tensor<*xf32>
  %m = "onnx.Min"(%any, %c) : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  %s = "onnx.Relu"(%m) {onnx_node_name = "second"} : (tensor<*xf32>) -> tensor<*xf32>
  %p = "onnx.Mul"(%any, %c) {onnx_node_name = "scale"} : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  %w = "onnx.Floor"(%p) : (tensor<*xf32>) -> tensor<*xf32>
  return %b, %f, %r, %m, %s, %w : tensor<4x2x3xf32>, tensor<?x?xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}
