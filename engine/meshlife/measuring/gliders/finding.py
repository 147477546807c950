"""The gliders of one run, with their paths.

The run is watched twice. The first time shows which tracks turn out to be gliders, and the second records those.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Indices
from meshlife.base.jobs import Job, finish, portion, quietly
from meshlife.base.limits import require_horizon
from meshlife.kernels import Outgrown
from meshlife.measuring.gliders.camera import Camera, Exposure, contents
from meshlife.measuring.gliders.glider import Glider, glider_of
from meshlife.measuring.gliders.tracker import MAX_WATCH, Fate, Tracked, Tracker, interval_on
from meshlife.spaces import Field
from meshlife.universes.universe import Universe, require_universe

MAX_LISTED = 200
PATIENCE = 10_000
"""A glider that is still going at the horizon is followed to this generation, to see whether its path closes."""


class Gliders(NamedTuple):
    """What a search of one run for gliders found."""

    found: list[Glider]  # the furthest first, and `MAX_LISTED` at most
    total: int  # how many there were
    generations: int  # for how long the run was watched
    crowded: int  # for how many of those it was too full for anything to be followed

    @property
    def travel(self) -> int:
        """The furthest that any went."""
        return self.found[0].distance if self.found else 0

    def as_dict(self) -> dict[str, object]:
        return {
            "travel": self.travel,
            "gliders": self.total,
            "furthest": [each.as_dict() for each in self.found],
        }


@dataclass
class GliderNotes:
    """What is known of one glider. The second watch adds its fields."""

    first: int
    distance: float
    fate: Fate = "still going"
    fields: list[Field] = field(default_factory=list)
    places: dict[bytes, int] = field(default_factory=dict)  # the index in `fields` of each different field
    period: int | None = None

    def add(self, own: Field, may_close: bool) -> None:
        """Record its cells in one more generation, unless its path has closed."""
        if self.period is None:
            # Under a law of wide reach a glider may vanish for a moment. It is then taken to be where it was.
            self.fields.append(own if len(own.values) else self.fields[-1])
            if may_close and len(own.values):
                last = len(self.fields) - 1
                self.period = last - self.places.setdefault(contents(own), last) or None


class Survey(NamedTuple):
    """What the first watch saw."""

    sightings: dict[int, GliderNotes]  # by the number of the track
    generations: int
    crowded: int
    repeats: bool


def _looks(universe: Universe, camera: Camera, last: int) -> Iterator[tuple[Exposure, Tracked] | None]:
    """Yields each look up to generation `last`, and None for a pause. It stops if a pattern outgrows the plane."""
    tracker = Tracker(universe.space, universe.law)
    while True:
        cells, are_occupied, _ = exposure = camera.exposure()
        yield exposure, tracker.look(camera.generation, np.zeros(len(cells), np.intp), cells, are_occupied)
        if camera.generation + tracker.interval > last:
            return
        try:
            yield from (None for _ in camera.advancing(tracker.interval))
        except Outgrown:
            return


def surveying(universe: Universe, gens: int) -> Job[Survey]:
    """Watch until the horizon, or until the first look by which the whole field has repeated."""
    require_universe(universe)
    gens = min(require_horizon(gens), MAX_WATCH)
    yield from quietly(universe.space.prepare())
    camera, sightings, seen, crowded = Camera(universe), dict[int, GliderNotes](), set[bytes](), 0
    for view in _looks(universe, camera, gens):
        yield camera.generation / gens
        if view is None:
            continue
        exposure, look = view
        gliders = look.tracks.picked(look.tracks.are_gliders)
        for number, first, distance in zip(
            *(each.tolist() for each in (gliders.numbers, gliders.firsts, gliders.distances)), strict=True
        ):
            sightings[number] = GliderNotes(first, distance)
        for number, fate in look.fates.items():
            sightings[number].fate = fate
        if camera.generation:
            crowded += exposure.is_crowd * interval_on(universe.space)
            seen.update(camera.digests())
            if len(seen) <= camera.generation:
                return Survey(sightings, camera.generation, crowded, repeats=True)
    return Survey(sightings, camera.generation, crowded, repeats=False)


def _part(whole: Field, which: Indices) -> Field:
    """A field of only some of the cells that another lists, chosen by their indices in that list."""
    assert whole.cells is not None
    return replace(whole, values=whole.values[which], cells=whole.cells[which])


def _recording(universe: Universe, wanted: dict[int, GliderNotes], last: int) -> Job[None]:
    """Fill in the fields of some gliders, until each has ended or closed its path."""
    camera, waiting, begun = Camera(universe), dict(wanted), dict[int, GliderNotes]()
    for view in _looks(universe, camera, last):
        yield camera.generation / last
        if view is None:
            continue
        exposure, look = view
        present = set(look.tracks.numbers.tolist())
        begun = {number: each for number, each in begun.items() if number in present and not each.period}
        begun |= {number: waiting.pop(number) for number in present & waiting.keys()}
        if not (begun or waiting):
            return
        fields = camera.fields()[bool(camera.generation) :] if begun else []
        for generation, whole in enumerate(fields, camera.generation + 1 - len(fields)):
            owners = look.owners[exposure.cells.searchsorted(whole.occupied()[0])]
            for number, sighting in begun.items():
                if generation >= sighting.first:
                    may_close = sighting.fate == "still going" and not universe.law.chances
                    sighting.add(_part(whole, np.flatnonzero(owners == number)), may_close)


def finding_gliders(universe: Universe, gens: int, patience: int = PATIENCE) -> Job[Gliders]:
    """`find_gliders` as a job."""
    sightings, watched, crowded, repeats = yield from portion(surveying(universe, gens), 0, 0.4)
    space, by_chance = universe.space, universe.law.chances > 0
    furthest = sorted(sightings.items(), key=lambda item: (-round(item[1].distance), item[0]))[:MAX_LISTED]
    if furthest:
        # In a field that repeats, a path closes within one more period, unless gliders take each other's places.
        may_close = repeats or not (by_chance or space.unbounded)
        last = max(2 * watched if repeats else watched, patience if may_close else 0)
        yield from portion(_recording(universe, dict(furthest), last), 0.4, 1)
    found = []
    for _, each in furthest:
        fields = each.fields if each.period else each.fields[: watched + 1 - each.first]
        found.append(glider_of(space, fields, each.first, each.distance, each.fate, each.period, by_chance))
        yield None
    return Gliders(found, len(sightings), watched, crowded)


def find_gliders(universe: Universe, gens: int) -> Gliders:
    """The gliders of a run's first `gens` generations, on any space."""
    return finish(finding_gliders(universe, gens))
