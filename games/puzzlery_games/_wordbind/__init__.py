"""Wordbind, from Puzzmo: find the words that hide, in order, in the letters of two others."""

from .game import Wordbind

__all__ = ["Wordbind"]
