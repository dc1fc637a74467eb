"""The command line. Nothing here imports onnx, so that `--help` answers at once."""

from __future__ import annotations

import argparse
import re
from collections.abc import Collection, Sequence
from typing import Any, NoReturn

from onnx_dialect.errors import UsageError, suggestion
from onnx_opt.command.help import HELP
from onnx_opt.version import VERSION

PLAIN_PASSES = (
    *("canonicalize", "constant-fold", "cse", "dce", "gather-to-split"),
    *("infer-sequence-types", "infer-shapes", "inline", "strip-debuginfo"),
)
"""The passes whose flag is their name and takes no value."""
_DISCARDABLE = "--discardable-attrs"
_FLOAT16 = "--float16"
_IMPLIED_VALUES = {_DISCARDABLE: "onnx_node_name", _FLOAT16: ""}
"""An optional value counts only after "=", so that the next word is not mistaken for it."""
_ALIASES = {"--optimize": "-O", "--mlir-print-ir-after-all": "--print-ir-after-all"}
_UNITS = {"": 0, "K": 10, "M": 20, "G": 30}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)

    def format_help(self) -> str:
        return HELP


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    end = argv.index("--") if "--" in argv else len(argv)
    words = [_spelled_out(word, parser._option_string_actions) for word in argv[:end]]
    arguments, surplus = parser.parse_known_args([*words, *argv[end:]])
    if surplus:
        advice = "an output follows -o"
        for flag in _IMPLIED_VALUES:
            if flag in argv and {arguments.input, *surplus} & {*argv[argv.index(flag) + 1 :][:1]}:
                advice += f", and the value of {flag} follows '='"
        raise UsageError(f"there can be only one input, not '{arguments.input}' and '{surplus[-1]}'; {advice}")
    return arguments


def _spelled_out(word: str, flags: Collection[str]) -> str:
    """The word with its flag in the one spelling that argparse knows."""
    if not re.match(r"--?[^\d.]", word):
        return word
    flag, equals, value = word.partition("=")
    if flag not in flags:
        long = f"--{flag.lstrip('-')}"  # As in mlir-opt, one dash will do.
        if _ALIASES.get(long, long) not in flags:
            advice = "; the result's file follows -o" if long == "--output" else suggestion(long, flags)
            raise UsageError(f"there is no flag '{flag}'{advice or '; --help lists them all'}")
        flag = _ALIASES.get(long, long)
    return f"{flag}={_IMPLIED_VALUES[flag]}" if flag in _IMPLIED_VALUES and not equals else flag + equals + value


def _parser() -> _Parser:
    parser = _Parser(prog="onnx-opt", allow_abbrev=False)
    add = parser.add_argument
    listed: dict[str, Any] = {"action": "extend", "type": _names, "default": []}
    repeated: dict[str, Any] = {"action": "append", "default": []}

    def switches(*flags: str) -> None:
        for flag in flags:
            add(flag, action="store_true")

    add("--version", action="version", version=f"onnx-opt {VERSION}")
    add("input", nargs="?", default="-")
    add("-o", dest="output", default="-")
    add("--external-data", action="store_true", default=None)
    add("--no-external-data", action="store_false", dest="external_data", default=None)

    # Passes and rules
    parser.set_defaults(passes=[])
    add("-O", action="append_const", dest="passes", const="optimize")
    for name in PLAIN_PASSES:
        add(f"--{name}", action="append_const", dest="passes", const=name)
    add(_DISCARDABLE, action="append", dest="passes", type=f"{_DISCARDABLE}={{}}".format)
    add("--skip", **listed)
    add("--load", **repeated)
    add("--fold-limit", type=parse_byte_count)
    add("--rewrite-limit", type=int)
    switches("--list-rewrites")

    # Conversion
    add("--target", default="portable")
    add("--opset", type=_opset)
    add("--decompose", **listed)
    add(_FLOAT16, type=lambda value: value or True, default=False)
    add("--keep-float", **listed)
    switches("--float32")

    # Surgery
    add("--set-dims", action="extend", type=_sizes, default=[])
    add("--input-shape", type=parse_input_shape, **repeated)
    add("--rebatch", type=_size)
    add("--inputs", action="extend", type=_value_names, default=[])
    add("--outputs", action="extend", type=_value_names, default=[])
    add("--rename", **repeated)
    switches("--freeze-initializers")

    # Looking and checking
    switches("--inspect", "--verify", "--benchmark", "--stats", "--timing", "--remarks", "--quiet")
    add("--compare")
    add("--verify-inputs", **repeated)
    add("--rtol", type=float)
    add("--atol", type=float)
    add("--explain", **listed)
    add("--report")

    # Finding a cause
    add("--bisect")
    add("--reduce")
    add("--reduce-match")
    add("--command-timeout", type=float)

    # Text
    switches("--print-ir-after-all", "--elide-constants", "--mlir-print-op-generic")
    switches("--split-input-file", "--verify-diagnostics", "--allow-unregistered-dialect")
    return parser


def _names(text: str) -> list[str]:
    return [name for name in map(str.strip, text.split(",")) if name]


def _value_names(text: str) -> list[str]:
    if not (names := _names(text)):
        raise UsageError("a cut needs the name of a value, as in --outputs=logits")
    return names


def parse_byte_count(text: str) -> int:
    if not (found := re.fullmatch(r"([0-9]{1,30}(?:\.[0-9]+)?)\s*(?:([KMG])I?)?B?", text.upper())):
        raise UsageError(f"expected a number of bytes such as 4096 or 1M, not '{text}'")
    return int(float(found[1]) * (1 << _UNITS[found[2] or ""]))


def _size(text: str) -> int | str:
    if re.search(r"[\ud800-\udfff]", text):
        raise UsageError(f"the name of a size must be UTF-8 text, not '{text}'")
    return int(text) if re.fullmatch(r"-?[0-9]+", text) else text


def _sizes(text: str) -> list[tuple[str, int | str]]:
    entries = [entry.rpartition("=") for entry in _names(text)]
    if not entries or not all(name and size for name, _, size in entries):
        raise UsageError(f"expected NAME=SIZE as in batch=1,seq=128, not '{text}'")
    return [(name.strip(), _size(size.strip())) for name, _, size in entries]


def parse_input_shape(text: str) -> tuple[str, list[int | str]]:
    name, _, sizes = text.rpartition(":")
    if not name:
        raise UsageError(f"expected NAME:SIZES as in x:1,3,224,224, not '{text}'")
    return name, [*map(_size, _names(sizes))]


def _opset(text: str) -> int | str:
    return int(text) if text.isdecimal() else text
