"""Registers the dialect and the passes with stock `xdsl-opt`, which loads this file at every start."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from xdsl.universe import Universe

from onnx_opt.command.arguments import PLAIN_PASSES

if TYPE_CHECKING:
    from xdsl.ir import Dialect
    from xdsl.passes import ModulePass


def _dialect() -> Dialect:
    from onnx_dialect.dialect import ONNX

    return ONNX


def _pass(name: str) -> type[ModulePass]:
    from onnx_opt_passes.passes import PASSES

    return next(cls for cls in PASSES if cls.name == name)


UNIVERSE = Universe(
    all_dialects={"onnx": _dialect},
    all_passes={
        f"onnx-{flag}": partial(_pass, f"onnx-{flag}") for flag in (*PLAIN_PASSES, "optimize", "discardable-attrs")
    },
)
