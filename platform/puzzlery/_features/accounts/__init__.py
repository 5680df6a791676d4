"""Accounts, and moving, merging, exporting and deleting a player."""
