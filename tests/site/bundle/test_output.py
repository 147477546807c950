from pathlib import Path

import pytest

from meshlife.base.errors import MeshlifeError
from meshlife_site.bundle import publish
from meshlife_site.bundle.output import RECORD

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
    publish({}, out)
    assert (tmp_path / "precious").read_bytes() == b"mine"


def test_a_damaged_record_stops_the_build(out):
    (out / RECORD).write_text("{")
    with pytest.raises(MeshlifeError, match="is damaged"):
        publish(SECOND, out)
    assert contents(out) == FIRST
