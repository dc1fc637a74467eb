// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @inline_constant_if(
// CHECK-NEXT: "onnx.Neg"(%x) {onnx.names = ["minus"], onnx_node_name = "neg"}
// CHECK-NEXT: "onnx.Abs"(%x)
// CHECK-NEXT: onnx.Return
func.func @inline_constant_if(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c = onnx.Constant dense<true> : tensor<i1>
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) {onnx.names = ["minus"], onnx_node_name = "neg"} : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p, %q : tensor<?xf32>, tensor<?xf32>
  }, {
    %r = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r, %s : tensor<?xf32>, tensor<?xf32>
  }) : (tensor<i1>) -> (tensor<?xf32>, tensor<?xf32>)
  return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @inline_constant_if__ranks_differ(
// CHECK-NOT: onnx.If
// CHECK: "onnx.Squeeze"(%x, {{.*}} -> tensor<?x4xf32>
// CHECK-NEXT: onnx.Return
func.func @inline_constant_if__ranks_differ(%x: tensor<?x4x1xf32>) -> tensor<*xf32> {
  %one = onnx.Constant dense<[1]> : tensor<1xi64>
  %last = onnx.Constant dense<[-1]> : tensor<1xi64>
  %s = "onnx.Shape"(%x) : (tensor<?x4x1xf32>) -> tensor<3xi64>
  %n = "onnx.Gather"(%s, %last) : (tensor<3xi64>, tensor<1xi64>) -> tensor<1xi64>
  %c = "onnx.Equal"(%n, %one) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi1>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Squeeze"(%x, %last) : (tensor<?x4x1xf32>, tensor<1xi64>) -> tensor<?x4xf32>
    onnx.Yield %p : tensor<?x4xf32>
  }, {
    %q = "onnx.Identity"(%x) : (tensor<?x4x1xf32>) -> tensor<?x4x1xf32>
    onnx.Yield %q : tensor<?x4x1xf32>
  }) : (tensor<1xi1>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @inline_constant_if__unknown_op(
// CHECK-NEXT: onnx.Custom
// CHECK-NEXT: onnx.Return
func.func @inline_constant_if__unknown_op(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = onnx.Constant dense<[false]> : tensor<1xi1>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Custom"(%x) {function_name = "Log", domain_name = "mine"} : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<1xi1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @inline_constant_if__own_condition(
// CHECK-NEXT: "onnx.If"(%c)
// CHECK-NEXT: "onnx.Neg"(%x)
// CHECK-NEXT: onnx.Yield
// CHECK-NEXT: }, {
// CHECK-NEXT: "onnx.Relu"(%x)
func.func @inline_constant_if__own_condition(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %z = "onnx.If"(%c) ({
      %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
      onnx.Yield %p : tensor<?xf32>
    }, {
      %q = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
      onnx.Yield %q : tensor<?xf32>
    }) : (tensor<i1>) -> tensor<?xf32>
    onnx.Yield %z : tensor<?xf32>
  }, {
    %r = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_inline_constant_if__input(
// CHECK: onnx.If
func.func @no_inline_constant_if__input(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: runtimes refuse to load a branch that they can tell will fail
// CHECK-LABEL: @drop_failing_branch(
// CHECK-NEXT: "onnx.Neg"(%x)
// CHECK-NEXT: onnx.Return
func.func @drop_failing_branch(%c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<3xf32>) -> tensor<2xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Add"(%x, %w) : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_drop_failing_branch__only_for_some_sizes(
// CHECK: onnx.If
func.func @no_drop_failing_branch__only_for_some_sizes(%c: tensor<i1>, %x: tensor<?xf32>, %w: tensor<3xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Add"(%x, %w) : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_branch_of_wrong_rank(
// CHECK-NOT: onnx.If
// CHECK: onnx.Squeeze
// CHECK-NEXT: onnx.RNN
func.func @drop_branch_of_wrong_rank(%x: tensor<2x1x3x?xf32>, %w: tensor<1x2x3xf32>, %r: tensor<1x2x2xf32>) -> tensor<2x1x1x2xf32> {
  %one = onnx.Constant dense<[1]> : tensor<1xi64>
  %last = onnx.Constant dense<[-1]> : tensor<1xi64>
  %n = "onnx.Shape"(%x) {start = 3} : (tensor<2x1x3x?xf32>) -> tensor<1xi64>
  %c = "onnx.Equal"(%n, %one) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi1>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Squeeze"(%x, %last) : (tensor<2x1x3x?xf32>, tensor<1xi64>) -> tensor<*xf32>
    onnx.Yield %p : tensor<*xf32>
  }, {
    %q = "onnx.Identity"(%x) : (tensor<2x1x3x?xf32>) -> tensor<*xf32>
    onnx.Yield %q : tensor<*xf32>
  }) : (tensor<1xi1>) -> tensor<*xf32>
  %z = "onnx.RNN"(%y, %w, %r) {hidden_size = 2} : (tensor<*xf32>, tensor<1x2x3xf32>, tensor<1x2x2xf32>) -> tensor<2x1x1x2xf32>
  return %z : tensor<2x1x1x2xf32>
}

// -----

// CHECK-LABEL: @no_drop_branch_of_wrong_rank__both_fit(
// CHECK: onnx.If
func.func @no_drop_branch_of_wrong_rank__both_fit(%x: tensor<3x?xf32>) -> tensor<f32> {
  %one = onnx.Constant dense<[1]> : tensor<1xi64>
  %n = "onnx.Shape"(%x) {start = 1} : (tensor<3x?xf32>) -> tensor<1xi64>
  %c = "onnx.Equal"(%n, %one) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi1>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Squeeze"(%x, %one) : (tensor<3x?xf32>, tensor<1xi64>) -> tensor<*xf32>
    onnx.Yield %p : tensor<*xf32>
  }, {
    %q = "onnx.Neg"(%x) : (tensor<3x?xf32>) -> tensor<*xf32>
    onnx.Yield %q : tensor<*xf32>
  }) : (tensor<1xi1>) -> tensor<*xf32>
  %z = "onnx.ReduceSum"(%y) {keepdims = 0} : (tensor<*xf32>) -> tensor<f32>
  return %z : tensor<f32>
}

// -----

// CHECK-LABEL: @no_drop_branch_of_wrong_rank__same_rank(
// CHECK: onnx.If
func.func @no_drop_branch_of_wrong_rank__same_rank(%c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<3xf32>) -> tensor<3xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Neg"(%w) : (tensor<3xf32>) -> tensor<3xf32>
    onnx.Yield %q : tensor<3xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %z = "onnx.Add"(%y, %w) : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %z : tensor<3xf32>
}

// -----

// CHECK-LABEL: @drop_unused_if_results(
// CHECK-NEXT: onnx.If
// CHECK-NEXT: onnx.Abs
// CHECK-NEXT: onnx.Yield
// CHECK-NEXT: }, {
// CHECK-NEXT: onnx.Relu
// CHECK-NEXT: onnx.Yield
func.func @drop_unused_if_results(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p, %q : tensor<?xf32>, tensor<?xf32>
  }, {
    %r = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r, %s : tensor<?xf32>, tensor<?xf32>
  }) : (tensor<i1>) -> (tensor<?xf32>, tensor<?xf32>)
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_unused_if_results__all_used(
// CHECK: %y, %z = "onnx.If"
func.func @no_drop_unused_if_results__all_used(%c: tensor<i1>, %x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p, %q : tensor<?xf32>, tensor<?xf32>
  }, {
    %r = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r, %s : tensor<?xf32>, tensor<?xf32>
  }) : (tensor<i1>) -> (tensor<?xf32>, tensor<?xf32>)
  return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @drop_unused_if_results__unknown_op_without_results(
// CHECK: %y = "onnx.If"
// CHECK-NEXT: onnx.Custom
func.func @drop_unused_if_results__unknown_op_without_results(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %y, %z = "onnx.If"(%c) ({
    "onnx.Custom"(%x) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> ()
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p, %q : tensor<2xf32>, tensor<2xf32>
  }, {
    %r = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %s = "onnx.Relu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %r, %s : tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i1>) -> (tensor<2xf32>, tensor<2xf32>)
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @forward_common_results(
// CHECK-NOT: onnx.Identity
// CHECK: "onnx.Add"(%x, %z)
func.func @forward_common_results(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Identity"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p, %q : tensor<?xf32>, tensor<?xf32>
  }, {
    %r = "onnx.Identity"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Relu"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r, %s : tensor<?xf32>, tensor<?xf32>
  }) : (tensor<i1>) -> (tensor<?xf32>, tensor<?xf32>)
  %sum = "onnx.Add"(%y, %z) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %sum : tensor<?xf32>
}

// -----

// CHECK-LABEL: @forward_common_results__condition(
// CHECK-NEXT: "onnx.Where"(%c, %x, %w)
func.func @forward_common_results__condition(%c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<2xf32> {
  %y = "onnx.If"(%c) ({
    %p = onnx.Constant dense<true> : tensor<i1>
    onnx.Yield %p : tensor<i1>
  }, {
    %q = onnx.Constant dense<false> : tensor<i1>
    onnx.Yield %q : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  %z = "onnx.Where"(%y, %x, %w) : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_forward_common_results__condition_of_other_rank(
// CHECK: onnx.If
func.func @no_forward_common_results__condition_of_other_rank(%c: tensor<1xi1>) -> tensor<i1> {
  %y = "onnx.If"(%c) ({
    %p = onnx.Constant dense<true> : tensor<i1>
    onnx.Yield %p : tensor<i1>
  }, {
    %q = onnx.Constant dense<false> : tensor<i1>
    onnx.Yield %q : tensor<i1>
  }) : (tensor<1xi1>) -> tensor<i1>
  return %y : tensor<i1>
}

// -----

// CHECK-LABEL: @no_forward_common_results__one_branch_is_no_constant(
// CHECK: %y, %z = "onnx.If"
func.func @no_forward_common_results__one_branch_is_no_constant(%c: tensor<i1>, %d: tensor<i1>) -> (tensor<i1>, tensor<i1>) {
  %y, %z = "onnx.If"(%c) ({
    %p = onnx.Constant dense<true> : tensor<i1>
    %q = "onnx.Not"(%d) : (tensor<i1>) -> tensor<i1>
    onnx.Yield %p, %q : tensor<i1>, tensor<i1>
  }, {
    %r = "onnx.Not"(%d) : (tensor<i1>) -> tensor<i1>
    %s = onnx.Constant dense<false> : tensor<i1>
    onnx.Yield %r, %s : tensor<i1>, tensor<i1>
  }) : (tensor<i1>) -> (tensor<i1>, tensor<i1>)
  return %y, %z : tensor<i1>, tensor<i1>
}

// -----

// CHECK-LABEL: @no_forward_common_results__negated_condition(
// CHECK: onnx.If
func.func @no_forward_common_results__negated_condition(%c: tensor<i1>) -> tensor<i1> {
  %y = "onnx.If"(%c) ({
    %p = onnx.Constant dense<false> : tensor<i1>
    onnx.Yield %p : tensor<i1>
  }, {
    %q = onnx.Constant dense<true> : tensor<i1>
    onnx.Yield %q : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  return %y : tensor<i1>
}

// -----

// CHECK-LABEL: @no_forward_common_results__condition_of_unknown_rank(
// CHECK: onnx.If
func.func @no_forward_common_results__condition_of_unknown_rank(%x: tensor<?xi1>) -> tensor<1xi1> {
  %c = "onnx.Squeeze"(%x) : (tensor<?xi1>) -> tensor<*xi1>
  %y = "onnx.If"(%c) ({
    %p = onnx.Constant dense<[true]> : tensor<1xi1>
    onnx.Yield %p : tensor<1xi1>
  }, {
    %q = onnx.Constant dense<[false]> : tensor<1xi1>
    onnx.Yield %q : tensor<1xi1>
  }) : (tensor<*xi1>) -> tensor<1xi1>
  return %y : tensor<1xi1>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @forward_common_results__unknown_op_stays(
// CHECK: %z = "onnx.If"
// CHECK-NEXT: onnx.Custom
func.func @forward_common_results__unknown_op_stays(%c: tensor<i1>, %x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Identity"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %q = "onnx.Custom"(%x) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p, %q : tensor<2xf32>, tensor<2xf32>
  }, {
    %r = "onnx.Identity"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %s = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %r, %s : tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i1>) -> (tensor<2xf32>, tensor<2xf32>)
  return %y, %z : tensor<2xf32>, tensor<2xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @no_forward_common_results__unknown_op_would_go(
// CHECK: onnx.If
// CHECK-NEXT: onnx.Custom
func.func @no_forward_common_results__unknown_op_would_go(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "onnx.If"(%c) ({
    %unused = "onnx.Custom"(%x) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> tensor<2xf32>
    %p = "onnx.Identity"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Identity"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @merge_equal_results(
// CHECK-NOT: onnx.Identity
// CHECK: "onnx.Mul"(%[[Y:.*]], %[[Y]])
func.func @merge_equal_results(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Identity"(%p) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p, %q : tensor<?xf32>, tensor<?xf32>
  }, {
    %r = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Identity"(%r) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r, %s : tensor<?xf32>, tensor<?xf32>
  }) : (tensor<i1>) -> (tensor<?xf32>, tensor<?xf32>)
  %product = "onnx.Mul"(%y, %z) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %product : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_merge_equal_results__in_one_branch(
// CHECK: %y, %z = "onnx.If"
func.func @no_merge_equal_results__in_one_branch(%c: tensor<i1>, %x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Identity"(%p) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p, %q : tensor<?xf32>, tensor<?xf32>
  }, {
    %r = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Sin"(%r) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r, %s : tensor<?xf32>, tensor<?xf32>
  }) : (tensor<i1>) -> (tensor<?xf32>, tensor<?xf32>)
  return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @hoist_common_ops(
// CHECK-NEXT: "onnx.Sin"(%x)
// CHECK-NEXT: onnx.If
// CHECK-NOT: onnx.Sin
func.func @hoist_common_ops(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Abs"(%p) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }, {
    %r = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Exp"(%r) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %s : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @hoist_common_ops__equal_branches(
// CHECK-NEXT: "onnx.Sin"(%x)
// CHECK-NEXT: onnx.Abs
// CHECK-NEXT: onnx.Return
func.func @hoist_common_ops__equal_branches(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %q = "onnx.Abs"(%p) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }, {
    %r = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Abs"(%r) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %s : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_hoist_common_ops__needs_identity(
// CHECK-NEXT: onnx.If
func.func @no_hoist_common_ops__needs_identity(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %r = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %s = "onnx.Exp"(%r) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %s : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_hoist_common_ops__other_captures(
// CHECK-NEXT: onnx.If
func.func @no_hoist_common_ops__other_captures(%c: tensor<i1>, %x: tensor<?xf32>, %w: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Sin"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Sin"(%w) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_hoist_common_ops__only_identities(
// CHECK-NEXT: onnx.If
func.func @no_hoist_common_ops__only_identities(%c: tensor<i1>, %x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %y, %z = "onnx.If"(%c) ({
    %p = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %q = "onnx.Identity"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p, %q : tensor<2xf32>, tensor<2xf32>
  }, {
    %r = "onnx.Identity"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %s = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %r, %s : tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i1>) -> (tensor<2xf32>, tensor<2xf32>)
  return %y, %z : tensor<2xf32>, tensor<2xf32>
}

// -----

// Runtimes fuse a DequantizeLinear with its reader, so each branch keeps its own, and its own weight.
// CHECK-LABEL: @no_hoist_common_ops__dequantized_weights(
// CHECK: onnx.If
// CHECK-COUNT-2: "onnx.DequantizeLinear"
func.func @no_hoist_common_ops__dequantized_weights(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %scale = onnx.Constant dense<0.5> : tensor<f32>
  %y = "onnx.If"(%c) ({
    %k = onnx.Constant dense<[1, 2]> : tensor<2xi8>
    %w = "onnx.DequantizeLinear"(%k, %scale) : (tensor<2xi8>, tensor<f32>) -> tensor<2xf32>
    %p = "onnx.Add"(%x, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %k = onnx.Constant dense<[1, 2]> : tensor<2xi8>
    %w = "onnx.DequantizeLinear"(%k, %scale) : (tensor<2xi8>, tensor<f32>) -> tensor<2xf32>
    %q = "onnx.Mul"(%x, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_hoist_common_ops__random(
// CHECK-NEXT: onnx.If
func.func @no_hoist_common_ops__random(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.RandomUniformLike"(%x) <{seed = 1.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.RandomUniformLike"(%x) <{seed = 1.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @swap_negated_if(
// CHECK-NEXT: "onnx.If"(%c)
// CHECK-NEXT: onnx.Exp
func.func @swap_negated_if(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %n = "onnx.Not"(%c) : (tensor<i1>) -> tensor<i1>
  %y = "onnx.If"(%n) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_swap_negated_if__other_logic(
// CHECK: onnx.If
// CHECK-NEXT: onnx.Neg
func.func @no_swap_negated_if__other_logic(%c: tensor<i1>, %d: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %n = "onnx.And"(%c, %d) : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %y = "onnx.If"(%n) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Exp"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_ifs(
// CHECK-NEXT: onnx.If
// CHECK-NEXT: onnx.Neg
// CHECK-NEXT: onnx.Sin
// CHECK-NOT: onnx.If
func.func @fuse_ifs(%c: tensor<i1>, %x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %z = "onnx.If"(%c) ({
    %r = "onnx.Sin"(%y) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r : tensor<?xf32>
  }, {
    %s = "onnx.Cos"(%y) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %s : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_fuse_ifs__needed_in_between(
// CHECK-COUNT-2: onnx.If
func.func @no_fuse_ifs__needed_in_between(%c: tensor<i1>, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %t = "onnx.Tanh"(%y) : (tensor<?xf32>) -> tensor<?xf32>
  %z = "onnx.If"(%c) ({
    %r = "onnx.Sin"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %r : tensor<?xf32>
  }, {
    %s = "onnx.Cos"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %s : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_ifs__before_one_that_cannot_join(
// CHECK-NEXT: onnx.If
// CHECK-NEXT: onnx.Neg
// CHECK-NEXT: onnx.Sin
func.func @fuse_ifs__before_one_that_cannot_join(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %w = "onnx.If"(%c) ({
    %p = "onnx.Sin"(%v) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Cos"(%v) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %t = "onnx.Tanh"(%w) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Exp"(%t) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Erf"(%t) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_ifs__other_condition(
// CHECK-COUNT-2: onnx.If
func.func @no_fuse_ifs__other_condition(%c: tensor<i1>, %d: tensor<i1>, %x: tensor<2xf32>) -> (tensor<2xf32>, tensor<i1>) {
  %y = "onnx.If"(%d) ({
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %z = "onnx.If"(%c) ({
    %p = "onnx.Sin"(%y) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Cos"(%y) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %n = "onnx.Not"(%c) : (tensor<i1>) -> tensor<i1>
  return %z, %n : tensor<2xf32>, tensor<i1>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @no_fuse_ifs__unknown_op(
// CHECK-COUNT-3: onnx.If
func.func @no_fuse_ifs__unknown_op(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %w = "onnx.If"(%c) ({
    %p = "onnx.Custom"(%v) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Cos"(%v) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Exp"(%w) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Erf"(%w) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %t = "onnx.Tanh"(%y) : (tensor<2xf32>) -> tensor<2xf32>
  return %t : tensor<2xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @no_fuse_ifs__unknown_op_in_the_last(
// CHECK-COUNT-2: onnx.If
func.func @no_fuse_ifs__unknown_op_in_the_last(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  %z = "onnx.If"(%c) ({
    %p = "onnx.Custom"(%y) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p : tensor<2xf32>
  }, {
    %q = "onnx.Cos"(%y) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %q : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__both_inner_branches_fail(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
func.func @drop_failing_branch__both_inner_branches_fail(%c: tensor<i1>, %d: tensor<i1>, %x: tensor<3xf32>) -> tensor<?xf32> {
  %s = "onnx.Shape"(%x) : (tensor<3xf32>) -> tensor<1xi64>
  %y = "onnx.If"(%c) ({
    %p = "onnx.If"(%d) ({
      %k = "onnx.Mul"(%s, %s) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
      %top, %at = "onnx.TopK"(%x, %k) : (tensor<3xf32>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xi64>)
      onnx.Yield %top : tensor<?xf32>
    }, {
      %m = "onnx.Neg"(%s) : (tensor<1xi64>) -> tensor<1xi64>
      %tiled = "onnx.Tile"(%x, %m) : (tensor<3xf32>, tensor<1xi64>) -> tensor<?xf32>
      onnx.Yield %tiled : tensor<?xf32>
    }) : (tensor<i1>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Neg"(%x) : (tensor<3xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_branch_of_wrong_rank__a_scalar_can_be_reduced(
// CHECK: onnx.If
func.func @no_drop_branch_of_wrong_rank__a_scalar_can_be_reduced(%c: tensor<i1>, %x: tensor<f32>, %v: tensor<3xf32>) -> tensor<f32> {
  %axes = onnx.Constant dense<0> : tensor<1xi64>
  %r = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<f32>) -> tensor<*xf32>
    onnx.Yield %p : tensor<*xf32>
  }, {
    %q = "onnx.Neg"(%v) : (tensor<3xf32>) -> tensor<*xf32>
    onnx.Yield %q : tensor<*xf32>
  }) : (tensor<i1>) -> tensor<*xf32>
  %y = "onnx.ReduceSum"(%r, %axes) <{keepdims = 0 : si64}> : (tensor<*xf32>, tensor<1xi64>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__perm_beyond_the_rank(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
func.func @drop_failing_branch__perm_beyond_the_rank(%c: tensor<i1>, %x: tensor<3xf32>) -> tensor<f32> {
  %s = "onnx.Shape"(%x) : (tensor<3xf32>) -> tensor<1xi64>
  %k = "onnx.Abs"(%s) : (tensor<1xi64>) -> tensor<1xi64>
  %r = "onnx.Reshape"(%x, %k) : (tensor<3xf32>, tensor<1xi64>) -> tensor<*xf32>
  %v = "onnx.Squeeze"(%r) : (tensor<*xf32>) -> tensor<*xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Transpose"(%v) <{perm = [1, 0]}> : (tensor<*xf32>) -> tensor<*xf32>
    %sum = "onnx.ReduceSum"(%p) <{keepdims = 0 : si64}> : (tensor<*xf32>) -> tensor<f32>
    onnx.Yield %sum : tensor<f32>
  }, {
    %max = "onnx.ReduceMax"(%x) <{keepdims = 0 : si64}> : (tensor<3xf32>) -> tensor<f32>
    onnx.Yield %max : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__softmax_axis_beyond_the_rank(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
func.func @drop_failing_branch__softmax_axis_beyond_the_rank(%c: tensor<i1>, %x: tensor<3xf32>) -> tensor<f32> {
  %s = "onnx.Shape"(%x) : (tensor<3xf32>) -> tensor<1xi64>
  %k = "onnx.Abs"(%s) : (tensor<1xi64>) -> tensor<1xi64>
  %r = "onnx.Reshape"(%x, %k) : (tensor<3xf32>, tensor<1xi64>) -> tensor<*xf32>
  %v = "onnx.Squeeze"(%r) : (tensor<*xf32>) -> tensor<*xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Softmax"(%v) <{axis = 1 : si64}> : (tensor<*xf32>) -> tensor<*xf32>
    %sum = "onnx.ReduceSum"(%p) <{keepdims = 0 : si64}> : (tensor<*xf32>) -> tensor<f32>
    onnx.Yield %sum : tensor<f32>
  }, {
    %max = "onnx.ReduceMax"(%x) <{keepdims = 0 : si64}> : (tensor<3xf32>) -> tensor<f32>
    onnx.Yield %max : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__old_softmax_axis_beyond_the_rank(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
module attributes {onnx.opsets = {"ai.onnx" = 11}} {
func.func @drop_failing_branch__old_softmax_axis_beyond_the_rank(%c: tensor<i1>, %x: tensor<3xf32>) -> tensor<f32> {
  %s = "onnx.Shape"(%x) : (tensor<3xf32>) -> tensor<1xi64>
  %k = "onnx.Abs"(%s) : (tensor<1xi64>) -> tensor<1xi64>
  %r = "onnx.Reshape"(%x, %k) : (tensor<3xf32>, tensor<1xi64>) -> tensor<*xf32>
  %v = "onnx.SqueezeV11"(%r) : (tensor<*xf32>) -> tensor<*xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.SoftmaxV11"(%v) <{axis = 1 : si64}> : (tensor<*xf32>) -> tensor<*xf32>
    %sum = "onnx.ReduceSumV11"(%p) <{keepdims = 0 : si64}> : (tensor<*xf32>) -> tensor<f32>
    onnx.Yield %sum : tensor<f32>
  }, {
    %max = "onnx.ReduceMaxV13"(%x) <{keepdims = 0 : si64}> : (tensor<3xf32>) -> tensor<f32>
    onnx.Yield %max : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %y : tensor<f32>
}
}

// -----

// CHECK-LABEL: @drop_failing_branch__flatten_axis_beyond_the_rank(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
func.func @drop_failing_branch__flatten_axis_beyond_the_rank(%c: tensor<i1>, %x: tensor<3xf32>) -> tensor<f32> {
  %s = "onnx.Shape"(%x) : (tensor<3xf32>) -> tensor<1xi64>
  %k = "onnx.Abs"(%s) : (tensor<1xi64>) -> tensor<1xi64>
  %r = "onnx.Reshape"(%x, %k) : (tensor<3xf32>, tensor<1xi64>) -> tensor<*xf32>
  %v = "onnx.Squeeze"(%r) : (tensor<*xf32>) -> tensor<*xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Flatten"(%v) <{axis = 2 : si64}> : (tensor<*xf32>) -> tensor<*xf32>
    %sum = "onnx.ReduceSum"(%p) <{keepdims = 0 : si64}> : (tensor<*xf32>) -> tensor<f32>
    onnx.Yield %sum : tensor<f32>
  }, {
    %max = "onnx.ReduceMax"(%x) <{keepdims = 0 : si64}> : (tensor<3xf32>) -> tensor<f32>
    onnx.Yield %max : tensor<f32>
  }) : (tensor<i1>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__softmax_of_a_scalar(
// CHECK-NOT: onnx.If
func.func @drop_failing_branch__softmax_of_a_scalar(%c: tensor<i1>, %x: tensor<1xf32>) -> tensor<f32> {
  %0 = "onnx.Shape"(%x) : (tensor<1xf32>) -> tensor<1xi64>
  %1 = "onnx.Abs"(%0) : (tensor<1xi64>) -> tensor<1xi64>
  %2 = "onnx.Reshape"(%x, %1) : (tensor<1xf32>, tensor<1xi64>) -> tensor<?xf32>
  %3 = "onnx.Squeeze"(%2) : (tensor<?xf32>) -> tensor<*xf32>
  %4 = "onnx.If"(%c) ({
    %5 = "onnx.Softmax"(%3) : (tensor<*xf32>) -> tensor<*xf32>
    onnx.Yield %5 : tensor<*xf32>
  }, {
    %6 = "onnx.Neg"(%3) : (tensor<*xf32>) -> tensor<*xf32>
    onnx.Yield %6 : tensor<*xf32>
  }) : (tensor<i1>) -> tensor<f32>
  return %4 : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__two_counts_for_top_k(
// CHECK-NOT: onnx.If
func.func @drop_failing_branch__two_counts_for_top_k(%c: tensor<i1>, %x: tensor<1x3xf32>) -> tensor<?x?xf32> {
  %0 = "onnx.Shape"(%x) : (tensor<1x3xf32>) -> tensor<2xi64>
  %1 = "onnx.Abs"(%0) : (tensor<2xi64>) -> tensor<2xi64>
  %2 = "onnx.If"(%c) ({
    %3, %4 = "onnx.TopK"(%x, %1) : (tensor<1x3xf32>, tensor<2xi64>) -> (tensor<?x?xf32>, tensor<?x?xi64>)
    onnx.Yield %3 : tensor<?x?xf32>
  }, {
    %5 = "onnx.Neg"(%x) : (tensor<1x3xf32>) -> tensor<1x3xf32>
    onnx.Yield %5 : tensor<1x3xf32>
  }) : (tensor<i1>) -> tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// -----

// A run becomes one If, but for the first, whose result is needed in between.
// CHECK-LABEL: @fuse_ifs__run(
// CHECK-NEXT: onnx.If
// CHECK: onnx.Tanh
// CHECK-NEXT: onnx.If
// CHECK-NEXT: onnx.Sin
// CHECK-NEXT: onnx.Exp
// CHECK-NEXT: onnx.Add
// CHECK-NOT: onnx.If
func.func @fuse_ifs__run(%c: tensor<i1>, %x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %v = "onnx.If"(%c) ({
    %p = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %t = "onnx.Tanh"(%v) : (tensor<?xf32>) -> tensor<?xf32>
  %w = "onnx.If"(%c) ({
    %p = "onnx.Sin"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Cos"(%t) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %y = "onnx.If"(%c) ({
    %p = "onnx.Exp"(%w) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Erf"(%w) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %z = "onnx.If"(%c) ({
    %p = "onnx.Add"(%y, %v) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %p : tensor<?xf32>
  }, {
    %q = "onnx.Mul"(%y, %w) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %q : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %w, %z : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__top_k_without_a_count(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
func.func @drop_failing_branch__top_k_without_a_count(%0: tensor<i1>, %1: tensor<1x1xf32>, %2: tensor<0xi64>) -> (tensor<1x?xf32>) attributes {onnx.opsets = {ai.onnx = 19}} {
  %3 = "onnx.Abs"(%2) : (tensor<0xi64>) -> tensor<*xi64>
  %4 = "onnx.If"(%0) ({
    %5, %6 = "onnx.TopK"(%1, %3) : (tensor<1x1xf32>, tensor<*xi64>) -> (tensor<1x?xf32>, tensor<*xi64>)
    onnx.Yield %5 : tensor<1x?xf32> {onnx.extra = #onnx.proto<GraphProto {name = "t"}>}
  }, {
    %7 = "onnx.Identity"(%1) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    onnx.Yield %7 : tensor<1x1xf32> {onnx.extra = #onnx.proto<GraphProto {name = "e"}>}
  }) : (tensor<i1>) -> tensor<1x?xf32>
  onnx.Return %4 : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @drop_failing_branch__tile_without_counts(
// CHECK-NOT: onnx.If
// CHECK: onnx.Return
func.func @drop_failing_branch__tile_without_counts(%0: tensor<i1>, %1: tensor<1xf32>) -> (tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %2 = "onnx.Shape"(%0) : (tensor<i1>) -> tensor<*xi64>
  %3 = "onnx.If"(%0) ({
    %4 = "onnx.Tile"(%1, %2) : (tensor<1xf32>, tensor<*xi64>) -> tensor<?xf32>
    onnx.Yield %4 : tensor<?xf32> {onnx.extra = #onnx.proto<GraphProto {name = "t"}>}
  }, {
    %5 = "onnx.Identity"(%1) : (tensor<1xf32>) -> tensor<1xf32>
    onnx.Yield %5 : tensor<1xf32> {onnx.extra = #onnx.proto<GraphProto {name = "e"}>}
  }) : (tensor<i1>) -> tensor<?xf32>
  onnx.Return %3 : tensor<?xf32>
}
