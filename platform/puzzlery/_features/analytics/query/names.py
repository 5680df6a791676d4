"""What a query knows of a play, its player and its moves, besides the deeds."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from puzzlery._features.analytics.query.players import WEEK_DAYS
from puzzlery._features.analytics.query.values import Kind
from puzzlery._features.analytics.sessions import IS_NAMELESS
from puzzlery_expr import Type
from puzzlery_expr import _tree as tree

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# Besides its ratings it has `stats`, whose names are the designers'.
PUZZLE = "$puzzle"


class Fact(NamedTuple):
    """In its SQL, a name in braces is a column that `rows.py` or `players.py` gives.

    A list's SQL is a source for `Items.of_texts`.
    """

    kind: Kind | Literal["list"]
    about: str
    sql: str
    # Quicker to group by, and in a better order. `show` turns it into the value.
    key: str
    show: Callable[[Any], Any] = lambda key: key
    certain: bool = True
    # Where it is missing it is null, as it is in a designer's rule.
    nullable: bool = False

    @property
    def type(self) -> Type:
        if self.kind == "list":
            return Type.list(Type.text())
        type_ = {"number": Type.number, "text": Type.text, "boolean": Type.boolean}[self.kind]()
        if self.certain:
            return type_
        return type_ | (Type.of(None) if self.nullable else Type.missing())


def _plain(kind: Kind | Literal["list"], about: str, sql: str, *, certain: bool = True) -> Fact:
    return Fact(kind, about, sql, sql, certain=certain)


def _whole(about: str, sql: str, *, certain: bool = True) -> Fact:
    return Fact("number", about, f"({sql})::float8", sql, certain=certain)


def _day(about: str, sql: str, *, certain: bool = True) -> Fact:
    return Fact("text", about, f"({sql})::text", sql, str, certain)


def _rating(about: str, figure: str) -> Fact:
    sql = f"({{ratings}} -> {{puzzle_id}}::text -> '{figure}')::float8"
    return _plain("number", about, sql, certain=False)


def _weekday(date: str) -> str:
    # Counted from a Monday, which no puzzle comes before.
    return f"({date} - date '1900-01-01') % 7"


def _came_back(about: str, column: str, days: int) -> Fact:
    # Counting those who are back already, before the rest have had their chance, would flatter.
    is_over = f"{{day}} + {days} <= {{last_closed}} and not {IS_NAMELESS}"
    sql = f"case when {is_over} then {{{column}}} end"
    return _plain("boolean", about, sql, certain=False)


_FIRST_WEEK = f"({{first_day}} - {_weekday('{first_day}')})"

# These need no owner. `deeds.date` reaches a deed whose name is one of them.
FACTS = {
    "date": _day("The puzzle's date, as '2025-03-12'.", "{date}"),
    "weekday": Fact(
        "text",
        "Its day, from 'Monday' to 'Sunday'.",
        f"(array{list(WEEKDAYS)})[{_weekday('{date}')} + 1]",
        _weekday("{date}"),
        WEEKDAYS.__getitem__,
    ),
    "week": _day("The date of that week's Monday.", f"{{date}} - {_weekday('{date}')}"),
    "month": _plain("text", "As '2025-03'.", "left({date}::text, 7)"),
    "puzzle": _whole("The puzzle's id.", "{puzzle_id}"),
    "variant": _plain("text", "Its variant's slug, if any.", "{variant}", certain=False),
    "subvariant": _plain("text", "Its subvariant's.", "{subvariant}", certain=False),
    "revision": _whole(
        "The revision that it was played under, unless it was imported.",
        "{revision_id}",
        certain=False,
    ),
    "player": _whole("The player's id.", "{player_id}"),
    "solved": _plain("boolean", "False for a loss or an unfinished play.", "{solved}"),
    "archive": _plain("boolean", "True if it was played after its day.", "{archive}"),
}

PLAY = {
    "game": _plain("text", "The game's slug.", "{game}"),
    "variant": FACTS["variant"]._replace(nullable=True),
    **{name: FACTS[name] for name in ("date", "weekday", "solved", "archive", "revision")},
    "id": _whole("The play's id.", "{play_id}"),
    "day": _day("The day on which it was played. It is later than `date` in the archive.", "{day}"),
    "hour": _whole("The hour of the finish, in the site's time zone.", "{hour}", certain=False),
    "secondsSinceOpen": _whole(
        "From the start of the puzzle's day to the finish.", "{since_open}", certain=False
    ),
    "imported": _plain("boolean", "True if it came from `import-plays`.", "{imported}"),
    "finished": _plain("boolean", "True if it was solved or lost.", "{finished}"),
    "abandoned": _plain(
        "boolean", "Unfinished, with its day closed and no move for 24 hours.", "{abandoned}"
    ),
    "moves": _whole("How many moves a refereed play has.", "{moves}", certain=False),
    "lastMoveSeconds": _whole("The play's clock at its last move.", "{last_move}", certain=False),
    "first": _plain(
        "boolean",
        "True for the player's first finished play, so it counts each new player once.",
        "{is_first}",
    ),
}

PLAYER = {
    "account": _plain(
        "boolean",
        "False for a guest.",
        f"case when not {IS_NAMELESS} then {{account}} end",
        certain=False,
    ),
    "firstGame": _plain("text", "The game of their first play.", "{first_game}", certain=False),
    "firstDate": _day("The day of their first play.", "{first_day}", certain=False),
    "firstWeek": _day("The date of that week's Monday.", _FIRST_WEEK, certain=False),
    "daysSinceFirst": _whole("0 on their first day.", "{day} - {first_day}", certain=False),
    "weeksSinceFirst": _whole(
        "0 until the Monday after their first day.",
        f"floor(({{day}} - {_FIRST_WEEK})::float8 / 7)",
        certain=False,
    ),
    "games": _whole("How many games they finished that day.", "bit_count({games})"),
    "otherGames": _plain(
        "list",
        "The other games that they finished that day.",
        "unnest({every_game}) with ordinality as listed (item, place) "
        "where get_bit({games}, place::integer - 1) = 1 and item <> {game}",
    ),
    "cameBackNextDay": _came_back(
        "They finished a play the next day, once that is over.", "back_next_day", 1
    ),
    "cameBackInAWeek": _came_back(
        "The same for any of the next seven days.", "back_in_a_week", WEEK_DAYS
    ),
}

MOVE = {
    "index": _whole("The move's place in its play, from 0.", "{move_index}"),
    "seconds": _whole("The play's clock when the move was made.", "{move_seconds}"),
    "last": _plain("boolean", "True if no move has followed it.", "{is_last}"),
    "word": _plain("text", "`move.word`, in small letters.", "{word}", certain=False),
    "wrong": _plain(
        "boolean", "Its word is not one of the puzzle's answers.", "{wrong}", certain=False
    ),
}

RATINGS = {
    "rating": _rating("How many times as long as usual it took, allowing for who played.", "value"),
    "ratingLow": _rating("The low end of the rating's 95% interval.", "low"),
    "ratingHigh": _rating("The high end of the rating's 95% interval.", "high"),
    "rawRating": _rating("The rating without allowing for who played.", "raw"),
}

OWNED = {"$play": PLAY, "$player": PLAYER, "$move": MOVE, PUZZLE: RATINGS}


def fact_of(node: tree.Node) -> Fact | None:
    match node:
        case tree.Name(_, name):
            return FACTS.get(name)
        case tree.Member(_, tree.Name(_, owner), tree.Literal(_, str(name))) if owner in OWNED:
            return OWNED[owner].get(name)
    return None


def stat_id(node: tree.Node) -> str | None:
    match node:
        case tree.Member(
            _,
            tree.Member(_, tree.Name(_, owner), tree.Literal(_, "stats")),
            tree.Literal(_, str(id)),
        ) if owner == PUZZLE:
            return id
    return None


def deed_name(node: tree.Node) -> str | None:
    match node:
        case tree.Name(_, name) if name not in FACTS and name not in (*OWNED, "deeds"):
            return name
        case tree.Member(_, tree.Name(_, "deeds"), tree.Literal(_, str(name))):
            return name
    return None
