"""A typed client for a Puzzlery site's API.

>>> with Client("http://127.0.0.1:8000") as site:
...     site.join("Ada")
...     play = site.play(site.daily().puzzles[0].id)
...     site.complete(play.id, [Deed("points", 90), Deed("time", 41.5)])
"""

from puzzlery._analytics.difficulty.wire import Difficulty
from puzzlery._analytics.query.wire import Query, QueryResult, SavedQuery
from puzzlery._studio.backfill.wire import Backfill
from puzzlery._studio.backtest.wire import Backtest
from puzzlery._studio.deploying.wire import Deployed
from puzzlery._studio.editing.wire import Saved, StagedFile, Staging
from puzzlery._wire import (
    Best,
    BoardResult,
    Completion,
    Daily,
    DailyPuzzle,
    Deed,
    DeviceCode,
    Entry,
    Guest,
    ImportedDecisions,
    Invitation,
    Leaderboard,
    ListedMatch,
    Match,
    Me,
    MoveResult,
    PersonalBest,
    PersonalWord,
    Play,
    PlayerName,
    PlayerStats,
    PuzzleStats,
    ReviewedWord,
    ReviewedWords,
    Row,
    ScheduledPuzzle,
    Session,
    SidebarRow,
    SkipCount,
    StatDisplay,
)
from puzzlery.client._client import Client
from puzzlery.client._transport import ApiError

__all__ = [
    "ApiError",
    "Backfill",
    "Backtest",
    "Best",
    "BoardResult",
    "Client",
    "Completion",
    "Daily",
    "DailyPuzzle",
    "Deed",
    "Deployed",
    "Difficulty",
    "DeviceCode",
    "Entry",
    "Guest",
    "ImportedDecisions",
    "Invitation",
    "Leaderboard",
    "ListedMatch",
    "Match",
    "Me",
    "MoveResult",
    "PersonalBest",
    "PersonalWord",
    "Play",
    "PlayerName",
    "PlayerStats",
    "PuzzleStats",
    "Query",
    "QueryResult",
    "ReviewedWord",
    "ReviewedWords",
    "Row",
    "Saved",
    "SavedQuery",
    "ScheduledPuzzle",
    "Session",
    "SidebarRow",
    "SkipCount",
    "StagedFile",
    "Staging",
    "StatDisplay",
]
