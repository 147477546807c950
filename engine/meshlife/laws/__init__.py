"""What decides a cell's next state."""
