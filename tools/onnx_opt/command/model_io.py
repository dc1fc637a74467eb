"""Reading the command's model and writing its result."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.diagnostics import Source
from onnx_dialect.errors import UsageError
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.sources import recorded_data_files
from onnx_dialect.files.writing import write_model
from onnx_dialect.paths import is_same_file
from onnx_opt.command.text_io import parse_text, read_input
from onnx_opt.pipeline import Pipeline


def read_checked(name: str, arguments: Namespace, pipeline: Pipeline) -> ModuleOp:
    """The verified model in the file with this name, or on stdin."""
    if name == "-":
        module = parse_text(Source(read_input(arguments)), arguments)
    else:
        if pipeline.on_progress:
            pipeline.on_progress("reading")
        module = read_model(Path(name), arguments.allow_unregistered_dialect)
    check_report(arguments, (file.name for file in recorded_data_files(module)))
    pipeline.check(module)
    return module


def write_result(module: ModuleOp, arguments: Namespace) -> list[Path]:
    """Write the module to the output file, which uses it up. Returns that file and its data file, if it has one."""
    return write_model(
        module,
        Path(arguments.output),
        external_data=arguments.external_data,
        generic=arguments.mlir_print_op_generic,
        elide=arguments.elide_constants,
        is_last_use=True,
    )


def check_report(arguments: Namespace, others: Iterable[Path]) -> None:
    """Refuse a report that would overwrite one of the other files. A terminal or a pipe may be shared."""
    for path in () if arguments.report in (None, "-") else others:
        if is_same_file(path, Path(arguments.report)) and (path.is_file() or not path.exists()):
            raise UsageError(f"the report would replace '{path}'; give it a file of its own", file=arguments.report)
