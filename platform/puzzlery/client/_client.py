import datetime as dt
from collections.abc import Iterable, Mapping
from types import NoneType
from typing import Any, Self
from urllib.parse import quote

from puzzlery._base.wire import common as wire
from puzzlery._base.wire.accounts import (
    Code,
    CreatedAccount,
    Credentials,
    Deletion,
    DeviceCode,
    Handoff,
    NewAccount,
    Password,
    PasswordChange,
    RecoveredSession,
    Recovery,
    RecoveryCode,
    RecoveryStatus,
    Session,
)
from puzzlery._base.wire.checklists import CheckpointResult
from puzzlery._base.wire.completions import Completion, Deed
from puzzlery._base.wire.leaderboards import Leaderboard, Leaderboards, ListedBoard
from puzzlery._base.wire.players import Guest, Me, NewName, NewPlayer
from puzzlery._base.wire.plays import (
    Clock,
    GameSettings,
    Invitation,
    ListedMatch,
    Matches,
    MatchInvitation,
    Move,
    MoveResult,
    Pause,
    Play,
    Practice,
    SavedState,
)
from puzzlery._base.wire.puzzles import Daily, DailyPuzzle
from puzzlery._base.wire.results import Results
from puzzlery._base.wire.stats import PlayerStats, PuzzleStats
from puzzlery._base.wire.teams import Cursor, Joining, ListedTeam, TeamInvitation, TeamNews, Teams
from puzzlery.client._analytics import AnalyticsCalls
from puzzlery.client._browsing import BrowsingCalls
from puzzlery.client._clubs import ClubCalls
from puzzlery.client._events import EventCalls
from puzzlery.client._social import SocialCalls
from puzzlery.client._studio import StudioCalls
from puzzlery.client._transport import Transport, segment
from puzzlery.client._webhooks import WebhookCalls
from puzzlery.client._words import WordCalls

Date = dt.date | str


class Client(
    BrowsingCalls,
    StudioCalls,
    SocialCalls,
    ClubCalls,
    EventCalls,
    WordCalls,
    AnalyticsCalls,
    WebhookCalls,
):
    """One site, as one player. Every method raises ApiError if the site refuses or is away."""

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        timeout: float = 30,
        language: str | None = None,
    ) -> None:
        """`language`, such as `ru`, is that of the text in replies. It is English by default."""
        super().__init__(Transport(url, token, timeout, language))

    @property
    def token(self) -> str | None:
        """Keep it, to be the same player next time."""
        return self._transport.token

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def join(self, name: str | None = None) -> Guest:
        """Become a new guest."""
        # The old token is not sent, since the site would refuse one that it no longer knows.
        token, self._transport.token = self._transport.token, None
        try:
            guest = self._call("POST", "/players", Guest, body=NewPlayer(name), repeatable=False)
            token = guest.token
        finally:
            self._transport.token = token
        return guest

    def me(self) -> Me:
        return self._call("GET", "/me", Me)

    def rename(self, name: str) -> Me:
        return self._call("PUT", "/me/name", Me, body=NewName(name))

    def create_account(
        self, handle: str, password: str, *, name: str | None = None
    ) -> CreatedAccount:
        """Give this guest a way to sign in. They keep everything. Save the `recovery_code`."""
        body = NewAccount(handle, password, name)
        return self._call("POST", "/me/account", CreatedAccount, body=body, repeatable=False)

    def recover_account(self, handle: str, code: str, new_password: str) -> RecoveredSession:
        """Sign in with a recovery code. Every other token ends. Save the new `recovery_code`."""
        body = Recovery(handle, code, new_password)
        path = "/sessions/recovery"
        session = self._call("POST", path, RecoveredSession, body=body, repeatable=False)
        self._transport.token = session.token
        return session

    def new_recovery_code(self, password: str) -> str:
        """It replaces any earlier one."""
        body = Password(password)
        return self._call("POST", "/me/recovery-code", RecoveryCode, body=body).recovery_code

    def recovery_code_made_at(self) -> dt.datetime | None:
        """None if the account has no recovery code."""
        return self._call("GET", "/me/recovery-code", RecoveryStatus).made_at

    def sign_in(self, handle: str, password: str) -> Session:
        """Become an account's player. If this client is a guest, the guest is merged into them."""
        return self._begin_session("/sessions", Credentials(handle, password))

    def device_code(self) -> DeviceCode:
        """A short-lived code for `use_code` on another device."""
        return self._call("POST", "/me/code", DeviceCode)

    def use_code(self, code: str) -> Session:
        """Become the code's player. If this client is a guest, the guest is merged into them."""
        return self._begin_session("/sessions/code", Code(code))

    def hand_off(self, jwt: str) -> Session:
        """Become the reader whom a publisher's token names. A guest is merged into them."""
        return self._begin_session("/sessions/handoff", Handoff(jwt))

    def _begin_session(self, path: str, proof: wire.Body) -> Session:
        session = self._call("POST", path, Session, body=proof, repeatable=False)
        self._transport.token = session.token
        return session

    def sign_out(self) -> None:
        """End this token. A guest with no other has no way back."""
        self._call("DELETE", "/me/session", NoneType, repeatable=False)
        self._transport.token = None

    def change_password(self, password: str, new_password: str) -> None:
        """Every other token of the account ends, and so does its recovery code."""
        body = PasswordChange(password, new_password)
        self._call("PUT", "/me/password", NoneType, body=body, repeatable=False)

    def export_data(self) -> dict[str, Any]:
        """All of this player's data."""
        return self._call("GET", "/me/export", dict[str, Any])

    def delete_me(self, password: str | None = None) -> None:
        """This cannot be undone. An account must give its password."""
        self._call("POST", "/me/deletion", NoneType, body=Deletion(password), repeatable=False)
        self._transport.token = None

    def daily(self, date: Date = "today") -> Daily:
        """Once you have a token, each puzzle has your `status`. It starts no clock."""
        return self._call("GET", f"/dailies/{segment(date)}", Daily)

    def play(self, puzzle_id: int) -> Play:
        """Start a puzzle, or resume it."""
        return self._call("POST", f"/puzzles/{puzzle_id}/play", Play)

    def pause(self, play_id: int, *, for_help: bool = False) -> Clock:
        """Stop a refereed play's clock, until `play` or `move` resumes it."""
        return self._call("POST", f"/plays/{play_id}/pause", Clock, body=Pause(for_help))

    def move(self, play_id: int, index: int, move: Mapping[str, Any]) -> MoveResult:
        """Make a move in a refereed game. `index` counts the moves accepted so far."""
        body = Move(index, dict(move))
        return self._call("POST", f"/plays/{play_id}/moves", MoveResult, body=body)

    def look_css(self, puzzle_id: int) -> str:
        """A puzzle's look as one stylesheet. Its `url()`s name files for `look_asset`."""
        return self._call("GET", f"/puzzles/{puzzle_id}/look.css", bytes).decode()

    def look_asset(self, puzzle_id: int, path: str) -> bytes:
        """A picture or font that the puzzle's look uses, such as `assets/sky.png`."""
        name = quote(path.removeprefix("assets/"))
        return self._call("GET", f"/puzzles/{puzzle_id}/assets/{name}", bytes)

    def results(self, play_id: int) -> Results:
        """All that the finish screen shows of a complete play, with the text to `share`."""
        return self._call("GET", f"/plays/{play_id}/results", Results)

    def review(self, play_id: int) -> dict[str, Any]:
        """A look back over a finished play, in a game that has one."""
        return self._call("GET", f"/plays/{play_id}/review", dict[str, Any])

    def practice(
        self,
        game: str,
        *,
        options: Mapping[str, str] | None = None,
        variant: str | None = None,
        personal: bool = False,
    ) -> DailyPuzzle:
        """A new, unranked puzzle to `play`. With `personal`, it accepts `my_words` too."""
        path, body = (
            f"/games/{segment(game)}/practice",
            Practice(dict(options or {}), variant, personal),
        )
        return self._call("POST", path, DailyPuzzle, body=body, repeatable=False)

    def start_match(
        self,
        game: str,
        *,
        options: Mapping[str, str] | None = None,
        variant: str | None = None,
        personal: bool = False,
    ) -> Invitation:
        """Give its `invitation` to the other player, and `play` its `id`."""
        path = f"/games/{segment(game)}/matches"
        body = Practice(dict(options or {}), variant, personal)
        return self._call("POST", path, Invitation, body=body, repeatable=False)

    def match_invitation(self, invitation: str) -> MatchInvitation:
        """Who invites you, and to which game. Reading it takes no seat."""
        return self._call("GET", f"/invitations/matches/{segment(invitation)}", MatchInvitation)

    def join_match(self, invitation: str) -> DailyPuzzle:
        """Take a match's second seat."""
        return self._call("PUT", f"/me/matches/{segment(invitation)}", DailyPuzzle)

    def resign(self, play_id: int) -> Play:
        """Give up a match, or cancel it if nobody has joined."""
        return self._call("POST", f"/plays/{play_id}/resign", Play)

    def rematch(self, play_id: int) -> DailyPuzzle:
        """Offer a rematch, or accept the other player's offer. Then `play` its `id`."""
        return self._call("POST", f"/plays/{play_id}/rematch", DailyPuzzle)

    def matches(self) -> list[ListedMatch]:
        return self._call("GET", "/me/matches", Matches).matches

    def start_team(self, puzzle_id: int, *, unranked: bool = False) -> Invitation:
        """Give its `invitation` to up to three friends, and `play` its `id`.

        For a daily that you have not finished, `unranked` agrees to give up your ranked play.
        """
        return self._call("POST", f"/puzzles/{puzzle_id}/teams", Invitation, body=Joining(unranked))

    def team_invitation(self, invitation: str) -> TeamInvitation:
        """Who invites you, to which puzzle, and what joining would cost. It takes no seat."""
        return self._call("GET", f"/invitations/teams/{segment(invitation)}", TeamInvitation)

    def join_team(self, invitation: str, *, unranked: bool = False) -> DailyPuzzle:
        """Take a seat, and then `play` its `id`. `unranked` is as in `start_team`."""
        path = f"/me/teams/{segment(invitation)}"
        return self._call("PUT", path, DailyPuzzle, body=Joining(unranked))

    def team_news(self, play_id: int, *, after: str | None = None) -> TeamNews:
        """Given an earlier `version`, wait a few seconds for a move, a member or a cursor."""
        return self._call("GET", f"/plays/{play_id}/team", TeamNews, query={"after": after})

    def show_cursor(self, play_id: int, cursor: Any) -> None:
        """Show your team where you are."""
        self._call("PUT", f"/plays/{play_id}/cursor", NoneType, body=Cursor(cursor))

    def leave_team(self, play_id: int) -> None:
        self._call("POST", f"/plays/{play_id}/leave", NoneType)

    def teams(self) -> list[ListedTeam]:
        return self._call("GET", "/me/teams", Teams).teams

    def get_play(self, play_id: int, *, moves: int | None = None) -> Play:
        """A play as it stands. Given `moves`, wait a few seconds for it to have more than that."""
        return self._call("GET", f"/plays/{play_id}", Play, query={"moves": moves})

    def ask(self, game: str, tool: str, request: Mapping[str, Any]) -> dict[str, Any]:
        """Use one of a game's tools, such as Wardle's `assistant`."""
        path = f"/games/{segment(game)}/tools/{segment(tool)}"
        return self._call("POST", path, dict[str, Any], body=dict(request))

    def complete(
        self,
        play_id: int,
        deeds: Iterable[Deed | Mapping[str, Any]],
        *,
        solved: bool = True,
        show_leaderboards: Iterable[str] = (),
    ) -> Completion:
        """Report a play. A deed is a `Deed`, or a dict in the API's own spelling."""
        body = {
            "deeds": [deed if isinstance(deed, Deed) else dict(deed) for deed in deeds],
            "solved": solved,
            "showLeaderboards": list(show_leaderboards),
        }
        return self._call("POST", f"/plays/{play_id}/complete", Completion, body=body)

    def checkpoint(
        self, play_id: int, deeds: Iterable[Deed | Mapping[str, Any]] = ()
    ) -> CheckpointResult:
        """Deeds so far: for tutorials, or once the play is complete for `postCompletion` boards."""
        body = {"deeds": list(deeds)}
        return self._call("POST", f"/plays/{play_id}/checkpoints", CheckpointResult, body=body)

    def save_state(self, play_id: int, saved: SavedState) -> None:
        """For a reported game. `play` gives it back."""
        self._call("PUT", f"/plays/{play_id}/state", NoneType, body=saved)

    def save_settings(self, game: str, settings: Mapping[str, Any]) -> None:
        body = GameSettings(dict(settings))
        self._call("PUT", f"/me/settings/{segment(game)}", NoneType, body=body)

    def dismiss_checklist(self, game: str, stable_id: str) -> None:
        self._call("DELETE", f"/me/checklists/{segment(game)}/{segment(stable_id)}", NoneType)

    def leaderboards(self, game: str | None = None) -> list[ListedBoard]:
        """One game's boards, or all of the site's."""
        return self._call("GET", "/leaderboards", Leaderboards, query={"game": game}).leaderboards

    def leaderboard(
        self,
        stable_id: str,
        date: Date | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        around_me: bool = False,
        among_following: bool = False,
        club: int | None = None,
    ) -> Leaderboard:
        query = {
            "date": date,
            "limit": limit,
            "cursor": cursor,
            "around": "me" if around_me else None,
            "among": "following" if among_following else None,
            "club": club,
        }
        path = f"/leaderboards/{segment(stable_id)}"
        return self._call("GET", path, Leaderboard, query=query)

    def puzzle_stats(self, puzzle_id: int) -> PuzzleStats:
        return self._call("GET", f"/puzzles/{puzzle_id}/stats", PuzzleStats)

    def my_stats(self, game: str, *, variant: str | None = None) -> PlayerStats:
        """Name a `variant` only if it has `uniqueStats`."""
        path = f"/me/stats/{segment(game)}"
        return self._call("GET", path, PlayerStats, query={"variant": variant})
