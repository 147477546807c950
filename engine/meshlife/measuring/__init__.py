"""What a trajectory comes to, for one universe or for many at once."""
