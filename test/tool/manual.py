# RUN: %pytest %s
"""Every use of onnx-opt that the README and the manual show is run, page by page and in order.

A command must succeed, unless the page shows an error. The lines shown under it must be printed, with any numbers.
"""

import re
import shutil
import subprocess
from pathlib import Path

import onnx
import pytest

import onnx_opt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$|^\n((?:    [^\n]*\n)+)", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:onnx-opt|xdsl-opt|cat|cd) (?!\[passes\])")


def examples_on(page):
    """Each is a language, its source, and the lines that it is shown to print."""
    for language, fenced, indented in BLOCK.findall(page.read_text()):
        if language == "python" or (language == "mlir" and fenced.startswith("func.func")):
            yield language, fenced, []
        elif language == "console":
            for step in re.split(r"^\$ ", fenced, flags=re.MULTILINE)[1:]:
                command, *printed = step.splitlines()
                if COMMAND.match(command):
                    yield "sh", command, printed
        else:
            lines = map(str.strip, (fenced or indented).splitlines())
            yield from (("sh", line, []) for line in lines if COMMAND.match(line))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The examples, and a model under each name that the manual uses for the reader's own."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for name in ("model.onnx", "big.onnx", "m.mlir"):
        onnx_opt.optimize("examples/attention.onnxtxt", passes=[], output=name)
    return tmp_path


def without_numbers(line):
    return " ".join(re.sub(r"[-+]?\d[\d,.]*(e[-+]?\d+)?", "N", line).split())


def run_command(command, shown):
    result = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert bool(result.returncode) == any("error:" in line for line in shown), f"{command}\n{result.stdout}"
    printed = {*map(without_numbers, result.stdout.splitlines())}
    missing = [line for line in shown if line.strip() not in ("", "...") and without_numbers(line) not in printed]
    assert not missing, f"{command}\n{result.stdout}"


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples_on(page))], ids=lambda page: page.name)
def test_examples(page, folder, monkeypatch):
    names = {"model": onnx.load("model.onnx")}
    for language, source, shown in examples_on(page):
        if language == "python":
            exec(source, names)
        elif language == "mlir":
            (folder / "shown.mlir").write_text(source)
            onnx.checker.check_model(onnx_opt.optimize(folder / "shown.mlir"), full_check=True)
        elif source.startswith("cd "):
            monkeypatch.chdir(source.removeprefix("cd "))
        else:
            run_command(source, shown)
