"""One repeat of a periodic tiling: its tiles, and which tiles of which repeats each of them touches.

In each of these tilings by regular polygons, every corner belongs to a copy of one polygon, moved by the two
periods. Corners that are one step apart are joined by an edge, and a tile is what one walks round by always taking
the sharpest turn to one side. The dual has a tile round each corner, through the middles of the tiles that meet there.

Kepler was the first to list these tilings.
"""

from collections.abc import Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from meshlife.base.arrays import Floats, Indices
from meshlife.spaces.geometry import Geometry, Repeats
from meshlife.spaces.rows import Rows
from meshlife.spaces.tilings.contacts import contacts
from meshlife.spaces.tilings.cyclotomic import packed, ring_of

_SCALE = 24  # This gives whole coordinates to the middle of a polygon of 3, 4, 6, 8 or 12 corners.
_REACH = 2  # No tile touches one that is more repeats away than this.
# The drawing is shifted by these shares of a repeat, so that no tile is centred on the seam, and no two are equally
# near the middle.
_NUDGE = (0.00731, 0.00417)


class Motif(NamedTuple):
    """What defines a periodic tiling."""

    figure: tuple[int, ...]  # the polygons round each corner
    corners: int  # how many corners one repeat has
    polygon: int  # the sides of the polygon whose copies have all the corners
    across: str  # the periods, as walks
    down: str  # where rows slant, it leans to the left, as on the hexagonal grid
    dual: bool = False

    @property
    def polygons(self) -> dict[int, int]:
        """How many regular polygons one repeat has, by their sides. Each corner brings a share of those round it."""
        return {sides: self.corners * self.figure.count(sides) // sides for sides in sorted(self.figure)}

    @property
    def tiles(self) -> int:
        return self.corners if self.dual else sum(self.polygons.values())


TRIANGLES = Motif((3, 3, 3, 3, 3, 3), 1, 3, "0", "4")
ARCHIMEDEAN = (
    Motif((3, 6, 3, 6), 3, 6, "00", "44"),
    Motif((4, 8, 8), 4, 8, "701", "123"),
    Motif((3, 4, 6, 4), 6, 6, "012", "456"),
    Motif((3, 12, 12), 6, 12, "ab012", "23456"),
    Motif((4, 6, 12), 12, 12, "ab0012", "234456"),
    Motif((3, 3, 4, 3, 4), 4, 4, "01", "34"),
    Motif((3, 3, 3, 4, 4), 2, 4, "0", "34"),
    Motif((3, 3, 3, 3, 6), 6, 6, "002", "446"),
)


class _Periods:
    """The two translations by which a pattern repeats."""

    def __init__(self, pattern: Motif) -> None:
        self.ring = ring_of(8 if pattern.polygon == 8 else 12)
        self.vectors = _SCALE * np.array([self.ring.point(pattern.across), self.ring.point(pattern.down)])

    def drawn(self, points: Indices) -> Floats:
        """The points in floats, turned so that the first period is horizontal."""
        cosine, sine = self.ring.positions(self.vectors[0]) / sqrt(self.ring.squared_lengths(self.vectors[0]))
        x, y = np.moveaxis(self.ring.positions(points) / _SCALE, -1, 0)
        return np.stack([x * cosine + y * sine, y * cosine - x * sine], axis=-1)

    def measured(self, points: Indices) -> Floats:
        """(points, 2): coordinates along the two periods. They are rounded, so that equal values compare equal."""
        (width, _), (slant, height) = self.drawn(self.vectors)
        x, y = self.drawn(points).T
        return np.round(np.stack([(x - y / height * slant) / width, y / height], axis=1), 6)

    def first_copies(self, points: Indices) -> Indices:
        """The distinct copies of these points that lie in the first repeat, sorted row by row."""
        inside = points - np.floor(self.measured(points)).astype(np.int32) @ self.vectors
        inside = inside[np.unique(packed(inside), return_index=True)[1]]
        ordered: Indices = inside[np.lexsort(self.measured(inside).T)]
        return ordered

    def block(self) -> Indices:
        """The moves to the repeats round the first, row by row."""
        row, column = np.divmod(np.arange((2 * _REACH + 1) ** 2), 2 * _REACH + 1)
        moves: Indices = (np.stack([column, row], axis=1) - _REACH) @ self.vectors
        return moves


def _polygons_around(corner: Indices, steps: Indices, corners: set[int]) -> Iterator[Indices]:
    """The tiles that meet at a corner, in order."""
    numbers, count, start = packed(steps).tolist(), len(steps), int(packed(corner))
    for first in range(count):
        if start + numbers[first] in corners:
            walk, here = [first], start + numbers[first]
            while here != start:
                turns = ((walk[-1] + turn) % count for turn in range(count // 2 - 1, 0, -1))
                walk.append(next(each for each in turns if here + numbers[each] in corners))
                here += numbers[walk[-1]]
            yield corner + np.cumsum(steps[walk], axis=0)


def _middle(polygon: Indices) -> Indices:
    middle: Indices = polygon.sum(axis=0) // len(polygon)
    return middle


def _tiles(pattern: Motif, periods: _Periods) -> tuple[list[Indices], Indices]:
    """The tiles of the first repeat, and their centres."""
    steps = _SCALE * periods.ring.steps
    own = periods.first_copies(np.cumsum(steps[:: len(steps) // pattern.polygon], axis=0))
    corners = set(packed(own + periods.block()[:, None]).ravel().tolist())
    fans = [list(_polygons_around(corner, steps, corners)) for corner in own]
    if pattern.dual:
        return [np.array([_middle(polygon) for polygon in fan]) for fan in fans], own
    shapes = {
        int(packed(periods.first_copies(_middle(polygon)[None])[0])): polygon - _middle(polygon)
        for fan in fans
        for polygon in fan
    }
    centres = periods.first_copies(np.array([_middle(polygon) for fan in fans for polygon in fan]))
    return [centre + shapes[int(packed(centre))] for centre in centres], centres


class Repeat:
    """One repeat's drawing, and its tiles' neighbours among the repeats round it."""

    def __init__(self, pattern: Motif, edges_only: bool) -> None:
        periods = _Periods(pattern)
        polygons, centres = _tiles(pattern, periods)
        corners, lengths, block = np.concatenate(polygons), list(map(len, polygons)), periods.block()

        middle = len(block) // 2 * len(polygons)
        self.neighbours: Rows = contacts(
            packed(corners + block[:, None]).ravel(),
            np.cumsum([0, *lengths * len(block)]),
            range(middle, middle + len(polygons)),
            edges_only,
        )
        # For each entry of those rows: how many repeats down and across, and which tile there.
        copies, self.tiles = np.divmod(self.neighbours.cells, len(polygons))
        self.down, self.across = np.array(np.divmod(copies, 2 * _REACH + 1)) - _REACH

        (width, _), (slant, height) = periods.drawn(periods.vectors).tolist()
        points = periods.drawn(centres)
        shift = (np.array([width + slant, height]) - points.min(axis=0) - points.max(axis=0)) / 2
        shift += width * _NUDGE[0], height * _NUDGE[1]
        self.geometry = Geometry(
            periods.drawn(corners) + shift,
            np.cumsum([0, *lengths]),
            points + shift,
            (width, height),
            Repeats((width, 0), (slant, height)),
        )


@cache
def repeat_of(pattern: Motif, edges_only: bool) -> Repeat:
    return Repeat(pattern, edges_only)
