"""Puzzles in the database."""
