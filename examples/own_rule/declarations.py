from onnx_opt import declare_op


@declare_op("vendor", "Upscale", pure=True)
def upscale(op, facts):
    """[N, C, H, W] -> [N, C, H * factor, W * factor]"""
    x, factor = op.operands[0], op.attribute("factor", 2)
    batch, channels, height, width = facts.shape(x)
    return facts.dtype(x), [batch, channels, height * factor, width * factor]
