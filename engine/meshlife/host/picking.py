"""Choosing specimens from a sweep, for variety.

Trajectories are sorted into bins by kind, period, transient, activity and population, and each
bin keeps its best score, so memory does not grow with the sweep. The longest period is chosen
first and the best score second. Each further choice is the one least like all those before it,
with a bias to good scores: without it, the most unusual rows are all flashing or empty fields.
Neither the order of the rows nor the last digits of their numbers matter. The plane has no shares, so
there kind, period and transient decide.

By travel, the rows whose gliders went furthest are chosen instead, one for each space and law.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from meshlife.base.errors import MeshlifeError, blaming, quoted
from meshlife.base.jobs import Job, next_items, quietly
from meshlife.drawing.glider_reports import glider_findings
from meshlife.drawing.reports import motion, outcome
from meshlife.formats.collection import Specimen
from meshlife.host.result_rows import ResultRow
from meshlife.measuring.gliders.finding import Gliders, finding_gliders
from meshlife.measuring.identity import Identity, identifying
from meshlife.universes.universe import Universe

_START_KEYS = re.compile(r"&(start|i|d|flip)=[^&]*")
_DIGITS = 6
_KINDS_APART = 3  # the distance that a different kind adds, in steps between bins
_SCORE_OFFSET = 0.05  # so that distance still counts among rows that score zero


class DisagreementError(MeshlifeError):
    """A row does not say what a fresh measurement of its link says."""


class _Bin(NamedTuple):
    """A class of similar rows. Period and transient are binned in doublings, activity and population in twentieths."""

    kind: str
    period: int
    transient: int
    activity: int
    population: int

    @classmethod
    def of(cls, row: ResultRow) -> "_Bin":
        return cls(
            row.kind,
            (row.period or row.gens).bit_length(),
            (row.gens if row.transient is None else row.transient).bit_length(),
            int(20 * round(row.activity or 0, _DIGITS)),
            int(20 * round(row.population or 0, _DIGITS)),
        )

    def distance(self, other: "_Bin") -> int:
        steps = sum(abs(ours - theirs) for ours, theirs in zip(self[1:], other[1:], strict=True))
        return steps + _KINDS_APART * (self.kind != other.kind)


def _by_score(row: ResultRow) -> tuple[float, str, int]:
    return round(row.score or 0, _DIGITS), row.link, row.gens


def _by_period(row: ResultRow) -> tuple[int, tuple[float, str, int]]:
    return row.period or 0, _by_score(row)


def choose(rows: Iterable[ResultRow], count: int) -> list[ResultRow]:
    """Up to `count` rows, no two from one bin."""
    best: dict[_Bin, ResultRow] = {}
    longest = None
    for row in rows:
        key = _Bin.of(row)
        best[key] = max(best.get(key, row), row, key=_by_score)
        longest = max(longest or row, row, key=_by_period)
    if longest is None:
        return []

    chosen = [longest]
    gaps: dict[_Bin, int] = {}

    def priority(key: _Bin) -> tuple[float, tuple[float, str, int]]:
        rank = _by_score(best[key])
        return (gaps[key] * (_SCORE_OFFSET + rank[0]) if len(chosen) > 1 else 0), rank

    while len(chosen) < count:
        last = _Bin.of(chosen[-1])
        del best[last]
        if not best:
            break
        gaps = {key: min(gap := key.distance(last), gaps.get(key, gap)) for key in best}
        chosen.append(best[max(best, key=priority)])
    return chosen


def choose_by_travel(rows: Iterable[ResultRow], count: int) -> list[ResultRow]:
    """Up to `count` rows with gliders, the furthest first, and no two with the same space and law."""

    def rank(row: ResultRow) -> tuple[int, str, int]:
        return row.travel or 0, row.link, row.gens

    best: dict[str, ResultRow] = {}
    for row in rows:
        if row.travel is None:
            raise MeshlifeError("These results have no column travel. Put travel = true in the sweep file.")
        if row.travel:
            setting = _START_KEYS.sub("", row.link)
            best[setting] = max(best.get(setting, row), row, key=rank)
    return nlargest(count, best.values(), key=rank)


def _names(rows: Sequence[ResultRow], by_travel: bool) -> Iterator[str]:
    """A distinct name for each row's specimen, such as “period 6” or “period 6 (2)”."""
    used: Counter[str] = Counter()
    for row in rows:
        name = f"period {row.period}" if (row.period or 0) > 1 else row.kind
        name = f"travel {row.travel}" if by_travel else name
        used[name] += 1
        yield name if used[name] == 1 else f"{name} ({used[name]})"


def _description(universe: Universe, identity: Identity, gliders: Gliders | None) -> str:
    space, start, result = universe.space, universe.start, identity.measurement
    soup = f", from a soup of {start.density / 10:g}%" if start.uses_density else ""
    sentences = [
        f"{space.description}, under {universe.law}{soup}.",
        outcome(identity),
        *(glider_findings(gliders) if gliders and gliders.found else ()),
    ]
    if identity.ship:
        sentences.append(motion(identity.ship))
    if result.period != 1 and result.population is not None:
        sentences.append(
            f"Late in the run, {result.population:.1%} of the cells are alive "
            f"and {result.activity:.1%} change at each step."
        )
    return " ".join(sentences)


def _require_agreement(row: ResultRow, identity: Identity, gliders: Gliders | None) -> None:
    """Refuse a row that differs from its measurement. Shares are not compared, as a spreadsheet may round them."""
    result = identity.measurement._replace(travel=gliders.travel if gliders else None)
    for column in ("kind", "period", "transient", "travel"):
        listed, measured = getattr(row, column), getattr(result, column)
        if listed != measured:
            raise DisagreementError(
                f"The row of {row.link} has {column} {listed}, but measuring it gives {measured}."
            )


def remeasuring(rows: Sequence[ResultRow], by_travel: bool = False) -> Job[list[Specimen]]:
    """Make a specimen of each row, with every number measured again from its link."""
    specimens = []
    for index, (name, row) in enumerate(zip(_names(rows, by_travel), rows, strict=True)):
        with blaming(f"The link {quoted(row.link)}"):
            universe = Universe.from_link(row.link)
        identity = yield from next_items(identifying(universe, row.gens), index, len(rows))
        gliders = None
        if row.travel is not None:
            gliders = yield from quietly(finding_gliders(universe, row.gens))
        _require_agreement(row, identity, gliders)
        description = _description(universe, identity, gliders)
        specimens.append(Specimen.of_identity(name, universe.link, row.gens, identity, description, gliders))
    return specimens
