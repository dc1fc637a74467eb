"""The MLIR text form of the dialect."""
