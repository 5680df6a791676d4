"""Running a command's work against the site, whether or not it is being served."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import click

from puzzlery._base.settings import Settings
from puzzlery._cli.options import SettingsOpener
from puzzlery._cli.upgrading import upgrade_progress
from puzzlery._features.operations.prepare import prepare_site
from puzzlery._features.site import Site, open_site

T = TypeVar("T")


def on_site(open_settings: SettingsOpener, work: Callable[[Site], Awaitable[T]]) -> T:
    async def run(settings: Settings) -> T:
        with upgrade_progress() as on_step:
            notices = await prepare_site(settings, on_step=on_step)
        for notice in notices:
            click.echo(notice, err=True)
        async with open_site(settings) as site:
            return await work(site)

    with open_settings() as settings:
        return asyncio.run(run(settings))
