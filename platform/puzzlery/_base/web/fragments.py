"""Parts of a page that many requests would draw alike, such as its masthead or a puzzle's card.

A fragment's template sees only the values that it is given, the page's language and the site's
identity. All of these are in the cache's key, so what is cached cannot be out of date.
"""

from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

import jinja2
import msgspec
from jinja2.runtime import Context
from markupsafe import Markup, escape

from puzzlery._base.languages import as_written
from puzzlery._base.public_url import base_path

# For each identity, keys included. A key may hold an address, which any visitor can make up.
MAX_CACHED_BYTES = 2_000_000


class _Cache(dict[bytes, str]):
    size = 0

    def add(self, key: bytes, html: str) -> str:
        size = len(key) + len(html.encode())
        if self.size + size > MAX_CACHED_BYTES:
            self.clear()
            self.size = 0
        self[key] = html
        self.size += size
        return html


# Each revision has an identity of its own, and its fragments are dropped along with it.
_caches: WeakKeyDictionary[Any, _Cache] = WeakKeyDictionary()
_key_of = msgspec.json.Encoder(enc_hook=as_written).encode


@jinja2.pass_context
def fragment(
    context: Context, template: str, slots: Mapping[str, str] | None = None, **values: Any
) -> Markup:
    """`slots` are not cached. The template may print each of them, but cannot test or change it."""
    t, identity, slots = context["t"], context["identity"], slots or {}
    if (cache := _caches.get(identity)) is None:
        cache = _caches[identity] = _Cache()
    key = _key_of((template, t.language, base_path.get(), values))
    if (html := cache.get(key)) is None:
        given = {"t": t, "identity": identity, **{name: Markup(_mark(name)) for name in slots}}
        html = cache.add(key, context.environment.get_template(template).render(given | values))
    for name, filling in slots.items():
        html = html.replace(_mark(name), filling and escape(filling))
    return Markup(html)


def _mark(slot: str) -> str:
    """No text that a template prints can look like it, since `<` is escaped."""
    return f"<slot {slot}>"
