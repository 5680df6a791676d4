"""Installing hosted games."""
