"""A typed client for a Puzzlery site's API.

>>> with Client("http://127.0.0.1:8000") as site:
...     site.join("Ada")
...     play = site.play(site.daily().puzzles[0].id)
...     site.complete(play.id, [Deed("points", 90), Deed("time", 41.5)])
"""

from puzzlery._base.wire.accounts import (
    CreatedAccount,
    DeviceCode,
    Merge,
    MergedPuzzle,
    RecoveredSession,
    Session,
)
from puzzlery._base.wire.backfill import Backfill
from puzzlery._base.wire.backtest import (
    Backtest,
    BacktestedBoard,
    BacktestedRule,
    BacktestedStat,
    Bar,
    BoardOutcome,
    EditedField,
    ExamplePlay,
    GoneDeed,
    RankMove,
    RankMoves,
    RuleOutcome,
    SkipReason,
    StatOutcome,
)
from puzzlery._base.wire.badges import Badges, ShownBadge
from puzzlery._base.wire.cards import ArchiveDay, ArchiveMonth, ListedPlay, Plays, PuzzleCard
from puzzlery._base.wire.cases import CaseFailure, CaseReport, CaseResult
from puzzlery._base.wire.checklists import Checklist, ChecklistStep, CheckpointResult
from puzzlery._base.wire.clubs import (
    Club,
    ClubBoard,
    ClubBoardRules,
    ClubDay,
    ClubInvitation,
    ClubStandings,
    ListedClub,
    SavedClubBoard,
    StillToPlay,
)
from puzzlery._base.wire.completions import (
    Badge,
    BoardResult,
    Completion,
    Deed,
    PersonalBest,
    Row,
    SidebarRow,
)
from puzzlery._base.wire.deploying import Deployed
from puzzlery._base.wire.difficulty import CutOff, Difficulty, Estimate, PuzzleRating, Tier
from puzzlery._base.wire.editing import Saved, StagedFile, Staging
from puzzlery._base.wire.events import EventBoard, EventGoal, RunningEvent, SiteTotal
from puzzlery._base.wire.export import Format
from puzzlery._base.wire.games import (
    Choice,
    GameDetails,
    GameOption,
    GameSchemas,
    GameTool,
    ListedGame,
    PracticeOffer,
)
from puzzlery._base.wire.hosted_games import AddedGame, ConfigChoice
from puzzlery._base.wire.leaderboards import Entry, Leaderboard, ListedBoard
from puzzlery._base.wire.name_reports import NameKind, ReportedName
from puzzlery._base.wire.news import Feed, NewsItem, NewsPuzzle, SiteItem
from puzzlery._base.wire.operations import GameFault, GameHealth
from puzzlery._base.wire.people import VoidedPlay
from puzzlery._base.wire.players import Guest, Me, PlayerName, Role
from puzzlery._base.wire.plays import (
    Clock,
    Invitation,
    ListedMatch,
    Match,
    MatchInvitation,
    MoveResult,
    Play,
    PlayLook,
    Rematch,
    SavedState,
)
from puzzlery._base.wire.problems import Problem
from puzzlery._base.wire.puzzles import (
    CalendarPuzzle,
    Daily,
    DailyPuzzle,
    ListedPuzzle,
    ScheduledPuzzle,
)
from puzzlery._base.wire.query import Comparison, Query, QueryResult, SavedQuery, WipedDeed
from puzzlery._base.wire.results import Histogram, Placing, Results
from puzzlery._base.wire.scheduling import MovedPuzzle, VoidedPuzzle
from puzzlery._base.wire.social import (
    FriendDay,
    FriendResult,
    FriendResults,
    FriendScore,
    GameRecord,
    Person,
    Profile,
)
from puzzlery._base.wire.stats import (
    Best,
    OwnRecord,
    PlayerStats,
    PuzzleStats,
    SkipCount,
    StatDisplay,
)
from puzzlery._base.wire.suspects import (
    InspectedPlay,
    PlayFlag,
    PlayOwner,
    SuspectPlay,
    SuspectPlays,
    TimedMove,
)
from puzzlery._base.wire.teams import ListedTeam, Team, TeamInvitation, TeamMember, TeamNews
from puzzlery._base.wire.webhooks import Deliveries, Delivery, DeliveryStatus, Webhook
from puzzlery._base.wire.words import (
    Decision,
    ImportedDecisions,
    PersonalWord,
    ReviewedWord,
    ReviewedWords,
)
from puzzlery.client._client import Client
from puzzlery.client._transport import ApiError

__all__ = [
    "AddedGame",
    "ApiError",
    "ArchiveDay",
    "ArchiveMonth",
    "Backfill",
    "Backtest",
    "BacktestedBoard",
    "BacktestedRule",
    "BacktestedStat",
    "Badge",
    "Badges",
    "Bar",
    "Best",
    "BoardOutcome",
    "BoardResult",
    "CalendarPuzzle",
    "CaseFailure",
    "CaseReport",
    "CaseResult",
    "Checklist",
    "ChecklistStep",
    "CheckpointResult",
    "Choice",
    "Client",
    "Clock",
    "Club",
    "ClubBoard",
    "ClubBoardRules",
    "ClubDay",
    "ClubInvitation",
    "ClubStandings",
    "Comparison",
    "Completion",
    "ConfigChoice",
    "CreatedAccount",
    "CutOff",
    "Daily",
    "DailyPuzzle",
    "Decision",
    "Deed",
    "Deliveries",
    "Delivery",
    "DeliveryStatus",
    "Deployed",
    "DeviceCode",
    "Difficulty",
    "EditedField",
    "Entry",
    "Estimate",
    "EventBoard",
    "EventGoal",
    "ExamplePlay",
    "Feed",
    "Format",
    "FriendDay",
    "FriendResult",
    "FriendResults",
    "FriendScore",
    "GameDetails",
    "GameFault",
    "GameHealth",
    "GameOption",
    "GameRecord",
    "GameSchemas",
    "GameTool",
    "GoneDeed",
    "Guest",
    "Histogram",
    "ImportedDecisions",
    "InspectedPlay",
    "Invitation",
    "Leaderboard",
    "ListedBoard",
    "ListedClub",
    "ListedGame",
    "ListedMatch",
    "ListedPlay",
    "ListedPuzzle",
    "ListedTeam",
    "Match",
    "MatchInvitation",
    "Me",
    "Merge",
    "MergedPuzzle",
    "MoveResult",
    "MovedPuzzle",
    "NameKind",
    "NewsItem",
    "NewsPuzzle",
    "OwnRecord",
    "Person",
    "PersonalBest",
    "PersonalWord",
    "Placing",
    "Play",
    "PlayFlag",
    "PlayLook",
    "PlayOwner",
    "PlayerName",
    "PlayerStats",
    "Plays",
    "PracticeOffer",
    "Problem",
    "Profile",
    "PuzzleCard",
    "PuzzleRating",
    "PuzzleStats",
    "Query",
    "QueryResult",
    "RankMove",
    "RankMoves",
    "RecoveredSession",
    "Rematch",
    "ReportedName",
    "Results",
    "ReviewedWord",
    "ReviewedWords",
    "Role",
    "Row",
    "RuleOutcome",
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
    "SkipReason",
    "StagedFile",
    "Staging",
    "StatDisplay",
    "StatOutcome",
    "StillToPlay",
    "SuspectPlay",
    "SuspectPlays",
    "Team",
    "TeamInvitation",
    "TeamMember",
    "TeamNews",
    "Tier",
    "TimedMove",
    "VoidedPlay",
    "VoidedPuzzle",
    "Webhook",
    "WipedDeed",
]
