"""Ordering a puzzle from a game's generator."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, refereed, slug_of
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import FrontMatter, ScheduleRule, VariantChoice
from puzzlery._rules.games.bodies import Lists, lists_for, targets_in
from puzzlery._rules.games.settings import Values, configured, for_new_puzzle
from puzzlery_games import BodyError, Game, Order, word_list


class NoPuzzleError(BrokenGameError):
    """The generator works, but its settings, options and words allow no puzzle."""


class Generated(NamedTuple):
    front_matter: FrontMatter
    body: str
    targets: Sequence[str]
    settings: dict[str, Any]


def has_generator(game: AnyGame) -> bool:
    return type(game).generate is not Game.generate


def has_matches(game: AnyGame) -> bool:
    return type(game).start_match is not Game.start_match


def rule_of(variant: str | None, options: Mapping[str, str]) -> ScheduleRule:
    """`variant` is a slug, or `variant/subvariant`."""
    name, _, subvariant = (variant or "").partition("/")
    choice = VariantChoice(slug=name, subvariant_slug=subvariant or None) if name else None
    return ScheduleRule(variant=choice, options=dict(options))


def wrong_option(game: AnyGame, options: Mapping[str, str]) -> tuple[str, str] | None:
    """The first option that the generator does not offer, and why."""
    for name, value in options.items():
        if name not in game.options:
            offered = ", ".join(game.options) or "none"
            return name, f"This game has no option {name!r}. It has: {offered}."
        if value not in game.options[name]:
            return (
                name,
                f"{name} cannot be {value!r}. Choose from: {', '.join(game.options[name])}.",
            )
    return None


def settings_for(content: Content, slug: str, rule: ScheduleRule) -> Values:
    """Those of the rule's variant, outside any event."""
    return content.settings_of(slug, FrontMatter(variant=rule.variant))


def generate(
    game: AnyGame,
    rule: ScheduleRule,
    random: Random,
    used: Sequence[str],
    lists: Lists = word_list,
    settings: Values | None = None,
) -> Generated:
    """Raises NoPuzzleError, or another BrokenGameError."""
    try:
        kept = for_new_puzzle(game, settings or {})
        return _generate(configured(game, kept), rule, random, used, lists)._replace(settings=kept)
    except BodyError as error:
        raise NoPuzzleError(slug_of(game), "generate", str(error)) from error


def generate_by_slug(
    slug: str,
    rule: ScheduleRule,
    random: Random,
    used: Sequence[str],
    lists: Lists,
    settings: Values | None,
) -> Generated:
    """For a worker process, which loads the game from its own entry point."""
    game = refereed(slug, expected=True)
    assert game is not None
    return generate(game, rule, random, used, lists, settings)


def _generate(
    game: AnyGame, rule: ScheduleRule, random: Random, used: Sequence[str], lists: Lists
) -> Generated:
    choice = rule.variant
    order = Order(
        random=random,
        words=lists_for(game, lists),
        variant=choice.slug if choice else None,
        subvariant=choice.subvariant_slug if choice else None,
        used=used,
        options=rule.options,
    )
    with GameCode(game, "generate"):
        body = game.generate(order)
    if not isinstance(body, str):
        raise BrokenGameError(slug_of(game), "generate", "It made no puzzle.")
    try:
        return Generated(FrontMatter(variant=choice), body, targets_in(game, body, lists), {})
    except BodyError as error:
        cause = f"It made a puzzle that cannot be played: {error}"
        raise BrokenGameError(slug_of(game), "generate", cause) from error
