"""Puzzlery, a daily puzzle site that anyone can host.

`puzzlery.client` is the public module. Any name with a leading underscore may change.
"""
