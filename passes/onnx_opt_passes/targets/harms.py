"""The ways in which a correct rewrite can do harm in a runtime. Each target lists those that it is known to suffer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of


class ValueFacts(Protocol):
    """What a target may ask about the operands and results of an op."""

    def dtype(self, value: Value) -> DType: ...

    def static_sizes(self, value: Value) -> Sequence[int | None] | None:
        """The shape, with `None` for each size that is not a number; `None` if the rank is unknown."""

    def may_be_empty(self, value: Value, axes: slice) -> bool:
        """Whether one of these axes may have the size 0."""

    def is_constant(self, value: Value) -> bool: ...

    def splat(self, value: Value) -> Any:
        """The number that every element of `value` is; `None` if there is none."""


@dataclass(frozen=True, eq=False)
class Harm:
    _: KW_ONLY
    evidence: str = ""
    """The model in test/targets/Inputs from which a rewrite would make it."""
    is_avoided_by_default: bool = True
    """False if the default target would pay too much for avoiding it."""
    runtime: str = ""
    """Who suffers it. This is only set in a target that stands for several runtimes."""

    @property
    def reason(self) -> str:
        """Why a rewrite is refused."""
        raise NotImplementedError

    def _sentence(self, predicate: str) -> str:
        return f"{self.runtime or 'the runtime'} {predicate}"


@dataclass(frozen=True, eq=False)
class Defect(Harm):
    """A form of an op that is valid ONNX, but that the runtime refuses, gets wrong or runs slowly.

    No rewrite may introduce it.
    """

    op: type[ops.Node]
    applies: Callable[[Any, ValueFacts], bool]
    consequence: str
    """Completes "The runtime ...", as in "crashes on an empty instance"."""
    may_carry_over: bool = True
    """Whether a rewrite may build this form in place of an op that has it too."""
    may_stay: bool = False
    """Whether the runtime's own target leaves this form if the model has it already, since decomposing is worse."""

    @property
    def reason(self) -> str:
        return self._sentence(self.consequence)


@dataclass(frozen=True, eq=False)
class MissingOps(Harm):
    """The ops that a runtime lacks. A rewrite may only build one in place of another, since then nothing is lost."""

    op_types: frozenset[str]

    @property
    def reason(self) -> str:
        return self._sentence(f"does not have {', '.join(sorted(self.op_types))}")


@dataclass(frozen=True, eq=False)
class AvoidedRule(Harm):
    """A rule whose harm cannot be told from the ops that it builds, for example because it removes one."""

    name: str
    consequence: str

    @property
    def reason(self) -> str:
        return self._sentence(self.consequence)


@dataclass(frozen=True, eq=False)
class Fusion(Harm):
    """Ops that the runtime, or an optimizer for it, replaces with one fast kernel if it finds them as exported.

    No rewrite may remove one of them, unless it builds another of the same type or the `standard_op`.
    """

    subject: str
    """Completes "The runtime fuses ..."."""
    roots: frozenset[str]
    """The types that the last op of the pattern can have."""
    members: Callable[[ops.Node], Sequence[Operation]]
    """The ops of the pattern that ends in this op; none if there is no such pattern."""
    standard_op: type[ops.Node] | None = None
    """The op that does the work of the whole pattern."""

    @property
    def reason(self) -> str:
        return self._sentence(f"fuses {self.subject} only in the present form")

    def ends_in(self, op: ops.Node) -> bool:
        return op.op_type in self.roots and bool(self.members(op))

    @staticmethod
    def along(subject: str, root: str, *paths: str, **fields: Any) -> Fusion:
        """The pattern in which each of the paths leads from an op of type `root` towards the inputs.

        A path names the type of an operand's producer, then that of one of its operands' producers, and so on.
        Alternatives are separated by `|`. A Cast may stand between any two.
        """
        steps = [[frozenset(step.split("|")) for step in path.split()] for path in paths]

        def members(op: ops.Node) -> Sequence[Operation]:
            found: list[Operation] = [op]
            for path in steps:
                if not (on_path := _follow(op, path)):
                    return ()
                found += on_path
            return found

        return Fusion(subject, frozenset(root.split("|")), members, **fields)


def _follow(op: ops.Node, path: Sequence[frozenset[str]]) -> list[Operation]:
    """The ops on all the ways by which the path can be followed to its end."""
    found: list[Operation] = []
    for producer in _producers(op):
        if producer.op_type in path[0]:
            further = _follow(producer, path[1:]) if path[1:] else None
            if further != []:
                found += [producer, *(further or ())]
    return found


def _producers(op: ops.Node) -> Iterable[ops.Node]:
    for value in operands_of(op):
        producer = value.owner.input.owner if isinstance(value.owner, ops.Cast) else value.owner
        if isinstance(producer, ops.Node):
            yield producer
