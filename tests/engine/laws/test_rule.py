import random
from fractions import Fraction
from math import floor

import pytest

from meshlife import Law, MeshlifeError, Rule
from meshlife.laws.rule import band_of_count
from samples import random_counts


@pytest.mark.parametrize("sides", [6, 8])
def test_a_count_stands_for_half_a_neighbour_to_either_side(sides):
    for count in range(sides + 1):
        ends = (floor(Fraction(2 * count + half, 2 * sides) * 1000 + Fraction(1, 2)) for half in (-1, 1))
        assert band_of_count(count, sides) == tuple(min(max(end, 0), 1000) for end in ends)


def test_neighbouring_counts_make_one_band():
    assert Rule.parse("B345/S1234", 6) == Rule(((417, 917),), ((83, 750),))


def test_a_band_includes_a_share_that_falls_on_its_edge():
    assert Rule(((250, 750),), ((251, 749),)).counts(4) == ((1, 2, 3), (2,))


@pytest.mark.parametrize("text", ["B3/S23", "b3s23", "S23/B3", "23/3", " B3 / S32 ", "B33/S23", "B3_S23"])
def test_every_spelling_of_life_is_one_rule(text):
    assert Rule.parse(text, 8).counts(8) == ((3,), (2, 3))


@pytest.mark.parametrize("sides", [6, 8])
def test_any_rule_survives_each_spelling(sides):
    rng = random.Random(sides)
    for _ in range(300):
        rule = random_counts(rng, sides)
        birth, survival = rule.notation(sides).split("/")
        for text in (f"{birth}/{survival}", f"{survival}{birth}".lower(), f"{survival[1:]}/{birth[1:]}"):
            assert Rule.parse(text, sides) == rule


@pytest.mark.parametrize("text", ["", "3", "323", "B3/23", "B3/S23/R2/C4", "B2a/S12", "B٣/S23", "B3/B23"])
def test_other_text_is_not_a_rule(text):
    with pytest.raises(MeshlifeError, match="is not a rule"):
        Rule.parse(text, 8)


def test_a_count_above_the_usual_sides_is_refused():
    with pytest.raises(MeshlifeError, match="counts 7 neighbours, which is above 6"):
        Rule.parse("B37/S23", 6)


@pytest.mark.parametrize(
    ("rules", "rings", "thresholds", "cause"),
    [
        ("B3/S23,B3/S23", (1,), (4,), "three rules"),
        ("B3/S23", (1, 2), (4, 13), "three rules"),
        ("B3/S,B3/S,B3/S", (2, 2), (4, 13), "must be the smaller"),
        ("B3/S,B3/S,B3/S", (1, 2), (4,), "2 radii but 1 thresholds"),
    ],
)
def test_a_law_has_one_level_or_three(rules, rings, thresholds, cause):
    with pytest.raises(MeshlifeError, match=cause):
        Law.parse(rules, 8, rings, thresholds)
