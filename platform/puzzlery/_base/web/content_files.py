"""Replies that hold a designer's picture, font or stylesheet."""

import hashlib

from litestar import Response

from puzzlery._base.web.rendering import AnyRequest

_HEADERS = {
    # An SVG that is opened on its own is a document, and must not run scripts as this site.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "X-Content-Type-Options": "nosniff",
    # A deploy can change the file, and it may be for one player only.
    "Cache-Control": "private, no-cache",
}


def content_file(request: AnyRequest, data: bytes, media_type: str) -> Response[bytes]:
    etag = f'"{hashlib.sha256(data).hexdigest()[:32]}"'
    headers = {**_HEADERS, "ETag": etag}
    if etag in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, headers=headers)
    return Response(data, media_type=media_type, headers=headers)
