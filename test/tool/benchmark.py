# RUN: %pytest %s
"""`--benchmark` reports times for the right inputs. No test depends on how long anything takes."""

import json
import re
import subprocess

import numpy as np
import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt import benchmarking

NEGATED = "g (float[N, 3, H, W] x) => (float[N, 3, H, W] y) { n = Neg(x) y = Neg(n) }"


@pytest.fixture(autouse=True)
def fewest_rounds(monkeypatch):
    monkeypatch.setattr(benchmarking, "_SECONDS_OF_LOADS", -1)
    monkeypatch.setattr(benchmarking, "_SECONDS_OF_RUNS", -1)


def report_of(text, **settings):
    onnx_opt.optimize(parse(text), benchmark=True, report=(report := onnx_opt.Report()), **settings)
    return report


@pytest.mark.parametrize(
    ("declared", "shape"),
    [("float[N, 3, H, W]", [1, 3, 224, 224]), ("int64[N, L]", [1, 128]), ("float[N, L]", [1, 16000])],
)
def test_made_up_inputs_have_realistic_sizes(declared, shape):
    report = report_of(f"g ({declared} x) => ({declared} y) {{ y = Abs(x) }}")
    assert [each.shapes for each in report.benchmark.workloads] == [{"x": shape}]
    assert report.verification is None


def test_each_given_input_is_a_workload():
    feeds = [{"x": np.ones((size, 3, 2, 2))} for size in (1, 5)]
    found = report_of(NEGATED, verify_inputs=feeds).benchmark
    assert [each.shapes["x"] for each in found.workloads] == [[1, 3, 2, 2], [5, 3, 2, 2]]
    assert [found.load.rounds, *(each.latency.rounds for each in found.workloads)] == [3, 5, 5]


def test_models_take_turns_and_an_outlier_does_not_count():
    order = []

    def clock(name, times):
        return lambda: order.append(name) or times.pop(0)

    found = benchmarking._in_turns(clock("a", [4, 2, 6, 8, 99]), clock("b", [2, 1, 3, 4, 5]), range(5, 9), -1)
    assert "".join(order) == "abbaabbaab"
    assert found.describe() == "6.00 s (4.00 to 8.00) -> 3.00 s (2.00 to 4.00), 2.00x in 5 rounds"


def test_a_model_that_does_not_run_is_an_error():
    never_runs = "g (float[2] x) => (float[1] y) <int64[1] i = {7}> { y = Gather(x, i) }"
    with pytest.raises(onnx_opt.Error, match=r"could not benchmark: .*original"):
        report_of(never_runs)


def test_the_command_prints_and_reports_the_times(tmp_path):
    onnx.save(parse(NEGATED), tmp_path / "in.onnx")
    command = "onnx-opt -O --benchmark --input-shape=x:1,3,2,2 in.onnx -o out.onnx --report=-"
    done = subprocess.run(command.split(), cwd=tmp_path, capture_output=True, text=True, check=True)
    assert re.search(r"\n  load  .* -> .*\n  run   .* rounds, on x \[1, 3, 2, 2\]\n", done.stderr)
    latency = json.loads(done.stdout)["benchmark"]["workloads"][0]["latency"]
    assert latency["after"].keys() == {"median", "low", "high"}
    assert (tmp_path / "out.onnx").exists()
