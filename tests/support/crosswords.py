"""Crosswords whose answers the tests know."""

from random import Random

from puzzlery._rules.games.replay import Position, plain
from puzzlery._rules.games.settings import configured
from puzzlery_games import WordList
from puzzlery_games._crossword import Crossword

PETS = """\
## Metadata

Title: Pets
Author: The Puzzlery tests

## Grid

CAT
AGO
BEE

## Clues

A1. It says {/meow/} ~ CAT
A1 ^Hint: A kitten, grown up
A4. In the past ~ A|GO
A4 ^Hint: Long ___
A5. Hive dweller ~ BEE
A5 ^Hint: It makes honey

D1. Taxi ~ CAB
D1 ^Hint: Hail one
D2. Era ~ AGE
D3. Digit in a shoe ~ TOE

## Notes

Three by three.
"""


def begin(body=PETS, **settings):
    game = configured(Crossword(), settings)
    return Position.replay(game, game.parse(body, WordList()), Random(0), [])


def view_of(body, **settings):
    return plain(begin(body, **settings).view())


def across(row, text, column=0):
    return [[row, column + place, letter] for place, letter in enumerate(text)]


def down(column, text, row=0):
    return [[row + place, column, letter] for place, letter in enumerate(text)]


def solution_of(position):
    """As a move's letters, row by row."""
    cells = position.state.puzzle.sheet.grid.cells
    return [[*place, cells[place].answer()] for place in sorted(cells)]
