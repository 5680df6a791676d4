"""The services that every floor above this one uses to reach content, puzzles and players."""

from puzzlery._base.calendar import DEFAULT_ZONE, Calendar, Clock
from puzzlery._base.db.batching import Batcher
from puzzlery._base.db.pool import Database
from puzzlery._base.settings import Settings
from puzzlery._base.workers import Workers
from puzzlery._catalog.dailies.filler import Filler
from puzzlery._catalog.dailies.opener import Opener
from puzzlery._catalog.dictionaries.lists import Dictionaries
from puzzlery._catalog.hosted.serving import BuildFiles
from puzzlery._catalog.players.rate_limits import RateLimits
from puzzlery._catalog.referee.faults import GameFaults
from puzzlery._catalog.referee.referee import Referee
from puzzlery._catalog.referee.word_reporter import Reporter
from puzzlery._catalog.revisions.store import Revisions


class Catalog:
    """It holds connections, threads and caches. Only the database holds the truth."""

    def __init__(self, settings: Settings, database: Database, clock: Clock, secret: bytes) -> None:
        self.database = database
        self.calendar = Calendar(settings.timezone or DEFAULT_ZONE, clock)
        self.revisions = Revisions()
        self.batched = Batcher(self)
        self.workers = Workers()
        self.build_files = BuildFiles(database)
        self.dictionaries = Dictionaries(database)
        self.referee = Referee(database, self.workers, self.dictionaries, self.revisions, secret)
        self.game_faults = GameFaults(database, clock)
        self.opener = Opener(self.referee, self.game_faults, clock)
        self.filler = Filler(
            database, self.revisions, self.calendar, self.referee, self.game_faults
        )
        self.rate_limits = RateLimits(database, clock, enabled=settings.rate_limits)
        self.reporter = Reporter(database, self.rate_limits)

    async def stop(self) -> None:
        await self.batched.stop()
        await self.filler.stop()
        await self.opener.stop()
        await self.game_faults.flush()
        self.referee.processes.stop()
        self.workers.stop()
