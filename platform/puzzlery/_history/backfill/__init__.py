"""Applying one of production's rules to the plays that came before it."""
