"""What the share panel hands over as text."""

import csv
import io

from meshlife.base.errors import MeshlifeError
from meshlife.base.jobs import Job
from meshlife.drawing.markup import tag
from meshlife.drawing.player import Player
from meshlife.formats.collection import Specimen
from meshlife.running.run import Run
from meshlife.universes.universe import Universe

MAX_SERIES = 1_000_000


def embed_code(address: str, title: str) -> str:
    return tag(
        "iframe",
        src=f"{address}&embed=1",
        title=title,
        width=480,
        height=560,
        style="border:0",
        allow="fullscreen",
    )


def specimen_of(player: Player, name: str, link: str) -> Specimen:
    """The universe on screen, with claims if it has been identified."""
    name = (
        name.strip()
        or f"{player.universe.space.description}, {player.universe.law.notation(player.universe.space.sides)}"
    )
    return Specimen.of_identity(name, link, *player.identified) if player.identified else Specimen(name, link)


def series_csv(universe: Universe, last: int) -> Job[str]:
    """Every generation up to `last`, run afresh, because the plot keeps only samples."""
    if last > MAX_SERIES:
        raise MeshlifeError(
            f"The series is limited to {MAX_SERIES:,} generations, and this is generation {last:,}. Go back first."
        )
    series = yield from Run(universe).counting(last)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("generation", "population", "changed"))
    writer.writerows(zip(range(last + 1), *(each.tolist() for each in series), strict=True))
    return text.getvalue()
