import random
from subprocess import CalledProcessError

import numpy as np
import pytest

from meshlife import Grid, MeshlifeError, Run, Universe
from meshlife.formats.patterns import pattern_universe, read_pattern, write_cells, write_fragment, write_rle
from oracles import at_origin, picture, rle_cells
from samples import random_law

LAYERED = Universe.from_link("g=20x20&rule=B38/S23,B23/S012,B278/S468&rings=1,2&t=4,13")
writers = pytest.mark.parametrize("write", [write_rle, write_cells])


def test_rle_is_written_as_golly_writes_it():
    run = Run(Universe.from_link("g=hex:20x11&rule=B2/S34&start=glider"))
    expected = "#CXRLE Pos=-1,-1 Gen=8\nx = 3, y = 3, rule = B2/S34H:T20,11\nbo$2bo$3o!\n"
    assert write_rle(run.universe, run.cells, 8) == expected


@writers
def test_a_file_reads_back_as_the_same_space_law_and_cells(write):
    rng, noise = random.Random(1), np.random.default_rng(1)
    for _ in range(150):
        space = Grid(rng.randint(5, 90), rng.choice([5, 6, 33, 128, 129, 400]), rng.random() < 0.5)
        universe = Universe(space, random_law(rng, space, rng.choice([(), (1, 2)])))
        cells = noise.random(space.shape) < rng.choice([0, 0.001, 0.05, 0.5, 0.99, 1])
        text = write(universe, cells)
        for read in (pattern_universe(text), pattern_universe(text, universe)):
            assert (read.space, read.law) == (space, universe.law)
            assert (Run(read).cells == cells).all()


def test_rle_lines_are_short_and_end_after_whole_runs():
    run = Run(Universe.from_link("g=1100x1000&d=300"))
    text = write_rle(run.universe, run.cells)
    assert all(len(line) <= 70 and line[-1] in "bo$!" for line in text.splitlines()[2:])
    assert rle_cells(text) == at_origin(run.cells)
    assert (read_pattern(text).picture == run.cells).all()


def test_golly_opens_plaintext(golly):
    run = Run(Universe.from_link("g=30x20"))
    assert golly(write_cells(run.universe, run.cells), 0) == at_origin(run.cells)


def test_golly_refuses_a_layered_law_and_does_not_run_it_as_life(golly):
    with pytest.raises(CalledProcessError):
        golly(write_rle(LAYERED, Run(LAYERED).cells), 1)


def test_a_rule_typed_into_the_header_replaces_the_layered_law():
    text = write_rle(LAYERED, Run(LAYERED).cells).replace("DensityLayers", "B36/S23")
    assert pattern_universe(text).law.notation(8) == "B36/S23"


def test_a_fragment_keeps_its_dead_margins_and_names_no_rule():
    selection = picture("..... .OO.. ..... ..... ...O. .....")
    assert write_fragment(selection) == "x = 5, y = 6\n$b2o3$3bo!\n"
    assert read_pattern(write_fragment(selection)).picture.tolist() == selection.tolist()


@writers
def test_a_mesh_cannot_be_written(write):
    run = Run(Universe.from_link("n=64"))
    with pytest.raises(MeshlifeError, match="Voronoi mesh"):
        write(run.universe, run.cells)
