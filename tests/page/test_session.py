"""The page's Python, driven as the page drives it: through the bridge, in JSON."""

import json

import numpy as np
import pytest

from meshlife import MeshlifeError, Run, Universe
from meshlife.page.bridge import Bridge
from meshlife.page.session import Session

LAYERS = "g=160x160&rule=B38/S23,B23/S012,B278/S468&rings=1,2&t=4,13&i=q0&d=400"
USUAL = {"name": "usual"}


@pytest.fixture
def call():
    bridge = Bridge(Session())

    def call(method, **arguments):
        message = bridge.start(1, method, json.dumps(arguments))
        while bridge.busy:
            message = bridge.advance()
        reply = json.loads(message[0])
        assert "traceback" not in reply, reply["traceback"]
        if "error" in reply:
            raise MeshlifeError(reply["error"])
        return reply["result"]

    return call


def cells(link):
    return Run(Universe.from_link(link)).cells


def changed(call, link, name, **arguments):
    return call("resolve", link=link, changes=[[name, arguments]])


@pytest.mark.parametrize(
    "link", ["", LAYERS, "g=hex:9x8&rule=B0/S&start=three", "n=64&r=0&d=0", "g=3x3&d=1000"]
)
@pytest.mark.parametrize("view", ["usual", "age", "level", "change", "sides", "period", "damage"])
def test_every_view_works_on_every_kind_of_universe_at_any_generation(call, link, view):
    call("open", link=link)
    for generation in (0, 50, 1):
        view_ = {"name": view, "gens": 60, "cell": 4, "at": 1}
        frame = call("frame", generation=generation, view=view_, plots=True, cell=4)
        assert frame["population"] == Run(Universe.from_link(link)).step(generation).population
    assert "Neighbourhood sizes" in call("anatomy", link=link)


def test_three_densities_gives_every_level_a_tenth_of_the_cells_on_every_space(call):
    for kind in ("square", "hexagonal", "voronoi"):
        link = changed(call, changed(call, LAYERS, "space", kind=kind)["link"], "start", kind="three")["link"]
        levels = Run(Universe.from_link(link)).levels
        assert min((levels == level).mean() for level in (1, 2, 3)) > 0.1, kind


def test_a_law_carries_over_between_six_sided_spaces_and_a_change_is_remarked_on(call):
    hexagonal = changed(call, "rule=B35/S2", "space", kind="hexagonal")
    assert "rule=B35/S2&" in hexagonal["link"] and not hexagonal["remark"]
    square = changed(call, hexagonal["link"], "space", kind="square")
    assert "rule=B3/S23&" in square["link"] and "B3/S23" in square["remark"]


def test_a_drawing_keeps_its_middle_on_a_grid_of_another_size_or_refuses_one_too_small(call):
    drawn = Universe.from_link("g=20x20&start=empty").with_cells(cells("g=20x20&start=pulsar")).link
    assert (
        cells(changed(call, drawn, "grid", width="31", height="15")["link"]) == cells("g=31x15&start=pulsar")
    ).all()
    with pytest.raises(MeshlifeError, match="13 × 13 and does not fit"):
        changed(call, drawn, "grid", width="12", height="40")


def test_an_emptied_field_is_refused_and_not_read_as_the_default(call):
    with pytest.raises(MeshlifeError, match="Sites: Type a value"):
        changed(call, "n=300", "mesh", n="")


@pytest.mark.parametrize(("grid", "turns"), [("20x20", 4), ("hex:20x20", 6)])
def test_a_full_turn_or_two_flips_give_a_stamp_back(call, grid, turns):
    call("open", link=f"g={grid}&start=empty")
    start = call("read_stamp", text="b2o$2o$bo$4o!")["text"]
    for symmetry, times in (("rotate", turns), ("mirror", 2), ("flip", 2)):
        seen = [start]
        for _ in range(times):
            seen.append(call("read_stamp", text=seen[-1], symmetry=symmetry)["text"])
        assert seen[-1] == start and len(set(seen)) == times


@pytest.mark.parametrize("symmetry", ["rotate", "mirror", "flip"])
def test_turning_a_hexagonal_pattern_keeps_its_future(call, symmetry):
    call("open", link="g=hex:40x40&rule=B2/S34&start=empty")
    edit = call("stamp", text="b2o$2obo$bo$4o!", x=0, y=39)
    turned = call("move", box=edit["box"], symmetry=symmetry)
    runs = [Run(Universe.from_link(each["world"]["link"])) for each in (edit, turned)]
    assert (runs[0].cells != runs[1].cells).any()
    assert [runs[0].step().population for _ in range(12)] == [runs[1].step().population for _ in range(12)]


def test_a_selection_wraps_round_the_edges(call):
    call("open", link="g=10x10&start=empty")
    call("paint", cells=[0, 9, 99], alive=True)
    moved = call("move", box={"x": -1, "y": -1, "width": 2, "height": 2}, dx=3, dy=3)
    assert np.flatnonzero(cells(moved["world"]["link"])).tolist() == [22, 32, 33]


def test_painting_what_is_there_already_keeps_the_generation(call):
    call("open", link="g=10x10&start=blinker")
    call("frame", generation=4, view=USUAL)
    assert call("paint", cells=[55], alive=True)["world"] is None


@pytest.mark.parametrize(
    "text",
    [
        "g=9x9&i=a",
        " <https://example.org/x/?g=9x9&i=a> ",
        "https://example.org/?g=9x9\n&i=a",
        "index.html?g=9x9&i=a",
    ],
)
def test_a_pasted_link_is_not_taken_for_a_pattern(call, text):
    assert Universe.from_link(call("link_of_text", text=text)) == Universe.from_link("g=9x9&i=a")


@pytest.mark.parametrize(
    "text", ["x=3,y=1\n3o!", "#C https://example.org/?m=a\nx = 3, y = 1\n3o!", "!m=a\nOOO"]
)
def test_a_pattern_with_a_link_in_a_comment_is_a_pattern(call, text):
    assert cells(call("link_of_text", text=text)).sum() == 3


def test_a_seed_with_markup_stays_text(call):
    link = "m=%3Cb%3E%22&n=64"
    call("open", link=link)
    for markup in (call("anatomy", link=link), call("export", kind="svg", view=USUAL)):
        assert "&lt;b&gt;" in markup and "<b>" not in markup
    assert "<b>" not in call("share", page="https://example.org/", at_generation=False, view="usual")["embed"]


def test_a_selection_moved_again_leaves_the_cells_that_it_passed_over(call):
    call("open", link="g=10x10&start=empty")
    call("paint", cells=[0, 2], alive=True)
    edit = {"box": {"x": 0, "y": 0, "width": 1, "height": 1}}
    for step in range(4):
        edit = call("move", box=edit["box"], again=step > 0, dx=1)
    assert np.flatnonzero(cells(edit["world"]["link"])).tolist() == [2, 4]


def test_the_period_view_looks_further_when_the_horizon_is_raised(call):
    call("open", link="g=20x20&start=glider")
    remarks = [
        call("frame", generation=0, view={"name": "period", "gens": gens})["remark"] for gens in (10, 99)
    ]
    assert "within 10" in remarks[0] and "period 80" in remarks[1]


def test_a_rule_of_ones_own_survives_layering_and_a_dropped_drawing_is_remarked_on(call):
    layered = changed(call, "g=40x30&rule=B36/S23", "layered", layered=True)["link"]
    assert "g=40x30&rule=B36/S23&" in changed(call, layered, "layered", layered=False)["link"]
    drawn = Universe.from_link("g=20x20").with_cells(cells("g=20x20&start=pulsar")).link
    assert "Undo" in changed(call, drawn, "soup", i="new")["remark"]
