"""The file that holds the best model so far."""

from __future__ import annotations

from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect.errors import UsageError
from onnx_dialect.files.formats import Format, format_of
from onnx_dialect.files.replacing import data_path_of
from onnx_dialect.files.sources import recorded_data_files
from onnx_dialect.files.staging import uninterrupted
from onnx_dialect.files.writing import write_model
from onnx_dialect.paths import is_same_file, is_stream
from onnx_opt.causes.reduction.draft import Draft
from onnx_opt.causes.reduction.search import Reducer


class Output:
    def __init__(self, path: Path, source: Path | None, module: ModuleOp) -> None:
        """Unlike an optimized model, a reduced one is no substitute for its input, so it may not replace that."""
        for each in filter(None, [source, *(file.name for file in recorded_data_files(module))]):
            if is_same_file(each, path) or is_same_file(each, data_path_of(path)):
                raise UsageError(f"the reduced model would replace '{each}'; choose another output", file=str(path))
        self._path = path
        self._saved: Draft | None = None
        self._files: list[Path] = []

    def keep_up_with(self, reducer: Reducer) -> None:
        """Reduce, and leave the best model in the file however that ends."""
        # A stream takes only one model, and text is too slow for the large ones along the way.
        saves_each = format_of(self._path) is Format.ONNX and not is_stream(self._path)
        try:
            reducer.run(lambda: self._save(reducer) if saves_each else None)
        finally:
            self._save(reducer)

    def _save(self, reducer: Reducer) -> None:
        if reducer.best is not self._saved:
            with uninterrupted():
                files = write_model(reducer.best.module(), self._path, external_data=reducer.external_data)
                # An earlier draft's data file would keep the weights that have since been replaced.
                for stale in set(self._files) - set(files):
                    stale.unlink(missing_ok=True)
                self._saved, self._files = reducer.best, files
