"""Turns WordNet's definitions into clues. A word with no good clue is simply left out."""

import re
from collections.abc import Iterator, Mapping, Sequence

from wordfreq import zipf_frequency

from puzzlery_games import word_list

from .wordnet import Sense

Senses = Mapping[str, Sequence[Sense]]

_LONGEST = 52
# On the Zipf scale, where 3 is once in a million words.
_PLAIN_WORD = 3.2
_OPENING = re.compile("^(an?|the|any|being) (?!or |and )")
_ASIDE = re.compile(r",? (especially|usually|typically|esp\.|often|such as|e\.g\.|as in|as if)\b.*")
_DRY = re.compile(
    r"\b(genus|family|relating|pertaining|characteri[sz]\w+|quality of|state of|property of|act of"
    r"|etc|specified|particular|certain|used (of|as|to)|terms?|having|manner|marked by)\b"
    r"|\b(extent|entity|entities|attribute)\b|[^a-zA-Z ,'-]"
)
_DANGLING = re.compile(r"\b(a|an|the|and|or|but|is|are|that|which|made|used|more|most|very)$")
_AFTER_HEAD = re.compile(r" (of|per|for|in|on|with|to|from|at|by|between|used|made|worn|where)\b")


def everyday(senses: Sequence[Sense]) -> Sense | None:
    """The sense that a solver thinks of first. None if WordNet cannot tell which that is."""
    first = senses[0]
    if first.is_marked or first.rank > 0:
        return None
    return first if first.uses >= 2 or len(senses) <= 2 else None


def clues_for(sense: Sense, senses: Senses) -> Iterator[str]:
    """A `*` follows each word that changes with the answer's number or tense."""
    for definition in sense.definitions[:1]:
        text = _ASIDE.sub("", definition)
        is_group = text.startswith(("any of", "one of"))
        text = text.removeprefix("to ") if sense.part == "verb" else _OPENING.sub("", text)
        words = re.findall("[a-z]+", text)
        if (
            len(words) > 1
            and len(text) <= _LONGEST
            and not (is_group or _DRY.search(text) or _DANGLING.search(text))
            and text.count(" or ") < 2
            and all(zipf_frequency(word, "en") >= _PLAIN_WORD for word in words)
        ):
            yield _capital(_starred(text, sense.part, senses))


def hints_for(word: str, sense: Sense, senses: Senses) -> Iterator[str]:
    """The best first: a synonym whose own first sense is this one, then a sentence with a gap."""
    for other in sense.lemmas:
        is_shared = other in senses and senses[other][0].definitions == sense.definitions
        # WordNet has Roman numerals and abbreviations among its synonyms.
        is_word = other in word_list("en").common(len(other))
        if other != word and is_shared and is_word and zipf_frequency(other, "en") >= _PLAIN_WORD:
            yield f"Another word for “{other}{'*' if sense.part in ('noun', 'verb') else ''}”"


def gaps_for(word: str, sense: Sense) -> Iterator[str]:
    for example in sense.examples:
        text, gaps = re.subn(rf"\b{word}\b", "___", example)
        if gaps == 1 and len(text) <= _LONGEST and len(text.split()) > 2 and "`" not in text:
            yield f"“{_capital(text)}”"


def _starred(text: str, part: str, senses: Senses) -> str:
    if part == "verb":
        found = re.fullmatch(r"(\w+)(?: (or|and) (\w+))?((?: .*)?)", text)
        if not found or re.search(r"\b(or|and|one's|oneself)\b|,", found[4]):
            return text
        verbs = [verb for verb in (found[1], found[3]) if verb]
        if all(any(s.part == "verb" for s in senses.get(verb, ())) for verb in verbs):
            return f" {found[2]} ".join(f"{verb}*" for verb in verbs) + found[4]
    if part == "noun" and not re.search(r"\b(that|who|which|whose|or|and|its|is|some\w*)\b", text):
        end = found.start() if (found := _AFTER_HEAD.search(text)) else len(text)
        *before, head = text[:end].split()
        is_plain = not any(word.endswith(("ing", "ed")) for word in [*before[1:], head])
        if is_plain and head in senses and senses[head][0].part == "noun":
            return f"{text[:end]}*{text[end:]}"
    return text


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
