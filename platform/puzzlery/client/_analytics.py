"""The client's calls for analysts."""

import datetime as dt
from collections.abc import Mapping
from types import NoneType
from urllib.parse import quote

from puzzlery._analytics.query.wire import Query, QueryResult, SavedQueries, SavedQuery
from puzzlery.client._transport import Transport


class AnalyticsCalls:
    _transport: Transport

    def query(
        self,
        game: str,
        first: dt.date | str,
        last: dt.date | str,
        measures: Mapping[str, str],
        *,
        filter: str | None = None,  # noqa: A002
        group_by: Mapping[str, str] | None = None,
    ) -> QueryResult:
        """Both dates are included. Read the result's `warnings` before trusting its `rows`."""
        query = Query(
            game=game,
            first=str(first),
            last=str(last),
            filter=filter,
            group_by=dict(group_by or {}),
            measures=dict(measures),
        )
        return self._transport.call("POST", "/analytics/query", QueryResult, body=query)

    def saved_queries(self) -> list[SavedQuery]:
        return self._transport.call("GET", "/analytics/queries", SavedQueries).queries

    def save_query(self, name: str, query: Query) -> None:
        path = f"/analytics/queries/{quote(name, safe='')}"
        self._transport.call("PUT", path, NoneType, body=query)

    def delete_query(self, name: str) -> None:
        self._transport.call("DELETE", f"/analytics/queries/{quote(name, safe='')}", NoneType)
