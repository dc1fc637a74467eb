"""Merging constants that have the same bits."""

from __future__ import annotations

from collections.abc import Hashable

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import Value, erase_op, insert_before, replace_uses, users_of
from onnx_dialect.op_groups import classes_with
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.driver.plan import MERGE_CONSTANTS
from onnx_opt_passes.rewriting.context import RewriteContext

_UPDATING = classes_with(traits.UpdatesStatisticsInTraining)


class ConstantPool:
    """The distinct constants that one sweep has met."""

    def __init__(self, context: RewriteContext) -> None:
        self._session = context.session
        self._available = context.available
        self._effects = context.effects
        self._body = context.analysis.function.body.block
        self._constants: dict[Hashable, Operation] = {}
        self._first_with_sample: dict[Hashable, Tensor] = {}

    def add(self, op: ops.Constant, tensor: Tensor) -> None:
        """Replace `op` with an equal constant if there is one, and remember it otherwise."""
        if self._must_stay_apart(op.result):
            return
        key = self._key_of(tensor) if tensor.is_large else tensor
        twin = self._constants.get(key)
        if twin is None or twin is op or twin.parent is None or not self._session.count_if_allowed(MERGE_CONSTANTS, op):
            self._constants[key] = op
            self._available.add(key, op.result)
            return
        if self._available.find(key) is not twin.results[0]:
            # The twin is in a region that has ended. At the top of the function, it can serve both.
            twin.parent.detach_op(twin)
            insert_before(twin, self._body.first_op)  # type: ignore[arg-type]
            self._available.add(key, twin.results[0])
        replace_uses(op.result, twin.results[0])
        erase_op(op)

    def _key_of(self, tensor: Tensor) -> Hashable:
        """A large tensor is hashed by a sample of its bytes, and many masks have the same sample.

        So that they do not all collide, each but the first is keyed by a digest of all its bytes.
        """
        first = self._first_with_sample.setdefault(tensor.sample, tensor)
        return tensor if first == tensor else (tensor.sample, tensor.digest)

    def _must_stay_apart(self, value: Value) -> bool:
        """A quantized weight belongs to one op, and training overwrites the statistics of a BatchNormalization."""
        is_updated = any(type(user) in _UPDATING and len(user.results) > 1 for user in users_of(value))
        return is_updated or self._effects.is_quantized_weight(value)
