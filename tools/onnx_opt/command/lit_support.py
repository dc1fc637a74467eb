"""`--split-input-file` and `--verify-diagnostics`, which let one file hold many test cases."""

from __future__ import annotations

import io
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from onnx_dialect.diagnostics import Source
from onnx_dialect.errors import Error, Position, UsageError
from onnx_dialect.files.formats import Format, format_of
from onnx_dialect.files.sources import protect_inputs, recorded_data_files
from onnx_dialect.files.staging import write_file
from onnx_opt.api import naming
from onnx_opt.command.reporting import show_report, wants_description
from onnx_opt.command.streams import print_error
from onnx_opt.command.text_io import input_name, parse_text, print_text, read_input
from onnx_opt.pipeline import Pipeline
from onnx_opt.report import Report

SEPARATOR = "// -----"
_SEPARATOR_LINE = re.compile(rf"^[ \t]*{SEPARATOR}[ \t\r]*$", re.MULTILINE)
_EXPECTATION = re.compile(r"//.*?expected-error\s*(?:@\s*([-+]\d+|below|above))?\s*\{\{(.*)\}\}")


def split_source(text: str) -> Iterator[Source]:
    lines = 0
    for part in _SEPARATOR_LINE.split(text):
        yield Source(part, lines)
        lines += part.count("\n")


def run_parts(arguments: Namespace, pipeline: Pipeline) -> int:
    """Process each part on its own, going on after one fails. Return the exit code."""
    name = input_name(arguments)
    if any(path != "-" and format_of(Path(path)) is not Format.MLIR for path in (arguments.input, arguments.output)):
        raise UsageError("--split-input-file and --verify-diagnostics only apply to MLIR text")
    if arguments.report:
        raise UsageError("--report cannot be combined with --split-input-file or --verify-diagnostics")
    with naming(name):
        text = read_input(arguments)
    output = sys.stdout if arguments.output == "-" else io.StringIO()
    has_failed, data_files = False, []
    for index, source in enumerate(split_source(text) if arguments.split_input_file else [Source(text)]):
        if index:
            print(SEPARATOR, file=output)
        errors = []
        try:
            module, report = parse_text(source, arguments), Report()
            data_files += recorded_data_files(module)
            pipeline.check(module)
            pipeline.run(module, report, wants_description(arguments))
            print_text(module, output, arguments)
            show_report(report, arguments)
        except Error as error:
            errors.append(error)
        for problem in _surprises(source, errors) if arguments.verify_diagnostics else errors:
            problem.file = problem.file or name
            print_error(problem)
            has_failed = True
    if isinstance(output, io.StringIO) and not has_failed:
        protect_inputs(data_files, Path(arguments.output), Path(arguments.output))
        write_file(Path(arguments.output), output.getvalue().encode())
    return int(has_failed)


def _surprises(source: Source, errors: list[Error]) -> Iterator[Error]:
    """The expected errors that did not occur, and the errors that occurred but were not expected."""
    lines = source.text.split("\n")
    for index, line in enumerate(lines):
        if not (found := _EXPECTATION.search(line)):
            continue
        step = {"below": 1, "above": -1}.get(found[1])
        target = index + (step or int(found[1] or 0))
        while step and 0 <= target < len(lines) and _EXPECTATION.search(lines[target]):
            target += step
        number = source.lines_before + target + 1
        matching = [e for e in errors if found[2] in e.message and (not e.position or e.position.line == number)]
        if matching:
            errors.remove(matching[0])
        else:
            place = Position(source.lines_before + index + 1, found.start() + 1)
            yield Error(f'expected error "{found[2]}" was not produced', position=place)
    for error in errors:
        yield Error(f"unexpected error: {error.message}", position=error.position)
