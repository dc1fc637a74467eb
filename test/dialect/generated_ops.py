# RUN: %pytest %s
"""The generated classes are up to date, and cover every op in every opset."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from onnx import defs

from onnx_dialect import ops

GENERATOR = Path(__file__).parents[2] / "tools" / "generate_ops.py"

pytestmark = pytest.mark.skipif(
    not (version("onnx").startswith("1.24.") and version("onnxruntime").startswith("1.32.")),
    reason="the files come from onnx 1.24 and onnxruntime 1.32",
)


def test_files_are_up_to_date():
    subprocess.run([sys.executable, GENERATOR, "--check"], check=True)


def test_each_op_has_a_class_exactly_where_it_has_a_schema():
    for domain, name in {(each.domain, each.name) for each in defs.get_all_schemas() if each.domain in ops.OPSETS}:
        for opset in ops.OPSETS[domain]:
            assert (ops.class_for(domain, name, opset) is not None) == defs.has(name, opset, domain), (name, opset)


def test_no_accessor_hides_what_every_op_has():
    for cls in ops.NODE_CLASSES:
        accessors = {name for name, value in vars(cls).items() if type(value).__module__ == "onnx_dialect.operation"}
        assert accessors.isdisjoint({*dir(ops.Node), *ops.Node.__dataclass_fields__}), cls
