"""Words that are fair to hide."""

from ._caching import MB, cached
from ._protocol import BodyError
from ._settings import WordSettings
from ._words import WordList

# Spelling alone takes these for inflections, mostly of an obscure word such as BREE.
_LOOK_ALIKES = frozenset(
    {"alias", "bleed", "breed", "creed", "greed", "speed", "tweed", "feed", "heed", "need", "seed"}
    | {"weed", "lens", "news", "canvas", "series", "hatred", "sacred", "species"}
    | {"chaos", "genus", "kudos"}
)
# Stems that the list lacks, mostly because it starts at three letters.
_UNLISTED_STEMS = frozenset({"ad", "ax", "do", "go", "ox", "up", "oas", "pend"})


@cached(4 * MB)
def plain_words(words: WordList, length: int) -> tuple[str, ...]:
    """Common English words, in order, without plurals and other -S forms, or -ED forms."""
    return tuple(
        word
        for word in words.common(length)
        if word in _LOOK_ALIKES
        or not any(stem in words.unfiltered or stem in _UNLISTED_STEMS for stem in _stems(word))
    )


def candidates(words: WordList, length: int, settings: WordSettings) -> tuple[str, ...]:
    """What a generator may hide: the themed words, if there are any. Raises BodyError."""
    if not settings.theme:
        if found := plain_words(words, length):
            return found
        raise BodyError(f"No common word of {length} letters is left to be the answer.")
    if found := tuple(word for word in settings.theme if len(word) == length and word.isascii()):
        return found
    raise BodyError(f"None of the targets is {length} letters from A to Z.")


def _stems(word: str) -> list[str]:
    """What the word would be an inflection of."""
    if word.endswith(("es", "ed")):
        stems = [word[:-1], word[:-2]]
        if word.endswith(("ies", "ied")):
            stems.append(word[:-3] + "y")
        if word.endswith("ves"):
            stems += [word[:-3] + "f", word[:-3] + "fe"]
        if word[-3:-2] == word[-4:-3]:
            stems.append(word[:-3])
        return stems
    if word.endswith("s") and not word.endswith("ss"):
        return [word[:-1]]
    return []
