"""What a measurement leaves out: each cell's own period, and patterns that repeat in another place."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Indices
from meshlife.base.jobs import Job, finish, portion
from meshlife.measuring.score import Measurement
from meshlife.measuring.ships import LONGEST_SHIP as LONGEST_SHIP  # INTERIM
from meshlife.measuring.ships import Ship, finding_ship
from meshlife.measuring.trajectory import measuring_with_history
from meshlife.running.history import History
from meshlife.universes.universe import Universe


class Identity(NamedTuple):
    measurement: Measurement
    ship: Ship | None
    cell_periods: Indices | None  # by cell number; None while unsettled
    cells: Indices | None = None  # on the plane, which cells those are: all that take part in the cycle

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


def _cycle_cells(history: History, transient: int, period: int) -> Job[Indices | None]:
    """On the plane, the cells that are not dead throughout a cycle."""
    stepper = history.stepper
    if not stepper.space.unbounded:
        return None
    first = yield from history.state_at(transient)
    cells = stepper.occupied(first)
    for state in history.following(first, transient, period - 1):
        cells |= stepper.occupied(state)
        yield 0
    return stepper.tally([[cells]]).cells


def _cell_periods(history: History, transient: int, period: int, cells: Indices | None) -> Job[Indices]:
    """A cell's period divides the cycle's. It loses a factor p for each pᵏ such that period / pᵏ still repeats it."""
    stepper = history.stepper
    periods = np.full(stepper.space.size if cells is None else len(cells), period)
    first = yield from portion(history.state_at(transient), 0, 0)
    powers, pace = list(_prime_powers(period)), stepper.pace(first)
    for done, (prime, power) in enumerate(powers):
        lag = period // power
        lagged = yield from portion(history.state_at(transient + lag), 0, 0)
        differs = stepper.differing(first, lagged)
        pairs = zip(
            history.following(first, transient, period - lag),
            history.following(lagged, transient + lag, period - lag),
            strict=True,
        )
        for step, (early, late) in enumerate(pairs):
            differs |= stepper.differing(early, late)
            if step % pace == 0:
                yield (done + step / period) / len(powers)
        found = stepper.tally([[differs]])
        periods[(found.values if cells is None else found.at(cells)) == 0] //= prime
    return periods


def identifying(universe: Universe, gens: int, longest_ship: int | None = None) -> Job[Identity]:
    """`identify` as a job. By default it looks for no ship whose period is longer than the horizon."""
    measurement, history = yield from portion(measuring_with_history(universe, gens), 0, 0.8)
    search = finding_ship(history, measurement, longest_ship or min(gens, LONGEST_SHIP))
    ship = yield from portion(search, 0.8, 0.9)
    if measurement.period is None or measurement.transient is None:
        return Identity(measurement, ship, None)
    cycle = measurement.transient, measurement.period
    cells = yield from portion(_cycle_cells(history, *cycle), 0.9, 0.9)
    return Identity(
        measurement, ship, (yield from portion(_cell_periods(history, *cycle, cells), 0.9, 1)), cells
    )


def identify(universe: Universe, gens: int) -> Identity:
    """Measure a universe, and find each cell's own period and whether the whole is a spaceship."""
    return finish(identifying(universe, gens))
