"""A child process for calls that may crash, hang or eat memory, as ONNX Runtime does on some odd graphs."""

import faulthandler
import gc
import multiprocessing
import os
import resource
import signal
import traceback

_CONTEXT = multiprocessing.get_context("fork")
_MEMORY = 4 << 30
_stage = None


class Died(Exception):
    def __init__(self, stage, exit_code):
        super().__init__(f"{'timed out' if exit_code == -signal.SIGVTALRM else f'died ({exit_code})'} while {stage}")
        self.stage = stage


def enter_stage(name, seconds=20):
    """Say what the child is about to do, and how much processor time that may take."""
    if _stage is not None:
        _stage.value = name.encode()
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


class Sandbox:
    """The child lasts from call to call, and is replaced when it dies."""

    def __init__(self):
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process:
            self._process.kill()
            self._process.join()

    def call(self, function, *arguments):
        if self._process is None:
            self._stage = _CONTEXT.Array("c", 64, lock=False)
            self._pipe, theirs = _CONTEXT.Pipe()
            self._process = _CONTEXT.Process(target=_serve, args=(theirs, self._pipe, self._stage), daemon=True)
            self._process.start()
            theirs.close()
        self._pipe.send((function, arguments))
        try:
            error, result = self._pipe.recv()
        except EOFError:
            process, self._process = self._process, None
            process.join()
            raise Died(self._stage.value.decode(), process.exitcode) from None
        if error:
            raise RuntimeError(error)
        return result


def _serve(pipe, parents_end, stage):
    global _stage
    _stage = stage
    parents_end.close()
    faulthandler.disable()
    gc.freeze()
    gc.set_threshold(100_000)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while True:
        function, arguments = pipe.recv()
        try:
            pipe.send((None, function(*arguments)))
        except Exception:
            pipe.send((traceback.format_exc(), None))
