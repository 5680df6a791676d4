"""Completion: deeds become a scope, the scope becomes effects, and effects are committed."""
