import datetime as dt
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from puzzlery._base.wire.common import Reply

MAX_GROUPS = 8
MAX_MEASURES = 20
MAX_NAME_LENGTH = 60
MAX_ROWS = 10_000
MAX_QUERY_BYTES = 128 * 1024

_Column = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Of = Literal["completions", "plays", "moves"]


class Query(Reply, frozen=True, kw_only=True):
    game: Annotated[str | None, Meta(description="Every game, if absent or empty.")] = None
    of: Annotated[Of, Meta(description="What is counted. `plays` includes unfinished ones.")] = (
        "completions"
    )
    first: Annotated[str, Meta(description="YYYY-MM-DD or `today`.")] = field(name="from")
    last: Annotated[str, Meta(description="Included.")] = field(name="to")
    filter: Annotated[str | None, Meta(description="Such as `hints == 0`.")] = None
    group_by: Annotated[dict[_Column, str], Meta(max_length=MAX_GROUPS)] | None = None
    measures: Annotated[
        dict[_Column, str],
        Meta(min_length=1, max_length=MAX_MEASURES, description="Such as `median(time)`."),
    ]
    order_by: Annotated[
        Annotated[str, Meta(max_length=61)] | None,
        Meta(description="A column's name. With a `-` before it, the largest comes first."),
    ] = None
    limit: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_ROWS)] | None,
        Meta(description="Give only this many rows, from the first."),
    ] = None
    intervals: Annotated[
        bool,
        Meta(description="Add `NAME_low` and `NAME_high` to each mean, share or ratio of sums."),
    ] = False


class NewQuery(Query, frozen=True, forbid_unknown_fields=True):
    pass


class WipedDeed(Reply, frozen=True):
    name: str
    first: dt.date = field(name="from")
    last: dt.date = field(name="to")


class Comparison(Reply, frozen=True):
    """How far a measure in one row is above the same in another, and whether that is noise."""

    measure: str
    row: Annotated[int, Meta(description="Its place in `rows`, from 0.")]
    other: Annotated[int | None, Meta(description="Null for the rest of its set, taken together.")]
    verdict: Literal["real", "noise", "tooFew"]
    words: str
    difference: float | None = None
    low: Annotated[float | None, Meta(description="Widened for the number of comparisons.")] = None
    high: float | None = None
    shared_players: Annotated[int | None, Meta(description="Those on both sides.")] = None


class QueryResult(Reply, frozen=True):
    rows: list[dict[str, Any]]
    wiped: Annotated[list[WipedDeed], Meta(description="Deeds that some plays no longer have.")]
    warnings: Annotated[list[str], Meta(description="Whatever may make the rows mislead.")]
    shares: Annotated[list[str], Meta(description="The measures that run from 0 to 1.")] = []
    comparisons: Annotated[list[Comparison], Meta(description="Only with `intervals`.")] = []
    findings: Annotated[list[str], Meta(description="Each measure's comparisons, in brief.")] = []


class SavedQuery(Reply, frozen=True):
    name: str
    query: Query


class SavedQueries(Reply, frozen=True):
    queries: list[SavedQuery]


class ListedQuery(Query, frozen=True, kw_only=True):
    """A saved query, as the API lists it. Programs written for release 0.1 need a `game`."""

    game: Annotated[str, Meta(description="Empty for every game.")]


class ListedEntry(Reply, frozen=True):
    name: str
    query: ListedQuery


class ListedQueries(Reply, frozen=True):
    queries: list[ListedEntry]
