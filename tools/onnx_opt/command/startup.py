"""Importing xDSL in two thirds of the time.

It defines some 250 dataclasses, and Python compiles the source of each generated method on the spot. Few are ever
called, so the command compiles them on first use. That takes a private function of `dataclasses`, which is why the
API, whose process is not ours, goes without. From Python 3.13 on there is no such function, and this does nothing.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any


class _DeferredMethod:
    """Stands in a class until it is looked up, and then gives its place to the real method."""

    def __init__(self, create: Callable[..., Any], name: str, *arguments: Any, **keywords: Any) -> None:
        self.__name__ = name
        self._create = partial(create, name, *arguments, **keywords)

    @cached_property
    def _method(self) -> Any:
        return self._create()

    def __get__(self, instance: object, owner: type) -> Any:
        for cls in owner.__mro__:
            if vars(cls).get(self.__name__) is self:
                self._method.__qualname__ = f"{cls.__qualname__}.{self.__name__}"
                setattr(cls, self.__name__, self._method)
        return self._method.__get__(instance, owner)

    def __call__(self, instance: object) -> Any:
        """For `__repr__`, which gets wrapped rather than put into the class."""
        return self._method(instance)


@contextmanager
def deferred_dataclass_methods() -> Iterator[None]:
    create = vars(dataclasses).get("_create_fn")
    if create:
        vars(dataclasses)["_create_fn"] = partial(_DeferredMethod, create)
    try:
        yield
    finally:
        if create:
            vars(dataclasses)["_create_fn"] = create
