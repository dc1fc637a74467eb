"""Everything that can be asked of one run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from xdsl.passes import ModulePass
    from xdsl.pattern_rewriter import RewritePattern

    from onnx_opt_passes.analysis.custom_ops.declaration import OpDeclaration
    from onnx_opt_passes.targets.target import Target

AnyPath: TypeAlias = str | PathLike[str]


@dataclass(frozen=True)
class Options:
    """The keyword arguments of `optimize`, which docs/api.md explains."""

    passes: Sequence[str | ModulePass] = ("optimize",)
    skip: Sequence[str] = ()
    rules: Sequence[RewritePattern | OpDeclaration | AnyPath] = ()
    fold_limit: int | None = None
    rewrite_limit: int | None = None

    set_dims: Mapping[str, int | str] = field(default_factory=dict)
    input_shapes: Mapping[str, Sequence[int | str | None]] = field(default_factory=dict)
    inputs: Sequence[str] = ()
    outputs: Sequence[str] = ()
    freeze_initializers: bool = False
    rebatch: int | str | None = None
    rename: Mapping[str, str] | Sequence[str] = ()
    """The command gives OLD:NEW as text, since only the model's names tell at which colon to split it."""

    verify: bool = False
    verify_inputs: Sequence[Mapping[str, Any] | AnyPath] = ()
    rtol: float | None = None
    atol: float | None = None

    explain: Sequence[str] = ()

    target: str | Target = "portable"
    opset: int | str | None = None
    decompose: Sequence[str] = ()
    float16: bool | str = False
    keep_float: Sequence[str] = ()
    float32: bool = False

    benchmark: bool = False

    @property
    def has_surgery(self) -> bool:
        changes = self.set_dims, self.input_shapes, self.inputs, self.outputs, self.freeze_initializers, self.rename
        return any(changes) or self.rebatch is not None

    @property
    def verifies(self) -> bool:
        return self.verify or bool(self.verify_inputs)
