"""A pipeline with a step of its own: python examples/pipeline.py INPUT OUTPUT"""

import sys

import onnx_opt
from onnx_opt import ops

module = onnx_opt.load(sys.argv[1])
report = onnx_opt.run_passes(module, ["optimize"], set_dims={"batch": 1})
print(f"{report.before.nodes} nodes -> {report.after.nodes}")

for op in module.walk():
    if isinstance(op, ops.Softmax):
        print(f"Softmax over axis {op.axis} of {op.input.type}")

onnx_opt.save(module, sys.argv[2])
