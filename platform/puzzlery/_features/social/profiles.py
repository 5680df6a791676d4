"""What others may see of a player. Bests are left out, since one may quote a puzzle's word."""

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.social import GameRecord, Profile
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.site import Site
from puzzlery._features.social import store
from puzzlery._results.badges.showing import earned_badges
from puzzlery._results.stats.profile import played_records
from puzzlery._rules.fold.records import RecordKey


async def read_profile(
    connection: Connection, site: Site, viewer_id: int | None, player_id: int
) -> Profile:
    """Players see their own as a stranger would. To one whom they blocked, it looks private."""
    standing = await store.standing(connection, viewer_id, player_id)
    if not standing or player_id == AUTOMATION.id or (standing.hidden and viewer_id != player_id):
        raise NotFoundError(f"There is no player {player_id}.", field="id")
    person = standing.person
    private = standing.private or standing.blocks_viewer or standing.blocked
    return Profile(
        id=person.id,
        name=person.name,
        following=person.following,
        follows_you=person.follows_you,
        blocked=standing.blocked,
        private=private,
        games=[] if private else await _games(connection, site, player_id),
        badges=[]
        if private
        else await earned_badges(connection, site, site.rarity, player_id, viewer_id),
    )


async def _games(connection: Connection, site: Site, player_id: int) -> list[GameRecord]:
    today = site.calendar.today()
    content = await public_content(connection, site.revisions, today)
    records = await played_records(connection, content, player_id, today)
    return [
        GameRecord(
            game=rules.game,
            variant=RecordKey.of(rules).variant or None,
            played=stats.played,
            streak=stats.streak,
            best_streak=stats.best_streak,
            displays=stats.displays,
            display_name=rules.display_name,
            emoji=rules.emoji,
        )
        for rules, stats in sorted(records, key=lambda record: RecordKey.of(record[0]))
    ]
