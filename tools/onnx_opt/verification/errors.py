"""The two outcomes of verification that keep a result from being used."""

from onnx_dialect.errors import Error

ASK_FOR_INPUTS = "pass real inputs with --verify-inputs=FILE.npz"


class OutputsDiffer(Error):
    """The result does not give the original's outputs."""


class CouldNotVerify(Error):
    """The two models could not be compared."""
