"""Folding again the plays of one player, of one puzzle or of the whole site."""
