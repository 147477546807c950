"""Pictures of universes. Each is a file beside the page, which keeps the page itself light."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from meshlife import Universe
from meshlife.colouring import Swatch
from meshlife.errors import MeshlifeError
from meshlife.figures.field import colouring_svg
from meshlife.figures.markup import Markup, tag
from meshlife.host.pictures import picture_size, write_png
from meshlife.jobs import finish
from meshlife.page.player import Player
from meshlife.timeline import Timeline
from meshlife_site.bundle.folders import fingerprint
from meshlife_site.memory import remembered

WIDTH = 480
_MOST_IN_SVG = 2_000  # cells; beyond that, a PNG is the lighter
_PERIOD_HORIZON = 10_000


class Picture(NamedTuple):
    content: bytes
    suffix: str
    height: int
    label: str
    legend: tuple[Swatch, ...] = ()


def _png(timeline: Timeline) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "field.png"
        write_png(path, timeline, picture_size(timeline.universe.space, None))
        return path.read_bytes()


@remembered
def draw(link: str, generation: int, view: str = "usual") -> Picture:
    if view == "damage":
        raise MeshlifeError(
            "view is “damage”, which needs a visitor to flip a cell. A figure cannot show it."
        )
    player = Player(Timeline.at(Universe.from_link(link)))
    colouring, _ = finish(player.coloured(generation, {"name": view, "gens": generation + _PERIOD_HORIZON}))
    if player.identified and player.identified[1].cell_periods is None:
        raise MeshlifeError(
            f"view is “period”, but it does not repeat by generation {player.identified[0]:,}."
        )
    space = player.universe.space
    label = f"{space.description}, at generation {generation:,}"
    legend = tuple(swatch for swatch in colouring.legend if swatch.label)
    height = max(1, round(WIDTH * space.extent[1] / space.extent[0]))
    if view == "usual" and space.size > _MOST_IN_SVG:
        return Picture(_png(player.timeline), ".png", height, label, legend)
    return Picture(colouring_svg(space, colouring, label, WIDTH).encode(), ".svg", height, label, legend)


class Album:
    """The files that the page refers to, each named by its content."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, content: bytes, name: str) -> str:
        path = f"files/{fingerprint({name: content})}{name}"
        self.files[path] = content
        return path

    def show(self, picture: Picture) -> Markup:
        image = tag(
            "img",
            src=self.add(picture.content, picture.suffix),
            alt=picture.label,
            width=WIDTH,
            height=picture.height,
            loading="lazy",
            class_="field-picture",
        )
        return Markup(image.removesuffix("</img>"))
