"""The plane, the wider laws, the tilings and the census, each beside its peer at its best."""

import sys
from collections.abc import Iterator
from itertools import count

import numpy as np
import shapely

from bench import peers
from bench.browser import seconds_until
from bench.features import PLAY, Bench, frame_time, page_steps
from bench.timing import Result, command_seconds, fastest, one_core, output_of
from meshlife import Census, Hunt, Points, Polygons, Run, Universe, Voronoi, write_rle
from meshlife.spaces.tilings.catalogue import TILINGS

_SAMPLED_SOUPS = 200


def _against_golly(bench: Bench, work: str, link: str, generations: int, algorithm: str) -> Iterator[Result]:
    """In one long step, with the time to load the file taken off."""
    universe, file = Universe.from_link(link), bench.scratch / "pattern.rle"
    file.write_text(write_rle(Run(universe)))
    work = f"{work}, {generations:,} generations"
    with one_core():
        whole = peers.golly_seconds(file, generations, algorithm=algorithm)
        golly = algorithm, whole - peers.golly_seconds(file, 0, algorithm=algorithm)
        runs = [Run(universe) for _ in range(7)]
        yield Result(work, "library", fastest(lambda: runs.pop().step(generations)), *golly)
        command = command_seconds("run", link, "--gens", generations)
        yield Result(work, "command", command, "bgolly, whole process", whole)
    with bench.page(link) as page:
        yield Result(work, "page", page_steps(page, generations, visits=1), *golly)


def plane(bench: Bench) -> Iterator[Result]:
    soup = f"g=plane&start=patch:1024&i={bench.seed}&d=380"
    yield from _against_golly(bench, "Conway, a 1024² soup on the plane", soup, 1000, "QuickLife")
    yield from _against_golly(bench, "The acorn", "g=plane&start=acorn", 5206, "QuickLife")


def laws(bench: Bench) -> Iterator[Result]:
    for work, rule, density, algorithm in (
        ("B2/S345/C4", "B2/S345/C4", 380, "Generations"),
        ("Radius 5", "B34-45/S33-57/R5", 500, "Larger than Life"),
    ):
        for surface, where in (
            ("g=plane&start=patch:512", "a 512² soup on the plane"),
            ("g=512x512", "512²"),
        ):
            link = f"{surface}&rule={rule}&i={bench.seed}&d={density}"
            yield from _against_golly(bench, f"{work}, {where}", link, 200, algorithm)


def tilings(bench: Bench) -> Iterator[Result]:
    names, sizes = (f"{bench.seed}{k}" for k in count()), count(100_000)
    with one_core():
        mesh = "our mesh of 100,000", fastest(lambda: Voronoi(next(names), 100_000).mesh)
        for name in ("rhombs", "kites", "ammann", "hat", "spectre"):
            program = (
                f"import time; from meshlife import AperiodicTiling as T; began = time.perf_counter(); "
                f"T('{name}', {next(sizes)}).degrees(); print(time.perf_counter() - began)"
            )
            seconds = min(float(output_of(sys.executable, "-c", program)) for _ in range(3))
            yield Result(f"100,000 tiles: {name}", "library", seconds, *mesh)
    with bench.page() as page:
        times = [
            seconds_until(
                page,
                f"paste('g={name}:2000')",
                f"location.search.includes('{name}') && !document.querySelector('[aria-busy=true]')",
            )
            for name in ("rhombs", "kites", "ammann", "hat", "spectre")
        ]
    yield Result("2,000 tiles, the slowest of the five", "page", max(times), "the aim", 0.3)
    for name in ("rhombs", "hat"):
        link = TILINGS[name].link.replace(":2000", ":100000")
        yield frame_time(bench, f"100,000 tiles: {name}", link, PLAY, 1)
    for name in ("rhombs", "hat"):
        plan = Hunt(Universe.from_link(TILINGS[name].link), bar=None, tries=1000)
        ran = sum(each.measurement.generations for each in plan.run().tries)
        with one_core():
            numba = "Numba loop", peers.numba_seconds(plan.universe) * ran
            yield Result(
                f"Hunt, {plan.universe.space.description}, 1,000 soups × 500",
                "library",
                fastest(plan.run),
                *numba,
            )


def own(bench: Bench) -> Iterator[Result]:
    generator = np.random.default_rng(list(bench.seed.encode()))
    with one_core():
        clouds = (generator.random((20_000, 2)) for _ in count())
        theirs = fastest(lambda: shapely.voronoi_polygons(shapely.multipoints(next(clouds))))
        yield Result(
            "Mesh of 20,000 given points",
            "library",
            fastest(lambda: Points(next(clouds)).degrees()),
            "Shapely",
            theirs,
        )
        corners, shifts = Points(next(clouds)).polygons(), count()

        def touching() -> object:
            shapes = list(map(shapely.Polygon, corners))
            return shapely.STRtree(shapes).query(shapes, "intersects")

        ours = fastest(lambda: Polygons(corners, scale=(1, 1 + next(shifts))).degrees())
        yield Result("Neighbours of 20,000 polygons", "library", ours, "Shapely", fastest(touching))


def census(bench: Bench) -> Iterator[Result]:
    plan, file = Census(Universe.from_link(f"g=plane&i={bench.seed}&d=500"), 3000), bench.scratch / "soup.rle"
    work, whole, loading = "Census, 3,000 Life soups of 16²", 0.0, 0.0
    with one_core():
        for number in range(_SAMPLED_SOUPS):
            file.write_text(write_rle(Run(plan.soup(number))))
            whole += peers.golly_seconds(file, 10_000) * plan.soups / _SAMPLED_SOUPS
            loading += peers.golly_seconds(file, 0) * plan.soups / _SAMPLED_SOUPS
        yield Result(work, "library", fastest(plan.run), "QuickLife, stepping only", whole - loading)
        command = command_seconds("census", plan.universe.link, "--soups", plan.soups, "--jobs", 1, "--json")
        yield Result(work, "command", command, "bgolly, a process a soup", whole)
    with bench.page(f"{plan.universe.link}&tab=census") as page:
        action = f"submit('census-form', {{'census-soups': {plan.soups}, 'census-gens': {plan.gens}}})"
        seconds = seconds_until(page, action, "get('census-summary').textContent.startsWith('Finished')")
    yield Result(work, "page", seconds, "QuickLife, stepping only", whole - loading)
    with one_core():
        seeds = count()
        for name, link in (
            ("a 700-cell mesh", f"m={bench.seed}&b=417-750&s=250-583&d=300"),
            ("5,000 rhombs", "g=rhombs:5000&start=patch:24&d=350"),
        ):
            universes = (Universe.from_link(f"{link}&i={bench.seed}{next(seeds)}") for _ in count())
            hunting = fastest(lambda: Hunt(next(universes), None, gens=2000, tries=4000).run())
            seconds = fastest(lambda: Census(next(universes), 4000, 2000).run())
            yield Result(f"Census, 4,000 soups on {name}", "library", seconds, "our hunt of as many", hunting)


FEATURES = {each.__name__: each for each in (plane, laws, tilings, own, census)}
