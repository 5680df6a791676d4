from litestar import Response, Router, get, post
from litestar.params import JSONBody
from litestar.types import ControllerRouterHandler

from puzzlery._base.calendar import DAY
from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.new_variant import making, settings_form, styles, wire
from puzzlery._features.studio.new_variant.scheduling import WEEKDAYS
from puzzlery._features.studio.puzzles.month import generated_games
from puzzlery._rules.content.assets import type_of
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.looks.tokens import FONTS


@get("/studio/new-variant", role="designer")
async def new_variant_page(request: SiteRequest) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        content = (await request.site.revisions.staging(connection)).content
    games = [
        {
            "slug": slug,
            "rules": (rules := content.resolve(slug)),
            "hue": hue_of(content, slug),
            "settings": settings_form.settings_of(content, slug),
            "deeds": (deeds := [d for d in rules.augmentations.deeds if d.kind == "number"]),
            "names": [scope_name(deed.id) for deed in deeds],
        }
        for slug in generated_games(content)
    ]
    own = {path: type_of(path).kind for path in sorted(content.assets)}
    ready = {path: label for path, (label, _) in styles.STYLESHEETS.items()}
    return render(
        request,
        "studio/new_variant.html",
        games=games,
        shown=settings_form.shown,
        swatches=styles.SWATCHES,
        fonts=[*FONTS, *(path for path, kind in own.items() if kind == "font")],
        stylesheets=ready
        | {p: p for p, kind in own.items() if kind == "stylesheet" and p not in ready},
        weekdays=WEEKDAYS,
        tomorrow=request.site.calendar.today() + DAY,
    )


@post("/review", role="designer", status_code=200)
async def review_variant(
    request: SiteRequest, data: JSONBody[wire.VariantDraft]
) -> wire.VariantReview:
    return await making.review(request.site, data)


@post("/play", role="designer")
async def play_variant(request: SiteRequest, data: JSONBody[wire.VariantDraft]) -> DailyPuzzle:
    return await making.play(request.site, request.player.id, data)


@post("/save", role="designer", status_code=200)
async def save_variant(
    request: SiteRequest, data: JSONBody[wire.VariantDraft]
) -> wire.SavedVariant:
    return await making.save_variant(request.site, request.player.id, data)


_internal = Router(
    "/internal/studio/new-variant",
    route_handlers=[review_variant, play_variant, save_variant],
    request_max_body_size=MAX_FILE_BYTES,
)

api: list[ControllerRouterHandler] = []
pages: list[ControllerRouterHandler] = [new_variant_page, _internal]
