"""`%same_outputs FLAGS FILE` runs each case of a FileCheck file in ONNX Runtime, before and after the passes.

A case whose function is called `@RULE` or `@RULE__detail` must also fire that rule, and one called
`@no_RULE__detail` must not. Among the rules' own cases, each must have a function that is named so.
A case that no runtime can run says why in a `// NOT-RUNNABLE: reason` comment.
"""

import os
import re
import sys
import traceback
from pathlib import Path

import onnx_opt
from onnx_dialect import model
from onnx_dialect.storage import DataFolder
from onnx_dialect.text.parser import parse_module
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.lit_support import split_source
from onnx_opt.command.running import options_from
from onnx_opt.pipeline import Pipeline
from onnx_opt_passes.rules import built_in_rules
from onnx_opt_passes.transforms.conversion.patterns import conversion_patterns
from runtime import assert_equivalent


def expectations(text):
    """The rules that the functions in `text` are named after, each with whether it must fire."""
    return [(rule, not no) for no, rule in re.findall(r"func\.func (?:private )?@(no_)?(\w+?)(?:__\w+)?\(", text)]


def is_loadable(module):
    """Only a run with an old ONNX Runtime states a limit. Cases past it are still checked for the rules that fire."""
    limit = os.environ.get("NEWEST_RUNNABLE_OPSET")
    return not limit or all(model.opsets_of(each).get("", 0) <= int(limit) for each in model.functions_of(module))


def check_case(module, text, pipeline):
    runnable = "NOT-RUNNABLE:" not in text
    before = runnable and onnx_opt.to_proto(module)
    runnable = runnable and is_loadable(module)
    report = onnx_opt.Report()
    pipeline.run(module, report)
    names = {rule.name for rule in (*built_in_rules(), *conversion_patterns(), *pipeline.rules)}
    for rule, fires in expectations(text):
        if rule in names:
            assert (rule in report.rewrites) == fires, (
                f"{rule} {'did not fire' if fires else 'fired'}: {report.rewrites}"
            )
    if runnable and is_loadable(module):
        assert_equivalent(before, onnx_opt.to_proto(module))


def check_name(text, pipeline):
    """A misspelled name would otherwise lose its check without a word."""
    names = {rule.name for rule in (*built_in_rules(), *conversion_patterns(), *pipeline.rules)}
    named = [rule for rule, _ in expectations(text)]
    assert names.intersection(named), f"no function is named after a rule: {', '.join(named)}"


def main():
    arguments = parse_arguments(sys.argv[1:])
    pipeline, path = Pipeline(options_from(arguments)), Path(arguments.input)
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".mlir":
        check_case(onnx_opt.load(path), text, pipeline)
        return 0
    failures = 0
    for source in split_source(text):
        try:
            if path.parent.name == "rules" or arguments.load:
                check_name(source.text, pipeline)
            if "expected-error" not in source.text:
                check_case(parse_module(source, DataFolder(path)), source.text, pipeline)
        except Exception:
            failures += 1
            print(f"{path}: in the case after line {source.lines_before}:\n{traceback.format_exc(-2)}", file=sys.stderr)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
