"""Giving a graph's inputs and outputs other names."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from onnx import GraphProto, TensorProto, ValueInfoProto
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block

from onnx_dialect import labels
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.labels import Label
from onnx_dialect.proto.naming import UniqueNames
from onnx_dialect.residue import Residue, restore
from onnx_dialect.structure import terminator_of


def rename(graph: FuncOp, wanted: Mapping[str, str] | Iterable[str]) -> dict[str, str]:
    """Returns the new names by the old ones, which text gives as OLD:NEW.

    All change at once, so two may swap. An inner value that has a new name gives it up.
    """
    block = graph.body.block
    inputs = [*map(_named, labels.input_labels(block), map(labels.value_name, block.args))]
    outputs = [*map(_named, labels.output_labels(block), map(labels.value_name, terminator_of(block).operands))]
    ports = dict.fromkeys(label.name for label in (*inputs, *outputs) if label.name)
    pairs = wanted.items() if isinstance(wanted, Mapping) else _pairs_in(wanted, ports)
    of_ports = _checked(pairs, ports)

    results = {each: labels.result_label(each) for op in block.ops for each in op.results}
    inner = {label.name for label in results.values()} - ports.keys()
    unique = UniqueNames([*inner, *ports, *of_ports.values()])
    names = of_ports | {name: unique.fresh(name) for name in of_ports.values() if name in inner}

    def renamed(label: Label) -> Label:
        return label._replace(name=names.get(label.name, label.name))

    labels.set_input_labels(block, [*map(renamed, inputs)])
    labels.set_output_labels(block, [*map(renamed, outputs)])
    labels.relabel({result: renamed(label) for result, label in results.items() if label.name in names})
    _rename_in_residue(block, names)
    return of_ports


def _named(label: Label, value_name: str) -> Label:
    return label._replace(name=label.name or value_name)


def _pairs_in(texts: Iterable[str], ports: Collection[str]) -> Iterator[tuple[str, str]]:
    """Names may hold commas, so one only ends a pair if another OLD: follows."""
    separator = re.compile(f",(?=(?:{'|'.join(map(re.escape, ports))}):)")
    return (_split(each, ports) for text in texts for each in separator.split(text))


def _split(text: str, ports: Collection[str]) -> tuple[str, str]:
    """Names may hold colons, so the old one is the longest that the model has."""
    if found := [name for name in ports if text.startswith(f"{name}:")]:
        old = max(found, key=len)
        return old, text[len(old) + 1 :]
    if text in ports or ":" not in text:
        raise UsageError(f"expected OLD:NEW as in input:image, not '{text}'")
    old, _, new = text.rpartition(":")
    return old, new


def _checked(pairs: Iterable[tuple[str, str]], ports: Collection[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for old, new in pairs:
        if old not in ports:
            listed = suggestion(str(old), ports, 3) or f"; there are {', '.join(ports)}"
            raise UsageError(f"there is no input or output '{old}'{listed}")
        if not isinstance(new, str) or not new or new != new.encode(errors="replace").decode():
            raise UsageError(f"the new name of '{old}' must be UTF-8 text that is not empty, not {new!r}")
        if names.setdefault(old, new) != new:
            raise UsageError(f"'{old}' cannot be both '{names[old]}' and '{new}'")
    owners: dict[str, str] = {}
    for old in ports:
        if (other := owners.setdefault(new := names.get(old, old), old)) != old:
            raise UsageError(f"'{other}' and '{old}' would both be called '{new}'")
    return names


def _rename_in_residue(block: Block, names: Mapping[str, str]) -> None:
    """What is kept of the file refers to values by name: the order of inputs, and notes on quantization."""
    attributes = labels.graph_attributes(block)
    if labels.EXTRA not in attributes:
        return
    rest = restore(attributes[labels.EXTRA], GraphProto())
    sparse = (each.values for each in rest.sparse_initializer)
    stubs: list[ValueInfoProto | TensorProto] = [*rest.input, *rest.initializer, *rest.value_info, *sparse]
    for stub in stubs:
        stub.name = names.get(stub.name, stub.name)
    for note in rest.quantization_annotation:
        note.tensor_name = names.get(note.tensor_name, note.tensor_name)
        for entry in note.quant_parameter_tensor_names:
            entry.value = names.get(entry.value, entry.value)
    attributes[labels.EXTRA] = Residue.of(rest)
