"""Plays and their completions in the database."""
