"""Bounds that keep a small malformed file from exhausting memory or the stack."""

MAX_REGION_DEPTH = 30
"""Subgraphs within subgraphs. Protobuf itself reads no deeper."""

MAX_CALL_DEPTH = 64
"""Local functions calling local functions."""

MAX_RANK = 64
"""Axes of a constant. NumPy holds no more."""

MAX_SPLAT_BYTES = 1 << 32
"""The size of a tensor that text describes by a single element."""
