"""Small models that between them use everything that an ONNX file can say."""

from itertools import pairwise

import numpy as np
import onnx
from onnx import AttributeProto, TensorProto, helper, numpy_helper

from models import parse
from onnx_dialect.dtypes import DType

FLOAT = TensorProto.FLOAT
AWKWARD_NAMES = ['say "hi"', "/a/b_12", "two\nlines", "back\\slash", "größe/重み", "a> b // c", "%0", "tab\t\r"]
SPECIMENS = {}


def specimen(make):
    SPECIMENS[make.__name__] = make
    return make


def info(name, shape=(2,), dtype=FLOAT):
    return helper.make_tensor_value_info(name, dtype, shape)


def model_of(nodes=(), inputs=(), outputs=(), initializers=(), opset=21, **graph_fields):
    graph = helper.make_graph(nodes, "g", inputs, outputs, initializers, **graph_fields)
    opsets = [helper.make_opsetid("", opset), helper.make_opsetid("vendor", 3)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10)


def random_tensor(dtype, shape, name="w"):
    """Random bits, which for floats include NaNs with payloads."""
    size = int(np.prod(shape))
    bits = np.frombuffer(np.random.default_rng(size).bytes(size * dtype.numpy.itemsize), np.uint8)
    mask = 1 if dtype is DType.BOOL else (1 << min(dtype.bits, 8)) - 1
    return numpy_helper.from_array((bits & mask).view(dtype.numpy).reshape(shape), name)


def sparse(name):
    values = numpy_helper.from_array(np.array([1.5, -0.0], np.float32), name)
    return helper.make_sparse_tensor(values, numpy_helper.from_array(np.array([1, 7]), "at"), [2, 4])


NUMERIC = [dtype for dtype in DType if dtype not in (DType.UNDEFINED, DType.STRING)]


@specimen
def element_types():
    shapes = [(), (0,), (2, 0, 3), (1, 1), (3, 5)]
    return model_of(initializers=[random_tensor(d, shape, f"{d}{shape}") for d in NUMERIC for shape in shapes])


@specimen
def large_tensors():
    tensors = [random_tensor(dtype, (3, 1500 * 8 // dtype.bits + 1), str(dtype)) for dtype in NUMERIC]
    tensors += [numpy_helper.from_array(np.ones(9001, dtype.numpy), f"{dtype} splat") for dtype in NUMERIC]
    return model_of(initializers=tensors)


@specimen
def special_floats():
    def of_bits(name, bits, unsigned, real):
        return numpy_helper.from_array(np.array(bits, unsigned).view(real), name)

    plain = [np.inf, -np.inf, 123456792.0, 1e-45, 3.4028235e38, 1e20, 0.1]
    node = helper.make_node("Op", [], ["y"], domain="vendor", zero=-0.0, nan=np.nan, low=-np.inf, list=[*plain, -0.0])
    tensors = [
        numpy_helper.from_array(np.array(plain, np.float32), "plain"),
        numpy_helper.from_array(np.array([0.0, -0.0], np.float32), "zeros"),
        of_bits("nans16", [0x7C01, 0xFE55], np.uint16, np.float16),
        of_bits("nans32", [0x7F800001, 0xFFC12345, 0x7FC00000], np.uint32, np.float32),
        of_bits("nans64", [0x7FF0000000000001, 0xFFF8000000000123, 1], np.uint64, np.float64),
        of_bits("one nan", [0x7FC00055] * 3, np.uint32, np.float32),
    ]
    return model_of([node], outputs=[info("y")], initializers=tensors)


@specimen
def typed_fields():
    tensors = [helper.make_tensor(str(d), d, [3], np.array([1, 2, 1]).astype(d.numpy)) for d in NUMERIC]
    tensors += [
        helper.make_tensor(f"long {d}", d, [2000], range(2000)) for d in (DType.FLOAT, DType.DOUBLE, DType.INT32)
    ]
    tensors.append(helper.make_tensor("extremes", TensorProto.UINT64, [2], [0, 2**64 - 1]))
    return model_of(initializers=tensors)


@specimen
def strings():
    items = [b"", b"\xff\x00\x80", b'"\\', "größe".encode(), b"a>b//c\n", b"0xAB", b"[", "\u2028".encode()]
    tensors = [TensorProto(name="all", data_type=TensorProto.STRING, dims=[2, 4], string_data=items)]
    tensors += [TensorProto(name=repr(each), data_type=TensorProto.STRING, string_data=[each]) for each in items]
    node = helper.make_node("Op", [], ["y"], domain="vendor", text="größe", raw=b"\xff", list=items)
    return model_of([node], outputs=[info("y")], initializers=tensors)


@specimen
def awkward_names():
    names = AWKWARD_NAMES
    nodes = [helper.make_node("Relu", [a], [b], name=a) for a, b in pairwise(names)]
    nodes.append(helper.make_node(names[0], [names[0]], ["y"], domain="vendor", **dict.fromkeys(names, 1)))
    return model_of(nodes, [info(names[0], [*names, "a,1:b"])], [info(names[-1], None)])


@specimen
def containers():
    tensor = helper.make_tensor_type_proto(FLOAT, ["n", 3, None, -1])
    sequence = helper.make_sequence_type_proto(tensor)
    types = {
        "sequence": sequence,
        "optional": helper.make_optional_type_proto(sequence),
        "maps": helper.make_sequence_type_proto(helper.make_map_type_proto(TensorProto.STRING, tensor)),
        "sparse": helper.make_sparse_tensor_type_proto(FLOAT, [2, 4]),
        "opaque": onnx.TypeProto(opaque_type=onnx.TypeProto.Opaque(domain="vendor", name="Handle")),
        "untyped": onnx.TypeProto(),
    }
    ports = [helper.make_value_info(name, type_) for name, type_ in types.items()]
    nodes = [
        helper.make_node("Optional", [], ["nothing"], type=sequence),
        helper.make_node("Constant", [], ["few"], sparse_value=sparse("values")),
        helper.make_node("Op", ["weights"], [], domain="vendor", one=types["opaque"], many=[*types.values()]),
    ]
    return model_of(nodes, ports, ports, sparse_initializer=[sparse("weights")])


@specimen
def constant_spellings():
    return parse("""g () => (float a, int64[2] d, float[2] w) <float[2] w = {1, 2}, float[1] unused = {3}> {
        a = Constant <value_float = 1.5> ()
        b = Constant <value_floats = [1.0, 2.0]> ()
        c = Constant <value_int = -9223372036854775808> ()
        d = Constant <value_ints = [1, 2]> ()
        e = Constant <value_string = "a"> ()
        f = Constant <value_strings = ["a", "b"]> ()
        [named] h = Constant <value = float[2] inner {1, 2}> ()
    }""")


@specimen
def functions():
    model = parse(
        """g (float[2] x, bool c) => (float[2] y, float[2] z) {
        t = local.Relu <slope = 0.5> (x, c)
        y = local.Relu:other (t)
        z = Relu (x)
    }
    <domain: "local", opset_import: ["" : 18]>
    Relu <slope, offset: float = 2.0> (a, c) => (b) <float[2] t> {
        k = Constant <value_float: float = @offset> ()
        t = LeakyRelu <alpha: float = @slope> (a)
        b = If (c) <then_branch = yes () => (float[2] p) <float[1] w = {4}> { p = Add (t, w) },
                    else_branch = no () => (float[2] q) { q = Add (t, k) }>
    }
    <domain: "local", overload: "other", opset_import: ["" : 18, "local" : 1]>
    Relu (a) => (b) { b = local.main_graph (a) }
    <domain: "local", opset_import: ["" : 18]>
    main_graph (a) => (b) { b = Neg (a) }""",
        ir_version=10,
    )
    model.functions[0].doc_string = "scaled"
    return model


@specimen
def control_flow():
    return parse("""g (float[2] x, int64 n, float[3,2] rows)
        => (float[2] y, float[?,2] ys, float[2] sum, seq(float[2]) m) {
        y, ys = Loop (n, "", x) <body = step (int64 i, bool go, float[2] v) => (bool go, float[2] w, float[2] u) {
            w = If (go) <else_branch = no () => (float[2] a) { a = Neg (x) },
                         then_branch = yes () => (float[2] a) { a = Add (v, x) }>
            u = Clip (w, "", "")
        }>
        sum = Scan (x, rows) <num_scan_inputs = 1,
                              body = add (float[2] s, float[2] r) => (float[2] t) { t = Add (s, r) }>
        list = SequenceConstruct (x, y)
        m = SequenceMap (list) <body = each (float[2] e) => (float[2] f) { f = Abs (e) }>
        normal, "", spread = LayerNormalization (x, x)
    }""")


@specimen
def custom_ops():
    body = helper.make_graph([helper.make_node("Add", ["x", "i"], ["o"])], "", [info("i")], [info("o")])
    tensor = random_tensor(DType.INT8, (2,))
    node = helper.make_node("Op", ["x", "", "x"], ["y", ""], domain="vendor", z=body, many=[body, body], a=1)
    more = helper.make_node("Op", [], ["t"], domain="vendor", function_name="f", tensors=[tensor], few=[sparse("s")])
    for kind in ("INTS", "FLOATS", "STRINGS", "TENSORS", "GRAPHS"):
        more.attribute.add(name=kind, type=getattr(AttributeProto, kind))
    return model_of([node, more, helper.make_node("NoSuchOp", ["y"], ["u"])], [info("x")], [info("u")])


@specimen
def old_opset():
    return parse(
        """g (float[2,3] x, float[2] b) => (int32[2,3] y) {
        s = Add <broadcast = 1, axis = 0> (x, b)
        y = Cast <to = "INT32"> (s)
    }""",
        opset=5,
        ir_version=3,
    )


@specimen
def before_opsets():
    model = parse("g (float[2] x) => (float[2] y) { y = Relu <consumed_inputs = [0]> (x) }", ir_version=2)
    model.ClearField("opset_import")
    return model


@specimen
def future_opset():
    return parse("g (float[2] x) => (float[2] y) { y = Relu <novelty = 1> (x, x) }", opset=99, ir_version=40)


@specimen
def domain_spelled_out():
    model = parse("g (float[2] x) => (float[2] y) { y = ai.onnx.Relu (x) }")
    model.opset_import[0].domain = "ai.onnx"
    return model


@specimen
def machine_learning_only():
    return parse("""<ir_version: 8, opset_import: ["ai.onnx.ml" : 2]>
    g (float[1,2] x) => (seq(map(int64, float)) y) { y = ai.onnx.ml.ZipMap <classlabels_int64s = [3, 4]> (x) }""")


@specimen
def initializers_listed_as_inputs():
    text = "g (float[2] b, float[2] x, float[2] a) => (float[2] y) <float[2] a = {1, 2}, float[2] b = {3, 4}>"
    return parse(text + "{ y = Sum (x, a, b) }", opset=8, ir_version=3)


@specimen
def overridable_initializers():
    text = "g (float[2] x, float[n] a) => (float[2] y) <float[2] b = {3, 4}, float[2] a = {1, 2}>"
    return parse(text + "{ y = Sum (x, a, b) }")


@specimen
def repeated_names():
    return parse("""g (float[2] x, bool c) => (float[2] y, float[2] y, float[2] x) {
        [same] t = Neg (x)
        [same] y = If (c) <then_branch = yes () => (float[2] t) { t = Abs (x) },
                           else_branch = no () => (float[2] t) { }>
    }""")


@specimen
def metadata():
    model = parse(
        """g (float[n,2] x) => (float[n,2] y) <float[2] w = {1, 2}, float[n,2] t, float[7] gone, float[2] w> {
        k = Constant <value = float[1] {1}> ()
        [first] t = Add (x, w)
        y = LeakyRelu <alpha = 0.5> (t)
    }""",
        ir_version=10,
    )
    graph = model.graph
    model.producer_name, model.producer_version, model.domain, model.model_version = "maker", "1.0", "org", 7
    tensors = [graph.initializer[0], graph.node[0].attribute[0].t]
    for part in (model, graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *tensors):
        part.doc_string = "über\n"
        part.metadata_props.add(key="source", value='"here"')
    graph.node[2].attribute[0].doc_string = "slope"
    graph.input[0].type.denotation = "IMAGE"
    graph.input[0].type.tensor_type.shape.dim[0].denotation = "DATA_BATCH"
    graph.quantization_annotation.add(tensor_name="t").quant_parameter_tensor_names.add(key="SCALE_TENSOR", value="w")
    model.training_info.add().initialization.initializer.append(helper.make_tensor("u", DType.UINT64, [1], [2**64 - 1]))
    # A doc string in Latin-1.
    return onnx.load_from_string(model.SerializeToString().replace("üb".encode(), b"\xfcbb", 1))
