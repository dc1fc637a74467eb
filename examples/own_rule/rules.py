from onnx_opt import Builder, Value, ops, rewrite


@rewrite
def fuse_softsign(op: ops.Div, b: Builder) -> Value | None:
    """x / (Abs(x) + 1) -> Softsign(x)"""
    match op.B.owner:
        case ops.Add(Value(owner=ops.Abs(x)), one) if x is op.A and b.splat(one) == 1 and b.rank(one) == 0:
            return b.Softsign(x)
    return None
