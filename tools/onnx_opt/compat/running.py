"""What both stand-ins share: checking arguments, and reading and writing files as the onnx package does."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import onnx
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.errors import UsageError
from onnx_dialect.files.formats import BY_EXTENSION, Format
from onnx_dialect.files.writing import write_model
from onnx_opt import api
from onnx_opt.options import AnyPath
from onnx_opt.report import Report

DEFAULT_FOLD_LIMIT = 3 << 29
"""The originals fold whatever a file can hold, and their users' converters rely on finding no ops on constants."""


@contextmanager
def optimized(source: onnx.ModelProto | AnyPath, settings: api.Settings) -> Iterator[ModuleOp]:
    pipeline, report = api.pipeline_from(settings), Report()
    file_format = format_like_onnx(source) if isinstance(source, str | PathLike) else None
    with api.temporary_module(source, pipeline, report, file_format) as module:
        pipeline.run(module, report, describe=False)
        yield module


def write(module: ModuleOp, path: AnyPath, external_data: bool) -> None:
    """Unlike `optimize`, the originals do not use a data file just because the input had one."""
    module.attributes.pop(model.EXTERNAL_DATA, None)
    file_format = format_like_onnx(path)
    write_model(module, Path(path), file_format=file_format, external_data=external_data or None, is_last_use=True)


def format_like_onnx(path: AnyPath) -> Format:
    """The onnx package takes a file with an extension that it does not know, such as `.tmp`, for a binary model."""
    return BY_EXTENSION.get(Path(path).suffix.lower(), Format.ONNX)


def check_honoured(function: str, given: Mapping[str, Any], harmless: Collection[str], off: Collection[str]) -> None:
    """The `harmless` arguments may have any value. Those in `off` ask for something that we lack, unless false."""
    for name, value in given.items():
        if name not in harmless and (name not in off or value):
            raise cannot_honour(function, name, value)


def cannot_honour(function: str, name: str, value: object) -> UsageError:
    return UsageError(f"onnx_opt.compat.{function} cannot honour {name}={value!r}; leave it out")


def listed(names: Iterable[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else [*(names or ())]
