"""Rows as files, in constant memory."""
