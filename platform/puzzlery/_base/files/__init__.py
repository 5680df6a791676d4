"""Reads text, JSON and YAML however they were saved, and remembers where each value was."""
