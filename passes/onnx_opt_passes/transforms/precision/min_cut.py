"""The minimum cut of a hypergraph, by augmenting paths."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence

_Capacities = dict[Hashable, dict[Hashable, float]]


def source_side(
    nets: Iterable[Iterable[Hashable]], sources: Sequence[Hashable], sinks: Container[Hashable]
) -> set[Hashable]:
    """The smallest set with all sources and no sink, among those that split the fewest nets. It has other items too."""
    # Each net becomes one edge of capacity 1, which all of its members can enter and leave.
    capacities: _Capacities = defaultdict(dict)
    for net in nets:
        way_in, way_out = object(), object()
        capacities[way_in][way_out] = 1
        for member in net:
            capacities[member][way_in] = capacities[way_out][member] = math.inf
    side: set[Hashable] = set()
    all_sources = set(sources)
    for source in sources:
        while _augment(capacities, source, all_sources, sinks, side):
            pass
    return side


def _augment(
    capacities: _Capacities,
    start: Hashable,
    sources: Container[Hashable],
    sinks: Container[Hashable],
    side: set[Hashable],
) -> bool:
    """Send one unit to the nearest sink. If there is none, add what was reached to `side`, which searches skip."""
    previous: dict[Hashable, Hashable] = {start: start}
    queue = [start]
    for node in queue:
        if node in sinks:
            while node is not start:
                before = previous[node]
                capacities[before][node] -= 1
                capacities[node][before] = capacities[node].get(before, 0) + 1
                node = before
            return True
        for following, capacity in capacities[node].items():
            if capacity and following not in previous and following not in side and following not in sources:
                previous[following] = node
                queue.append(following)
    side.update(queue)
    return False
