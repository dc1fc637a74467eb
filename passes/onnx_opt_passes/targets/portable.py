"""The default target. It makes no rewrite that is known to harm one of the runtimes or optimizers that were tested."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from onnx_dialect import ops
from onnx_opt_passes.targets import next_optimizers
from onnx_opt_passes.targets.harms import Harm, MissingOps
from onnx_opt_passes.targets.mnn import MNN
from onnx_opt_passes.targets.ncnn import NCNN
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME
from onnx_opt_passes.targets.opencv import OPENCV
from onnx_opt_passes.targets.openvino import OPENVINO
from onnx_opt_passes.targets.target import Target
from onnx_opt_passes.targets.tract import TRACT

H = TypeVar("H", bound=Harm)

_TESTED = (OPENVINO, MNN, NCNN, TRACT, OPENCV)


def _attributed(harms: Iterable[H], runtime: str) -> list[H]:
    own = (each for each in harms if each not in ONNXRUNTIME.defects)
    return [replace(each, runtime=runtime) for each in own if each.is_avoided_by_default]


def _missing_ops(target: Target) -> MissingOps:
    lacking = (cls.op_type for cls in ops.NODE_CLASSES if target.objection_to(cls, cls.versions[0]))
    return MissingOps(frozenset(lacking), runtime=target.release)


PORTABLE = replace(
    ONNXRUNTIME,
    name="portable",
    release="",
    opsets=ops.OPSETS[""],
    has_op=None,
    lifting_gain=None,
    behaviors=frozenset(behavior for target in _TESTED for behavior in target.behaviors),
    missing_ops=[*map(_missing_ops, _TESTED)],
    defects=[
        *ONNXRUNTIME.defects,
        *(each for target in _TESTED for each in _attributed(target.defects, target.release)),
    ],
    fusions=[
        *(each for target in _TESTED for each in _attributed(target.fusions, target.release)),
        *(each for release, fusions in next_optimizers.FUSIONS.items() for each in _attributed(fusions, release)),
    ],
    whole_fusions=next_optimizers.WHOLE_FUSIONS,
    avoided_rules=[each for target in _TESTED for each in _attributed(target.avoided_rules, target.release)],
)
