"""Every op class, and the lookup from an ONNX node to its class."""

from functools import cache

from onnx_dialect.generated import ops as _generated
from onnx_dialect.generated.ops import *  # noqa: F403
from onnx_dialect.operation import Node as Node
from onnx_dialect.structure import Constant as Constant
from onnx_dialect.structure import Custom as Custom
from onnx_dialect.structure import EntryPoint as EntryPoint
from onnx_dialect.structure import NoValue as NoValue
from onnx_dialect.structure import Return as Return
from onnx_dialect.structure import Terminator as Terminator
from onnx_dialect.structure import Yield as Yield

NODE_CLASSES: list[type[Node]] = [
    Constant,
    *(cls for cls in vars(_generated).values() if isinstance(cls, type) and cls.__module__ == _generated.__name__),
]

FAMILIES: dict[str, list[type[Node]]] = {}
"""The classes of each op type. No two standard domains share one."""
for _cls in NODE_CLASSES:
    FAMILIES.setdefault(_cls.op_type, []).append(_cls)


@cache
def class_for(domain: str, op_type: str, opset: int | None) -> type[Node] | None:
    """The class that spells an op in an opset; `None` if the dialect knows no such op there."""
    return next((cls for cls in FAMILIES.get(op_type, ()) if cls.domain == domain and opset in cls.versions), None)
