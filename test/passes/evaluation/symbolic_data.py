# RUN: env PYTHONPATH=%S/Inputs:%root/test/support %pytest %s
"""Ops that only move data move Python objects as they move numbers."""

import numpy as np
import pytest
from single_op import case, evaluate_first_op, i64

NUMBERS = np.arange(6).reshape(1, 2, 3)
ONE = i64(0)

CASES = [
    case("Identity", ONE),
    case("Reshape", NUMBERS, [3, -1]),
    case("Transpose", NUMBERS),
    case("Slice", NUMBERS, [-1], [-9], [2], [-2]),
    case("Gather", NUMBERS, [1, 0], axis=1),
    case("Gather", NUMBERS.ravel(), -1),
    case("Concat", NUMBERS, axis=0),
    case("Split", NUMBERS, [1, 2], axis=2, outputs=2),
    case("Squeeze", i64([0])),
    case("Unsqueeze", ONE, [0]),
    case("Flatten", NUMBERS),
    case("Expand", ONE, [2]),
    case("Expand", ONE, i64([])),
    case("Tile", NUMBERS, [2, 1, 2]),
    case("Tile", ONE, i64([])),
]


@pytest.mark.parametrize("each", CASES, ids=str)
def test_moves_objects(each):
    symbols = [object() for _ in range(NUMBERS.size)]
    to_symbols = np.vectorize(symbols.__getitem__, [object])
    data, *others = each.inputs
    results = evaluate_first_op(each.model(), [to_symbols(data), *others])
    for found, numbers in zip(results, each.run(), strict=True):
        assert found.dtype == object
        assert found.tolist() == to_symbols(numbers).tolist()
