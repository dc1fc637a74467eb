#image = loc("image")
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", "onnx-mlir.symbol-postfix" = "net"} {
  func.func private @halve(%arg0: tensor<*xf32>) -> tensor<*xf32> {
    %0 = onnx.Constant {value_float = 5.000000e-01 : f32} : tensor<f32>
    %1 = "onnx.Mul"(%arg0, %0) : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
    return %1 : tensor<*xf32>
  }
  func.func @net(%arg0: tensor<?x1x2x2xf32> {onnx.dim_params = "0:batch", onnx.name = "image"} loc(#image))
      -> (tensor<?x1x1x1xf32> {onnx.name = "score"}, tensor<1xf32> {onnx.name = "count"}) {
    %none = "onnx.NoValue"() {value} : () -> none
    %one = onnx.Constant dense<1.000000e+00> : tensor<1xf32> loc(#nowhere)
    %zero = "onnx.Constant"() {value = dense<0.000000e+00> : tensor<1xf32>} : () -> tensor<1xf32>
    %pads = onnx.Constant {value = dense<[0, 0, 1, 0, 0, 0, 0, 1]> : tensor<8xsi64>} : tensor<8xi64>
    %0 = "onnx.PadV13"(%arg0, %pads, %none) {mode = "constant"} : (tensor<?x1x2x2xf32>, tensor<8xi64>, none) -> tensor<?x1x3x3xf32>
    %1 = "onnx.MaxPoolSingleOut"(%0) {auto_pad = "NOTSET", ceil_mode = 0 : si64, kernel_shape = [3, 3], storage_order = 0 : si64} : (tensor<?x1x3x3xf32>) -> tensor<?x1x1x1xf32> loc(#pool)
    %2 = "onnx.BatchNormalizationInferenceMode"(%1, %one, %zero, %zero, %one) {epsilon = 0.000000e+00 : f32, momentum = 0.899999976 : f32} : (tensor<?x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x1x1x1xf32> loc(#fused)
    %3 = func.call @halve(%2) : (tensor<?x1x1x1xf32>) -> tensor<?x1x1x1xf32>
    %4 = "onnx.Dim"(%arg0) {axis = 0 : si64} : (tensor<?x1x2x2xf32>) -> tensor<1xi64>
    %5 = "onnx.Cast"(%4) {saturate = 1 : si64, to = f32} : (tensor<1xi64>) -> tensor<1xf32>
    %trips = onnx.Constant dense<2> : tensor<i64>
    %6 = "onnx.Loop"(%trips, %none, %5) ({
    ^bb0(%arg1: tensor<i64>, %arg2: tensor<i1>, %arg3: tensor<1xf32>):
      %7 = "onnx.Add"(%arg3, %one) {onnx_node_name = "/Add"} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
      onnx.Yield {onnx_node_name = "onnx.Yield_0"} %arg2, %7 : tensor<i1>, tensor<1xf32>
    }) {input_names = ["i", "go", "total"], output_names = ["go_on", "next"]} : (tensor<i64>, none, tensor<1xf32>) -> tensor<1xf32>
    return %3, %6 : tensor<?x1x1x1xf32>, tensor<1xf32>
  } loc(#nowhere)
  "onnx.EntryPoint"() {func = @net} : () -> () loc(#nowhere)
} loc(#nowhere)
#nowhere = loc(unknown)
#pool = loc("/pool")
#fused = loc(fused[#pool, "net.py":12:4])
