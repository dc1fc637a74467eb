"""Measure how time grows with the size of a graph, and memory with the size of its weights."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper

from benchmark_process import OURS, run_tool

_GIB = 1 << 30


def _chain(count: int) -> str:
    names = ("Tanh", "Identity", "Sin", "Relu", "Relu")
    return " ".join(f"v{i + 1} = {names[i % 5]}(v{i})" for i in range(count)) + f" y = Neg(v{count})"


def _regions(count: int) -> str:
    branches = (
        "then_branch = a () => (float[?] t) {{ t = Sin(v{0}) }}, else_branch = b () => (float[?] e) {{ e = Cos(v{0}) }}"
    )
    return " ".join(f"v{i + 1} = If(c) <{branches.format(i)}>" for i in range(count // 3)) + f" y = Neg(v{count // 3})"


def _constants(count: int) -> str:
    steps = (f"k{i} = Constant<value_float = {i + 2}.5>() v{i + 1} = PRelu(v{i}, k{i})" for i in range(count // 2))
    return " ".join(steps) + f" y = Neg(v{count // 2})"


def _users(count: int) -> str:
    steps = (f"u{i} = Elu<alpha = {i}.5>(v0) v{i + 1} = Add(v{i}, u{i})" for i in range(count // 2))
    return " ".join(steps) + f" y = Neg(v{count // 2})"


def _operands(count: int) -> str:
    steps = (f"u{i} = Elu<alpha = {i}.5>(v0) w{i} = Identity(u{i})" for i in range(count // 2))
    return " ".join(steps) + f" y = Concat<axis = 0>({', '.join(f'w{i}' for i in range(count // 2))})"


GRAPHS: dict[str, Callable[[int], str]] = {
    "a chain of nodes": _chain,
    "regions": _regions,
    "constants": _constants,
    "users of one value": _users,
    "operands of one Concat": _operands,
}


def times(body: str, scratch: Path) -> list[float]:
    """The seconds for -O, for writing MLIR, and for reading it."""
    header = '<ir_version: 8, opset_import: ["" : 18]> g (float[N] v0, bool c) => (float[?] y)'
    onnx.save(onnx.parser.parse_model(f"{header} {{ {body} }}"), source := scratch / "graph.onnx")
    text, result = scratch / "graph.mlir", scratch / "result.onnx"
    runs = [(source, result, ("-O",)), (source, text, ()), (text, result, ())]
    return [run_tool(OURS, *run).seconds for run in runs]


def write_layers(path: Path, gibibytes: int, transposed: bool) -> None:
    """A chain of products with 64 MiB weights. If `transposed`, each weight has a Transpose to be folded."""
    side, nodes, weights = 4096, [], []
    with path.with_suffix(".data").open("wb") as data:
        for layer in range(gibibytes * _GIB // (4 * side * side)):
            weight = TensorProto(name=f"w{layer}", data_type=TensorProto.FLOAT, dims=[side, side])
            weight.data_location = TensorProto.EXTERNAL
            for key, value in (("location", path.with_suffix(".data").name), ("offset", data.tell())):
                weight.external_data.add(key=key, value=str(value))
            data.write(np.random.default_rng(layer).random(side * side, np.float32).data)
            weights.append(weight)
            nodes += [helper.make_node("Transpose", [weight.name], [f"t{layer}"])] * transposed
            nodes.append(
                helper.make_node("MatMul", [f"v{layer}", f"t{layer}" if transposed else weight.name], [f"v{layer + 1}"])
            )
    ends = [helper.make_tensor_value_info(f"v{n}", TensorProto.FLOAT, ["N", side]) for n in (0, len(weights))]
    graph = helper.make_graph(nodes, "layers", ends[:1], ends[1:], weights)
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 18)]), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--nodes", type=int, default=10_000, help="the smaller graphs' size; the larger have ten times that"
    )
    parser.add_argument("--gibibytes", type=int, default=3, help="the size of the large model")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        print("| ten times the | `-O` | writing `.mlir` | reading `.mlir` |\n|---|--:|--:|--:|")
        for name, graph in GRAPHS.items():
            small, large = (times(graph(count), scratch) for count in (arguments.nodes, 10 * arguments.nodes))
            cells = (f"{a:.1f} s to {b:.1f} s, {b / a:.1f}x" for a, b in zip(small, large))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        print(f"\n| {arguments.gibibytes} GiB of external weights | seconds | peak MiB |\n|---|--:|--:|")
        for name, transposed in (("that no rule touches", False), ("of 64 MiB each, all rewritten", True)):
            write_layers(scratch / "large.onnx", arguments.gibibytes, transposed)
            cost = run_tool(OURS, scratch / "large.onnx", scratch / "result.onnx")
            print(f"| {name} | {cost.seconds:.1f} | {cost.mebibytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
