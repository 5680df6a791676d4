"""Everything that one server process holds."""

import asyncio
import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from puzzlery._base.calendar import Clock, system_clock
from puzzlery._base.db.pool import Database, open_database
from puzzlery._base.long_polls import LongPolls
from puzzlery._base.settings import Settings
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.site.store import site_secret
from puzzlery._catalog.site.zones import follow_stored_zones
from puzzlery._play.commit.committer import Committer
from puzzlery._results.badges.rarity import Rarity


class Site(Catalog):
    """Adds what only routes, commands and jobs need. Lower floors take the `Catalog`."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        analysts_database: Database,
        clock: Clock,
        secret: bytes,
    ) -> None:
        super().__init__(settings, database, clock, secret)
        self.settings = settings
        # Tells this site from others. It gives nothing of the secret away.
        self.public_id = hmac.digest(secret, b"public id", "sha256")[:4].hex()
        self.analysts_database = analysts_database
        self.rarity = Rarity(clock)
        self.committer = Committer(database, self.revisions, self.calendar)
        self.stopping = asyncio.Event()
        self.long_polls = LongPolls(self.stopping)
        self.backtesting = asyncio.Lock()
        self.drawing = asyncio.Lock()


@asynccontextmanager
async def open_site(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Site]:
    async with (
        open_database(settings.database_url) as database,
        open_database(settings.replica_url or settings.database_url, for_analysts=True) as analysts,
    ):
        async with database.connection() as connection:
            site = Site(settings, database, analysts, clock, await site_secret(connection))
            await follow_stored_zones(connection, site.calendar)
        try:
            yield site
        finally:
            await site.stop()
