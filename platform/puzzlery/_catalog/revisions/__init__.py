"""Stored versions of the content."""
