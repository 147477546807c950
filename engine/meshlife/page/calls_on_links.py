"""The page's calls that are given their universes by link, and leave the screen alone."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from meshlife.collection import MAX_SPECIMENS, Specimen, read_collection, write_collection
from meshlife.colouring import side_groups
from meshlife.errors import MeshlifeError, require_whole
from meshlife.figures import reports
from meshlife.figures.anatomy import anatomy
from meshlife.hunting import Hunt, HuntResult, Try
from meshlife.jobs import reporting
from meshlife.mesh.lloyd import Relaxation
from meshlife.page.player import Player, View
from meshlife.page.progress import Call, with_progress
from meshlife.search import measuring_all
from meshlife.spaces.voronoi import Voronoi, mesh_tiling
from meshlife.timeline import Timeline
from meshlife.universe import Universe

MAX_PAGE_TRIES = 20_000
_ROWS_TO_AN_UPDATE = 100
_KEPT_FILMS = 32
_FILM_BUDGET = 1 << 16  # bytes of history; a film only runs forward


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


def _hunt_summary(hunt: Hunt, result: HuntResult) -> str:
    winner, value = result.winner, hunt.value(result.winner)
    if value < 0:
        return f"No try settled within {hunt.gens:,} generations, so none has a {hunt.on}. Allow more."
    found = f"{hunt.on} {value:.3f}" if hunt.on == "score" else f"{hunt.on} {value:,}"
    if result.cleared:
        return f"Try {winner.number} clears the bar with {found}, after {winner.number:,} rejected."
    missed = "" if hunt.bar is None else "Nothing cleared the bar. "
    return f"{missed}The best of {len(result.tries):,} is try {winner.number}, with {found}."


class LinkCalls:
    def __init__(self) -> None:
        self._films: dict[str, Player] = {}
        self._relaxation: tuple[Voronoi, Relaxation] | None = None

    def hunt(self, link: str, **settings: Any) -> Call[dict[str, Any]]:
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
        return {"winner": _try_row(result.winner), "summary": _hunt_summary(hunt, result)}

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
        classes, legend = side_groups(mesh.degrees)
        return {
            "tiling": mesh_tiling(mesh),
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
        if len(self._films) > _KEPT_FILMS or player.universe.space.size > _FILM_BUDGET:
            self._films = {link: player}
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

    def shelf(
        self, stored: str | None, add: str | None = None, remove: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """The stored collection with another merged in, or with one entry taken out."""
        try:
            specimens = read_collection(stored) if stored else []
        except MeshlifeError as error:
            raise MeshlifeError(
                f"Your shelf cannot be read, and is left as it is; Export saves it. {error}"
            ) from None
        before, removed = len(specimens), None
        if add is not None:
            known = {repr(specimen) for specimen in specimens}
            specimens += {
                repr(each): each for each in read_collection(add) if repr(each) not in known
            }.values()
        if remove is not None:
            unwanted = Specimen.from_dict(remove)
            specimens = [specimen for specimen in specimens if specimen != unwanted]
            removed = write_collection([unwanted])
        require_whole("The number of universes on the shelf", len(specimens), 0, MAX_SPECIMENS)
        entries = [
            {"entry": specimen.as_dict(), "query": place.query, "space": place.universe.space.description}
            for specimen in specimens
            for place in [specimen.place]
        ]
        return {
            "text": write_collection(specimens),
            "entries": entries,
            "added": len(specimens) - before,
            "removed": removed,
        }
