"""A hunt as the page offers and lists it."""

import re
from collections import deque
from collections.abc import Generator
from dataclasses import replace
from math import isqrt
from typing import TypedDict

from meshlife.base.errors import require_whole
from meshlife.base.jobs import reporting
from meshlife.base.wording import counted
from meshlife.drawing.reports import kind_in
from meshlife.measuring.score import Measurement
from meshlife.page.progress import Progress, with_progress
from meshlife.searching.hunt import Hunt, Measure, Try
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe

MAX_PAGE_TRIES = 20_000
_ROWS_TO_AN_UPDATE = 100


class HuntAdvice(TypedDict):
    on: Measure
    bar: int
    gens: int


class HuntSubject(TypedDict):
    """What a hunt or a census from some universe tries.

    Soups that fill a space with a rim all reach it, so there a census starts from a `patch` whatever the link says.
    """

    link: str
    seed: str
    density: int
    setting: str
    patch: int | None
    fills_to_rim: bool
    advice: HuntAdvice | None


class Measured(TypedDict):
    """The plane has no score, and no shares of cells."""

    kind: str
    period: int | None
    transient: int | None
    score: float | None
    activity: float | None
    population: float | None


class TryRow(TypedDict):
    number: int
    link: str
    soup: str
    density: int
    rule: str
    outcome: Measured
    objects: str


class TryRows(TypedDict):
    rows: list[TryRow]


class HuntEnd(TypedDict):
    winner: TryRow | None
    summary: str


Hunting = Generator[Progress | TryRows | None, None, HuntEnd]


def hunt_subject(universe: Universe) -> HuntSubject:
    """From a try, the seed is that of its hunt. So opening a try, or reloading on one, leaves the table the same."""
    old = universe.start
    start = Start(re.sub(r"(?<=.)~[0-9]+$", "", old.seed), old.density, old.kind if old.patch else "soup")
    soups = replace(universe, start=start)
    fills_to_rim = universe.space.has_rim and not start.patch
    return HuntSubject(
        link=soups.link,
        seed=start.seed,
        density=start.density,
        setting=setting_of(soups),
        patch=max(1, isqrt(universe.space.size) // 4) if fills_to_rim else soups.start.patch,
        fills_to_rim=fills_to_rim,
        advice=_advice(universe),
    )


def setting_of(soups: Universe) -> str:
    seed = soups.start.seed
    return f"{soups.space.description} · {soups.law} · soups “{seed}~0”, “{seed}~1” and so on"


def _advice(universe: Universe) -> HuntAdvice | None:
    """The score suits only meshes. Soups on a grid thin out, and how long that takes tells more."""
    space = universe.space
    if space.lattice is None:
        return None
    side = (universe.start.patch or 16) if space.unbounded else isqrt(space.size)
    bar = max(100, round(20 * side, -2))
    return HuntAdvice(on="transient", bar=bar, gens=bar + bar // 2)


def measured(measurement: Measurement) -> Measured:
    return Measured(
        kind=measurement.kind,
        period=measurement.period,
        transient=measurement.transient,
        score=measurement.score,
        activity=measurement.activity,
        population=measurement.population,
    )


def _objects_left(attempt: Try) -> str:
    """In a hunt for objects."""
    if attempt.objects is None:
        return ""
    periods = [species.period for species in attempt.objects]
    return counted(len(periods), "object") + (f", up to period {max(periods):,}" if periods else "")


def _try_row(attempt: Try) -> TryRow:
    universe, outcome = attempt.universe, measured(attempt.measurement)
    outcome["kind"] = kind_in(universe.space, outcome["kind"])
    return TryRow(
        number=attempt.number,
        link=universe.link,
        soup=universe.start.seed,
        density=universe.start.density,
        rule=str(universe.law),
        outcome=outcome,
        objects=_objects_left(attempt),
    )


def hunting(hunt: Hunt) -> Hunting:
    """An update has the tries that have just been measured or, while there are none, the progress."""
    require_whole("In the page, tries", hunt.tries, 1, MAX_PAGE_TRIES)
    fresh: deque[Try] = deque()

    def rows() -> TryRows:
        return TryRows(rows=[_try_row(fresh.popleft()) for _ in range(min(len(fresh), _ROWS_TO_AN_UPDATE))])

    progress = with_progress(hunt.running(fresh.extend))
    result = yield from reporting(progress, lambda update: rows() if fresh else update)
    while fresh:
        yield rows()
    summary = f"{hunt.universe.space.description}. {hunt.summary(result)}"
    return HuntEnd(winner=_try_row(result.winner) if result.winner else None, summary=summary)
