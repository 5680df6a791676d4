"""Building a board or a stat from history, while play goes on."""
