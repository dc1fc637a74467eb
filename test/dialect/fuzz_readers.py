# RUN: %pytest %s
"""A damaged file gives a model or one of our errors. FUZZ_RUNS and FUZZ_SEED set the length and start of the search."""

import contextlib
import os
import random
import re
from pathlib import Path

import onnx
import pytest

from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Error
from onnx_dialect.files.reading import read_model
from onnx_dialect.files.writing import write_model
from onnx_dialect.proto.importer import import_model
from onnx_dialect.verifier import verify
from specimens import SPECIMENS, model_of, random_tensor

RUNS = int(os.environ.get("FUZZ_RUNS", 400))
SEED = int(os.environ.get("FUZZ_SEED", 0))
TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[%#!@^]?[\w.]+|\s+|.')
ODD_TOKENS = [
    '"',
    '""',
    "-1",
    "0",
    "9" * 25,
    "1.0e999",
    "0x",
    "[]",
    "{}",
    "unit",
    "none",
    "f32",
    "index",
    "@f",
    '"\\FF"',
]
ODD_TOKENS += ['#onnx.ref<"a", INTS>', "dense<1> : tensor<i64>", "dense_resource<__elided__> : tensor<2xf32>", "?", "*"]
ODD_NUMBERS = [0, 1, -1, 2, 7, 8, 22, 29, 2**31 - 1, 2**62]


def models():
    weights = [random_tensor(DType.FLOAT, (1100,)), random_tensor(DType.INT4, (3,), "few")]
    constant = onnx.helper.make_node("Constant", [], ["k"], value=weights[0])
    small = [make() for name, make in SPECIMENS.items() if name not in ("large_tensors", "element_types")]
    return [*small, model_of([constant], initializers=weights)]


def damaged_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(min(len(data), rng.choice([100, len(data)])))
        data[at : at + rng.choice([1, 1, 1, 1, 0, 4])] = rng.choice([rng.randbytes(1), bytes([data[at] ^ 1]), b"\xff"])
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.05 else data)


def damaged_fields(data, rng):
    """Most damaged bytes never get past protobuf. Damaged fields always do."""

    def fields_in(message):
        for field, value in message.ListFields():
            yield message, field, value
            for item in (value if field.is_repeated else [value]) if field.message_type else ():
                yield from fields_in(item)

    model = onnx.load_from_string(data)
    fields = [*fields_in(model)]
    texts = ["", *(value for _, _, value in fields if isinstance(value, str))]
    for message, field, value in rng.sample(fields, rng.randint(1, 3)):
        other = rng.choice(texts if field.type == field.TYPE_STRING else ODD_NUMBERS)
        with contextlib.suppress(AttributeError, IndexError, TypeError, ValueError):
            match rng.randrange(4):
                case 0:
                    message.ClearField(field.name)
                case _ if not field.is_repeated:
                    setattr(message, field.name, other)
                case 1:
                    value.append(rng.choice(value))
                case 2:
                    del value[rng.randrange(len(value))]
                case _:
                    value[rng.randrange(len(value))] = other
    return model.SerializeToString()


def damaged_text(data, rng):
    tokens = TOKEN.findall(data.decode())
    for _ in range(rng.randint(1, 2)):
        at = rng.choice([index for index, token in enumerate(tokens) if token.strip()])
        alike = [token for token in tokens if token[:1] == tokens[at][:1]]
        tokens[at] = rng.choice([rng.choice(alike), rng.choice(alike), rng.choice(tokens), rng.choice(ODD_TOKENS), ""])
    return "".join(tokens).encode()


def damaged_attributes(data, rng):
    """One attribute gets the value or the name of another, so that the text mostly still parses."""
    text = data.decode()
    entries = [*re.finditer(r'([\w.]+) = ("[^"]*"|\[[^][]*\]|\{[^{}]*\}|[^,{}]+)', text)]
    entry, other = rng.choice(entries), rng.choice(entries)
    group = rng.choice([1, 2, 2])
    new = rng.choice([other[group], rng.choice(ODD_TOKENS), f"[{rng.choice(ODD_TOKENS)}]"]) if group == 2 else other[1]
    return (text[: entry.start(group)] + new + text[entry.end(group) :]).encode()


def seeds(suffix, folder):
    for model in models():
        for generic in {False, suffix == ".mlir"}:
            with contextlib.suppress(Error):
                write_model(import_model(model), folder / f"seed{suffix}", generic=generic)
                yield (folder / f"seed{suffix}").read_bytes()
    if suffix == ".mlir":
        yield (Path(__file__).parent / "Inputs" / "onnx_mlir.mlir").read_bytes()


@pytest.mark.parametrize(
    "suffix, damage",
    [
        (".onnx", damaged_bytes),
        (".onnx", damaged_fields),
        (".mlir", damaged_text),
        (".mlir", damaged_attributes),
        (".onnxtxt", damaged_text),
    ],
)
def test_damaged_files(tmp_path, suffix, damage):
    originals, path, accepted = [*seeds(suffix, tmp_path)], tmp_path / f"damaged{suffix}", 0
    for seed in range(SEED, SEED + RUNS):
        rng = random.Random(seed)
        path.write_bytes(damage(rng.choice(originals), rng))
        try:
            module = read_model(path, allow_unregistered=seed % 2 == 1)
            verify(module)
            accepted += 1
            write_model(module, tmp_path / "out.mlir")
            write_model(module, tmp_path / "out.onnx")
        except Error:
            pass
        except Exception as error:
            error.add_note(f"FUZZ_SEED={seed} FUZZ_RUNS=1 repeats this")
            raise
    assert RUNS < 100 or 0 < accepted < RUNS
