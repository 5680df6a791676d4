"""Changes one value in a JSON file's text, and leaves its comments and layout alone."""

import json
import re
from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.document import read_document
from puzzlery._base.files.source import Node
from puzzlery._features.studio.editor.wire import FormEdit, Spliced
from puzzlery._rules.content.limits import MAX_LANGUAGES

COMMENT = r"//[^\n]*+|/\*[\s\S]*?\*/"
_GAP = re.compile(rf"(?>(?>[\s\u200b\ufeff]+|{COMMENT})*)")
_REST_OF_LINE = re.compile(rf"(?>(?>[ \t]*+(?:{COMMENT}))*)")
_INDENT = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r'^([ \t]+)"', re.MULTILINE)


def splice(edit: FormEdit) -> Spliced:
    document = read_document(edit.text.encode(), "draft.json")
    text = _edited(document.source.text, document.root, edit)
    return Spliced(text, read_document(text.encode(), "draft.json").value)


def _edited(text: str, node: Node, edit: FormEdit) -> str:
    holder = node
    for depth, step in enumerate(edit.field):
        child = _child(node, step)
        if child is None:
            if edit.action == "remove":
                return text
            return _created(text, node, edit.field[depth:], edit)
        holder, node = node, child
    if edit.action == "remove":
        return _removed(text, holder, node)
    if edit.action == "append" and isinstance(node.value, list):
        return _inserted(text, node, None, edit.value)
    if edit.action == "set" and _is_by_language(node.data()) and _is_by_language(edit.value):
        return _with_languages(text, node.data(), edit)
    return _created(text, node, [], edit)


def _is_by_language(value: Any) -> bool:
    is_small = isinstance(value, dict) and len(value) <= MAX_LANGUAGES
    return is_small and all(isinstance(each, str) for each in value.values())


def _with_languages(text: str, old: dict[str, str], edit: FormEdit) -> str:
    """Changes only the languages that differ, so that comments among them stay."""
    new = edit.value
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            action: Literal["set", "remove"] = "set" if key in new else "remove"
            field = [*edit.field, key]
            text = splice(
                replace(edit, text=text, action=action, field=field, value=new.get(key))
            ).text
    return text


def _child(node: Node, step: str | int) -> Node | None:
    if isinstance(node.value, dict) and isinstance(step, str):
        return node.value.get(step)
    if isinstance(node.value, list) and isinstance(step, int) and 0 <= step < len(node.value):
        return node.value[step]
    return None


def _created(text: str, node: Node, missing: Sequence[str | int], edit: FormEdit) -> str:
    value: Any = [edit.value] if edit.action == "append" else edit.value
    for step in reversed(missing):
        value = {step: value}
    if all(isinstance(step, str) for step in missing):
        if missing and isinstance(node.value, dict):
            return _inserted(text, node, str(missing[0]), value[missing[0]])
        if node.value is None or (edit.action == "set" and not missing):
            written = _written(text, value, _indent_at(text, node.start))
            return text[: node.start] + written + text[node.end :]
    raise InvalidError("The form cannot find this place. Change it in the text.", field="field")


def _members(node: Node) -> list[tuple[int, Node]]:
    """Each with its start, which in an object is its key's."""
    if isinstance(node.value, dict):
        return [(node.key_starts[key], child) for key, child in node.value.items()]
    return [(child.start, child) for child in node.value] if isinstance(node.value, list) else []


def _inserted(text: str, holder: Node, key: str | None, value: Any) -> str:
    label = "" if key is None else f"{json.dumps(key)}: "
    outer = _indent_at(text, holder.start)
    members = _members(holder)
    if not members:
        inner, closer = outer + _step(text), holder.end - 1
        member = label + _written(text, value, inner)
        return f"{text[:closer].rstrip()}\n{inner}{member}\n{outer}{text[closer:]}"
    start, last = members[-1]
    comma = _comma_after(text, last.end)
    trailing = "" if comma is None else ","
    if comma is None:
        text, comma = f"{text[: last.end]},{text[last.end :]}", last.end
    if "\n" not in text[holder.start : start]:
        member = label + json.dumps(value, ensure_ascii=False)
        return f"{text[: comma + 1]} {member}{trailing}{text[comma + 1 :]}"
    # A comment at the end of the line stays with the value that it follows.
    at, inner = _past(_REST_OF_LINE, text, comma + 1), _indent_at(text, start)
    return f"{text[:at]}\n{inner}{label}{_written(text, value, inner)}{trailing}{text[at:]}"


def _removed(text: str, holder: Node, node: Node) -> str:
    members = _members(holder)
    index = next(i for i, (_, child) in enumerate(members) if child is node)
    start, comma = members[index][0], _comma_after(text, node.end)
    before = text[:start].rstrip(" \t")
    after = text[node.end :] if comma is None else text[node.end : comma] + text[comma + 1 :]
    if before.endswith("\n"):
        after = after.lstrip(" \t")
        after = after[1:] if after.startswith("\n") else _indent_at(text, start) + after
    earlier = _comma_after(text, members[index - 1][1].end) if index and comma is None else None
    if earlier is not None:
        before = before[:earlier] + before[earlier + 1 :]
    return before + after


def _comma_after(text: str, offset: int) -> int | None:
    at = _past(_GAP, text, offset)
    return at if text[at] == "," else None


def _past(pattern: re.Pattern[str], text: str, offset: int) -> int:
    return next(pattern.finditer(text, offset)).end()


def _indent_at(text: str, offset: int) -> str:
    line = text.rfind("\n", 0, offset) + 1
    return text[line : _past(_INDENT, text, line)]


def _step(text: str) -> str:
    first = _FIRST_INDENT.search(text)
    return first[1] if first else "  "


def _written(text: str, value: Any, indent: str) -> str:
    return json.dumps(value, ensure_ascii=False, indent=_step(text)).replace("\n", "\n" + indent)
