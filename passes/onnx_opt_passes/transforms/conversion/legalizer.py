"""A builder that only gives legal ops: what it cannot build directly, it builds through the conversion patterns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from xdsl.ir import Operation, Region, SSAValue

from onnx_dialect import ops
from onnx_dialect.building import Unavailable
from onnx_dialect.fast_ir import Value, erase_op, operands_of
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.model import Opsets
from onnx_dialect.operation import Attr
from onnx_dialect.verifier import node_fault
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.definition import RuleDefinition
from onnx_opt_passes.transforms.conversion.opset_limits import exceeded_limit

Results = Sequence[Value | None]


class Legalizer(Builder):
    """Patterns are ordinary rules, written for the newest opset. They may build ops that need patterns in turn."""

    def __init__(self, context: RewriteContext, opsets: Opsets, patterns: Sequence[RuleDefinition]) -> None:
        super().__init__(context)
        self.opsets = opsets
        self.applied: list[str] = []
        """The names of the patterns behind the ops that were built."""
        self._patterns = [each for each in patterns if each.name not in context.session.options.skip]
        self._in_progress: set[RuleDefinition] = set()
        self._is_drafting = False

    def objection(self, op: ops.Node) -> str | None:
        """Why `op` is not legal as it stands, if it is not."""
        opset = self.opsets[op.domain]
        if opset not in op.versions:
            has_other = ops.class_for(op.domain, op.op_type, opset)
            return f"opset {opset} defines it differently" if has_other else f"opset {opset} does not have it"
        if objection := self.target.objection_to(type(op), opset):
            return objection
        if fault := node_fault(op, op.schema(opset)):
            return f"in opset {opset} it {fault}"
        form = None if op.domain else exceeded_limit(op, opset, self)
        return form and f"opset {opset} has no {op.op_type} with {form}"

    def legalize(self, op: ops.Node) -> Results:
        """Build legal ops that compute what `op` does. Raises `Unavailable`, with the reasons, if nothing can."""
        reasons = [self.objection(op) or ""]
        if not op.regions and (results := self._attempt(lambda: self._respell(op), [])) is not None:
            return results
        for pattern in self._patterns:
            # As in MLIR, a pattern may not apply to what it has built itself. That makes every search end.
            if isinstance(op, pattern.roots) and pattern not in self._in_progress:
                results = self._attempt(lambda: self._apply(pattern, op), reasons)  # noqa: B023
                if results is not None:
                    return results
        raise Unavailable(", and ".join(dict.fromkeys(filter(None, reasons[:2]))))

    def build(
        self,
        cls: type[ops.Node],
        inputs: Sequence[Any],
        attributes: Mapping[str, Any],
        results: int = 1,
        regions: Sequence[Region] = (),
    ) -> Sequence[Value]:
        def build_plainly() -> Sequence[Value]:
            return Builder.build(self, cls, inputs, attributes, results, regions)

        if regions:
            return build_plainly()
        if (built := self._attempt(build_plainly, [])) is not None:
            return built  # type: ignore[return-value]
        with self.drafting({**self.opsets, cls.domain: cls.versions[-1]}):
            draft = build_plainly()[0].owner
        assert isinstance(draft, ops.Node)
        try:
            values = self.legalize(draft)
        except Unavailable as reason:
            raise Unavailable(f"its decomposition needs {cls.op_type}, but {reason.message}") from None
        if len(values) < results or None in values:
            raise Unavailable(f"its decomposition needs every result of {cls.op_type}")
        return values  # type: ignore[return-value]

    @contextmanager
    def drafting(self, opsets: Opsets) -> Iterator[None]:
        """Build ops of other opsets without asking whether they are legal, in order to pass them to `legalize`."""
        previous = self.opsets, self._analysis.opsets, self._is_drafting
        self.opsets, self._analysis.opsets, self._is_drafting = opsets, opsets, True
        try:
            yield
        finally:
            self.opsets, self._analysis.opsets, self._is_drafting = previous

    def reset(self) -> None:
        super().reset()
        self.applied = []

    def _check_legal(self, op: ops.Node) -> None:
        if not self._is_drafting:
            if objection := self.objection(op):
                raise Unavailable(objection)
            if self._in_progress:
                super()._check_legal(op)

    def _attempt(self, build: Callable[[], Results | None], reasons: list[str]) -> Results | None:
        """What `build` gives. If it declines, its ops are erased and its reason is noted."""
        built, applied, results = len(self.built), len(self.applied), None
        try:
            results = build()
        except Unavailable as failure:
            reasons.append(failure.message)
        except MatchFailure as failure:
            reasons.append(str(failure))
        except Impossible:
            reasons.append("it fails whenever it runs")
        if results is None:
            while len(self.built) > built:
                erase_op(self.built.pop())
            del self.applied[applied:]
        return results

    def _apply(self, pattern: RuleDefinition, op: Operation) -> Results | None:
        self._in_progress.add(pattern)
        try:
            replacement = pattern.function(op, self)
        finally:
            self._in_progress.remove(pattern)
        if replacement is None:
            return None
        values = [replacement] if isinstance(replacement, SSAValue) else [*replacement]
        if any(old.first_use and new is None for old, new in zip(op.results, values + [None] * len(op.results))):
            raise Unavailable(f"'{pattern.name}' does not give all the results that are used")
        self.applied.append(pattern.name)
        return values

    def _respell(self, op: ops.Node) -> Results:
        """The same op, with its attributes and operands where the opset keeps them."""
        newest = op.newest_spelling()
        inputs: list[Any] = [*operands_of(op)]
        attributes: dict[str, Any] = dict(op.properties)
        for index, name in enumerate(getattr(newest, "__match_args__", ())):
            accessor = getattr(type(op), name, None)
            if isinstance(accessor, Attr):
                attributes.pop(accessor.name, None)
                inputs += [None] * (index + 1 - len(inputs))
                inputs[index] = getattr(op, name)
        return Builder.build(self, newest, inputs, attributes, op.result_count)
