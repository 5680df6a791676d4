"""The client's calls for analysts."""

import datetime as dt
from collections.abc import Mapping, Sequence
from types import NoneType

import msgspec

from puzzlery._base.wire.difficulty import Difficulty
from puzzlery._base.wire.export import WARNINGS_HEADER, Format
from puzzlery._base.wire.query import Of, Query, QueryResult, SavedQueries, SavedQuery
from puzzlery.client._saving import Destination
from puzzlery.client._transport import Calls, segment


class AnalyticsCalls(Calls):
    def query(
        self,
        game: str | None,
        first: dt.date | str,
        last: dt.date | str,
        measures: Mapping[str, str],
        *,
        filter: str | None = None,  # noqa: A002
        group_by: Mapping[str, str] | None = None,
        of: Of = "completions",
        order_by: str | None = None,
        limit: int | None = None,
        intervals: bool = False,
    ) -> QueryResult:
        """Both dates are included, and a `game` of None means every game.

        Read the result's `warnings` before trusting its `rows`. With `intervals`, each mean or
        share gains `NAME_low` and `NAME_high`, and `comparisons` says which differences are noise.
        """
        query = Query(
            game=game,
            first=str(first),
            last=str(last),
            filter=filter,
            group_by=dict(group_by or {}),
            measures=dict(measures),
            of=of,
            order_by=order_by,
            limit=limit,
            intervals=intervals,
        )
        return self.run_query(query)

    def run_query(self, query: Query) -> QueryResult:
        """Such as one of `saved_queries`."""
        return self._call("POST", "/analytics/query", QueryResult, body=query)

    def difficulty(
        self,
        game: str,
        first: dt.date | str,
        last: dt.date | str,
        *,
        percents: Sequence[float] = (),
    ) -> Difficulty:
        """`percents` are the top percentages to find cut-offs for: 10, 25 and 50 unless given."""
        query = {"game": game, "from": str(first), "to": str(last)}
        if percents:
            query["percents"] = ",".join(map(str, percents))
        return self._call("GET", "/analytics/difficulty", Difficulty, query=query)

    def export_query(
        self,
        to: Destination,
        query: Query,
        *,
        format: Format = "csv",  # noqa: A002
    ) -> list[str]:
        """Write a query's rows, however many, to a path or binary file. Returns its warnings."""
        return self._export("POST", "/analytics/export", to, {"format": format}, query)

    def export_completions(
        self,
        to: Destination,
        game: str | None = None,
        first: dt.date | str | None = None,
        last: dt.date | str | None = None,
        *,
        format: Format = "csv",  # noqa: A002
    ) -> list[str]:
        """Write a row for each completion to a path or binary file. Returns any warnings."""
        asked = {"game": game, "from": first, "to": last, "format": format}
        return self._export("GET", "/analytics/completions", to, asked, None)

    def _export(
        self, method: str, path: str, to: Destination, asked: Mapping[str, object], body: object
    ) -> list[str]:
        headers = self._transport.download(method, path, to, asked, body)
        return msgspec.json.decode(headers.get(WARNINGS_HEADER, "[]"), type=list[str])

    def saved_queries(self) -> list[SavedQuery]:
        return [
            SavedQuery(each.name, msgspec.structs.replace(each.query, game=each.query.game or None))
            for each in self._call("GET", "/analytics/queries", SavedQueries).queries
        ]

    def save_query(self, name: str, query: Query) -> None:
        path = f"/analytics/queries/{segment(name)}"
        self._call("PUT", path, NoneType, body=query)

    def delete_query(self, name: str) -> None:
        self._call("DELETE", f"/analytics/queries/{segment(name)}", NoneType)
