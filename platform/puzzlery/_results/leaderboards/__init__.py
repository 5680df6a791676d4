"""Boards, their entries and their ranks."""
