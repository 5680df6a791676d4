"""Whether a name holds an offensive word. Only whole words count, however they are disguised."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby

from puzzlery_games import word_list

# Model-labelled. The games' lists keep these from the computer, but they are people's names,
# ordinary words, or what people call themselves.
_INNOCENT = """
    abo areole areoles bondager bondagers booby booties booty bustier bustiers butt butts butty
    cawk cawker cawkers chinked chinking clitter clitters craped crapes craping crappies craps
    crapy cummer cummers cumming damn damned damning dick dicks dicky dink dinkier dinkiest dinks
    dinky dong dongs dyke dykes fanny feck fisty gay gays gimp gipsy gringo gypsy hebe heroines
    hooker hore hunkier hunkiest jew jews junkie junkies junky kanaka lesbian lesbians lez limey
    lust lusty lynch mammy massa mick micks micky mingy mishit mishits mishitting mong monger
    mongers mongol mongols nance nancy nancys nonce pastie prickers punkier punkies punkiest punky
    puss queer queers rectus reefer ritard scroggy sheeny shitake shitakes shittah shittahs shittim
    shittims shittimwood shittimwoods shylock sissy spicer spicers spick spunk teste toke tush
    virgin wang wankle wazoo wedgie weenie weiner weirdo weirdos willies willy
    лесбиянка москаль хернан хернандес хуей хуян минета
"""
_RUSSIAN_LETTER = re.compile("[а-я]")
_LATIN_LETTER = re.compile("[a-z]")
_WORD = re.compile(r"(?:[^\W_]|[@$]|(?<=\w)!(?=\w))+")
_HUMP = re.compile("(?<=[a-zа-я])(?=[A-ZА-Я])")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_AS_LATIN = [
    str.maketrans("0134578@$!аеіорсухкмтøłı", f"o{one}eastbasiaeiopcyxkmtoli") for one in "il"
]
_AS_RUSSIAN = str.maketrans("0346@aeopcyxkmthbu", "озчбааеорсухкмтнви")


def is_offensive(name: str) -> bool:
    innocent, english, russian = _lists()
    return any(
        reading not in innocent and (reading in english or russian.fullmatch(reading))
        for word in _words(_unadorned(name))
        for reading in _readings(word.casefold())
    )


@cache
def _lists() -> tuple[frozenset[str], frozenset[str], re.Pattern[str]]:
    # Split at the marks, since reading every line would take far longer.
    marked = word_list("en").data.split(b"\tx\n")[:-1]
    english = frozenset(lines.rpartition(b"\n")[2].decode() for lines in marked)
    text = (files("puzzlery_games") / "word_lists" / "ru-offensive.patterns").read_text("utf-8")
    patterns = re.sub("#.*", "", text).replace("*", ".*").split()
    return frozenset(_INNOCENT.split()), english, re.compile("|".join(patterns))


def _unadorned(name: str) -> str:
    """Without accents or invisible characters. Й is a letter of its own."""
    parts = (c if c in "йЙ" else unicodedata.normalize("NFKD", c) for c in name)
    return "".join(c for c in "".join(parts) if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


def _words(name: str) -> Iterator[str]:
    """Single letters are joined, but no longer pieces: Ana L. is just a name."""
    for is_spelt_out, words in groupby(_WORD.findall(name), key=lambda word: len(word) == 1):
        for word in ["".join(words)] if is_spelt_out else words:
            yield from {word, *_HUMP.split(word)}


def _readings(word: str) -> Iterator[str]:
    for bare in {word, word.strip("0123456789@$")}:
        for plain in {bare, _DRAWN_OUT.sub(r"\1", bare), _DRAWN_OUT.sub(r"\1\1", bare)}:
            if _LATIN_LETTER.search(plain):
                yield from (plain.translate(table) for table in _AS_LATIN)
            if _RUSSIAN_LETTER.search(plain):
                yield plain.translate(_AS_RUSSIAN)
