"""What the targets other than `onnxruntime` have in common with it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from onnx_dialect import ops
from onnx_opt_passes.targets.harms import AvoidedRule, Defect, Fusion
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME
from onnx_opt_passes.targets.target import Behavior, Target


def runtime_target(
    name: str,
    release: str,
    *,
    lacks: Collection[str],
    opsets: range = ONNXRUNTIME.opsets,
    defects: Sequence[Defect] = (),
    behaviors: Collection[Behavior] = (),
    fusions: Sequence[Fusion] = (),
    avoided_rules: Sequence[AvoidedRule] = (),
) -> Target:
    """A target that has all types of ops but those in `lacks`.

    It keeps ONNX Runtime's defects, behaviors and element types, since `--verify` runs the result there, and so do
    some converters.
    """
    lacking = frozenset(lacks)

    def has_op(cls: type[ops.Node], opset: int) -> bool:
        return cls.op_type not in lacking

    return replace(
        ONNXRUNTIME,
        name=name,
        release=release,
        opsets=opsets,
        has_op=has_op,
        lifting_gain=None,
        defects=[*ONNXRUNTIME.defects, *defects],
        unwanted_forms=[defect for defect in defects if not defect.may_stay],
        behaviors=ONNXRUNTIME.behaviors.union(behaviors),
        fusions=fusions,
        avoided_rules=avoided_rules,
    )
