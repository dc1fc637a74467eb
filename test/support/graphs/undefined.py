"""Runs that ONNX Runtime completes although their outcome is not defined, or not promised to stay."""

import numpy as np

from graphs.protos import attribute
from onnx_dialect.op_groups import REDUCTIONS


def is_undefined(node, operands, results, stated):
    """`stated` tells which elements of the last operand are constants in the model."""
    check = _CHECKS.get(node.op_type)
    return bool(check and check(node, operands, results, stated))


def _computed_zero(node, operands, results, stated):
    """A size that the graph computes is taken to be meant literally, where Reshape would copy one for 0.

    With `allowzero`, ONNX forbids -1 beside 0.
    """
    if attribute(node, "allowzero"):
        return {0, -1} <= {*operands[1].flat}
    return any(results[0].shape[axis] for axis in np.flatnonzero((operands[1] == 0) & ~stated))


def _mismatched_parts(node, operands, results, stated):
    """The runtime does not check the sizes of empty operands."""
    parts, axis = operands if node.op_type == "Concat" else operands[0], attribute(node, "axis") % results[0].ndim
    after = axis + (not attribute(node, "new_axis"))
    return len({(each.ndim, *each.shape[:axis], *each.shape[after:]) for each in parts}) > 1


def _undeclared_rows(node, operands, results, stated):
    """After no trip, rows have whatever shape the runtime's own inference happens to find."""
    carried = max(len(operands) - 2, 0)
    for declared, rows in zip(attribute(node, "body").output[1 + carried :], results[carried:]):
        tensor = declared.type.tensor_type
        if not len(rows) and not (tensor.HasField("shape") and all(dim.dim_value for dim in tensor.shape.dim)):
            return True
    return False


def _out_of_range(node, operands, results, stated):
    """For a float that no integer of the type is near."""
    source, result = operands[0], results[0]
    return source.dtype.kind == "f" and result.dtype.kind in "iu" and (np.trunc(source) != result).any()


def _quantizes_nan(node, operands, results, stated):
    """No integer stands for it."""
    return operands[0].dtype.kind == "f" and np.isnan(operands[0]).any()


def _has_nan_bound(node, operands, results, stated):
    return any(each is not None and each.dtype.kind == "f" and np.isnan(each).any() for each in operands[1:])


def _has_no_channels(node, operands, results, stated):
    """The runtime leaves the result uninitialized."""
    return operands[0].shape[1] == 0


def _mismatched_keys(node, operands, results, stated):
    """From opset 25 on, the runtime runs the function body, which does not check these sizes."""
    queries, keys, values, mask = (*operands, None)[:4]
    if mask is not None and mask.dtype.kind in "iu":
        return True  # Nor does ONNX say what a mask of integers means.
    if mask is not None and mask.ndim > 1 and mask.shape[-2] not in (1, queries.shape[-2]):
        return True
    if queries.ndim == 4 and (attribute(node, "q_num_heads") or attribute(node, "kv_num_heads")):
        return True
    has_other_head_size = keys.ndim == 4 and queries.shape[-1] != keys.shape[-1]
    return len({len(queries), len(keys), len(values)}) > 1 or keys.shape[-2] != values.shape[-2] or has_other_head_size


def _shape_is_no_vector(node, operands, results, stated):
    """The runtime takes its elements in order."""
    return operands[1].ndim != 1


def _broadcasts_data(node, operands, results, stated):
    return operands[0].shape != results[0].shape


def _drops_axis_of_parts(node, operands, results, stated):
    """ONNX says that `keepdims` does not count beside a size, but the runtime heeds it."""
    return len(operands) > 1 and attribute(node, "keepdims") == 0


def _backward_to_the_far_end(node, operands, results, stated):
    """ONNX says that this takes nothing, and the runtime takes everything."""
    return len(operands) == 5 and ((operands[4] < 0) & (operands[2] >= 2**31 - 1)).any()


def _unsorted_axes(node, operands, results, stated):
    """Before opset 11, ONNX's inference finds a wrong rank for these."""
    return (axes := attribute(node, "axes", [])) != sorted(axes) and min(axes) >= 0


def _updates_in_place(node, operands, results, stated):
    """In training, the runtime writes the new statistics over constants that other nodes may read."""
    return len(results) > 1


def _surplus_window_attributes(node, operands, results, stated):
    """The runtime only notices these if it knows the rank beforehand."""
    axes = operands[0].ndim - 2
    lengths = {"strides": axes, "dilations": axes, "pads": 2 * axes}
    return any(len(attribute(node, name, [0] * length)) != length for name, length in lengths.items())


def _window_beyond_the_image(node, operands, results, stated):
    """ONNX gives such a pool no element. The runtime gives it one, whose divisor depends on the opset."""
    sizes, kernel = operands[0].shape[2:], attribute(node, "kernel_shape")
    if _surplus_window_attributes(node, operands, results, stated):
        return True
    pads, dilations = attribute(node, "pads", [0] * 2 * len(sizes)), attribute(node, "dilations", [1] * len(sizes))
    padded = [size + before + after for size, before, after in zip(sizes, pads, pads[len(sizes) :])]
    is_same = attribute(node, "auto_pad", b"").startswith(b"SAME")
    return not is_same and any((k - 1) * gap + 1 > size for k, gap, size in zip(kernel, dilations, padded))


def _maximum_beside_minus_infinity(node, operands, results, stated):
    """Beside -inf, the runtime's kernels differ on whether NaN wins, and on whether -inf becomes the lowest float."""
    image = operands[0]
    has_minus_infinity = image.dtype.kind == "f" and np.isneginf(image).any()
    is_disputed = has_minus_infinity and (np.isnan(image).any() or (results[0] <= np.finfo(image.dtype).min).any())
    return is_disputed or _surplus_window_attributes(node, operands, results, stated)


def _axes_of_a_scalar(node, operands, results, stated):
    """The runtime only refuses these if it knows the rank beforehand."""
    return operands[0].ndim == 0 and bool(len(operands) > 1 or attribute(node, "axes"))


def _picks_negative_zero(node, operands, results, stated):
    """The runtime drops its sign in one arm and keeps it in the other."""
    return results[0].dtype.kind == "f" and any(((arm == 0) & np.signbit(arm)).any() for arm in operands[1:])


def _axis_beyond_the_rank(node, operands, results, stated):
    """The runtime does not check it for an empty tensor."""
    return not -operands[0].ndim <= attribute(node, "axis", -1) < operands[0].ndim


_CHECKS = {
    **dict.fromkeys(("Softmax", "LogSoftmax"), _axis_beyond_the_rank),
    **{cls.op_type: _axes_of_a_scalar for cls in REDUCTIONS},
    "Where": _picks_negative_zero,
    "BatchNormalization": _updates_in_place,
    **dict.fromkeys(("Conv", "ConvTranspose"), _surplus_window_attributes),
    "AveragePool": _window_beyond_the_image,
    "MaxPool": _maximum_beside_minus_infinity,
    "Squeeze": _unsorted_axes,
    "Slice": _backward_to_the_far_end,
    "QuantizeLinear": _quantizes_nan,
    "Clip": _has_nan_bound,
    **dict.fromkeys(("ConvInteger", "QLinearConv"), _has_no_channels),
    "Attention": _mismatched_keys,
    "Expand": _shape_is_no_vector,
    "PRelu": _broadcasts_data,
    "SplitToSequence": _drops_axis_of_parts,
    "Reshape": _computed_zero,
    "Concat": _mismatched_parts,
    "ConcatFromSequence": _mismatched_parts,
    "Loop": _undeclared_rows,
    "Cast": _out_of_range,
    "CastLike": _out_of_range,
}
