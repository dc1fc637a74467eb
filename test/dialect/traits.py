# RUN: %pytest %s
"""Every op is described in the one table."""

from collections import Counter

from xdsl.traits import MemoryEffect

from onnx_dialect import ops
from onnx_dialect.op_table import ROWS


def test_every_op_states_its_effects():
    assert [cls.__name__ for cls in ops.NODE_CLASSES if not cls.has_trait(MemoryEffect)] == []


def test_each_op_is_in_exactly_one_row():
    listed = Counter(name for _, names in ROWS for name in names.split())
    own = [cls.__name__ for cls in ops.NODE_CLASSES if cls.__base__ is ops.Node and cls is not ops.Constant]
    assert listed == Counter(own)


def test_an_op_of_a_later_release_has_unknown_effects():
    class Newcomer(ops.Node):
        name = "onnx.Newcomer"

    assert not Newcomer.has_trait(MemoryEffect)
