"""The checks of `access` in site.json."""

import re
from collections.abc import Iterator

from puzzlery._base.files.spelling import suggest
from puzzlery._base.languages import versions_in
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.checker.survey import Survey
from puzzlery._rules.content.access import Access

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*")


def check_access(access: Access, survey: Survey) -> Iterator[Finding]:
    for game in access.games:
        if game not in survey.games:
            # Only a warning, so that removing a game does not need a second edit.
            message = f"This locks nothing: there is no such game. {suggest(game, survey.games)}"
            yield Finding(("access", "games", game), message, "warning", at_key=True)
    if access.link and not all(map(_WEB_ADDRESS.fullmatch, versions_in(access.link).values())):
        message = "Write a whole address, such as https://example.com/subscribe."
        yield Finding(("access", "link"), message)
