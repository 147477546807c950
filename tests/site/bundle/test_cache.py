import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from meshlife.base.errors import MeshlifeError
from meshlife_site.bundle import cache_folder, cached
from meshlife_site.bundle.cache import ENTRIES_KEPT


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MESHLIFE_CACHE", str(tmp_path / "cache"))


def fill(folder):
    (folder / "result").write_text("whole")


def test_builds_that_want_the_same_entry_make_it_once():
    fills = []

    def build(_):
        return (cached("kind", "key", lambda folder: fills.append(fill(folder))) / "result").read_text()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(build, range(8))) == ["whole"] * 8
    assert len(fills) == 1


def test_a_failed_entry_leaves_nothing_for_the_next_build():
    def fail(folder):
        (folder / "half").touch()
        raise MeshlifeError("No.")

    with pytest.raises(MeshlifeError):
        cached("kind", "key", fail)
    assert [path.name for path in cached("kind", "key", fill).iterdir()] == ["result"]


def test_the_entry_unused_for_longest_makes_room():
    for number in range(ENTRIES_KEPT):
        os.utime(cached("kind", str(number), fill), (number, number))
    cached("kind", "0", fill)
    cached("kind", "new", fill)
    kept = {path.name for path in (cache_folder() / "kind").iterdir()}
    assert kept == {"0", "new", *map(str, range(2, ENTRIES_KEPT))}


def test_a_cache_that_cannot_be_written_says_how_to_move_it(tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(MeshlifeError, match="MESHLIFE_CACHE"):
        cache_folder()
