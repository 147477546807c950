"""Small sites to build, each in a folder of its own."""

import json
import os

import pytest
from bs4 import BeautifulSoup

from meshlife_site import memory
from meshlife_site.builder import render_site
from meshlife_site.source import read_source

TINY_SWEEP = """
gens = 60
soups = 2
densities = [200, 400]
[[spaces]]
meshes = ["a", "b"]
sites = 64
relax = 2
[[laws]]
birth = { lowest = [2, 3], highest = 3 }
survival = { lowest = [1, 2, 3], highest = 4 }
"""
BLINKER = {"name": "blinker", "link": "g=8x8&start=blinker", "gens": 10, "kind": "oscillator", "period": 2}


class Folder:
    def __init__(self, path):
        self.path = path
        self.settings = {
            "title": "Test",
            "opening": "g=8x8",
            "pages": "pages",
            "collection": "specimens.json",
            "gallery": "gallery.json",
            "sweep": "sweep.toml",
        }
        self.configure()
        self.collect(BLINKER)
        self.collect(name="gallery.json")
        self.write("sweep.toml", TINY_SWEEP)
        self.write("pages/10-first.md", "# First\n\n## A part\n")

    def write(self, name, content):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def configure(self, **changes):
        self.settings |= changes
        lines = [f"{key} = {json.dumps(value)}" for key, value in self.settings.items() if value is not None]
        self.write("site.toml", "\n".join(lines))

    def collect(self, *specimens, name="specimens.json"):
        self.write(name, json.dumps({"format": "meshlife-collection", "version": 1, "specimens": specimens}))

    def render(self):
        return render_site(read_source(self.path))

    def document(self):
        return BeautifulSoup(self.render().page, "html.parser")

    def page(self, markdown):
        """The section that a second page with this text becomes."""
        self.write("pages/20-second.md", markdown)
        return self.document().find(id="doc-second")


@pytest.fixture(scope="session")
def shared_results(tmp_path_factory):
    """The workers of one run share it, as builds share the user's cache."""
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "results"


def _remember_in(store, monkeypatch):
    """The toolchain stays in the user's cache."""

    def cached(kind, key, fill):
        (store / key).mkdir(parents=True, exist_ok=True)
        return store / key

    monkeypatch.setattr(memory, "cached", cached)
    return store


@pytest.fixture(autouse=True)
def remembering(shared_results, monkeypatch):
    _remember_in(shared_results, monkeypatch)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "source")


@pytest.fixture
def results_cache(folder, tmp_path, monkeypatch):
    """An empty store for that folder's remembered results."""
    return _remember_in(tmp_path / "results", monkeypatch)
