"""A separate site, filled by simulated players."""
