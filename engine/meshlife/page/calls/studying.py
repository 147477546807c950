"""Calls that measure, hunt and check, and that need no player."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, TypedDict

from meshlife.base.wording import counted
from meshlife.drawing import reports
from meshlife.drawing.anatomy import anatomy
from meshlife.drawing.colouring import kind_groups, side_groups
from meshlife.drawing.markup import data_url
from meshlife.drawing.miniature import SizeName, miniature
from meshlife.drawing.tiling import TilingData, tiling_of, tiling_of_geometry
from meshlife.formats.collection import Specimen, read_collection
from meshlife.measuring.batch import measuring_all
from meshlife.page.description import describe
from meshlife.page.files import reading
from meshlife.page.frames import ColouredCells, colouring_data
from meshlife.page.hunts import Hunting, RunEnding, hunting, measured
from meshlife.page.progress import Call, with_progress
from meshlife.page.shelf import collection_of_file, updated_shelf
from meshlife.running.timeline import Timeline
from meshlife.searching.hunt import Hunt, Ranking
from meshlife.spaces import Space
from meshlife.spaces.geometry import Stage
from meshlife.spaces.voronoi.lloyd import Relaxation
from meshlife.spaces.voronoi.space import RelaxedMesh
from meshlife.universes.universe import Universe


class ReplayStage(ColouredCells):
    """One stage in the making of a mesh or a tiling. `last` says that the space is finished."""

    tiling: TilingData
    remark: str
    last: bool


class Snapshot(TypedDict):
    """`url` holds a PNG, which shows this square of the space."""

    url: str
    left: float
    top: float
    side: float


class Verification(TypedDict):
    holds: bool
    html: str


class CheckResult(TypedDict):
    group: str
    name: str
    passed: bool
    detail: str


class StudyingCalls:
    shelf = staticmethod(updated_shelf)
    collection_of_file = staticmethod(collection_of_file)
    # The latest replays are kept, so that the next stage costs at most one iteration.
    _relaxation: tuple[Space, Relaxation[Any, Any]] | None = None
    _inflation: tuple[Space, list[Stage]] | None = None

    def warm_up(self) -> Call[None]:
        """Do a little of the commonest work, so that its loops are compiled and the browser has optimised its code."""
        for seed in "abcd":
            universe = Universe.from_link(f"m=warm-{seed}&n=500&b=250-417&s=83-417")
            yield from with_progress(Timeline.opening(universe))
            describe(universe)
        yield from with_progress(reading("x = 3, y = 1\n3o!"))
        yield from with_progress(Hunt(universe, bar=None, gens=150, tries=256).running())
        yield from with_progress(measuring_all([universe], 1500))
        timeline = yield from with_progress(Timeline.opening(Universe.from_link("g=plane&start=acorn")))
        yield from with_progress(timeline.seek(1500))

    def hunt(
        self,
        link: str,
        on: Ranking,
        bar: float | None,
        gens: int,
        tries: int,
        roll_rule: bool,
        roll_density: bool,
    ) -> Hunting:
        return hunting(Hunt(Universe.from_link(link), bar, on, gens, tries, roll_rule, roll_density))

    def measure_links(self, links: Sequence[str], gens: int, travel: bool = False) -> Call[list[RunEnding]]:
        measurements = yield from with_progress(
            measuring_all(list(map(Universe.from_link, links)), gens, travel)
        )
        return list(map(measured, measurements))

    def miniature(
        self, link: str, generation: int, size: SizeName, transient: int | None = None
    ) -> Call[Snapshot]:
        png, box, _ = yield from with_progress(
            miniature(Universe.from_link(link), generation, size, transient)
        )
        return Snapshot(url=data_url(png, "image/png"), left=box.left, top=box.top, side=box.width)

    def tiling(self, link: str) -> Call[TilingData]:
        """The polygons of a link's space, for a field other than the explorer's own."""
        space = Universe.from_link(link).space
        yield from with_progress(space.prepare())
        return tiling_of(space)

    def anatomy(self, link: str) -> Call[str]:
        return (yield from with_progress(anatomy(Universe.from_link(link))))

    def relaxation(self, link: str, iteration: int) -> Call[ReplayStage]:
        """A Voronoi mesh after some of its Lloyd iterations."""
        space = Universe.from_link(link).space
        assert isinstance(space, RelaxedMesh)
        earlier, self._relaxation = self._relaxation, None
        if earlier and earlier[0] == space and len(earlier[1].energy) <= iteration:
            relaxation = earlier[1]
        else:
            relaxation = yield from with_progress(space.relaxation.begin(space.seed, space.sites))
        while len(relaxation.energy) <= iteration:
            yield from with_progress(relaxation.iterate())
        mesh = relaxation.mesh()
        if iteration < space.relax:
            self._relaxation = space, relaxation
        return ReplayStage(
            **colouring_data(side_groups(mesh.degrees)),
            tiling=tiling_of_geometry(mesh.geometry),
            remark=f"Iteration {iteration} of {space.relax}: n·E = {mesh.scaled_energy[-1]:.4f}, "
            f"and {(mesh.degrees == 6).mean():.0%} of cells have six sides",
            last=iteration >= space.relax,
        )

    def inflation(self, link: str, iteration: int) -> Call[ReplayStage]:
        """An aperiodic tiling after its substitution has been applied `iteration` times to its first tiles."""
        space = Universe.from_link(link).space
        if self._inflation is None or self._inflation[0] != space:
            self._inflation = space, (yield from with_progress(space.inflation()))
        stages = self._inflation[1]
        geometry, kinds = stages[iteration]
        tally = ", ".join(
            f"{name} {(kinds.numbers == kind).sum():,}" for kind, name in enumerate(kinds.names)
        )
        return ReplayStage(
            **colouring_data(kind_groups(kinds)),
            tiling=tiling_of_geometry(geometry),
            remark=f"After {counted(iteration, 'substitution')} of {len(stages) - 1}: {tally}",
            last=iteration == len(stages) - 1,
        )

    def verify(self, entry: Mapping[str, object]) -> Call[Verification]:
        """Measure a collection's entry again, and compare the results with its claims."""
        comparisons = yield from with_progress(Specimen.from_dict(entry).verifying())
        return Verification(holds=all(each.holds for each in comparisons), html=reports.verdict(comparisons))

    def selftest(self, collection: str) -> Generator[CheckResult | None, None, None]:
        # Imported here, since most visits never ask for it.
        from meshlife.selftest import selftest

        for outcome in selftest(read_collection(collection)):
            yield outcome and CheckResult(
                group=outcome.group, name=outcome.name, passed=outcome.passed, detail=outcome.detail
            )
