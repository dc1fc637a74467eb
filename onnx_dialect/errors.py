"""The exceptions that reach users."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""What a terminal would act on or cannot show: controls, line breaks, changes of direction, and undecodable bytes."""


def printable(line: str) -> str:
    """The line with its control characters escaped. Names in a model or on the command line may hold any."""
    return CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], line)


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

    def lines(self, prefix: str) -> list[str]:
        """The message after `prefix`, safe to print on a terminal."""
        text = prefix + self.message
        # These two are always one line long, so a line break in them is part of a name.
        return [*map(printable, [text] if isinstance(self, ModelError | UsageError) else text.split("\n"))]

    def __str__(self) -> str:
        return "\n".join(self.lines(f"{self.place}: " if self.place else ""))


class ModelError(Error):
    """A model cannot be read, is malformed, or cannot be written."""


class UsageError(Error):
    """An option is unknown, or does not fit the model."""


def suggestion(word: str, known: Iterable[str], count: int = 1) -> str:
    """The end of a message that suggests the known words nearest to a mistyped one. It is empty if none is near."""
    by_folded = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower(), by_folded, count)
    return f"; did you mean {' or '.join(repr(by_folded[name]) for name in nearest)}?" if nearest else ""
