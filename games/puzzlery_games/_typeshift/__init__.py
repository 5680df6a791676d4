"""Typeshift, by Zach Gage: slide columns of letters into words until every tile has been used."""

from .game import Typeshift

__all__ = ["Typeshift"]
