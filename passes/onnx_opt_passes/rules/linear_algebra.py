"""Layers that are added or follow each other, and become one layer with other weights."""

from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Unprofitable
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.affine_maps import Affine, affine_map, affine_source, is_read_once
from onnx_opt_passes.rules.matching.layers import refuse_large_copy
from onnx_opt_passes.rules.matching.linear_maps import (
    Composition,
    Diagonal,
    LinearMap,
    Total,
    Weighted,
    variable_addend,
)

_Sum: TypeAlias = ops.Add | ops.Sub | ops.Sum | ops.Gemm

_MAX_DEPTH = 8
_MAX_TERMS = 32
_IDENTITY = Affine(np.ones(1), np.zeros(1), None)


class _Term(NamedTuple):
    """A part of a sum."""

    factor: float
    value: Value
    is_product_only: bool = False
    """Whether `value` is a Gemm whose operand C is listed as further terms."""


@rewrite(if_cheaper=True, rounds=True)
def merge_parallel_layers(op: _Sum, b: Builder) -> Value | None:
    """Layer(x, W) + Layer(x, V) + x * s -> Layer(x, W + V + s I); x W + (x A) B -> x (W + A B)

    A layer is a Conv, Gemm or MatMul with its bias, and `x * s` may also be `x` or a BatchNormalization. One branch
    must read every input that the others read, so that no weight is filled with zeros.
    """
    terms = _terms(op, 1, b, _MAX_DEPTH)
    if not 1 < len(terms) <= _MAX_TERMS:  # Only saves time, since each term is tried beside each other.
        return None
    for term in terms:
        if (host := _own_layer(term, b)) is None:
            continue
        others = [(each, _branch_beside(host, term.value, each, b)) for each in terms if each is not term]
        branches = [(each.factor, branch) for each, branch in others if branch]
        rest = [each for each, branch in others if not branch]
        if branches:
            refuse_large_copy(host.layer.weight, b)
            return _plus(host.rebuilt_as(Total([(term.factor, host), *branches])), rest, b)
    return None


def _terms(op: _Sum, factor: float, b: Builder, depth: int) -> list[_Term]:
    """The terms of the sum that `op` computes, looking through the sums that only it reads."""
    if isinstance(op, ops.Gemm) and op.beta and (addend := variable_addend(op, b)):
        terms, parts = [_Term(factor, op.result, is_product_only=True)], [(factor * op.beta, addend)]
    elif not isinstance(op, ops.Gemm) and not affine_source(op):
        terms, parts = [], [(factor, each) for each in operands_of(op)]
        if isinstance(op, ops.Sub):
            parts[1] = -factor, op.B
    else:
        return [_Term(factor, op.result)]
    for weight, value in parts:
        inner = value.owner if depth else None  # Only saves time, by bounding the recursion.
        if isinstance(inner, _Sum) and is_read_once(value):
            terms += _terms(inner, weight, b, depth - 1)
        else:
            terms.append(_Term(weight, value))
    return terms


def _plus(total: Value, terms: list[_Term], b: Builder) -> Value:
    for factor, value, is_product_only in terms:
        if is_product_only:
            gemm: Any = value.owner
            value = b.like(gemm, gemm.A, gemm.B, beta=None)
        if abs(factor) != 1:
            raise Unprofitable("a Gemm scales another term of the sum, which would need an op of its own")
        total = b.Add(total, value) if factor == 1 else b.Sub(total, value)
    return total


def _own_layer(term: _Term, b: Builder) -> Weighted | None:
    """The layer that computes the term, if nothing else needs it."""
    if term.is_product_only:
        return _layer(term.value, b)
    return _whole_layer(term.value, b)


def _whole_layer(value: Value, b: Builder) -> Weighted | None:
    """The layer that computes all of `value`, if that has a single user."""
    return _layer(value, b) if is_read_once(value) and not variable_addend(value.owner, b) else None


def _layer(value: Value, b: Builder) -> Weighted | None:
    with suppress(MatchFailure):
        return Weighted(value.owner, b)
    return None


def _branch_beside(host: Weighted, host_result: Value, term: _Term, b: Builder) -> LinearMap | None:
    """The term as a map of the host's data, if the host's weight has room for it."""
    with suppress(MatchFailure):
        branch = _as_map(term, host, b)
        if branch and b.shape(term.value) == b.shape(host_result) and host.footprint.covers(branch.footprint):
            return branch
    return None


def _as_map(term: _Term, host: Weighted, b: Builder) -> LinearMap | None:
    x, op = host.source, term.value.owner
    if term.value is x:
        return Diagonal(x, _IDENTITY, host, b)
    if affine_source(op) is x:
        return Diagonal(x, affine_map(op, b), host, b)
    last = _own_layer(term, b)
    if last is None or last.source is x:
        return last
    first = _whole_layer(last.source, b)
    return Composition(first, last, b) if first and first.source is x else None


@rewrite(if_cheaper=True, rounds=True)
def merge_consecutive_layers(op: ops.Conv | ops.Gemm | ops.MatMul, b: Builder) -> Value | None:
    """Layer(Layer(x, A, a), B, b) -> Layer(x, A B, a B + b), if A B is no larger than A and B together

    Of two convolutions, one must be pointwise, and neither may have groups.
    """
    if (first := _whole_layer(op.operands[0], b)) is None:
        return None
    second = Weighted(op, b)
    both = Composition(first, second, b)
    if both.footprint.size > first.footprint.size + second.footprint.size:
        return None
    for each in first, second:
        refuse_large_copy(each.layer.weight, b)
    result, addend = both.spatial.rebuilt_as(both), variable_addend(op, b)
    return _plus(result, [_Term(op.beta, addend)], b) if addend else result  # type: ignore[union-attr]
