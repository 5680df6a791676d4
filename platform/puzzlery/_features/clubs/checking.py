"""A club's board gets the checks that a designer's does, and those that a day's scope needs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import msgspec

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._base.files.source import Severity
from puzzlery._base.files.spelling import suggest
from puzzlery._base.wire.clubs import ClubBoardRules
from puzzlery._catalog.players.player import clean_name
from puzzlery._features.clubs.formulas import formula
from puzzlery._features.clubs.limits import MAX_EXPRESSION_CHARACTERS
from puzzlery._features.clubs.standings import SOLVED, games_by_symbol, open_deeds
from puzzlery._rules.checker.expressions import check_expression
from puzzlery._rules.checker.findings import Diagnosis, Finding
from puzzlery._rules.checker.formats import check_format
from puzzlery._rules.checker.known_deeds import KnownDeeds, game_deeds
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.checker.scopes import Scope, Wider
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.sections import PLAYER_STATS, Purpose
from puzzlery._rules.evaluation.deeds import text_name
from puzzlery_expr import Type
from puzzlery_expr import _tree as tree
from puzzlery_expr._parser import parse

# By game and name, whether a deed was persisted in each recent play that had it.
Seen = Mapping[tuple[str, str], bool]

_SHOWS_VALUE = re.compile(r"%(?:[@+.]|TD)")


class Remark(NamedTuple):
    field: str
    severity: Severity
    message: str


@dataclass(frozen=True, kw_only=True)
class DayScope(Scope):
    """Mirrors the scope that `standings.py` builds."""

    games: Mapping[str, KnownDeeds]

    @cached_property
    def type(self) -> Type:
        games = {
            symbol: Type.object(deeds.types | {SOLVED: Type.boolean()}) | Type.missing()
            for symbol, deeds in self.games.items()
        }
        return Type.object({**self.wider.events, **games})

    def spelling(self, owner: tuple[str, ...], deed_or_stat_id: str) -> str | None:
        name = scope_name(deed_or_stat_id)
        if not owner:
            return name if name in self.games else None
        return name if owner[0] in self.games and self.games[owner[0]].id_of(name) else None

    def explain(
        self, path: tuple[str, ...], field: str | None, *, optional: bool
    ) -> Diagnosis | None:
        name = path[-1]
        if len(path) > 1 and path[0] in self.games:
            diagnosis = self.games[path[0]].diagnose(name, optional=optional)
            # An owner has no config to declare it in.
            advice = 'Declare it in "deeds", or choose'
            return diagnosis and diagnosis._replace(
                message=diagnosis.message.replace(advice, "Choose")
            )
        if game := next((s for s, deeds in self.games.items() if name in deeds.types), None):
            return Diagnosis(f"A deed needs its game in front, as in `{game}.{name}`.")
        if meant := near_miss(name, [*self.games, *self.wider.events]):
            return Diagnosis(f"There is no name `{name}` here. Did you mean `{meant}`?")
        # With a fallback, it may belong to an event that is yet to be written.
        severity: Severity = "warning" if optional and not field else "error"
        return Diagnosis(
            f"There is no game or event `{name}`. {suggest(name, self.games)}", severity
        )


def deeds_of(content: Content, game: str) -> KnownDeeds:
    layers = [content.games[game].augmentations]
    layers += [each.augmentations for at, each in content.variants.items() if at.game == game]
    return reduce(KnownDeeds.after, merge(layers).persisted_deeds, game_deeds(layers, None, {}))


def check_board(
    typed: ClubBoardRules, content: Content, seen: Seen
) -> tuple[ClubBoardRules, list[Remark]]:
    """The rules as they would be saved, and what is wrong or doubtful in them."""
    remarks: list[Remark] = []

    def cleaned(text: str, field: str) -> str:
        try:
            return clean_name(text, field)
        except InvalidError as error:
            reason = str(error).removeprefix(f"{field}: ")
            reason = reason if field == "name" else reason.replace("the name", "the text", 1)
            remarks.append(Remark(field, "error", reason[:1].upper() + reason[1:]))
            return ""

    rules = msgspec.structs.replace(
        typed,
        name=cleaned(typed.name, "name"),
        value_exp=typed.value_exp.strip(),
        filter_exp=(typed.filter_exp or "").strip() or None,
        format_string=cleaned(typed.format_string, "formatString"),
    )
    games = games_by_symbol(content)
    known = {symbol: deeds_of(content, game) for symbol, game in games.items()}
    # The checker leaves names two deep to the scope only in this section, which also has records.
    no_deeds, wider = KnownDeeds("declaration", {}, {}), Wider(content.events.name_types)
    scope = DayScope(PLAYER_STATS, no_deeds, None, {}, wider=wider, games=known)
    sources: dict[str, tuple[str, Purpose]] = {"valueExp": (rules.value_exp, "value")}
    if rules.filter_exp:
        sources["filterExp"] = rules.filter_exp, "filter"
    for field, (source, purpose) in sources.items():
        findings = _check_source(source, scope, purpose)
        remarks += _remarks(field, findings)
        if all(finding.severity != "error" for finding in findings):
            for text in _quoted_words(source):
                cleaned(text, field)
            remarks += _remarks(field, list(_cautions(source, content, known, seen)))
    if any(remark.severity == "error" and remark.field in sources for remark in remarks):
        return rules, remarks

    if not any(formula(source).reads.keys() & games.keys() for source, _ in sources.values()):
        example = f"{next(iter(games), 'game')}.points"
        remarks.append(Remark("valueExp", "error", f"This reads no game. Try `{example}`."))
    if rules.format_string:
        # A token in mid-word must not carry it past the blocklist.
        for count in (1, 2):
            words = expr.format_value(_SHOWS_VALUE.sub("", rules.format_string), count)
            if any(map(str.isalpha, words)):
                cleaned(words, "formatString")
        no_text = _why_no_text(rules.value_exp, known)
        findings = list(check_format(rules.format_string, no_text, needs_value=True))
        remarks += _remarks("formatString", findings)
    return rules, list(dict.fromkeys(remarks))


def _remarks(field: str, findings: list[Finding]) -> list[Remark]:
    return [Remark(field, finding.severity, finding.message) for finding in findings]


def _check_source(source: str, scope: DayScope, purpose: Purpose) -> list[Finding]:
    if len(source) > MAX_EXPRESSION_CHARACTERS:
        limit = MAX_EXPRESSION_CHARACTERS
        return [Finding((), f"This has {len(source):,} characters, and the limit is {limit}.")]
    if not source:
        return [Finding((), "Write an expression, or start from a template.")]
    findings = check_expression(source, scope, purpose)
    if any(finding.severity == "error" for finding in findings):
        return findings
    for node in tree.walk(parse(source)):
        is_computed = isinstance(node, tree.Member) and not isinstance(node.key, tree.Literal)
        if is_computed or isinstance(node, tree.This):
            written = source[node.span.start : node.span.end]
            return [Finding((), f"`{written}` hides what it reads. Write each game and deed out.")]
    return findings


def _quoted_words(source: str) -> Iterator[str]:
    """Members can read a board's expressions."""
    for node in tree.walk(parse(source)):
        match node:
            case tree.Literal(span, str(text)) if any(map(str.isalpha, text)):
                if not source[span.start].isidentifier():
                    yield text


def _cautions(
    source: str, content: Content, known: Mapping[str, KnownDeeds], seen: Seen
) -> Iterator[Finding]:
    games = games_by_symbol(content)
    for symbol, fields in formula(source).reads.items():
        if symbol not in games:
            continue
        game, deeds = games[symbol], known[symbol]
        table = content.resolve(game).augmentations.completion_table
        in_table = {scope_name(row.persisted_deed_id) for row in table}
        for name in sorted(fields - {SOLVED}):
            stem = name if deeds.id_of(name) else name.removesuffix("Text")
            persists = deeds.deeds[stem].persists if stem in deeds.deeds else None
            if persists is None and deeds.id_of(stem):
                persists = seen.get((game, stem), stem in in_table or None)
            if not persists:
                fate = "may be" if persists is None else "is"
                message = (
                    f"`{symbol}.{name}` {fate} wiped when the day closes, "
                    "and then this board cannot show that day."
                )
                yield Finding((), message, "warning")
        if secret := sorted(fields - open_deeds(content, game)):
            message = (
                f"`{symbol}.{secret[0]}` could spoil the puzzle, "
                "so members will see this board only once they have finished it."
            )
            yield Finding((), message, "warning")


def _why_no_text(value_exp: str, known: Mapping[str, KnownDeeds]) -> Diagnosis | None:
    deed = formula(value_exp).sole_deed
    if deed is None or deed[0] not in known:
        return Diagnosis("the value is not just one deed.")
    deeds = known[deed[0]]
    has_none = deed[1] in deeds.deeds and text_name(deed[1]) not in deeds.types
    return Diagnosis(f"`{deed[0]}.{deed[1]}` has no text.") if has_none else None
