"""What a game lets designers set through `forceGameSettings`."""

from typing import Annotated, TypeVar

from msgspec import Meta, Struct, structs

MAX_FILTER_LENGTH = 500

_Word = Annotated[str, Meta(pattern="^[A-Za-zЀ-џ]{3,15}$", title="a word of 3 to 15 letters")]

Hints = Annotated[bool, Meta(description="Whether the player may take hints.")]


class Settings(Struct, frozen=True, kw_only=True, rename="camel"):
    """Subclass it, and give each field a default, and a `msgspec.Meta` with a description.

    Designers write the names in camelCase. Raise ValueError in `__post_init__` to refuse values
    that cannot go together.
    """


class WordSettings(Settings, frozen=True, kw_only=True):
    """For a word game. The site applies `word_filter_exp` to every list that it gives the game."""

    word_filter_exp: Annotated[
        Annotated[str, Meta(max_length=MAX_FILTER_LENGTH, examples=["!includes(word, 'e')"])]
        | None,
        Meta(description="An expression that decides which words exist. It sees `word`."),
    ] = None
    targets: Annotated[
        tuple[_Word, ...],
        Meta(max_length=1_000, description="A themed list of words for the generator to use."),
    ] = ()

    @property
    def theme(self) -> tuple[str, ...]:
        """The targets in small letters, each once."""
        return tuple(dict.fromkeys(word.strip().lower() for word in self.targets))


SettingsT = TypeVar("SettingsT", bound=Settings)


def choices(setting: int | tuple[int, ...]) -> tuple[int, ...]:
    """Of a setting that is a number, or a list to choose from."""
    return (setting,) if isinstance(setting, int) else setting


def unless_set(settings: SettingsT, **values: object) -> SettingsT:
    """With these values, but only if every one of them is still at its default."""
    defaults = type(settings)()
    is_unset = all(getattr(settings, name) == getattr(defaults, name) for name in values)
    return structs.replace(settings, **values) if is_unset else settings
