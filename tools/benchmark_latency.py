"""Time full-width models in ONNX Runtime, before and after each optimizer: python tools/benchmark_latency.py FOLDER

FOLDER holds a NAME.onnx for some of the models below. docs/benchmark.md says how each is exported.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmark import ORIGINAL, open_session
from benchmark_process import FUSING_PEERS, OURS, ToolFailed, run_tool

FOR_SPEED = "onnx-opt for ORT"
_FLAGS = {OURS: ("-O",), FOR_SPEED: ("-O", "--target=onnxruntime", "--opset=latest")}
_PEERS = ("onnxslim", *FUSING_PEERS)
_LEAST_ROUNDS = 5


class Workload(NamedTuple):
    model: str
    title: str
    tokens: int = 0
    cached_tokens: int = 0


WORKLOADS = [
    Workload("smollm2", "decode, cache of 2048", 1, 2048),
    Workload("smollm2", "prefill, 256 tokens", 256),
    Workload("smol3-dynamo18", "decode, cache of 2048", 1, 2048),
    Workload("smol3-dynamo23", "decode, cache of 2048", 1, 2048),
    Workload("distilgpt2", "decode, cache of 512", 1, 512),
    Workload("whisper-encoder", "30 seconds"),
    Workload("distilbert-classifier", "128 tokens", 128),
    Workload("repvgg", "one image"),
    Workload("minilm", "256 tokens", 256),
    Workload("piper", "40 phonemes", 40),
]


def input_for(name: str, declared: list[int | str | None], workload: Workload) -> NDArray[Any]:
    rng, tokens, cached = np.random.default_rng(0), workload.tokens, workload.cached_tokens
    match name:
        case "input_ids" | "input":
            return rng.integers(1, 100, (1, tokens))
        case "attention_mask":
            return np.ones((1, cached + tokens), np.int64)
        case "position_ids":
            return np.arange(cached, cached + tokens)[None]
        case "token_type_ids":
            return np.zeros((1, tokens), np.int64)
        case "input_lengths":
            return np.array([tokens])
        case "scales":
            return np.array([0, 1, 0], np.float32)  # Without noise, every run makes equally long speech.
        case "input_features":
            return rng.standard_normal((1, 80, 3000), np.float32)
        case "x":
            return rng.standard_normal((1, 3, 224, 224), np.float32)
    # What remains is a layer's cache: batch, heads, tokens, head size.
    return rng.standard_normal((1, int(declared[1] or 0), cached, int(declared[3] or 0)), np.float32)


def speedups(sessions: Mapping[str, Any], workload: Workload, seconds: float) -> dict[str, float]:
    """The original's CPU time over each result's: the median over rounds in which the models take turns."""
    feed = {each.name: input_for(each.name, each.shape, workload) for each in sessions[ORIGINAL].get_inputs()}
    times: dict[str, list[float]] = {tool: [] for tool in sessions}
    end = time.monotonic() + seconds
    while len(times[ORIGINAL]) <= _LEAST_ROUNDS or time.monotonic() < end:
        for tool, session in sessions.items():
            start = time.thread_time()
            session.run(None, feed)
            times[tool].append(time.thread_time() - start)
    before = times.pop(ORIGINAL)[1:]  # The first round warms up.
    return {tool: statistics.median(old / new for old, new in zip(before, each[1:])) for tool, each in times.items()}


def measure(source: Path, seconds: float) -> Iterator[tuple[Workload, dict[str, float]]]:
    sessions = {ORIGINAL: open_session(source)}
    for tool in (*_FLAGS, *_PEERS):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                run_tool(OURS if tool in _FLAGS else tool, source, Path(scratch, "m.onnx"), _FLAGS.get(tool, ()))
            except ToolFailed as failure:
                print(f"{tool} failed on {source.stem}: {failure}", file=sys.stderr)
                continue
            sessions[tool] = open_session(Path(scratch, "m.onnx"))
    for workload in WORKLOADS:
        if workload.model == source.stem:
            yield workload, speedups(sessions, workload, seconds)


def table(results: Mapping[Workload, Mapping[str, float]]) -> Iterator[str]:
    tools = (*_FLAGS, *_PEERS)
    yield f"| model | workload | {' | '.join(tools)} |\n|---|---|{'--:|' * len(tools)}"
    for workload, row in results.items():
        cells = (f"{row[tool]:.2f}" if tool in row else "-" for tool in tools)
        yield f"| {workload.model} | {workload.title} | {' | '.join(cells)} |"
    means = (statistics.geometric_mean(row.get(tool, 1) for row in results.values()) for tool in tools)
    yield f"| **geometric mean** | | {' | '.join(f'{mean:.2f}' for mean in means)} |"


def draw_chart(results: Mapping[Workload, Mapping[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    for tool, marker in zip((*_FLAGS, *_PEERS), "osD^v"):
        points = {f"{each.model}: {each.title}": row[tool] for each, row in results.items() if tool in row}
        axes.scatter([*points.values()], [*points], label=tool, marker=marker, s=60 if tool in _FLAGS else 22)
    axes.axvline(1, color="gray", linewidth=1)
    axes.set(xlabel="speed in ONNX Runtime, relative to the original")
    axes.invert_yaxis()
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=5, frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=6, help="how long to time each workload")
    parser.add_argument("--chart", type=Path, help="draw the speedups into this image")
    arguments = parser.parse_args()
    sources = [arguments.folder / f"{name}.onnx" for name in dict.fromkeys(each.model for each in WORKLOADS)]
    results: dict[Workload, dict[str, float]] = {}
    for source in filter(Path.is_file, sources):
        results.update(measure(source, arguments.seconds))
        print(f"measured {source.stem}", file=sys.stderr)
    if not results:
        parser.error(f"'{arguments.folder}' has none of {', '.join(source.name for source in sources)}")
    print("\n".join(table(results)))
    if arguments.chart:
        draw_chart(results, arguments.chart)


if __name__ == "__main__":
    main()
