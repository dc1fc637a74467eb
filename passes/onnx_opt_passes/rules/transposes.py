"""Transposes that merge, cancel, or disappear when the ops between them change their layout."""

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.op_groups import VIEWS
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import rewrite
from onnx_opt_passes.rules.matching.affine_maps import is_read_once
from onnx_opt_passes.rules.matching.axis_groups import across_view
from onnx_opt_passes.rules.matching.layout_regions import regions_around
from onnx_opt_passes.rules.matching.permutations import inverse, is_identity, keeps_order, perm_of, permute
from onnx_opt_passes.rules.matching.reshaping import reshaped


@rewrite
def drop_identity_transpose(op: ops.Transpose, b: Builder) -> Value | None:
    """Transpose(x) -> x, if no axis moves, or only axes of size 1 among themselves"""
    perm = perm_of(op, b)
    if is_identity(perm):
        return op.data
    shape = b.shape(op.data)
    return op.data if keeps_order(perm, shape) and permute(shape, perm) == shape else None


@rewrite
def fuse_transposes(op: ops.Transpose, b: Builder) -> Value | None:
    """Transpose(Transpose(x, p), q) -> Transpose(x, p[q])"""
    inner = op.data.owner
    if not isinstance(inner, ops.Transpose):
        return None
    if inner.perm is None and op.perm is None:
        return inner.data
    perm = permute(perm_of(inner, b), perm_of(op, b))
    return inner.data if is_identity(perm) else b.Transpose(inner.data, perm=perm)


@rewrite(on=VIEWS)
def cancel_views_around_transpose(op: ops.Node, b: Builder) -> Value | None:
    """Reshape(Transpose(Reshape(x))) -> Transpose(x), if the views only merge or split axes that move as one"""
    inner = op.operands[0].owner
    if not isinstance(inner, ops.Transpose) or not isinstance(view := inner.data.owner, VIEWS):
        return None
    if not is_read_once(inner.result):
        return None
    source, perm, result = view.operands[0], perm_of(inner, b), b.shape(op.result)
    before, viewed = b.shape(source), b.shape(inner.data)
    if (moved := across_view(perm, viewed, before)) is not None and permute(before, moved) == result:
        return b.Transpose(source, perm=moved)
    return None


@rewrite(if_smaller=True, late=True)
def fuse_transposes_across_view(op: ops.Transpose, b: Builder) -> Value | None:
    """Transpose(Reshape(Transpose(x))) -> Reshape(Transpose(x)) or Transpose(Reshape(x))

    One of the Transposes must keep together the axes that the view merges or splits.
    """
    view = op.data.owner
    if not isinstance(view, VIEWS) or not isinstance(inner := view.operands[0].owner, ops.Transpose):
        return None
    first, second = perm_of(inner, b), perm_of(op, b)
    before, after = b.shape(inner.result), b.shape(op.data)
    if (moved := across_view(second, after, before)) is not None:
        return reshaped(b, b.Transpose(inner.data, perm=permute(first, moved)), b.shape(op.result))
    if (undone := across_view(inverse(first), before, after)) is not None:
        return b.Transpose(reshaped(b, inner.data, permute(after, undone)), perm=permute(inverse(undone), second))
    return None


@rewrite(on=VIEWS, if_smaller=True, late=True)
def fuse_views_across_transpose(op: ops.Node, b: Builder) -> Value | None:
    """Reshape(Transpose(Reshape(x))) -> Reshape(Transpose(x)) or Transpose(Reshape(x))

    The Transpose must keep together the axes that one of the views merges or splits.
    """
    inner = op.operands[0].owner
    if not isinstance(inner, ops.Transpose) or not isinstance(view := inner.data.owner, VIEWS):
        return None
    source, perm, result = view.operands[0], perm_of(inner, b), b.shape(op.result)
    if (moved := across_view(perm, b.shape(inner.data), b.shape(source))) is not None:
        return reshaped(b, b.Transpose(source, perm=moved), result)
    if (undone := across_view(inverse(perm), b.shape(inner.result), result)) is not None:
        return b.Transpose(reshaped(b, source, permute(result, undone)), perm=inverse(undone))
    return None


@rewrite(late=True)
def change_layout(op: ops.Transpose, b: Builder) -> Value | None:
    """Transpose(f(Transpose(x), ...)) -> f(x, ...), for any region f of ops that work in every layout

    The ops are elementwise ones, reductions, Concat, Split, Slice, Pad and the like. All of a region changes at once,
    and only if fewer Transposes are left on its border.
    """
    savings = {region: region.saving() for region in regions_around(op, b)}
    best = max(savings, key=savings.__getitem__, default=None)
    if best is None or savings[best] <= 0:
        return None
    replacements = best.rebuild()
    # A Transpose that only leads into the region has no replacement. Its copy dies with the old ops that read it.
    result = replacements.pop(op.result, None) or b.like(op, op.data)
    for old, new in replacements.items():
        b.replace(old, new)
    return result


@rewrite(if_cheaper=True, late=True)
def fuse_unit_transpose_of_view(op: ops.Transpose, b: Builder) -> Value | None:
    """Transpose(Reshape(x)) -> Reshape(x), if only axes of size 1 move"""
    view = op.data.owner
    if not isinstance(view, VIEWS) or not keeps_order(perm_of(op, b), b.shape(op.data)):
        return None
    return reshaped(b, view.operands[0], b.shape(op.result))


@rewrite(on=VIEWS, if_cheaper=True, late=True)
def fuse_view_of_unit_transpose(op: ops.Node, b: Builder) -> Value | None:
    """Reshape(Transpose(x)) -> Reshape(x), if only axes of size 1 move"""
    inner = op.operands[0].owner
    if not isinstance(inner, ops.Transpose) or not keeps_order(perm_of(inner, b), b.shape(inner.data)):
        return None
    return reshaped(b, inner.data, b.shape(op.result))
