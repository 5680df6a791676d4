"""Roles, hiding, and the voiding of a cheated play."""
