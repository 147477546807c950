import random
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

from golly_files import moved_to_origin, rle_states, run_in_golly
from meshlife import (
    Grid,
    Law,
    MeshlifeError,
    Plane,
    Run,
    Start,
    Universe,
    pattern_universe,
    read_pattern,
    write_cells,
    write_rle,
)
from meshlife.formats.patterns import write_fragment
from samples import random_states
from written_oracle import EPIDEMIC, WIRES, random_text

SICK = Universe(Grid(9, 8), Law.parse(EPIDEMIC), Start("a b&Gen=7", 800, mix=(5, 1)))


@pytest.mark.parametrize("space", [Grid(7, 6), Grid(6, 7, True), Plane(), Plane(edges_only=True)], ids=repr)
def test_a_file_of_generation_0_has_the_same_history(space):
    rng = random.Random(repr(space))
    for number in range(12):
        law = Law.parse(random_text(rng, number % 3))
        if space.unbounded and law.stirs(0, space.sides):
            continue
        shape = (4, 5) if space.unbounded else space.shape
        universe = Universe(space, law, Start(f"é {number}")).with_cells(
            random_states(rng, shape, law.states)
        )
        for write in [write_rle, write_cells][: 1 + (law.states == 2)]:
            assert Run(pattern_universe(write(universe))).step(4).field == Run(universe).step(4).field


def test_a_file_of_a_later_generation_holds_its_cells_and_the_seed_and_the_dice_start_again():
    run = Run(SICK).step(3)
    reopened = pattern_universe(text := write_rle(run))
    assert reopened == SICK.with_cells(run.states)
    assert Run(reopened).step(5).field != run.step(5).field
    assert "another course" in text
    assert "another course" not in write_rle(SICK)


def test_the_seed_is_the_links_or_else_the_files_or_else_that_of_the_universe():
    other = replace(SICK, start=Start("other"))
    assert pattern_universe(write_rle(SICK), "i=new").start.seed == "new"
    assert pattern_universe(write_rle(SICK), "g=20x20").start.seed == SICK.start.seed
    assert pattern_universe(write_rle(SICK), other).start.seed == SICK.start.seed
    assert pattern_universe("3o!", other).start.seed == "other"


def test_a_selection_can_be_copied_under_a_law_that_the_plane_refuses():
    law, cells = Law.parse("states: a, b, c; a -> c if chance(0.1)"), np.array([[2, 0, 1]], np.uint8)
    fragment = write_fragment(cells, replace(SICK, law=law))
    assert np.array_equal(read_pattern(fragment).cells.picture(), cells)


def test_a_rule_table_is_refused_unless_a_written_law_stands_in():
    text = "x = 3, y = 1, rule = WireWorld\nBAC!"
    for onto in (None, "rule=B2/S/C4"):
        with pytest.raises(MeshlifeError, match="Give a written law"):
            pattern_universe(text, onto)
    with pytest.raises(MeshlifeError, match="state"):
        pattern_universe(text, "rule=states: a, b")
    assert Run(pattern_universe(text, f"rule={WIRES}")).step().states.tolist() == [[3, 2, 1]]


@pytest.mark.parametrize(
    "text", ["[M2]\n#R Fade\n**$**$\n", "#Life 1.05\n#R Fade\n#P 0 0\n**\n**\n", "xs4_33/fade"]
)
def test_a_written_law_stands_in_for_a_rule_table_in_any_format(text):
    with pytest.raises(MeshlifeError, match="Give a written law"):
        pattern_universe(text)
    assert Run(pattern_universe(text, "rule=states: off, on; on -> off")).counts["on"] == 4


@pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
@pytest.mark.parametrize("space", [Plane(), Grid(40, 30)], ids=repr)
def test_wireworld_runs_as_in_golly(space, tmp_path):
    wires = Universe(space, Law.parse(WIRES), Start("w", 550, "patch:30", mix=(1, 1, 30)))
    surface = "" if space.unbounded else ":T40,30"
    text = re.sub("#C .*\n", "", write_rle(wires)).replace("MeshlifeLaw", f"WireWorld{surface}")
    for generation in (1, 7, 150):
        theirs = run_in_golly(tmp_path, text, generation)
        ours = Run(pattern_universe(text, wires)).step(generation)
        assert moved_to_origin(rle_states(theirs)) == moved_to_origin(rle_states(write_rle(ours)))
        assert Run(pattern_universe(theirs, wires)).counts == ours.counts
    assert ours.counts["head"] > 0
