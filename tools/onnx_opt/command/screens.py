"""The text that `--inspect` and `--compare` print."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.filesize import decimal

from onnx_dialect.errors import printable
from onnx_opt.command.reporting import benchmark_lines
from onnx_opt.looking.findings import Inspection, Lack, ModelComparison
from onnx_opt.report import ModelSummary, OutputError, Port

_MARGIN = 15
"""The width of the titles on the left."""
_MAX_PORTS = 6
_MAX_OUTPUT_ERRORS = 12
_MAX_NAME = 60


def inspection_lines(name: str, found: Inspection) -> Iterator[str]:
    files = _counted(len(found.data_files), "data file")
    yield from _section("model", [_file(name, found) + f" with {files}" * bool(found.data_files)])
    yield from _section("producer", [_short(found.producer)] * bool(found.producer))
    yield from _section("IR version", [str(found.ir_version or "not stated")])
    yield from _section("opsets", _flowed(f"{_short(domain)} {version}" for domain, version in found.opsets.items()))
    defaults = [f"and {found.inputs_with_defaults} with a default"] * bool(found.inputs_with_defaults)
    yield from _section("inputs", [*_ports(found.inputs), *defaults] or ["none"])
    yield from _section("outputs", _ports(found.outputs) or ["none"])
    parts = [_counted(count, kind) for count, kind in _parts(found) if count]
    yield from _section("nodes", [f"{found.nodes}" + f", with those in {' and '.join(parts)}" * bool(parts)])
    yield from _section("ops", _op_counts(found.ops))
    weights = [
        (dtype, decimal(each.bytes), f"{_counted(each.elements, 'element')} in {_counted(each.tensors, 'tensor')}")
        for dtype, each in found.weights.items()
    ]
    yield from _section("weights", _aligned(weights, "<><") or ["none"])
    open_sizes = ", with 64 for each open size" * any(re.search(r"\[.*[^\d, ].*\]", each.type) for each in found.inputs)
    yield from _section("multiply-adds", [f"{found.multiply_adds:,}{open_sizes}" if found.is_analyzed else "unknown"])
    if found.lacks:
        yield from _section("target", [f"{found.target} lacks:", *map(_lack, found.lacks)])
    elif found.target != "portable" and found.is_analyzed:
        yield from _section("target", [f"{found.target} is not known to lack anything of this model"])


def comparison_lines(names: Sequence[str], found: ModelComparison) -> Iterator[str]:
    verification = found.verification
    for title, name, summary in zip(("original", "result"), names, (found.before, found.after)):
        yield from _section(title, [f"{_file(name, summary)}, {summary.multiply_adds:,} multiply-adds"])
    yield from _section("interface", found.interface)
    yield from _section("ops", _op_changes(found.before, found.after))
    yield from _section("outputs", _output_errors(verification.outputs))
    if divergence := found.divergence:
        nodes = f"in the original, from {divergence.node_before}", f"in the result, from {divergence.node_after}"
        yield from _section("they part at", [divergence.value.describe(), *nodes])
    runs = f", after {_counted(verification.runs, 'set')} of inputs" * bool(verification.runs)
    yield from _section("outcome", [verification.outcome + runs, *verification.message.splitlines()])
    if found.benchmark:
        yield from benchmark_lines(found.benchmark)


def _section(title: str, lines: Iterable[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f"{'' if index else title:{_MARGIN}}{line}".rstrip(" ")


def _file(name: str, summary: ModelSummary) -> str:
    return f"{name}, {decimal(summary.bytes)}" if summary.bytes else name


def _parts(found: Inspection) -> list[tuple[int, str]]:
    return [(found.subgraphs, "subgraph"), (found.functions, "function")]


def _ports(ports: Sequence[Port]) -> list[str]:
    """Where they are too many, those of one type whose names differ only in numbers share a line, as caches do."""
    groups: dict[object, list[Port]] = {}
    for index, port in enumerate(ports):
        key = index if len(ports) <= _MAX_PORTS else (re.sub(r"\d+", "", port.name), port.type)
        groups.setdefault(key, []).append(port)
    shown = [*groups.values()][: _MAX_PORTS - (len(groups) > _MAX_PORTS)]
    rows = [(_short(first.name) + f" and {len(rest)} alike" * bool(rest), first.type) for first, *rest in shown]
    hidden = len(ports) - sum(map(len, shown))
    return [*_aligned(rows, "<<"), *[f"and {hidden} more, which --report lists"] * bool(hidden)]


def _op_counts(counts: Mapping[str, int]) -> list[str]:
    return _flowed(f"{_short(op_type)} {count}" for op_type, count in counts.items())


def _lack(lack: Lack) -> str:
    return f"{lack.op} ({_counted(lack.nodes, 'node')}): {lack.reason}" if lack.op else lack.reason


def _op_changes(before: ModelSummary, after: ModelSummary) -> list[str]:
    counts = [(name, before.ops.get(name, 0), after.ops.get(name, 0)) for name in before.ops | after.ops]
    if not (changed := sorted((row for row in counts if row[1] != row[2]), key=lambda row: row[2] - row[1])):
        return [f"the same in both: {_counted(before.nodes, 'node')}"]
    changed.append(("all nodes", before.nodes, after.nodes))
    return _aligned([(_short(name), f"{old}", "->", f"{new}", f"{new - old:+}") for name, old, new in changed], "<>>>>")


def _output_errors(outputs: Sequence[OutputError]) -> list[str]:
    """Where they are too many, the worst."""
    if hidden := max(len(outputs) - _MAX_OUTPUT_ERRORS, 0):
        outputs = sorted(outputs, key=lambda each: (each.same, -each.relative))[:_MAX_OUTPUT_ERRORS]
    lines = [each.describe() if each.same else f"{each.describe()}: differs" for each in outputs]
    return lines + [f"and {hidden} more that are no worse, which --report lists"] * bool(hidden)


def _aligned(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    rows = [[*map(printable, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, alignments, widths)) for row in rows]


def _flowed(items: Iterable[str]) -> list[str]:
    """The items with commas between them, in lines that fit the terminal."""
    lines: list[str] = []
    width = shutil.get_terminal_size().columns - _MARGIN
    for item in items:
        if lines and len(f"{lines[-1]} {item},") <= width:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{item},")
    return [*lines[:-1], *(last.removesuffix(",") for last in lines[-1:])]


def _short(name: str) -> str:
    name = printable(name)
    return name if len(name) <= _MAX_NAME else f"{name[: _MAX_NAME // 2]}...{name[3 - _MAX_NAME // 2 :]}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
