"""Whether a graph still works after a fixed size of an input has changed."""

from __future__ import annotations

from collections.abc import Container, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation

from onnx_dialect import diagnostics, labels, model, ops
from onnx_dialect.errors import UsageError
from onnx_dialect.structure import terminator_of
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.size_names import SizeNames
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.analysis.sizes.expressions import Dim, Expr
from onnx_opt_passes.transforms.surgery.pinning import FixedSize, Size, declare, declared_sizes
from onnx_opt_passes.transforms.surgery.requirements import require_fit


class Misfits(Analysis):
    """The ops of a model's graph that fail whenever they run, or that tie a size which is meant to be open."""

    def __init__(self, module: ModuleOp, declared_ops: DeclaredOps, changed: Sequence[FixedSize] = ()) -> None:
        super().__init__(model.main_graph(module), model.local_functions(module), declared_ops)
        self.found: dict[Operation, None] = {}
        self.names = SizeNames(self, for_interface=True)
        block = self.function.body.block
        inputs = {labels.value_name(argument): argument for argument in block.args}
        opened = (each for each in changed if isinstance(each.new, str) and each.input in inputs)
        self._opened = [(self.shape(inputs[each.input])[each.axis], each.old) for each in opened]
        self._running: list[Operation] = []
        if self.function in model.supported_functions(module):
            self.visit(block)

    def visit(self, block: Block) -> None:
        owner = block.parent_op()
        if isinstance(owner, ops.If) and self.fact(owner.cond).content == (int(block is owner.else_branch),):
            self.sizes.is_learning, was_learning = False, self.sizes.is_learning
            found = {**self.found}
            super().visit(block)
            self.sizes.is_learning, self.found = was_learning, found  # This branch never runs.
            return
        for op in block.ops:
            self._running.append(op)
            was_tied = self._tied_count()
            self.infer(op)
            try:
                require_fit(op, self)
            except Impossible:
                self.mark_impossible()
            if self._tied_count() > was_tied:
                self.found[op] = None
            self._running.pop()

    def mark_impossible(self) -> None:
        super().mark_impossible()
        self.found[self._running[-1]] = None

    def _tied_count(self) -> int:
        return sum(self.sizes.at_most(self.sizes.normal(size), max(old, 1)) for size, old in self._opened)

    def require_none_but(self, earlier: Container[Operation], changed: Sequence[FixedSize]) -> None:
        for op in self.found:
            if op not in earlier:
                changes = " and ".join(
                    f"axis {axis} of '{name}' from {old} to {new}" for name, axis, old, new in changed
                )
                advice = "; --rebatch adapts a graph to another batch" * any(each.axis == 0 for each in changed)
                message = f"cannot change {changes}: {diagnostics.describe(op)} holds the old size{advice}"
                raise UsageError(message, position=diagnostics.position_of(op))

    def empty_outputs(self) -> list[str]:
        block = self.function.body.block
        outputs = zip(terminator_of(block).operands, labels.output_labels(block))
        return [
            label.name or labels.value_name(value) for value, label in outputs if 0 in (self.fact(value).shape or ())
        ]

    def has_only_empty_inputs(self) -> bool:
        block = self.function.body.block
        required = (each for each, label in zip(block.args, labels.input_labels(block)) if not label.default)
        return all(0 in (self.fact(each).shape or ()) for each in required)

    def redeclare_outputs(self) -> None:
        """The numbers that the outputs were declared with are stale. Their names stay."""
        graph, block = self.function, self.function.body.block
        types, outputs = [*graph.function_type.outputs], labels.output_labels(block)
        for index, value in enumerate(terminator_of(block).operands):
            if (stated := declared_sizes(types[index], outputs[index])) is not None:
                shape = self.fact(value).shape
                if shape is None:
                    sizes: list[Size] = [None if isinstance(size, int) else size for size in stated]
                else:
                    sizes = [*map(self._spelled, shape, stated if len(stated) == len(shape) else [None] * len(shape))]
                types[index], outputs[index] = declare(types[index], outputs[index], sizes)
        labels.set_output_labels(block, outputs)
        model.set_signature(graph, types)

    def _spelled(self, size: Dim, stated: Size) -> Size:
        if not isinstance(size, Expr):
            return size
        return stated if isinstance(stated, str) else self.names.name(size) or None
