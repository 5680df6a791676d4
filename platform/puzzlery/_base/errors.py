"""Failures that are explained to a user. The API and the command line each present them."""

from collections.abc import Sequence
from typing import ClassVar

from puzzlery._base.wire.problems import Problem


class PuzzleryError(Exception):
    """A refusal whose message names the cause. `field` is the part of the request at fault."""

    status: ClassVar[int] = 400

    def __init__(self, message: str, *, field: str | None = None, code: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.code = code


class UnauthorizedError(PuzzleryError):
    status = 401


class ForbiddenError(PuzzleryError):
    status = 403


class NotFoundError(PuzzleryError):
    status = 404


class ConflictError(PuzzleryError):
    status = 409


class StaleError(PuzzleryError):
    """It has changed since the caller read it."""

    status = 412


class InvalidError(PuzzleryError):
    """Well formed, but against the rules."""

    status = 422


class FileError(InvalidError):
    """One or more files cannot be used."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)


def refuse_errors(problems: Sequence[Problem]) -> list[Problem]:
    """Raise FileError if any of the problems is an error. Otherwise return the warnings."""
    if any(problem.severity == "error" for problem in problems):
        raise FileError(problems)
    return list(problems)


class RateLimitError(PuzzleryError):
    status = 429

    def __init__(self, message: str, retry_after_seconds: int) -> None:
        super().__init__(message)
        self.retry_after_seconds = retry_after_seconds


class UnavailableError(PuzzleryError):
    """The site cannot do this now, through no fault of the request."""

    status = 503

    def for_host(self) -> str:
        """What a log or a command says. It may hold more than a player should see."""
        return str(self)


class DatabaseUnavailableError(UnavailableError):
    def __init__(self, cause: str) -> None:
        super().__init__("The database is busy or away. Try again shortly.")
        self._cause = cause

    def for_host(self) -> str:
        return f"The database is unavailable: {self._cause}"
