// RUN: onnx-opt -O %s -o %t.once.onnx
// RUN: onnx-opt -O %t.once.onnx -o %t.twice.onnx
// RUN: cmp %t.once.onnx %t.twice.onnx
// RUN: onnx-opt %t.once.onnx | filecheck %s

// The size of a row is only certain once it is declared.
// CHECK: onnx.Loop
// CHECK-NOT: onnx.Shape
func.func @main_graph(%n: tensor<i64>, %x: tensor<2xf32>) -> (tensor<?x?xf32>, tensor<1xi64>) {
  %yes = onnx.Constant dense<true> : tensor<i1>
  %last, %rows = "onnx.Loop"(%n, %yes, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %state: tensor<*xf32>):
    %next = "onnx.Sin"(%state) : (tensor<*xf32>) -> tensor<*xf32>
    %row = "onnx.Neg"(%state) : (tensor<*xf32>) -> tensor<*xf32>
    onnx.Yield %go, %next, %row : tensor<i1>, tensor<*xf32>, tensor<*xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> (tensor<*xf32>, tensor<?x?xf32>)
  %size = "onnx.Shape"(%rows) <{start = 1 : si64}> : (tensor<?x?xf32>) -> tensor<1xi64>
  return %rows, %size : tensor<?x?xf32>, tensor<1xi64>
}
