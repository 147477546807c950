"""The Anatomy tab: what a space is made of, and what the law makes of it."""

import numpy as np

from meshlife.base.arrays import Indices
from meshlife.base.jobs import Job
from meshlife.drawing import law_tables, plots
from meshlife.drawing.markup import Content, Markup, join, table, tag
from meshlife.laws.law import MAX_RADIUS, usual_size
from meshlife.spaces import Space, Voronoi
from meshlife.spaces.voronoi.ledger import HEXAGON_ENERGY, ledger
from meshlife.universes.universe import Universe

_SAMPLED_CELLS = 4096


def _section(title: str, explanation: str, *contents: Content) -> Markup:
    return tag("section", tag("h3", title), tag("p", explanation, class_="hint"), contents)


def tally(values: Indices) -> dict[int, int]:
    """How often each value occurs."""
    return {value: count for value, count in enumerate(np.bincount(values).tolist()) if count}


def _mesh_sections(space: Voronoi) -> Job[Markup]:
    mesh = space.mesh
    checks = yield from ledger(mesh)
    rows = (
        (check.name, check.expected, tag("span", check.measured, class_="holds" if check.holds else "fails"))
        for check in checks
    )
    failures = sum(not check.holds for check in checks)
    verdict = f"{failures} of {len(checks)} checks fail." if failures else f"All {len(checks)} checks hold."
    degrees = tally(mesh.degrees)
    return join(
        _section(
            "Ledger",
            f"What must be true of a Voronoi diagram on a torus, worked out from this one’s corners. {verdict}",
            table(("Check", "Must be", "Is"), rows, class_="compact ledger"),
        ),
        _section(
            "Sides of a cell",
            f"The mean is six whatever the sites do. Here {degrees.get(6, 0) / space.size:.0%} have exactly six.",
            plots.histogram(degrees, "Cells by number of sides"),
        ),
        _section(
            "Lloyd energy",
            "n·E after each iteration. It can only fall, and never below the dashed value of perfect hexagons.",
            plots.curve(
                [space.size * energy for energy in mesh.energy], "Lloyd energy", HEXAGON_ENERGY, "iteration"
            ),
        ),
    )


def _neighbourhoods(space: Space) -> Job[Markup]:
    cells = np.arange(min(space.size, _SAMPLED_CELLS))
    rows = []
    for radius in range(1, MAX_RADIUS + 1):
        sizes = (space.within(cells, radius) < space.size).sum(axis=1)
        spread = law_tables.runs(range(sizes.min(), sizes.max() + 1))
        rows.append((radius, usual_size(radius, space.sides), spread, f"{sizes.mean():.1f}"))
        yield radius / MAX_RADIUS
    counted = "every cell" if len(cells) == space.size else f"the first {len(cells):,} cells"
    return _section(
        "Neighbourhood sizes",
        f"The other cells within some steps, counted for {counted}. A threshold is set for the usual size, "
        "and scales with each cell’s own.",
        table(("Radius", "Usual", "Here", "Mean"), rows, class_="compact"),
    )


def anatomy(universe: Universe) -> Job[Markup]:
    space, law = universe.space, universe.law
    sections = [(yield from _mesh_sections(space))] if isinstance(space, Voronoi) else []
    if law.gates:
        key = (tag("li", tag("i", class_=f"level-{level}"), f"level {level}") for level in (1, 2, 3))
        sections.append(
            _section(
                "Which level a pair of counts selects",
                "The large neighbourhood holds the small one, so the blank pairs cannot occur.",
                law_tables.level_map(law, space.sides),
                tag("ul", key, class_="legend"),
            )
        )
    sections.append((yield from _neighbourhoods(space)))
    return join(tag("p", f"{space.description}.", class_="lede"), sections)
