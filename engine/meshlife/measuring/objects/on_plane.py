"""When a field on the plane has settled: once it consists of objects that will never meet.

A window of generations is watched. Cells that come within twice the law's reach of each other at any time in it make
a cluster, so each cluster runs through the window as it would alone. If each comes back within the window, it will do
so for ever, unless two meet. Each one's bounding box moves in a straight line, so it is easy to show that none will.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count
from math import fsum, lcm
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Bytes, Cells, Indices, distinct, grouped, offsets_of, positions, ranges
from meshlife.base.jobs import Job, quietly
from meshlife.kernels import State
from meshlife.measuring.objects.catalogue import Catalogue, Cycle
from meshlife.measuring.objects.components import plane_clusters
from meshlife.measuring.objects.found import Found
from meshlife.measuring.objects.packing import PackedShape, packed, packed_shapes, unpacked

INTERVAL = 60
"""The generations between two looks. Most periods divide it, so a settled field has the same population at each."""

LONGEST_WINDOW = 4096
LONGEST_FOLLOWED_SHIP = 256

_SHORT_WINDOWS = (4, 32)
_FIRST_LONG_LOOK = 128 * INTERVAL
_MARGIN = 1e-6
_PAIRS_AT_ONCE = 200_000


def _windows_up_to(longest: int) -> tuple[int, ...]:
    """The lengths of window to try. Short ones come first: they are cheap, and keep passing spaceships apart."""
    longest = max(4, min(longest, LONGEST_WINDOW))
    return *(window for window in _SHORT_WINDOWS if window < longest), longest


def windows(generation: int, horizon: int, steady_looks: int) -> tuple[int, ...]:
    """Which windows are worth watching, after so many looks in a row at which the population was unchanged."""
    if generation == horizon:
        return _windows_up_to(max(min(32, horizon), horizon // 4))
    if generation >= _FIRST_LONG_LOOK and (generation // INTERVAL).bit_count() == 1:
        return _windows_up_to(generation // 30)
    if steady_looks > 1 and steady_looks.bit_count() == 1:
        return _SHORT_WINDOWS
    return (4,) * (steady_looks > 0)


class Settled(NamedTuple):
    """A settled field, as the cycles that it is made of."""

    cycles: list[Cycle]  # each in its first phase
    anchors: list[int]  # the number of each one's first cell
    background: int

    @property
    def period(self) -> int:
        return lcm(*(len(cycle.phases) for cycle in self.cycles))

    @property
    def ash(self) -> float:
        return fsum(cycle.ash for cycle in self.cycles)

    @property
    def travels(self) -> bool:
        return any(cycle.shift for cycle in self.cycles)

    def objects(self) -> list[Found] | None:
        """The field's objects, or None if a cycle is too large to split."""
        if any(cycle.objects is None for cycle in self.cycles):
            return None
        return [
            Found(species, cells + anchor, states)
            for cycle, anchor in zip(self.cycles, self.anchors, strict=True)
            for species, cells, states in cycle.objects or ()
        ]

    def backwards(self) -> Iterator[tuple[Indices, Bytes]]:
        """The sorted cells and their states in each earlier generation, as they would be if nothing had ever met."""
        by_period = defaultdict(list)
        for cycle, anchor in zip(self.cycles, self.anchors, strict=True):
            by_period[len(cycle.phases)].append((cycle, anchor))

        @cache
        def phase(period: int, time: int) -> tuple[Indices, Indices]:
            """The packed cells of all cycles with this period, and what one period adds to each."""
            parts = [(*cycle.phases[time], anchor, cycle.shift) for cycle, anchor in by_period[period]]
            cells, states, anchors, shifts = zip(*parts, strict=True)
            lengths = list(map(len, cells))
            placed = np.concatenate(cells) + np.repeat(anchors, lengths)
            return packed(placed, np.concatenate(states)), packed(np.repeat(shifts, lengths), 0)

        for time in count(-1, -1):
            moved = ((phase(period, time % period), time // period) for period in by_period)
            yield unpacked(
                np.sort(np.concatenate([cells + laps * shifts for (cells, shifts), laps in moved]))
            )


def _may_meet(
    cycles: Sequence[Cycle], places: Indices, owners: Indices, window: int, distance: int
) -> Indices:
    """The fields in which two cycles may yet come within `distance` of each other. A field may be listed often.

    `places` has the x and y of each cycle's first cell, and `owners`, which is sorted, the index of its field.
    """
    movers = np.flatnonzero([cycle.shift for cycle in cycles])
    if not len(movers):
        return movers
    velocities = np.array([cycle.velocity for cycle in cycles])
    periods = np.array([len(cycle.phases) for cycle in cycles])
    bounds = np.array([cycle.bounds for cycle in cycles]) + places[:, None]
    meeting = []
    for some in np.array_split(movers, len(movers) * int(np.bincount(owners).max()) // _PAIRS_AT_ONCE + 1):
        starts, ends = owners.searchsorted(owners[some]), owners.searchsorted(owners[some], "right")
        one, other = some.repeat(ends - starts), ranges(starts, ends - starts)
        closing = velocities[one] - velocities[other]
        # Along each axis, the two are near while their relative displacement lies between these.
        least = bounds[other, 0] - bounds[one, 1] - distance - _MARGIN
        most = bounds[other, 1] - bounds[one, 0] + distance + _MARGIN
        times = np.stack([least, most]) / np.where(closing == 0, 1e-30, closing)
        meets: Cells = np.maximum(times.min(axis=0).max(axis=1), 0) <= times.max(axis=0).min(axis=1)
        # Two with the same velocity are safe if the window showed every combination of their phases.
        meets &= (one != other) & (closing.any(axis=1) | (np.lcm(periods[one], periods[other]) > window))
        meeting.append(owners[one[meets]])
    return np.concatenate(meeting)


def _cycles(
    catalogue: Catalogue, shapes: list[PackedShape], leaving: Cells, background: int, window: int
) -> Job[list[Cycle | None]]:
    """Each shape's cycle, if it has one. `leaving` marks those that leave one of their cells for good.

    Those are no oscillators, so they are followed only for as long as a spaceship would be. That spares most of the
    work of a long window, in which most unsettled clusters are of that kind.
    """
    for_ships = LONGEST_FOLLOWED_SHIP if window >= LONGEST_FOLLOWED_SHIP else min(window, _SHORT_WINDOWS[-1])
    if for_ships == window:
        return (yield from catalogue.cycles(shapes, background, window))
    ships = iter((yield from catalogue.cycles(list(compress(shapes, leaving)), background, for_ships)))
    others = iter((yield from catalogue.cycles(list(compress(shapes, ~leaving)), background, window)))
    return [next(ships if leaves else others) for leaves in leaving.tolist()]


class Verdict(NamedTuple):
    """What watching a window showed about some fields, which are known by their indices."""

    settled: dict[int, Settled]
    with_ships: Indices  # the fields that hold a spaceship, whether or not they have settled


def settling(catalogue: Catalogue, state: State, window: int, tops: Indices | None = None) -> Job[Verdict]:
    """Watches a state of the catalogue's stepper for `window` generations, to see whether it has settled.

    The state is field 0, unless it holds many fields far apart. Then field k has the cells from `tops[k]` on.
    """
    stepper = catalogue.stepper
    lattice, distance, background = stepper.space.lattice, 2 * stepper.law.reach, stepper.background(state)
    assert lattice
    later = yield from quietly(stepper.visiting(stepper.advance(state), window - 1))
    (visited, _), (cells, states) = stepper.tally([[later]]).occupied(), stepper.unpack(state).occupied()
    envelope = distinct(np.concatenate([visited, cells]))
    clusters = plane_clusters(envelope, distance)[envelope.searchsorted(cells)]
    order, lengths = grouped(clusters)
    shapes, anchors = packed_shapes(cells[order], states[order], lengths), cells[order[offsets_of(lengths)]]
    leaving = np.bincount(clusters, positions(visited, cells) == len(visited)) > 0
    found = yield from _cycles(catalogue, shapes, leaving, background, window)

    owners = np.zeros(len(anchors), np.intp) if tops is None else tops.searchsorted(anchors, "right") - 1
    with_ships = owners[[bool(cycle and cycle.shift) for cycle in found]]
    # A field has settled if all of its clusters came back, and no two of them will meet.
    kept = np.flatnonzero(~np.isin(owners, owners[[cycle is None for cycle in found]]))
    cycles = [cycle for index in kept.tolist() if (cycle := found[index])]
    owners, anchors = owners[kept], anchors[kept]
    places = np.stack(lattice.coordinates(anchors), axis=1)
    meeting = set(_may_meet(cycles, places, owners, window, distance).tolist())
    settled = {
        owner: Settled([], [], background) for owner in distinct(owners).tolist() if owner not in meeting
    }
    for owner, cycle, anchor in zip(owners.tolist(), cycles, anchors.tolist(), strict=True):
        if owner in settled:
            settled[owner].cycles.append(cycle)
            settled[owner].anchors.append(anchor)
    return Verdict(settled, with_ships)
