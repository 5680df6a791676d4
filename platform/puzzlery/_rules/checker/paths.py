"""One run of the checker over files and folders on disk."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from puzzlery._base.errors import FileError
from puzzlery._base.files.source import refusal
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.files.text import read_bytes
from puzzlery._base.games import opt_in_advice
from puzzlery._base.paths import BUNDLED
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.checker import targets
from puzzlery._rules.checker.checks import Checker
from puzzlery._rules.checker.targets import Target
from puzzlery._rules.content.folder import files_left_out, read_folder
from puzzlery._rules.content.layout import Address, Annex, address_of, game_of
from puzzlery._rules.evaluation.deeds_file import DeedsFile
from puzzlery._rules.games.bodies import check_body
from puzzlery._rules.games.converting import split_for


class Run:
    """A file that is missing or cannot be read is a problem like any other."""

    def __init__(self, content: Path | None, game: str | None, deeds: Path | None) -> None:
        self._content, self._game, self._deeds = content, game, deeds
        self._problems: list[Problem] = []
        self._read_folder = cache(read_folder)
        self.file_count = 0

    def check(self, paths: Sequence[Path]) -> list[Problem]:
        found: dict[Path, Target] = {}
        for path in paths:
            with self._noting():
                found |= {target.file.resolve(): target for target in self._targets(path)}
        self.file_count += len(found)
        for batch in _batches(list(found.values())):
            with self._noting():
                self._check_together(batch)
        return list(dict.fromkeys(self._problems))

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self._problems += error.problems
        except OSError as error:
            message = f"This cannot be read: {error.strerror}."
            self._problems += refusal(str(error.filename), message).problems

    def _targets(self, path: Path) -> list[Target]:
        if targets.is_content_folder(path):
            self._problems += files_left_out(path)
            return [Target(path / n, data, path, n) for n, data in self._read_folder(path).items()]
        files = list(targets.files_under(path)) if path.is_dir() else [path]
        if not files:
            raise refusal(str(path), "This folder holds no config, variant or puzzle.")
        found = []
        for file in files:
            if path.is_dir() and self._deeds and file.resolve() == self._deeds.resolve():
                continue
            self.file_count += 1
            with self._noting():
                found.append(targets.identify(file, read_bytes(file), self._content, self._game))
                self.file_count -= 1
        return found

    def _check_together(self, batch: Sequence[Target]) -> None:
        folder = batch[0].folder
        own = {target.name: target for target in batch if target.name}
        replaced = set(map(_address, own))
        on_disk = self._read_folder(folder)
        files = {n: data for n, data in on_disk.items() if _address(n) not in replaced}
        files |= {name: target.data for name, target in own.items()}
        checker = Checker(files)
        variants: dict[str, set[str]] = {game: set() for game in checker.survey.games}
        for address in checker.survey.present:
            variants.get(address.game, set()).add(address.variant or "")
        games = {game for at in replaced if not isinstance(at, str) and (game := game_of(at))}
        puzzles = []
        for target in (target for target in batch if target.name is None):
            with self._noting():
                puzzles.append((target, self._game or targets.game_of_puzzle(target, variants)))
        games |= {game for _, game in puzzles if game}
        with self._noting():
            checker = self._with_sample(checker, files, games)
        found = [problem for name in own for problem in checker.check_file(name)]
        found += [problem for game in sorted(games) for problem in checker.refusals_of(game)]
        for problem in found:
            name = problem.file
            file = own[name].file if name in own else (folder or BUNDLED) / name
            self._problems.append(problem.in_file(str(file)))
        for target, game in puzzles:
            with self._noting():
                self._check_puzzle(checker, target, game)

    def _with_sample(self, checker: Checker, files: dict[str, bytes], games: set[str]) -> Checker:
        if self._deeds is None:
            return checker
        name = str(self._deeds)
        sample = DeedsFile.read(read_bytes(self._deeds), name)
        game = self._game or (next(iter(games)) if len(games) == 1 else None)
        if game is None:
            raise refusal(name, "Say whose deeds these are, with --game.")
        if game not in checker.survey.games:
            raise refusal(name, _no_game(game, checker))
        config = checker.survey.layers.get(Address(game))
        sample.deeds([deed for deed in config.deeds if not deed.disabled] if config else ())
        return Checker(files, {game: sample.report.deeds})

    def _check_puzzle(self, checker: Checker, target: Target, game: str | None) -> None:
        name = str(target.file)
        puzzle = split_for(
            checker.survey.code(game) if game else None, target.data, name, game or ""
        )
        if game is None:
            raise refusal(name, "This is read as a puzzle. Say which game it is for, with --game.")
        self._problems += checker.check_puzzle(game, puzzle)
        if game not in checker.survey.games:
            raise refusal(name, _no_game(game, checker))
        if checker.survey.has_code(game):
            self._problems += check_body(game, puzzle, checker.settings_of(game, puzzle))[1]


def _no_game(game: str, checker: Checker) -> str:
    advice = opt_in_advice(game) or suggest(game, checker.survey.games)
    return f"There is no game {quoted(game)}. {advice} For other content, use --content."


def _address(name: str) -> Address | Annex | str:
    with suppress(FileError):
        return address_of(name)
    return name


def _batches(found: Sequence[Target]) -> list[list[Target]]:
    """Files with one content folder see each other, unless two would take the same place in it."""
    batches: dict[tuple[Path | None, int], dict[str | Path, Target]] = {}
    for target in found:
        folder, turn = target.folder and target.folder.resolve(), 0
        while target.name in batches.setdefault((folder, turn), {}):
            turn += 1
        batches[folder, turn][target.name or target.file] = target
    return [list(batch.values()) for batch in batches.values()]
