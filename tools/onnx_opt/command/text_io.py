"""MLIR text on the command's own streams."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import IO

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.diagnostics import Source
from onnx_dialect.errors import ModelError
from onnx_dialect.files.reading import read_text, reading
from onnx_dialect.files.sources import record_data_files
from onnx_dialect.storage import DataFolder


def input_name(arguments: Namespace) -> str:
    return "<stdin>" if arguments.input == "-" else str(arguments.input)


def read_input(arguments: Namespace) -> str:
    if arguments.input != "-":
        with reading(Path(arguments.input)):
            return read_text(Path(arguments.input))
    try:
        text = sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ModelError("only MLIR text is read from stdin; give a binary model by its file name") from None
    if not text:
        raise ModelError("the input is empty")
    if re.search(r"^\s*<\s*ir_version\s*:", text[:4096], re.MULTILINE):
        raise ModelError("only MLIR text is read from stdin; give ONNX text as a file that ends in .onnxtxt")
    return text


def parse_text(source: Source, arguments: Namespace) -> ModuleOp:
    """Text from stdin finds its data files in the working directory."""
    from onnx_dialect.text.parser import parse_module

    folder = DataFolder(Path(arguments.input))
    module = parse_module(source, folder, arguments.allow_unregistered_dialect)
    record_data_files(module, folder.files)
    return module


def print_text(module: ModuleOp, stream: IO[str], arguments: Namespace, elide: bool = False) -> None:
    from onnx_dialect.text.printer import print_module

    elide = elide or arguments.elide_constants or stream.isatty()
    print_module(module, stream, generic=arguments.mlir_print_op_generic, elide=elide)
