"""The ledger, on meshes from the smallest and roughest to the most relaxed."""

from collections.abc import Iterator

from meshlife.base.jobs import Job
from meshlife.selftest.trial import Trial, Verdict, balance
from meshlife.spaces import Voronoi
from meshlife.spaces.voronoi.ledger import ledger

_MESHES = (Voronoi("rough", 64, 0), Voronoi("smooth", 128, 200), Voronoi(), Voronoi("wide", 2500, 3))


def _balancing(space: Voronoi) -> Job[Verdict]:
    yield from space.prepare()
    return balance((yield from ledger(space.mesh)))


def mesh_trials() -> Iterator[Trial]:
    for space in _MESHES:
        yield f"{space.sites:,} sites, {space.relax} iterations", _balancing(space)
