"""Finding the four-digit key of a scrambled .puz solution."""

import numpy as np

# Of A to Z in English, in parts per thousand.
_FREQUENCIES = (
    *(82, 15, 28, 43, 127, 22, 20, 61, 70, 2, 8, 40, 24),
    *(67, 75, 19, 1, 60, 63, 91, 28, 10, 24, 2, 20, 1),
)
_SAMPLED_LETTERS = 120


def keys_by_likelihood(letters: str) -> list[int]:
    """`letters` are the scrambled A to Z, column by column. The most word-like reading is first.

    Trying the keys in numerical order takes seconds. Worse, the file's checksum has only 16 bits,
    so in up to one file in seven a wrong key passes it too.
    """
    size = len(letters)
    scrambled = np.frombuffer(letters.encode(), np.uint8).astype(np.int32) - ord("A")
    digits = (np.arange(10_000)[:, None] // [1000, 100, 10, 1] % 10).astype(np.int32)
    # Each of the four rounds shifts every letter, cuts the text and shuffles it like a deck of
    # cards. This follows some letters through the rounds, for all keys at once.
    places = np.tile(np.arange(min(size, _SAMPLED_LETTERS), dtype=np.int32), (len(digits), 1))
    shifts = np.zeros_like(places)
    for cut in digits.T:
        shifts += np.take_along_axis(digits, places % 4, axis=1)
        places = (places - cut[:, None]) % size
        places = np.where(places < size // 2, 2 * places + 1, 2 * (places - size // 2))
    scores = np.log(_FREQUENCIES)[(scrambled[places] - shifts) % 26].sum(axis=1)
    return [int(key) for key in np.argsort(-scores, kind="stable")]
