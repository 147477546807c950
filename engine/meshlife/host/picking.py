"""Choosing specimens from a sweep, for variety.

Trajectories are sorted into niches by kind, period, transient, activity and population, and each
niche keeps its best score, so memory does not grow with the sweep. The longest period is chosen
first and the best score second. Each further choice is the one least like all those before it,
with a bias to good scores: without one, the far corners are all strobes and blank fields.
Neither the order of the rows nor the last digits of their numbers matter.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from meshlife.base.errors import MeshlifeError, blaming, quoted
from meshlife.base.jobs import Job, portion
from meshlife.drawing.reports import motion, outcome
from meshlife.formats.collection import Specimen
from meshlife.host.findings import Finding
from meshlife.host.results import law_name
from meshlife.measuring.identity import Identity, identifying
from meshlife.universes.universe import Universe

_DIGITS = 6
_KINDS_APART = 3  # in steps between niches
_LEAST_APPEAL = 0.05


class DisagreementError(MeshlifeError):
    """A row does not say what a fresh measurement of its link says."""


class _Niche(NamedTuple):
    """Period and transient go in doublings, activity and population in twentieths."""

    kind: str
    period: int
    transient: int
    activity: int
    population: int

    @classmethod
    def of(cls, finding: Finding) -> "_Niche":
        return cls(
            finding.kind,
            (finding.period or finding.gens).bit_length(),
            (finding.gens if finding.transient is None else finding.transient).bit_length(),
            int(20 * round(finding.activity, _DIGITS)),
            int(20 * round(finding.population, _DIGITS)),
        )

    def distance(self, other: "_Niche") -> int:
        steps = sum(abs(ours - theirs) for ours, theirs in zip(self[1:], other[1:], strict=True))
        return steps + _KINDS_APART * (self.kind != other.kind)


def _merit(finding: Finding) -> tuple[float, str, int]:
    return round(finding.score, _DIGITS), finding.link, finding.gens


def _length(finding: Finding) -> tuple[int, tuple[float, str, int]]:
    return finding.period or 0, _merit(finding)


def choose(findings: Iterable[Finding], count: int) -> list[Finding]:
    """Up to `count` findings, no two from one niche."""
    best: dict[_Niche, Finding] = {}
    longest = None
    for finding in findings:
        niche = _Niche.of(finding)
        best[niche] = max(best.get(niche, finding), finding, key=_merit)
        longest = max(longest or finding, finding, key=_length)
    if longest is None:
        return []

    chosen = [longest]
    gaps: dict[_Niche, int] = {}

    def appeal(niche: _Niche) -> tuple[float, tuple[float, str, int]]:
        merit = _merit(best[niche])
        return (gaps[niche] * (_LEAST_APPEAL + merit[0]) if len(chosen) > 1 else 0), merit

    while len(chosen) < count:
        last = _Niche.of(chosen[-1])
        del best[last]
        if not best:
            break
        gaps = {niche: min(gap := niche.distance(last), gaps.get(niche, gap)) for niche in best}
        chosen.append(best[max(best, key=appeal)])
    return chosen


def _names(findings: Sequence[Finding]) -> Iterator[str]:
    used: Counter[str] = Counter()
    for finding in findings:
        name = f"period {finding.period}" if (finding.period or 0) > 1 else finding.kind
        used[name] += 1
        yield name if used[name] == 1 else f"{name} ({used[name]})"


def _description(universe: Universe, identity: Identity) -> str:
    space, result = universe.space, identity.measurement
    sentences = [
        f"{space.description}, under {law_name(universe.law, space.sides)}, "
        f"from a soup of {universe.start.density / 10:g}%.",
        outcome(result),
    ]
    if identity.ship:
        sentences.append(motion(identity.ship))
    if result.period != 1:
        sentences.append(
            f"Late in the run, {result.population:.1%} of the cells are alive "
            f"and {result.activity:.1%} change at each step."
        )
    return " ".join(sentences)


def _require_agreement(finding: Finding, identity: Identity) -> None:
    """Only what is exact is compared, since a spreadsheet may have rounded the rest."""
    for column in ("kind", "period", "transient"):
        listed, measured = getattr(finding, column), getattr(identity.measurement, column)
        if listed != measured:
            raise DisagreementError(
                f"The row of {finding.link} has {column} {listed}, but measuring it gives {measured}."
            )


def remeasuring(findings: Sequence[Finding]) -> Job[list[Specimen]]:
    """Specimens whose every number comes from their links, and not from the rows."""
    specimens = []
    for place, (name, finding) in enumerate(zip(_names(findings), findings, strict=True)):
        with blaming(f"The link {quoted(finding.link)}"):
            universe = Universe.from_link(finding.link)
        shares = place / len(findings), (place + 1) / len(findings)
        identity = yield from portion(identifying(universe, finding.gens), *shares)
        _require_agreement(finding, identity)
        description = _description(universe, identity)
        specimens.append(Specimen.of_identity(name, universe.link, finding.gens, identity, description))
    return specimens
