"""Queries in the expression language, run inside PostgreSQL."""
