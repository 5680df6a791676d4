"""Plays: one player at one puzzle."""
