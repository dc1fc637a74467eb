// RUN: rm -f %t.onnx
// RUN: onnx-opt -O --verify %s -o %t.onnx 2>&1 | filecheck %s --check-prefix=SAME
// RUN: cp %t.onnx %t.before.onnx
// RUN: sh -c 'onnx-opt -O --verify --load=%S/Inputs/wrong_rules.py %s -o %t.onnx 2>&1; echo "exit $?"' | filecheck %s --check-prefix=WRONG
// RUN: cmp %t.onnx %t.before.onnx
// RUN: onnx-opt -O --verify --load=%S/Inputs/wrong_rules.py --skip=drop_abs %s -o %t.onnx
// RUN: onnx-opt -O --verify --load=%S/Inputs/wrong_rules.py --rewrite-limit=1 %s -o %t.onnx
// RUN: onnx-opt -O --verify --load=%S/Inputs/wrong_rules.py --atol=1000 %s -o %t.onnx

// RUN: %python -c 'import numpy; numpy.savez("%t.npz", x=numpy.ones((2, 3))); numpy.savez("%t.bad.npz", x=numpy.ones(5))'
// RUN: onnx-opt -O --verify-inputs=%t.npz --load=%S/Inputs/wrong_rules.py %s -o %t.onnx 2>&1 | filecheck %s --check-prefix=GIVEN
// RUN: sh -c 'onnx-opt -O --verify-inputs=%t.bad.npz %s 2>&1; echo "exit $?"' | filecheck %s --check-prefix=REJECTED

// SAME:      verified: same on 6 sets of inputs
// SAME-NEXT:   y: error 0, relative 0
// SAME-NEXT: x ran as [2, 3], [1, 3], [3, 3], [5, 3], [67, 3]

// WRONG:      error: the result is different from the original
// WRONG-NEXT:   y: error {{.*}}, relative
// WRONG-NEXT: on the inputs x [2, 3]
// WRONG-NEXT: rewrite 2 of 3 is at fault: rule 'drop_abs' on Abs op on line {{[0-9]+}}; --skip=drop_abs avoids it
// WRONG-NEXT: exit 3

// GIVEN: verified: same on 1 set of inputs

// REJECTED:      error: could not check the result: the original rejects the given inputs: Invalid rank for input: x
// REJECTED-NEXT: exit 4

func.func @main_graph(%x: tensor<?x3xf32>) -> (tensor<?x3xf32> {onnx.name = "y"}) {
  %0 = "onnx.Identity"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "onnx.Sin"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = "onnx.Abs"(%1) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %3 = "onnx.Identity"(%2) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %4 = "onnx.Exp"(%3) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %4 : tensor<?x3xf32>
}
