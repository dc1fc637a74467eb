"""The command line. Nothing here imports onnx, so that `--help` answers at once."""

from __future__ import annotations

import argparse
import re
from collections.abc import Collection, Sequence
from typing import Any, NoReturn

from onnx_dialect.errors import UsageError, suggestion
from onnx_opt.version import VERSION

PASS_HELP = {
    "canonicalize": "apply the rewrite rules, with folding",
    "constant-fold": "compute what depends only on constants",
    "cse": "merge ops that compute the same",
    "dce": "remove what is unused",
    "gather-to-split": "turn Gathers and Slices that cover an axis into a Split",
    "infer-sequence-types": "give empty sequences the type of what is inserted",
    "infer-shapes": "write inferred shapes into the types",
    "inline": "replace calls with their functions' bodies",
    "strip-debuginfo": "drop inner names and metadata",
}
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
        text = super().format_help().replace(f"{_DISCARDABLE}=A,B  ", f"{_DISCARDABLE}[=A,B]")
        return text.replace(f"{_FLOAT16} all  ", f"{_FLOAT16}[=all]")


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=30)

    def _format_action_invocation(self, action: argparse.Action) -> str:
        return re.sub(r"^(--[\w-]+) (?=[A-Z'])", r"\1=", super()._format_action_invocation(action))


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
    parser = _Parser(
        prog="onnx-opt",
        usage="onnx-opt [passes] [options] [FILE] [-o FILE]",
        description="Optimize an ONNX model. Files are .onnx, .mlir or .onnxtxt.\n\n"
        "  onnx-opt -O --verify model.onnx -o small.onnx\n  onnx-opt --discardable-attrs --cse m.mlir",
        epilog="exit codes: 0 done, 1 error, 2 bad options, 3 outputs differ, 4 could not verify",
        formatter_class=_Formatter,
        allow_abbrev=False,
        add_help=False,
    )

    def group(title: str) -> Any:
        section = parser.add_argument_group(title)

        def add(flag: str, metavar: str | None, text: str, **more: Any) -> None:
            kind: dict[str, Any] = {"metavar": metavar} if metavar else {"action": "store_true"}
            section.add_argument(flag, help=text, **kind | more)

        return add

    add = group("files")
    add("input", "FILE", "the model; without it, or with -, MLIR from stdin", nargs="?", default="-")
    add("-o", "FILE", "the result; without it, MLIR to stdout", dest="output", default="-")
    add("--external-data", None, "put large weights in FILE.data", default=None)
    add("--no-external-data", None, "keep them in FILE", action="store_false", dest="external_data", default=None)

    add = group("passes, which run in the order given")
    parser.set_defaults(passes=[])
    add("-O", None, "make the model as small as possible", action="append_const", dest="passes", const="optimize")
    for flag, text in PASS_HELP.items():
        add(f"--{flag}", None, text, action="append_const", dest="passes", const=flag)
    text = "remove these attributes (default: onnx_node_name)"
    add(_DISCARDABLE, "A,B", text, action="append", dest="passes", type=f"{_DISCARDABLE}={{}}".format)

    listed: dict[str, Any] = {"action": "extend", "type": _names, "default": []}
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add = group("conversion for the next tool")
    add("--target", "NAME", "the runtime that will run the result (default: portable)", default="portable")
    add("--opset", "N", "convert to this opset, or to the 'latest' that the target runs", type=_opset)
    add("--decompose", "OP,OP", "replace these ops with simpler ones", **listed)
    text = "compute in float16; with 'all', inputs and outputs too"
    add(_FLOAT16, "all", text, type=lambda value: value or True, default=False)
    add("--keep-float", "OP,NODE", "leave these out of --float16", **listed)
    add("--float32", None, "turn float16 into float, in inputs and outputs too")

    add = group("rules")
    add("--skip", "RULE,FAMILY", "leave out these rules", **listed)
    add("--load", "FILE.py", "add the rules, xDSL patterns, op declarations and targets in this file", **repeated)
    add("--fold-limit", "BYTES", "how much one fold may grow the model", type=parse_byte_count)
    add("--rewrite-limit", "N", "stop rewriting after N rewrites", type=int)
    add("--explain", "RULE,FAMILY", "say why these rules did not fire", **listed)
    add("--list-rewrites", None, "list all rules and exit")

    add = group("surgery, which comes before the passes")
    add("--set-dims", "NAME=SIZE,...", "pin named sizes", action="extend", type=_sizes, default=[])
    add("--input-shape", "NAME:1,3,N", "set an input's shape", type=parse_input_shape, **repeated)
    add("--inputs", "A,B", "cut the graph before these values", **listed | {"type": _value_names})
    add("--outputs", "A,B", "cut the graph after these values", **listed | {"type": _value_names})
    add("--freeze-initializers", None, "make constants of inputs that have defaults")
    add("--rebatch", "N", "change a fixed batch size to this number or name", type=_size)
    add("--rename", "OLD:NEW", "rename an input or output", **repeated)

    add = group("verification in ONNX Runtime")
    add("--verify", None, "write the result only if it gives the same outputs")
    add("--verify-inputs", "FILE.npz", "verify, and benchmark, on these inputs", **repeated)
    add("--benchmark", None, "time the original and the result")
    add("--rtol", "X", "relative tolerance", type=float)
    add("--atol", "X", "absolute tolerance", type=float)

    add = group("looking at a model, and finding a cause")
    add("--inspect", None, "describe the model on one screen")
    add("--compare", "FILE", "run both models, and show where they part")
    add("--bisect", "'COMMAND {}'", "name the rewrite after which the command fails")
    add("--reduce", "'COMMAND {}'", "write the smallest model on which the command fails")
    add("--reduce-match", "TEXT", "count only failures that print this")
    add("--command-timeout", "SECONDS", "stop a command that runs longer", type=float)

    add = group("reports")
    add("--quiet", None, "show no summary and no progress")
    add("--stats", None, "show the summary, with how often each rule fired")
    add("--remarks", None, "say why something was not optimized")
    add("--report", "FILE.json", "write all of these as JSON, for scripts")
    add("--timing", None, "show the time of each step")

    add = group("text")
    add("--elide-constants", None, "leave large constants out")
    add("--print-ir-after-all", None, "print the IR to stderr after each pass")
    add("--mlir-print-op-generic", None, "print ops in the form that any mlir-opt reads")
    add("--split-input-file", None, "treat the parts between '// -----' separately")
    add("--verify-diagnostics", None, "check errors against expected-error comments")
    add("--allow-unregistered-dialect", None, "keep ops of other dialects")

    about = parser.add_argument_group("about")
    about.add_argument("-h", "--help", action="help", help="show this text")
    about.add_argument("--version", action="version", version=f"onnx-opt {VERSION}", help="show the version")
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
