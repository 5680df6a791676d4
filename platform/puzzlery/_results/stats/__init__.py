"""Totals for a player and for a puzzle, streaks and personal bests."""
