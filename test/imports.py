# RUN: %pytest %s
"""No module imports itself by way of others, also not under TYPE_CHECKING or inside a function."""

from graphlib import TopologicalSorter

import grimp

PACKAGES = ("onnx_dialect", "onnx_opt", "onnx_opt_passes")


def test_there_is_no_import_circle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) > 100
