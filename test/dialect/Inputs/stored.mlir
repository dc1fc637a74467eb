builtin.module attributes {onnx.ir_version = 10, onnx.opsets = {ai.onnx = 18, local = 1}, onnx.extra = #onnx.proto<ModelProto {producer_name = "maker", metadata_props = [{key = "k", value = "v"}]}>} {
  func.func @main_graph(%0: tensor<2xf32> {onnx.name = "x"}, %1: tensor<i1> {onnx.name = "c"}, %2: tensor<?xf32> {onnx.name = "a", onnx.dim_params = "0:n", onnx.default = dense<[-6.4691607e+13, 124.50641]> : tensor<2xf32>}, %3: !onnx.Seq<tensor<?x3x?x?xf32>> {onnx.name = "sequence", onnx.dim_params = "0:n", onnx.value_info = #onnx.proto<ValueInfoProto {type = {sequence_type = {elem_type = {tensor_type = {elem_type = 1, shape = {dim = [{dim_param = "n"}, {dim_value = 3}, {}, {dim_value = -1}]}}}}}}>}, %4: !onnx.Opt<!onnx.Seq<tensor<?x3x?x?xf32>>> {onnx.name = "optional", onnx.dim_params = "0:n", onnx.value_info = #onnx.proto<ValueInfoProto {type = {optional_type = {elem_type = {sequence_type = {elem_type = {tensor_type = {elem_type = 1, shape = {dim = [{dim_param = "n"}, {dim_value = 3}, {}, {dim_value = -1}]}}}}}}}}>}, %5: !onnx.Seq<!onnx.Map<!onnx.String, tensor<?x3x?x?xf32>>> {onnx.name = "maps", onnx.dim_params = "0:n", onnx.value_info = #onnx.proto<ValueInfoProto {type = {sequence_type = {elem_type = {map_type = {key_type = 8, value_type = {tensor_type = {elem_type = 1, shape = {dim = [{dim_param = "n"}, {dim_value = 3}, {}, {dim_value = -1}]}}}}}}}}>}, %6: !onnx.Sparse<tensor<2x4xf32>> {onnx.name = "sparse"}) -> (tensor<2xf32> {onnx.name = "y"}, tensor<2xf32> {onnx.name = "z"}) attributes {onnx.extra = #onnx.proto<GraphProto {name = "g", sparse_initializer = [{values = {name = "few"}, indices = {name = "at"}}]}>} {
    %7 = onnx.Constant #onnx.external<"stored.mlir.data", offset = 0, length = 1200> : tensor<20x15xf32> {onnx.names = ["weights"]}
    %8 = onnx.Constant #onnx.external<"stored.mlir.data", offset = 4096, length = 1026> : tensor<2051xi4> {onnx.names = ["packed"]}
    %9 = onnx.Constant dense<[24.0, 0.02734375, -32768.0, -0.625]> : tensor<4xf8E5M2> {onnx.names = ["tiny"]}
    %10 = onnx.Constant dense<["\FF", "é"]> : tensor<2x!onnx.String> {onnx.names = ["text"]}
    %11 = onnx.Constant {sparse_value = #onnx.sparse<dense<[1.5, -0.0]> : tensor<2xf32>, dense<[1, 7]> : tensor<2xi64>, tensor<2x4xf32>>, onnx.names = ["few"]} : tensor<2x4xf32>
    %12 = "onnx.Custom"(%0, %1) <{function_name = "Relu", domain_name = "local"}> {slope = 0.5 : f32, onnx_node_name = "first", onnx.extra = #onnx.proto<NodeProto {doc_string = "größe"}>, onnx.names = ["t"], onnx.dim_params = ["0:n"]} : (tensor<2xf32>, tensor<i1>) -> tensor<?xf32>
    %13 = "onnx.Custom"(%12) <{function_name = "Relu", domain_name = "local", overload = "other"}> {onnx.names = ["y"]} : (tensor<?xf32>) -> tensor<2xf32>
    %14 = "onnx.Relu"(%0) {onnx.names = ["z"]} : (tensor<2xf32>) -> tensor<2xf32>
    %15 = "onnx.NoValue"() {value} : () -> none
    %16 = "onnx.Clip"(%0, %15, %2) {onnx.names = ["clipped"]} : (tensor<2xf32>, none, tensor<?xf32>) -> tensor<*xf32>
    onnx.Return %13, %14 : tensor<2xf32>, tensor<2xf32>
  }
  func.func private @Relu(%0: !onnx.Unknown {onnx.name = "a"}, %1: !onnx.Unknown {onnx.name = "c"}) -> (tensor<*xf32> {onnx.name = "b"}) attributes {onnx.domain = "local", onnx.opsets = {ai.onnx = 18}, onnx.extra = #onnx.proto<FunctionProto {attribute = ["slope"], doc_string = "scaled", attribute_proto = [{name = "offset", f = 2.000000e+00 : f64, type = 1}]}>} {
    %2 = onnx.Constant {value_float = #onnx.ref<"offset", FLOAT>, onnx.as_node, onnx.names = ["k"]} : !onnx.Unknown
    %3 = "onnx.LeakyRelu"(%0) <{alpha = #onnx.ref<"slope", FLOAT>}> {onnx.names = ["t"]} : (!onnx.Unknown) -> tensor<2xf32>
    %4 = "onnx.If"(%1) ({
      %5 = onnx.Constant dense<4.0> : tensor<1xf32> {onnx.names = ["w"]}
      %6 = "onnx.Add"(%3, %5) {onnx.names = ["p"]} : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
      onnx.Yield %6 : tensor<2xf32> {onnx.outputs = [{onnx.name = "p"}], onnx.extra = #onnx.proto<GraphProto {name = "yes"}>}
    }, {
      %7 = "onnx.Add"(%3, %2) {onnx.names = ["q"]} : (tensor<2xf32>, !onnx.Unknown) -> tensor<2xf32>
      onnx.Yield %7 : tensor<2xf32> {onnx.outputs = [{onnx.name = "q"}], onnx.extra = #onnx.proto<GraphProto {name = "no"}>}
    }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "then_branch"}, {name = "else_branch"}]}>, onnx.names = ["b"]} : (!onnx.Unknown) -> tensor<*xf32>
    onnx.Return %4 : tensor<*xf32>
  }
  func.func private @Relu_2(%0: !onnx.Unknown {onnx.name = "a"}) -> (!onnx.Unknown {onnx.name = "b"}) attributes {onnx.domain = "local", onnx.function_name = "Relu", onnx.overload = "other", onnx.opsets = {ai.onnx = 18, local = 1}} {
    %1 = "onnx.Custom"(%0) <{function_name = "main_graph", domain_name = "local"}> {onnx.names = ["b"]} : (!onnx.Unknown) -> !onnx.Unknown
    onnx.Return %1 : !onnx.Unknown
  }
  func.func private @main_graph_3(%0: !onnx.Unknown {onnx.name = "a"}) -> (!onnx.Unknown {onnx.name = "b"}) attributes {onnx.domain = "local", onnx.function_name = "main_graph", onnx.opsets = {ai.onnx = 18}} {
    %1 = "onnx.Neg"(%0) {onnx.names = ["b"]} : (!onnx.Unknown) -> !onnx.Unknown
    onnx.Return %1 : !onnx.Unknown
  }
}
