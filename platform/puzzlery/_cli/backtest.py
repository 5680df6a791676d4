import click

from puzzlery._base.date_range import USUAL_DAYS, recent_days
from puzzlery._base.languages import english_json
from puzzlery._base.wire.backtest import Backtest, BacktestedBoard, BacktestedRule, BacktestRequest
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.site import Site
from puzzlery._features.studio.backtest.backtesting import run_backtest


@click.command()
@click.argument("game")
@click.option("--from", "first", metavar="DATE", help=f"If absent, {USUAL_DAYS} days end on --to.")
@click.option("--to", "last", metavar="DATE", default="today", help="Included. Today if absent.")
@click.option("--json", "as_json", is_flag=True, help="Print what the API would reply.")
@site_options
def backtest(
    game: str, first: str | None, last: str, as_json: bool, open_settings: SettingsOpener
) -> None:
    """Run staging beside production over real plays. It writes nothing."""

    async def work(site: Site) -> Backtest:
        usual, _ = recent_days(site.calendar.parse(last, "to"))
        return await run_backtest(site, BacktestRequest(game, first or usual, last))

    result = on_site(open_settings, work)
    if as_json:
        click.echo(english_json(result))
        return
    click.echo(
        f"Plays: {result.completions:,}. Dailies: {result.dailies:,}. "
        f"Staging is revision {result.staging}, and production {result.production}."
    )
    for deed in result.gone:
        needed_by = ", ".join(deed.leaderboards) or "no board"
        click.echo(f"{deed.name} is gone from {deed.plays:,} of them, and needed by {needed_by}.")
    for board in result.leaderboards + result.removed:
        _show(board)
    _show_rules("News items", result.news)
    _show_rules("Players who earn each badge", result.badges)
    _show_rules("Site stats", result.site_stats)
    _show_rules("Players who finish each checklist step", result.checklists)
    _show_rules("Plays that each suspicion flags", result.suspicions)


def _show_rules(heading: str, rules: list[BacktestedRule]) -> None:
    if rules:
        click.secho(f"\n{heading}", bold=True)
    for rule in rules:
        new, old = (f"{o.total:,}" if o else "absent" for o in (rule.staging, rule.production))
        click.echo(f"  {rule.stable_id}: {new} in staging, {old} in production")
        for text in rule.staging.examples if rule.staging else ():
            click.echo(f"    {text}")


def _show(board: BacktestedBoard) -> None:
    click.secho(f"\n{board.stable_id} ({board.change})", bold=True)
    if old := board.production:
        click.echo(f"  production: {old.entered:,} entered, {old.skipped:,} skipped")
    if board.change != "removed":
        click.echo(f"  staging: {board.entered:,} entered, {board.skipped:,} skipped")
    for skip in board.skips:
        click.echo(f"    {skip.count:,}: {skip.reason}, as in play {skip.example.id}")
    if (moves := board.moves) and moves.notable:
        click.echo(
            f"  ranks: {moves.up:,} up, {moves.down:,} down, "
            f"{moves.joined:,} joined, {moves.left:,} left"
        )
    for entry in board.top:
        click.echo(f"  {entry.rank:>3}. {entry.player.name}  {entry.formatted}")
