"""Sweeps of the plane, of spaces with a rim and of one's own, through to `pick`."""

import gc
import json
from pathlib import Path

import pyarrow.parquet
import pytest

from meshlife import Universe, measure

STORED = Path(__file__).parents[1] / "host/version_2"
SWEEP = "gens = 40\nsoups = 3\ndensities = [60, 300]\n[spaces]\n{}\n[laws]\nrules = 'B3/S23'\n"
FORMATS = pytest.mark.parametrize("out", ["a.csv", "a.parquet"])


def swept(meshlife, spaces, out, jobs=1):
    Path("a.toml").write_text(SWEEP.format(spaces))
    assert meshlife("sweep", "a.toml", "--jobs", jobs, "--out", out).status == 0


def picks_what_verifies(meshlife, results):
    gc.collect()  # so that no space is at hand but those that the results carry
    return meshlife("pick", results, "--out", "a.json").status == meshlife("verify", "a.json").status == 0


@FORMATS
def test_the_plane_is_swept_without_shares(meshlife, out, rows_of):
    swept(meshlife, "grids = ['plane', '8x8']", out)
    if out == "a.csv":
        rows = rows_of(out)
        assert [row["score"] == row["population"] == "" for row in rows] == [True] * 6 + [False] * 6
        assert "reached_rim" not in rows[0]
    assert picks_what_verifies(meshlife, out)


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_rim_has_a_column_where_a_space_has_one(meshlife, jobs):
    swept(meshlife, "grids = ['cairo:4x4', 'rhombs:64']", "a.parquet", jobs)
    rows = pyarrow.parquet.read_table("a.parquet").to_pylist()
    found = [row["reached_rim"] for row in rows]
    assert found == [measure(Universe.from_link(row["link"]), 40).reached_rim for row in rows]
    assert {None, True} <= set(found)


@FORMATS
def test_results_carry_ones_own_spaces(meshlife, out):
    Path("graph.txt").write_text(
        "".join(f"{one} {(one + step) % 23}\n" for one in range(23) for step in (1, 2, 5))
    )
    swept(meshlife, "files = 'graph.txt'", out, jobs=2)
    Path("graph.txt").unlink()
    assert picks_what_verifies(meshlife, out)
    assert len(json.loads(Path("a.json").read_text())["spaces"]) == 1


@pytest.mark.parametrize("name", ["results.csv", "results.parquet"])
def test_stored_results_with_their_own_space_are_picked_from(meshlife, name):
    assert picks_what_verifies(meshlife, STORED / name)
