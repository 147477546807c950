"""`--states`, and cells as GeoJSON and CSV."""

import json
from pathlib import Path

import pytest

TOWNS = "name,lon,lat,state,health\nA,0,50,WA,ill\nB,1,50,WA,well\nC,2,50.1,OR,well\nD,3,50,OR,immune\n"
LAW = ("--law", "illness.law")


@pytest.fixture(autouse=True)
def files(in_an_empty_folder):
    Path("towns.csv").write_text(TOWNS)
    Path("illness.law").write_text("states: well, ill for 1, immune\nwell -> ill if ill > 0")


def test_a_column_gives_the_start_and_the_cells_are_written_beside_their_data(meshlife, rows_of):
    start = "--space", "towns.csv", *LAW, "--states", "health"
    assert meshlife("run", *start, "--gens", 1, "--out", "a.csv", "--counts", "b.csv").status == 0
    assert [(row["name"], row["original_state"], row["state"]) for row in rows_of("a.csv")] == [
        ("A", "WA", "immune"),
        ("B", "WA", "ill"),
        ("C", "OR", "well"),
        ("D", "OR", "immune"),
    ]
    assert [row["well"] for row in rows_of("b.csv")] == ["2", "1"]
    link = meshlife("link", *start).out.strip()
    assert meshlife("run", link, "--space", "towns.csv", "--json").json["occupied_states"] == [1, 2]


@pytest.mark.parametrize("out", ["a.csv", "a.geojson"])
@pytest.mark.parametrize("start", [("g=hex:9x9", *LAW), ("--space", "towns.csv", *LAW, "--states", "health")])
def test_a_run_goes_on_from_its_file(meshlife, start, out):
    meshlife("run", *start, "--gens", 1, "--out", out)
    later, whole = (
        meshlife("run", "--pattern", out, "--gens", 1, "--json"),
        meshlife("run", *start, "--gens", 2, "--json"),
    )
    assert later.json | {"generation": 2} == whole.json


def test_a_written_file_is_a_space_with_its_properties_and_a_link_changes_only_what_it_names(meshlife):
    meshlife("run", "--space", "towns.csv", *LAW, "--states", "health", "--out", "a.geojson")
    assert meshlife("link", "--space", "a.geojson", *LAW, "--states", "state").out == (
        meshlife("link", "--pattern", "a.geojson").out
    )
    meshlife("run", "--pattern", "a.geojson", "--gens", 1, "--out", "b.geojson")
    properties = json.loads(Path("b.geojson").read_text())["features"][1]["properties"]
    assert properties == {"name": "B", "lon": 1, "lat": 50, "original_state": "WA", "health": "well"} | {
        "cell": 1,
        "state": "ill",
    }
    meshlife("run", "g=5x5&start=block", "--out", "c.csv")
    assert meshlife("link", "rule=B2/S", "--pattern", "c.csv").out.startswith(
        "g=5x5&rule=B2/S&start=empty&flip="
    )


def test_a_table_of_nodes_gives_the_states_of_a_network(meshlife, rows_of):
    Path("edges.csv").write_text("source,target\nA,B\nB,C\nC,D\n")
    network = "--space", "edges.csv", *LAW, "--states", "health"
    assert "as --pattern" in meshlife("run", *network).refusal
    assert meshlife("run", *network, "--pattern", "towns.csv", "--gens", 1, "--out", "a.csv").status == 0
    assert [row["state"] for row in rows_of("a.csv")] == ["immune", "ill", "well", "immune"]


def test_what_cannot_be_done_is_refused_with_its_cause(meshlife):
    towns = "run", "--space", "towns.csv", *LAW
    assert "towns.csv: Line 2 (“A”) has “WA” under “state”" in meshlife(*towns, "--states", "state").refusal
    assert "a file each" in meshlife(*towns, "--out", "a.csv", "--counts", "a.csv").refusal
    assert "Choose another --counts" in meshlife(*towns, "--counts", "towns.csv").refusal
    assert "limited to 262,144" in meshlife("run", "g=513x512", "--gens", 10**9, "--out", "a.geojson").refusal
    assert Path("towns.csv").read_text() == TOWNS


def test_gephis_table_of_nodes_is_matched_by_id_though_it_has_labels(meshlife):
    Path("edges.csv").write_text("Source,Target\nA,B\nB,C\n")
    Path("nodes.csv").write_text("Id,Label,health\nC,Cy,ill\nA,Ann,well\nB,Bo,well\n")
    command = "run", "--space", "edges.csv", "--pattern", "nodes.csv", *LAW, "--states", "health", "--json"
    assert meshlife(*command).json["occupied"] == [2]
    Path("nodes.csv").write_text("Id,Label,health\nC,Cy,ill\nA,Ann,well\nb,Bo,well\n")
    assert "Line 4 has “b” under “Id”" in meshlife(*command).refusal


def test_data_given_as_a_pattern_is_refused_with_the_option_that_reads_it(meshlife):
    Path("map.geojson").write_text('{"type": "FeatureCollection", "features": []}')
    for name in ("towns.csv", "map.geojson"):
        assert "add --states NAME" in meshlife("run", "--pattern", name).refusal
    assert "give it as --space" in meshlife("run", "--pattern", "towns.csv", "--states", "health").refusal


def test_no_counts_are_written_if_the_cells_cannot_be(meshlife):
    assert "rows and columns" in meshlife("run", "g=hat:99", "--counts", "a.csv", "--out", "a.rle").refusal
    assert not Path("a.csv").exists()


@pytest.mark.parametrize("out", ["a.csv", "a.geojson"])
def test_a_file_of_a_later_generation_under_chance_comes_with_a_warning(meshlife, out):
    link = "g=5x5&rule=states: dry, wet; dry -> wet if chance(0.1)"
    assert "another course" in meshlife("run", link, "--gens", 1, "--out", out).err
    assert not meshlife("run", link, "--out", out, "--overwrite").err


@pytest.mark.parametrize("rule", ["B3/S23", "states: dry, wet; dry -> wet if chance(0.1)"])
@pytest.mark.parametrize("link", [(), ("i=z&d=300",)])
def test_a_file_of_cells_gives_a_hunt_only_its_space_and_law(meshlife, rule, link):
    hunts = []
    for name in ("a.csv", "a.rle"):
        meshlife("run", f"g=9x9&rule={rule}", "--out", name)
        hunts.append(meshlife("hunt", *link, "--pattern", name, "--tries", 2, "--gens", 20, "--json"))
    assert [each.status for each in hunts] == [0, 0]
    assert hunts[0].json == hunts[1].json
