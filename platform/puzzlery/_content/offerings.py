"""A game in each form that its content offers."""

from puzzlery._content.content import Content, Resolved
from puzzlery._content.structs import FrontMatter, VariantChoice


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
