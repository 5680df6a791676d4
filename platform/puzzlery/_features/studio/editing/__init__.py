"""Staging: its files, and playing under them."""
