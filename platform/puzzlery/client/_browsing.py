"""The client's calls for finding games, puzzles and one's own plays. None starts a clock."""

import datetime as dt

from puzzlery._base.wire.cards import ArchiveMonth, Plays, PuzzleCard
from puzzlery._base.wire.games import GameDetails, Games, ListedGame
from puzzlery._base.wire.plays import Status
from puzzlery._base.wire.stats import OwnRecord, OwnRecords
from puzzlery.client._transport import Calls, segment


class BrowsingCalls(Calls):
    def games(self) -> list[ListedGame]:
        return self._call("GET", "/games", Games).games

    def game(self, game: str) -> GameDetails:
        """With its help, and the JSON Schemas of its moves, results, views and settings."""
        return self._call("GET", f"/games/{segment(game)}", GameDetails)

    def puzzle(self, puzzle_id: int) -> PuzzleCard:
        return self._call("GET", f"/puzzles/{puzzle_id}", PuzzleCard)

    def archive(self, date: dt.date | str = "today") -> ArchiveMonth:
        """The month of that date."""
        return self._call("GET", "/archive", ArchiveMonth, query={"date": date})

    def my_plays(
        self,
        *,
        game: str | None = None,
        status: Status | None = None,
        practice: bool | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Plays:
        """Newest first. `practice` is True for practice plays alone, and False for none."""
        query = {
            "game": game,
            "status": status,
            "practice": None if practice is None else str(practice).lower(),
            "limit": limit,
            "cursor": cursor,
        }
        return self._call("GET", "/me/plays", Plays, query=query)

    def my_records(self) -> list[OwnRecord]:
        """`my_stats` of every game that you have played, with its recent days."""
        return self._call("GET", "/me/stats", OwnRecords).games
