"""Delaunay's triangulation of any distinct points, by inserting many at a time and flipping edges (Lawson).

The torus's mesh builder counts on sites that are spread evenly and never lie on one circle. People's own points come
in rows, rings and clumps. So they are whole numbers here, and every test is exact.
"""

from abc import ABC, abstractmethod
from itertools import cycle

import numpy as np

from meshlife.base import streams
from meshlife.base.arrays import Floats, Indices, distinct
from meshlife.base.jobs import Job
from meshlife.spaces.half_edges import flip, half_edges_by_point, independent_edges
from meshlife.spaces.predicates import as_integers, circumcentres, in_circle, turn

_OUTER = 3  # the points that surround the rest, and also the edges between them
_MOST_AT_ONCE = 6000  # The arrays for so many points stay in cache.
_WALK_STEPS = 16  # After so many steps, the slowest walks are left for a later round.
_DOUBTFUL = 1e-4  # Below this sine, or this share of a triangle's size, a circumcentre is redone exactly.


def _z_order(places: Floats) -> Indices:
    """Each point's position on a Z-order curve, on which nearby points are mostly close together."""
    ranks = np.array([np.unique(axis, return_inverse=True)[1] for axis in places], np.int64)
    for bits, mask in (
        (16, 0x0000FFFF0000FFFF),
        (8, 0x00FF00FF00FF00FF),
        (4, 0x0F0F0F0F0F0F0F0F),
        (2, 0x3333333333333333),
        (1, 0x5555555555555555),
    ):
        ranks = (ranks | ranks << bits) & mask
    along: Indices = ranks[0] << 1 | ranks[1]
    return along


class Insertion(ABC):
    """A triangulation that grows from a few first triangles, as the half-edges of `half_edges.py`."""

    _fixed = 0  # how many of the first edges may never be flipped

    def __init__(self, points: Indices, tail: Indices, onward: Indices) -> None:
        """`points` is (n, 2), and holds those that are yet to be inserted too."""
        self.places = points.T.astype(float, order="C")
        self.tail, self.onward = np.zeros((2, 6 * len(points) - 12), np.intp)
        self.tail[: len(tail)], self.onward[: len(tail)] = tail, onward
        self._edges = len(tail) // 2  # so far
        # For each step of a walk, a random weight for each side of a triangle.
        self._preferences = 1 + streams.fractions("walk", 3 * 64).reshape(-1, 3, 1)
        self._leaving = np.zeros(len(points), np.intp)  # a half-edge from each point
        self._failing = np.zeros(len(self.tail) // 2, bool)  # scratch, all False between uses

    @abstractmethod
    def _turns(self, a: Indices, b: Indices, c: Indices) -> Floats:
        """The sign is positive where c is on the inner side of the edge from a to b, and 0 where it is in line."""

    def _triangles(self, halves: Indices) -> Indices:
        """(3, n): each half-edge and the two that follow it."""
        second = self.onward[halves]
        return np.stack([halves, second, self.onward[second]])

    def quadrilaterals(self, edges: Indices) -> list[Indices]:
        """The two ends of each edge, and the far corners of the triangles on its left and on its right."""
        onward, left, right = self.onward, 2 * edges, 2 * edges + 1
        return [self.tail[each] for each in (left, right, onward[onward[left]], onward[onward[right]])]

    def _located(self, points: Indices, halves: Indices) -> tuple[Indices, Indices, Indices]:
        """Walks from the triangle of each of `halves` to the triangle that holds the corresponding point.

        It gives the indices of the points that were found, and two half-edges for each. The first is in the point's
        triangle. So is the second, unless the point lies on an edge: then it is in the triangle across that edge.
        """
        halves, across, walking = halves.copy(), halves.copy(), np.arange(len(points))
        # Where two edges lead on, any fixed choice can go the long way round a fan of thin triangles.
        for step, preference in enumerate(cycle(self._preferences)):
            sides = self._triangles(halves[walking])
            corners = self.tail[sides]
            turns = np.sign(self._turns(corners, corners[[1, 2, 0]], points[walking])) * preference
            chosen = turns.argmin(axis=0), np.arange(len(walking))
            least, beyond = turns[chosen], sides[chosen] ^ 1
            across[walking] = np.where(least > 0, sides[0], beyond)
            walking = walking[least < 0]
            halves[walking] = across[walking]
            if len(walking) <= (len(points) // 2 if step > _WALK_STEPS else 0):
                break
        found = np.delete(np.arange(len(points)), walking)
        return found, halves[found], across[found]

    def _split(self, points: Indices, halves: Indices) -> Indices:
        """Joins each point to the corners of its triangle, and gives that triangle's edges.

        A point on an edge leaves a flat triangle, which the circle test always flips away.
        """
        sides = self._triangles(halves)
        inward = 2 * (self._edges + np.arange(sides.size).reshape(-1, 3).T)
        self._edges += sides.size
        self.tail[inward], self.tail[inward + 1] = self.tail[sides], points
        self._leaving[points] = inward[0] + 1
        following = inward[[1, 2, 0]]
        self.onward[sides], self.onward[following], self.onward[inward + 1] = following, inward + 1, sides
        return sides >> 1

    def _flipping(self, suspects: Indices) -> Job[None]:
        """Flips the suspect edges that fail the circle test, and then those next to them, until none fails."""
        tail, onward, failing = self.tail, self.onward, self._failing
        while len(suspects := distinct(suspects[suspects >= self._fixed])):
            edges = suspects[in_circle(self.places, *self.quadrilaterals(suspects)) > 0]
            failing[edges] = True
            free = independent_edges(onward, edges, failing)
            failing[edges] = False
            sides = np.concatenate(flip(tail, onward, 2 * edges[free]))
            self._leaving[tail[sides]] = sides
            suspects = np.concatenate([sides >> 1, edges[~free]])
            yield None

    def _inserting_some(self, points: Indices, near: Indices) -> Job[Indices]:
        """Inserts at most one point in each triangle, and gives the indices of those that went in.

        The search for each point starts at the corresponding point of `near`, which has been inserted already.
        """
        found, halves, across = self._located(points, self._leaving[near])
        triangles = np.stack([self._triangles(each).min(axis=0) for each in (halves, across)])
        # A point goes in if it is the first to claim both its triangle and the one across.
        first = np.full(2 * self._edges, len(points))
        np.minimum.at(first, triangles.ravel(), np.tile(found, 2))
        wins = (first[triangles] == found).all(axis=0)
        yield from self._flipping(self._split(points[found[wins]], halves[wins]).ravel())
        inserted: Indices = found[wins]
        return inserted

    def inserting(self, points: Indices) -> Job[None]:
        """Inserts the points with these numbers, by random rounds of growing size, which keeps flips few."""
        where = self.places.take(points, axis=1)
        curve = np.argsort(_z_order(where))
        places, is_in = np.argsort(curve), np.zeros(len(points), bool)  # on the curve
        draws = streams.fractions("insertion", len(points))
        # The end of a curved line may be next to all the other points, and would flip them one by one if it came late.
        draws[[*where.argmin(axis=1), *where.argmax(axis=1)]] = -1
        waiting, done, back = np.argsort(draws, kind="stable"), 0, 0
        while len(waiting):
            batch, waiting = np.split(waiting, [min(2 * done + 8, _MOST_AT_ONCE)])
            # The curve has jumps, so rounds alternate between searching from the previous point on it and the next.
            back = 1 - back
            (present,) = is_in.nonzero()
            near = batch
            if done:
                near = curve[present.take(present.searchsorted(places[batch]) - back, mode="clip")]
            yield done / len(points)
            inserted = yield from self._inserting_some(points[batch], points[near])
            is_in[places[batch[inserted]]] = True
            waiting, done = np.concatenate([np.delete(batch, inserted), waiting]), done + len(inserted)


class PlaneTriangulation(Insertion):
    """The triangulation of points on the plane. Three extra points surround them, too far out to affect their box."""

    _fixed = _OUTER

    def __init__(self, points: Indices, side: int) -> None:
        """Starts with the outer triangle alone. The points are (n, 2), with coordinates from 0 to `side`."""
        self._count = len(points)
        outer = np.array([(-20, -20), (40, -20), (-20, 40)], np.int64) * side
        tail, onward = len(points) + np.array([0, 1, 1, 2, 2, 0]), np.array([2, 5, 4, 1, 0, 3])
        super().__init__(np.concatenate([points, outer]), tail, onward)

    def _turns(self, a: Indices, b: Indices, c: Indices) -> Floats:
        return turn(self.places, a, b, c)

    def pairs(self) -> tuple[Indices, Indices]:
        """The two ends of each half-edge."""
        return self.tail, self.tail[self.onward]

    def _centres(self) -> Floats:
        """(2, half-edges): the circumcentre of each half-edge's triangle."""
        sides = self._triangles(np.arange(len(self.tail)))
        sides = sides.compress(sides[0] < np.minimum(sides[1], sides[2]), axis=1)
        triangle = np.empty(len(self.tail), np.intp)
        triangle[sides] = np.arange(sides.shape[1])
        corners = self.places.take(self.tail[sides], axis=1)
        x, y = corners[:, 1:] - corners[:, :1]
        lengths = (np.abs(x) + np.abs(y)).max(axis=0)
        with np.errstate(all="ignore"):
            centres = circumcentres(corners)
            beside = centres.take(triangle[sides ^ 1], axis=1)
            steps = np.abs(centres[:, None] - beside).max(axis=0).min(axis=0)  # to the nearest adjacent one
        # The doubtful centres are redone exactly, so that cells that meet in a point get equal corners there.
        sure = (np.abs(x[0] * y[1] - x[1] * y[0]) > _DOUBTFUL * lengths**2) & (steps > _DOUBTFUL * lengths)
        centres[:, ~sure] = circumcentres(as_integers(corners.compress(~sure, axis=2)))
        return centres.take(triangle, axis=1)

    def cells(self) -> tuple[Floats, Indices, Indices]:
        """The Voronoi cells: their concatenated corners, the point across each corner's edge, and each cell's start."""
        order, starts = half_edges_by_point(self.tail, self.onward, np.zeros_like(self.tail))
        order = order[: starts[self._count]]
        across = self.tail[self.onward[self.onward[order]]]
        return self._centres().take(order, axis=1).T, across, starts[: self._count + 1]


def triangulate(points: Indices, side: int) -> Job[PlaneTriangulation]:
    """The Delaunay triangulation of (n, 2) points, whose coordinates are whole numbers from 0 to `side`."""
    mesh = PlaneTriangulation(points, side)
    yield from mesh.inserting(np.arange(len(points)))
    return mesh
