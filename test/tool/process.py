# RUN: %pytest %s
"""The command as a process: what it imports, its terminal, its signals and its exit codes."""

import io
import json
import os
import pty
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import onnx
import pytest

from models import parse
from onnx_opt import UsageError
from onnx_opt.command import progress
from onnx_opt.command.arguments import PLAIN_PASSES, _parser, parse_arguments
from onnx_opt.command.help import HELP
from onnx_opt.command.running import run
from onnx_opt_passes.passes import PASSES
from onnx_opt_passes.targets.registry import TARGETS

EXAMPLE = Path(__file__).parents[2] / "examples" / "attention.onnxtxt"


def command(*arguments, **options):
    return subprocess.run(["onnx-opt", *map(str, arguments)], capture_output=True, text=True, **options)


def imported(*arguments):
    lines = command(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


def on_terminal(*arguments):
    ours, theirs = pty.openpty()
    subprocess.run(
        ["onnx-opt", *map(str, arguments)],
        stderr=theirs,
        env=os.environ | {"COLUMNS": "80", "NO_COLOR": "1", "TERM": "dumb"},
        check=True,
    )
    os.write(theirs, b"end")
    text = b""
    while not text.endswith(b"end"):
        text += os.read(ours, 1 << 16)
    return text[:-3].decode()


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_imports_nothing_heavy(flag):
    modules = imported(flag)
    assert "argparse" in modules
    assert not modules & {"onnx", "numpy", "xdsl"}


def test_a_run_imports_only_what_it_uses(tmp_path):
    modules = imported("-O", EXAMPLE, "-o", tmp_path / "m.onnx")
    assert "onnx" in modules
    assert not modules & {"rich", "onnxruntime", "onnx.reference", "onnx_dialect.text.parser", "onnx_opt.surgery"}


def test_only_a_run_that_applies_rules_imports_them(tmp_path):
    assert "onnx_opt_passes.rules.matching.layers" in imported("-O", EXAMPLE, "-o", tmp_path / "m.onnx")
    assert "onnx_opt_passes.rules.matching.layers" not in imported("--cse", EXAMPLE, "-o", tmp_path / "m.onnx")


def test_every_pass_has_a_flag():
    assert {cls().flag for cls in PASSES} == {*PLAIN_PASSES, "optimize", "discardable-attrs"}


def test_help_names_every_flag_and_target_on_two_screens():
    assert command("--help").stdout == HELP
    assert {*re.findall(r"(?<![\w-])--?[a-zA-Z][\w-]*", HELP)} == {*_parser()._option_string_actions}
    assert TARGETS.keys() <= {*re.findall(r"\w+", HELP)}
    assert len(HELP.splitlines()) <= 60
    assert max(map(len, HELP.splitlines())) <= 80


def test_the_summary_is_for_terminals(tmp_path):
    arguments = "-O", EXAMPLE, "-o", tmp_path / "m.onnx"
    summary = on_terminal(*arguments)
    assert "float[batch, seq, 4]" in summary and "all nodes" in summary and "fired" not in summary
    assert max(map(len, summary.splitlines())) <= 80
    assert on_terminal(*arguments, "--quiet") == ""
    assert command(*arguments).stderr == ""


def test_progress_appears_late_and_leaves_nothing(monkeypatch):
    class Terminal(io.StringIO):
        fileno = staticmethod(lambda: pty.openpty()[1])

    with progress.Progress(quick := Terminal()) as line:
        line.update("reading")
    assert quick.getvalue() == ""
    monkeypatch.setattr(progress, "_DELAY_SECONDS", 0.01)
    with progress.Progress(slow := Terminal()) as line:
        line.update("optimize")
        while "optimize" not in slow.getvalue():
            time.sleep(0.01)
    assert slow.getvalue().endswith("\r\x1b[K")


def test_report_and_remarks(tmp_path):
    model = parse("""g (float[1] x, float[1] w = {2}) => (float[64,64] y, float[1] z) <int64[2] s = {64, 64}> {
        c = ConstantOfShape(s)  y = Concat<axis = 0>(c)  n = Neg(w)  u = local.Unknown(n)  z = Add(x, u) }""")
    onnx.save(model, source := tmp_path / "m.onnx")
    done = command("-O", "--remarks", f"--report={tmp_path}/r.json", source, "-o", tmp_path / "o.onnx")
    for remark in (
        "--fold-limit=1024",
        "initializer 'w' is also an input",
        "shape knowledge ends",
        "--freeze-initializers",
    ):
        assert remark in done.stderr
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["before"]["nodes"], report["after"]["nodes"]) == (5, 4)
    assert report["before"]["bytes"] == source.stat().st_size
    assert report["rewrites"] == {"drop_single_operand": 1}
    assert report["after"]["inputs"] == [{"name": "x", "type": "float[1]"}]
    assert "ConstantOfShape" not in command("--constant-fold", "--fold-limit=16K", source).stdout


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(["onnx-opt", EXAMPLE], stdout=writing, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_ends_quietly_and_keeps_the_old_output(tmp_path, number):
    rules = f"""import os, time, onnx_opt
@onnx_opt.rewrite
def interrupt(op: onnx_opt.ops.Softmax, b):
    os.kill(os.getpid(), {int(number)})
    time.sleep(60)
"""
    (tmp_path / "rules.py").write_text(rules)
    (tmp_path / "m.onnx").write_text("old")
    arguments = "-O", "--load=rules.py", EXAMPLE, "-o", "m.onnx"
    done = command(*arguments, cwd=tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    assert (done.returncode, done.stderr) == (128 + number, "")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"m.onnx": "old", "rules.py": rules}


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["missing.onnx"], 1, "missing.onnx: error: cannot read the file"),
        ([EXAMPLE, "-o", "m.pt"], 1, "names no format"),
        ([EXAMPLE, "-o", "no/such/m.onnx"], 1, "cannot write the file"),
        ([EXAMPLE, "--fold-limit=lots"], 2, "expected a number of bytes"),
        ([EXAMPLE, "--rewrite-limit=-1"], 2, "must not be negative"),
        ([EXAMPLE, "--load=missing.py"], 2, "missing.py: error: cannot read the rules"),
        ([EXAMPLE, "--elide-constants", "-o", "m.onnx"], 2, "only applies to MLIR"),
    ],
)
def test_errors_are_one_line(tmp_path, arguments, code, message):
    done = command(*arguments, cwd=tmp_path)
    assert done.returncode == code
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
    assert not [*tmp_path.iterdir()]


def shell(line, folder):
    return subprocess.run(["sh", "-c", line], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        (f"onnx-opt {EXAMPLE} >&-", 1, "onnx-opt: error: stdin or stdout is closed\n"),
        ("onnx-opt <&-", 1, "onnx-opt: error: stdin or stdout is closed\n"),
        (f"onnx-opt {EXAMPLE} --timing -o m.onnx <&- >&- 2>&- && test -s m.onnx", 0, ""),
    ],
)
def test_closed_streams(tmp_path, line, code, message):
    done = shell(line, tmp_path)
    assert (done.returncode, done.stderr) == (code, message)


@pytest.mark.parametrize("redirection", [">", ">>"])
def test_dev_stdout_continues_the_file_behind_it(tmp_path, redirection):
    shell(
        f"(echo first; onnx-opt {EXAMPLE} -o /dev/stdout --report=/dev/stderr; echo last) {redirection} log", tmp_path
    )
    text = (tmp_path / "log").read_text()
    assert text.startswith("first\nbuiltin.module") and text.endswith("}\nlast\n")


@pytest.mark.parametrize("report", ["{}/m.onnx", "link", "weights", "./o.onnx", "o.onnx.data", "rules.py"])
def test_a_report_replaces_no_other_file(tmp_path, monkeypatch, report):
    model = parse("g () => (float[2] w) {}")
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones(2, np.float32), "w"))
    monkeypatch.chdir(tmp_path)
    onnx.save(model, "m.onnx", save_as_external_data=True, location="weights", size_threshold=0)
    Path("link").symlink_to("m.onnx")
    Path("rules.py").write_text("@rewrite\ndef nothing(op: Relu, b): pass")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(UsageError, match="the report would replace"):
        run(parse_arguments(["m.onnx", "--load=rules.py", "-o", "o.onnx", "--report", report.format(tmp_path)]))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_control_characters_in_names_are_escaped(tmp_path):
    name = "x\x1b[2J\x9b\r\u202e\n"
    model = parse("g (float[N] x) => (float[N] y) { u = local.Unknown(x)  y = Neg(u) }")
    model.graph.input[0].name = model.graph.node[0].input[0] = model.graph.node[0].name = name
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = name
    onnx.save(model, path := tmp_path / "m.onnx")
    done = command(path, "--stats", "--remarks", "--report=/dev/stderr")
    model.graph.input[0].name = "other"
    onnx.save(model, path)
    error = command(path).stderr
    assert error.count("\n") == 1 and r"'x\x1b[2J\x9b\r\u202e\n'" in error
    assert "remark:" in done.stderr and (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_runs_as_a_module():
    assert "onnx-opt" in subprocess.check_output([sys.executable, "-m", "onnx_opt", "--version"], text=True)
