"""Converting a whole module, and saying what stands in the way where that is not possible."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from graphlib import TopologicalSorter

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from onnx_dialect import model, ops
from onnx_dialect.diagnostics import describe
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Error
from onnx_dialect.fast_ir import walk
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.targets.onnxruntime import ONNXRUNTIME
from onnx_opt_passes.targets.target import ANY_OPSET, Target
from onnx_opt_passes.transforms.conversion.function_conversion import Call, FunctionConversion
from onnx_opt_passes.transforms.conversion.ir_version import update_ir_version
from onnx_opt_passes.transforms.conversion.structure import Obstacle
from onnx_opt_passes.transforms.inlining.inliner import inline_calls


class ConversionError(Error):
    """Some ops cannot be made legal."""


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
    _inline_inconvertible_functions(module, opset, session)
    conversions = _conversions(module, session)
    obstacles = [each for conversion in conversions for each in conversion.run(opset)]
    if obstacles:
        # A model that only has ops of other domains has no opset to speak of.
        lines = _report(obstacles, f"cannot be converted for opset {opset}" if opset else "cannot be converted")
        nearest = _nearest_opset(conversions, opset, session.options.target)
        advice = f"the nearest opset that would work is {nearest}" if nearest else "no other opset would work either"
        raise ConversionError("\n".join([*lines, advice]))
    holders: list[ModuleOp | FuncOp] = [each for each in model.functions_of(module) if model.OPSETS in each.attributes]
    for holder in (module, *holders):
        model.set_opsets(holder, {**(model.declared_opsets(holder) or {}), "": opset})
    if opset != before:
        update_ir_version(module)


def require_legal_result(module: ModuleOp, session: Session) -> None:
    """Report the unwanted ops that the conversion cannot see, and those that later passes have added."""
    target, functions, supported = (
        session.options.target,
        model.local_functions(module),
        model.supported_functions(module),
    )
    obstacles = []
    for function in model.functions_of(module):
        opsets = model.opsets_of(function)
        for op in walk(function.body.block):
            if not isinstance(op, ops.Node | ops.Custom) or (isinstance(op, ops.Custom) and op.callee in functions):
                continue
            if function in supported and isinstance(op, ops.Node):
                if objection := target.objection_to(type(op), opsets.get(op.domain, 0)):
                    obstacles.append(Obstacle(op, f"{objection}, but a later step such as --float16 needs it"))
            elif op.op_type in target.decomposed:
                if function not in supported:
                    obstacles.append(Obstacle(op, "it cannot be decomposed in an unknown opset, or for training"))
                elif not op.domain:
                    obstacles.append(Obstacle(op, f"it is not a standard op in opset {opsets.get('', 0)}"))
                else:
                    session.log.warnings[f"{op.op_type} of domain '{op.domain}' is not ONNX's op, and stays"] = None
    if obstacles:
        raise ConversionError("\n".join(_report(obstacles, "cannot stay in the result")))


def latest_opset(module: ModuleOp, session: Session, newest: int | None = None) -> int:
    """The newest opset in which the target runs this model. If there is none, the newest that it loads.

    A kernel for the model's attention is worth more than a newer opset. No model is raised past `newest`, unless
    the target loads nothing older.
    """
    target = session.options.target
    if target.opsets is ANY_OPSET:
        # A target that names no opsets gives no hint, and a model that no runtime loads is of no use.
        tests = [*filter(None, (target.has_op, ONNXRUNTIME.has_op))]
        target = replace(target, opsets=ONNXRUNTIME.opsets, has_op=lambda *op: all(test(*op) for test in tests))
    conversions = _conversions(module, session.with_target(target))
    limit = max(newest or target.opsets[-1], opset_of(module), target.opsets[0])
    candidates = [opset for opset in reversed(target.opsets) if opset <= limit]
    preferred = _opsets_for_attention(module, target) if any(map(_may_attend, model.functions_of(module))) else []
    ranked = [*(opset for opset in preferred if opset <= limit), *candidates]
    fitting = (opset for opset in ranked if all(each.keeps_ops_in(opset) for each in conversions))
    return next(fitting, candidates[0])


def _may_attend(function: FuncOp) -> bool:
    """Whether it has an Attention, or a Softmax with a product after it, which may become one."""
    has_softmax = False
    for op in walk(function.body.block):
        if isinstance(op, ops.Attention) or (has_softmax and isinstance(op, ops.MatMul | ops.Einsum)):
            return True
        has_softmax |= isinstance(op, ops.Softmax | ops.SoftmaxV11)
    return False


def _opsets_for_attention(module: ModuleOp, target: Target) -> list[int]:
    """Those from the model's own on in which the target has a kernel for Attention, newest first."""
    opsets = (each for each in target.opsets[::-1] if each >= opset_of(module) and each in ops.Attention.versions)
    return [opset for opset in opsets if target.has_kernel(ops.Attention, opset, (DType.FLOAT,) * 3)]


def _conversions(module: ModuleOp, session: Session) -> list[FunctionConversion]:
    """Callers come first, since a local function only has the types that its calls give it."""
    functions = model.local_functions(module)
    calls_in = {
        function: [op for op in walk(function.body.block) if isinstance(op, ops.Custom) and op.callee in functions]
        for function in model.supported_functions(module)
    }
    order: TopologicalSorter[FuncOp] = TopologicalSorter(dict.fromkeys(calls_in, ()))
    for caller, made in calls_in.items():
        for call in made:
            order.add(functions[call.callee], caller)
    conversions = []
    calls_to: dict[FuncOp, list[Call]] = defaultdict(list)
    for function in filter(calls_in.__contains__, order.static_order()):
        conversions.append(conversion := FunctionConversion(function, calls_to[function], module, session))
        for call in calls_in[function]:
            calls_to[functions[call.callee]].append(conversion.facts_of(call))
    return conversions


def _inline_inconvertible_functions(module: ModuleOp, opset: int, session: Session) -> None:
    """In its caller, a body has attribute values, constant operands and sizes that the function cannot count on."""
    while model.local_functions(module):
        local = (each for each in _conversions(module, session) if model.is_local(each.function))
        stuck = {model.function_key(each.function) for each in local if not each.is_convertible_apart(opset)}
        # A standard op of the same name would take the place of the function.
        stuck |= {key for key in model.local_functions(module) if not key[0] and ops.class_for("", key[1], opset)}
        if not inline_calls(module, stuck, session.for_trial()):
            break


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


def _nearest_opset(conversions: Sequence[FunctionConversion], opset: int, target: Target) -> int | None:
    others = sorted(set(target.opsets) - {opset}, key=lambda other: (abs(other - opset), -other))
    return next((other for other in others if all(each.could_finish_in(other) for each in conversions)), None)


def _report(obstacles: Sequence[Obstacle], problem: str) -> list[str]:
    alike: dict[tuple[str, str], list[Operation]] = {}
    for op, reason in obstacles:
        alike.setdefault((op.name, reason), []).append(op)
    lines = [f"{len(obstacles)} {'node' if len(obstacles) == 1 else 'nodes'} {problem}:"]
    for (_, reason), (first, *others) in alike.items():
        lines.append(f"  {describe(first)}{f' and {len(others)} more' if others else ''}: {reason}")
    return lines
