# RUN: %pytest %s
"""`--reduce`."""

import json
import signal
import subprocess
import tracemalloc
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

import onnx_opt
from models import parse
from onnx_opt.causes.reduction import dry_runs, search
from onnx_opt.causes.reduction.protos import all_nodes, subgraphs
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.running import run as run_command
from runtime import draw_feed, run

EXAMPLE = Path(__file__).parents[2] / "examples" / "attention.onnxtxt"
SECRET = np.float32(0.7312345)


@pytest.fixture(autouse=True)
def runtime_only_on_request(request, monkeypatch):
    """Starting ONNX Runtime takes longer than most of these tests."""

    def missing():
        raise onnx_opt.CouldNotVerify("onnxruntime is missing")

    if "with_runtime" not in request.fixturenames:
        monkeypatch.setattr(dry_runs, "Runtime", missing)


@pytest.fixture
def with_runtime():
    pass


def reduce(model, fails, most_runs=100, report=None):
    runs = []

    def test(path):
        onnx.checker.check_model(path, full_check=True)
        runs.append(path)
        return fails(onnx.load(path))

    result = onnx_opt.reduce(model, test, report=report)
    assert len(runs) <= most_runs
    assert fails(result)
    return result


def op_types(root):
    return [node.op_type for node in all_nodes(root)]


def has(*wanted):
    return lambda model: {*wanted} <= {*op_types(model)}


def chain(length, special):
    lines = "\n".join(f"t{index + 1} = {special.get(index, 'Relu')}(t{index})" for index in range(length))
    return parse(f"g (float[8,16] t0) => (float[8,16] t{length}) {{ {lines} }}")


def shapes(values):
    return [[dim.dim_value for dim in each.type.tensor_type.shape.dim] for each in values]


def command(*words):
    return run_command(parse_arguments([*map(str, words)]))


def test_one_op_of_an_export():
    result = reduce(EXAMPLE, has("Softmax"), most_runs=25)
    assert op_types(result) == ["Softmax"]
    assert shapes([*result.graph.input, *result.graph.output]) == [[1, 1, 1, 1]] * 2


def test_two_ops_far_apart_that_must_stay_connected():
    def fails(model):
        reached = set()
        for node in model.graph.node:
            if node.op_type == "Erf" or reached & {*node.input}:
                if node.op_type == "Sin":
                    return True
                reached.update(node.output)
        return False

    assert op_types(reduce(chain(1000, {101: "Erf", 877: "Sin"}), fails, most_runs=50)) == ["Erf", "Sin"]


def test_a_failure_that_needs_many_nodes_has_a_budget(monkeypatch):
    monkeypatch.setattr(search, "_RUNS_FOR_NODES", 10)
    result = reduce(chain(60, {}), lambda model: len(model.graph.node) > 50, 20, report := onnx_opt.Report())
    assert "used up its runs" in report.warnings[0]
    assert result.graph.name == "graph0"


BRANCHES = parse("""
g (float[4] x, bool c) => (float[4] y, float[4] z) {
  a = Exp(x)
  b, z = If(c) <
    then_branch = t () => (float[4] r, float[4] s) { p = Neg(a) q = Erf(p) r = Abs(q) s = Cos(a) },
    else_branch = e () => (float[4] r, float[4] s) { p = Sin(a) r = Tan(p) s = Floor(x) }
  >
  y = Relu(b)
}""")


def test_an_op_that_must_be_inside_an_if():
    def fails(model):
        return any("Erf" in op_types(graph) for node in model.graph.node for graph in subgraphs(node))

    result = reduce(BRANCHES, fails)
    assert sorted(op_types(result)) == ["Erf", "Identity", "If"]
    assert len(result.graph.node[0].output) == 1


@pytest.mark.parametrize("op_type", ["Erf", "Tan"])
def test_an_op_is_taken_out_of_either_branch(op_type):
    assert op_types(reduce(BRANCHES, has(op_type))) == [op_type]


def test_an_op_is_taken_out_of_a_loop():
    model = parse("""
    g (float[4] x, int64 n) => (float[4] y, float[N,4] rows) {
      y, rows = Loop(n, "", x) <body = b (int64 i, bool go, float[4] v) => (bool on, float[4] w, float[4] row) {
        on = Identity(go) u = Erf(v) w = Add(u, x) row = Neg(w)
      }>
    }""")
    assert op_types(reduce(model, has("Erf"))) == ["Erf"]


FUNCTIONS = parse("""
<ir_version: 8, opset_import: ["" : 18, "secret.domain" : 1]>
g (float[4] x) => (float[4] y) { a = secret.domain.SecretBlock<secret_rate = 0.5>(x) y = secret.domain.SecretTail(a) }
<domain: "secret.domain", opset_import: ["" : 18]>
SecretBlock <secret_rate> (secret_in) => (secret_out) {
  p = Neg(secret_in) q = Elu<alpha: float = @secret_rate>(p) secret_out = Abs(q)
}
<domain: "secret.domain", opset_import: ["" : 18]>
SecretTail (a) => (b) { b = Exp(a) }""")


def test_functions_go():
    result = reduce(FUNCTIONS, has("Elu"))
    assert (op_types(result), len(result.functions), len(result.opset_import)) == (["Elu"], 0, 1)


def test_a_function_that_must_stay_is_reduced_and_renamed():
    result = reduce(FUNCTIONS, lambda model: any("Elu" in op_types(each) for each in model.functions))
    assert [op_types(each) for each in result.functions] == [["Elu"]]
    assert b"secret" not in result.SerializeToString().lower()


def test_an_unknown_op_among_others():
    model = parse("g (float[4] x) => (float[4] y) { a = local.A(x) b = local.B(a) c = local.C(b) y = Relu(c) }")
    assert op_types(reduce(model, has("B"))) == ["B"]


def test_a_failure_that_needs_something_unused():
    model = parse("g (float[4] x, uint8[2] odd, int8[2] other) => (float[4] y) { a = Neg(x) y = Relu(a) }")
    result = reduce(model, lambda m: any(each.type.tensor_type.elem_type == 2 for each in m.graph.input))
    assert (len(result.graph.input), len(result.graph.node)) == (2, 1)


def test_operands_go():
    model = parse("g (float[2] a, float[2] b, float[2] c) => (float[6] y) { y = Concat<axis = 0>(a, b, c) }")
    assert len(reduce(model, lambda m: len(m.graph.node[0].input) > 1).graph.input) == 2


def layers(width=64, ir_version=8, opset=18):
    model = parse(
        f"""secret_graph (float[secret_batch,{width}] secret_x) => (float[secret_batch,{width}] secret_y) {{
          [secret_node] secret_a = MatMul(secret_x, secret_w)
          secret_b = Relu(secret_a)
          secret_y = Add(secret_b, secret_bias)
        }}""",
        opset,
        ir_version,
    )
    for name, shape in ("secret_w", (width, width)), ("secret_bias", (width,)):
        array = np.random.default_rng(0).random(shape, np.float32) / 2
        array.flat[0] = SECRET
        model.graph.initializer.append(numpy_helper.from_array(array, name))
        if ir_version < 4:
            model.graph.input.append(helper.make_tensor_value_info(name, 1, shape))
    model.producer_name = model.doc_string = model.graph.node[0].doc_string = model.domain = "secret"
    helper.set_model_props(model, {"secret": "secret"})
    return model


@pytest.mark.parametrize("model", [layers(), layers(ir_version=3, opset=8)], ids=["new", "old"])
def test_nothing_private_remains(model):
    result = reduce(model, has("MatMul", "Add"), report=(report := onnx_opt.Report()))
    assert [each.dims for each in result.graph.initializer] == [[1, 1], [1]]
    assert b"secret" not in result.SerializeToString() and SECRET.tobytes() not in result.SerializeToString()
    assert (report.warnings, report.before.nodes, report.after.nodes) == ([], 3, 2)


def test_what_has_to_stay_is_reported():
    def fails(model):
        weights = [numpy_helper.to_array(each) for each in model.graph.initializer if each.name == "secret_w"]
        return has("MatMul", "Add")(model) and any(SECRET in each and each.min() < SECRET for each in weights)

    result = reduce(layers(), fails, report=(report := onnx_opt.Report()))
    assert report.warnings == [f"the result still holds original {kind}: secret_w" for kind in ("weights", "names")]
    assert result.SerializeToString().count(SECRET.tobytes()) == 1


def test_a_nan_is_all_that_stays_of_a_weight():
    model = layers()
    array = numpy_helper.to_array(model.graph.initializer[0]).copy()
    array[40, 7] = np.nan
    model.graph.initializer[0].CopyFrom(numpy_helper.from_array(array, "secret_w"))
    result = reduce(model, lambda m: any(np.isnan(numpy_helper.to_array(each)).any() for each in m.graph.initializer))
    assert [each.dims for each in result.graph.initializer] == [[1, 1]]


def test_data_in_attributes_goes():
    model = parse("""<ir_version: 8, opset_import: ["" : 18, "ai.onnx.ml" : 2]>
    g (string[2] x) => (float[2] y) {
      y = ai.onnx.ml.LabelEncoder<keys_strings = ["secret"], values_floats = [0.7312345]>(x)
    }""")
    result = reduce(model, has("LabelEncoder")).SerializeToString()
    assert b"secret" not in result and SECRET.tobytes() not in result


def test_a_size_stays_as_large_as_it_has_to():
    result = reduce(chain(1, {}), lambda model: shapes(model.graph.input)[0][1] >= 4)
    assert shapes(result.graph.input) == [[1, 4]]


def test_a_model_that_ran_still_runs(with_runtime):
    model = parse("""g (float[5,3,16] x, float[1,64,16] w, float[1,64,16] r) => (float[5,1,3,16] y) {
      y = LSTM<hidden_size = 16>(x, w, r)
    }""")
    result = reduce(model, has("LSTM"))
    assert run(result, draw_feed(result, 1))[0].size <= 2


@pytest.fixture
def external(tmp_path):
    onnx.save(layers(2048), path := tmp_path / "in.onnx", save_as_external_data=True, location="in.data")
    return path


def test_external_weights_stay_on_disk_and_none_are_left_behind(external, tmp_path):
    def fails(path):
        return has("MatMul")(onnx.load(path, load_external_data=False))

    tracemalloc.start()
    onnx_opt.reduce(external, fails, output=tmp_path / "out.onnx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "in.data").stat().st_size / 2
    assert sorted(each.name for each in tmp_path.iterdir()) == ["in.data", "in.onnx", "out.onnx"]
    assert (tmp_path / "out.onnx").stat().st_size < 200


def test_a_failure_that_needs_external_data(external, tmp_path):
    onnx_opt.reduce(external, lambda path: path.with_name("model.onnx.data").exists(), output=tmp_path / "out.onnx")
    assert 1024 < (tmp_path / "out.onnx.data").stat().st_size <= 4096


def test_the_input_is_never_replaced(external, tmp_path):
    (tmp_path / "link.onnx.data").symlink_to("in.data")
    for name in "in.onnx", "link.onnx":
        with pytest.raises(onnx_opt.UsageError, match="would replace"):
            command(external, "--reduce=false {}", "-o", tmp_path / name)


def test_a_command_that_never_fails_writes_nothing(tmp_path):
    for flags, message in (
        (["--reduce=true {}"], "status 0"),
        (["--reduce=false {}", "--reduce-match=x"], "printing 'x'"),
    ):
        with pytest.raises(onnx_opt.UsageError, match=f"does not fail on the input.*{message}"):
            command(EXAMPLE, *flags, "-o", tmp_path / "out.onnx")
    assert not [*tmp_path.iterdir()]


def test_a_command_that_always_fails_gets_a_warning(capsys):
    command(EXAMPLE, "--reduce=false {}", "--quiet")
    printed = capsys.readouterr()
    assert "func.func" in printed.out
    assert printed.err.startswith("warning: the command also fails")


@pytest.mark.parametrize(
    ("script", "flags"),
    [
        ('grep -q Softmax "$0" && echo needle; exit 1', ["--reduce-match=needle"]),
        ('grep -q Softmax "$0" && exit 3; exit 1', []),
        ('grep -q Softmax "$0" && kill -KILL $$; exit 1', []),
    ],
)
def test_the_failure_stays_the_same(script, flags, tmp_path, capsys):
    output, report = tmp_path / "out.onnx", tmp_path / "report.json"
    assert command(EXAMPLE, f"--reduce=sh -c '{script}' {{}}", *flags, "-o", output, "--report", report) == 0
    assert op_types(onnx.load(output)) == ["Softmax"]
    assert json.loads(report.read_text())["after"]["ops"] == {"Softmax": 1}
    assert "1 of 31 nodes are left" in capsys.readouterr().err


@pytest.mark.parametrize(("on_erf", "on_relu"), [("exit 1", "sleep 1000"), ("sleep 1000", "exit 1")])
def test_a_hang_counts_only_if_it_is_the_failure(on_erf, on_relu):
    script = f'if grep -q Erf "$0"; then {on_erf}; elif grep -q Relu "$0"; then {on_relu}; fi'
    assert op_types(onnx_opt.reduce(chain(2, {0: "Erf"}), ["sh", "-c", script, "{}"], timeout=1)) == ["Erf"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_the_best_so_far(number, tmp_path):
    onnx.save(chain(64, {9: "Erf"}), tmp_path / "in.onnx")
    (scratch := tmp_path / "scratch").mkdir()
    script = f'echo >> runs; [ $(wc -l < runs) = 5 ] && kill -{number:d} $PPID && sleep 1000; ! grep -q Erf "$0"'
    words = ["env", f"TMPDIR={scratch}", "onnx-opt", "in.onnx", f"--reduce=sh -c '{script}' {{}}", "-o", "out.onnx"]
    # A process that was started in the background ignores SIGINT, and its children would too.
    done = subprocess.run(
        words, cwd=tmp_path, capture_output=True, text=True, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    )
    assert done.returncode == 128 + number
    assert "interrupted" in done.stderr and "still holds original names" in done.stderr
    best = op_types(onnx.load(tmp_path / "out.onnx"))
    assert "Erf" in best and 1 < len(best) < 64
    assert not [*scratch.glob("onnx-opt*")]
