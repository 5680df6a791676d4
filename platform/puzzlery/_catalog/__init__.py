"""What the site stores as fact: revisions, puzzles, players, plays and word lists."""
