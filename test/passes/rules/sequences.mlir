// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @construct_sequence(
// CHECK-NEXT: "onnx.SequenceConstruct"(%z, %y)
// CHECK-NEXT: onnx.Return
func.func @construct_sequence(%x: tensor<?xf32>, %y: tensor<?xf32>, %z: tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>> {
  %first = onnx.Constant dense<0> : tensor<i64>
  %last = onnx.Constant dense<-1> : tensor<i64>
  %0 = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceInsert"(%0, %x) : (!onnx.Seq<tensor<?xf32>>, tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>>
  %2 = "onnx.SequenceInsert"(%1, %y) : (!onnx.Seq<tensor<?xf32>>, tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>>
  %3 = "onnx.SequenceInsert"(%2, %z, %last) : (!onnx.Seq<tensor<?xf32>>, tensor<?xf32>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  %4 = "onnx.SequenceErase"(%3, %first) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  return %4 : !onnx.Seq<tensor<?xf32>>
}

// -----

// CHECK-LABEL: @construct_sequence__nothing_left(
// CHECK-NEXT: "onnx.SequenceEmpty"() <{dtype = 7
func.func @construct_sequence__nothing_left(%x: tensor<i64>) -> !onnx.Seq<tensor<i64>> {
  %0 = "onnx.SequenceConstruct"(%x) : (tensor<i64>) -> !onnx.Seq<tensor<i64>>
  %1 = "onnx.SequenceErase"(%0) : (!onnx.Seq<tensor<i64>>) -> !onnx.Seq<tensor<i64>>
  return %1 : !onnx.Seq<tensor<i64>>
}

// -----

// CHECK-LABEL: @no_construct_sequence__dynamic_position(
// CHECK: onnx.SequenceInsert
func.func @no_construct_sequence__dynamic_position(%x: tensor<?xf32>, %y: tensor<?xf32>, %i: tensor<i64>) -> !onnx.Seq<tensor<?xf32>> {
  %0 = "onnx.SequenceConstruct"(%x, %x) : (tensor<?xf32>, tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceInsert"(%0, %y, %i) : (!onnx.Seq<tensor<?xf32>>, tensor<?xf32>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  return %1 : !onnx.Seq<tensor<?xf32>>
}

// -----

// CHECK-LABEL: @no_construct_sequence__unknown_items(
// CHECK: onnx.SequenceInsert
func.func @no_construct_sequence__unknown_items(%x: tensor<?xf32>, %y: tensor<1xf32>) -> !onnx.Seq<tensor<1xf32>> {
  %s = "onnx.SplitToSequence"(%x) : (tensor<?xf32>) -> !onnx.Seq<tensor<1xf32>>
  %t = "onnx.SequenceInsert"(%s, %y) : (!onnx.Seq<tensor<1xf32>>, tensor<1xf32>) -> !onnx.Seq<tensor<1xf32>>
  return %t : !onnx.Seq<tensor<1xf32>>
}

// -----

// NOT-RUNNABLE: the position is out of range
// CHECK-LABEL: @no_construct_sequence__beyond_the_end(
// CHECK: onnx.SequenceInsert
// CHECK: onnx.SequenceErase
func.func @no_construct_sequence__beyond_the_end(%x: tensor<2xf32>) -> (!onnx.Seq<tensor<2xf32>>, !onnx.Seq<tensor<2xf32>>) {
  %i = onnx.Constant dense<2> : tensor<i64>
  %s = "onnx.SequenceConstruct"(%x) : (tensor<2xf32>) -> !onnx.Seq<tensor<2xf32>>
  %t = "onnx.SequenceInsert"(%s, %x, %i) : (!onnx.Seq<tensor<2xf32>>, tensor<2xf32>, tensor<i64>) -> !onnx.Seq<tensor<2xf32>>
  %u = "onnx.SequenceErase"(%s, %i) : (!onnx.Seq<tensor<2xf32>>, tensor<i64>) -> !onnx.Seq<tensor<2xf32>>
  return %t, %u : !onnx.Seq<tensor<2xf32>>, !onnx.Seq<tensor<2xf32>>
}

// -----

// NOT-RUNNABLE: no runtime has the op
// CHECK-LABEL: @no_construct_sequence__nothing_left_of_unknown_type(
// CHECK: onnx.SequenceErase
func.func @no_construct_sequence__nothing_left_of_unknown_type(%x: tensor<2xf32>) -> !onnx.Seq<tensor<*xf32>> {
  %y = "onnx.Custom"(%x) {function_name = "Log", domain_name = "mine"} : (tensor<2xf32>) -> tensor<*x!onnx.Unknown>
  %s = "onnx.SequenceConstruct"(%y) : (tensor<*x!onnx.Unknown>) -> !onnx.Seq<tensor<*xf32>>
  %t = "onnx.SequenceErase"(%s) : (!onnx.Seq<tensor<*xf32>>) -> !onnx.Seq<tensor<*xf32>>
  return %t : !onnx.Seq<tensor<*xf32>>
}

// -----

// CHECK-LABEL: @read_known_item(
// CHECK-NEXT: onnx.Constant dense<2>
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @read_known_item(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, tensor<i64>) {
  %i = onnx.Constant dense<-2> : tensor<i64>
  %0 = "onnx.SequenceConstruct"(%x, %y) : (tensor<?xf32>, tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>>
  %n = "onnx.SequenceLength"(%0) : (!onnx.Seq<tensor<?xf32>>) -> tensor<i64>
  %1 = "onnx.SequenceAt"(%0, %i) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  %2 = "onnx.Neg"(%1) : (tensor<?xf32>) -> tensor<?xf32>
  return %2, %n : tensor<?xf32>, tensor<i64>
}

// -----

// CHECK-LABEL: @read_known_item__just_appended(
// CHECK-NEXT: "onnx.Neg"(%y)
func.func @read_known_item__just_appended(%x: tensor<?xf32>, %y: tensor<1xf32>) -> tensor<1xf32> {
  %i = onnx.Constant dense<-1> : tensor<i64>
  %0 = "onnx.SplitToSequence"(%x) : (tensor<?xf32>) -> !onnx.Seq<tensor<1xf32>>
  %1 = "onnx.SequenceInsert"(%0, %y) : (!onnx.Seq<tensor<1xf32>>, tensor<1xf32>) -> !onnx.Seq<tensor<1xf32>>
  %2 = "onnx.SequenceAt"(%1, %i) : (!onnx.Seq<tensor<1xf32>>, tensor<i64>) -> tensor<1xf32>
  %3 = "onnx.Neg"(%2) : (tensor<1xf32>) -> tensor<1xf32>
  return %3 : tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_read_known_item__dynamic_position(
// CHECK: onnx.SequenceAt
func.func @no_read_known_item__dynamic_position(%x: tensor<?xf32>, %y: tensor<?xf32>, %i: tensor<i64>) -> tensor<?xf32> {
  %0 = "onnx.SequenceConstruct"(%x, %y, %x) : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceAt"(%0, %i) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: the position is out of range
// CHECK-LABEL: @no_read_known_item__beyond_the_end(
// CHECK: onnx.SequenceAt
func.func @no_read_known_item__beyond_the_end(%x: tensor<2xf32>) -> tensor<2xf32> {
  %i = onnx.Constant dense<1> : tensor<i64>
  %s = "onnx.SequenceConstruct"(%x) : (tensor<2xf32>) -> !onnx.Seq<tensor<2xf32>>
  %y = "onnx.SequenceAt"(%s, %i) : (!onnx.Seq<tensor<2xf32>>, tensor<i64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_read_known_item__before_the_appended(
// CHECK: onnx.SequenceAt
func.func @no_read_known_item__before_the_appended(%x: tensor<?xf32>, %y: tensor<1xf32>) -> tensor<1xf32> {
  %i = onnx.Constant dense<0> : tensor<i64>
  %s = "onnx.SplitToSequence"(%x) : (tensor<?xf32>) -> !onnx.Seq<tensor<1xf32>>
  %t = "onnx.SequenceInsert"(%s, %y) : (!onnx.Seq<tensor<1xf32>>, tensor<1xf32>) -> !onnx.Seq<tensor<1xf32>>
  %z = "onnx.SequenceAt"(%t, %i) : (!onnx.Seq<tensor<1xf32>>, tensor<i64>) -> tensor<1xf32>
  return %z : tensor<1xf32>
}

// -----

// CHECK-LABEL: @concat_known_items(
// CHECK-NEXT: "onnx.Concat"(%x, %y)
func.func @concat_known_items(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.SequenceConstruct"(%x, %y) : (tensor<?xf32>, tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.ConcatFromSequence"(%0) {axis = -1} : (!onnx.Seq<tensor<?xf32>>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_concat_known_items__new_axis(
// CHECK: onnx.ConcatFromSequence
func.func @no_concat_known_items__new_axis(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2x2xf32> {
  %0 = "onnx.SequenceConstruct"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> !onnx.Seq<tensor<2xf32>>
  %1 = "onnx.ConcatFromSequence"(%0) {axis = 0, new_axis = 1} : (!onnx.Seq<tensor<2xf32>>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// NOT-RUNNABLE: an empty sequence cannot be joined
// CHECK-LABEL: @no_concat_known_items__no_items(
// CHECK: onnx.ConcatFromSequence
func.func @no_concat_known_items__no_items() -> tensor<?xf32> {
  %s = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<?xf32>>
  %y = "onnx.ConcatFromSequence"(%s) <{axis = 0}> : (!onnx.Seq<tensor<?xf32>>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @stack_known_items(
// CHECK-NEXT: "onnx.UnsqueezeV11"(%x)
// CHECK-NEXT: onnx.Return
func.func @stack_known_items(%x: tensor<?xf32>) -> tensor<?x1xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %0 = "onnx.SequenceConstruct"(%x) : (tensor<?xf32>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.ConcatFromSequence"(%0) {axis = -1, new_axis = 1} : (!onnx.Seq<tensor<?xf32>>) -> tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_stack_known_items__larger(
// CHECK: onnx.ConcatFromSequence
func.func @no_stack_known_items__larger(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2x2xf32> {
  %0 = "onnx.SequenceConstruct"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> !onnx.Seq<tensor<2xf32>>
  %1 = "onnx.ConcatFromSequence"(%0) {axis = 1, new_axis = 1} : (!onnx.Seq<tensor<2xf32>>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// NOT-RUNNABLE: an empty sequence cannot be joined
// CHECK-LABEL: @no_stack_known_items__no_items(
// CHECK: onnx.ConcatFromSequence
func.func @no_stack_known_items__no_items() -> tensor<?x?xf32> {
  %s = "onnx.SequenceEmpty"() : () -> !onnx.Seq<tensor<?xf32>>
  %y = "onnx.ConcatFromSequence"(%s) <{axis = 0, new_axis = 1}> : (!onnx.Seq<tensor<?xf32>>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_stack_known_items__no_new_axis(
// CHECK-NOT: onnx.Unsqueeze
func.func @no_stack_known_items__no_new_axis(%x: tensor<2x?xf32>) -> tensor<*xf32> {
  %v = "onnx.Squeeze"(%x) : (tensor<2x?xf32>) -> tensor<*xf32>
  %s = "onnx.SequenceConstruct"(%v) : (tensor<*xf32>) -> !onnx.Seq<tensor<*xf32>>
  %y = "onnx.ConcatFromSequence"(%s) <{axis = 0}> : (!onnx.Seq<tensor<*xf32>>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @rejoin_split_sequence(
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @rejoin_split_sequence(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %0 = "onnx.SplitToSequence"(%x) {axis = 1, keepdims = 0} : (tensor<2x?xf32>) -> !onnx.Seq<tensor<2xf32>>
  %1 = "onnx.ConcatFromSequence"(%0) {axis = -1, new_axis = 1} : (!onnx.Seq<tensor<2xf32>>) -> tensor<2x?xf32>
  %2 = "onnx.Neg"(%1) : (tensor<2x?xf32>) -> tensor<2x?xf32>
  return %2 : tensor<2x?xf32>
}

// -----

// CHECK-LABEL: @no_rejoin_split_sequence__other_axis(
// CHECK: onnx.ConcatFromSequence
func.func @no_rejoin_split_sequence__other_axis(%x: tensor<2x?xf32>) -> tensor<?x2xf32> {
  %0 = "onnx.SplitToSequence"(%x) {axis = 1, keepdims = 0} : (tensor<2x?xf32>) -> !onnx.Seq<tensor<2xf32>>
  %1 = "onnx.ConcatFromSequence"(%0) {axis = 0, new_axis = 1} : (!onnx.Seq<tensor<2xf32>>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_rejoin_split_sequence__one_more_axis(
// CHECK: onnx.ConcatFromSequence
func.func @no_rejoin_split_sequence__one_more_axis(%x: tensor<2x?xf32>) -> tensor<*xf32> {
  %v = "onnx.Squeeze"(%x) : (tensor<2x?xf32>) -> tensor<*xf32>
  %s = "onnx.SplitToSequence"(%v) : (tensor<*xf32>) -> !onnx.Seq<tensor<*xf32>>
  %y = "onnx.ConcatFromSequence"(%s) <{axis = 0, new_axis = 1}> : (!onnx.Seq<tensor<*xf32>>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @split_known_parts(
// CHECK-NEXT: onnx.Constant dense<[3, 2]>
// CHECK-NEXT: "onnx.Split"(%x,
// CHECK-NEXT: onnx.Return
func.func @split_known_parts(%x: tensor<5xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %size = onnx.Constant dense<3> : tensor<i64>
  %first = onnx.Constant dense<0> : tensor<i64>
  %last = onnx.Constant dense<-1> : tensor<i64>
  %0 = "onnx.SplitToSequence"(%x, %size) : (tensor<5xf32>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceAt"(%0, %first) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  %2 = "onnx.SequenceAt"(%0, %last) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @split_known_parts__listed_sizes(
// CHECK-NEXT: "onnx.SplitV11"(%x)
// CHECK-NEXT: onnx.Return
func.func @split_known_parts__listed_sizes(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %sizes = onnx.Constant dense<[1, 2]> : tensor<2xi32>
  %first = onnx.Constant dense<0> : tensor<i64>
  %second = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.SplitToSequence"(%x, %sizes) {keepdims = 0} : (tensor<?xf32>, tensor<2xi32>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceAt"(%0, %first) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  %2 = "onnx.SequenceAt"(%0, %second) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_split_known_parts__dynamic_position(
// CHECK: onnx.SplitToSequence
func.func @no_split_known_parts__dynamic_position(%x: tensor<5xf32>, %i: tensor<i64>) -> tensor<?xf32> {
  %size = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.SplitToSequence"(%x, %size) : (tensor<5xf32>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceAt"(%0, %i) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @split_known_parts__no_sizes(
// CHECK: "onnx.Split"(%x,
// CHECK-NEXT: onnx.Return
func.func @split_known_parts__no_sizes(%x: tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>) {
  %first = onnx.Constant dense<0> : tensor<i64>
  %second = onnx.Constant dense<1> : tensor<i64>
  %s = "onnx.SplitToSequence"(%x) : (tensor<2xf32>) -> !onnx.Seq<tensor<1xf32>>
  %y = "onnx.SequenceAt"(%s, %first) : (!onnx.Seq<tensor<1xf32>>, tensor<i64>) -> tensor<1xf32>
  %z = "onnx.SequenceAt"(%s, %second) : (!onnx.Seq<tensor<1xf32>>, tensor<i64>) -> tensor<1xf32>
  return %y, %z : tensor<1xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_split_known_parts__axis_is_dropped(
// CHECK: onnx.Gather
func.func @no_split_known_parts__axis_is_dropped(%x: tensor<2xf32>) -> tensor<f32> {
  %i = onnx.Constant dense<0> : tensor<i64>
  %s = "onnx.SplitToSequence"(%x) <{keepdims = 0}> : (tensor<2xf32>) -> !onnx.Seq<tensor<f32>>
  %y = "onnx.SequenceAt"(%s, %i) : (!onnx.Seq<tensor<f32>>, tensor<i64>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @no_split_known_parts__many_parts(
// CHECK: onnx.Slice
func.func @no_split_known_parts__many_parts(%x: tensor<600xf32>) -> tensor<1xf32> attributes {onnx.opsets = {ai.onnx = 11}} {
  %i = onnx.Constant dense<0> : tensor<i64>
  %s = "onnx.SplitToSequence"(%x) : (tensor<600xf32>) -> !onnx.Seq<tensor<1xf32>>
  %y = "onnx.SequenceAt"(%s, %i) : (!onnx.Seq<tensor<1xf32>>, tensor<i64>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_split_known_parts__one_part_of_unknown_size(
// CHECK-NOT: "onnx.Split"
func.func @no_split_known_parts__one_part_of_unknown_size(%x: tensor<?xf32>, %w: tensor<1xf32>) -> tensor<?xf32> {
  %start = onnx.Constant dense<[0]> : tensor<1xi64>
  %end = onnx.Constant dense<[1]> : tensor<1xi64>
  %size = onnx.Constant dense<2> : tensor<i64>
  %i = onnx.Constant dense<0> : tensor<i64>
  %head = "onnx.Slice"(%x, %start, %end) : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  %v = "onnx.Concat"(%head, %w) <{axis = 0}> : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  %s = "onnx.SplitToSequence"(%v, %size) : (tensor<?xf32>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  %y = "onnx.SequenceAt"(%s, %i) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @read_part_directly(
// CHECK-NEXT: "onnx.Gather"(%x, %i) <{axis = 1
func.func @read_part_directly(%x: tensor<2x?xf32>, %i: tensor<i64>) -> tensor<2xf32> {
  %0 = "onnx.SplitToSequence"(%x) {axis = 1, keepdims = 0} : (tensor<2x?xf32>) -> !onnx.Seq<tensor<2xf32>>
  %1 = "onnx.SequenceAt"(%0, %i) : (!onnx.Seq<tensor<2xf32>>, tensor<i64>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @read_part_directly__chunk(
// CHECK-NOT: Sequence
// CHECK: "onnx.Slice"(%x,
func.func @read_part_directly__chunk(%x: tensor<?xf32>) -> tensor<?xf32> {
  %size = onnx.Constant dense<2> : tensor<i64>
  %second = onnx.Constant dense<1> : tensor<i64>
  %0 = "onnx.SplitToSequence"(%x, %size) : (tensor<?xf32>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceAt"(%0, %second) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_read_part_directly__last_chunk(
// CHECK: onnx.SequenceAt
func.func @no_read_part_directly__last_chunk(%x: tensor<?xf32>) -> tensor<?xf32> {
  %size = onnx.Constant dense<2> : tensor<i64>
  %last = onnx.Constant dense<-1> : tensor<i64>
  %0 = "onnx.SplitToSequence"(%x, %size) : (tensor<?xf32>, tensor<i64>) -> !onnx.Seq<tensor<?xf32>>
  %1 = "onnx.SequenceAt"(%0, %last) : (!onnx.Seq<tensor<?xf32>>, tensor<i64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_read_part_directly__position_in_a_vector(
// CHECK: onnx.SequenceAt
func.func @no_read_part_directly__position_in_a_vector(%x: tensor<2x?xf32>) -> tensor<*xf32> {
  %i = onnx.Constant dense<[0]> : tensor<1xi64>
  %v = "onnx.Squeeze"(%x) : (tensor<2x?xf32>) -> tensor<*xf32>
  %s = "onnx.SplitToSequence"(%v) <{keepdims = 0}> : (tensor<*xf32>) -> !onnx.Seq<tensor<*xf32>>
  %y = "onnx.SequenceAt"(%s, %i) : (!onnx.Seq<tensor<*xf32>>, tensor<1xi64>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @unwrap_optional(
// CHECK-NEXT: onnx.Constant dense<true>
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @unwrap_optional(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<i1>) {
  %0 = "onnx.Optional"(%x) : (tensor<?xf32>) -> !onnx.Opt<tensor<?xf32>>
  %has = "onnx.OptionalHasElement"(%0) : (!onnx.Opt<tensor<?xf32>>) -> tensor<i1>
  %1 = "onnx.OptionalGetElement"(%0) : (!onnx.Opt<tensor<?xf32>>) -> tensor<?xf32>
  %2 = "onnx.Neg"(%1) : (tensor<?xf32>) -> tensor<?xf32>
  return %2, %has : tensor<?xf32>, tensor<i1>
}

// -----

// NOT-RUNNABLE: the harness draws no optionals
// CHECK-LABEL: @no_unwrap_optional__input(
// CHECK-NEXT: onnx.OptionalHasElement
// CHECK-NEXT: onnx.OptionalGetElement
func.func @no_unwrap_optional__input(%x: !onnx.Opt<tensor<?xf32>>) -> (tensor<?xf32>, tensor<i1>) {
  %has = "onnx.OptionalHasElement"(%x) : (!onnx.Opt<tensor<?xf32>>) -> tensor<i1>
  %1 = "onnx.OptionalGetElement"(%x) : (!onnx.Opt<tensor<?xf32>>) -> tensor<?xf32>
  return %1, %has : tensor<?xf32>, tensor<i1>
}
