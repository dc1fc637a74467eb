"""`--float16` and `--float32`: change the type of the weights and the arithmetic."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.rewriting.session import Session
from onnx_opt_passes.transforms.precision.converter import to_float16, to_float32


@dataclass(frozen=True)
class Float16(Pass):
    name = "onnx-float16"
    converts_interface: bool = False
    keep: tuple[str, ...] = ()

    def transform(self, module: ModuleOp, session: Session) -> None:
        to_float16(module, session, self.converts_interface, self.keep)


@dataclass(frozen=True)
class Float32(Pass):
    name = "onnx-float32"

    def transform(self, module: ModuleOp, session: Session) -> None:
        to_float32(module, session)
