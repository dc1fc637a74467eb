"""OpenVINO with its CPU plugin."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Operation, SSAValue

from onnx_dialect import ops
from onnx_dialect.fast_ir import walk
from onnx_dialect.operation import constant_of
from onnx_opt_passes.targets.baseline import runtime_target
from onnx_opt_passes.targets.harms import Defect, Fusion, ValueFacts

_LACKS = """
    Bernoulli BitCast CausalConvWithState CumProd DequantizePacked Det Expm1 GeGLU GroupedMatMul ImageDecoder
    LinearAttention Log1p LogCumSumExp MelWeightMatrix Optional OptionalGetElement OptionalHasElement Pack
    RegexFullMatch SequenceMap StringConcat StringNormalizer StringSplit SwiGLU TfIdfVectorizer Unpack
"""
"""The survey also lists the ops on sequences. OpenVINO has those only where it can resolve them while it converts."""


def _hard_swish(op: ops.Node) -> Sequence[Operation]:
    """The ops of x * Clip(x + 3, 0, 6) / 6, in any order of the factors."""
    products, factors = [op], [*op.operands]
    for value in op.operands:
        if isinstance(value.owner, ops.Mul | ops.Div):
            products.append(value.owner)
            factors += value.owner.operands
    for factor in factors:
        match factor.owner:
            case ops.Clip(SSAValue(owner=ops.Add() as add)) as clip:
                if any(x in factors and not constant_of(x) for x in add.operands):
                    return [*products, clip, add]
    return ()


def _reads_outer_value(op: ops.Scan, facts: ValueFacts) -> bool:
    read = (value for inner in walk(op.body) for value in inner.operands)
    return any(not op.is_ancestor(value.owner) and not constant_of(value) for value in read)


OPENVINO = runtime_target(
    "openvino",
    "OpenVINO 2026.5",
    lacks=_LACKS.split(),
    defects=[
        Defect(
            ops.Scan, _reads_outer_value, "refuses a Scan that reads an outer value", may_stay=True, evidence="scan"
        ),
    ],
    fusions=[
        Fusion("a hard swish", frozenset({"Mul", "Div"}), _hard_swish, ops.HardSwish, evidence="hard_swish"),
        Fusion.along("rotary embeddings", "Add", "Mul Concat Neg", standard_op=ops.RotaryEmbedding, evidence="rotary"),
    ],
)
