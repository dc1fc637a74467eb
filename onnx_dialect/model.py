"""A module as an ONNX model: its opsets, its main graph and its local functions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from onnx import FunctionProto, ModelProto
from xdsl.dialects.builtin import DictionaryAttr, FunctionType, IntegerAttr, ModuleOp, SymbolRefAttr, i64
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from onnx_dialect.attributes import to_python
from onnx_dialect.errors import ModelError
from onnx_dialect.generated.ops import OPSETS as KNOWN_OPSETS
from onnx_dialect.labels import EXTRA
from onnx_dialect.residue import Residue, restore
from onnx_dialect.structure import EntryPoint

Opsets: TypeAlias = Mapping[str, int]
FunctionKey: TypeAlias = tuple[str, str, str]

OPSETS = "onnx.opsets"
IR_VERSION = "onnx.ir_version"
EXTERNAL_DATA = "onnx.external_data"
"""Marks a model that was read with external data, and so is written with it."""
VERBATIM_NAMES = "onnx.verbatim_names"
"""Marks a model that repeats names where ONNX's rules are strict. They are exported as they are until a pass runs."""
DOMAIN = "onnx.domain"
FUNCTION_NAME = "onnx.function_name"
OVERLOAD = "onnx.overload"

MAIN_GRAPH = "main_graph"
LOCAL_DOMAIN = "local"
DEFAULT_OPSETS: Opsets = {"": 21, "ai.onnx.ml": 4}
"""What text that states no opset means. Stored files rely on it, so it never changes."""
DEFAULT_IR_VERSION = 10


def canonical_domain(domain: str) -> str:
    return "" if domain == "ai.onnx" else domain


def opsets_attr(opsets: Opsets) -> Attribute:
    return DictionaryAttr({domain or "ai.onnx": IntegerAttr(version, i64) for domain, version in opsets.items()})


def declared_opsets(op: Operation | None) -> Opsets | None:
    """The opsets that the nearest enclosing function or module states."""
    while op is not None:
        if isinstance(stated := op.attributes.get(OPSETS), DictionaryAttr):
            return {canonical_domain(domain): to_python(version) for domain, version in stated.data.items()}
        op = op.parent_op()
    return None


def opsets_of(op: Operation) -> Opsets:
    declared = declared_opsets(op)
    return DEFAULT_OPSETS if declared is None else declared


def set_opsets(holder: ModuleOp | FuncOp, opsets: Opsets) -> None:
    """State these opsets on a module or a function."""
    holder.attributes[OPSETS] = opsets_attr(opsets)
    # Imports that were spelled unusually, such as with the domain "ai.onnx", are kept verbatim beside the attribute.
    if isinstance(holder, ModuleOp) or is_local(holder):
        rest = restore(holder.attributes.get(EXTRA), ModelProto() if isinstance(holder, ModuleOp) else FunctionProto())
        for entry in rest.opset_import:
            entry.version = opsets.get(canonical_domain(entry.domain), entry.version)
        if rest.opset_import:
            holder.attributes[EXTRA] = Residue.of(rest)


def ir_version_of(module: ModuleOp) -> int | None:
    return int(to_python(module.attributes[IR_VERSION])) if IR_VERSION in module.attributes else None


def functions_of(module: ModuleOp) -> list[FuncOp]:
    """Every function with a body, graphs and local functions alike."""
    return [op for op in module.ops if isinstance(op, FuncOp) and op.body.blocks]


def supported_functions(module: ModuleOp) -> list[FuncOp]:
    """The functions whose opset the dialect knows. Passes leave the others, and models for training, untouched."""
    if is_for_training(module):
        return []
    known = KNOWN_OPSETS[""]
    return [each for each in functions_of(module) if opsets_of(each).get("", known[0]) in known]


def is_local(function: FuncOp) -> bool:
    """Whether nodes call it. Its arguments then differ from call to call, whatever their declared types."""
    return DOMAIN in function.attributes


def function_key(function: FuncOp) -> FunctionKey:
    """The domain, name and overload under which nodes call it."""
    defaults = {DOMAIN: LOCAL_DOMAIN, FUNCTION_NAME: function.sym_name.data, OVERLOAD: ""}
    domain, name, overload = (
        str(to_python(function.attributes[key])) if key in function.attributes else default
        for key, default in defaults.items()
    )
    return domain, name, overload


def local_functions(module: ModuleOp) -> dict[FunctionKey, FuncOp]:
    return {function_key(function): function for function in functions_of(module) if is_local(function)}


def main_graph(module: ModuleOp) -> FuncOp:
    """The function that an entry point names, or else the only graph, or else `@main_graph`."""
    graphs = {function.sym_name.data: function for function in functions_of(module) if not is_local(function)}
    name = next(iter(graphs)) if len(graphs) == 1 else MAIN_GRAPH
    for op in module.ops:
        if isinstance(op, EntryPoint) and isinstance(target := op.get_attr_or_prop("func"), SymbolRefAttr):
            name = target.root_reference.data
    if not graphs:
        raise ModelError(f"there is no graph; write one as func.func @{MAIN_GRAPH}")
    if name not in graphs:
        raise ModelError(f"cannot tell which function is the model's graph; name it @{name}")
    return graphs[name]


def set_signature(function: FuncOp, result_types: list[Attribute]) -> None:
    """Give the function these result types, and the types that its arguments have now."""
    function.function_type = FunctionType.from_lists(function.body.block.arg_types, result_types)


def is_for_training(module: ModuleOp) -> bool:
    """Whether the model has training steps, which read and update its values by name."""
    return bool(restore(module.attributes.get(EXTRA), ModelProto()).training_info)
