"""Pictures of universes. Each is a file beside the page, which keeps the page itself light."""

from typing import NamedTuple

from meshlife import Universe
from meshlife.base.jobs import finish
from meshlife.drawing.colouring import Swatch
from meshlife.drawing.framing import Framing, box_round
from meshlife.drawing.markup import Markup, tag
from meshlife.drawing.player import Player
from meshlife.drawing.svg import caption, framed_svg
from meshlife.host.images import usual_png
from meshlife.host.saving import colouring_at
from meshlife.running.timeline import Timeline
from meshlife_site.bundle.folders import fingerprint
from meshlife_site.memory import remembered

WIDTH = 480
_MOST_IN_SVG = 2_000  # cells; beyond that, a PNG is the lighter


class Picture(NamedTuple):
    content: bytes
    suffix: str
    height: int
    label: str
    legend: tuple[Swatch, ...] = ()


@remembered
def draw(link: str, generation: int, view: str = "usual") -> Picture:
    player = Player(Timeline.at(Universe.from_link(link)))
    colouring = finish(colouring_at(player, generation, view))
    space = player.universe.space
    label, geometry = caption(space, generation), space.require_geometry()
    legend = tuple(swatch for swatch in colouring.legend if swatch.label)
    framing = Framing(geometry, box_round(geometry, colouring), WIDTH)
    if framing.cells_shown > _MOST_IN_SVG:
        return Picture(usual_png(geometry, colouring), ".png", framing.height, label, legend)
    return Picture(framed_svg(framing, colouring, label).encode(), ".svg", framing.height, label, legend)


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
