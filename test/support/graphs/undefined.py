"""Runs that ONNX Runtime completes although their outcome is not defined, or not promised to stay."""

import numpy as np

from graphs.protos import attribute


def is_undefined(node, operands, results, other_runs):
    """`other_runs` has the node's operands in the other trials."""
    check = _CHECKS.get(node.op_type)
    return bool(check and check(node, operands, results, other_runs))


def _computed_zero(node, operands, results, other_runs):
    """A size that the graph computes is taken to be meant literally, where Reshape would copy one for 0."""
    copied = [axis for axis in np.flatnonzero(operands[1] == 0) if results[0].shape[axis]]
    return any(run[1].reshape(-1)[axis : axis + 1].any() for axis in copied for run in other_runs)


def _mismatched_parts(node, operands, results, other_runs):
    """The runtime does not check the sizes of empty operands."""
    axis = attribute(node, "axis") % results[0].ndim
    return len({(*each.shape[:axis], *each.shape[axis + 1 :]) for each in operands}) > 1


def _undeclared_rows(node, operands, results, other_runs):
    """After no trip, rows have whatever shape the runtime's own inference happens to find."""
    carried = max(len(operands) - 2, 0)
    for declared, rows in zip(attribute(node, "body").output[1 + carried :], results[carried:]):
        tensor = declared.type.tensor_type
        if not len(rows) and not (tensor.HasField("shape") and all(dim.dim_value for dim in tensor.shape.dim)):
            return True
    return False


def _out_of_range(node, operands, results, other_runs):
    """For a float that no integer of the type is near."""
    source, result = operands[0], results[0]
    return source.dtype.kind == "f" and result.dtype.kind in "iu" and (np.trunc(source) != result).any()


def _broadcasts_data(node, operands, results, other_runs):
    return operands[0].shape != results[0].shape


def _drops_axis_of_parts(node, operands, results, other_runs):
    """ONNX says that `keepdims` does not count beside a size, but the runtime heeds it."""
    return len(operands) > 1 and attribute(node, "keepdims") == 0


_CHECKS = {
    "PRelu": _broadcasts_data,
    "SplitToSequence": _drops_axis_of_parts,
    "Reshape": _computed_zero,
    "Concat": _mismatched_parts,
    "Loop": _undeclared_rows,
    "Cast": _out_of_range,
    "CastLike": _out_of_range,
}
