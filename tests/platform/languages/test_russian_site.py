"""With Russian chosen, nothing that a player sees of the built-in content is English."""

import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import urlsplit

import msgspec

from puzzlery._base.languages import in_language
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.fields import Shape, shown_fields
from puzzlery._rules.content.folder import read_folder
from puzzlery.client import ClubBoardRules
from support.furnished import bearer
from support.puzzles import play_out
from support.sites import finish

NAMES = "Puzzlery Wardle Wardl Slidefive Slidefour SpellTower Typeshift Trioshift Centershift"
NAMES += " Flipart Wordbind"
KEYS = "Enter Backspace Delete Escape Esc Tab Shift Ctrl Home End Insert"
# The switch of languages names each one in itself.
MAY_STAY = {*NAMES.split(), *KEYS.split(), "English", "iPhone", "JavaScript", "Wordle"}
# The fields of the API's replies that hold text for players.
SHOWN = {"displayName", "shortDescription", "title", "subtitle", "description", "formatted"}
SHOWN |= {"previous", "text", "share", "help", "formattedTarget", "rules", "message"}
MISSING = ["/nowhere", "/play/999", "/players/999", "/clubs/999", "/clubs/join/x", "/join/x"]
MISSING += ["/leaderboards/x", "/days/soon", "/days/2099-01-01", "/games/x", "/profile?page=0"]


def english_in(text):
    """Puzzle words are shown in capitals or a letter at a time, and so are let through."""
    text = re.sub(r"http://\S+", "", text)
    words = re.findall(r"[A-Za-z][A-Za-z_-]*", re.sub(r"\||%TD|%p|\[time\]", "", text))
    english = {word for word in words if len(word) > 1 and not word.isupper()} - MAY_STAY
    # Such as 1,234 or 1.5, where Russian has a space and a comma.
    return english | set(re.findall(r"\b\d{1,3}(?:,\d{3}){2,}\b|(?<![\d.])\d+\.\d+(?![\d.])", text))


class Page(HTMLParser):
    """What is seen or read aloud. A formula's own words are left out."""

    def __init__(self, html):
        super().__init__()
        self.text, self.links, self._unread = "", [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("script", "style", "code", "textarea") or "data-insert" in given:
            self._unread = self._unread or tag
        if tag == "a" and (given.get("href") or "").startswith("/"):
            self.links.append(given["href"].partition("#")[0])
        spoken = [given.get(name) for name in ("aria-label", "title", "alt", "data-confirm")]
        self.text += "" if tag == "wbr" else f" {' '.join(filter(None, spoken))} "

    def handle_endtag(self, tag):
        self._unread = None if tag == self._unread else self._unread
        self.text += " "

    def handle_data(self, data):
        self.text += "" if self._unread else data


def shown_in(reply, key=None):
    if isinstance(reply, dict):
        fields = [key for key in reply if key not in ("view", "schemas")]
        return " ".join(shown_in(reply[key], key) for key in fields)
    if isinstance(reply, list):
        return " ".join(shown_in(each, key) for each in reply)
    return reply if isinstance(reply, str) and key in SHOWN else ""


def texts_in(shape):
    shown = {field.name for field in shown_fields(type(shape))}
    for name, value in msgspec.structs.asdict(shape).items():
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, Shape):
                yield from texts_in(item)
            elif name in shown and item:
                yield item


def test_all_the_built_in_content_is_given_in_russian():
    content = Content.load(read_folder(None))
    layers = [*content.games.values(), *content.variants.values(), content.site]
    texts = [t for each in (*layers, *content.events.by_slug.values()) for t in texts_in(each)]
    assert len(texts) > 300
    russian = {in_language(text, "ru") for text in texts}
    assert {text for text in russian if english_in(text)} == set()


def test_no_page_or_reply_has_english_after_real_plays(start_site):
    site = start_site()
    site.clock.advance(days=3)  # To a Saturday, which has an event.
    anna, boris, gone = site.player("Анна"), site.player("Борис"), site.player("Вера")
    anna.follow(boris.id)
    club = anna.create_club("Совы")
    boris.join_club(club.invitation)
    anna.add_club_board(club.id, ClubBoardRules(name="Гонка", value_exp="typeshift.points * 9.5"))
    gone.join_match(anna.start_match("balda").invitation)
    gone.delete_me()
    sums, puzzles = site.puzzle("quick-sums"), site.admin.daily().puzzles
    tutorials = [f"/api/v1/plays/{anna.play(puzzle.id).id}" for puzzle in puzzles]

    def read(address, who=anna):
        headers = {"Accept-Language": "ru", "Accept": "text/html", **bearer(who)}
        return site.http.get(address, headers=headers)

    seen = {f"{address} begun": shown_in(read(address).json()) for address in tutorials}
    for puzzle in puzzles:
        if puzzle.id != sums:
            play_out(site, anna, puzzle, Random(1), seconds=75)
    for player in (anna, boris):
        finish(player, sums, points=1000, time=894.5, moves=10, longest_run=10, perfect=True)
    plays = [anna.play(puzzle.id).id for puzzle in puzzles]
    replies = [f"/plays/{id_}{part}" for id_ in plays for part in ("", "/results")]
    replies += ["/dailies/today", "/games", "/games/wardle", "/events", "/me/badges", "/me/plays"]
    replies += [
        "/me/news",
        f"/clubs/{club.id}/news",
        "/stats",
        "/me/stats",
        "/me/following/results",
    ]
    for address in (f"/api/v1{each}" for each in replies):
        seen[address] = shown_in(read(address).raise_for_status().json())

    assert "Удалённый игрок" in read("/api/v1/me/matches").text

    clash = {"greens": ["c", "", "", "", ""], "yellows": ["c", "", "", "", ""]}
    refusal = site.http.post(
        "/api/v1/games/wardle/tools/assistant", json=clash, headers={"Accept-Language": "ru"}
    )
    assert refusal.json()["message"] == "Подсказки для буквы C противоречат друг другу."

    def walk(starts, who=anna, *, onward=False):
        """Each page once, whatever its date, and each kind of query once."""
        waiting, kinds = list(starts), set()
        for address in waiting:
            _, _, path, query, _ = urlsplit(address)
            undated = re.sub(r"\d{4}-\d\d(-\d\d)?", "", path)
            own = {undated, (path.split("/")[1], re.sub("=[^&]*", "", query))}
            if not own <= kinds and not path.startswith(("/api/", "/schema")):
                kinds |= own
                page = Page(read(address, who).text)
                seen[f"{address} on {site.clock.now.date()}, {who and who.id}"] = page.text
                waiting += page.links if onward else []

    walk(["/", *(f"/internal/plays/{id_}/results" for id_ in plays), *MISSING], onward=True)
    walk(["/", "/account", "/profile", "/friends", f"/clubs/join/{club.invitation}"], who=None)
    # By now the boards are closed, and the plays' transient deeds are gone.
    site.clock.advance(days=1, hours=6)
    walk(["/friends", "/leaderboards/game-quick-sums:points?date=2025-03-15", "/days/2025-03-15"])

    english = {word: where for where, text in seen.items() for word in english_in(text)}
    assert not english, "\n".join(f"{word} in {where}" for word, where in english.items())
    everything = " ".join(seen.values())
    assert len(seen) > 80
    for expected in ("Звёздные выходные", "Первые шаги", "На отлично", "14:55"):
        assert expected in everything
