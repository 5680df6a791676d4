"""Running refereed games: the platform knows the protocol, and names no game."""
