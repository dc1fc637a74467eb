"""Runs models in one runtime, for tools/survey.py. It needs only that runtime, numpy and onnx.

It reads pickled pairs of a model and a feed from its standard input, and answers each with the outputs or a complaint.
"""

from __future__ import annotations

import importlib.util
import os
import pickle
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnx

Feed = dict[str, Any]
_MODEL = "m.onnx"


def _output_names() -> list[str]:
    return [value.name for value in onnx.load(_MODEL).graph.output]


def _narrowed(array: Any) -> Any:
    return np.asarray(array, np.float32 if array.dtype.kind == "f" else np.int32, order="C")


@cache
def _openvino_core() -> Any:
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    return openvino.Core()


def run_openvino(feed: Feed) -> list[Any]:
    options = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
    model = _openvino_core().compile_model(_MODEL, "CPU", options)
    names = {name for port in model.inputs for name in port.get_names()}
    return [*model.create_infer_request().infer({name: feed[name] for name in feed if name in names}).values()]


def run_mnn(feed: Feed) -> list[Any]:
    import _tools  # This is the converter itself. Its wrapper in MNN.tools sends telemetry.
    import MNN

    _tools.mnnconvert(["mnnconvert", "-f", "ONNX", "--modelFile", _MODEL, "--MNNModel", "m.mnn", "--bizCode", "x"])
    if not Path("m.mnn").exists():
        raise RuntimeError("it does not convert")
    runtime, expr = MNN.nn.create_runtime_manager(({"backend": 0, "numThread": 1, "precision": "high"},)), MNN.expr
    net = MNN.nn.load_module_from_file("m.mnn", [*feed], _output_names(), runtime_manager=runtime)
    inputs = [
        expr.const(
            array.ravel().tolist(), [*array.shape], expr.NCHW, expr.float if array.dtype.kind == "f" else expr.int
        )
        for array in map(_narrowed, feed.values())
    ]
    return [np.array(expr.convert(output, expr.NCHW).read()) for output in net.forward(inputs)]


def run_tract(feed: Feed) -> list[Any]:
    import tract

    model = tract.onnx().load(_MODEL).into_model().into_runnable()
    return [output.to_numpy() for output in model.run([*feed.values()])]


def run_opencv(feed: Feed) -> list[Any]:
    """Some faults only show when a network runs for the second time."""
    import cv2

    cv2.setNumThreads(1)
    net = cv2.dnn.readNetFromONNX(_MODEL)
    for _ in range(2):
        for name, array in feed.items():
            net.setInput(array, name)
        outputs = net.forward(_output_names())
    return [*outputs]


def run_ncnn(feed: Feed) -> list[Any]:
    import ncnn

    package = importlib.util.find_spec("pnnx")  # Importing it would import torch.
    assert package and package.origin
    shapes = ",".join(f"{[*each.shape]}{each.dtype.kind}{each.itemsize * 8}".replace(" ", "") for each in feed.values())
    converter = Path(package.origin).with_name("pnnx")
    subprocess.run([converter, _MODEL, f"inputshape={shapes}", "fp16=0"], check=True, timeout=20)
    net = ncnn.Net()
    net.opt.num_threads = 1
    net.opt.use_fp16_packed = net.opt.use_fp16_storage = net.opt.use_fp16_arithmetic = net.opt.use_bf16_storage = False
    if net.load_param("m.ncnn.param") or net.load_model("m.ncnn.bin"):
        raise RuntimeError("it does not load")
    script = Path("m_ncnn.py").read_text()

    def batch_axis(port: str) -> dict[str, int]:
        """The script that pnnx writes says which axis it took for the batch."""
        found = re.search(rf"{port}\.numpy\((?:\), )?batch_index=(\d+)", script)
        return {"batch_index": int(found[1])} if found else {}

    arrays = [*map(_narrowed, feed.values())]
    with net.create_extractor() as extractor:
        for index, array in enumerate(arrays):
            extractor.input(f"in{index}", ncnn.Mat(array, **batch_axis(f"in{index}")).clone())
        results = [extractor.extract(f"out{index}") for index in range(len(_output_names()))]
        if any(code for code, _ in results):
            raise RuntimeError("it does not run")
        return [np.array(mat.numpy(**batch_axis(f"out{index}"))) for index, (_, mat) in enumerate(results)]


RUNNERS = {"openvino": run_openvino, "mnn": run_mnn, "ncnn": run_ncnn, "tract": run_tract, "opencv": run_opencv}


def _answer(runtime: str, model: bytes, feed: Feed) -> list[Any] | str:
    """The runtimes print their reasons instead of raising them, so a complaint includes what they printed."""
    with tempfile.TemporaryDirectory(dir=sys.argv[2]) as folder, open(Path(folder, "log"), "w") as log:
        os.chdir(folder)
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
        Path(_MODEL).write_bytes(model)
        try:
            return RUNNERS[runtime](feed)
        except ImportError:
            raise
        except BaseException as error:  # A panic in tract is no Exception.
            return " ".join(f"{Path('log').read_text(errors='replace')} {error}".split())


def main() -> None:
    os.environ.update(OMP_NUM_THREADS="1", RAYON_NUM_THREADS="1")
    with open(0, "rb") as questions, open(os.dup(1), "wb") as answers:
        while questions.peek(1):
            pickle.dump(_answer(sys.argv[1], *pickle.load(questions)), answers)
            answers.flush()


if __name__ == "__main__":
    main()
