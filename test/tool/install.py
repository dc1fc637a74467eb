# RUN: %pytest %s
"""A built wheel holds the whole product, and works outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_works_on_its_own(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    packages = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert packages == {"onnx_dialect", "onnx_opt", "onnx_opt_passes"}
    script = f"""import onnx_opt, onnx_opt_passes, onnx_dialect
assert all(each.__file__.startswith({str(site)!r}) for each in (onnx_opt, onnx_opt_passes, onnx_dialect))
print(len(onnx_opt.optimize({str(ROOT / "examples" / "names.mlir")!r}).graph.node))"""
    environment = os.environ | {"PYTHONPATH": str(site)}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment) == b"2\n"
