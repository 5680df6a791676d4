"""Days, and the puzzles that are scheduled on them."""
