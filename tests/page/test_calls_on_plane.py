"""The page's calls on the unbounded plane, and under the wider laws."""

import base64
import gzip
import random

import pytest

from meshlife import MeshlifeError, Run, Universe
from meshlife.spaces.lattice import MAX_COORDINATE
from meshlife.universes.classics import CLASSICS

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
TURNS = {
    "rotate": lambda x, y: (-y, x),
    "mirror": lambda x, y: (-x, y),
    "flip": lambda x, y: (x, -y),
}


def drawn(link):
    """The state of each cell that is not dead, by its column and row."""
    universe = Universe.from_link(link)
    cells, states = universe.first_field().occupied()
    x, y = universe.space.lattice.coordinates(cells)
    return dict(zip(zip(x.tolist(), y.tolist(), strict=True), states.tolist(), strict=True))


def link_with(link, states):
    universe = Universe.from_link(f"{link}&start=empty")
    space = universe.space
    cells = space.lattice.cells_at(*zip(*states, strict=True))
    return universe.with_field(space.field_of(cells, list(states.values()))).link


def at_corner(states):
    left, top = map(min, zip(*states, strict=True))
    return {(x - left, y - top): state for (x, y), state in states.items()}


def changed(call, link, name, /, **values):
    return call("change", link=link, name=name, values=values, memory={})["link"]


@pytest.mark.parametrize("symmetry", TURNS)
def test_a_selection_far_wider_than_any_torus_moves_and_turns_with_its_dying_cells(call, symmetry):
    dice = random.Random(symmetry)
    states = {(dice.randint(-99_999, 99_999), dice.randint(-50, 50)): dice.randint(1, 4) for _ in range(30)}
    outside = {(500_000, 0): 2}
    link = link_with("g=plane&rule=B2/S/C5", states | outside)
    box = {"x": -100_000, "y": -60, "width": 200_001, "height": 121}
    edit = call("move", link=link, generation=0, box=box, dx=7, dy=-3, symmetry=symmetry)
    turned = {TURNS[symmetry](*place): state for place, state in states.items()}
    assert drawn(edit["universe"]["link"]) == {(x + 7, y - 3): s for (x, y), s in turned.items()} | outside

    cleared = call("clear", link=link, generation=0, box=box)["universe"]["link"]
    assert drawn(cleared) == outside
    text = call("copy", link=link, generation=0, box=box)
    assert call("stamp", link=cleared, generation=0, text=text, x=0, y=0)["universe"]["link"] == link


@pytest.mark.parametrize("space", ["g=plane", "g=20x20"])
def test_a_selection_that_passes_over_cells_leaves_them_even_if_it_is_empty(call, space):
    for carried in ({(1, 1): 2}, {}):
        edit = {"box": {"x": 0, "y": 0, "width": 3, "height": 3}, "floating": None}
        link = link_with(f"{space}&rule=B2/S/C4", carried | {(4, 1): 3})
        for _ in range(2):
            edit = call("move", link=link, generation=0, box=edit["box"], floating=edit["floating"], dx=3)
            link = edit["universe"]["link"] if edit["universe"] else link
        assert drawn(link) == {(x + 6, y): state for (x, y), state in carried.items()} | {(4, 1): 3}


@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_opens_at_home_from_anywhere(call, name):
    link = changed(call, "m=quill&n=64", "start", kind=name)
    assert Universe.from_link(link) == Universe.from_link(f"{CLASSICS[name].home}&start={name}")


def test_a_classic_can_keep_the_grid_and_law(call):
    link = changed(call, "g=30x30&rule=B36/S23", "start", kind="acorn", keep=True)
    assert link == "g=30x30&rule=B36/S23&start=acorn"


@pytest.mark.parametrize(
    "states", [{(9000, -7000): 1, (9003, -6990): 2}, {(-150, 0): 1, (150, 2): 2}], ids=["far", "wide"]
)
def test_a_drawing_goes_whole_from_the_plane_to_a_torus_and_back(call, states):
    torus = changed(call, link_with("g=plane&rule=B2/S/C3", states), "space", key="surface", text="torus")
    plane = changed(call, torus, "space", key="surface", text="plane")
    assert at_corner(drawn(torus)) == at_corner(drawn(plane)) == at_corner(states)


def test_a_painted_soup_keeps_its_cells_on_the_plane(call):
    link = call("paint", link="g=30x20&d=400", generation=0, cells=[5], alive=None)["universe"]["link"]
    plane = changed(call, link, "space", key="surface", text="plane")
    assert drawn(plane) == {(x - 15, y - 10): 1 for x, y in drawn(link)}


def test_a_run_that_outgrows_the_plane_stops_at_its_last_generation_and_is_kept(call):
    text = f"#CXRLE Pos={MAX_COORDINATE - 300},0\n{GLIDER}"
    link = call("read_text", text=text)["link"]
    frame = call("frame", link=link, generation=100_000)
    assert f"generation {frame['generation']:,}" in frame["stopped"]
    assert f"{MAX_COORDINATE:,}" in frame["stopped"]
    assert 500 < frame["generation"] < 2000
    earlier = call("frame", link=link, generation=frame["generation"] - 1)
    assert (earlier["stopped"], earlier["population"], frame["population"]) == ("", 5, 5)


def test_birth_on_zero_says_what_the_background_is(call):
    remarks = [call("frame", link="g=plane&rule=B03/S23", generation=each)["remark"] for each in (0, 1)]
    assert [remark.split()[-1] for remark in remarks] == ["dead.", "alive."]
    assert call("frame", link="g=20x20&rule=B03/S23", generation=1)["remark"] == ""


def test_a_compressed_file_opens_on_the_plane_and_its_generation_is_carried_on(call):
    content = base64.b64encode(gzip.compress(f"#CXRLE Pos=5,6 Gen=100\n{GLIDER}".encode())).decode()
    found = call("read_text", text=content, is_file=True)
    assert found["link"].startswith("g=plane&")
    written = call("pattern_file", link=found["link"], generation=4, kind="rle", saved_at=found["saved_at"])
    assert "Pos=6,7 Gen=104" in written


@pytest.mark.parametrize(
    ("link", "text", "rule"),
    [
        ("g=plane&rule=B34-45/S33-57/R5", "30 – 32, 7;120", "B7.30-32.120/S33-57/R5"),
        ("g=plane&rule=B34-45/S33-57/C4/R10", "440", "B440-440/S33-57/C4/R10"),
        ("g=rhombs:64&rule=B9-12/S8-20/R2", "none", "B/S8-20/R2"),
    ],
)
def test_a_wide_rules_rows_are_typed_as_ranges(call, link, text, rule):
    link = changed(call, link, "counts", level=0, row=0, text=text)
    assert str(Universe.from_link(link).law) == rule
    (shown,) = call("open", link=link)["universe"]["law"]["rules"]
    assert shown["offered"] == []
    assert changed(call, link, "counts", level=0, row=0, text=shown["ranges"][0]) == link


@pytest.mark.parametrize(("text", "cause"), [("9-3", "“9-3”"), ("many", "“many”"), ("121", "above 120")])
def test_a_faulty_range_is_named(call, text, cause):
    with pytest.raises(MeshlifeError, match=cause):
        changed(call, "g=plane&rule=B34-45/S33-57/R5", "counts", level=0, row=1, text=text)


def test_a_drawing_under_a_new_law_has_that_laws_background(call):
    link = changed(call, link_with("g=plane&rule=B2/S/C3", {(0, 0): 1}), "rule", level=0, text="B0/S8")
    assert Run(Universe.from_link(link)).field.background == 1
