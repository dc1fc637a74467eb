// RUN: onnx-opt --infer-sequence-types --split-input-file --verify-diagnostics %s | filecheck %s
// RUN: onnx-opt --cse --infer-sequence-types --split-input-file --verify-diagnostics %s | filecheck %s

// CHECK-LABEL: @nested_loops(
// CHECK-SAME: -> tensor<?xi64>
// CHECK-NEXT: dtype = 7
// CHECK-NOT: f32
// CHECK: "onnx.ConcatFromSequence"(%full) {{.*}} (!onnx.Seq<tensor<?xi64>>) -> tensor<?xi64>
func.func @nested_loops(%n: tensor<i64>, %c: tensor<i1>, %x: tensor<2xi64>) -> tensor<?xf32> {
  %empty = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<?xf32>>
  %full = "onnx.Loop"(%n, %c, %empty) ({
  ^bb0(%i: tensor<i64>, %go: tensor<i1>, %s: !onnx.Seq<tensor<?xf32>>):
    %t = "onnx.Loop"(%n, %c, %s) ({
    ^bb0(%j: tensor<i64>, %more: tensor<i1>, %u: !onnx.Seq<tensor<?xf32>>):
      %v = "onnx.SequenceInsert"(%u, %x) : (!onnx.Seq<tensor<?xf32>>, tensor<2xi64>) -> !onnx.Seq<tensor<?xf32>>
      onnx.Yield %more, %v : tensor<i1>, !onnx.Seq<tensor<?xf32>>
    }) : (tensor<i64>, tensor<i1>, !onnx.Seq<tensor<?xf32>>) -> !onnx.Seq<tensor<?xf32>>
    onnx.Yield %go, %t : tensor<i1>, !onnx.Seq<tensor<?xf32>>
  }) : (tensor<i64>, tensor<i1>, !onnx.Seq<tensor<?xf32>>) -> !onnx.Seq<tensor<?xf32>>
  %y = "onnx.ConcatFromSequence"(%full) {axis = 0} : (!onnx.Seq<tensor<?xf32>>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @both_branches(
// CHECK-SAME: -> !onnx.Seq<tensor<*xi64>>
// CHECK-COUNT-2: dtype = 7
// CHECK-NOT: f32
func.func @both_branches(%c: tensor<i1>, %x: tensor<i64>) -> !onnx.Seq<tensor<*xf32>> {
  %s = "onnx.If"(%c) ({
    %p = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
    onnx.Yield %p : !onnx.Seq<tensor<*xf32>>
  }, {
    %q = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
    %r = "onnx.Identity"(%q) : (!onnx.Seq<tensor<*xf32>>) -> !onnx.Seq<tensor<*xf32>>
    onnx.Yield %r : !onnx.Seq<tensor<*xf32>>
  }) : (tensor<i1>) -> !onnx.Seq<tensor<*xf32>>
  %t = "onnx.SequenceInsert"(%s, %x) : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> !onnx.Seq<tensor<*xf32>>
  return %t : !onnx.Seq<tensor<*xf32>>
}

// -----

// CHECK-LABEL: @twins(
// CHECK-NEXT: dtype = 7
// CHECK-NEXT: %floats = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
func.func @twins(%i: tensor<i64>, %x: tensor<f32>) -> (!onnx.Seq<tensor<*xf32>>, !onnx.Seq<tensor<*xf32>>) {
  %ints = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  %floats = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  %s = "onnx.SequenceInsert"(%ints, %i) : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> !onnx.Seq<tensor<*xf32>>
  %t = "onnx.SequenceInsert"(%floats, %x) : (!onnx.Seq<tensor<*xf32>>, tensor<f32>) -> !onnx.Seq<tensor<*xf32>>
  return %s, %t : !onnx.Seq<tensor<*xf32>>, !onnx.Seq<tensor<*xf32>>
}

// -----

// CHECK-LABEL: @item_read_from_another(
// CHECK-NEXT: dtype = 7
// CHECK-NOT: f32
// CHECK: dtype = 7
// CHECK-NOT: f32
func.func @item_read_from_another(%i: tensor<i64>) -> !onnx.Seq<tensor<*xf32>> {
  %first = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  %s = "onnx.SequenceInsert"(%first, %i) : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> !onnx.Seq<tensor<*xf32>>
  %item = "onnx.SequenceAt"(%s, %i) : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> tensor<f32>
  %negated = "onnx.Neg"(%item) : (tensor<f32>) -> tensor<f32>
  %second = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  %t = "onnx.SequenceInsert"(%second, %negated) : (!onnx.Seq<tensor<*xf32>>, tensor<f32>) -> !onnx.Seq<tensor<*xf32>>
  return %t : !onnx.Seq<tensor<*xf32>>
}

// -----

// CHECK-LABEL: @calls_of_two_types(
// CHECK-NEXT: dtype = 7
// CHECK-NEXT: dtype = 9
// CHECK: @append(%s: !onnx.Unknown, %item: !onnx.Unknown)
func.func @calls_of_two_types(%i: tensor<i64>, %c: tensor<i1>) -> (!onnx.Seq<tensor<*xf32>>, !onnx.Seq<tensor<*xf32>>) {
  %ints = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  %flags = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  %s = func.call @append(%ints, %i) : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> !onnx.Seq<tensor<*xf32>>
  %t = func.call @append(%flags, %c) : (!onnx.Seq<tensor<*xf32>>, tensor<i1>) -> !onnx.Seq<tensor<*xf32>>
  return %s, %t : !onnx.Seq<tensor<*xf32>>, !onnx.Seq<tensor<*xf32>>
}
func.func private @append(%s: !onnx.Seq<tensor<*xf32>>, %item: !onnx.Unknown) -> !onnx.Seq<tensor<*xf32>> {
  %t = "onnx.SequenceInsert"(%s, %item) : (!onnx.Seq<tensor<*xf32>>, !onnx.Unknown) -> !onnx.Seq<tensor<*xf32>>
  return %t : !onnx.Seq<tensor<*xf32>>
}

// -----

// CHECK-LABEL: @made_in_function(
// CHECK-NOT: f32
// CHECK: @make
// CHECK-NEXT: dtype = 7
func.func @made_in_function(%i: tensor<i64>) -> !onnx.Seq<tensor<*xf32>> {
  %s = func.call @make() : () -> !onnx.Seq<tensor<*xf32>>
  %t = "onnx.SequenceInsert"(%s, %i) : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> !onnx.Seq<tensor<*xf32>>
  return %t : !onnx.Seq<tensor<*xf32>>
}
func.func private @make() -> !onnx.Seq<tensor<*xf32>> {
  %s = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  return %s : !onnx.Seq<tensor<*xf32>>
}

// -----

// CHECK-LABEL: @no_insert(
// CHECK-NEXT: dtype = 6
func.func @no_insert() -> !onnx.Seq<tensor<*xi32>> {
  %s = "onnx.SequenceEmpty"() {dtype = 6} : () -> !onnx.Seq<tensor<*xi32>>
  return %s : !onnx.Seq<tensor<*xi32>>
}

// -----

func.func @disagreement(%i: tensor<i64>, %c: tensor<i1>) -> !onnx.Seq<tensor<*xf32>> {
  %empty = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<*xf32>>
  %s = "onnx.SequenceInsert"(%empty, %i) {onnx_node_name = "first"} : (!onnx.Seq<tensor<*xf32>>, tensor<i64>) -> !onnx.Seq<tensor<*xf32>>
  // expected-error @below {{inserts bool where SequenceInsert node 'first' inserts int64}}
  %t = "onnx.SequenceInsert"(%s, %c) : (!onnx.Seq<tensor<*xf32>>, tensor<i1>) -> !onnx.Seq<tensor<*xf32>>
  return %t : !onnx.Seq<tensor<*xf32>>
}
