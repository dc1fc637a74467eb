"""A graph that is run as it grows. So each step knows its operands, and what ONNX Runtime rejects never gets in."""

import copy
import itertools
from dataclasses import dataclass

import numpy as np
import onnx
from onnx import helper, numpy_helper

from graphs.protos import free_names, respell
from graphs.undefined import is_undefined
from runtime import session_for

REFERENCE, OTHER, ONES, ZEROS, SPECIALS = TRIALS = range(5)
"""The sets of inputs. Every step runs on the first; another is given up once a step fails on it."""

_MAX_ELEMENTS = 6000
_SPECIALS = (np.nan, np.inf, -np.inf, 0.0)


class Misfit(Exception):
    """A step does not apply here."""


@dataclass(frozen=True)
class Size:
    """An open size of an input."""

    name: str | None
    by_trial: tuple[int, ...]


@dataclass(eq=False)
class Val:
    name: str
    type: onnx.TypeProto
    """Without a shape."""
    by_trial: dict
    is_constant: bool = False

    @property
    def array(self):
        return self.by_trial[REFERENCE]

    @property
    def is_tensor(self):
        return self.type.HasField("tensor_type")

    @property
    def dtype(self):
        return self.array.dtype

    @property
    def shape(self):
        return self.array.shape

    @property
    def rank(self):
        return self.array.ndim

    def is_static(self, axis):
        return all(each.ndim == self.rank and each.shape[axis] == self.shape[axis] for each in self.by_trial.values())

    def info(self):
        return onnx.ValueInfoProto(name=self.name, type=self.type)


def tensor_type(dtype):
    return helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), None)


def _parse_type(text):
    """From the runtime's spelling, such as `seq(tensor(float))`."""
    kind, _, inner = text[:-1].partition("(")
    if kind == "tensor":
        return helper.make_tensor_type_proto(onnx.TensorProto.DataType.Value(inner.upper()), None)
    if kind not in ("seq", "optional"):
        raise Misfit
    return (helper.make_sequence_type_proto if kind == "seq" else helper.make_optional_type_proto)(_parse_type(inner))


class Graph:
    def __init__(self, opset):
        self.opset = opset
        self.random = None
        """The present step's source of choices."""
        self.names_lie = False
        """Whether all open sizes that have a name have the same one, although they differ."""
        self.depth = 0
        self.nodes = []
        self.pool = []
        """The values that steps may use, oldest first."""
        self.trials = {*TRIALS}
        # Shared with nested graphs:
        self.values = {}
        self.inputs = {}
        self.defaults = {}
        self.functions = []
        self.excluded = set()
        """The trials in which some node, perhaps a nested one, has no defined outcome."""
        self._producers = {}
        self._sizes = {}
        self._numbers = itertools.count()

    def nested(self):
        inner = copy.copy(self)
        inner.depth, inner.nodes, inner.pool, inner.trials = self.depth + 1, [], [*self.pool], {*self.trials}
        return inner

    def name(self, stem="v"):
        return f"{stem}{next(self._numbers)}"

    def chance(self, probability):
        return self.random.random() < probability

    # Sources

    def numbers(self, dtype, shape, specials=False):
        rng, dtype = np.random.default_rng(self.random.getrandbits(32)), np.dtype(dtype)
        if dtype.kind == "f":
            array = rng.standard_normal(shape) * 2
            array = np.where(rng.random(shape) < 0.25, np.round(array), array)  # Ties and thresholds.
            array = np.where(rng.random(shape) < 0.3, rng.choice(_SPECIALS, shape), array) if specials else array + 0.0
        elif dtype.kind in "iu" and specials:
            array = rng.choice([-129, -7, -1, 0, 1, 5, 127, 255, 70000, (1 << 31) - 1], shape)
        else:
            array = rng.integers(0, 2 if dtype.kind == "b" else 3, shape)
        return np.asarray(array).astype(str if dtype.kind == "O" else dtype).astype(dtype)

    def size(self, reference):
        """An open size. Those that are equal at first mostly stay so, whether or not their names say it."""
        key = reference, self.chance(0.4 if self.names_lie else 0.15)
        if key not in self._sizes:
            other = self.random.choice([each for each in (2, 3, 4, 5, 6, 2 * reference) if each != reference])
            one, zero = (each if self.chance(0.7) else reference for each in (1, 0))
            self._sizes[key] = Size("n" if self.names_lie else self.name("n"), (reference, other, one, zero, reference))
        size = self._sizes[key]
        return Size(None, size.by_trial) if self.chance(0.25) else size

    def input(self, dtype, sizes, is_ranked=True):
        shapes = [[size if isinstance(size, int) else size.by_trial[trial] for size in sizes] for trial in TRIALS]
        arrays = {trial: self.numbers(dtype, shapes[trial], trial == SPECIALS) for trial in TRIALS}
        return self.input_of(arrays, [getattr(size, "name", size) for size in sizes] if is_ranked else None)

    def input_of(self, by_trial, declared):
        value = self.define(Val(self.name("x"), tensor_type(by_trial[REFERENCE].dtype), by_trial))
        self.inputs[value.name] = helper.make_tensor_value_info(value.name, value.type.tensor_type.elem_type, declared)
        return value

    def constant(self, array, dtype=None):
        """Often one that is there already, and now and then an input that only looks like a constant."""
        array = np.asarray(array, dtype)
        if array.dtype.kind in "fb" and self.chance(0.04):
            others = {trial: self.numbers(array.dtype, array.shape) for trial in TRIALS[1:]}
            value = self.input_of({REFERENCE: array} | others, array.shape)
            self.defaults[value.name] = array
            return value
        if self.chance(0.02):
            return self.input_of(dict.fromkeys(TRIALS, array), array.shape)
        for value in self.values.values() if self.chance(0.5) else ():
            if value.is_constant and value.dtype == array.dtype and np.array_equal(value.array, array):
                return value
        return self.define(Val(self.name("c"), tensor_type(array.dtype), dict.fromkeys(TRIALS, array), True))

    def define(self, value):
        self.values[value.name] = value
        return value

    def constant_array(self, name):
        value = self.values.get(name)
        return value.array if value and value.is_constant else None

    # Nodes

    def op(self, op_type, *operands, results=1, **attributes):
        """Add a node, given in the newest spelling. Operands are values, `None`, or what to make constants of."""
        values = [each if each is None or isinstance(each, Val) else self.constant(each) for each in operands]
        names = [each.name if each else "" for each in values]
        node = helper.make_node(op_type, names, [self.name() for _ in range(results)], **attributes)
        self.respell(node)
        found = self.add([node])
        return found[0] if results == 1 else found

    def respell(self, node):
        respell(node, self.opset, self.constant_array, lambda array: self.constant(array).name)

    def add(self, nodes):
        """Run the nodes and append them; return all their results."""
        read = [self.values[name] for name in free_names(nodes)]
        fed = [value for value in read if not value.is_constant]
        outputs = [onnx.ValueInfoProto(name=name) for node in nodes for name in node.output if name]
        model = self.model(nodes, [value.info() for value in fed], outputs, self.initializers(read))
        try:
            session = session_for(model)
        except Exception:
            raise Misfit from None
        runs = {}
        for trial in sorted(self.trials):
            try:
                found = session.run(None, {value.name: value.by_trial[trial] for value in fed})
                if all(getattr(each, "size", 0) <= _MAX_ELEMENTS * (1 + 8 * trial) for each in found):
                    runs[trial] = found
            except Exception:
                pass
            if REFERENCE not in runs:
                raise Misfit
        results = [
            self.define(Val(info.name, _parse_type(info.type), {trial: run[index] for trial, run in runs.items()}))
            for index, info in enumerate(session.get_outputs())
        ]
        self._producers.update({name: node for node in nodes for name in node.output})
        undefined = {trial for trial in runs if any(self._is_undefined(node, trial) for node in nodes)}
        if REFERENCE in undefined:
            raise Misfit
        self.excluded |= undefined
        self.trials = {*runs} - undefined
        self.nodes += nodes
        self.pool += results
        return results

    def _is_undefined(self, node, trial):
        operands, results = (
            [self.values[name].by_trial[trial] if name else None for name in names]
            for names in (node.input, node.output)
        )
        return is_undefined(node, operands, results, node.op_type == "Reshape" and self._stated(node.input[1], trial))

    def _stated(self, name, trial):
        value, producer = self.values[name], self._producers.get(name)
        if producer and producer.op_type == "Concat" and value.rank == 1:
            return np.concatenate([self._stated(each, trial) for each in producer.input])
        return np.full(value.by_trial[trial].shape, value.is_constant)

    def initializers(self, values):
        return [numpy_helper.from_array(value.array, value.name) for value in values if value.is_constant]

    def model(self, nodes, inputs, outputs, initializers):
        graph = helper.make_graph(nodes, "g", inputs, outputs, initializers)
        return helper.make_model(graph, opset_imports=self.opset_imports(), functions=self.functions, ir_version=10)

    def opset_imports(self):
        return [helper.make_opsetid("", self.opset), *[helper.make_opsetid("local", 1)] * bool(self.functions)]

    # Choosing

    def pick(self, kinds="fiub", ranks=range(7), where=lambda _: True):
        """A tensor, most likely a recent one."""
        fitting = [v for v in self.pool if v.is_tensor and v.dtype.kind in kinds and v.rank in ranks and where(v)]
        if not fitting:
            raise Misfit
        return fitting[-1] if self.chance(0.6) else self.random.choice(fitting)

    def axis(self, rank):
        if not rank:
            raise Misfit
        return self.spelled(self.random.randrange(rank), rank)

    def axes(self, rank):
        chosen = self.random.sample(range(rank), self.random.randint(1, min(rank, 3))) if rank else []
        return [self.spelled(axis, rank) for axis in (sorted(chosen) if self.chance(0.7) else chosen)]

    def spelled(self, axis, rank):
        return axis - rank if self.opset >= 11 and self.chance(0.3) else axis

    def leaves(self):
        """The results of this graph's own nodes that nothing reads."""
        read = {name for node in self.nodes for name in free_names([node])}
        return [self.values[name] for node in self.nodes for name in node.output if name and name not in read]
