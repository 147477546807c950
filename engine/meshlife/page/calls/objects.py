"""Calls about objects: Identify, the census, and the cards that both show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from meshlife.base.errors import require_whole
from meshlife.drawing.object_cards import Sighting, object_card, portrait_of, sightings_in
from meshlife.drawing.reports import identity_report
from meshlife.formats.collection import write_collection
from meshlife.formats.object_claims import Checked, checking_object, object_specimen
from meshlife.measuring.gliders.finding import finding_gliders
from meshlife.measuring.identity import Objects
from meshlife.page.censuses import Counting, counting
from meshlife.page.control_names import naming
from meshlife.page.gliders import ShownGliders, shown_gliders
from meshlife.page.players import UsesPlayers
from meshlife.page.progress import Call, with_progress
from meshlife.searching.census import Census
from meshlife.spaces.grid import MAX_SIDE
from meshlife.universes.universe import Universe


class FoundObjects(TypedDict):
    """For each object, `kinds` has its index in `sightings` and `lengths` its number of cells.

    `cells` has all their cells, concatenated, as they are at `generation`. If the whole field repeats, they are the
    same every `period` generations before and after that.
    """

    sightings: list[Sighting]
    kinds: NDArray[np.int32]
    lengths: NDArray[np.int32]
    cells: NDArray[np.float64]
    generation: int
    period: int | None


class Identification(TypedDict):
    """`begins` is the generation at which the cycle starts."""

    html: str
    begins: int | None
    periodic: bool
    objects: FoundObjects | None


def _found_objects(universe: Universe, objects: Objects, period: int | None) -> Call[FoundObjects]:
    found, sightings = objects.found, []
    for sighting in sightings_in(universe, objects):
        sightings.append(sighting)
        yield None
    places = {species: place for place, species in enumerate(objects.counts)}
    return FoundObjects(
        sightings=sightings,
        kinds=np.array([places[each.species] for each in found], np.int32),
        lengths=np.array([len(each.cells) for each in found], np.int32),
        cells=np.concatenate([each.cells for each in found]).astype(np.float64),
        generation=objects.generation,
        period=period,
    )


class ObjectCalls(UsesPlayers):
    def identify(self, link: str, horizon: int) -> Call[Identification]:
        player = yield from self._players.get(link)
        identity = yield from with_progress(player.identify(horizon))
        measurement, periodic, objects = identity.measurement, identity.cell_periods is not None, None
        if identity.objects and identity.objects.found:
            period = measurement.period if periodic else None
            objects = yield from _found_objects(player.universe, identity.objects, period)
        return Identification(
            html=identity_report(identity),
            begins=identity.ship.transient if identity.ship else measurement.transient,
            periodic=periodic,
            objects=objects,
        )

    def gliders(self, link: str, horizon: int) -> Call[ShownGliders]:
        gliders = yield from with_progress(finding_gliders(self._players.universe(link), horizon))
        return shown_gliders(gliders)

    def census(self, link: str, soups: int, gens: int, density: int, patch: int | None) -> Counting:
        """Take a census with the link's space, law and seed. Without a `patch`, the soups fill a finite space."""
        universe = Universe.from_link(link)
        with naming(label := "Side of its patch"):
            if patch is not None:
                require_whole(label, patch, 1, MAX_SIDE)
            kind = "soup" if patch is None else f"patch:{patch}"
            universe = replace(universe, start=replace(universe.start, density=density, kind=kind, flips=b""))
        return counting(Census(universe, soups, gens))

    def object_cards(self, sightings: Sequence[Sighting]) -> Call[list[str]]:
        cards: list[str] = []
        for sighting in sightings:
            cards.append(object_card(sighting, (yield from with_progress(portrait_of(sighting)))))
        return cards

    def check_object(self, code: str, alone: str, soup: str, gens: int) -> Call[Checked]:
        """Whether the universe `alone` holds the object with this code, and the universe `soup` leaves one."""
        return with_progress(checking_object(code, Universe.from_link(alone), Universe.from_link(soup), gens))

    def object_collection(self, alone: str, gens: int, soup: str | None = None) -> Call[str]:
        """A collection that holds one object as a specimen, ready to be added to the shelf."""
        job = object_specimen(Universe.from_link(alone), gens, Universe.from_link(soup) if soup else None)
        return write_collection([(yield from with_progress(job))])
