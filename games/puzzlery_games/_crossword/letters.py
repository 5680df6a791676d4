"""What may stand in a cell, and when it counts as the cell's answer."""

import unicodedata


def cell_text(text: str) -> str:
    """In capitals and composed, with no spaces or control characters."""
    shown = "".join(c for c in text if c.isprintable() and not c.isspace())
    return unicodedata.normalize("NFC", shown.upper())


def folded(text: str) -> str:
    """Without accents, since a player's keyboard may lack them. Й is a letter of its own."""
    if text.isascii():
        return text
    parts = (c if c == "Й" else unicodedata.normalize("NFD", c) for c in text)
    return "".join(c for c in "".join(parts) if not unicodedata.combining(c))


def readings(answer: str) -> list[str]:
    """`A/B` is read as A or as B. A slash with nothing on one side is only a slash."""
    parts = answer.split("/")
    return parts if all(parts) else [answer]


def accepted(answer: str) -> frozenset[str]:
    """What a player may enter, folded. A rebus's first letter will do, as in most solvers."""
    parts = readings(answer)
    both = ("/".join(parts), "/".join(parts[::-1]), "".join(parts), "".join(parts[::-1]))
    return frozenset(map(folded, (*parts, *both, *(part[0] for part in parts))))
