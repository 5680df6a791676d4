"""The addresses that the site tells of finishes, badges and new days."""

import json

import click
import msgspec

from puzzlery._catalog.site.store import filled_until
from puzzlery._catalog.webhooks import store
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.publishing.webhooks.posting import checked_url
from puzzlery._features.site import Site

_ID = click.argument("webhook_id", metavar="ID", type=click.IntRange(1, 2**31 - 1))
_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def webhooks() -> None:
    """Tell another server of finishes, badges and new days."""


@webhooks.command()
@click.argument("url")
@_JSON
@site_options
def add(url: str, as_json: bool, open_settings: SettingsOpener) -> None:
    """Send to URL from now on, and print the secret that signs its messages."""
    checked = checked_url(url)

    async def work(site: Site) -> store.Receiver:
        async with site.database.transaction() as connection:
            # The servers' day, since this machine's clock may differ from theirs.
            today = await filled_until(connection) or site.calendar.today()
            return await store.add(connection, checked, today)

    added = on_site(open_settings, work)
    if as_json:
        click.echo(json.dumps({"id": added.id, "secret": added.secret}))
    else:
        click.echo(f"Added webhook {added.id}. Its secret, shown once:", err=True)
        click.echo(added.secret)


@webhooks.command("list")
@_JSON
@site_options
def list_webhooks(as_json: bool, open_settings: SettingsOpener) -> None:
    """Show each webhook, and how its deliveries are going."""

    async def work(site: Site) -> None:
        async with site.database.snapshot() as connection:
            urls, found = await store.urls(connection), await store.described(connection)
        if as_json:
            listed = [{**msgspec.to_builtins(each), "url": urls[each.id]} for each in found]
            click.echo(json.dumps({"webhooks": listed}))
            return
        for each in found:
            state = "failing" if each.failing else "active"
            state = f"paused: {each.paused_for}" if each.paused_for else state
            counts = f"{each.pending:,} pending, {each.dropped:,} dropped"
            click.echo(f"{each.id}  {urls[each.id]}  {counts}, {state}")
        if not found:
            click.echo("There are no webhooks. `puzzlery webhooks add URL` adds one.", err=True)

    on_site(open_settings, work)


@webhooks.command()
@_ID
@site_options
def remove(webhook_id: int, open_settings: SettingsOpener) -> None:
    """Stop sending to a webhook, and forget its messages."""

    async def work(site: Site) -> None:
        async with site.database.connection() as connection:
            await store.remove(connection, webhook_id)

    on_site(open_settings, work)
    click.echo(f"Removed webhook {webhook_id}.")


@webhooks.command()
@_ID
@site_options
def resume(webhook_id: int, open_settings: SettingsOpener) -> None:
    """Send to a webhook that was paused by a restore, or by its answer of 410."""

    async def work(site: Site) -> None:
        async with site.database.connection() as connection:
            await store.resume(connection, webhook_id)

    on_site(open_settings, work)
    click.echo(f"Resumed webhook {webhook_id}.")
