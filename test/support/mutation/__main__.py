"""Delete each guard of the rules and their helpers in turn, and list those whose loss no FileCheck case notices."""

import argparse
import os
import signal
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from mutation.guards import Switchboard

ROOT = Path(__file__).resolve().parents[3]
PASSES = ROOT / "passes" / "onnx_opt_passes"
FOLDERS = (PASSES / "rules", PASSES / "transforms" / "conversion" / "patterns")
SOURCES = sorted(path for folder in FOLDERS for path in folder.rglob("[!_]*.py"))
TESTS = sorted((ROOT / "test" / "passes").rglob("*.mlir"))
_TIMEOUT_SECONDS = 120


def is_noticed(board, guard, outcomes):
    """Whether a case fails without `guard`. Each try has a process of its own, since it may crash or hang."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    signal.alarm(_TIMEOUT_SECONDS)
    board.reset(guard)
    code = 1
    try:
        code = any((found := case.outcome()) != usual and not case.passes(found[0]) for case, usual in outcomes)
    finally:
        os._exit(code)


def complaint(board, guard, outcomes):
    if guard.only_saves_time:
        return "does more than save time" if is_noticed(board, guard, outcomes) else None
    if not outcomes:
        return "never declines"
    return None if is_noticed(board, guard, outcomes) else "is not missed"


def main():
    parser = argparse.ArgumentParser(prog="python -m mutation", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="mutate only these; other than rules' files are ignored")
    parser.add_argument("--cases", nargs="+", type=Path, default=TESTS, help="run only the cases in these files")
    arguments = parser.parse_args()
    chosen = {path.resolve() for path in arguments.files or SOURCES}.intersection(SOURCES)

    board = Switchboard()
    board.instrument(chosen)
    cases_in = import_module("mutation.cases").cases_in  # This imports the rules, so it has to come second.
    import_module("onnxruntime")
    import_module("onnx_opt_passes.transforms.conversion.patterns").conversion_patterns()
    # These have chosen the ops that a pattern applies to, so it is too late to switch them off.
    ran_on_import = board.declined

    # A guard can only be missed by a case in which it declines.
    outcomes = defaultdict(list)
    for case in (case for path in arguments.cases for case in cases_in(path)):
        board.reset()
        usual = case.outcome()
        for guard in board.declined:
            outcomes[guard].append((case, usual))

    untested = 0
    for guard in sorted(set(board.guards) - ran_on_import, key=lambda guard: (guard.path, guard.line, guard.text)):
        # The cases of the guard's own family are the most likely to notice.
        likeliest_first = sorted(outcomes[guard], key=lambda outcome: outcome[0].path.stem != guard.path.stem)
        if problem := complaint(board, guard, likeliest_first):
            untested += 1
            print(f"{guard.path.relative_to(ROOT)}:{guard.line}: {problem}: {guard.text}", flush=True)
    savers = sum(guard.only_saves_time for guard in board.guards)
    exempt = f"{savers} only save time and {len(ran_on_import)} ran on import"
    print(f"{len(board.guards)} guards, of which {exempt}; {untested} untested")
    return int(untested > 0)


if __name__ == "__main__":
    sys.exit(main())
