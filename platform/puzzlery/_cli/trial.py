"""`puzzlery try`: a completion with no database."""

import datetime as dt
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import click
import msgspec
from msgspec.structs import astuple, replace

import puzzlery_expr as expr
from puzzlery._base.errors import refuse_errors
from puzzlery._base.files.text import read_bytes
from puzzlery._base.languages import (
    ENGLISH,
    in_language,
    languages,
    one_line,
)
from puzzlery._base.wire.completions import Deed
from puzzlery._base.wire.problems import Problem
from puzzlery._cli.options import content_option
from puzzlery._rules.checker.checks import Checker, check_content, check_puzzle
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.content.structs import FrontMatter
from puzzlery._rules.evaluation.deeds_file import DeedsFile
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.evaluation.explanation import Explanation, explain
from puzzlery._rules.evaluation.values import values_beyond_completion, values_by_section
from puzzlery._rules.fold.fold import first_play
from puzzlery._rules.games.converting import split_for


@click.command("try")
@click.option("--game", required=True, help="The game's slug.")
@click.option("--deeds", "deeds_path", required=True, type=Path, help="A JSON list of deeds.")
@click.option("--puzzle", "puzzle_path", type=Path, help="A puzzle file, for its front-matter.")
@click.option("--event", "events", multiple=True, help="An event's slug, to try it as running.")
@click.option("--at", type=click.DateTime(), help="When it finishes, for $play. Default: now.")
@click.option(
    "--language",
    type=click.Choice(list(languages())),
    default=ENGLISH,
    help="The one to show players' text in.",
)
@content_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def trial(
    game: str,
    deeds_path: Path,
    puzzle_path: Path | None,
    events: Sequence[str],
    at: dt.datetime | None,
    language: str,
    content: Path | None,
    as_json: bool,
) -> None:
    """Show what a play's deeds would do, as a player's first play. Nothing is stored."""
    file = DeedsFile.read(read_bytes(deeds_path), str(deeds_path))
    loaded, front_matter = _load(game, puzzle_path, content, file.report.deeds)
    runs = [loaded.events.supposed(slug) for slug in events]
    rules = loaded.resolve(game, front_matter, runs)
    deeds = file.deeds(rules.augmentations.deeds)
    deeds = replace(deeds, solved=file.report.solved, events=loaded.events.names_in(runs))
    at, shown = at or dt.datetime.now().astimezone(), file.report.show_leaderboards
    effects = first_play(rules, deeds, shown, at=at, offered=len(loaded.games))
    click.echo((_as_json if as_json else _as_text)(rules, effects, language))


def _load(
    game: str, puzzle_path: Path | None, folder: Path | None, sample: Sequence[Deed]
) -> tuple[Content, FrontMatter]:
    files = read_folder(folder)
    problems = check_content(files)
    refuse_errors(problems)
    content = Content.load(files)
    front_matter = FrontMatter()
    if puzzle_path is not None:
        puzzle = split_for(
            content.code(game), read_bytes(puzzle_path), str(puzzle_path), game
        ).decoded()
        problems += check_puzzle(content, game, puzzle)
        front_matter = puzzle.front_matter
    for warning in refuse_errors(problems):
        click.echo(warning, err=True)
    # One play may lack any deed, so what the sample alone shows up is only a doubt here.
    sampled = Checker(files, {game: sample})
    for problem in (each for path in sorted(files) for each in sampled.check_file(path)):
        if problem.severity == "error":
            click.echo(
                Problem(problem.file, problem.line, problem.column, "warning", problem.message),
                err=True,
            )
    return content, front_matter


def _as_json(rules: Resolved, effects: Effects, language: str) -> str:
    explained, shown = explain(effects), partial(in_language, language=language)
    reply = {
        "displayName": rules.display_name,
        **msgspec.to_builtins(effects.completion("daily"), enc_hook=shown),
        "news": [
            {"stableID": rule.stable_id, "title": rule.display_name, "value": value, "text": text}
            for rule, value, text, _ in effects.stories
        ],
        **{each.name: values for each, values in values_beyond_completion(effects).items()},
        "checklists": effects.steps,
        "suspicions": [
            {"stableID": rule.stable_id, "title": rule.display_name, "evidence": evidence}
            for rule, evidence in effects.flags
        ],
        "scope": effects.scope,
        "skipped": [
            {"section": each.section, "stableID": each.stable_id, "reason": each.reason_with_values}
            for each in explained
            if each.skipped
        ],
        "explained": explained,
    }
    return msgspec.json.format(msgspec.json.encode(reply, enc_hook=shown)).decode()


def _as_text(rules: Resolved, effects: Effects, language: str) -> str:
    boards = [
        (
            board.stable_id,
            in_language(board.display_name, language) + ("" if shown else " (hidden)"),
            formatted,
        )
        for board, _, _, _, formatted, shown in map(astuple, effects.postings)
    ]
    sections: dict[str, Sequence[Sequence[str]]] = {
        "Scope": [(name, expr.to_text(value)) for name, value in effects.scope.items()],
        "Leaderboards": boards,
        "Table": [(row.title, row.formatted) for row in effects.table],
        "Sidebar": [(row.title, row.formatted) for row in effects.sidebar],
        **{
            section.title: [(key, expr.to_text(value)) for key, value in values.items()]
            for section, values in values_by_section(effects).items()
        },
        "News": [
            (each.rule.stable_id, each.rule.display_name, each.text) for each in effects.stories
        ],
        "Badges": [(each.name, each.title) for each in effects.badges],
        "Checklists": [(key, expr.to_text(counts)) for key, counts in effects.steps.items()],
        "Suspicions": [(rule.stable_id, rule.display_name) for rule, _ in effects.flags],
    }
    blocks = [
        "\n".join([title, *_aligned([[in_language(c, language) for c in row] for row in rows])])
        for title, rows in sections.items()
        if rows
    ]
    why = [line for each in explain(effects) for line in _why(each)]
    blocks += ["\n".join(["Why", *why])] if why else []
    return "\n\n".join([in_language(one_line(rules.display_name), language), *blocks])


def _why(explanation: Explanation) -> Iterable[str]:
    yield f"  {explanation.stable_id} ({explanation.section})"
    steps = [
        *explanation.steps.items(),
        *([("skipped", explanation.skipped)] if explanation.skipped else []),
    ]
    yield from (f"    {label:<11}  {text}" for label, text in steps)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterable[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
