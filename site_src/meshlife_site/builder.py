"""Builds a site: read everything, render, check, and only then write."""

from pathlib import Path

from meshlife_site.bundle import package_site, publish
from meshlife_site.cards import cards_of, gallery_of
from meshlife_site.opening import Opening, Reels
from meshlife_site.pictures import Album
from meshlife_site.source import find_source, read_source
from meshlife_site.templating import render


def build_site(out: Path | None = None, source: Path | None = None, *, single_file: bool = False) -> Path:
    """Build the site in the folder `source` into the folder `out`, and return that folder."""
    site = read_source(find_source(source))
    album, reels = Album(), Reels()
    opening = Opening(site.opening, reels)
    cards = cards_of(site.collection, album, reels)
    gallery = gallery_of(site.gallery, album)
    page = render(
        "index.html", site=site, opening=opening, gallery=gallery, cards=cards, atlas=None, pages=[]
    )
    baked = {**opening.baked(), **reels.baked(), "collection": site.collection.text, "atlas": None}
    out = out or Path("dist")
    publish(package_site(page, baked, album.files, single_file=single_file), out)
    return out
