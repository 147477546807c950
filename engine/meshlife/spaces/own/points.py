"""The Voronoi mesh of one's own points, cut off at a frame a little outside them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from meshlife.base.arrays import Floats, Indices, next_in_runs
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job, portion
from meshlife.base.wording import counted
from meshlife.laws import Counting
from meshlife.spaces.geometry import Geometry
from meshlife.spaces.own.delaunay import Triangulation, triangulate
from meshlife.spaces.own.space import Adjacency, OwnSpace, cell_name, require_points, require_scale

_SIDE = 1 << 40  # whole numbers across the points
_SLIVER = (
    1e-6  # of the distance between two sites; a shorter edge is rounding, where four cells meet in a corner
)


class Framed(NamedTuple):
    """Points inside a frame whose corner is at (0, 0)."""

    sites: Floats
    extent: tuple[float, float]
    whole: Indices  # the same, as whole numbers from 0 to _SIDE

    @classmethod
    def of(cls, points: Floats, noun: str, names: Sequence[object]) -> "Framed":
        width, height = np.ptp(points, axis=0).tolist()
        # About half the distance between neighbours, even if they all lie on a line.
        margin = max(sqrt(width * height / len(points)), max(width, height) / len(points)) / 2 or 1
        sites, extent = points - points.min(axis=0) + margin, (width + 2 * margin, height + 2 * margin)
        whole = np.rint(sites * (_SIDE / max(extent))).astype(np.int64)
        order = np.lexsort(whole.T)
        if (repeats := np.flatnonzero((whole[order[1:]] == whole[order[:-1]]).all(axis=1))).size:
            first, second = (cell_name(noun, int(cell), names) for cell in order[repeats[0] :][:2])
            raise MeshlifeError(
                f"{first} and {second.replace(noun, noun.lower(), 1)} are in the same place. Remove one."
            )
        return cls(sites, extent, whole)

    def triangulating(self) -> Job[Triangulation]:
        return triangulate(self.whole, _SIDE)


def _clipped(
    corners: list[list[float]], across: list[int], extent: tuple[float, float]
) -> tuple[list[list[float]], list[int]]:
    """A convex cell inside the frame. `across` names the cell beyond the edge that leaves each corner, or is -1."""
    for axis, bound, sign in ((0, 0.0, 1), (1, 0.0, 1), (0, extent[0], -1), (1, extent[1], -1)):
        kept, beyond = [], []
        for (start, end), other in zip(pairwise([*corners, corners[0]]), across, strict=True):
            inside, next_inside = sign * (start[axis] - bound) >= 0, sign * (end[axis] - bound) >= 0
            if inside:
                kept.append(start)
                beyond.append(other)
            if inside != next_inside:
                # Measured from the end that is inside, as the cell across the edge will measure it.
                near, far = (start, end) if inside else (end, start)
                along = near[1 - axis] + (far[1 - axis] - near[1 - axis]) * (
                    (bound - near[axis]) / (far[axis] - near[axis])
                )
                kept.append([along, bound] if axis else [bound, along])
                beyond.append(-1 if inside else other)
        corners, across = kept, beyond
    return corners, across


class Points(OwnSpace):
    """As on any Voronoi mesh, a count stands for a share of six sides. y runs downwards, once multiplied by `scale`."""

    kind = "points"

    def __init__(self, points: ArrayLike, names: Sequence[object] = (), scale: ArrayLike = (1, 1)) -> None:
        self._take({"points": require_points("The points", points), "scale": require_scale(scale)}, names)
        self._framed()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], names: Sequence[str]) -> "Points":
        return cls(arrays["points"].reshape(-1, 2), names, arrays["scale"])

    @property
    def size(self) -> int:
        return len(self.source.arrays["points"])

    @property
    def sides(self) -> int:
        return 6

    @property
    def counting(self) -> Counting:
        return Counting(self.sides, "shares")

    @property
    def description(self) -> str:
        return f"Voronoi mesh of {counted(self.size, 'given point')}"

    def _framed(self) -> Framed:
        return Framed.of(self.source.arrays["points"] * self.source.arrays["scale"], "Point", self.names)

    def _building(self) -> Job[tuple[Adjacency, Geometry]]:
        framed = self._framed()
        mesh = yield from portion(framed.triangulating(), 0, 0.8)
        corners: list[list[float]] = []
        across: list[int] = []
        starts, (width, height) = [0], framed.extent
        for cell in range(self.size):
            own, others = mesh.cell(cell, max(framed.extent) / _SIDE)
            if not all(0 <= x <= width and 0 <= y <= height for x, y in own):
                own, others = _clipped(own, others, framed.extent)
            corners += own
            across += others
            starts.append(len(corners))
            if cell % 500 == 0:
                yield 0.8 + 0.2 * cell / self.size
        geometry = Geometry(np.array(corners), np.array(starts), framed.sites, framed.extent)
        return self._adjacency(geometry, np.array(across)), geometry

    def _adjacency(self, geometry: Geometry, across: Indices) -> Adjacency:
        owners = np.arange(self.size).repeat(np.diff(geometry.starts))
        edges = np.flatnonzero((across > owners) & (across < self.size))
        steps = geometry.corners[next_in_runs(geometry.starts)[edges]] - geometry.corners[edges]
        gaps = geometry.centres[across[edges]] - geometry.centres[owners[edges]]
        real = edges[np.abs(steps).max(axis=1) > _SLIVER * np.abs(gaps).max(axis=1)]
        return Adjacency.of_pairs(self.size, owners[real], across[real])
