# RUN: env PYTHONPATH=%S:%S/Inputs:%root/test/support %pytest %s
"""Evaluators decline invalid operands and attributes on purpose. Any other exception is a bug, and is not hidden."""

import dataclasses
from collections import defaultdict

import numpy as np
import pytest
from onnxruntime_agreement import FAMILIES
from single_op import case, f32

from onnx_dialect import ops
from onnx_opt_passes import evaluation

CASES = defaultdict(list)
for family in FAMILIES:
    for each in family():
        CASES[each.op_type].append(each)


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setattr(evaluation, "IS_STRICT", True)


def spoiled_operands(array):
    yield from (array[None], array[..., None], array.reshape(-1), array.reshape(-1)[:0], np.resize(array, 5))
    if array.size:
        yield array.reshape(-1)[:1].reshape(())
    if array.ndim:
        yield from (array[1:], array[..., :0])
    if array.dtype.kind in "if":
        yield from (np.full_like(array, number) for number in (0, -1, 7, -7))
    if array.dtype.kind == "f":
        yield from (np.full_like(array, number) for number in (np.nan, np.inf))


def spoiled_attributes(value):
    if isinstance(value, int):
        return [0, -1, 9, -9]
    if isinstance(value, list) and value:
        return [[*value, 1], *([number] * len(value) for number in (0, -1, 9))]
    return ["nonsense"] if isinstance(value, str) else []


def spoiled(valid):
    """Each case that differs from `valid` in one operand or attribute."""
    for index, array in enumerate(valid.inputs):
        for other in () if array is None else spoiled_operands(array):
            yield dataclasses.replace(valid, inputs=(*valid.inputs[:index], other, *valid.inputs[index + 1 :]))
    for name, value in valid.attributes.items():
        for other in spoiled_attributes(value):
            yield dataclasses.replace(valid, attributes=valid.attributes | {name: other})


@pytest.mark.parametrize("op_type", CASES)
def test_spoiled_operands_raise_nothing(op_type):
    cases, errors = CASES[op_type], {}
    for valid in cases[:: max(len(cases) // 3, 1)]:
        for each in spoiled(valid):
            try:
                each.evaluate()
            except Exception as error:
                errors[repr(error)] = str(each)
    assert not errors


def test_a_bug_is_an_error_only_when_strict(monkeypatch):
    monkeypatch.setitem(evaluation.EVALUATORS, ops.Neg, lambda op, x: x[99])
    with pytest.raises(IndexError):
        case("Neg", f32([1])).evaluate()
    monkeypatch.setattr(evaluation, "IS_STRICT", False)
    assert case("Neg", f32([1])).evaluate() is None
