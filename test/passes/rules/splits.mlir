// RUN: onnx-opt --canonicalize --split-input-file %s | filecheck %s
// RUN: %same_outputs --canonicalize %s

// CHECK-LABEL: @split_covered_axis(
// CHECK: dense<[1, 3]>
// CHECK-NEXT: "onnx.Split"(%x,
// CHECK: "onnx.Squeeze"
// CHECK-NEXT: Return
func.func @split_covered_axis(%x: tensor<?x4xf32>) -> (tensor<?xf32>, tensor<?x3xf32>) {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %c1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %cend = onnx.Constant dense<[9223372036854775807]> : tensor<1xi64>
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %a = "onnx.Gather"(%x, %s0) <{axis = 1 : si64}> : (tensor<?x4xf32>, tensor<i64>) -> tensor<?xf32>
  %b = "onnx.Slice"(%x, %c1, %cend, %cm1) : (tensor<?x4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x3xf32>
  return %a, %b : tensor<?xf32>, tensor<?x3xf32>
}

// -----

// CHECK-LABEL: @no_split_covered_axis__adds_a_node(
// CHECK-NOT: onnx.Split
func.func @no_split_covered_axis__adds_a_node(%x: tensor<?x2xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %s0 = onnx.Constant dense<0> : tensor<i64>
  %s1 = onnx.Constant dense<1> : tensor<i64>
  %a = "onnx.Gather"(%x, %s0) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<i64>) -> tensor<?xf32>
  %b = "onnx.Gather"(%x, %s1) <{axis = 1 : si64}> : (tensor<?x2xf32>, tensor<i64>) -> tensor<?xf32>
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}

// -----

// CHECK-LABEL: @cancel_split_of_concat(
// CHECK-NEXT: "onnx.Concat"(%y, %z)
// CHECK-NEXT: "onnx.Neg"(%x)
func.func @cancel_split_of_concat(%x: tensor<2xf32>, %y: tensor<1xf32>, %z: tensor<3xf32>) -> (tensor<2xf32>, tensor<4xf32>) {
  %c2_4 = onnx.Constant dense<[2, 4]> : tensor<2xi64>
  %c = "onnx.Concat"(%x, %y, %z) <{axis = 0 : si64}> : (tensor<2xf32>, tensor<1xf32>, tensor<3xf32>) -> tensor<6xf32>
  %a, %b = "onnx.Split"(%c, %c2_4) : (tensor<6xf32>, tensor<2xi64>) -> (tensor<2xf32>, tensor<4xf32>)
  %n = "onnx.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %n, %b : tensor<2xf32>, tensor<4xf32>
}

// -----

// CHECK-LABEL: @no_cancel_split_of_concat__other_axis(
// CHECK: "onnx.Split"
func.func @no_cancel_split_of_concat__other_axis(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> (tensor<4x1xf32>, tensor<4x1xf32>) {
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %c = "onnx.Concat"(%x, %y) <{axis = 0 : si64}> : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %a, %b = "onnx.Split"(%c, %c1_1) <{axis = 1 : si64}> : (tensor<4x2xf32>, tensor<2xi64>) -> (tensor<4x1xf32>, tensor<4x1xf32>)
  return %a, %b : tensor<4x1xf32>, tensor<4x1xf32>
}

// -----

// CHECK-LABEL: @narrow_split_to_slice(
// CHECK-NOT: onnx.Split
// CHECK: "onnx.Slice"(%x,
func.func @narrow_split_to_slice(%x: tensor<?x5xf32>) -> tensor<?x2xf32> {
  %a, %b = "onnx.Split"(%x) <{axis = 1 : si64, num_outputs = 2 : si64}> : (tensor<?x5xf32>) -> (tensor<?x3xf32>, tensor<?x2xf32>)
  return %b : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @no_narrow_split_to_slice__two_used(
// CHECK: "onnx.Split"
func.func @no_narrow_split_to_slice__two_used(%x: tensor<3xf32>) -> (tensor<1xf32>, tensor<1xf32>) {
  %c1_1_1 = onnx.Constant dense<[1, 1, 1]> : tensor<3xi64>
  %a, %b, %c = "onnx.Split"(%x, %c1_1_1) : (tensor<3xf32>, tensor<3xi64>) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
  return %a, %c : tensor<1xf32>, tensor<1xf32>
}

// -----

// CHECK-LABEL: @fuse_splits(
// CHECK-NEXT: "onnx.SplitV11"(%x) <{axis = 0 : si64, split = [1, 2, 2, 2]}>
// CHECK-NEXT: "onnx.Neg"
// CHECK-NEXT: Return
func.func @fuse_splits(%x: tensor<7xf32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) attributes {onnx.opsets = {ai.onnx = 11}} {
  %a, %b, %c = "onnx.SplitV11"(%x) <{split = [1, 4, 2]}> : (tensor<7xf32>) -> (tensor<1xf32>, tensor<4xf32>, tensor<2xf32>)
  %n = "onnx.Neg"(%c) : (tensor<2xf32>) -> tensor<2xf32>
  %d, %e = "onnx.SplitV11"(%b) : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %a, %n, %d, %e : tensor<1xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @no_fuse_splits__other_axis(
// CHECK: "onnx.Split"(%b,
func.func @no_fuse_splits__other_axis(%x: tensor<4x4xf32>) -> (tensor<2x4xf32>, tensor<2x1xf32>, tensor<2x3xf32>) {
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c1_3 = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %a, %b = "onnx.Split"(%x, %c2_2) : (tensor<4x4xf32>, tensor<2xi64>) -> (tensor<2x4xf32>, tensor<2x4xf32>)
  %c, %d = "onnx.Split"(%b, %c1_3) <{axis = 1 : si64}> : (tensor<2x4xf32>, tensor<2xi64>) -> (tensor<2x1xf32>, tensor<2x3xf32>)
  return %a, %c, %d : tensor<2x4xf32>, tensor<2x1xf32>, tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @split_before_reversal(
// CHECK-NOT: onnx.Slice
// CHECK: "onnx.Split"(%x,
func.func @split_before_reversal(%x: tensor<2x?xf32>) -> (tensor<1x?xf32>, tensor<1x?xf32>) {
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cfront = onnx.Constant dense<[-9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1_1 = onnx.Constant dense<[1, 1]> : tensor<2xi64>
  %r = "onnx.Slice"(%x, %cm1, %cfront, %c0, %cm1) : (tensor<2x?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x?xf32>
  %a, %b = "onnx.Split"(%r, %c1_1) : (tensor<2x?xf32>, tensor<2xi64>) -> (tensor<1x?xf32>, tensor<1x?xf32>)
  return %a, %b : tensor<1x?xf32>, tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @no_split_before_reversal__longer_part(
// CHECK: "onnx.Slice"
func.func @no_split_before_reversal__longer_part(%x: tensor<3xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
  %cm1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %cfront = onnx.Constant dense<[-9223372036854775807]> : tensor<1xi64>
  %c0 = onnx.Constant dense<[0]> : tensor<1xi64>
  %c1_2 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %r = "onnx.Slice"(%x, %cm1, %cfront, %c0, %cm1) : (tensor<3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  %a, %b = "onnx.Split"(%r, %c1_2) : (tensor<3xf32>, tensor<2xi64>) -> (tensor<1xf32>, tensor<2xf32>)
  return %a, %b : tensor<1xf32>, tensor<2xf32>
}

// -----

// CHECK-LABEL: @view_before_split(
// CHECK: "onnx.Reshape"(%x,
// CHECK: "onnx.Split"({{.*}}) <{axis = 1 : si64}> : (tensor<?x3x2xf32>
// CHECK-NEXT: "onnx.Add"
// CHECK-NEXT: Return
func.func @view_before_split(%x: tensor<?x6xf32>) -> (tensor<?x1x2xf32>, tensor<?x2x2xf32>) {
  %c2_4 = onnx.Constant dense<[2, 4]> : tensor<2xi64>
  %c0_1_2 = onnx.Constant dense<[0, 1, 2]> : tensor<3xi64>
  %k2 = onnx.Constant dense<1.0> : tensor<f32>
  %c0_2_2 = onnx.Constant dense<[0, 2, 2]> : tensor<3xi64>
  %a, %b = "onnx.Split"(%x, %c2_4) <{axis = 1 : si64}> : (tensor<?x6xf32>, tensor<2xi64>) -> (tensor<?x2xf32>, tensor<?x4xf32>)
  %p = "onnx.Reshape"(%a, %c0_1_2) : (tensor<?x2xf32>, tensor<3xi64>) -> tensor<?x1x2xf32>
  %f = "onnx.Add"(%b, %k2) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
  %q = "onnx.Reshape"(%f, %c0_2_2) : (tensor<?x4xf32>, tensor<3xi64>) -> tensor<?x2x2xf32>
  return %p, %q : tensor<?x1x2xf32>, tensor<?x2x2xf32>
}

// -----

// CHECK-LABEL: @no_view_before_split__rows_mix(
// CHECK: "onnx.Split"(%x,
func.func @no_view_before_split__rows_mix(%x: tensor<2x4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c2_2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %c4 = onnx.Constant dense<[4]> : tensor<1xi64>
  %a, %b = "onnx.Split"(%x, %c2_2) <{axis = 1 : si64}> : (tensor<2x4xf32>, tensor<2xi64>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %p = "onnx.Reshape"(%a, %c4) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<4xf32>
  %q = "onnx.Reshape"(%b, %c4) : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<4xf32>
  return %p, %q : tensor<4xf32>, tensor<4xf32>
}
