"""A recipe is a few numbers from which one graph follows. Leaving out a step gives a smaller, similar graph."""

import functools
import random
from contextlib import suppress
from typing import NamedTuple

import onnx
from onnx import helper, numpy_helper

from graphs.growing import REFERENCE, Graph, Misfit
from graphs.protos import free_names
from graphs.regions import REGION_STEPS
from graphs.splicing import specimens, splice
from graphs.steps import STEPS, new_input
from onnx_dialect.ops import OPSETS

MAX_STEPS = 7
_MAX_DEPTH = 2


@functools.cache
def loadable_opsets():
    """The opsets that we rewrite and ONNX Runtime loads. It may lag behind ONNX."""
    opsets = []
    for opset in OPSETS[""]:
        g = Graph(opset)
        g.random = random.Random(0)
        with suppress(Misfit):
            g.op("Identity", g.input("float32", [1]))
            opsets.append(opset)
    return opsets


class Recipe(NamedTuple):
    start: int
    """Decides the opset, the first nodes and the outputs."""
    steps: tuple[int, ...]

    @staticmethod
    def from_seed(seed):
        rng = random.Random(f"recipe {seed}")
        count = min(rng.randint(0, MAX_STEPS), rng.randint(0, MAX_STEPS + 3))
        return Recipe(seed, tuple(rng.getrandbits(32) for _ in range(count)))


class Case(NamedTuple):
    model: onnx.ModelProto
    feeds: list[dict]


def build(recipe):
    """The recipe's model and its inputs; `None` if no step applied."""
    rng = random.Random(recipe.start)
    specimen = rng.choice(specimens()) if rng.random() < 0.6 else None
    g = Graph(specimen.opset_import[0].version if specimen and rng.random() < 0.6 else rng.choice(loadable_opsets()))
    g.random = rng
    g.names_lie = g.chance(0.3)
    if specimen:
        with suppress(Misfit):
            splice(g, specimen)
    if not g.pool:
        new_input(g)
        _take_step(g)
    for seed in recipe.steps:
        g.random = random.Random(seed)
        _take_step(g)
    g.random = rng
    return _finish(g) if g.nodes else None


def _take_step(g):
    for _ in range(4):
        with suppress(Misfit):
            if g.depth < _MAX_DEPTH and g.chance(0.07):
                return g.random.choice(REGION_STEPS)(g, _grow)
            return splice(g) if g.chance(0.15) else g.random.choice(STEPS)(g)
    return None


def _grow(g):
    for _ in range(g.random.randint(1, 2)):
        _take_step(g)


def _finish(g):
    leaves = g.leaves()
    inner = [g.values[name] for node in g.nodes for name in node.output if name and g.values[name] not in leaves]
    outputs = [value for value in leaves[:-1] if g.chance(0.9)] + leaves[-1:]
    outputs += g.random.sample(inner, min(len(inner), g.random.choice((0, 0, 0, 1, 2))))
    read = [g.values[name] for name in free_names(g.nodes)]
    fed = [value for value in read if not value.is_constant]
    constants, nodes = g.initializers(read), g.nodes
    if g.opset >= 9 and g.chance(0.2):
        constants, nodes = (
            [],
            [*(helper.make_node("Constant", [], [each.name], value=each) for each in constants), *nodes],
        )
    constants += [
        numpy_helper.from_array(g.defaults[value.name], value.name) for value in fed if value.name in g.defaults
    ]
    model = g.model(nodes, [g.inputs[value.name] for value in fed], [*map(_declared, outputs)], constants)
    feeds = [
        {value.name: value.by_trial[trial] for value in fed if trial != REFERENCE or value.name not in g.defaults}
        for trial in sorted(g.trials - g.excluded)
    ]
    return Case(model, feeds)


def _declared(value):
    info = value.info()
    if value.is_tensor and all(each.ndim == value.rank for each in value.by_trial.values()):
        return helper.make_tensor_value_info(value.name, info.type.tensor_type.elem_type, [None] * value.rank)
    return info
