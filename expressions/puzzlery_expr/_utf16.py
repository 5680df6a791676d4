"""JavaScript measures and orders text in UTF-16 code units; Python does so in code points.

Our texts stay ordinary Python strings, in which only half a pair is ever a surrogate.
"""


def encode(text: str) -> bytes:
    """Big-endian, so that the bytes sort as the code units do."""
    return text.encode("utf-16-be", "surrogatepass")


def length(text: str) -> int:
    return len(text) if text.isascii() else len(encode(text)) // 2


def unit_at(text: str, index: int) -> str:
    if text.isascii():
        return text[index]
    return chr(int.from_bytes(encode(text)[2 * index : 2 * index + 2]))


def join_pairs(text: str) -> str:
    """Two halves that have come together become one character again."""
    return encode(text).decode("utf-16-be", "surrogatepass")


def well_formed(text: str) -> str:
    """Text that UTF-8 can encode: half a pair becomes the replacement character."""
    return text if text.isascii() else encode(text).decode("utf-16-be", "replace")
