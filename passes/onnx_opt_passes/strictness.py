"""Whether a bug in our own inference or evaluation is an error.

For a user it only costs an optimization, so the op is left alone. The tests set the variable, so that they see it.
"""

import os

IS_STRICT = bool(os.environ.get("ONNX_OPT_STRICT"))
