"""Changing a batch size that was fixed at export.

`inputs` decides where the batch enters, and `tracing` follows it without changing anything, by the `signatures` of the
ops. Only then does `rewriting` change the graph. All facts are those of the original throughout: a value that holds no
batch, even a shape, stays what it was, and only the ops that meet the batch are adapted.
"""
