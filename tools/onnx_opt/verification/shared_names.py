"""Runs in which two axes of the inputs have one name but different sizes.

ONNX Runtime accepts such inputs, yet plans its buffers as if the sizes were equal. Whether a model survives that
depends on which of its values happen to share a buffer, and says nothing about what it computes.
"""

from __future__ import annotations

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.labels import input_labels, set_input_labels
from onnx_dialect.proto.types import relabelled
from onnx_opt.verification.graphs import main_block
from onnx_opt.verification.runtime import Feed


def names_with_two_sizes(module: ModuleOp, feed: Feed) -> set[str]:
    sizes: dict[str, set[int]] = {}
    for label in input_labels(main_block(module)):
        if isinstance(array := feed.get(label.name), np.ndarray):
            for axis, name in label.size_names.items():
                sizes.setdefault(name, set()).update(array.shape[axis : axis + 1])
    return {name for name, found in sizes.items() if len(found) > 1}


def without_input_size_names(module: ModuleOp) -> ModuleOp:
    """The names on inner values stay, so the runtime still catches one that claims too much."""
    block = main_block(copy := module.clone())
    set_input_labels(block, [relabelled(label, "") for label in input_labels(block)])
    return copy
