"""A builder that only gives legal ops: what it cannot build directly, it builds through the conversion patterns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from xdsl.ir import Block, Operation, Region, SSAValue

from onnx_dialect import model, ops
from onnx_dialect.building import Unavailable
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, erase_op, insert_before, operands_of, replace_uses
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.model import Opsets
from onnx_dialect.operation import is_absent
from onnx_opt_passes.analysis.shapes.facts import as_ints
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.evaluation import evaluate
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.definition import RuleDefinition
from onnx_opt_passes.strictness import IS_STRICT
from onnx_opt_passes.transforms.conversion.opset_limits import exceeded_limit, schema_objection
from onnx_opt_passes.transforms.conversion.respelling import newest_form

Results = Sequence[Value | None]

_MAX_FOLDED_BYTES = 512


class Invalid(Exception):
    """A pattern has found that the op is not valid ONNX. No other pattern is tried, since it could only guess."""


class Legalizer(Builder):
    """Patterns are ordinary rules, written for the newest opset. They may build ops that need patterns in turn."""

    def __init__(self, context: RewriteContext, opsets: Opsets, patterns: Sequence[RuleDefinition]) -> None:
        super().__init__(context)
        self.opsets = opsets
        self.applied: list[str] = []
        """The names of the patterns behind the ops that were built."""
        self._source_opsets = model.opsets_of(context.analysis.function)
        self._patterns = patterns
        self._in_progress: set[tuple[RuleDefinition, type[ops.Node]]] = set()
        self._is_drafting = False
        self._needs_kernels = True

    # The ops of the model

    def objection(self, op: ops.Node) -> str | None:
        """Why an op of the model is not legal as it stands. What was already wrong with it is not held against it."""
        opset, source = self.opsets[op.domain], self._source_opsets[op.domain]
        if opset == source:
            return self.target.objection_to(type(op), opset)
        return self._objection(op, source, self._may_have_run(op))

    def convert(self, op: ops.Node) -> Results:
        """Build legal ops that compute what an op of the model does. Raises `Unavailable` if nothing can."""
        try:
            return self._convert(op)
        except Invalid as fault:
            self.discard()
            raise Unavailable(str(fault)) from None

    def _convert(self, op: ops.Node) -> Results:
        had_kernel = self._has_kernel(op, self._source_opsets[op.domain])
        objection = self.objection(op) or "it is not legal"
        self._needs_kernels = self._may_have_run(op)
        if not op.regions and (results := self._attempt(lambda: self.respell(op), [])) is not None:
            return results
        try:
            self._needs_kernels = True
            return self._legalize(op, objection)
        except Unavailable:
            if had_kernel:
                raise
        # The model is meant for a runtime with more kernels than we know of, so valid ONNX is enough.
        self._needs_kernels = False
        return self._legalize(op, objection)

    # What patterns build

    def build(
        self,
        cls: type[ops.Node],
        inputs: Sequence[Any],
        attributes: Mapping[str, Any],
        results: int = 1,
        regions: Sequence[Region] = (),
    ) -> Sequence[Value]:
        def build_plainly() -> Sequence[Value]:
            return Builder.build(self, cls, [*map(self._as_constant, inputs)], attributes, results, regions)

        if regions or self._is_drafting:
            return build_plainly()
        if (built := self._attempt(build_plainly, [])) is not None:
            return self._folded(built[0] and built[0].owner) or built  # type: ignore[return-value]
        with self.drafting({**self.opsets, cls.domain: cls.versions[-1]}):
            draft = build_plainly()[0].owner
        assert isinstance(draft, ops.Node)
        values = self.legalize(draft)
        if len(values) < results or None in values:
            raise Unavailable(f"it would need every result of {cls.op_type}")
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

    def legalize(self, draft: ops.Node) -> Results:
        """Legal ops for one that was built under `drafting`. Raises `Unavailable` if there are none."""
        if constants := self._folded(draft):
            return constants
        for region in draft.regions:
            self._legalize_block(region.block)
        if not (objection := self._objection(draft, None, self._needs_kernels)):
            return draft.results
        try:
            results = self._legalize(draft, objection)
        except Unavailable as reason:
            if any(cls.op_type == draft.op_type for _, cls in self._in_progress):
                raise
            raise Unavailable(f"it would need {draft.op_type}, but {reason.message}") from None
        # Other drafts are dropped later, with all that is unused.
        if draft.parent is None and not self.is_pure(draft):
            self.built.remove(draft)
            erase_op(draft)
        return results

    def respell(self, op: ops.Node) -> Results:
        """The same op, with its attributes and operands where the opset keeps them."""
        inputs, attributes = newest_form(op, self)
        return Builder.build(self, op.newest_spelling(), [*map(self._as_constant, inputs)], attributes, op.result_count)

    def reset(self) -> None:
        super().reset()
        self.applied = []

    # Legality

    def _objection(self, op: ops.Node, source_opset: int | None, needs_kernel: bool) -> str | None:
        opset = self.opsets[op.domain]
        if opset not in op.versions:
            has_other = ops.class_for(op.domain, op.op_type, opset)
            return f"opset {opset} defines it differently" if has_other else f"opset {opset} does not have it"
        if objection := self.target.objection_to(type(op), opset) or schema_objection(op, opset, self):
            return objection
        if form := exceeded_limit(op, opset, self, source_opset):
            return f"opset {opset} has no {op.op_type} with {form}"
        if needs_kernel and not self._has_kernel(op, opset):
            dtypes = dict.fromkeys(str(self.dtype(value)) for value in operands_of(op) if self.dtype(value))
            return f"target '{self.target.name}' does not run it on {' and '.join(dtypes)} in opset {opset}"
        return None

    def _has_kernel(self, op: ops.Node, opset: int) -> bool:
        """Where the type of the data is not known, the op gets the benefit of the doubt."""
        dtypes = tuple([self.dtype(value) for value in operands_of(op)])
        is_known = bool(dtypes and dtypes[0]) and not op.regions
        return not is_known or self.target.has_kernel(type(op), opset, dtypes)

    def _may_have_run(self, op: ops.Node) -> bool:
        """Whether the target could run an op of the model as it came: by a kernel, or by ONNX's function body.

        A body does not count for narrow floats: such a model is meant for a device that has the kernels.
        """
        source = self._source_opsets[op.domain]
        if self._has_kernel(op, source):
            return True
        dtype = self.dtype(op.operands[0])
        return (dtype is DType.DOUBLE or not dtype.is_float) and op.schema(source).has_body

    def _check_legal(self, op: ops.Node) -> None:
        if not self._is_drafting:
            source_opset = None if self._in_progress else self._source_opsets[op.domain]
            if objection := self._objection(op, source_opset, self._needs_kernels):
                raise Unavailable(objection)

    # The search

    def _legalize(self, op: ops.Node, objection: str) -> Results:
        of_respelling: list[str] = []
        if not op.regions and (results := self._attempt(lambda: self.respell(op), of_respelling)) is not None:
            return results
        of_patterns: list[str] = []
        for pattern in self._patterns:
            # A pattern may not apply to an op of the same kind that it has built itself, so every search ends.
            if isinstance(op, pattern.roots) and (pattern, type(op)) not in self._in_progress:
                results = self._attempt(lambda: self._apply(pattern, op), of_patterns)  # noqa: B023
                if results is not None:
                    return results
        if self.opsets[op.domain] not in op.versions and self.has(op.newest_spelling()) and of_respelling:
            objection = of_respelling[0]
        detail = next(iter(of_patterns), "onnx-opt has no replacement for it")
        # A pattern that has rebuilt the op may run into the same objection.
        clauses = dict.fromkeys(f"{objection}, and {detail}".split(", and "))
        raise Unavailable(", and ".join(clauses))

    def _legalize_block(self, block: Block) -> None:
        for op in [*block.ops]:
            if isinstance(op, ops.Node) and type(op) is not ops.Constant:
                start = len(self.built)
                results = self.legalize(op)
                new, self.built[start:] = self.built[start:], []
                if results is not op.results:
                    self._splice(op, new, results)

    def _splice(self, op: ops.Node, new: Sequence[Operation], results: Results) -> None:
        """Put `new` in the place of `op`, without the drafts that were made on the way."""
        for old, value in zip(op.results, results):
            if value:
                replace_uses(old, value)
        for each in new:
            insert_before(each, op)
        for each in (op, *reversed(new)):
            if each is op or self._effects.is_dead(each):
                erase_op(each)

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

    def _apply(self, pattern: RuleDefinition, op: ops.Node) -> Results | None:
        self._in_progress.add(key := (pattern, type(op)))
        try:
            replacement = pattern.function(op, self)
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            if IS_STRICT:
                raise
            raise Invalid(f"it may be malformed, since '{pattern.name}' failed on it with {error!r}") from error
        finally:
            self._in_progress.remove(key)
        if replacement is None:
            return None
        values = [replacement] if isinstance(replacement, SSAValue) else [*replacement]
        if any(old.first_use and new is None for old, new in zip(op.results, values + [None] * len(op.results))):
            raise Unavailable("only its first results can be computed by other ops")
        self.applied.append(pattern.name)
        return values

    def _as_constant(self, operand: Any) -> Any:
        """An operand whose elements shape reasoning knows becomes a constant, so that it can be an attribute."""
        if isinstance(operand, SSAValue) and not self.is_constant(operand):
            fact = self.fact(operand)
            if fact.content is not None and (numbers := as_ints(fact.content)) is not None:
                return self.constant(np.array(numbers, fact.dtype.numpy).reshape(fact.static_shape))
        return operand

    def _folded(self, op: object) -> list[Value]:
        """The results of a new op on small constants, if it is one. A pattern then need not treat constants apart."""
        if not isinstance(op, ops.Node) or op.regions:
            return []
        given = [value for value in operands_of(op) if not is_absent(value)]
        if not all(map(self.is_constant, given)):
            return []
        sizes = [self.fact(value).byte_size for value in (*given, *op.results)]
        if any(size is None or size > _MAX_FOLDED_BYTES for size in sizes):
            return []
        inputs = [None if is_absent(value) else self.array(value) for value in operands_of(op)]
        opsets = self.opsets if self.opsets[op.domain] in op.versions else {op.domain: op.versions[-1]}
        return [*map(self.constant, evaluate(op, opsets, inputs) or ())]
