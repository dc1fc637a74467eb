from onnx_opt import Builder, define_target, ops


def transposed_operand(op: ops.Gemm, b: Builder) -> bool:
    return bool(op.transA or op.transB)


npu = define_target(
    "my-npu",
    opset=13,
    lacks=["Einsum", "HardSigmoid", "Softsign"],
    avoid=["fuse_pad_into_pool", transposed_operand],
)
