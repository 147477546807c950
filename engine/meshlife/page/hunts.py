"""A hunt as the page lists it."""

from collections import deque
from typing import Any

from meshlife.base.errors import require_whole
from meshlife.base.jobs import reporting
from meshlife.page.progress import Call, with_progress
from meshlife.searching.hunt import Hunt, Try
from meshlife.universes.universe import Universe

MAX_PAGE_TRIES = 20_000
_ROWS_TO_AN_UPDATE = 100


def _try_row(attempt: Try) -> dict[str, Any]:
    universe = attempt.universe
    return {
        "number": attempt.number,
        "link": universe.link,
        "soup": universe.start.seed,
        "density": universe.start.density,
        "rule": universe.law.notation(universe.space.sides),
        **attempt.measurement.as_dict(),
    }


def hunting(link: str, **settings: Any) -> Call[dict[str, Any]]:
    """Updates carry a `share`, or `rows` for the tries that have just been measured."""
    hunt = Hunt(Universe.from_link(link), **settings)
    require_whole("In the page, tries", hunt.tries, 1, MAX_PAGE_TRIES)
    fresh: deque[Try] = deque()

    def rows() -> dict[str, Any]:
        return {"rows": [_try_row(fresh.popleft()) for _ in range(min(len(fresh), _ROWS_TO_AN_UPDATE))]}

    progress = with_progress(hunt.running(fresh.extend))
    result = yield from reporting(progress, lambda update: rows() if fresh else update)
    while fresh:
        yield rows()
    return {"winner": result.winner and _try_row(result.winner), "summary": hunt.summary(result)}
