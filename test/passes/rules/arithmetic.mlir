// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @drop_neutral_operand(
// CHECK: "onnx.Neg"(%x)
func.func @drop_neutral_operand(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %c2 = onnx.Constant dense<[1.0]> : tensor<1xf32>
  %0 = "onnx.Add"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Sub"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%c0, %1) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Div"(%2, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %4 = "onnx.Pow"(%3, %c2) : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  %5 = "onnx.Neg"(%4) : (tensor<?xf32>) -> tensor<?xf32>
  return %5 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_neutral_operand__splat(
// CHECK: "onnx.Neg"(%x)
func.func @drop_neutral_operand__splat(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi64>
  %1 = "onnx.ConstantOfShape"(%0) <{value = dense<1.0> : tensor<1xf32>}> : (tensor<1xi64>) -> tensor<?xf32>
  %2 = "onnx.Mul"(%x, %1) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = "onnx.Neg"(%2) : (tensor<?xf32>) -> tensor<?xf32>
  return %3 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @drop_neutral_operand__booleans(
// CHECK: "onnx.Not"(%x)
func.func @drop_neutral_operand__booleans(%x: tensor<?xi1>) -> tensor<?xi1> {
  %c0 = onnx.Constant dense<true> : tensor<i1>
  %c1 = onnx.Constant dense<false> : tensor<i1>
  %0 = "onnx.And"(%x, %c0) : (tensor<?xi1>, tensor<i1>) -> tensor<?xi1>
  %1 = "onnx.Or"(%0, %c1) : (tensor<?xi1>, tensor<i1>) -> tensor<?xi1>
  %2 = "onnx.Not"(%1) : (tensor<?xi1>) -> tensor<?xi1>
  return %2 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_drop_neutral_operand__wrong_side(
// CHECK: "onnx.Sub"
// CHECK: "onnx.Pow"
func.func @no_drop_neutral_operand__wrong_side(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Sub"(%c1, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Pow"(%c0, %0) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_neutral_operand__tiny(
// CHECK: "onnx.Add"
func.func @no_drop_neutral_operand__tiny(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0e-12> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @expand_for_neutral_operand(
// CHECK: "onnx.Expand"(%x,
func.func @expand_for_neutral_operand(%x: tensor<1xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = "onnx.Shape"(%y) : (tensor<?x?xf32>) -> tensor<2xi64>
  %1 = "onnx.ConstantOfShape"(%0) <{value = dense<1.0> : tensor<1xf32>}> : (tensor<2xi64>) -> tensor<?x?xf32>
  %2 = "onnx.Mul"(%x, %1) : (tensor<1xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @no_expand_for_neutral_operand__not_neutral(
// CHECK: "onnx.Mul"
func.func @no_expand_for_neutral_operand__not_neutral(%x: tensor<1xf32>) -> tensor<2xf32> {
  %c0 = onnx.Constant dense<[2.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_expand_for_neutral_operand__source_adds_an_axis(
// CHECK: onnx.Add
func.func @no_expand_for_neutral_operand__source_adds_an_axis(%x: tensor<1xf32>, %shape: tensor<?xi64>) -> (tensor<i64>, tensor<i64>) {
  %zero = onnx.Constant dense<0.0> : tensor<1x1xf32>
  %0 = "onnx.Expand"(%zero, %shape) : (tensor<1x1xf32>, tensor<?xi64>) -> tensor<*xf32>
  %1 = "onnx.Add"(%x, %0) : (tensor<1xf32>, tensor<*xf32>) -> tensor<*xf32>
  %2 = "onnx.Size"(%0) : (tensor<*xf32>) -> tensor<i64>
  %3 = "onnx.Size"(%1) : (tensor<*xf32>) -> tensor<i64>
  return %2, %3 : tensor<i64>, tensor<i64>
}

// -----

// CHECK-LABEL: @no_expand_for_neutral_operand__source_is_wider(
// CHECK: onnx.Add
func.func @no_expand_for_neutral_operand__source_is_wider(%x: tensor<1xf32>, %shape: tensor<?xi64>) -> (tensor<i64>, tensor<i64>) {
  %zeros = onnx.Constant dense<0.0> : tensor<2xf32>
  %0 = "onnx.Expand"(%zeros, %shape) : (tensor<2xf32>, tensor<?xi64>) -> tensor<*xf32>
  %1 = "onnx.Add"(%x, %0) : (tensor<1xf32>, tensor<*xf32>) -> tensor<*xf32>
  %2 = "onnx.Size"(%0) : (tensor<*xf32>) -> tensor<i64>
  %3 = "onnx.Size"(%1) : (tensor<*xf32>) -> tensor<i64>
  return %2, %3 : tensor<i64>, tensor<i64>
}

// -----

// CHECK-LABEL: @keep_absorbing_operand(
// CHECK-NOT: "onnx.Mul"
func.func @keep_absorbing_operand(%x: tensor<100xi64>) -> tensor<100xi64> {
  %c0 = onnx.Constant dense<0> : tensor<i64>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<100xi64>, tensor<i64>) -> tensor<100xi64>
  return %0 : tensor<100xi64>
}

// -----

// CHECK-LABEL: @no_keep_absorbing_operand__nan(
// CHECK: "onnx.Mul"
func.func @no_keep_absorbing_operand__nan(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @drop_repeated_operand(
// CHECK: "onnx.Not"(%x)
func.func @drop_repeated_operand(%x: tensor<?xi1>) -> tensor<?xi1> {
  %0 = "onnx.And"(%x, %x) : (tensor<?xi1>, tensor<?xi1>) -> tensor<?xi1>
  %1 = "onnx.Not"(%0) : (tensor<?xi1>) -> tensor<?xi1>
  return %1 : tensor<?xi1>
}

// -----

// CHECK-LABEL: @no_drop_repeated_operand__third_operand(
// CHECK: "onnx.Max"
func.func @no_drop_repeated_operand__third_operand(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Max"(%x, %x, %y) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @cancel_integer_terms(
// CHECK: "onnx.Neg"(%x)
func.func @cancel_integer_terms(%x: tensor<?xi64>, %y: tensor<i64>) -> tensor<?xi64> {
  %0 = "onnx.Add"(%y, %x) : (tensor<i64>, tensor<?xi64>) -> tensor<?xi64>
  %1 = "onnx.Sub"(%0, %y) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %2 = "onnx.Neg"(%1) : (tensor<?xi64>) -> tensor<?xi64>
  return %2 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_cancel_integer_terms__floats(
// CHECK: "onnx.Sub"
func.func @no_cancel_integer_terms__floats(%x: tensor<?xf32>, %y: tensor<f32>) -> tensor<?xf32> {
  %0 = "onnx.Add"(%y, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Sub"(%0, %y) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cancel_integer_terms__broadcasts(
// CHECK: "onnx.Sub"
func.func @no_cancel_integer_terms__broadcasts(%x: tensor<i64>, %y: tensor<?xi64>) -> tensor<?xi64> {
  %0 = "onnx.Add"(%y, %x) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Sub"(%0, %y) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_cancel_integer_terms__doubled(
// CHECK: onnx.Add
func.func @no_cancel_integer_terms__doubled(%x: tensor<3xi64>) -> tensor<3xi64> {
  %0 = "onnx.Add"(%x, %x) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  return %0 : tensor<3xi64>
}

// -----

// CHECK-LABEL: @no_cancel_integer_terms__added_twice(
// CHECK: onnx.Add
// CHECK: onnx.Add
func.func @no_cancel_integer_terms__added_twice(%x: tensor<3xi64>, %y: tensor<3xi64>) -> tensor<3xi64> {
  %0 = "onnx.Add"(%x, %y) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  %1 = "onnx.Add"(%0, %y) : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  return %1 : tensor<3xi64>
}

// -----

// CHECK-LABEL: @no_cancel_integer_terms__may_broadcast(
// CHECK: onnx.Sub
func.func @no_cancel_integer_terms__may_broadcast(%x: tensor<?xi64>, %y: tensor<?xi64>) -> tensor<?xi64> {
  %0 = "onnx.Add"(%x, %y) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %1 = "onnx.Sub"(%0, %y) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @cancel_double_negation(
// CHECK: "onnx.Exp"(%x)
func.func @cancel_double_negation(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Exp"(%1) : (tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_cancel_double_negation__mixed(
// CHECK: "onnx.BitwiseNot"
// CHECK: "onnx.Neg"
func.func @no_cancel_double_negation__mixed(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = "onnx.BitwiseNot"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %1 = "onnx.Neg"(%0) : (tensor<?xi32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @drop_idempotent_op(
// CHECK: "onnx.Floor"(%x)
// CHECK-NOT: "onnx.Ceil"
func.func @drop_idempotent_op(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Floor"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Ceil"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_drop_idempotent_op__mixed(
// CHECK: "onnx.Abs"
func.func @no_drop_idempotent_op__mixed(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "onnx.Sign"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Abs"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @absorb_negated_term(
// CHECK: "onnx.Sub"(%x, %y)
func.func @absorb_negated_term(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Neg"(%y) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Add"(%0, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @absorb_negated_term__minus_one(
// CHECK: "onnx.Add"(%x, %y)
func.func @absorb_negated_term__minus_one(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = onnx.Constant dense<-1.0> : tensor<f32>
  %0 = "onnx.Mul"(%y, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "onnx.Sub"(%x, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_negated_term__minuend(
// CHECK: "onnx.Neg"
func.func @no_absorb_negated_term__minuend(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Sub"(%0, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_negated_term__other_factor(
// CHECK: onnx.Mul
func.func @no_absorb_negated_term__other_factor(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %c = onnx.Constant dense<-2.0> : tensor<f32>
  %0 = "onnx.Mul"(%y, %c) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %1 = "onnx.Add"(%x, %0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @absorb_negated_factor(
// CHECK: dense<-3.0
// CHECK: "onnx.Div"(%x,
func.func @absorb_negated_factor(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Div"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @absorb_negated_factor__integers(
// CHECK-NOT: onnx.Neg
func.func @absorb_negated_factor__integers(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c = onnx.Constant dense<3> : tensor<i64>
  %0 = "onnx.Neg"(%x) : (tensor<?xi64>) -> tensor<?xi64>
  %1 = "onnx.Mul"(%0, %c) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_absorb_negated_factor__variable(
// CHECK: "onnx.Neg"(%x)
func.func @no_absorb_negated_factor__variable(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Mul"(%0, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_negated_factor__integer_division(
// CHECK: onnx.Neg
func.func @no_absorb_negated_factor__integer_division(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c = onnx.Constant dense<3> : tensor<i32>
  %0 = "onnx.Neg"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  %1 = "onnx.Div"(%0, %c) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @absorb_negated_result(
// CHECK: dense<-3.0
// CHECK-NOT: "onnx.Neg"
func.func @absorb_negated_result(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_absorb_negated_result__sign_of_zero(
// CHECK: "onnx.Neg"
func.func @no_absorb_negated_result__sign_of_zero(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Sub"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Neg"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_absorb_negated_result__integer_division(
// CHECK: onnx.Neg
func.func @no_absorb_negated_result__integer_division(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c = onnx.Constant dense<-2147483648> : tensor<i32>
  %0 = "onnx.Div"(%x, %c) : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  %1 = "onnx.Neg"(%0) : (tensor<?xi32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: @divide_by_reciprocal_operand(
// CHECK: "onnx.Div"(%x, %y)
func.func @divide_by_reciprocal_operand(%x: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %y = "onnx.Sqrt"(%z) : (tensor<4xf32>) -> tensor<4xf32>
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Div"(%c0, %y) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Mul"(%0, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_divide_by_reciprocal_operand__integers(
// CHECK: "onnx.Mul"
func.func @no_divide_by_reciprocal_operand__integers(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = onnx.Constant dense<1> : tensor<i32>
  %0 = "onnx.Add"(%y, %c0) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  %1 = "onnx.Div"(%c0, %0) : (tensor<i32>, tensor<4xi32>) -> tensor<4xi32>
  %2 = "onnx.Mul"(%1, %x) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

// -----

// CHECK-LABEL: @no_divide_by_reciprocal_operand__may_overflow(
// CHECK: "onnx.Reciprocal"
func.func @no_divide_by_reciprocal_operand__may_overflow(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "onnx.Reciprocal"(%y) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "onnx.Mul"(%0, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_divide_by_reciprocal_operand__other_numerator(
// CHECK: onnx.Mul
func.func @no_divide_by_reciprocal_operand__other_numerator(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %two = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Sqrt"(%y) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "onnx.Div"(%two, %0) : (tensor<f32>, tensor<3xf32>) -> tensor<3xf32>
  %2 = "onnx.Mul"(%x, %1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @no_divide_by_reciprocal_operand__numerator_broadcasts(
// CHECK: onnx.Mul
func.func @no_divide_by_reciprocal_operand__numerator_broadcasts(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<3xf32> {
  %ones = onnx.Constant dense<1.0> : tensor<3xf32>
  %0 = "onnx.Sqrt"(%y) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Div"(%ones, %0) : (tensor<3xf32>, tensor<?xf32>) -> tensor<3xf32>
  %2 = "onnx.Mul"(%x, %1) : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @combine_constant_terms(
// CHECK: dense<3.0
// CHECK: "onnx.Sub"({{%[^,)]+}}, %x)
func.func @combine_constant_terms(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<5.0> : tensor<f32>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Sub"(%c0, %0) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @combine_constant_terms__integers(
// CHECK: dense<-2>
// CHECK: "onnx.Add"(%x,
func.func @combine_constant_terms__integers(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = onnx.Constant dense<7> : tensor<i64>
  %c1 = onnx.Constant dense<9> : tensor<i64>
  %0 = "onnx.Add"(%x, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Sub"(%0, %c1) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @combine_constant_terms__beyond_double(
// CHECK: onnx.Constant dense<9007199254740995>
func.func @combine_constant_terms__beyond_double(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c = onnx.Constant dense<9007199254740993> : tensor<i64>
  %d = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.Add"(%x, %c) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Add"(%0, %d) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_combine_constant_terms__rounding_trick(
// CHECK: "onnx.Add"
// CHECK: "onnx.Sub"
func.func @no_combine_constant_terms__rounding_trick(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<12582912.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Sub"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_terms__guard_against_zero(
// CHECK: "onnx.Sub"
// CHECK: "onnx.Add"
func.func @no_combine_constant_terms__guard_against_zero(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0> : tensor<f32>
  %c1 = onnx.Constant dense<1.0e-09> : tensor<f32>
  %0 = "onnx.Sub"(%c0, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_terms__outer_sum(
// CHECK: "onnx.Add"
// CHECK: "onnx.Add"
func.func @no_combine_constant_terms__outer_sum(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c0 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[[3.0], [4.0]]> : tensor<2x1xf32>
  %0 = "onnx.Add"(%x, %c0) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %1 = "onnx.Add"(%0, %c1) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_terms__epsilon_loses_digits(
// CHECK: onnx.Sub
// CHECK: onnx.Add
func.func @no_combine_constant_terms__epsilon_loses_digits(%x: tensor<?xf32>) -> tensor<?xf32> {
  %one = onnx.Constant dense<1.0> : tensor<f32>
  %eps = onnx.Constant dense<1.0e-06> : tensor<f32>
  %0 = "onnx.Sub"(%one, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Add"(%0, %eps) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_terms__large_terms_cancel(
// CHECK: onnx.Add
// CHECK: onnx.Sub
func.func @no_combine_constant_terms__large_terms_cancel(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = onnx.Constant dense<4096.0> : tensor<f32>
  %d = onnx.Constant dense<4095.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Sub"(%0, %d) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_terms__exact_opposites(
// CHECK: onnx.Add
// CHECK: onnx.Sub
func.func @no_combine_constant_terms__exact_opposites(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = onnx.Constant dense<1.0> : tensor<f32>
  %0 = "onnx.Add"(%x, %c) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Sub"(%0, %c) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_terms__overflow(
// CHECK: onnx.Add
// CHECK: onnx.Sub
func.func @no_combine_constant_terms__overflow(%x: tensor<?xf16>) -> tensor<?xf16> {
  %c = onnx.Constant dense<32768.0> : tensor<f16>
  %d = onnx.Constant dense<16384.0> : tensor<f16>
  %0 = "onnx.Add"(%x, %c) : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  %1 = "onnx.Sub"(%0, %d) : (tensor<?xf16>, tensor<f16>) -> tensor<?xf16>
  return %1 : tensor<?xf16>
}

// -----

// NOT-RUNNABLE: The model is invalid.
// CHECK-LABEL: @no_combine_constant_terms__sizes_differ(
// CHECK: onnx.Add
// CHECK: onnx.Add
func.func @no_combine_constant_terms__sizes_differ(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %d = onnx.Constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %0 = "onnx.Add"(%x, %c) : (tensor<?xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "onnx.Add"(%0, %d) : (tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// NOT-RUNNABLE: ONNX Runtime cannot add bfloat16.
// CHECK-LABEL: @no_combine_constant_terms__bfloat16(
// CHECK: onnx.Add
// CHECK: onnx.Add
func.func @no_combine_constant_terms__bfloat16(%x: tensor<?xbf16>) -> tensor<?xbf16> {
  %c = onnx.Constant dense<1.0> : tensor<bf16>
  %0 = "onnx.Add"(%x, %c) : (tensor<?xbf16>, tensor<bf16>) -> tensor<?xbf16>
  %1 = "onnx.Add"(%0, %c) : (tensor<?xbf16>, tensor<bf16>) -> tensor<?xbf16>
  return %1 : tensor<?xbf16>
}

// -----

// CHECK-LABEL: @combine_constant_factors(
// CHECK: dense<0.75>
// CHECK: "onnx.Mul"(%x,
func.func @combine_constant_factors(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<4.0> : tensor<f32>
  %c1 = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @combine_constant_factors__integers(
// CHECK: onnx.Constant dense<15>
func.func @combine_constant_factors__integers(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c = onnx.Constant dense<3> : tensor<i64>
  %d = onnx.Constant dense<5> : tensor<i64>
  %0 = "onnx.Mul"(%x, %c) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Mul"(%0, %d) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_combine_constant_factors__underflow(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Mul"
func.func @no_combine_constant_factors__underflow(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0e-30> : tensor<f32>
  %c1 = onnx.Constant dense<1.0e+30> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_factors__overflow(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Div"
func.func @no_combine_constant_factors__overflow(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<1.0e+30> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Div"(%0, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_factors__integer_division(
// CHECK: "onnx.Div"
// CHECK: "onnx.Mul"
func.func @no_combine_constant_factors__integer_division(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = onnx.Constant dense<2> : tensor<i64>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %1 = "onnx.Mul"(%0, %c0) : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  return %1 : tensor<?xi64>
}

// -----

// CHECK-LABEL: @no_combine_constant_factors__gelu(
// CHECK: "onnx.Mul"
// CHECK: "onnx.Mul"
// CHECK: "onnx.Mul"
func.func @no_combine_constant_factors__gelu(%x: tensor<?xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 17}} {
  %c0 = onnx.Constant dense<1.4142135> : tensor<f32>
  %c1 = onnx.Constant dense<1.0> : tensor<f32>
  %c2 = onnx.Constant dense<0.5> : tensor<f32>
  %c3 = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.Div"(%x, %c0) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Erf"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = "onnx.Add"(%1, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %3 = "onnx.Mul"(%x, %2) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = "onnx.Mul"(%3, %c2) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %5 = "onnx.Mul"(%4, %c3) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %5 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_factors__product_overflows(
// CHECK: onnx.Mul
// CHECK: onnx.Mul
func.func @no_combine_constant_factors__product_overflows(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = onnx.Constant dense<1.0e+30> : tensor<f32>
  %0 = "onnx.Mul"(%x, %c) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%0, %c) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_factors__zero(
// CHECK: onnx.Mul
// CHECK: onnx.Mul
func.func @no_combine_constant_factors__zero(%x: tensor<?xf32>) -> tensor<?xf32> {
  %d = onnx.Constant dense<0.5> : tensor<f32>
  %zero = onnx.Constant dense<0.0> : tensor<f32>
  %0 = "onnx.Mul"(%x, %d) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%0, %zero) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_factors__divides_by_the_data(
// CHECK: onnx.Div
// CHECK: onnx.Mul
func.func @no_combine_constant_factors__divides_by_the_data(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = onnx.Constant dense<3.0> : tensor<f32>
  %d = onnx.Constant dense<5.0> : tensor<f32>
  %0 = "onnx.Div"(%c, %x) : (tensor<f32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = "onnx.Mul"(%0, %d) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @combine_constant_operands(
// CHECK: dense<[3.0, 4.0]>
// CHECK: "onnx.Max"(%x,
func.func @combine_constant_operands(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = onnx.Constant dense<[1.0, 4.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[3.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.Max"(%x, %c0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "onnx.Max"(%0, %c1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_combine_constant_operands__mixed(
// CHECK: "onnx.Max"
// CHECK: "onnx.Min"
func.func @no_combine_constant_operands__mixed(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = onnx.Constant dense<[1.0, 4.0]> : tensor<2xf32>
  %c1 = onnx.Constant dense<[3.0, 2.0]> : tensor<2xf32>
  %0 = "onnx.Max"(%x, %c0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "onnx.Min"(%0, %c1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: @recompose_mean(
// CHECK: "onnx.ReduceMean"(%x,
func.func @recompose_mean(%x: tensor<?x3xf32>) -> tensor<?x1xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<0.33333334> : tensor<f32>
  %0 = "onnx.ReduceSum"(%x, %c0) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Mul"(%0, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @recompose_mean__attribute(
// CHECK: "onnx.ReduceMeanV13"(%x)
func.func @recompose_mean__attribute(%x: tensor<?x3xf32>) -> tensor<?xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<3.0> : tensor<f32>
  %0 = "onnx.ReduceSum"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?xf32>
  %1 = "onnx.Div"(%0, %c1) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @no_recompose_mean__other_count(
// CHECK: "onnx.ReduceSum"
func.func @no_recompose_mean__other_count(%x: tensor<?x3xf32>) -> tensor<?x1xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %c1 = onnx.Constant dense<2.0> : tensor<f32>
  %0 = "onnx.ReduceSum"(%x, %c0) : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  %1 = "onnx.Div"(%0, %c1) : (tensor<?x1xf32>, tensor<f32>) -> tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}

// -----

// CHECK-LABEL: @no_recompose_mean__float16(
// CHECK: onnx.ReduceSum
func.func @no_recompose_mean__float16(%x: tensor<4xf16>) -> tensor<1xf16> {
  %n = onnx.Constant dense<4.0> : tensor<f16>
  %0 = "onnx.ReduceSum"(%x) : (tensor<4xf16>) -> tensor<1xf16>
  %1 = "onnx.Div"(%0, %n) : (tensor<1xf16>, tensor<f16>) -> tensor<1xf16>
  return %1 : tensor<1xf16>
}

// -----

// CHECK-LABEL: @no_recompose_mean__unknown_count(
// CHECK: onnx.ReduceSum
func.func @no_recompose_mean__unknown_count(%x: tensor<?xf32>) -> tensor<1xf32> {
  %n = onnx.Constant dense<4.0> : tensor<f32>
  %0 = "onnx.ReduceSum"(%x) : (tensor<?xf32>) -> tensor<1xf32>
  %1 = "onnx.Div"(%0, %n) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// -----

// CHECK-LABEL: @no_recompose_mean__nothing_is_summed(
// CHECK: onnx.ReduceSum
func.func @no_recompose_mean__nothing_is_summed(%x: tensor<0xf32>) -> tensor<1xf32> {
  %n = onnx.Constant dense<4.0> : tensor<f32>
  %0 = "onnx.ReduceSum"(%x) : (tensor<0xf32>) -> tensor<1xf32>
  %1 = "onnx.Mul"(%0, %n) : (tensor<1xf32>, tensor<f32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// -----

// CHECK-LABEL: @fuse_reductions(
// CHECK: dense<[1, 2]>
// CHECK: "onnx.ReduceSum"(%x,
// CHECK-NOT: "onnx.ReduceSum"
func.func @fuse_reductions(%x: tensor<?x?x?xf32>) -> tensor<?xf32> {
  %c0 = onnx.Constant dense<[1]> : tensor<1xi64>
  %0 = "onnx.ReduceSum"(%x, %c0) <{keepdims = 0 : si64}> : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  %1 = "onnx.ReduceSum"(%0, %c0) <{keepdims = 0 : si64}> : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: @fuse_reductions__attribute(
// CHECK: "onnx.ReduceMeanV13"(%x) <{axes = [1, 2]
func.func @fuse_reductions__attribute(%x: tensor<?x?x?xf32>) -> tensor<?x1x1xf32> attributes {onnx.opsets = {ai.onnx = 13}} {
  %0 = "onnx.ReduceMeanV13"(%x) <{axes = [2]}> : (tensor<?x?x?xf32>) -> tensor<?x?x1xf32>
  %1 = "onnx.ReduceMeanV13"(%0) <{axes = [1]}> : (tensor<?x?x1xf32>) -> tensor<?x1x1xf32>
  return %1 : tensor<?x1x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_reductions__apart(
// CHECK: "onnx.ReduceSum"
// CHECK: "onnx.ReduceSum"
func.func @no_fuse_reductions__apart(%x: tensor<?x?x?xf32>) -> tensor<1x?x1xf32> {
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1 = onnx.Constant dense<[2]> : tensor<1xi64>
  %0 = "onnx.ReduceSum"(%x, %c0) : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<1x?x?xf32>
  %1 = "onnx.ReduceSum"(%0, %c1) : (tensor<1x?x?xf32>, tensor<1xi64>) -> tensor<1x?x1xf32>
  return %1 : tensor<1x?x1xf32>
}

// -----

// CHECK-LABEL: @no_fuse_reductions__keepdims_differs(
// CHECK: onnx.ReduceSum
// CHECK: onnx.ReduceSum
func.func @no_fuse_reductions__keepdims_differs(%x: tensor<2x3xf32>) -> tensor<f32> {
  %first = onnx.Constant dense<0> : tensor<1xi64>
  %0 = "onnx.ReduceSum"(%x, %first) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
  %1 = "onnx.ReduceSum"(%0) <{keepdims = 0 : si64}> : (tensor<1x3xf32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// -----

// CHECK-LABEL: @no_fuse_reductions__integer_means(
// CHECK: onnx.ReduceMean
// CHECK: onnx.ReduceMean
func.func @no_fuse_reductions__integer_means(%x: tensor<2x3xi32>) -> tensor<1x1xi32> {
  %first = onnx.Constant dense<0> : tensor<1xi64>
  %last = onnx.Constant dense<1> : tensor<1xi64>
  %0 = "onnx.ReduceMean"(%x, %first) : (tensor<2x3xi32>, tensor<1xi64>) -> tensor<1x3xi32>
  %1 = "onnx.ReduceMean"(%0, %last) : (tensor<1x3xi32>, tensor<1xi64>) -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}
