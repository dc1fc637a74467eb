"""The script in which ONNX Runtime runs. It answers pickled requests until its standard input ends."""

import os
import pickle
import sys
import time
from typing import Any


class Server:
    session: Any = None

    def start(self, search_path: list[str]) -> None:
        sys.path[:] = search_path
        import onnxruntime

        self.runtime = onnxruntime

    def load(self, path: str) -> tuple[list[str], list[str]]:
        self._open(path, self.runtime.GraphOptimizationLevel.ORT_DISABLE_ALL)
        return [each.name for each in self.session.get_inputs()], [each.name for each in self.session.get_outputs()]

    def run(self, feed: dict[str, Any]) -> Any:
        return self.session.run(None, self._fitted_feed(feed))

    def _fitted_feed(self, feed: dict[str, Any]) -> dict[str, Any]:
        """Floats are fed in the type that the model asks for, which a conversion may have changed."""
        inputs = *self.session.get_inputs(), *self.session.get_overridable_initializers()
        types = {each.name: each.type for each in inputs}
        return {name: _fitted(value, types.get(name, "")) for name, value in feed.items()}

    def time_load(self, path: str) -> float:
        self.session = None  # Freeing the last session is no part of the load.
        start = time.perf_counter()
        self._open(path, self.runtime.GraphOptimizationLevel.ORT_ENABLE_ALL)
        return time.perf_counter() - start

    def time_run(self, feed: dict[str, Any]) -> float:
        feed = self._fitted_feed(feed)
        start = time.perf_counter()
        self.session.run(None, feed)
        return time.perf_counter() - start

    def _open(self, path: str, level: Any) -> None:
        self.session = None  # Two large models must never be in memory at once.
        options = self.runtime.SessionOptions()
        options.graph_optimization_level = level
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.session = self.runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _fitted(value: Any, declared: str) -> Any:
    if isinstance(value, list):
        return [_fitted(each, declared) for each in value]
    for spelling, dtype in (("tensor(float16)", "float16"), ("tensor(float)", "float32")):
        if spelling in declared and getattr(value, "dtype", None) in ("float16", "float32"):
            return value.astype(dtype, copy=False)
    return value


def serve() -> None:
    server, answers = Server(), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever the runtime prints must not end up among the answers.
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        method, argument = pickle.load(requests)
        try:
            answer = pickle.dumps((None, getattr(server, method)(argument)))
        except Exception as error:
            answer = pickle.dumps((str(error) or type(error).__name__, None))
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    serve()
