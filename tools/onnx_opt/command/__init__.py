"""The `onnx-opt` command."""

from __future__ import annotations

import atexit
import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from onnx_dialect.errors import Error, UsageError
from onnx_dialect.files.staging import TERMINATING
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.streams import prepare_standard_streams, print_error
from onnx_opt.verification.errors import CouldNotVerify, OutputsDiffer

_EXIT_CODES: dict[type[Error], int] = {UsageError: 2, OutputsDiffer: 3, CouldNotVerify: 4}


def launch() -> NoReturn:
    """Run the command, then exit at once. Python's usual shutdown would spend time on freeing the whole IR."""
    code = main()
    atexit._run_exitfuncs()
    sys.stderr.flush()
    os._exit(code)


def main(argv: Sequence[str] | None = None) -> int:
    prepare_standard_streams()
    # Raising an exception on a request to terminate lets half-written files be removed.
    for each in TERMINATING:
        if signal.getsignal(each) is not signal.SIG_IGN:
            signal.signal(each, lambda number, _: sys.exit(128 + number))
    gc.disable()
    # Starting NumPy's thread pool costs more time than it saves on the few matrix products that we fold.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        try:
            arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
            # This import takes most of a second, which --help and a mistyped flag should not wait for.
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
        # Python must not try again, at exit, to write what is left in the buffer.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        is_closed = error.errno == errno.EBADF
        print_error(
            Error("stdin or stdout is closed" if is_closed else error.strerror or str(error), file=error.filename)
        )
        return 1
