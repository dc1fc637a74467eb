from onnx_opt import Builder, Value, ops, rewrite


@rewrite
def use_quick_gelu(op: ops.Mul, b: Builder) -> Value | None:
    """x * Sigmoid(x) -> com.microsoft.QuickGelu(x, alpha=1)"""
    match op.B.owner:
        case ops.Sigmoid(x) if x is op.A:
            return b.Custom("com.microsoft", "QuickGelu", x, results=[x.type], alpha=1.0)[0]
    return None


@rewrite
def drop_vendor_marker(op: ops.Custom, b: Builder) -> Value | None:
    """vendor.Marker(x) -> x"""
    return op.operands[0] if (op.domain, op.op_type) == ("vendor", "Marker") else None
