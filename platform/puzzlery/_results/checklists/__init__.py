"""Tutorials, and how far each player has come."""
