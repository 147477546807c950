"""The gliders that soups leave, on a space without translations, where they have no code.

Following gliders takes several times as long as running a soup. So a census looks for them afterwards, and only
where one may be left: in a soup that reached a rim, that has not settled, or that has an object of long period.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Cells, Indices, Words
from meshlife.base.jobs import Job, finish
from meshlife.kernels import bits, lanes_for, stepper_for
from meshlife.kernels.lanes import packed_rows
from meshlife.laws import Law
from meshlife.measuring.gliders.in_lanes import exposed_cells
from meshlife.measuring.gliders.tracker import Tracked, Tracker, interval_on, most_exposed, rim_of
from meshlife.measuring.objects.components import finite_clusters
from meshlife.spaces import Field, Space

LAST_WATCH = 256
"""What a soup leaves is watched for this many generations."""
SPOILT_WATCH = 48
"""A run that the rim has spoilt is watched until it has shown no glider for this many generations."""


class _LookAtRuns(NamedTuple):
    """One look at some runs. The arrays have an entry for each cell of the exposure."""

    generation: int
    runs: Indices
    cells: Indices
    are_occupied: Cells
    look: Tracked


def _exposures(space: Space, law: Law, fields: Sequence[Field]) -> Iterator[tuple[Words, Words]]:
    """Gives two rows of bits for each run at each look, without end: its exposure, and its cells occupied now."""
    interval, states = interval_on(space), np.array([field.values for field in fields])
    yield (occupied := bits.pack(states > 0)), occupied
    # Both loops are endless, so the second serves only a law that no kernel can run in lanes.
    if kernel := lanes_for(space, law):
        (lanes := kernel(space, [law] * len(fields))).load(packed_rows(states, law))
        while True:
            exposed = lanes.occupied()
            for _ in range(interval):
                lanes.step()
                exposed |= lanes.occupied()
            yield lanes.by_lane(exposed)[: len(fields)], lanes.by_lane(lanes.occupied())[: len(fields)]
    stepper = finish(stepper_for(space, law))
    runs = list(map(stepper.pack, fields))
    while True:
        exposed = occupied
        for _ in range(interval):
            runs = list(map(stepper.advance, runs))
            occupied = bits.pack(np.array([stepper.unpack(each).values > 0 for each in runs]))
            exposed = exposed | occupied
        yield exposed, occupied


def _looks(space: Space, law: Law, fields: Sequence[Field], is_watched: Cells) -> Iterator[_LookAtRuns]:
    """Gives each look at the runs that begin with these fields, for as long as any of them `is_watched`.

    The caller may clear entries of that array between looks. This clears those of runs that are too full to follow.
    """
    tracker, exposures = Tracker(space, law), _exposures(space, law, fields)
    for generation in count(0, tracker.interval):
        if not is_watched.any():
            return
        exposed, occupied = next(exposures)
        is_watched &= np.bitwise_count(exposed).sum(axis=1, dtype=np.int32) <= most_exposed(space)
        rows = np.flatnonzero(is_watched)
        row, cells, are_occupied = exposed_cells(exposed[rows], occupied[rows])
        exposure = rows[row], cells, are_occupied
        yield _LookAtRuns(generation, *exposure, tracker.look(generation, *exposure))


def lasting_gliders(space: Space, law: Law, fields: Sequence[Field]) -> Job[list[int]]:
    """For each field, the most gliders that it holds at once in the next `LAST_WATCH` generations."""
    most = np.zeros(len(fields), np.intp)
    for seen in _looks(space, law, fields, np.ones(len(fields), bool)):
        tracks = seen.look.tracks
        most = np.maximum(most, np.bincount(tracks.lanes[tracks.are_gliders], minlength=len(fields)))
        if seen.generation >= LAST_WATCH:
            break
        yield seen.generation / LAST_WATCH
    return list(most.tolist())


class _Losses:
    """Finds the runs in which a rim has affected anything but gliders.

    Cells are *lost* once they touch the rim or come within reach of lost cells, and so is all that they become.
    Whatever is never lost has evolved exactly as on the infinite tiling, unless something returns from beyond the
    rim. A run is *spoilt* when anything but a glider is lost.
    """

    def __init__(self, space: Space, law: Law, runs: int) -> None:
        self._space, self._reach = space, law.reach
        self.is_spoilt, self.has_lost_cells = np.zeros((2, runs), bool)
        # For each cell that was occupied at the last look: its key, whether it was lost, and whether a glider's.
        self._keys, self._were_lost, self._were_gliders = np.zeros(0, np.int64), *np.zeros((2, 0), bool)

    def see(self, seen: _LookAtRuns, is_watched: Cells) -> None:
        """Takes in the next look, and brings `is_spoilt` and `has_lost_cells` up to date."""
        space, (_, runs, cells, are_occupied, look) = self._space, seen
        keys, kept = runs.astype(np.int64) * space.size + cells, is_watched[self._keys // space.size]
        earlier, were_lost = keys.searchsorted(self._keys[kept]), self._were_lost[kept]
        is_lost = rim_of(space, self._reach)[cells] & ~self.is_spoilt[runs]
        is_lost[earlier[were_lost]] = True
        if len(near := np.flatnonzero(np.isin(runs, runs[is_lost]))):
            clusters = finite_clusters(space, self._reach, runs[near], cells[near])
            is_lost[near] = np.isin(clusters, clusters[is_lost[near]])
        self.is_spoilt[runs[earlier[is_lost[earlier] & ~were_lost & ~self._were_gliders[kept]]]] = True
        self.has_lost_cells[:] = np.bincount(runs[is_lost & are_occupied], minlength=len(is_watched)) > 0

        going_on = are_occupied & ~self.is_spoilt[runs]
        self._keys, self._were_lost = keys[going_on], is_lost[going_on]
        self._were_gliders = np.isin(look.owners[going_on], look.tracks.numbers[look.tracks.are_gliders])


def leaving_gliders(
    space: Space, law: Law, starts: Sequence[Field], ends: Sequence[int]
) -> Job[list[tuple[int, bool]]]:
    """For each run: how many gliders reach the rim, and whether only gliders were lost and nothing remains of them.

    Each run is watched from its field in `starts` to its generation in `ends`, unless it is spoilt sooner.
    """
    is_rim, losses = rim_of(space, law.reach), _Losses(space, law, len(starts))
    is_watched = np.array([not start.values[is_rim].any() for start in starts], bool)
    leavers, of_interest_at = np.zeros((2, len(starts)), np.intp)
    is_trusted, run_of_glider = np.zeros(len(starts), bool), dict[int, int]()
    for seen in _looks(space, law, starts, is_watched):
        generation, gliders = seen.generation, seen.look.tracks.picked(seen.look.tracks.are_gliders)
        for number, fate in seen.look.fates.items():
            leavers[run_of_glider[number]] += fate == "reaches a rim"
        run_of_glider = dict(zip(gliders.numbers.tolist(), gliders.lanes.tolist(), strict=True))
        losses.see(seen, is_watched)
        of_interest_at[~losses.is_spoilt] = of_interest_at[gliders.lanes] = generation
        has_ended = is_watched & (generation >= np.array(ends))
        is_trusted |= has_ended & ~losses.is_spoilt & ~losses.has_lost_cells
        is_watched &= ~has_ended & (generation - of_interest_at < SPOILT_WATCH)
        yield min(1, generation / max(ends))
    return list(zip(leavers.tolist(), is_trusted.tolist(), strict=True))
