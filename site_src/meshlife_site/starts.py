"""The pictures to start from, on the first screen and in the gallery of laws. Each is a part of what it opens."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from meshlife.base.errors import blaming
from meshlife.laws import DensityLayers
from meshlife.spaces import Grid, Voronoi
from meshlife.spaces.tilings.catalogue import TILINGS
from meshlife.universes.permalink import Permalink, link_to
from meshlife.universes.start import Start
from meshlife.universes.universe import Universe
from meshlife_site.law_files import LawFile
from meshlife_site.memory import remembered
from meshlife_site.thumbnails import Album, Crop, close_view, encoded, view_in

_WIDE, _SQUARE = (352, 176), (176, 176)  # pixels: twice what the page gives them
_QUALITY = 50
_COLOURS = 16
_LAWS_ON_THE_FIRST_SCREEN = 4  # one row
_LAW_CELLS_ACROSS = 72
_LAW_GENERATION = 30  # for a law whose link names none


class _Entry(NamedTuple):
    title: str
    link: str
    description: str
    crop: Crop


_FEATURED = (
    _Entry(
        "Voronoi Life",
        Universe.from_fields(Voronoi().link_fields()).link,
        "Irregular cells, ruled by the share of neighbours alive.",
        Crop(39, 15, _WIDE, (0.8, 0.45)),
    ),
    _Entry(
        "Density Layers",
        Universe(Grid(), DensityLayers.starting(8), Start(density=400)).link,
        "How crowded a cell is decides which of three rules it follows.",
        Crop(2, 44, _WIDE),
    ),
)
_OTHERS = (
    _Entry("Penrose", TILINGS["rhombs"].link, "A soup on Penrose’s rhombs", Crop(30, 8, _SQUARE)),
    _Entry("The hat", TILINGS["hat"].link, "A soup on one tile that never repeats", Crop(30, 6, _SQUARE)),
    _Entry(
        "Garland",
        "g=kites:360&rule=B3/S23&start=empty&flip=eJxjYGBguMDTYMDDwJDC1pAG5DkACQcJCQA1GQP_",
        "An oscillator of Conway’s rule on kites and darts",
        Crop(0, 17, _SQUARE),
    ),
    _Entry(
        "Spiral",
        "m=quill&n=3000&r=12&rule=B3-18/S/C6/R2&i=q1&d=20&at=200",
        "Waves of dying cells on a Voronoi mesh",
        Crop(200, 54, _SQUARE),
    ),
    _Entry(
        "Globe",
        "g=sphere&m=quill&n=6000&r=12&rule=B3-18/S/C6/R2&i=q2&d=15&at=200",
        "Spiral waves on a sphere that you can turn",
        Crop(200, None, _SQUARE),
    ),
    _Entry(
        "Labyrinth",
        "g=64x64&rule=B45/S01,B4/S1234,B45/S2345&rings=1,2&t=1,14&i=q0&d=350",
        "Density Layers that grow into a maze",
        Crop(100, 22, _SQUARE),
    ),
    _Entry(
        "Glider gun",
        "g=plane&rule=B3/S23&start=gosper-gun",
        "Conway’s Life on the unbounded plane",
        Crop(75, 44, _SQUARE),
    ),
)
_BLANK = _Entry(
    "Draw", "g=32x28&rule=B3/S23&start=empty", "An empty grid under Conway’s rule", Crop(0, 6, _SQUARE)
)


class StartPicture(NamedTuple):
    """A picture that opens `link`. `universe` is the same link without its generation or its view."""

    title: str
    link: str
    universe: str
    description: str
    picture: str  # its path


class Starts(NamedTuple):
    featured: list[StartPicture]
    others: list[StartPicture]
    blank: StartPicture

    @property
    def links(self) -> list[str]:
        return [each.link for each in (*self.featured, *self.others, self.blank)]


@remembered
def _webp(link: str, crop: Crop) -> bytes:
    """A close view in few bytes, since a first visit fetches it.

    Square cells compress better losslessly, and slanted ones lossily.
    """
    picture = close_view(link, crop)
    if Universe.from_link(link).space.require_geometry().is_square_grid:
        return encoded(picture.quantize(_COLOURS, dither=Image.Dither.NONE), "WEBP", lossless=True)
    return encoded(picture, "WEBP", quality=_QUALITY, method=6)


def _pictured(entry: _Entry, album: Album) -> StartPicture:
    universe = Permalink.of(entry.link).universe.link
    picture = album.add(_webp(universe, entry.crop), ".webp")
    return StartPicture(entry.title, entry.link, universe, entry.description, picture)


def starts(album: Album, laws: Sequence[StartPicture]) -> Starts:
    featured, others = ([_pictured(entry, album) for entry in group] for group in (_FEATURED, _OTHERS))
    return Starts(featured, [*laws[:_LAWS_ON_THE_FIRST_SCREEN], *others], _pictured(_BLANK, album))


def law_picture(law: LawFile, album: Album) -> StartPicture:
    """A law's picture, at the generation that its file names. Its link opens at the start, so all can be watched."""
    with blaming(law.path):
        shown = law.shown({})
        space = shown.universe.space
        is_small = space.unbounded or space.size <= _LAW_CELLS_ACROSS**2
        generation = shown.generation if "at" in law.keys else _LAW_GENERATION
        view = view_in(shown) or "usual"
        crop = Crop(generation, None if is_small else _LAW_CELLS_ACROSS, _SQUARE, gamma=1, view=view)
        return _pictured(_Entry(law.title, link_to(shown.universe, 0, view), law.description, crop), album)
