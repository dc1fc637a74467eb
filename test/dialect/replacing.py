# RUN: %pytest %s
"""Whichever step of writing fails or is the last, the model's name holds a whole old or a whole new model."""

import errno
import itertools
import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnx
import pytest

from onnx_dialect.errors import ModelError
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.writing import write_model
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.proto.importer import import_model
from specimens import info, model_of

STEPS = ("open", "chmod", "fsync", "replace", "unlink")


def version(number):
    """A model whose graph and weights both tell its number."""
    weight = onnx.numpy_helper.from_array(np.arange(500, dtype=np.float32) + number, f"w{number}")
    return import_model(model_of([], outputs=[info(weight.name, [500])], initializers=[weight]))


def version_at(path):
    (weight,) = (onnx.load(path) if path.suffix == ".onnx" else export_model(read_model(path))).graph.initializer
    number = int(weight.name[1:])
    assert onnx.numpy_helper.to_array(weight).tolist() == [*range(number, number + 500)]
    return number


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture(params=[(".onnx", True), (".onnx", False), (".mlir", True), (".onnxtxt", True)], ids=str)
def fresh(request, tmp_path):
    """Makes a new folder that holds the old model, with or without a data file."""
    suffix, has_data = request.param
    counter = itertools.count()

    def make():
        (folder := tmp_path / str(next(counter))).mkdir()
        return write_model(version(1), folder / f"m{suffix}", external_data=has_data)[0]

    return make


def write_new(path, before_step):
    with pytest.MonkeyPatch.context() as patch:
        for name in STEPS:

            def step(*arguments, name=name, real=getattr(os, name), **keywords):  # noqa: B008
                before_step(name, *arguments)
                return real(*arguments, **keywords)

            patch.setattr(os, name, step)
        write_model(version(2), path, external_data=True)


def test_a_kill_before_any_step(fresh, tmp_path):
    """A killed process cleans nothing up, so it leaves the folder as it is at that moment."""
    path, moments = fresh(), []

    def look(*_):
        moments.append(folder := tmp_path / f"moment{len(moments)}")
        folder.mkdir()
        for each in path.parent.iterdir():
            assert each.stat().st_nlink == 1
            shutil.copyfile(each, folder / each.name)

    write_new(path, look)
    versions = [version_at(folder / path.name) for folder in moments]
    assert versions == sorted(versions) and {*versions} == {1, 2}
    assert version_at(path) == 2 and names_in(path.parent) == [path.name, f"{path.name}.data"]


@pytest.mark.parametrize("keeps_failing", [False, True])
def test_a_failure_of_any_step(fresh, keeps_failing):
    for failing in itertools.count():
        path, steps = fresh(), []
        before = names_in(path.parent)

        def fail(name, *_, steps=steps, failing=failing):
            steps.append(name)
            if len(steps) == failing + 1 or (keeps_failing and len(steps) > failing):
                raise OSError(errno.EIO, "Input/output error")

        try:
            write_new(path, fail)
        except ModelError as error:
            is_unchanged = "nothing was changed" in error.message
            assert version_at(path) == (1 if is_unchanged else 2)
            assert keeps_failing or not is_unchanged or names_in(path.parent) == before
        else:
            assert version_at(path) == 2
        if len(steps) <= failing:
            break
    assert failing > 8


def test_each_rename_reaches_the_disk_after_its_file_and_before_the_next_change(fresh):
    synced, unsynced_renames = set(), []

    def record(name, target, *_):
        if name == "fsync":
            synced.add((os.fstat(target).st_ino, os.fstat(target).st_size))
            if stat.S_ISDIR(os.fstat(target).st_mode):
                unsynced_renames.clear()
        elif name in ("replace", "unlink"):
            assert not unsynced_renames
            if name == "replace":
                synced.remove((os.stat(target).st_ino, os.stat(target).st_size))
                unsynced_renames.append(target)

    write_new(fresh(), record)
    assert synced and not unsynced_renames


@pytest.mark.skipif(sys.platform != "linux", reason="uses /proc")
def test_no_file_is_open_when_it_is_renamed_or_replaced(fresh, monkeypatch):
    path, real, renamed = fresh(), os.replace, []

    def replace(source, destination):
        for descriptor in Path("/proc/self/fd").iterdir():
            with suppress(FileNotFoundError):
                assert descriptor.readlink().parent != path.parent
        renamed.append(real(source, destination))

    module = read_model(path)
    monkeypatch.setattr(os, "replace", replace)
    write_model(module, path, external_data=True)
    assert renamed and export_model(module).graph.initializer == export_model(version(1)).graph.initializer
