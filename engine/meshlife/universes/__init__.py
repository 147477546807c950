"""A space, a law and a start together, and the links that name them."""
