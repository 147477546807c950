import csv
import gzip
from collections import Counter

import numpy as np
import pytest

import oracles
from meshlife import Run, Sweep, Universe, identify, measure
from meshlife.base import streams
from oracles import field_digest, known_answers

MEASURES = ("kind", "period", "transient", "score", "activity", "population")


def cases(name):
    return pytest.mark.parametrize("case", known_answers(name))


@cases("prng")
def test_streams_match(case):
    assert streams.name_hash(case["text"]) == case["hash"]
    assert streams.draws(case["text"], len(case["first"])).tolist() == case["first"]


@cases("meshes")
def test_meshes_match(case):
    mesh = Universe.from_link(case["link"]).space.mesh
    neighbours = [sorted(row.tolist()) for row in np.split(mesh.neighbours, mesh.starts[1:-1])]
    assert oracles.digest(";".join(",".join(map(str, row)) for row in neighbours)) == case["adjacency"]
    assert Counter(map(str, mesh.degrees.tolist())) == case["degrees"]
    assert mesh.sites[0].tolist() == pytest.approx(case["site0"], abs=1e-9)
    assert [mesh.energy[0], mesh.energy[-1]] == pytest.approx(
        [case["energy_first"], case["energy_last"]], rel=1e-9
    )


@pytest.mark.parametrize("case", known_answers("trajectories") + known_answers("specimens"))
def test_trajectories_match(case):
    universe = Universe.from_link(case["link"])
    assert universe.link == case["link"]
    assert field_digest(Run(universe).cells) == case["live_at_0"]
    assert field_digest(Run(universe).step(50).cells) == case["live_at_50"]
    expected = {key: case[key] for key in MEASURES}
    found = measure(universe, case["gens"]).as_dict()
    del found["ash"]  # which the known answers do not have
    assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", [case for case in known_answers("specimens") if "cell_periods" in case])
def test_cell_periods_match(case):
    counts = identify(Universe.from_link(case["link"]), case["gens"]).period_counts
    assert {str(period): cells for period, cells in counts.items()} == case["cell_periods"]


@cases("layers")
def test_layered_laws_match(case):
    run, uses = Run(Universe.from_link(case["link"])), Counter()
    for _ in range(case["gens"]):
        uses.update(run.levels.ravel().tolist())
        run.step()
    assert (run.population, field_digest(run.cells)) == (case["count"], case["live"])
    assert [uses[level + 1] for level in range(len(run.universe.law.rules))] == case["level_uses"]


def test_every_row_of_the_standard_sweep_matches():
    with gzip.open(oracles.CONFORMANCE / "sweep.csv.gz", "rt") as file:
        expected = list(csv.DictReader(file))
    rows = list(Sweep.standard())
    assert len(rows) == len(expected) == 23_760
    for (universe, found), row in zip(rows, expected, strict=True):
        assert universe.link == "m={mesh}&n=700&r=12&b={b}&s={s}&i={soup}&d={density}".format(**row)
        period, transient = (int(row[key]) if row[key] else None for key in ("period", "transient"))
        assert (found.kind, found.period, found.transient) == (row["kind"], period, transient), universe.link
        assert abs(found.score - float(row["score"])) <= 1e-9, universe.link
    assert sum(row.measurement.score > 0 for row in rows) == 6_098
    assert sum(row.measurement.generations for row in rows) == 5_016_657
