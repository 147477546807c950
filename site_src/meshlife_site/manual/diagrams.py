"""Figures that explain a space or a law, each made from a link."""

import numpy as np

from meshlife import Universe, Voronoi
from meshlife.base.arrays import Floats
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import finish
from meshlife.drawing.anatomy import tally
from meshlife.drawing.colouring import DEAD, GROUND, LEVEL_COLOURS, Colouring, Swatch
from meshlife.drawing.law_tables import level_map, runs
from meshlife.drawing.markup import Content, Markup, table, tag
from meshlife.drawing.plots import curve, histogram
from meshlife.drawing.svg import colouring_svg
from meshlife.spaces.voronoi.ledger import HEXAGON_ENERGY, ledger
from meshlife_site.memory import remembered
from meshlife_site.thumbnails import WIDTH, Picture

_COOL, _BRIGHT = LEVEL_COLOURS[:2]
_LINE, _PLAIN = "#4a5470", "#c9ced9"
_CELLS_ACROSS = 4.2  # in the close view of one cell


def _mesh_space(link: str) -> Voronoi:
    space = Universe.from_link(link).space
    if not isinstance(space, Voronoi):
        raise MeshlifeError("This figure needs a Voronoi mesh, and the link names a grid (g).")
    return space


def _square_picture(label: str, *shapes: Content) -> Picture:
    ground = tag("rect", width=WIDTH, height=WIDTH, fill=GROUND)
    svg = tag("svg", ground, shapes, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {WIDTH}")
    return Picture(svg.encode(), ".svg", WIDTH, label)


@remembered
def counts_table(link: str) -> Markup:
    """What the law's bands come to on each kind of cell in the space."""
    universe = Universe.from_link(link)
    rules = universe.law.rules
    levels = [f"Level {level}: " for level in (1, 2, 3)] if universe.law.gates else [""]
    head = [f"{level}{row}".capitalize() for level in levels for row in ("born on", "survives on")]
    rows = (
        [str(sides), f"{cells:,}", *(runs(counts) for rule in rules for counts in rule.counts(sides))]
        for sides, cells in tally(universe.space.degrees()).items()
    )
    return table(["Sides", "Cells", *head], rows)


def gates_chart(link: str) -> Markup:
    universe = Universe.from_link(link)
    if not universe.law.gates:
        raise MeshlifeError("This figure needs a layered law: three rules, with rings and t.")
    return level_map(universe.law, universe.space.sides)


@remembered
def degree_histogram(link: str) -> Markup:
    return histogram(tally(Universe.from_link(link).space.degrees()), "Cells by number of sides")


@remembered
def energy_curve(link: str) -> Markup:
    space = _mesh_space(link)
    energies = [energy * space.size for energy in space.mesh.energy]
    return curve(energies, "Energy after each Lloyd iteration", HEXAGON_ENERGY, "regular hexagons")


@remembered
def ledger_table(link: str) -> Markup:
    checks = finish(ledger(_mesh_space(link).mesh))
    rows = ([each.name, each.expected, f"{'✓' if each.holds else '✗'} {each.measured}"] for each in checks)
    return table(["Check", "Expected", "Measured"], rows)


@remembered
def empty_circles(link: str) -> Picture:
    """The middle cell, with the circle round each of its corners that passes through its site."""
    space = _mesh_space(link)
    sites, polygons = space.centres(), space.polygons()
    cell = int(((sites - 0.5) ** 2).sum(axis=1).argmin())
    scale = WIDTH * space.size**0.5 / _CELLS_ACROSS

    def to_pixels(points: Floats) -> list[list[float]]:
        rounded: list[list[float]] = ((points - sites[cell]) * scale + WIDTH / 2).round(1).tolist()
        return rounded

    def outline(each: int, fill: str) -> Markup:
        points = " ".join(f"{x},{y}" for x, y in to_pixels(polygons[each]))
        return tag("polygon", points=points, fill=fill, stroke=_LINE)

    near = np.flatnonzero(np.abs(sites - sites[cell]).max(axis=1) * scale < WIDTH)
    radii = np.linalg.norm(polygons[cell] - sites[cell], axis=1) * scale
    corners = list(zip(to_pixels(polygons[cell]), radii.round(1).tolist(), strict=True))
    return _square_picture(
        "One cell of a mesh. A circle round each corner touches three sites and holds none.",
        (outline(each, DEAD) for each in near.tolist()),
        outline(cell, _LINE),
        (
            tag("circle", cx=x, cy=y, r=radius, fill=_COOL, fill_opacity=0.07, stroke=_COOL, stroke_width=1.5)
            for (x, y), radius in corners
        ),
        (tag("circle", cx=x, cy=y, r=3, fill=_COOL) for (x, y), _ in corners),
        (tag("circle", cx=x, cy=y, r=4, fill=_PLAIN) for x, y in to_pixels(sites[near])),
        tag("circle", cx=WIDTH / 2, cy=WIDTH / 2, r=6, fill=_BRIGHT),
    )


@remembered
def tiled_torus(link: str) -> Picture:
    """The mesh among its own copies, with the cell at its corner and that cell's neighbours lit."""
    space = _mesh_space(link)
    sites = space.centres()
    corner = (np.minimum(sites, 1 - sites) ** 2).sum(axis=1).argmin(keepdims=True)
    classes = np.isin(np.arange(space.size), space.neighbours(corner)).astype(np.uint8)
    classes[corner] = 2
    legend = [Swatch("", colour) for colour in (_LINE, _COOL, _BRIGHT)]
    side = 0.6 * WIDTH
    margin = (WIDTH - side) / 2
    tile = colouring_svg(space, Colouring(classes, legend), space.description, round(side))
    return _square_picture(
        "A mesh tiled with copies of itself. One cell and its neighbours appear at all four corners.",
        tag("defs", tag("g", tile, id="tile")),
        (
            tag(
                "use",
                href="#tile",
                x=margin + across * side,
                y=margin + down * side,
                opacity=0.5 if across or down else 1,
            )
            for across in (-1, 0, 1)
            for down in (-1, 0, 1)
        ),
        tag(
            "rect", x=margin, y=margin, width=side, height=side, fill="none", stroke=_PLAIN, stroke_width=1.5
        ),
    )
