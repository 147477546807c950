"""Delaunay's triangulation of any distinct points, by inserting one at a time and flipping edges (Lawson).

The mesh builder is far faster, but counts on sites that are spread evenly and never lie on one circle. People's own
points come in rows, rings and clumps. So they are whole numbers here, and every test is exact.
"""

from math import isqrt

import numpy as np

from meshlife.base import streams
from meshlife.base.arrays import Indices
from meshlife.base.jobs import Job

_POINTS_AT_ONCE = 100


class Triangulation:
    """Triangle t has the half-edges 3t, 3t + 1 and 3t + 2. Each has its first point, and its twin or -1."""

    def __init__(self, xs: list[int], ys: list[int], tails: list[int], twins: list[int]) -> None:
        self._xs, self._ys, self._tails, self._twins = xs, ys, tails, twins
        self._leaving = {point: edge for edge, point in enumerate(tails)}
        self._centres: dict[int, tuple[float, float]] = {}

    def pairs(self) -> tuple[Indices, Indices]:
        """The two ends of each half-edge."""
        tails = np.array(self._tails)
        return tails, np.roll(tails.reshape(-1, 3), -1, axis=1).ravel()

    def _centre(self, triangle: int) -> tuple[float, float]:
        """Of its circle, rounded only at the last step."""
        if triangle not in self._centres:
            (x, y), (bx, by), (cx, cy) = (
                (self._xs[each], self._ys[each]) for each in self._tails[triangle : triangle + 3]
            )
            bx, by, cx, cy = bx - x, by - y, cx - x, cy - y
            b, c, twice = bx * bx + by * by, cx * cx + cy * cy, 2 * (bx * cy - by * cx)
            self._centres[triangle] = (
                (x * twice + cy * b - by * c) / twice,
                (y * twice + bx * c - cx * b) / twice,
            )
        return self._centres[triangle]

    def cell(self, point: int, unit: float) -> tuple[list[list[float]], list[int]]:
        """The corners of a point's Voronoi cell, times `unit`, and the point beyond the edge that leaves each."""
        corners: list[list[float]] = []
        across, edge = [], self._leaving[point]
        while not corners or edge != self._leaving[point]:
            triangle = edge // 3 * 3
            x, y = self._centre(triangle)
            arriving = triangle + (edge + 2) % 3
            corners.append([x * unit, y * unit])
            across.append(self._tails[arriving])
            edge = self._twins[arriving]
        return corners, across


def _insertion_order(x: Indices, y: Indices) -> list[int]:
    """Random rounds of doubling size, which keep flips few; each goes to and fro in strips, which keeps walks short."""
    order = []
    shuffled, done = np.argsort(streams.draws("insertion", len(x)), kind="stable"), 0
    while done < len(x):
        chosen = shuffled[done : 2 * done + 8]
        by_height = chosen[np.argsort(y[chosen], kind="stable")]
        strips = np.arange(len(chosen)) // (2 * isqrt(len(chosen)))
        order += by_height[np.lexsort((np.where(strips % 2, -x[by_height], x[by_height]), strips))].tolist()
        done += len(chosen)
    return order


def triangulate(points: Indices, side: int) -> Job[Triangulation]:
    """Of (n, 2) from 0 to `side`, and of three more points so far outside that their cells miss that square."""
    count = len(points)
    xs, ys = points.T.tolist()
    xs += -20 * side, 40 * side, -20 * side
    ys += -20 * side, -20 * side, 40 * side
    tails, twins = [count, count + 1, count + 2], [-1, -1, -1]

    def containing(x: int, y: int, triangle: int) -> int:
        """Walks across any edge that has the point strictly on its far side."""
        while True:
            for edge, after in (
                (triangle, triangle + 1),
                (triangle + 1, triangle + 2),
                (triangle + 2, triangle),
            ):
                a, b = tails[edge], tails[after]
                if (xs[b] - xs[a]) * (y - ys[a]) < (ys[b] - ys[a]) * (x - xs[a]):
                    triangle = twins[edge] // 3 * 3
                    break
            else:
                return triangle

    def join(edge: int, twin: int) -> None:
        twins[edge] = twin
        if twin >= 0:
            twins[twin] = edge

    triangle = 0
    for done, point in enumerate(_insertion_order(*points.T)):
        x, y = xs[point], ys[point]
        triangle, second, third = containing(x, y, triangle), len(tails), len(tails) + 3
        a, b, c = tails[triangle : triangle + 3]
        # Each triangle at the new point has it last, and so the edge that faces it first.
        # One on an old edge is flat, and the test below always flips it away.
        outer = twins[triangle + 1], twins[triangle + 2]
        tails[triangle + 2] = point
        tails += b, c, point, c, a, point
        twins += -1, third + 2, triangle + 1, -1, triangle + 2, second + 1
        twins[triangle + 1], twins[triangle + 2] = second + 2, third + 1
        join(second, outer[0])
        join(third, outer[1])
        suspects = [triangle, second, third]
        while suspects:
            edge = suspects.pop()
            if (twin := twins[edge]) < 0:
                continue
            far = twin // 3 * 3
            after, before = far + (twin + 1) % 3, far + (twin + 2) % 3
            a, b, c = tails[edge], tails[edge + 1], tails[before]
            ax, ay, bx, by, cx, cy = xs[a] - x, ys[a] - y, xs[b] - x, ys[b] - y, xs[c] - x, ys[c] - y
            inside = (ax * ax + ay * ay) * (cx * by - cy * bx) + (cx * cx + cy * cy) * (bx * ay - by * ax)
            if inside + (bx * bx + by * by) * (ax * cy - ay * cx) > 0:
                beyond = twins[after], twins[before], twins[edge + 1]
                tails[edge + 1], tails[far : far + 3] = c, (c, b, point)
                join(edge, beyond[0])
                join(far, beyond[1])
                join(far + 1, beyond[2])
                join(edge + 1, far + 2)
                suspects += edge, far
        if done % _POINTS_AT_ONCE == 0:
            yield done / count
    return Triangulation(xs, ys, tails, twins)
