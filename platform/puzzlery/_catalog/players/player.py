"""Who a player is, what they may do and what they may be called."""

import datetime as dt
import secrets
import unicodedata

import msgspec

from puzzlery._base.errors import InvalidError
from puzzlery._base.languages import ENGLISH
from puzzlery._base.wire.players import Me, Role
from puzzlery._catalog.players.blocklist import is_offensive

MAX_NAME_CHARACTERS = 40
# Marks pile up above or below a letter. Hebrew and Tibetan, which stack the most, need up to four.
MAX_MARKS_IN_A_ROW = 4
GRANTED_ROLES: tuple[Role, ...] = ("designer", "analyst", "admin")

# They would reorder the text around a name.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols by their category, but drawn as nothing.
_FILLERS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
# By language, the adjectives and the animals that a guest's name is made of.
_GUEST_WORDS = {
    "en": (
        "Amber Bold Brisk Calm Clever Cosmic Dapper Eager Gentle Jolly Keen Lucky Mellow Nimble "
        "Plucky Quiet Sunny Swift Tidy Witty",
        "Badger Crane Finch Fox Gecko Heron Ibis Koala Lemur Lynx Marten Newt Otter Owl Panda "
        "Puffin Quail Raven Walrus Wren",
    ),
    # Every animal is masculine, so that every adjective agrees with it.
    "ru": (
        "Бодрый Быстрый Важный Весёлый Добрый Дружный Зоркий Ловкий Лунный Мудрый Отважный "
        "Пушистый Резвый Рыжий Смелый Солнечный Тихий Хитрый Шустрый Янтарный",
        "Барсук Бобр Ворон Геккон Дельфин Ёж Енот Журавль Зубр Зяблик Кит Лемур Лис Морж "
        "Пингвин Соболь Сокол Стриж Тритон Филин",
    ),
}


class Player(msgspec.Struct, frozen=True):
    id: int
    name: str
    granted: tuple[Role, ...] = ()
    # None for a guest, and for a player who signs in only through the publisher.
    handle: str | None = None
    # Read along with a token, so that a page need not ask about friends who do not exist.
    follows_anyone: bool = False
    # They have signed in through the publisher, which said what they are entitled to.
    linked: bool = False
    entitlements: tuple[str, ...] = ()
    entitled_until: dt.datetime | None = None

    @property
    def has_account(self) -> bool:
        return self.handle is not None or self.linked

    def entitlements_at(self, now: dt.datetime) -> tuple[str, ...]:
        return self.entitlements if self.entitled_until and now < self.entitled_until else ()

    @property
    def roles(self) -> tuple[Role, ...]:
        """Everyone is a player, and an admin could grant themselves the rest."""
        return ("player", *(GRANTED_ROLES if "admin" in self.granted else self.granted))

    def as_me(self, now: dt.datetime) -> Me:
        held = list(self.entitlements_at(now))
        until = self.entitled_until if held else None
        return Me(self.id, self.name, list(self.roles), self.handle, self.linked, held, until)


AUTOMATION = Player(0, "Automation", ("admin",))


def guest_name(language: str = ENGLISH) -> str:
    kinds = _GUEST_WORDS.get(language, _GUEST_WORDS[ENGLISH])
    return " ".join(secrets.choice(words.split()) for words in kinds)


def looks_made_up(name: str) -> bool:
    """Whether `guest_name` could have given it."""
    adjective, _, animal = name.partition(" ")
    return any(
        adjective in adjectives.split() and animal in animals.split()
        for adjectives, animals in _GUEST_WORDS.values()
    )


def name_to_save(player: Player, typed: str) -> str:
    """A name that an admin has allowed may be saved again."""
    return player.name if typed == player.name else clean_name(typed)


def clean_name(typed: str, field: str = "name") -> str:
    """For whatever a player names."""
    name = legible_name(typed, field)
    if is_offensive(name):
        message = f"{field}: the name has a word that may offend. Please choose another."
        raise InvalidError(message, field=field, code="offensive")
    return name


def legible_name(typed: str, field: str = "name") -> str:
    """Without the blocklist, for a name that an admin has approved."""
    name = _checked_name(typed, field)
    refuse_piled_marks(name, field)
    return name


def tidy_name(typed: str, field: str = "name") -> str:
    """For an imported name, which nobody is there to change. So no word or mark is refused."""
    return _without_piled_marks(_checked_name(typed, field))


def refuse_piled_marks(text: str, field: str) -> None:
    if _without_piled_marks(text) != text:
        message = f"{field}: a letter may have at most {MAX_MARKS_IN_A_ROW} combining marks."
        raise InvalidError(message, field=field)


def _without_piled_marks(text: str) -> str:
    kept, marks = [], 0
    for character in text:
        category = unicodedata.category(character)
        if category in ("Mn", "Me"):
            marks += 1
        elif category != "Cf":  # An invisible character between marks does not end the pile.
            marks = 0
        if marks <= MAX_MARKS_IN_A_ROW:
            kept.append(character)
    return "".join(kept)


def _checked_name(typed: str, field: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME_CHARACTERS:
        fault = f"has {len(name)} characters, and the limit is {MAX_NAME_CHARACTERS}"
    elif any(unicodedata.category(c) == "Cc" or c in _DIRECTION_CONTROLS for c in name):
        fault = "has a control character in it"
    elif not any(unicodedata.category(c)[0] in "LNPS" and c not in _FILLERS for c in name):
        fault = "is blank"
    else:
        return name
    raise InvalidError(f"{field}: the name {fault}.", field=field)
