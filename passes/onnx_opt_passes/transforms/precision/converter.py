"""Converting a whole module to float16, or back."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from onnx_dialect import labels, model, ops
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.fast_ir import producers_of, walk
from onnx_dialect.operation import constant_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.exactness import ExactCalls, exact_ops
from onnx_opt_passes.analysis.magnitudes import Magnitudes, magnitude_of
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.conversion.converter import ConversionError
from onnx_opt_passes.transforms.inlining.inliner import inline_calls
from onnx_opt_passes.transforms.precision.groups import Groups
from onnx_opt_passes.transforms.precision.placement import choose_float16
from onnx_opt_passes.transforms.precision.retyping import retype
from onnx_opt_passes.transforms.precision.safety import FLOAT16_MAX, keep_unsafe_groups


def to_float16(module: ModuleOp, session: Session, converts_interface: bool, keep: Collection[str]) -> None:
    """`keep` names further ops that stay in float: by their type, their node or one of their results."""
    keep = set(keep)
    for name in sorted(keep - _names_in(module) - ops.FAMILIES.keys()):
        _warn_of_replaced(name, session)
    for graph in _graphs(module, session, DType.FLOAT16, keep):
        groups = _groups(graph, module, session, DType.FLOAT, DType.FLOAT16, converts_interface)
        for op, group in (*groups.of_op.items(), *((group.op, group) for _, group in groups.of_channels)):
            if keep and op and _is_named(op, keep):
                group.keep("--keep-float names it")
        magnitudes = Magnitudes(groups.known)
        keep_unsafe_groups(groups, magnitudes, exact_ops(graph, ExactCalls(module, session.options.declared_ops)))
        choose_float16(groups)
        if converts_interface:
            _warn_of_overflow(groups, magnitudes, session)
        _finish(groups, session, converts_interface)


def to_float32(module: ModuleOp, session: Session) -> None:
    for graph in _graphs(module, session, DType.FLOAT, keep=()):
        groups = _groups(graph, module, session, DType.FLOAT16, DType.FLOAT, converts_interface=True)
        for group in groups:
            group.is_converted = not group.obstacle
        _finish(groups, session, converts_interface=True)


def check_kept_names(module: ModuleOp, keep: Collection[str]) -> None:
    """An op type need not occur, so that one list serves many models. Any other name that is missing is a typo."""
    names = _names_in(module) | ops.FAMILIES.keys()
    for name in keep:
        if name not in names:
            raise UsageError(f"there is no op or node '{name}' to keep in float{suggestion(name, names)}")


def kept_op_types(module: ModuleOp, keep: Collection[str]) -> set[str]:
    """The op types in `keep` that occur in the module."""
    return _names_in(module).intersection(keep, ops.FAMILIES)


def warn_of_replaced_types(module: ModuleOp, op_types: set[str], session: Session) -> None:
    """`op_types` were to stay in float, and occurred in the model as it came."""
    for op_type in sorted(op_types - _names_in(module)):
        _warn_of_replaced(op_type, session)


def _warn_of_replaced(name: str, session: Session) -> None:
    session.log.warnings[f"'{name}' cannot be kept in float, since an earlier pass has replaced it"] = None


def _graphs(module: ModuleOp, session: Session, dtype: DType, keep: Collection[str]) -> list[FuncOp]:
    """Local functions are inlined, because what is safe differs from call to call. Those that `keep` touches stay."""
    if len(model.supported_functions(module)) != len(model.functions_of(module)):
        known = ops.OPSETS[""]
        problem = (
            "has training steps" if model.is_for_training(module) else f"is not in opsets {known[0]} to {known[-1]}"
        )
        raise ConversionError(f"cannot convert to {dtype}: the model {problem}")
    functions = model.local_functions(module)
    for op in walk(module.body.block) if functions and keep else ():
        if any(name in keep for name in _names_of(op)):
            for each in _op_and_parents(op):
                if isinstance(each, ops.Custom | FuncOp):
                    functions.pop(each.callee if isinstance(each, ops.Custom) else model.function_key(each), None)
    inline_calls(module, functions, session)
    return [function for function in model.functions_of(module) if not model.is_local(function)]


def _groups(
    graph: FuncOp, module: ModuleOp, session: Session, old: DType, new: DType, converts_interface: bool
) -> Groups:
    body = graph.body.block
    known = Analysis(graph, model.local_functions(module), session.options.declared_ops)
    known.visit(body)
    groups = Groups(known, old, new, session.options.target, converts_interface)
    for argument, label in zip(body.args, labels.input_labels(body)):
        if label.default is None or argument not in groups.of_value:
            continue
        if not isinstance(label.default, Tensor) or (new is DType.FLOAT16 and magnitude_of(label.default).hazard):
            groups.of_value[argument].keep(f"its default cannot be converted to {new}")
    return groups


def _warn_of_overflow(groups: Groups, magnitudes: Magnitudes, session: Session) -> None:
    body = groups.known.function.body.block
    for label, value in zip(labels.output_labels(body), terminator_of(body).operands):
        if groups.dtype(value) is groups.old and magnitudes[value].scale > FLOAT16_MAX:
            session.log.warnings[f"output '{label.name}' may hold numbers that become infinite in float16"] = None


def _finish(groups: Groups, session: Session, converts_interface: bool) -> None:
    log, body = session.log, groups.known.function.body.block
    for op, group in groups.of_op.items():
        if group.leader.obstacle:
            log.remark(op, f"stays in {groups.old}: {group.leader.obstacle}")
    inputs, end = labels.input_labels(body), terminator_of(body)
    ports = [(label, groups.of_value.get(argument)) for label, argument in zip(inputs, body.args)]
    ports += [(label, groups.of_use.get((end, index))) for index, label in enumerate(labels.output_labels(body))]
    for label, port in ports:
        if port and (obstacle := port.leader.obstacle):
            if converts_interface:
                log.warnings[f"'{label.name}' stays {groups.old}: {obstacle}"] = None
            elif isinstance(label.default, Tensor) and label.default.is_large:
                log.warnings["weights that are also inputs stay float; --freeze-initializers converts them"] = None
    if count := sum(group.leader.is_converted for group in groups.of_op.values()):
        # These are not steps: a rewrite limit must not leave a model half converted.
        log.fired[f"float{groups.new.bits}"] += count
    elif groups.of_op:
        log.warnings[f"no op could be converted to {groups.new}; --remarks says why"] = None
    retype(groups, session.tensors)
    _import_default_domain(groups.known.function)


def _import_default_domain(graph: FuncOp) -> None:
    """A model made only of ai.onnx.ml ops lacks the domain of its new Casts."""
    opsets, holder = model.opsets_of(graph), graph if model.OPSETS in graph.attributes else graph.parent_op()
    if "" not in opsets and any(isinstance(op, ops.Cast) for op in walk(graph.body.block)):
        assert isinstance(holder, FuncOp | ModuleOp)
        model.set_opsets(holder, {**opsets, "": ops.Cast.versions[0]})


def _is_named(op: Operation, names: set[str]) -> bool:
    """Whether the names cover the op, an op around it, or a constant that it reads."""
    constants = producers_of(filter(constant_of, op.operands))
    return any(not names.isdisjoint(_names_of(each)) for each in (*_op_and_parents(op), *constants))


def _op_and_parents(op: Operation | None) -> Iterator[Operation]:
    while op is not None:
        yield op
        op = op.parent_op()


def _names_of(op: Operation) -> list[str]:
    if not isinstance(op, ops.Node | ops.Custom):
        return []
    return [name for name in (op.op_type, labels.node_name(op), *map(labels.value_name, op.results)) if name]


def _names_in(module: ModuleOp) -> set[str]:
    return {name for op in walk(module.body.block) for name in _names_of(op)}
