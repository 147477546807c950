"""Spaces of one's own: polygons, points or a graph. A link names one by a digest, and a file carries it."""
