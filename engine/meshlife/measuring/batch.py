"""Measuring many universes at once, each in its own bit lane, with the results of measuring them one by one.

The first pass notes a 64-bit fingerprint of every lane at every generation. Equal states have equal
fingerprints, so a lane whose fingerprints never repeat is proved unsettled. A repeat is only a
claim. Most soups make one early; those lanes leave, and the rest are packed closer.

The second pass replays each claim to its end, compares the two whole states, and counts the tail,
whose place is known by then. A claim that fails was a collision, and that universe is measured alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from meshlife.base.arrays import Cells, Indices, Words
from meshlife.base.jobs import Job, finish, portion
from meshlife.base.limits import require_horizon
from meshlife.kernels import Lanes, bits, lanes_for
from meshlife.kernels.adders import Tally
from meshlife.measuring.score import Ending, Measurement, tail_length
from meshlife.measuring.trajectory import measuring
from meshlife.universes.start import cells_of_each
from meshlife.universes.universe import Universe

_FEWEST_LANES = 12  # fewer are quicker one by one
_MOST_LANES = 8192
_MOST_FIELD_WORDS = 1 << 20
_MOST_FINGERPRINTS = 1 << 23
_FIRST_STAGE = 16
_FIRST_PASS_SHARE = 0.8


def lanes_at_once(cells: int, gens: int) -> int:
    """How many universes one batch holds within the bounds on memory. With none, they go one by one."""
    return min(_MOST_LANES, _MOST_FIELD_WORDS // cells * 64, _MOST_FINGERPRINTS // (gens + 1) // 64 * 64)


class _TailTotals:
    """Each lane's totals of living and of changed cells, over the generations that are added."""

    def __init__(self, most: int) -> None:
        self._tallies: tuple[Tally[Words], Tally[Words]] = Tally(most), Tally(most)

    def add(self, alive: Words, changed: Words) -> None:
        self._tallies[0].add(alive)
        self._tallies[1].add(changed)

    def by_lane(self, lanes: int) -> Indices:
        """(2, lanes): alive, then changed."""
        totals = np.zeros((2, lanes), np.int64)
        for total, tally in zip(totals, self._tallies, strict=True):
            for weight, plane in enumerate(tally.planes()):
                total += np.bitwise_count(bits.transpose(plane)[:lanes]).sum(axis=1, dtype=np.int64) << weight
        return totals


def _first_repeats(prints: Words) -> tuple[Indices, Indices]:
    """Transient and period in each row of fingerprints. The period is 0 where the last one is new."""
    last = prints.shape[1] - 1
    like_last = prints[:, last - 1 :: -1] == prints[:, last:]
    periods = np.where(like_last.any(axis=1), like_last.argmax(axis=1) + 1, 0)
    transients = np.zeros_like(periods)
    for period in np.flatnonzero(np.bincount(periods)[1:]) + 1:
        rows = np.flatnonzero(periods == period)
        repeating = prints[rows]
        transients[rows] = (repeating[:, period:] == repeating[:, :-period]).argmax(axis=1)
    return transients, periods


class _Batch:
    """Universes of one space whose laws have the same radii. A *member* is a place in that list."""

    def __init__(self, universes: Sequence[Universe], gens: int) -> None:
        self._universes = universes
        self._space = universes[0].space
        self._gens = gens
        self._claims: dict[int, Ending] = {}
        self._results: dict[int, Measurement] = {}

    def _lanes(self, members: Indices) -> Lanes:
        return lanes_for(self._space, [self._universes[member].law for member in members.tolist()])

    def _started(self, members: Indices) -> Lanes:
        lanes = self._lanes(members)
        soups, soup_of_member = self._starts
        lanes.field[:] = bits.transpose(soups[soup_of_member[members]])[lanes.order]
        return lanes

    def _narrowed(self, lanes: Lanes, members: Indices, kept: Indices) -> Lanes:
        """Those lanes alone, packed together."""
        narrow = self._lanes(members[kept])
        narrow.field[:] = bits.transpose(bits.transpose(lanes.field)[kept])[: self._space.size]
        return narrow

    def _draw_starts(self) -> Job[None]:
        numbers = {start: number for number, start in enumerate({each.start: 0 for each in self._universes})}
        soups = []
        for cells in cells_of_each(list(numbers), self._space):
            soups.append(bits.pack(cells))
            yield 0
        self._starts = np.concatenate(soups), np.array([numbers[each.start] for each in self._universes])

    def _claim(self, members: Indices, prints: Words, open_lanes: Cells) -> None:
        """Note a claim for each open lane that seems to have ended, and close it."""
        rows = np.flatnonzero(open_lanes)
        prints = prints[rows]
        transients, periods = _first_repeats(prints)
        died = (prints[:, -1] == 0) & self._keeps_empty[members[rows]]
        transients[died] = (prints[died] == 0).argmax(axis=1)
        ended = died | (periods > 0)
        open_lanes[rows[ended]] = False
        soups, soup_of_member = self._starts
        columns = (members[rows], died, transients, periods)
        for member, dead, transient, period in zip(*(each[ended].tolist() for each in columns), strict=True):
            if not dead:
                self._claims[member] = Ending.cycle(transient, period)
            elif transient:
                self._claims[member] = Ending.extinct(transient)
            elif not soups[soup_of_member[member]].any():
                self._results[member] = Ending.extinct(0).measurement(0, 0, self._space.size)

    @cached_property
    def _keeps_empty(self) -> Cells:
        return np.array([universe.law.keeps_empty for universe in self._universes])

    def _first_pass(self) -> Job[None]:
        gens, tail = self._gens, tail_length(self._gens)
        members = np.arange(len(self._universes))
        lanes = self._started(members)
        prints = np.empty((len(members), 0), np.uint64)
        open_lanes = np.ones(len(members), bool)
        totals = _TailTotals(tail)
        while (done := prints.shape[1]) <= gens:
            # Stages double in length. The lanes stay as they are through the tail, which is being counted.
            end = max(_FIRST_STAGE, 2 * done)
            end = gens if end >= gens - tail else end
            stage = np.empty((end + 1 - done, 64, lanes.field.shape[1]), np.uint64)
            for generation, out in enumerate(stage, done):
                if generation > gens - tail:
                    before = lanes.field.copy()
                    lanes.step()
                    before ^= lanes.field
                    totals.add(lanes.field.copy(), before)
                elif generation:
                    lanes.step()
                lanes.fingerprint(out)
                yield generation / gens
            by_lane = bits.transpose(stage.reshape(-1, stage.shape[2]))[: len(members)]
            prints = np.concatenate([prints, by_lane], axis=1)
            self._claim(members, prints, open_lanes)
            kept = np.flatnonzero(open_lanes)
            if len(kept) == 0:
                return
            if end < gens and bits.words_for(len(kept)) < 0.95 * bits.words_for(len(members)):
                lanes = self._narrowed(lanes, members, kept)
                members, prints, open_lanes = members[kept], prints[kept], open_lanes[kept]
        ending = Ending.unsettled(gens)
        alive, changed = totals.by_lane(len(members))[:, open_lanes].tolist()
        for member, *counts in zip(members[open_lanes].tolist(), alive, changed, strict=True):
            self._results[member] = ending.measurement(counts[0], counts[1], self._space.size)

    def _second_pass(self) -> Job[None]:
        # Longest first, so that the lanes still running are always the first ones.
        claims = sorted(self._claims.items(), key=lambda item: -item[1].generations)
        members = np.array([member for member, _ in claims])
        lasts = np.array([claim.generations for _, claim in claims])
        tail_from = lasts - np.array([tail_length(last) for last in lasts.tolist()]) + 1
        # An extinction has no earlier state to match: its last one must be empty.
        matches = np.array([-1 if claim.kind == "extinct" else claim.transient for _, claim in claims])
        totals = np.zeros((2, len(members)), np.int64)
        differences = np.zeros((self._space.size, bits.words_for(len(members))), np.uint64)

        lanes, running, done = self._started(members), len(members), 0
        while running:
            words = bits.words_for(running)
            end = int(lasts[words // 2 * 64])  # when half the words have finished
            generations = np.arange(done, end + 1)[:, None]
            last = lasts[:running]
            compared = bits.pack((generations == matches[:running]) | (generations == last))
            counted = bits.pack((generations >= tail_from[:running]) & (generations <= last))
            tails = _TailTotals(len(generations))
            for generation, compare, count in zip(range(done, end + 1), compared, counted, strict=True):
                if count.any():
                    before = lanes.field.copy()
                    lanes.step()
                    before ^= lanes.field
                    before &= count
                    tails.add(lanes.field & count, before)
                elif generation:
                    lanes.step()
                if compare.any():
                    differences[:, :words] ^= lanes.field & compare
                yield generation / int(lasts[0])
            totals[:, :running] += tails.by_lane(running)
            done, running = end + 1, int((lasts > end).sum())
            if running:
                lanes = self._narrowed(lanes, members, np.arange(running))

        refuted = bits.unpack(np.bitwise_or.reduce(differences)[None], len(members))[0].tolist()
        for (member, claim), wrong, alive, changed in zip(claims, refuted, *totals.tolist(), strict=True):
            if not wrong:
                self._results[member] = claim.measurement(alive, changed, self._space.size)

    def measurements(self) -> Job[list[Measurement]]:
        if len(self._universes) >= _FEWEST_LANES:
            yield from self._draw_starts()
            yield from portion(self._first_pass(), 0, _FIRST_PASS_SHARE)
        if len(self._claims) >= _FEWEST_LANES:
            yield from portion(self._second_pass(), _FIRST_PASS_SHARE, 1)
        for member, universe in enumerate(self._universes):
            if member not in self._results:
                known = len(self._results) / len(self._universes)
                job = portion(measuring(universe, self._gens), known, known + 1 / len(self._universes))
                self._results[member] = yield from job
        return [self._results[member] for member in range(len(self._universes))]


def measuring_all(universes: Sequence[Universe], gens: int) -> Job[list[Measurement]]:
    """`measure_all` as a job."""
    require_horizon(gens)
    groups = defaultdict(list)
    for place, universe in enumerate(universes):
        groups[universe.space, universe.law.radii].append(place)
    results: dict[int, Measurement] = {}
    for (space, _), places in groups.items():
        yield from portion(space.prepare(), len(results) / len(universes), len(results) / len(universes))
        size = lanes_at_once(space.size, gens) or 1
        for first in range(0, len(places), size):
            chunk = places[first : first + size]
            job = _Batch([universes[place] for place in chunk], gens).measurements()
            shares = len(results) / len(universes), (len(results) + len(chunk)) / len(universes)
            results.update(zip(chunk, (yield from portion(job, *shares)), strict=True))
    return [results[place] for place in range(len(universes))]


def measure_all(universes: Sequence[Universe], gens: int) -> list[Measurement]:
    """What `measure` gives for each universe, many times faster where they share a space."""
    return finish(measuring_all(universes, gens))
