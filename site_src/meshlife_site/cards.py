"""Specimen cards and the composer's gallery. Nothing is shown before the build has measured it."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from meshlife import Universe
from meshlife.base.errors import MeshlifeError, blaming
from meshlife.base.jobs import finish
from meshlife.base.limits import MAX_GENERATIONS
from meshlife.drawing.markup import Markup
from meshlife.drawing.plots import series_plot
from meshlife.drawing.reports import kind_in
from meshlife.formats.collection import Comparison, Specimen
from meshlife.measuring.objects.codes import NAMES
from meshlife.page.written_laws import Paint, palette
from meshlife.running.timeline import Timeline
from meshlife.universes.permalink import link_to
from meshlife_site.memory import remembered
from meshlife_site.opening import Clips
from meshlife_site.source import Collection
from meshlife_site.thumbnails import Album, draw, look_in, view_in

_LONGER_HORIZON = 10_000_000
_WARM_UP = 100
_PLOTTED_SAMPLES = 160


@dataclass(frozen=True)
class Card:
    specimen: Specimen
    picture: Markup
    clip: str
    plot: Markup | None
    span: int  # the generations that the plot covers

    @property
    def entry(self) -> str:
        return json.dumps(self.specimen.as_dict())

    @property
    def link(self) -> str:
        return self.specimen.permalink.query

    @property
    def period_link(self) -> str | None:
        """Opens in the cycle, with each cell coloured by its own period, if those are of several kinds."""
        if len(self.specimen.claims.get("cell_periods") or ()) <= 2:
            return None
        return link_to(self.specimen.universe, self.specimen.claims.get("transient") or 0, "period")

    @property
    def kind(self) -> str:
        return kind_in(self.specimen.universe.space, self.specimen.claims["kind"])

    @property
    def objects(self) -> dict[str, int]:
        """Those that it claims, by name where they have one."""
        return {
            NAMES.get(code, code): count for code, count in self.specimen.claims.get("objects", {}).items()
        }

    @property
    def law(self) -> str:
        return str(self.specimen.universe.law)

    @property
    def legend(self) -> list[Paint]:
        """A written law's states, if the picture is in their colours."""
        law = self.specimen.universe.law.as_transitions
        return palette(law) if law and self.specimen.permalink.view == "usual" else []

    @property
    def further(self) -> str:
        """The command that measures it for longer than the build did."""
        gens = min(max(_LONGER_HORIZON, 10 * self.span), MAX_GENERATIONS)
        return f"meshlife measure {shlex.quote(self.specimen.universe.link)} --gens {gens}"


class Composition(NamedTuple):
    name: str
    description: str
    link: str
    sides: int
    picture: Markup


@remembered
def _comparisons(link: str, gens: int | None, claims: dict[str, Any]) -> list[Comparison]:
    return finish(Specimen("specimen", link, gens=gens, claims=claims).verifying())


def _verified(collection: Collection) -> Iterator[Specimen]:
    """The collection's specimens, or an error at the first whose claims are false."""
    for specimen, label in zip(collection.specimens, collection.labels, strict=True):
        with blaming(label):
            comparisons = _comparisons(specimen.link, specimen.gens, dict(specimen.claims))
            if wrong := [each.discrepancy for each in comparisons if not each.holds]:
                raise MeshlifeError(f"{'; '.join(wrong)} (gens is {specimen.gens}).")
        yield specimen


@remembered
def population_plot(link: str, span: int) -> Markup:
    samples = Timeline.at(Universe.from_link(link), span).samples
    return series_plot(samples[:: -(-len(samples) // _PLOTTED_SAMPLES)], span, decimals=0)


def _pictured_generation(specimen: Specimen) -> int:
    """The link's generation; or else the start of a long cycle; or else one after the soup has thinned out."""
    if specimen.generation or specimen.gens is None:
        return specimen.generation
    transient: int | None = specimen.claims.get("transient")
    if transient is not None and specimen.claims.get("kind") == "long cycle":
        return transient
    return min(_WARM_UP, (specimen.gens if transient is None else transient) // 2)


def card_of(specimen: Specimen, album: Album, clips: Clips) -> Card:
    universe, generation, span = specimen.universe, _pictured_generation(specimen), specimen.gens or 0
    plot = population_plot(universe.link, span) if span else None
    view, look = view_in(specimen.permalink) or "usual", look_in(specimen.permalink)
    try:
        picture = draw(universe.link, generation, view, look)
    except MeshlifeError:
        # A find must still get its card where its link's colouring has no picture, as when periods never come.
        view, picture = "usual", draw(universe.link, generation, "usual", look)
    clip = clips.add(universe, generation, view, specimen.permalink.look)
    return Card(specimen, album.show(picture), clip, plot, span)


def cards_of(collection: Collection, album: Album, clips: Clips) -> list[Card]:
    return [card_of(specimen, album, clips) for specimen in _verified(collection)]


def gallery_of(collection: Collection, album: Album) -> list[Composition]:
    return [
        Composition(
            specimen.name,
            specimen.description,
            specimen.universe.link,
            specimen.universe.space.sides,
            album.show(draw(specimen.universe.link, specimen.generation or _WARM_UP)),
        )
        for specimen in _verified(collection)
    ]
