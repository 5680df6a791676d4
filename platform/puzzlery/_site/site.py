import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from puzzlery._badges.rarity import Rarity
from puzzlery._completion.committer import Committer
from puzzlery._content.store import Revisions
from puzzlery._dailies.calendar import Calendar, Clock, system_clock
from puzzlery._dailies.filler import Filler
from puzzlery._dailies.store import site_secret
from puzzlery._db.gathering import Gatherer
from puzzlery._db.pool import Database, open_database
from puzzlery._dictionaries.lists import Dictionaries
from puzzlery._dictionaries.reporter import Reporter
from puzzlery._hosted.serving import BuildFiles
from puzzlery._operations.long_polls import LongPolls
from puzzlery._players.rate_limits import RateLimits
from puzzlery._referee.referee import Referee
from puzzlery._referee.workers import Workers
from puzzlery._settings import Settings


class Site:
    """What one process holds. It keeps caches and queues; the database keeps the truth."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        analysts_database: Database,
        clock: Clock,
        secret: bytes,
    ) -> None:
        self.settings = settings
        self.database = database
        self.analysts_database = analysts_database
        self.calendar = Calendar(settings.timezone, clock)
        self.revisions = Revisions()
        self.rarity = Rarity(clock)
        self.committer = Committer(database, self.revisions, self.calendar)
        self.gather = Gatherer(self)
        self.workers = Workers()
        self.build_files = BuildFiles(database)
        self.stopping = asyncio.Event()
        self.long_polls = LongPolls(self.stopping)
        self.backtesting = asyncio.Lock()
        self.dictionaries = Dictionaries(database)
        self.referee = Referee(database, self.workers, self.dictionaries, secret)
        self.filler = Filler(database, self.revisions, self.calendar, self.workers, self.referee)
        self.rate_limits = RateLimits(database, clock, enabled=settings.rate_limits)
        self.reporter = Reporter(database, self.rate_limits)


@asynccontextmanager
async def open_site(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Site]:
    async with (
        open_database(settings.database_url) as database,
        open_database(settings.replica_url or settings.database_url, for_analysts=True) as analysts,
    ):
        async with database.connection() as connection:
            site = Site(settings, database, analysts, clock, await site_secret(connection))
        try:
            yield site
        finally:
            await site.gather.stop()
            await site.filler.stop()
            site.workers.stop()
