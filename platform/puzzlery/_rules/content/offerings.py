"""A game in each form that its content offers."""

from collections.abc import Sequence

from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.structs import FrontMatter, VariantChoice


def offerings(content: Content, game: str) -> list[Resolved]:
    """The plain game first, then each variant and subvariant."""
    return [
        content.resolve(game),
        *(
            content.resolve(game, FrontMatter(variant=VariantChoice(slug=v, subvariant_slug=sub)))
            for v, sub in content.variants_of(game)
        ),
    ]


def event_offerings(content: Content, game: str) -> list[Resolved]:
    """The plain game during each event that adds to it, whenever that is."""
    return [
        content.resolve(game, runs=[content.events.supposed(slug)])
        for slug, event in content.events.by_slug.items()
        if any(each.game == game for each in event.games)
    ]


def offerings_during(content: Content, game: str, runs: Sequence[Run]) -> list[Resolved]:
    """The plain game with what these events add, then its usual forms."""
    return [*([content.resolve(game, runs=runs)] if runs else []), *offerings(content, game)]


def every_form(content: Content, game: str) -> list[Resolved]:
    """The plain game first, then its variants, then the plain game during each of its events."""
    return [*offerings(content, game), *event_offerings(content, game)]


def with_every_event(content: Content, game: str, front_matter: FrontMatter) -> Resolved:
    """A puzzle's rules as if all events were running, to find the text of any that it had."""
    events = content.events
    runs = [events.supposed(slug) for slug in events.by_slug]
    return content.resolve(game, front_matter, runs)
