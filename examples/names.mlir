// RUN: onnx-opt --discardable-attrs=onnx_node_name --cse %s | filecheck %s

// The two Relu nodes differ in their names alone.
// CHECK: %0 = "onnx.Relu"(%x) {{.*}} loc("first")
// CHECK-NEXT: "onnx.Add"(%0, %0)
func.func @main_graph(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "onnx.Relu"(%x) {onnx_node_name = "first"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Relu"(%x) {onnx_node_name = "second"} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = "onnx.Add"(%0, %1) {onnx_node_name = "sum"} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %2 : tensor<?x3xf32>
}
