"""What an admin is asked before a player's standing changes."""

from puzzlery._base.confirmation import Preview
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError
from puzzlery._base.wire.players import Role
from puzzlery._catalog.players.player import Player
from puzzlery._features.studio.people import store
from puzzlery._features.studio.people.store import Person
from puzzlery._results.suspects.store import status_of

_POWERS = {
    "designer": "change rules and puzzles, and deploy them to players",
    "analyst": "query and export every player's plays",
    "admin": "do all that designers and analysts do, and manage people",
}


def of_role(person: Person, role: Role, *, held: bool, is_own: bool) -> Preview:
    if held:
        question = f"Give {_named(person)} the {role} role?"
        return Preview(question, "Grant it", [f"It lets them {_POWERS[role]}."])
    question = f"Take the {role} role from {_named(person)}?"
    warnings = ["This is you. Only another admin can give it back."] * (is_own and role == "admin")
    return Preview(question, "Revoke it", [f"It let them {_POWERS[role]}."], warnings)


def of_hiding(person: Player, *, hidden: bool) -> Preview:
    if hidden:
        effect = "They leave every board at once. They lose nothing if you restore them."
        return Preview(f"Hide {_named(person)}?", "Hide them", [effect])
    effect = "They return to every board at once, with all that they scored."
    return Preview(f"Restore {_named(person)}?", "Restore them", [effect])


def of_renaming(person: Person, name: str) -> Preview:
    effect = "Other players see the new name at once. It is not checked against the blocklist."
    return Preview(f"Rename {_named(person)} to {name}?", "Rename them", [effect])


async def of_voiding(connection: Connection, play_id: int) -> Preview:
    play = await store.played(connection, play_id)
    if play.voided:
        raise ConflictError(f"Play {play_id} is voided already.", field="id")
    person = await store.person(connection, play.player_id)
    is_cleared = await status_of(connection, play_id) == "cleared"
    warnings = ["An admin has looked at this play and cleared it."] * is_cleared
    effects = [
        "It leaves boards, streaks, stats and news, and its badges are taken back.",
        "They cannot play that puzzle again.",
    ]
    question = f"Void the {play.game} play of {play.date} by {_named(person)} for good?"
    return Preview(question, "Void it", effects, warnings, state=play_id)


def _named(person: Person | Player) -> str:
    return f"{person.name} (player {person.id})"
