"""Following the batch through a graph. Nothing is changed here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from xdsl.ir import Block, Operation

from onnx_dialect import labels, ops
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value, operands_of
from onnx_dialect.match_failure import MatchFailure, Unknown
from onnx_dialect.op_groups import BROADCASTING, UNARY, VIEWS, OpGroup
from onnx_dialect.operation import constant_of
from onnx_dialect.structure import terminator_of
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import NO_ELEMENTS, VARIES, normal_axis
from onnx_opt_passes.analysis.shapes.reshaping import literal_size
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.transforms.surgery.rebatching.places import (
    Obstacle,
    Place,
    front_place,
    last_place,
    leading_count,
    places_in,
    tensor_shape,
)
from onnx_opt_passes.transforms.surgery.rebatching.sameness import own_item_indices, require_same_items
from onnx_opt_passes.transforms.surgery.rebatching.signatures import signature_of

_MIXES = "would mix the items of the batch"
_IN_FRONT = Place(0, is_extra=True)
_ON_FIRST_OPERAND: OpGroup = (*UNARY, ops.Identity, ops.Expand)


@dataclass
class Step:
    """How the batch passes one op."""

    operands: dict[int, Place]
    """Where the op needs it. An operand that has it elsewhere is rearranged, and one without it is repeated."""
    results: dict[int, Place] = field(default_factory=dict)
    lifted: Place | None = None
    """If the op works on an extra axis, where its result has that before it is rearranged."""
    indices: Array | None = None
    """What takes the place of indices that count through the batch."""


class Trace:
    """Raises `Obstacle` at the first op that the batch cannot pass."""

    def __init__(self, known: FactTable, block: Block, inputs: Mapping[Value, Place], batch: int) -> None:
        self.known = known
        self.batch = batch
        self.places = dict(inputs)
        self.steps: dict[Operation, Step] = {}
        self._follow(block)
        outputs = enumerate(operands_of(end := terminator_of(block)))
        self.steps[end] = Step({index: self._as_output(value) for index, value in outputs if value in self.places})
        # Only now is it known which values of a loop the batch never reaches.
        for op, step in self.steps.items():
            for index, place in step.operands.items():
                if op.operands[index] not in self.places:
                    self._require_repeatable(op, op.operands[index], place)

    def _as_output(self, value: Value) -> Place:
        """Where we had to choose, users get an axis for the items alone, or else one item after the other."""
        place, fact = self.places[value], self.known.fact(value)
        if self.batch > 1 or not fact.shape or fact.shape[place.axis] == 1 or place == Place(0):
            return place
        return front_place(fact.shape)

    def _follow(self, block: Block) -> None:
        for op in block.ops:
            held = {index: self.places[each] for index, each in enumerate(operands_of(op)) if each in self.places}
            if op is block.last_op or not (held or op.regions):
                continue
            try:
                step = self._through_regions(op, held) if op.regions else self._first_that_fits(op, held)
            except (MatchFailure, Impossible) as reason:
                problem = f"is where the batch cannot be followed: {str(reason) or 'it fails on these shapes'}"
                raise Obstacle(op, problem, op.operands[max(held)] if held else None) from None
            self.steps[op] = step
            self.places |= {result: step.results[result.index] for result in op.results if result.index in step.results}

    def _first_that_fits(self, op: Operation, held: dict[int, Place]) -> Step:
        if isinstance(op, ops.Shape | ops.Size):
            tensor_shape(self.known, op.data)
            return Step(held)
        if isinstance(op, VIEWS):
            return self._through_view(op, held)
        try:
            return self._by_signature(op, held)
        except Obstacle:
            if step := self._on_extra_axis(op, held):
                return step
            for index, place in self._other_guesses(op, held):
                with suppress(Obstacle):
                    return self._by_signature(op, held, (index, place))
            if self._may_broadcast_item_by_item(op, held):
                return self._with_batch_first(op, held)
            raise

    def _other_guesses(self, op: Operation, held: Mapping[int, Place]) -> Iterator[tuple[int, Place]]:
        """Places that the other operands could follow. Those that need no Transpose come first."""
        yield from held.items()
        for index, place in held.items():
            if place.is_guess and (shape := self.known.fact(op.operands[index]).shape):
                views = places_in(shape, leading_count(shape, place), self.batch)
                for other in (*views, *map(Place, range(len(shape)))):
                    yield index, replace(other, is_guess=True)

    def _by_signature(self, op: Operation, held: Mapping[int, Place], lead: tuple[int, Place] | None = None) -> Step:
        """With the batch as the `lead` operand has it."""
        signature = signature_of(op, self.known)
        if not (held := {index: place for index, place in held.items() if index not in signature.unread}):
            return Step({})
        first, place = lead or next(iter(held.items()))
        label = dict(enumerate(signature.operands.get(first, ()))).get(place.axis)
        if label is None or place.is_extra:
            raise Obstacle(op, _MIXES, op.operands[first])
        size = tensor_shape(self.known, op.operands[first])[place.axis]
        if size == VARIES:
            raise Unknown("the tensors of a sequence differ in the size of the batch")
        place = replace(place, is_guess=all(each.is_guess for each in held.values()))

        step = Step({})
        for index, operand in enumerate(operands_of(op)):
            if label in (axes := signature.operands.get(index, ())):
                wanted = replace(place, axis=axes.index(label))
                own_size = tensor_shape(self.known, operand)[wanted.axis]
                if own_size == 1 and index in signature.broadcasting and index not in held:
                    continue
                if own_size != size:
                    raise Obstacle(
                        op, "has operands that are not known to agree on the size of the batch's axis", operand
                    )
                self._require_fit(op, operand, wanted)
                step.operands[index] = wanted
            elif index in held:
                raise Obstacle(op, _MIXES, operand)
        for result in op.results:
            axes = signature.results[result.index] if result.index < len(signature.results) else ()
            if label in axes:
                step.results[result.index] = replace(place, axis=axes.index(label))
            elif result.first_use:
                raise Obstacle(op, _MIXES)
        if isinstance(op, ops.Expand) and self.known.shape(op.result)[step.results[0].axis] != size:
            raise Obstacle(op, f"{_MIXES}: it repeats them along the batch's axis")
        return step

    def _require_fit(self, op: Operation, value: Value, wanted: Place) -> None:
        """Raise if `value` has the batch elsewhere for good."""
        place = self.places.get(value, wanted)
        if place != wanted and not (place.is_guess and self.known.fact(value).shape is not None):
            raise Obstacle(op, f"{_MIXES}: its operands have them on different axes", value)

    def _require_repeatable(self, op: Operation, value: Value, wanted: Place) -> None:
        if self.batch > 1 and self.known.fact(value).element is not NO_ELEMENTS:
            try:
                require_same_items(self.known, value, wanted, self.batch)
            except (MatchFailure, Impossible):
                name = labels.value_name(value)
                problem = f"takes '{name}', which may differ from item to item, and so only fits the old batch"
                raise Obstacle(op, problem) from None

    # Views

    def _through_view(self, op: ops.Node, held: dict[int, Place]) -> Step:
        if held.keys() != {0}:
            raise Obstacle(op, "takes its shape from the items' data", op.operands[1])
        source, before, after = held[0], self.known.shape(op.operands[0]), self.known.shape(op.result)
        is_alone = source.is_extra or before[source.axis] == self.batch
        if isinstance(op, ops.Squeeze | ops.Unsqueeze) and (is_alone or self.batch > 1):
            with suppress(Obstacle):
                return self._by_signature(op, held)
        if not after:
            return Step(held, {0: front_place(after)})
        fitting = [*places_in(after, leading_count(before, source), self.batch)]
        if not fitting:
            raise Obstacle(op, f"{_MIXES}: no axis of its result holds them whole")
        fitting = [each for each in fitting if after[each.axis] == self.batch] or fitting
        # Features are last and are soon summed over, and heads come after the batch.
        place = min(
            fitting,
            key=lambda each: (each.axis == len(after) - 1, each.outer != 1, each.axis != source.axis, each.axis),
        )
        if isinstance(op, ops.Reshape):
            self._require_literal(op, {source.axis, place.axis})
        is_evident = not source.is_guess or (place.axis == 0 and isinstance(op, ops.Reshape))
        is_certain = self.batch > 1 or (after[place.axis] == 1 and after.count(1) == 1 and is_evident)
        return Step(held, {0: replace(place, is_guess=not is_certain)})

    def _require_literal(self, op: ops.Reshape, axes: set[int]) -> None:
        """On the batch's axes, a 0 or a -1 that only shows at run time would change its meaning."""
        for axis, entry in enumerate(self.known.entries(op.shape)):
            if axis in axes and not isinstance(entry, int) and not (entry and literal_size(self.known.sizes, entry)):
                raise Obstacle(op, "has a target that is only known at run time")

    # Ops that index the batch's axis, or that have no axis to spare

    def _on_extra_axis(self, op: Operation, held: Mapping[int, Place]) -> Step | None:
        """An op that can carry an extra axis along works on each item as a whole, whatever it does with its axes."""
        if isinstance(op, ops.GatherND | ops.ScatterND) and 1 not in held:
            return self._with_batch_last(op, held)
        if self.batch > 1:
            return None
        if isinstance(op, ops.Gather | ops.GatherND):
            return self._with_batch_first(op, {0, *held})
        if isinstance(op, ops.MatMul) and held.keys() == {0}:
            is_vector_by_matrix = len(self.known.shape(op.A)) == 1 and len(self.known.shape(op.B)) <= 2
            return self._with_batch_first(op, held) if is_vector_by_matrix else None
        return None

    def _may_broadcast_item_by_item(self, op: Operation, held: Mapping[int, Place]) -> bool:
        """A batch of 1 broadcasts against any axis, as in `x[1, C] + y[1, T, C]` or `x[1, C] + w[T, C]`."""
        if self.batch > 1:
            return False
        if isinstance(op, ops.MatMul):
            return all(len(self.known.shape(operand)) > 1 for operand in op.operands)
        return isinstance(op, BROADCASTING) or (isinstance(op, _ON_FIRST_OPERAND) and held.keys() == {0})

    def _with_batch_first(self, op: Operation, operands: Iterable[int]) -> Step:
        return Step(dict.fromkeys(operands, _IN_FRONT), {0: front_place(self.known.shape(op.results[0]))}, _IN_FRONT)

    def _with_batch_last(self, op: ops.GatherND | ops.ScatterND, held: Mapping[int, Place]) -> Step | None:
        """Indices address the leading axes, so they take an extra one at the end along."""
        is_scatter, lifted = isinstance(op, ops.ScatterND), last_place(self.known.shape(op.result))
        if self.batch == 1:
            operands = {at: last_place(self.known.shape(op.operands[at])) for at in ([0, 2] if is_scatter else [0])}
            kept = held.get(0) if is_scatter else None
            return Step(operands, {0: kept or front_place(self.known.shape(op.result))}, lifted)
        if not (indices := constant_of(op.indices)) or (isinstance(op, ops.GatherND) and op.batch_dims):
            return None
        for axis, size in enumerate(self.known.shape(op.data)):
            if size == self.batch and (own := own_item_indices(indices, axis, self.batch)):
                operands = {0: Place(axis), 2: own[0]} if is_scatter else {0: Place(axis)}
                if held.items() <= operands.items():
                    return Step(operands, {0: Place(axis) if is_scatter else own[0]}, lifted, own[1])
        return None

    # Regions

    def _through_regions(self, op: Operation, held: dict[int, Place]) -> Step:
        if isinstance(op, ops.If):
            return self._through_if(op, held)
        if isinstance(op, ops.Loop):
            return self._through_loop(op, held)
        if isinstance(op, ops.Scan):
            return self._through_scan(op, held)
        inner = (value for region in op.regions for each in region.walk() for value in operands_of(each))
        if held or any(value in self.places for value in inner):
            raise Unknown("it is not known how it runs its subgraphs")
        return Step({})

    def _through_if(self, op: ops.If, held: dict[int, Place]) -> Step:
        if held:
            raise Obstacle(op, "takes one branch for all items, but each has its own condition", op.cond)
        ends = []
        for region in op.regions:
            self._follow(region.block)
            ends.append(terminator_of(region.block))
        results = {}
        for index, values in enumerate(zip(*map(operands_of, ends))):
            if found := [self.places[value] for value in values if value in self.places]:
                results[index] = min(found, key=lambda place: place.is_guess)
                self._require_agreement(op, values, results[index])
        self.steps |= dict.fromkeys(ends, Step(results))
        return Step({}, results)

    def _require_agreement(self, op: Operation, values: Sequence[Value], place: Place) -> None:
        """For values that take each other's place."""
        shapes = [tensor_shape(self.known, each) for each in values if self.known.fact(each).element is not NO_ELEMENTS]
        if len({(len(shape), shape[place.axis : place.axis + 1]) for shape in shapes}) > 1:
            raise Unknown("the size of the batch's axis changes between its branches or trips")
        for value in values:
            self._require_fit(op, value, place)

    def _carry(self, op: Operation, body: Block, first_operand: int, count: int, first_yielded: int) -> Step:
        """Follow the body, again as long as the batch reaches more of the `count` carried values."""
        end = terminator_of(body)
        initial, carried = op.operands[first_operand:][:count], body.args[first_operand:][:count]
        yielded = end.operands[first_yielded:][:count]

        def reaches_more(sources: Sequence[Value]) -> bool:
            pairs = zip(carried, sources)
            new: dict[Value, Place] = {
                each: self.places[source] for each, source in pairs if source in self.places and each not in self.places
            }
            self.places.update(new)
            return bool(new)

        reaches_more(initial)
        self._follow(body)
        while reaches_more(yielded):
            self._follow(body)
        results = {index: self.places[each] for index, each in enumerate(carried) if each in self.places}
        for index, place in results.items():
            self._require_agreement(op, (initial[index], carried[index], yielded[index]), place)
        self.steps[end] = Step({first_yielded + index: place for index, place in results.items()})
        return Step({first_operand + index: place for index, place in results.items()}, results)

    def _stack(self, step: Step, rows: Sequence[Value], first_result: int, axes: Sequence[int] | None) -> Step:
        for index, row in enumerate(rows):
            if place := self.places.get(row):
                axis = normal_axis(axes[index] if axes else 0, len(self.known.shape(row)) + 1)
                if place.is_extra or not isinstance(place.outer, int):
                    raise Unknown("it stacks values that have no fixed place for the batch")
                step.results[first_result + index] = replace(place, axis=place.axis + (axis <= place.axis))
        return step

    def _through_loop(self, op: ops.Loop, held: dict[int, Place]) -> Step:
        count, yielded = len(op.v_initial), terminator_of(op.body).operands
        step = self._carry(op, op.body, 2, count, 1)
        for value in (*op.operands[:2], yielded[0]):
            if value in self.places:
                raise Obstacle(op, "makes the same trips for all items, but each has its own condition", value)
        return self._stack(step, yielded[1 + count :], count, None)

    def _through_scan(self, op: ops.Scan, held: dict[int, Place]) -> Step:
        count = len(op.operands) - op.num_scan_inputs
        for index, place in held.items():
            if index >= count:
                stated = op.scan_input_axes[index - count] if op.scan_input_axes else 0
                axis = normal_axis(stated, len(self.known.shape(op.operands[index])))
                if axis == place.axis:
                    raise Obstacle(op, f"{_MIXES}: it scans along them", op.operands[index])
                self.places[op.body.args[index]] = replace(place, axis=place.axis - (axis < place.axis))
        step = self._carry(op, op.body, 0, count, 0)
        return self._stack(step, terminator_of(op.body).operands[count:], count, op.scan_output_axes)
