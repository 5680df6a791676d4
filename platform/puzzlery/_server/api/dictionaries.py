# ruff: noqa: A002 (the API calls a parameter `list`)

from typing import Annotated

from litestar import Response, Router, delete, get, post, put
from litestar.params import FromPath, JSONBody, PathParameter, QueryParameter

from puzzlery._base.errors import InvalidError
from puzzlery._base.web.rendering import text_for
from puzzlery._base.wire.words import (
    ImportedDecisions,
    PersonalWord,
    PersonalWords,
    ReviewedWord,
    ReviewedWords,
    Verdict,
)
from puzzlery._catalog.dictionaries import sheet, store
from puzzlery._catalog.dictionaries.alphabets import (
    LANGUAGE_OF,
    LONGEST_WORD,
    alphabet_of,
    word_for,
)
from puzzlery._catalog.players.store import lock_players
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio import word_previews

MAX_PERSONAL_WORDS = 500

_LISTS = f"One of {', '.join(LANGUAGE_OF)}."
ListInPath = Annotated[str, PathParameter(description=_LISTS)]
PageSize = Annotated[int, QueryParameter(ge=1, le=1_000)]


@get("/me/words", role="player")
async def get_my_words(request: SiteRequest) -> PersonalWords:
    """Your personal dictionary, which a practice game can use."""
    async with request.site.database.connection() as connection:
        return PersonalWords(await store.personal_words(connection, request.player.id))


@put("/me/words/{list:str}/{word:str}", role="player")
async def add_my_word(request: SiteRequest, list: ListInPath, word: FromPath[str]) -> PersonalWord:
    """Add a word to your personal dictionary."""
    me, new = request.player.id, PersonalWord(list, word_for(list, word))
    async with request.site.database.transaction() as connection:
        await lock_players(connection, [me])
        words = await store.personal_words(connection, me)
        if new not in words and len(words) >= MAX_PERSONAL_WORDS:
            message = f"Your dictionary holds at most {MAX_PERSONAL_WORDS} words. Remove one first."
            raise InvalidError(message, field="word")
        await store.add_personal(connection, me, new)
    return new


@delete("/me/words/{list:str}/{word:str}", role="player")
async def remove_my_word(request: SiteRequest, list: ListInPath, word: FromPath[str]) -> None:
    """Take a word out of your personal dictionary. Games that have begun keep it."""
    old = PersonalWord(list, word_for(list, word))
    async with request.site.database.connection() as connection:
        await store.remove_personal(connection, request.player.id, old)


@get("/admin/words/reports", role="designer")
async def get_word_reports(
    request: SiteRequest,
    list: Annotated[str | None, QueryParameter(description=_LISTS)] = None,
    limit: PageSize = 100,
) -> ReviewedWords:
    """Refused words that await a decision, most reported first."""
    if list is not None:
        alphabet_of(list)
    async with request.site.database.connection() as connection:
        return ReviewedWords(*await store.queue(connection, [list] if list else LANGUAGE_OF, limit))


@get("/admin/words/{list:str}", role="designer")
async def search_words(
    request: SiteRequest,
    list: ListInPath,
    search: Annotated[str, QueryParameter(min_length=1, max_length=LONGEST_WORD)],
    limit: PageSize = 100,
) -> ReviewedWords:
    """The words, listed or decided, that hold these letters in a row."""
    site, letters = request.site, alphabet_of(list).fold(search)
    found = await site.workers.slow((await site.dictionaries.current()).search, list, letters)
    async with site.database.connection() as connection:
        return ReviewedWords(await store.describe(connection, list, found[:limit]), len(found))


@put("/admin/words/{list:str}/{word:str}", role="designer")
async def decide_word(
    request: SiteRequest, list: ListInPath, word: FromPath[str], data: JSONBody[Verdict]
) -> ReviewedWord:
    """Let a word into the list, or keep it out, for puzzles that open from now on."""
    word = word_for(list, word)
    async with request.site.database.transaction() as connection:
        if (shown := request.query_params.get("shown")) is not None:
            await word_previews.refuse_stale(connection, text_for(request), list, word, shown)
        await store.decide(connection, {(list, word): data.decision})
        return (await store.describe(connection, list, [word]))[0]


@get("/admin/words.csv", role="designer", media_type="text/csv")
async def export_words(request: SiteRequest) -> Response[bytes]:
    """Every waiting report, then every decision."""
    async with request.site.database.snapshot() as connection:
        waiting, _ = await store.queue(connection, LANGUAGE_OF, None)
        words = [*waiting, *await store.decided(connection)]
    return Response(
        await request.site.workers.slow(sheet.write_sheet, words),
        media_type="text/csv",
        headers={"Content-Disposition": 'attachment; filename="words.csv"'},
    )


@post(
    "/admin/words.csv",
    role="designer",
    status_code=200,
    request_max_body_size=sheet.MAX_SHEET_BYTES,
    takes_file=True,
)
async def import_words(
    request: SiteRequest,
    encoding: Annotated[str | None, QueryParameter(max_length=40)] = None,
) -> ImportedDecisions:
    """Take all the decisions in the CSV file that is the body, or none if a row is wrong."""
    decisions = await request.site.workers.slow(sheet.read_sheet, await request.file(), encoding)
    async with request.site.database.transaction() as connection:
        if confirmation := request.confirmation:
            preview = await word_previews.of_sheet(connection, text_for(request), decisions)
            confirmation.require(preview)
        await store.decide(connection, decisions)
    accepted = sum(decision == "accept" for decision in decisions.values())
    return ImportedDecisions(accepted, len(decisions) - accepted)


router = Router(
    "/",
    route_handlers=[
        get_my_words,
        add_my_word,
        remove_my_word,
        get_word_reports,
        search_words,
        decide_word,
        export_words,
        import_words,
    ],
    tags=["Words"],
)
