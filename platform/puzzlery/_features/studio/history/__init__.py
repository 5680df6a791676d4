"""Revisions and deploys as a git repository, derived from the database."""
