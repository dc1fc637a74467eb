"""The names that onnxsim and onnxslim give their rewrites, and the rules of ours that do the same."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase

from onnx_dialect.errors import UsageError, suggestion
from onnx_opt_passes.driver.plan import CSE, FOLD, MERGE_CONSTANTS, MERGE_SIZES
from onnx_opt_passes.rules import built_in_rules

_ALL_RULES = tuple(rule.name for rule in built_in_rules())

SKIPS: dict[str, Sequence[str]] = {
    "constant_folding": [FOLD],
    "eliminate_reshape_family_on_constant": [FOLD],
    "graph_fusion": _ALL_RULES,
    "subexpression_elimination": [CSE, MERGE_SIZES],
    "eliminate_common_subexpression": [CSE, MERGE_SIZES],
    "weight_tying": [MERGE_CONSTANTS],
    "eliminate_duplicate_initializer": [MERGE_CONSTANTS],
}
# Each key lists our rules or families, and its value lists their names for the same.
_EQUIVALENTS = {
    "activations": "FusionGelu fuse_gelu",
    "casts": "eliminate_nop_cast",
    "combine_constant_factors": "fuse_consecutive_mul",
    "concats": "EliminationConcat fuse_consecutive_concats",
    "drop_identity": "eliminate_identity",
    "drop_idempotent_op drop_idle_clamp fuse_clamps fuse_views": "eliminate_consecutive_idempotent_ops",
    "drop_inference_dropout": "eliminate_nop_dropout",
    "drop_neutral_operand expand_for_neutral_operand": "eliminate_nop_with_unit",
    "drop_same_shape": "eliminate_nop_flatten eliminate_nop_expand eliminate_nop_reshape",
    "drop_single_operand": "eliminate_nop_concat",
    "drop_single_split": "eliminate_nop_split",
    "drop_unit_reduction": "eliminate_nop_reduce",
    "drop_zero_pad": "eliminate_nop_pad",
    "fuse_reductions": "fuse_consecutive_reduce",
    "inline_constant_if": "eliminate_if_with_const_cond",
    "loops": "eliminate_loop_with_const_trip_count",
    "normalizations": "fuse_layer_norm fuse_rms_norm fuse_lp_normalization",
    "no_ops arithmetic casts concats expands padding splits views": "dead_node_elimination",
    "matmuls weights": "FusionGemm FusionGemmMul FusionGemmAdd fuse_matmul_add_bias_into_gemm",
    "matmuls transposes": "fuse_transpose_into_gemm",
    "padding": "FusionPadConv fuse_pad_into_conv fuse_pad_into_pool",
    "recompose_log_softmax": "fuse_consecutive_log_softmax",
    "sequences": "eliminate_optional_get_element eliminate_optional_has_element eliminate_sequence_at_construct "
    "eliminate_sequence_length_construct",
    "shape_arithmetic": "FusionConcatReshape EliminationReshapeAs fuse_concat_into_reshape eliminate_shape_gather "
    "eliminate_slice_after_shape eliminate_shape_op",
    "slices": "EliminationSlice fuse_consecutive_slices",
    "splits concats gathers": "fuse_split_gather_concat",
    "swap_where_arms": "rewrite_where",
    "transposes": "EliminationTranspose EliminationTransposeViewTranspose EliminationTransposeAsReshape "
    "fuse_consecutive_transposes eliminate_nop_transpose",
    "views": "EliminationReshape EliminationUnsqueeze FusionReduce fuse_consecutive_squeezes "
    "fuse_consecutive_unsqueezes fuse_consecutive_squeeze_unsqueeze fuse_consecutive_reduce_unsqueeze "
    "fuse_consecutive_reshapes fuse_reshape_family eliminate_reshape_around_elementwise",
    "weights": "FusionConvAdd FusionConvMul FusionConvBN FusionConvTransposeAdd FusionConvTransposeMul "
    "FusionConvTransposeBN fuse_bn_into_conv fuse_add_bias_into_conv fuse_mul_into_conv fuse_preceding_mul_into_conv",
}
SKIPS |= {name: ours.split() for ours, theirs in _EQUIVALENTS.items() for name in theirs.split()}

# Cleaning up cannot be turned off here, and leaves the outputs as they are.
_CLEANUPS = "eliminate_deadend eliminate_unused_initializer extract_constant_to_initializer"
# We have nothing like these passes of onnxsim, so there is nothing to skip. Most are off by default there too.
_NEVER_DONE = """
    eliminate_nop_softmax fuse_attention fuse_gqa fuse_rope
    nop eliminate_nop_monotone_argmax fuse_qkv fuse_matmul_add_bias_into_gemm_batched fuse_matmul_into_conv
    fuse_reduce_sum_into_conv adjust_add adjust_slice_and_matmul rename_input_output set_unique_name_for_nodes
    replace_einsum_with_matmul lift_lexical_references split_init split_predict split_large_gather rewrite_*
    explicit_auto_pad explicit_conv_padding dilated_conv_to_taps float16_to_float32 gemm_transA_to_transpose
    maxpool_rowmajor_when_indices_unused neg_to_mul pow2_to_mul rank0_to_rank1 defuse_matmul_integer_to_float
    *quant* gguf_* ibert_* magnitude_pruning_* cross_layer_equalization adpq any_precision_llm aqlm deepseek_fp8
    drop_by_drop fp6_llm hqq if4 intactkv iq4_nl kbvq_moe llm_fp4 lo_bcq nf4 olive qoq quarot quip_sharp
"""


def rules_to_skip(names: Sequence[str]) -> list[str]:
    """Our own names work too. A name that nobody knows is probably a typo, which the originals would ignore."""
    ours = {*_ALL_RULES, *(rule.family for rule in built_in_rules())}
    skipped: list[str] = []
    for name in names:
        if name in SKIPS or name in ours:
            skipped += SKIPS.get(name, [name])
        elif not any(fnmatchcase(name, pattern) for pattern in f"{_CLEANUPS} {_NEVER_DONE}".split()):
            raise UsageError(f"cannot skip '{name}': no rule corresponds to it{suggestion(name, [*SKIPS, *ours])}")
    return skipped
