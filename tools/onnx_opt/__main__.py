import sys

from onnx_opt.command import main

sys.exit(main())
