"""Checks that a mesh's ledger balances, on meshes from the smallest and roughest to the most relaxed."""

from collections.abc import Iterator
from typing import Any

from meshlife.base.jobs import Job
from meshlife.selftest.trial import Trial, TrialResult, balance
from meshlife.spaces import Voronoi
from meshlife.spaces.sphere.space import Goldberg, Sphere
from meshlife.spaces.voronoi.space import MeshSpace

_MESHES = (Voronoi("rough", 64, 0), Voronoi("smooth", 128, 200), Voronoi(), Voronoi("wide", 2500, 3))
_SPHERES = (Sphere("rough", 64, 0), Sphere("smooth", 128, 200), Sphere("wide", 2500, 3))


def _balancing(space: MeshSpace[Any]) -> Job[TrialResult]:
    yield from space.prepare()
    return balance((yield from space.ledger()))


def mesh_trials() -> Iterator[Trial]:
    for space in _MESHES:
        yield f"{space.sites:,} sites, {space.relax} iterations", _balancing(space)
    for sphere in _SPHERES:
        yield f"a sphere of {sphere.sites:,} sites, {sphere.relax} iterations", _balancing(sphere)
    yield "a Goldberg polyhedron", _balancing(Goldberg(8))
