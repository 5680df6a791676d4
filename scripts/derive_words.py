"""Rebuilds the English word list and copies its sources' notices beside it.

Needs Debian's `scowl` and PyPI's `better-profanity`. Puzzlery itself needs neither.
"""

import fnmatch
import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
SCOWL_COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
OVERRIDES = Path(__file__).parent / "word_overrides"
OUT = Path(__file__).parents[1] / "games" / "puzzlery_games" / "word_lists"
WORD = re.compile("[a-z]{3,15}")


def scowl(spellings: Iterable[str], largest_size: int) -> set[str]:
    return {
        word
        for spelling in spellings
        for path in SCOWL.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= largest_size
        for word in path.read_text("utf-8").split()
        if WORD.fullmatch(word)
    }


def override(name: str) -> set[str]:
    lines = (OVERRIDES / f"{name}.txt").read_text("utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def inflections(word: str) -> set[str]:
    """Every regular form that the word might have. Most are not words."""
    stems = {word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word)}
    endings = ("es", "ed", "ing", "ings", "er", "ers", "est", "y", "ier", "iest")
    return {word, word + "s"} | {stem + ending for stem in stems for ending in endings}


def offensive(accepted: set[str], profanity: set[str]) -> set[str]:
    innocent = override("innocent")
    roots = profanity & accepted
    for pattern in override("offensive"):
        roots.update(fnmatch.filter(accepted, pattern))
    return {form for root in roots - innocent for form in inflections(root)} & accepted - innocent


def main() -> None:
    if not SCOWL.is_dir():
        sys.exit(f"{SCOWL} is missing. Run: apt-get install scowl")
    try:
        package = metadata.distribution("better-profanity")
    except metadata.PackageNotFoundError:
        sys.exit("better-profanity is missing. Run: pip install better-profanity")
    files = {file.name: file for file in package.files or ()}
    profanity = set(files["profanity_wordlist.txt"].read_text("utf-8").lower().splitlines())

    accepted = scowl(("english", "american", "british", "variant_1", "variant_2"), 80)
    blocked = offensive(accepted, profanity)
    common = scowl(("english", "american"), 35) - blocked
    marks = dict.fromkeys(common, "\tc") | dict.fromkeys(blocked, "\tx")
    lines = (f"{word}{marks.get(word, '')}\n" for word in sorted(accepted))
    (OUT / "en.txt").write_bytes("".join(lines).encode())
    (OUT / "scowl.copyright").write_bytes(SCOWL_COPYRIGHT.read_bytes())
    (OUT / "better-profanity.copyright").write_bytes(files["LICENSE"].read_binary())
    print(f"{len(accepted):,} words: {len(common):,} common, {len(blocked):,} offensive.")


if __name__ == "__main__":
    main()
