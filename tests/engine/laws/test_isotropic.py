"""Isotropic non-totalistic rules: their spelling, every kernel against a naive oracle, and what is built on them."""

import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

import isotropic_oracle as oracle
from golly_files import moved_to_origin, rle_states
from meshlife import (
    Census,
    Grid,
    Hunt,
    Law,
    MeshlifeError,
    Plane,
    Run,
    Universe,
    identify,
    measure,
    pattern_universe,
    write_rle,
)
from meshlife.formats.experiments import sweep_file_text
from meshlife.host.sweep_file import parse_sweep
from meshlife.kernels import LANES, STEPPERS
from meshlife.kernels.arrangement_logic import _settings
from meshlife.kernels.lanes import packed_rows
from meshlife.kernels.lattice_logic import LatticeLogic, Lines
from meshlife.kernels.sparse import SparseKernel
from meshlife.kernels.wires import Wire, needed_gates
from meshlife.laws.inputs import PLACES
from meshlife.running.inspection import inspect
from meshlife.searching.experiment import Experiment
from meshlife.spaces import Field
from meshlife.universes.classics import CLASSICS
from oracles import picture
from samples import random_states, true_states

TLIFE = "B3/S2-i34q"


def random_rules(seed, count):
    rng = random.Random(seed)
    return [
        oracle.random_rule(rng, rng.choice([2, 2, 3, 6]), rng.choice(["", "", "0"])) for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        *(
            (each, TLIFE)
            for each in ("b3s2-i34q", "B3_S2-I34Q", "S4q32aceknB3", "2-i34q/3", " B3 / S2–i3 4q/C2")
        ),
        *((each, "B2ac/S1e/C4") for each in ("1e/2ca/4", "B2ca/S1-c/G4", "B2-eikn/S1e/4")),
        ("B2ceikn/S", "B2-a/S"),
        ("B4-qjrtwz", "B4aceikny/S"),
        ("B4aceikjny/S", "B4-qrtwz/S"),
    ],
)
def test_a_rule_has_one_spelling(typed, spelled):
    assert str(Law.parse(typed)) == spelled
    assert Universe.from_fields({"g": "plane", "rule": typed}).link.startswith(f"g=plane&rule={spelled}&")


@pytest.mark.parametrize("space", ["g=plane", "g=hex:9x9", "m=a&n=64"])
def test_letters_that_add_up_to_whole_counts_are_the_ordinary_rule(space):
    assert Universe.from_link(f"{space}&rule=B2-aceikn3/S2aceikn3") == Universe.from_link(
        f"{space}&rule=B3/S23"
    )


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("g=plane&rule=B1a/S", "there is no 1a: 1 takes the letters ce"),
        ("g=plane&rule=B3/S8c", "8 takes no letter"),
        ("g=plane&rule=B39/S2a", "a count from 0 to 8"),
        ("g=plane&rule=B2-4/S2a", "a minus must be followed by the letters"),
        ("g=plane&rule=B2-a2-c/S", "count 2 only once"),
        ("g=plane&rule=B2a/S/C300", "number of states"),
        ("g=plane&rule=B2a/S/R2", "only ending"),
        ("g=hex:plane&rule=B2a/SH", "eight neighbours of a square"),
        ("g=plane&rule=B2a/S:T9,9", "names a surface"),
        ("g=plane&rule=B2a/S:P9,9", "as g=160x160:bounded"),
        ("g=9x9&rule=B2a/S,B3/S,B3/S&rings=1,2&t=2,3", "only for a law of one rule"),
        *(
            (f"{space}&rule={TLIFE}", "only on the square grid with eight neighbours")
            for space in ("g=hex:9x9", "g=plane:edges", "m=a", "g=rhombs:99", "g=4.8.8:5x5")
        ),
    ],
)
def test_a_mistake_is_named(link, cause):
    with pytest.raises(MeshlifeError, match=cause):
        Universe.from_link(link)


@pytest.mark.parametrize("text", [TLIFE, "B3/S23", "states: a, b"])
def test_thresholds_without_radii_are_refused_and_not_ignored(text):
    with pytest.raises(MeshlifeError, match=r"2 thresholds|whole in itself"):
        Law.parse(text, thresholds=(1, 2))


def test_it_says_why_it_has_no_written_form():
    with pytest.raises(MeshlifeError, match="a written law can only count"):
        _ = Law.parse(TLIFE).text


@pytest.mark.parametrize("space", [Grid(3, 3), Grid(9, 4), Plane()], ids=repr)
def test_a_grid_lists_neighbours_in_the_order_of_the_places(space):
    lattice = space.lattice
    listed = space.neighbours(lattice.cells_at([0], [0])).cells
    assert listed.tolist() == [lattice.cells_at(x, y) for x, y in PLACES]


def test_the_features_tell_every_entry_of_a_table_apart():
    assert len(set(_settings())) == Law.parse(TLIFE).table.size


@pytest.mark.parametrize("rule", [TLIFE, "B/S4z", "B012345678/S01234-z5678", *random_rules("circuits", 25)])
def test_the_circuit_follows_the_oracle_on_all_512_neighbourhoods(rule):
    squares = (np.arange(512)[:, None] >> np.arange(9) & 1).astype(np.uint8)
    states = np.hstack(squares.reshape(-1, 3, 3))
    run = Run(Universe(Grid(3 * 512, 3), Law.parse(rule)).with_cells(states))
    assert run.step().states.reshape(3, -1).tolist() == oracle.step_torus(rule, states.tolist())


def test_circuits_are_short():
    def gates(rule):
        columns = list(map(Wire.of, np.zeros((3, 3), np.uint64)))
        lines = Lines(lambda radius, steps: columns[steps + 1], stride=1, length=1)
        logic = LatticeLogic(Grid(3, 3).lattice, [Law.parse(rule)])
        lives, *_ = logic.step([columns[1].part(1, 1)], lambda states: lines)
        return sum(gate.operation is not None for gate in needed_gates([lives.gate]))

    assert gates(TLIFE) <= 50
    assert np.mean([gates(rule) for rule in random_rules("circuits", 25)]) <= 105


@pytest.mark.parametrize("size", [(3, 3), (4, 7), (21, 64), (5, 130)])
def test_every_stepper_on_a_torus_follows_the_oracle(size):
    rng, space = random.Random(str(size)), Grid(*size)
    for rule in random_rules(str(size), 5):
        law = Law.parse(rule)
        expected = states = random_states(rng, space.shape, law.states)
        for _ in range(3):
            expected = oracle.step_torus(rule, np.asarray(expected).tolist())
        kernels = [each for each in STEPPERS if each.supports(space, law)]
        assert len(kernels) == 2
        for stepper in (kernel(space, law) for kernel in kernels):
            end = stepper.unpack(stepper.advance(stepper.pack(Field(states.ravel())), 3))
            assert end.values.reshape(space.shape).tolist() == expected, (stepper, rule)


@pytest.mark.parametrize("rule", random_rules("plane", 8))
def test_every_stepper_on_the_plane_follows_the_oracle(rule):
    universe = Universe.from_link(f"g=plane&rule={rule}&start=patch:9&d=500")
    space, law, field = universe.space, universe.law, universe.first_field()
    expected = true_states(space, field)
    for _ in range(14):
        expected = oracle.step_plane(rule, *expected)
    for stepper in (kernel(space, law) for kernel in STEPPERS if kernel.supports(space, law)):
        assert true_states(space, stepper.unpack(stepper.advance(stepper.pack(field), 14))) == expected


def ends_on_a_bounded_plane(space, law, states, generations):
    """The last field from each kernel that can run the law."""
    ends = []
    for stepper in (kernel(space, law) for kernel in STEPPERS if kernel.supports(space, law)):
        ends.append(stepper.unpack(stepper.advance(stepper.pack(Field(states.ravel())), generations)).values)
    for lanes in (kernel(space, [law]) for kernel in LANES if kernel.supports(space, law)):
        lanes.load(packed_rows(states.reshape(1, -1), law))
        for _ in range(generations):
            lanes.step()
        ends.append(lanes.states()[0])
    assert len(ends) == 3
    return [end.reshape(space.shape) for end in ends]


@pytest.mark.parametrize("states", [2, 5])
@pytest.mark.parametrize("size", [(3, 3), (19, 16), (6, 64), (9, 131)])
def test_every_kernel_on_a_full_bounded_plane_agrees_with_golly(golly_file, size, states):
    rng, space = random.Random(str((size, states))), Grid(*size, bounded=True)
    for generations in (1, 2, 25):
        law, soup = Law.parse(oracle.random_rule(rng, states)), random_states(rng, space.shape, states)
        text = write_rle(Run(Universe(space, law).with_cells(soup)))
        expected = moved_to_origin(rle_states(golly_file(text, generations)))
        for end in ends_on_a_bounded_plane(space, law, soup, generations):
            cells = {(x, y): end[y, x] for y, x in np.argwhere(end).tolist()}
            assert moved_to_origin(cells) == expected, text


@pytest.mark.parametrize("states", [2, 5])
def test_under_birth_on_zero_the_cells_beyond_a_rim_stay_dead(states):
    """Golly brings them to life, so this is held to the oracle."""
    rng, space = random.Random(states), Grid(7, 66, bounded=True)
    rule = oracle.random_rule(rng, states, "0")
    expected = soup = random_states(rng, space.shape, states)
    for _ in range(4):
        expected = np.array(oracle.step_torus(rule, np.pad(expected, 1).tolist()))[1:-1, 1:-1]
    for end in ends_on_a_bounded_plane(space, Law.parse(rule), soup, 4):
        assert np.array_equal(end, expected)


def test_the_sparse_kernel_follows_the_others():
    run = Run(Universe.from_link("g=40x40&rule=B2-a3ik/S12e4w/C3&start=patch:9&d=500"))
    cells, states = run.field.occupied()
    following = SparseKernel(run.universe.space, run.universe.law).step(Field(states, cells))
    assert np.array_equal(following.occupied(), run.step().field.occupied())


@pytest.mark.parametrize(("kinds", "states"), [(1, 2), (2, 2), (70, 2), (70, 4)])
def test_each_lane_follows_the_oracle_under_its_own_rule(kinds, states):
    rng, space = random.Random(kinds), Grid(9, 8)
    rules = rng.choices([oracle.random_rule(rng, states, rng.choice(["", "0"])) for _ in range(kinds)], k=130)
    laws, starts = list(map(Law.parse, rules)), random_states(rng, (130, *space.shape), states)
    (kernel,) = (each for each in LANES if each.supports(space, laws[0]))
    lanes = kernel(space, laws)
    lanes.load(packed_rows(starts.reshape(130, -1), laws[0]))
    lanes.step()
    assert lanes.states().reshape(starts.shape).tolist() == list(
        map(oracle.step_torus, rules, starts.tolist())
    )


def test_the_inspector_names_every_arrangement():
    space, law = Grid(3, 3), Law.parse(TLIFE)
    for alive in product((0, 1), repeat=8):
        cells = np.ones((3, 3), np.uint8)
        for (x, y), state in zip(oracle.RING, alive, strict=True):
            cells[y + 1, x + 1] = state
        found = inspect(space, law, Field(cells.ravel()), 4)
        assert found.next_state == oracle.next_state(TLIFE, 1, alive)
        verdict = "survives" if found.next_state else "dies"
        assert found.reasons[-1][1].endswith(f"it {verdict} on {sum(alive)}{oracle.letter_of(alive)}")


@pytest.mark.parametrize("g", ["plane", "20x20"])
def test_the_t_tetromino_of_tlife_travels_at_a_fifth_of_the_speed_of_light(g):
    identity = identify(pattern_universe("x = 3, y = 2\n3o$bo!", f"g={g}&rule={TLIFE}"), 300)
    assert (identity.ship.speed, identity.objects.codes) == ("c/5", {"xq5_27": 1})


def test_a_code_in_catagolues_address_opens_under_its_rule():
    universe = pattern_universe("https://catagolue.hatsya.com/object/xp160_3v/b3s2-i34q")
    assert identify(universe, 400).objects.codes == {"xp160_3v": 1}


@pytest.mark.parametrize("g", ["plane", "12x12"])
@pytest.mark.parametrize(("birth", "codes"), [("2i", {"xp2_5": 1}), ("2n", {"xs1_1": 2})])
def test_objects_are_split_by_where_their_cells_lie(g, birth, codes):
    """Two cells with a gap between them act on each other only if a cell is born in the gap."""
    universe = pattern_universe("x = 3, y = 1\nobo!", f"g={g}&rule=B{birth}/S01")
    assert identify(universe, 20).objects.codes == codes


def test_with_dying_states_codes_tell_edges_from_corners_whichever_way_an_object_lies():
    def code(rows, g):
        cells = np.pad(rows, ((0, 9 - rows.shape[0]), (0, 9 - rows.shape[1])))
        (found,) = identify(Universe.from_link(f"g={g}&rule=B/S12-a/C3").with_cells(cells), 9).objects.codes
        return found

    bent, straight, slanted = map(picture, ("OO. ..O", "OOO", "O.. .O. ..O"))
    assert len({code(each, "plane") for each in (bent, straight, slanted)}) == 3
    assert len({code(each, g) for each in (bent, bent.T, bent[::-1]) for g in ("plane", "9x9")}) == 1


@pytest.mark.parametrize(
    "link", [f"g=plane&rule={TLIFE}", f"g=16x16&rule={TLIFE}", "g=14x14&rule=B2-a3i/S12/C3"]
)
def test_a_census_is_each_soup_identified_and_each_object_runs_alone(link):
    census = Census(Universe.from_link(f"{link}&start=patch:8&d=500"), 40, 300)
    tally, counts = census.run(), Counter()
    for number in range(census.soups):
        objects = identify(census.soup(number), census.gens).objects
        counts.update(objects.counts if objects else {})
    assert {entry.species: entry.count for entry in tally.objects} == counts != {}
    for entry in tally.objects:
        assert identify(census.alone(entry), census.gens).objects.counts == {entry.species: 1}


def test_the_starts_for_tlife_are_what_their_titles_say():
    codes = [
        identify(Universe.from_link(f"{CLASSICS[name].home}&start={name}"), 400).objects.codes
        for name in ("tlife-ship", "tlife-p160")
    ]
    assert codes == [{"xq5_27": 1}, {"xp160_3v": 1}]


def test_a_sweep_file_lists_such_rules_beside_others():
    rules = [TLIFE, "B3/S23", "B2-a/S12"]
    text = f"gens = 40\nsoups = 13\ndensities = [400]\n[[laws]]\nrules = {rules}\n[[spaces]]\n"
    rows = list(parse_sweep(f'{text}grids = "12x12"'))
    assert Counter(str(row.universe.law) for row in rows) == dict.fromkeys(rules, 13)
    assert [row.measurement for row in rows] == [measure(row.universe, 40) for row in rows]
    with pytest.raises(MeshlifeError, match="only on the square grid"):
        parse_sweep(f'{text}grids = "hex:12x12"')


def test_an_experiment_is_saved_with_its_rule():
    experiment = Experiment(
        [Grid(12, 12)], Law.parse(TLIFE), vary="density", values=[200, 400], measure="ash"
    )
    assert parse_sweep(sweep_file_text(experiment)).laws == (Law.parse(TLIFE),)


def test_a_hunt_tries_small_changes_and_measures_them_as_one_by_one():
    hunt = Hunt(Universe.from_link(f"g=12x12&rule={TLIFE}&d=400"), None, gens=60, tries=70, roll_rule=True)
    tries = hunt.run().tries
    changes = [int((each.universe.law.table != hunt.universe.law.table).sum()) for each in tries]
    assert set(changes) == {1, 2, 3}
    assert not any(each.universe.law.rows[0] & {"0", "1c", "1e", "2a"} for each in tries)
    assert [each.measurement for each in tries] == [measure(each.universe, 60) for each in tries]
