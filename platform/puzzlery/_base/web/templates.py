import datetime as dt
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, quote_plus

import jinja2
import msgspec
from babel.dates import format_datetime
from jinja2.runtime import Context
from markupsafe import Markup

import puzzlery_expr as expr
from puzzlery._base.languages import ENGLISH, Translated, one_line
from puzzlery._base.paths import TEMPLATES
from puzzlery._base.public_url import url
from puzzlery._base.web.assets import asset, plotly_script
from puzzlery._base.web.fragments import fragment
from puzzlery._base.web.text import Text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


@jinja2.pass_context
def in_page_language(context: Context, value: Any) -> Any:
    """Every value that a template prints goes through this."""
    if isinstance(value, Translated):
        return context["t"].own(value) if "t" in context else str(value)
    return value


@jinja2.pass_context
def markdown(context: Context, text: str) -> Markup:
    """HTML in it stays text, and it can load no image."""
    if not text:
        return Markup()
    reader = _markdown_reader()
    blocks = reader.parse(in_page_language(context, text))
    for token in (each for block in blocks for each in block.children or ()):
        if token.type == "link_open":
            token.attrSet("href", url(str(token.attrs["href"])))
    return Markup(reader.renderer.render(blocks, reader.options, {}))


@cache
def _markdown_reader() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Few pages need it, and it is slow to import.

    return MarkdownIt("js-default").disable("image")


def board_address(
    stable_id: str,
    date: dt.date | None = None,
    around: str | None = None,
    cursor: str | None = None,
    among: str | None = None,
) -> str:
    given = {"date": date, "around": around, "among": among, "cursor": cursor}
    query = "&".join(f"{name}={quote_plus(str(value))}" for name, value in given.items() if value)
    return f"/leaderboards/{quote(stable_id)}" + (f"?{query}" if query else "")


@lru_cache(maxsize=256)
def thumbnail(rows: tuple[str, ...]) -> Markup:
    """Drawing these would be most of the Today page's cost, and they are the same for everyone."""
    return Markup(templates.get_template("thumbnail.html").render(rows=rows))


def as_json(value: object) -> str:
    def plain(other: Any) -> str | float:
        return str(other) if isinstance(other, Translated) else float(other)

    return msgspec.json.encode(value, enc_hook=plain).decode()


def english_date(moment: dt.date, pattern: str) -> str:
    """By a CLDR pattern, whatever the server's own locale is."""
    return format_datetime(moment, pattern, locale=ENGLISH)


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=in_page_language,
)
templates.globals["url"] = url
templates.globals["fragment"] = fragment
templates.globals["asset"] = asset
templates.globals["board_address"] = board_address
templates.globals["thumbnail"] = thumbnail
templates.globals["plotly_script"] = plotly_script
templates.filters["as_json"] = as_json
templates.filters["clock"] = lambda seconds: expr.format_value("[time]", seconds)
# The studio and analytics are in English. Players' pages have their own language's `t`.
templates.filters["date"] = english_date
templates.filters["number"] = lambda number: Text(ENGLISH).number(number)
templates.filters["plural"] = lambda count, *forms: Text(ENGLISH).plural(count, *forms)
templates.filters["markdown"] = markdown
templates.filters["one_line"] = one_line
