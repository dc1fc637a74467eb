"""The dialect as xDSL registers it."""

from xdsl.context import Context
from xdsl.dialects.builtin import Builtin
from xdsl.dialects.func import Func
from xdsl.ir import Dialect

from onnx_dialect import ops, types
from onnx_dialect.attributes import AttributeRef, SparseTensor
from onnx_dialect.literal_parsing import External
from onnx_dialect.residue import Residue

ONNX = Dialect(
    "onnx",
    [*ops.NODE_CLASSES, ops.Custom, ops.EntryPoint, ops.NoValue, ops.Return, ops.Yield],
    [*types.CONTAINERS, types.StringType, types.UnknownType, AttributeRef, External, Residue, SparseTensor],
)


def new_context(allow_unregistered: bool = False) -> Context:
    context = Context(allow_unregistered=allow_unregistered)
    for dialect in (Builtin, Func, ONNX):
        context.load_dialect(dialect)
    return context
