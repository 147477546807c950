"""The page's calls that are given their universes by link, and leave the screen alone."""

from collections.abc import Mapping, Sequence
from typing import Any

from meshlife.drawing import reports
from meshlife.drawing.anatomy import anatomy
from meshlife.drawing.colouring import side_groups
from meshlife.drawing.player import Player, View
from meshlife.drawing.tiling import tiling_of_geometry
from meshlife.formats.collection import Specimen, read_collection
from meshlife.measuring.batch import measuring_all
from meshlife.page.hunts import hunting
from meshlife.page.progress import Call, with_progress
from meshlife.page.shelf import updated_shelf
from meshlife.running.timeline import Timeline
from meshlife.searching.hunt import Hunt
from meshlife.spaces.voronoi.lloyd import Relaxation
from meshlife.spaces.voronoi.space import Voronoi
from meshlife.universes.universe import Universe

_KEPT_CELLS = 500_000  # in the films that are remembered
_FILM_BUDGET = 1 << 16  # bytes of history; a film only runs forward


class LinkCalls:
    hunt = staticmethod(hunting)
    shelf = staticmethod(updated_shelf)

    def __init__(self) -> None:
        self._films: dict[str, Player] = {}
        self._relaxation: tuple[Voronoi, Relaxation] | None = None

    def warm_up(self) -> Call[None]:
        """A browser optimises WebAssembly once it has run a while. This is that while, spent before it matters."""
        universe = Universe.from_link("m=warm&n=500&r=4&b=250-417&s=83-417")
        yield from with_progress(Hunt(universe, bar=None, gens=150, tries=256).running())
        yield from with_progress(measuring_all([universe], 1500))

    def measure_links(self, links: Sequence[str], gens: int) -> Call[list[dict[str, Any]]]:
        measurements = yield from with_progress(measuring_all(list(map(Universe.from_link, links)), gens))
        return [measurement.as_dict() for measurement in measurements]

    def anatomy(self, link: str) -> Call[str]:
        return (yield from with_progress(anatomy(Universe.from_link(link))))

    def relaxation(self, link: str, iteration: int) -> Call[dict[str, Any]]:
        """One stage of a mesh's relaxation. Ask for them in order, from 0."""
        space = Universe.from_link(link).space
        assert isinstance(space, Voronoi)
        earlier, self._relaxation = self._relaxation, None
        if iteration and earlier and earlier[0] == space:
            relaxation = earlier[1]
            yield from with_progress(relaxation.iterate())
        else:
            relaxation = yield from with_progress(Relaxation.begin(space.seed, space.sites))
        mesh = relaxation.mesh()
        reached = len(mesh.energy) - 1
        if reached < space.relax:
            self._relaxation = space, relaxation
        classes, legend, _ = side_groups(mesh.degrees)
        return {
            "tiling": tiling_of_geometry(mesh.geometry),
            "classes": classes,
            "legend": legend,
            "remark": f"Iteration {reached} of {space.relax}: n·E = {space.sites * mesh.energy[-1]:.4f}, "
            f"and {(mesh.degrees == 6).mean():.0%} of cells have six sides",
            "last": reached == space.relax,
        }

    def film(
        self, link: str, generation: int, count: int, view: View | None = None
    ) -> Call[list[dict[str, Any]]]:
        """The colours of some generations in a row, for a card or an animation."""
        player = self._films.pop(link, None)
        if player is None:
            player = Player(
                (yield from with_progress(Timeline.opening(Universe.from_link(link), _FILM_BUDGET)))
            )
        frames = []
        for each in range(generation, generation + count):
            colouring, _ = yield from with_progress(player.coloured(each, view or {"name": "usual"}))
            frames.append(colouring._asdict())
            yield None
        self._films[link] = player
        # The last one asked for always stays, however large.
        while (
            len(self._films) > 1
            and sum(each.universe.space.size for each in self._films.values()) > _KEPT_CELLS
        ):
            del self._films[next(iter(self._films))]
        return frames

    def verify(self, entry: Mapping[str, Any]) -> Call[dict[str, Any]]:
        comparisons = yield from with_progress(Specimen.from_dict(entry).verifying())
        return {"holds": all(each.holds for each in comparisons), "html": reports.verdict(comparisons)}

    def selftest(self, collection: str) -> Call[None]:
        """An update for each check."""
        # Imported here, since most visits never ask for it.
        from meshlife.selftest import selftest

        for outcome in selftest(read_collection(collection)):
            yield outcome and outcome._asdict()
