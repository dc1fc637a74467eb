"""A long run: `PYTHONPATH=test/support python -m graphs --count 50000`. It exits with 1 if any graph shows a fault."""

import argparse
import os
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import onnx

from graphs.properties import examine
from graphs.recipes import Recipe
from graphs.sandbox import Sandbox
from graphs.shrinking import shrink
from graphs.splicing import specimens
from onnx_opt_passes.driver.plan import BUILT_IN_STEPS
from onnx_opt_passes.rules import built_in_rules

_CHUNK = 500
_SHOWN_SEEDS = 6


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m graphs", description="Check -O on random graphs.")
    parser.add_argument("--count", type=int, default=1000, help="how many seeds, each of which gives one graph")
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    parser.add_argument("--load", action="append", default=[], metavar="FILE.py", help="rules to add to -O")
    parser.add_argument("--out", type=Path, default=Path("build/fuzz"), help="where failing models go")
    return parser.parse_args()


def save(outcome, stem):
    stem.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(outcome.case.model, f"{stem}.onnx")
    for index, feed in enumerate(outcome.case.feeds):
        np.savez(f"{stem}.{index}.npz", **feed)
    Path(f"{stem}.txt").write_text(f"{outcome.fault}\n{outcome.details}\n{onnx.printer.to_text(outcome.case.model)}\n")


def run_chunk(arguments, seeds):
    checked, fired, faults = 0, Counter(), []
    with Sandbox() as sandbox:
        for seed in seeds:
            outcome = examine(sandbox, recipe := Recipe.from_seed(seed), arguments.load)
            checked += outcome.is_checked
            fired += outcome.fired
            if outcome.fault:
                save(shrink(sandbox, recipe, outcome, arguments.load), arguments.out / str(seed))
                faults.append((outcome.fault, seed))
    return checked, fired, faults


def main():
    arguments, start = parse_arguments(), time.monotonic()
    specimens()  # Once, before forking.
    seeds = range(arguments.start, arguments.start + arguments.count)
    chunks = [seeds[at : at + _CHUNK] for at in range(0, len(seeds), _CHUNK)]
    checked, fired, faults = 0, Counter(), defaultdict(list)
    with ProcessPoolExecutor(arguments.jobs, get_context("fork")) as pool:
        for count, rewrites, found in pool.map(partial(run_chunk, arguments), chunks):
            checked += count
            fired += rewrites
            for fault, seed in found:
                faults[fault].append(seed)
            if sys.stderr.isatty():
                print(f"{checked} graphs, {len(faults)} kinds of faults", end="\r", file=sys.stderr)
    for name, count in fired.most_common():
        print(f"{count:8}  {name}")
    idle = [name for name in (*BUILT_IN_STEPS, *(rule.name for rule in built_in_rules())) if name not in fired]
    print(f"never fired: {', '.join(idle) or 'none'}")
    print(f"{checked} graphs from {len(seeds)} seeds in {time.monotonic() - start:.0f} s")
    print(f"{checked / sum(os.times()[:4]):.1f} graphs per second of processor time")
    for fault, failing in sorted(faults.items()):
        print(f"FAULT {fault} ({len(failing)}):", *(arguments.out / f"{seed}.txt" for seed in failing[:_SHOWN_SEEDS]))
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
