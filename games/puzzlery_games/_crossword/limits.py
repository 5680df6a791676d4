"""Limits on a crossword and on a play of it. docs/hosts/limits.md states each."""

MAX_SIDE = 50
MAX_CELLS = MAX_SIDE**2
MAX_CLUES = 2_000
# A cell counts once for each clue that leads through it.
MAX_CLUED_CELLS = 4 * MAX_CELLS
MAX_LINKED_ENTRIES = 100
MAX_CLUE_LENGTH = 2_000
MAX_NOTES_LENGTH = 20_000
MAX_LABEL_LENGTH = 40
MAX_REBUS_LENGTH = 40
MAX_SOLUTIONS = 10
MAX_UNZIPPED_BYTES = 4 * 1024 * 1024
# Cells that one play may write, check or reveal. It bounds the cost of replaying the play.
MAX_CELLS_IN_A_PLAY = 100_000
