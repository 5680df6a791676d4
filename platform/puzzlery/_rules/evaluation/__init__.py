"""Evaluating one play's augmentations."""
