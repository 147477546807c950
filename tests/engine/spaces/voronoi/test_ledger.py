from dataclasses import replace

import numpy as np
import pytest

from meshlife import Voronoi
from meshlife.base.jobs import finish
from meshlife.spaces.voronoi.ledger import ledger


def changed(mesh, name, place, value):
    array = getattr(mesh, name).copy()
    array[place] = value
    return replace(mesh, **{name: array})


def without_first_edge(mesh):
    shorter = {name: getattr(mesh, name)[1:] for name in ("neighbours", "shifts", "corners")}
    return replace(mesh, starts=np.maximum(mesh.starts - 1, 0), **shorter)


CORRUPTIONS = {
    "Σdeg = 6n": without_first_edge,
    "Mean degree": without_first_edge,
    "V − E + F": lambda mesh: changed(
        mesh, "corners", slice(mesh.degrees[0]), mesh.corners[mesh.degrees[0] - 1 :: -1]
    ),
    "Sum of areas": lambda mesh: changed(mesh, "corners", 0, mesh.corners[0] * 1.0001),
    "Edges without a mirror image": lambda mesh: changed(mesh, "shifts", 0, mesh.shifts[0] + 1),
    "Edges of the starting square": lambda mesh: changed(mesh, "neighbours", 0, 0),
    "Largest cell radius": lambda mesh: changed(mesh, "corners", 0, (0.4, 0.4)),
    "Corners that bend inwards": lambda mesh: changed(mesh, "corners", 0, -mesh.corners[0] / 2),
    "Iterations that raised the energy": lambda mesh: replace(mesh, energy=mesh.energy[::-1]),
    "n·E, against the hexagon's": lambda mesh: replace(mesh, energy=(0.16 / len(mesh.sites),)),
    "Probes in their nearest site's cell": lambda mesh: changed(mesh, "sites", [0, 1], mesh.sites[[1, 0]]),
}


@pytest.fixture
def mesh():
    return Voronoi("ledger", 100, 2).mesh


def lines(mesh):
    return {check.name: check.holds for check in finish(ledger(mesh))}


def test_a_sound_mesh_passes_every_line(mesh):
    assert lines(mesh) == dict.fromkeys(CORRUPTIONS, True)


@pytest.mark.parametrize("line", CORRUPTIONS)
def test_each_line_fails_on_a_mesh_that_breaks_it(mesh, line):
    assert not lines(CORRUPTIONS[line](mesh))[line]


def test_a_wrong_neighbour_has_no_mirror_image(mesh):
    assert not lines(changed(mesh, "neighbours", 0, mesh.neighbours[1]))["Edges without a mirror image"]
