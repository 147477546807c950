import pytest

from meshlife import Hunt, Universe

LINK = "n=100&r=2"


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ("", {}),
        ("--no-bar --tries 20 --gens 50", {"bar": None, "tries": 20, "gens": 50}),
        ("--on period --bar 4 --roll-rule", {"on": "period", "bar": 4, "roll_rule": True}),
        ("--on transient --roll-density", {"on": "transient", "bar": None, "roll_density": True}),
    ],
)
def test_the_options_are_the_fields_of_a_hunt(meshlife, options, fields):
    expected = Hunt(Universe.from_link(LINK), **fields).run()
    result = meshlife("hunt", LINK, *options.split(), "--json").json
    assert [each["link"] for each in result["tries"]] == [each.universe.link for each in expected.tries]
    assert (result["winner"]["try"], result["cleared"]) == (expected.winner.number, expected.cleared)


def test_every_try_is_printed_and_the_last_line_is_the_winners_link(meshlife):
    _, *tries, _, verdict, link = meshlife("hunt", LINK, "--bar", 2, "--tries", 70).out.splitlines()
    assert [int(line.split()[0]) for line in tries] == list(range(70))
    assert verdict.startswith("Nothing cleared the bar. The best of 70 is try")
    assert link == Hunt(Universe.from_link(LINK), None, tries=70).run().winner.universe.link


def test_without_a_winner_no_link_is_printed(meshlife):
    command = ("hunt", "m=quill", "--on", "period", "--gens", 5, "--tries", 3)
    assert meshlife(*command).out.splitlines()[-1].startswith("No try settled within 5 generations")
    assert meshlife(*command, "--json").json["winner"] is None


def test_on_the_plane_the_longest_transient_wins(meshlife):
    out = meshlife("hunt", "g=plane&start=patch:4&d=500", "--tries", 3, "--gens", 300).out
    assert "with transient" in out
    assert out.splitlines()[1].split()[4] == "-"
