"""Measure how many of ONNX's node tests still pass after conversion: `python tools/survey_opsets.py 17 13 11`.

A test counts if it has only tensors of NumPy's own number types, is not the expanded form of another, is written
for another opset than the one asked for, and passes in ONNX Runtime as it is. The exit status is 1 if a conversion
crashes or gives a model that is invalid or wrong. A refusal is not a failure.
"""

from __future__ import annotations

import argparse
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.case.test_case import TestCase

import onnx_opt


def opset_of(model: onnx.ModelProto) -> int:
    return next((each.version for each in model.opset_import if each.domain in ("", "ai.onnx")), 0)


def check(model: onnx.ModelProto, case: TestCase) -> None:
    """Raises unless `model` gives the outputs that `case` expects."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    for inputs, outputs in case.data_sets or ():
        feed = {info.name: np.asarray(value) for info, value in zip(model.graph.input, inputs)}
        for found, wanted in zip(session.run(None, feed), map(np.asarray, outputs), strict=True):
            rtol = max(case.rtol, 1e-2) if wanted.dtype == np.float16 else case.rtol
            np.testing.assert_allclose(found, wanted, rtol=rtol, atol=max(case.atol, 1e-5), strict=True)


def is_eligible(case: TestCase) -> bool:
    def is_plain(value: Any) -> bool:
        return isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf" and value.dtype.isbuiltin == 1

    values = [value for inputs, outputs in case.data_sets or () for value in (*inputs, *outputs)]
    if not case.model or "_expanded" in case.name or opset_of(case.model) < 7 or not all(map(is_plain, values)):
        return False
    try:
        check(case.model, case)
    except Exception:
        return False
    return True


def outcome_of(case: TestCase, opset: int, optimizes: bool) -> tuple[str, str]:
    """One of "passed", "refused" and "failed", with the reason."""
    assert case.model
    try:
        converted = onnx_opt.optimize(case.model, opset=opset, passes=["optimize"] if optimizes else [])
        assert opset_of(converted) == opset, "it has another opset"
        onnx.checker.check_model(converted, full_check=True)
        check(converted, case)
    except onnx_opt.ConversionError as error:
        return "refused", str(error)
    except Exception as error:
        return "failed", f"{type(error).__name__}: {error}"
    return "passed", ""


def survey(cases: Iterable[TestCase], opset: int, arguments: argparse.Namespace) -> Counter[str]:
    counts: Counter[str] = Counter()
    for case in cases:
        assert case.model
        if opset_of(case.model) < opset if arguments.up else opset_of(case.model) > opset:
            outcome, reason = outcome_of(case, opset, arguments.optimize)
            counts[outcome] += 1
            if outcome == "failed" or (outcome == "refused" and arguments.verbose):
                print(f"{case.name} {outcome}: {' '.join(reason.split())[:300]}", flush=True)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opsets", nargs="+", type=int)
    parser.add_argument("--up", action="store_true", help="take the tests of older opsets, not those of newer ones")
    parser.add_argument("-O", dest="optimize", action="store_true", help="optimize as well")
    parser.add_argument("--only", default="", metavar="REGEX", help="take only the tests with such a name")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only each Nth test")
    parser.add_argument("-v", "--verbose", action="store_true", help="also list the refusals")
    arguments = parser.parse_args()
    onnxruntime.set_default_logger_severity(4)
    with warnings.catch_warnings(action="ignore"):
        named = [case for case in collect_testcases(None) if re.search(arguments.only, case.name)]
    cases = [*filter(is_eligible, named[:: arguments.every])]
    failures = 0
    for opset in arguments.opsets:
        counts = survey(cases, opset, arguments)
        share = f"{counts['passed']} of {counts.total()} passed ({counts['passed'] / max(counts.total(), 1):.1%})"
        print(f"opset {opset}: {share}, {counts['refused']} refused, {counts['failed']} failed", flush=True)
        failures += counts["failed"]
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
