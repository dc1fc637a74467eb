"""The forward analysis that gives each value of a function its fact."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import model, ops
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Error
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.proto.inference import constant_type
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps
from onnx_opt_passes.analysis.shapes import attention, computing, containers, elementwise, indexing, reshaping, rotary  # noqa: F401
from onnx_opt_passes.analysis.shapes.control_flow import BlockVisitor, infer_regions, run_block
from onnx_opt_passes.analysis.shapes.declared import fact_of_input, fact_of_type, fact_of_unchecked_type
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import NOTHING, VARIES, Fact, Result
from onnx_opt_passes.analysis.shapes.fallback import infer_by_onnx
from onnx_opt_passes.analysis.shapes.inference_keys import inference_key
from onnx_opt_passes.analysis.shapes.registry import INFERENCES, Inferred
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.strictness import IS_STRICT

_MAX_CALLED_OPS = 20_000
_MAX_CALL_GROWTH = 16
"""A call is not followed if it runs this many times more ops than all functions have."""
UNNAMED = ("?", "-1", "None")
"""What exporters write for a size that has no name."""


class Analysis(FactTable):
    """Facts about one function's values. They stay true under sound rewrites; visiting an op again may sharpen them."""

    def __init__(
        self, function: FuncOp, functions: Mapping[model.FunctionKey, FuncOp], declared_ops: DeclaredOps = BUILT_IN_OPS
    ) -> None:
        super().__init__(model.opsets_of(function))
        self.function = function
        self.functions = functions
        self.declared_ops = declared_ops
        self.shaped_by_declaration: set[Value] = set()
        """The results of custom ops for which a declaration gave every size."""
        self._called_ops: dict[FuncOp, int] = {}
        for argument in function.body.block.args:
            self.assign(argument, NOTHING if model.is_local(function) else fact_of_input(argument.type))

    def visit(self, block: Block) -> None:
        for op in block.ops:
            self.infer(op)

    def infer(self, op: Operation, visit: BlockVisitor | None = None) -> None:
        """Give `op`'s results their facts. `visit` takes the place of `self.visit` for its regions."""
        if not isinstance(op, ops.Node):
            self._assign_results(op, self._infer_custom(op) if isinstance(op, ops.Custom) else ())
        elif op.regions:
            self._assign_results(op, infer_regions(op, self, visit or self.visit, self.visit))
        elif type(op) is ops.Constant:
            if not op.tensor:
                self._assign_results(op, [fact_of_type(constant_type(op))])
        else:
            self._infer_node(op)

    def _infer_node(self, op: ops.Node) -> None:
        cache, key = self.sizes.cache, inference_key(op, self)
        if (cached := cache.get(key)) is not None:
            self._facts.update(zip(op.results, cached))
            return
        found: Inferred = []
        conclusions = self._op_specific_conclusions
        try:
            if self.opsets.get(op.domain) in op.versions:
                found = INFERENCES.get(type(op), infer_by_onnx)(op, self)
        except Impossible:
            self.mark_impossible()
        except MatchFailure:
            pass
        except Exception as error:
            if IS_STRICT or isinstance(error, Error):
                raise
        self._assign_results(op, found if isinstance(found, list) else [found])
        if key and cache is self.sizes.cache and conclusions == self._op_specific_conclusions:
            cache[key] = [self._facts[result] for result in op.results]

    def _assign_results(self, op: Operation, found: Sequence[Result | Fact]) -> None:
        for index, result in enumerate(op.results):
            each: Any = found[index] if index < len(found) else NOTHING
            if each.__class__ is not Fact or each is NOTHING:
                each = Fact(each.dtype or self._dtype_by_schema(op, index), each.shape, each.content)
            self.assign(result, each)

    def _dtype_by_schema(self, op: Operation, index: int) -> DType:
        if not isinstance(op, ops.Node) or op.regions or not op.results:
            return DType.UNDEFINED
        opset = self.opsets.get(op.domain)
        schema = op.schema(opset if opset in op.versions else None)
        source = schema.type_source(index)
        if source is not None and source < len(operands := operands_of(op)):
            return self.fact(operands[source]).dtype
        return schema.result(index).fixed_dtype or DType.UNDEFINED

    def _infer_custom(self, op: ops.Custom) -> Sequence[Fact]:
        callee = self.functions.get(op.callee)
        if callee is None:
            return self._infer_declared(op)
        outer = self.calls, self.opsets
        is_too_large = self._ops_run_by(callee) > self._call_limit
        if is_too_large or ops.class_for(op.domain, op.op_type, self.opsets.get(op.domain)):
            return ()
        arguments = [*map(self.fact, operands_of(op))]
        self.calls, self.opsets = (*self.calls, op), model.opsets_of(callee)
        try:
            return run_block(self, callee.body.block, arguments, self.visit)
        finally:
            self.calls, self.opsets = outer

    def _infer_declared(self, op: ops.Custom) -> Sequence[Fact]:
        """What the op's declaration leaves open is taken from the types that the model states for its results."""
        facts = [fact_of_unchecked_type(result.type) for result in op.results]
        declared = self.declared_ops.find(op, self.functions)
        for result, stated, found in zip(op.results, [*facts], declared.result_facts(self) if declared else ()):
            if stated.element is not None:
                continue
            shape = stated.shape if found.shape is None else found.shape
            facts[result.index] = Fact(found.dtype or stated.dtype, shape)
            if found.shape is not None and VARIES not in found.shape:
                self.shaped_by_declaration.add(result)
        return facts

    def _ops_run_by(self, function: FuncOp) -> int:
        if function not in self._called_ops:
            body = [*walk(function.body.block)]
            callees = (self.functions.get(op.callee) for op in body if isinstance(op, ops.Custom))
            self._called_ops[function] = len(body) + sum(map(self._ops_run_by, filter(None, callees)))
        return self._called_ops[function]

    @cached_property
    def _call_limit(self) -> int:
        total = sum(1 for function in self.functions.values() for _ in walk(function.body.block))
        return min(_MAX_CALL_GROWTH * total, _MAX_CALLED_OPS)
