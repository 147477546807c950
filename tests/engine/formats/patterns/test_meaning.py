"""The space, law, place and background that a file gives, alone and with a link."""

import numpy as np
import pytest

from meshlife import Grid, MeshlifeError, Plane, Run, Universe, pattern_universe, write_rle
from meshlife.formats.patterns import read_pattern

TOAD = "x = 4, y = 2, rule = {}\nb3o$3o!"
ANTILIFE, BLINKING = "B0123478/S01234678", "B013/S2"
LAYERS = "rule=B38/S23,B23/S012,B278/S468&rings=1,2"


def world(text, onto=None):
    return pattern_universe(text, onto).link.partition("&start")[0]


def test_the_r_pentomino_has_the_whole_plane():
    run = Run(pattern_universe("b2o$2o$bo!")).step(1103)
    assert (run.universe.space, run.population) == (Plane(), 116)


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("x = 9, y = 9\n$2bo!", [2, 1]),
        ("#CXRLE Pos=-70000,12\nx = 1, y = 1\no!", [-70000, 12]),
        ("#Life 1.05\n#P -5 7\n.*", [-4, 7]),
        ("#Life 1.06\n-3 400000", [-3, 400000]),
        ("..\n.O", [1, 1]),
    ],
)
def test_on_the_plane_cells_lie_where_golly_puts_them(text, corner):
    assert Run(pattern_universe(text)).coordinates.tolist() == [corner]


def test_a_sparse_pattern_costs_only_its_cells():
    text = "x = 200003, y = 30000001, rule = B3/S23\n3o30000000$200000b3o!\n"
    run = Run(pattern_universe(text)).step(2)
    assert run.coordinates[[0, -1]].tolist() == [[0, 0], [200_002, 30_000_000]]
    assert write_rle(run) == f"#CXRLE Pos=0,0 Gen=2\n{text}"


@pytest.mark.parametrize(
    ("rule", "link", "expected"),
    [
        ("B36/S23", "g=300x300", "g=300x300&rule=B36/S23"),
        ("B36/S23:T9,9", "g=plane&i=q0&at=7", "g=plane&rule=B36/S23"),
        ("B36/S23:T9,9", "rule=B2/S", "g=9x9&rule=B2/S"),
        ("B36/S23", "b=375-375&s=250-375", "g=plane&rule=B3/S23"),
        ("B2/S34H", "rule=B24/S3", "g=hex:plane&rule=B24/S3"),
        ("B2/S34H", "g=hex:30x30", "g=hex:30x30&rule=B2/S34"),
        ("B2/S34H", "g=30x30&rule=B3/S23", "g=30x30&rule=B3/S23"),
        ("B3/S23", "g=hex:30x30", "g=hex:30x30&rule=B3/S23"),
        ("345/2/4", "g=30x30", "g=30x30&rule=B2/S345/C4"),
        ("B36/S23", "view=age", "g=plane&rule=B36/S23"),
    ],
)
def test_a_link_supplies_only_what_it_names(rule, link, expected):
    assert world(TOAD.format(rule), link) == expected


def test_a_link_may_change_only_the_thresholds_of_a_layered_law():
    text = write_rle(Universe.from_link(f"g=20x20&{LAYERS}&t=4,13"))
    assert world(text, "t=5,9") == f"g=20x20&{LAYERS}&t=5,9"


@pytest.mark.parametrize(
    ("text", "link", "cause"),
    [
        (TOAD.format("B2/S34H"), "g=30x30", "Write g=hex:30x30"),
        (TOAD.format("B2/S3V"), "g=plane", "Write g=plane:edges"),
        (TOAD.format("B38/S23"), "g=hex:30x30", "above 6"),
        (TOAD.format("B3/S23"), "m=quill", "rows and columns"),
        (TOAD.format("B3/S23"), "g=3x9", "4 × 2 does not fit"),
        ("x = 3, y = 1, rule = /2/4\nABC!", "rule=B3/S23", "state 3"),
    ],
)
def test_a_link_that_does_not_suit_the_file_is_refused(text, link, cause):
    with pytest.raises(MeshlifeError, match=cause):
        pattern_universe(text, link)


def test_onto_a_universe_its_space_and_law_apply_and_its_soup_goes():
    onto = Universe.from_link("g=hex:20x9&rule=B2/S34&d=500")
    universe = pattern_universe(TOAD.format("B36/S23:T50,50"), onto)
    assert (universe.space, universe.law, Run(universe).population) == (Grid(20, 9, True), onto.law, 6)


@pytest.mark.parametrize(
    ("rule", "generation", "background"),
    [(ANTILIFE, 0, 1), (ANTILIFE, 7, 1), (BLINKING, 10**20, 0), (BLINKING, 7, 1)],
)
def test_with_birth_on_zero_the_cells_differ_from_the_background(rule, generation, background):
    text = f"#CXRLE Gen={generation}\n{TOAD.format(rule)}"
    assert read_pattern(text).generation == generation
    assert Run(pattern_universe(text, "g=12x12")).population == (138 if background else 6)
    on_plane = Run(pattern_universe(text))
    assert (on_plane.population, on_plane.field.background) == (6, background)


def test_a_start_on_a_living_background_is_written_at_an_odd_generation():
    run = Run(pattern_universe(f"#CXRLE Gen=5\n{TOAD.format(BLINKING)}"))
    assert read_pattern(write_rle(run)).generation == 1
    assert pattern_universe(write_rle(run)) == run.universe


def test_a_background_that_the_law_never_has_goes_in_the_comment():
    blinking = pattern_universe(f"#CXRLE Gen=1\n{TOAD.format(BLINKING)}")
    universe = Universe(Plane(), Universe.from_link("g=plane").law, blinking.start)
    assert "Background=1" in write_rle(universe)
    assert pattern_universe(write_rle(universe)) == universe


def test_a_version_1_comment_gives_the_cells_as_they_are_under_birth_on_zero():
    assert Run(pattern_universe(f"!meshlife 1 g=3x3&rule={ANTILIFE}\n...\n.O.\n...\n")).population == 1


@pytest.mark.parametrize(
    "text",
    [
        "#CXRLE Pos=-4,9 Gen=3\n#C meshlife 2 {}\nx = 2, y = 1, rule = MeshlifeLaw\n2o!\n",
        "!meshlife 2 {} Pos=-4,9\nOO\n",
    ],
)
def test_a_stored_version_2_comment_opens(text):
    run = Run(pattern_universe(text.format("g=hex:plane&rule=B02/S34/R2 Background=1")))
    assert run.universe.link.startswith("g=hex:plane&rule=B02/S34/R2&")
    assert (run.coordinates.tolist(), run.field.background) == ([[-4, 9], [-3, 9]], 1)


def test_every_state_has_its_letters():
    run = Run(pattern_universe("x = 9, y = 1, rule = /2/256\nA.X2pApXqAyOo!"))
    assert run.states.tolist() == [[1, 0, 24, 25, 25, 48, 49, 255, 1]]
    assert write_rle(run).endswith("A.X2pApXqAyOA!\n")
    assert np.count_nonzero(run.cells) == 2
