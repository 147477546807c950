"""The field guide, and figures of objects."""

import re

import pytest

from meshlife import MeshlifeError, Universe
from meshlife.formats.object_claims import Checked
from meshlife.searching.census import Census
from meshlife_site import guide
from meshlife_site.source import read_source

LINK = "m=a&n=100&r=2&b=417-917&s=83-583&d=300"
TABLE = f'[[censuses]]\ntitle = "<b>Small</b>"\nlink = "{LINK}"\n'


def with_tables(folder, text):
    folder.configure()
    folder.write("site.toml", f"{(folder.path / 'site.toml').read_text()}\n{text}")
    return folder


def test_a_chapter_shows_the_commonest_the_rarest_and_the_slowest_with_their_links(folder):
    census = Census(Universe.from_link(LINK), 80, 14)
    tally = census.run()
    chapter = (
        with_tables(folder, f"{TABLE}soups = 80\ngens = 14\nentries = 6").document().select_one(".chapter")
    )
    cards = {card["data-code"]: card for card in chapter.select(".object")}
    assert chapter.h3.text == "<b>Small</b>" and len(cards) == 6
    assert f"objects of {len(tally.entries)} kinds" in chapter.text
    shown = [tally.entries[code] for code in cards]
    assert shown[:2] == tally.objects[:2] and shown[-1].count == 1
    assert max(each.species.period for each in shown) == max(each.species.period for each in tally.objects)
    files = folder.render().files
    for entry, card in zip(shown, cards.values(), strict=True):
        assert [link["href"][1:] for link in card("a")] == [
            census.alone(entry).link,
            census.soup(entry.soup).link,
        ]
        assert card.b.text == str(entry.count) and card.mark.has_attr("hidden") == (entry.count > 1)
        assert files[card.img["src"]].startswith(b"<svg")
    assert chapter.summary.text == f"{tally.failed('unsettled')} soups did not settle"
    assert chapter.details.a["href"] == f"?{census.soup(tally.failures['unsettled'][0][0]).link}"


def test_a_site_without_censuses_has_the_tab_and_no_guide(folder):
    document = folder.document()
    assert document.find(id="census-form") and not document.select(".guide")


def test_a_census_that_finds_nothing_says_so(folder):
    table = '[[censuses]]\ntitle = "Bare"\nlink = "g=8x8&d=0"\nsoups = 1'
    assert (
        "1 soup left 0 objects of 0 kinds."
        in with_tables(folder, table).document().select_one(".chapter").text
    )


def test_an_entry_that_cannot_be_verified_stops_the_build(folder, monkeypatch):
    def failing(*args):
        yield 1
        return Checked(False, "It differs.")

    monkeypatch.setattr(guide, "checking_object", failing)
    with pytest.raises(MeshlifeError, match=r"site.toml: Census 1 .* could not be verified. It differs"):
        with_tables(folder, f"{TABLE}soups = 5").render()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('censuses = ["m=quill"]', "each under a line [[censuses]]"),
        ("[[censuses]]\ntitle = 'x'", "Census 1: link is missing"),
        ("[[censuses]]\ntitle = 3\nlink = 'g=8x8'", "Census 1: title is"),
        ("[[censuses]]\ntitle = 'x'\nlink = 'g=8x8&utm=1'", "Census 1: link: "),
        (f"{TABLE}{TABLE}soups = 0", "Census 2: soups is"),
        (f"{TABLE}soups = 100_001", "Census 1: soups is"),
        (f"{TABLE}gens = '9'", "Census 1: gens is"),
        (f"{TABLE}entries = 201", "Census 1: entries is"),
        (f"{TABLE}tagline = 'late'", "Put tagline above the first table"),
        (TABLE * 21, "The number of censuses"),
    ],
)
def test_a_mistake_is_named(folder, text, said):
    with pytest.raises(MeshlifeError, match=f"site.toml: .*{re.escape(said)}"):
        with_tables(folder, text).render()


def test_a_guide_at_its_limits_is_read(folder):
    with_tables(folder, f"{TABLE}soups = 100_000\nentries = 200\n" * 20)
    censuses = read_source(folder.path).censuses
    assert [(each.census.soups, each.entries) for each in censuses] == [(100_000, 200)] * 20


def test_a_page_can_show_what_one_universe_leaves(folder):
    figure = folder.page("# Second\n\n![Left.](objects:g=plane&start=toad)").figure
    assert [card.strong.text for card in figure.select(".object")] == ["Toad"]
    with pytest.raises(MeshlifeError, match="leaves no objects by generation 50"):
        folder.page("# Second\n\n![Left.](objects:g=plane&start=acorn&at=50)")


def test_a_card_lists_the_objects_that_it_claims(folder):
    claims = {"kind": "oscillator", "objects": {"xq4_153": 1}}
    folder.collect({"name": "x", "link": "g=plane&start=glider", "gens": 100, **claims})
    card = folder.document().select_one("[data-specimen='0']")
    assert card.select_one(".claims dd").text.strip() == "1 × glider"
    assert card.select_one(".card-kind").text == "settled"
