"""Doing what the command line asks."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.diagnostics import Source
from onnx_dialect.errors import ModelError, UsageError
from onnx_dialect.files.formats import Format, format_of
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.replacing import data_path_of
from onnx_dialect.files.sources import recorded_data_files
from onnx_dialect.files.writing import write_model
from onnx_dialect.paths import is_replaced_by, is_same_file
from onnx_opt.api import naming
from onnx_opt.command.progress import Progress
from onnx_opt.command.reporting import show_report, wants_description, write_report
from onnx_opt.command.text_io import input_name, parse_text, print_text, read_input
from onnx_opt.inspection import size_on_disk
from onnx_opt.options import Options
from onnx_opt.pipeline import Pipeline
from onnx_opt.report import Report, timed

T = TypeVar("T")


def run(arguments: Namespace) -> int:
    pipeline = Pipeline(options_from(arguments))
    if arguments.list_rewrites:
        from onnx_opt.catalogue import as_text

        print(as_text(pipeline.rules))
        return 0
    _check_destinations(arguments)
    if arguments.print_ir_after_all:
        pipeline.after_pass = lambda name, module: _dump(name, module, arguments)
    if arguments.split_input_file or arguments.verify_diagnostics:
        from onnx_opt.command.lit_support import run_parts

        return run_parts(arguments, pipeline)

    report = Report()
    shows_progress = sys.stderr.isatty() and not arguments.quiet and not arguments.print_ir_after_all
    try:
        with Progress(sys.stderr) if shows_progress else nullcontext() as progress:
            pipeline.on_progress = progress.update if progress else None
            _process(arguments, pipeline, report, progress)
    finally:
        # A run that failed still gets its report, unless it failed while the model was being read.
        if arguments.report and report.timings[1:]:
            write_report(report, arguments.report)
    show_report(report, arguments)
    return 0


def _check_destinations(arguments: Namespace) -> None:
    """Find a bad output or report path now, before time is spent and before either file is replaced."""
    if arguments.output == "-":
        if arguments.external_data:
            raise UsageError("--external-data needs an output file; name one with -o")
        if arguments.report == "-":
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
    _check_report(arguments, others)


def _check_report(arguments: Namespace, others: Iterable[Path]) -> None:
    """Refuse a report that would overwrite one of the other files. A terminal or a pipe may be shared."""
    for path in () if arguments.report in (None, "-") else others:
        if is_same_file(path, Path(arguments.report)) and (path.is_file() or not path.exists()):
            raise UsageError(f"the report would replace '{path}'; give it a file of its own", file=arguments.report)


def _process(arguments: Namespace, pipeline: Pipeline, report: Report, progress: Progress | None) -> None:
    is_piped, describe = arguments.input == "-", wants_description(arguments)
    announce: Callable[[str], None] = progress.update if progress else lambda _: None
    with naming(input_name(arguments)):
        with timed(report, "import"):
            if is_piped:
                module = parse_text(Source(read_input(arguments)), arguments)
            else:
                announce("reading")
                module = read_model(Path(arguments.input), arguments.allow_unregistered_dialect)
            _check_report(arguments, (file.name for file in recorded_data_files(module)))
            pipeline.check(module)
        if describe and not is_piped:
            report.before.bytes = size_on_disk(Path(arguments.input), module)
        pipeline.run(module, report, describe)
        with timed(report, "export"):
            if arguments.output == "-":
                if progress:
                    progress.stop()
                print_text(module, sys.stdout, arguments)
                return
            announce("writing")
            written = write_model(
                module,
                Path(arguments.output),
                external_data=arguments.external_data,
                generic=arguments.mlir_print_op_generic,
                elide=arguments.elide_constants,
                is_last_use=True,
            )
            report.after.bytes = sum(path.stat().st_size for path in written)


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
