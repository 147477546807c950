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
def _plain_loop(starts, neighbours, lives, cells, generations):
    following = np.empty_like(cells)
    for _ in range(generations):
        for cell in range(len(cells)):
            alive = 0
            for edge in range(starts[cell], starts[cell + 1]):
                alive += cells[neighbours[edge]]
            following[cell] = lives[starts[cell + 1] - starts[cell], cells[cell], alive]
        cells, following = following, cells
    return cells


def numba_seconds(universe: Universe, generations: int = 500) -> float:
    """A generation of a plain rule in a compiled loop over the same graph. It only steps, and looks for no cycle."""
    rows = universe.space.neighbours(np.arange(universe.space.size))
    graph = np.cumsum([0, *rows.lengths]).astype(np.uint32), rows.cells.astype(np.uint32)
    most = int(rows.lengths.max())
    lives = np.stack(
        [np.pad(universe.law.table(size)[0], ((0, 0), (0, most - size))) for size in range(most + 1)]
    )

    def step():
        return _plain_loop(*graph, lives.view(np.uint8), Run(universe).cells.view(np.uint8), generations)

    assert (step() == Run(universe).step(generations).cells).all()
    setting_up = fastest(lambda: Run(universe).cells)
    return (fastest(step) - setting_up) / generations


def scipy_seconds(space: Voronoi) -> float:
    """A Delaunay triangulation of the sites in the plane, for the raw mesh and for each iteration."""
    sites = space.mesh.sites
    return (space.relax + 1) * fastest(lambda: Delaunay(sites))


def golly_seconds(pattern: Path, generations: int, *options: object, algorithm: str = "QuickLife") -> float:
    """A whole bgolly process."""
    steps = ("-m", generations, "-i", max(1, generations))
    return fastest(lambda: output_of("bgolly", "-a", algorithm, "-q", "-q", *steps, *options, pattern))
