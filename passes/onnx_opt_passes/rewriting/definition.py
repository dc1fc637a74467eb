"""What the rewriter needs to know about a rule."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from xdsl.ir import Operation

from onnx_dialect.fast_ir import Value

Replacement: TypeAlias = Value | Sequence[Value | None] | None
"""A value for each result, or for the first ones if the rest are unused; `None` to leave the op alone."""


@dataclass(frozen=True, eq=False)
class RuleDefinition:
    function: Callable[[Any, Any], Replacement]
    """Takes the op and a `Builder`."""
    roots: tuple[type[Operation], ...]
    """The classes of the ops on which the rule is tried."""
    max_new_nodes: int | None = None
    """The rule only fires if the model gains at most this many nodes in total."""
    late: bool = False
    rounds: bool = False
    if_cheaper: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def family(self) -> str:
        """The name of the file that defines it."""
        return self.function.__module__.rpartition(".")[2]

    @property
    def equation(self) -> str:
        return " ".join(inspect.cleandoc(self.function.__doc__ or "").partition("\n\n")[0].split())
