"""Valid random graphs, and the properties that optimizing them must have."""

import os

# A bug in inference or evaluation must be a fault here. This is read when the optimizer is first imported.
os.environ["ONNX_OPT_STRICT"] = "1"
# ONNX Runtime lags behind ONNX, and loads the newest opset only with this setting.
os.environ["ALLOW_RELEASED_ONNX_OPSET_ONLY"] = "0"
