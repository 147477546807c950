"""Running many patches of soup to their ends at once, one below another on a single plane."""

from collections.abc import Sequence

import numpy as np

from meshlife.base.arrays import Cells, Indices
from meshlife.base.jobs import Job
from meshlife.kernels import Outgrown, SparseStepper, State
from meshlife.measuring.objects.catalogue import Catalogue
from meshlife.measuring.objects.on_plane import INTERVAL, LONGEST_WINDOW, Settled, settling, windows
from meshlife.spaces import Field
from meshlife.spaces.lattice import MAX_COORDINATE, PLANE_SIDE
from meshlife.universes.soups import patch_cells, soups
from meshlife.universes.start import Start, usual_background
from meshlife.universes.symmetry import made_symmetric

MAX_GROWTH = 100_000
"""A soup is given up as unsettled once it has this many more cells than its patch."""

_MOST_CELLS_AT_ONCE = 4_000_000
_SLACK = 150  # rows between two soups' reach, so that they share no tile


def _spacing(side: int, reach: int, gens: int) -> int:
    """The rows from one soup to the next, with room for all the generations and for the longest window after them."""
    return min(side + 2 * (gens + min(gens, LONGEST_WINDOW) + _SLACK) * reach, 2 * MAX_COORDINATE)


def soups_at_once(side: int, reach: int, gens: int) -> int:
    return max(1, min(MAX_COORDINATE // _spacing(side, reach, gens), _MOST_CELLS_AT_ONCE // side**2))


class PlaneSoups:
    """Patches that differ only in seed. The first lies about the origin, and each next one `spacing` rows lower."""

    def __init__(
        self, stepper: SparseStepper, catalogue: Catalogue, starts: Sequence[Start], gens: int
    ) -> None:
        self._stepper, self._catalogue, self._gens = stepper, catalogue, gens
        side = starts[0].patch or 0
        spacing = _spacing(side, stepper.law.reach, gens) * PLANE_SIDE
        self._shifts = np.arange(len(starts), dtype=np.int64) * spacing
        patch = patch_cells(stepper.space, side)
        self._tops = np.append(0, patch[len(patch) // 2] + self._shifts[1:] - spacing // 2)
        if starts[0].mix or starts[0].spark:
            states = np.array([start.field(stepper.space, stepper.law).at(patch) for start in starts])
        else:
            seeds, density = [start.seed for start in starts], np.array([[starts[0].density]])
            states = soups(seeds, density, side**2).view(np.uint8)
            states = made_symmetric(states, stepper.space, starts[0].symmetry, side)
        soup, draw = states.nonzero()
        cells, background = patch[draw] + self._shifts[soup], usual_background(stepper.space, stepper.law)
        self._start = stepper.pack(Field(states[soup, draw], cells, background))
        self._most = side**2 + MAX_GROWTH
        self._populations, self._steady_looks = np.zeros((2, len(starts)), np.int64)
        self._ends: dict[int, Settled | None] = {}

    def running(self) -> Job[list[Settled | None]]:
        """Each soup's settled field, placed as if the soup had run alone, or None if it has not settled."""
        yield from self._running(self._start, 0, np.ones(len(self._shifts), bool))
        return [self._ends.get(soup) for soup in range(len(self._shifts))]

    def _owners(self, state: State) -> tuple[Indices, Indices]:
        """For each of the stepper's pieces of the plane: the soup that it belongs to, and its number of cells."""
        corners, counts = self._stepper.pieces(state)
        return self._tops.searchsorted(corners, "right") - 1, counts

    def _running(self, state: State, generation: int, running: Cells) -> Job[None]:
        """Runs the soups in the mask `running` from a generation, until they end or reach the horizon."""
        while running.any() and generation < self._gens:
            leap = min(INTERVAL, self._gens - generation)
            try:
                state = yield from self._looking(
                    self._stepper.advance(state, leap), generation + leap, running
                )
            except Outgrown:
                # They are too much for one plane, so each half goes on alone. A single soup stays unsettled.
                if running.sum() > 1:
                    earlier = np.cumsum(running) <= running.sum() // 2
                    for half in (running & earlier, running & ~earlier):
                        yield from self._running(
                            self._stepper.keeping(state, half[self._owners(state)[0]]), generation, half
                        )
                return
            generation += leap
            yield max(len(self._ends) / len(running), generation / self._gens)

    def _looking(self, state: State, generation: int, running: Cells) -> Job[State]:
        """Records the soups that have ended, and clears them in `running`. Gives the state without them."""
        stepper, (owners, counts) = self._stepper, self._owners(state)
        populations = np.bincount(owners, counts, len(running)).astype(np.int64)
        steady_looks = (self._steady_looks + 1) * (populations == self._populations)
        ends: dict[int, Settled | None] = {}
        ends |= dict.fromkeys(np.flatnonzero(running & (populations > self._most)).tolist())
        for soup in np.flatnonzero(running & (populations == 0)).tolist():
            ends[soup] = Settled([], [], stepper.background(state))
        wanted = {
            steady: windows(generation, self._gens, steady) for steady in set(steady_looks[running].tolist())
        }
        with_ships = np.zeros(len(running), bool)

        def watching(tried: Cells, window: int) -> Job[None]:
            tried[list(ends)] = False
            if not tried.any():
                return
            verdict = yield from settling(
                self._catalogue, stepper.keeping(state, tried[owners]), window, self._tops
            )
            with_ships[tried] = False
            with_ships[verdict.with_ships] = True
            for soup, settled in verdict.settled.items():
                shift = int(self._shifts[soup])
                ends[soup] = settled._replace(anchors=[anchor - shift for anchor in settled.anchors])

        in_order = sorted({window for each in wanted.values() for window in each})
        for window in in_order:
            due = [steady for steady, each in wanted.items() if window in each]
            yield from watching(running & np.isin(steady_looks, due), window)
        # A soup without spaceships may repeat as a whole, and a measurement finds that at any period.
        if generation == self._gens and (longest := min(self._gens, LONGEST_WINDOW)) > in_order[-1]:
            yield from watching(running & ~with_ships, longest)
        self._populations[running], self._steady_looks[running] = populations[running], steady_looks[running]
        self._ends |= ends
        running[list(ends)] = False
        return stepper.keeping(state, running[owners])
