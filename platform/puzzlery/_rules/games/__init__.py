"""Asking a refereed game's code to check or generate a puzzle."""
