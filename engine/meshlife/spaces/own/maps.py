"""Coordinates from a map, where y runs upwards and may be latitude, made ready to be drawn the right way round."""

from math import pi
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from meshlife.base.arrays import Floats, Indices, next_in_runs, offsets_of, owners_of, run_starts
from meshlife.spaces.own.rings import Rings

_LAP = 360
_LONGEST_STEP = 270  # An edge that spans more degrees than this goes the other way round the globe.
_TOLERANCE = 0.01


class Placing(NamedTuple):
    """How a map's coordinates are to be understood."""

    degrees: bool = True  # whether they are longitude and latitude, if they are within the range of those
    # If this is given, they have been placed already, and are drawn with these factors.
    scale: list[float] | None = None


def could_be_degrees(points: Floats) -> bool:
    return bool((np.abs(points) <= (360.001, 90.001)).all())


def scale_of_degrees(points: Floats) -> tuple[float, float]:
    """The factors for drawing longitude and latitude: the cosine of the middle latitude, and −1 to put north up.

    The cosine comes from its series, since a digest depends on it.
    """
    angle = min(abs(float(points[:, 1].min() + points[:, 1].max())) / 2, 80) * pi / 180
    return round(1 - angle * angle / 2 * (1 - angle * angle / 12 * (1 - angle * angle / 30)), 2), -1


def _eastwards(points: Floats) -> Floats:
    """Adds 360 to the western longitudes if that halves the map's width, as it does for Alaska, Fiji or Russia."""
    moved = points + np.outer(points[:, 0] < 0, (360, 0))
    return moved if np.ptp(moved[:, 0]) < np.ptp(points[:, 0]) / 2 else points


def placed_points(points: Floats, placing: Placing) -> tuple[Floats, ArrayLike]:
    """The points as a space keeps them, and the scale at which it draws them."""
    if placing.scale is not None:
        return points, placing.scale
    if not (placing.degrees and could_be_degrees(points)):
        return points, (1, -1)
    return _eastwards(points), scale_of_degrees(points)


def _jumps(rings: Rings) -> Indices:
    """For the edge from each corner: 1 if it crosses 180° eastwards, −1 if westwards, and otherwise 0."""
    following = next_in_runs(rings.starts)
    steps = rings.corners[following, 0] - rings.corners[:, 0]
    upright = np.abs(steps) < _TOLERANCE
    # A band round the globe, or Antarctica cut open, runs down one edge of the map, across, and up the other.
    across = (np.abs(steps) > _LAP - _TOLERANCE) & upright[following] & upright[following.argsort()]
    jumps: Indices = -np.sign(steps).astype(np.intp) * ((np.abs(steps) > _LONGEST_STEP) & ~across)
    return jumps


def _redrawn(rings: Rings, corners: Floats, lengths: Indices) -> Rings:
    """The rings with new corners. If a shape would then enclose nothing, the map was meant as drawn, and is kept."""
    redrawn = rings._replace(corners=corners, lengths=lengths).tidied()
    return redrawn if run_starts(redrawn.owners).sum() > rings.owners[-1] else rings


def _unwrapped(rings: Rings) -> Rings:
    """Puts each ring that crosses 180° in one piece, on the side where most of it lay.

    A ring that circles a pole is closed over that pole.
    """
    jumps, starts = _jumps(rings), rings.starts
    if not jumps.any():
        return rings
    ring_of, firsts = owners_of(starts), starts[:-1]
    laps, turns = offsets_of(jumps).astype(float), np.add.reduceat(jumps, firsts)
    laps -= laps[firsts][ring_of]
    laps -= np.rint(np.add.reduceat(laps, firsts) / rings.lengths)[ring_of]
    lowest, highest = rings._replace(corners=rings.corners + np.outer(laps, (_LAP, 0))).boxes
    middles = (lowest + highest) / 2
    # A hole goes to the same side as its outline.
    laps += np.rint((middles[rings.outlines, 0] - middles[:, 0]) / _LAP)[ring_of]
    corners, polar = rings.corners + np.outer(laps, (_LAP, 0)), np.flatnonzero(turns)
    (x, y), pole = corners[firsts[polar]].T, np.where(middles[polar, 1] < 0, -90, 90)
    end = x + _LAP * turns[polar]
    closing = np.stack([end, y, end, pole, x, pole], axis=1).reshape(-1, 2)
    corners = np.insert(corners, starts[polar + 1].repeat(3), closing, axis=0)
    return _redrawn(rings, corners, rings.lengths + 3 * (turns != 0))


class PlacedRings(NamedTuple):
    flat: Rings  # as the file draws them
    unwrapped: Rings  # with each ring in one piece
    scale: ArrayLike
    lap: float  # how far x goes once round the globe, or 0 if it does not


def placed_rings(rings: Rings, placing: Placing) -> PlacedRings:
    """The rings as a space keeps them, and how it draws and joins them."""
    if placing.scale is not None:
        return PlacedRings(rings, rings, placing.scale, _LAP * placing.degrees)
    if not (placing.degrees and could_be_degrees(rings.corners)):
        return PlacedRings(rings, rings, (1, -1), 0)
    # A shape that lies across Greenwich would be torn by the move.
    moved = _eastwards(rings.corners)
    if np.abs(moved[next_in_runs(rings.starts), 0] - moved[:, 0]).max() <= _LAP / 2:
        rings = _redrawn(rings, moved, rings.lengths)
    return PlacedRings(rings, _unwrapped(rings), scale_of_degrees(rings.corners), _LAP)
