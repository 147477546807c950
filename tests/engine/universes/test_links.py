import random
import re
from urllib.parse import parse_qs, parse_qsl, urlencode, urlsplit

import numpy as np
import pytest

import oracles
from meshlife import Grid, Law, MeshlifeError, Rule, Run, Start, Universe, Voronoi
from meshlife.selftest.round_trips import sample_universe
from meshlife.spaces import Box
from meshlife.universes.permalink import Damage, Permalink, page_keys

LINK = "m=orchid&n=300&r=4&b=250-417&s=417-750&i=o1&d=280"
PAGE = "https://example.org/life/index.html"
LAYERS = "rule=B38/S23,B23/S012,B278/S468"


@pytest.mark.parametrize(
    "pasted",
    [
        f"?{LINK}",
        f"#{LINK}",
        f"#?{LINK}",
        f"{PAGE}?{LINK}",
        f"{PAGE}#{LINK}",
        f"{PAGE}?#{LINK}",
        f"{PAGE}#atlas;law:B3/S23&{LINK}",
        f"{PAGE}?{LINK}#m=other",
        f"{PAGE}?{LINK}#:~:text=Life",
        f"{PAGE}?fbclid=abc#{LINK}",
        f"{PAGE}?utm_source=a&{LINK}&utm_source=b&x=%ff",
        f"file:///C:/My%20site/index.html?{LINK}",
        f"index.html?{LINK}",
        f"example.org/life?{LINK}",
        f"example.org/life#{LINK}",
        f"{PAGE}??{LINK}",
        f"\ufeff  {LINK}\r\n",
        f"\xa0{LINK}\u200b",
        f"<{PAGE}?{LINK}>",
        f'"{LINK}"',
        f"“{LINK}”",
        f"`{LINK}`",
        f"[a find]({PAGE}?{LINK})",
        f"{PAGE}?{LINK[:20]}\n{LINK[20:]}",
        f"&{LINK}&&",
        f"{LINK}&n=300&g=&rule=",
        LINK.replace("&", "&amp;"),
        LINK.replace("&", "&amp;amp;"),
        LINK.replace("&", "&#38;"),
        LINK.replace("m=", "M=").replace("n=", "N="),
        LINK.replace("-", "–"),
        LINK.replace("-", "%2D"),
        "&".join(reversed(LINK.split("&"))),
    ],
)
def test_a_link_opens_however_it_was_pasted(pasted):
    assert Universe.from_link(pasted).link == LINK


@pytest.mark.parametrize(
    "link", ["m=quill", "m=&n=&d=", "tab=docs", "n=700&utm_source=a&fbclid=b&ref=c#rules"]
)
def test_what_a_link_leaves_out_takes_its_default(link):
    assert Universe.from_link(link).link == "m=quill&n=700&r=12&b=417-917&s=83-750&i=q0&d=180"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("g=20X30", "g=20x30&rule=B3/S23"),
        ("g=HEX%3A20×30&rule=23%2F3", "g=hex:20x30&rule=B3/S23"),
        ("g=20x30&b=375-375&s=250-375", "g=20x30&rule=B3/S23"),
        ("rule=B345/S1234", "m=quill&n=700&r=12&b=417-917&s=83-750"),
        ("rule=b35s23", "m=quill&n=700&r=12&rule=B35/S23"),
        (f"t=4, 13&rings=1%2C2&{LAYERS}&g=9x9", f"g=9x9&{LAYERS}&rings=1,2&t=4,13"),
    ],
)
def test_a_universe_is_written_in_one_way(typed, written):
    assert Universe.from_link(typed).link == f"{written}&i=q0&d=180"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("n=7e2", "n is “7e2”, but must be a whole number from 64 to 250,000"),
        ("n=٧٠٠", "n is “٧٠٠”"),
        ("n=1,000", "n is “1,000”"),
        ("n=7 00", "n is “7 00”"),
        ("r=-1", "r is “-1”"),
        ("d=0.18", "d is “0.18”"),
        ("d=180.", "d is “180.”"),
        ("b=900-100", "b is “900-100”"),
        ("s=83", "s is “83”"),
        ("n=100&n=200", "n is given twice, as “100” and “200”"),
        ("g=20", "g is “20”"),
        ("g=20x20&n=100", "g is “20x20” and n is “100”"),
        ("g=20x20&b=375-375", "b and s come as a pair"),
        ("rule=B3/S23&s=1-2", "rule is “B3/S23” and s is “1-2”"),
        ("rule=B3/S23,B3/S23", "one rule, or three"),
        ("rule=B7/S23", "above 6"),
        ("rule=B3/S23&t=4,13", "t is “4,13”"),
        (f"g=9x9&{LAYERS}&rings=1,2", "t is missing"),
        (f"g=9x9&{LAYERS}&rings=2,1&t=4,4", "rings is “2,1”"),
        ("start=spiral", "start is “spiral”"),
        ("start=glider", "needs a grid"),
        ("g=plane&start=soup", "no soup can fill the plane"),
        ("g=plane&start=three", "the plane has none"),
        ("g=9x20&start=patch:10", "at least 10 × 10"),
        ("n=80&start=patch:9", "at least 81 cells"),
        ("start=patch:0", "from 1 to 4,096"),
        ("g=globe", "a space such as 160x160"),
        ("g=20x20&start=gosper-gun", "at least 36 × 9"),
        ("start=empty&i=a", "that start has no seed"),
        ("start=three&d=5", "that start has no density"),
        ("i=%E9%9B", "may be cut short"),
        ("i=\ud83d", "half of a character"),
        ("flip=eJxj", "may be cut short"),
        ("n=%1B[2J", "n is “\ufffd[2J”"),
        ("hello", "is not a link"),
        ("", "is not a link"),
        ("?", "is not a link"),
        (PAGE, "is not a link"),
        (f"{PAGE}#start", "is not a link"),
        ("utm_source=a", "is not a link"),
        ("https://example.org/wiki/Toad", "is not a link"),
        ("'m=tessera", "put a link in double quotes"),
        ("'m=tessera&n=100", "stray mark beside the key m"),
        ("n=100&N=200", "n is given twice"),
        ("g=64x64&strat=glider", "“strat” is no key. Write start"),
        ("g=64x64&rules=B36/S23", "Write rule"),
        ("g=64x64&rul=B36/S23", "Write rule"),
        ("g=64x64&ryle=B36/S23", "Write rule"),
        ("g=64x64&urle=B36/S23", "Write rule"),
        ("g=64x64&Flips=a", "Write flip"),
        (f"{PAGE}?m%3Dorchid%26n%3D300", "escaped twice"),
    ],
)
def test_a_faulty_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(MeshlifeError, match=re.escape(cause)):
        Universe.from_link(link)


def test_any_universe_survives_a_library_that_reorders_and_escapes_its_link():
    rng = random.Random(1)
    for number in range(1000, 1600):
        universe = sample_universe(number)
        fields = parse_qsl(universe.link, strict_parsing=True)
        rng.shuffle(fields)
        assert Universe.from_link(f"{PAGE}?{urlencode(fields)}") == universe


@pytest.mark.parametrize("link", ["n=67", "g=13x9", "g=hex:30x30&start=three", "g=20x20&start=acorn"])
@pytest.mark.parametrize("share", [0, 0.02, 0.5, 1])
def test_painted_cells_travel_in_the_link(link, share):
    universe = Universe.from_link(link)
    cells = Run(universe).cells ^ (np.random.default_rng(1).random(universe.space.shape) < share)
    assert (Run(Universe.from_link(universe.with_cells(cells).link)).cells == cells).all()


def test_a_drawing_that_is_cut_short_anywhere_is_refused():
    link = Universe.from_link("g=20x20&start=empty").with_cells(np.eye(20)).link
    for end in range(link.index("flip=") + 6, len(link)):
        with pytest.raises(MeshlifeError, match="cut short"):
            Universe.from_link(link[:end])


def test_a_drawing_is_refused_on_a_smaller_space():
    link = Universe.from_link("g=20x20&start=empty").with_cells(np.eye(20)).link
    with pytest.raises(MeshlifeError, match="beyond the 399"):
        Universe.from_link(link.replace("20x20", "19x21"))


def test_a_universe_that_no_link_could_name_cannot_be_made():
    with pytest.raises(MeshlifeError, match="No link could name"):
        Universe(Voronoi(), Law((Rule(((1, 2), (500, 600)), ()),)))
    with pytest.raises(MeshlifeError, match=r"shape \(4, 3\)"):
        Universe(Grid(4, 3), Law.parse("B3/S23", 8)).with_cells(np.ones((4, 3)))


@pytest.mark.parametrize("space", ["g=13x9", "n=67", "g=plane", "g=hex:plane"])
@pytest.mark.parametrize("states", [2, 3, 6, 256])
@pytest.mark.parametrize("start", ["empty", "patch:7"])
def test_painted_states_travel_in_the_link(space, states, start):
    universe = Universe.from_link(f"{space}&rule=B2/S/C{states}&start={start}")
    run, rng = Run(universe), np.random.default_rng(states)
    lattice = universe.space.lattice
    cells = lattice.cells_in(Box(-70, -1, 140, 2)).ravel()[::5] if "plane" in space else np.arange(3, 30)
    wanted = run.field.with_values(cells, rng.integers(0, states, len(cells)).astype(np.uint8))
    assert Run(Universe.from_link(universe.with_field(wanted).link)).field == wanted


def test_a_drawing_on_the_plane_keeps_its_place_however_far_apart_its_cells_are():
    plane, corners = (
        Universe.from_link("g=plane"),
        [[-33_000_000, -5], [0, 0], [7, 0], [33_000_000, 33_000_000]],
    )
    field = plane.space.field_of(plane.space.lattice.cells_at(*np.transpose(corners)), 1)
    link = plane.with_field(field).link
    assert len(link) < 150
    assert Run(Universe.from_link(link)).coordinates.tolist() == corners


def test_a_drawing_is_refused_where_its_states_or_its_surface_are_missing():
    for space in ("g=9x9", "g=plane"):
        link = Universe.from_link(f"{space}&rule=B2/S/C9").with_cells(np.eye(9) * 8).link
        with pytest.raises(MeshlifeError, match="paints state 8, but the last state of this law is 7"):
            Universe.from_link(link.replace("C9", "C8"))
    with pytest.raises(MeshlifeError, match="not a drawing on the plane"):
        Universe.from_link(Universe.from_link("g=9x9").with_cells(np.eye(9)).link.replace("9x9", "plane"))


def test_a_patch_is_the_same_on_every_grid_and_lies_in_the_middle_of_a_mesh():
    plane = Run(Universe.from_link("g=plane&i=a&d=400"))
    expected = [[k % 16 - 8, k // 16 - 8] for k in range(256) if oracles.draw("soup:a", k) < 0.4 * 2**32]
    assert plane.coordinates.tolist() == expected
    assert (
        Run(Universe.from_link("g=41x30&start=patch:16&i=a&d=400")).coordinates - (20, 15)
    ).tolist() == expected
    mesh = Run(Universe.from_link("n=700&start=patch:16&i=a&d=400"))
    outwards = np.argsort(np.hypot(*(mesh.universe.space.centres() - 0.5).T))
    assert np.flatnonzero(mesh.cells[outwards]).tolist() == [x + 8 + 16 * (y + 8) for x, y in expected]


def test_the_damage_view_names_its_cell():
    permalink = Permalink.of("g=9x9" + page_keys(7, "damage", Damage(80, 3)))
    assert (permalink.generation, permalink.view, permalink.damage) == (7, "damage", (80, 3))
    assert Permalink.of("g=9x9&view=damage").damage is None
    with pytest.raises(MeshlifeError, match="a cell of this space"):
        Permalink.of("g=9x9&view=damage:81@3")


def test_an_author_may_paste_an_address_with_a_place_before_its_keys():
    assert Permalink.of(f"{PAGE}#anatomy&{LINK}", strict=True).query == LINK
    with pytest.raises(MeshlifeError, match="colour"):
        Permalink.of(f"{PAGE}#anatomy&{LINK}&colour", strict=True)


def test_with_starts_gives_what_the_constructor_gives_and_checks_each_start():
    universe = Universe.from_link("g=plane&rule=B2/S/C3")
    starts = [Start("a", 300), Start("b", kind="glider"), Start("c", kind="patch:4", spark=2)]
    assert universe.with_starts(starts) == [Universe(universe.space, universe.law, each) for each in starts]
    with pytest.raises(MeshlifeError, match="must be a Start"):
        universe.with_starts(["q0"])
    with pytest.raises(MeshlifeError, match="state 3"):
        universe.with_starts([Start(spark=3)])


@pytest.mark.parametrize("title", ["Cats & dogs", "10%ad valorem", "A space is %20"])
def test_a_law_in_plain_text_keeps_every_mark_in_a_permalinks_query(title):
    text = f"# {title}\nstates: dry, wet\ndry -> wet if wet + 1 > 2"
    permalink = Permalink.of(urlencode({"g": "9x9", "rule": text, "look": "map"}))
    assert permalink.universe.law.text == text
    assert Permalink.of(permalink.query) == permalink
    # A browser ends a query at #, and drops its line breaks. The standard library does the same.
    assert parse_qs(urlsplit(f"index.html?{permalink.query}").query)["rule"] == [text]
