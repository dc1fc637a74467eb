"""Einsum, as Transposes and one MatMul for each further operand."""

from collections.abc import Collection, Sequence
from itertools import dropwhile
from typing import NamedTuple

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.patterns.axes import (
    END,
    axis_size,
    merge_axes,
    slice_axis,
    transposed,
    with_unit_axes,
)


class _Term(NamedTuple):
    value: Value
    labels: list[str]
    """One for each axis: a letter, or for an axis of the ellipsis its negative position there."""


@rewrite
def decompose_einsum(op: ops.Einsum, b: Builder) -> Value:
    """Einsum(a, b, c) -> MatMul(MatMul(a, b), c), with Transposes, and ReduceSum for a label that only one has"""
    terms, output = _parse(op, b)
    result = _diagonals(b, terms[0])
    for index, term in enumerate(terms[1:], 2):
        needed = {*output, *(label for later in terms[index:] for label in later.labels)}
        result = _contract(b, result, _diagonals(b, term), needed)
    return _arranged(b, _summed(b, result, output), output)


def _parse(op: ops.Einsum, b: Builder) -> tuple[list[_Term], list[str]]:
    """The operands with their labels, and the labels of the result."""
    inputs, arrow, output = op.equation.replace(" ", "").partition("->")
    texts, ranks = inputs.split(","), [b.rank(value) for value in op.Inputs]
    spare = [rank - len(text.replace("...", "")) for text, rank in zip(texts, ranks)]
    terms = [_Term(value, _labels(text, count)) for value, text, count in zip(op.Inputs, texts, spare)]
    if len(texts) != len(ranks) or [len(term.labels) for term in terms] != ranks:
        raise Invalid("its equation does not fit the ranks of its operands")
    if not arrow:
        output = "..." + "".join(sorted(letter for letter in inputs if letter.isalpha() and inputs.count(letter) == 1))
    labels = _labels(output, max(spare))
    if len({*labels} & {label for term in terms for label in term.labels}) != len(labels):
        raise Invalid("the result in its equation repeats a label, or has one that no operand has")
    return terms, labels


def _labels(text: str, ellipsis_rank: int) -> list[str]:
    head, ellipsis, tail = text.partition("...")
    return [*head, *map(str, range(-ellipsis_rank, 0) if ellipsis else ()), *tail]


def _diagonals(b: Builder, term: _Term) -> _Term:
    """`term` without repeated labels. The diagonal of a flattened n by n matrix is every (n + 1)th element."""
    value, labels = term
    while repeated := next((label for label in labels if labels.count(label) > 1), None):
        pair = [axis for axis, label in enumerate(labels) if label == repeated][:2]
        others = [axis for axis in range(len(labels)) if axis not in pair]
        step = b.Add(axis_size(b, value, pair[0]), 1)
        flat = merge_axes(b, transposed(b, value, others + pair), len(others), 2)
        value = slice_axis(b, flat, len(others), 0, END, step)
        labels = [*(labels[axis] for axis in others), repeated]
    return _Term(value, labels)


def _summed(b: Builder, term: _Term, kept: Collection[str]) -> _Term:
    """`term`, summed over the labels that are not kept."""
    axes = [axis for axis, label in enumerate(term.labels) if label not in kept]
    value = b.ReduceSum(term.value, axes, keepdims=0) if axes else term.value
    return _Term(value, [label for label in term.labels if label in kept])


def _arranged(b: Builder, term: _Term, labels: Sequence[str]) -> Value:
    """`term` with its axes in the order of `labels`, and with the size 1 for each label that it lacks."""
    value = transposed(b, term.value, [term.labels.index(label) for label in labels if label in term.labels])
    return with_unit_axes(b, value, [axis for axis, label in enumerate(labels) if label not in term.labels])


def _contract(b: Builder, left: _Term, right: _Term, needed: set[str]) -> _Term:
    """The product of two terms, summed over the labels that are not needed later."""
    left_sizes, right_sizes = (dict(zip(term.labels, b.shape(term.value))) for term in (left, right))
    # MatMul does not broadcast the axis that it sums over, so a size of 1 is summed separately.
    inner = [
        label
        for label, size in left_sizes.items()
        if label in right_sizes and label not in needed and (size == 1) == (right_sizes[label] == 1)
    ]
    left, right = (_summed(b, term, {*needed, *inner}) for term in (left, right))
    outer = [label for label in dict.fromkeys(left.labels + right.labels) if label not in inner]
    if not inner:
        return _Term(b.Mul(_arranged(b, left, outer), _arranged(b, right, outer)), outer)

    # All other labels are batch axes. MatMul broadcasts those, so they need no Reshape.
    row = next((label for label in reversed(outer) if label not in right.labels), "row")
    column = next((label for label in reversed(outer) if label not in left.labels), "column")
    batch = [label for label in outer if label not in (row, column)]
    labels = [*batch, row, column]
    product = b.MatMul(_matrix(b, left, batch, [row], inner), _matrix(b, right, batch, inner, [column]))
    if unit_axes := [axis for axis, label in enumerate(labels) if label not in outer]:
        product = b.Squeeze(product, unit_axes)
    return _Term(product, [label for label in labels if label in outer])


def _matrix(b: Builder, term: _Term, batch: list[str], rows: list[str], columns: list[str]) -> Value:
    """`term` as an operand of MatMul, without the leading batch axes that it lacks."""
    batch = [*dropwhile(lambda label: label not in term.labels, batch)]
    value = _arranged(b, term, [*batch, *rows, *columns])
    return merge_axes(b, merge_axes(b, value, len(batch), len(rows)), len(batch) + 1, len(columns))
