"""What others may see of a player. Bests are left out, since one may quote a puzzle's word."""

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.social import GameRecord, Profile
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.site import Site
from puzzlery._features.social import store
from puzzlery._results.stats.profile import player_stats
from puzzlery._results.stats.store import records_of
from puzzlery._rules.content.offerings import offerings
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
    )


async def _games(connection: Connection, site: Site, player_id: int) -> list[GameRecord]:
    content = await public_content(connection, site.revisions, site.calendar.today())
    offered = {RecordKey.of(rules) for game in content.games for rules in offerings(content, game)}
    games = []
    for key in sorted(offered.intersection((await records_of(connection, [player_id]))[player_id])):
        stats = await player_stats(connection, content, player_id, key, site.calendar.today())
        if stats.played:
            games.append(
                GameRecord(
                    game=key.game,
                    variant=key.variant or None,
                    played=stats.played,
                    streak=stats.streak,
                    best_streak=stats.best_streak,
                    displays=stats.displays,
                )
            )
    return games
