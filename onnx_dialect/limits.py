"""Bounds that keep a small malformed file from exhausting memory or the stack."""

MAX_REGION_DEPTH = 30
"""Subgraphs within subgraphs. Protobuf itself reads no deeper."""

MAX_CALL_DEPTH = 64
"""Local functions calling local functions."""

MAX_INLINED_OPS = 250_000
"""The ops that inlining may build. Functions that each call the next twice double them at every level."""

MAX_ATTRIBUTE_DEPTH = 64
"""In text, attributes and types within each other."""

MAX_ALIAS_GROWTH = 1 << 20
"""The characters by which an alias, with the aliases in it spelled out, may be longer than the whole text."""

MAX_RANK = 64
"""Axes of a constant. NumPy holds no more."""

MAX_SPLAT_BYTES = 1 << 32
"""The size of a tensor that text describes by a single element."""

MAX_EXPANDED_SPLAT = 1 << 20
"""The elements of such a tensor if they are strings or narrower than a byte, since those are expanded in memory."""
