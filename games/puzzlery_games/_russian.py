"""The Russian nouns. Their sources are share-alike, so the list is built here and never shipped."""

import hashlib
import os
import re
from contextlib import suppress
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

_BLOCKLIST = Path(__file__).parent / "word_lists" / "ru-offensive.patterns"
_WORD = re.compile("[а-я]{3,15}")
_UNWANTED = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init", "Erro", "Dist"}
# A Zipf frequency of 3: once in a million words.
_COMMON_FREQUENCY = 1e-6
_lock = Lock()


def nouns() -> bytes:
    """In a word list's format. The first call on a machine takes some seconds."""
    with _lock:
        return _remembered()


@cache
def _remembered() -> bytes:
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    path = Path(folder) / "puzzlery" / f"ru-nouns-{_recipe()}.txt"
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == _checksum(data):
            return data
    data = _build()
    # Where the cache cannot be written, each process builds its own list.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch) / path.name
            draft.write_bytes(_checksum(data) + b"\n" + data)
            draft.replace(path)
    return data


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _recipe() -> str:
    """Changes with anything that could change the list."""
    versions = " ".join(map(metadata.version, ("pymorphy3-dicts-ru", "wordfreq"))).encode()
    return _checksum(versions + _BLOCKLIST.read_bytes() + Path(__file__).read_bytes())[:16].decode()


def _build() -> bytes:
    words = _lemmas()
    common = _frequent()
    lines = _BLOCKLIST.read_text("utf-8").splitlines()
    patterns = (each for line in lines if not line.startswith("#") for each in line.split())
    offensive = re.compile("|".join(patterns).replace("*", ".*"))
    marks = dict.fromkeys(common, "\tc") | dict.fromkeys(filter(offensive.fullmatch, words), "\tx")
    return "".join(f"{word}{marks.get(word, '')}\n" for word in sorted(words)).encode()


def _lemmas() -> set[str]:
    dictionary = import_module("pymorphy3").MorphAnalyzer(lang="ru").dictionary
    # A paradigm's first form is the one that a dictionary lists.
    wanted = {
        (paradigm, 0)
        for paradigm in range(len(dictionary.paradigms))
        if _is_common_noun(dictionary.build_tag_info(paradigm, 0).grammemes)
    }
    words = (word for word, form in dictionary.words.iteritems() if form in wanted)
    return set(filter(_WORD.fullmatch, (word.replace("ё", "е") for word in words)))


def _is_common_noun(tags: frozenset[str]) -> bool:
    return {"NOUN", "nomn"} <= tags and bool(tags & {"sing", "Pltm"}) and not tags & _UNWANTED


def _frequent() -> set[str]:
    frequencies = import_module("wordfreq").get_frequency_dict("ru")
    return {
        word.replace("ё", "е") for word, share in frequencies.items() if share >= _COMMON_FREQUENCY
    }
