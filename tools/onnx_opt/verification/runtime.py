"""ONNX Runtime in a process of its own, where its crashes, hangs and messages do no harm."""

from __future__ import annotations

import importlib.util
import pickle
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeAlias

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import ModelError
from onnx_dialect.files.writing import write_model
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.randomness import random_ops

Feed: TypeAlias = dict[str, Any]

_INSTALL_HINT = "get it with `pip install onnxruntime`, or install onnx-opt[verify] from its source"
_CLUTTER = re.compile(r"\[ONNXRuntimeError\] : \d+ : \w+ : |Load model from .*? failed:|\S+\.(cc|h):\d+ [^(]*\(.*?\) ")
_MAX_MESSAGE = 400


class Rejected(Exception):
    """The runtime cannot load a model, or cannot run it on some inputs."""


class Runtime:
    """Holds one model at a time."""

    def __init__(self) -> None:
        self.inputs: list[str] = []
        """Of the loaded model, those without a default."""
        self.outputs: list[str] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._is_fresh = self._is_random = False

    def __enter__(self) -> Self:
        with suppress(ImportError, ValueError):
            if importlib.util.find_spec("onnxruntime"):
                self._folder = tempfile.TemporaryDirectory(prefix="onnx-opt-")
                self._path = Path(self._folder.name, "model.onnx")
                return self
        raise CouldNotVerify(f"onnxruntime is missing; {_INSTALL_HINT}")

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._folder.cleanup()

    def load(self, module: ModuleOp) -> None:
        self._is_random = any(random_ops(module))
        if (data := self._path.with_suffix(".onnx.data")).exists():
            self._stop()  # The runtime maps the data file.
            data.unlink()  # Otherwise the folder would hold both models while the new one is written.
        try:
            write_model(module, self._path)
        except ModelError as error:
            if isinstance(error.__context__, OSError):
                raise CouldNotVerify(f"{error}; set TMPDIR to a folder with room for the model") from None
            raise Rejected(error.message) from None
        self._open()

    def run(self, feed: Feed, seconds: float | None = None) -> list[Any]:
        if not self._is_fresh:
            self._open()
        # Only a new session draws the same random numbers again.
        self._is_fresh = not self._is_random
        outputs: list[Any] = self._ask("run", feed, seconds)
        return outputs

    def time_load(self) -> float:
        """Load the model again as users do, with the runtime's own optimizations, and return the seconds it took."""
        self._is_fresh = False
        return float(self._ask("time_load", str(self._path)))

    def time_run(self, feed: Feed, seconds: float) -> float:
        """The seconds that one run takes, without those for passing its inputs and outputs between the processes."""
        return float(self._ask("time_run", feed, seconds))

    def _open(self) -> None:
        if self._process is None:
            command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))]
            try:
                self._process = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
                )
                self._ask("start", sys.path)
            except (Rejected, OSError) as reason:
                raise CouldNotVerify(f"onnxruntime does not start ({reason}); {_INSTALL_HINT}") from None
        self.inputs, self.outputs = self._ask("load", str(self._path))
        self._is_fresh = True

    def _ask(self, method: str, argument: object, seconds: float | None = None) -> Any:
        process = self._process
        assert process and process.stdin and process.stdout
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            process.kill()

        alarm = threading.Timer(seconds or threading.TIMEOUT_MAX, give_up)
        alarm.daemon = True
        alarm.start()
        try:
            pickle.dump((method, argument), process.stdin)
            process.stdin.flush()
            failure, answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._stop()
            raise Rejected(f"no answer in {seconds:.0f} s" if is_late.is_set() else "the runtime crashed") from None
        finally:
            alarm.cancel()
        if failure:
            raise Rejected(" ".join(_CLUTTER.sub("", failure).split())[:_MAX_MESSAGE].rstrip("."))
        return answer

    def _stop(self) -> None:
        process, self._process, self._is_fresh = self._process, None, False
        if process:
            process.kill()
            with suppress(OSError):
                process.communicate()
