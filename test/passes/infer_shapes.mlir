// RUN: onnx-opt --infer-shapes --split-input-file %s | filecheck %s
// RUN: %same_outputs --infer-shapes %s

// CHECK-LABEL: @sums_and_products(
// CHECK: "onnx.Concat"{{.*}}"0:B,1:S + P"{{.*}} -> tensor<?x?x4xf32>
// CHECK: "onnx.Reshape"{{.*}}"0:B*S + B*P"{{.*}} -> tensor<?x4xf32>
func.func @sums_and_products(%x: tensor<?x?x4xf32> {onnx.dim_params = "0:B,1:S"}, %past: tensor<?x?x4xf32> {onnx.dim_params = "0:B,1:P"}) -> tensor<?x4xf32> {
  %t = onnx.Constant dense<[-1, 4]> : tensor<2xi64>
  %c = "onnx.Concat"(%past, %x) <{axis = 1 : si64}> : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<*xf32>
  %r = "onnx.Reshape"(%c, %t) : (tensor<*xf32>, tensor<2xi64>) -> tensor<*xf32>
  %y = "onnx.Neg"(%r) : (tensor<*xf32>) -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// -----

// CHECK-LABEL: @floor_division(
// CHECK: "onnx.Conv"{{.*}}"2:(N + 1)//2"
// CHECK: "onnx.Conv"{{.*}}"2:(N + 3)//4"
func.func @floor_division(%x: tensor<1x1x?xf32> {onnx.dim_params = "2:N"}, %w: tensor<1x1x3xf32>) -> tensor<1x1x?xf32> {
  %a = "onnx.Conv"(%x, %w) <{strides = [2], pads = [1, 1]}> : (tensor<1x1x?xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  %b = "onnx.Conv"(%a, %w) <{strides = [2], pads = [1, 1]}> : (tensor<*xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  %y = "onnx.Neg"(%b) : (tensor<*xf32>) -> tensor<1x1x?xf32>
  return %y : tensor<1x1x?xf32>
}

// -----

// CHECK-LABEL: @a_slice_is_clamped(
// CHECK: "onnx.Slice"{{.*}}"0:min(3, N)"
func.func @a_slice_is_clamped(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?xf32> {
  %z = onnx.Constant dense<0> : tensor<1xi64>
  %k = onnx.Constant dense<3> : tensor<1xi64>
  %s = "onnx.Slice"(%x, %z, %k) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xf32>
  %y = "onnx.Neg"(%s) : (tensor<*xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @matmul_teaches_an_equality(
// CHECK: "onnx.Exp"{{.*}} -> tensor<?x4xf32>
func.func @matmul_teaches_an_equality(%x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:K"}, %w: tensor<4x2xf32>) -> (tensor<?x2xf32>, tensor<?x?xf32>) {
  %e = "onnx.Exp"(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %y = "onnx.MatMul"(%x, %w) : (tensor<?x?xf32>, tensor<4x2xf32>) -> tensor<?x2xf32>
  return %y, %e : tensor<?x2xf32>, tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @a_branch_teaches_nothing_outside(
// CHECK: "onnx.Exp"{{.*}}"0:N,1:K"{{.*}} -> tensor<?x?xf32>
func.func @a_branch_teaches_nothing_outside(%c: tensor<i1>, %x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:K"}, %w: tensor<4x2xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %y = "onnx.If"(%c) ({
    %p = "onnx.MatMul"(%x, %w) : (tensor<?x?xf32>, tensor<4x2xf32>) -> tensor<?x?xf32>
    onnx.Yield %p : tensor<?x?xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
    onnx.Yield %q : tensor<?x?xf32>
  }) : (tensor<i1>) -> tensor<?x?xf32>
  %e = "onnx.Exp"(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y, %e : tensor<?x?xf32>, tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @broadcasting_teaches_no_equality(
// CHECK: "onnx.Add"{{.*}}"0:broadcast(N, M)"
func.func @broadcasting_teaches_no_equality(%x: tensor<?xf32> {onnx.dim_params = "0:N"}, %z: tensor<?xf32> {onnx.dim_params = "0:M"}) -> tensor<?xf32> {
  %a = "onnx.Add"(%x, %z) : (tensor<?xf32>, tensor<?xf32>) -> tensor<*xf32>
  %y = "onnx.Neg"(%a) : (tensor<*xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @a_size_that_depends_on_data(
// CHECK-SAME: -> tensor<1x?xi64>
func.func @a_size_that_depends_on_data(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?x?xi64> {
  %y = "onnx.NonZero"(%x) : (tensor<?xf32>) -> tensor<?x?xi64>
  return %y : tensor<?x?xi64>
}

// -----

// CHECK-LABEL: @a_stale_declaration(
// CHECK: "onnx.Exp"{{.*}} -> tensor<?x3xf32>
func.func @a_stale_declaration(%x: tensor<?x3xf32> {onnx.dim_params = "0:N"}) -> tensor<?x3xf32> {
  %e = "onnx.Exp"(%x) : (tensor<?x3xf32>) -> tensor<1x3xf32>
  %y = "onnx.Neg"(%e) : (tensor<1x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op.
// CHECK-LABEL: @only_the_rank_of_an_unknown_op_is_believed(
// CHECK: "onnx.Neg"{{.*}} -> tensor<?x?xf32>
func.func @only_the_rank_of_an_unknown_op_is_believed(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<?x?xf32> {
  %e = "onnx.Custom"(%x) <{function_name = "Op", domain_name = "v"}> : (tensor<?xf32>) -> tensor<2x5xf32>
  %y = "onnx.Neg"(%e) : (tensor<2x5xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @by_onnx_own_inference(
// CHECK: "onnx.DepthToSpace"{{.*}}"0:N"{{.*}} -> tensor<?x1x4x4xf32>
func.func @by_onnx_own_inference(%x: tensor<?x4x2x2xf32> {onnx.dim_params = "0:N"}) -> tensor<?x?x?x?xf32> {
  %d = "onnx.DepthToSpace"(%x) <{blocksize = 2 : si64}> : (tensor<?x4x2x2xf32>) -> tensor<*xf32>
  %y = "onnx.Neg"(%d) : (tensor<*xf32>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// ONNX's own inference takes the size of a head for 0 here.
// CHECK-LABEL: @numbers_computed_from_names(
// CHECK: "onnx.Attention"{{.*}} -> tensor<2x4x?xf32>
func.func @numbers_computed_from_names(%q: tensor<2x4x?xf32> {onnx.dim_params = "2:D"}) -> tensor<2x4x?xf32> attributes {onnx.opsets = {ai.onnx = 23}} {
  %a = "onnx.Attention"(%q, %q, %q) <{q_num_heads = 2 : si64, kv_num_heads = 2 : si64}> : (tensor<2x4x?xf32>, tensor<2x4x?xf32>, tensor<2x4x?xf32>) -> tensor<*xf32>
  %y = "onnx.Neg"(%a) : (tensor<*xf32>) -> tensor<2x4x?xf32>
  return %y : tensor<2x4x?xf32>
}

// -----

// CHECK-LABEL: @scales_in_a_column(
// CHECK: "onnx.Resize"{{.*}} -> tensor<1x1x4x4xf32>
func.func @scales_in_a_column(%x: tensor<1x1x2x2xf32>) -> tensor<*xf32> {
  %none = "onnx.NoValue"() {value} : () -> none
  %s = onnx.Constant dense<[[1.0], [1.0], [2.0], [2.0]]> : tensor<4x1xf32>
  %y = "onnx.Resize"(%x, %none, %s) : (tensor<1x1x2x2xf32>, none, tensor<4x1xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @rows_keep_their_declared_sizes(
// CHECK: onnx.Yield {{.*}} : tensor<i1>, tensor<2xf32>
func.func @rows_keep_their_declared_sizes(%n: tensor<i64>, %x: tensor<?xf32>) -> tensor<?x?xf32> {
  %yes = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%n, %yes) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>):
    %row = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<2xf32>
    onnx.Yield %go, %row : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// The Reshape teaches the size of %n after the branch was visited.
// CHECK-LABEL: @a_copy_is_declared_like_its_source(
// CHECK: "onnx.Identity"{{.*}} : (tensor<4xf32>) -> tensor<4xf32>
func.func @a_copy_is_declared_like_its_source(%c: tensor<i1>, %x: tensor<?xf32>) -> (tensor<?xf32>, tensor<2x2xf32>) {
  %n = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Identity"(%n) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Sin"(%n) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %s = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %z = "onnx.Reshape"(%n, %s) : (tensor<?xf32>, tensor<2xi64>) -> tensor<2x2xf32>
  return %y, %z : tensor<?xf32>, tensor<2x2xf32>
}

// -----

// The keys have 3 heads, so the queries have 9 unless an input is empty. Nothing confirms the 5.
// CHECK-LABEL: @declared_number_of_heads(
// CHECK: "onnx.Reshape"(%q,{{.*}} -> tensor<?x9x2xf32>
// CHECK: "onnx.Reshape"(%z,{{.*}} -> tensor<?x?x2xf32>
func.func @declared_number_of_heads(%q: tensor<?x18xf32>, %z: tensor<?x18xf32>, %w: tensor<18x6xf32>, %past: tensor<?x3x2xf32>) -> (tensor<?x?x2xf32>, tensor<?x?x2xf32>, tensor<?x3x4xf32>) {
  %heads = onnx.Constant dense<[-1, 2]> : tensor<2xi64>
  %batch = "onnx.Shape"(%past) <{end = 1}> : (tensor<?x3x2xf32>) -> tensor<1xi64>
  %t = "onnx.Concat"(%batch, %heads) <{axis = 0}> : (tensor<1xi64>, tensor<2xi64>) -> tensor<3xi64>
  %k = "onnx.MatMul"(%q, %w) : (tensor<?x18xf32>, tensor<18x6xf32>) -> tensor<?x6xf32>
  %a = "onnx.Reshape"(%q, %t) <{allowzero = 1}> : (tensor<?x18xf32>, tensor<3xi64>) -> tensor<?x9x2xf32>
  %b = "onnx.Reshape"(%z, %t) <{allowzero = 1}> : (tensor<?x18xf32>, tensor<3xi64>) -> tensor<?x5x2xf32>
  %c = "onnx.Reshape"(%k, %t) <{allowzero = 1}> : (tensor<?x6xf32>, tensor<3xi64>) -> tensor<?x3x2xf32>
  %x = "onnx.Neg"(%a) : (tensor<?x9x2xf32>) -> tensor<?x?x2xf32>
  %y = "onnx.Neg"(%b) : (tensor<?x5x2xf32>) -> tensor<?x?x2xf32>
  %present = "onnx.Concat"(%past, %c) <{axis = 2}> : (tensor<?x3x2xf32>, tensor<?x3x2xf32>) -> tensor<?x3x4xf32>
  return %x, %y, %present : tensor<?x?x2xf32>, tensor<?x?x2xf32>, tensor<?x3x4xf32>
}

// -----

// Only a value in the body keeps the sizes that it is declared with as a row.
// CHECK-LABEL: @stale_row_from_outside(
// CHECK: "onnx.Exp"{{.*}} -> tensor<?xf32>
func.func @stale_row_from_outside(%x: tensor<?xf32>) -> tensor<3x?xf32> {
  %n = onnx.Constant dense<3> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %row = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<2xf32>
  %y = "onnx.Loop"(%n, %c) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>):
    onnx.Yield %go, %row : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>) -> tensor<3x?xf32>
  return %y : tensor<3x?xf32>
}
