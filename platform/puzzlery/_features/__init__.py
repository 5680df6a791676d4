"""The studio, analytics, accounts and the rest, each with its own routes."""
