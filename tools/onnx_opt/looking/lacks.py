"""What a model has and a target's runtime lacks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model, ops
from onnx_dialect.diagnostics import describe
from onnx_dialect.fast_ir import operands_of, walk
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.operation import is_absent
from onnx_opt.inspection import qualified_type
from onnx_opt.looking.findings import Lack
from onnx_opt.verification.graphs import analyze
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.queries import Queries
from onnx_opt_passes.rewriting.session import PassOptions, Session
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME


def lacks_of(module: ModuleOp, options: PassOptions) -> list[Lack]:
    """One entry for each type of op and reason. The default target stands for no runtime, and lacks nothing."""
    if not (target := options.target).has_op:
        return []
    lacks: dict[tuple[str | None, str], Lack] = {}
    opset = model.opsets_of(model.main_graph(module)).get("")
    if opset is not None and opset not in target.opsets:
        reason = f"the runtime loads opsets {target.opsets[0]} to {target.opsets[-1]}, not {opset}"
        lacks[None, reason] = Lack(reason)
    runtime = _Runtime(module, options)
    for function in model.supported_functions(module):
        opsets = model.opsets_of(function)
        for op in walk(function.body.block):
            if isinstance(op, ops.Node | ops.Custom):
                for reason in runtime.objections_to(op, opsets):
                    op_type = qualified_type(op)
                    lacks.setdefault((op_type, reason), Lack(reason, op_type, first_node=describe(op))).nodes += 1
    return [*lacks.values()]


class _Runtime:
    def __init__(self, module: ModuleOp, options: PassOptions) -> None:
        self._target, self._functions = options.target, model.local_functions(module)
        known, effects = analyze(module, options.declared_ops), Effects(self._functions, options.declared_ops)
        known.sizes.is_learning = False
        self._facts = Queries(RewriteContext(Session(options), known, effects, set()))
        # The other targets take over ONNX Runtime's kernels and defects, which say nothing about their own runtimes.
        self._is_onnxruntime = self._target.release == ONNXRUNTIME.release

    def objections_to(self, op: ops.Node | ops.Custom, opsets: model.Opsets) -> Iterator[str]:
        if isinstance(op, ops.Custom):
            is_own = op.domain in self._target.own_domains or BUILT_IN_OPS.find(op, self._functions)
            if op.callee not in self._functions and not (self._is_onnxruntime and is_own):
                yield "it is no standard op, and is not known to be in the runtime"
        elif self._target.objection_to(type(op), opset := opsets.get(op.domain, 0)):
            yield f"the runtime does not have it in opset {opset}"
        elif opset in op.versions:
            if self._is_onnxruntime:
                yield from self._missing_kernel(op, opset)
            yield from self._defects(op)

    def _missing_kernel(self, op: ops.Node, opset: int) -> Iterator[str]:
        """Where a type is not known, or the runtime can fall back on a function body, the op may well run."""
        operands = operands_of(op)
        dtypes = tuple(map(self._facts.dtype, operands))
        is_known = all(dtype or is_absent(value) for value, dtype in zip(operands, dtypes)) and not op.regions
        if is_known and not op.schema(opset).has_body and not self._target.has_kernel(type(op), opset, dtypes):
            yield f"the runtime does not run it on {' and '.join(dict.fromkeys(map(str, filter(None, dtypes))))}"

    def _defects(self, op: ops.Node) -> Iterator[str]:
        with suppress(MatchFailure):
            for defect in self._target.defects_of(op, self._facts):
                if self._is_onnxruntime or defect not in ONNXRUNTIME.defects:
                    yield defect.reason
