"""Addresses that a request asks to be sent back to."""


def own_address(given: str) -> str | None:
    """The address if it is a path on this site, and otherwise None."""
    # Browsers read `//host` and `/\host` as another site, even with a tab or a line break inside.
    is_path = given[:1] == "/" and given[1:2] not in ("/", "\\")
    return given if is_path and given.isprintable() and given.isascii() else None
