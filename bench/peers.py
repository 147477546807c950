"""The programs that meshlife is timed against."""

from functools import cache
from pathlib import Path

import numba
import numpy as np
from scipy.spatial import Delaunay

from bench.timing import fastest, one_core, output_of
from meshlife import Run, Universe, Voronoi


@cache
def baseline_seconds() -> float:
    """A generation of 700 cells in JavaScript, with cycle detection."""
    with one_core():
        return float(output_of("node", Path(__file__).with_name("baseline.mjs"))) / 1e6


@numba.njit
def _plain_loop(starts, neighbours, bands, cells, generations):
    following = np.empty_like(cells)
    for _ in range(generations):
        for cell in range(len(cells)):
            alive = 0
            for edge in range(starts[cell], starts[cell + 1]):
                alive += cells[neighbours[edge]]
            degree = starts[cell + 1] - starts[cell]
            low, high = bands[cells[cell], 0], bands[cells[cell], 1]
            following[cell] = (low * degree <= 1000 * alive) & (1000 * alive <= high * degree)
        cells, following = following, cells
    return cells


def numba_seconds(universe: Universe, generations: int = 500) -> float:
    """A generation in a compiled loop over the same mesh. It only steps, and looks for no cycle."""
    assert isinstance(universe.space, Voronoi)
    mesh, rule = universe.space.mesh, universe.law.rules[0]
    graph = mesh.starts.astype(np.uint32), mesh.neighbours.astype(np.uint32)

    def step():
        start = Run(universe).cells.view(np.uint8)
        return _plain_loop(*graph, np.array(rule.birth + rule.survival), start, generations)

    assert (step() == Run(universe).step(generations).cells).all()
    setting_up = fastest(lambda: Run(universe).cells)
    return (fastest(step) - setting_up) / generations


def scipy_seconds(space: Voronoi) -> float:
    """A Delaunay triangulation of the sites in the plane, for the raw mesh and for each iteration."""
    sites = space.mesh.sites
    return (space.relax + 1) * fastest(lambda: Delaunay(sites))


def golly_seconds(pattern: Path, generations: int, *options: object) -> float:
    """A whole bgolly process, with QuickLife."""
    steps = ("-m", generations, "-i", max(1, generations))
    return fastest(lambda: output_of("bgolly", "-a", "QuickLife", "-q", "-q", *steps, *options, pattern))
