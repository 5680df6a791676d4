"""The OpenAPI document, and a reference page made from it that needs no network or script."""

from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Request, Router
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin, OpenAPIRenderPlugin
from litestar.routes import HTTPRoute
from markupsafe import Markup, escape

from puzzlery._base.public_url import base_path
from puzzlery._base.web.rendering import PAGE_HEADERS, identity_of
from puzzlery._base.web.templates import templates
from puzzlery._base.wire.problems import ProblemDetails
from puzzlery._server import problems

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_FILE = {"schema": {"type": "string", "format": "binary"}}
_FILE_BODY = {"required": True, "content": {"application/octet-stream": _FILE}}


def config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Puzzlery",
        version=version("puzzlery"),
        description="Routes under `/api/v1` are permanent. Errors are RFC 9457 problem details.",
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
        openapi_router=Router(
            "/schema",
            route_handlers=[],
            response_headers=PAGE_HEADERS,
            opt={"role": "anyone", "has_identity": True},
            include_in_schema=False,
        ),
        render_plugins=[_Reference(path="/"), _Document()],
    )


class _Document(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: Json) -> bytes:
        return msgspec.json.encode(_completed(request, openapi_schema))


class _Reference(OpenAPIRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: Json) -> bytes:
        document = _completed(request, openapi_schema)
        by_tag: dict[str, list[tuple[str, str, Json]]] = {}
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                by_tag.setdefault(operation["tags"][0], []).append((method, path, operation))
        page = templates.get_template("reference.html")
        return page.render(
            api=document,
            by_tag=by_tag,
            type_of=_type_of,
            prose=_prose,
            simulated=request.app.state.site.settings.simulated,
        ).encode()


def _completed(request: Request[Any, Any, Any], generated: Json) -> Json:
    """Add what Litestar cannot see: roles, our error shape, and files that go in or out."""
    document: Json = _with_any_of(generated)
    [problem], schemas = msgspec.json.schema_components(
        [ProblemDetails], ref_template=_SCHEMAS + "{name}"
    )
    document["info"]["title"] = str(identity_of(request).name or document["info"]["title"])
    document["servers"] = [{"url": base_path.get() or "/"}]
    document["components"]["schemas"] |= schemas
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    handlers: dict[str, HTTPRouteHandler] = {
        handler.handler_name: handler
        for route in request.app.routes
        if isinstance(route, HTTPRoute)
        for handler in route.route_handlers
    }
    for operations in document["paths"].values():
        for operation in operations.values():
            options = handlers[operation["operationId"]].opt
            operation["summary"] = operation["operationId"].replace("_", " ").capitalize()
            operation["x-role"] = options["role"]
            operation["security"] = [{"token": []}, *([{}] if options["role"] == "anyone" else [])]
            operation["responses"].pop("400", None)
            operation["responses"]["default"] = {
                "description": "A refusal or a failure.",
                "content": {problems.MEDIA_TYPE: {"schema": problem}},
            }
            if options.get("takes_file"):
                operation["requestBody"] = _FILE_BODY
            if media_types := options.get("gives_file"):
                operation["responses"]["200"]["content"] = dict.fromkeys(media_types, _FILE)
    return document


def _with_any_of(part: Any) -> Any:
    """A copy. Litestar writes a union as oneOf, which a whole number fails by matching twice."""
    if isinstance(part, dict):
        return {"anyOf" if key == "oneOf" else key: _with_any_of(part[key]) for key in part}
    return [_with_any_of(item) for item in part] if isinstance(part, list) else part


def _type_of(schema: Json) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].removeprefix(_SCHEMAS))
    if choices := schema.get("anyOf"):
        return Markup(" or ").join(map(_type_of, choices))
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        return Markup(" or ").join(msgspec.json.encode(choice).decode() for choice in choices)
    if "items" in schema:
        return Markup("list of ") + _type_of(schema["items"])
    if schema.get("additionalProperties"):
        return Markup("map of ") + _type_of(schema["additionalProperties"])
    kind = schema.get("format") or schema.get("type") or "any JSON"
    return escape(" or ".join(kind) if isinstance(kind, list) else kind)


def _prose(text: str) -> Markup:
    """Descriptions use one piece of Markdown: backticks."""
    code = Markup("<code>{}</code>")
    return Markup("").join(
        code.format(part) if index % 2 else part for index, part in enumerate(text.split("`"))
    )
