"""Inputs for a model: made up from what the model does with them, or read from the user's files. Nothing runs here."""

from __future__ import annotations

import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.fast_ir import Value
from onnx_dialect.labels import Label, input_labels
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import dtype_of, is_tensor, shape_of
from onnx_opt.options import AnyPath
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.graphs import main_block
from onnx_opt.verification.input_sizes import Equality, Preference, Shapes, SizeChooser
from onnx_opt.verification.input_values import Drawer, Setting, Style, sources_of_sizes, usage_of
from onnx_opt.verification.runtime import Feed
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps
from onnx_opt_passes.analysis.shapes.analysis import Analysis

GivenInputs: TypeAlias = Mapping[str, Any] | AnyPath

_PREFERENCES = (
    Preference(2, 7, trusts_names=False),
    Preference(1, 1),
    Preference(3, 12, trusts_names=False),
    Preference(5, 4, empty_cache=True),
    Preference(1, 67),
    Preference(67, 2, is_optional=True),
)
"""By trial. The first axis gets a long size too, since some models have their tokens there."""
_LIMIT_IF_DATA_DECIDES = 24
"""Where data decides sizes, the work cannot be estimated, and one token may become thousands of samples."""
_MODEST = 1 << 40
_SHORT_TRIALS = 4
_SIGNED_TRIALS = (1, 2)
_FAR_INTEGERS = ((-2, -1), (25, 9))
"""For scalars, which the trials keep between 0 and 3. The second of each pair is for a model that rejects the first."""
_MAX_SCALARS_ALONE = 4


class InputMaker:
    def __init__(self, module: ModuleOp, names: Sequence[str], declared_ops: DeclaredOps = BUILT_IN_OPS) -> None:
        """`names` are those under which the inputs without a default are fed. In text, inputs need have none."""
        self.known = _analyze_for_modest_inputs(module, declared_ops)
        block = main_block(module)
        labels: dict[Value, Label] = dict(zip(block.args, input_labels(block)))
        required = {value: label for value, label in labels.items() if label.default is None}
        self.names = {value: label.name for value, label in labels.items()} | dict(zip(required, names))
        self.sizes = SizeChooser(required, self.known)
        self._defaults = {label.name: label.default for label in labels.values() if isinstance(label.default, Tensor)}
        self._facts = {value: self.known.fact(value) for value in labels}
        singles = [value for value in required if all(size == 1 for size in shape_of(value.type) or ())]
        singles.sort(key=lambda value: dtype_of(value.type) is not DType.BOOL)
        self._flags = sum(dtype_of(value.type) is DType.BOOL for value in singles)
        sources = sources_of_sizes(block)
        self._drawers = {
            value: Drawer(name, usage_of(value, self.known, sources), singles.index(value) if value in singles else 0)
            for value, name in zip(required, names)
        }

    @property
    def trials(self) -> range:
        if not self.names:
            return range(1)
        has_open_sizes = any(None in (shape_of(value.type) or ()) for value in self._drawers)
        return range(8 if self._flags > 2 else len(_PREFERENCES) if has_open_sizes else _SHORT_TRIALS)

    def feeds(self, trial: int, preference: Preference | None = None) -> Iterator[Feed]:
        """The candidates for one trial. Each shows less than the one before, but more models accept it."""
        preference = preference or _PREFERENCES[trial % len(_PREFERENCES)]
        if any(drawer.usage.decides_sizes for drawer in self._drawers.values()):
            preference = replace(preference, limit=_LIMIT_IF_DATA_DECIDES)
        is_signed = trial in _SIGNED_TRIALS and any(drawer.usage.tables for drawer in self._drawers.values())
        styles = [*[Style.SIGNED] * is_signed, Style.VARIED, Style.TAME]
        if trial % 2 and (overrides := self._overrides()):
            for shapes in islice(self.sizes.choices(preference), 1):
                yield self._feed(shapes, trial, Style.VARIED) | overrides
        attempts = chain(
            ((shapes, style) for shapes in self.sizes.choices(preference) for style in styles),
            (
                (shapes, style)
                for shapes in islice(self.sizes.choices(preference), 8)
                for style in (Style.ONES, Style.ZEROS)
            ),
        )
        for shapes, style in attempts:
            yield self._feed(shapes, trial, style)

    def corner_cases(self, accepted: Feed) -> Iterator[Iterable[Feed]]:
        """The candidates for each further trial, which many models reject. `accepted` is a feed that this one ran."""
        for side in (0, 1):
            if shapes := self.sizes.lopsided(_PREFERENCES[0], side):
                yield [self._feed(shapes, 0, Style.VARIED)]
        for levels in _FAR_INTEGERS:
            yield self._with_scalars_at(levels, accepted)

    def _with_scalars_at(self, levels: Sequence[int], feed: Feed) -> Iterator[Feed]:
        """The feed with other values for its integer scalars: for all of them, and then for one at a time."""
        scalars = {
            drawer.name: array
            for drawer in self._drawers.values()
            if isinstance(array := feed[drawer.name], np.ndarray) and array.size == 1 and not drawer.usage.tables
        }
        kinds = "i" if min(levels) < 0 else "iu"
        names = tuple(name for name, array in scalars.items() if array.dtype.kind in kinds)
        for group in dict.fromkeys([names, *zip(names[:_MAX_SCALARS_ALONE])]) if names else ():
            for level in levels:
                yield feed | {name: np.full_like(scalars[name], level) for name in group}

    def feeds_assuming(self, assumptions: Sequence[Equality]) -> Iterator[Feed]:
        """Candidates whose sizes, integers and flags meet the assumptions, as far as the analysis sees how."""
        for shapes in self.sizes.choices(_PREFERENCES[0], assumptions):
            yield self._feed(shapes, 0, Style.VARIED) | self._settings(shapes, assumptions)

    def with_defaults(self, feed: Feed) -> Feed:
        """The feed, with the small inputs that it leaves to their defaults spelled out."""
        return {name: tensor.array() for name, tensor in self._defaults.items() if not tensor.is_large} | feed

    def _feed(self, shapes: Shapes, trial: int, style: Style) -> Feed:
        length = next((shape[1] for shape in shapes.values() if len(shape) > 1), 1)
        feed = {}
        with self.sizes.assuming(shapes):
            for value, drawer in self._drawers.items():
                tables = map(self.known.sizes.normal, drawer.usage.tables)
                rows = min((size for size in tables if isinstance(size, int) and size > 0), default=None)
                feed[drawer.name] = drawer.draw(value.type, shapes[value], Setting(trial, style, length, rows))
        return feed

    def _settings(self, shapes: Shapes, assumptions: Sequence[Equality]) -> Feed:
        """Values for the small inputs about whose elements the assumptions say something."""
        sizes, feed = self.known.sizes, {}
        assumed = {symbol for pair in assumptions for dim in pair if not isinstance(dim, int) for symbol in dim.symbols}
        with self.sizes.assuming(shapes, assumptions):
            for value, fact in self._facts.items():
                content = fact.content or ()
                if any(not isinstance(dim, int) and dim.symbols & assumed for dim in content):
                    dtype, elements = dtype_of(value.type), []
                    for dim in content:
                        low, high = sizes.bounds(sizes.normal(dim))
                        nearest = min(max(low, 2), high)
                        elements.append(int(min(max(dtype.bounds[0], nearest), dtype.bounds[1])))
                        sizes.learn_equal(dim, elements[-1])
                    feed[self.names[value]] = np.array(elements, dtype.numpy).reshape(fact.static_shape or ())
        return feed

    def _overrides(self) -> Feed:
        """Other values for small inputs that have a default, which a result must not have taken for constants."""
        arrays: dict[str, Array] = self.with_defaults({})
        return {
            name: np.asarray(~array if array.dtype == bool else array + 1, array.dtype)
            for name, array in arrays.items()
            if array.dtype.kind in "bf" or (array.dtype.kind in "iu" and array.size == 1)
        }

    def given(self, source: GivenInputs) -> Feed:
        """The user's inputs, converted to the model's element types."""
        feed = dict(source) if isinstance(source, Mapping) else _read_arrays(source)
        where = "the given inputs" if isinstance(source, Mapping) else f"'{source}'"
        types = {name: value.type for value, name in self.names.items()}
        for name, value in feed.items():
            if name not in types:
                raise CouldNotVerify(f"'{name}' in {where} is no input of the model{suggestion(name, types)}")
            if is_tensor(types[name]) and (dtype := dtype_of(types[name])):
                array = np.asarray(value)
                is_convertible = dtype is DType.STRING or np.can_cast(array.dtype, dtype.numpy, "same_kind")
                feed[name] = array.astype(dtype.numpy, copy=False) if is_convertible else array
        return feed

    def open_sizes(self, feed: Feed) -> dict[str, dict[int, int]]:
        """By input and axis, the sizes in `feed` that the model leaves open."""
        found = {}
        for value, name in self.names.items():
            if isinstance(array := feed.get(name), np.ndarray):
                declared = shape_of(value.type) or [None] * array.ndim
                if sizes := {axis: size for axis, size in enumerate(array.shape) if declared[axis] is None}:
                    found[name] = sizes
        return found


def _analyze_for_modest_inputs(module: ModuleOp, declared_ops: DeclaredOps) -> Analysis:
    """With sizes and integers that are far from overflow, the analysis can follow the arithmetic on them."""
    known = Analysis(model.main_graph(module), model.local_functions(module), declared_ops)
    for argument in main_block(module).args:
        fact = known.fact(argument)
        for element in (*(fact.shape or ()), *(fact.content or ())):
            known.sizes.learn_at_most(-_MODEST, element)
            known.sizes.learn_at_most(element, _MODEST)
    known.visit(main_block(module))
    return known


def _read_arrays(path: AnyPath) -> Feed:
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            return dict(arrays)
    except OSError as error:
        raise UsageError(f"cannot read the inputs: {error.strerror}", file=str(path)) from None
    except (ValueError, EOFError, zipfile.BadZipFile):
        raise UsageError("this is no .npz file of plain arrays; write it with numpy.savez", file=str(path)) from None
