// RUN: onnx-opt --canonicalize --target=onnxruntime --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize --target=onnxruntime %s

// CHECK-LABEL: @skip_loop_without_trips(
// CHECK-NEXT: onnx.Constant {{.*}} tensor<0x2xf32>
// CHECK-NEXT: "onnx.Abs"(%x)
// CHECK-NEXT: onnx.Return
func.func @skip_loop_without_trips(%x: tensor<2xf32>, %c: tensor<i1>) -> (tensor<2xf32>, tensor<?x2xf32>) {
  %n = onnx.Constant dense<0> : tensor<i64>
  %y, %rows = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<2xf32>):
    %next = "onnx.Sin"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    %row = "onnx.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %next, %row : tensor<i1>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> (tensor<2xf32>, tensor<?x2xf32>)
  %z = "onnx.Abs"(%y) : (tensor<2xf32>) -> tensor<2xf32>
  return %z, %rows : tensor<2xf32>, tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_skip_loop_without_trips__dynamic_rows(
// CHECK: onnx.Loop
func.func @no_skip_loop_without_trips__dynamic_rows(%x: tensor<?xf32>, %n: tensor<i64>) -> tensor<?x?xf32> {
  %c = onnx.Constant dense<false> : tensor<i1>
  %rows = "onnx.Loop"(%n, %c) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>):
    %row = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %go, %row : tensor<i1>, tensor<?xf32>
  }) : (tensor<i64>, tensor<i1>) -> tensor<?x?xf32>
  return %rows : tensor<?x?xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @skip_loop_without_trips__unused_dynamic_rows(
// CHECK-NOT: onnx.Loop
func.func @skip_loop_without_trips__unused_dynamic_rows(%x: tensor<?xf32>, %n: tensor<i64>) -> tensor<?xf32> {
  %c = onnx.Constant dense<false> : tensor<i1>
  %rows = "onnx.Loop"(%n, %c) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>):
    %row = "onnx.Custom"(%x) {function_name = "Log", domain_name = "mine"} : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %go, %row : tensor<i1>, tensor<?xf32>
  }) : (tensor<i64>, tensor<i1>) -> tensor<?x?xf32>
  return %x : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @no_skip_loop_without_trips__rows_of_unknown_type(
// CHECK: onnx.Loop
func.func @no_skip_loop_without_trips__rows_of_unknown_type(%x: tensor<2xf32>, %n: tensor<i64>) -> tensor<?x2xf32> {
  %c = onnx.Constant dense<false> : tensor<i1>
  %rows = "onnx.Loop"(%n, %c) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>):
    %shape = onnx.Constant dense<[2]> : tensor<1xi64>
    %v = "onnx.Custom"(%x) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> tensor<*x!onnx.Unknown>
    %row = "onnx.Reshape"(%v, %shape) : (tensor<*x!onnx.Unknown>, tensor<1xi64>) -> tensor<2x!onnx.Unknown>
    onnx.Yield %go, %row : tensor<i1>, tensor<2x!onnx.Unknown>
  }) : (tensor<i64>, tensor<i1>) -> tensor<*x!onnx.Unknown>
  %y = "onnx.Custom"(%rows) {function_name = "Log", domain_name = "mine"} : (tensor<*x!onnx.Unknown>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @inline_single_trip(
// CHECK-NOT: onnx.Loop
// CHECK: "onnx.Sin"(%x)
// CHECK: "onnx.Unsqueeze"
func.func @inline_single_trip(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?x?xf32>) {
  %n = onnx.Constant dense<1> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %y, %rows = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<?xf32>):
    %next = "onnx.Sin"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    %row = "onnx.Neg"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %go, %next, %row : tensor<i1>, tensor<?xf32>, tensor<?xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?x?xf32>)
  return %y, %rows : tensor<?xf32>, tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @inline_single_trip__body_stops(
// CHECK-NEXT: "onnx.Sin"(%x)
// CHECK-NEXT: onnx.Return
func.func @inline_single_trip__body_stops(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = onnx.Constant dense<5> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<?xf32>):
    %stop = onnx.Constant dense<false> : tensor<i1>
    %next = "onnx.Sin"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %stop, %next : tensor<i1>, tensor<?xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_inline_single_trip__may_not_start(
// CHECK: onnx.Loop
func.func @no_inline_single_trip__may_not_start(%x: tensor<?xf32>, %c: tensor<i1>) -> tensor<?xf32> {
  %n = onnx.Constant dense<1> : tensor<i64>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<?xf32>):
    %next = "onnx.Sin"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %go, %next : tensor<i1>, tensor<?xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime needs the rank of the counter
// CHECK-LABEL: @inline_single_trip__unused_counter_of_unknown_rank(
// CHECK-NEXT: "onnx.Sin"(%x)
func.func @inline_single_trip__unused_counter_of_unknown_rank(%x: tensor<2xf32>) -> tensor<2xf32> {
  %n = onnx.Constant dense<1> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<*xi64>, %go: tensor<i1>, %a: tensor<2xf32>):
    %next = "onnx.Sin"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %next : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime needs the rank of the counter
// CHECK-LABEL: @no_inline_single_trip__counter_of_unknown_rank(
// CHECK: onnx.Loop
func.func @no_inline_single_trip__counter_of_unknown_rank(%x: tensor<2xi64>) -> tensor<2xi64> {
  %n = onnx.Constant dense<1> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<*xi64>, %go: tensor<i1>, %a: tensor<2xi64>):
    %next = "onnx.Add"(%a, %i) : (tensor<2xi64>, tensor<*xi64>) -> tensor<2xi64>
    onnx.Yield %go, %next : tensor<i1>, tensor<2xi64>
  }) : (tensor<i64>, tensor<i1>, tensor<2xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_inline_single_trip__two_scan_outputs(
// CHECK: onnx.Loop
func.func @no_inline_single_trip__two_scan_outputs(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) {
  %n = onnx.Constant dense<1> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %last, %y, %z = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %state: tensor<2xf32>):
    %p = "onnx.Sin"(%state) : (tensor<2xf32>) -> tensor<2xf32>
    %q = "onnx.Cos"(%state) : (tensor<2xf32>) -> tensor<2xf32>
    %next = "onnx.Add"(%p, %q) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %next, %p, %q : tensor<i1>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> (tensor<2xf32>, tensor<1x2xf32>, tensor<1x2xf32>)
  return %last, %y, %z : tensor<2xf32>, tensor<1x2xf32>, tensor<1x2xf32>
}

// -----

// CHECK-LABEL: @inline_single_trip__unused_scan_output(
// CHECK: "onnx.Sin"(%x)
// CHECK-NOT: onnx.Cos
func.func @inline_single_trip__unused_scan_output(%x: tensor<2xf32>) -> tensor<1x2xf32> {
  %n = onnx.Constant dense<1> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %y, %z = "onnx.Loop"(%n, %c) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>):
    %p = "onnx.Sin"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %q = "onnx.Cos"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %p, %q : tensor<i1>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>) -> (tensor<1x2xf32>, tensor<1x2xf32>)
  return %y : tensor<1x2xf32>
}

// -----

// NOT-RUNNABLE: it divides by zero
// CHECK-LABEL: @no_inline_single_trip__division_by_the_counter(
// CHECK: onnx.Loop
func.func @no_inline_single_trip__division_by_the_counter(%x: tensor<2xi64>) -> tensor<2xi64> {
  %n = onnx.Constant dense<1> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<2xi64>):
    %next = "onnx.Div"(%a, %i) : (tensor<2xi64>, tensor<i64>) -> tensor<2xi64>
    onnx.Yield %go, %next : tensor<i1>, tensor<2xi64>
  }) : (tensor<i64>, tensor<i1>, tensor<2xi64>) -> tensor<2xi64>
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @unroll_short_loop(
// CHECK-NEXT: onnx.Constant dense<[0, 0, 1, 3]>
// CHECK-NEXT: onnx.Add
// CHECK-NEXT: onnx.Return
func.func @unroll_short_loop(%x: tensor<4xi64>) -> tensor<4xi64> {
  %n = onnx.Constant dense<4> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %zero = onnx.Constant dense<0> : tensor<i64>
  %sum, %rows = "onnx.Loop"(%n, %c, %zero) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<i64>):
    %next = "onnx.Add"(%a, %i) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    %row = "onnx.Identity"(%a) : (tensor<i64>) -> tensor<i64>
    onnx.Yield %go, %next, %row : tensor<i1>, tensor<i64>, tensor<i64>
  }) : (tensor<i64>, tensor<i1>, tensor<i64>) -> (tensor<i64>, tensor<4xi64>)
  %y = "onnx.Add"(%x, %rows) : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  return %y : tensor<4xi64>
}

// -----

// CHECK-LABEL: @no_unroll_short_loop__larger(
// CHECK: onnx.Loop
func.func @no_unroll_short_loop__larger(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = onnx.Constant dense<3> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<?xf32>):
    %next = "onnx.Sin"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %go, %next : tensor<i1>, tensor<?xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_unroll_short_loop__may_stop_early(
// CHECK: onnx.Loop
func.func @no_unroll_short_loop__may_stop_early(%x: tensor<f32>, %w: tensor<f32>) -> tensor<f32> {
  %n = onnx.Constant dense<2> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %more = "onnx.Less"(%x, %w) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<f32>):
    %again = "onnx.Identity"(%more) : (tensor<i1>) -> tensor<i1>
    %next = "onnx.Sin"(%a) : (tensor<f32>) -> tensor<f32>
    onnx.Yield %again, %next : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_unroll_short_loop__many_trips(
// CHECK: onnx.Loop
func.func @no_unroll_short_loop__many_trips() -> tensor<i64> {
  %n = onnx.Constant dense<200> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %zero = onnx.Constant dense<0> : tensor<i64>
  %y = "onnx.Loop"(%n, %c, %zero) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<i64>):
    %next = "onnx.Add"(%a, %i) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    onnx.Yield %go, %next : tensor<i1>, tensor<i64>
  }) : (tensor<i64>, tensor<i1>, tensor<i64>) -> tensor<i64>
  return %y : tensor<i64>
}

// -----

// CHECK-LABEL: @no_unroll_short_loop__random(
// CHECK: onnx.Loop
func.func @no_unroll_short_loop__random(%x: tensor<2xf32>) -> (tensor<i64>, tensor<2xf32>) {
  %n = onnx.Constant dense<2> : tensor<i64>
  %c = onnx.Constant dense<true> : tensor<i1>
  %zero = onnx.Constant dense<0> : tensor<i64>
  %sum, %y = "onnx.Loop"(%n, %c, %zero, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<i64>, %b: tensor<2xf32>):
    %next = "onnx.Add"(%a, %i) : (tensor<i64>, tensor<i64>) -> tensor<i64>
    %drawn = "onnx.RandomUniformLike"(%x) <{seed = 1.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %next, %drawn : tensor<i1>, tensor<i64>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<i64>, tensor<2xf32>) -> (tensor<i64>, tensor<2xf32>)
  return %sum, %y : tensor<i64>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @forward_invariant_state(
// CHECK: "onnx.Loop"(%n, %c, %x)
// CHECK: "onnx.Add"(%a, %w)
// CHECK: "onnx.Mul"(%y, %w)
func.func @forward_invariant_state(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<2xf32> {
  %v, %y = "onnx.Loop"(%n, %c, %w, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %k: tensor<2xf32>, %a: tensor<2xf32>):
    %same = "onnx.Identity"(%k) : (tensor<2xf32>) -> tensor<2xf32>
    %next = "onnx.Add"(%a, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %same, %next : tensor<i1>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %z = "onnx.Mul"(%y, %v) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %z : tensor<2xf32>
}

// -----

// CHECK-LABEL: @forward_invariant_state__scan(
// CHECK: "onnx.Scan"(%x)
// CHECK: "onnx.Add"(%item, %w)
func.func @forward_invariant_state__scan(%x: tensor<3x2xf32>, %w: tensor<2xf32>) -> tensor<3x2xf32> {
  %v, %y = "onnx.Scan"(%w, %x) ({
  ^bb0(%k: tensor<2xf32>, %item: tensor<2xf32>):
    %same = "onnx.Identity"(%k) : (tensor<2xf32>) -> tensor<2xf32>
    %row = "onnx.Add"(%item, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %same, %row : tensor<2xf32>, tensor<2xf32>
  }) {num_scan_inputs = 1} : (tensor<2xf32>, tensor<3x2xf32>) -> (tensor<2xf32>, tensor<3x2xf32>)
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_forward_invariant_state__swapped(
// CHECK: "onnx.Loop"(%n, %c, %x, %w)
func.func @no_forward_invariant_state__swapped(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %y, %z = "onnx.Loop"(%n, %c, %x, %w) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %p: tensor<2xf32>, %q: tensor<2xf32>):
    %r = "onnx.Identity"(%q) : (tensor<2xf32>) -> tensor<2xf32>
    %s = "onnx.Identity"(%p) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %r, %s : tensor<i1>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %y, %z : tensor<2xf32>, tensor<2xf32>
}

// -----

// NOT-RUNNABLE: any trip divides by zero
// CHECK-LABEL: @no_forward_invariant_state__zero_divisor(
// CHECK: "onnx.Div"(%a, %k)
func.func @no_forward_invariant_state__zero_divisor(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xi64>) -> tensor<2xi64> {
  %zero = onnx.Constant dense<0> : tensor<i64>
  %v, %y = "onnx.Loop"(%n, %c, %zero, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %k: tensor<i64>, %a: tensor<2xi64>):
    %next = "onnx.Div"(%a, %k) : (tensor<2xi64>, tensor<i64>) -> tensor<2xi64>
    onnx.Yield %go, %k, %next : tensor<i1>, tensor<i64>, tensor<2xi64>
  }) : (tensor<i64>, tensor<i1>, tensor<i64>, tensor<2xi64>) -> (tensor<i64>, tensor<2xi64>)
  return %y : tensor<2xi64>
}

// -----

// CHECK-LABEL: @no_forward_invariant_state__old_loop_needs_state(
// CHECK: "onnx.Loop"(%n, %c, %x)
func.func @no_forward_invariant_state__old_loop_needs_state(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xf32>) -> (tensor<2xf32>, tensor<?x2xf32>) attributes {onnx.opsets = {ai.onnx = 10}} {
  %y, %rows = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<2xf32>):
    %row = "onnx.Sin"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %a, %row : tensor<i1>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> (tensor<2xf32>, tensor<?x2xf32>)
  return %y, %rows : tensor<2xf32>, tensor<?x2xf32>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @no_forward_invariant_state__unknown_op_would_go(
// CHECK: onnx.Custom
func.func @no_forward_invariant_state__unknown_op_would_go(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<2xf32>):
    %unused = "onnx.Custom"(%a) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %a : tensor<i1>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @drop_unused_loop_results(
// CHECK: "onnx.Loop"(%n, %c, %x)
// CHECK-NEXT: ^bb0
// CHECK-NEXT: onnx.Sin
// CHECK-NEXT: onnx.Yield
func.func @drop_unused_loop_results(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<2xf32> {
  %v, %y, %rows = "onnx.Loop"(%n, %c, %w, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %p: tensor<2xf32>, %q: tensor<2xf32>):
    %r = "onnx.Add"(%p, %q) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %s = "onnx.Sin"(%q) : (tensor<2xf32>) -> tensor<2xf32>
    %row = "onnx.Neg"(%p) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %r, %s, %row : tensor<i1>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<?x2xf32>)
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @drop_unused_loop_results__scan(
// CHECK: onnx.Scan
// CHECK-SAME: scan_output_axes = [1]
// CHECK-NOT: onnx.Neg
func.func @drop_unused_loop_results__scan(%x: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %y, %z = "onnx.Scan"(%x) ({
  ^bb0(%item: tensor<2xf32>):
    %p = "onnx.Neg"(%item) : (tensor<2xf32>) -> tensor<2xf32>
    %q = "onnx.Sin"(%item) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %p, %q : tensor<2xf32>, tensor<2xf32>
  }) {num_scan_inputs = 1, scan_output_axes = [0, 1], scan_output_directions = [0, 1]} : (tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>)
  return %z : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @no_drop_unused_loop_results__feeds_other_state(
// CHECK: "onnx.Loop"(%n, %c, %w, %x)
func.func @no_drop_unused_loop_results__feeds_other_state(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<2xf32> {
  %v, %y = "onnx.Loop"(%n, %c, %w, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %p: tensor<2xf32>, %q: tensor<2xf32>):
    %r = "onnx.Sin"(%p) : (tensor<2xf32>) -> tensor<2xf32>
    %s = "onnx.Add"(%p, %q) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %r, %s : tensor<i1>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_drop_unused_loop_results__feeds_condition(
// CHECK: "onnx.Loop"(%n, %c, %w, %x)
func.func @no_drop_unused_loop_results__feeds_condition(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<f32>, %w: tensor<f32>) -> tensor<f32> {
  %v, %y = "onnx.Loop"(%n, %c, %w, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %p: tensor<f32>, %q: tensor<f32>):
    %r = "onnx.Neg"(%p) : (tensor<f32>) -> tensor<f32>
    %more = "onnx.Less"(%p, %r) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %s = "onnx.Sin"(%q) : (tensor<f32>) -> tensor<f32>
    onnx.Yield %more, %r, %s : tensor<i1>, tensor<f32>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @drop_unused_loop_results__swapped_state(
// CHECK: "onnx.Loop"(%n, %c, %x, %w)
// CHECK-NOT: onnx.Sin
func.func @drop_unused_loop_results__swapped_state(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xf32>, %w: tensor<2xf32>) -> tensor<2xf32> {
  %y, %z, %rows = "onnx.Loop"(%n, %c, %x, %w) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %p: tensor<2xf32>, %q: tensor<2xf32>):
    %row = "onnx.Sin"(%p) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %go, %q, %p, %row : tensor<i1>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<?x2xf32>)
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @drop_unused_loop_results__last_scan_output(
// CHECK: onnx.Scan
// CHECK-NOT: scan_output_axes
func.func @drop_unused_loop_results__last_scan_output(%x: tensor<3x2xf32>, %w: tensor<2xf32>) -> tensor<2xf32> {
  %y, %rows = "onnx.Scan"(%w, %x) <{num_scan_inputs = 1, scan_output_axes = [1]}> ({
  ^bb0(%a: tensor<2xf32>, %item: tensor<2xf32>):
    %next = "onnx.Add"(%a, %item) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %row = "onnx.Sin"(%item) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %next, %row : tensor<2xf32>, tensor<2xf32>
  }) : (tensor<2xf32>, tensor<3x2xf32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  return %y : tensor<2xf32>
}

// -----

// NOT-RUNNABLE: it needs an input of shape [1, 2].
// CHECK-LABEL: @no_forward_invariant_state__only_the_argument_has_a_shape(
// CHECK: "onnx.Scan"(%q, %rows)
func.func @no_forward_invariant_state__only_the_argument_has_a_shape(%rows: tensor<3x2xf32>, %x: tensor<?x?xf32> {onnx.dim_params = "0:N,1:M"}) -> tensor<3x?xf32> {
  %q = "onnx.Squeeze"(%x) : (tensor<?x?xf32>) -> tensor<*xf32>
  %last, %y = "onnx.Scan"(%q, %rows) <{num_scan_inputs = 1 : si64}> ({
  ^bb0(%s: tensor<2xf32>, %r: tensor<2xf32>):
    %t = "onnx.Identity"(%s) : (tensor<2xf32>) -> tensor<2xf32>
    %o = "onnx.Add"(%s, %r) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %t, %o : tensor<2xf32>, tensor<2xf32>
  }) : (tensor<*xf32>, tensor<3x2xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @skip_loop_without_trips__body_would_fail(
// CHECK-NOT: onnx.Loop
// CHECK: onnx.Return
func.func @skip_loop_without_trips__body_would_fail(%x: tensor<3xf32>, %n: tensor<i64>) -> tensor<?xf32> {
  %c = onnx.Constant dense<true> : tensor<i1>
  %s = "onnx.Shape"(%x) : (tensor<3xf32>) -> tensor<1xi64>
  %y = "onnx.Loop"(%n, %c, %x) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %a: tensor<?xf32>):
    %k = "onnx.Neg"(%s) : (tensor<1xi64>) -> tensor<1xi64>
    %next = "onnx.ConstantOfShape"(%k) : (tensor<1xi64>) -> tensor<?xf32>
    onnx.Yield %go, %next : tensor<i1>, tensor<?xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<3xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops(
// CHECK: "onnx.Exp"
// CHECK: "onnx.Loop"
// CHECK-NOT: "onnx.Exp"
func.func @hoist_invariant_ops(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>, %w: tensor<4x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%n, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %k = onnx.Constant dense<2.0> : tensor<f32> {onnx.as_node, onnx.names = ["k"], onnx.value_info = [#onnx.proto<ValueInfoProto {}>]}
    %s = "onnx.Transpose"(%w) : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %p = "onnx.MatMul"(%u, %s) : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %e = "onnx.Exp"(%p) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %h = "onnx.Div"(%e, %k) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__gemm(
// CHECK: "onnx.Gemm"
// CHECK: "onnx.Loop"
// CHECK-NOT: "onnx.Gemm"
func.func @hoist_invariant_ops__gemm(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x3xf32>, %w: tensor<3x4xf32>, %c: tensor<4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %5 = "onnx.NoValue"() {value} : () -> none
  %6 = "onnx.Loop"(%n, %5, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %h = "onnx.Gemm"(%u, %w, %c) : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__moving_data(
// CHECK: "onnx.Exp"
// CHECK: "onnx.Loop"
// CHECK-NOT: "onnx.Exp"
func.func @hoist_invariant_ops__moving_data(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<3x4xf32>, %w: tensor<1x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[2, 0, 1]> : tensor<3xi64>
  %c1 = onnx.Constant dense<1> : tensor<1xi64>
  %c2 = onnx.Constant dense<4> : tensor<1xi64>
  %c3 = onnx.Constant dense<[3, -1, 4]> : tensor<3xi64>
  %c4 = onnx.Constant dense<0> : tensor<1xi64>
  %9 = "onnx.NoValue"() {value} : () -> none
  %10 = "onnx.Loop"(%n, %9, %x) ({
  ^bb0(%11: tensor<i64>, %12: tensor<i1>, %13: tensor<2x4xf32>):
    %g = "onnx.Gather"(%u, %c0) : (tensor<3x4xf32>, tensor<3xi64>) -> tensor<3x4xf32>
    %c = "onnx.Concat"(%g, %w) <{axis = 0}> : (tensor<3x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
    %s = "onnx.Slice"(%c, %c1, %c2) : (tensor<4x4xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
    %r = "onnx.Reshape"(%s, %c3) : (tensor<?x?xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
    %m = "onnx.ReduceMax"(%r, %c4) <{keepdims = 0}> {onnx.names = ["m"], onnx.value_info = [#onnx.proto<ValueInfoProto {}>]} : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<*xf32>
    %h = "onnx.Exp"(%m) {onnx.names = ["h"], onnx.value_info = [#onnx.proto<ValueInfoProto {}>]} : (tensor<*xf32>) -> tensor<*xf32>
    %t = "onnx.Tanh"(%13) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<*xf32>) -> tensor<2x4xf32>
    onnx.Yield %12, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %10 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__at_least_one_trip(
// CHECK: "onnx.CumSum"
// CHECK: "onnx.Loop"
// CHECK-NOT: "onnx.CumSum"
func.func @hoist_invariant_ops__at_least_one_trip(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<50> : tensor<i64>
  %c1 = onnx.Constant dense<0> : tensor<i64>
  %5 = "onnx.NoValue"() {value} : () -> none
  %6 = "onnx.Loop"(%c0, %5, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %c = "onnx.CumSum"(%u, %c1) : (tensor<2x4xf32>, tensor<i64>) -> tensor<2x4xf32>
    %h = "onnx.Exp"(%c) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__condition_may_be_false(
// CHECK: "onnx.Loop"
// CHECK: "onnx.CumSum"
func.func @no_hoist_invariant_ops__condition_may_be_false(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>, %c: tensor<i1>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<50> : tensor<i64>
  %c1 = onnx.Constant dense<0> : tensor<i64>
  %6 = "onnx.Loop"(%c0, %c, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %h = "onnx.CumSum"(%u, %c1) : (tensor<2x4xf32>, tensor<i64>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, tensor<i1>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__may_not_broadcast(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Mul"
func.func @no_hoist_invariant_ops__may_not_broadcast(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<?x4xf32>, %w: tensor<?x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %5 = "onnx.NoValue"() {value} : () -> none
  %6 = "onnx.Loop"(%n, %5, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %s = "onnx.Mul"(%u, %w) : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    %h = "onnx.ReduceSum"(%s, %c0) {onnx.names = ["h"], onnx.value_info = [#onnx.proto<ValueInfoProto {}>]} : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<*xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<*xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__inner_sizes_may_differ(
// CHECK: "onnx.Loop"
// CHECK: "onnx.MatMul"
func.func @no_hoist_invariant_ops__inner_sizes_may_differ(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x?xf32>, %w: tensor<?x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%n, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %p = "onnx.MatMul"(%u, %w) : (tensor<2x?xf32>, tensor<?x4xf32>) -> tensor<2x4xf32>
    %h = "onnx.Exp"(%p) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__integer_division(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Div"
func.func @no_hoist_invariant_ops__integer_division(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xi32>, %w: tensor<2x4xi32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<i32>
  %odd = "onnx.BitwiseOr"(%w, %c0) : (tensor<2x4xi32>, tensor<i32>) -> tensor<2x4xi32>
  %6 = "onnx.NoValue"() {value} : () -> none
  %7 = "onnx.Loop"(%n, %6, %x) ({
  ^bb0(%8: tensor<i64>, %9: tensor<i1>, %10: tensor<2x4xf32>):
    %d = "onnx.Div"(%u, %odd) : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %h = "onnx.Cast"(%d) <{to = f32}> : (tensor<2x4xi32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%10) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %9, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %7 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__index_may_be_out_of_range(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Gather"
func.func @no_hoist_invariant_ops__index_may_be_out_of_range(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<?x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%n, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %h = "onnx.Gather"(%u, %c0) : (tensor<?x4xf32>, tensor<i64>) -> tensor<4xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__maximum_of_nothing(
// CHECK: "onnx.Loop"
// CHECK: "onnx.ReduceMax"
func.func @no_hoist_invariant_ops__maximum_of_nothing(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<?x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%n, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %h = "onnx.ReduceMax"(%u, %c0) {onnx.names = ["h"], onnx.value_info = [#onnx.proto<ValueInfoProto {}>]} : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<*xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<*xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__scan_output_without_a_trip(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Exp"
func.func @no_hoist_invariant_ops__scan_output_without_a_trip(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<?x2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %3 = "onnx.NoValue"() {value} : () -> none
  %4, %5 = "onnx.Loop"(%n, %3, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %h = "onnx.Exp"(%u) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next, %h : tensor<i1>, tensor<2x4xf32>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<?x2x4xf32>)
  return %4, %5 : tensor<2x4xf32>, tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__gemm_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Gemm"
func.func @no_hoist_invariant_ops__gemm_may_not_fit(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x?xf32>, %w: tensor<?x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%n, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %p = "onnx.Gemm"(%u, %w) : (tensor<2x?xf32>, tensor<?x4xf32>) -> tensor<2x4xf32>
    %h = "onnx.Exp"(%p) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__bias_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Gemm"
func.func @no_hoist_invariant_ops__bias_may_not_fit(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x3xf32>, %w: tensor<3x4xf32>, %c: tensor<?xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %5 = "onnx.NoValue"() {value} : () -> none
  %6 = "onnx.Loop"(%n, %5, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %p = "onnx.Gemm"(%u, %w, %c) : (tensor<2x3xf32>, tensor<3x4xf32>, tensor<?xf32>) -> tensor<2x4xf32>
    %h = "onnx.Exp"(%p) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__batches_may_differ(
// CHECK: "onnx.Loop"
// CHECK: "onnx.MatMul"
func.func @no_hoist_invariant_ops__batches_may_differ(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<?x2x3xf32>, %w: tensor<?x3x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<1xi64>
  %5 = "onnx.NoValue"() {value} : () -> none
  %6 = "onnx.Loop"(%n, %5, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %p = "onnx.MatMul"(%u, %w) : (tensor<?x2x3xf32>, tensor<?x3x4xf32>) -> tensor<?x2x4xf32>
    %h = "onnx.ReduceSum"(%p, %c0) <{keepdims = 0}> {onnx.names = ["h"], onnx.value_info = [#onnx.proto<ValueInfoProto {}>]} : (tensor<?x2x4xf32>, tensor<1xi64>) -> tensor<*xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<*xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__concat_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Concat"
func.func @no_hoist_invariant_ops__concat_may_not_fit(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<?x2xf32>, %w: tensor<?x2xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%n, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %h = "onnx.Concat"(%u, %w) <{axis = 1}> : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<?x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__reshape_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Reshape"
func.func @no_hoist_invariant_ops__reshape_may_not_fit(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<?x2xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<[1, 4]> : tensor<2xi64>
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%n, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %h = "onnx.Reshape"(%u, %c0) : (tensor<?x2xf32>, tensor<2xi64>) -> tensor<?x?xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<?x?xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__scan_output_with_a_trip(
// CHECK: "onnx.Exp"
// CHECK: "onnx.Loop"
// CHECK-NOT: "onnx.Exp"
func.func @hoist_invariant_ops__scan_output_with_a_trip(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<?x2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<50> : tensor<i64>
  %4 = "onnx.NoValue"() {value} : () -> none
  %5, %6 = "onnx.Loop"(%c0, %4, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %h = "onnx.Exp"(%u) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next, %h : tensor<i1>, tensor<2x4xf32>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<?x2x4xf32>)
  return %5, %6 : tensor<2x4xf32>, tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__computed_axes(
// CHECK: "onnx.Loop"
// CHECK: "onnx.ReduceSum"
func.func @no_hoist_invariant_ops__computed_axes(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>, %k: tensor<1xi64>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<2> : tensor<1xi64>
  %axes = "onnx.Mod"(%k, %c0) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %6 = "onnx.NoValue"() {value} : () -> none
  %7 = "onnx.Loop"(%n, %6, %x) ({
  ^bb0(%8: tensor<i64>, %9: tensor<i1>, %10: tensor<2x4xf32>):
    %h = "onnx.ReduceSum"(%u, %axes) {onnx.names = ["h"], onnx.value_info = [#onnx.proto<ValueInfoProto {}>]} : (tensor<2x4xf32>, tensor<1xi64>) -> tensor<*xf32>
    %t = "onnx.Tanh"(%10) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<*xf32>) -> tensor<2x4xf32>
    onnx.Yield %9, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %7 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__computed_step(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Slice"
func.func @no_hoist_invariant_ops__computed_step(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>, %k: tensor<1xi64>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<1> : tensor<1xi64>
  %c1 = onnx.Constant dense<0> : tensor<1xi64>
  %c2 = onnx.Constant dense<2> : tensor<1xi64>
  %step = "onnx.Max"(%k, %c0) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %8 = "onnx.NoValue"() {value} : () -> none
  %9 = "onnx.Loop"(%n, %8, %x) ({
  ^bb0(%10: tensor<i64>, %11: tensor<i1>, %12: tensor<2x4xf32>):
    %h = "onnx.Slice"(%u, %c1, %c2, %c1, %step) : (tensor<2x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32>
    %t = "onnx.Tanh"(%12) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<?x?xf32>) -> tensor<2x4xf32>
    onnx.Yield %11, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %9 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__dequantized(
// CHECK: "onnx.Loop"
// CHECK: "onnx.DequantizeLinear"
func.func @no_hoist_invariant_ops__dequantized(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xi8>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<50> : tensor<i64>
  %c1 = onnx.Constant dense<0.5> : tensor<f32>
  %5 = "onnx.NoValue"() {value} : () -> none
  %6 = "onnx.Loop"(%c0, %5, %x) ({
  ^bb0(%7: tensor<i64>, %8: tensor<i1>, %9: tensor<2x4xf32>):
    %h = "onnx.DequantizeLinear"(%u, %c1) : (tensor<2x4xi8>, tensor<f32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%9) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %8, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %6 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__random(
// CHECK: "onnx.Loop"
// CHECK: "onnx.RandomUniformLike"
func.func @no_hoist_invariant_ops__random(%n: tensor<i64>, %x: tensor<2x4xf32>, %u: tensor<2x4xf32>) -> (tensor<2x4xf32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %c0 = onnx.Constant dense<50> : tensor<i64>
  %4 = "onnx.NoValue"() {value} : () -> none
  %5 = "onnx.Loop"(%c0, %4, %x) ({
  ^bb0(%6: tensor<i64>, %7: tensor<i1>, %8: tensor<2x4xf32>):
    %h = "onnx.RandomUniformLike"(%u) <{seed = 1.0 : f32}> : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %t = "onnx.Tanh"(%8) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    onnx.Yield %7, %next : tensor<i1>, tensor<2x4xf32>
  }) : (tensor<i64>, none, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %5 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__scan(
// CHECK: "onnx.CumSum"
// CHECK: "onnx.Scan"
func.func @hoist_invariant_ops__scan(%x: tensor<4xf32>, %xs: tensor<3x4xf32>, %u: tensor<4xf32>) -> (tensor<4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %4 = "onnx.Scan"(%x, %xs) <{num_scan_inputs = 1}> ({
  ^bb0(%5: tensor<4xf32>, %6: tensor<4xf32>):
    %h = "onnx.CumSum"(%u, %c0) : (tensor<4xf32>, tensor<i64>) -> tensor<4xf32>
    %t = "onnx.Mul"(%5, %6) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    onnx.Yield %next : tensor<4xf32>
  }) : (tensor<4xf32>, tensor<3x4xf32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__scan_of_nothing(
// CHECK: "onnx.Scan"
// CHECK: "onnx.CumSum"
func.func @no_hoist_invariant_ops__scan_of_nothing(%x: tensor<4xf32>, %xs: tensor<?x4xf32>, %u: tensor<4xf32>) -> (tensor<4xf32>) attributes {onnx.opsets = {ai.onnx = 23}} {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %4 = "onnx.Scan"(%x, %xs) <{num_scan_inputs = 1}> ({
  ^bb0(%5: tensor<4xf32>, %6: tensor<4xf32>):
    %h = "onnx.CumSum"(%u, %c0) : (tensor<4xf32>, tensor<i64>) -> tensor<4xf32>
    %t = "onnx.Mul"(%5, %6) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %next = "onnx.Add"(%t, %h) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    onnx.Yield %next : tensor<4xf32>
  }) : (tensor<4xf32>, tensor<?x4xf32>) -> tensor<4xf32>
  return %4 : tensor<4xf32>
}

// -----

// The Loop would need an Identity for each of its outputs, which count as nodes.
// CHECK-LABEL: @unroll_short_loop__yields_outer_values(
// CHECK-NOT: onnx.Loop
// CHECK: onnx.Return
func.func @unroll_short_loop__yields_outer_values(%x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>) attributes {onnx.opsets = {ai.onnx = 21}} {
  %once = onnx.Constant dense<1> : tensor<i64>
  %true = onnx.Constant dense<true> : tensor<i1>
  %xs, %ys = "onnx.Loop"(%once, %true) ({
  ^bb0(%trip: tensor<i64>, %go: tensor<i1>):
    onnx.Yield %go, %x, %y : tensor<i1>, tensor<2xf32>, tensor<2xf32>
  }) : (tensor<i64>, tensor<i1>) -> (tensor<1x2xf32>, tensor<1x2xf32>)
  onnx.Return %xs, %ys : tensor<1x2xf32>, tensor<1x2xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__unknown_rank(
// CHECK: "onnx.Scan"
// CHECK: "onnx.Add"
func.func @no_hoist_invariant_ops__unknown_rank(%u: tensor<?x1xf32>, %k: tensor<?xi64>, %x: tensor<?xf32>, %z: tensor<?xf32>, %s: tensor<?xf32>) -> (tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %one = onnx.Constant dense<1> : tensor<i64>
  %shape = "onnx.Clip"(%k, %one, %one) {onnx.dim_params = ["0:r"]} : (tensor<?xi64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  %e = "onnx.Expand"(%u, %shape) : (tensor<?x1xf32>, tensor<?xi64>) -> tensor<*xf32>
  %y = "onnx.Scan"(%s, %e) <{num_scan_inputs = 1}> ({
  ^bb0(%0: tensor<?xf32>, %1: tensor<?xf32>):
    %a = "onnx.Add"(%x, %z) {onnx.dim_params = ["0:broadcast(x.shape[0], m)"]} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %p = "onnx.Mul"(%0, %a) : (tensor<?xf32>, tensor<?xf32>) -> tensor<*xf32>
    %so = "onnx.Sub"(%p, %1) : (tensor<*xf32>, tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %so : tensor<?xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "num_scan_inputs"}, {name = "body"}]}>} : (tensor<?xf32>, tensor<*xf32>) -> tensor<*xf32>
  onnx.Return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__all_that_is_yielded(
// CHECK: "onnx.Exp"(%x)
// CHECK: "onnx.Scan"
func.func @hoist_invariant_ops__all_that_is_yielded(%e: tensor<3x2xf32>, %x: tensor<2xf32>) -> (tensor<3x2xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %y = "onnx.Scan"(%e) <{num_scan_inputs = 1}> ({
  ^bb0(%0: tensor<2xf32>):
    %o = "onnx.Exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    onnx.Yield %o : tensor<2xf32>
  }) {onnx.extra = #onnx.proto<NodeProto {attribute = [{name = "num_scan_inputs"}, {name = "body"}]}>} : (tensor<3x2xf32>) -> tensor<3x2xf32>
  onnx.Return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__condition_of_unknown_size(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Add"
func.func @no_hoist_invariant_ops__condition_of_unknown_size(%c: tensor<?xi1>, %x: tensor<?xf32>, %z: tensor<?xf32>, %s: tensor<?xf32>) -> (tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %trips = onnx.Constant dense<3> : tensor<i64>
  %y = "onnx.Loop"(%trips, %c, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<?xi1>, %2: tensor<?xf32>):
    %co = "onnx.Identity"(%1) : (tensor<?xi1>) -> tensor<1xi1>
    %a = "onnx.Add"(%x, %z) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %so = "onnx.Mul"(%2, %a) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    onnx.Yield %co, %so : tensor<1xi1>, tensor<?xf32>
  }) : (tensor<i64>, tensor<?xi1>, tensor<?xf32>) -> tensor<?xf32>
  onnx.Return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__bound_may_be_no_scalar(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Clip"
func.func @no_hoist_invariant_ops__bound_may_be_no_scalar(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<4xf32>, %low: tensor<?xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Clip"(%x, %low) : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<4xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__text_may_be_no_number(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Cast"
func.func @no_hoist_invariant_ops__text_may_be_no_number(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<4x!onnx.String>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Cast"(%x) <{to = f32}> : (tensor<4x!onnx.String>) -> tensor<4xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<4xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__computed_index(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Gather"
func.func @no_hoist_invariant_ops__computed_index(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<4xf32>, %k: tensor<i64>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Gather"(%x, %k) : (tensor<4xf32>, tensor<i64>) -> tensor<f32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<f32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__new_axis(
// CHECK: "onnx.Unsqueeze"
// CHECK: "onnx.Loop"
func.func @hoist_invariant_ops__new_axis(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<?xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %a = onnx.Constant dense<0> : tensor<1xi64>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Unsqueeze"(%x, %a) : (tensor<?xf32>, tensor<1xi64>) -> tensor<1x?xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<1x?xf32>) -> tensor<1x?xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<1x?xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__rest_of_nothing(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Reshape"
func.func @no_hoist_invariant_ops__rest_of_nothing(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<?x4x2xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %k = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Reshape"(%x, %k) : (tensor<?x4x2xf32>, tensor<2xi64>) -> tensor<?x8xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<?x8xf32>) -> tensor<?x8xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<?x8xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__size_may_be_copied(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Reshape"
func.func @no_hoist_invariant_ops__size_may_be_copied(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<?x?xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %t = "onnx.Transpose"(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %k = "onnx.Shape"(%t) : (tensor<?x?xf32>) -> tensor<2xi64>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Reshape"(%x, %k) : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<?x?xf32>) -> tensor<?x?xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<?x?xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__convolution(
// CHECK: "onnx.Conv"
// CHECK: "onnx.Loop"
func.func @hoist_invariant_ops__convolution(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<1x2x4xf32>, %w: tensor<2x2x3xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Conv"(%x, %w) : (tensor<1x2x4xf32>, tensor<2x2x3xf32>) -> tensor<1x2x2xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<1x2x2xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__automatic_padding(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__automatic_padding(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<1x2x4xf32>, %w: tensor<2x2x3xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Conv"(%x, %w) <{auto_pad = "SAME_UPPER"}> : (tensor<1x2x4xf32>, tensor<2x2x3xf32>) -> tensor<1x2x4xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<1x2x4xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__bias_of_convolution_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.Conv"
func.func @no_hoist_invariant_ops__bias_of_convolution_may_not_fit(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<1x2x4xf32>, %w: tensor<2x2x3xf32>, %t: tensor<?xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Conv"(%x, %w, %t) : (tensor<1x2x4xf32>, tensor<2x2x3xf32>, tensor<?xf32>) -> tensor<1x2x2xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<1x2x2xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @hoist_invariant_ops__convolution_with_bias(
// CHECK: "onnx.Conv"
// CHECK: "onnx.Loop"
func.func @hoist_invariant_ops__convolution_with_bias(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<1x2x4xf32>, %w: tensor<2x2x3xf32>, %t: tensor<2xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.Conv"(%x, %w, %t) : (tensor<1x2x4xf32>, tensor<2x2x3xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<1x2x2xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_hoist_invariant_ops__scale_may_not_fit(
// CHECK: "onnx.Loop"
// CHECK: "onnx.LayerNormalization"
func.func @no_hoist_invariant_ops__scale_may_not_fit(%trips: tensor<i64>, %s: tensor<f32>, %x: tensor<2x4xf32>, %g: tensor<?xf32>) -> (tensor<f32>) attributes {onnx.opsets = {ai.onnx = 18}} {
  %go = onnx.Constant dense<true> : tensor<i1>
  %y = "onnx.Loop"(%trips, %go, %s) ({
  ^bb0(%0: tensor<i64>, %1: tensor<i1>, %2: tensor<f32>):
    %co = "onnx.Identity"(%1) : (tensor<i1>) -> tensor<i1>
    %h = "onnx.LayerNormalization"(%x, %g) : (tensor<2x4xf32>, tensor<?xf32>) -> tensor<2x4xf32>
    %p = "onnx.Mul"(%2, %h) : (tensor<f32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %so = "onnx.ReduceSum"(%p) <{keepdims = 0}> : (tensor<2x4xf32>) -> tensor<f32>
    onnx.Yield %co, %so : tensor<i1>, tensor<f32>
  }) : (tensor<i64>, tensor<i1>, tensor<f32>) -> tensor<f32>
  onnx.Return %y : tensor<f32>
}
