"""Naming sizes in terms of the graph's inputs.

Runtimes take two sizes with one name to be equal, and reuse buffers accordingly. So a name stands for one size only.
"""

from __future__ import annotations

from onnx_dialect import labels, model
from onnx_opt_passes.analysis.shapes.analysis import UNNAMED, Analysis
from onnx_opt_passes.analysis.sizes.expressions import Dim, Expr, Symbol

_MAX_NAME_LENGTH = 60


class SizeNames:
    def __init__(self, known: Analysis, for_interface: bool = False) -> None:
        """The analysis must not have visited any op yet, so that each input axis still has its own symbol.

        Names that are meant for new inputs and outputs are spelled as the old inputs spell them, even if shared.
        """
        self._sizes = known.sizes
        self._for_interface = for_interface
        self._axes_called: dict[str, list[Dim]] = {}
        self._names_of: dict[Symbol, tuple[str, str]] = {}
        """The declared name of each input axis, and a name that no other axis has."""
        self._meanings: dict[str, Dim] = {}
        block = known.function.body.block
        for argument, label in () if model.is_local(known.function) else zip(block.args, labels.input_labels(block)):
            for axis, size in enumerate(known.fact(argument).shape or ()):
                name = label.size_names.get(axis, "?")
                if name not in UNNAMED and isinstance(size, Expr) and isinstance(size.atom, Symbol):
                    self._axes_called.setdefault(name, []).append(size)
                    self._names_of[size.atom] = name, f"{labels.value_name(argument)}.shape[{axis}]"

    def name(self, size: Expr) -> str:
        """The name for a size in normal form. It is empty if there is none that is both true and short."""
        key = self, size
        if key not in self._sizes.cache:
            self._sizes.cache[key] = self._new_name(size)
        name: str = self._sizes.cache[key]
        return name

    def _new_name(self, size: Expr) -> str:
        if not size.symbols <= self._names_of.keys():
            return ""
        text = size.spelled(self._symbol_name)
        if len(text) > _MAX_NAME_LENGTH and not text.isidentifier():
            return ""
        if self._for_interface:
            return text
        # An input may have a name such as "past + new", which does not make it that sum.
        is_true = self._all_axes_equal(text, size) and self._meanings.setdefault(text, size) == size
        return text if is_true else ""

    def _symbol_name(self, symbol: Symbol) -> str:
        declared, unique = self._names_of[symbol]
        return declared if self._for_interface or self._all_axes_equal(declared, Expr.of(symbol)) else unique

    def _all_axes_equal(self, name: str, size: Dim) -> bool:
        """Whether the ops prove that every input axis with this name has this size."""
        return all(self._sizes.normal(axis) == size for axis in self._axes_called.get(name, ()))
