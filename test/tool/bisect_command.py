# RUN: %pytest %s
"""`--bisect`, and how a user's command is run."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import onnx
import pytest

import onnx_opt
from models import parse
from onnx_opt.causes import trials
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.running import run

EXAMPLE = Path(__file__).parents[2] / "examples" / "attention.onnxtxt"
TWO_NEGATIONS = parse("g (float[2] x) => (float[2] y) { a = Neg(x) b = Neg(a) unused = Exp(x) y = Relu(b) }")


def lacks(op_type):
    return lambda path: op_type not in [node.op_type for node in onnx.load(path).graph.node]


def command(*words):
    return run(parse_arguments([*map(str, words)]))


@pytest.fixture
def script(tmp_path):
    """Makes a command of some lines of shell, in which `$1` is the model."""

    def make(text):
        (path := tmp_path / "a script").write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return f"'{path}' {{}}"

    return make


def test_the_rewrite_is_the_first_after_which_it_fails():
    cause = onnx_opt.bisect(TWO_NEGATIONS, lacks("Neg"))
    assert cause.skip == [cause.step] and "'b'" in cause.node
    for limit, remains in (cause.rewrite - 1, True), (cause.rewrite, False):
        result = onnx_opt.optimize(TWO_NEGATIONS, rewrite_limit=limit)
        assert ("Neg" in [node.op_type for node in result.graph.node]) == remains


def test_all_rules_that_cause_it_are_skipped_and_no_others(tmp_path):
    skips = onnx_opt.bisect(EXAMPLE, lacks("Expand")).skip
    assert len(skips) > 1
    for left_out in (None, *skips):
        onnx_opt.optimize(EXAMPLE, output=tmp_path / "m.onnx", skip=[each for each in skips if each != left_out])
        assert lacks("Expand")(tmp_path / "m.onnx") == bool(left_out)


@pytest.mark.parametrize(
    ("step", "fails", "settings"),
    [
        ("dce", lacks("Exp"), {}),
        ("infer-shapes", lambda path: onnx.load(path).graph.value_info, {"passes": ["cse", "infer-shapes"]}),
        ("convert", lambda path: onnx.load(path).opset_import[0].version == 13, {"opset": 13}),
        ("float16", lambda path: not lacks("Cast")(path), {"float16": True}),
        ("surgery", lacks("Relu"), {"outputs": ["a"]}),
    ],
)
def test_a_step_that_is_no_rule(step, fails, settings):
    cause = onnx_opt.bisect(TWO_NEGATIONS, fails, **settings)
    assert (cause.step, cause.rewrite, cause.skip) == (step, None, [])
    assert "--skip cannot avoid it" in str(cause)


def test_a_skip_that_does_not_help_is_not_suggested():
    def fails(path):
        opset = onnx.load(path).opset_import[0].version
        return lacks("Neg")(path) or opset == 13

    cause = onnx_opt.bisect(TWO_NEGATIONS, fails, opset=13)  # Before it lowers an opset, the conversion optimizes.
    assert cause.rewrite and not cause.skip
    assert "the conversion" in str(cause) and "avoids it" not in str(cause)


def test_a_command_that_only_takes_the_converted_model():
    def fails(path):
        return onnx.load(path).opset_import[0].version != 13 or lacks("Neg")(path)

    assert onnx_opt.bisect(TWO_NEGATIONS, fails, opset=13).skip == onnx_opt.bisect(TWO_NEGATIONS, lacks("Neg")).skip


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("false {}", "already fails on the input.*exits with status 1"),
        ("true {}", "does not fail on the result"),
        ("true", r"needs \{\}"),
        ("", r"needs \{\}"),
        ("no-such-program {}", "no such program"),
        ("true '{}", "no closing quotation"),
        ("true {} | false", "not run by a shell"),
        (3, "expected a command or a function"),
    ],
)
def test_a_useless_command(test, message):
    with pytest.raises(onnx_opt.UsageError, match=message):
        onnx_opt.bisect(TWO_NEGATIONS, test)


@pytest.mark.parametrize("flag", ["--command-timeout=0", "--command-timeout=nan", "--reduce-match=", "--reduce=x {}"])
def test_a_bad_flag(flag):
    with pytest.raises(onnx_opt.UsageError):
        command(EXAMPLE, "--bisect=grep -q Expand {}", flag)


def test_the_flags_need_a_command():
    with pytest.raises(onnx_opt.UsageError, match="only applies to --reduce"):
        command(EXAMPLE, "--reduce-match=x")


def test_the_command_line(tmp_path, capsys):
    output, report = tmp_path / "out.onnx", tmp_path / "report.json"
    assert command(EXAMPLE, "--bisect=grep -q Expand {}", "-o", output, "--report", report) == 0
    printed = capsys.readouterr()
    assert f"--skip={','.join(json.loads(report.read_text())['skip'])} avoids it" in printed.out
    assert "bisecting" in printed.err
    assert not lacks("Expand")(output)


def test_the_path_is_one_word_and_its_folder_goes(tmp_path, monkeypatch, script):
    (folder := tmp_path / "a $(b) 'c; {}").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    test = script('model="${1#--model=}"; touch "$model.engine"; grep -q Neg "$model"').replace("{}", "--model={}")
    assert onnx_opt.bisect(TWO_NEGATIONS, test).skip
    assert not [*folder.iterdir()]


def test_stdin_is_empty_and_any_output_is_harmless(script, capsys):
    noise = r"cat; head -c 3000000 /dev/zero | tr '\0' '\377'; printf '\n\033[2Jbad\377'"
    command(EXAMPLE, "--bisect", script(f'grep -q Expand "$1" && exit; {noise}; exit 1'))
    assert r"\x1b[2Jbad" in capsys.readouterr().out


def test_a_match_tells_failures_apart(script):
    test = script('grep -q Neg "$1" || echo needle >&2; head -c 200000 /dev/zero; exit 1')
    assert onnx_opt.bisect(TWO_NEGATIONS, test, match="needle").skip


@pytest.mark.skipif(sys.platform != "linux", reason="looks at processes in /proc")
def test_a_hang_is_a_failure_and_is_killed_with_its_children(tmp_path, script):
    test = script(f"grep -q Neg \"$1\" && exit; sleep 1000 & echo $! > '{tmp_path}/child'; wait")
    assert "times out after 1 s" in str(onnx_opt.bisect(TWO_NEGATIONS, test, timeout=1))
    stat = Path("/proc", (tmp_path / "child").read_text().strip(), "stat")
    for _ in range(1000):
        if not os.path.exists(stat) or stat.read_text().split()[2] == "Z":
            return
        time.sleep(0.01)
    pytest.fail("the command's child is still running")


def test_a_slow_first_run_asks_for_a_timeout(monkeypatch, script):
    monkeypatch.setattr(trials, "_FIRST_RUN_SECONDS", 0.05)
    with pytest.raises(onnx_opt.UsageError, match="--command-timeout"):
        onnx_opt.bisect(TWO_NEGATIONS, script("sleep 1000"))
