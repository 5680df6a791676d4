"""The checks on one entry of a section."""

import re
from collections.abc import Iterator

from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.checker.expressions import can_start, check_expression, number_advice
from puzzlery._rules.checker.findings import Diagnosis, Finding, fields_of
from puzzlery._rules.checker.formats import check_format, check_label
from puzzlery._rules.checker.known_deeds import ALWAYS_KNOWN, KnownDeeds
from puzzlery._rules.checker.scopes import Scope, is_name
from puzzlery._rules.content import structs
from puzzlery._rules.content.fields import Shape
from puzzlery._rules.content.names import STANDARD_DEEDS, scope_name
from puzzlery._rules.content.reads import names_in
from puzzlery._rules.content.sections import PERSISTED_DEEDS, Section

_LABELS = ("displayName", "secondaryName", "title")
_DURATIONS = frozenset({"time", "customTime"})
_SHOWS_VALUE = re.compile(r"%[@+.]|%\[time\]|^\[time\]$")
_OPERATOR = re.compile(r"[*/+()<>=?!&|]| - ")


def check_entry(section: Section, entry: structs.Entry, scope: Scope) -> Iterator[Finding]:
    fields = fields_of(entry)
    for name in section.required:
        if not fields[name]:
            yield Finding((), f"The field {quoted(name)} is missing or empty.")
    for name in _LABELS:
        yield from (finding.under(name) for finding in check_label(fields.get(name)))
    faults = list(_check_expressions(section, entry, scope))
    yield from faults
    faulty = {finding.path[0] for finding in faults if finding.severity == "error"}
    if isinstance(entry, structs.Measure):
        yield from _check_source(entry, scope.deeds)
    if isinstance(text := fields.get("formatString"), str) and section is not PERSISTED_DEEDS:
        needs_value = not isinstance(entry, structs.NewsRule)
        found = check_format(text, _no_text(entry, scope.deeds), needs_value=needs_value)
        yield from (finding.under("formatString") for finding in found)
    if isinstance(entry, structs.Checklist):
        yield from _check_steps(section, entry, scope)
    if isinstance(entry, structs.Measure) and section.has_name("prior") and not faulty:
        yield from _check_can_start(entry, scope)
    yield from _check_by_kind(entry, scope, faulty)


def _check_by_kind(entry: structs.Entry, scope: Scope, faulty: set[str | int]) -> Iterator[Finding]:
    """`faulty` names the expression fields that already have an error."""
    match entry:
        case structs.Leaderboard():
            yield from _check_ranking(entry, faulty)
        case structs.AggregateStat() if not faulty:
            yield from _check_running_value(entry, scope)
        case structs.NewsRule(deed_id=None, value_exp=None) if _SHOWS_VALUE.search(
            entry.format_string
        ):
            message = 'Nothing gives this a value. Add a "deedID" or a "valueExp", or write only'
            yield Finding((), f'{message} words in "formatString".')
        case structs.TableRow() if entry.persisted_deed_id:
            yield from _check_table_row(entry, scope.deeds)
        case structs.UserStatDisplay(user_aggregate_stat_stable_id=stat):
            if stat and scope.own_stats is not None and stat not in scope.own_stats:
                message = f"Nothing in userAggregateStats produces {quoted(stat)}."
                advice = suggest(stat, sorted(scope.own_stats))
                yield Finding(("userAggregateStatStableID",), f"{message} {advice}")
        case structs.DeedDeclaration():
            yield from _check_declaration(entry)


def _check_steps(section: Section, checklist: structs.Checklist, scope: Scope) -> Iterator[Finding]:
    for index, item in enumerate(checklist.items):
        yield from (f.under("items", index) for f in _check_expressions(section, item, scope))
    if (checklist.instructions_visible_from_item_index or 0) > len(checklist.items) > 0:
        message = f"The help would never unlock. The number of steps is {len(checklist.items)}."
        yield Finding(("instructionsVisibleFromItemIndex",), message, "warning")


def _check_expressions(section: Section, shape: Shape, scope: Scope) -> Iterator[Finding]:
    for name, source in fields_of(shape).items():
        if name in section.expressions and isinstance(source, str):
            findings = check_expression(source, scope, section.expressions[name])
            yield from (finding.under(name) for finding in findings)


def _check_source(entry: structs.Measure, deeds: KnownDeeds) -> Iterator[Finding]:
    if entry.deed_id is None:
        # News may be only words, with no number in it.
        if entry.value_exp is None and not isinstance(entry, structs.NewsRule):
            yield Finding((), 'Nothing gives this a value. Add a "deedID" or a "valueExp".')
    elif entry.value_exp and isinstance(entry, structs.AggregateStat):
        message = "This has no effect: a valueExp replaces the value, and nothing is added to it."
        yield Finding(("deedID",), f"{message} Keep one of the two.", "warning")
    elif entry.value_exp and isinstance(entry, structs.PersistedDeed) and not entry.stable_id:
        return  # The deedID names the result.
    elif diagnosis := _check_deed_id(entry.deed_id, deeds):
        yield Finding(("deedID",), *diagnosis)
    elif not entry.value_exp:
        name = scope_name(entry.deed_id)
        if name in deeds.types and not deeds.types[name].can_be_finite:
            type_ = deeds.deeds[name].type if name in deeds.deeds else deeds.types[name]
            message = f"The deed {quoted(entry.deed_id)} is {type_.describe()}, not a number."
            advice = number_advice(type_, name).replace("`.", '` in "valueExp".')
            yield Finding(("deedID",), f"{message} {advice}".rstrip())


def _check_deed_id(written: str, deeds: KnownDeeds) -> Diagnosis | None:
    name = scope_name(written)
    meant = deeds.id_of(name)
    if name not in deeds.types and written.startswith("deeds."):
        bare = written.removeprefix("deeds.")
        bare = deeds.id_of(scope_name(bare)) or bare
        return Diagnosis(
            f"This takes a deed's id, with no `deeds.` in front. Write {quoted(bare)}."
        )
    if meant and meant != written and (name in deeds.deeds or meant in STANDARD_DEEDS):
        message = f"This takes a deed's id as the game spells it. Write {quoted(meant)}."
        certain = deeds.basis != "nothing" and name in deeds.deeds
        return Diagnosis(message, "error" if certain else "warning")
    if name in deeds.types:
        return None
    diagnosis = deeds.diagnose(name, as_id=written)
    if _OPERATOR.search(written):
        message = 'This takes one deed\'s id. An expression goes in "valueExp".'
        return Diagnosis(message, "warning" if deeds.basis == "nothing" else "error")
    if diagnosis is None and written != written.lower():
        hyphenated = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", written).lower()
        return Diagnosis(
            f"A deed's id is in small letters. Did you mean {quoted(hyphenated)}?", "warning"
        )
    return diagnosis


def _check_table_row(row: structs.TableRow, deeds: KnownDeeds) -> Iterator[Finding]:
    path, written = ("persistedDeedID",), row.persisted_deed_id
    deed = deeds.deeds.get(scope_name(written))
    if diagnosis := _check_deed_id(written, deeds):
        yield Finding(path, *diagnosis)
    elif deed and deed.persists is False:
        message = f"The deed {quoted(written)} is not persisted, so this row would never show."
        advice = 'Keep it with an entry in "persistedDeeds".'
        if not deed.type.can_be_finite:
            advice = f"It is {deed.type.describe()}, and only a number can be."
        yield Finding(path, f"{message} {advice}")


def _no_text(entry: structs.Entry, deeds: KnownDeeds) -> Diagnosis | None:
    if isinstance(entry, structs.TableRow):
        return deeds.without_text(scope_name(entry.persisted_deed_id))
    if not isinstance(entry, structs.Measure):
        return Diagnosis("a stat has no text. For its value, write %@.")
    if entry.deed_id is None and not is_name(_source(entry)):
        return Diagnosis(
            'a formula has no text. Add a "deedID" that names the deed whose text to show.'
        )
    return deeds.without_text(scope_name(entry.deed_id) if entry.deed_id else _source(entry))


def _source(entry: structs.Measure) -> str:
    return (entry.value_exp or scope_name(entry.deed_id or "")).strip()


def _check_ranking(board: structs.Leaderboard, faulty: set[str | int]) -> Iterator[Finding]:
    higher = board.order == "Higher=better"
    source, subscore = _source(board), (board.subscore_exp or "").strip()
    is_sum = board.score_technique is not None and board.rotation not in {None, "Daily"}
    is_time = source in _DURATIONS or (
        board.format_string == "[time]" and "time" in names_in(source)
    )
    if higher and is_time and not is_sum:
        message = (
            'The slowest player would rank first. For the fastest, set "order": "Lower=better".'
        )
        yield Finding(("order",), message, "warning")
    if not higher and is_sum:
        message = "With Lower=better, a sum puts whoever plays least in first place."
        yield Finding(
            ("scoreTechnique",), f"{message} Remove this to rank best entries.", "warning"
        )
    if (
        board.value_exp
        and "valueExp" not in faulty
        and not (is_sum or subscore or names_in(source))
    ):
        yield Finding(("valueExp",), "This reads no deed, so every player would tie.", "warning")
    if subscore and subscore == source:
        yield Finding(("subscoreExp",), "This repeats the score, so it breaks no ties.", "warning")
    elif subscore in ({"time", "hints"} if higher else {"points", "-time", "-hints"}):
        opposite = subscore[1:] if subscore.startswith("-") else f"-{subscore}"
        message = f"Ties follow the board's order, {board.order}, so the worse play would win."
        yield Finding(("subscoreExp",), f"{message} Did you mean `{opposite}`?", "warning")


def _check_can_start(stat: structs.Measure, scope: Scope) -> Iterator[Finding]:
    never = "This can never start: `prior` is undefined the first time, so"
    if stat.filter_exp and not can_start(stat.filter_exp, scope, "filter"):
        message = f"{never} the filter does not pass. Begin it with `prior == undefined ||`."
        yield Finding(("filterExp",), message)
    if stat.value_exp and not can_start(stat.value_exp, scope, "value"):
        advice = "Give it a first value, as in `(prior || 1)`, or use `min(prior, …)` or `max`."
        yield Finding(("valueExp",), f"{never} it gives no number. {advice}")


def _check_running_value(stat: structs.AggregateStat, scope: Scope) -> Iterator[Finding]:
    names = names_in(stat.value_exp or "0")
    if "prior" not in names | names_in(stat.filter_exp or "0") and _reads_only_deeds(names, scope):
        message = "Each play would replace this value. To add to it, write `(prior || 0) + …`."
        yield Finding(("valueExp",), message, "warning")


def _reads_only_deeds(names: frozenset[str], scope: Scope) -> bool:
    if scope.kind.deeds_under:
        return names == {scope.kind.deeds_under[0]}
    return bool(names) and names <= scope.deeds.types.keys()


def _check_declaration(deed: structs.DeedDeclaration) -> Iterator[Finding]:
    if deed.kind != "number" and deed.id in ALWAYS_KNOWN:
        yield Finding(("type",), f"{quoted(deed.id)} is always persisted, so it must be a number.")
    elif deed.kind != "number" and deed.persist:
        yield Finding(("persist",), "Only a number can be persisted.")
    elif deed.kind != "number" and (deed.min is not None or deed.max is not None):
        message = "This has no effect, because only a number has a range. Remove it."
        yield Finding(("max" if deed.min is None else "min",), message, "warning")
    elif deed.min is not None and deed.max is not None and deed.min > deed.max:
        yield Finding(("min",), 'This is above "max", so no value would be accepted.')
