"""The reasons for which a rule, or a helper that it calls, gives up. The op is then left as it is."""


class MatchFailure(Exception):
    """The message completes the sentence "The rule did not fire because ...", and `--explain` shows it."""


class Unknown(MatchFailure):
    """Something that the rule needs is not known before the model runs, such as a rank."""


class NotConstant(Unknown, AttributeError):
    """An op's accessor met a value that is not a constant. As an `AttributeError`, it also fails a `case` pattern."""


class Mismatch(MatchFailure):
    """The ops are not of the form that the rule handles, or rewriting them would change the result."""


class Unprofitable(MatchFailure):
    """The rewrite would be correct, but would not make the model better."""
