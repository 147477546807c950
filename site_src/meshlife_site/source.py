"""A site's source folder: site.toml, and the files that it names."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from meshlife import Sweep, Universe
from meshlife.base.errors import MeshlifeError, blaming, quoted, require_text
from meshlife.formats.collection import FORMAT, Specimen, read_collection, write_collection
from meshlife.host.files import reading, real_path
from meshlife.host.own_spaces import read_space_at
from meshlife.host.sweep_file import read_sweep_file
from meshlife.host.toml_fields import TomlTable, parse_toml, require_fields, require_text_fields, texts
from meshlife.spaces import Space
from meshlife.spaces.own.space import OwnSpace
from meshlife.universes.permalink import TABS, Permalink
from meshlife_site import OWN_CONTENT
from meshlife_site.guide_settings import PublishedCensus, read_censuses
from meshlife_site.law_files import LawFile, read_law_files
from meshlife_site.source_files import files_below, is_page, require_ordinary_file, shown_name, source_text

SETTINGS = "site.toml"
VERSION = 1
# Every trajectory is carried to the browser, and every law is a square of the atlas.
MAX_TRAJECTORIES = 100_000
MAX_LAWS = 2_000
MAX_CARDS = 200  # each adds the frames of its animation to the page
MAX_FILE_BYTES = 10_000_000  # of a page's image or download; some static hosts take no larger

_USUAL_OPENING = "m=quill"
_BACKUPS = ("~", ".bak", ".orig")
_PATH_FIELDS = {
    "pages": ["folder"],
    "collection": ["file", "folder"],
    "gallery": ["file"],
    "laws": ["folder"],
    "sweep": ["file"],
}
_TEXT_FIELDS = ("title", "tagline", "url", "opening", "home", *_PATH_FIELDS)
_TOP_FIELDS = ("version", *_TEXT_FIELDS, "tabs", "manual", "spaces")
# A scheme, a host, and perhaps a port and a path. The page appends a query.
_PUBLIC_URL = re.compile(
    r"https?://(?:[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[^\s?#<>\"\\]*)?", re.IGNORECASE
)


def authored(link: str) -> Permalink:
    """Read a link in a site's source, where an unknown key is a mistake and is refused."""
    return Permalink.of(link, strict=True)


def _read_specimens(path: Path) -> Iterator[tuple[Specimen, str]]:
    """A collection's specimens, each paired with the label that names it in an error."""
    with reading(path):
        specimens = read_collection(source_text(path))
    for number, specimen in enumerate(specimens, 1):
        label = f"{path}: Specimen {number} ({quoted(specimen.name)})"
        with blaming(f"{label}: link"):
            authored(specimen.link)
        yield specimen, label


def _is_collection(path: Path) -> bool:
    """Whether a file in a folder of finds is a collection.

    A shelf that went through Notepad or the mail may have any name, and a teacher's notes may lie beside it.
    """
    suffix = path.suffix.lower()
    if suffix == ".json":
        return True
    if not path.is_file() or path.name.lower().endswith(_BACKUPS):
        return False
    with reading(path), path.open("rb") as file:
        # With its ASCII alone, one in UTF-16 is found too, and so is refused rather than passed over.
        text = file.read(MAX_FILE_BYTES).translate(None, bytes([0, *range(128, 256)]))
    return f'"{FORMAT}"'.encode() in text and (suffix in (".txt", "") or text.lstrip().startswith(b"{"))


def _credited(specimen: Specimen, path: Path, folder: Path) -> Specimen:
    """The specimen with an author. An exported shelf names none, so its file's name, or its subfolder's, is used."""
    owner = re.sub(r"(?i)(?:\.json|\.txt)+$", "", path.relative_to(folder).parts[0])
    return replace(specimen, author=specimen.author.strip() or shown_name(owner).replace("_", " "))


@dataclass(frozen=True)
class Collection:
    specimens: list[Specimen]
    labels: list[str]  # what an error calls each specimen

    @classmethod
    def read(cls, path: Path | None) -> "Collection":
        """One file, or all the collections in a folder."""
        if path is None:
            return cls([], [])
        if path.is_dir():
            entries = [
                (_credited(specimen, file, path), label)
                for file in files_below(path)
                if _is_collection(file)
                for specimen, label in _read_specimens(file)
            ]
        else:
            entries = list(_read_specimens(path))
        if len(entries) > MAX_CARDS:
            raise MeshlifeError(
                f"{path}: It has {len(entries):,} specimens, and a site shows at most {MAX_CARDS}."
            )
        return cls([specimen for specimen, _ in entries], [label for _, label in entries])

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
    tabs: tuple[str, ...]
    home: str  # a tab, or the file of a page
    pages_folder: Path
    pages: dict[Path, str]
    manual: bool  # whether meshlife's own pages follow the site's
    collection: Collection
    gallery: Collection
    laws: tuple[LawFile, ...]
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


def _parse_settings(text: str) -> TomlTable:
    """The fields of site.toml, with the simple ones checked."""
    settings = parse_toml(text, VERSION)
    require_fields(settings, (), (*_TOP_FIELDS, "censuses"))
    require_text_fields(settings, _TEXT_FIELDS)
    if not settings.get("title", "").strip():
        raise MeshlifeError("title is missing or empty.")
    if (url := settings.get("url")) and not (_PUBLIC_URL.fullmatch(url) and url.isprintable()):
        raise MeshlifeError(
            f"url is {quoted(url)}, but must be an address such as https://example.org/garden/, "
            "without a space, a password, ? or #."
        )
    if not isinstance(settings.get("manual", False), bool):
        raise MeshlifeError(
            f"manual is {quoted(settings['manual'])}, but must be true or false, without quotes."
        )
    return settings


def _read_tabs(value: object) -> tuple[str, ...]:
    names = texts("tabs", value)
    for name in names:
        if name.lower() not in TABS:
            raise MeshlifeError(f"tabs holds {quoted(name)}, but the tabs are {', '.join(TABS)}.")
    tabs = tuple(dict.fromkeys(map(str.lower, names)))
    if "life" not in tabs:
        raise MeshlifeError("tabs lacks life, where every link to a universe opens.")
    return tabs


def _read_home(home: str, tabs: tuple[str, ...]) -> str:
    if home.lower() in tabs:
        return home.lower()
    if not is_page(home):
        raise MeshlifeError(
            f"home is {quoted(home)}, but must be a page's .md file or one of the tabs: {', '.join(tabs)}."
        )
    if "docs" not in tabs:
        raise MeshlifeError(f"home is the page {quoted(home)}, but tabs lacks docs.")
    return home


def _named_path(folder: Path, settings: TomlTable, key: str) -> Path | None:
    """The file or folder that a field names, if it names one."""
    if not settings.get(key):
        return None
    path: Path = folder / settings[key]
    kinds = _PATH_FIELDS[key]
    if ("folder" if path.is_dir() else "file" if path.is_file() else None) not in kinds:
        raise MeshlifeError(f"{key} is {quoted(settings[key])}, but there is no {' or '.join(kinds)} {path}.")
    return path


def _read_pages(folder: Path) -> dict[Path, str]:
    pages = {}
    for path in (path for path in files_below(folder) if is_page(path.name)):
        with reading(path):
            pages[path] = source_text(path)
    return pages


def _read_space(folder: Path, entry: object) -> Space:
    """Read an entry of `spaces`: a file's name, or a table with its name, the columns to read and the surface."""
    with blaming("spaces"):
        table = entry if isinstance(entry, dict) else {"file": entry}
        require_fields(table, ("file",), ("columns", "surface"))
        path = folder / require_text("A file", table["file"])
        with reading(path):
            require_ordinary_file(path)
        return read_space_at(path, table.get("columns"), table.get("surface"))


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
        settings = _parse_settings(source_text(folder / SETTINGS))
        entries = settings.get("spaces", [])
        spaces = [
            _read_space(folder, entry) for entry in (entries if isinstance(entries, list) else [entries])
        ]
        pages, collection, gallery, laws, sweep = (_named_path(folder, settings, key) for key in _PATH_FIELDS)
        with blaming("opening"):
            opening = authored(settings.get("opening") or _USUAL_OPENING).universe
        tabs = _read_tabs(settings.get("tabs", list(TABS)))
        home = _read_home(settings.get("home") or "life", tabs)
        censuses = read_censuses(settings.get("censuses", []), _TOP_FIELDS)
    swept = _read_sweep(sweep) if sweep else None
    own = (*spaces, *(swept.spaces if swept else ()))
    return Source(
        folder=folder,
        title=settings["title"],
        tagline=settings.get("tagline", ""),
        url=settings.get("url", ""),
        opening=opening,
        tabs=tabs,
        home=home,
        pages_folder=pages or folder,
        pages=_read_pages(pages) if pages and "docs" in tabs else {},
        manual=settings.get("manual", False) and "docs" in tabs,
        collection=Collection.read(collection),
        gallery=Collection.read(gallery or OWN_CONTENT / "gallery.json"),
        laws=read_law_files(laws or OWN_CONTENT / "laws"),
        sweep=swept,
        spaces=tuple(each for space in own if isinstance(space, OwnSpace) for each in space.readings),
        censuses=censuses if "census" in tabs else (),
    )
