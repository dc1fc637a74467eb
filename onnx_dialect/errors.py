"""The exceptions that reach users."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Position:
    """A place in a text file; both numbers count from 1."""

    line: int
    column: int


class Error(Exception):
    """The base of everything that onnx-opt raises on purpose."""

    def __init__(self, message: str, *, file: str | None = None, position: Position | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.position = position

    @property
    def place(self) -> str:
        line_and_column = [self.position.line, self.position.column] if self.position else []
        return ":".join(str(part) for part in (self.file, *line_and_column) if part)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class ModelError(Error):
    """A model cannot be read, is malformed, or cannot be written."""


class UsageError(Error):
    """An option is unknown, or does not fit the model."""


def suggestion(word: str, known: Iterable[str], count: int = 1) -> str:
    """A sentence ending that offers the known words nearest to a mistyped one; empty if none is near."""
    by_folded = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower(), by_folded, count)
    return f"; did you mean {' or '.join(repr(by_folded[name]) for name in nearest)}?" if nearest else ""
