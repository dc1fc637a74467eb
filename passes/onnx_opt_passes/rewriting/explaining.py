"""Finding the line at which a rule gave up, for `--explain`. Rules need no code for it: Python's tracer watches."""

from __future__ import annotations

import linecache
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

_GIVES_NO_REASON = re.compile(r"(return( None| False)?|continue|break|pass|for .*|case _:|[)\]]+:?)(\s*#.*)?")


@dataclass
class _Call:
    """Follows one call of the rule, or of a helper of the rule."""

    caller: _Call | None
    place: str = ""
    """The last line that decided something."""
    failed_helper: str = ""
    """Where a helper that this line called gave up in turn."""

    def __call__(self, frame: FrameType, event: str, argument: Any) -> _Call:
        if event == "line":
            path, number = frame.f_code.co_filename, frame.f_lineno
            text = linecache.getline(path, number).strip()
            if not self.place or not _GIVES_NO_REASON.fullmatch(text):
                self.place, self.failed_helper = f"{Path(path).name}:{number}" + (text and f" `{text}`"), ""
        elif event == "return" and self.caller and (argument is None or argument is False):
            self.caller.failed_helper = self.failed_helper or self.place
        return self


class LineTracer:
    """While it is entered, follows the calls of `function` and of the helpers in its folder."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._code = function.__code__
        self._folder = Path(self._code.co_filename).parent
        self._root = _Call(None)

    def __enter__(self) -> None:
        self._previous = sys.gettrace()
        sys.settrace(self._on_call)

    def __exit__(self, *exception: object) -> None:
        sys.settrace(self._previous)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> _Call | None:
        if frame.f_code is self._code:
            return self._root
        caller = frame.f_back and frame.f_back.f_trace
        is_function = not frame.f_code.co_name.startswith("<")
        if isinstance(caller, _Call) and is_function and Path(frame.f_code.co_filename).is_relative_to(self._folder):
            return _Call(caller)
        return None

    def where(self) -> str:
        root = self._root
        return f"at {root.place}" + (f", after {root.failed_helper}" if root.failed_helper else "")
