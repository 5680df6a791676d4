"""Every format, as the site reads it: through `split_for`, then `parse`, to the first view."""

import json
import re
from random import Random
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlery._base.errors import FileError
from puzzlery._rules.games.converting import split_for
from puzzlery_games._crossword import Crossword
from puzzlery_games._crossword.markup import Span, from_html, from_xd, tidied, to_xd
from puzzlery_games._crossword.xd.reading import read_xd
from puzzlery_games._crossword.xd.writing import write_xd
from support.crosswords import (
    ACROSS,
    DOWN,
    PETS,
    across,
    begin,
    down,
    every_format,
    pets_ipuz,
    pets_jpz,
    pets_puz,
    solution_of,
    view_of,
    zipped,
)


def read(data):
    return split_for(Crossword(), data, "file").decoded()


def view(data):
    return view_of(read(data).body)


def rows(data):
    grid = read_xd(read(data).body).grid
    answers = {place: cell.answer() for place, cell in grid.cells.items()}
    return [[answers.get((r, c), "#") for c in range(grid.width)] for r in range(grid.height)]


def clues(data):
    return {clue["id"]: clue for way in view(data)["clues"].values() for clue in way}


def with_field(data, field):
    grid = view(data)["grid"]
    places = [(r, c) for r, row in enumerate(grid) for c in range(len(row))]
    return [(r, c) for r, c in places if grid[r][c] and grid[r][c].get(field)]


def warnings(data):
    return [warning.message for warning in read(data).warnings]


@pytest.fixture(scope="module")
def samples(shared):
    return shared / "samples/crosswords"


def test_every_sample_opens_with_the_facts_in_its_readme_and_can_be_solved(samples):
    row = r"(?m)^\| `(.+?)` \| (\d+)×(\d+) \| (.+?) \| (\d+) \| (\d+) \| `(.+?)` \| (.+) \|$"
    facts = re.findall(row, (samples / "README.md").read_text())
    assert {fact[0] for fact in facts} == {path.name for path in samples.iterdir()} - {"README.md"}
    for name, width, height, title, acrosses, downs, first_row, features in facts:
        data = (samples / name).read_bytes()
        file, seen, cells = read(data), view(data), [c for row in rows(data) for c in row]
        assert (seen["width"], seen["height"]) == (int(width), int(height)), name
        assert (file.front_matter.display_name or "(none)") == title
        assert [len(way) for way in seen["clues"].values()] == [int(acrosses), int(downs)], name
        assert "".join(answer[0] for answer in rows(data)[0]) == first_row
        rebuses = re.search(r"rebus \((.+?)\)", features)
        assert [c for c in cells if len(c) > 1] == (rebuses[1].split(", ") if rebuses else [])
        circles = len(with_field(data, "circle"))
        assert f"circles ({circles})" in features or bool(circles) == ("circles" in features), name
        has = {
            "given letters": with_field(data, "letter"),
            "bars": with_field(data, "barTop") and with_field(data, "barLeft"),
            "voids": any(None in row for row in seen["grid"]),
            "hints": seen["hints"],
            "enumerations": any("enumeration" in clue for clue in clues(data).values()),
            "bad checksum": file.warnings,
        }
        assert {each for each in has if has[each]} == {each for each in has if each in features}, (
            name
        )
        position = begin(file.body)
        assert position.after({"letters": solution_of(position)}, 1).outcome().solved, name
        assert read_xd(write_xd(sheet := read_xd(file.body))) == sheet, name


def test_the_samples_finer_points(samples):
    def of(name):
        return clues((samples / name).read_bytes())

    def answers(name):
        return Crossword().targets(begin(read((samples / name).read_bytes()).body).state.puzzle)

    linked = of("ipuzzler-5x5-linked-clues.ipuz")["A5"]
    assert (linked["label"], linked["splits"]) == ("5/3/1A", [4, 9])
    assert linked["text"] == 'Test clue for "token clean attic"'
    assert answers("ipuzzler-5x5-linked-clues.ipuz") == ["tokencleanattic", "tricksliceasset"]
    assert answers("ipuzzler-5x5-barred.ipuz")[:3] == ["oryx", "vain", "ego"]
    assert answers("ipuz-first.ipuz")[15:20] == ["rule", "face", "neif", "sere", "spar"]
    assert of("puzzmo-twitch-tv-with-pipes.xd")["A1"]["splits"] == [5, 6, 7]
    texts = [clue["text"] for clue in of("kotwords-test.xd").values()]
    assert texts[1:5] == [f"{n} across clue" for n in ("Second", "Third", "Fourth", "Fifth")]
    assert of("kotwords-test.puz")["A1"]["text"].endswith("αβγδε")
    assert of("kotwords-test-html.jpz")["A6"]["spans"][1] == {
        "text": "italic subscript",
        "styles": ["italic", "sub"],
    }


@pytest.mark.parametrize("name", every_format())
def test_one_puzzle_reads_the_same_in_every_format(name):
    data = every_format()[name]
    about = read(data).front_matter
    assert (about.display_name, about.author) == ("Pets", "The Puzzlery tests")
    assert (about.editors_note, warnings(data)) == ("Three by three.", [])
    assert rows(data) == [list("CAT"), list("AGO"), list("BEE")]
    assert [clue["text"] for clue in clues(data).values()] == [*ACROSS.values(), *DOWN.values()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["pets.xd", "pets.ipuz", "pets.jpz"])
def test_a_text_file_as_windows_saves_it(name, encoding):
    text = every_format()[name].decode().replace("Taxi", "Taxi to the café").replace("\n", "\r\n")
    assert clues(text.encode(encoding))["D1"]["text"] == "Taxi to the café"


def test_front_matter_above_a_file_wins_and_errors_keep_their_lines():
    header = b"---\ndisplayName: Mine\n---\n"
    for name in ("pets.xd", "pets.ipuz", "pets.jpz"):
        about = read(header + every_format()[name]).front_matter
        assert (about.display_name, about.author) == ("Mine", "The Puzzlery tests")
    with pytest.raises(FileError, match=r"file:26:1: error: D2 is AGO here, but AGE in the grid"):
        read(header + PETS.replace("~ AGE", "~ AGO").encode())


def test_a_puz_with_junk_round_it_a_blank_version_and_wrong_checksums_loads():
    data = bytearray(pets_puz().tobytes())
    # The last is the number of clues, with its bytes in the wrong order.
    data[:2], data[24:28], data[46:48] = b"\0\0", b"\0\0\0\0", b"\0\6"
    data = b"junk\r\n" + bytes(data) + b"\r\n"
    assert rows(data)[0] == list("CAT")
    assert warnings(data) == [
        "The file's checksums are wrong. It was read anyway, so look it over."
    ]


@pytest.mark.parametrize(
    ("version", "encoding"), [("1.3", "cp1252"), ("1.3", "utf-8"), ("2.0", "cp1252")]
)
def test_a_puz_in_any_encoding_whatever_its_version_says(version, encoding):
    data = pets_puz(version, title="“Café” — NOTE: Go", encoding=encoding).tobytes()
    assert (read(data).front_matter.display_name, view(data)["intro"]) == (
        "“Café” —",
        [{"text": "Go"}],
    )


def test_a_russian_puz():
    data = pets_puz(solution="КОТОКОТОК", title="Коты", encoding="cp1251").tobytes()
    assert (rows(data)[0], view(data)["keyboard"]) == (list("КОТ"), "ru")
    assert read(data).front_matter.display_name == "Коты"


def test_a_short_title_is_read_in_the_code_page_of_the_grid():
    data = pets_puz(solution="КОТОКОТОК", title="Да", encoding="cp1251").tobytes()
    assert read(data).front_matter.display_name == "Да"


def test_a_puz_with_utf_8_in_only_some_of_its_text():
    title = "Café\x07 crème".encode().decode("latin-1")
    data = pets_puz(solution="AÑOAGOBEE", title=title, copyright="© 2027").tobytes()
    assert (read(data).front_matter.display_name, rows(data)[0]) == ("Café crème", list("AÑO"))
    assert "© 2027" in read(data).body


def test_a_puz_in_an_unknown_encoding_is_refused_with_the_text():
    with pytest.raises(FileError, match=r"The text 'Cr\?me' is in an unknown encoding"):
        read(pets_puz(title="Crème", encoding="mac_roman").tobytes())


def test_a_diagramless_puz_with_a_rebus_whose_table_is_missing():
    file = pets_puz(solution="CA:AGO:EE", puzzletype=0x0401, clues=list("abcdef"))
    file.extensions[b"GRBS"] = bytes([1, *[0] * 8])
    assert rows(file.tobytes()) == [list("CA#"), list("AGO"), list("#EE")]


def test_a_scrambled_puz_gets_its_true_key_though_an_earlier_one_passes_the_checksum():
    letters = "THESEARETHELETTERSOFANORDINARYSENTENCEINENGLISHXY"
    fields = {"width": 7, "height": 7, "solution": letters, "clues": ["Clue"] * 14}
    file, fooled = pets_puz(**fields), pets_puz(**fields)
    for each in (file, fooled):
        each.lock_solution(9976)
    assert fooled.unlock_solution(4683)
    assert fooled.solution != letters
    assert "".join(map("".join, rows(file.tobytes()))) == letters


def test_an_ipuzs_styles_and_answers():
    data = pets_ipuz(
        block="*",
        empty=":",
        styles={"pink": {"color": "FFC0CB"}},
        puzzle=[
            [{"cell": "1", "style": "pink"}, {"cell": 2, "style": {"highlight": True}}, "*"],
            [3, {"cell": ":", "style": {"barred": "RB", "color": "FFFFFF"}}, {"value": "0"}],
            [None, 4, ":"],
        ],
        solution=[["c", ["A", "O"], "*"], [{"value": "AB"}, "G", "0"], [None, "E", "#"]],
        clues={
            "Across:Orizzontali": [
                {"number": 1, "clue": "x < y &amp; <grin>", "hints": ["<b>Easy</b>"]},
                {"number": 3, "clue": "Two", "enumeration": "2,1"},
                [4, "Three"],
            ],
            "Down": ["First", "Second"],
            "Notes": [],
        },
    )
    assert rows(data) == [["C", "A/O", "#"], ["AB", "G", "0"], ["#", "E", "#"]]
    grid = view(data)["grid"]
    assert grid[0] == [
        {"label": "1", "shaded": True, "color": "#ffc0cb"},
        {"label": "2", "shaded": True},
        {"block": True},
    ]
    assert grid[1][1:] == [{}, {"letter": "0", "mark": "given", "barLeft": True}]
    assert grid[2] == [None, {"label": "4", "barTop": True}, {}]
    found = clues(data)
    assert (found["A1"]["text"], found["A1"]["hasHint"]) == ("x < y & <grin>", True)
    assert (found["A3"]["splits"], found["D2"]["cells"]) == ([0], [[0, 1], [1, 1]])


@pytest.mark.parametrize("first", [0, 1])
def test_an_ipuz_clues_cells_count_from_0_or_1(first):
    bent = [[column + first, row + first] for row, column in ((0, 0), (0, 1), (1, 1))]
    lists = {"Across": [{"number": 1, "clue": "Bent", "cells": bent}], "Down": list(DOWN.items())}
    assert clues(pets_ipuz(clues=lists))["A1"]["cells"] == [[0, 0], [0, 1], [1, 1]]


def test_joined_numbers_link_entries_and_an_unclued_entry_is_kept():
    data = pets_ipuz(clues={"Across": [["1/3", "Linked"], [4, "Ago"]]})
    found = clues(data)
    assert found["A1"]["cells"] == [[0, 0], [0, 1], [0, 2], [0, 2], [1, 2], [2, 2]]
    assert (found["A1"]["label"], found["A5"]["text"]) == ("1/3", "")
    assert warnings(data) == ["The entry that starts at row 3, column 1 has no clue."]


def test_a_jpzs_styles_links_and_loose_entities():
    data = pets_jpz(
        ('solution="C"', 'solution="C" hint="true" background-color="#CCC" bottom-bar="true"'),
        ('solution="G"', 'solution="G" solve-state="X"'),
        ('x="1-3" y="1"/>', 'x="1-3" y="1"><cells x="3-1" y="3"/></word>'),
        ('word="A1" number="1"', 'word="A1" number="1/5" format="3-3"'),
        ('word="A5" number="5"', 'word="A1" is-link="1" number="5"'),
        ("Taxi", "<span>R&D&nbsp;&eacute;</span><br/><![CDATA[<i>a & b</i>]]>"),
    )
    assert view(data)["grid"][0][0] == {
        "label": "1",
        "letter": "C",
        "mark": "given",
        "shaded": True,
        "color": "#cccccc",
    }
    assert (with_field(data, "barTop"), with_field(data, "letter")) == ([(1, 0)], [(0, 0)])
    found = clues(data)
    assert (found["A1"]["cells"][3:], found["A1"]["splits"]) == ([[2, 2], [2, 1], [2, 0]], [2])
    assert len(found["A5"]["cells"]) == 3
    assert found["D1"]["spans"] == [{"text": "R&D\xa0é\n"}, {"text": "a & b", "styles": ["italic"]}]


def test_punctuation_can_be_an_answer():
    solution = [[",", "_", "."], ["*", "|", "~"], ["=", "{", "\\"]]
    assert rows(pets_ipuz(solution=solution)) == solution
    solution = [["(", ")", "()"], ["A|B", "A,B=", "?"], ["/", "/", "(A)"]]
    assert rows(pets_ipuz(solution=solution)) == solution


def test_an_xd_with_no_headings():
    data = b"Title: Old\nSpecial: shaded\nRebus: 1=ONE,2=A/B\n\n\n_a1\n#2#\n\n\n"
    data += b"A1. Line\\break ~ AONE\n\nD1. Tilde ~ too ~ AB\n\n\nSome notes.\n\nMore."
    assert rows(data) == [["#", "A", "ONE"], ["#", "A/B", "#"]]
    assert view(data)["grid"][0][:2] == [None, {"label": "1", "shaded": True}]
    assert [clue["text"] for clue in clues(data).values()] == ["Line\nbreak", "Tilde ~ too"]
    assert read(data).front_matter.editors_note == "Some notes.\n\nMore."


VERSION_4 = rb"""
## Metadata
rebus: 1=O|A 23=(TH)E|SO

## Grid
C1NE
A##2
T##3

## Clues
A1. Sugar {\~\} {!a cone | src: https://example.com/cone.png; width: 9!} ~ CONE ~ CANE // C|ONE
D1. {%Listen | ref: cat; type: audio%}{\\}{#now | light: #f00; dark: #c00#} ~ CAT (3 letters)
D2. {@Rare | href: https://example.com@} words ~ ETHE ~ ESO

## Design
A, B { background: shaded; background-image: url('data:image/png;base64,a}b') }
B {
  background: 'circle';
}

A..B
.##.
.##.

## Media
cat: https://example.com/cat.mp3
"""


def test_version_4_of_xd():
    found = clues(VERSION_4)
    assert [clue["text"] for clue in found.values()] == [
        "Sugar ~ a cone",
        "Listen\nnow",
        "Rare words",
    ]
    assert found["A1"]["splits"] == [0]
    assert found["D1"]["spans"][1] == {"text": "now", "color": "#ff0000", "darkColor": "#cc0000"}
    assert (with_field(VERSION_4, "shaded"), with_field(VERSION_4, "circle")) == (
        [(0, 0)],
        [(0, 3)],
    )

    def solves(either, *linked):
        letters = [*down(0, "CAT"), *across(0, f"C{either}NE"), *down(3, linked, 1)]
        return begin(read(VERSION_4).body).after({"letters": letters}, 1).outcome() is not None

    assert [solves("O", "TH", "E"), solves("A", "TH", "E"), solves("O", "S", "O")] == [True] * 3
    assert not solves("O", "TH", "O")


@pytest.mark.parametrize(
    ("line", "text", "splits"),
    [
        ("Era~AGE", "Era", None),
        ("Era ~AGE", "Era", None),
        ("Era\t~\tAGE", "Era", None),
        ("Era\xa0~\xa0AGE", "Era", None),
        ("Era ~ age ~ age", "Era", None),
        ("Era ~ A GE", "Era", [0]),
        ("Era ~ AG-E", "Era", [1]),
        ("A ~ B, or ~10 years ~ AGE", "A ~ B, or ~10 years", None),
        ("Ten {~years~}", "Ten years", None),
        ("Era&#039;s {![a.png|kin]!} ~ AGE", "Era's kin", None),
        ("Era ~ AGE\nD2. A hint ~ A|GE", "Era", [0]),
    ],
)
def test_an_xd_answer_never_stays_in_its_clue(line, text, splits):
    clue = clues(xd("Era ~ AGE", line))["D2"]
    assert (clue["text"], clue.get("splits")) == (text, splits)
    assert clue.get("hasHint", False) == ("A hint" in line)


def test_a_clue_that_looks_like_an_answer_or_an_entity_survives_conversion():
    texts = ["A ~ CAT", "&amp;amp; ~", "x~CAB"]
    found = clues(pets_ipuz(clues={"Across": texts}))
    assert [clue["text"] for clue in found.values()] == ["A ~ CAT", "&amp; ~", "x~CAB"]


def test_a_clues_own_words_give_its_splits_and_related_clues():
    texts = ["With 4- and 5-Across, 2 down (1,2)", "Taxi (1920)", "See 1", "9-Down", "See 5", "x"]
    found = clues(pets_puz(clues=texts).tobytes())
    assert {id: clue["refs"] for id, clue in found.items() if "refs" in clue} == {
        "A1": ["A4", "A5", "D2"],
        "A4": ["A5"],
    }
    assert {id: clue["splits"] for id, clue in found.items() if "splits" in clue} == {"A1": [0]}
    twice = {"number": 1, "clue": "Pet (1,2)", "enumeration": "1 2"}
    assert "enumeration" not in clues(pets_ipuz(clues={"Across": [twice]}))["A1"]


@pytest.mark.parametrize(
    ("head", "third", "fourth", "answer"),
    [
        ("Sleep (3,3)", "x", "See 1 Across", "CATAGO"),
        ("Sleep (6)", "See 1", "y", "CATTOE"),
        ("& 4 & 3 Sleep (3,3,3)", "See 1ac", "See 1-Across", "CATAGOTOE"),
        ("In no stated order (3,3,3)", "See 1", "See 1", "CAT"),
        ("With 4-Across, a theme", "x", "See 1-Across", "CAT"),
        ("Only itself (3)", "x", "See 1-Across", "CAT"),
    ],
)
def test_a_puz_clue_takes_in_the_entries_that_its_enumeration_counts(head, third, fourth, answer):
    file = pets_puz(clues=[head, "Taxi", "Era", third, fourth, "Hive dweller"])
    cells = clues(file.tobytes())["A1"]["cells"]
    assert "".join(file.solution[3 * row + column] for row, column in cells) == answer


def test_an_unfinished_grid_or_clue_is_warned_of():
    file = pets_puz(solution="CATA-OBEE", clues=["", "(blank clue)", *"abcd"])
    assert warnings(file.tobytes()) == [
        "The answer at row 2, column 2 is '-'. Is the grid finished?",
        "1 Across has a blank clue.",
        "1 Down has a blank clue.",
    ]


def test_a_puz_rebus_that_is_a_picture_takes_its_letter():
    file = pets_puz()
    file.extensions |= {b"GRBS": bytes([1, 2, *[0] * 7]), b"RTBL": b" 0:[78]; 1:ANT;"}
    assert rows(file.tobytes())[0] == ["C", "ANT", "T"]


def test_an_ipuz_with_nulls_a_heading_and_styles_in_css():
    italic = '<span style="font-style: italic">Pet</span> <img src=a.png alt=here>'
    data = pets_ipuz(
        block=None,
        empty=None,
        puzzle=[[1, 2, {"cell": 3, "style": {"shapebg": "star"}}], [4, None, 0], [5, 0, "#"]],
        clues={"Across": ["A heading", [1, italic], [4, "a"], [5, "b"]], "Down": list("cde")},
    )
    assert (rows(data), warnings(data)) == ([list("CAT"), list("AGO"), list("BE#")], [])
    assert with_field(data, "circle") == [(0, 2)]
    assert clues(data)["A1"]["spans"] == [{"text": "Pet", "styles": ["italic"]}, {"text": " here"}]


def test_an_ipuz_whose_numbers_all_have_a_point():
    data = json.dumps(json.loads(pets_ipuz(), parse_int=float)).encode()
    assert read(data).body == read(pets_ipuz()).body


def test_a_jpzs_lists_need_no_english_titles():
    assert clues(pets_jpz(("Across", "Vaakasuoraan"), ("Down", ""))) == clues(pets_jpz())


@pytest.mark.parametrize(
    ("declared", "saved", "clue"),
    [
        ("windows-1250", "cp1250", "Łódź żółć"),
        ("windows-1251", "utf-8", "Такси"),
        ("ISO-8859-1", "cp1252", "Señor’s"),
        ("no-such", "utf-16", "Café"),
    ],
)
def test_a_jpz_is_unicode_or_in_the_encoding_that_it_declares(declared, saved, clue):
    data = pets_jpz(("UTF-8", declared), ("Taxi", clue)).decode().encode(saved)
    assert [clues(each)["D1"]["text"] for each in (data, zipped({"a": data}))] == [clue] * 2


@pytest.mark.parametrize("name", ["pets.puz", "pets.ipuz", "pets.xd"])
def test_any_format_may_be_zipped(name):
    data = every_format()[name]
    assert read(zipped({name: data, "letter.txt": b"Dear editor"})).body == read(data).body


def test_an_xd_designs_bars_renumber_the_grid():
    style = "A { bar-left: true; background-light: #fee; background-dark: #300 }"
    data = (
        f"## GRID\nATON\n## design\n<style>\n{style}\n</style>\n..A.\n## Clues\nA1. x\nA2. y ~ ON"
    )
    assert view(data.encode())["grid"][0][2] == {
        "label": "2",
        "shaded": True,
        "color": "#ffeeee",
        "darkColor": "#330000",
        "barLeft": True,
    }


def test_markup_is_never_html():
    source = '<script>alert(1)</script><a href="javascript:x"><I>Go</I></a> <img src=x alt="on">'
    assert from_html(source) == (Span("Go", ("italic",)), Span(" on"))
    assert from_xd("{#{*Hot*}|url(x)|#f00#} {/open") == (
        Span("Hot", ("bold",), None, "#ff0000"),
        Span(" {/open"),
    )


@settings(max_examples=150)
@given(
    st.lists(
        st.builds(
            Span,
            st.text("a {}/*\\|~-#!@%&;\n", max_size=6),
            st.sampled_from([(), ("bold",), ("italic", "strike")]),
        ),
        max_size=4,
    )
)
def test_any_text_survives_the_body(spans):
    assert from_xd(to_xd(text := tidied(spans))) == text


def test_a_long_title_and_long_notes_are_cut_to_fit():
    about = read(pets_puz(title="t" * 201, notes="n" * 20_001).tobytes()).front_matter
    assert (about.display_name, about.editors_note) == ("t" * 199 + "…", "n" * 20_000)


def test_the_largest_grid_plays():
    random = Random(0)
    letters = "".join(random.choices(ascii_uppercase, k=2_500))
    position = begin(read(square(50, letters)).body)
    assert position.after({"letters": solution_of(position)}, 1).outcome().solved


def square(side, letters):
    return pets_puz(width=side, height=side, solution=letters, clues=["x"] * 2 * side).tobytes()


def xd(old, new):
    assert old in PETS
    return PETS.replace(old, new).encode()


OVER = '<cells x="2" y="1"/>' * 50
REFUSED = [
    (b"", "1: .*There is no grid"),
    (b"Dear editor,\nmy puzzle is attached.", "2: .*There are no clues"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\r", "This is not a .puz file.*which is not text"),
    (b"<ACROSS PUZZLE>\n<TITLE>", "Across Lite's text format"),
    (pets_puz().tobytes()[:30], "cut short, in its header"),
    (pets_puz().tobytes()[:120], "cut short: some of its clues"),
    (pets_puz(solution_state=2).tobytes(), "has no solution"),
    (pets_puz(solution="-" * 9).tobytes(), "has no solution"),
    (pets_puz(solution_state=4, solution="12345ABCD").tobytes(), "no key unlocks it"),
    (pets_puz(clues=["One"]).tobytes(), "6 entries, but there are 1 clues"),
    (square(51, "AB" * 1_300 + "A"), "51×51. Each side must be from 1 to 50"),
    (pets_ipuz().replace(b'"title"', b"title"), "6: .*not valid JSON, at column 2"),
    (b'{"a":' + b"[" * 100_000, "nests too deeply"),
    (pets_ipuz(solution=None), "has no solution"),
    (pets_ipuz(solution=[[0] * 3] * 3), "has no solution"),
    (pets_ipuz(solution=[list("CAT"), ["A", "", "O"], list("BEE")]), "at row 2, column 2"),
    (pets_ipuz(solution=[list("CAT")] * 2), "solution: it must be a list of 3 rows"),
    (pets_ipuz(kind=["http://ipuz.org/acrostic#1"]), "kind is acrostic"),
    (pets_ipuz(kind=["http://ipuz.org/sudoku#1"]), "kind is 'http://ipuz.org/sudoku#1'"),
    (pets_ipuz(clues={}), "has no clues"),
    (pets_ipuz(clues={"Diagonal Down": [[1, "x"]]}), "list of clues 'Diagonal Down'"),
    (pets_ipuz(clues={"Across": [[9, "x"]]}), "9 Across has a clue, but the grid has no such"),
    (pets_ipuz(clues={"Across": [[1, "x" * 2_001]]}), "at most 2,000 characters"),
    (pets_ipuz(clues={"Across": [[1, "x"]] * 2_001}), "at most 2,000 clues"),
    (pets_jpz(("<crossword-compiler-applet", '<!DOCTYPE x [<!ENTITY a "b">]><x')), "2: .*DOCTYPE"),
    (pets_ipuz(clues={"Down": [{"number": 1, "continued": [{}] * 101}]}), "at most 100 entries"),
    (pets_jpz(("</metadata>", "")), "not valid XML.*mismatched tag"),
    (pets_jpz(("crossword>", "acrostic>")), "kind is acrostic"),
    (pets_jpz(("Down", "Bands"), ('y="1-3"', 'y="3-1"')), "list of clues 'Bands'"),
    (b"<CROSSFIRE/>", "CrossFire's own format"),
    (b'{"size": {}, "grid": []}', "not an .ipuz file"),
    (pets_puz(solution="?" * 9).tobytes(), "has no solution"),
    (square(4, "A" * 16), "has no solution"),
    (xd("AGO\nBEE", "A?O\nBEE"), "9: .*row 2, column 2 is unknown"),
    (xd("~ AGE", "~ AXE ~ AGE"), "23: .*D2 is AXE here"),
    (xd("~ AGE", "~ AGE " * 11), "23: .*at most 10 answers"),
    (xd("Era", "E\x07ra"), "23: .*control character U.0007"),
    (xd("Title: Pets", "Rebus: 1=()|H"), "3: .*left empty cannot be played"),
    (xd("Title: Pets", "Rebus: 12=AB|C"), "3: .*written as 1=HEART"),
    (pets_jpz(('x="1-3"', 'x="1-9999"')), "x of 1-9999 is outside the grid"),
    (zipped({"a.xml": b" " * 5_000_000}), "larger than the limit of 4,194,304 bytes"),
    (zipped({"a.xml": b"", "b.xml": b""}), "holds one puzzle, but this has 2"),
    (zipped({"a.xml": pets_jpz()})[:-30], "damaged, cut short or locked"),
    (xd("AGO\nBEE", "AG\nBEE"), "9: .*has 2 cells, not 3"),
    (xd("D2. Era ~ AGE\n", ""), "D2, which starts at row 1, column 2, has no clue"),
    (xd("D2. Era", "D7. Era"), "23: .*The grid has no entry D7"),
    (xd("D2. Era", "D1. Era"), "23: .*D1 already has a clue, on line 21"),
    (xd("D1 ^Hint", "D9 ^Hint"), "22: .*no clue D9"),
    (xd("Title: Pets", "Rebus: HEART"), "3: .*written as 1=HEART"),
    (xd("Title: Pets", f"Rebus: 1={'A' * 41}"), "3: .*at most 40 characters"),
    (xd("Title: Pets", "Rebus:" + " 1=A" * 11), "3: .*at most 10 answers"),
    (xd("Title: Pets", "Rebus:" + "".join(f" {chr(20_000 + n)}=A" for n in range(2_501))), "2,500"),
    (xd("^Hint: Hail one", f"^Label: {'x' * 41}"), "22: .*longer than 40 characters"),
    (xd("^Hint: Hail one", "^Cells:" + " 1,1" * 10_001), "at most 10,000 cells in all"),
    (
        pets_jpz(('solution="A"', 'type="block"'), ('3" y="1"/>', '3" y="1">' + OVER + "</word>")),
        "leads over more than 50 blocks",
    ),
    (xd("## Notes", "<!--"), "26: .*never closed"),
    (
        xd("## Notes\n\nThree by three.", "## Start\nX..\n...\n..."),
        "27: .*given at row 1, column 1",
    ),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause[:30] for _, cause in REFUSED])
def test_what_cannot_be_played_is_refused_with_the_reason(data, cause):
    with pytest.raises(FileError, match=cause.replace(": .*", ":1: error: .*", cause[0].isdigit())):
        read(data)


def test_any_value_anywhere_in_an_ipuz_plays_or_is_refused_cleanly():
    def spoiled(value):
        yield from (
            None,
            True,
            -1,
            1.5,
            "",
            "\0\ud800",
            "²",
            [],
            [[]],
            {},
            {"cell": [], "style": 1},
        )
        if isinstance(value, dict):
            yield from ({**value, k: each} for k in value for each in spoiled(value[k]))
        elif isinstance(value, list):
            yield from ([each, *value[1:]] for each in spoiled(value[0]))

    part = {"direction": "Down", "number": 3}
    clue = {"number": 1, "clue": "x", "cells": [[1, 1]], "continued": [part], "references": [part]}
    clue |= {"hints": ["y"], "label": "z", "enumeration": 4}
    file = json.loads(pets_ipuz(clues={"Across": [clue]}))
    file["puzzle"][0][0] = {"cell": 1, "value": "C", "style": {"barred": "T", "mark": {"TR": 1}}}
    outcomes = set()
    for each in spoiled(file):
        try:
            outcomes.add(view(json.dumps(each).encode())["width"])
        except FileError as error:
            outcomes.add("failed in convert" if "failed in convert" in str(error) else "refused")
    assert outcomes == {3, "refused"}
