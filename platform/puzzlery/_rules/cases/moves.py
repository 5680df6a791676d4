"""Playing a case's moves against the game's own code, with the built-in word lists."""

from random import Random
from typing import NamedTuple

from puzzlery._base.errors import InvalidError
from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, refereed
from puzzlery._base.wire.completions import Deed
from puzzlery._rules.cases.budget import Budget
from puzzlery._rules.cases.setting import CaseError, Setting
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.pause_deeds import with_pauses
from puzzlery._rules.games.bodies import current_words, targets_in
from puzzlery._rules.games.replay import Position, deeds_of
from puzzlery._rules.games.settings import configured, for_new_puzzle
from puzzlery_games import BodyError, word_list

_SECONDS_A_MOVE = 10.0


class Ending(NamedTuple):
    deeds: list[Deed]
    solved: bool


class UnfinishedError(CaseError):
    """The game took every move, and is not over."""


class LastMoveRefusedError(CaseError):
    pass


def play_moves(setting: Setting, content: Content, budget: Budget) -> Ending:
    """Raises CaseError or OutOfTimeError."""
    slug = setting.play.game
    try:
        game = refereed(slug) if content.has_code(slug) else None
        if game is None:
            message = f'{slug} reports its own deeds, so its moves cannot be played. Give "deeds".'
            raise CaseError((*setting.path, "moves"), message)
        return _play(_start(game, setting, content), setting, budget)
    except BodyError as error:
        raise CaseError((*setting.path, "puzzle"), f"This cannot be played. {error}") from None
    except BrokenGameError as error:
        raise CaseError((*setting.path, "game"), str(error)) from None


def _start(game: AnyGame, setting: Setting, content: Content) -> Position:
    play, body = setting.play, setting.puzzle.body
    date = setting.date if play.events is None else None
    forced = content.settings_of(play.game, setting.puzzle.front_matter, date)
    for slug in play.events or ():
        for part in content.events.by_slug[slug].games:
            forced = forced | (part.force_game_settings if part.game == play.game else {})
    game = configured(game, for_new_puzzle(game, forced))
    targets_in(game, body, word_list)  # It refuses a puzzle that the site would refuse.
    with GameCode(game, "parse"):
        puzzle = game.parse(body, current_words(game, body, word_list))
    return Position.replay(game, puzzle, Random(0), [])


def _play(position: Position, setting: Setting, budget: Budget) -> Ending:
    moves, total = setting.play.moves or (), setting.play.seconds
    for count, move in enumerate(moves, 1):
        budget.check()
        path = (*setting.path, "moves", count - 1)
        if position.outcome():
            raise CaseError(path, "The game was over before this move.")
        seconds = _SECONDS_A_MOVE * count if total is None else total * (count / len(moves))
        try:
            position = position.after(move, seconds)
        except InvalidError as error:
            # A misspelt field must not pass for the refusal that a case expects.
            is_judged = count == len(moves) and error.code != "malformed"
            kind = LastMoveRefusedError if is_judged else CaseError
            raise kind(path, f"The game refused this move. {error}") from None
        position = position.after_reply(position.think() if position.has_computer else None)
    if (outcome := position.outcome()) is None:
        raise UnfinishedError((*setting.path, "moves"), "The game is not over after these moves.")
    with GameCode(position.game, "outcome"):
        deeds, pauses = deeds_of(outcome), setting.play.pauses
    return Ending(with_pauses(deeds, len(pauses), sum(pauses)), outcome.solved)
