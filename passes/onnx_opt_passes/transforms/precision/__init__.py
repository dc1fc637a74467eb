"""Converting a model from one float type to another.

`groups` finds what must change its type together, `safety` what must stay in float, `placement` decides the rest so
that few Casts are needed, and `retyping` changes the types and materializes the Casts.
"""
