"""Makes a crossword for a day that has no editor."""
