"""The round middle of a tiling that never repeats."""
