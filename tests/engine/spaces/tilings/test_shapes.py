"""The tilings against Shapely, and against what is known of them."""

from collections import Counter
from itertools import pairwise, product
from math import sqrt

import numpy as np
import pytest
import shapely

from meshlife import AperiodicTiling, PeriodicTiling
from meshlife.base.jobs import finish
from meshlife.spaces import offered_families

APERIODIC, PERIODIC = offered_families()["aperiodic"].names, offered_families()["periodic"].names
PHI = (1 + sqrt(5)) / 2
HAIR = 1e-7


def pairs(space):
    rows = space.neighbours(np.arange(space.size))
    return sorted(zip(rows.owners.tolist(), rows.cells.tolist(), strict=True))


def shapes_of(space):
    return np.array([shapely.Polygon(polygon) for polygon in space.polygons()])


def meeting(own, others, edges_only):
    """Pairs of indices. Two tiles share an edge if one, swollen by a hair, covers a length of the other's outline."""
    first, second = shapely.STRtree(others).query(own, "dwithin", HAIR)
    if edges_only:
        swollen = shapely.buffer(own, HAIR, quad_segs=1)
        long = shapely.length(shapely.intersection(swollen[first], shapely.boundary(others)[second])) > 0.01
        return first[long], second[long]
    return first, second


@pytest.mark.parametrize("edges_only", [False, True])
@pytest.mark.parametrize("name", APERIODIC)
def test_aperiodic_neighbours_are_those_of_shapely_beyond_the_rim_too(name, edges_only):
    space, larger = AperiodicTiling(name, 400, edges_only), shapes_of(AperiodicTiling(name, 800))
    first, second = meeting(larger[:400], larger, edges_only)
    assert pairs(space) == sorted((a, b) for a, b in zip(first, second, strict=True) if a != b < 400)
    assert space.degrees().tolist() == (np.bincount(first) - 1).tolist()


@pytest.mark.parametrize("edges_only", [False, True])
@pytest.mark.parametrize(
    ("name", "size"), [*product(PERIODIC, [(3, 3)]), ("3.3.3.3.6", (5, 4)), ("cairo", (3, 7))]
)
def test_periodic_neighbours_are_those_of_shapely_once_each(name, size, edges_only):
    space = PeriodicTiling(name, *size, edges_only)
    repeats, polygons = space.geometry.repeats, space.polygons()
    laps = [repeats.shifts(i * size[0], j * size[1]) for i in range(-2, 3) for j in (-1, 0, 1)]
    images = np.array([shapely.Polygon(polygon + lap) for lap in laps for polygon in polygons])
    first, second = meeting(shapes_of(space), images, edges_only)
    expected = sorted((a, b) for a, b in zip(first, second % space.size, strict=True) if a != b)
    assert pairs(space) == expected == sorted(set(expected))
    assert space.degrees().max() == space.sides


@pytest.mark.parametrize("name", APERIODIC)
def test_an_aperiodic_space_is_a_round_piece_without_gaps_or_overlaps(name):
    space = AperiodicTiling(name, 1500)
    shapes = shapes_of(space)
    whole, middle = shapely.union_all(shapes), shapely.Point(np.array(space.extent) / 2)
    assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 0)
    assert whole.area == pytest.approx(shapely.area(shapes).sum(), rel=1e-12)
    assert whole.boundary.distance(middle) > 0.85 * space.extent[0] / 2
    assert shapely.contains_xy(shapes, *space.centres().T).all()
    assert (np.diff(shapely.distance(shapely.points(space.centres()), middle)) > -1e-9).all()


@pytest.mark.parametrize("name", [name for name in PERIODIC if name[0].isdigit()])
def test_an_archimedean_tiling_has_regular_polygons_in_the_order_of_its_name(name):
    space = PeriodicTiling(name, 6, 6)
    polygons, centres = space.polygons(), space.centres()
    for polygon, centre in zip(polygons, centres, strict=True):
        assert np.hypot(*(polygon - np.roll(polygon, 1, axis=0)).T) == pytest.approx(1)
        assert np.ptp(np.hypot(*(polygon - centre).T)) < 1e-9
    tree = shapely.STRtree(shapes_of(space))
    for corner in np.concatenate([polygons[cell] for cell in space.nearest_middle(6)]):
        around = tree.query(shapely.Point(corner), "dwithin", HAIR)
        around = around[np.argsort(np.arctan2(*(centres[around] - corner).T))]
        figure = [str(len(polygons[cell])) for cell in around]
        assert len(figure) == name.count(".") + 1
        assert f".{name}." in f".{'.'.join(figure * 2)}." + f"{'.'.join(figure[::-1] * 2)}."


@pytest.mark.parametrize("name", [name for name in PERIODIC if name[0].isdigit()])
def test_a_dual_has_a_tile_for_each_corner_and_a_corner_for_each_tile(name):
    tiling, dual = PeriodicTiling(name, 4, 4, True), PeriodicTiling(f"dual-{name}", 4, 4, True)
    figure = [int(sides) for sides in name.split(".")]
    assert dual.extent == tiling.extent
    assert len(dual.edges()) == len(tiling.edges()) == dual.size + tiling.size
    for polygon in dual.polygons():
        steps = np.diff(polygon @ [1, 1j], append=polygon[0] @ [1, 1j])
        angles = np.pi - np.angle(steps / np.roll(steps, 1))
        assert sorted(2 * np.pi / angles) == pytest.approx(sorted(figure))


def test_triangles_point_as_their_kinds_say():
    space = PeriodicTiling("triangles", 3, 3)
    numbers, names = space.kinds()
    for polygon, centre, kind in zip(space.polygons(), space.centres(), numbers, strict=True):
        assert names[kind].endswith("up" if (polygon[:, 1] < centre[1]).sum() == 1 else "down")


@pytest.mark.parametrize(("name", "fold"), [("rhombs", 5), ("kites", 5), ("ammann", 8)])
def test_the_middle_is_a_centre_of_symmetry(name, fold):
    space = AperiodicTiling(name, 600)
    centres = (space.centres() - np.array(space.extent) / 2) @ [1, 1j]
    turned = centres[:500] * np.exp(2j * np.pi / fold)
    assert np.abs(turned[:, None] - centres).min(axis=1).max() < 1e-9


@pytest.mark.parametrize(
    ("name", "shares"),
    [
        ("rhombs", {7: 0.090, 8: 0.146, 9: 0.160, 10: 0.425, 11: 0.180}),
        ("kites", {8: 0.327, 9: 0.583, 10: 0.090}),
    ],
)
def test_penrose_tiles_have_the_known_numbers_of_neighbours(name, shares):
    counts = Counter(AperiodicTiling(name, 100_000).degrees().tolist())
    assert {degree: count / 100_000 for degree, count in counts.items()} == pytest.approx(shares, abs=0.002)


@pytest.mark.large
@pytest.mark.parametrize(
    ("name", "ratio"),
    [("rhombs", PHI), ("kites", PHI), ("ammann", sqrt(2)), ("hat", PHI**4), ("spectre", 4 + sqrt(15))],
)
def test_the_largest_space_is_whole_and_has_the_known_ratio_of_kinds(name, ratio):
    space = AperiodicTiling(name, 250_000)
    usual, rarer = np.bincount(space.kinds().numbers)
    assert usual / rarer == pytest.approx(ratio, rel=0.005)
    assert space.degrees().max() == space.sides
    by_edges = AperiodicTiling(name, 20_000, edges_only=True)
    assert by_edges.degrees().max() == by_edges.sides
    # A seed that was too small would leave a bite out of the disc, or out of the rings beyond it.
    turns = np.angle((space.centres() - np.array(space.extent) / 2) @ [1, 1j])
    assert np.histogram(turns, 36)[0] == pytest.approx(250_000 / 36, rel=0.02)
    assert (
        space.within(np.arange(249_000, 250_000), 5).sizes.min()
        > 0.95 * space.within(np.arange(9000), 5).sizes.min()
    )


@pytest.mark.parametrize(("name", "mirrored"), [("hat", {1}), ("spectre", set())])
def test_monotiles_are_congruent_and_only_odd_hats_are_mirrored(name, mirrored):
    space = AperiodicTiling(name, 1000)
    outlines = np.array(space.polygons()) @ [1, 1j]

    def moved_to_the_origin(corners):
        return (corners - corners[..., :1]) * abs(first := corners[..., 1:2] - corners[..., :1]) / first

    def like(model):
        starts = (moved_to_the_origin(np.roll(outlines, start, axis=1)) for start in range(14))
        return np.any(
            [np.abs(each - moved_to_the_origin(model)).max(axis=1) < 1e-9 for each in starts], axis=0
        )

    model = outlines[space.kinds().numbers.argmin()]
    is_mirrored = np.isin(space.kinds().numbers, list(mirrored))
    assert (like(model) == ~is_mirrored).all()
    assert (like(model.conj()[::-1]) == is_mirrored).all()
    # Eight kites, or fourteen edges of length 1.
    area = {"hat": 8 * sqrt(3), "spectre": 3 + 3 * sqrt(3)}[name]
    assert shapely.area(shapes_of(space)) == pytest.approx(area)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("rhombs", [5, 20]),
        ("kites", [5, 15]),
        ("ammann", [8, 48]),
        ("hat", [1, 8, 55, 377, 2584]),
        ("spectre", [1, 9, 71, 559, 4401]),
    ],
)
def test_inflation_goes_from_a_seed_to_thousands_of_tiles(name, counts):
    stages = finish(AperiodicTiling(name, 64).inflation())
    sizes = [len(kinds.numbers) for _, kinds in stages]
    assert sizes[: len(counts)] == counts
    assert sizes[-1] > 1000
    assert all(before.geometry.extent < after.geometry.extent for before, after in pairwise(stages))
    for geometry, kinds in stages[:4]:
        shapes = [shapely.Polygon(each) for each in geometry.polygons_of(np.arange(len(kinds.numbers)))]
        assert shapely.union_all(shapes).area == pytest.approx(shapely.area(shapes).sum())
