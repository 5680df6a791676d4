"""Limits on any file that is read. docs/hosts/limits.md states each."""

MAX_FILE_BYTES = 1024 * 1024
MAX_NESTING = 32
MAX_VALUES = 50_000
MAX_PROBLEMS = 100
