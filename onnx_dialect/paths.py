"""What a path stands for, under any of its spellings."""

from __future__ import annotations

import os
from pathlib import Path

_MAX_LINKS = 40


def link_chain(path: Path) -> list[Path]:
    """`path`, then each path that its symbolic links lead through. The folder of each is resolved."""
    chain: list[Path] = []
    while len(chain) <= _MAX_LINKS:
        chain.append(path := Path(os.path.realpath(path.parent), path.name))
        if not os.path.islink(path):
            break
        path = path.parent / path.readlink()
    return chain


def is_same_file(first: Path, second: Path) -> bool:
    """Whether both lead to one file, or would once it is created."""
    if os.path.exists(first) and os.path.exists(second):
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


def is_replaced_by(path: Path, destination: Path) -> bool:
    """Whether `path` would lead to other contents after a file is renamed to `destination`.

    That takes more than being the same file: a rename over another link to the file leaves `path` as it was.
    """
    return os.path.lexists(destination) and any(
        step.name.casefold() == destination.name.casefold()
        and os.path.lexists(step)
        and os.path.samestat(step.lstat(), destination.lstat())
        and step.parent.samefile(destination.parent)
        for step in link_chain(path)
    )


def descriptor_behind(path: Path) -> int | None:
    """The open descriptor that a path such as /dev/stdout stands for."""
    folder = Path(os.path.realpath("/dev/fd"))
    return next((int(step.name) for step in link_chain(path) if step.parent == folder and step.name.isdecimal()), None)


def is_stream(path: Path) -> bool:
    """Whether `path` can only be written through, like a pipe or a device, and cannot be replaced."""
    return descriptor_behind(path) is not None or (path.exists() and not path.is_file())
