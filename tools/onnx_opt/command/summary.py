"""The table that ends a run on a terminal."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich import box
from rich.console import Console
from rich.filesize import decimal
from rich.table import Column, Table
from rich.text import Text

from onnx_dialect.errors import printable
from onnx_opt.report import Report

_MAX_PORTS = 6


def print_summary(report: Report, verification: Sequence[str], with_rules: bool) -> None:
    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    console.print(_ports(report))
    console.print(_changes(report))
    if with_rules and report.rewrites:
        rules = _table("rule", "fired")
        for name, count in report.rewrites.items():
            rules.add_row(printable(name), str(count))
        console.print(rules)
    for line in verification:
        console.print(printable(line))
    for suggestion in report.suggestions:
        console.print(f"hint: {printable(suggestion)}", style="yellow", soft_wrap=True)
    console.print(f"done in {report.seconds:.2f} s", style="dim")


def _table(first: str, *numbers: str) -> Table:
    columns = [Column(first, overflow="fold"), *(Column(title, justify="right") for title in numbers)]
    return Table(*columns, box=box.SIMPLE, pad_edge=False, show_edge=True)


def _ports(report: Report) -> Table:
    table = Table.grid(
        Column(style="dim", no_wrap=True), Column(overflow="fold"), Column(overflow="fold"), padding=(0, 2)
    )
    for title, ports in (("input", report.after.inputs), ("output", report.after.outputs)):
        shown = ports if len(ports) <= _MAX_PORTS else ports[: _MAX_PORTS - 1]
        for port in shown:
            table.add_row(title, printable(port.name), printable(port.type))
        if len(shown) < len(ports):
            table.add_row("", f"and {len(ports) - len(shown)} more")
    return table


def _changes(report: Report) -> Table:
    before, after = report.before, report.after
    table = _table("op", "before", "after", "change")
    counts = [(name, before.ops.get(name, 0), after.ops.get(name, 0)) for name in before.ops | after.ops]
    for name, old, new in sorted(counts, key=lambda row: row[2] - row[1]):
        if old != new:
            table.add_row(printable(name), str(old), str(new), _delta(f"{new - old:+}", new - old))
    table.add_section()
    change = after.nodes - before.nodes
    table.add_row("all nodes", str(before.nodes), str(after.nodes), _delta(f"{change:+}", change), style="bold")
    if before.bytes and after.bytes:
        _add_amount(table, "size", before.bytes, after.bytes, decimal)
    if before.multiply_adds:
        _add_amount(table, "multiply-adds", before.multiply_adds, after.multiply_adds, "{:.3g}".format)
    return table


def _add_amount(table: Table, title: str, before: int, after: int, spell: Callable[[int], str]) -> None:
    growth = after / before - 1
    table.add_row(title, spell(before), spell(after), _delta(f"{growth:+.1%}", growth), style="bold")


def _delta(text: str, change: float) -> Text:
    return Text(text, "green" if change < 0 else "yellow" if change else "")
