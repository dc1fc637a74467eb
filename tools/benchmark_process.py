"""Running an optimizer as a whole process, as a pipeline would."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

PEERS = {
    "onnxsim": "import onnx, onnxsim; onnx.save(onnxsim.simplify(onnx.load(source))[0], target)",
    "onnxslim": "import onnxslim; onnxslim.slim(source, target)",
    "onnxscript": "import onnx_ir as ir, onnxscript.optimizer as o; ir.save(o.optimize(ir.load(source)), target)",
    "onnxoptimizer": "import onnx, onnxoptimizer as o; onnx.save(o.optimize(onnx.load(source)), target)",
    "ort-basic": "import onnxruntime as r; o = r.SessionOptions(); o.optimized_model_filepath = target; "
    "o.graph_optimization_level = r.GraphOptimizationLevel.ORT_ENABLE_BASIC; r.InferenceSession(source, o)",
}
FUSING_PEERS = {
    "ort-transformers": "from onnxruntime.transformers.optimizer import optimize_model; "
    "optimize_model(source, opt_level=0).save_model_to_file(target)",
    "ort-fusions": "import onnx_ir as ir; from onnxscript.rewriter.ort_fusions import optimize_for_ort; "
    "ir.save(optimize_for_ort(ir.load(source))[0], target)",
}
"""These produce ONNX Runtime's own ops, so they are only compared in latency."""
OURS = "onnx-opt"

# A child starts out with its parent's peak memory, so a small process of its own starts the tool.
_METER = """
import resource, subprocess, sys, time
resource.setrlimit(resource.RLIMIT_CPU, (900, 900))
start = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak / (1 << (20 if sys.platform == "darwin" else 10)))
sys.exit(code != 0)
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


class ToolFailed(Exception):
    pass


def run_tool(tool: str, source: Path, target: Path, flags: tuple[str, ...] = ("-O",)) -> Cost:
    if tool == OURS:
        command = [str(Path(sys.executable).with_name(OURS)), *flags, str(source), "-o", str(target)]
    else:
        script = f"import sys; source, target = sys.argv[1:]; {(PEERS | FUSING_PEERS)[tool]}"
        command = [sys.executable, "-c", script, str(source), str(target)]
    done = subprocess.run([sys.executable, "-S", "-c", _METER, *command], capture_output=True, text=True)
    if done.returncode:
        raise ToolFailed((done.stderr.strip().splitlines() or ["no message"])[-1])
    return Cost(*map(float, done.stdout.split()))
