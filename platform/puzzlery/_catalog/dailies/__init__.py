"""Giving each day its puzzles."""
