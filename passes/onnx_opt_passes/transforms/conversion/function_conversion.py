"""Converting the ops of one graph or local function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import model, ops
from onnx_dialect.building import Unavailable
from onnx_dialect.fast_ir import operands_of
from onnx_dialect.operation import is_absent
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.facts import NOTHING, VARIES, Fact
from onnx_opt_passes.rewriting.context import RewriteContext
from onnx_opt_passes.rewriting.rewriter import Listener, Rewriter
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.conversion.legalizer import Legalizer
from onnx_opt_passes.transforms.conversion.patterns import conversion_patterns
from onnx_opt_passes.transforms.conversion.structure import Obstacle, respell_constants, structural_obstacles

_INTEGER_CONSTANT_OPSET = 9
"""Before this opset, integers can only be initializers, which a function does not have."""

Call = Sequence[Fact | None]
"""What is known of each operand of a call; `None` for an omitted one."""


class FunctionConversion:
    def __init__(self, function: FuncOp, calls: Sequence[Call], module: ModuleOp, session: Session) -> None:
        functions, declared_ops = model.local_functions(module), session.options.declared_ops
        self.function = function
        self._analysis = analysis = Analysis(function, functions, declared_ops)
        arguments = [[*filter(None, facts)] for facts in zip_longest(*calls)]
        for argument, facts in zip(function.body.block.args, arguments):
            analysis.assign(argument, _common_fact(facts))
        analysis.visit(function.body.block)
        # An op in a branch proves nothing about the sizes outside, and neither do the ops that replace it.
        analysis.sizes.is_learning = False
        self._context = RewriteContext(session, analysis, Effects(functions, declared_ops), set())
        self._is_generic = any(len({fact.dtype for fact in facts}) > 1 for facts in arguments)
        self._unconverted: list[ops.Node] = []

    def facts_of(self, call: ops.Custom) -> Call:
        return [None if is_absent(value) else self._analysis.fact(value) for value in operands_of(call)]

    def run(self, opset: int) -> list[Obstacle]:
        """Convert the ops that can be converted, and return the others."""
        legalizer, body = self._legalizer(opset), self.function.body.block

        def is_unwanted(op: Operation) -> bool:
            return isinstance(op, ops.Node) and bool(
                legalizer.target.objection_to(type(op), legalizer.opsets[op.domain])
            )

        obstacles = self._convert_each(self._illegal_ops(legalizer), legalizer)
        # Unrolling replaces an op with copies, and those may be convertible, since their counter is a constant.
        while {op for op, _ in obstacles if is_unwanted(op)}.difference(_nodes_inside_out(body)):
            obstacles = [each for each in obstacles if not is_unwanted(each.op)]
            unwanted = [*filter(is_unwanted, _nodes_inside_out(body))]
            obstacles += self._convert_each((op for op in unwanted if op.parent), legalizer)
        obstacles += structural_obstacles(self.function, opset)
        if opset < self._source_opset:
            respell_constants(self.function, opset)
        self._unconverted = [op for op, _ in obstacles if isinstance(op, ops.Node) and type(op) is not ops.Constant]
        return obstacles

    def is_convertible_apart(self, opset: int) -> bool:
        """Whether a local function can be converted without knowing more about each of its calls."""
        # Older opsets take fewer element types, which can only be checked for one type at a time.
        if opset < self._source_opset and (self._is_generic or opset < _INTEGER_CONSTANT_OPSET):
            return False
        legalizer = self._legalizer(opset)
        can_convert = all(self._can_convert(op, legalizer) for op in self._illegal_ops(legalizer))
        return can_convert and not structural_obstacles(self.function, opset)

    def could_finish_in(self, opset: int) -> bool:
        """Whether the ops that `run` has left could be converted to this other opset."""
        legalizer = self._legalizer(opset)
        # What keeps a loop from being unrolled is the same in every opset, and takes long to find.
        if any(op.regions and op.op_type in legalizer.target.decomposed for op in self._unconverted):
            return False
        can_convert = all(self._can_convert(op, legalizer) for op in filter(legalizer.objection, self._unconverted))
        return can_convert and not structural_obstacles(self.function, opset)

    def keeps_ops_in(self, opset: int) -> bool:
        """Whether the function converts, without giving up an op that the target has in the present opset."""
        legalizer, target = self._legalizer(opset), self._context.session.options.target
        present = model.opsets_of(self.function)
        for op in self._illegal_ops(legalizer):
            spelled = ops.class_for(op.domain, op.op_type, legalizer.opsets[op.domain])
            had_it = not target.objection_to(type(op), present[op.domain])
            if had_it and spelled and target.objection_to(spelled, legalizer.opsets[op.domain]):
                return False
            # What a local function cannot do by itself, it can once it is inlined.
            if not model.is_local(self.function) and not self._can_convert(op, legalizer):
                return False
        return True

    @property
    def _source_opset(self) -> int:
        return model.opsets_of(self.function).get("", 0)

    def _legalizer(self, opset: int) -> Legalizer:
        self._analysis.opsets = opsets = {**model.opsets_of(self.function), "": opset}
        return Legalizer(self._context, opsets, conversion_patterns())

    def _illegal_ops(self, legalizer: Legalizer) -> Iterator[ops.Node]:
        for op in [*_nodes_inside_out(self.function.body.block)]:
            if op.parent is not None and type(op) is not ops.Constant and legalizer.objection(op):
                yield op

    def _convert_each(self, illegal: Iterator[ops.Node], legalizer: Legalizer) -> list[Obstacle]:
        rewriter, obstacles = Rewriter(self._context, Listener(), legalizer), []
        for op in illegal:
            try:
                results = legalizer.convert(op)
            except Unavailable as failure:
                obstacles.append(Obstacle(op, failure.message))
                continue
            # These are not steps: a rewrite limit must not leave a model half converted.
            self._context.session.log.fired.update(legalizer.applied)
            rewriter.replace_with_built(op, results)
        return obstacles

    def _can_convert(self, op: ops.Node, legalizer: Legalizer) -> bool:
        try:
            legalizer.convert(op)
        except Unavailable:
            return False
        legalizer.discard()
        return True


def _common_fact(facts: Sequence[Fact]) -> Fact:
    """The element type, rank and fixed sizes on which all calls agree."""
    if len({fact.dtype for fact in facts}) != 1:
        return NOTHING
    shapes = [fact.shape for fact in facts if fact.shape is not None]
    if len(shapes) < len(facts) or len({*map(len, shapes)}) > 1:
        return Fact(facts[0].dtype)
    sizes = (each[0] if len({*each}) == 1 and isinstance(each[0], int) else VARIES for each in zip(*shapes))
    return Fact(facts[0].dtype, tuple(sizes))


def _nodes_inside_out(block: Block) -> Iterator[ops.Node]:
    """An op comes after those in its regions, so that a pattern that copies a region copies legal ops."""
    for op in block.ops:
        for region in op.regions:
            yield from _nodes_inside_out(region.block)
        if isinstance(op, ops.Node):
            yield op
