"""Where the blocks go."""

from random import Random

from ..model import Cell, Grid

# Rows, with `#` for a block. Each is connected and symmetric, and its every cell is in two
# entries of at least three letters. Few entries are long, because short words have better clues.
CHECKED = {
    4: (".... .... .... ....", "#... .... .... ...#", "#... .... .... ...."),
    5: (
        "#.... ..... ..... ..... ....#",
        "##... #.... ..... ....# ...##",
        "#.... #.... ..... ....# ....#",
        "##... ..... ..... ..... ...##",
        "#...# ..... ..... ..... #...#",
        "##... #.... ..... ..... .....",
        "##... #.... ..... ..... ....#",
    ),
    6: (
        "##.... #..... ...... ...... .....# ....##",
        "###... ##.... #..... .....# ....## ...###",
        "##.... ##.... ...... ...... ....## ....##",
        "###... #..... #..... .....# .....# ...###",
    ),
    7: (
        "##...## #.....# ....... ...#... ....... #.....# ##...##",
        "###.... ###.... #...... ....... ......# ....### ....###",
        "###...# ##..... #...... ...#... ......# .....## #...###",
        "###...# ###.... ##..... ....... .....## ....### #...###",
        "###.... ##..... #...... ...#... ......# .....## ....###",
        "##....# #.....# ....... ...#... ....... #.....# #....##",
        "###.... ###.... #...... ....... ......# ....### ....###",
        "###...# ##..... #...... ...#... ......# .....## #...###",
        "###...# ###.... ##..... ....... .....## ....### #...###",
    ),
    8: (
        "....#... ....#... ........ ###....# #....### ........ ...#.... ...#....",
        "###...## ##.....# #....... ....#... ...#.... .......# #.....## ##...###",
        "...##... ....#... ........ ##....## ##....## ........ ...#.... ...##...",
    ),
    9: (
        "....#.... ....#.... ....#.... ###....## ###...### ##....### ....#.... ....#.... ....#....",
        "...##.... ....#.... ....#.... #......## ###...### ##......# ....#.... ....#.... ....##...",
        "###...### ##.....## #.......# ....#.... ...###... ....#.... #.......# ##.....## ###...###",
        "#...#.... ....#.... ....#.... ...#...## ##.....## ##...#... ....#.... ....#.... ....#...#",
    ),
}


def checked(size: int, random: Random) -> Grid:
    rows = random.choice(CHECKED[size]).split()
    if random.random() < 0.5:
        rows = [row[::-1] for row in rows]
    if random.random() < 0.5:
        rows = ["".join(column) for column in zip(*rows, strict=True)]
    return grid_of(rows)


def lattice(size: int, random: Random) -> Grid:
    """Only every other cell is in two entries, so that even a short list of words can fill it."""
    lines = range(random.randrange(2), size, 2)
    return grid_of(
        [
            "".join("." if row in lines or column in lines else "#" for column in range(size))
            for row in range(size)
        ]
    )


def grid_of(rows: list[str]) -> Grid:
    cells = {
        (row, column): Cell((sign,))
        for row, signs in enumerate(rows)
        for column, sign in enumerate(signs)
        if sign != "#"
    }
    return Grid(len(rows), len(rows), cells)
