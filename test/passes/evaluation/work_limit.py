# RUN: env PYTHONPATH=%S/Inputs:%root/test/support %pytest %s
"""An op whose work is out of proportion to its operands and results is left to the runtime."""

import numpy as np
import pytest
from single_op import case, f32

from onnx_opt_passes import evaluation


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    """Running out of memory must not pass for declining."""
    monkeypatch.setattr(evaluation, "IS_STRICT", True)


def ones(*shape, dtype=np.float32):
    return np.ones(shape, dtype)


SQUARE = ones(30, 30)
EVERY_PAIR = "ab,ac,ad,ae,af,ag,bc,bd,be,bf,bg,cd,ce,cf,cg,de,df,dg,ef,eg,fg->"

TOO_MUCH = [
    case("Einsum", *[SQUARE] * 21, equation=EVERY_PAIR),
    case("Einsum", *[ones(1000, 1000)] * 2, equation="...ab,...bc"),
    case("MatMul", *[ones(1000, 1000, dtype=np.int32)] * 2),
    case("MatMulInteger", *[ones(1000, 1000, dtype=np.uint8)] * 2),
    case("Conv", ones(1, 1, 600, 600), ones(1, 1, 300, 300)),
    case("Conv", ones(1, 1, 2, 2), ones(1, 1, 1, 1), pads=[10**5] * 4, strides=[10**5] * 2),
    case("MaxPool", ones(1, 1, 4096), kernel_shape=[2048]),
    case("Resize", ones(1, 1, 1, 2**16), None, f32([1, 1, 2**16, 2**-16])),
    case("Sum", ones(1000, 1), ones(1000), *[f32(1)] * 300),
    case("Trilu", ones(0, 10**6, 10**6)),
    case("OneHot", ones(0, dtype=np.int64), 10**11, f32([0, 1])),
]


@pytest.mark.parametrize("each", TOO_MUCH, ids=lambda each: each.op_type)
def test_declines(each):
    assert each.evaluate() is None


@pytest.mark.parametrize(("equation", "power"), [("ab,cd,ef,gh,ij->", 10), ("ab,bc,cd,de,ef->af", 4)])
def test_einsum_is_contracted_in_a_cheap_order(equation, power):
    (result,) = case("Einsum", *[SQUARE] * 5, equation=equation).evaluate()
    np.testing.assert_allclose(result, 30.0**power, 1e-5)


def test_product_of_float_weights_is_evaluated():
    (result,) = case("MatMul", *[ones(1000, 1000)] * 2).evaluate()
    assert (result == 1000).all()


def test_empty_tile_repeats_nothing():
    assert case("Tile", SQUARE, [10**10, 0]).evaluate()[0].shape == (30 * 10**10, 0)
