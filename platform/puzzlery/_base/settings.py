"""What a host can set. The command line fills this in from flags and environment variables."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from puzzlery._base.public_url import PublicURL


class Developing(NamedTuple):
    """The folders that `puzzlery dev` follows."""

    game: Path
    puzzles: tuple[Path, ...]
    build: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    database_url: str = field(repr=False)
    replica_url: str | None = field(default=None, repr=False)
    public_url: PublicURL | None = None
    # The other sites that may frame games and call the API.
    origins: tuple[str, ...] = ()
    # None when the database is not the data folder's own.
    data: Path | None = None
    git_remote: str | None = field(default=None, repr=False)
    # A demo, whose pages say so.
    simulated: bool = False
    developing: Developing | None = None
    content: Path | None = None
    # The zone that was asked for, if any. The site's own zone is in its database.
    timezone: str | None = None
    admin_token: str | None = field(default=None, repr=False)
    rate_limits: bool = True
    keep_transient_days: int = 0
    # How long an unused guest or practice game is kept. With 0, they are never removed.
    clean_up_days: int = 90
    # How many past days a new site generates. Only `serve` asks for any.
    archive_days: int = 0
    # None is text on a terminal, and JSON anywhere else.
    log_format: Literal["json", "text"] | None = None
    log_requests: bool = False
    rank: Literal["everyone", "accounts"] = "everyone"
    handoff_secret: str | None = field(default=None, repr=False)
    entitlement_days: int = 7
    # The publisher's page that signs a reader in, and then hands them off.
    login_url: str | None = None
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = field(default=None, repr=False)
    oidc_scopes: str = "openid profile"
    oidc_entitlements_claim: str = "entitlements"
    passwords: bool = True

    @property
    def has_outside_login(self) -> bool:
        """Whether a page can send a reader to the publisher to sign in."""
        return bool(self.oidc_issuer or self.login_url)
