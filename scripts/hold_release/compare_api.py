"""Finds what today's OpenAPI document breaks of a held one.

A request that was valid must still be valid, and a reply must still have the shape that was
promised. Schemas are compared by their structure, so a component may be renamed.
"""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

# For each bound, the test that today's value is stricter than the held one.
_BOUNDS = {
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems"), operator.gt),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems"), operator.lt),
    "minProperties": operator.gt,
    "maxProperties": operator.lt,
    "pattern": operator.ne,
    "format": operator.ne,
}
_JSON_TYPES = {str: "string", int: "integer", bool: "boolean", type(None): "null"}


def api_breaks(held: Json, today: Json) -> Iterator[str]:
    for path, operations in held["paths"].items():
        for method, old in operations.items():
            route = f"{method.upper()} {path}"
            if new := today["paths"].get(path, {}).get(method):
                yield from _access_breaks(old, new, route)
                yield from _request_breaks(old, new, route, _Schemas(held, today, is_reply=False))
                yield from _reply_breaks(old, new, route, _Schemas(held, today, is_reply=True))
            else:
                yield f"{route} is gone."


def _access_breaks(old: Json, new: Json, route: str) -> Iterator[str]:
    # Generated clients name their methods after the operation's id.
    if new["operationId"] != old["operationId"]:
        yield f"{route}: its operationId was {old['operationId']}, and is now {new['operationId']}."
    if new["x-role"] not in (old["x-role"], "anyone"):
        yield f"{route} was for the role {old['x-role']}, and is now for {new['x-role']}."


def _request_breaks(old: Json, new: Json, route: str, schemas: "_Schemas") -> Iterator[str]:
    before, now = _inputs(old), _inputs(new)
    for name, part in before.items():
        if name not in now:
            yield f"{route}: {name} is gone."
            continue
        if now[name].get("required") and not part.get("required"):
            yield f"{route}: {name} is now required."
        yield from schemas.breaks(part["schema"], now[name]["schema"], f"{route}: {name}")
    had_body = "requestBody" in old
    for name, part in now.items():
        is_another_media_type = had_body and "in" not in part
        if name not in before and part.get("required") and not is_another_media_type:
            yield f"{route}: {name} is new and required."


def _inputs(operation: Json) -> Json:
    inputs = {
        f"the {each['in']} parameter {each['name']}": each
        for each in operation.get("parameters", ())
    }
    body = operation.get("requestBody", {})
    for media_type, content in body.get("content", {}).items():
        inputs[f"the {media_type} body"] = {"required": body.get("required"), **content}
    return inputs


def _reply_breaks(old: Json, new: Json, route: str, schemas: "_Schemas") -> Iterator[str]:
    for status, reply in old["responses"].items():
        if status not in new["responses"]:
            yield f"{route}: the {status} reply is gone."
            continue
        contents = new["responses"][status].get("content", {})
        for media_type, content in reply.get("content", {}).items():
            where = f"{route}: the {status} reply"
            if media_type in contents:
                yield from schemas.breaks(content["schema"], contents[media_type]["schema"], where)
            else:
                yield f"{where} is no longer {media_type}."


@dataclass
class _Schemas:
    """Compares schemas in one direction: as requests, or as replies."""

    held: Json
    today: Json
    is_reply: bool
    # The references being compared, so that a schema that contains itself is visited once.
    _open: list[tuple[Json, Json]] = field(default_factory=list)

    def breaks(self, old: Json, new: Json, where: str) -> list[str]:
        if (old, new) in self._open:
            return []
        self._open.append((old, new))
        found = list(self._union_breaks(old, new, where))
        self._open.pop()
        return found

    def _union_breaks(self, old: Json, new: Json, where: str) -> Iterator[str]:
        """Each form that the writer may send needs a form that the reader accepts."""
        before, now = _forms(old, self.held), _forms(new, self.today)
        sent, accepted = (now, before) if self.is_reply else (before, now)
        for form in sent:
            pairs = [
                (other, form) if self.is_reply else (form, other)
                for other in accepted
                if _accepts(other["type"], form["type"])
            ]
            if pairs:
                yield from min((list(self._form_breaks(*pair, where)) for pair in pairs), key=len)
            elif self.is_reply:
                yield f"{where} may now be {form['type']}."
            else:
                yield f"{where} may no longer be {form['type']}."

    def _form_breaks(self, old: Json, new: Json, where: str) -> Iterator[str]:
        if "any" in (old["type"], new["type"]):
            return
        yield from self._value_breaks(old, new, where)
        yield from self._field_breaks(old, new, where)
        for key in ("items", "additionalProperties"):
            inner = [each.get(key, {}) for each in (old, new)]
            if any(inner) and all(isinstance(each, dict) for each in inner):
                yield from self.breaks(inner[0], inner[1], f"{where}[]")
        if len(old.get("prefixItems", ())) != len(new.get("prefixItems", ())):
            yield f"{where} has a different number of items."
        elif "prefixItems" in old:
            for place, item in enumerate(old["prefixItems"]):
                yield from self.breaks(item, new["prefixItems"][place], f"{where}[{place}]")

    def _value_breaks(self, old: Json, new: Json, where: str) -> Iterator[str]:
        if "enum" in old and "enum" in new:
            for choice in old["enum"]:
                if choice not in new["enum"]:
                    yield f"{where} has lost the choice {choice!r}."
        if self.is_reply:
            if "format" in old and new.get("format") != old["format"]:
                yield f"{where} no longer has the format {old['format']}."
            return
        if "enum" in new and "enum" not in old:
            yield f"{where} is now limited to {new['enum']}."
        if "default" in old and new.get("default") != old["default"]:
            yield f"{where} no longer defaults to {old['default']!r}."
        for bound, is_stricter in _BOUNDS.items():
            if bound in new and (bound not in old or is_stricter(new[bound], old[bound])):
                yield f"{where} now has a {bound} of {new[bound]}."

    def _field_breaks(self, old: Json, new: Json, where: str) -> Iterator[str]:
        fields = new.get("properties", {})
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        for name, schema in old.get("properties", {}).items():
            if name not in fields:
                yield f"{where}.{name} is gone."
                continue
            if self.is_reply and name in was_required - is_required:
                yield f"{where}.{name} may now be absent."
            yield from self.breaks(schema, fields[name], f"{where}.{name}")
        if not self.is_reply:
            for name in sorted(is_required - was_required):
                yield f"{where}.{name} is now required."


def _forms(schema: Json, document: Json) -> list[Json]:
    """The alternatives of a schema, each with one `type` and no reference at its top."""
    rest = {key: schema[key] for key in schema.keys() - {"$ref", "anyOf", "oneOf", "allOf"}}
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _forms(document["components"]["schemas"][name] | rest, document)
    # Litestar uses allOf only to wrap a single reference.
    if choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return [form for choice in choices for form in _forms(choice | rest, document)]
    if "const" in rest:
        rest["enum"] = [rest["const"]]
    kinds = rest.get("type") or sorted({_JSON_TYPES[type(each)] for each in rest.get("enum", ())})
    return [
        rest | {"type": kind} for kind in ([kinds] if isinstance(kinds, str) else kinds or ["any"])
    ]


def _accepts(reader: str, writer: str) -> bool:
    return reader in (writer, "any") or (reader, writer) == ("number", "integer")
