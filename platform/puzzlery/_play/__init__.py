"""Starting a play, making moves, and committing its completion."""
