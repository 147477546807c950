import json
import random
from pathlib import Path

import pytest

from meshlife.host.findings import Finding, read_findings
from meshlife.host.picking import choose


@pytest.fixture
def results(unbroken):
    Path("a.csv").write_bytes(unbroken.csv)
    return Path("a.csv")


def cycle(link, period, score, activity=0.1):
    return Finding(link, "long cycle", period, 100, score, activity, 0.3, 600)


def test_the_longest_period_comes_first_however_dull_and_the_best_score_second():
    findings = [
        cycle("rival", 300, 0.5),
        cycle("longest", 301, 0),
        cycle("best", 12, 0.9),
        cycle("odd", 12, 0.8, 1),
    ]
    assert [finding.link for finding in choose(findings, 2)] == ["longest", "best"]


def test_an_unlike_trajectory_beats_a_near_twin_with_a_better_score():
    findings = [
        cycle("a", 400, 0.9),
        cycle("b", 20, 0.8),
        cycle("twin", 20, 0.7, 0.16),
        cycle("unlike", 20, 0.4, 0.6),
    ]
    assert choose(findings, 3)[2].link == "unlike"


def test_a_uniform_sweep_gives_fewer_than_were_asked_for():
    assert choose([cycle(f"m={seed}", 20, seed / 10) for seed in range(5)], 3) == [cycle("m=4", 20, 0.4)]


def test_the_choice_ignores_the_order_of_rows_and_a_spreadsheets_rounding(results):
    findings = list(read_findings(results))
    chosen = [finding.link for finding in choose(findings, 12)]
    random.Random(1).shuffle(findings)
    rounded = [
        each._replace(**{key: round(getattr(each, key), 9) for key in ("score", "activity", "population")})
        for each in findings
    ]
    assert len(set(chosen)) == 12
    assert [finding.link for finding in choose(rounded, 12)] == chosen


def test_a_picked_collection_verifies_and_is_the_same_from_either_format(
    meshlife, results, unbroken, rows_of
):
    Path("a.parquet").write_bytes(unbroken.parquet)
    meshlife("pick", results, "--out", "a.json")
    assert meshlife("pick", "a.parquet").out == Path("a.json").read_text("utf-8")
    assert meshlife("verify", "a.json").status == 0

    specimens = json.loads(Path("a.json").read_bytes())["specimens"]
    longest = max(int(row["period"] or 0) for row in rows_of(results))
    assert f"of period {longest}," in specimens[0]["description"]
    assert len({specimen["name"] for specimen in specimens}) == 12
    assert len({specimen["kind"] for specimen in specimens}) >= 3


def test_an_edited_collection_is_replaced_only_when_asked(meshlife, results):
    command = ("pick", results, "--count", 2, "--out", "a.json")
    assert [meshlife(*command).status for _ in range(2)] == [0, 0]
    Path("a.json").write_text("my notes")
    assert "--overwrite" in meshlife(*command).refusal
    assert Path("a.json").read_text() == "my notes"
    meshlife(*command, "--overwrite")
    assert len(json.loads(Path("a.json").read_bytes())["specimens"]) == 2


def test_a_row_that_its_link_contradicts_fails_the_pick(meshlife):
    Path("a.csv").write_text(f"{','.join(Finding._fields)}\ng=8x8&start=glider,long cycle,33,0,0,0.1,0.1,99")
    outcome = meshlife("pick", "a.csv", "--out", "a.json")
    assert (outcome.status, Path("a.json").exists()) == (1, False)
    assert "period 33, but measuring it gives 32" in outcome.err
