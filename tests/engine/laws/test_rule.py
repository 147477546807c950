import random
import re
from fractions import Fraction
from math import floor

import numpy as np
import pytest

from meshlife import Grid, Law, MeshlifeError, PeriodicTiling, Rule, Universe, Voronoi
from meshlife.laws.rule import band_of_count
from samples import random_counts, random_wider_law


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


@pytest.mark.parametrize(
    "text", ["", "3", "323", "B3/23", "B3/S23/R2/C4", "B2a/S12", "B3/S2c4", "B٣/S23", "B3/B23"]
)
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


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("B2", "B2/S"),
        ("s23", "B/S23"),
        ("345/2/4", "B2/S345/C4"),
        ("b2s345/c4", "B2/S345/C4"),
        ("B2/S/3", "B2/S/C3"),
        ("B3/S23/C2/R1", "B3/S23"),
        ("B3-3/S2.3", "B3/S23"),
        ("B10-10/S12.3.10-11/R2", "B10-10/S3.10-12/R2"),
        ("B10/S/R2", "B01/S/R2"),
        ("R5,C0,M1,S34..58,B34..45,NM", "B34-45/S33-57/R5"),
        ("R2,C3,M0,S0..24,B7..8,NM", "B78/S0-24/C3/R2"),
        ("R1,C0,M1,S0..9,B3..9,NM", "B345678/S012345678"),
    ],
)
def test_a_rule_prints_in_one_way(typed, written):
    assert str(Law.parse(typed)) == str(Law.parse(typed, 8)) == written


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("m=quill", "B345/S1234"),
        ("b=400-900", "b=400-900 s=83-750"),
        ("rule=B3/S237/exact", "B3/S237/exact"),
        ("g=9x9&rule=B3/S23/exact", "B3/S23"),
        ("g=9x9:edges&rule=R2,C0,M0,S2..4,B3..3,NN", "B3/S234/R2"),
        ("g=9x9&rule=B3/S,B4/S,B5/S&rings=1,2&t=4,13", "B3/S,B4/S,B5/S rings=1,2 t=4,13"),
    ],
)
def test_a_universes_law_has_one_name(link, name):
    assert str(Universe.from_link(link).law) == name


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("rule=B3/S23/C1", "from 2 to 256"),
        ("rule=B3/S23/C257", "from 2 to 256"),
        ("g=99x99&rule=B3/S23/R11", "from 1 to 10"),
        ("rule=B3/S23/R6", "off a grid the limit is 5"),
        ("g=20x21&rule=B3/S23/R10", "at least 21"),
        ("rule=B19-19/S/R2", "above 18"),
        ("g=9x9&rule=B9/S/exact", "above 8"),
        ("rule=B5-3/S", "rising ranges"),
        ("rule=B3./S", "rising ranges"),
        ("g=9x9&rule=R2,C0,M0,S2..4,B3..3,NN", "add :edges"),
        ("g=9x9&rule=B2/S34H", "put hex:"),
        ("g=9x9&rule=B3/S23:T9,9", "In a link that is g"),
        ("g=9x9&rule=R2,C2,S2-4,B3,NC", "Larger than Life in another form"),
        ("g=9x9&rule=R2,C2,S4-2,B3", "rising ranges"),
        ("g=9x9:edges&rule=R2,C0,M0,S2..4,B3..3,NM", "NM needs more than four"),
        ("rule=B3/S/C3,B4/S,B5/S&rings=1,2&t=1,7", "two states and radius 1"),
        ("rule=B3/S,B4/S,B5/S/exact&rings=1,2&t=1,7", "all end in /exact or none"),
    ],
)
def test_a_wider_rule_that_cannot_be_is_refused_with_its_cause(link, cause):
    with pytest.raises(MeshlifeError, match=re.escape(cause)):
        Universe.from_link(link)


def test_exact_counts_let_a_five_sided_cell_be_born_under_life():
    shares, exact = (Universe.from_link(f"rule=B3/S23{ending}").law.rules[0] for ending in ("", "/exact"))
    assert (shares.counts(5)[0], exact.counts(5)[0]) == ((), (3,))
    assert Universe(Voronoi(), Law.parse("B3/S23")).law.rules == (exact,)


def test_shares_keep_every_count_apart_at_the_widest_radius():
    for count in range(441):
        assert Rule.parse(f"B{count}-{count}/S/R10", 8).counts(440) == ((count,), ())


@pytest.mark.parametrize("space", [Grid(30, 30), Grid(30, 30, edges_only=True), Voronoi()], ids=repr)
@pytest.mark.parametrize("kind", [{}, {"states": 9, "radius": 3}, {"radii": (1, 3)}], ids=str)
def test_each_control_gives_back_what_is_typed_and_a_law_that_a_link_can_name(space, kind):
    rng, counting = random.Random(repr((space, kind))), space.counting
    law = random_wider_law(rng, space, **kind)
    for _ in range(40):
        control = rng.choice(law.controls(counting))
        assert space.adopt(law.adjusted(control.key, control.value, counting)) == law
        text = str(rng.randint(control.low, control.high))
        universe = Universe(space, law.adjusted(control.key, text, counting))
        law = universe.law
        assert {each.key: each.value for each in law.controls(counting)}[control.key] == text
        assert Universe.from_link(universe.link) == universe


def test_a_law_counted_on_other_sides_is_refused():
    with pytest.raises(MeshlifeError, match="B3/S23 was given in counts for 8 sides, but cells here have 6"):
        Universe(Grid(8, 8, True), Law.parse("B3/S23", 8))
    assert str(Universe(Grid(8, 8), Universe.from_link("m=quill").law).law) == "B4567/S123456"


@pytest.mark.parametrize("whole", [np.uint8, np.int64])
@pytest.mark.parametrize(
    "law_with",
    [
        lambda whole: Law([Rule([(300, 400)], [(200, 400)], states=whole(3), radius=whole(10))]),
        lambda whole: Law.parse("B3/S23", whole(8)),
    ],
    ids=["states and radius", "sides"],
)
def test_a_law_takes_numpys_integers_as_it_does_pythons(law_with, whole):
    given, usual = (Universe(Grid(30, 30), law_with(each)) for each in (whole, int))
    assert (given.link, given.law.text) == (usual.link, usual.law.text)


def test_a_gates_radius_in_a_small_integer_does_not_overflow():
    law = Law.parse("B3/S23,B2/S2,B4/S34", 12, np.array([2, 5], np.uint8), [5, 180])
    assert "&rings=2,5&t=5,180&" in Universe(PeriodicTiling("triangles"), law).link
