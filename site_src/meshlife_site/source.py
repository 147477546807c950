"""A site's source folder: site.toml, and the files that it names."""

import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from meshlife import Sweep, Universe
from meshlife.base.errors import MeshlifeError, blaming, quoted
from meshlife.formats.collection import Specimen, read_collection, write_collection
from meshlife.host.fields import parse_toml, require_fields, texts
from meshlife.host.files import read_text, reading, real_path
from meshlife.host.own_spaces import read_space_at
from meshlife.host.sweep_file import read_sweep_file
from meshlife.spaces import Space
from meshlife.universes.permalink import Permalink
from meshlife_site import OWN_CONTENT
from meshlife_site.guide_settings import PublishedCensus, read_censuses

SETTINGS = "site.toml"
VERSION = 1
# Every trajectory is carried to the browser, and every law is a square of the atlas.
MAX_TRAJECTORIES = 100_000
MAX_LAWS = 2_000
MAX_CARDS = 200  # each adds the frames of its animation to the page
MAX_FILE_BYTES = 10_000_000  # of a page's image or download; some static hosts take no larger

_USUAL_OPENING = "m=quill"
_TEXT_FIELDS = ("title", "tagline", "url", "opening", "pages", "collection", "gallery", "sweep")
_TOP_FIELDS = ("version", *_TEXT_FIELDS, "spaces")
# A scheme, a host, and perhaps a port and a path. The page appends a query.
_PUBLIC_URL = re.compile(
    r"https?://(?:[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[^\s?#<>\"\\]*)?", re.IGNORECASE
)


def authored(link: str) -> Permalink:
    """A link in a site's source. Any key that is unknown there is a mistake, and is refused."""
    return Permalink.of(link, strict=True)


@dataclass(frozen=True)
class Collection:
    path: Path | None
    specimens: list[Specimen]

    @classmethod
    def read(cls, path: Path | None) -> "Collection":
        if path is None:
            return cls(None, [])
        with reading(path):
            specimens = read_collection(read_text(path))
            if len(specimens) > MAX_CARDS:
                raise MeshlifeError(
                    f"It has {len(specimens):,} specimens, and a site shows at most {MAX_CARDS}."
                )
        collection = cls(path, specimens)
        for number, specimen in enumerate(specimens, 1):
            with blaming(f"{collection.label(number)}: link"):
                authored(specimen.link)
        return collection

    def label(self, number: int) -> str:
        """Names a specimen, counted from 1, in an error."""
        return f"{self.path}: Specimen {number} ({quoted(self.specimens[number - 1].name)})"

    @property
    def text(self) -> str:
        return write_collection(self.specimens)


@dataclass(frozen=True)
class Source:
    folder: Path
    title: str
    tagline: str
    url: str  # the site's public address, or empty
    opening: Universe
    pages: dict[Path, str]
    collection: Collection
    gallery: Collection
    sweep: Sweep | None
    spaces: tuple[Space, ...]  # one's own, which links can name for as long as they are held
    censuses: tuple[PublishedCensus, ...]


def find_source(folder: Path | None) -> Path:
    """The folder given, or else the current one if it is a site, or else meshlife's own site."""
    if folder is not None:
        return folder.parent if folder.name == SETTINGS else folder
    return Path() if os.path.lexists(SETTINGS) else OWN_CONTENT


def source_name(folder: Path) -> str:
    """For messages, so that nobody builds one site in the belief that it is another."""
    return "meshlife's own site" if folder == OWN_CONTENT else f"the site in {real_path(folder)}"


def require_ordinary_file(path: Path) -> None:
    """Reading a pipe or a device might never end. Call it inside `reading`."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise MeshlifeError("This is not an ordinary file.")


def _parse_settings(text: str) -> tuple[dict[str, str], list[str], object]:
    """The fields that are text, the names of the spaces' files, and the censuses, which may be on those spaces."""
    settings = parse_toml(text, VERSION)
    require_fields(settings, (), (*_TOP_FIELDS, "censuses"))
    censuses = settings.pop("censuses", [])
    spaces = texts("spaces", names) if (names := settings.pop("spaces", [])) != [] else []
    settings.pop("version", None)
    for key, value in settings.items():
        if not isinstance(value, str):
            raise MeshlifeError(f"{key} is {quoted(value)}, but must be text in quotes.")
    if not settings.get("title", "").strip():
        raise MeshlifeError("title is missing or empty.")
    if (url := settings.get("url")) and not (_PUBLIC_URL.fullmatch(url) and url.isprintable()):
        raise MeshlifeError(
            f"url is {quoted(url)}, but must be an address such as https://example.org/garden/, "
            "without a space, a password, ? or #."
        )
    return settings, spaces, censuses


def _named_path(folder: Path, settings: dict[str, str], key: str) -> Path | None:
    if not settings.get(key):
        return None
    path = folder / settings[key]
    kind, found = ("folder", path.is_dir()) if key == "pages" else ("file", path.is_file())
    if not found:
        raise MeshlifeError(f"{key} is {quoted(settings[key])}, but there is no {kind} {path}.")
    return path


def _read_pages(folder: Path) -> dict[Path, str]:
    with reading(folder):
        paths = sorted(folder.iterdir())
    pages = {}
    for path in paths:
        # Editors keep locks and backups under names that begin with a dot.
        if path.suffix.lower() == ".md" and not path.name.startswith("."):
            with reading(path):
                require_ordinary_file(path)
                pages[path] = read_text(path)
    return pages


def _read_space(path: Path) -> Space:
    with blaming("spaces"):
        with reading(path):
            require_ordinary_file(path)
        return read_space_at(path)


def _read_sweep(path: Path) -> Sweep:
    sweep = read_sweep_file(path)
    if any(space.unbounded for space in sweep.spaces):
        raise MeshlifeError(
            f"{path}: A site's atlas maps scores, and the plane has none. Give it a torus; "
            "`meshlife sweep` runs sweeps on the plane."
        )
    for name, count, limit, remedy in (
        ("laws", len(sweep.laws), MAX_LAWS, "laws"),
        ("trajectories", len(sweep), MAX_TRAJECTORIES, "spaces, laws, densities or soups"),
    ):
        if count > limit:
            raise MeshlifeError(
                f"{path}: This sweep has {count:,} {name}, and a site's atlas is limited to {limit:,}. "
                f"Give fewer {remedy}; `meshlife sweep` runs larger sweeps."
            )
    return sweep


def read_source(folder: Path) -> Source:
    """Everything that a site is made from. An error names the file and the field."""
    with reading(folder / SETTINGS):
        require_ordinary_file(folder / SETTINGS)
        settings, space_files, tables = _parse_settings(read_text(folder / SETTINGS))
        spaces = [_read_space(folder / name) for name in space_files]
        pages, collection, gallery, sweep = (
            _named_path(folder, settings, key) for key in ("pages", "collection", "gallery", "sweep")
        )
        with blaming("opening"):
            opening = authored(settings.get("opening") or _USUAL_OPENING).universe
        censuses = read_censuses(tables, _TOP_FIELDS)
    swept = _read_sweep(sweep) if sweep else None
    return Source(
        folder,
        settings["title"],
        settings.get("tagline", ""),
        settings.get("url", ""),
        opening,
        _read_pages(pages) if pages else {},
        Collection.read(collection),
        Collection.read(gallery or OWN_CONTENT / "gallery.json"),
        swept,
        (*spaces, *(swept.spaces if swept else ())),
        censuses,
    )
