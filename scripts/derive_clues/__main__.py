"""Rebuilds word_lists/en-clues.tsv. Needs Debian's `wordnet-base`, which Puzzlery itself does not.

Run it as `PYTHONPATH=scripts python -m derive_clues`.
"""

import argparse
import fnmatch
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from wordfreq import zipf_frequency

from puzzlery_games import word_list
from puzzlery_games._crossword.generator.bank import PATH, Entry

from . import glosses
from .grammar import PASTS, VERB_FORMS, gives_away, inflected, lines_of, plural
from .wordnet import senses_in

LONGEST = 9
# On the Zipf scale. A plural or a tense of a familiar word may be rarer than the word.
FAMILIAR, FAMILIAR_FORM = 3.3, 2.2

Form = Callable[[str], str]


@cache
def _unwanted(name: str) -> re.Pattern[str]:
    patterns = (pattern for line in lines_of(name) for pattern in line.split())
    return re.compile("|".join(map(fnmatch.translate, patterns)))


@cache
def _common() -> frozenset[str]:
    return frozenset(word_list("en").common())


@cache
def _offensive() -> frozenset[str]:
    return frozenset(word_list("en").accepted()) - frozenset(word_list("en").polite())


def is_fit(word: str) -> bool:
    is_polite = word not in _offensive() and not _unwanted("unpleasant").match(word)
    return is_polite and word in word_list("en") and 3 <= len(word) <= LONGEST


def is_safe(text: str, word: str, root: str) -> bool:
    """Stricter than for a written clue, since WordNet defines PIANIST by the piano."""
    words = re.findall("[a-z]+", text.lower())
    return not (
        any(each in _offensive() or _unwanted("unpleasant").match(each) for each in words)
        or gives_away(text, word, root)
        or root[:4] in text.lower()
    )


def letter_hint(word: str, root: str) -> str:
    """For a word that has one clue and nothing else."""
    others = [other for other in _anagrams()["".join(sorted(word))] if other[:2] != word[:2]]
    if others := [other for other in others if not gives_away(other, word, root)]:
        return f"An anagram of {max(others, key=lambda w: zipf_frequency(w, 'en')).upper()}"
    shown = (letter if at % 2 == 0 else "_" for at, letter in enumerate(word.upper()))
    return f"It looks like {' '.join(shown)}"


@cache
def _anagrams() -> dict[str, list[str]]:
    groups = defaultdict(list)
    for word in sorted(_common()):
        if is_fit(word) and zipf_frequency(word, "en") >= FAMILIAR:
            groups["".join(sorted(word))].append(word)
    return groups


def forms_of(
    root: str, texts: Sequence[str], forms: Sequence[Form]
) -> Iterator[tuple[str, list[str]]]:
    """The word and each familiar form of it, with the texts that can agree with that form."""
    yield root, [text.replace("*", "") for text in texts]
    for form in forms:
        word = form(root)
        if word != root and zipf_frequency(word, "en") >= FAMILIAR_FORM:
            yield word, [changed for text in texts if (changed := inflected(text, form))]


def written() -> dict[str, Entry]:
    """A line of its own beats a form of another word. Otherwise a word's lines add up."""
    own: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    derived: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    for name, forms in (("nouns", (plural,)), ("verbs", VERB_FORMS), ("others", ())):
        for line in lines_of(name):
            head, _, rest = line.partition(" ")
            base, _, root = head.partition("<")
            texts = re.sub('"([^"]*)"', r"“\1”", rest).split("|")
            if name == "verbs":
                texts = [
                    t if re.search(r"\*|___", t) else re.sub(r"^\w+", r"\g<0>*", t) for t in texts
                ]
            for word, agreeing in forms_of(base, texts, forms):
                kept = [text for text in agreeing if not gives_away(text, word, root or base)]
                if word == base and (kept != agreeing or not is_fit(word)):
                    print(f"{name}.txt: {word} is unfit, or a text gives it away: {line}")
                if kept and is_fit(word):
                    (own if word == base else derived)[word].append((root or base, kept))
    entries = {}
    for word, found in (derived | own).items():
        root, texts = max(found, key=lambda each: len(each[1]))
        hint = texts[-1] if len(texts) > 1 else letter_hint(word, root)
        # Only the first line's last text is the hint. Those of other lines make easy clues.
        clues = dict.fromkeys(text for _, each in found for text in each if text != hint)
        entries[word] = Entry(root, True, hint, tuple(clues))
    return entries


def from_wordnet(folder: Path) -> dict[str, Entry]:
    senses = senses_in(folder)
    known = {form(word) for word in senses for form in (plural, *VERB_FORMS) if word in _common()}
    entries: dict[str, Entry] = {}
    for root in sorted(_common() & senses.keys()):
        # WordNet knows ROSE and WORKS as words of their own, but often in an odd sense.
        is_form = root in known and root not in PASTS and senses[root][0].uses < 5
        if is_form or not is_fit(root) or zipf_frequency(root, "en") < FAMILIAR:
            continue
        sense = glosses.everyday(senses[root])
        if sense is None or _unwanted("odd_senses").match(root):
            continue
        forms = {"noun": (plural,), "verb": VERB_FORMS}.get(sense.part, ())
        synonyms = dict(forms_of(root, list(glosses.hints_for(root, sense, senses)), forms))
        for word, texts in forms_of(root, list(glosses.clues_for(sense, senses)), forms):
            clues = [text for text in texts if is_safe(text, word, root)]
            is_familiar = word in _common() and zipf_frequency(word, "en") >= FAMILIAR - 0.3
            if not (clues and is_familiar and is_fit(word)) or (word != root and word in senses):
                continue
            hints = (
                hint
                for hint in (*synonyms.get(word, ()), *glosses.gaps_for(word, sense))
                if is_safe(hint, word, root)
            )
            entries[word] = Entry(root, False, next(hints, letter_hint(word, root)), tuple(clues))
    return entries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    folder = parser.parse_args().wordnet
    if not folder.is_dir():
        parser.error(f"{folder} is missing. Run: apt-get install wordnet-base")
    entries = from_wordnet(folder) | written()
    rows = (
        (word, "" if root == word else root, "written" if is_written else "wordnet", hint, *clues)
        for word, (root, is_written, hint, clues) in sorted(entries.items())
    )
    PATH.write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())
    count = sum(entry.is_written for entry in entries.values())
    print(f"{len(entries):,} words: {count:,} with written clues, and the rest from WordNet.")


if __name__ == "__main__":
    main()
