"""Seeded random laws and universes, and the way from one of them to its oracle."""

import oracles
from meshlife import Gate, Grid, Law, Rule, Run, Start, Universe, Voronoi


def random_counts(rng, sides):
    birth, survival = ([count for count in range(sides + 1) if rng.random() < 0.4] for _ in range(2))
    return Rule.from_counts(birth, survival, sides)


def random_law(rng, space, radii=()):
    """Any law that the space allows, birth on zero and empty rows included."""
    if not radii and rng.random() < 0.4:
        birth, survival = (
            tuple(sorted(rng.choices(range(0, 1001, rng.choice([1, 125])), k=2))) for _ in range(2)
        )
        return Law((Rule((birth,), (survival,)),))
    usual = [space.sides * radius * (radius + 1) // 2 for radius in radii]
    thresholds = [rng.choice([0, size, *rng.choices(range(size // 4, size * 2 // 3), k=6)]) for size in usual]
    rules = tuple(random_counts(rng, space.sides) for _ in range(len(radii) + 1))
    return Law(rules, tuple(map(Gate, radii, thresholds)))


def random_soup(rng, space, law):
    return Universe(space, law, Start(f"s{rng.randrange(10**6)}", rng.choice([0, 1000, *range(20, 900, 40)])))


def small_universes(rng, space, count, radii=()):
    return [random_soup(rng, space, random_law(rng, space, radii)) for _ in range(count)]


def neighbour_lists(space):
    """From the oracles, not from the engine."""
    if isinstance(space, Grid):
        return oracles.torus(space.width, space.height, space.hexagonal)
    assert isinstance(space, Voronoi)
    return oracles.delaunay_neighbours(space.mesh.sites)


def world_of(space, law, neighbours=None):
    rules = [(rule.birth, rule.survival) for rule in law.rules]
    return oracles.World(neighbours or neighbour_lists(space), space.sides, rules, law.gates)


def oracle_film(universe, generations):
    return world_of(universe.space, universe.law).film(oracles.living(Run(universe).cells), generations)
