"""A typed client for a Puzzlery site's API.

>>> with Client("http://127.0.0.1:8000") as site:
...     site.join("Ada")
...     play = site.play(site.daily().puzzles[0].id)
...     site.complete(play.id, [Deed("points", 90), Deed("time", 41.5)])
"""

from puzzlery._analytics.difficulty.wire import Difficulty
from puzzlery._analytics.query.wire import Query, QueryResult, SavedQuery
from puzzlery._badges.wire import Badges, ShownBadge
from puzzlery._clubs.wire import (
    Club,
    ClubBoard,
    ClubBoardRules,
    ClubDay,
    ClubStandings,
    ListedClub,
    SavedClubBoard,
    StillToPlay,
)
from puzzlery._events.wire import EventBoard, EventGoal, RunningEvent, SiteTotal
from puzzlery._news.wire import Feed, NewsItem, NewsPuzzle, SiteItem
from puzzlery._social.reports.wire import ReportedName
from puzzlery._social.wire import GameRecord, Person, Profile
from puzzlery._studio.backfill.wire import Backfill
from puzzlery._studio.backtest.wire import Backtest
from puzzlery._studio.deploying.wire import Deployed
from puzzlery._studio.editing.wire import Saved, StagedFile, Staging
from puzzlery._studio.games.wire import AddedGame
from puzzlery._wire import (
    Badge,
    Best,
    BoardResult,
    Checklist,
    CheckpointResult,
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
    SavedState,
    ScheduledPuzzle,
    Session,
    SidebarRow,
    SkipCount,
    StatDisplay,
)
from puzzlery.client._client import Client
from puzzlery.client._transport import ApiError

__all__ = [
    "AddedGame",
    "ApiError",
    "Backfill",
    "Backtest",
    "Badge",
    "Badges",
    "Best",
    "BoardResult",
    "Checklist",
    "CheckpointResult",
    "Client",
    "Club",
    "ClubBoard",
    "ClubBoardRules",
    "ClubDay",
    "ClubStandings",
    "Completion",
    "Daily",
    "DailyPuzzle",
    "Deed",
    "Deployed",
    "DeviceCode",
    "Difficulty",
    "Entry",
    "EventBoard",
    "EventGoal",
    "Feed",
    "GameRecord",
    "Guest",
    "ImportedDecisions",
    "Invitation",
    "Leaderboard",
    "ListedClub",
    "ListedMatch",
    "Match",
    "Me",
    "MoveResult",
    "NewsItem",
    "NewsPuzzle",
    "Person",
    "PersonalBest",
    "PersonalWord",
    "Play",
    "PlayerName",
    "PlayerStats",
    "Profile",
    "PuzzleStats",
    "Query",
    "QueryResult",
    "ReportedName",
    "ReviewedWord",
    "ReviewedWords",
    "Row",
    "RunningEvent",
    "Saved",
    "SavedClubBoard",
    "SavedQuery",
    "SavedState",
    "ScheduledPuzzle",
    "Session",
    "ShownBadge",
    "SidebarRow",
    "SiteItem",
    "SiteTotal",
    "SkipCount",
    "StagedFile",
    "Staging",
    "StatDisplay",
    "StillToPlay",
]
