"""A filter that names a game or a variant as players see it, where it needs the slug."""

from collections.abc import Iterator, Mapping, Sequence

from puzzlery._base.files.spelling import nearest, quoted
from puzzlery._base.languages import Translated
from puzzlery._features.analytics.query.formulas import Formula
from puzzlery._features.analytics.query.mistakes import comparisons_in
from puzzlery._features.analytics.query.store import DatedPuzzle
from puzzlery._rules.content.content import Content
from puzzlery_expr import _tree as tree

# By the last name in a path, what its slugs are of.
_NOUNS = {"variant": "variant", "subvariant": "subvariant"}
_NOUNS |= dict.fromkeys(("game", "firstGame", "otherGames"), "game")


def slug_warnings(
    formula: Formula, content: Content, game: str | None, puzzles: Sequence[DatedPuzzle]
) -> Iterator[str]:
    for noun, text, offset in _compared(formula):
        names = _names(content, game, puzzles, noun)
        if text in names.values():
            continue
        lack = f"No {noun} has the slug {quoted(text)}."
        if meant := nearest(text, names):
            yield formula.placed(f"{lack} Did you mean `'{names[meant]}'`?", offset)
        elif noun != "game":
            yield formula.placed(f"{lack} For plays that have none, write `!{noun}`.", offset)


def every_slug(content: Content) -> frozenset[str]:
    variants = (at.subvariant or at.variant or "" for at in content.variants)
    return frozenset({*content.games, *variants})


def _compared(formula: Formula) -> Iterator[tuple[str, str, int]]:
    """Each text that is compared with a slug: the slug's noun, the text and its place."""
    for name, _, other in comparisons_in(formula):
        match name, other:
            case (
                tree.Name(_, word)
                | tree.Member(_, tree.Name(_, "$play" | "$player"), tree.Literal(_, str(word))),
                tree.Literal(span, str(text)),
            ) if word in _NOUNS:
                yield _NOUNS[word], text, span.start


def _names(
    content: Content, game: str | None, puzzles: Sequence[DatedPuzzle], noun: str
) -> Mapping[str, str]:
    """The slug for everything that such a thing is called, in any language."""
    if noun == "game":
        shown = [(slug, content.resolve(slug).display_name) for slug in content.games]
    else:
        shown = [
            (at.subvariant or at.variant or "", variant.display_name or "")
            for at, variant in content.variants.items()
            if game in (None, at.game) and bool(at.subvariant) == (noun == "subvariant")
        ]
    slugs = {slug for slug, _ in shown} | {getattr(puzzle, noun) for puzzle in puzzles}
    names = {each: slug for slug, name in shown for each in _in_every_language(name)}
    return names | {slug: slug for slug in slugs if slug}


def _in_every_language(name: str) -> list[str]:
    return [name, *name.versions.values()] if isinstance(name, Translated) else [name]
