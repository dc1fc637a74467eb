// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @equal_sizes_are_computed_once(
// CHECK-NOT: MatMul
// CHECK: "onnx.Range"(%zero, %n, %one)
// CHECK: "onnx.Range"(%zero, %n, %one)
func.func @equal_sizes_are_computed_once(%x: tensor<?x?x4xf32> {onnx.dim_params = "0:B,1:S"}, %w: tensor<4x4xf32>) -> (tensor<?xi64>, tensor<?xi64>) {
  %zero = onnx.Constant dense<0> : tensor<i64>
  %one = onnx.Constant dense<1> : tensor<i64>
  %s = "onnx.Shape"(%x) : (tensor<?x?x4xf32>) -> tensor<3xi64>
  %n = "onnx.Gather"(%s, %one) : (tensor<3xi64>, tensor<i64>) -> tensor<i64>
  %p = "onnx.Range"(%zero, %n, %one) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %m = "onnx.MatMul"(%x, %w) : (tensor<?x?x4xf32>, tensor<4x4xf32>) -> tensor<?x?x4xf32>
  %t = "onnx.Transpose"(%m) <{perm = [1, 0, 2]}> : (tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %u = "onnx.Shape"(%t) : (tensor<?x?x4xf32>) -> tensor<3xi64>
  %k = "onnx.Gather"(%u, %zero) : (tensor<3xi64>, tensor<i64>) -> tensor<i64>
  %q = "onnx.Range"(%zero, %k, %one) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  return %p, %q : tensor<?xi64>, tensor<?xi64>
}

// -----

// CHECK-LABEL: @a_size_is_never_negative(
// CHECK-NEXT: dense<false>
// CHECK-NEXT: Return
func.func @a_size_is_never_negative(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<1xi1> {
  %m = onnx.Constant dense<-1> : tensor<i64>
  %s = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %y = "onnx.Equal"(%s, %m) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi1>
  return %y : tensor<1xi1>
}

// -----

// CHECK-LABEL: @a_difference_may_be_negative(
// CHECK: "onnx.Abs"
func.func @a_difference_may_be_negative(%x: tensor<?xf32> {onnx.dim_params = "0:N"}) -> tensor<1xi64> {
  %k = onnx.Constant dense<5> : tensor<i64>
  %s = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %d = "onnx.Sub"(%s, %k) : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  %y = "onnx.Abs"(%d) : (tensor<1xi64>) -> tensor<1xi64>
  return %y : tensor<1xi64>
}

// -----

// CHECK-LABEL: @data_may_overflow(
// CHECK: "onnx.Greater"
func.func @data_may_overflow(%n: tensor<i64>) -> tensor<i1> {
  %one = onnx.Constant dense<1> : tensor<i64>
  %s = "onnx.Add"(%n, %one) : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %y = "onnx.Greater"(%s, %n) : (tensor<i64>, tensor<i64>) -> tensor<i1>
  return %y : tensor<i1>
}

// -----

// CHECK-LABEL: @branch_assumes_a_zero_divisor(
// CHECK: onnx.Div
func.func @branch_assumes_a_zero_divisor(%x: tensor<?xf32>, %w: tensor<?xf32>) -> tensor<1xi64> {
  %zero = onnx.Constant dense<0> : tensor<1xi64>
  %n = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %m = "onnx.Shape"(%w) : (tensor<?xf32>) -> tensor<1xi64>
  %q = "onnx.Div"(%n, %m) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %c = "onnx.Equal"(%m, %zero) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi1>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Add"(%q, %n) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
    onnx.Yield %p : tensor<1xi64>
  }, {
    %r = "onnx.Neg"(%q) : (tensor<1xi64>) -> tensor<1xi64>
    onnx.Yield %r : tensor<1xi64>
  }) : (tensor<1xi1>) -> tensor<1xi64>
  return %y : tensor<1xi64>
}

// -----

// CHECK-LABEL: @a_clamped_input_may_still_copy_a_size(
// CHECK: "onnx.Reshape"
// CHECK: "onnx.Shape"
func.func @a_clamped_input_may_still_copy_a_size(%x: tensor<2x1xf32>, %t: tensor<2xi64>) -> tensor<2xi64> {
  %zero = onnx.Constant dense<0> : tensor<i64>
  %m = "onnx.Max"(%t, %zero) : (tensor<2xi64>, tensor<i64>) -> tensor<2xi64>
  %r = "onnx.Reshape"(%x, %m) : (tensor<2x1xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %y = "onnx.Shape"(%r) : (tensor<?x?xf32>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}
