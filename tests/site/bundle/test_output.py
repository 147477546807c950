import json
import os
from pathlib import Path

import pytest

from meshlife.base.errors import MeshlifeError
from meshlife_site.bundle import publish
from meshlife_site.bundle.build_record import RECORD

FIRST = {"index.html": b"first", "assets/old/a.js": b"a", ".nojekyll": b""}
SECOND = {"index.html": b"second", "assets/b.js": b"b", ".nojekyll": b""}


@pytest.fixture
def out(tmp_path):
    publish(FIRST, tmp_path / "out")
    return tmp_path / "out"


def contents(out):
    paths = (path for path in out.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in paths}


def test_a_build_replaces_the_last_one_and_leaves_no_trace_of_it(out, tmp_path):
    publish(SECOND, out)
    publish(SECOND, tmp_path / "fresh")
    assert contents(out) == SECOND
    assert not (out / "assets/old").exists()
    assert (out / RECORD).read_bytes() == (tmp_path / "fresh" / RECORD).read_bytes()


def test_other_files_stay(out):
    others = {"CNAME": b"mine", "assets/old/notes.txt": b"mine too"}
    for name, content in others.items():
        (out / name).write_bytes(content)
    publish(SECOND, out)
    assert contents(out) == SECOND | others


def test_another_file_that_matches_the_build_is_not_adopted(out):
    (out / "assets/b.js").write_bytes(b"b")
    publish(SECOND, out)
    publish(FIRST, out)
    assert contents(out) == FIRST | {"assets/b.js": b"b"}


@pytest.mark.parametrize(
    ("theirs", "ours"), [("notes", "notes"), ("notes", "notes/a.txt"), ("notes/a.txt", "notes")]
)
def test_another_file_in_the_way_stops_the_build_before_anything_changes(out, theirs, ours):
    (out / theirs).parent.mkdir(exist_ok=True)
    (out / theirs).write_bytes(b"mine")
    with pytest.raises(MeshlifeError, match="notes is in the way"):
        publish(SECOND | {ours: b"built"}, out)
    assert contents(out) == FIRST | {theirs: b"mine"}


def test_a_full_disk_leaves_the_last_build_whole(out, monkeypatch):
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        if content == b"b":
            raise OSError(28, "No space left on device")
        return write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(MeshlifeError, match="No space left"):
        publish(SECOND, out)
    assert contents(out) == FIRST


def test_an_interrupted_build_leaves_a_working_site_that_the_next_build_tidies(out, monkeypatch):
    replace = Path.replace

    def interrupt(path, target):
        if path.name == "index.html":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupt)
        publish(SECOND, out)
    assert contents(out) == FIRST | {"assets/b.js": b"b"}
    publish(FIRST, out)
    assert contents(out) == FIRST


def test_nothing_outside_the_folder_is_written_or_deleted(out, tmp_path):
    (tmp_path / "precious").write_bytes(b"mine")
    with pytest.raises(MeshlifeError, match="outside"):
        publish({"../precious": b"built"}, out)
    (out / RECORD).write_text('{"version": 1, "files": ["../precious"]}')
    publish({}, out, overwrite=True)
    assert (tmp_path / "precious").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("{", "is damaged"),
        pytest.param("[" * 100_000, "is damaged", id="deep"),
        ('{"version": 2, "site": "", "files": []}', "is damaged"),
        ('{"version": 3}', "newer meshlife"),
    ],
)
def test_an_unreadable_record_stops_the_build(out, text, fault):
    (out / RECORD).write_text(text)
    with pytest.raises(MeshlifeError, match=fault):
        publish(SECOND, out)
    assert contents(out) == FIRST


@pytest.mark.parametrize("name", ["index.html", "assets/old/a.js"], ids=["replaced", "deleted"])
def test_an_edited_file_is_lost_only_when_asked(out, name):
    (out / name).write_bytes(b"mine")
    with pytest.raises(MeshlifeError, match=f"someone has changed {name}. .*--overwrite"):
        publish(SECOND, out)
    assert contents(out) == FIRST | {name: b"mine"}
    publish(SECOND, out, overwrite=True)
    assert contents(out) == SECOND


def test_a_file_that_was_deleted_is_made_again(out):
    (out / "index.html").unlink()
    publish(FIRST, out)
    assert contents(out) == FIRST


def test_another_site_is_replaced_only_when_asked(out):
    with pytest.raises(MeshlifeError, match="another site"):
        publish(SECOND, out, "other")
    assert contents(out) == FIRST
    publish(SECOND, out, "other", overwrite=True)
    publish(FIRST, out, "other")
    assert contents(out) == FIRST


def test_a_build_of_the_first_release_needs_overwrite_once(out):
    (out / RECORD).write_text(json.dumps({"version": 1, "files": sorted(FIRST)}))
    (out / "CNAME").write_bytes(b"mine")
    with pytest.raises(MeshlifeError, match=r"0\.1\.0.*once with --overwrite"):
        publish(SECOND, out)
    publish(SECOND, out, overwrite=True)
    assert contents(out) == SECOND | {"CNAME": b"mine"}
    publish(FIRST, out)


@pytest.mark.parametrize("make", [os.mkfifo, Path.mkdir, lambda path: path.symlink_to(path.name)])
def test_overwriting_spares_what_no_build_made(out, make):
    (out / "index.html").unlink()
    make(out / "index.html")
    before = (out / "index.html").lstat()
    with pytest.raises(MeshlifeError, match=r"index\.html is in the way"):
        publish(SECOND, out, overwrite=True)
    assert os.path.samestat((out / "index.html").lstat(), before)


def test_a_replaced_file_keeps_its_mode(out):
    (out / "index.html").chmod(0o640)
    publish(SECOND, out)
    assert (out / "index.html").stat().st_mode & 0o777 == 0o640


def test_the_folder_may_be_a_symbolic_link_but_not_a_loop(tmp_path):
    (tmp_path / "link").symlink_to("www")
    publish(FIRST, tmp_path / "link")
    assert contents(tmp_path / "www") == FIRST
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(MeshlifeError, match="symbolic links"):
        publish(FIRST, tmp_path / "loop")
