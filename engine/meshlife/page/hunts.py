"""A hunt as the page offers and lists it."""

from collections import deque
from collections.abc import Generator
from typing import TypedDict

from meshlife.base.errors import require_whole
from meshlife.base.jobs import reporting
from meshlife.base.wording import counted
from meshlife.drawing.reports import kind_in
from meshlife.laws import Law
from meshlife.measuring.score import Measurement
from meshlife.page.progress import Progress, with_progress
from meshlife.page.written_laws import sliders
from meshlife.searching.hunt import Hunt, Try

MAX_PAGE_TRIES = 20_000
_ROWS_TO_AN_UPDATE = 100


class RunEnding(TypedDict):
    """How a run ended. On the plane, `score`, `activity` and `population` are null."""

    kind: str
    period: int | None
    transient: int | None
    score: float | None
    activity: float | None
    population: float | None
    travel: int | None


class TryRow(TypedDict):
    number: int
    link: str
    soup: str
    density: int
    rule: str
    outcome: RunEnding
    objects: str


class TryRows(TypedDict):
    rows: list[TryRow]


class HuntEnd(TypedDict):
    winner: TryRow | None
    summary: str


Hunting = Generator[Progress | TryRows | None, None, HuntEnd]


def measured(measurement: Measurement) -> RunEnding:
    return RunEnding(
        kind=measurement.kind,
        period=measurement.period,
        transient=measurement.transient,
        score=measurement.score,
        activity=measurement.activity,
        population=measurement.population,
        travel=measurement.travel,
    )


def _objects_left(attempt: Try) -> str:
    """What a try left, in words. It is empty unless the hunt is for objects or for gliders."""
    if gliders := attempt.measurement.gliders:
        return f"{counted(gliders, 'glider')}, travel {attempt.measurement.travel:,}"
    if attempt.objects is None:
        return ""
    longest = max((species.period for species in attempt.objects), default=1)
    return counted(len(attempt.objects), "object") + f", up to period {longest:,}" * (longest > 1)


def _rolled_part(law: Law) -> str:
    """The part of a try's law that a hunt can roll: its parameters if it has any, and otherwise the whole rule."""
    return ", ".join(f"{each['name']} {each['value']}" for each in sliders(law)) or str(law)


def _try_row(attempt: Try) -> TryRow:
    universe, outcome = attempt.universe, measured(attempt.measurement)
    outcome["kind"] = kind_in(universe.space, outcome["kind"])
    return TryRow(
        number=attempt.number,
        link=universe.link,
        soup=universe.start.seed,
        density=universe.start.density,
        rule=_rolled_part(universe.law),
        outcome=outcome,
        objects=_objects_left(attempt),
    )


def hunting(hunt: Hunt) -> Hunting:
    """Run a hunt. Each update has the tries that have just been measured or, while there are none, the progress."""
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
