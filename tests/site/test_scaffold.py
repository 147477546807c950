import pytest

from meshlife import MeshlifeError
from meshlife_site.builder import build_site
from meshlife_site.scaffold import new_site


def test_a_new_site_builds_as_it_is(tmp_path, results_cache):
    source = new_site(tmp_path / "deep" / "garden")
    page = (build_site(tmp_path / "out", source) / "index.html").read_text("utf-8")
    assert "My universes" in page and 'id="atlas-map"' in page and 'data-specimen="1"' in page
    assert "meshlife build" in (source / ".github/workflows/pages.yml").read_text()


def test_nothing_is_written_where_a_file_would_be_overwritten(tmp_path):
    (tmp_path / "sweep.toml").write_text("mine")
    with pytest.raises(MeshlifeError, match=r"already has sweep\.toml"):
        new_site(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("sweep.toml", "mine")]
