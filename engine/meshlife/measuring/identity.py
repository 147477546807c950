"""What a measurement leaves out: each cell's own period, and patterns that repeat in another place."""

from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Bytes, Indices
from meshlife.base.jobs import Job, finish, portion
from meshlife.base.limits import require_horizon
from meshlife.kernels import State
from meshlife.kernels.stepper import population, words_of
from meshlife.measuring.score import Measurement
from meshlife.measuring.trajectory import following_to_end
from meshlife.running.history import History
from meshlife.running.run import launch
from meshlife.universes.universe import Universe

LONGEST_SHIP = 512
"""The longest period that is tried for a spaceship whose lap of the torus has not been seen."""


class Ship(NamedTuple):
    """From generation `transient` on, the whole field moves by dx, dy every `period` generations."""

    period: int
    dx: int
    dy: int
    transient: int

    @property
    def speed(self) -> str:
        """As c/4 or 2c/5, where c is a cell a generation; for an oblique ship, as (2,1)c/6."""
        far, near = sorted((abs(self.dx), abs(self.dy)), reverse=True)
        if near not in {0, far}:
            return f"({far},{near})c/{self.period}"
        common = gcd(far, self.period)
        cells, generations = far // common, self.period // common
        return f"{cells if cells > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"


class Identity(NamedTuple):
    measurement: Measurement
    ship: Ship | None
    cell_periods: Indices | None  # by cell number; None while unsettled

    @property
    def period_counts(self) -> dict[int, int]:
        """How many cells have each period."""
        if self.cell_periods is None:
            return {}
        periods, counts = np.unique(self.cell_periods, return_counts=True)
        return dict(zip(periods.tolist(), counts.tolist(), strict=True))


def _prime_powers(number: int) -> Iterator[tuple[int, int]]:
    """(p, pᵏ) for each power of a prime that divides the number."""
    prime = 2
    while number > 1:
        prime = prime if prime * prime <= number else number
        power = 1
        while number % prime == 0:
            number, power = number // prime, power * prime
            yield prime, power
        prime += 1


def _cell_periods(history: History, transient: int, period: int, cells: int) -> Job[Indices]:
    """A cell's period divides the cycle's. It loses a factor p for each pᵏ such that period / pᵏ still repeats it."""
    periods = np.full(cells, period)
    first = yield from portion(history.state_at(transient), 0, 0)
    powers = list(_prime_powers(period))
    for done, (prime, power) in enumerate(powers):
        lag = period // power
        lagged = yield from portion(history.state_at(transient + lag), 0, 0)
        differs = words_of(first) ^ words_of(lagged)
        pairs = zip(
            history.following(first, transient, period - lag),
            history.following(lagged, transient + lag, period - lag),
            strict=True,
        )
        for step, (early, late) in enumerate(pairs):
            differs |= words_of(early) ^ words_of(late)
            if step % history.stepper.pace == 0:
                yield (done + step / period) / len(powers)
        periods[history.stepper.unpack(differs.tobytes()) == 0] //= prime
    return periods


def _translation(before: Bytes, after: Bytes) -> tuple[int, int] | None:
    """The shortest (dx, dy) that carries one field onto another of the same population."""
    shape = np.array(before.shape)[:, None]
    living = np.array(before.nonzero())
    # The first living cell must land on some living cell. Each failed guess rules out many others.
    moves = (np.array(after.nonzero()) - living[:, :1] + shape // 2) % shape - shape // 2
    while moves.shape[1]:
        move = moves[:, np.abs(moves).sum(axis=0).argmin(), None]
        landed = after[tuple((living + move) % shape)]
        if landed.all():
            return int(move[1, 0]), int(move[0, 0])
        moves = moves[:, after[tuple((living[:, landed.argmin(), None] + moves) % shape)] > 0]
    return None


def _ship(history: History, measurement: Measurement, shape: tuple[int, ...]) -> Job[Ship | None]:
    def moved(before: State, after: State) -> tuple[int, int] | None:
        if population(before) != population(after) or before == after:
            return None
        return _translation(*(history.stepper.unpack(state).reshape(shape) for state in (before, after)))

    lap = measurement.period
    anchor = measurement.generations if measurement.transient is None else measurement.transient
    first = yield from portion(history.state_at(anchor), 0, 0)
    # A ship's period divides its lap of the torus.
    longest = LONGEST_SHIP if lap is None else lap // 2
    for period, state in enumerate(history.following(first, anchor, longest), 1):
        if (lap is None or lap % period == 0) and (move := moved(first, state)):
            break
        yield period / longest
    else:
        return None

    too_early, late_enough = -1, anchor
    while late_enough - too_early > 1:
        middle = (too_early + late_enough) // 2
        before = yield from portion(history.state_at(middle), 1, 1)
        after = yield from portion(history.state_at(middle + period), 1, 1)
        too_early, late_enough = (too_early, middle) if moved(before, after) else (middle, late_enough)
    return Ship(period, *move, late_enough)


def identifying(universe: Universe, gens: int) -> Job[Identity]:
    """`identify` as a job."""
    require_horizon(gens)
    stepper, start = yield from portion(launch(universe), 0, 0)
    measurement, history = yield from portion(following_to_end(universe, stepper, start, gens), 0, 0.8)
    space, ship, periods = universe.space, None, None
    if len(space.shape) == 2:
        ship = yield from portion(_ship(history, measurement, space.shape), 0.8, 0.9)
    if measurement.period is not None and measurement.transient is not None:
        job = _cell_periods(history, measurement.transient, measurement.period, space.size)
        periods = yield from portion(job, 0.9, 1)
    return Identity(measurement, ship, periods)


def identify(universe: Universe, gens: int) -> Identity:
    """Measure a universe, find each cell's own period and, on a grid, whether it is a spaceship."""
    return finish(identifying(universe, gens))
