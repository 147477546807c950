"""Two ways in which a trajectory on the plane never repeats: spaceships leave it, or it grows steadily."""

from typing import NamedTuple

import numpy as np

from meshlife.base.jobs import Job, quietly
from meshlife.kernels import Outgrown, State
from meshlife.measuring.objects.catalogue import Catalogue
from meshlife.measuring.objects.on_plane import Settled, settling, windows
from meshlife.running.history import History
from meshlife.running.stepping import counts_along

_GENERATIONS_AT_ONCE = 64
_LONGEST_WATCH = 4096


class Escape(NamedTuple):
    """A field that has settled, with spaceships leaving."""

    settled: Settled
    generation: int  # at which that was seen
    transient: int


class EscapeWatch:
    """Looks at a trajectory now and then for an escape. A field that settles without one is found when it repeats."""

    def __init__(self, history: History, horizon: int) -> None:
        self._history, self._horizon, self._catalogue = history, horizon, Catalogue(history.stepper)
        self._population, self._steady_looks = -1, 0
        self.escape: Escape | None = None

    def looking(self, state: State, generation: int) -> Job[None]:
        """Looks at one state, and sets `escape` if it is one."""
        population = len(self._history.stepper.alive(state))
        self._steady_looks = (self._steady_looks + 1) * (population == self._population)
        self._population = population
        for window in windows(generation, self._horizon, self._steady_looks):
            try:
                found, _ = yield from settling(self._catalogue, state, window)
            except Outgrown:
                # It outgrew the plane while the watch ran ahead, which is no error of the run's.
                return
            if found:
                if found[0].travels:
                    transient = yield from self._transient(found[0], generation)
                    self.escape = Escape(found[0], generation, transient)
                return

    def _transient(self, settled: Settled, seen_at: int) -> Job[int]:
        """The first generation from which the field is what its objects, run backwards, would have made."""
        history, stepper, earlier = self._history, self._history.stepper, settled.backwards()
        for end in range(seen_at, 0, -_GENERATIONS_AT_ONCE):
            begin = max(0, end - _GENERATIONS_AT_ONCE)
            first = yield from quietly(history.state_at(begin))
            states = [first, *history.following(first, begin, end - begin - 1)]
            for generation, state in reversed(list(enumerate(states, begin))):
                if not all(map(np.array_equal, next(earlier), stepper.unpack(state).occupied())):
                    return generation + 1
                yield None
        return 0


class Growth(NamedTuple):
    """The population rises by so many cells in every period, as a gun's does, for as long as it was watched."""

    period: int
    cells: int


def finding_growth(history: History, horizon: int) -> Job[Growth | None]:
    """The steady growth, if any, in the last half of the generations. That half must hold three periods."""
    span = min(horizon // 2, _LONGEST_WATCH)
    first = yield from quietly(history.state_at(horizon - span))
    batches = [np.array([len(history.stepper.alive(first))])]
    for alive, _ in counts_along(history.stepper, first, history.following(first, horizon - span, span)):
        batches.append(alive)
        yield sum(map(len, batches)) / (span + 1)
    populations = np.concatenate(batches)
    for period in range(1, span // 3 + 1):
        gains = populations[period:] - populations[:-period]
        if gains[0] > 0 and (gains == gains[0]).all():
            return Growth(period, int(gains[0]))
    return None
