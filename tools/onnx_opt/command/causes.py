"""`--bisect` and `--reduce`."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from onnx_dialect.errors import Error, printable
from onnx_opt.api import naming
from onnx_opt.causes.bisecting import find_cause
from onnx_opt.causes.reduction.output import Output
from onnx_opt.causes.reduction.search import Reducer
from onnx_opt.causes.trials import Trials
from onnx_opt.command.model_io import read_checked, write_result
from onnx_opt.command.progress import showing_progress
from onnx_opt.command.reporting import show_report, write_report
from onnx_opt.command.streams import print_lines
from onnx_opt.command.text_io import input_name, print_text
from onnx_opt.inspection import summarize
from onnx_opt.pipeline import Pipeline
from onnx_opt.report import Report, timed


def run_bisect(arguments: Namespace, pipeline: Pipeline) -> int:
    """Without passes, it is `-O` that is bisected. With `-o`, the result is written without the rules to blame."""
    trials = Trials(arguments.bisect, arguments.reduce_match, arguments.command_timeout)
    if not pipeline.passes:
        pipeline = Pipeline(replace(pipeline.options, passes=["optimize"]))
    with naming(input_name(arguments)):
        with showing_progress(arguments, pipeline):
            module = read_checked(arguments.input, arguments, pipeline)
            cause = find_cause(module, pipeline, trials, arguments.external_data, _announcer(arguments, pipeline))
        if arguments.report != "-":
            sys.stdout.writelines(f"{printable(line)}\n" for line in cause.lines)
            sys.stdout.flush()
        if arguments.report:
            write_report(cause, arguments.report)
        if arguments.output != "-":
            if not cause.skip:
                raise Error("nothing was written, since no --skip avoids the failure", file=arguments.output)
            pipeline.pass_options = replace(pipeline.pass_options, skip=pipeline.pass_options.skip.union(cause.skip))
            pipeline.run(module, report := Report())
            report.after.bytes = sum(path.stat().st_size for path in write_result(module, arguments))
            show_report(report, arguments)
    return 0


def run_reduce(arguments: Namespace, pipeline: Pipeline) -> int:
    """Passes come first, so it is their result that is reduced."""
    trials, report = Trials(arguments.reduce, arguments.reduce_match, arguments.command_timeout), Report()
    source = None if arguments.input == "-" else Path(arguments.input)
    reducer = None
    try:
        with showing_progress(arguments, pipeline), naming(input_name(arguments)), timed(report, "reduce"):
            module = read_checked(arguments.input, arguments, pipeline)
            output = None if arguments.output == "-" else Output(Path(arguments.output), source, module)
            pipeline.run(module, report, describe=False)
            report.before = summarize(module)
            reducer = Reducer(module, trials, arguments.external_data, _announcer(arguments, pipeline))
            if output:
                output.keep_up_with(reducer)
            else:
                reducer.run()
    except (KeyboardInterrupt, SystemExit):
        if reducer:
            _show_best(reducer, "interrupted", report, arguments)
        raise
    _show_best(reducer, "done", report, arguments)
    return 0


def _show_best(reducer: Reducer, outcome: str, report: Report, arguments: Namespace) -> None:
    result = reducer.best.module()
    report.after = summarize(result)
    report.warnings += reducer.warnings()
    if arguments.output == "-":
        print_text(result, sys.stdout, arguments)
    if not arguments.quiet:
        print_lines([f"{outcome}: {reducer.status}", f"on these, the command {reducer.failure.description}"])
    print_lines(f"warning: {text}" for text in report.warnings)
    if arguments.report:
        write_report(report, arguments.report)


def _announcer(arguments: Namespace, pipeline: Pipeline) -> Callable[[str], None]:
    """These runs take minutes, so a log gets their progress too."""
    return pipeline.on_progress or (lambda line: print_lines([] if arguments.quiet else [line]))
