"""English plurals and verb forms, so that a clue agrees with its answer."""

import re
from collections.abc import Callable
from pathlib import Path

from puzzlery_games import word_list

OVERRIDES = Path(__file__).parents[1] / "clue_overrides"


def lines_of(name: str) -> list[str]:
    lines = (OVERRIDES / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _pairs(name: str) -> dict[str, str]:
    return dict(pair.split(":") for line in lines_of(name) for pair in line.split())


PLURALS, PASTS = _pairs("plurals"), _pairs("pasts")
_ONE_SHORT_SYLLABLE = re.compile("(s?qu|[^aeiou]*)[aeiou][^aeiouwxy]")
_STRESSED_LAST = re.compile(
    ".*(mit|cur|pel|refer|prefer|defer|infer|confer|transfer|gin|get|set|trol|gret|quip|rebel"
    "|excel|deter|abet|abut|allot|embed|rerun|outrun|unzip|unwrap|kidnap|rebut|forbid|extol)"
)
_OWNER = re.compile(r"\b([A-Za-z]+)'s(?= [^*]*\*)")
_UNIQUE = ("earth", "moon", "sun", "life", "year", "john", "jack", "hook", "china", "march")


def with_s(word: str) -> str:
    if re.search("(s|x|z|ch|sh|^go|do|echo|hero|veto|ato)$", word):
        return word + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", word) + "s"


def plural(noun: str) -> str:
    return PLURALS.get(noun) or with_s(noun)


def present(verb: str) -> str:
    return {"be": "is", "have": "has", "quiz": "quizzes"}.get(verb) or with_s(verb)


def past(verb: str) -> str:
    stem = re.sub("(?<=[^aeiou])y$", "i", _doubled(verb)).removesuffix("e")
    return PASTS.get(verb) or stem + "ed"


def gerund(verb: str) -> str:
    return re.sub("(?<=.[^eoy])e$", "", re.sub("ie$", "y", _doubled(verb))) + "ing"


def _doubled(verb: str) -> str:
    doubles = _ONE_SHORT_SYLLABLE.fullmatch(verb) or _STRESSED_LAST.fullmatch(verb)
    is_word = verb + verb[-1] + "ing" in word_list("en") and verb not in ("limit", "target")
    return verb + verb[-1] if doubles and is_word else verb


VERB_FORMS = (present, past, gerund)


def inflected(text: str, form: Callable[[str], str]) -> str | None:
    """With each word before a `*` in this form. None if there is none, or it makes no word."""
    made = []

    def change(found: re.Match[str]) -> str:
        made.append(form(found[1].lower()))
        return made[-1].capitalize() if found[1][0].isupper() else made[-1]

    if form is plural:
        text = _OWNER.sub(_owners, text)
    changed = re.sub(r"([A-Za-z]+)\*", change, text)
    return changed if made and all(len(w) < 3 or w in word_list("en") for w in made) else None


def _owners(found: re.Match[str]) -> str:
    """Several trunks are elephants' noses, but several elves are still Santa's helpers."""
    owner = found[1].lower()
    if owner in _UNIQUE or plural(owner) not in word_list("en").common(len(plural(owner))):
        return found[0]
    owners = plural(owner).capitalize() if found[1][0].isupper() else plural(owner)
    return owners + ("'" if owners.endswith("s") else "'s")


def gives_away(text: str, word: str, root: str) -> bool:
    """Whether the text holds the answer, another form of it or a part of it."""
    forms = {word, root, plural(root), *(form(root) for form in VERB_FORMS)}
    stem = root if len(root) < 5 else re.sub("(e|y|er|or|ly|al|ion)$", "", root)
    for token in re.findall("[a-z]+", text.lower()):
        is_part = len(token) > 2 + (len(root) < 6) and token not in ("the", "and", "for", "her")
        if (
            token in forms
            or (len(stem) > 2 and token.startswith(stem))
            or (len(root) > 3 and (root in token or word in token))
            or (len(token) > 5 and token.endswith(root) and token[:-3] in word_list("en"))
            or (len(root) > 4 and token[:5] == root[:5])
            or (len(root) > 3 and root in (token + "y", token + token[-1] + "y", token[:-1] + "y"))
            or (is_part and (root.startswith(token) or root.endswith(token)))
        ):
            return True
    return False
