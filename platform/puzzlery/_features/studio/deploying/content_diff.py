"""What one revision's content does differently from another's, in a designer's words."""

import datetime as dt
import difflib
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from puzzlery._base.files.text import decode_text
from puzzlery._base.languages import content_data, content_json
from puzzlery._base.numbers import tidy
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.checker.checks import check_puzzle
from puzzlery._rules.content.assets import is_binary, type_of
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.layout import Address
from puzzlery._rules.content.look import Look
from puzzlery._rules.content.offerings import every_form, offerings
from puzzlery._rules.content.puzzle_file import read_puzzle
from puzzlery._rules.content.sections import SECTIONS
from puzzlery._rules.content.structs import Augmentations, Leaderboard, ScheduleRule
from puzzlery._rules.fold.records import RecordKey
from puzzlery._rules.fold.site_totals import goal_keys

Status = Literal["added", "changed", "removed"]

_FORMULA = ("deed_id", "value_exp", "filter_exp", "subscore_exp")


class Difference(NamedTuple):
    where: str
    status: Status
    what: str
    # Each field that differs, with its old and new JSON, or None where it is absent.
    # The rules of a schedule are in words instead.
    fields: list[tuple[str, str | None, str | None]]


def differences(old: Content, new: Content) -> list[Difference]:
    before, after = _parts(old), _parts(new)
    found = []
    for key in {**after, **before}:
        was, now = before.get(key), after.get(key)
        if was != now:
            status: Status = "added" if was is None else "removed" if now is None else "changed"
            was, now = was or {}, now or {}
            fields = [
                (name, _json(was.get(name)), _json(now.get(name)))
                for name in {**now, **was}
                if was.get(name) != now.get(name)
            ]
            found.append(Difference(key[0], status, key[1], fields))
    return sorted(found, key=lambda difference: difference.where)


def games_touched(old: Content, new: Content, found: Sequence[Difference]) -> set[str]:
    """Those that are worth a backtest. An event's names reach every game."""
    games = {difference.where.partition(" ")[0] for difference in found}
    games.update(new.games if _site_rules(old) != _site_rules(new) else ())
    before, after = old.events.by_slug, new.events.by_slug
    for slug, event in [*before.items(), *after.items()]:
        if before.get(slug) != after.get(slug):
            games.update(new.games if event.names else (one.game for one in event.games))
    return games & new.games.keys()


def _site_rules(content: Content) -> tuple[object, ...]:
    return content.site.augmentations, content.site.names, content.site.games


def variants_touched(new: Content, found: Sequence[Difference]) -> list[Address]:
    places = {difference.where for difference in found}
    return [address for address in new.variants if _place(address) in places]


class _Words(str):
    """A value that is shown as it is, not as JSON."""


def _json(value: object) -> str | None:
    if value is None or isinstance(value, _Words):
        return value
    return msgspec.json.encode(tidy(value) if isinstance(value, float) else value).decode()


def _place(address: Address) -> str:
    return " / ".join(filter(None, address))


def _parts(content: Content) -> dict[tuple[str, str], dict[str, Any]]:
    layers: dict[Address, Any] = {Address(game): config for game, config in content.games.items()}
    parts = {("assets", f"{type_of(p).kind} {p}"): _facts(d) for p, d in content.assets.items()}
    for address, layer in {**layers, **content.variants}.items():
        where, own = _place(address), content_data(layer)
        for name in ("$schema", "augmentations", "schedule"):
            own.pop(name, None)
        own |= own.pop("game", {})
        look, help_text = own.pop("look", None), own.pop("help", None)
        parts[where, "variant" if address.variant else "game"] = own
        forced = layer.augmentations.force_game_settings
        parts |= {(where, f"setting {name}"): {"value": value} for name, value in forced.items()}
        if not address.variant and layer.schedule:
            parts[where, "schedule"] = _days(layer.schedule)
        if look:
            parts[where, "look"] = _tokens(look)
        if help_text is not None:
            parts[where, "help"] = {"text": help_text}
        parts |= {(where, what): fields for what, fields in _entries(layer.augmentations)}
    parts |= _identity(content)
    parts |= {("site", "names"): content.site.names} if content.site.names else {}
    if access := content_data(content.site.access):
        parts["site", "access"] = access
    parts |= {("site", what): fields for what, fields in _entries(content.site.augmentations)}
    for slug, event in content.events.by_slug.items():
        where, settings = f"event: {slug}", content_data(event)
        settings.pop("games", None)
        parts[where, "event"] = settings
        for one in event.games:
            if one.variant or one.force_game_settings:
                chosen = {"variant": one.variant, "forceGameSettings": one.force_game_settings}
                parts[where, f"{one.game} puzzle"] = {k: v for k, v in chosen.items() if v}
            entries = _entries(one.augmentations)
            parts |= {(where, f"{one.game} {what}"): fields for what, fields in entries}
    return parts


def _identity(content: Content) -> dict[tuple[str, str], dict[str, Any]]:
    site = content_data(content.site)
    places = enumerate(content.site.games, 1)
    links = enumerate(site.get("links", ()), 1)
    parts = {
        "identity": {key: site[key] for key in ("name", "tagline", "logo", "icon") if key in site},
        "palette": _tokens(site.get("colors", {})),
        "footer": {f"link {place}": link for place, link in links},
        "order of games": {
            e.game: _Words("hidden" if e.hidden else f"place {n}") for n, e in places
        },
    }
    pages = {("pages", f"page {path}"): _facts(data) for path, data in content.pages.items()}
    return {("site", what): fields for what, fields in parts.items() if fields} | pages


def _days(schedule: Sequence[ScheduleRule]) -> dict[str, _Words]:
    """What is made on each day that the schedule names. A later rule beats an earlier one."""
    days: dict[str, _Words] = {}
    for rule in schedule:
        choice = rule.variant
        slugs = (choice.slug, choice.subvariant_slug) if choice else ("the plain game",)
        options = (f"{name} {value}" for name, value in rule.options.items())
        made = _Words(", ".join(["/".join(filter(None, slugs)), *options]))
        days |= dict.fromkeys((*rule.weekdays, *rule.dates) or ("Any other day",), made)
    return days


def _facts(asset: bytes) -> dict[str, Any]:
    return {"bytes": len(asset), "checksum": hashlib.sha256(asset).hexdigest()[:8]}


def _tokens(look: dict[str, Any]) -> dict[str, Any]:
    """Each colour is a field of its own, such as dark.paper."""
    groups = {name: value for name, value in look.items() if isinstance(value, dict)}
    colors = {f"{name}.{k}": v for name, group in groups.items() for k, v in group.items()}
    return colors | {name: value for name, value in look.items() if name not in groups}


def _entries(augmentations: Augmentations) -> Iterator[tuple[str, dict[str, Any]]]:
    for section in SECTIONS:
        seen = set()
        for place, entry in enumerate(section.entries(augmentations), 1):
            fields = content_data(entry)
            labels = (
                getattr(entry, each, "") for each in ("notable_name", "title", "display_name")
            )
            label = next(filter(None, labels), None)
            name = label if entry.key is None else entry.key
            what = f"{section.noun} {name}"
            yield (f"{what} ({place})" if what in seen else what), fields
            seen.add(what)


def line_diffs(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> dict[str, list[str]]:
    """Unified diffs by path, without their two header lines."""

    def lines(files: Mapping[str, bytes], path: str) -> list[str]:
        if path in files and is_binary(path):
            return ["{bytes:,} bytes, checksum {checksum}".format(**_facts(files[path]))]
        return decode_text(files.get(path, b""), path).splitlines()

    return {
        path: list(difflib.unified_diff(lines(old, path), lines(new, path), lineterm=""))[2:]
        for path in sorted(old.keys() | new.keys())
        if old.get(path) != new.get(path)
    }


def warnings_about(old: Content, new: Content, now: dt.datetime) -> list[str]:
    """What changes a live board or a running event, or leaves a stat with nothing to feed it."""
    found = [*_game_warnings(old, new), *_event_warnings(old, new, now)]
    boards = _boards(new, now)
    for stable_id, board in _boards(old, now).items():
        found += _board_warnings(board, boards.get(stable_id))
    stats = _stats(new)
    for (owner, stable_id), formula in _stats(old).items():
        if (owner, stable_id) not in stats:
            found.append(
                f"Nothing feeds the {owner} {stable_id} any more. Its values stay as they are."
            )
        elif stats[owner, stable_id] != formula:
            found.append(
                f"The {owner} {stable_id} is worked out differently from now on, on top of its "
                "old values. A backfill rebuilds them."
            )
    totals = _site_stats(new)
    for stable_id, feeds in _site_stats(old).items():
        if stable_id not in totals:
            found.append(
                f"Nothing feeds the site stat {stable_id} any more. Its total stays as it is."
            )
        elif any(
            totals[stable_id].get(game, formula) != formula for game, formula in feeds.items()
        ):
            found.append(
                f"The site stat {stable_id} is worked out differently from now on, "
                "on top of its old total."
            )
    return found


def _game_warnings(old: Content, new: Content) -> Iterator[str]:
    for game in sorted(old.games):
        name = f"The game {game}"
        if game not in new.games:
            yield f"{name} is taken off the site."
            continue
        if new.has_code(game) and not old.has_code(game):
            yield (
                f"{name} becomes the built-in one. Its puzzles stay the kind that they were, "
                "so withdraw the future ones and add them again."
            )
        if game in old.builds and game not in new.builds:
            yield f"{name} loses its build, so its past puzzles no longer open on the site."


def _event_warnings(old: Content, new: Content, now: dt.datetime) -> Iterator[str]:
    before, after = ({run.slug: run for run in c.events.running_at(now)} for c in (old, new))
    for slug, run in before.items():
        if slug not in after:
            yield f"The event {slug} is running, and stops at once."
        elif run.event.names != after[slug].event.names:
            yield f"The event {slug} is running, so earlier plays have had its old names' values."
        if slug in after and run.event.goal and goal_keys([run]) != goal_keys([after[slug]]):
            yield f"The event {slug} is running, and its goal's progress is left behind."
    for slug in sorted(after.keys() - before.keys()):
        yield f"The event {slug} starts at once. Plays that have finished did not have it."


def _site_stats(content: Content) -> dict[str, dict[str, list[str | None]]]:
    """How each game feeds each one."""
    feeds: dict[str, dict[str, list[str | None]]] = {}
    for game in content.games:
        for rules in every_form(content, game):
            for stat in rules.augmentations.site_stats:
                feeds.setdefault(stat.stable_id, {}).setdefault(game, _formula(stat))
    return feeds


def _board_warnings(old: Leaderboard, new: Leaderboard | None) -> Iterator[str]:
    name = f"The live board {old.stable_id}"
    if new is None:
        yield f"{name} gets no more entries. Those that it has stay readable."
        return
    if (old.order, old.score_technique) != (new.order, new.score_technique):
        yield f"{name} keeps its order and score technique until its next period, or a backfill."
    if (old.rotation or "Daily") != (new.rotation or "Daily"):
        yield f"{name} starts empty, as a {new.rotation or 'Daily'} board. A backfill fills it."
    elif _formula(old) != _formula(new):
        yield f"{name} will mix entries scored the old way and the new, until a backfill."


def _formula(entry: object) -> list[str | None]:
    return [getattr(entry, name, None) for name in _FORMULA]


def _boards(content: Content, now: dt.datetime) -> dict[str, Leaderboard]:
    forms = [rules for game in content.games for rules in offerings(content, game)]
    forms += [content.resolve(game, runs=content.events.running_at(now)) for game in content.games]
    return {
        board.stable_id: board
        for rules in forms[::-1]
        for board in rules.augmentations.leaderboards
    }


def _stats(content: Content) -> dict[tuple[str, str], list[str | None]]:
    stats: dict[tuple[str, str], list[str | None]] = {}
    for game in content.games:
        for rules in offerings(content, game)[::-1]:
            record = " / ".join(filter(None, RecordKey.of(rules)))
            for owner, section in (
                (f"{record} player stat", rules.augmentations.user_aggregate_stats),
                (f"{game} puzzle stat", rules.augmentations.puzzle_aggregate_stats),
            ):
                stats |= {(owner, stat.stable_id): _formula(stat) for stat in section}
    return stats


def broken_puzzles(old: Content, new: Content, puzzles: Sequence[Puzzle]) -> list[str]:
    """Those that work under the old content and would not under the new."""
    return [
        f"Puzzle {puzzle.id}, on {puzzle.date}, {fault}"
        for puzzle in puzzles
        if (fault := _fault(new, puzzle)) and fault != _fault(old, puzzle)
    ]


def _fault(content: Content, puzzle: Puzzle) -> str | None:
    choice = puzzle.front_matter.variant
    if puzzle.game not in content.games:
        return f"needs the game {puzzle.game}."
    if choice and (choice.slug, choice.subvariant_slug) not in content.variants_of(puzzle.game):
        return f"needs the variant {'/'.join(filter(None, (choice.slug, choice.subvariant_slug)))}."
    if puzzle.front_matter.augmentations == Augmentations() and puzzle.front_matter.look == Look():
        return None
    file = read_puzzle(b"---\n%s\n---\n." % content_json(puzzle.front_matter), "puzzle")
    errors = (p for p in check_puzzle(content, puzzle.game, file) if p.severity == "error")
    return next((f"would stop working. {error.message}" for error in errors), None)
