"""`--inspect` and `--compare`."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Collection, Iterable
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import UsageError, printable
from onnx_opt.api import naming
from onnx_opt.command.model_io import check_report, read_checked, write_result
from onnx_opt.command.progress import showing_progress
from onnx_opt.command.reporting import show_report, write_report
from onnx_opt.command.screens import comparison_lines, inspection_lines
from onnx_opt.command.streams import print_lines
from onnx_opt.command.text_io import input_name
from onnx_opt.inspection import size_on_disk
from onnx_opt.looking.api import COMPARE_SETTINGS, INSPECT_SETTINGS
from onnx_opt.looking.comparing import compare_modules
from onnx_opt.looking.findings import Inspection, ModelComparison
from onnx_opt.looking.inspecting import inspect_module
from onnx_opt.options import Options
from onnx_opt.pipeline import Pipeline
from onnx_opt.report import Report, timed
from onnx_opt.surgery import operate
from onnx_opt.verification.errors import CouldNotVerify, OutputsDiffer


def run_inspect(arguments: Namespace, pipeline: Pipeline) -> int:
    """A line that asks for a result gets it as usual, and that is described. `--target` alone converts nothing."""
    name, report = input_name(arguments), Report()
    makes_result = arguments.output != "-" or bool(_other_options(pipeline.options, INSPECT_SETTINGS))
    with showing_progress(arguments, pipeline), naming(name):
        with timed(report, "import"):
            module = read_checked(arguments.input, arguments, pipeline)
        report.before.bytes = _size(arguments.input, module)
        if makes_result:
            pipeline.run(module, report)
            warnings = []  # They are shown with the report.
        else:
            warnings = operate(module, pipeline.options, pipeline.pass_options.declared_ops).warnings
        found = inspect_module(module, report.before.bytes, pipeline.pass_options, warnings)
        if arguments.output != "-":
            with timed(report, "export"):
                written = write_result(module, arguments)
            found.bytes = report.after.bytes = sum(path.stat().st_size for path in written)
            name, found.data_files = arguments.output, [str(path) for path in written if path != Path(arguments.output)]
        elif makes_result:
            name, found.bytes, found.data_files = f"the result for {name}", None, []
    if makes_result:
        show_report(report, arguments)
    _show(found, inspection_lines(name, found), arguments)
    return 0


def run_compare(arguments: Namespace, pipeline: Pipeline) -> int:
    if arguments.output != "-" or _other_options(pipeline.options, COMPARE_SETTINGS):
        raise UsageError("--compare runs both models as they are, so it takes no passes, conversion or -o")
    if arguments.compare in ("", "-"):
        raise UsageError("--compare needs the file of the second model; only the first can come from stdin")
    check_report(arguments, [Path(arguments.compare)])
    names = input_name(arguments), arguments.compare
    with showing_progress(arguments, pipeline), naming(None):
        with naming(names[0]):
            original = read_checked(arguments.input, arguments, pipeline)
        with naming(names[1]):
            result = read_checked(arguments.compare, arguments, pipeline)
        sizes = _size(arguments.input, original), _size(arguments.compare, result)
        found = compare_modules(original, result, sizes, pipeline)
    _show(found, comparison_lines(names, found), arguments)
    if found.verification.outcome == "different":
        raise OutputsDiffer("the models are different")
    if found.verification.outcome == "could not check":
        raise CouldNotVerify(f"could not compare the models: {found.verification.message}")
    return 0


def _other_options(options: Options, expected: Collection[str]) -> list[str]:
    unset = vars(Options(passes=()))
    return [name for name, value in vars(options).items() if name not in expected and value and value != unset[name]]


def _size(name: str, module: ModuleOp) -> int | None:
    return None if name == "-" else size_on_disk(Path(name), module)


def _show(found: Inspection | ModelComparison, lines: Iterable[str], arguments: Namespace) -> None:
    if arguments.report != "-":
        sys.stdout.writelines(f"{printable(line)}\n" for line in lines)
        sys.stdout.flush()
    print_lines(f"warning: {text}" for text in found.warnings)
    if arguments.report:
        write_report(found, arguments.report)
