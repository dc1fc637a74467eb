"""Doing what the command line asks."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import ModelError, UsageError
from onnx_dialect.files.formats import Format, format_of
from onnx_dialect.files.replacing import data_path_of
from onnx_dialect.paths import is_replaced_by
from onnx_opt.api import naming
from onnx_opt.command.model_io import check_report, read_checked, write_result
from onnx_opt.command.progress import Progress, showing_progress
from onnx_opt.command.reporting import show_report, wants_description, write_report
from onnx_opt.command.text_io import input_name, print_text
from onnx_opt.inspection import size_on_disk
from onnx_opt.options import Options
from onnx_opt.pipeline import Pipeline
from onnx_opt.report import Report, timed

T = TypeVar("T")

_MODES = "inspect", "compare", "bisect", "reduce"
_MODES_FOR_LIT = "split_input_file", "verify_diagnostics"


def run(arguments: Namespace) -> int:
    pipeline = Pipeline(options_from(arguments))
    if arguments.list_rewrites:
        from onnx_opt.catalogue import as_text

        print(as_text(pipeline.rules))
        return 0
    _check_modes(arguments)
    _check_destinations(arguments)
    if arguments.print_ir_after_all:
        pipeline.after_pass = lambda name, module: _dump(name, module, arguments)
    if arguments.split_input_file or arguments.verify_diagnostics:
        from onnx_opt.command.lit_support import run_parts

        return run_parts(arguments, pipeline)
    if arguments.inspect or arguments.compare is not None:
        from onnx_opt.command.looking import run_compare, run_inspect

        return (run_inspect if arguments.inspect else run_compare)(arguments, pipeline)
    if arguments.bisect is not None or arguments.reduce is not None:
        from onnx_opt.command.causes import run_bisect, run_reduce

        return (run_reduce if arguments.bisect is None else run_bisect)(arguments, pipeline)

    report = Report()
    try:
        with showing_progress(arguments, pipeline) as progress:
            _process(arguments, pipeline, report, progress)
    finally:
        # A run that failed still gets its report, unless it failed while the model was being read.
        if arguments.report and report.timings[1:]:
            write_report(report, arguments.report)
    show_report(report, arguments)
    return 0


def _check_modes(arguments: Namespace) -> None:
    """Each of these flags replaces the usual run with another."""
    modes = [f"--{name}" for name in _MODES if getattr(arguments, name) not in (None, False)]
    for_lit = [f"--{name.replace('_', '-')}" for name in _MODES_FOR_LIT if getattr(arguments, name)]
    if len(given := modes + for_lit[:1]) > 1:
        raise UsageError(f"{given[0]} cannot be combined with {given[1]}")
    if arguments.bisect is None and arguments.reduce is None:
        for name in ("reduce_match", "command_timeout"):
            if getattr(arguments, name) is not None:
                raise UsageError(f"--{name.replace('_', '-')} only applies to --reduce and --bisect")


def _check_destinations(arguments: Namespace) -> None:
    """Find a bad output or report path now, before time is spent and before either file is replaced."""
    if arguments.output == "-":
        if arguments.external_data and arguments.bisect is None:
            raise UsageError("--external-data needs an output file; name one with -o")
        if arguments.report == "-" and not arguments.inspect and arguments.compare is arguments.bisect is None:
            raise UsageError("the model and the report cannot both go to stdout; name a file with -o")
    elif format_of(Path(arguments.output)) is not Format.MLIR:
        for flag in ("elide_constants", "split_input_file"):
            if getattr(arguments, flag):
                raise UsageError(f"--{flag.replace('_', '-')} only applies to MLIR output")
    for name in {arguments.output, arguments.report} - {"-", None}:
        if Path(name).is_dir():
            raise ModelError("this is a folder; name a file in it", file=name)
        if not Path(name).parent.is_dir():
            raise ModelError(f"cannot write the file: there is no folder '{Path(name).parent}'", file=name)
    others = [Path(name) for name in (arguments.input, *arguments.load, *arguments.verify_inputs) if name != "-"]
    if arguments.output != "-":
        for path in others[arguments.input != "-" :]:
            if is_replaced_by(path, Path(arguments.output)):
                raise UsageError(f"the output would replace '{path}'; choose another", file=arguments.output)
        others += [Path(arguments.output), data_path_of(Path(arguments.output))]
    check_report(arguments, others)


def _process(arguments: Namespace, pipeline: Pipeline, report: Report, progress: Progress | None) -> None:
    is_piped, describe = arguments.input == "-", wants_description(arguments)
    with naming(input_name(arguments)):
        with timed(report, "import"):
            module = read_checked(arguments.input, arguments, pipeline)
        if describe and not is_piped:
            report.before.bytes = size_on_disk(Path(arguments.input), module)
        pipeline.run(module, report, describe)
        with timed(report, "export"):
            if arguments.output == "-":
                if progress:
                    progress.stop()
                print_text(module, sys.stdout, arguments)
                return
            if progress:
                progress.update("writing")
            report.after.bytes = sum(path.stat().st_size for path in write_result(module, arguments))


def _dump(pass_name: str, module: ModuleOp, arguments: Namespace) -> None:
    print(f"// -----// IR Dump After {pass_name} //----- //", file=sys.stderr)
    print_text(module, sys.stderr, arguments, elide=True)


def _without_conflicts(entries: Iterable[tuple[str, T]]) -> dict[str, T]:
    values: dict[str, T] = {}
    for name, value in entries:
        if values.setdefault(name, value) != value:
            raise UsageError(f"'{name}' cannot be both {values[name]} and {value}")
    return values


def options_from(arguments: Namespace) -> Options:
    renamed = {
        "rules": arguments.load,
        "set_dims": _without_conflicts(arguments.set_dims),
        "input_shapes": _without_conflicts(arguments.input_shape),
    }
    same_name = {name: value for name, value in vars(arguments).items() if name in Options.__annotations__}
    return Options(**same_name | renamed)
