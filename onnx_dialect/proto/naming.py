"""Choosing the names under which values and nodes are exported."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from xdsl.ir import Block

from onnx_dialect.fast_ir import Value, users_of, walk
from onnx_dialect.labels import input_labels, output_labels, result_name


class UniqueNames:
    """Makes up names that differ from each other and from `reserved`. That is only read once a name is needed."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._reserved = reserved
        self._counts: Counter[str] = Counter()

    @cached_property
    def taken(self) -> set[str]:
        return set(self._reserved)

    def fresh(self, stem: str) -> str:
        name = stem
        while name in self.taken:
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem]}"
        self.taken.add(name)
        return name


class ValueNames(UniqueNames):
    """The names of one function's values. A value keeps its name unless another value in scope already has it."""

    def __init__(self, body: Block, verbatim: bool) -> None:
        super().__init__(_names_in(body))
        self.verbatim = verbatim
        self.of: dict[Value, str] = {}
        self._scopes: list[tuple[Block, dict[str, Value]]] = []
        self._users: dict[Value, set[Block]] = {}

    @contextmanager
    def scope(self, block: Block) -> Iterator[None]:
        self._scopes.append((block, {}))
        yield
        self._scopes.pop()

    def claim(self, value: Value, wanted: str, stem: str) -> str:
        """Name `value` in the innermost graph: `wanted` if that is free, else a variant of `wanted` or `stem`."""
        block, own = self._scopes[-1]
        is_free = bool(wanted) and wanted not in own
        for _, names in self._scopes:
            if is_free and wanted in names:
                is_free = self.verbatim and block not in self._blocks_using(names[wanted])
        name = wanted if is_free else self.fresh(wanted or stem)
        own[name] = value
        return name

    def _blocks_using(self, value: Value) -> set[Block]:
        """The graphs that use the value, directly or in a subgraph."""
        if value not in self._users:
            blocks = self._users[value] = set()
            for user in users_of(value):
                block = user.parent
                while block is not None and block not in blocks:
                    blocks.add(block)
                    block = block.parent_block()
        return self._users[value]


def _names_in(body: Block) -> Iterator[str]:
    blocks = [body]
    for op in walk(body):
        yield from map(result_name, op.results)
        blocks += [region.block for region in op.regions]
    yield from (label.name for block in blocks for label in (*input_labels(block), *output_labels(block)))
