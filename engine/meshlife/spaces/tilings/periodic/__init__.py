"""The triangular and Archimedean tilings and their duals, on a torus."""
