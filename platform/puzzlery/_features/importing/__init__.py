"""Loading history from another site."""
