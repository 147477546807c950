import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from meshlife import Grid, MeshlifeError, Plane, Run, Voronoi
from meshlife.kernels import LANES, STEPPERS, GridLanes, compiled, tape
from meshlife.kernels.compiled import machine_code, store
from meshlife.kernels.lanes import packed_rows
from meshlife.kernels.plain import PlainPlaneStepper, PlainStepper
from meshlife.kernels.wires import Wire
from meshlife.universes.universe import Universe
from samples import random_states, random_wider_law


@pytest.fixture
def accounts(monkeypatch):
    """Every circuit is compiled at its first play."""
    monkeypatch.setenv("MESHLIFE_COMPILE", "always")
    monkeypatch.setattr(compiled, "_accounts", fresh := compiled._Accounts())
    return fresh


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MESHLIFE_CACHE", str(tmp_path))
    return tmp_path / "loops"


KINDS = [{}, {"states": 5}, {"radii": (1, 2)}, {"radius": 3}]
SPACES = [Grid(70, 131), Grid(9, 10, hexagonal=True), Plane(), Plane(edges_only=True)]


@pytest.mark.parametrize(("space", "kind"), [*zip(SPACES * 2, KINDS + KINDS[::-1], strict=True)], ids=repr)
def test_a_compiled_stepper_agrees_with_the_plain_one(accounts, space, kind):
    rng = random.Random(repr((space, kind)))
    law = random_wider_law(rng, space, **kind)
    states = random_states(rng, (70, 90) if space.unbounded else space.shape, law.states)
    field = Universe(space, law).with_cells(states).first_field()
    ends = []
    for kernel in (
        next(each for each in STEPPERS if each.supports(space, law)),
        PlainPlaneStepper if space.unbounded else PlainStepper,
    ):
        stepper = kernel(space, law)
        ends.append(
            [each.tolist() for each in stepper.unpack(stepper.advance(stepper.pack(field), 7)).occupied()]
        )
    assert ends[0] == ends[1]
    assert accounts._functions


@pytest.mark.parametrize(
    ("space", "kind", "count"),
    [
        (Voronoi("a", 64), {}, 5),
        (Voronoi("b", 90), {"states": 3}, 700),
        (Grid(40, 31), {"radii": (1, 2)}, 150),
    ],
    ids=repr,
)
def test_compiled_lanes_agree_with_the_plain_stepper(accounts, space, kind, count):
    rng = random.Random(repr((space, kind)))
    laws = [random_wider_law(rng, space, **kind) for _ in range(5)]
    laws, starts = rng.choices(laws, k=count), random_states(rng, (count, space.size), laws[0].states)
    lanes = next(each for each in LANES if each.supports(space, laws[0]))(space, laws)
    lanes.load(packed_rows(starts, laws[0]))
    for _ in range(3):
        lanes.step()
    for lane in [*rng.sample(range(count), 4), count - 1]:
        plain = PlainStepper(space, laws[lane])
        start = Universe(space, laws[lane]).with_cells(starts[lane].reshape(space.shape)).first_field()
        assert np.array_equal(lanes.states()[lane], plain.unpack(plain.advance(plain.pack(start), 3)).values)
    assert accounts._functions


def test_one_loop_serves_every_mix_of_laws(accounts):
    rng, space = random.Random(0), Grid(8, 8)
    for _ in range(4):
        GridLanes(space, [random_wider_law(rng, space) for _ in range(2)]).step()
    assert len(accounts._functions) == 1


@pytest.mark.parametrize("length", [1, 2, 3, 511, 512, 513, 1500])
def test_a_loop_writes_all_of_its_output_and_nothing_round_it(accounts, length):
    words = np.random.default_rng(length).integers(0, 2**64, length + 2, np.uint64)
    padded, wire = np.zeros(length + 16, np.uint64), Wire.of(words)
    line = wire.shifted(1) ^ wire.shifted(-3)
    tape.play(
        tape.record([((line.part(0, length) ^ True) & line.part(2, length), padded[8:-8])], tape.Scratch())
    )
    expected = words >> np.uint64(1) ^ words << np.uint64(3)
    assert np.array_equal(padded, np.pad(~expected[:-2] & expected[2:], 8))
    assert len(accounts._functions) == 1


def inverted():
    """By a process that has no function yet."""
    compiled._accounts.__init__()
    result = np.zeros(1, np.uint64)
    tape.play(tape.record([(Wire.of(np.array([5], np.uint64)) ^ True, result)], tape.Scratch()))
    return int(~result[0])


@pytest.fixture
def compilations(monkeypatch):
    sources, compile_ = [], machine_code.compiled
    monkeypatch.setattr(machine_code, "compiled", lambda source: sources.append(source) or compile_(source))
    return sources


def test_stored_code_is_run_only_if_whole_and_for_this_processor(accounts, folder, compilations, monkeypatch):
    assert (inverted(), inverted(), len(compilations)) == (5, 5, 1)
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    for done, damaged in enumerate([b"", whole[:-1], whole[:200] + bytes(200) + whole[400:]], 2):
        path.write_bytes(damaged)
        assert (inverted(), inverted(), len(compilations)) == (5, 5, done)
    triple, name, features, _ = machine_code.processor()
    monkeypatch.setattr(machine_code, "processor", lambda: (triple, name, features, "another release"))
    assert (inverted(), len(compilations)) == (5, 5)


@pytest.mark.skipif(os.name != "posix", reason="modes")
def test_a_folder_that_others_can_write_to_is_neither_read_nor_written(accounts, folder, compilations):
    inverted()
    assert folder.stat().st_mode & 0o777 == 0o700
    (path,) = folder.iterdir()
    written = path.stat().st_mtime_ns
    folder.chmod(0o777)
    assert (inverted(), len(compilations), path.stat().st_mtime_ns) == (5, 2, written)


def test_it_works_where_no_folder_can_be_made(accounts, folder):
    folder.write_text("a file")
    assert inverted() == 5


def test_only_the_newest_files_are_kept(folder, monkeypatch):
    monkeypatch.setattr(store, "MAX_FILES", 2)
    for age, source in enumerate("abc"):
        store.store(source, "processor", b"code")
        os.utime(store._path(source, "processor"), (age, age))
    assert [store.stored(source, "processor") for source in "abc"] == [None, b"code", b"code"]


def job(generations, setting="", first=""):
    """Its population, and the compilers that it imported."""
    program = f"""{first}
import json, sys
from meshlife import Run, Universe
population = Run(Universe.from_link("g=1024x1024")).step({generations}).population
print(json.dumps([population, [name for name in ("llvmlite", "numba") if sys.modules.get(name)]]))"""
    environment = os.environ | {"MESHLIFE_COMPILE": setting}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, check=True)
    assert not done.stderr
    return json.loads(done.stdout)


def test_only_a_long_job_compiles_and_later_ones_need_no_numba(folder):
    population, imported = job(1000)
    assert imported == []
    assert job(7000)[1] == ["llvmlite", "numba"]
    assert job(1000) == [population, ["llvmlite"]]
    assert job(1000, "never") == [population, []]
    assert job(50)[1] == []


def test_a_numba_that_cannot_be_imported_is_done_without(folder, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs an older numpy')")
    assert job(7000, first=f"import sys; sys.path.insert(0, {str(tmp_path)!r})")[1] == ["llvmlite"]


def test_a_numba_that_is_turned_off_is_done_without(folder, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert job(7000)[1] == ["llvmlite", "numba"]
    assert not any(folder.iterdir())


@pytest.mark.parametrize(
    ("setting", "cause"), [("yes", "must be always, never"), ("always", "extra named fast")]
)
def test_a_setting_that_cannot_be_kept_to_is_refused(monkeypatch, setting, cause):
    monkeypatch.setenv("MESHLIFE_COMPILE", setting)
    monkeypatch.setattr(tape, "_has_numba", lambda: False)
    with pytest.raises(MeshlifeError, match=cause):
        Run(Universe.from_link("g=80x80"))
