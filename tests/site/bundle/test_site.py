import shutil

import pytest

from meshlife.base.errors import MeshlifeError
from meshlife_site.bundle import package_site
from meshlife_site.bundle.toolchain import toolchain
from stand_in_site import PAGE, stand_in_site, stand_in_sources


@pytest.fixture
def sources(tmp_path):
    return stand_in_sources(tmp_path / "sources")


@pytest.mark.large
def test_a_build_from_nothing_in_another_place_gives_the_same_bytes(sources, tmp_path, monkeypatch):
    first = stand_in_site(sources)
    tools = toolchain()
    shutil.copytree(tools, tmp_path / "cache/toolchain" / tools.name, ignore=shutil.ignore_patterns("tmp*"))
    monkeypatch.setenv("MESHLIFE_CACHE", str(tmp_path / "cache"))
    second = stand_in_site(stand_in_sources(tmp_path / "elsewhere"))
    assert first.keys() == second.keys()
    assert [name for name in first if first[name] != second[name]] == []


def test_a_change_of_text_alone_runs_no_program(sources, monkeypatch):
    stand_in_site(sources)
    monkeypatch.setenv("PATH", "")
    assert b"<title>Second" in stand_in_site(sources, title="Second", baked={})["index.html"]


def test_an_engine_edit_renames_the_engine_and_no_other_part(sources):
    before = stand_in_site(sources)
    (sources.engine / "extra.py").write_text("import numpy as np\nZERO = np.zeros(1)")
    after = stand_in_site(sources)
    renamed = {name.partition("-")[0] for name in after.keys() - before.keys()}
    assert renamed == {"assets/engine", "assets/early"}  # which names the parts


def test_the_runtime_leaves_room_for_the_page_in_six_megabytes(sources):
    files = stand_in_site(sources)
    assert 1e6 < sum(len(content) for name, content in files.items() if name.endswith(".bin")) < 5.5e6
    assert max(map(len, files.values())) < 10e6
    assert ".nojekyll" in files


def test_the_licences_cover_the_runtime_and_just_the_packages_in_use(sources):
    text = stand_in_site(sources)["licences.txt"].decode()
    for words in (
        "Mozilla Public License",
        "PYTHON SOFTWARE",
        "NumPy Developers",
        "Open Font",
        "workbox-core",
    ):
        assert words in text
    assert "gifenc" not in text
    (sources.web / "scripts/main.js").write_text('import { GIFEncoder } from "gifenc"; GIFEncoder();')
    assert "gifenc" in stand_in_site(sources)["licences.txt"].decode()


def test_a_broken_script_is_named_with_its_line(sources):
    (sources.web / "scripts/main.js").write_text("\nconst = 1;")
    with pytest.raises(MeshlifeError, match=r"scripts/main\.js:2"):
        stand_in_site(sources)


def test_a_broken_engine_module_is_named_with_its_line(sources):
    (sources.engine / "broken.py").write_text("\ndef (")
    with pytest.raises(MeshlifeError, match=r'broken\.py", line 2'):
        stand_in_site(sources)


def test_a_page_without_the_marker_is_refused(sources):
    with pytest.raises(MeshlifeError, match="<!-- assets -->"):
        package_site("<html></html>", {}, {}, single_file=False, sources=sources)


def test_a_file_cannot_take_the_name_of_one_that_the_build_makes(sources):
    with pytest.raises(MeshlifeError, match=r"licences\.txt"):
        package_site(PAGE, {}, {"licences.txt": b""}, single_file=False, sources=sources)
