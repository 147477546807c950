import os
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from meshlife import MeshlifeError
from meshlife_site import atlas, cards, memory
from meshlife_site.builder import build_site
from meshlife_site.bundle.build_record import RECORD

HOSTILE = """</script><b class="x">"it's" {{ 7 * 7 }} {% raw %} &amp;"""


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_builds_give_the_same_bytes_cached_or_not_and_wherever_the_source_lies(folder, tmp_path, request):
    folder.page("![](play:m=a&n=64&at=3)\n\n![](card:g=8x8&start=toad)")
    first = contents(build_site(tmp_path / "first", folder.path))
    assert contents(build_site(tmp_path / "cached", folder.path)) == first
    request.getfixturevalue("results_cache")
    moved = folder.path.rename(tmp_path / "moved")
    afresh = contents(build_site(tmp_path / "afresh", moved))
    assert [path for path in first | afresh if first[path] != afresh[path]] == [Path(RECORD)]


def test_a_site_is_the_same_after_an_edit_or_a_move_but_a_copy_is_another(folder, tmp_path):
    build_site(folder.path / "dist", folder.path)
    folder.configure(title="Renamed")
    moved = folder.path.rename(tmp_path / "moved")
    before = contents(build_site(moved / "dist", moved))
    assert b"moved" not in before[Path(RECORD)]
    folder.path = shutil.copytree(moved, tmp_path / "copy")
    folder.page("Other words")
    with pytest.raises(MeshlifeError, match="another site"):
        build_site(moved / "dist", folder.path)
    assert contents(moved / "dist") == before


def test_editing_a_page_measures_nothing_again_but_new_code_does(folder, monkeypatch):
    folder.render()

    def refuse(*arguments):
        raise AssertionError("measured again")

    monkeypatch.setattr(atlas, "measure_sweep", refuse)
    monkeypatch.setattr(cards, "finish", refuse)
    assert "New words" in folder.page("New words").text
    monkeypatch.setattr(memory, "_code_fingerprint", lambda: "another engine")
    with pytest.raises(AssertionError, match="measured again"):
        folder.render()


def test_a_changed_sweep_is_measured_again(folder):
    assert len(folder.render().baked["atlas"]["kinds"]) == 48
    folder.write("sweep.toml", (folder.path / "sweep.toml").read_text().replace("soups = 2", "soups = 3"))
    assert len(folder.render().baked["atlas"]["kinds"]) == 72


def test_a_wrong_claim_names_itself_and_leaves_the_last_site_whole(folder, tmp_path):
    out = build_site(tmp_path / "out", folder.path)
    before = contents(out)
    folder.collect({"name": "blinker", "link": "g=8x8&start=blinker", "gens": 10, "period": 3})
    message = r"specimens.json: Specimen 1 \(“blinker”\): period is claimed to be 3, but is measured as 2"
    with pytest.raises(MeshlifeError, match=message):
        build_site(out, folder.path)
    assert contents(out) == before


def test_the_site_in_the_current_folder_is_built_into_dist(folder, monkeypatch):
    folder.configure(title="Here and now")
    monkeypatch.chdir(folder.path)
    assert build_site() == Path("dist")
    assert "Here and now" in (folder.path / "dist/index.html").read_text("utf-8")


def test_a_single_file_holds_its_pictures(folder, tmp_path):
    folder.write("pages/my sketch.png", b"picture")
    folder.page("![A sketch](my%20sketch.png)")
    out = build_site(tmp_path / "out", folder.path, single_file=True)
    assert [path.name for path in out.glob("[!.]*")] == ["index.html"]
    images = BeautifulSoup((out / "index.html").read_bytes(), "html.parser").select(
        "#docs img, #specimens img"
    )
    assert [image["src"][:11] for image in images] == ["data:image/"] * 2


def test_markup_and_braces_stay_text(folder):
    folder.configure(title=HOSTILE, tagline=HOSTILE)
    link = "m=%3Cb+class%3Dx%3E%22'&n=64&r=1"
    entry = {"name": HOSTILE, "description": HOSTILE, "link": link, "gens": 1, "kind": "unsettled"}
    folder.collect(entry)
    folder.collect(entry, name="gallery.json")
    folder.write("sweep.toml", (folder.path / "sweep.toml").read_text().replace('"a"', '"<b class=x>"'))
    folder.write(
        "pages/20-second.md", "Braces: {{ 7 * 7 }}\n\n![<b class=x>](figure:g=8x8)".replace("<", "&lt;")
    )
    document = folder.document()
    assert document.select("b.x") == []
    assert document.h1.text.strip() == document.select_one(".card-name").text == HOSTILE
    assert document.select_one(".card-description").text == HOSTILE
    assert "<b class=x>\"'" in document.select_one(".card-setting").text
    assert document.select("#atlas-space option")[1].text == "<b class=x>"
    assert "{{ 7 * 7 }}" in document.find(id="doc-second").text


def test_a_title_is_enough_for_a_site(folder):
    folder.configure(pages=None, collection=None, sweep=None)
    text = folder.document().text
    assert "no specimens" in text and "no sweep" in text and "no pages" in text


def test_a_build_forgets_the_results_that_were_unused_for_longest(
    folder, tmp_path, results_cache, monkeypatch
):
    made = []

    @memory.remembered
    def large(name):
        made.append(name)
        return bytes(1000)

    for name in "abc":
        large(name)
    for path in results_cache.glob("*/*"):
        os.utime(path, (1, 1))
    large("b")
    monkeypatch.setattr(memory, "MAX_BYTES", 1500)
    build_site(tmp_path / "out", folder.path)
    for name in "abc":
        large(name)
    assert made == [*"abc", *"ac"]
