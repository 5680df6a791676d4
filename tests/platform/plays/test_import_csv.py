"""History from a spreadsheet, as it is saved in different countries."""

import json

import pytest

from puzzlery._base.errors import PuzzleryError
from puzzlery._features.importing.plays_table import PlaysTable
from puzzlery._rules.content.content import Content
from support.sites import board, standings

DECLARED = [{"id": "words-found", "max": 99}, {"id": "code", "type": "text"}]
CONFIG = {"deeds": DECLARED, "leaderboards": [board()]}
CONTENT = Content.load({"augmentations/demo.json": json.dumps(CONFIG).encode()})


def plays(text, **options):
    table = PlaysTable(text.split("\n"), "plays.csv", CONTENT, **options)
    return [json.loads(table.as_json(row)) for _, row in table.rows()]


def column(heading, *cells, delimiter=";", **options):
    """What the cells of one column are read as."""
    usual = {"player": "ada", "game": "demo", "date": "2025-01-06"}
    rows = [(usual | {heading: heading}).keys()]
    rows += [(usual | {heading: f'"{cell}"'}).values() for cell in cells]
    read = plays("\n".join(map(delimiter.join, rows)), **options)
    return [play[heading] if heading in play else play["deeds"][0]["value"] for play in read]


@pytest.mark.parametrize(
    "text",
    [
        "player,game,date,solved,points,words-found\nada,demo,2025-01-31,false,1234.5,7",
        'Player,Game,Date,Solved,Points,Words Found\nada,demo,1/31/2025,FALSE,"1,234.50",7\n',
        "sep=;\nplayer;game;date;solved;points;words_found\nada;demo;31.01.2025;FALSCH;1.234,5;7",
        "Игры\n\nPLAYER\tGAME\tDATE\tSOLVED\tPOINTS\tWORDS FOUND\n"
        "ada \tdemo\t31 января 2025 г.\tЛОЖЬ\t1\u00a0234,5\t7,0\n\t\t\t\t\t",
        ",player,game,date,solved,points,words-found,time,\n0,ada,demo,31-Jan-25,0,1.2345E+03,7,,",
    ],
)
def test_a_row_is_the_same_play_however_it_was_saved(text):
    deeds = [{"id": "points", "value": 1234.5}, {"id": "words-found", "value": 7}]
    assert plays(text) == [
        {"player": "ada", "game": "demo", "date": "2025-01-31", "solved": False, "deeds": deeds}
    ]


@pytest.mark.parametrize(
    ("heading", "cells", "options", "first"),
    [
        ("date", ["01/02/2025", "13/02/2025"], {}, "2025-02-01"),
        ("date", ["01/02/2025", "1/13/2025"], {}, "2025-01-02"),
        ("date", ["2/2/2025"], {}, "2025-02-02"),
        ("date", ["01.02.2025"], {}, "2025-02-01"),
        ("date", ["2025/1/2 00:00:00"], {}, "2025-01-02"),
        ("date", ["January 2, 2025"], {}, "2025-01-02"),
        ("date", ["01/02/25"], {"date_order": "mdy"}, "2025-01-02"),
        ("date", ["25/01/02"], {"date_order": "ymd"}, "2025-01-02"),
        ("finishedAt", ["1/31/2025 12:05\u202fAM"], {}, "2025-01-31T00:05:00"),
        ("finishedAt", ["1/31/2025, 6:30:05 pm"], {}, "2025-01-31T18:30:05"),
        ("finishedAt", ["2025-01-31 18:30:05.5+02"], {}, "2025-01-31T18:30:05.500000+02:00"),
        ("points", ["1,234", "12,5"], {}, 1.234),
        ("points", ["1,234", "12.5"], {}, 1234),
        ("points", ["1.234", "1.234.567"], {}, 1234),
        ("points", ["1.234"], {"delimiter": ","}, 1.234),
        ("points", ["1.234"], {"delimiter": ",", "decimal_mark": "comma"}, 1234),
        ("points", ["−0,125"], {}, -0.125),
        ("points", ["(5)"], {}, -5),
        ("points", ["5-"], {}, -5),
        ("frogs", ["６１．５"], {}, 61.5),
        ("game", ["Demo"], {}, "demo"),
        ("code", ["007"], {}, "007"),
        ("perfect", ["TRUE"], {}, True),
        ("best-word", ["true", "quiz", "1984", "jazz"], {}, "true"),
        ("words", ['[""cat"", ""dog""]'], {}, ["cat", "dog"]),
        ("player", ["007"], {}, "007"),
    ],
)
def test_a_cell_is_read_as_the_file_or_a_flag_shows(heading, cells, options, first):
    assert column(heading, *cells, **options)[0] == first


@pytest.mark.parametrize(
    ("heading", "cells", "options", "message"),
    [
        ("date", ["01/02/2025"], {}, "could have the day or the month first"),
        ("date", ["13/02/2025", "02/13/2025"], {}, "Write them all one way"),
        ("date", ["25/01/02"], {}, "which part is the year"),
        ("date", ["13/02/2025"], {"date_order": "mdy"}, "day 2 of month 13 of 2025"),
        ("date", ["45688"], {}, "Format the column as dates"),
        ("date", ["2025-01-31 18:30"], {}, "belongs in finishedAt"),
        ("date", [""], {}, "This cell is empty"),
        ("finishedAt", ["2025-01-31 25:00"], {}, "time that does not exist"),
        ("points", ["1,234"], {"delimiter": ","}, "1234 with --decimal point, and 1.234 with"),
        ("points", ["1.234"], {}, "1.234 with --decimal point, and 1234 with"),
        ("points", ["12,5"], {"decimal_mark": "point"}, "not a number with a decimal point"),
        ("points", ["1e999"], {}, "not a number"),
        ("time", ["1:23"], {}, "Write a time in seconds"),
        ("accuracy", ["95%"], {}, "not a number"),
        ("frogs", ["N/A", "4"], {}, "not a number"),
        ("code", ["#REF!"], {}, "a spreadsheet's error"),
        ("solved", ["maybe"], {}, "neither TRUE nor FALSE"),
        ("player", ["1.23457E+11"], {}, "saved as a number"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_heading(heading, cells, options, message):
    with pytest.raises(PuzzleryError, match=f"^{heading}: .*{message}"):
        column(heading, *cells, **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lacks player, game, date"),
        ("History\nuser,game,date\nada,demo,2025-01-06", r"csv:2:1: .* lacks player\."),
        ("player,game,date,points,Points", 'Two columns are called "Points"'),
        ("player,game,date,time\nada,demo,2025-01-06,61,5", "column 5, which has no heading"),
        ('player,game,date\n"ada,demo,2025-01-06', "csv:2:1: .*Check its quotes"),
    ],
)
def test_a_misshapen_table_is_refused(text, message):
    with pytest.raises(PuzzleryError, match=message):
        plays(text)


def test_a_spreadsheet_is_imported_whole_or_not_at_all(start_site, puzzlery, tmp_path):
    site = start_site(CONFIG)
    database = "--database-url", site.settings.database_url

    def load(*rows, flags=(), name="plays.csv", encoding="cp1251"):
        text = "\r\n".join(["Player;Name;Game;Date;Points;Words found", *rows])
        (tmp_path / name).write_bytes(text.encode(encoding))
        return puzzlery("import-plays", name, *flags, *database)

    rows = "u1;Мария;demo;10/03/2025;12,5;3", "u2;Иван;demo;10/03/2025;1.200;4"
    refused = load("u3;;demo;2025-03-10;1;100", *rows)
    assert refused.exit_code == 1
    assert [line for line in refused.stderr.splitlines() if "plays.csv" in line] == [
        "plays.csv:2:1: error: The deed 'words-found' is 100, above its declared maximum of 99.",
        'plays.csv:3:1: error: Date: "10/03/2025" could have the day or the month first. '
        "Add --date-order dmy or --date-order mdy.",
    ]
    assert site.sql("select count(*) from completions") == [(0,)]

    flags = "--date-order", "dmy"
    assert load(*rows, flags=flags).stdout == "Plays imported: 2. Already there: 0.\n"
    again = load(*rows, flags=flags, name="plays.txt", encoding="utf-16")
    assert again.stdout == "Plays imported: 0. Already there: 2.\n"
    page = site.admin.leaderboard("game-demo:points", "2025-03-10")
    assert standings(page) == [(1, "Иван", 1200), (2, "Мария", 12.5)]
    assert puzzlery("verify", *database).exit_code == 0
