"""The messages about a player that are waiting to be sent, or were sent lately."""

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import write
from puzzlery._base.player_data import PlayerData, queries, statements
from puzzlery._catalog.players.store import outside_keys_of
from puzzlery._catalog.webhooks.messages import player_merged
from puzzlery._catalog.webhooks.outbox import delivery_writes
from puzzlery._catalog.webhooks.store import ANY_WEBHOOK


async def _merge(connection: Connection, guest_id: int, player_id: int) -> None:
    """A body never changes, so a message of its own tells receivers who the guest has become."""
    await connection.execute(
        "update webhook_deliveries set player_id = $2 where player_id = $1", guest_id, player_id
    )
    if await ANY_WEBHOOK.on(connection):
        keys = await outside_keys_of(connection, [player_id])
        now = await connection.fetchval("select now()")
        message = player_merged(now, guest_id, player_id, keys[player_id])
        await write(connection, delivery_writes([message]))


DATA = PlayerData(
    tables=("webhook_deliveries",),
    merge=_merge,
    erase=statements("delete from webhook_deliveries where player_id = $1"),
    export=queries(
        webhookMessages="""
            select body::json as body, status from webhook_deliveries
            where player_id = $1 order by id
        """
    ),
)
