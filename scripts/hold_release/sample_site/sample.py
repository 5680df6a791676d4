"""The sample site while it is being filled: its players, and the ids of what they have made."""

from typing import Any

from hold_release.release import ADMIN_TOKEN, Site
from puzzlery.client import Client

Json = dict[str, Any]

PASSWORD = "a held password"


class Sample:
    """Ada, Bo and Di have accounts. Cy is a guest, and so is Ed, who cheats. Gil is an admin."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.admin = Client(site.url, ADMIN_TOKEN)
        self.date = self.admin.daily().date
        self.puzzles: dict[str, int] = {}
        self.clients: dict[str, Client] = {}
        self.players: dict[str, Json] = {}
        self.finished: list[tuple[str, int]] = []
        self.club_id = 0
        self.backfill_id = 0
        for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Gil"):
            self.clients[name] = client = Client(site.url)
            self.players[name] = {"id": client.join(name).id, "token": client.token}
        for name in ("Ada", "Bo", "Di"):
            account = self.clients[name].create_account(name.lower(), PASSWORD)
            self.players[name] |= {
                "handle": name.lower(),
                "password": PASSWORD,
                "recoveryCode": account.recovery_code,
            }
        self.admin.set_roles(self.players["Ada"]["id"], ["player", "designer", "analyst"])
        self.admin.set_roles(self.players["Gil"]["id"], ["player", "admin"])
