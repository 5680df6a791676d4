"""A site's Markdown pages. HTML in one stays text, and its pictures come only from `assets/`."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from puzzlery._base.files.text import decode_text, refuse_oversized
from puzzlery._base.public_url import url
from puzzlery._rules.content.assets import asset_path
from puzzlery._rules.content.limits import MAX_LABEL_LENGTH, MAX_PAGE_BYTES
from puzzlery._rules.content.names import title_of
from puzzlery._rules.content.page_files import PAGES, slug_and_language
from puzzlery._rules.content.puzzle_file import split_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# As a link between two files is written in an editor.
_SIBLING = re.compile(r"(?:\./)?([\w-]+)(?:\.[a-z]{2,3})?\.md(#.*)?")


class Mention(NamedTuple):
    text: str
    line: int


class Page:
    """Raises FileError if the file cannot be read."""

    def __init__(self, path: str, data: bytes) -> None:
        refuse_oversized(data, path, MAX_PAGE_BYTES)
        self.slug, self.language = slug_and_language(path)
        # Other site makers put a page's title in front-matter.
        file = split_text(decode_text(data, path), path)
        fields = file.header.value if file.header else None
        given = fields.get("title") if isinstance(fields, dict) else None
        self._first_line = file.body_line
        self._tokens = tokens = _markdown().parse(file.body)
        heading = ""
        if tokens and tokens[0].tag == "h1":
            heading, self._tokens = _plain(tokens[1]), tokens[3:]
        self.title = (heading or str(given or "") or title_of(self.slug))[:MAX_LABEL_LENGTH]
        opening = next(filter(None, map(_plain, self._tokens)), "")
        is_long = len(opening) > MAX_LABEL_LENGTH
        self.summary = f"{opening[:MAX_LABEL_LENGTH].rsplit(' ', 1)[0]}…" if is_long else opening

    def links(self) -> list[Mention]:
        return [Mention(_target(each), line) for each, line in self._inline("link_open")]

    def pictures(self) -> list[Mention]:
        return [Mention(_source(each), line) for each, line in self._inline("image")]

    def texts(self) -> list[Mention]:
        return [Mention(each.content, line) for each, line in self._inline("text")]

    def html(self, picture_url: Callable[[str], str]) -> str:
        def addressed(token: "Token") -> "Token":
            if token.type == "link_open":
                return token.copy(attrs={**token.attrs, "href": url(_target(token))})
            if token.type == "image":
                return token.copy(attrs={**token.attrs, "src": picture_url(_source(token))})
            if align := str(token.attrs.get("style", "")):
                # A table's columns. The pages' security policy allows no style attribute.
                return token.copy(attrs={"class": align.replace("text-align:", "align-")})
            return token.copy(children=[*map(addressed, token.children or ())])

        markdown = _markdown()
        return str(markdown.renderer.render([*map(addressed, self._tokens)], markdown.options, {}))

    def _inline(self, kind: str) -> Iterator[tuple["Token", int]]:
        for block in self._tokens:
            line = self._first_line + (block.map[0] if block.map else 0)
            for token in block.children or ():
                line += token.type in ("softbreak", "hardbreak")
                if token.type == kind:
                    yield token, line


def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Few pages need it, and it is slow to import.

    # With the usual 100 levels, a page of nothing but brackets would take many seconds.
    return MarkdownIt("js-default", {"maxNesting": 20})


def _plain(block: "Token") -> str:
    words = (
        " " if each.type.endswith("break") else each.content
        for each in block.children or ()
        if each.type != "image"
    )
    return "".join(words).strip()


def _target(link: "Token") -> str:
    written = str(link.attrs["href"])
    sibling = _SIBLING.fullmatch(written)
    return f"/{PAGES}/{sibling[1]}{sibling[2] or ''}" if sibling else written


def _source(image: "Token") -> str:
    return asset_path(unquote(str(image.attrs["src"])).removeprefix("..").removeprefix("/"))
