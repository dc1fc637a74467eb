"""Converting a whole module, and saying what stands in the way where that is not possible."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block

from onnx_dialect import model, ops
from onnx_dialect.building import Unavailable
from onnx_dialect.diagnostics import describe
from onnx_dialect.errors import Error
from onnx_dialect.fast_ir import walk
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.rewriter import Listener, Rewriter
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.targets.target import Target
from onnx_opt_passes.transforms.conversion.ir_version import update_ir_version
from onnx_opt_passes.transforms.conversion.legalizer import Legalizer
from onnx_opt_passes.transforms.conversion.patterns import conversion_patterns


class ConversionError(Error):
    """Some ops cannot be made legal."""


class Obstacle(NamedTuple):
    op: ops.Node
    reason: str


def opset_of(module: ModuleOp) -> int:
    """The model's version of the default domain; 0 if it has none."""
    return model.opsets_of(module).get("", 0) if len(_graphs(module)) != 1 else _opset_of(_graphs(module)[0])


def has_illegal_ops(module: ModuleOp, target: Target) -> bool:
    """Whether the target objects to an op in the model's present opset."""
    for function in model.supported_functions(module) if target.may_object else ():
        opsets = model.opsets_of(function)
        classes = {type(op) for op in walk(function.body.block)}
        if any(target.objection_to(cls, opsets.get(cls.domain, 0)) for cls in classes if issubclass(cls, ops.Node)):
            return True
    return False


def convert(module: ModuleOp, opset: int, session: Session) -> None:
    """Make every op legal for the session's target in `opset`. After an error, the module is of no use."""
    before = opset_of(module)
    _require_known_opset(module, opset)
    conversions = [_FunctionConversion(function, module, session) for function in model.supported_functions(module)]
    obstacles = [each for conversion in conversions for each in conversion.run(opset)]
    if obstacles:
        raise ConversionError(_report(obstacles, opset, _nearest_opset(conversions, opset, session.options.target)))
    holders: list[ModuleOp | FuncOp] = [each for each in model.functions_of(module) if model.OPSETS in each.attributes]
    for holder in (module, *holders):
        model.set_opsets(holder, {**(model.declared_opsets(holder) or {}), "": opset})
    if opset != before:
        update_ir_version(module)


def latest_opset(module: ModuleOp, session: Session) -> int:
    """The newest opset in which the target runs this model. If there is none, the newest that it loads."""
    conversions = [_FunctionConversion(function, module, session) for function in model.supported_functions(module)]
    candidates = session.options.target.opsets[::-1]
    return next((opset for opset in candidates if all(each.keeps_ops_in(opset) for each in conversions)), candidates[0])


class _FunctionConversion:
    def __init__(self, function: FuncOp, module: ModuleOp, session: Session) -> None:
        functions = model.local_functions(module)
        analysis = Analysis(function, functions, session.options.declared_ops)
        analysis.visit(function.body.block)
        # An op in a branch proves nothing about the sizes outside, and neither do the ops that replace it.
        analysis.sizes.is_learning = False
        self._function = function
        self._context = RewriteContext(session, analysis, Effects(functions, session.options.declared_ops), set())
        self._unconverted: list[ops.Node] = []

    def run(self, opset: int) -> list[Obstacle]:
        """Convert the ops that can be converted, and return the others."""
        legalizer, obstacles = self._legalizer(opset), []
        rewriter = Rewriter(self._context, Listener(), legalizer)
        for op in self._illegal_ops(legalizer):
            try:
                results = legalizer.convert(op)
            except Unavailable as failure:
                obstacles.append(Obstacle(op, failure.message))
                continue
            # These are not steps: a rewrite limit must not leave a model half converted.
            self._context.session.log.fired.update(legalizer.applied)
            rewriter.replace_with_built(op, results)
        self._unconverted = [obstacle.op for obstacle in obstacles]
        return obstacles

    def could_finish_in(self, opset: int) -> bool:
        """Whether the ops that `run` has left could be converted to this other opset."""
        legalizer = self._legalizer(opset)
        return all(not legalizer.objection(op) or self._can_legalize(op, legalizer) for op in self._unconverted)

    def keeps_ops_in(self, opset: int) -> bool:
        """Whether the function converts, without giving up an op that the target has in the present opset."""
        legalizer, target = self._legalizer(opset), self._context.session.options.target
        present = model.opsets_of(self._function)
        for op in self._illegal_ops(legalizer):
            spelled = ops.class_for(op.domain, op.op_type, legalizer.opsets[op.domain])
            is_lost = (
                spelled
                and target.objection_to(spelled, opset)
                and not target.objection_to(type(op), present[op.domain])
            )
            if is_lost or not self._can_legalize(op, legalizer):
                return False
        return True

    def _legalizer(self, opset: int) -> Legalizer:
        self._context.analysis.opsets = opsets = {**model.opsets_of(self._function), "": opset}
        return Legalizer(self._context, opsets, conversion_patterns())

    def _illegal_ops(self, legalizer: Legalizer) -> Iterator[ops.Node]:
        for op in [*_nodes_inside_out(self._function.body.block)]:
            if op.parent is not None and type(op) is not ops.Constant and legalizer.objection(op):
                yield op

    def _can_legalize(self, op: ops.Node, legalizer: Legalizer) -> bool:
        try:
            legalizer.convert(op)
        except Unavailable:
            return False
        legalizer.discard()
        return True


def _nodes_inside_out(block: Block) -> Iterator[ops.Node]:
    """An op comes after those in its regions, so that a pattern that copies a region copies legal ops."""
    for op in block.ops:
        for region in op.regions:
            yield from _nodes_inside_out(region.block)
        if isinstance(op, ops.Node):
            yield op


def _graphs(module: ModuleOp) -> list[FuncOp]:
    return [function for function in model.functions_of(module) if not model.is_local(function)]


def _opset_of(function: FuncOp) -> int:
    return model.opsets_of(function).get("", 0)


def _require_known_opset(module: ModuleOp, opset: int) -> None:
    if model.is_for_training(module):
        raise ConversionError(f"cannot convert to opset {opset}: the model has training steps")
    supported, known = model.supported_functions(module), ops.OPSETS[""]
    for function in model.functions_of(module):
        if function not in supported:
            problem = f"the model has opset {_opset_of(function)}, and only {known[0]} to {known[-1]} are known"
            raise ConversionError(f"cannot convert to opset {opset}: {problem}")


def _nearest_opset(conversions: Sequence[_FunctionConversion], opset: int, target: Target) -> int | None:
    others = sorted(set(target.opsets) - {opset}, key=lambda other: (abs(other - opset), -other))
    return next((other for other in others if all(each.could_finish_in(other) for each in conversions)), None)


def _report(obstacles: Sequence[Obstacle], opset: int, nearest: int | None) -> str:
    alike: dict[tuple[str, str], list[ops.Node]] = {}
    for op, reason in obstacles:
        alike.setdefault((op.op_type, reason), []).append(op)
    lines = [f"{len(obstacles)} {'node' if len(obstacles) == 1 else 'nodes'} cannot be converted for opset {opset}:"]
    for (_, reason), (first, *others) in alike.items():
        lines.append(f"  {describe(first)}{f' and {len(others)} more' if others else ''}: {reason}")
    lines.append(f"the nearest opset that would work is {nearest}" if nearest else "no other opset would work either")
    return "\n".join(lines)
