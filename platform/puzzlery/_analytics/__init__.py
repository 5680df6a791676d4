"""Questions about every play."""
