"""A player's own dictionary, and the designers' review of words."""

from typing import Any

from litestar import Response, get

from puzzlery._base.web.rendering import render
from puzzlery._catalog.dictionaries.alphabets import LANGUAGE_OF, LONGEST_WORD, SHORTEST_WORD
from puzzlery._features.request import SiteRequest
from puzzlery._server.api.dictionaries import MAX_PERSONAL_WORDS

_WORDS: dict[str, Any] = {"lists": LANGUAGE_OF, "shortest": SHORTEST_WORD, "longest": LONGEST_WORD}


@get("/words")
async def words_page(request: SiteRequest) -> Response[bytes]:
    return render(request, "words.html", 200, most=MAX_PERSONAL_WORDS, **_WORDS)


@get("/words/review")
async def review_page(request: SiteRequest) -> Response[bytes]:
    may_review = request.viewer is not None and "designer" in request.viewer.roles
    status = 200 if may_review else 403
    return render(request, "words_review.html", status, may_review=may_review, **_WORDS)
