"""Run onnx-opt and its peers side by side: python tools/benchmark.py [MODEL.onnx | NAME ...] [--tools ...]

Without models, the default set is fetched or exported into --folder. The tables are printed as Markdown.
"""

from __future__ import annotations

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import onnx
import onnxruntime

from benchmark_models import NAMES, provide
from benchmark_process import OURS, PEERS, Cost, ToolFailed, run_tool

ORIGINAL = "input"


@dataclass
class Row:
    model: str
    tool: str
    nodes: int | None = None
    bytes: int | None = None
    seconds: float | None = None
    mebibytes: float | None = None
    runtime_nodes: int | None = None
    load_ms: float | None = None


def node_count(path: Path) -> int:
    """In subgraphs and local functions too. Constants do not count."""

    def count(nodes: Sequence[onnx.NodeProto]) -> int:
        return sum((node.op_type != "Constant") + sum(count(each.g.node) for each in node.attribute) for node in nodes)

    model = onnx.load(path, load_external_data=False)
    return count(model.graph.node) + sum(count(function.node) for function in model.functions)


def open_session(path: Path, optimized: Path | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 4, 1
    if optimized:
        options.optimized_model_filepath = str(optimized)
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def run_in_turns(source: Path, tools: Sequence[str], repeats: int, scratch: Path) -> dict[str, list[Cost]]:
    """Taking turns spreads the machine's moods evenly. Each tool's result is left in a folder of its name."""
    costs: dict[str, list[Cost]] = {tool: [] for tool in tools}
    for _ in range(repeats):
        for tool in [*costs]:
            shutil.rmtree(scratch / tool, ignore_errors=True)
            (scratch / tool).mkdir()
            try:
                costs[tool].append(run_tool(tool, source, scratch / tool / "model.onnx"))
            except ToolFailed as failure:
                print(f"{tool} failed on {source.stem}: {failure}", file=sys.stderr)
                del costs[tool]
    return costs


def measure(source: Path, tools: Sequence[str], repeats: int, scratch: Path) -> list[Row]:
    rows, files = {tool: Row(source.stem, tool) for tool in (ORIGINAL, *tools)}, {ORIGINAL: source}
    for tool, costs in run_in_turns(source, tools, repeats, scratch).items():
        rows[tool].seconds, rows[tool].mebibytes = map(statistics.median, zip(*costs))
        files[tool] = scratch / tool / "model.onnx"
    for tool, path in files.items():
        row = rows[tool]
        row.nodes, row.bytes = node_count(path), sum(each.stat().st_size for each in path.parent.glob(f"{path.name}*"))
        try:
            row.load_ms = min(_milliseconds(open_session, path) for _ in range(repeats))
            open_session(path, scratch / "optimized.onnx")
            row.runtime_nodes = node_count(scratch / "optimized.onnx")
        except Exception as failure:  # ONNX Runtime's exceptions have no common base.
            print(f"ONNX Runtime failed on {tool}'s {source.stem}: {failure}", file=sys.stderr)
    return [*rows.values()]


def _milliseconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - start)


_TABLES = {
    "nodes": ("Nodes", "{}"),
    "seconds": ("Wall time, seconds", "{:.2f}"),
    "mebibytes": ("Peak memory, MiB", "{:.0f}"),
    "bytes": ("Bytes", "{:,}"),
    "runtime_nodes": ("Nodes after ONNX Runtime's own optimizer", "{}"),
    "load_ms": ("Load time in ONNX Runtime, ms", "{:.0f}"),
}


def by_tool(rows: Sequence[Row], field: str) -> dict[str, dict[str, float]]:
    columns: dict[str, dict[str, float]] = {}
    for row in rows:
        if (value := getattr(row, field)) is not None:
            columns.setdefault(row.tool, {})[row.model] = value
    return columns


def tables(rows: Sequence[Row]) -> Iterator[str]:
    for field, (title, pattern) in _TABLES.items():
        columns = by_tool(rows, field)
        ours = columns.get(OURS, {})
        yield f"### {title}\n\n| model | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}"
        for model in dict.fromkeys(row.model for row in rows):
            cells = (pattern.format(column[model]) if model in column else "-" for column in columns.values())
            yield f"| {model} | {' | '.join(cells)} |"
        ratios = [
            [column[model] / ours[model] for model in ours if ours[model] and column.get(model)]
            for column in columns.values()
        ]
        means = (f"{statistics.geometric_mean(each):.2f}" if each else "-" for each in ratios)
        yield f"| **ratio to {OURS}**, geometric mean | {' | '.join(means)} |\n"


def draw_chart(rows: Sequence[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 5.5), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    nodes, seconds = by_tool(rows, "nodes"), by_tool(rows, "seconds")
    for tool, marker in zip(seconds, "osD^vP"):
        style: dict[str, Any] = {"marker": marker, "s": 70 if tool == OURS else 22, "zorder": 3 if tool == OURS else 2}
        left.scatter(
            [100 * count / nodes[ORIGINAL][model] for model, count in nodes[tool].items()],
            [*nodes[tool]],
            label=tool,
            **style,
        )
        right.scatter([*seconds[tool].values()], [*seconds[tool]], **style)
    left.set(xlabel="nodes left, % of the input", xlim=(0, None))
    right.set(xlabel="wall time, seconds", xscale="log")
    left.invert_yaxis()
    for axes in (left, right):
        axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=len(seconds), frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", nargs="*", default=NAMES, help=f"files, or some of: {', '.join(NAMES)}")
    parser.add_argument("--tools", nargs="+", choices=[OURS, *PEERS], default=[OURS, *PEERS])
    parser.add_argument("--folder", type=Path, default=Path("build/models"), help="where the default set is kept")
    parser.add_argument("--repeats", type=int, default=1, help="take the median of so many runs")
    parser.add_argument("--chart", type=Path, help="draw nodes and time into this image")
    parser.add_argument("--json", type=Path, help="also write the rows here")
    arguments = parser.parse_args()
    rows = []
    for name in arguments.models:
        if name not in NAMES and not Path(name).is_file():
            parser.error(f"'{name}' is neither a file nor in the default set")
        try:
            source = provide(name, arguments.folder) if name in NAMES else Path(name)
        except ImportError as error:
            print(f"skipping {name}, which needs the package '{error.name}'", file=sys.stderr)
            continue
        print(f"measuring {source.stem}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            rows += measure(source, arguments.tools, arguments.repeats, Path(scratch))
    print("\n".join(tables(rows)))
    if arguments.chart:
        draw_chart(rows, arguments.chart)
    if arguments.json:
        arguments.json.write_text(json.dumps([*map(asdict, rows)], indent=1))


if __name__ == "__main__":
    main()
