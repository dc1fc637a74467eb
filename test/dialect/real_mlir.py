# REQUIRES: mlir-opt
# RUN: %pytest %s
"""MLIR itself reads what we print, and we read what it makes of that."""

import subprocess

import pytest

from models import contents
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.writing import write_model
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.verifier import verify
from specimens import SPECIMENS


def in_mlirs_order(found):
    """MLIR sorts attributes by name, and with them the opsets."""
    if not isinstance(found, dict):
        return found
    ordered = {key: [*map(in_mlirs_order, items)] if type(items) is list else items for key, items in found.items()}
    return ordered | {key: sorted(ordered[key], key=repr) for key in ("attribute", "opset_import") if key in ordered}


@pytest.mark.parametrize("name", SPECIMENS)
@pytest.mark.parametrize("external, flags", [(True, ["--mlir-print-debuginfo"]), (False, ["--mlir-print-op-generic"])])
def test_through_mlir_opt(tmp_path, name, external, flags):
    model, ours, theirs = SPECIMENS[name](), tmp_path / "ours.mlir", tmp_path / "theirs.mlir"
    write_model(import_model(model), ours, generic=True, external_data=external)
    subprocess.run(["mlir-opt", "--allow-unregistered-dialect", *flags, ours, "-o", theirs], check=True)
    module = read_model(theirs)
    verify(module)
    assert in_mlirs_order(contents(export_model(module))) == in_mlirs_order(contents(model))
