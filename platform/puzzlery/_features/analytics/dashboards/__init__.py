"""The site, a game and a puzzle, in charts."""
