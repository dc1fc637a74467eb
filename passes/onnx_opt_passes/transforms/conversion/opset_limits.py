"""The forms of ops that some opsets do not have, although the op's schema there would let them pass."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from onnx_dialect import ops
from onnx_dialect.match_failure import MatchFailure
from onnx_opt_passes.rewriting.queries import Queries


class Limit(NamedTuple):
    op: type[ops.Node]
    opsets: range
    """The opsets that do not have the form."""
    applies: Callable[[Any, Queries], bool]
    form: str
    """Completes "Opset N has no OP with ..."."""


def _from(opset: int) -> range:
    return range(opset, ops.OPSETS[""].stop)


LIMITS = [
    Limit(ops.Split, _from(18), lambda op, b: not op.operand("split") and not op.num_outputs, "no count of outputs"),
]


def exceeded_limit(op: ops.Node, opset: int, b: Queries) -> str | None:
    """The form of `op` that `opset` does not have, if there is one. A form that cannot be ruled out counts."""
    for limit in _limits_for(type(op), opset):
        try:
            if limit.applies(op, b):
                return limit.form
        except MatchFailure as failure:
            return f"{limit.form}, which this one may have: {failure}"
    return None


@cache
def _limits_for(cls: type[ops.Node], opset: int) -> list[Limit]:
    return [limit for limit in LIMITS if issubclass(cls, limit.op) and opset in limit.opsets]
