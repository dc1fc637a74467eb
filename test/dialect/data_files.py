# RUN: %pytest %s
"""External data: where it may be, how it is written, and that failures leave earlier files whole."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper, numpy_helper

from models import contents
from onnx_dialect import ops
from onnx_dialect.errors import ModelError
from onnx_dialect.fast_ir import walk
from onnx_dialect.files import writing
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.writing import write_model
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.tensor import Tensor
from specimens import info, model_of

SIZE = 1500
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc and resource limits")


def weighted():
    weights = [numpy_helper.from_array(np.arange(SIZE, dtype=np.float32) + n, f"w{n}") for n in range(3)]
    constant = helper.make_node("Constant", [], ["w2"], value=weights.pop())
    nodes = [constant, helper.make_node("Sum", ["w0", "w1", "w2"], ["y"])]
    return model_of(nodes, outputs=[info("y", [SIZE])], initializers=weights)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def python(code, *arguments):
    prelude = """import sys; from pathlib import Path
from onnx_dialect.files.reading import read_model; from onnx_dialect.files.writing import write_model\n"""
    return subprocess.run([sys.executable, "-c", prelude + code, *arguments], capture_output=True, text=True)


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "model" / "m.onnx"
    path.parent.mkdir()
    onnx.save(weighted(), path, save_as_external_data=True, location="m.onnx.data", convert_attribute=True)
    return path


def test_external_data_is_kept_aligned_and_readable(saved, tmp_path):
    target, ordinary = tmp_path / "out.onnx", tmp_path / "ordinary"
    assert write_model(read_model(saved), target) == [target, tmp_path / "out.onnx.data"]
    for tensor in onnx.load(target, load_external_data=False).graph.initializer:
        assert onnx.external_data_helper.ExternalDataInfo(tensor).offset % 4096 == 0
    ordinary.touch()
    assert (tmp_path / "out.onnx.data").stat().st_mode == ordinary.stat().st_mode
    assert onnxruntime.InferenceSession(target).run(None, {})[0].tolist() == [3 * n + 3 for n in range(SIZE)]


def test_external_data_can_be_taken_in(saved, tmp_path):
    assert write_model(read_model(saved), tmp_path / "out.onnx", external_data=False) == [tmp_path / "out.onnx"]
    assert contents(onnx.load(tmp_path / "out.onnx")) == contents(weighted())


def test_a_model_over_protobufs_limit_gets_external_data(tmp_path, monkeypatch):
    onnx.save(weighted(), tmp_path / "m.onnx")
    module = read_model(tmp_path / "m.onnx")
    assert len(write_model(module, tmp_path / "out.onnx")) == 1
    monkeypatch.setattr(writing, "PROTOBUF_LIMIT", 8 * SIZE)
    assert len(write_model(module, tmp_path / "out.onnx")) == 2
    with pytest.raises(ModelError, match="needs external data"):
        write_model(module, tmp_path / "out.onnx", external_data=False)
    assert contents(onnx.load(tmp_path / "out.onnx")) == contents(weighted())


def test_a_data_file_for_each_tensor(tmp_path):
    onnx.save(weighted(), tmp_path / "m.onnx", save_as_external_data=True, all_tensors_to_one_file=False)
    assert contents(export_model(read_model(tmp_path / "m.onnx"))) == contents(weighted())


def test_a_download_cache_of_links(saved, tmp_path):
    snapshot = tmp_path / "snapshot"
    snapshot.mkdir()
    for index, path in enumerate([*saved.parent.iterdir()]):
        (snapshot / path.name).symlink_to(path.rename(path.with_name(f"blob{index}")))
    blobs = files_in(saved.parent)
    write_model(read_model(snapshot / "m.onnx"), snapshot / "m.onnx")
    assert contents(onnx.load(snapshot / "m.onnx")) == contents(weighted())
    assert files_in(saved.parent) == blobs


@pytest.mark.parametrize("name, external", [("m.onnx", True), ("m.onnx", False), ("m.mlir", True)])
def test_writing_over_the_input_again_and_again(saved, name, external):
    path = saved.with_name(name)
    write_model(read_model(saved), path, external_data=external)
    first, module = files_in(path.parent), read_model(path)
    for _ in range(2):
        write_model(module, path)
        assert files_in(path.parent) == first
    assert contents(export_model(module)) == contents(weighted())


def test_the_data_of_another_model_is_not_overwritten(saved):
    renamed = saved.rename(saved.with_name("original.onnx"))
    with pytest.raises(ModelError, match="holds the weights of"):
        write_model(read_model(renamed), saved)
    assert contents(onnx.load(renamed)) == contents(weighted())


def without_weights(path):
    """The module after a rewrite has replaced every weight, so that no tensor points into the input's files."""
    module = read_model(path)
    for op in walk(module.body.block):
        if isinstance(op, ops.Constant):
            op.properties["value"] = Tensor.from_array(-op.tensor.array())
    return module


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_needs_its_data_even_if_the_result_does_not(saved, link):
    renamed = saved.rename(saved.with_name("original.onnx"))
    if link:
        link(renamed, saved)
    before = files_in(saved.parent)
    with pytest.raises(ModelError, match="holds the weights of 'original"):
        write_model(without_weights(renamed), saved.parent / ".." / "model" / saved.name)
    assert files_in(saved.parent) == before


def test_a_model_is_not_written_over_a_data_file(tmp_path):
    onnx.save(weighted(), tmp_path / "m.onnx", save_as_external_data=True, location="weights")
    with pytest.raises(ModelError, match="holds the weights of"):
        write_model(read_model(tmp_path / "m.onnx"), tmp_path / "weights")


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_other_links_to_the_inputs_files_may_be_replaced(saved, tmp_path, link):
    before = files_in(saved.parent)
    for name in before:
        link(saved.with_name(name), tmp_path / name)
    write_model(without_weights(saved), tmp_path / saved.name)
    assert files_in(saved.parent) == before


@pytest.mark.parametrize("data_mode", [None, 0o644, 0o400])
def test_a_data_file_is_no_more_readable_than_its_model(saved, tmp_path, data_mode):
    target, data = tmp_path / "out.onnx", tmp_path / "out.onnx.data"
    target.touch(0o600)
    if data_mode:
        data.touch(data_mode)
    write_model(read_model(saved), target)
    assert [path.stat().st_mode & 0o777 for path in (target, data)] == [0o600, 0o600 & (data_mode or 0o600)]


@pytest.mark.parametrize("shared", [("m.onnx", "m.onnx.data"), ("m.onnx.data",), ("m.onnx",)])
def test_a_download_cache_with_a_shared_store(saved, tmp_path, shared):
    snapshot = tmp_path / "hub" / "repository" / "snapshots" / "main"
    snapshot.mkdir(parents=True)
    (blobs := snapshot.parents[1] / "blobs").mkdir()
    for index, path in enumerate([*saved.parent.iterdir()]):
        (snapshot / path.name).symlink_to(f"../../blobs/{index}")
        blob = path.rename(blobs / str(index))
        if path.name in shared:
            (folder := tmp_path / "hub" / "blobs" / f"0{index}").mkdir(parents=True)
            blob.symlink_to(blob.rename(folder / "hash"))
    assert contents(export_model(read_model(snapshot / "m.onnx"))) == contents(weighted())
    (snapshot / "m.onnx.data").unlink()
    (snapshot / "m.onnx.data").symlink_to(shutil.copy(blobs / "0", tmp_path / "private"))
    with pytest.raises(ModelError, match="outside the model's folder"):
        read_model(snapshot / "m.onnx")


def test_a_length_of_zero_means_the_tensors_size(saved):
    model = onnx.load(saved, load_external_data=False)
    for tensor in model.graph.initializer:
        next(entry for entry in tensor.external_data if entry.key == "length").value = "0"
    saved.write_bytes(model.SerializeToString())
    assert contents(export_model(read_model(saved))) == contents(weighted())


@linux_only
@pytest.mark.parametrize("suffix", [".onnx", ".mlir"])
def test_a_name_that_is_not_utf8(saved, suffix):
    target = saved.with_name(os.fsdecode(b"\xff") + suffix)
    with pytest.raises(ModelError, match="whose name is UTF-8"):
        write_model(read_model(saved), target)
    write_model(read_model(saved), target, external_data=False)
    assert contents(export_model(read_model(target))) == contents(weighted())


def test_data_that_changes_while_in_use(saved):
    module = read_model(saved)
    os.truncate(f"{saved}.data", 10)
    with pytest.raises(ModelError, match="changed while"):
        export_model(module)


@pytest.mark.parametrize("suffix", [".onnx", ".mlir"])
def test_missing_or_short_data(saved, suffix):
    path, data = write_model(read_model(saved), saved.with_name(f"out{suffix}"))
    os.truncate(data, 7000)
    with pytest.raises(ModelError, match=f"'{data.name}' is too short"):
        read_model(path)
    data.unlink()
    with pytest.raises(ModelError, match=f"'{data.name}' is missing"):
        read_model(path)


@pytest.mark.parametrize("location", ["../outside", "a/../../outside", "{outside}", "{inside}", "link"])
def test_data_outside_the_folder_is_refused(saved, tmp_path, location):
    outside = tmp_path / "outside"
    outside.write_bytes(bytes(12 * SIZE))
    saved.with_name("link").symlink_to(outside)
    location = location.format(outside=outside, inside=f"{saved}.data")
    text, data = write_model(read_model(saved), saved.with_suffix(".mlir"))
    text.write_text(text.read_text().replace(data.name, location))
    model = onnx.load(saved, load_external_data=False)
    model.graph.initializer[0].external_data[0].value = location
    saved.write_bytes(model.SerializeToString())
    for path in (saved, text):
        with pytest.raises(ModelError, match="outside the model's folder"):
            read_model(path)


def test_an_interrupt_changes_nothing(saved, monkeypatch):
    def interrupted(_):
        yield b"some"
        raise KeyboardInterrupt

    before, module = files_in(saved.parent), read_model(saved)
    monkeypatch.setattr(Tensor, "chunks", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_model(module, saved)
    assert files_in(saved.parent) == before


@linux_only
def test_a_full_disk_changes_nothing(saved):
    before = files_in(saved.parent)
    code = """import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
write_model(read_model(Path(sys.argv[1])), Path(sys.argv[1]))"""
    assert "nothing was changed" in python(code, saved).stderr
    assert files_in(saved.parent) == before


@linux_only
def test_a_descriptor_is_written_through_with_its_weights_inline(saved, tmp_path):
    with open(tmp_path / "redirected.mlir", "wb") as stream:
        write_model(read_model(saved), Path(f"/dev/fd/{stream.fileno()}"))
    assert contents(export_model(read_model(tmp_path / "redirected.mlir"))) == contents(weighted())


@linux_only
def test_weights_stay_out_of_memory(tmp_path):
    """Through every way of storing them: external, inside the model, and beside text."""
    tensor = onnx.TensorProto(name="w", data_type=1, dims=[1 << 25], data_location=onnx.TensorProto.EXTERNAL)
    tensor.external_data.add(key="location", value="weights")
    (tmp_path / "a.onnx").write_bytes(model_of(initializers=[tensor]).SerializeToString())
    (tmp_path / "weights").write_bytes(b"no splat")
    os.truncate(tmp_path / "weights", 1 << 27)
    code = """
def peak(): return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
folder, before = Path(sys.argv[1]), peak()
write_model(read_model(folder / "a.onnx"), folder / "b.onnx", external_data=False)
write_model(read_model(folder / "b.onnx"), folder / "c.mlir")
write_model(read_model(folder / "c.mlir"), folder / "d.onnx", external_data=True)
print(peak() - before)"""
    assert int(python(code, tmp_path).stdout) < 32 << 10
    assert (tmp_path / "d.onnx.data").stat().st_size == 1 << 27
    for path in tmp_path.iterdir():
        path.unlink()
