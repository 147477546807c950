"""Geometries of every kind, and an oracle for which cell holds a point that shares no method with the readers."""

from itertools import product
from math import ceil, floor

import numpy as np

from meshlife import Grid, Plane, Universe, Voronoi
from meshlife.drawing.colouring import DEAD, GROUND, Colouring, Swatch
from meshlife.spaces.geometry import Geometry, Repeats

SIDE, ORIGIN = 2**26, 2**25


def plane(hexagonal=False):
    return Plane(hexagonal).geometry


def on_plane(*positions):
    """The ascending numbers of the cells at these columns and rows."""
    return np.array(sorted((row + ORIGIN) * SIDE + column + ORIGIN for column, row in positions), np.int64)


def islands():
    """Stars, far from convex and wound either way, with ground between them, and a comb round a square."""
    rng, polygons, centres = np.random.default_rng(3), [], []
    for x, y in product(range(6), range(4)):
        turns = (np.arange(12) + rng.random(12) * 0.8) * np.pi / 6 * rng.choice([-1, 1])
        radii = np.where(np.arange(12) % 2, 0.49, 0.15 + 0.2 * rng.random(12))
        polygons.append(np.stack([x + radii * np.cos(turns), y + radii * np.sin(turns)], axis=1))
        centres.append((x, y))
    comb = [0, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0], [4, 4, 6, 6, 5, 5, 6, 6, 5, 5, 6, 6]
    polygons.append(np.array(comb, float).T)
    polygons.append(np.array([(1, 5), (2, 5), (2, 6), (1, 6)], float))
    return Geometry.of_polygons(polygons, np.array([*centres, (2.5, 4.5), (1.5, 5.5)]))


def motif():
    """An L, a square and two triangles, on a slanting torus. They meet mid-edge, and lie outside the first step."""
    polygons = [
        [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)],
        [(1, 1), (1, 2), (2, 2), (2, 1)],
        [(2, 0), (3, 0), (2, 2)],
        [(3, 0), (3, 2), (2, 2)],
    ]
    shift = (-7.3, 4.6)
    centres = np.array([(0.5, 0.5), (1.5, 1.5), (2.3, 0.6), (2.7, 1.4)]) + shift
    corners, starts = np.concatenate(polygons) + shift, np.cumsum([0, *map(len, polygons)])
    return Geometry(corners, starts, centres, (12, 6), Repeats((3, 0), (0.7, 2), 4, 3))


FINITE = {
    "squares": lambda: Grid(7, 5).geometry,
    "hexagons": lambda: Grid(5, 12, True).geometry,
    "mesh": lambda: Voronoi("quill", 64, 0).geometry,
    "islands": islands,
    "motif": motif,
    "hats": lambda: Universe.from_link("g=hat:64").space.geometry,
    "snub hexagonal": lambda: Universe.from_link("g=3.3.3.3.6:4x4").space.geometry,
}
PLANES = {"plane": plane, "hexagonal plane": lambda: plane(True)}


def _copies(geometry, low, high):
    """Every copy that could reach the box, and many that do not: its shift, and the number of its first cell."""
    if geometry.repeats is None:
        yield np.zeros(2), 0
        return
    across, down, columns, rows, origin = geometry.repeats
    low, high = low - geometry.corners.max(axis=0), high - geometry.corners.min(axis=0)
    for j in range(floor(low[1] / down[1]), ceil(high[1] / down[1]) + 1):
        for i in range(
            floor((low[0] - j * down[0]) / across[0]), ceil((high[0] - j * down[0]) / across[0]) + 1
        ):
            number = (j + origin) % rows * columns + (i + origin) % columns
            yield i * np.array(across) + j * np.array(down), number * len(geometry.centres)


def winds_round(polygon, points):
    """By the angles that the edges subtend. Both are complex numbers."""
    towards = polygon - points[:, None]
    return np.abs(np.angle(np.roll(towards, -1, axis=1) * towards.conj()).sum(axis=1)) > np.pi


def owners(geometry, points):
    """For each of (n, 2) points: the cell that holds it, or -1, and its distance from that cell's boundary."""
    cells, depths = np.full(len(points), -1, np.int64), np.zeros(len(points))
    polygons = np.split(geometry.corners @ [1, 1j], geometry.starts[1:-1])
    order = np.argsort(points[:, 1])
    points, ys = points @ [1, 1j], points[order, 1]
    low, high = np.array([points.real.min(), ys[0]]), np.array([points.real.max(), ys[-1]])
    for (shift, first), (number, corners) in product(_copies(geometry, low, high), enumerate(polygons)):
        polygon = corners + complex(*shift)
        near = order[slice(*np.searchsorted(ys, [polygon.imag.min(), polygon.imag.max()]))]
        near = near[(points[near].real > polygon.real.min()) & (points[near].real < polygon.real.max())]
        if len(near):
            inside = near[winds_round(polygon, points[near])]
            edges, offsets = np.roll(polygon, -1) - polygon, points[inside, None] - polygon
            cells[inside] = first + number
            depths[inside] = np.abs(offsets - np.clip((offsets / edges).real, 0, 1) * edges).min(axis=1)
    return cells, depths


def pixel_centres(box, width, height):
    """(height · width, 2), row by row."""
    y, x = np.indices((height, width)).reshape(2, -1) + 0.5
    return np.stack([box[0] + x * box[2] / width, box[1] + y * box[3] / height], axis=1)


LEGEND = [Swatch("", DEAD), Swatch("", "#000080"), Swatch("alive", "#ff0000"), Swatch("old", "#00ff00")]


def random_colouring(geometry, middle=(0, 0)):
    """On the plane, of some cells near `middle`."""
    rng = np.random.default_rng(5)
    if geometry.extent:
        return Colouring(rng.integers(0, 4, geometry.cell_count, np.uint8), LEGEND)
    cells = np.unique(on_plane(*(rng.integers((-6, -3), (7, 4), (60, 2)) + middle).tolist()))
    return Colouring(rng.integers(1, 4, len(cells), np.uint8), LEGEND, cells)


def colours_at(geometry, colouring, points):
    """The colour that belongs at each point, and the point's depth in its cell."""
    cells, depths = owners(geometry, points)
    numbers = range(len(colouring.classes)) if colouring.cells is None else colouring.cells.tolist()
    colours = {
        cell: colouring.legend[each].colour for cell, each in zip(numbers, colouring.classes, strict=True)
    }
    return np.array([colours.get(cell, GROUND if cell < 0 else DEAD) for cell in cells.tolist()]), depths
