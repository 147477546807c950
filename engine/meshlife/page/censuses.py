"""A census, sent to the page a batch of soups at a time. The page keeps the totals, so stopping loses nothing."""

from collections.abc import Generator
from typing import TypedDict

from meshlife.base.batches import growing_pieces
from meshlife.base.errors import require_whole
from meshlife.base.jobs import next_items
from meshlife.drawing.glider_reports import gliders_that
from meshlife.drawing.object_cards import Sighting, sighting_of
from meshlife.page.progress import Progress, with_progress
from meshlife.searching.ashes import Failure
from meshlife.searching.census import Census, Tally

MAX_PAGE_SOUPS = 100_000
_FIRST_SOUPS = 64
_SOUPS_TO_AN_UPDATE = 256


class LostSoup(TypedDict):
    """A soup whose objects could not be counted, and the reason."""

    failure: Failure
    seed: str
    link: str


class GlidersLeft(TypedDict):
    """How many gliders have had one fate so far, the same in words, and the first soup that left one."""

    count: int
    text: str
    seed: str
    link: str


class CensusUpdate(TypedDict):
    """`soups` have now been run. The latest batch left the `fresh` kinds, and `more` of known kinds, by code."""

    soups: int
    fresh: list[Sighting]
    more: dict[str, int]
    lost: list[LostSoup]
    gliders: list[GlidersLeft]


Counting = Generator[Progress | CensusUpdate | None, None, None]


def gliders_left(census: Census, tally: Tally) -> list[GlidersLeft]:
    firsts = ((fate, count, census.soup(soup)) for fate, (count, soup) in tally.gliders.items())
    return [
        GlidersLeft(count=count, text=gliders_that(fate, count), seed=soup.start.seed, link=soup.link)
        for fate, count, soup in firsts
    ]


def counting(census: Census) -> Counting:
    """Run a census, yielding its progress and an update after each batch."""
    require_whole("In the page, soups", census.soups, 1, MAX_PAGE_SOUPS)
    census.universe.space.require_geometry()
    known, gliders = set[str](), Tally()
    largest = min(_SOUPS_TO_AN_UPDATE, census.largest_batch)
    for numbers in growing_pieces(range(census.soups), _FIRST_SOUPS, largest):
        batch = next_items(census.counting(numbers), numbers.start, census.soups, len(numbers))
        tally = yield from with_progress(batch)
        gliders.add(Tally(gliders=tally.gliders))
        update = CensusUpdate(
            soups=numbers.stop, fresh=[], more={}, lost=[], gliders=gliders_left(census, gliders)
        )
        for code, entry in tally.entries.items():
            if code in known:
                update["more"][code] = entry.count
                continue
            update["fresh"].append(
                sighting_of(entry.species, entry.count, census.alone(entry), census.soup(entry.soup))
            )
            yield None
        known.update(tally.entries)
        for failure, runs in tally.failures.items():
            soups = (census.soup(number) for run in runs for number in run)
            update["lost"] += [
                LostSoup(failure=failure, seed=soup.start.seed, link=soup.link) for soup in soups
            ]
        yield update
