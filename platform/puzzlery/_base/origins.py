"""The other sites that may embed games and call the API from a browser."""

import re

from puzzlery._base.errors import InvalidError
from puzzlery._base.public_url import parse_public_url

# They all go into one header of each page that can be framed, and proxies limit its size.
MAX_ORIGINS_CHARACTERS = 2_000


def parse_origins(text: str) -> tuple[str, ...]:
    """Each as a browser writes it in the Origin header."""
    if len(text) > MAX_ORIGINS_CHARACTERS:
        raise InvalidError(f"it may have at most {MAX_ORIGINS_CHARACTERS:,} characters.")
    return tuple(dict.fromkeys(map(_origin, re.findall(r"[^,\s]+", text))))


def _origin(text: str) -> str:
    refusal = InvalidError(
        f"{text!r} is not an origin. Write each in full, like https://www.example.com, "
        "with no path and no *."
    )
    try:
        parsed = parse_public_url(text)
    except InvalidError:
        raise refusal from None
    if parsed.path:
        raise refusal
    return parsed.origin
