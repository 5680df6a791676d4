"""What a handle, a password and a device code may be, and the hashing of passwords."""

import asyncio
import secrets
import threading
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import argon2

from puzzlery._base.errors import InvalidError, UnavailableError
from puzzlery._catalog.players.player import refuse_piled_marks

T = TypeVar("T")

HANDLE_CHARACTERS = range(2, 31)
PASSWORD_CHARACTERS = range(8, 257)
# No 0, 1, I, L or O, which are misread.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

_hasher = argon2.PasswordHasher()
# Each hash takes 64 MiB, so few run at once and the line for them is short.
_MAX_WAITING = 64
_threads = ThreadPoolExecutor(2, thread_name_prefix="argon2")
_places_in_line = threading.BoundedSemaphore(_MAX_WAITING)


def fold(handle: str) -> str:
    """Handles that differ only in case or in how Unicode spells them are one handle."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", handle).casefold()).strip()


def clean_handle(typed: str) -> str:
    handle = unicodedata.normalize("NFKC", typed).strip()
    _check_length(handle, HANDLE_CHARACTERS, "handle")
    if not (handle[0].isalnum() and all(map(_fits_a_handle, handle))):
        raise InvalidError(
            "handle: start with a letter or digit, and use only those, dots, hyphens and "
            "underscores.",
            field="handle",
        )
    refuse_piled_marks(handle, "handle")
    return handle


def _fits_a_handle(character: str) -> bool:
    # Many scripts write their vowels as marks.
    is_allowed = character in "._-" or unicodedata.category(character)[0] in "LMN"
    name = unicodedata.name(character, "")
    is_invisible = any(word in name for word in ("FILLER", "VARIATION SELECTOR", "JOINER"))
    return is_allowed and not is_invisible


def _check_length(text: str, allowed: range, field: str) -> None:
    if len(text) not in allowed:
        raise InvalidError(
            f"{field}: use {allowed[0]} to {allowed[-1]} characters. This has {len(text)}.",
            field=field,
        )


def readable_secret(groups: int) -> str:
    """Such as 7KQM-X3PD. Each group is nearly 20 bits."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(groups))


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


async def hash_password(password: str, field: str = "password") -> str:
    _check_length(password, PASSWORD_CHARACTERS, field)
    return await _in_turn(lambda: _hasher.hash(_normal(password)))


async def is_password(password: str, stored_hash: str | None) -> bool:
    """Takes as long with no hash, so that the wait does not tell which handles exist."""

    def check() -> bool:
        if stored_hash is None:
            _hasher.hash(_normal(password))
            return False
        try:
            return _hasher.verify(stored_hash, _normal(password))
        except argon2.exceptions.VerifyMismatchError:
            return False

    return await _in_turn(check)


def _normal(password: str) -> str:
    # Keyboards differ in how they spell an accent.
    return unicodedata.normalize("NFKC", password)


async def _in_turn(work: Callable[[], T]) -> T:
    if not _places_in_line.acquire(blocking=False):
        raise UnavailableError("Too many passwords are being checked. Try again shortly.")
    try:
        return await asyncio.wrap_future(_threads.submit(work))
    finally:
        _places_in_line.release()
