"""Replacing names and dropping metadata, which give away where a model comes from."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from google.protobuf.message import Message
from onnx import (
    AttributeProto,
    FunctionProto,
    GraphProto,
    ModelProto,
    NodeProto,
    OperatorSetIdProto,
    TensorProto,
    TensorShapeProto,
    ValueInfoProto,
)

from onnx_dialect.proto.naming import UniqueNames
from onnx_opt.causes.reduction.draft import Draft, Reduction, as_a_whole
from onnx_opt.causes.reduction.protos import Body, bodies, defined_names, messages, roots, subgraphs

_METADATA = {
    *("doc_string", "metadata_props", "denotation", "producer_name", "producer_version", "model_version"),
    *("quantization_annotation", "training_info", "configuration", "device_configurations"),
}
_OWN_METADATA: dict[type[Message], str] = {ModelProto: "domain", NodeProto: "name"}
_STANDARD_DOMAINS = re.compile(r"|ai\.onnx(\..*)?|com\.microsoft")
_FIELDS: dict[type[Message], dict[str, str]] = {
    ValueInfoProto: {"name": "v"},
    TensorProto: {"name": "v"},
    NodeProto: {"input": "v", "output": "v", "op_type": "Function", "domain": "domain", "overload": "overload"},
    FunctionProto: {"input": "v", "output": "v", "name": "Function", "domain": "domain", "overload": "overload"},
    OperatorSetIdProto: {"domain": "domain"},
    GraphProto: {"name": "graph"},
    TensorShapeProto.Dimension: {"dim_param": "n"},
    AttributeProto: {"ref_attr_name": "attribute"},
}
"""The fields that hold names, each with the stem of the plain names that replace them."""


class Name(NamedTuple):
    stem: str
    text: str


def private_names(draft: Draft) -> list[Name]:
    """All that are not plain yet. Those of ops and of their domains say what a node does, so they stay."""
    found: dict[Name, None] = {}

    def record(name: Name) -> str:
        found[name] = None
        return name.text

    _rename(draft.proto, record)
    return [name for name in found if not re.fullmatch(rf"{name.stem}\d+", name.text)]


def _rename(proto: ModelProto, rename: Callable[[Name], str]) -> None:
    functions = {(each.domain, each.name) for each in proto.functions}
    domains = {domain for domain, _ in functions if not _STANDARD_DOMAINS.fullmatch(domain)}
    for holder in messages(proto, Message):
        fields = [*_FIELDS.get(type(holder), {}).items()]
        if isinstance(holder, NodeProto) and (holder.domain, holder.op_type) not in functions:
            fields.remove(("op_type", "Function"))
        elif isinstance(holder, NodeProto | FunctionProto):
            _rename_parameters(holder, rename)
        for field, stem in fields:
            if stem != "domain" or getattr(holder, field) in domains:
                _rename_field(holder, field, stem, rename)


def _rename_parameters(holder: NodeProto | FunctionProto, rename: Callable[[Name], str]) -> None:
    """The attributes of a function or of a call."""
    if isinstance(holder, FunctionProto):
        _rename_field(holder, "attribute", "attribute", rename)
    for each in holder.attribute_proto if isinstance(holder, FunctionProto) else holder.attribute:
        _rename_field(each, "name", "attribute", rename)


def _rename_field(holder: Message, field: str, stem: str, rename: Callable[[Name], str]) -> None:
    value = getattr(holder, field)
    if not isinstance(value, str):
        value[:] = [each and rename(Name(stem, each)) for each in value]
    elif value:
        setattr(holder, field, rename(Name(stem, value)))


def _make_plain(draft: Draft, names: Sequence[Name]) -> None:
    taken = draft.proto.SerializeToString()
    supplies = {stem: _plain_names(stem, taken) for stem, _ in names}
    plain = {name: next(supplies[name.stem]) for name in names}
    _rename(draft.proto, lambda name: plain.get(name, name.text))


def _plain_names(stem: str, serialized: bytes) -> Iterator[str]:
    taken = {name.decode() for name in re.findall(rf"{stem}\d+".encode(), serialized)}
    return (name for number in count() if (name := f"{stem}{number}") not in taken)


def _make_unique(draft: Draft) -> None:
    """Subgraphs may repeat each other's names, but the reductions take a name to stand for one value."""
    for root in roots(draft.proto):
        _separate(root, {}, set(), UniqueNames([name for body in bodies(root) for name in defined_names(body)]))


def _separate(body: Body, outer: Mapping[str, str], seen: set[str], names: UniqueNames) -> None:
    own = defined_names(body)
    renamed = {**outer, **{name: names.fresh(name) for name in own if name in seen}}
    seen.update(own)
    holders: list[Any] = [*body.node, *body.value_info]
    if isinstance(body, GraphProto):
        holders += [*body.input, *body.output, *body.initializer, *(each.values for each in body.sparse_initializer)]
    for holder in holders if renamed else ():
        for field in ("input", "output") if isinstance(holder, NodeProto) else ("name",):
            _rename_field(holder, field, "v", lambda name: renamed.get(name.text, name.text))
    for node in body.node:
        for graph in subgraphs(node):
            _separate(graph, renamed, seen, names)


def metadata(draft: Draft) -> list[tuple[Message, str]]:
    return [
        (holder, field.name)
        for holder in messages(draft.proto, Message)
        for field, value in holder.ListFields()
        if value and (field.name in _METADATA or field.name == _OWN_METADATA.get(type(holder)))
    ]


def _drop_metadata(_: Draft, fields: Sequence[tuple[Message, str]]) -> None:
    for holder, field in fields:
        holder.ClearField(field)


MAKE_NAMES_UNIQUE = as_a_whole("making names unique", _make_unique)
REPLACE_NAMES = Reduction("replacing names", private_names, _make_plain)
DROP_METADATA = Reduction("dropping metadata", metadata, _drop_metadata)
