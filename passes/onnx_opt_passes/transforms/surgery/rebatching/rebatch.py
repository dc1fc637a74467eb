"""Giving a model's graph another batch size."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Block

from onnx_dialect import diagnostics, labels, model, ops
from onnx_dialect.errors import UsageError
from onnx_dialect.fast_ir import Value, erase_op, insert_before, replace_uses, set_type, walk
from onnx_dialect.labels import Label
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import is_tensor
from onnx_opt_passes.analysis.effects import Effects
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.facts import Fact
from onnx_opt_passes.analysis.sizes.expressions import product
from onnx_opt_passes.driver.phases import remove_dead_ops, run_to_fixed_point
from onnx_opt_passes.driver.plan import Plan
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.inlining.inliner import inline_calls
from onnx_opt_passes.transforms.surgery.pinning import Size, declare, declared_sizes, forget_inner_sizes
from onnx_opt_passes.transforms.surgery.rebatching.inputs import batch_axes, inputs_behind
from onnx_opt_passes.transforms.surgery.rebatching.places import BatchLayout, Obstacle, Place
from onnx_opt_passes.transforms.surgery.rebatching.rewriting import rewrite
from onnx_opt_passes.transforms.surgery.rebatching.tracing import Trace


def rebatch(
    module: ModuleOp, size: int | str, stated: Mapping[str, int | None], session: Session, warn: Callable[[str], None]
) -> BatchLayout:
    """`stated` has the batch's axis for some inputs, or `None` for one without a batch."""
    graph = model.main_graph(module)
    if graph not in model.supported_functions(module):
        raise UsageError("cannot rebatch a model that is for training, or whose opset is unknown")
    block = graph.body.block
    for argument, label in zip(block.args, labels.input_labels(block)):
        if size in label.size_names.values():
            raise UsageError(f"input '{labels.value_name(argument)}' already has a size called '{size}'")
    # Each call of a function may have the batch in another place.
    inline_calls(module, model.local_functions(module), session)
    functions, declared_ops = model.local_functions(module), session.options.declared_ops
    effects = Effects(functions, declared_ops)

    def analyzed() -> Analysis:
        while True:
            remove_dead_ops(block, effects)
            (known := Analysis(graph, functions, declared_ops)).visit(block)
            if not _take_decided_branches(block, known):
                return known

    old, axes = batch_axes(block, known := analyzed(), stated)
    if old > 1:
        # Only of a constant can we see whether its items are alike, or count through the batch.
        run_to_fixed_point(module, Plan(fold=True), session)
        known = analyzed()
    try:
        trace = _trace(block, known, old, axes, stated)
        places = trace.steps[end := terminator_of(block)].operands
        facts = [*map(known.fact, end.operands)]
        layout = BatchLayout(old, [*map(trace.places.get, block.args)], [*map(places.get, range(len(facts)))])
        rewrite(block, trace, size, next(iter(axes)))
    except Obstacle as obstacle:
        (first, axis), op = next(iter(axes.items())), obstacle.op
        op = op.parent_op() or op if isinstance(op, ops.Yield) else op
        subject = "an output" if isinstance(op, ops.Return) else diagnostics.describe(op)
        raise UsageError(
            f"cannot rebatch: {subject} {obstacle.problem} "
            f"(the batch is the {old} on axis {axis} of '{labels.value_name(first)}')",
            position=diagnostics.position_of(op),
        ) from None
    remove_dead_ops(block, effects)
    forget_inner_sizes(graph)
    _declare_ports(graph, layout, facts, size)
    module.attributes.pop(model.VERBATIM_NAMES, None)
    for argument, label, place in zip(block.args, labels.input_labels(block), layout.inputs):
        name = labels.value_name(argument)
        if name not in stated and not label.default and declared_sizes(argument.type, label) and place != Place(0):
            finding = f"has the batch on axis {place.axis}" if place else "has no batch, so all items share it"
            warn(f"input '{name}' {finding}; --input-shape can say otherwise")
    return layout


def _live_branches(op: ops.If, known: Analysis) -> list[Block]:
    flag, branches = known.fact(op.cond).content, {(0,): op.then_branch, (1,): op.else_branch}
    return [branch for skipped_by, branch in branches.items() if flag != skipped_by and branch not in known.impossible]


def _take_decided_branches(block: Block, known: Analysis) -> bool:
    """Exporters test ranks and sizes with an If, whose other branch makes no sense for these shapes."""
    decided = {
        op: live[0] for op in walk(block) if isinstance(op, ops.If) and len(live := _live_branches(op, known)) == 1
    }
    for op, branch in reversed(decided.items()):
        for inner in [*branch.ops][:-1]:
            insert_before(branch.detach_op(inner), op)
        for result, value in zip(op.results, terminator_of(branch).operands):
            replace_uses(result, value)
        erase_op(op)
    return bool(decided)


def _trace(block: Block, known: Analysis, old: int, axes: dict[Value, int], stated: Mapping[str, int | None]) -> Trace:
    """An input of one element looks like a batch of 1. It is shared if an op needs it as a setting, such as a count."""
    _, *others = places = {argument: Place(axis) for argument, axis in axes.items()}
    singles = {each for each in others if product(known.shape(each)) == 1 and labels.value_name(each) not in stated}
    while True:
        try:
            return Trace(known, block, places, old)
        except Obstacle as obstacle:
            behind = inputs_behind(obstacle.value) & places.keys() if obstacle.value else set()
            if not behind or not behind <= singles:
                raise
            places = {argument: place for argument, place in places.items() if argument not in behind}


def _declare_ports(graph: FuncOp, layout: BatchLayout, output_facts: list[Fact], size: int | str) -> None:
    def batched(type_: Attribute, label: Label, fact: Fact, place: Place | None) -> tuple[Attribute, Label]:
        if place is None:
            return type_, label
        sizes = declared_sizes(type_, label)
        if fact.shape is not None:
            stated = sizes if sizes and len(sizes) == len(fact.shape) else [None] * len(fact.shape)
            sizes = [each if isinstance(each, int) else name for each, name in zip(fact.shape, stated)]
        if sizes is None:
            return type_, label
        if place.is_extra:
            return declare(type_, label, [size])
        sizes[place.axis] = _scaled(sizes[place.axis] if is_tensor(type_) else None, layout.old_size, size)
        return declare(type_, label, sizes)

    block = graph.body.block
    inputs = labels.input_labels(block)
    for argument, place in zip(block.args, layout.inputs):
        type_, inputs[argument.index] = batched(argument.type, inputs[argument.index], Fact(), place)
        set_type(argument, type_)
    labels.set_input_labels(block, inputs)
    outputs = [*map(batched, graph.function_type.outputs, labels.output_labels(block), output_facts, layout.outputs)]
    labels.set_output_labels(block, [label for _, label in outputs])
    model.set_signature(graph, [type_ for type_, _ in outputs])


def _scaled(size: Size, old: int, new: int | str) -> Size:
    if not isinstance(size, int):
        return None
    if isinstance(new, int):
        return size // old * new
    return new if size == old else f"{size // old}*{new}"
