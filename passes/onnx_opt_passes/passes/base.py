"""What all passes share."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from onnx_dialect import model
from onnx_opt_passes.rewriting.session import Session


@dataclass(frozen=True)
class Pass(ModulePass):
    """An xDSL pass that can also run within a session, which holds the options and counts what happens."""

    @property
    def flag(self) -> str:
        """`name` has a prefix, since xDSL's own passes share one namespace with ours."""
        return self.name.removeprefix("onnx-")

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        """For xDSL's own pipelines."""
        from onnx_dialect.text.conventions import normalize_from_xdsl

        normalize_from_xdsl(op)
        self.run(op, Session())

    def run(self, module: ModuleOp, session: Session) -> None:
        steps = session.log.steps
        self.transform(module, session)
        if session.log.steps != steps:
            module.attributes.pop(model.VERBATIM_NAMES, None)

    @abstractmethod
    def transform(self, module: ModuleOp, session: Session) -> None: ...
