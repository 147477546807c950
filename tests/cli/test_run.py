from pathlib import Path

import pytest

from meshlife import Specimen, write_collection
from oracles import digest, known_answers

BLINKER = "x = 3, y = 1, rule = B3/S23:T5,5\n3o!"


def live_digest(live):
    return digest(",".join(map(str, live)))


def test_run_gives_the_known_cells(meshlife):
    storm, layers = known_answers("specimens")[0], known_answers("layers")[0]
    mesh = meshlife("run", storm["link"], "--gens", 50, "--json").json
    assert (set(mesh), live_digest(mesh["live"])) == ({"generation", "live"}, storm["live_at_50"])
    grid = meshlife("run", layers["link"], "--gens", layers["gens"], "--json").json
    assert (grid["width"], grid["height"], live_digest(grid["live"])) == (160, 160, layers["live"])


def test_a_links_generation_counts_unless_gens_is_given(meshlife):
    def state(*arguments):
        return meshlife("run", *arguments, "--json").json

    assert state("g=9x9&at=7") == state("g=9x9", "--gens", 7)
    assert state("g=9x9&at=7", "--gens", 0) == state("g=9x9")


@pytest.mark.parametrize("preface", [b"", b"\xef\xbb\xbf", "#O André\r\n".encode("latin-1")])
def test_a_pattern_runs_on_its_own_torus_however_it_was_saved(meshlife, preface):
    Path("a.rle").write_bytes(preface + BLINKER.encode())
    assert meshlife("run", "--pattern", "a.rle", "--gens", 1, "--json").json["live"] == [7, 12, 17]


def test_a_link_gives_a_pattern_its_space_and_law(meshlife):
    Path("a.rle").write_text(BLINKER)
    assert meshlife("run", "g=7x7&rule=B/S2", "--pattern", "a.rle", "--gens", 1, "--json").json["live"] == [
        24
    ]


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "A.RLE"])
def test_a_saved_pattern_goes_on_as_the_run_would_have(meshlife, name):
    link = "g=21x16&rule=B36/S23&d=400"
    meshlife("run", link, "--gens", 5, "--out", name)
    resumed = meshlife("run", "--pattern", name, "--gens", 5, "--json").json["live"]
    assert resumed
    assert resumed == meshlife("run", link, "--gens", 10, "--json").json["live"]


def test_a_collection_serves_as_a_pattern(meshlife):
    first, second = Specimen("one", "g=9x9&at=3"), Specimen("two", "n=64&d=500")
    Path("one.json").write_text(write_collection([first]))
    Path("two.json").write_text(write_collection([first, second]))
    assert meshlife("run", "--pattern", "one.json", "--json") == meshlife("run", first.link, "--json")
    assert meshlife("run", "--pattern", "two.json", "--specimen", "two") == meshlife("run", second.link)
    assert "“one”, “two”" in meshlife("run", "--pattern", "two.json").refusal
    assert "LINK" in meshlife("run", "g=9x9", "--pattern", "one.json").refusal


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.svg", "a.rle"])
def test_a_full_disk_leaves_the_old_file_and_no_draft(spawn, disk_of, name):
    Path(name).write_text("old")
    process = spawn(
        "run", "g=64x64&d=400", "--gens", 2, "--out", name, "--overwrite", preexec_fn=disk_of(200)
    )
    assert f"{name} was not written" in process.communicate()[1]
    assert process.returncode == 2
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "old"}


@pytest.mark.parametrize("out", ["mine.rle", "link.rle"])
def test_the_pattern_file_is_replaced_only_when_asked(meshlife, out):
    Path("mine.rle").write_text(BLINKER)
    Path("link.rle").symlink_to("mine.rle")
    command = ("run", "--pattern", "mine.rle", "--gens", 1, "--out", out)
    assert "is the file that --pattern reads" in meshlife(*command).refusal
    assert Path("mine.rle").read_text() == BLINKER
    meshlife(*command, "--overwrite")
    assert meshlife("run", "--pattern", "mine.rle", "--json").json["live"] == [7, 12, 17]


@pytest.mark.parametrize("out", [(), ("--out", "a.png"), ("--out", "a.gif")])
def test_on_the_plane_the_json_covers_the_box_round_the_pattern(meshlife, out):
    start = meshlife("run", "g=plane&start=glider", "--json").json
    later = meshlife("run", "g=plane&start=glider", "--gens", 40, "--json", *out).json
    assert (later["generation"], later["width"], later["height"], later["live"]) == (40, 3, 3, start["live"])
    assert [abs(later[key] - start[key]) for key in ("left", "top")] == [10, 10]


def test_dying_cells_are_not_counted_as_alive(meshlife):
    # Under B/S nothing survives, so a generation later every cell is dying or dead.
    assert meshlife("run", "g=8x8&rule=B/S/C3&d=500", "--gens", 1, "--json").json["live"] == []
