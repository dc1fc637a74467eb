"""Changes to a model's interface. They come before the passes, and a result is checked against their outcome."""

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.model import supported_functions
from onnx_opt.options import Options
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.rewriting.session import PassOptions, Session
from onnx_opt_passes.transforms.annotation import annotate
from onnx_opt_passes.transforms.surgery.cutting import cut, freeze_initializers, require_input_ranks
from onnx_opt_passes.transforms.surgery.pinning import set_dims, set_input_shapes


def operate(module: ModuleOp, options: Options, declared_ops: DeclaredOps) -> None:
    graph = model.main_graph(module)
    if options.freeze_initializers:
        freeze_initializers(graph)
    set_dims(graph, options.set_dims)
    at_cut = {name: shape for name, shape in options.input_shapes.items() if name in options.inputs}
    set_input_shapes(graph, {name: shape for name, shape in options.input_shapes.items() if name not in at_cut})
    if options.inputs or options.outputs:
        if graph in supported_functions(module):
            annotate(
                graph, model.local_functions(module), new_names=True, for_interface=True, declared_ops=declared_ops
            )
        cut(graph, options.inputs, options.outputs)
        set_input_shapes(graph, at_cut)
        require_input_ranks(graph, options.inputs)
    if options.set_dims or options.input_shapes or options.inputs or options.outputs:
        InferShapes(new_names=False).run(module, Session(PassOptions(declared_ops=declared_ops)))
