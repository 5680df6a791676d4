"""Crosswords whose answers the tests know."""

import io
import json
import zipfile
from random import Random

import puz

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


ACROSS = {1: "It says meow", 4: "In the past", 5: "Hive dweller"}
DOWN = {1: "Taxi", 2: "Era", 3: "Digit in a shoe"}


def pets_puz(version="1.3", **fields):
    """A `puz.Puzzle`, to be changed or saved."""
    file = puz.Puzzle(version)
    file.width = file.height = 3
    file.solution, file.title, file.author = "CATAGOBEE", "Pets", "By The Puzzlery tests"
    file.clues = [ACROSS[1], *DOWN.values(), ACROSS[4], ACROSS[5]]
    file.notes = "Three by three."
    vars(file).update(fields)
    file.fill = "".join(sign if sign in ".:" else "-" for sign in file.solution)
    return file


def pets_ipuz(**fields):
    file = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Pets",
        "author": "The Puzzlery tests",
        "notes": "Three by three.",
        "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, 2, 3], [4, 0, 0], [5, 0, 0]],
        "solution": [list("CAT"), list("AGO"), list("BEE")],
        "clues": {"Across": list(ACROSS.items()), "Down": list(DOWN.items())},
    }
    return json.dumps(file | fields, indent=1).encode()


def pets_jpz(*changes):
    """Each change is some text, and what to put in its place."""
    numbers = {(1, 1): 1, (2, 1): 2, (3, 1): 3, (1, 2): 4, (1, 3): 5}
    cells = [
        f'<cell x="{x}" y="{y}" solution="{letter}" number="{numbers.get((x, y), "")}"/>'
        for y, row in enumerate(("CAT", "AGO", "BEE"), 1)
        for x, letter in enumerate(row, 1)
    ]
    words = [f'<word id="A{n}" x="1-3" y="{y}"/>' for y, n in enumerate(ACROSS, 1)]
    words += [f'<word id="D{x}" x="{x}" y="1-3"/>' for x in DOWN]
    lists = [
        f"<clues><title><b>{name}</b></title>"
        + "".join(f'<clue word="{name[0]}{n}" number="{n}">{c}</clue>' for n, c in clues.items())
        + "</clues>"
        for name, clues in (("Across", ACROSS), ("Down", DOWN))
    ]
    text = "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            '<crossword-compiler-applet xmlns="urn:any"><rectangular-puzzle><metadata>',
            "<title>Pets</title><creator>The Puzzlery tests</creator>",
            "<description>Three by three.</description></metadata>",
            *('<crossword><grid width="3" height="3">', *cells, "</grid>", *words, *lists),
            "</crossword></rectangular-puzzle></crossword-compiler-applet>",
        ]
    )
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text.encode()


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return saved.getvalue()


def every_format():
    """One puzzle, by file name. The fuzzer starts from these too."""
    locked = pets_puz()
    locked.lock_solution(7844)
    return {
        "pets.xd": PETS.encode(),
        "pets.puz": pets_puz().tobytes(),
        "locked.puz": locked.tobytes(),
        "pets.ipuz": pets_ipuz(),
        "pets.jpz": pets_jpz(),
        "zipped.jpz": zipped({"pets.xml": pets_jpz(), "__MACOSX/._pets.xml": b"\0"}),
    }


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
