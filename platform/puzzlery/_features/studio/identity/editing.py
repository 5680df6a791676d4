"""Writes the Identity form's changes into site.json, and leaves the rest of the file alone."""

from collections.abc import Mapping
from typing import Any, Literal

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.text import decode_text
from puzzlery._base.wire.common import Body, Reply
from puzzlery._features.studio.editor.splicing import splice
from puzzlery._features.studio.editor.wire import FormEdit
from puzzlery._rules.content.layout import SITE_FILES

_Field = Literal["name", "tagline", "logo", "icon", "colors", "links", "games"]


class IdentityEdit(Body, frozen=True):
    # Of the site.json that the form was drawn from, or empty if there was none.
    etag: str
    # Null removes a field. The checker judges the values, as it does any file's.
    fields: dict[_Field, Any]


class SavedIdentity(Reply, frozen=True):
    revision: int
    warnings: list[str]
    etag: str
    # The address of the picture that a link to the site would now have.
    picture: str
    # Unless one is given, it is made from the light theme's.
    dark_accent: str


def site_file(files: Mapping[str, bytes]) -> str:
    return next((name for name in SITE_FILES if name in files), SITE_FILES[0])


def is_yaml(path: str) -> bool:
    return path.endswith((".yaml", ".yml"))


def edited(path: str, data: bytes | None, edit: IdentityEdit) -> bytes:
    if is_yaml(path):
        raise InvalidError(f"{path} is YAML, so it is edited as text, on the Edit page.")
    text = "{}\n" if data is None else decode_text(data, path)
    for name, value in edit.fields.items():
        text = splice(FormEdit(text, "remove" if value is None else "set", [name], value)).text
    return text.encode()
