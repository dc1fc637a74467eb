"""A stand-in for a vendor's converter, to try --bisect and --reduce on. It can only swap two axes at a time."""

import sys

import onnx

for node in onnx.load(sys.argv[1]).graph.node:
    for attribute in node.attribute:
        if attribute.name == "perm" and sum(axis != place for place, axis in enumerate(attribute.ints)) > 2:
            sys.exit(f"unsupported permutation {[*attribute.ints]}")
