"""Trying a draft in ONNX Runtime. A checker lets through much that cannot work, such as an LSTM with one gate."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from enum import IntEnum

import numpy as np
from onnx import TensorProto, ValueInfoProto

from onnx_dialect.dtypes import DType
from onnx_opt.causes.reduction.draft import Draft
from onnx_opt.causes.reduction.protos import initializer_names, messages
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.runtime import Rejected, Runtime

_MAX_ELEMENTS = 1 << 22
"""Larger weights are not loaded, and larger inputs not made, so that memory stays flat."""
_OPEN_SIZES = (1, 64)
_SECONDS = 5


class Health(IntEnum):
    UNKNOWN = 0
    LOADS = 1
    RUNS = 2


class DryRuns:
    """Without ONNX Runtime, the health of every draft is unknown."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._runtime: Runtime | None = None
        self._known: dict[tuple[bytes, Health], Health] = {}
        with suppress(CouldNotVerify):
            self._runtime = cleanup.enter_context(Runtime())

    def is_worse(self, draft: Draft, before: Draft, wanted: Health) -> bool:
        needed = self._health(before, wanted)
        return bool(needed) and self._health(draft, needed) < needed

    def _health(self, draft: Draft, most: Health) -> Health:
        if (key := (draft.digest, most)) not in self._known:
            self._known[key] = Health.UNKNOWN
            if self._runtime and _are_small(each.dims for each in messages(draft.proto, TensorProto)):
                with suppress(Rejected, CouldNotVerify):
                    self._runtime.load(draft.module())
                    runs = most is Health.RUNS and any(_runs(self._runtime, draft, size) for size in _OPEN_SIZES)
                    self._known[key] = Health.RUNS if runs else Health.LOADS
        return self._known[key]


def _runs(runtime: Runtime, draft: Draft, open_size: int) -> bool:
    defaults = set(initializer_names(draft.proto.graph))
    inputs = [each for each in draft.proto.graph.input if each.name not in defaults]
    dtypes = {each.name: DType(each.type.tensor_type.elem_type) for each in inputs}
    shapes = {each.name: _shape(each, open_size) for each in inputs}
    if all(dtypes.values()) and _are_small(shapes.values()):
        with suppress(Rejected):
            runtime.run({name: np.zeros(shapes[name], dtype.numpy) for name, dtype in dtypes.items()}, _SECONDS)
            return True
    return False


def _are_small(shapes: Iterable[Sequence[int]]) -> bool:
    return sum(map(math.prod, shapes)) <= _MAX_ELEMENTS


def _shape(value: ValueInfoProto, open_size: int) -> list[int]:
    dims = value.type.tensor_type.shape.dim
    return [dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else open_size for dim in dims]
