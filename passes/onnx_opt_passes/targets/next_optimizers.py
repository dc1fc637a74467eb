"""The patterns that the optimizers which users commonly run after this one must still find."""

from onnx_dialect import ops
from onnx_opt_passes.targets.harms import Fusion

_PROJECTION = "Transpose Reshape Add MatMul"


def _attention(scores: str, *more_paths: str) -> Fusion:
    """`scores` is the path from the Softmax to the product of queries and keys."""
    paths = [f"Transpose MatMul {path}" for path in (_PROJECTION, f"Softmax {scores} {_PROJECTION}", *more_paths)]
    return Fusion.along("attention", "Reshape", *paths, standard_op=ops.Attention, evidence="attention")


FUSIONS = {
    "ONNX Runtime's transformers optimizer 1.32": [
        _attention("Add Div|Mul MatMul", "Softmax Add Mul Sub Unsqueeze Unsqueeze"),
        _attention("Div MatMul"),
        Fusion.along(
            "BERT's embeddings",
            "Add",
            "Add Gather",
            "Gather Slice Unsqueeze Gather Shape",
            evidence="embeddings",
        ),
    ],
    "onnxscript 0.7.2": [
        Fusion.along(
            "RMS normalization",
            "Mul",
            "Mul Reciprocal Sqrt Add ReduceMean Pow",
            standard_op=ops.RMSNormalization,
            evidence="rms_norm",
        ),
        Fusion.along(
            "rotary embeddings",
            "Add",
            "Mul Concat Neg Slice",
            "Mul Concat Slice",
            standard_op=ops.RotaryEmbedding,
            evidence="rotary",
        ),
    ],
}

_RESIDUAL = "Add Add MatMul Reshape Transpose MatMul Softmax"

# ONNX Runtime's transformers optimizer starts at the normalization after the residual Add, which may be written out.
WHOLE_FUSIONS = [
    Fusion.along("attention", root, f"{normalization} {_RESIDUAL} {scores} {_PROJECTION}")
    for root, normalization in (("LayerNormalization", ""), ("Add", "Mul Div Sub"))
    for scores in ("Add Div|Mul MatMul", "Div MatMul")
]
