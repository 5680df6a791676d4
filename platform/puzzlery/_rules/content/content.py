"""One revision of a site's content, and what it means for a puzzle."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse
from typing import Any, NamedTuple, Self

import msgspec

from puzzlery._base.errors import FileError, NotFoundError
from puzzlery._base.files.document import Document, read_document
from puzzlery._base.files.source import refusal
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.games import AnyGame, BrokenGameError, has_code, refereed, working
from puzzlery._base.languages import content_json
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.assets import is_asset
from puzzlery._rules.content.case_files import is_case_file
from puzzlery._rules.content.champions import has_league
from puzzlery._rules.content.deed_texts import with_deed_texts
from puzzlery._rules.content.events import Event, Events, Run
from puzzlery._rules.content.layout import EVENTS, SITE, Address, Annex, address_of
from puzzlery._rules.content.look import Look, merged_help, merged_look
from puzzlery._rules.content.merge import join, merge
from puzzlery._rules.content.names import title_of
from puzzlery._rules.content.page_files import is_page
from puzzlery._rules.content.pause_deeds import declaring_pauses
from puzzlery._rules.content.reads import Reads, context_reads, reads_of
from puzzlery._rules.content.sections import ACHIEVEMENTS, NEWS
from puzzlery._rules.content.site import SiteFile
from puzzlery._rules.content.structs import (
    AchievementsFile,
    Augmentations,
    ConfigFile,
    FrontMatter,
    GameConfig,
    Variant,
)

_NO_FRONT_MATTER = FrontMatter()
_CACHED_RULES = 256

FileShape = ConfigFile | Variant | AchievementsFile | Event | SiteFile


class Resolved(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """A puzzle's name and rules, once its game, variant and front-matter are merged."""

    game: str
    display_name: str
    emoji: str | None
    short_description: str | None
    variant: str | None
    subvariant: str | None
    unique_stats: bool
    augmentations: Augmentations
    author: str | None = None
    # It may give the puzzle away, so it is only for a player who has finished.
    editors_note: str | None = None
    help: str | None = None
    look: Look = Look()
    unique_bests: bool = False
    # Constants for its expressions. One that no layer has given a value is None.
    names: Mapping[str, Any] = {}
    context_reads: Reads = Reads()

    @property
    def bests_prefix(self) -> str:
        """What its personal bests are stored under, before each one's id. No id has a slash."""
        return f"{self.variant}/" if self.unique_bests and not self.unique_stats else ""

    @cached_property
    def reads_streak(self) -> bool:
        in_news = any(reads_of(rule, NEWS).reaches("streak") for rule in self.augmentations.news)
        return in_news or self.context_reads.reaches("$player", "streak")

    @cached_property
    def achievements_reads(self) -> Reads:
        every = (reads_of(each, ACHIEVEMENTS) for each in self.augmentations.achievements)
        return Reads(path for reads in every for path in reads)

    @cached_property
    def leagues(self) -> list[str]:
        """The ids of its boards that have a champions' league."""
        return [board.stable_id for board in self.augmentations.leaderboards if has_league(board)]


class ContentFile(NamedTuple):
    address: Address | Annex
    document: Document
    value: FileShape


@dataclass(frozen=True)
class Content:
    games: Mapping[str, GameConfig]
    variants: Mapping[Address, Variant]
    events: Events
    assets: Mapping[str, bytes] = field(default_factory=dict)
    pages: Mapping[str, bytes] = field(default_factory=dict)
    site: SiteFile = field(default_factory=SiteFile)
    _resolved: dict[tuple[object, ...], Resolved] = field(default_factory=dict, compare=False)
    _narrowed: dict[frozenset[Address], "Content"] = field(default_factory=dict, compare=False)

    @classmethod
    def load(cls, files: Mapping[str, bytes]) -> Self:
        """Decodes without checking, so that a stricter check never locks out a stored revision."""
        decoded, problems = decode_files(files)
        if problems:
            raise FileError(problems)
        return cls.of({file.address: file.value for file in decoded}, files)

    @classmethod
    def of(cls, decoded: Mapping[Address | Annex, FileShape], files: Mapping[str, bytes]) -> Self:
        """From files that are already decoded. Only the assets and pages of `files` are used."""
        annexes = {at: value for at, value in decoded.items() if isinstance(at, Annex)}
        layers = {at: value for at, value in decoded.items() if isinstance(at, Address)}
        achievements = {
            at.slug: file.augmentations
            for at, file in annexes.items()
            if isinstance(file, AchievementsFile)
        }
        return cls(
            games={
                at.game: _game_config(at.game, file, achievements.get(at.game, Augmentations()))
                for at, file in layers.items()
                if isinstance(file, ConfigFile)
            },
            variants={at: file for at, file in layers.items() if isinstance(file, Variant)},
            events=Events({at.slug: e for at, e in annexes.items() if isinstance(e, Event)}),
            assets={path: data for path, data in files.items() if is_asset(path)},
            pages={path: data for path, data in files.items() if is_page(path)},
            site=next((f for f in annexes.values() if isinstance(f, SiteFile)), SiteFile()),
        )

    @cached_property
    def builds(self) -> dict[str, str]:
        """Of each game that the site hosts in a frame."""
        named = {game: config.build for game, config in self.games.items()}
        return {game: build for game, build in named.items() if build and not self.has_code(game)}

    @cached_property
    def by_slug(self) -> list[str]:
        """Its games, with those that it referees first."""
        return sorted(self.games, key=lambda game: (not self.has_code(game), game))

    def has_code(self, game: str) -> bool:
        """Whether this site referees the game with installed code, working or not."""
        return has_code(game, opted_in=game in self.games and self.games[game].refereed)

    def code(self, game: str) -> AnyGame | None:
        """As `working`, but None for a game of the site's own that shares a built-in's slug."""
        return working(game) if self.has_code(game) else None

    def code_layer(self, game: str) -> Augmentations:
        return code_layer(game) if self.has_code(game) else Augmentations()

    def offers(self, game: str) -> bool:
        """Whether players' lists have it. A hidden game's puzzles can still be played by id."""
        return game in self.games and not self.site.hides(game)

    def is_playable(self, game: str) -> bool:
        """On this site, rather than in an app of its own."""
        return game in self.games and bool(self.code(game) or game in self.builds)

    def config(self, game: str) -> GameConfig:
        if game not in self.games:
            message = f"There is no game {quoted(game)}. {suggest(game, self.games)}"
            raise NotFoundError(message, field="game")
        return self.games[game]

    def without_variants(self, left_out: frozenset[Address]) -> "Content":
        if left_out and left_out not in self._narrowed:
            kept = {at: variant for at, variant in self.variants.items() if at not in left_out}
            self._narrowed[left_out] = replace(self, variants=kept, _resolved={}, _narrowed={})
        return self._narrowed.get(left_out, self)

    def variants_of(self, game: str) -> list[tuple[str, str | None]]:
        """Every (variant, subvariant) that a puzzle of this game can name."""
        pairs = [
            (variant, subvariant)
            for owner, variant, subvariant in self.variants
            if owner == game and variant and Address(game, variant) in self.variants
        ]
        return sorted(pairs, key=lambda pair: (pair[0], pair[1] or ""))

    def resolve(
        self, game: str, front_matter: FrontMatter = _NO_FRONT_MATTER, runs: Sequence[Run] = ()
    ) -> Resolved:
        """A variant that no longer exists is passed over, since a play must still finish."""
        key = game, content_json(front_matter), *(run.slug for run in runs)
        if (rules := self._resolved.get(key)) is None:
            if len(self._resolved) >= _CACHED_RULES:
                self._resolved.clear()
            rules = self._resolved[key] = self._merged(game, front_matter, runs)
        return rules

    def settings_of(
        self, game: str, front_matter: FrontMatter, date: dt.date | None = None
    ) -> dict[str, Any]:
        """A puzzle's `forceGameSettings`. A dated one has those of the events of its day."""
        if game not in self.games:
            return front_matter.augmentations.force_game_settings
        own = self.resolve(game, front_matter).augmentations.force_game_settings
        return own | (self.events.settings_on(game, date) if date else {})

    def _merged(self, game: str, front_matter: FrontMatter, runs: Sequence[Run]) -> Resolved:
        config = self.config(game)
        lineage = self._lineage(game, front_matter)
        templates = [self.variants[address] for address in lineage]
        layers = [*templates, front_matter]
        address = lineage[-1] if lineage else Address(game)
        apart = [t.unique_stats for t in templates if t.unique_stats is not None]
        own_bests = [t.unique_bests for t in templates if t.unique_bests is not None]
        timed = [one for run in runs for one in run.event.games if one.game == game]
        name = _last(config.game.display_name, (layer.display_name or None for layer in layers))
        augmentations = merge(
            [
                self.site.layer,
                config.augmentations,
                *(one.augmentations for one in layers),
                *(one.augmentations for one in timed),
            ]
        )
        return Resolved(
            game=game,
            display_name=name or title_of(game),
            emoji=_last(config.game.emoji, (layer.emoji for layer in layers)),
            short_description=_last(
                config.game.oneliner, (layer.short_description for layer in layers)
            ),
            author=_last(None, (layer.author for layer in layers)),
            editors_note=_last(None, (layer.editors_note for layer in layers)),
            variant=address.variant,
            subvariant=address.subvariant,
            unique_stats=apart[-1] if apart else False,
            unique_bests=own_bests[-1] if own_bests else False,
            help=merged_help([config.help, *(layer.help for layer in layers)]),
            look=merged_look([config.look, *(layer.look for layer in layers)]),
            augmentations=with_deed_texts(augmentations),
            names=self.site.names
            | config.names
            | {k: v for one in layers for k, v in one.names.items()},
            context_reads=context_reads(augmentations),
        )

    def _lineage(self, game: str, front_matter: FrontMatter) -> list[Address]:
        choice = front_matter.variant
        if choice is None or (variant := Address(game, choice.slug)) not in self.variants:
            return []
        subvariant = Address(game, choice.slug, choice.subvariant_slug)
        if choice.subvariant_slug and subvariant in self.variants:
            return [variant, subvariant]
        return [variant]


def shape_of(address: Address | Annex) -> type[FileShape]:
    if address == SITE:
        return SiteFile
    if isinstance(address, Annex):
        return Event if address.folder == EVENTS else AchievementsFile
    return Variant if address.variant else ConfigFile


def decode_files(files: Mapping[str, bytes]) -> tuple[list[ContentFile], list[Problem]]:
    """The files that decode, and what is wrong with the others."""
    decoded: list[ContentFile] = []
    problems: list[Problem] = []
    paths: dict[Address | Annex, str] = {}
    # Test cases change no rule, and are read only when they are checked or run.
    for path in sorted(filterfalse(is_case_file, files)):
        try:
            address = address_of(path)
            if is_asset(path):
                continue
            if paths.setdefault(address, path) != path:
                raise refusal(path, f"{paths[address]} has the same name. Keep one of the two.")
            if is_page(path):
                continue
            document = read_document(files[path], path)
            decoded.append(ContentFile(address, document, document.decode(shape_of(address))))
        except FileError as error:
            problems += error.problems
    return decoded, problems


def _game_config(game: str, file: ConfigFile, achievements: Augmentations) -> GameConfig:
    code = code_layer(game) if has_code(game, opted_in=file.refereed) else Augmentations()
    augmentations = join([code, file, file.integrations, file.augmentations, achievements])
    return GameConfig(
        game=file.game,
        augmentations=augmentations,
        output=file.output,
        schedule=file.schedule,
        build=file.build,
        refereed=file.refereed,
        help=file.help,
        look=file.look,
        names=file.names,
    )


def _last(first: str | None, later: Iterable[str | None]) -> str | None:
    """The last one given. Blank text clears those before it."""
    return [first, *(text for text in later if text is not None)][-1] or None


def code_layer(slug: str) -> Augmentations:
    """What a game's code declares, which lies beneath its config. Empty if the code is broken."""
    try:
        return declared_in_code(slug)
    except BrokenGameError:
        return Augmentations()


def declared_in_code(slug: str) -> Augmentations:
    """Raises BrokenGameError."""
    game = refereed(slug)
    try:
        if game is None:
            return Augmentations()
        return declaring_pauses(msgspec.convert(game.augmentations, Augmentations))
    except (msgspec.ValidationError, AttributeError) as error:
        raise BrokenGameError(slug, "load", f"Its augmentations are wrong: {error}") from None
