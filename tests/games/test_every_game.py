"""What every installed game must do, in each built-in variant, with each option and under
the settings that its player lists.

A game is played by `next_move(game, puzzle, state, random)` in players/<slug>.py, which may also
have SETTINGS: a list of values for `forceGameSettings`.
"""

import json
import math
import re
import runpy
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import pytest
from jsonschema import Draft202012Validator

from puzzlery._base.errors import InvalidError
from puzzlery._base.games import installed, refereed, schema_of, settings_schema
from puzzlery._rules.content.content import Content, code_layer
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.games.bodies import current_words, lists_for
from puzzlery._rules.games.generating import has_generator, rule_of, settings_for
from puzzlery._rules.games.replay import Position, StoredMove, plain
from puzzlery._rules.games.settings import configured, filter_of
from puzzlery._rules.games.word_filter import word_test
from puzzlery_games import BodyError, Order, WordSettings, word_list

PLAYERS = Path(__file__).parent / "players"
SEEDS = (1, 2, 3)
MOST_MOVES = 1_000
STANDARD_DEEDS = {"time", "hints", "points"}
KINDS = {
    "number": (int, float),
    "boolean": (bool,),
    "text": (str,),
    "list": (list,),
    "object": (dict,),
}
JUNK = [
    *(None, True, False, 0, -1, 1.5, 10**6, 10**30, "", " ", "a", "\0", "İİİİİ", "ßßßßß", "🙂" * 5),
    *("12345", "z" * 10_000, [], [None], [0], [-1, -1], [[]], [[99, 99]] * 3, {}, {"a": 1}),
]
JUNK_LINES = ["", "0", "-1", "2", "²", "9" * 5_000, "0x0", "*", "\0", "İİİİİ", "a b", "z" * 10_000]


class Case(NamedTuple):
    slug: str
    variant: str | None = None
    subvariant: str | None = None
    options: tuple = ()
    # As JSON, so that a case can be a cache's key.
    settings: str = "{}"

    def __str__(self):
        settings = [] if self.variant else json.loads(self.settings)
        return "/".join([*filter(None, self[:3]), *map("=".join, self.options), *settings])

    @property
    def game(self):
        return configured(refereed(self.slug), json.loads(self.settings))

    def generate(self, seed, used=()):
        """The players of a game with no generator give some BODIES instead."""
        if not has_generator(self.game):
            bodies = player(self.slug)["BODIES"]
            return bodies[seed % len(bodies)]
        choices = {"variant": self.variant, "subvariant": self.subvariant}
        return self.game.generate(
            Order(
                random=Random(seed),
                words=lists_for(self.game, word_list),
                used=used,
                options=dict(self.options),
                **choices,
            )
        )

    def parse(self, body):
        return self.game.parse(body, current_words(self.game, body, word_list))


class Play(NamedTuple):
    body: str
    puzzle: Any
    moves: list
    # One more than the moves: the first is the start.
    positions: list
    views: list


@cache
def player(slug):
    path = PLAYERS / f"{slug}.py"
    assert path.exists(), f"Write next_move(game, puzzle, state, random) in {path}."
    return runpy.run_path(str(path))


def settings_tried(slug):
    return player(slug).get("SETTINGS", []) if (PLAYERS / f"{slug}.py").exists() else []


@cache
def built_in():
    return Content.load(read_folder(None))


def cases():
    for slug in sorted(installed()):
        yield Case(slug)
        for variant, subvariant in built_in().variants_of(slug):
            rule = rule_of("/".join(filter(None, (variant, subvariant))), {})
            settings = json.dumps(settings_for(built_in(), slug, rule))
            yield Case(slug, variant, subvariant, settings=settings)
        yield from (Case(slug, settings=json.dumps(each)) for each in settings_tried(slug))
        for name, choices in refereed(slug).options.items():
            yield from (Case(slug, options=((name, choice),)) for choice in choices)


every_case = pytest.mark.parametrize("case", list(cases()), ids=str)
every_generator = pytest.mark.parametrize(
    "case", [case for case in cases() if has_generator(case.game)], ids=str
)
every_word_case = pytest.mark.parametrize(
    "case", [case for case in cases() if isinstance(case.game.settings, WordSettings)], ids=str
)
every_game = pytest.mark.parametrize("slug", sorted(installed()))


@cache
def played(case, seed):
    body = case.generate(seed)
    puzzle, random = case.parse(body), Random(seed)
    position = Position.replay(case.game, puzzle, Random(seed), [])
    play = Play(body, puzzle, [], [position], [plain(position.view())])
    while position.outcome() is None:
        number = len(play.moves)
        assert number < MOST_MOVES, "The play does not end."
        move = plain(player(case.slug)["next_move"](case.game, puzzle, position.state, random))
        seconds = 7.25 * (number + 1)
        position = position.after(move, seconds)
        reply = position.think()
        position = position.after_reply(reply)
        play.moves.append(StoredMove(1, number, seconds, move, reply))
        play.positions.append(position)
        play.views.append(plain(position.view()))
    return play


def plays(case):
    return [played(case, seed) for seed in SEEDS]


def words_in(value):
    """Every run of letters in a JSON value, in lower case. A list of letters is read across."""
    if isinstance(value, str):
        return set(re.findall(r"\w+", value.lower()))
    if isinstance(value, dict):
        return words_in([*value]) | words_in([*value.values()])
    if not isinstance(value, list):
        return set()
    across = "".join(item for item in value if isinstance(item, str) and len(item) == 1)
    return words_in(across).union(*map(words_in, value))


def secrets_of(case, play):
    return {target.lower() for target in case.game.targets(play.puzzle)}


def unless_in_all(texts):
    """A word that every puzzle shows, such as a field's name, gives none of them away."""
    return [words - set.intersection(*texts) for words in texts]


def damaged(body, random):
    lines = body.splitlines()
    yield from JUNK_LINES
    yield body * 2
    for place in range(min(len(lines), 12)):
        before, line, after = lines[:place], lines[place], lines[place + 1 :]
        yield "\n".join(before)
        for middle in ([], [line, line], [line[1:]], *([junk] for junk in JUNK_LINES)):
            yield "\n".join([*before, *middle, *after])
    for _ in range(20):
        place = random.randrange(len(body))
        yield body[:place] + random.choice("aZ09*. \n,-é") + body[place + 1 :]


def closed(schema):
    """A copy that refuses undeclared fields. The published one lets a later release add some."""
    if not isinstance(schema, dict):
        return [closed(each) for each in schema] if isinstance(schema, list) else schema
    is_record = schema.get("type") == "object" and "properties" in schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **inner} if is_record else inner


@cache
def validator(slug, part):
    schema = schema_of(getattr(refereed(slug), f"{part}_type"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(closed(schema))


def misfits(slug, part, values):
    errors = (error for value in values for error in validator(slug, part).iter_errors(value))
    return {f"{part}{error.json_path[1:]}: {error.message}" for error in errors}


@every_case
def test_moves_results_and_views_fit_their_schemas(case):
    play = played(case, SEEDS[0])
    results = [plain(position.result) for position in play.positions[1:]]
    # The views of a long play are much alike, and the validator is slow.
    views = [*play.views[:-1][:: len(play.views) // 6 + 1], play.views[-1]]
    if match := case.game.start_match(play.puzzle, Random(0)):
        views.append(plain(case.game.view(match)))
    assert not misfits(case.slug, "move", [move.move for move in play.moves])
    assert not misfits(case.slug, "result", results)
    assert not misfits(case.slug, "view", views)


@every_game
def test_the_schemas_refuse_what_is_wrong(slug):
    """It also fails for a game that declares no `result_type` or `view_type`."""
    play = played(Case(slug), SEEDS[0])
    view, result = play.views[-1], plain(play.positions[-1].result)
    for part, good in (("move", play.moves[-1].move), ("result", result), ("view", view)):
        assert misfits(slug, part, [{**good, "undeclared": 1}]), part
        for field in good:
            spoiled = [{**good, field: junk} for junk in (0.5, "?")]
            assert misfits(slug, part, spoiled), f"{part}.{field} may be anything."
    assert misfits(slug, "view", [{}])


@every_game
def test_the_move_schema_and_the_game_agree_on_which_fields_go_together(slug):
    play = played(Case(slug), SEEDS[0])
    shapes = {tuple(move.move): move.move for each in plays(Case(slug)) for move in each.moves}
    moves = [{}, *(one | other for one in shapes.values() for other in shapes.values())]
    moves += [{field: move[field]} for move in shapes.values() for field in move]
    for move in moves:
        code = None
        try:
            play.positions[0].after(move, 1.0)
        except InvalidError as error:
            code = error.code
        assert (code == "malformed") == bool(misfits(slug, "move", [move])), move


@every_case
def test_the_deeds_that_persist_are_declared_so(case):
    deeds = played(case, SEEDS[0]).positions[-1].outcome().deeds
    declared = {deed["id"] for deed in case.game.augmentations["deeds"] if deed.get("persist")}
    own = [deed for deed in deeds if deed.id not in ("points", "time", "hints")]
    assert {deed.id: deed.persist for deed in own} == {deed.id: deed.id in declared for deed in own}


@every_case
def test_deeds_during_play_are_declared_and_hold_no_secret(case):
    play = played(case, SEEDS[0])
    declared = {deed["id"] for deed in case.game.augmentations["deeds"]}
    for position in play.positions[:-1]:
        deeds = position.deeds_so_far()
        assert {deed.id for deed in deeds} <= declared
        said = words_in([[deed.value, deed.text_representation] for deed in deeds])
        assert not said & secrets_of(case, play) - words_in(plain(position.view()))


@every_case
def test_a_simulated_player_makes_legal_moves_to_the_end(case):
    position, random = played(case, SEEDS[0]).positions[0], Random(0)
    for number in range(MOST_MOVES):
        if position.outcome() or (move := case.game.simulate(position.state, random)) is None:
            return
        position = position.after(plain(move), number + 1)
        position = position.after_reply(position.think())
    pytest.fail("The play does not end.")


@every_generator
def test_the_seed_alone_decides_the_puzzle(case):
    assert case.generate(SEEDS[0]) == played(case, SEEDS[0]).body
    if secrets_of(case, plays(case)[0]):
        assert len({play.body for play in plays(case)}) == len(SEEDS)


@every_generator
def test_a_used_target_is_not_chosen_again(case):
    used = case.game.targets(played(case, SEEDS[0]).puzzle)
    again = case.game.targets(case.parse(case.generate(SEEDS[0], used)))
    # A theme has few words, and a puzzle may need several of them.
    theme = json.loads(case.settings).get("targets", ()) if len(used) > 1 else ()
    assert set(used).intersection(again) <= set(theme)


@every_case
def test_a_replay_gives_the_same_states_and_changes_no_earlier_one(case):
    for seed, play in zip(SEEDS, plays(case), strict=True):
        position = Position.replay(case.game, case.parse(play.body), Random(seed), [])
        replayed = [position]
        for move in play.moves:
            position = position.after(move.move, move.seconds).after_reply(move.reply)
            replayed.append(position)
        assert [each.state for each in replayed] == [each.state for each in play.positions]
        assert [each.result for each in replayed] == [each.result for each in play.positions]
        assert position.outcome() == play.positions[-1].outcome()
        # These views were copied as the play went, before later moves could change them.
        assert [plain(each.view()) for each in play.positions] == play.views
        # What a play left in the shared puzzle would show in the next.
        again = Position.replay(case.game, play.puzzle, Random(seed), play.moves)
        assert plain(again.view()) == play.views[-1]


@every_case
def test_nothing_shows_an_unfound_target_before_the_end(case):
    shown = []
    for play in plays(case):
        seen, found = words_in(list(case.game.thumbnail(play.puzzle))), set()
        seen |= words_in(play.views[0])
        for move, position in zip(play.moves[:-1], play.positions[1:-1], strict=True):
            found |= words_in([move.move, move.reply])
            seen |= words_in(plain([position.view(), position.result])) - found
        shown.append(seen)
    for play, words in zip(plays(case), unless_in_all(shown), strict=True):
        assert not words & secrets_of(case, play)


@every_case
def test_the_text_to_share_holds_no_target(case):
    shares = [words_in(play.positions[-1].outcome().share) for play in plays(case)]
    for play, words in zip(plays(case), unless_in_all(shares), strict=True):
        assert not words & secrets_of(case, play)


@every_case
def test_deeds_match_their_declaration(case):
    declared = {deed.id: deed for deed in code_layer(case.slug).deeds}
    for play in plays(case):
        deeds = play.positions[-1].outcome().deeds
        values = {deed.id: deed.value for deed in deeds}
        assert len(values) == len(deeds)
        assert STANDARD_DEEDS <= values.keys() <= declared.keys()
        assert values["time"] == play.moves[-1].seconds
        for deed in deeds:
            rule = declared[deed.id]
            assert type(plain(deed.value)) in KINDS[rule.kind], deed
            assert (deed.text is not None) == rule.text, deed
            assert rule.kind == "number" or not deed.persist, deed
            if rule.kind == "number":
                assert math.isfinite(deed.value), deed
                assert rule.min is None or deed.value >= rule.min, deed
                assert rule.max is None or deed.value <= rule.max, deed


@every_word_case
def test_a_word_game_reports_its_words_and_plays_only_those_that_pass_the_filter(case):
    passes = word_test(filter_of(case.game) or "true")
    for play in plays(case):
        [words] = [deed.value for deed in play.positions[-1].outcome().deeds if deed.id == "words"]
        made = [
            position.result.get("word") or move.move.get("word")
            for move, position in zip(play.moves, play.positions[1:], strict=True)
        ]
        if any(made):
            assert words == [word.lower() for word in made if word]
        else:
            # A crossword's moves are letters.
            assert sorted(words) == sorted(case.game.targets(play.puzzle))
        replies = [move.reply["word"] for move in play.moves if "word" in (move.reply or {})]
        assert all(map(passes, [*words, *replies]))


@every_game
def test_every_setting_is_described_and_tried(slug):
    settings = (settings_schema(slug) or {}).get("properties", {})
    assert [name for name, schema in settings.items() if not schema.get("description")] == []
    assert {name for each in settings_tried(slug) for name in each} == set(settings)


@every_game
def test_a_built_in_games_config_opts_in_to_it(slug):
    assert slug not in built_in().games or built_in().has_code(slug)


@every_game
def test_every_deed_is_described(slug):
    assert [deed.id for deed in code_layer(slug).deeds if not deed.description] == []


@every_case
def test_a_junk_move_is_refused_cleanly_and_changes_nothing(case):
    play = played(case, SEEDS[0])
    shapes = {tuple(move.move): move.move for move in play.moves}.values()
    spoiled = [{**move, field: junk} for move in shapes for field in move for junk in JUNK]
    for place in {0, len(play.moves) // 2, len(play.moves) - 1}:
        position = play.positions[place]
        for move in [*JUNK, {**play.moves[place].move, "noSuchField": 1}]:
            if move != {}:
                with pytest.raises(InvalidError, match=r"\w"):
                    position.after(move, 1.0)
        # A few of these may be legal. Any other exception would be a 500.
        for move in [{}, *spoiled]:
            with suppress(InvalidError):
                plain(position.after(move, 1.0).view())
        assert plain(position.view()) == play.views[place]


@every_case
def test_a_damaged_body_plays_or_is_refused_at_one_of_its_lines(case):
    refusals = []
    for body in damaged(played(case, SEEDS[0]).body, Random(0)):
        try:
            puzzle = case.parse(body)
        except BodyError as error:
            refusals.append((error, body))
        else:
            plain(Position.replay(case.game, puzzle, Random(0), []).view())
    assert refusals
    for error, body in refusals:
        assert 1 <= error.line <= body.count("\n") + 2, error
        assert 0 < len(str(error)) < 500


@every_game
def test_the_browser_folder_has_its_files_and_help(slug):
    folder = refereed(slug).browser
    assert {"game.js", "game.css", "en.json"} <= {path.name for path in folder.iterdir()}
    paragraphs = json.loads((folder / "en.json").read_text(encoding="utf-8"))["help"]
    assert isinstance(paragraphs, list)
    assert paragraphs
    assert all(isinstance(paragraph, str) and paragraph for paragraph in paragraphs)
