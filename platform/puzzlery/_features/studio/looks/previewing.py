"""A look that may not be saved yet, drawn on a small sample of a game's page."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec

from puzzlery._base.errors import FileError
from puzzlery._base.public_url import url
from puzzlery._base.wire.common import Reply
from puzzlery._rules.content.assets import asset_path, is_asset
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.content.layout import Address, address_of
from puzzlery._rules.content.look import Colors, Look, merged_look
from puzzlery._rules.content.offerings import every_form
from puzzlery._rules.content.structs import FrontMatter, VariantChoice
from puzzlery._rules.identity.colors import look_of
from puzzlery._rules.looks.css import Target, draw
from puzzlery._rules.looks.tokens import SCHEMES, Scheme, own_colors, palette

_SAMPLE = Target(
    schemes={scheme: ((f'.look-sample[data-scheme="{scheme}"]', None),) for scheme in SCHEMES},
    page=".look-sample",
    backdrop=".look-sample",
    game=".look-sample .look-game",
)


class LookPreview(Reply, frozen=True):
    css: str
    name: str
    emoji: str | None
    game: str
    # A slug, or `variant/subvariant`.
    variant: str | None
    # False for a stylesheet that no config or variant names, which no game would show.
    is_in_use: bool = True


def preview_of(content: Content, rules: Resolved) -> LookPreview:
    hue = hue_of(content, rules.game)
    shown = merged_look([look_of(content.site.colors), rules.look])

    def colors(scheme: Scheme) -> Colors:
        # All of them, so that the designer's own theme shows through nowhere.
        every = palette(shown, scheme)
        every["hue"] = own_colors(shown, scheme).get("hue", every[hue])
        return msgspec.convert(every, Colors)

    look = msgspec.structs.replace(rules.look, light=colors("light"), dark=colors("dark"))
    return LookPreview(
        css=draw(look, content.assets, _SAMPLE._replace(base_url=url("/internal/studio/"))).css,
        name=rules.display_name.replace("|", ""),
        emoji=rules.emoji,
        game=rules.game,
        variant="/".join(filter(None, (rules.variant, rules.subvariant))) or None,
    )


def preview_of_file(files: Mapping[str, bytes], path: str) -> LookPreview | None:
    """None if the file has nothing to do with a look, or the content cannot be read yet."""
    with suppress(FileError):
        content, address = Content.load(files), address_of(path)
        if is_asset(path) and content.games:
            return _preview_of_stylesheet(content, path)
        if isinstance(address, Address) and address.game in content.games:
            slug, subvariant = address.variant, address.subvariant
            choice = VariantChoice(slug=slug, subvariant_slug=subvariant) if slug else None
            rules = content.resolve(address.game, FrontMatter(variant=choice))
            return preview_of(content, rules) if rules.look != Look() else None
    return None


def _preview_of_stylesheet(content: Content, path: str) -> LookPreview:
    """In the first look that names it, or else on its own."""
    for game in content.games:
        for rules in every_form(content, game):
            if asset_path(rules.look.stylesheet or "") == path:
                return preview_of(content, rules)
    alone = FrontMatter(display_name="Sample", emoji="", look=Look(stylesheet=path))
    preview = preview_of(content, content.resolve(min(content.games), alone))
    return msgspec.structs.replace(preview, is_in_use=False)
