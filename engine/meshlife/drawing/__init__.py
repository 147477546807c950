"""Colourings, and figures as SVG and HTML. The builder bakes them, and the page redraws them with this same code."""
