"""Identify's objects, the census and the cards, as the page calls for them."""

from collections import Counter

import numpy as np
import pytest
from bs4 import BeautifulSoup

from meshlife import MeshlifeError, Run, Universe
from meshlife.base.jobs import finish
from meshlife.formats.collection import read_collection
from meshlife.page.hunt_subject import hunt_subject
from meshlife.page.session import Session
from meshlife.searching.census import Census

R_PENTOMINO = "g=plane&start=r-pentomino"
BLOCK = "g=plane&start=block"


def words(html):
    return BeautifulSoup(html, "html.parser").p.text


def test_the_r_pentomino_has_settled_into_its_known_objects_where_they_are_said_to_be():
    found = finish(Session().identify(R_PENTOMINO, 2000))
    objects = found["objects"]
    assert {each["code"]: each["count"] for each in objects["sightings"]} == {
        **{"xs4_33": 8, "xq4_153": 6, "xp2_7": 4, "xs6_696": 4},
        **{"xs5_253": 1, "xs6_356": 1, "xs7_2596": 1},
    }
    assert np.bincount(objects["kinds"]).tolist() == [each["count"] for each in objects["sightings"]]
    assert objects["lengths"].tolist() == [objects["sightings"][kind]["cells"] for kind in objects["kinds"]]
    there, _ = Run(Universe.from_link(R_PENTOMINO)).step(objects["generation"]).field.occupied()
    assert sorted(objects["cells"].tolist()) == there.tolist()
    assert objects["period"] is None
    assert words(found["html"]) == (
        "Settled from generation 1,103, into objects whose common period is 4. "
        "It leaves 25 objects of 7 kinds, counting 6 escaping spaceships. "
        "Its ash is 116 living cells, on average over the cycle."
    )


@pytest.mark.parametrize(
    ("link", "horizon", "said"),
    [
        ("g=plane&start=gosper-gun", 600, "Grows by 5 cells every 30 generations. So it acts as a gun"),
        ("g=plane&start=gosper-gun", 600, "to generation 600."),
        (R_PENTOMINO, 500, "Unsettled after 500 generations."),
        ("g=plane&start=diehard", 500, "Extinct from generation 130."),
        ("g=8x8&start=empty", 5, "Extinct from generation 0."),
    ],
)
def test_what_leaves_no_objects_says_why(call, link, horizon, said):
    found = call("identify", link=link, horizon=horizon)
    assert said in words(found["html"]) and found["objects"] is None


def test_a_card_names_its_object_and_links_to_it_alone(call):
    sightings = call("identify", link="g=12x12&start=glider", horizon=100)["objects"]["sightings"]
    (card,) = (BeautifulSoup(html, "html.parser") for html in call("object_cards", sightings=sightings))
    assert [each.text for each in card.select("strong, code, p")[:3]] == [
        "Glider",
        "xq4_153",
        "5 cells · period 4 · c/4",
    ]
    assert card.img["style"] == "--frames:4"
    assert (
        Universe.from_link(card.a["href"]).first_field()
        == Universe.from_link("g=12x12&start=glider").first_field()
    )


@pytest.mark.parametrize(
    ("link", "patch", "gens", "failure"),
    [
        ("m=a&n=100&r=2&b=417-917&s=83-583&i=x", None, 12, "unsettled"),
        ("g=kites:300&i=x", 8, 200, "reached_rim"),
        ("g=plane&i=x", 5, 60, "unsettled"),
    ],
)
def test_the_updates_add_up_to_the_librarys_census(link, patch, gens, failure):
    census = Census(
        Universe.from_link(f"{link}&d=300" + (f"&start=patch:{patch}" if patch else "")), 700, gens
    )
    updates = [each for each in Session().census(link, 700, gens, 300, patch) if each and "soups" in each]
    fresh, counts, tally = {}, Counter(), census.run()
    for update in updates:
        assert update["more"].keys() <= fresh.keys()
        fresh |= {each["code"]: each for each in update["fresh"]}
        counts.update({**update["more"], **{each["code"]: each["count"] for each in update["fresh"]}})
    assert len(updates) > 3 and updates[-1]["soups"] == 700
    assert {code: (counts[code], each["soup"], each["alone"]) for code, each in fresh.items()} == {
        each["code"]: (each["count"], each["link"], each["alone"])
        for each in map(census.record, tally.objects)
    }
    lost = [soup["link"] for update in updates for soup in update["lost"] if soup["failure"] == failure]
    assert lost == [census.soup(number).link for run in tally.failures[failure] for number in run] != []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"soups": 100_001}, "In the page, soups"),
        ({"patch": 40}, "at least 40 × 40"),
        ({"density": 1001}, "density"),
    ],
)
def test_a_census_that_cannot_be_taken_says_why(call, change, said):
    with pytest.raises(MeshlifeError, match=said):
        call("census", **{"link": "g=9x9", "soups": 5, "gens": 9, "density": 300, "patch": None, **change})


def test_a_patch_is_offered_only_where_a_soup_needs_or_has_one():
    links = ["g=hat:1600", "g=hat:1600&start=patch:5", "g=plane&start=glider", "g=9x9"]
    subjects = [hunt_subject(Universe.from_link(link)) for link in links]
    assert [(each["patch"], each["fills_to_rim"]) for each in subjects] == [
        (10, True),
        (5, False),
        (16, False),
        (None, False),
    ]


@pytest.mark.parametrize(
    ("code", "soup", "gens", "holds", "said"),
    [
        ("xs4_33", R_PENTOMINO, 2000, True, "leaves 8."),
        ("xs4_252", R_PENTOMINO, 2000, False, "Alone it is not xs4_252, but 1 × xs4_33."),
        ("xs4_33", R_PENTOMINO, 100, False, "leaves no xs4_33 within 100"),
        ("xs4_33", "g=plane&start=toad", 100, False, "leaves no xs4_33"),
    ],
)
def test_both_halves_of_an_entry_are_checked(call, code, soup, gens, holds, said):
    verdict, finding = call("check_object", code=code, alone=BLOCK, soup=soup, gens=gens)
    assert verdict == holds and said in finding


def test_a_shelved_object_claims_its_code_and_the_claims_hold(call):
    (specimen,) = read_collection(
        call("object_collection", alone="g=plane&start=lwss", gens=100, soup=R_PENTOMINO)
    )
    assert specimen.name == "lightweight spaceship" and "r-pentomino" in specimen.description
    assert (specimen.claims["objects"], specimen.claims["speed"]) == ({"xq4_6frc": 1}, "c/2")
    assert all(each.holds for each in finish(specimen.verifying()))


def test_a_hunt_for_objects_says_what_each_try_left_and_on_the_plane_none_is_an_oscillator(call):
    settings = {"on": "object-period", "bar": 4, "gens": 2000, "tries": 40}
    winner = call("hunt", link="g=plane&d=500", roll_rule=False, roll_density=False, **settings)["winner"]
    assert winner["objects"].endswith("up to period 4") and winner["outcome"]["kind"] == "settled"
