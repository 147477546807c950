"""One universe in motion: forwards, wound to any generation, and cell by cell."""
