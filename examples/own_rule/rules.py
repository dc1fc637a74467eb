from onnx_opt import Builder, Value, ops, rewrite


@rewrite
def fuse_threshold(op: ops.Where, b: Builder) -> Value | None:
    """Where(x > t, x, 0) -> ThresholdedRelu(x, t)"""
    match op.condition.owner:
        case ops.Greater(x, t) if x is op.X and b.splat(op.Y) == 0 and b.rank(t) == b.rank(op.Y) == 0:
            return b.ThresholdedRelu(x, alpha=float(b.array(t)))
    return None
