"""Refereed games: rules that run on the server. Imports nothing from the platform."""
