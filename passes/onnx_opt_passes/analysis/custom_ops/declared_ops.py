"""Finding the declaration of a custom op, and asking it about one node."""

from __future__ import annotations

import traceback
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral

from onnx_dialect import model, ops
from onnx_dialect.attributes import AttributeRef
from onnx_dialect.diagnostics import describe
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Position, UsageError
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.types import dtype_of, is_tensor
from onnx_opt_passes.analysis.custom_ops.declaration import Condition, Facts, OpDeclaration
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import VARIES, Fact
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.analysis.sizes.expressions import Dim, Expr
from onnx_opt_passes.strictness import IS_STRICT

_IMPLIED_VERSION = 1
"""The version at which a domain is imported if the model uses it without importing it."""


class DeclaredOps:
    """The declarations of one run. A user's takes the place of a built-in one, so that a release breaks no file."""

    def __init__(self, own: Iterable[OpDeclaration] = ()) -> None:
        self._own: dict[tuple[str, str], OpDeclaration] = {}
        for each in own:
            if self._own.setdefault((each.domain, each.op_type), each) is not each:
                raise UsageError(f"there are two declarations of {each.name}; remove one")

    def find(self, op: ops.Custom, functions: Container[model.FunctionKey]) -> DeclaredOp | None:
        """`None` for an unknown op, for one that holds graphs, and for a call of one of the local `functions`."""
        # The table is large, and most models have no custom op.
        from onnx_opt_passes.analysis.custom_ops.onnx_runtime import DECLARATIONS

        domain, op_type, overload = callee = op.callee
        key = model.canonical_domain(domain), op_type
        declaration = self._own.get(key) or DECLARATIONS.get(key)
        if declaration is None or overload or op.regions or callee in functions:
            return None
        version = model.opsets_of(op).get(declaration.domain, _IMPLIED_VERSION)
        if declaration.versions is not None and version not in declaration.versions:
            return None
        return DeclaredOp(op, declaration, is_users=key in self._own)


BUILT_IN_OPS = DeclaredOps()


class DeclaredOp:
    """One node with its declaration. A mistake in a user's declaration raises `UsageError`."""

    def __init__(self, op: ops.Custom, declaration: OpDeclaration, is_users: bool) -> None:
        self._op = op
        self._declaration = declaration
        self._is_users = is_users
        self.is_mergeable = declaration.mergeable

    @property
    def is_pure(self) -> bool:
        return self._holds(self._declaration.pure, if_unknown=False)

    @property
    def quantizes(self) -> bool:
        return self._holds(self._declaration.quantizes, if_unknown=True)

    def result_facts(self, known: FactTable) -> Sequence[Fact]:
        """The facts of the first so many results."""
        if self._is_unreadable:
            return ()
        with self._asking(self._declaration.result_types):
            found = self._declaration.result_types(self._op, Facts(known))
            types = [] if found is None else found if isinstance(found, list) else [found]
            facts = [*map(_fact_from, types)]
            for result, fact in zip(self._op.results, facts):
                stated = dtype_of(result.type) if is_tensor(result.type) else None
                if self._is_users and stated and fact.dtype and stated is not fact.dtype:
                    raise TypeError(f"it gives a result the type {fact.dtype}, but the model says {stated}")
            return facts
        return ()

    @property
    def _is_unreadable(self) -> bool:
        """In a function, the caller may choose an attribute. A user's code would take the reference for a value."""
        return self._is_users and any(type(each) is AttributeRef for each in self._op.attributes.values())

    def _holds(self, condition: Condition, if_unknown: bool) -> bool:
        if isinstance(condition, bool):
            return condition
        if self._is_unreadable:
            return if_unknown
        with self._asking(condition):
            return bool(condition(self._op))
        return if_unknown

    @contextmanager
    def _asking(self, function: object) -> Iterator[None]:
        """Leaves the block quietly if `function` has no answer for this node."""
        try:
            yield
        except (MatchFailure, Impossible):
            pass
        except Exception as error:
            if self._is_users:
                raise self._mistake(function, error) from error
            if IS_STRICT:
                raise

    def _mistake(self, function: object, error: Exception) -> UsageError:
        problem = f"the declaration of {self._declaration.name} failed on {describe(self._op)}"
        mistake = UsageError(f"{problem}: {type(error).__name__}: {error}")
        if code := getattr(function, "__code__", None):
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == code.co_filename and frame.lineno]
            mistake.file, mistake.position = code.co_filename, Position(lines[-1] if lines else code.co_firstlineno, 1)
        return mistake


def _fact_from(result_type: object) -> Fact:
    match result_type:
        case (DType() | None as dtype, None):
            return Fact(dtype or DType.UNDEFINED)
        case (DType() | None as dtype, [*shape]):
            return Fact(dtype or DType.UNDEFINED, tuple(map(_size_from, shape)))
    raise TypeError(f"expected a tuple of a DType and a shape for each result, not {result_type!r}")


def _size_from(size: object) -> Dim:
    if size is None:
        return VARIES
    if isinstance(size, Expr):
        return size
    if isinstance(size, Integral) and int(size) >= 0:
        return int(size)
    raise TypeError(f"a size must be a whole number from 0 up, an expression of sizes, or None, not {size!r}")
