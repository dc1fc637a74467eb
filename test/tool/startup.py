# RUN: %pytest %s
"""Dataclasses whose methods are compiled on first use behave as any others."""

import dataclasses
import inspect

import pytest

from onnx_opt.command.startup import deferred_dataclass_methods


@pytest.fixture
def classes():
    with deferred_dataclass_methods():

        @dataclasses.dataclass(frozen=True, order=True)
        class Point:
            x: int
            tags: tuple = dataclasses.field(default_factory=tuple)

        class Corner(Point):
            def __init__(self):
                super().__init__(0)

    return Point, Corner


def test_the_methods_work(classes):
    point, _ = classes
    assert point(1) == point(x=1, tags=()) != point(2) > point(1)
    assert len({point(1), point(1), point(2)}) == 2
    assert repr(point(1)).endswith("Point(x=1, tags=())")
    with pytest.raises(dataclasses.FrozenInstanceError):
        point(1).x = 2


def test_a_subclass_may_be_the_first_to_use_them(classes):
    point, corner = classes
    assert corner().x == 0
    assert inspect.isfunction(vars(point)["__init__"])
    assert [*inspect.signature(point).parameters] == ["x", "tags"]


@pytest.mark.skipif(not hasattr(dataclasses, "_create_fn"), reason="this Python compiles a class's methods at once")
def test_only_classes_inside_the_block_wait(classes):
    later = dataclasses.make_dataclass("Later", ["x"])
    assert not inspect.isfunction(vars(classes[0])["__eq__"])
    assert inspect.isfunction(vars(later)["__eq__"])
