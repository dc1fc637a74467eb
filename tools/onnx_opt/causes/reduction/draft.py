"""A model on its way to being smaller.

It is kept as a proto, because a failure may hang on anything in the file, also on what the IR abstracts from.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, Generic, TypeVar

import onnx
from onnx import ModelProto, TensorProto, TypeProto
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.dtypes import DType
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.proto.tensors import TensorReader, TensorWriter
from onnx_dialect.tensor import Tensor
from onnx_opt.causes.reduction.guessing import guess_missing_types
from onnx_opt.causes.reduction.protos import all_nodes, declarations, has_rank
from onnx_opt.verification.graphs import analyze, main_block
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS
from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.rewriting.session import Session

T = TypeVar("T")

_IN_MEMORY = "#"
"""ONNX's checker does not look for a data file whose name starts with this."""
_MAX_SIZES = 1 << 13
"""Inference may have to read a list of sizes, so lists up to this length stay in the proto."""
_CONTENT = ("dims", "raw_data", "external_data", "data_location", "string_data")


class Weights(TensorReader):
    """The large tensors of all drafts of a model. Their protos only hold a number that stands for the bytes."""

    def __init__(self) -> None:
        super().__init__()
        self._tensors: list[Tensor] = []
        self._numbers: dict[object, int] = {}

    def read(self, proto: TensorProto) -> Tensor:
        if proto.external_data:
            return self._tensors[int(proto.external_data[0].value.removeprefix(_IN_MEMORY))]
        return super().read(proto)

    def write(self, tensor: Tensor, proto: TensorProto) -> None:
        for name in _CONTENT:
            proto.ClearField(name)
        is_apart = tensor.is_large and (tensor.dtype is not DType.INT64 or tensor.size > _MAX_SIZES)
        TensorWriter().write(tensor, proto, may_defer=is_apart)
        if is_apart:
            # Comparing the tensors themselves would read them.
            number = self._numbers.setdefault((tensor.dtype, tensor.shape, tensor.data), len(self._tensors))
            self._tensors[number : number + 1] = [tensor]
            proto.data_location = TensorProto.EXTERNAL
            proto.external_data.add(key="location", value=f"{_IN_MEMORY}{number}")


@dataclass
class Draft:
    proto: ModelProto
    weights: Weights
    has_data_file: bool
    known_types: dict[str, TypeProto] | None = None
    """Inherited across cuts, after which inference would know less."""

    @staticmethod
    def of(module: ModuleOp) -> Draft:
        weights = Weights()
        return Draft(_export(module, weights), weights, model.EXTERNAL_DATA in module.attributes)

    def copy(self) -> Draft:
        return Draft(deepcopy(self.proto), self.weights, self.has_data_file)

    def module(self) -> ModuleOp:
        gc.collect(0)  # The collector may be paused, and the last draft's module is garbage by now.
        return import_model(self.proto, self.weights)

    def run(self, *passes: Pass) -> None:
        """The model may be one that trips up onnx-opt itself. It then stays as it is."""
        with suppress(Exception):
            module = self.module()
            for each in passes:
                each.run(module, Session())
            self.proto = _export(module, self.weights)

    def infer_ports(self) -> None:
        """Bring the declared types up to date after sizes have changed."""
        self.run(InferShapes(new_names=False))

    def types(self) -> dict[str, TypeProto]:
        """A type for each value outside of functions, if at all possible one with a rank."""
        if self.known_types is None:
            (ours := self.copy()).run(InferShapes())
            protos = [self.proto, ours.proto]
            with suppress(Exception):  # ONNX reports a graph that it cannot make sense of by many kinds of exception.
                protos.insert(1, onnx.shape_inference.infer_shapes(self.proto))
            found = [each for proto in protos for each in declarations(proto.graph)]
            self.known_types = dict(sorted(found, key=lambda each: has_rank(each[1])))
            guess_missing_types(self.proto, self.known_types)
        return self.known_types

    @cached_property
    def digest(self) -> bytes:
        return sha256(self.proto.SerializeToString() + bytes([self.has_data_file])).digest()

    @cached_property
    def validity(self) -> int:
        """2 if it passes ONNX's full check, 1 if only the basic one, and 0 otherwise."""
        for level in (2, 1):
            with suppress(Exception):
                onnx.checker.check_model(self.proto, full_check=level == 2)
                return level
        return 0

    @cached_property
    def may_run(self) -> bool:
        """False if its sizes are known not to fit. Our own inference sees more of that than ONNX's checker."""
        with suppress(Exception):
            module = self.module()
            return main_block(module) not in analyze(module, BUILT_IN_OPS).impossible
        return True

    @cached_property
    def nodes(self) -> int:
        return sum(node.op_type != "Constant" for node in all_nodes(self.proto))


@dataclass(frozen=True)
class Reduction(Generic[T]):
    """A kind of change, which can be made to any choice of a draft's `parts`."""

    activity: str
    parts: Callable[[Draft], Sequence[T]]
    apply: Callable[[Draft, Sequence[T]], None]
    needs_types: bool = False
    """If so, it must leave each value with the type that it had."""
    may_break: bool = False
    """Whether it may leave a valid model that cannot run on any input."""


def as_a_whole(activity: str, change: Callable[[Draft], None]) -> Reduction[Any]:
    return Reduction(activity, lambda draft: [draft], lambda draft, _: change(draft))


def _export(module: ModuleOp, weights: Weights) -> ModelProto:
    proto = export_model(module, writer := TensorWriter())
    for target, tensor in writer.deferred:
        weights.write(tensor, target)
    return proto
