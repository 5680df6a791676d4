"""Finished plays: loading them, and recomputing results after they change."""
