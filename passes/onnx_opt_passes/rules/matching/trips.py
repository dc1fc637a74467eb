"""Copying the body of a Loop or Scan for one trip, and putting the scan outputs of the trips together."""

from collections.abc import Sequence

import numpy as np
from xdsl.ir import Block

from onnx_dialect import ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.slicing import joined


def counter_and_condition(op: ops.Loop, trip: int, b: Builder) -> list[Value]:
    """Constants for the first two arguments of the body."""
    values = []
    for argument, number, dtype in zip(op.body.args, (trip, True), (DType.INT64, DType.BOOL)):
        shape = b.fact(argument).static_shape if argument.first_use else ()
        if shape is None:
            raise Unknown("the rank of the loop's counter or condition is not known")
        values.append(b.constant(np.full(shape, number, dtype.numpy)))
    return values


def require_loadable(body: Block, arguments: Sequence[Value], b: Builder) -> None:
    if not all(map(b.may_replace, body.args, arguments)):
        raise Mismatch("the body would divide by a constant zero, which the target does not load")


def stacked_rows(rows: Sequence[Value], axis: int, b: Builder) -> Value:
    """A scan output, from what one or more trips have yielded for it."""
    return joined(b, [b.Unsqueeze(row, [axis]) for row in rows], axis)


def empty_scan_output(result: Value, b: Builder) -> Value:
    """A scan output after no trip. Its shape must be static, since ONNX does not define the other sizes then."""
    shape, dtype = b.fact(result).static_shape, b.dtype(result)
    if shape is None or not dtype:
        raise Unknown("the type or shape of a scan output is not known")
    return b.constant(np.empty(shape, dtype.numpy))
