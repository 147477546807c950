"""Pictures and plots as SVG. The builder bakes them and the page redraws them with this same code."""
