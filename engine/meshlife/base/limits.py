"""The limits that more than one folder enforces. The others stand beside the code that they protect."""

from meshlife.base.errors import require_whole

MAX_GENERATIONS = 1_000_000_000
MAX_PLANE_CELLS = 1 << 24  # that are not dead; as many as the largest torus has


def require_horizon(gens: object) -> int:
    return require_whole("gens (the generations to measure)", gens, 1, MAX_GENERATIONS)
