"""What must hold for every graph, and which rewrite is to blame when it does not."""

import copy
import io
import random
import traceback
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import onnx

import onnx_opt
from graphs.claims import Claims
from graphs.recipes import Case, build, loadable_opsets
from graphs.sandbox import Died, enter_stage
from graphs.sensitivity import is_rounding
from onnx_dialect.diagnostics import Source
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.text.parser import parse_module
from onnx_dialect.text.printer import print_module
from onnx_opt.selection import select_extensions
from onnx_opt.verification.bisection import first_bad
from onnx_opt_passes.passes.optimize import Optimize
from onnx_opt_passes.rewriting.session import PassOptions, Session
from onnx_opt_passes.transforms.conversion.patterns import conversion_patterns
from runtime import assert_same, is_valid, session_for

_ORIGINAL = "running the original"
_TEXT_INTERVAL = 16
"""The round trip through text is the slowest check by far, so only every so many graphs go through text."""
_CONVERSION_INTERVAL = 3


@dataclass
class Outcome:
    case: Case | None = None
    """Only kept for a fault."""
    is_checked: bool = False
    fired: Counter = field(default_factory=Counter)
    fault: str = ""
    """The property that does not hold, and after a colon the rule to blame if there is one."""
    details: str = ""


_EXEMPT_INPUTS = {
    "merge_parallel_layers": np.isinf,
    "merge_consecutive_layers": np.isinf,
    "recompose_attention": lambda array: ~np.isfinite(array),
}
"""The guarantees allow these rules to change which outputs are NaN, if an input holds such a float."""


def examine(sandbox, recipe, rule_files=(), case=None):
    """Check the recipe's graph, or `case` in its place."""
    # An earlier graph may have damaged the runtime's memory, so a death only counts if a new process dies too.
    with suppress(Died):
        return sandbox.call(_examine, recipe, rule_files, case)
    try:
        return sandbox.call(_examine, recipe, rule_files, case)
    except Died as death:
        if death.stage == _ORIGINAL:
            return Outcome()
        return Outcome(case or sandbox.call(_build, recipe), True, fault="survives", details=str(death))


def _build(recipe):
    enter_stage(_ORIGINAL, seconds=3)
    with np.errstate(all="ignore"):
        return build(recipe)


def _examine(recipe, rule_files, case):
    enter_stage(_ORIGINAL, seconds=3)
    case = case or _build(recipe)
    runs = case and _runs(case.model, case.feeds)
    if not runs:
        return Outcome()
    subject = _Subject(case.model, runs, select_extensions(rule_files)[0], recipe.start)
    checks = [subject.shapes_hold, subject.optimizes, subject.stays_valid, subject.same_outputs, subject.is_stable]
    checks += [subject.text_is_exact] * (recipe.start % _TEXT_INTERVAL == 0)
    checks += [subject.converts] * (recipe.start % _CONVERSION_INTERVAL == 0)
    for check in checks:
        enter_stage(f"checking {check.__name__}")
        try:
            with np.errstate(all="ignore"):
                check()
        except Exception as error:
            details = str(error) if isinstance(error, AssertionError) else traceback.format_exc(-3)
            fault = ": ".join(filter(None, [check.__name__, subject.blame(check)]))
            return Outcome(Case(case.model, [feed for feed, _ in runs]), True, subject.fired, fault, details.strip())
    return Outcome(None, True, subject.fired)


def _runs(model, feeds):
    """Each feed that the model accepts, with its outputs."""
    runs = []
    with suppress(Exception):
        session = session_for(model)
        for feed in feeds:
            with suppress(Exception):
                runs.append((feed, session.run(None, feed)))
    return runs


def inner_values(model, feeds):
    """For each feed that the model accepts, the inputs and all values of the main graph by their names."""
    enter_stage(_ORIGINAL)
    exposed = copy.deepcopy(model)
    names = [name for node in exposed.graph.node for name in node.output if name]
    del exposed.graph.output[:]
    exposed.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    return [feed | dict(zip(names, outputs)) for feed, outputs in _runs(exposed, feeds)]


class _Subject:
    def __init__(self, model, runs, rules, seed):
        self.model, self.runs, self.rules, self.seed = model, runs, rules, seed
        self.fired = Counter()

    def _optimize(self, model, limit=None):
        module, session = onnx_opt.load(model), Session(PassOptions(self.rules, rewrite_limit=limit))
        Optimize().run(module, session)
        return module, session

    def shapes_hold(self):
        claims = Claims(onnx_opt.load(self.model))
        for values in inner_values(self.model, [feed for feed, _ in self.runs]):
            claims.check(values)

    def optimizes(self):
        self.module, session = self._optimize(self.model)
        self.result, self.fired = onnx_opt.to_proto(self.module), session.log.fired

    def stays_valid(self, result=None):
        result = result or self.result
        for ports in ("input", "output"):
            before, after = ([each.name for each in getattr(model.graph, ports)] for model in (self.model, result))
            assert before == after, f"the {ports}s {before} became {after}"
        if not is_valid(result) and is_valid(self.model):
            onnx.checker.check_model(result, full_check=True)

    def same_outputs(self, result=None, fired=None):
        session = session_for(result or self.result)
        exempt = [_EXEMPT_INPUTS[name] for name in _EXEMPT_INPUTS.keys() & (self.fired if fired is None else fired)]
        for trial, (feed, outputs) in enumerate(self.runs):
            if any(each.dtype.kind == "f" and holds(each).any() for holds in exempt for each in feed.values()):
                continue
            for index, (wanted, found) in enumerate(zip(outputs, session.run(None, feed))):
                if _is_identical(wanted, found):
                    continue
                try:
                    assert_same(wanted, found)
                except AssertionError as error:
                    assert is_rounding(self.model, feed, index, wanted, found), (
                        f"{self.model.graph.output[index].name} on inputs {trial}: {error}"
                    )

    def is_stable(self):
        module, session = self._optimize(self.result)
        is_same = export_model(module).SerializeToString() == self.result.SerializeToString()
        assert is_same, f"a second -O changes the model, with the rewrites {dict(session.log.fired)}"

    def text_is_exact(self):
        for module in (onnx_opt.load(self.model), self.module):
            print_module(module, text := io.StringIO())
            again = parse_module(Source(text.getvalue()))
            assert export_model(again).SerializeToString() == export_model(module).SerializeToString()

    def converts(self):
        rng, report = random.Random(self.seed), onnx_opt.Report()
        opset, passes = rng.choice(loadable_opsets()), rng.choice([[], ["optimize"]])
        try:
            result = onnx_opt.optimize(self.model, opset=opset, passes=passes, target="onnxruntime", report=report)
            assert [each.version for each in result.opset_import if not each.domain] == [opset], "the opset is another"
            self.stays_valid(result)
            self.same_outputs(result, report.rewrites)
        except onnx_opt.ConversionError:
            return
        except Exception as error:
            raise AssertionError(f"to opset {opset} with {passes} and {report.rewrites}: {error!r}") from error
        patterns = {pattern.name for pattern in conversion_patterns()}
        self.fired += Counter({name: count for name, count in report.rewrites.items() if name in patterns})

    def blame(self, check):
        if check == self.is_stable:
            step = self._optimize(self.result, 1)[1].log.last_step
        elif check in (self.stays_valid, self.same_outputs):
            count = first_bad(self.fired.total(), lambda limit: self._fails(check, limit))
            step = self._optimize(self.model, count)[1].log.last_step
        else:
            step = None
        return step and step.rule

    def _fails(self, check, limit):
        try:
            with np.errstate(all="ignore"):
                check(export_model(self._optimize(self.model, limit)[0]))
        except Exception:
            return True
        return False


def _is_identical(wanted, found):
    """A shortcut for the usual case."""
    if not isinstance(wanted, np.ndarray) or not isinstance(found, np.ndarray):
        return False
    return (wanted.dtype, wanted.shape, wanted.tobytes()) == (found.dtype, found.shape, found.tobytes())
