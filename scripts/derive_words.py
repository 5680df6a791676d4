"""Rebuilds the English word lists and copies their sources' notices beside them.

Needs Debian's `scowl` and `wordnet-base`, and PyPI's `better-profanity`. Puzzlery itself does not.
"""

import fnmatch
import re
import sys
from collections import Counter
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
SCOWL_COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
WORDNET = Path("/usr/share/wordnet")
WORDNET_COPYRIGHT = Path("/usr/share/doc/wordnet-base/copyright")
OVERRIDES = Path(__file__).parent / "word_overrides"
OUT = Path(__file__).parents[1] / "games" / "puzzlery_games" / "word_lists"
WORD = re.compile("[a-z]{3,15}")
ROMAN_NUMERAL = re.compile("(?!mix)m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
VOWEL = re.compile("[aeiouy]")


def scowl(spellings: Iterable[str], largest_size: int, ending: str = "") -> set[str]:
    """Only the entries with this ending, which is removed."""
    return {
        word.removesuffix(ending)
        for spelling in spellings
        for path in SCOWL.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= largest_size
        for word in path.read_text("utf-8").split()
        if word.endswith(ending) and WORD.fullmatch(word.removesuffix(ending))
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


def nouns_beyond_wordnet(accepted: set[str]) -> set[str]:
    """Words that WordNet lacks altogether, to which SCOWL gives a possessive and a plural."""
    known = {
        line.split()[0]
        for path in WORDNET.glob("index.*")
        for line in path.read_text("utf-8").splitlines()
    }
    owners = scowl(("english", "american", "british"), 60, ending="'s")
    return {
        word
        for word in owners - known
        # Any verb's -ING form can have both.
        if not word.endswith("ing")
        and not accepted.isdisjoint((word + "s", word + "es", word.removesuffix("y") + "ies"))
    }


def nouns(accepted: set[str]) -> set[str]:
    lemmas: set[str] = set()
    for line in (WORDNET / "data.noun").read_text("utf-8").splitlines():
        # The licence is indented. A sense has a count in hex, then each lemma and a number.
        if not line.startswith(" "):
            _, _, _, count, *rest = line.split()
            lemmas.update(rest[: 2 * int(count, 16) : 2])
    words = {
        word
        for word in (lemmas | nouns_beyond_wordnet(accepted)) & accepted
        if VOWEL.search(word) and not ROMAN_NUMERAL.fullmatch(word) and not is_plural(word, lemmas)
    }
    return (words - override("not_nouns")) | (override("plural_nouns") & accepted)


def plural(word: str) -> str:
    return word + "es" if word.endswith(("s", "x", "ch", "sh")) else word + "s"


def is_plural(word: str, lemmas: set[str]) -> bool:
    if not word.endswith("s") or word.endswith(("ss", "us", "is", "ics")):
        return False
    stems = {word[:-1], re.sub("ies$", "y", word), re.sub("(?<=[sxh])es$", "", word)}
    return not lemmas.isdisjoint(stems - {word})


def seldom_nouns() -> set[str]:
    """Words such as GIVE, which WordNet's tagged texts use often, but hardly ever as nouns."""
    uses: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for line in (WORDNET / "cntlist.rev").read_text("utf-8").splitlines():
        key, _, count = line.split()
        word, _, sense = key.partition("%")
        uses[word] += int(count)
        as_noun[word] += int(count) if sense.startswith("1") else 0
    return {word for word, count in uses.items() if count >= 10 and as_noun[word] < count / 50}


def write(name: str, words: set[str], common: set[str], blocked: set[str]) -> None:
    common, blocked = common & words, blocked & words
    marks = dict.fromkeys(common, "\tc") | dict.fromkeys(blocked, "\tx")
    lines = (f"{word}{marks.get(word, '')}\n" for word in sorted(words))
    (OUT / f"{name}.txt").write_bytes("".join(lines).encode())
    print(f"{name}: {len(words):,} words, {len(common):,} common, {len(blocked):,} offensive.")


def main() -> None:
    for folder, name in ((SCOWL, "scowl"), (WORDNET, "wordnet-base")):
        if not folder.is_dir():
            sys.exit(f"{folder} is missing. Run: apt-get install {name}")
    try:
        package = metadata.distribution("better-profanity")
    except metadata.PackageNotFoundError:
        sys.exit("better-profanity is missing. Run: pip install better-profanity")
    files = {file.name: file for file in package.files or ()}
    profanity = set(files["profanity_wordlist.txt"].read_text("utf-8").lower().splitlines())

    accepted = scowl(("english", "american", "british", "variant_1", "variant_2"), 80)
    new_nouns = override("new_nouns")
    accepted |= new_nouns | {plural(word) for word in new_nouns - accepted - override("mass_nouns")}
    blocked = offensive(accepted, profanity)
    common = scowl(("english", "american"), 35) - blocked
    write("en", accepted, common, blocked)
    write("en-nouns", nouns(accepted) | new_nouns, (common - seldom_nouns()) | new_nouns, blocked)
    (OUT / "wordnet.copyright").write_bytes(WORDNET_COPYRIGHT.read_bytes())
    (OUT / "scowl.copyright").write_bytes(SCOWL_COPYRIGHT.read_bytes())
    (OUT / "better-profanity.copyright").write_bytes(files["LICENSE"].read_binary())


if __name__ == "__main__":
    main()
