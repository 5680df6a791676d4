"""A result as PostgreSQL keeps it: a few bytes, which sort as the results do.

A number's bits are put in sorting order and written seven to a byte, whose last bit says that more
follow. Zeros at the end are left off, so a whole number below 65,536 takes at most four bytes.
The score comes first, then the subscore. `number_in`, in the migrations, reads them too.
"""

import struct
from functools import lru_cache

from puzzlery._rules.boards.results import NO_SUBSCORE, Result

# Before every result.
FIRST = b""
# These would begin an infinite number, so they sort after every subscore.
_NO_SUBSCORE = b"\xff\xff"
# After every result.
LAST = b"\xff\xff\xff"

_DOUBLE = struct.Struct("!d")
_ZERO = 2**63
# Ten bytes hold 70 bits.
_BITS, _SPARE_BITS = 70, 6


def key_of(result: Result) -> bytes:
    score, subscore = result
    return _written(score) + (_NO_SUBSCORE if subscore == NO_SUBSCORE else _written(subscore))


def just_after(key: bytes) -> bytes:
    """No result's own key, but before that of every worse one."""
    return key + b"\0"


@lru_cache(maxsize=16_384)
def result_of(key: bytes) -> Result:
    score, rest = _read(key)
    return Result(score, NO_SUBSCORE if rest == _NO_SUBSCORE else _read(rest)[0])


# Many players get the same scores.
@lru_cache(maxsize=16_384)
def _written(number: float) -> bytes:
    size = int.from_bytes(_DOUBLE.pack(abs(number)))
    bits = (_ZERO - size if number < 0 else _ZERO + size) << _SPARE_BITS
    written, left = bytearray(), _BITS
    while bits:
        left -= 7
        seven, bits = divmod(bits, 1 << left)
        written.append(seven << 1 | (bits > 0))
    return bytes(written)


def _read(key: bytes) -> tuple[float, bytes]:
    """The first number, and the bytes that follow it."""
    bits = length = 0
    for length, byte in enumerate(key, 1):
        bits |= byte >> 1 << (_BITS - 7 * length)
        if not byte & 1:
            break
    signed = (bits >> _SPARE_BITS) - _ZERO
    [size] = _DOUBLE.unpack(abs(signed).to_bytes(8))
    return -size if signed < 0 else size, key[length:]
