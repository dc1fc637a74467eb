"""Finding the guards in a source file, and importing it so that each can be switched off at run time.

A guard is one condition on which a rule or helper declines: an `or` operand of a test that leads to `return None`,
`raise` or `continue`, and an `and` operand of any other test, filter or boolean expression.
"""

import ast
import re
import sys
from dataclasses import dataclass
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

SAVES_TIME = "# Only saves time"
"""On a guard's first line, this says that no result depends on the guard. That is then what is checked."""


@dataclass(frozen=True, eq=False)
class Guard:
    path: Path
    line: int
    text: str
    passing_value: bool
    """What the condition gives when the guard lets the rule go on."""
    only_saves_time: bool


class Switchboard:
    """All guards of the files that were imported through `instrument`."""

    def __init__(self):
        self.guards = []
        self.deleted = None
        self.declined = set()
        self._caches = []

    def reset(self, deleted=None):
        """Start a run without `deleted`. A cached result would hide the guards behind it."""
        self.deleted, self.declined = deleted, set()
        for function in self._caches:
            function.cache_clear()

    def evaluate(self, index, value):
        guard = self.guards[index]
        if bool(value) is guard.passing_value:
            return value
        self.declined.add(guard)
        return guard.passing_value if guard is self.deleted else value

    def instrument(self, paths):
        """Takes effect for the files among `paths` that have not been imported yet."""
        board = self

        class Loader(SourceFileLoader):
            def exec_module(self, module):
                source = self.get_source(module.__name__)
                tree = _Instrumenter(board.guards, Path(self.path), source).visit(ast.parse(source))
                vars(module)["_evaluate_guard"] = board.evaluate
                exec(compile(ast.fix_missing_locations(tree), self.path, "exec", dont_inherit=True), vars(module))
                own = (each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__)
                board._caches += [each for each in own if hasattr(each, "cache_clear")]

        class Finder:
            def find_spec(self, name, path=None, target=None):
                spec = PathFinder.find_spec(name, path)
                if spec is None or spec.origin is None or Path(spec.origin).resolve() not in paths:
                    return None
                spec.loader = Loader(name, spec.origin)
                return spec

        sys.meta_path.insert(0, Finder())


def _is_nothing(value):
    """Whether the expression is `None`, `False` or an empty collection."""
    return value is None or ast.unparse(value) in ("None", "False", "()", "[]", "{}")


def _declines(body):
    last = body[-1]
    return isinstance(last, ast.Raise | ast.Continue) or (isinstance(last, ast.Return) and _is_nothing(last.value))


class _Instrumenter(ast.NodeTransformer):
    def __init__(self, guards, path, source):
        self.guards = guards
        self.path = path
        self.lines = source.splitlines()
        self.returns_bool = False

    def visit_FunctionDef(self, node):
        outer, self.returns_bool = self.returns_bool, node.returns is not None and ast.unparse(node.returns) == "bool"
        self.generic_visit(node)
        self.returns_bool = outer
        return node

    def visit_If(self, node):
        if ast.unparse(node.test) == "TYPE_CHECKING":
            return node
        return self._with_test(node, "test", not _declines(node.body))

    def visit_IfExp(self, node):
        if _is_nothing(node.body) or _is_nothing(node.orelse):
            return self._with_test(node, "test", not _is_nothing(node.body))
        return self.generic_visit(node)

    def visit_match_case(self, node):
        return self._with_test(node, "guard", not _declines(node.body)) if node.guard else self.generic_visit(node)

    def visit_comprehension(self, node):
        node.iter, node.ifs = self.visit(node.iter), [self._condition(each, True) for each in node.ifs]
        return node

    def visit_Return(self, node):
        if self.returns_bool and isinstance(node.value, ast.BoolOp) and isinstance(node.value.op, ast.And):
            return self._with_test(node, "value", True)
        return self.generic_visit(node)

    def visit_BoolOp(self, node):
        """Outside a test, the last operand may be a value rather than a condition."""
        if not isinstance(node.op, ast.And):
            return self.generic_visit(node)
        *conditions, last = node.values
        is_condition = isinstance(last, ast.Compare | ast.UnaryOp)
        node.values = [self._condition(each, True) for each in conditions]
        node.values.append(self._condition(last, True) if is_condition else self.visit(last))
        return node

    def _with_test(self, node, field, passing_value):
        test = getattr(node, field)
        setattr(node, field, None)
        self.generic_visit(node)
        setattr(node, field, self._condition(test, passing_value))
        return node

    def _condition(self, node, passing_value):
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not) and isinstance(node.operand, ast.BoolOp):
            node.operand = self._condition(node.operand, not passing_value)
            return node
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And) is passing_value:
            node.values = [self._condition(each, passing_value) for each in node.values]
            return node
        if re.fullmatch(r"(not )?[\w.]*target\.has\([\w.]+\)", ast.unparse(node)):
            return node  # A question to the target selects guards, but is none itself.
        only_saves_time = SAVES_TIME in self.lines[node.lineno - 1]
        self.guards.append(Guard(self.path, node.lineno, ast.unparse(node), passing_value, only_saves_time))
        index = ast.Constant(len(self.guards) - 1)
        call = ast.Call(ast.Name("_evaluate_guard", ast.Load()), [index, self.visit(node)], [])
        return ast.copy_location(call, node)
