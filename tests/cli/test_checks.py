import json
from pathlib import Path

from meshlife import selftest


def collection(**entry):
    document = {"format": "meshlife-collection", "version": 1, "specimens": [entry]}
    Path("a.json").write_text(json.dumps(document))
    return "a.json"


def test_verify_says_which_number_differs(meshlife):
    outcome = meshlife(
        "verify", collection(name="glider", link="g=8x8&start=glider", gens=99, period=33, transient=0)
    )
    assert outcome.status == 1
    assert "glider: period is claimed to be 33, but is measured as 32" in outcome.out
    assert "transient" not in outcome.out


def test_verify_names_the_file_and_field_that_it_cannot_read(meshlife):
    refusal = meshlife("verify", collection(name="a", link="m=a", gens=9, perod=2)).refusal
    assert "a.json" in refusal
    assert "perod" in refusal


def test_verify_without_a_file_confirms_our_own_specimens(meshlife):
    outcome = meshlife("verify")
    assert outcome.status == 0
    assert "storm" in outcome.out


def test_selftest_prints_every_outcome_and_fails_if_one_does(meshlife, monkeypatch):
    outcomes = [selftest.CheckOutcome("Meshes", "areas", True, "1"), None]
    monkeypatch.setattr(selftest, "selftest", lambda specimens: iter(outcomes))
    assert meshlife("selftest").status == 0
    outcomes.append(selftest.CheckOutcome("Links", "round trip", False, "it differs"))
    outcome = meshlife("selftest")
    assert outcome.status == 1
    assert "FAILED  Links: round trip: it differs" in outcome.out
    assert "1 of 2 checks passed" in outcome.out
