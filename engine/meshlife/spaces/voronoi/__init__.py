"""Relaxed Voronoi meshes on the unit torus."""
