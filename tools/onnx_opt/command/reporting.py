"""Showing the parts of a report that the flags ask for."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path
from typing import Protocol

from onnx_dialect.errors import CONTROL_CHARACTERS, Error
from onnx_dialect.files.staging import write_file
from onnx_opt.command.streams import print_lines
from onnx_opt.report import Benchmark, Report

_MAX_INPUTS = 4


def _wants_summary(arguments: Namespace) -> bool:
    return bool(arguments.stats or (sys.stderr.isatty() and arguments.output != "-" and not arguments.quiet))


def wants_description(arguments: Namespace) -> bool:
    return bool(_wants_summary(arguments) or arguments.remarks or arguments.report)


def show_report(report: Report, arguments: Namespace) -> None:
    lines = [f"warning: {text}" for text in report.warnings]
    if arguments.remarks:
        # The summary ends with the suggestions.
        suggestions = () if _wants_summary(arguments) else report.suggestions
        lines += [f"remark: {text}" for text in (*report.remarks, *suggestions)]
    lines += [f"note: {text}" for text in report.explanations]
    if arguments.timing:
        lines += [f"{seconds:8.3f} s  {step}" for step, seconds in (*report.timings, ("total", report.seconds))]
    if report.verification and not arguments.quiet and not _wants_summary(arguments):
        lines += verification_lines(report)
    print_lines(lines)
    if _wants_summary(arguments):
        from onnx_opt.command.summary import print_summary

        print_summary(report, verification_lines(report), with_rules=arguments.stats)
    if report.benchmark:
        print_lines(benchmark_lines(report.benchmark))


def benchmark_lines(found: Benchmark) -> list[str]:
    lines = ["benchmark: original -> result, as the median (and the middle half) of the times"]
    lines.append(f"  load  {found.load.describe()}")
    for workload in found.workloads:
        inputs = [f"{name} {shape}" for name, shape in workload.shapes.items()]
        shown = ", ".join(inputs[:_MAX_INPUTS] + ["..."] * (len(inputs) > _MAX_INPUTS))
        lines.append(f"  run   {workload.latency.describe()}" + f", on {shown}" * bool(inputs))
    return lines


def verification_lines(report: Report) -> list[str]:
    if not (found := report.verification):
        return []
    lines = [f"verified: {found.outcome} on {found.runs} set{'s' * (found.runs != 1)} of inputs"]
    lines += [f"  {output.describe()}" for output in found.outputs]
    return [*lines, *found.message.splitlines()]


class Findings(Protocol):
    def to_json(self) -> str: ...


def write_report(report: Findings, name: str) -> None:
    # JSON itself escapes only the ASCII controls.
    text = CONTROL_CHARACTERS.sub(lambda c: c[0] if c[0] == "\n" else f"\\u{ord(c[0]):04x}", report.to_json())
    if name == "-":
        sys.stdout.write(text)
        return
    try:
        write_file(Path(name), text.encode())
    except OSError as error:
        raise Error(f"cannot write the report: {error.strerror}", file=name) from None
