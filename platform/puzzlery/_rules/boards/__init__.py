"""The rules of a leaderboard, and a board that is kept in memory by them."""
