// RUN: onnx-opt --decompose=Gather,ScatterND,Scan,Loop --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: %same_outputs --decompose=Gather,ScatterND,Scan,Loop %s

// CHECK-LABEL: @decompose_gather(
// CHECK: "onnx.Slice"
// CHECK: "onnx.Slice"
// CHECK: "onnx.Concat"
func.func @decompose_gather(%0: tensor<6xf32>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<[0, 2, 4, 1]> : tensor<4xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<6xf32>, tensor<4xi64>) -> tensor<4xf32>
  onnx.Return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @decompose_gather__runs(
// CHECK: onnx.Slice
// CHECK: onnx.Slice
// CHECK: onnx.Slice
// CHECK: onnx.Slice
// CHECK: onnx.Concat
// CHECK: onnx.Reshape
func.func @decompose_gather__runs(%0: tensor<?xf32>) -> tensor<2x3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[[-2, -1, 0], [1, 1, 0]]> : tensor<2x3xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<?xf32>, tensor<2x3xi64>) -> tensor<2x3xf32>
  onnx.Return %2 : tensor<2x3xf32>
}

// -----

// NOT-RUNNABLE: The rank of the input is not known.
// CHECK-LABEL: @decompose_gather__unknown_rank(
// CHECK: onnx.Slice
func.func @decompose_gather__unknown_rank(%0: tensor<*xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0> : tensor<1xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<*xf32>, tensor<1xi64>) -> tensor<*xf32>
  onnx.Return %2 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @decompose_gather__size_as_index(
// CHECK: onnx.Slice
func.func @decompose_gather__size_as_index(%0: tensor<4xf32>, %1: tensor<2xf32>) -> tensor<1xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Shape"(%1) : (tensor<2xf32>) -> tensor<*xi64>
  %3 = "onnx.Gather"(%0, %2) : (tensor<4xf32>, tensor<*xi64>) -> tensor<1xf32>
  onnx.Return %3 : tensor<1xf32>
}

// -----

// expected-error @below {{its indices are not constant}}
func.func @no_decompose_gather__dynamic_size_as_index(%0: tensor<4xf32>, %1: tensor<?xf32>) -> tensor<1xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Shape"(%1) : (tensor<?xf32>) -> tensor<*xi64>
  %3 = "onnx.Gather"(%0, %2) : (tensor<4xf32>, tensor<*xi64>) -> tensor<1xf32>
  onnx.Return %3 : tensor<1xf32>
}

// -----

// expected-error @below {{its indices are not constant}}
func.func @no_decompose_gather__computed(%0: tensor<4xf32>, %1: tensor<2xi64>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Gather"(%0, %1) : (tensor<4xf32>, tensor<2xi64>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// expected-error @below {{an index lies outside the axis}}
func.func @no_decompose_gather__outside(%0: tensor<2xf32>) -> tensor<f32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<2> : tensor<i64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<2xf32>, tensor<i64>) -> tensor<f32>
  onnx.Return %2 : tensor<f32>
}

// -----

// CHECK-LABEL: @decompose_gather__one_run(
// CHECK: onnx.Slice
// CHECK-NOT: onnx.Slice
// CHECK-NOT: onnx.Concat
func.func @decompose_gather__one_run(%0: tensor<6xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[0, 2, 4]> : tensor<3xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<6xf32>, tensor<3xi64>) -> tensor<3xf32>
  onnx.Return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @decompose_gather__unit_step(
// CHECK: onnx.Slice"({{[^,]*, [^,]*, [^,]*, [^,]*}}) :
func.func @decompose_gather__unit_step(%0: tensor<6xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<6xf32>, tensor<2xi64>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @decompose_gather__no_indices(
// CHECK: onnx.Slice
// CHECK: onnx.Unsqueeze
// CHECK: onnx.Expand
func.func @decompose_gather__no_indices(%0: tensor<3x?xf32>) -> tensor<2x0x?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<> : tensor<2x0xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<3x?xf32>, tensor<2x0xi64>) -> tensor<2x0x?xf32>
  onnx.Return %2 : tensor<2x0x?xf32>
}

// -----

// expected-error @below {{its indices are not constant}}
func.func @no_decompose_gather__dynamic_count(%0: tensor<4xf32>, %1: tensor<?xi64>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Gather"(%0, %1) : (tensor<4xf32>, tensor<?xi64>) -> tensor<?xf32>
  onnx.Return %2 : tensor<?xf32>
}

// -----

// expected-error @below {{more than 4096 Slices}}
func.func @no_decompose_gather__too_many_slices(%0: tensor<?xf32>) -> tensor<4097xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<0> : tensor<4097xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<?xf32>, tensor<4097xi64>) -> tensor<4097xf32>
  onnx.Return %2 : tensor<4097xf32>
}

// -----

// CHECK-LABEL: @decompose_scatter_nd(
// CHECK: "onnx.Slice"
// CHECK: "onnx.Slice"
// CHECK: "onnx.Concat"
func.func @decompose_scatter_nd(%0: tensor<4xf32>, %1: tensor<2xf32>) -> tensor<4xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = onnx.Constant dense<[[1], [2]]> : tensor<2x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<4xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<4xf32>
  onnx.Return %3 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @decompose_scatter_nd__last_row(
// CHECK: onnx.Slice
// CHECK-NOT: onnx.Slice
// CHECK: onnx.Concat
func.func @decompose_scatter_nd__last_row(%0: tensor<3xf32>, %1: tensor<1xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<2> : tensor<1x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<3xf32>, tensor<1x1xi64>, tensor<1xf32>) -> tensor<3xf32>
  onnx.Return %3 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @decompose_scatter_nd__stride(
// CHECK: onnx.Add
// CHECK: onnx.Concat
func.func @decompose_scatter_nd__stride(%0: tensor<5xf32>, %1: tensor<3xf32>) -> tensor<5xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[[4], [2], [0]]> : tensor<3x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) <{reduction = "add"}> : (tensor<5xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<5xf32>
  onnx.Return %3 : tensor<5xf32>
}

// -----

// CHECK-LABEL: @decompose_scatter_nd__dynamic_size(
// CHECK: onnx.Slice
// CHECK: onnx.Concat
func.func @decompose_scatter_nd__dynamic_size(%0: tensor<?xf32>, %1: tensor<2xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[[1], [2]]> : tensor<2x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// expected-error @below {{its reduction is none of}}
func.func @no_decompose_scatter_nd__mean(%0: tensor<3xf32>, %1: tensor<1xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 29}} {
  %2 = onnx.Constant dense<0> : tensor<1x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) <{reduction = "mean"}> : (tensor<3xf32>, tensor<1x1xi64>, tensor<1xf32>) -> tensor<3xf32>
  onnx.Return %3 : tensor<3xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__computed(%0: tensor<?xf32>, %1: tensor<2xf32>, %2: tensor<2x1xi64>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__no_indices(%0: tensor<?xf32>, %1: tensor<0xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<> : tensor<0x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?xf32>, tensor<0x1xi64>, tensor<0xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__too_many_coordinates(%0: tensor<?xf32>, %1: tensor<1xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<0> : tensor<1x2xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?xf32>, tensor<1x2xi64>, tensor<1xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__around_the_end(%0: tensor<?xf32>, %1: tensor<2xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[[-1], [0]]> : tensor<2x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__falling(%0: tensor<?x?xf32>, %1: tensor<4xf32>) -> tensor<?x?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[[3, 3], [2, 2], [1, 1], [0, 0]]> : tensor<4x2xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?x?xf32>, tensor<4x2xi64>, tensor<4xf32>) -> tensor<?x?xf32>
  onnx.Return %3 : tensor<?x?xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__gap(%0: tensor<?xf32>, %1: tensor<2xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[[0], [2]]> : tensor<2x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__outside(%0: tensor<1xf32>, %1: tensor<2xf32>) -> tensor<1xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[[0], [1]]> : tensor<2x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<1xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<1xf32>
  onnx.Return %3 : tensor<1xf32>
}

// -----

// expected-error @below {{not known to form a grid}}
func.func @no_decompose_scatter_nd__stray_index(%0: tensor<?xf32>, %1: tensor<3xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<[[0], [5], [2]]> : tensor<3x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<?xf32>, tensor<3x1xi64>, tensor<3xf32>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @decompose_scatter_nd__first_row(
// CHECK: onnx.Concat"(%1, %{{[^,]*}})
func.func @decompose_scatter_nd__first_row(%0: tensor<3xf32>, %1: tensor<1xf32>) -> tensor<3xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<0> : tensor<1x1xi64>
  %3 = "onnx.ScatterND"(%0, %2, %1) : (tensor<3xf32>, tensor<1x1xi64>, tensor<1xf32>) -> tensor<3xf32>
  onnx.Return %3 : tensor<3xf32>
}

// -----

// expected-error @below {{it writes with a stride to an axis whose size is not static}}
func.func @no_decompose_scatter_nd__dynamic_stride(%0: tensor<?xf32>, %1: tensor<3xf32>, %2: tensor<2xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %3 = onnx.Constant dense<[[0], [2]]> : tensor<2x1xi64>
  %4 = "onnx.Concat"(%0, %1) <{axis = 0 : si64}> : (tensor<?xf32>, tensor<3xf32>) -> tensor<*xf32>
  %5 = "onnx.ScatterND"(%4, %3, %2) : (tensor<*xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<?xf32>
  onnx.Return %5 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @unroll_scan(
// CHECK: "onnx.Split"
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.Squeeze"
// CHECK: "onnx.Add"
// CHECK: "onnx.Add"
func.func @unroll_scan(%0: tensor<2x2xf32>, %1: tensor<2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %2 = "onnx.Scan"(%1, %0) <{num_scan_inputs = 1 : si64}> ({
  ^bb0(%3: tensor<2xf32>, %4: tensor<2xf32>):
    %5 = "onnx.Add"(%3, %4) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %5 : tensor<2xf32>
  }) : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// expected-error @below {{its number of scan inputs does not fit its operands}}
func.func @no_unroll_scan__no_sequence(%0: tensor<2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Scan"(%0) <{num_scan_inputs = 0 : si64}> ({
  ^bb0(%2: tensor<2xf32>):
    %3 = "onnx.Sin"(%2) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %3 : tensor<2xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "num_scan_inputs"}, {name = "body"}]}>, onnx.names = ["y"]} : (tensor<2xf32>) -> tensor<2xf32>
  onnx.Return %1 : tensor<2xf32>
}

// -----

// expected-error @below {{onnx-opt has no replacement for it}}
func.func @no_unroll_scan__batched(%0: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> attributes {onnx.opsets = {ai.onnx = 8}} {
  %1 = "onnx.NoValue"() {value} : () -> none
  %2 = "onnx.ScanV8"(%1, %0) <{num_scan_inputs = 1 : si64}> ({
  ^bb0(%3: tensor<2xf32>):
    %4 = "onnx.Sin"(%3) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %4 : tensor<2xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "num_scan_inputs"}, {name = "body"}]}>, onnx.names = ["y"]} : (none, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  onnx.Return %2 : tensor<1x3x2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime fails on an empty sequence.
// CHECK-LABEL: @unroll_scan__empty(
// CHECK: onnx.Return %0
func.func @unroll_scan__empty(%0: tensor<2xf32>, %1: tensor<0x2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Scan"(%0, %1) <{num_scan_inputs = 1 : si64}> ({
  ^bb0(%3: tensor<2xf32>, %4: tensor<2xf32>):
    %5 = "onnx.Add"(%3, %4) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %5 : tensor<2xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "num_scan_inputs"}, {name = "body"}]}>, onnx.names = ["y"]} : (tensor<2xf32>, tensor<0x2xf32>) -> tensor<2xf32>
  onnx.Return %2 : tensor<2xf32>
}

// -----

// expected-error @below {{give the model's inputs fixed shapes}}
func.func @no_unroll_scan__dynamic_length(%0: tensor<?x2xf32>) -> tensor<?x2xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = "onnx.Scan"(%0) <{num_scan_inputs = 1 : si64}> ({
  ^bb0(%2: tensor<2xf32>):
    %3 = "onnx.Sin"(%2) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %3 : tensor<2xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "num_scan_inputs"}, {name = "body"}]}>, onnx.names = ["y"], onnx.dim_params = ["0:N"]} : (tensor<?x2xf32>) -> tensor<?x2xf32>
  onnx.Return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @unroll_loop(
// CHECK: "onnx.Sin"
// CHECK: "onnx.Sin"
// CHECK: "onnx.Sin"
func.func @unroll_loop(%0: tensor<2xf32>) -> tensor<2xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %1 = onnx.Constant dense<3> : tensor<i64>
  %2 = "onnx.NoValue"() {value} : () -> none
  %3 = "onnx.Loop"(%1, %2, %0) ({
  ^bb0(%4: tensor<i64>, %5: tensor<i1>, %6: tensor<2xf32>):
    %7 = "onnx.Identity"(%5) : (tensor<i1>) -> tensor<i1>
    %8 = "onnx.Sin"(%6) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %7, %8 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, none, tensor<2xf32>) -> tensor<2xf32>
  onnx.Return %3 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @unroll_loop__computed_condition(
// CHECK: onnx.Sin
// CHECK: onnx.Sin
// CHECK-NOT: onnx.Sin
func.func @unroll_loop__computed_condition(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<1> : tensor<i64>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.Loop"(%3, %1, %0) ({
  ^bb0(%5: tensor<i64>, %6: tensor<i1>, %7: tensor<2xf32>):
    %8 = "onnx.Less"(%5, %2) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    %9 = "onnx.Sin"(%7) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %8, %9 : tensor<i1>, tensor<2xf32>
  }) : (none, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @unroll_loop__limit_before_condition(
// CHECK: onnx.Sin
// CHECK-NOT: onnx.Sin
func.func @unroll_loop__limit_before_condition(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<1> : tensor<i64>
  %3 = "onnx.Loop"(%2, %1, %0) ({
  ^bb0(%4: tensor<i64>, %5: tensor<i1>, %6: tensor<2xf32>):
    %7 = "onnx.Less"(%4, %2) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    %8 = "onnx.Sin"(%6) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %7, %8 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @unroll_loop__constant_in_body(
// CHECK: dense<[5.0
// CHECK-NOT: dense<[5.0
func.func @unroll_loop__constant_in_body(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<2> : tensor<i64>
  %3 = "onnx.Loop"(%2, %1, %0) ({
  ^bb0(%4: tensor<i64>, %5: tensor<i1>, %6: tensor<2xf32>):
    %7 = onnx.Constant dense<[5.0, 7.0]> : tensor<2xf32>
    %8 = "onnx.Mul"(%6, %7) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %5, %8 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// expected-error @below {{its trip count is not constant}}
func.func @no_unroll_loop__computed_limit(%0: tensor<2xf32>, %1: tensor<i64>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = onnx.Constant dense<true> : tensor<i1>
  %3 = "onnx.Loop"(%1, %2, %0) ({
  ^bb0(%4: tensor<i64>, %5: tensor<i1>, %6: tensor<2xf32>):
    %7 = "onnx.Sin"(%6) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %5, %7 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// expected-error @below {{its trip count is not constant}}
func.func @no_unroll_loop__no_condition_operand(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<3> : tensor<i64>
  %2 = onnx.Constant dense<1> : tensor<i64>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.Loop"(%1, %3, %0) ({
  ^bb0(%5: tensor<i64>, %6: tensor<i1>, %7: tensor<2xf32>):
    %8 = "onnx.Less"(%5, %2) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    %9 = "onnx.Sin"(%7) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %8, %9 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, none, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// expected-error @below {{its condition still holds after 256 trips}}
func.func @no_unroll_loop__long_condition(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<256> : tensor<i64>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.Loop"(%3, %1, %0) ({
  ^bb0(%5: tensor<i64>, %6: tensor<i1>, %7: tensor<2xf32>):
    %8 = "onnx.Less"(%5, %2) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    onnx.Yield %8, %7 : tensor<i1>, tensor<2xf32>
  }) : (none, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// expected-error @below {{its body has a random or unknown op}}
func.func @no_unroll_loop__random(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<2> : tensor<i64>
  %3 = "onnx.Loop"(%2, %1, %0) ({
  ^bb0(%4: tensor<i64>, %5: tensor<i1>, %6: tensor<2xf32>):
    %7 = "onnx.RandomNormalLike"(%6) <{seed = 1.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %5, %7 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: The body yields another type than it takes.
// CHECK-LABEL: @unroll_loop__optional(
// CHECK: onnx.Optional"(%0)
// CHECK: onnx.Neg
// CHECK: onnx.Optional"
// CHECK: onnx.Neg
func.func @unroll_loop__optional(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 16}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<2> : tensor<i64>
  %3 = "onnx.Optional"(%0) : (tensor<2xf32>) -> !onnx.Opt<tensor<*xf32>>
  %4 = "onnx.Loop"(%2, %1, %3) ({
  ^bb0(%5: tensor<i64>, %6: tensor<i1>, %7: !onnx.Opt<tensor<2xf32>>):
    %8 = "onnx.OptionalGetElement"(%7) : (!onnx.Opt<tensor<2xf32>>) -> tensor<*xf32>
    %9 = "onnx.Neg"(%8) : (tensor<*xf32>) -> tensor<2xf32>
    onnx.Yield %6, %9 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, !onnx.Opt<tensor<*xf32>>) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @unroll_loop__longest_condition(
// CHECK: onnx.Return %0
func.func @unroll_loop__longest_condition(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<255> : tensor<i64>
  %3 = "onnx.NoValue"() {value} : () -> none
  %4 = "onnx.Loop"(%3, %1, %0) ({
  ^bb0(%5: tensor<i64>, %6: tensor<i1>, %7: tensor<2xf32>):
    %8 = "onnx.Less"(%5, %2) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    onnx.Yield %8, %7 : tensor<i1>, tensor<2xf32>
  }) : (none, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %4 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @unroll_loop__limit_before_carried_condition(
// CHECK: onnx.Sin
// CHECK: onnx.Sin
// CHECK-NOT: onnx.Sin
func.func @unroll_loop__limit_before_carried_condition(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<2> : tensor<i64>
  %3 = onnx.Constant dense<5> : tensor<i64>
  %4, %5 = "onnx.Loop"(%2, %1, %2, %0) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<i64>, %9: tensor<2xf32>):
    %10 = "onnx.Add"(%8, %8) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    %11 = "onnx.Greater"(%10, %6) : (tensor<i64>, tensor<i64>) -> tensor<i1>
    %12 = "onnx.Sin"(%9) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %11, %10, %12 : tensor<i1>, tensor<i64>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<i64>, tensor<2xf32>) -> (tensor<*xi64>, tensor<*xf32>)
  onnx.Return %5 : tensor<*xf32>
}

// -----

// expected-error @below {{unrolling 1000000000 steps would make about}}
func.func @no_unroll_loop__too_many_trips(%0: tensor<2xf32>) -> tensor<*xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<true> : tensor<i1>
  %2 = onnx.Constant dense<1000000000> : tensor<i64>
  %3 = "onnx.Loop"(%2, %1, %0) ({
  ^bb0(%4: tensor<i64>, %5: tensor<i1>, %6: tensor<2xf32>):
    %7 = "onnx.Sin"(%6) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %5, %7 : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  onnx.Return %3 : tensor<*xf32>
}

// -----

// CHECK-LABEL: @no_count_indices_from_front__in_opset(
// CHECK: onnx.Slice
func.func @no_count_indices_from_front__in_opset(%0: tensor<?xf32>) -> tensor<1xf32> attributes {onnx.opsets = {ai.onnx = 21}} {
  %1 = onnx.Constant dense<-1> : tensor<1xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1xf32>
  onnx.Return %2 : tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_count_indices_from_front__decomposed(
// CHECK: onnx.Slice
func.func @no_count_indices_from_front__decomposed(%0: tensor<?xf32>) -> tensor<1xf32> attributes {onnx.opsets = {ai.onnx = 10}} {
  %1 = onnx.Constant dense<1> : tensor<1xi64>
  %2 = "onnx.Gather"(%0, %1) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1xf32>
  onnx.Return %2 : tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_count_indices_from_front__new_opset(
// CHECK: "onnx.Slice"
func.func @no_count_indices_from_front__new_opset(%x: tensor<3x4xf32>) -> (tensor<1x4xf32>) attributes {onnx.opsets = {ai.onnx = 13}} {
  %i = onnx.Constant dense<-1> : tensor<1xi64>
  %y = "onnx.Gather"(%x, %i) : (tensor<3x4xf32>, tensor<1xi64>) -> tensor<1x4xf32>
  onnx.Return %y : tensor<1x4xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime needs the rank of a scan output.
// CHECK-LABEL: @unroll_scan__unused_rows_of_unknown_rank(
// CHECK-NOT: onnx.Scan
func.func @unroll_scan__unused_rows_of_unknown_rank(%x: tensor<2xf32>, %e: tensor<3x2xf32>, %k: tensor<?xi64>) -> (tensor<2xf32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %one = onnx.Constant dense<1> : tensor<i64>
  %ones = "onnx.Clip"(%k, %one, %one) : (tensor<?xi64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %y, %rows = "onnx.Scan"(%x, %e) <{num_scan_inputs = 1, scan_output_axes = [-1]}> ({
  ^bb0(%0: tensor<2xf32>, %1: tensor<2xf32>):
    %next = "onnx.Add"(%0, %1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %out = "onnx.Expand"(%1, %ones) : (tensor<2xf32>, tensor<?xi64>) -> tensor<*xf32>
    onnx.Yield %next, %out : tensor<2xf32>, tensor<*xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "num_scan_inputs"}, {name = "scan_output_axes"}, {name = "body"}]}>} : (tensor<2xf32>, tensor<3x2xf32>) -> (tensor<2xf32>, tensor<*xf32>)
  onnx.Return %y : tensor<2xf32>
}
