"""Which polygons touch, in maps as they really come: corners a last digit apart, or in the middle of another's edge.

Every edge is a segment. A quadtree parts the segments until few share a square, and drops each square that holds
one polygon's alone. The pairs that are left, if their boxes meet, are tested exactly, within a tolerance. Only
+ − × ÷ √ are used, so the answer is the same on every machine.
"""

from collections.abc import Iterator

import numpy as np

from meshlife.base.arrays import Cells, Floats, Indices, ranges, run_starts
from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job, portion

_FEW = 10  # segments in a square
_DEEPEST = 28
_PAIRS_AT_ONCE = 40_000
_MOST_PAIRS = 60_000_000
_SEGMENTS_AT_ONCE = 8000
_ACROSS = np.arange(2)[:, None]
_DOWN = _ACROSS[:, None]  # together, a square's quarters as (2, 2, segments)


def tolerance_for(corners: Floats, cell_size: float) -> float:
    """Twice the last decimal place that the corners use, but always a very small part of a cell."""
    for places in range(12):
        scaled = corners * 10.0**places
        if (np.abs(scaled - np.rint(scaled)) <= 1e-4).all():
            break
    return min(max(2 / 10.0**places, 1e-5 * cell_size), 2e-3 * cell_size)


def _meets_square(ends: Floats, x: Floats, y: Floats, half: float) -> Cells:
    """Whether each of (4, segments) comes into the squares with these centres and this half side."""
    ax, ay, bx, by = ends
    dx, dy = bx - ax, by - ay
    near_x = np.abs(ax + bx - 2 * x) <= np.abs(dx) + 2 * half
    near_y = np.abs(ay + by - 2 * y) <= np.abs(dy) + 2 * half
    near_line = np.abs(dx * (y - ay) - dy * (x - ax)) <= half * (np.abs(dx) + np.abs(dy))
    meets: Cells = near_x & near_y & near_line
    return meets


def _squares(ends: Floats, owners: Indices, tolerance: float) -> Job[list[tuple[Indices, Indices]]]:
    """For each depth, the segments of the squares that are final there, square by square, and how many each has."""
    side = float(ends.max()) + tolerance
    segments = np.arange(len(owners))
    column = row = np.zeros(len(owners), np.int64)
    final = []
    for depth in range(_DEEPEST + 1):
        firsts = np.flatnonzero(run_starts(row << 32 | column))
        counts = np.diff(firsts, append=len(segments))
        # Within a square the segments keep their order, and so go by owner.
        shared = owners[segments[firsts]] != owners[segments[firsts + counts - 1]]
        done = shared & ((counts <= _FEW) | (side <= 8 * tolerance or depth == _DEEPEST))
        final.append((segments[done.repeat(counts)], counts[done]))
        parted = (shared & ~done).repeat(counts)
        if not parted.any():
            break
        segments, column, row, side = segments[parted], column[parted], row[parted], side / 2
        meets = np.empty((2, 2, len(segments)), bool)
        for first in range(0, len(segments), _SEGMENTS_AT_ONCE):
            some = slice(first, first + _SEGMENTS_AT_ONCE)
            x, y = (2 * column[some] + _ACROSS + 0.5) * side, (2 * row[some] + _DOWN + 0.5) * side
            meets[..., some] = _meets_square(ends.take(segments[some], axis=1), x, y, side / 2 + tolerance)
            yield min(1, depth / 12)
        quarter, place = np.divmod(np.flatnonzero(meets), len(segments))
        segments = segments[place]
        column, row = 2 * column[place] + (quarter & 1), 2 * row[place] + (quarter >> 1)
    return final


def _pairs(segments: Indices, counts: Indices) -> Iterator[tuple[Indices, Indices]]:
    """Each segment beside each later one of its square."""
    later = np.cumsum(counts).repeat(counts) - np.arange(len(segments)) - 1
    totals = np.cumsum(later, dtype=np.int64)
    cuts = totals.searchsorted(np.arange(_PAIRS_AT_ONCE, totals[-1:].sum(), _PAIRS_AT_ONCE))
    for places in np.split(np.arange(len(segments)), cuts):
        yield segments[places].repeat(later[places]), segments[ranges(places + 1, later[places])]


def _contact(one: Floats, other: Floats, tolerance: float) -> tuple[Cells, Cells]:
    """Whether two (4, pairs) of segments touch, and whether they run together for some length."""
    touch, cross = np.zeros(one.shape[1], bool), np.ones(one.shape[1], bool)
    lowest, highest = np.full((2, one.shape[1]), np.inf), np.full((2, one.shape[1]), -np.inf)
    for segment, points in ((one, other), (other, one)):
        start, step = segment[:2], segment[2:] - segment[:2]
        squared, turns = step[0] * step[0] + step[1] * step[1], []
        for point in (points[:2], points[2:]):
            x, y = point - start
            share = np.clip((x * step[0] + y * step[1]) / squared, 0, 1)
            gap_x, gap_y = x - share * step[0], y - share * step[1]
            near = gap_x * gap_x + gap_y * gap_y <= tolerance * tolerance
            touch |= near
            lowest = np.where(near, np.minimum(lowest, point), lowest)
            highest = np.where(near, np.maximum(highest, point), highest)
            turns.append(np.sign(step[0] * y - step[1] * x))
        cross &= turns[0] * turns[1] < 0
    return touch | cross, (highest - lowest).max(axis=0) > 3 * tolerance


def _joined(one: Floats, other: Floats, tolerance: float, edges_only: bool) -> Cells:
    if edges_only:
        return _contact(one, other, tolerance)[1]
    # Most that touch have an end in common, which is soon seen.
    count = one.shape[1]
    joined: Cells = (one.reshape(2, 1, 2, count) == other.reshape(2, 2, count)).all(axis=2).any(axis=(0, 1))
    rest = np.flatnonzero(~joined)
    joined[rest] = _contact(one.take(rest, axis=1), other.take(rest, axis=1), tolerance)[0]
    return joined


def touching_pairs(
    ends: Floats, owners: Indices, tolerance: float, edges_only: bool
) -> Job[tuple[Indices, Indices]]:
    """The owners of (4, segments) that touch. Segments go by owner, have a length, and lie in the positive quadrant."""
    squares = yield from portion(_squares(ends, owners, tolerance), 0, 0.5)
    total = sum(int((counts.astype(np.int64) * (counts - 1)).sum()) // 2 for _, counts in squares)
    if total > _MOST_PAIRS:
        raise MeshlifeError("Too many of these polygons lie on top of each other, or meet in one place.")
    lowest, highest = np.minimum(ends[:2], ends[2:]), np.maximum(ends[:2], ends[2:]) + 2 * tolerance
    found, done = [np.zeros((2, 0), np.intp)], 0
    for segments, counts in squares:
        for first, second in _pairs(segments, counts):
            done, possible = done + len(first), owners[first] != owners[second]
            for low, high in zip(lowest, highest, strict=True):
                possible &= (low[first] <= high[second]) & (low[second] <= high[first])
            first, second = first[possible], second[possible]
            joined = _joined(ends.take(first, axis=1), ends.take(second, axis=1), tolerance, edges_only)
            found.append(owners[np.stack([first[joined], second[joined]])])
            yield 0.5 + 0.5 * done / (total or 1)
    first, second = np.concatenate(found, axis=1)
    return first, second
