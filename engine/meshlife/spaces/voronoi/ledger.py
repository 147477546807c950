"""Checks that a mesh is what it claims to be, made from its corners and not from the route that built it."""

from itertools import pairwise
from math import sqrt

import numpy as np

from meshlife.base import streams
from meshlife.base.arrays import Floats, Indices
from meshlife.base.jobs import Job
from meshlife.spaces.anatomy import Check
from meshlife.spaces.voronoi.diagram import Mesh, TorusMesh

PROBES = 3000

_PROBES_AT_ONCE = 20
_ROUNDING = 1e-12


def _cross(first: Floats, second: Floats) -> Floats:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def side_checks(mesh: Mesh, lacking: int) -> list[Check]:
    """Checks that cells have six sides on average, but for slivers and the sides that the surface is `lacking`."""
    cells, sides = len(mesh.sites), len(mesh.neighbours)
    expected = 6 * cells - lacking - 2 * mesh.slivers
    name = "Σdeg = 6n" + f" − {lacking}" * (lacking > 0)
    name += f", less 2 for each of {mesh.slivers:,} slivers" * (mesh.slivers > 0)
    return [
        Check.equal(name, expected, sides),
        Check("Mean degree", f"{expected / cells:.6f}", f"{sides / cells:.6f}", sides == expected),
    ]


def mirror_check(mesh: Mesh, images: Indices | int = 0) -> Check:
    """Checks that the neighbour lists each edge too. On a torus, the edge's number in `images` is then negated."""
    owners, neighbours = mesh.owners.astype(np.int64), mesh.neighbours.astype(np.int64)
    there = np.sort((owners * len(mesh.sites) + neighbours) * 256 + images)
    back = np.sort((neighbours * len(mesh.sites) + owners) * 256 - images)
    return Check.equal("Edges without a mirror image", 0, int((there != back).sum()))


def energy_checks(mesh: Mesh, best: str) -> list[Check]:
    """Checks that no iteration raised the energy or took it below its bound, which `best` describes."""
    if not mesh.energy:
        return []
    energy, least = mesh.scaled_energy, mesh.least_energy
    rises = sum(after > before * (1 + _ROUNDING) for before, after in pairwise(energy))
    return [
        Check.equal("Iterations that raised the energy", 0, rises),
        Check(f"n·E, against {best}", f"≥ {least:.6f}", f"{energy[-1]:.6f}", energy[-1] >= least),
    ]


def _counting_probes(mesh: Mesh, previous: Indices, radius: float) -> Job[int]:
    """How many random points lie in the cell of the site that brute force finds nearest."""
    probes = streams.fractions("probes", 2 * PROBES).reshape(PROBES, 2)
    probes = probes[np.argsort(probes[:, 0])]
    inside = 0
    for first in range(0, PROBES, _PROBES_AT_ONCE):
        points = probes[first : first + _PROBES_AT_ONCE]
        # A site that is further than the largest radius in x alone owns none of these points.
        gap = mesh.sites[:, 0] - (points[0, 0] + points[-1, 0]) / 2
        near = np.flatnonzero(np.abs(gap - np.rint(gap)) <= radius + (points[-1, 0] - points[0, 0]) / 2)
        if len(near) == 0:
            continue
        offsets = points[:, None] - mesh.sites[near]
        offsets -= np.rint(offsets)
        nearest = (offsets[..., 0] ** 2 + offsets[..., 1] ** 2).argmin(axis=1)
        cells, offsets = near[nearest], offsets[np.arange(len(points)), nearest]
        starts, ends = mesh.starts[cells, None], mesh.starts[cells + 1, None]
        edges = np.minimum(starts + np.arange((ends - starts).max()), ends - 1)
        begins = mesh.corners[previous[edges]]
        sides = _cross(mesh.corners[edges] - begins, offsets[:, None] - begins)
        inside += int((sides >= -_ROUNDING * radius).all(axis=1).sum())
        yield first / PROBES
    return inside


def ledger(mesh: TorusMesh) -> Job[list[Check]]:
    """Works out what must be true of a Voronoi diagram of the torus, and whether it is."""
    cells, sides = len(mesh.sites), len(mesh.neighbours)
    previous = mesh.previous_edges
    edges = mesh.corners - mesh.corners[previous]
    bends = _cross(edges[previous], edges)
    area = float(_cross(mesh.corners[previous], mesh.corners).sum() / 2)
    radius = sqrt((mesh.corners**2).sum(axis=1).max())
    dents = int((bends < -_ROUNDING * radius).sum())
    on_square = int(((mesh.owners == mesh.neighbours) | (np.abs(mesh.corners) >= 0.5).any(axis=1)).sum())
    yield 0
    turns = np.arctan2(bends, (edges[previous] * edges).sum(axis=1))
    # The cells' angles at one corner make a whole turn, which counts the corners.
    euler = round((np.pi - turns).sum() / (2 * np.pi)) - sides // 2 + cells
    inside = yield from _counting_probes(mesh, previous, radius)
    return [
        *side_checks(mesh, 0),
        Check.equal("V − E + F", 0, euler),
        Check("Sum of areas", "1", f"{area:.9f}", abs(area - 1) < 1e-9),
        mirror_check(mesh, 16 * mesh.shifts[:, 0].astype(np.int64) + mesh.shifts[:, 1]),
        Check.equal("Edges of the starting square", 0, on_square),
        Check("Largest cell radius", "< 0.5", f"{radius:.4f}", radius < 0.5),
        Check.equal("Corners that bend inwards", 0, dents),
        *energy_checks(mesh, "the hexagon's"),
        Check.equal("Probes in their nearest site's cell", PROBES, inside),
    ]
