"""RNN, GRU and LSTM, as one copy of the cell for each step."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Mismatch, Unknown
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rewriting.rule import Replacement, rewrite
from onnx_opt_passes.rules.matching.slicing import joined
from onnx_opt_passes.targets.target import Behavior
from onnx_opt_passes.transforms.conversion.legalizer import Invalid
from onnx_opt_passes.transforms.conversion.patterns.axes import transposed, unstack
from onnx_opt_passes.transforms.conversion.patterns.precision import element_type
from onnx_opt_passes.transforms.conversion.patterns.unrolling import require_within_limit, static_length

_Recurrent: TypeAlias = ops.RNN | ops.GRU | ops.LSTM
_Activation: TypeAlias = Callable[[Value], Value]
_Cell: TypeAlias = Callable[[Value, Sequence[Value]], list[Value]]
"""Takes the weighted input and the states, each as [1, batch, features], and gives the next states."""

_DIRECTIONS = {"forward": [False], "reverse": [True], "bidirectional": [False, True]}
"""For each pass over the sequence, whether it goes backwards."""
_DEFAULT_ACTIVATIONS = {"RNN": ["Tanh"], "GRU": ["Sigmoid", "Tanh"], "LSTM": ["Sigmoid", "Tanh", "Tanh"]}
_NODES_PER_STEP = {"RNN": 3, "GRU": 14, "LSTM": 12}
_ACTIVATION_OPS: dict[str, type[ops.Node]] = {
    "relu": ops.Relu,
    "tanh": ops.Tanh,
    "sigmoid": ops.Sigmoid,
    "softsign": ops.Softsign,
    "softplus": ops.Softplus,
    "leakyrelu": ops.LeakyRelu,
    "thresholdedrelu": ops.ThresholdedRelu,
    "elu": ops.Elu,
    "hardsigmoid": ops.HardSigmoid,
}


class _Weights(NamedTuple):
    """The parameters of one direction. The gates lie side by side on the last axis."""

    input: Value
    hidden: Value
    biases: Sequence[Value]
    """That of the input and that of the hidden state, or neither."""
    peepholes: Value | None
    activations: Sequence[_Activation]


@rewrite
def unroll_recurrence(op: ops.RNN | ops.GRU | ops.LSTM, b: Builder) -> Replacement:
    """RNN, GRU or LSTM(x, h) -> cell(x[n - 1], ... cell(x[0], h))"""
    if (directions := _DIRECTIONS.get(op.direction)) is None:
        raise Invalid("its direction is not one that ONNX defines")
    time_first = (1, 0, 2) if op.layout else (0, 1, 2)
    x = transposed(b, op.X, time_first)
    if not (steps := static_length(b, x, 0)):
        raise Mismatch("its sequence is empty")
    require_within_limit(steps, len(directions) * _NODES_PER_STEP[op.op_type])
    initial = [_initial_state(b, op, name, time_first, len(directions)) for name in _state_names(op)]
    is_running = _running_masks(b, op, steps)

    outputs, finals = [], []
    for is_reversed, weights, *states in zip(directions, _weights(b, op, len(directions)), *initial):
        cell, bias = _cell(b, op, weights)
        inputs = unstack(b, _plus(b, b.MatMul(x, weights.input), bias), 0, steps)
        rows = {}
        for step in range(steps)[:: -1 if is_reversed else 1]:
            following = cell(inputs[step], states)
            rows[step] = following[0]
            if is_running:
                rows[step] = b.Where(is_running[step], following[0], 0)
                following = [b.Where(is_running[step], new, old) for new, old in zip(following, states)]
            states = following
        outputs.append(b.Unsqueeze(joined(b, [rows[step] for step in range(steps)], 0), [1]))
        # As in ONNX Runtime, a sequence of length 0 ends in the state 0.
        finals.append([b.Where(is_running[0], state, 0) for state in states] if is_running else states)
    output = transposed(b, joined(b, outputs, 1), (2, 0, 1, 3) if op.layout else range(4))
    return [output, *(transposed(b, joined(b, [*each], 0), time_first) for each in zip(*finals))][: len(op.results)]


def _state_names(op: _Recurrent) -> list[str]:
    return ["initial_h", "initial_c"] if isinstance(op, ops.LSTM) else ["initial_h"]


def _initial_state(b: Builder, op: _Recurrent, name: str, perm: Sequence[int], directions: int) -> Sequence[Value]:
    """One for each direction. An absent state is a row of zeros, which the first step broadcasts to the batch."""
    if state := op.operand(name):
        return unstack(b, transposed(b, state, perm), 0, directions)
    if not isinstance(size := op.hidden_size or b.shape(op.R)[2], int):
        raise Unknown("its hidden size is not known")
    return [b.constant(np.zeros((1, 1, size), element_type(b, op.X).numpy))] * directions


def _running_masks(b: Builder, op: _Recurrent, steps: int) -> Sequence[Value]:
    """For each step, which sequences of the batch have not ended. It is empty if all have the full length."""
    lengths = op.sequence_lens
    if not lengths or b.splat(lengths) == steps:
        return []
    lengths = b.Unsqueeze(lengths, [0, 2])
    return [b.Greater(lengths, step) for step in range(steps)]


def _weights(b: Builder, op: _Recurrent, directions: int) -> Iterator[_Weights]:
    def per_direction(name: str) -> Sequence[Value | None]:
        value = op.operand(name)
        return unstack(b, value, 0, directions) if value else [None] * directions

    def matrices(value: Value) -> list[Value]:
        return [b.Transpose(b.Squeeze(each, [0]), perm=[1, 0]) for each in unstack(b, value, 0, directions)]

    count, activations = len(_DEFAULT_ACTIVATIONS[op.op_type]), _activations(b, op, directions)
    parts = zip(matrices(op.W), matrices(op.R), per_direction("B"), per_direction("P"))
    for index, (for_input, for_hidden, bias, peepholes) in enumerate(parts):
        biases = unstack(b, bias, 1, 2) if bias else ()
        own = activations[index * count : (index + 1) * count]
        yield _Weights(for_input, for_hidden, biases, peepholes, own)


def _activations(b: Builder, op: _Recurrent, directions: int) -> list[_Activation]:
    """Those of all directions. Each takes the next alpha and beta, if it has such a parameter."""
    defaults = _DEFAULT_ACTIVATIONS[op.op_type] * directions
    names = [name.lower() for name in op.activations or defaults]
    if len(names) < len(defaults):
        raise Invalid("it names too few activations")
    given = {"alpha": iter(op.activation_alpha or ()), "beta": iter(op.activation_beta or ())}

    def activation(name: str) -> _Activation:
        if cls := _ACTIVATION_OPS.get(name):
            attributes = {key: next(numbers, None) for key, numbers in given.items() if hasattr(cls, key)}
            return lambda x: b.build(cls, [x], attributes)[0]
        alpha, beta = (next(numbers, None) for numbers in given.values())
        if name not in ("affine", "scaledtanh") or alpha is None or beta is None:
            raise Invalid("an activation is not one that ONNX defines, or lacks its alpha or beta")
        if name == "affine":
            return lambda x: b.Add(b.Mul(x, alpha), beta)
        return lambda x: b.Mul(b.Tanh(b.Mul(x, beta)), alpha)

    return [*map(activation, names)]


def _cell(b: Builder, op: _Recurrent, weights: _Weights) -> tuple[_Cell, Value | None]:
    """The cell, and the bias that it expects to be added to its weighted input."""
    if isinstance(op, ops.GRU) and op.linear_before_reset:
        input_bias, hidden_bias = weights.biases or (None, None)
        return partial(_gru_step_resetting_last, b, op, weights, hidden_bias), input_bias
    bias = b.Add(*weights.biases) if weights.biases else None
    if isinstance(op, ops.GRU):
        update, reset, candidate = unstack(b, weights.hidden, 1, 3)
        gates = weights._replace(hidden=b.Concat(update, reset, axis=1))
        return partial(_gru_step, b, op, gates, candidate), bias
    if isinstance(op, ops.LSTM):
        peepholes = unstack(b, weights.peepholes, 1, 3) if weights.peepholes else [None] * 3
        return partial(_lstm_step, b, op, weights, peepholes), bias
    return partial(_rnn_step, b, op, weights), bias


def _rnn_step(b: Builder, op: ops.RNN, weights: _Weights, x: Value, states: Sequence[Value]) -> list[Value]:
    # A zero state adds nothing, unless a weight is infinite.
    is_absent = not op.initial_h and b.splat(states[0]) == 0
    if not (is_absent and b.target.has(Behavior.RNN_SKIPS_ABSENT_STATE)):
        x = b.Add(x, b.MatMul(states[0], weights.hidden))
    return [weights.activations[0](_clipped(b, op, x))]


def _gru_step(
    b: Builder, op: ops.GRU, gates: _Weights, candidate_weights: Value, x: Value, states: Sequence[Value]
) -> list[Value]:
    (hidden,) = states
    *for_gates, for_candidate = unstack(b, x, 2, 3)
    update, reset = _gru_gates(b, op, gates, for_gates, unstack(b, b.MatMul(hidden, gates.hidden), 2, 2))
    candidate = b.Add(for_candidate, b.MatMul(b.Mul(reset, hidden), candidate_weights))
    return [_gru_blend(b, update, gates.activations[1](_clipped(b, op, candidate)), hidden)]


def _gru_step_resetting_last(
    b: Builder, op: ops.GRU, weights: _Weights, hidden_bias: Value | None, x: Value, states: Sequence[Value]
) -> list[Value]:
    (hidden,) = states
    *for_gates, for_candidate = unstack(b, x, 2, 3)
    *recurrent, remembered = unstack(b, _plus(b, b.MatMul(hidden, weights.hidden), hidden_bias), 2, 3)
    update, reset = _gru_gates(b, op, weights, for_gates, recurrent)
    candidate = b.Add(for_candidate, b.Mul(reset, remembered))
    return [_gru_blend(b, update, weights.activations[1](_clipped(b, op, candidate)), hidden)]


def _gru_gates(
    b: Builder, op: ops.GRU, weights: _Weights, inputs: Sequence[Value], recurrent: Sequence[Value]
) -> list[Value]:
    return [weights.activations[0](_clipped(b, op, b.Add(*pair))) for pair in zip(inputs, recurrent)]


def _gru_blend(b: Builder, update: Value, candidate: Value, hidden: Value) -> Value:
    return b.Add(b.Mul(b.Sub(1, update), candidate), b.Mul(update, hidden))


def _lstm_step(
    b: Builder, op: ops.LSTM, weights: _Weights, peepholes: Sequence[Value | None], x: Value, states: Sequence[Value]
) -> list[Value]:
    (hidden, memory), (for_gates, for_candidate, for_output) = states, weights.activations
    *sums, candidate = unstack(b, b.Add(x, b.MatMul(hidden, weights.hidden)), 2, 4)

    def gate(index: int, seen: Value) -> Value:
        peephole = peepholes[index]
        return for_gates(_clipped(b, op, _plus(b, sums[index], peephole and b.Mul(peephole, seen))))

    # ONNX orders the gates as input, output, forget.
    admitted = gate(0, memory)
    kept = b.Sub(1, admitted) if op.input_forget else gate(2, memory)
    memory = b.Add(b.Mul(kept, memory), b.Mul(admitted, for_candidate(_clipped(b, op, candidate))))
    return [b.Mul(gate(1, memory), for_output(memory)), memory]


def _clipped(b: Builder, op: _Recurrent, value: Value) -> Value:
    return value if op.clip is None else b.Clip(value, -op.clip, op.clip)


def _plus(b: Builder, value: Value, term: Value | None) -> Value:
    return b.Add(value, term) if term else value
