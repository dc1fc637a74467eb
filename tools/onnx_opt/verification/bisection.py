"""Finding the rewrite that turns a good model into a bad one."""

from collections.abc import Callable


def first_bad(steps: int, is_bad: Callable[[int], bool]) -> int:
    """A number of rewrites after which the model is bad while it is good after one fewer, or 0 if it starts bad.

    It must be bad after `steps`.
    """
    good, bad = -1, steps
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (good, middle) if is_bad(middle) else (middle, bad)
    return bad
