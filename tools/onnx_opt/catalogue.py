"""The list of all rules, made from their docstrings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from onnx_opt_passes.driver.plan import BUILT_IN_STEPS
from onnx_opt_passes.rewriting.rule import Rule
from onnx_opt_passes.rules import built_in_rules

_PREFACE = """\
# Rules

`--canonicalize` and `-O` apply these until none fires. `--skip` takes the name of a rule or of a family. Where several
rules match an op, the first in this list fires. Every rule is subject to the [guarantees](guarantees.md), so each
declines where its equation would not be exact.

`python -m onnx_opt.catalogue > docs/rules.md` writes this page from the docstrings; `--list-rewrites` prints the same.
"""


def _families(own_rules: Sequence[Rule]) -> Iterator[tuple[str, dict[str, str]]]:
    yield "the driver's own steps", BUILT_IN_STEPS
    families: dict[str, dict[str, str]] = {}
    for rule in (*own_rules, *built_in_rules()):
        families.setdefault(rule.family, {})[rule.name] = rule.equation
    yield from families.items()


def as_text(own_rules: Sequence[Rule] = ()) -> str:
    return "\n\n".join(
        "\n".join([family, *(f"  {name:32} {equation}" for name, equation in rules.items())])
        for family, rules in _families(own_rules)
    )


def as_markdown() -> str:
    lines = [_PREFACE]
    for family, rules in _families(()):
        lines += [f"## {family}\n", "| rule | equation |", "|---|---|"]
        lines += [f"| `{name}` | `{equation.replace('|', chr(92) + '|')}` |" for name, equation in rules.items()]
        lines.append("")
    return "\n".join(lines[:-1])


if __name__ == "__main__":
    print(as_markdown())
