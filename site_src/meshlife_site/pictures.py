"""Pictures of universes. Each is a file beside the page, which keeps the page itself light."""

from typing import NamedTuple

from meshlife import Universe
from meshlife.colouring import usual_colouring
from meshlife.figures.field import colouring_svg
from meshlife.figures.markup import Markup, tag
from meshlife.timeline import Timeline

from meshlife_site.bundle.folders import fingerprint
from meshlife_site.memory import remembered

_WIDTH = 480


class Picture(NamedTuple):
    content: bytes
    suffix: str
    height: int
    label: str


@remembered
def draw(link: str, generation: int) -> Picture:
    universe = Universe.from_link(link)
    space = universe.space
    label = f"{space.description}, at generation {generation:,}"
    svg = colouring_svg(space, usual_colouring(Timeline.at(universe, generation)), label, _WIDTH)
    return Picture(svg.encode(), ".svg", round(_WIDTH * space.extent[1] / space.extent[0]), label)


class Album:
    """The files that the page refers to, each named by its content."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, content: bytes, suffix: str) -> str:
        path = f"pictures/{fingerprint({suffix: content})}{suffix}"
        self.files[path] = content
        return path

    def show(self, picture: Picture) -> Markup:
        path = self.add(picture.content, picture.suffix)
        image = tag(
            "img",
            src=path,
            alt=picture.label,
            width=_WIDTH,
            height=picture.height,
            loading="lazy",
            class_="field-picture",
        )
        return Markup(image.removesuffix("</img>"))
