"""The inference function of each op."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from onnx_dialect.op_groups import spellings
from onnx_dialect.operation import Node
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Fact, Result

Inferred: TypeAlias = Result | Fact | list[Result | Fact]
Inference: TypeAlias = Callable[[Any, FactTable], Inferred]
InferenceT = TypeVar("InferenceT", bound=Inference)

INFERENCES: dict[type, Inference] = {}
BY_FACTS_ALONE: set[type] = set()


def infers(*classes: type[Node], by_facts_alone: bool = False) -> Callable[[InferenceT], InferenceT]:
    """Register the inference for these ops and their older spellings.

    It raises `Unknown` if too little is known, `Mismatch` if the op is malformed or runtimes disagree about it, and
    `Impossible` if the op fails whenever it runs. With `by_facts_alone`, it reads only attributes, the facts of
    operands and integer constants. Ops that agree in those then share one inference.
    """

    def register(function: InferenceT) -> InferenceT:
        INFERENCES.update(dict.fromkeys(spellings(classes), function))
        BY_FACTS_ALONE.update(spellings(classes) if by_facts_alone else ())
        return function

    return register
