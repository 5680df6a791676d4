"""A month of puzzles: those that are stored, and those that generators will supply. No I/O."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from puzzlery._base.calendar import DAY
from puzzlery._features.studio.puzzles.store import Listed
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.game_order import games_in_order, hue_of
from puzzlery._rules.content.names import title_of
from puzzlery._rules.content.schedule import rule_on
from puzzlery._rules.content.structs import FrontMatter
from puzzlery._rules.games.generating import has_generator


class Slot(NamedTuple):
    game: str
    name: str
    hue: str
    # None where the generator will supply it.
    puzzle: Listed | None


def dates_in(first: dt.date) -> list[dt.date]:
    return [date for days in range(31) if (date := first + days * DAY).month == first.month]


def generated_games(content: Content) -> list[str]:
    games = {slug: content.code(slug) for slug in games_in_order(content)}
    return [slug for slug, game in games.items() if game and has_generator(game)]


def name_of(content: Content, game: str, front_matter: FrontMatter) -> str:
    if game not in content.games:
        return title_of(game)
    return content.resolve(game, front_matter).display_name.replace("|", "")


def slots_on(
    content: Content, puzzles: Sequence[Listed], date: dt.date, today: dt.date
) -> list[Slot]:
    def slot(game: str, front_matter: FrontMatter, puzzle: Listed | None) -> Slot:
        hue = hue_of(content, game) if game in content.games else "sun"
        return Slot(game, name_of(content, game, front_matter), hue, puzzle)

    stored = [puzzle for puzzle in puzzles if puzzle.date == date]
    slots = [slot(puzzle.game, puzzle.front_matter, puzzle) for puzzle in stored]
    covered = {puzzle.game for puzzle in stored if not (puzzle.voided or puzzle.imported)}
    for game in generated_games(content):
        if date >= today and game not in covered:
            rule = rule_on(content, game, date)
            slots.append(slot(game, FrontMatter(variant=rule.variant), None))
    return sorted(slots, key=lambda each: each.game)
