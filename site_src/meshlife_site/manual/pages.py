"""Markdown files become sections of the one page, so their ids and links are rewritten to suit."""

import os
import re
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import PreformattedString
from markdown import markdown
from markdown.extensions.toc import slugify_unicode

from meshlife.base.errors import MeshlifeError, blaming, printable, quoted
from meshlife.drawing.markup import Markup
from meshlife.formats.patterns import pattern_text, read_pattern
from meshlife.host.files import reading, real_path
from meshlife.universes.query import PAGE_KEYS, read_query, write_query
from meshlife_site.manual.embeds import Embeds
from meshlife_site.source import MAX_FILE_BYTES, Source, authored, require_ordinary_file

_PATTERN_FILE = re.compile(r"([^?=]+\.(?:rle|cells|life?|txt|gz))(?:\?(.+))?", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_BUILT_FILES = ("index.html", "licences.txt")
_PAGE_HEADING = 3  # the site's title and the tab's come first
_DEEPEST = 100  # Markdown and Beautiful Soup recurse, and browsers flatten a page at a few hundred levels


def _composed(name: object) -> str:
    """With ü as one character, as people type it. In a file's name on macOS it may be two."""
    return normalize("NFC", str(name))


@dataclass
class Page:
    path: Path
    id: str
    title: str
    body: BeautifulSoup

    @classmethod
    def parse(cls, path: Path, text: str) -> "Page":
        html = markdown(
            text,
            extensions=["fenced_code", "tables", "sane_lists", "smarty", "toc"],
            extension_configs={
                "toc": {"baselevel": _PAGE_HEADING, "slugify": slugify_unicode, "marker": ""},
                "smarty": {"smart_dashes": False},  # they would spoil --options
            },
        )
        try:
            body = BeautifulSoup(html, "html.parser")
        except ParserRejectedMarkup:
            raise MeshlifeError("Its HTML cannot be read. Look for a stray “<![”.") from None
        if any(sum(1 for _ in element.parents) > _DEEPEST for element in body.find_all()):
            raise MeshlifeError(f"This is nested too deeply. A page has at most {_DEEPEST} levels.")
        name = re.sub(r"^\d+[-_ ]+(?=.)", "", printable(_composed(path.stem)))
        page = cls(path, f"doc-{slugify_unicode(name, '-')}", name, body)
        if (heading := body.find(f"h{_PAGE_HEADING}")) is None:
            heading = body.new_tag(f"h{_PAGE_HEADING}", string=name)
            body.insert(0, heading)
        page.title = heading.get_text()
        for element in body.find_all(id=True):
            element["id"] = f"{page.id}--{element['id']}"
        return page

    @property
    def html(self) -> Markup:
        return Markup(self.body.decode())

    def anchor(self, fragment: str) -> str | None:
        """The id that one of its headings has in the site."""
        wanted = f"{self.id}--{fragment}"
        return wanted if self.body.find(id=wanted) else None


class Manual:
    """A site's pages, ready to be put in the Docs tab."""

    def __init__(self, source: Source, embeds: Embeds) -> None:
        self.pages: list[Page] = []
        for path, text in source.pages.items():
            with reading(path):
                self.pages.append(Page.parse(path, text))
        self._folder = source.folder
        self._embeds = embeds
        self._outer_anchors: list[tuple[Path, str]] = []
        by_id: dict[str, Page] = {}
        for page in self.pages:
            with reading(page.path):
                if (other := by_id.setdefault(page.id, page)) is not page:
                    raise MeshlifeError(f"Its name differs too little from {other.path.name}. Rename one.")
                self._rewrite(page)

    def require_anchors(self, html: str) -> None:
        """Check the links that lead out of the pages against the finished site."""
        ids = set(map(unescape, re.findall(r'<\w[^<>]*\sid="([^"]*)"', html)))
        for path, anchor in self._outer_anchors:
            if anchor not in ids:
                raise MeshlifeError(f"{path}: link {quoted('#' + anchor)}: No heading or tab has that name.")

    def _rewrite(self, page: Page) -> None:
        for link in page.body.find_all(href=True):
            with blaming(f"link {quoted(link['href'])}"):
                link["href"] = self._destination(page, str(link["href"]))
        for number, table in enumerate(page.body.find_all("table"), 1):
            label = f"Table {number} of {page.title}"
            attributes = {"class": "scroll", "tabindex": "0", "role": "region", "aria-label": label}
            table.wrap(page.body.new_tag("div", attrs=attributes))
        for code in page.body.find_all("pre"):
            code["tabindex"] = "0"  # so that a keyboard can scroll it
        for image in page.body.find_all(src=True):
            with blaming(f"image {quoted(image['src'])}"):
                self._rewrite_image(page, image)

    def _destination(self, page: Page, href: str) -> str:
        if _SCHEME.match(href) or href in _BUILT_FILES:
            return href
        if href.startswith(("?", "index.html?")):
            return f"?{authored(href).query}"
        name, _, fragment = map(unquote, href.partition("#"))
        if not name:
            if (own := page.anchor(fragment)) is None:
                self._outer_anchors.append((page.path, fragment))
            return f"#{own or fragment}"
        if not name.lower().endswith(".md"):
            return self._local_file(page, name)
        path = _composed(real_path(self._locate(page, name)))
        target = next((each for each in self.pages if _composed(real_path(each.path)) == path), None)
        if target is None:
            raise MeshlifeError(f"There is no page {name}.")
        if (anchor := target.anchor(fragment) if fragment else target.id) is None:
            raise MeshlifeError(f"{name} has no heading {quoted(fragment)}.")
        return f"#{anchor}"

    def _rewrite_image(self, page: Page, image: Tag) -> None:
        address, caption = str(image["src"]), str(image.get("alt", ""))
        kind, _, argument = address.partition(":")
        if kind == "value":
            image.replace_with(self._embeds.value(unquote(argument)))
        elif kind in self._embeds.blocks:
            _as_row_of_figures(image.parent)
            if file := _PATTERN_FILE.fullmatch(argument):
                argument = self._link_of_pattern(page, unquote(file[1]), file[2])
            image.replace_with(PreformattedString(self._embeds.blocks[kind](argument, caption)))
        elif not _SCHEME.match(address):
            image["src"] = self._local_file(page, unquote(address))
        elif kind != "data":
            raise MeshlifeError(
                "A site loads nothing from elsewhere, so an image is a file in the site's folder, or one of "
                f"these embeds: {', '.join(self._embeds.blocks)}, value."
            )

    def _locate(self, page: Page, name: str) -> Path:
        """A file beside the page, or else in the site's folder."""
        if "\0" in name:
            raise MeshlifeError("No file's name holds the character %00.")
        beside, at_top = page.path.parent / name, self._folder / name
        return at_top if os.path.lexists(at_top) and not os.path.lexists(beside) else beside

    def _link_of_pattern(self, page: Page, name: str, link: str | None) -> str:
        """A file's universe, changed and shown as the keys after it say."""
        keys = read_query(link, strict=True) if link else {}
        path, content = self._read(page, name)
        with blaming(path):
            universe = read_pattern(pattern_text(content)).universe_with(keys)
        return write_query(universe.fields | {key: keys[key] for key in PAGE_KEYS if key in keys})

    def _local_file(self, page: Page, name: str) -> str:
        path, content = self._read(page, name)
        return quote(self._embeds.album.add(content, f"/{path.name}"))

    def _read(self, page: Page, name: str) -> tuple[Path, bytes]:
        path = self._locate(page, name)
        if not real_path(path).is_relative_to(real_path(self._folder)):
            raise MeshlifeError("It lies outside the site's folder. Copy it in.")
        with reading(path):
            require_ordinary_file(path)
            if path.stat().st_size > MAX_FILE_BYTES:
                raise MeshlifeError(f"A page's files are limited to {MAX_FILE_BYTES // 1_000_000} MB each.")
            return path, path.read_bytes()


def _as_row_of_figures(paragraph: Tag | None) -> None:
    if paragraph is None or paragraph.name not in {"p", "div"} or paragraph.get_text(strip=True):
        raise MeshlifeError("An embed needs a paragraph without text. Put an empty line before and after it.")
    paragraph.name = "div"
    paragraph["class"] = "figures"
