"""What every command that writes --out does with whatever is there already."""

import os
import stat
from pathlib import Path

import pytest

VERSION_1 = Path(__file__).parents[1] / "host/version_1"
RUN = ("run", "g=8x8&d=400", "--gens", 2)
SWEEP = ("sweep", VERSION_1 / "sweep.toml", "--gens", 5, "--jobs", 1)
COMMANDS = {
    **dict.fromkeys(("a.rle", "a.cells", "a.png", "a.svg", "a.gif"), RUN),
    **dict.fromkeys(("a.csv", "a.parquet"), SWEEP),
    "a.json": ("pick", VERSION_1 / "results.csv", "--count", 1),
}


@pytest.fixture(params=COMMANDS)
def out(request):
    return Path(request.param)


@pytest.fixture
def write(meshlife, out):
    return lambda *options: meshlife(*COMMANDS[out.name], "--out", out, *options)


def test_the_same_command_can_be_given_twice(write):
    assert [write().status, write().status] == [0, 0]


def test_a_different_file_is_replaced_only_when_asked(write, out):
    out.write_text("mine")
    assert "--overwrite" in write().refusal
    assert {path: path.read_text() for path in Path().iterdir()} == {out: "mine"}
    assert write("--overwrite").status == 0
    assert out.read_bytes() != b"mine"


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_replaced_file_keeps_its_mode(write, out, mode):
    out.write_text("mine")
    out.chmod(mode)
    assert write("--overwrite").status == 0
    assert stat.S_IMODE(out.stat().st_mode) == mode


def test_a_new_file_has_the_usual_mode(write, out):
    Path("usual").touch()
    write()
    assert out.stat().st_mode == Path("usual").stat().st_mode


@pytest.mark.parametrize("exists", [True, False])
def test_a_symbolic_link_is_written_through(write, out, exists):
    write()
    expected = out.read_bytes()
    Path("store").mkdir()
    target = out.rename("store/kept")
    target.write_text("old") if exists else target.unlink()
    out.symlink_to(target)
    assert write("--overwrite").status == 0
    assert (out.readlink(), target.read_bytes()) == (target, expected)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (os.mkfifo, "device, pipe or socket"),
        (lambda out: (os.mkfifo("pipe"), out.symlink_to("pipe")), "device, pipe or socket"),
        (lambda out: out.symlink_to(out), "symbolic links"),
        (lambda out: out.symlink_to("absent/file"), "no folder"),
    ],
    ids=["pipe", "link to a pipe", "loop", "link into no folder"],
)
def test_what_is_not_an_ordinary_file_is_never_replaced(write, out, make, cause):
    make(out)
    before = {path: path.lstat().st_mode for path in Path().iterdir()}
    assert cause in write("--overwrite").refusal
    assert {path: path.lstat().st_mode for path in Path().iterdir()} == before


def test_a_name_of_the_greatest_length_can_be_written(meshlife):
    out = Path("a" * 251 + ".rle")
    assert (meshlife(*RUN, "--out", out).status, out.is_file()) == (0, True)
