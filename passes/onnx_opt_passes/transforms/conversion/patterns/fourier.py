"""Fourier transforms of a fixed length, as products with the basis."""

from __future__ import annotations

import numpy as np

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_opt_passes.analysis.shapes.facts import normal_axis
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.transforms.conversion.idioms import static_shape
from onnx_opt_passes.transforms.conversion.patterns.axes import transposed
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type

_MAX_LENGTH = 4096
"""The basis grows with the square of the length."""


def _basis(length: int, parts: int, is_onesided: bool, sign: int = -1) -> Array:
    """Its axes are the samples, their `parts` real and imaginary parts, the frequencies, and their two parts."""
    if not 0 < length <= _MAX_LENGTH:
        raise Mismatch(f"its length is not between 1 and {_MAX_LENGTH}")
    angles = sign * 2 * np.pi * np.arange(length) / length
    # Rounding makes the zeros exact, on which the phase of a real frequency depends.
    cosine, sine = np.cos(angles).round(15), np.sin(angles).round(15)
    roots = np.array([[cosine, sine], [-sine, cosine]])[:parts].transpose(2, 0, 1)
    turns = np.outer(np.arange(length), np.arange(length // 2 + 1 if is_onesided else length)) % length
    return roots[turns].transpose(0, 2, 1, 3)


def _number(b: Builder, op: ops.Node, name: str) -> int | None:
    if (operand := op.operand(name)) and not b.is_constant(operand):
        raise Unknown(f"its '{name}' is not a constant")
    return int(b.array(operand).item()) if operand else None


@rewrite
def stft_by_convolution(op: ops.STFT, b: Builder) -> Replacement:
    """STFT(x, step, window) -> Conv(x, window * basis) with a stride of step"""
    step, length = _number(b, op, "frame_step"), _number(b, op, "frame_length")
    if op.window:
        (length,) = static_shape(b, op.window)
    signal = b.Unsqueeze(op.signal, [2]) if b.rank(op.signal) == 2 else op.signal
    (parts,) = static_shape(b, signal, slice(2, None))
    basis = _basis(length or 0, parts, bool(op.onesided))
    filters = b.constant(basis.reshape(len(basis), parts, -1).T, element_type(b, signal))
    filters = b.Mul(filters, op.window) if op.window else filters
    spectra = b.Conv(b.Transpose(signal, perm=[0, 2, 1]), filters, strides=[step or 1])
    return b.Reshape(b.Transpose(spectra, perm=[0, 2, 1]), [0, 0, *basis.shape[2:]])


@rewrite
def dft_by_product(op: ops.DFT, b: Builder) -> Replacement:
    """DFT(x) -> MatMul(x with the samples last, basis)"""
    if op.inverse and op.onesided:
        return None
    rank = b.rank(op.input)
    axis = normal_axis(-2 if op.axis is None else op.axis, rank)
    (size,), (parts,) = (static_shape(b, op.input, slice(each, each + 1)) for each in (axis, rank - 1))
    if _number(b, op, "dft_length") not in (None, size):
        raise Mismatch("it pads or cuts the signal")
    basis = _basis(size, parts, bool(op.onesided), 1 if op.inverse else -1) / (size if op.inverse else 1)
    perm = [*range(rank)]
    perm[axis], perm[-2] = perm[-2], perm[axis]
    rows = b.Reshape(transposed(b, op.input, perm), [0] * (rank - 2) + [size * parts])
    spectra = b.MatMul(rows, b.constant(basis.reshape(size * parts, -1), element_type(b, op.input)))
    return transposed(b, b.Reshape(spectra, [0] * (rank - 2) + [*basis.shape[2:]]), perm)
