"""Each kind of slip, with its message. A row is an entry, then the one problem that it has."""

import json

import msgspec
import pytest

from puzzlery._base.wire.completions import Deed
from puzzlery._rules.checker.checks import Checker, check_content, check_puzzle
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.puzzle_file import read_puzzle

DECLARED = [
    {"id": "points", "min": 0, "max": 1000},
    {"id": "words-found"},
    {"id": "frogs-found"},
    {"id": "best-word", "text": True},
    {"id": "perfect", "type": "boolean"},
    {"id": "words", "type": "list"},
    {"id": "level", "type": "text"},
]
SAMPLE = [
    Deed("words-found", 4, persist=True),
    Deed("frogs-found", 1),
    Deed("best-word", 9, text_representation="FROG"),
]
OTHER_GAME = {"userAggregateStats": [{"stableID": "moves", "deedID": "moves"}]}
STATS = [{"stableID": name, "deedID": "points"} for name in ("total", "perfect-runs")]


def encoded(files):
    return {path: json.dumps(value).encode() for path, value in files.items()}


def problems(config, sample=None):
    files = encoded({"augmentations/g.json": config, "augmentations/tile-slide.json": OTHER_GAME})
    checker = Checker(files, None if sample is None else {"g": sample})
    return [f"{p.severity} {p.message}" for p in checker.check_file("augmentations/g.json")]


def measure(value, fields):
    return {"valueExp": value, **fields} if value else {"deedID": "points", **fields}


def board(value=None, **fields):
    return {
        "leaderboards": [{"stableID": "game-g:a", "displayName": "A", **measure(value, fields)}]
    }


def user(value=None, **fields):
    return {"userAggregateStats": [*STATS, {"stableID": "a", **measure(value, fields)}]}


def tally(value=None, **fields):
    return {"puzzleAggregateStats": [{"stableID": "a", **measure(value, fields)}]}


def line(stat="total", **fields):
    return user() | {
        "userStatDisplays": [{"displayID": 0, "userAggregateStatStableID": stat, **fields}]
    }


def row(deed):
    return {"completionTable": [{"title": "T", "persistedDeedID": deed}]}


def kept(**formulas):
    return {"persistedDeeds": [{"stableID": k, "valueExp": v} for k, v in formulas.items()]}


def declaring(**deed):
    return {"deeds": [*DECLARED, deed]}


def assert_only(found, expected):
    severity, words = expected.split(" ", 1)
    assert len(found) == 1, found
    assert found[0].startswith(severity), found
    assert words in found[0]


# fmt: off
SLIPS = [
    # Names
    (board("wordsFond"), "error no deed `wordsFond`. Did you mean `wordsFound`?"),
    (board("bananas"), "error The game declares no deed `bananas`. Declare it"),
    (board("moves"), "warning The game declares no deed `moves`"),
    (board("points * (pupMultiplier || 1)"), "warning no deed `pupMultiplier`"),
    (board("(pionts || 1)"), "error Did you mean `points`?"),
    (board("words.lenght"), "error For its size, write `words.length`"),
    (board(filterExp="perfect == True"), "error Write `true`"),
    (board(deedID="frogs-fond"), 'error Did you mean "frogs-found"?'),
    # The section's spelling
    (board("frogs-found * 2"), "error read as a subtraction. In an expression, write `frogsFound`"),
    (board("words-found"), "error read as a subtraction. In an expression, write `wordsFound`"),
    (board(deedID="wordsFound"), 'error as the game spells it. Write "words-found"'),
    (board(deedID="points * 2"), 'error An expression goes in "valueExp"'),
    (user(deedID="deeds.wordsFound"), 'error no `deeds.` in front. Write "words-found"'),
    (row("wordsFound"), 'error Write "words-found"'),
    (user("prior + points"), "error needs `deeds.` in front. Write `deeds.points`"),
    (user("prior + deeds.frogs-found"), "error write `deeds.frogsFound`"),
    (user("prior + deeds.pionts"), "error Did you mean `points`?"),
    (user("deeds.prior + 1"), "error Write it without `deeds.`"),
    (user("prior + deed.points"), "error Did you mean `deeds`?"),
    (board("deeds.points"), "error only for userAggregateStats. Here, write `points`"),
    (board("prior + points"), "error `prior` exists only in puzzleAggregateStats,"),
    (board("uas.total"), "error `uas` exists only in userAggregateStats"),
    (board("tileSlide.moves"), "error exist only in userAggregateStats"),
    (board("wallClockComplete"), "error exists only in puzzleAggregateStats"),
    (tally("prio + 1"), "error Did you mean `prior`?"),
    (line(hideExp="points == 0"), "error A hideExp sees only `value`"),
    # Values and filters
    (board("points > 5"), "error can never be a number"),
    (board("perfect"), "error For 1 or 0, write"),
    (board("bestWordText"), "error put %TD in the format"),
    (board(subscoreExp="perfect"), "error subscoreExp: This can never be a number"),
    (board(deedID="perfect"), 'error write `perfect ? 1 : 0` in "valueExp"'),
    (board(deedID="words"), "error Use `sum(words)`"),
    (board(filterExp="points > 2000"), "error can never pass. `points > 2000` is never true"),
    (board(filterExp="time > 9 && time < 3"), "error This filter can never pass"),
    (board(filterExp="level"), "error must be true or a number above 0"),
    (board(filterExp="1 < time < 3"), "warning Comparisons do not chain"),
    (line(hideExp="'yes'"), "error This always hides the line"),
    (line(hideExp="false"), "warning This never hides the line"),
    # Running values
    (tally("prior * 2"), "error This can never start"),
    (user("deeds.time < prior ? deeds.time : prior"), "error This can never start"),
    (tally("time", filterExp="time < prior"), "error the filter does not pass"),
    (user("deeds.points"), "warning Each play would replace this value"),
    (tally("prior + 1", deedID="points"), "warning nothing is added"),
    # What nothing produces
    (line("totl"), 'error produces "totl". Did you mean "total"?'),
    (user("uas.totl + 1"), "error Did you mean `uas.total`?"),
    (user("uas.perfectRuns"), "error Did you mean `uas['perfect-runs']`?"),
    (user("uas.perfect-runs"), "error write `uas['perfect-runs']`"),
    (user("tileSlide.wins"), 'error of `tileSlide` produces "wins"'),
    (user("tileSlid.moves"), "error Did you mean `tileSlide`?"),
    (user("chess.wins"), "warning This content has no game `chess`"),
    (row("bonus"), 'error declares no deed "bonus"'),
    (row("perfect"), "error is not persisted, so this row would never show"),
    (kept(first="second * 2", second="points"), "error `second` is worked out further down"),
    # Rankings
    (board(deedID="time"), "warning The slowest player would rank first"),
    (board(subscoreExp="time"), "warning Did you mean `-time`?"),
    (board(subscoreExp="points"), "warning breaks no ties"),
    (board("1"), "warning every player would tie"),
    (board(order="Lower=better", rotation="Weekly", scoreTechnique="AggregateOfAll"),
     "warning whoever plays least"),
    # Ids and declarations
    (declaring(id="wordsFound", type="number"), "error are both `wordsFound` in expressions"),
    (declaring(id="prior"), "warning `prior` already has a meaning"),
    (declaring(id="2-letter-words"), "warning `2LetterWords` is not a name"),
    (declaring(id="time", type="text"), "error always persisted, so it must be a number"),
    (declaring(id="name", type="text", max=9), "warning only a number has a range"),
    (user(stableID="Total"), 'warning easily taken for "total"'),
    # Formats
    (board(formatString="In [time]"), 'error "[time]" works only as the whole format'),
    (board(formatString="[Time]"), 'error write just "[time]"'),
    (board(formatString="%d points"), 'error "%d" is shown as written. For the value, write %@'),
    (board(formatString="{value} points"), 'error "{value}" is shown as written'),
    (board(formatString="%@ %s"), 'warning "%s" is shown as written'),
    (board(formatString="%.2f"), "warning does not set decimal places"),
    (board(formatString="%@%%"), "warning shows two signs"),
    (board(formatString="points"), "warning This never shows the value"),
    (board(formatString="%@ %p(word|words"), "error is never closed"),
    (board(formatString="%@ %p(words)"), "error needs a | between its two forms"),
    (board(formatString="%@ %p(a|b|c)"), "warning has more than two forms"),
    (board(formatString="%@ %P(a|b)"), "error Write it like %p(word|words)"),
    (board(formatString="%td"), "error For the deed's text, write %TD"),
    (board(formatString="%TD"), 'warning nothing, because the deed "points" has no text'),
    (board("bestWord * 2", formatString="%TD"), "error because a formula has no text"),
    (line(formatString="%TD"), "error because a stat has no text"),
    (board(displayName="%@ points"), 'warning It works in "formatString"'),
]
FINE = [
    board("points - hints * 10 + words.length", filterExp="perfect && level == 'hard'"),
    board("time-hints", formatString="%+%@% or $%@ %p(%@ word|words)"),
    board("bestWord * 2", deedID="best-word", formatString="%TD (%@)"),
    board(deedID="time", formatString="[time]", order="Lower=better", subscoreExp="-points"),
    user("prior < deeds.time ? prior : deeds.time"),
    user("max(prior, deeds.points) + uas['perfect-runs'] + tileSlide.moves + g.total"),
    tally("min(prior, wallClockComplete)"),
    tally("time", filterExp="prior == undefined || time < prior"),
    line("perfect-runs", hideExp="!value"),
    kept(bonus="points * 2", total="bonus + points") | row("total") | board("total"),
]
GRADES = [
    # An entry, its grade against a sample, and its grade when nothing is known.
    (board("frogsFond"), "error", None),
    (board("wordsFond"), "error", "warning"),
    (board(deedID="wordsFound"), "error", "warning"),
    (board("words-found"), "error", "warning"),
    (board("bananas"), "warning", None),
    (board("allWordsFound"), "warning", None),
    (board("moves"), "warning", None),
    (board("points * (pupMultiplier || 1)"), "warning", None),
    (board("frogsFond") | tally(deedID="frogs-found") | user(deedID="frogs-found"),
     "error", "warning"),
    (board(deedID="frogs-found", formatString="%TD"), "warning", None),
    (user("prior + frogsFound"), "error", "error"),
    (row("frogs-found"), "error", None),
    (row("frogs-found") | kept(**{"frogs-found": "frogsFound"}), None, None),
    (row("words-found"), None, None),
]
# fmt: on


@pytest.mark.parametrize(("config", "expected"), SLIPS, ids=[slip[1] for slip in SLIPS])
def test_a_slip_is_one_problem_that_says_the_fix(config, expected):
    assert_only(problems({"deeds": DECLARED} | config), expected)


@pytest.mark.parametrize("config", FINE)
def test_what_works_has_no_problem(config):
    assert problems({"deeds": DECLARED} | config) == []


@pytest.mark.parametrize(("config", "with_sample", "with_nothing"), GRADES)
def test_a_name_is_graded_by_how_much_is_known(config, with_sample, with_nothing):
    for sample, grade in (SAMPLE, with_sample), (None, with_nothing):
        assert [found.split()[0] for found in problems(config, sample)] == [grade] * bool(grade)


@pytest.mark.parametrize(
    ("name", "other", "is_slip"),
    [
        ("tmie", "time", True),
        ("words_found", "wordsFound", True),
        ("foundWords", "wordsFound", True),
        ("wordsPerMin", "wordsPerMinute", True),
        ("hands", "hints", False),
        ("minScore", "maxScore", False),
        ("level2", "level1", False),
        ("allWordsFound", "wordsFound", False),
    ],
)
def test_a_near_miss_is_a_typing_slip_and_not_another_name(name, other, is_slip):
    assert near_miss(name, [other]) == (other if is_slip else None)


def test_misfits_hide_no_other_problem_and_cause_none():
    config = {
        "colour": "red",
        "deeds": DECLARED,
        "leaderboards": [
            "soon",
            {"stableId": "game-g:a", "displayName": 7, "valueExp": "pionts"},
            {"displayName": "B", "deedID": "time", "order": "lower", "formatString": "%d"},
        ],
    }
    assert [found.split(":")[0] for found in problems(config)[1:]] == [
        "error leaderboards[0]",
        "error leaderboards[1]",
        "error leaderboards[1].displayName",
        "error leaderboards[1].valueExp",
        "error leaderboards[2]",
        "error leaderboards[2].order",
        "error leaderboards[2].formatString",
    ]


GAME = {"deeds": DECLARED, **board("bonus"), **kept(bonus="points * 2")}


@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        (board("bonsu"), "error Did you mean `bonus`?"),
        (board(order="Lower=better"), "warning Lower=better here, but Higher=better in the game's"),
        (board(rotation="Weekly"), "warning rotation is Weekly here, but Daily"),
        (board(stableID="game-g:b", disabled=True), "warning This disables nothing"),
        (
            {"persistedDeeds": [{"stableID": "bonus", "disabled": True}]},
            'warning This may break "game-g:a", inherited in leaderboards',
        ),
    ],
)
def test_variants_and_puzzles_are_checked_over_what_they_inherit(sections, expected):
    layer = {"augmentations": sections}
    found = check_content(encoded({"augmentations/g.json": GAME, "variants/g/v.json": layer}))
    content = Content.load(encoded({"augmentations/g.json": GAME}))
    puzzle = read_puzzle(f"---\n{json.dumps(layer)}\n---\nbody".encode(), "p")
    for file, listed in ("variants/g/v.json", found), ("p", check_puzzle(content, "g", puzzle)):
        assert_only([f"{p.severity} {p.message}" for p in listed], expected)
        assert listed[0].file == file


def test_a_games_slip_is_not_repeated_in_its_variants():
    variant = {"augmentations": kept(extra="points")}
    files = {"augmentations/g.json": GAME | board("bonsu"), "variants/g/v.json": variant}
    assert [problem.file for problem in check_content(encoded(files))] == ["augmentations/g.json"]


def test_a_copied_config_cannot_feed_the_originals_board():
    files = {"augmentations/copy.json": board(), "augmentations/g.json": board()}
    [problem] = check_content(encoded(files))
    assert (problem.file, problem.severity) == ("augmentations/copy.json", "error")
    assert problem.message.endswith('their scores would mix. Write "game-copy:a".')
    assert "source_line" not in msgspec.to_builtins(problem)
