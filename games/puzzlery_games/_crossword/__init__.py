"""The crossword. docs/developers/crossword.md describes its body, view and moves."""

from .game import Crossword

__all__ = ["Crossword"]
