"""Importing xDSL sooner.

It defines some 250 dataclasses. Python compiles the source of each generated method on the spot, although few are ever
called, and makes up a docstring from the signature. Putting that off takes private functions of `dataclasses`, so the
API, whose process is not ours, goes without. A Python that lacks them is slower to start, and no more.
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


def _without_docstring(process: Callable[..., type], cls: type, *arguments: Any, **keywords: Any) -> type:
    cls.__doc__ = cls.__doc__ or cls.__name__
    return process(cls, *arguments, **keywords)


_WRAPPERS: dict[str, Callable[..., Any]] = {"_create_fn": _DeferredMethod, "_process_class": _without_docstring}


@contextmanager
def deferred_dataclass_methods() -> Iterator[None]:
    originals = {name: function for name, function in vars(dataclasses).items() if name in _WRAPPERS}
    vars(dataclasses).update({name: partial(_WRAPPERS[name], function) for name, function in originals.items()})
    try:
        yield
    finally:
        vars(dataclasses).update(originals)
