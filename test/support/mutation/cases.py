"""The FileCheck cases of the passes, run one at a time within this process."""

import contextlib
import io
import re
import tempfile
from pathlib import Path

from filecheck.matcher import Matcher
from filecheck.options import parse_argv_options

import onnx_opt
from onnx_dialect.errors import Error
from onnx_dialect.storage import DataFolder
from onnx_dialect.text.parser import parse_module
from onnx_dialect.text.printer import print_module
from onnx_opt.command.arguments import parse_arguments
from onnx_opt.command.lit_support import split_source
from onnx_opt.command.running import options_from
from onnx_opt.pipeline import Pipeline
from same_outputs import check_case

_RUN_LINE = re.compile(
    r"RUN: onnx-opt ([^%]*) --split-input-file (?:--verify-diagnostics )?%s \| filecheck %s$", re.MULTILINE
)
_EXPECTED_ERROR = re.compile(r"expected-error.*?\{\{(.*)\}\}")


class Case:
    def __init__(self, path, source, pipeline):
        self.path = path
        self.source = source
        self.pipeline = pipeline
        self.module = parse_module(source, DataFolder(path))

    def outcome(self):
        """The resulting text or the error message, and how often each rule fired."""
        module, report, text = self.module.clone(), onnx_opt.Report(), io.StringIO()
        try:
            self.pipeline.run(module, report, describe=False)
        except Error as error:
            return error.message, None
        print_module(module, text)
        return text.getvalue(), report.rewrites

    def passes(self, text):
        """Whether both of the file's RUN lines would accept this case, which gave `text`."""
        if expected := _EXPECTED_ERROR.search(self.source.text):
            return expected[1] in text
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
            checks, found = Path(folder, "checks"), Path(folder, "found")
            checks.write_text(self.source.text, encoding="utf-8")
            found.write_text(text, encoding="utf-8")
            options = parse_argv_options(["filecheck", str(checks), f"--input-file={found}"])
            if "CHECK" in self.source.text and Matcher.from_opts(options).run():
                return False
        try:
            check_case(self.module.clone(), self.source.text, self.pipeline)
        except Exception:
            return False
        return True


def cases_in(path):
    text = path.read_text(encoding="utf-8")
    if not (run := _RUN_LINE.search(text)):
        return []
    pipeline = Pipeline(options_from(parse_arguments(run[1].split())))
    return [Case(path, source, pipeline) for source in split_source(text)]
