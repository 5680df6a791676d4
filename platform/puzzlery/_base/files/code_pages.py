"""Which code page a file that is not Unicode is in.

Nearly any bytes are valid in all of these. charset-normalizer tells them apart by averages over
long prose, so it cannot for a config with one accented name or a sheet of three words. Release 0.1
read those, so they are told apart here by the letters outside ASCII alone.
"""

import codecs
import re
from collections import Counter

from puzzlery._base.files.source import refusal

WINDOWS = ("cp1252", "cp1251")
CYRILLIC = ("cp1251", "koi8_r", "cp866")

# These are Russian letters in Windows-1251, and mostly accented ones in Windows-1252.
_LETTER = rb"[\xa8\xb8\xc0-\xff]"
_IN_LATIN_WORD = re.compile(rb"(?<=[A-Za-z])%s|%s(?=[A-Za-z])" % (_LETTER, _LETTER))
_BESIDE_ANOTHER = re.compile(rb"%s(?=%s)" % (_LETTER, _LETTER))
# Other bytes are now and then valid UTF-8 by chance, as in „Spaß“, but hardly ever spell these.
_WESTERN = re.compile("[\xa0-\xffŒœ]")
# What Western languages, and arithmetic, add to ASCII.
_ALPHABETS = [
    "åäöé",
    "æøåé",
    "äöüß",
    "áéíñóúü",
    "àèéìòù",
    "àâæçéèêëîïôùûüÿ",
    "áàâãçéêíóôõú",
    "áæðéíóöúýþ",
    "×÷",
]

_RUSSIAN_BY_USE = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
# In places of that order.
_CAPITAL_COST, _NON_LETTER_COST, _CLEAR_LEAD = 3, 50, 25


def choose_code_page(data: bytes, file: str, code_pages: tuple[str, ...]) -> str:
    if _is_damaged_utf_8(data, code_pages):
        # Any code page would garble it. Decoding it will give the place.
        return "utf-8"
    if code_pages == WINDOWS:
        return "cp1251" if _is_russian(data) else "cp1252"
    return _most_russian(data, file) if code_pages == CYRILLIC else code_pages[0]


def _is_damaged_utf_8(data: bytes, code_pages: tuple[str, ...]) -> bool:
    if data.startswith(codecs.BOM_UTF8):
        return True
    readable = data.decode("utf-8", "ignore")
    stray = len(data) - len(readable.encode())
    if code_pages == WINDOWS and stray <= len(_WESTERN.findall(readable)):
        return True
    return stray * 4 <= len(data) - len(data.decode("ascii", "ignore"))


def _is_russian(data: bytes) -> bool:
    """Russian letters stand together. Accented ones stand in Latin words, or list an alphabet."""
    letters = set(b"".join(re.findall(_LETTER, data)).decode("cp1252").lower())
    if any(letters.issubset(alphabet) for alphabet in _ALPHABETS):
        return False
    return len(_BESIDE_ANOTHER.findall(data)) > len(_IN_LATIN_WORD.findall(data))


def _most_russian(data: bytes, file: str) -> str:
    counts = [(bytes([byte]), count) for byte, count in Counter(data).items() if byte > 127]
    (least, best), (next_least, other), _ = sorted(
        (sum(_cost(byte.decode(page, "replace")) * count for byte, count in counts), page)
        for page in CYRILLIC
    )
    # They all give Russian letters, so nothing later would notice a wrong choice.
    if next_least - least < _CLEAR_LEAD:
        advice = "Name its encoding (--encoding), or save it as UTF-8."
        raise refusal(file, f"This file could be {best} or {other}. {advice}")
    return best


def _cost(character: str) -> int:
    place = _RUSSIAN_BY_USE.find(character.lower())
    return _NON_LETTER_COST if place < 0 else place + _CAPITAL_COST * character.isupper()
