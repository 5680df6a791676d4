"""Builds the generated crossword's file of words, clues and hints."""
