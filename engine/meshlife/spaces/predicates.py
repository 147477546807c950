"""Exact geometric tests on points with whole coordinates.

Each is tried in floats, and redone in Python's own integers wherever rounding could have mattered.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from meshlife.base.arrays import Floats, Indices

Numbers: TypeAlias = NDArray[Any]
"""Floats, or Python's integers."""

_ROUNDING = 2e-15  # relative to the terms' magnitudes; Shewchuk's bound for the circle test is 1.2e-15


def as_integers(values: Floats) -> Numbers:
    return values.astype(np.int64).astype(object)


def _signs(terms: Callable[..., tuple[Numbers, Numbers]], *offsets: Floats) -> Floats:
    """Evaluates a sum so that its sign is exact. `terms` gives the sum, and the sum of its terms' magnitudes."""
    sums, sizes = terms(*offsets)
    unsure = np.abs(sums) < _ROUNDING * sizes
    if unsure.any():
        sums[unsure] = terms(*(as_integers(each[unsure]) for each in np.broadcast_arrays(*offsets)))[0]
    return sums


def _cross(ax: Numbers, ay: Numbers, bx: Numbers, by: Numbers) -> tuple[Numbers, Numbers]:
    forward, backward = ax * by, ay * bx
    return forward - backward, abs(forward) + abs(backward)


def _determinant(*rows: tuple[Numbers, Numbers, Numbers]) -> tuple[Numbers, Numbers]:
    """The determinant of three rows of x, y and a height ≥ 0, and the sum of its terms' magnitudes."""
    sums: Any = 0
    sizes: Any = 0
    for first in range(3):
        (_, _, height), second, third = rows[first:] + rows[:first]
        area, size = _cross(*second[:2], *third[:2])
        sums, sizes = sums + height * area, sizes + height * size
    return sums, sizes


def _lifted(*offsets: Numbers) -> tuple[Numbers, Numbers]:
    """`_determinant` with a row of x, y and x² + y² for each point, from offsets in which x and y alternate.

    With more than three points, the third row is the sum of the rows of all after the first two.
    """
    first, second, *others = ((x, y, x * x + y * y) for x, y in zip(offsets[::2], offsets[1::2], strict=True))
    x, y, height = (sum(parts[1:], parts[0]) for parts in zip(*others, strict=True))
    return _determinant(first, second, (x, y, height))


def _offsets(places: Floats, origins: Indices, *points: Indices) -> list[Floats]:
    """The x and y of each of `points`, relative to `origins`. These differences are exact in floats."""
    x, y = places
    from_x, from_y = x[origins], y[origins]
    return [offset for each in points for offset in (x[each] - from_x, y[each] - from_y)]


def turn(places: Floats, a: Indices, b: Indices, c: Indices) -> Floats:
    """Is positive where a, b and c turn from x towards y, and 0 where they lie on a line. `places` is (2, points)."""
    return _signs(_cross, *_offsets(places, c, a, b))


def in_circle(places: Floats, a: Indices, b: Indices, c: Indices, d: Indices) -> Floats:
    """Is positive where d is inside the circle through a, b and c, which must turn from x towards y."""
    return _signs(_lifted, *_offsets(places, d, a, b, c))


def turn_on_sphere(places: Floats, a: Indices, b: Indices, c: Indices, four: Indices) -> Floats:
    """Like `turn`, for places that are a stereographic map of a sphere, with coordinates below 2⁵⁰.

    The straight lines are then the circles whose planes pass through one point inside the sphere. That point lies amid
    `four` of the places, which must not be on one circle.
    """
    return _signs(_lifted, *_offsets(places, c, a, b, *four))


def circumcentres(corners: Numbers) -> Floats:
    """(2, triangles), from (2, 3, triangles) of corners. Python's integers are rounded only at the last step."""
    (x, y), (bx, by), (cx, cy) = corners[:, 0], corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    b, c, twice = bx * bx + by * by, cx * cx + cy * cy, 2 * (bx * cy - by * cx)
    return np.array([(x * twice + (cy * b - by * c)) / twice, (y * twice + (bx * c - cx * b)) / twice], float)
