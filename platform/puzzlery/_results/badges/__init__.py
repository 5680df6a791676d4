"""Notables and achievements, each awarded once."""
