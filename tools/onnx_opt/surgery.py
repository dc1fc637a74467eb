"""Changes to a model's interface. They come before the passes, and a result is checked against their outcome."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from onnx_dialect import labels, model
from onnx_dialect.diagnostics import clone_with_origins
from onnx_dialect.errors import UsageError
from onnx_dialect.model import supported_functions
from onnx_dialect.types import shape_of
from onnx_opt.options import Options
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.rewriting.session import PassOptions, Session
from onnx_opt_passes.transforms.annotation import annotate
from onnx_opt_passes.transforms.surgery.cutting import cut, freeze_initializers, require_input_ranks
from onnx_opt_passes.transforms.surgery.fitting import Misfits
from onnx_opt_passes.transforms.surgery.pinning import Size, checked_size, set_dims, set_input_shapes
from onnx_opt_passes.transforms.surgery.rebatching.places import BatchLayout
from onnx_opt_passes.transforms.surgery.rebatching.rebatch import rebatch
from onnx_opt_passes.transforms.surgery.renaming import rename

Shapes = Mapping[str, Sequence[Size]]


@dataclass
class Surgery:
    warnings: list[str] = field(default_factory=list)
    with_old_batch: tuple[ModuleOp, BatchLayout] | None = None
    """For verification, the model as it was before it was rebatched."""
    new_names: dict[str, str] = field(default_factory=dict)


def operate(module: ModuleOp, options: Options, declared_ops: DeclaredOps) -> Surgery:
    graph, surgery = model.main_graph(module), Surgery()
    session = Session(PassOptions(declared_ops=declared_ops))
    shapes, batch_axes = options.input_shapes, dict[str, int | None]()
    if options.rebatch is not None:
        if isinstance(options.rebatch, bool) or not checked_size(options.rebatch):
            raise UsageError(f"a batch size must be a name or a number from 1 up, not {options.rebatch!r}")
        shapes, batch_axes = _without_batch(graph, shapes, options.rebatch)
    if options.freeze_initializers:
        freeze_initializers(graph)
    if options.set_dims or shapes or options.inputs or options.outputs:
        surgery.warnings += _pin_and_cut(module, options, shapes, declared_ops)
        InferShapes(new_names=False).run(module, session)
    if options.rebatch is not None:
        before = clone_with_origins(module) if options.verifies else None
        layout = rebatch(module, options.rebatch, batch_axes, session, surgery.warnings.append)
        InferShapes(new_names=False).run(module, session)
        surgery.with_old_batch = None if before is None else (before, layout)
    if options.rename:
        surgery.new_names = rename(graph, options.rename)
        module.attributes.pop(model.VERBATIM_NAMES, None)
    return surgery


def _pin_and_cut(module: ModuleOp, options: Options, shapes: Shapes, declared_ops: DeclaredOps) -> list[str]:
    """Returns warnings."""
    graph = model.main_graph(module)
    earlier = Misfits(module, declared_ops) if shapes or 0 in options.set_dims.values() else None
    were_empty = earlier.empty_outputs() if earlier else []
    set_dims(graph, options.set_dims)
    at_cut = {name: shape for name, shape in shapes.items() if name in options.inputs}
    changed = set_input_shapes(graph, {name: shape for name, shape in shapes.items() if name not in at_cut})
    if options.inputs or options.outputs:
        if graph in supported_functions(module):
            annotate(
                graph, model.local_functions(module), new_names=True, for_interface=True, declared_ops=declared_ops
            )
        cut(graph, options.inputs, options.outputs)
        changed += set_input_shapes(graph, at_cut)
        require_input_ranks(graph, options.inputs)
    has_zero = any(0 in sizes for sizes in (options.set_dims.values(), *shapes.values()))
    if earlier is None or not (changed or has_zero):
        return []
    misfits = Misfits(module, declared_ops, changed)
    if changed:
        misfits.require_none_but(earlier.found, changed)
        misfits.redeclare_outputs()
    emptied = [name for name in misfits.empty_outputs() if name not in were_empty]
    if not has_zero:
        return [f"the new sizes are so small that output '{name}' is empty" for name in emptied[:1]]
    if emptied:
        return [f"a size of 0 leaves output '{emptied[0]}' empty; -1 keeps a size as it is"]
    if misfits.has_only_empty_inputs():
        return ["a size of 0 leaves every input empty; -1 keeps a size as it is"]
    if misfits.found.keys() - earlier.found.keys():
        return ["a size of 0 leaves a model that cannot run; -1 keeps a size as it is"]
    return []


def _without_batch(graph: FuncOp, shapes: Shapes, batch: int | str) -> tuple[Shapes, dict[str, int | None]]:
    """A fixed size that `shapes` changes to the new batch marks the batch's axis, and is left for rebatching."""
    old = {labels.value_name(argument): shape_of(argument.type) or () for argument in graph.args}
    rest, axes = {**shapes}, dict[str, int | None].fromkeys(shapes)
    for name, sizes in shapes.items():
        for axis, (before, size) in enumerate(zip(old.get(name, ()), sizes if isinstance(sizes, Sequence) else ())):
            if size == batch and before not in (None, batch):
                rest[name], axes[name] = [*sizes[:axis], None, *sizes[axis + 1 :]], axis
                break
    return rest, axes if any(axis is not None for axis in axes.values()) else {}
