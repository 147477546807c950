import csv
import gzip
from itertools import islice
from pathlib import Path

import pytest


def test_the_standard_sweep_of_one_mesh_gives_its_known_rows(meshlife, spawn, rows_of):
    out, err = spawn("sweep", "--meshes", "orchid", "--out", "a.csv").communicate()
    assert (out.split()[:2], err) == (["7,920", "trajectories"], "")
    with gzip.open(Path(__file__).parents[1] / "conformance/sweep.csv.gz", "rt") as file:
        for row, known in zip(rows_of("a.csv"), islice(csv.DictReader(file), 7920), strict=True):
            assert row["link"] == "m={mesh}&n=700&r=12&b={b}&s={s}&i={soup}&d={density}".format(**known)
            assert all(row[column] == known[column] for column in ("kind", "period", "transient"))
            assert float(row["score"]) == pytest.approx(float(known["score"]), abs=1e-9)

    meshlife("pick", "a.csv", "--count", 1, "--out", "a.json")
    assert '"period": 504' in Path("a.json").read_text("utf-8")


def test_options_change_the_standard_sweep(meshlife, rows_of):
    changes = ("--meshes", "a, b", "--sites", 64, "--relax", 1, "--gens", 9, "--soups", 1)
    meshlife("sweep", *changes, "--jobs", "1", "--out", "a.csv")
    rows = rows_of("a.csv")
    assert len(rows) == 2 * 198 * 5
    assert {(row["space"], row["gens"]) for row in rows} == {("m=a&n=64&r=1", "9"), ("m=b&n=64&r=1", "9")}


def test_a_dry_run_counts_and_writes_nothing(meshlife):
    assert meshlife("sweep", "--soups", 1000, "--dry-run", "--out", "a.csv").out.startswith("2,970,000 ")
    assert not list(Path().iterdir())
