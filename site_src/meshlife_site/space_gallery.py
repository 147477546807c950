"""The pictures by which a space is chosen, each a close view of the universe that it opens."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from meshlife.drawing.colouring import usual_colouring
from meshlife.drawing.framing import Framing, box_round
from meshlife.host.images import png_of
from meshlife.page.description import exhibit_of
from meshlife.running.timeline import Timeline
from meshlife.spaces import AperiodicTiling, Voronoi
from meshlife.spaces.geometry import Rectangle
from meshlife.spaces.tilings.catalogue import TILINGS
from meshlife.universes.universe import Universe
from meshlife_site.memory import remembered
from meshlife_site.thumbnails import Album

WIDTH = 168
_CELLS_ACROSS = 6
_GENERATION = 2
_COLOURS = 48
_GAMMA = 0.68

_MESHES_AND_GRIDS = {
    "Voronoi mesh": Universe.from_fields(Voronoi().link_fields()).link,
    "Squares": "g=160x160&rule=B3/S23&d=300",
    "Hexagons": "g=hex:96x110&rule=B2/S34&d=300",
    "The plane": "g=plane&rule=B3/S23&start=r-pentomino",
}


class Exhibit(NamedTuple):
    key: str
    title: str
    link: str
    picture: str  # its path


@remembered
def _close_view(link: str) -> bytes:
    universe = Universe.from_link(link)
    geometry, colouring = (
        universe.space.require_geometry(),
        usual_colouring(Timeline.at(universe, _GENERATION)),
    )
    left, top, width, height = box_round(geometry, colouring)
    side = width if universe.space.unbounded else _CELLS_ACROSS * geometry.pitch
    box = Rectangle(left + (width - side) / 2, top + (height - side) / 2, side, side)
    picture, file = Image.open(BytesIO(png_of(Framing(geometry, box, WIDTH), colouring))), BytesIO()
    # So small a picture needs its dead tiles lighter than the stage has them.
    picture.convert("RGB").point(lambda level: 255 * (level / 255) ** _GAMMA).quantize(_COLOURS).save(
        file, "PNG", optimize=True
    )
    return file.getvalue()


def space_gallery(album: Album) -> dict[str, list[Exhibit]]:
    """Under the heading of each group."""
    groups: dict[str, list[Exhibit]] = {}
    for title, link in [*_MESHES_AND_GRIDS.items(), *((each.title, each.link) for each in TILINGS.values())]:
        universe = Universe.from_link(link)
        heading = "Aperiodic tilings" if isinstance(universe.space, AperiodicTiling) else "Periodic tilings"
        exhibit = Exhibit(
            exhibit_of(universe.space), title, universe.link, album.add(_close_view(link), ".png")
        )
        groups.setdefault("Meshes and grids" if title in _MESHES_AND_GRIDS else heading, []).append(exhibit)
    return groups
