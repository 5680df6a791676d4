"""The calendar of puzzles, and built-in content that a site can adopt."""
