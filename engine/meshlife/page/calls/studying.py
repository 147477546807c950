"""Calls that measure, hunt and check, and that need no player."""

from collections.abc import Generator, Mapping, Sequence
from typing import TypedDict

from meshlife.drawing import reports
from meshlife.drawing.anatomy import anatomy
from meshlife.drawing.markup import data_url
from meshlife.drawing.miniature import SizeName, miniature
from meshlife.drawing.tiling import TilingData, tiling_of
from meshlife.formats.collection import Specimen, read_collection
from meshlife.measuring.batch import measuring_all
from meshlife.page.description import describe
from meshlife.page.files import reading
from meshlife.page.hunts import Hunting, RunEnding, hunting, measured
from meshlife.page.progress import Call, with_progress
from meshlife.page.shelf import collection_of_file, updated_shelf
from meshlife.running.timeline import Timeline
from meshlife.searching.hunt import Hunt, Ranking
from meshlife.universes.universe import Universe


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
        universes = list(map(Universe.from_link, links))
        measurements = yield from with_progress(measuring_all(universes, gens, travel))
        return list(map(measured, measurements))

    def miniature(
        self, link: str, generation: int, size: SizeName, transient: int | None = None
    ) -> Call[Snapshot]:
        universe = Universe.from_link(link)
        png, box, _ = yield from with_progress(miniature(universe, generation, size, transient))
        return Snapshot(url=data_url(png, "image/png"), left=box.left, top=box.top, side=box.width)

    def tiling(self, link: str) -> Call[TilingData]:
        """The polygons of a link's space, for a field other than the explorer's own."""
        space = Universe.from_link(link).space
        yield from with_progress(space.prepare())
        return tiling_of(space)

    def anatomy(self, link: str) -> Call[str]:
        return with_progress(anatomy(Universe.from_link(link)))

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
