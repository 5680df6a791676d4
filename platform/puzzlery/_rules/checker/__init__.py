"""Finds designers' slips in content and puzzles. Errors cannot work; doubts are warnings."""
