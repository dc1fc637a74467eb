"""AffineGrid, written out."""

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.transforms.conversion.idioms import cast, static_shape
from onnx_opt_passes.transforms.conversion.patterns.axes import positions
from onnx_opt_passes.transforms.conversion.patterns.precision import widened


@rewrite
def decompose_affine_grid(op: ops.AffineGrid, b: Builder) -> Value:
    """AffineGrid(theta, size) -> theta's last column + each other column * the coordinates along its axis"""
    theta, (length,) = widened(b, op.theta), static_shape(b, op.size)
    spatial_rank = length - 2

    def column(index: int) -> Value:
        return b.Unsqueeze(b.Gather(theta, b.constant(index), axis=2), [*range(1, spatial_rank + 1)])

    grid = column(spatial_rank)
    # The first column belongs to the last axis.
    for index in reversed(range(spatial_rank)):
        size = b.Gather(op.size, [length - 1 - index])
        places, count = (cast(b, each, b.dtype(theta)) for each in (positions(b, size), size))
        if op.align_corners:
            # As in ONNX Runtime, the only place on an axis of size 1 lies at 1.
            last = b.Sub(count, 1)
            coordinates = b.Sub(1, b.Div(b.Mul(b.Sub(last, places), 2), b.Max(last, 1)))
        else:
            coordinates = b.Sub(b.Div(b.Add(b.Mul(places, 2), 1), count), 1)
        grid = b.Add(grid, b.Mul(column(index), b.Unsqueeze(coordinates, [*range(1, index + 2)])))
    return cast(b, grid, b.dtype(op.theta))
