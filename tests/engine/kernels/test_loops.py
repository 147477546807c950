import gc
import json
import os
import random
import subprocess
import sys
import weakref

import numpy as np
import pytest

from loop_trials import ends_by_kernel, failed_trials
from meshlife import Grid, MeshlifeError, Run, Universe
from meshlife.kernels import LANES, STEPPERS, GridLanes
from meshlife.kernels.loops import (
    BitCounting,
    Circuit,
    Extent,
    Folding,
    Listing,
    Packing,
    Program,
    llvm,
    program,
    tape,
)
from meshlife.kernels.wires import Place, Wire
from samples import KERNEL_CASES, oracle_end, random_wider_law


@pytest.fixture
def compiled(monkeypatch):
    """The code that is compiled, by a process that has none yet and compiles every program at once."""
    codes, printed = [], llvm.printed
    monkeypatch.setenv("MESHLIFE_COMPILE", "always")
    monkeypatch.setattr(llvm, "printed", lambda code: codes.append(code) or printed(code))
    program._source.cache_clear()
    return codes


@pytest.fixture(params=["never", "always"])
def each_way(request, monkeypatch):
    monkeypatch.setenv("MESHLIFE_COMPILE", request.param)


@pytest.mark.parametrize("block", [7, tape.BLOCK])
def test_numpy_plays_random_circuits_as_integers_would(monkeypatch, block):
    monkeypatch.setenv("MESHLIFE_COMPILE", "never")
    monkeypatch.setattr(tape, "BLOCK", block)
    assert failed_trials(150) == []


def test_compiled_loops_play_random_circuits_as_integers_would(compiled):
    assert failed_trials(60) == []
    assert len(compiled) > 100


def test_every_kernel_ends_as_the_oracle_does(each_way):
    tried = set()
    for case in KERNEL_CASES:
        ends, expected = ends_by_kernel(*case), oracle_end(*case)
        assert ends == dict.fromkeys(ends, expected), case
        assert expected[0], case
        tried |= set(ends)
    assert tried == {kernel.__name__ for kernel in (*STEPPERS, *LANES)}


def test_a_place_is_read_before_it_is_written(each_way):
    first, second, third = arrays = np.arange(21, dtype=np.uint64).reshape(3, 7)
    a, b, c = map(Wire.of, arrays)
    expected = [(first ^ second).tolist(), first.tolist(), (second | third).tolist()]
    Program([Circuit([(a ^ b, first), (a, second), (b | c, third)])]).play()
    assert arrays.tolist() == expected


def test_turns_are_counted_across_calls_and_a_change_of_player(monkeypatch):
    monkeypatch.setenv("MESHLIFE_COMPILE", "")
    monkeypatch.setattr(program, "_ITEMS_TO_A_CALL", 1000)
    monkeypatch.setattr(program, "perf_counter", iter(np.arange(0, 9, 0.005)).__next__)
    program._source.cache_clear()
    turn, total, film = np.zeros(1, np.intp), np.zeros(1, np.uint64), np.zeros(50, np.uint64)
    adding = Circuit([(Wire.of(total).through(np.add, 3), total)])
    filming = Program([adding, Circuit([(Wire.of(total), Place(film, turn))])], turn)
    assert filming.play(2) == 2
    assert not filming._call
    assert filming.play(50) == 50
    assert filming._call
    assert film.tolist() == list(range(9, 159, 3))


def test_a_program_keeps_its_loops_when_they_are_forgotten_and_frees_them_when_it_goes(compiled):
    run, expected = (Run(Universe.from_link("g=plane&start=r-pentomino")).step(60) for _ in range(2))
    function = weakref.ref(program._source(program._write_turns, ()).function)
    program._source.cache_clear()
    gc.collect()
    assert run.step(60).field == expected.step(60).field
    run.itself = run
    del run, expected
    gc.collect()
    assert function() is None


def test_one_loop_serves_every_size(compiled):
    rng, counts = random.Random(0), []
    laws = [random_wider_law(rng, Grid(8, 8)) for _ in range(2)]
    for side in range(8, 12):
        GridLanes(Grid(side, side), laws).step()
        counts.append(len(compiled))
    assert counts == counts[:1] * 4


WORDS, ROWS = np.zeros(16, np.uint64), np.zeros(4, np.intp)
FROZEN = np.frombuffer(bytes(128), np.uint64)


@pytest.mark.parametrize(
    "step",
    [
        lambda: Circuit([(Wire.of(WORDS[:15]), WORDS)]),
        lambda: Circuit([(Wire.of(WORDS) ^ Wire.of(WORDS[1:]), WORDS)]),
        lambda: Circuit([((~Wire.of(WORDS)).part(2, 15), WORDS[1:])]),
        lambda: Circuit([(Wire.of(WORDS).part(-1, 16), WORDS)]),
        lambda: Circuit([(Wire.of(WORDS[::-1]), WORDS)]),
        lambda: Circuit([(Wire.of(WORDS), FROZEN)]),
        lambda: Circuit([(Wire.of(WORDS), Place(FROZEN.reshape(4, 4), ROWS))]),
        lambda: Circuit([(Wire.of(WORDS[:0], ROWS), WORDS[:4])]),
        lambda: Circuit([(Wire.of(WORDS[::2], ROWS), WORDS[:4])]),
        lambda: Circuit([(Wire.of(WORDS.reshape(4, 4), ROWS.astype(np.int16)), WORDS)]),
        lambda: Circuit([(Wire.of(WORDS.reshape(4, 4), ROWS), Place(WORDS.reshape(8, 2), ROWS.repeat(2)))]),
        lambda: Circuit([(1, WORDS), (1, WORDS[1:])]),
        lambda: Circuit([(1, WORDS)], Extent(5)),
        lambda: Listing(np.zeros(9, np.uint8), 5),
        lambda: Packing(np.zeros(8, np.uint8), np.full(64, 8, np.intp)),
        lambda: Packing(np.zeros(8, np.uint8), np.full(64, -1, np.intp)),
        lambda: Folding(WORDS.reshape(4, 4), WORDS[:3]),
        lambda: BitCounting(WORDS.reshape(4, 4).T),
    ],
)
def test_no_loop_is_bound_to_an_array_that_it_could_run_out_of(step):
    with pytest.raises(ValueError, match="cannot be bound"):
        step().loop()


def job(generations, setting="", first=""):
    """Its population, and whether it imported the compiler."""
    script = f"""{first}
import itertools, json, sys
from meshlife import Run, Universe
from meshlife.kernels.loops import program
program.perf_counter = itertools.count(step=0.005).__next__
population = Run(Universe.from_link("g=99x99")).step({generations}).population
print(json.dumps([population, "llvmlite" in sys.modules]))"""
    environment = os.environ | {"MESHLIFE_COMPILE": setting}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True)
    assert not done.stderr
    return json.loads(done.stdout)


def test_only_a_long_job_compiles_and_a_broken_compiler_is_done_without(tmp_path):
    population, _ = job(5000, "never")
    assert [job(5000), job(5000, "never"), job(4)[1]] == [[population, True], [population, False], False]
    (tmp_path / "llvmlite.py").write_text("raise OSError('It was built for another system')")
    assert job(5000, first=f"import sys; sys.path.insert(0, {str(tmp_path)!r})") == [population, False]


@pytest.mark.parametrize(
    ("setting", "cause"), [("yes", "must be always, never"), ("always", "extra named fast")]
)
def test_a_setting_that_cannot_be_kept_to_is_refused(monkeypatch, setting, cause):
    monkeypatch.setenv("MESHLIFE_COMPILE", setting)
    monkeypatch.setattr(program, "_has_compiler", lambda: False)
    with pytest.raises(MeshlifeError, match=cause):
        Run(Universe.from_link("g=80x80"))
