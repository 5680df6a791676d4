"""The client's calls for designers and admins in the studio."""

import datetime as dt
from collections.abc import Iterable, Mapping
from types import NoneType
from urllib.parse import quote

from puzzlery._base.wire.accounts import Handle, NewPassword
from puzzlery._base.wire.backfill import Backfill
from puzzlery._base.wire.backtest import Backtest
from puzzlery._base.wire.cases import CaseReport
from puzzlery._base.wire.deploying import Deployed
from puzzlery._base.wire.editing import Change, FileChange, Saved, Staging
from puzzlery._base.wire.hosted_games import AddedGame, ConfigChoice
from puzzlery._base.wire.operations import GameHealth
from puzzlery._base.wire.people import Roles, VoidedPlay
from puzzlery._base.wire.players import Me, NewName, Role, Visibility
from puzzlery._base.wire.puzzles import (
    CalendarPuzzle,
    CalendarPuzzles,
    DailyPuzzle,
    ScheduledPuzzle,
)
from puzzlery._base.wire.scheduling import MovedPuzzle, PuzzleDate, VoidedPuzzle
from puzzlery._base.wire.stats import SkipCount, Skips
from puzzlery._base.wire.suspects import (
    ClearedPlays,
    InspectedPlay,
    SuspectPlays,
    SuspectStatus,
    SuspicionToClear,
)
from puzzlery.client._transport import Calls


class StudioCalls(Calls):
    def files(self) -> Staging:
        """Staging's revision and files, and production's revision."""
        return self._call("GET", "/studio/files", Staging)

    def read_file(self, path: str) -> bytes:
        return self._call("GET", f"/studio/files/{quote(path)}", bytes)

    def save_file(self, path: str, data: bytes | str, *, message: str = "") -> Saved:
        body, query = data.encode() if isinstance(data, str) else data, {"message": message}
        return self._call("PUT", f"/studio/files/{quote(path)}", Saved, body=body, query=query)

    def delete_file(self, path: str) -> Saved:
        return self._call("DELETE", f"/studio/files/{quote(path)}", Saved, repeatable=False)

    def save_files(
        self,
        texts: Mapping[str, str | None],
        *,
        message: str = "",
        etags: Mapping[str, str] | None = None,
    ) -> Saved:
        """One revision. None deletes a file. With `etags` from `files`, a stale save is refused."""
        files = [
            FileChange(path, text, None if etags is None else etags.get(path, ""))
            for path, text in texts.items()
        ]
        return self._call(
            "POST", "/studio/changes", Saved, body=Change(files, message), repeatable=False
        )

    def play_in_staging(self, puzzle_id: int) -> DailyPuzzle:
        """A private copy of any puzzle, to `play` under staging's rules."""
        return self._call(
            "POST", f"/studio/puzzles/{puzzle_id}/play", DailyPuzzle, repeatable=False
        )

    def game_health(self) -> GameHealth:
        """The games that are missing from Today, and the recent faults in games' code."""
        return self._call("GET", "/studio/game-health", GameHealth)

    def backtest(self, game: str, first: dt.date | str, last: dt.date | str) -> Backtest:
        """Staging beside production, over these dates' plays. Many need a longer `timeout`."""
        body = {"game": game, "from": first, "to": last}
        return self._call("POST", "/studio/backtest", Backtest, body=body, repeatable=False)

    def add_game(
        self, archive: bytes, *, slug: str | None = None, config: ConfigChoice | None = None
    ) -> AddedGame:
        """Put a zip of a `puzzmo.json` and its build into staging."""
        query = {"slug": slug, "config": config}
        return self._call("POST", "/studio/games", AddedGame, query=query, body=archive)

    def add_puzzle(
        self, game: str, file: bytes | str, date: dt.date | str | None = None
    ) -> ScheduledPuzzle:
        """For designers. `file` is what the puzzle file holds, not its path."""
        return self._call(
            "POST",
            "/admin/puzzles",
            ScheduledPuzzle,
            query={"game": game, "date": date},
            body=file.encode() if isinstance(file, str) else file,
            repeatable=False,
        )

    def scheduled_puzzles(
        self,
        game: str | None = None,
        first: dt.date | str | None = None,
        last: dt.date | str | None = None,
    ) -> list[CalendarPuzzle]:
        """For designers: the calendar from `first` to `last`, by date, future puzzles too."""
        query = {"game": game, "from": first, "to": last}
        return self._call("GET", "/admin/puzzles", CalendarPuzzles, query=query).puzzles

    def withdraw_puzzle(self, puzzle_id: int) -> None:
        """For designers: remove a puzzle whose day has not opened."""
        self._call("DELETE", f"/admin/puzzles/{puzzle_id}", NoneType, repeatable=False)

    def skips(self, game: str, date: dt.date | str | None = None) -> list[SkipCount]:
        """For designers: which augmentations did nothing that day, and why."""
        query = {"game": game, "date": date}
        return self._call("GET", "/admin/skips", Skips, query=query).skips

    def reset_password(self, handle: str) -> str:
        """For admins: end an account's tokens, and return its new, random password."""
        path, body = "/admin/password-resets", Handle(handle)
        return self._call("POST", path, NewPassword, body=body, repeatable=False).password

    def rename_player(self, player_id: int, name: str) -> Me:
        """For admins: give a player a name, even one that the blocklist refuses."""
        return self._call("PUT", f"/admin/players/{player_id}/name", Me, body=NewName(name))

    def set_hidden(self, player_id: int, hidden: bool = True) -> None:
        """For admins: take a player off every board, or put them back."""
        path = f"/admin/players/{player_id}/hidden"
        self._call("PUT", path, Visibility, body=Visibility(hidden))

    def move_puzzle(self, puzzle_id: int, date: dt.date | str) -> MovedPuzzle:
        """Only before its day opens."""
        path = f"/admin/puzzles/{puzzle_id}/date"
        return self._call("PUT", path, MovedPuzzle, body=PuzzleDate(str(date)))

    def void_puzzle(self, puzzle_id: int) -> VoidedPuzzle:
        """Take a broken puzzle out of play and off the boards, for good. No streak is lost."""
        return self._call("POST", f"/admin/puzzles/{puzzle_id}/void", VoidedPuzzle)

    def set_roles(self, player_id: int, roles: Iterable[Role]) -> Me:
        """For admins: all the roles that a player is to hold."""
        return self._call("PUT", f"/admin/players/{player_id}/roles", Me, body=Roles(list(roles)))

    def void_play(self, play_id: int) -> VoidedPlay:
        """For admins: take a cheated play out of boards, streaks and stats, for good."""
        return self._call("POST", f"/admin/plays/{play_id}/void", VoidedPlay, repeatable=False)

    def suspect_plays(
        self,
        status: SuspectStatus = "waiting",
        *,
        game: str | None = None,
        stable_id: str | None = None,
        player_id: int | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> SuspectPlays:
        """For admins: the plays that a `suspicions` rule has flagged, newest first."""
        query = {
            "status": status,
            "game": game,
            "stableID": stable_id,
            "playerID": player_id,
            "limit": limit,
            "cursor": cursor,
        }
        return self._call("GET", "/admin/suspect-plays", SuspectPlays, query=query)

    def inspect_play(self, play_id: int) -> InspectedPlay:
        """For admins: any play, with its moves and their times."""
        return self._call("GET", f"/admin/plays/{play_id}", InspectedPlay)

    def clear_play(self, play_id: int) -> InspectedPlay:
        """For admins: take a suspect play out of the queue, and leave it counting."""
        return self._call("POST", f"/admin/plays/{play_id}/clear", InspectedPlay)

    def clear_suspicion(
        self, game: str, stable_id: str, *, through: dt.datetime | None = None
    ) -> int:
        """For admins: clear the waiting plays that only this rule flagged. Gives their number."""
        body = SuspicionToClear(game, stable_id, through)
        return self._call("POST", "/admin/suspect-plays/clear", ClearedPlays, body=body).cleared

    def run_cases(self, revision: int | None = None) -> CaseReport:
        """Run the test cases of a revision, by default staging's."""
        return self._call("GET", "/studio/cases", CaseReport, query={"revision": revision})

    def deploy(
        self,
        revision: int | None = None,
        *,
        expected_production: int | None = None,
        message: str = "",
        date: dt.date | str | None = None,
    ) -> Deployed:
        """By default staging's revision, at once. With a `date`, as that day opens."""
        body = {
            "revision": revision,
            "expectedProduction": expected_production,
            "message": message,
            "date": date,
        }
        return self._call("POST", "/studio/deploy", Deployed, body=body, repeatable=False)

    def rollback(
        self,
        revision: int | None = None,
        *,
        expected_production: int | None = None,
        message: str = "",
    ) -> Deployed:
        body = {"revision": revision, "expectedProduction": expected_production, "message": message}
        return self._call("POST", "/studio/rollback", Deployed, body=body, repeatable=False)

    def start_backfill(
        self,
        game: str,
        stable_id: str,
        first: dt.date | str | None = None,
        last: dt.date | str | None = None,
        *,
        section: str | None = None,
    ) -> Backfill:
        """Build one of production's boards, stats or badges from history. Poll `get_backfill`."""
        body = {"game": game, "stableID": stable_id, "section": section, "from": first, "to": last}
        return self._call("POST", "/studio/backfills", Backfill, body=body, repeatable=False)

    def cancel_backfill(self, backfill_id: int) -> Backfill:
        """It undoes what it has built, and then ends as failed. Poll `get_backfill`."""
        return self._call("POST", f"/studio/backfills/{backfill_id}/cancel", Backfill)

    def get_backfill(self, backfill_id: int) -> Backfill:
        return self._call("GET", f"/studio/backfills/{backfill_id}", Backfill)
