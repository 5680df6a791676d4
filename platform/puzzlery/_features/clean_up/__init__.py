"""Removing the guests, practice games and invitations that hold nothing and that nobody uses."""
