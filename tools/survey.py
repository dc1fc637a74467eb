"""Asks other runtimes what they can take. The data in passes/onnx_opt_passes/targets comes from this.

    survey.py rules [FILE ...]        Optimizes each case, by default those of all rules, and reports every result that
                                      a runtime refuses or gets wrong although it runs the original. Exits 1 on any.
    survey.py ops                     Lists the ops that each runtime lacks, by giving it ONNX's own test cases.

Install the runtimes with `pip install -r tools/survey_requirements.txt`, here or for the interpreter in --python.
"""

from __future__ import annotations

import argparse
import pickle
import re
import select
import subprocess
import sys
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnxruntime
from onnx.backend.test.case.node import collect_testcases

import onnx_opt
from onnx_dialect import ops
from onnx_dialect.storage import DataFolder
from onnx_dialect.text.parser import parse_module
from onnx_opt.command.lit_support import split_source
from survey_worker import RUNNERS, Feed

_TOOLS = Path(__file__).resolve().parent
_PATIENCE_SECONDS = 30
_DYNAMIC_SIZES = (4, 2, 3, 6, 1)
"""What is tried for the sizes that a case leaves open, until ONNX Runtime accepts one."""
_CASES_PER_OP = 3
_UNKNOWN_OP = re.compile(
    "No conversion rule found|These Op Not Support|Unimplemented\\(|Can't create layer|[Uu]nsupported operations?"
)
"""How OpenVINO, MNN, tract and OpenCV say that they do not know an op. ncnn's converter has no one way to say it."""


class Trial(NamedTuple):
    model: onnx.ModelProto
    feed: Feed
    wanted: Sequence[Any]


class Runtime:
    """A child process that runs one model after another, and is started again when one crashes it."""

    def __init__(self, name: str, python: str, folder: str) -> None:
        self.name = name
        self._command = [python, str(_TOOLS / "survey_worker.py"), name, folder]
        self._child: subprocess.Popen[bytes] | None = None

    def complaint(self, trial: Trial) -> str | None:
        """What goes wrong with the trial, if anything."""
        found = self._outputs(trial)
        if isinstance(found, str):
            return found or "it fails"
        return None if len(found) == len(trial.wanted) and all(map(_is_close, found, trial.wanted)) else "wrong outputs"

    def stop(self) -> None:
        if self._child:
            self._child.kill()
            self._child.communicate()
        self._child = None

    def _outputs(self, trial: Trial) -> Any:
        child = self._child = self._child or subprocess.Popen(self._command, stdin=-1, stdout=-1)
        assert child.stdin and child.stdout
        with suppress(EOFError, BrokenPipeError):
            pickle.dump((trial.model.SerializeToString(), trial.feed), child.stdin)
            child.stdin.flush()
            if select.select([child.stdout], [], [], _PATIENCE_SECONDS)[0]:
                return pickle.load(child.stdout)
        self.stop()
        return "it crashes or hangs"


def _is_close(found: Any, wanted: Any) -> bool:
    """Runtimes add and drop axes of size 1 and change element types, so only the numbers are compared."""
    found, wanted = np.asarray(found, float).ravel(), np.asarray(wanted, float).ravel()
    tolerance = 2e-3 * np.abs(wanted[np.isfinite(wanted)]).max(initial=1e-6)
    return bool(found.size == wanted.size and np.allclose(found, wanted, atol=tolerance, equal_nan=True))


def _is_numeric(array: object) -> bool:
    return isinstance(array, np.ndarray | np.generic) and array.dtype.kind in "biuf" and array.dtype.isbuiltin == 1


# The rules' cases


def _draw_feed(model: onnx.ModelProto, dynamic_size: int) -> Feed:
    random, feed = np.random.default_rng(0), {}
    for value in model.graph.input:
        tensor = value.type.tensor_type
        shape = [dim.dim_value if dim.HasField("dim_value") else dynamic_size for dim in tensor.shape.dim]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        numbers = random.standard_normal(shape) * 2 if dtype.kind == "f" else random.integers(0, 3, shape)
        feed[value.name] = np.asarray(numbers).astype(dtype)
    return feed


def _trial_of(model: onnx.ModelProto) -> Trial | None:
    """The model with a feed on which ONNX Runtime gives numbers, if there is one."""
    for size in _DYNAMIC_SIZES:
        with suppress(Exception):
            feed = _draw_feed(model, size)
            wanted = onnxruntime.InferenceSession(model.SerializeToString()).run(None, feed)
            return Trial(model, feed, wanted) if all(map(_is_numeric, wanted)) else None
    return None


def _models_in(path: Path, pattern: str) -> Iterator[tuple[str, onnx.ModelProto]]:
    if path.suffix != ".mlir":
        yield path.stem, onnx_opt.to_proto(onnx_opt.load(path))
        return
    for source in split_source(path.read_text(encoding="utf-8")):
        name = re.search(r"func\.func @(\w+)", source.text)
        if name and re.search(pattern, name[1]) and "NOT-RUNNABLE" not in source.text:
            yield name[1], onnx_opt.to_proto(parse_module(source, DataFolder(path)))


def _cases(paths: Sequence[Path], pattern: str) -> Iterator[tuple[str, Trial]]:
    for path in paths:
        for name, model in _models_in(path, pattern):
            if trial := _trial_of(model):
                yield name, trial


def survey_rules(runtimes: Sequence[Runtime], arguments: argparse.Namespace) -> int:
    harms = accepted = 0
    paths = arguments.files or sorted((_TOOLS.parent / "test/passes/rules").glob("*.mlir"))
    for name, original in _cases(paths, arguments.cases):
        for runtime in runtimes:
            report, target = onnx_opt.Report(), arguments.target or runtime.name
            try:
                result = onnx_opt.optimize(original.model, target=target, report=report)
            except onnx_opt.ConversionError as error:
                complaint: str | None = " ".join(error.message.split())
            else:
                complaint = runtime.complaint(original._replace(model=result))
            if not complaint:
                accepted += 1
            elif not runtime.complaint(original):
                harms += 1
                print(f"{runtime.name}: {name}: after {', '.join(report.rewrites)}: {complaint[-200:]}", flush=True)
    print(f"{harms} results do harm, and {accepted} run")
    return int(harms > 0 or not accepted)


# ONNX's cases for each op


def _node_trials() -> dict[str, list[Trial]]:
    """For each op its first cases, in the oldest opset that allows them, with and without constant parameters."""
    trials: dict[str, list[Trial]] = defaultdict(list)
    for case in collect_testcases(None):
        assert case.model and case.data_sets
        model, (inputs, wanted) = case.model, case.data_sets[0]
        node, opset = model.graph.node[0], model.opset_import[0]
        cls = ops.class_for("", node.op_type, opset.version)
        if not cls or len(model.graph.node) > 1 or len(trials[node.op_type]) >= 2 * _CASES_PER_OP:
            continue
        inputs, wanted = ([_as_array(each) for each in values] for values in (inputs, wanted))
        if not all(_is_numeric(each) and each.size for each in (*inputs, *wanted)):
            continue
        model.ir_version = min(model.ir_version, 10)
        opset.version = next((each for each in cls.versions if each >= 13 and _is_valid_in(model, each)), opset.version)
        feed = {value.name: np.asarray(array) for value, array in zip(model.graph.input, inputs)}
        trials[node.op_type] += [_with_constant_parameters(Trial(model, feed, wanted)), Trial(model, feed, wanted)]
    return trials


def _as_array(value: Any) -> Any:
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def _is_valid_in(model: onnx.ModelProto, opset: int) -> bool:
    other = onnx.helper.make_model(model.graph, opset_imports=[onnx.helper.make_opsetid("", opset)])
    with suppress(onnx.checker.ValidationError, onnx.shape_inference.InferenceError):
        onnx.checker.check_model(other, full_check=True)
        return True
    return False


def _with_constant_parameters(trial: Trial) -> Trial:
    model, feed = onnx.ModelProto(), [*trial.feed.items()]
    model.CopyFrom(trial.model)
    model.graph.initializer.extend(onnx.numpy_helper.from_array(array, name) for name, array in feed[1:])
    del model.graph.input[1:]
    return Trial(model, dict(feed[:1]), trial.wanted)


def _bare_trial(cls: type[ops.Node]) -> Trial:
    """A node that is not meant to run. It is enough for a runtime to say that it does not know the op."""
    feed = {f"x{index}": np.ones((1, 2), np.float32) for index in range(cls.schema().operand_counts[0])}
    *inputs, output = (
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, (1, 2)) for name in (*feed, "y")
    )
    graph = onnx.helper.make_graph([onnx.helper.make_node(cls.op_type, [*feed], ["y"])], "g", inputs, [output])
    opsets = [onnx.helper.make_opsetid("", cls.versions[0])]
    return Trial(onnx.helper.make_model(graph, opset_imports=opsets, ir_version=10), feed, [])


def _lacks(runtime: Runtime, cls: type[ops.Node], trials: Sequence[Trial]) -> bool:
    if runtime.name == "ncnn":
        return all(map(runtime.complaint, trials))
    return bool(_UNKNOWN_OP.search(runtime.complaint(trials[0] if trials else _bare_trial(cls)) or ""))


def survey_ops(runtimes: Sequence[Runtime]) -> int:
    trials = _node_trials()
    classes = [cls for name, (cls, *_) in sorted(ops.FAMILIES.items()) if not cls.domain and name != "Constant"]
    for runtime in runtimes:
        lacking = [cls.op_type for cls in classes if _lacks(runtime, cls, trials[cls.op_type])]
        print(f"{runtime.name} lacks:", *lacking, flush=True)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("subject", choices=["rules", "ops"])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--runtime", action="append", choices=RUNNERS, help="ask only this one; may be repeated")
    parser.add_argument("--target", help="optimize for this target instead of each runtime's own")
    parser.add_argument("--cases", default="^(?!no_)", help="a regular expression for the names of the cases")
    parser.add_argument("--python", default=sys.executable, help="the interpreter that has the runtimes")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    onnxruntime.set_default_logger_severity(4)
    with tempfile.TemporaryDirectory() as folder:
        runtimes = [Runtime(name, arguments.python, folder) for name in arguments.runtime or RUNNERS]
        try:
            return survey_ops(runtimes) if arguments.subject == "ops" else survey_rules(runtimes, arguments)
        finally:
            for runtime in runtimes:
                runtime.stop()


if __name__ == "__main__":
    sys.exit(main())
