"""Valid random graphs, and the properties that optimizing them must have."""

import os

# A bug in inference or evaluation must be a fault here. This is read when the optimizer is first imported.
os.environ["ONNX_OPT_STRICT"] = "1"
