"""Players, their tokens and their roles."""
