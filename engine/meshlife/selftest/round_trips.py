"""A universe's link names that universe, for every kind of space, law and start."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from meshlife.base import streams
from meshlife.base.errors import quoted
from meshlife.base.jobs import Job
from meshlife.laws import dice
from meshlife.laws.law import Law
from meshlife.laws.rule import Band, Rule
from meshlife.selftest.trial import Trial, Verdict, verdict
from meshlife.spaces import Grid, Space, Voronoi
from meshlife.spaces.grid import MAX_SIDE
from meshlife.spaces.voronoi.space import MAX_RELAX, MAX_SITES, MIN_SITES
from meshlife.universes.classics import CLASSICS
from meshlife.universes.start import KINDS, Start
from meshlife.universes.universe import Universe

ROUND_TRIPS = 500

_STREAM = "round trips"
_DRAWS = 64
_SEED_PIECES = (*"qZ7 &=#?%+/~\"'<>\\é∑蜂🐝", "&amp;", "%41")
_ROOMY_SIDE = 40  # fits every classic pattern and every radius

Choice = TypeVar("Choice")


class _Picker:
    def __init__(self, number: int) -> None:
        self._draws = iter(streams.draws(_STREAM, _DRAWS, number * _DRAWS).tolist())

    def __call__(self, choices: Sequence[Choice]) -> Choice:
        draw: int = next(self._draws)
        return choices[draw % len(choices)]

    def seed(self) -> str:
        return "".join(self(_SEED_PIECES) for _ in range(self(range(1, 9))))

    def band(self) -> Band:
        low = self(range(1001))
        return low, self(range(low, 1001))


def sample_universe(number: int) -> Universe:
    """Consecutive numbers go through every pairing of a kind of space with a kind of law."""
    pick = _Picker(number)
    space: Space
    if number % 3:
        sides = range(_ROOMY_SIDE, MAX_SIDE + 1)
        space, kinds = Grid(pick(sides), pick(sides), hexagonal=number % 3 == 2), list(KINDS)
    else:
        space = Voronoi(pick.seed(), pick(range(MIN_SITES, MAX_SITES + 1)), pick(range(MAX_RELAX + 1)))
        kinds = [kind for kind in KINDS if kind not in CLASSICS]

    if number // 3 % 3:
        radii = pick(((1, 2), (1, 5), (2, 3), (4, 5))) if number // 3 % 3 == 2 else ()
        law = dice.roll_law(_STREAM, number, space.sides, radii)
    else:
        law = Law((Rule((pick.band(),), (pick.band(),)),))

    start = Start(pick.seed(), pick(range(1001)), pick((Start.kind, pick(kinds))))
    if pick((False, True)):
        start = replace(start, flips=bytes(pick(range(256)) for _ in range(MIN_SITES // 8)))
    return Universe(space, law, start)


def _round_trips() -> Job[Verdict]:
    faults = []
    for number in range(ROUND_TRIPS):
        universe = sample_universe(number)
        link = ("{}", "?{}", "#{}", "https://example.org/life/index.html?{}")[number % 4].format(
            universe.link
        )
        if Universe.from_link(link) != universe:
            faults.append(f"{quoted(link)} opens as another universe")
        yield number / ROUND_TRIPS
    return verdict(
        faults, "each link opens the universe that wrote it, over every kind of space, law and start"
    )


def link_trials() -> Iterator[Trial]:
    yield f"{ROUND_TRIPS} round trips", _round_trips()
