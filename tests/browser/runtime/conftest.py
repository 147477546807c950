import pytest

from meshlife_site.bundle import publish
from stand_in_site import stand_in_site, stand_in_sources


@pytest.fixture
def sources(tmp_path):
    return stand_in_sources(tmp_path / "sources")


@pytest.fixture
def folder(sources, tmp_path):
    """A fresh copy of the stand-in site."""
    out = tmp_path / "a site é"
    publish(stand_in_site(sources), out)
    return out
