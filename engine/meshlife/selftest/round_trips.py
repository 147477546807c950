"""A universe's link names that universe, on meshes, tilings, grids and the plane, for every law and start."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from meshlife.base import streams
from meshlife.base.errors import quoted
from meshlife.base.jobs import Job
from meshlife.laws.law import Law
from meshlife.laws.rule import Band, Rule
from meshlife.selftest.trial import Trial, TrialResult, verdict
from meshlife.spaces import Box, Grid, Plane, Space, Voronoi
from meshlife.spaces.grid import MAX_SIDE
from meshlife.spaces.tilings.catalogue import TILINGS
from meshlife.spaces.voronoi.space import MAX_RELAX, MAX_SITES
from meshlife.universes.classics import CLASSICS
from meshlife.universes.flips import Flips, write_flips
from meshlife.universes.start import KINDS, Start
from meshlife.universes.universe import Universe

ROUND_TRIPS = 500

_STREAM = "round trips"
_DRAWS = 64
_SEED_PIECES = (*"qZ7 &=#?%+/~\"'<>\\é∑蜂🐝", "&amp;", "%41")
_ROOMY_SIDE, _ROOMY_SITES = 40, 256  # large enough for every start and every radius
_GRID_KINDS = ((False, False), (True, False), (False, True))
_RINGS = ((1, 2), (1, 5), (2, 3), (4, 5))
_LINK_FORMS = ("{}", "?{}", "#{}", "https://example.org/life/index.html?{}")

Choice = TypeVar("Choice")


class _Picker:
    """Makes repeatable random choices for the sample with a given number."""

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
    """A repeatable random universe. Consecutive numbers go through every pairing of a kind of space and of law."""
    pick = _Picker(number)
    space: Space
    kinds = list(KINDS)
    if number % 4 == 0:
        space = Voronoi(pick.seed(), pick(range(_ROOMY_SITES, MAX_SITES + 1)), pick(range(MAX_RELAX + 1)))
        kinds = [kind for kind in kinds if kind not in CLASSICS]
    elif number % 4 == 1:
        space = Plane(*pick(_GRID_KINDS))
        kinds.remove("three")
    elif number % 4 == 2:
        tiling = pick(list(TILINGS.values())).g + pick(("", ":edges"))
        space = Universe.from_link(f"g={tiling}").space
        kinds = [kind for kind in kinds if kind not in CLASSICS]
    else:
        sides = range(_ROOMY_SIDE, MAX_SIDE + 1)
        space = Grid(pick(sides), pick(sides), *pick(_GRID_KINDS))

    like = pick(("B/S", "B/S/C5", "B/S/R4", "B/S/C200/R2/exact"))
    law = (
        Law((Rule((pick.band(),), (pick.band(),)),)),
        Law.parse(like, space.sides).rolled(_STREAM, number, space.sides),
        Law.parse("B/S,B/S,B/S", space.sides, pick(_RINGS), (0, 0)).rolled(_STREAM, number, space.sides),
    )[number // 4 % 3]

    start = Start(pick.seed(), pick(range(1001)), pick((Start.kind, pick(kinds))))
    if pick((False, True)):
        bits = np.unpackbits(np.array([[pick(range(256)) for _ in range(8)]], np.uint8), axis=1)
        cells = (
            space.lattice.cells_in(Box(-4, -4, 8, 8)).ravel() if space.lattice and space.unbounded else None
        )
        start = replace(start, flips=write_flips(Flips(bits, cells)))
    return Universe(space, law, start)


def _round_trips() -> Job[TrialResult]:
    faults = []
    for number in range(ROUND_TRIPS):
        universe = sample_universe(number)
        # Twelve numbers go through the pairings of space and law, and the next twelve take another form.
        link = _LINK_FORMS[number // 12 % len(_LINK_FORMS)].format(universe.link)
        if Universe.from_link(link) != universe:
            faults.append(f"{quoted(link)} opens as another universe")
        yield number / ROUND_TRIPS
    return verdict(
        faults, "each link opens the universe that wrote it, on meshes, tilings, grids and the plane"
    )


def link_trials() -> Iterator[Trial]:
    yield f"{ROUND_TRIPS} round trips", _round_trips()
