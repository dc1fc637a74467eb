"""Products of matrices. Whether one ends in NaN or infinity depends on the order of its sums, so those are declined."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_opt_passes.evaluation.numerics import arithmetic, broadcast_shape, finite, is_float, require_one_type
from onnx_opt_passes.evaluation.registry import declining_on, evaluates, require
from onnx_opt_passes.evaluation.work import product_steps, require_affordable

_PLANNING_PAYS_FROM_STEPS = 1 << 16
_MAX_EINSUM_OPERANDS = 32
"""Planning takes cubic time in their number."""


@evaluates(ops.MatMul)
@arithmetic
def matmul(op: ops.MatMul, a: Array, b: Array) -> Array:
    require_one_type(a, b)
    require_affordable_product(a, b)
    return finite(a @ b)


@evaluates(ops.Gemm)
@arithmetic
def gemm(op: ops.Gemm, a: Array, b: Array, c: Array | None = None) -> Array:
    require_one_type(a, b)
    require(is_float(a) and a.ndim == b.ndim == 2)
    a, b = a.T if op.transA else a, b.T if op.transB else b
    require_affordable_product(a, b)
    product = a @ b
    product *= op.alpha
    if c is not None:
        require(c.dtype == a.dtype and broadcast_shape(c.shape, product.shape) == product.shape)
        product += op.beta * c
    return finite(product)


@evaluates(ops.Einsum)
@arithmetic
def einsum(op: ops.Einsum, *operands: Array) -> Array:
    require_one_type(*operands)
    equation = op.equation.replace(" ", "")
    require("->" in equation or equation == equation.lower())  # Runtimes order upper and lower case differently.
    terms, output, sizes = _parse_equation(equation, operands)
    path: Any = False
    steps = _contraction_steps(terms, output, sizes, [range(len(terms))])
    if steps >= _PLANNING_PAYS_FROM_STEPS:
        with declining_on(ValueError):
            path = np.einsum_path(equation, *operands, optimize="greedy")[0]
        steps = _contraction_steps(terms, output, sizes, path[1:])
    require_affordable(steps, sum(each.size for each in operands) + math.prod(sizes[label] for label in output))
    with declining_on(ValueError):
        result = np.einsum(equation, *operands, optimize=path)
    return finite(np.asarray(result, operands[0].dtype))


def _parse_equation(equation: str, operands: Sequence[Array]) -> tuple[list[set[str]], set[str], dict[str, int]]:
    """The labels of each operand, those of the result, and the size of each. An ellipsis is the one label "."."""
    left, arrow, right = equation.replace("...", ".").partition("->")
    terms = left.split(",")
    require(len(terms) == len(operands) <= _MAX_EINSUM_OPERANDS)
    sizes: dict[str, int] = {}
    batch: tuple[int, ...] = ()
    for term, operand in zip(terms, operands):
        before, _, after = term.partition(".")
        require(len(before + after) <= operand.ndim)
        end = operand.ndim - len(after)
        batch = broadcast_shape(batch, operand.shape[len(before) : end])
        for label, size in zip(before + after, operand.shape[: len(before)] + operand.shape[end:]):
            sizes[label] = max(size, sizes.get(label, 1))
    sizes["."] = math.prod(batch)
    output = set(right) if arrow else {label for label in sizes if label == "." or left.count(label) == 1}
    require(output <= sizes.keys())
    return [*map(set, terms)], output, sizes


def _contraction_steps(
    terms: Sequence[set[str]], output: set[str], sizes: Mapping[str, int], path: Sequence[Sequence[int]]
) -> int:
    """The multiplications on a path of NumPy's, each step of which replaces some terms by their product at the end."""
    terms, steps = [*terms], 0
    for positions in path:
        labels = {label for position in sorted(positions, reverse=True) for label in terms.pop(position)}
        steps += max(len(positions) - 1, 1) * math.prod(sizes[label] for label in labels)
        terms.append(labels & output.union(*terms))
    return steps


def require_affordable_product(a: Array, b: Array) -> None:
    """Declines unless `a @ b` is defined, and its work is in proportion to its operands and result."""
    require(a.ndim and b.ndim and a.shape[-1] == b.shape[max(b.ndim - 2, 0)])
    rows, columns = a.shape[-2] if a.ndim > 1 else 1, b.shape[-1] if b.ndim > 1 else 1
    size = math.prod(broadcast_shape(a.shape[:-2], b.shape[:-2])) * rows * columns
    require_affordable(product_steps(size * a.shape[-1], is_float(a)), a.size + b.size + size)
