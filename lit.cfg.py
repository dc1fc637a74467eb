"""Runs everything under test/. The source root is this folder, so that `lit test` and single files both work."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

root = Path(__file__).parent
config = globals()["config"]
config.name = "onnx-opt"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(root)
config.test_exec_root = str(root / "build" / "lit")
config.suffixes = [".mlir", ".onnxtxt", ".py", ".test"]
config.excludes = [
    path.name for path in root.iterdir() if path.name != "test" and not (root / "test" / path.name).exists()
]
config.excludes += ["support", "Inputs"]

config.environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
config.environment["ONNX_OPT_STRICT"] = "1"
config.environment["PYTHONPATH"] = str(root / "test" / "support")
config.environment["PYTHONPYCACHEPREFIX"] = str(root / "build" / "bytecode")
config.environment["HYPOTHESIS_STORAGE_DIRECTORY"] = str(root / "build" / "hypothesis")
config.environment["NEWEST_RUNNABLE_OPSET"] = globals()["lit_config"].params.get("newest_runnable_opset", "")
config.substitutions += [
    ("%pytest", f'"{sys.executable}" -m pytest -q -p no:cacheprovider --import-mode=importlib'),
    ("%python", f'"{sys.executable}"'),
    ("%same_outputs", f'"{sys.executable}" -m same_outputs'),
    ("%root", str(root)),
]
if shutil.which("mlir-opt"):
    config.available_features.add("mlir-opt")

# The other runtimes may be installed for another interpreter: lit --param runtimes=/path/to/python test/targets
runtimes_python = globals()["lit_config"].params.get("runtimes", sys.executable)
config.substitutions.append(("%survey", f'"{sys.executable}" "{root}/tools/survey.py" --python="{runtimes_python}"'))
PACKAGES = {"openvino": "openvino", "mnn": "MNN", "ncnn": "pnnx", "tract": "tract", "opencv": "cv2"}
FIND = f"from importlib.util import find_spec; print(*(each for each in {PACKAGES} if find_spec({PACKAGES}[each])))"
config.available_features.update(subprocess.check_output([runtimes_python, "-c", FIND], text=True).split())
