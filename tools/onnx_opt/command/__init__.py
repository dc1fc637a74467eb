"""The `onnx-opt` command."""

from __future__ import annotations

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from onnx_dialect.errors import Error, UsageError
from onnx_dialect.files.staging import TERMINATING
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.startup import deferred_dataclass_methods
from onnx_opt.verification.errors import CouldNotVerify, OutputsDiffer

_EXIT_CODES: dict[type[Error], int] = {UsageError: 2, OutputsDiffer: 3, CouldNotVerify: 4}


def launch() -> NoReturn:
    """Run as the process's only business, and leave without taking the interpreter apart."""
    code = main()
    atexit._run_exitfuncs()
    sys.stderr.flush()
    os._exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)
    # As an exception, a request to terminate still removes half-written files.
    for each in TERMINATING:
        if signal.getsignal(each) is not signal.SIG_IGN:
            signal.signal(each, lambda number, _: sys.exit(128 + number))
    gc.disable()
    # Starting NumPy's thread pool takes longer than the few products that are ever folded.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        try:
            arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
            with deferred_dataclass_methods():
                from onnx_opt.command.running import run

            return run(arguments)
        finally:
            sys.stdout.flush()
    except Error as error:
        print_error(error)
        return _EXIT_CODES.get(type(error), 1)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print_error(Error(error.strerror or str(error), file=error.filename))
        return 1


def print_error(error: Error) -> None:
    print(f"{error.place or 'onnx-opt'}: error: {error.message}", file=sys.stderr)
