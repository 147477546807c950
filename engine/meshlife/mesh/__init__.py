"""The exact Voronoi diagram of a torus, and its relaxation."""
