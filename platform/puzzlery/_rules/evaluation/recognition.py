"""The sections that look beyond one game's boards: site stats, news, badges and checklists."""

import math

import puzzlery_expr as expr
from puzzlery._base.formats import format_value
from puzzlery._base.numbers import is_finite
from puzzlery._base.wire.completions import Badge
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import names_in
from puzzlery._rules.content.site import is_site_wide
from puzzlery._rules.content.structs import (
    Achievement,
    Augmentations,
    ChecklistItem,
    Measure,
    NewsRule,
    Notable,
)
from puzzlery._rules.evaluation.effects import Effects, Priors, Story
from puzzlery._rules.evaluation.formula import (
    Scope,
    SkipError,
    is_true,
    number,
    passes,
    run,
    text_of,
    value_of,
)

SPOILER = "•••"
MAX_STEP_COUNT = 2**31 - 1


def add_to_site_stats(augmentations: Augmentations, effects: Effects, priors: Priors) -> None:
    for stat in augmentations.site_stats:
        prior = priors.site.get(stat.stable_id)
        scope = {**effects.scope, "prior": expr.UNDEFINED if prior is None else prior}
        with effects.attempt("siteStats", stat.stable_id, stat, scope):
            value = value_of(stat, scope, effects.scope)
            replaces = stat.value_exp and "prior" in names_in(stat.value_exp)
            total = value if replaces else float(prior or 0) + value
            effects.site_stats[stat.stable_id] = number(total, "the total")


def tell_news(augmentations: Augmentations, effects: Effects, priors: Priors) -> None:
    if not augmentations.news:
        return
    scope = {**effects.scope, "previousBest": priors.bests, "streak": priors.streak}
    for rule in augmentations.news:
        with effects.attempt("news", rule.stable_id, rule, scope):
            effects.stories.append(_story(rule, scope, effects.scope))


def _story(rule: NewsRule, scope: Scope, deeds: Scope) -> Story:
    if rule.deed_id or rule.value_exp:
        value = value_of(rule, scope, deeds)
    elif rule.filter_exp and not passes(run("filterExp", rule.filter_exp, scope)):
        raise SkipError(f"the filter `{rule.filter_exp}` did not pass")
    else:
        value = None
    text, guarded = (
        format_value(rule.format_string, value or 0, shown)
        for shown in (text_of(rule, deeds), SPOILER)
    )
    return Story(rule, value, text, None if rule.spoiler else guarded)


def notable_badge(notable: Notable) -> Badge:
    return Badge(notable.notable_name, notable.shown_title, notable.icon, notable.description)


def achievement_badge(game: str, each: Achievement) -> Badge:
    name = each.stable_id if is_site_wide(each.stable_id) else f"{game}:{each.stable_id}"
    return Badge(name, each.name, each.icon, each.description, each.tier)


def badges_in(game: str, sections: Augmentations) -> dict[str, Badge]:
    badges = [
        *(notable_badge(each) for each in sections.completion_notables),
        *(achievement_badge(game, a) for a in sections.achievements if a.status != "draft"),
    ]
    return {badge.name: badge for badge in badges}


def award_badges(
    augmentations: Augmentations, effects: Effects, priors: Priors, *, solved: bool
) -> None:
    badges = {}
    for notable in augmentations.completion_notables:
        entry = Measure(value_exp=notable.value_exp)
        with effects.attempt("completionNotables", notable.notable_name, entry, effects.scope):
            _skip_unless("valueExp", notable.value_exp, effects.scope)
            badges[notable.notable_name] = notable_badge(notable)
    achievements = [each for each in augmentations.achievements if each.status != "draft"]
    scope = _achievement_scope(effects, priors, solved=solved) if achievements else {}
    for each in achievements:
        with effects.attempt(
            "achievements", each.stable_id, Measure(value_exp=each.unlock_exp), scope
        ):
            _skip_unless("unlockExp", each.unlock_exp, scope)
            badge = achievement_badge(priors.game, each)
            badges[badge.name] = badge
    effects.badges = list(badges.values())


def _achievement_scope(effects: Effects, priors: Priors, *, solved: bool) -> Scope:
    player = {scope_name(stat): value for stat, value in effects.user_stats.items()}
    everyone = {**priors.site, **effects.site_stats}
    return {
        **effects.given,
        "round": {**effects.scope, "won": solved},
        "game": {
            "player": {**player, "played": priors.played + 1},
            "everyone": {scope_name(stat): value for stat, value in everyone.items()},
        },
    }


def _skip_unless(field: str, source: str | None, scope: Scope) -> None:
    if not is_true(run(field, source or "false", scope)):
        raise SkipError(f"{field} `{source}` was not true")


def measure_steps(augmentations: Augmentations, effects: Effects) -> None:
    for checklist in augmentations.checklists:
        counts = effects.steps[checklist.stable_id] = [0] * len(checklist.items)
        for place, item in enumerate(checklist.items):
            entry = Measure(value_exp=item.increment_exp, filter_exp=item.filter_exp)
            step_id = f"{checklist.stable_id}/{place + 1}"
            with effects.attempt("checklists", step_id, entry, effects.scope):
                counts[place] = _increment(item, effects.scope)


def _increment(item: ChecklistItem, scope: Scope) -> int:
    if item.filter_exp:
        _skip_unless("filterExp", item.filter_exp, scope)
    value = run("incrementExp", item.increment_exp or "1", scope)
    if value is not True and not (is_finite(value) and value >= 1):
        raise SkipError(f"incrementExp `{item.increment_exp}` made no progress")
    return min(math.floor(value), MAX_STEP_COUNT)
