import re

_LINE_END = re.compile(r"\r\n?|\n")


class ExpressionError(Exception):
    """An expression that cannot be compiled, or whose value or work is past a limit.

    `line` and `column` count from 1. A limit passed in evaluation is reported at 1, 1.
    """

    def __init__(self, message: str, line: int = 1, column: int = 1) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


class SourceError(Exception):
    """A mistake at a character offset, raised by code that does not hold the whole source."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message, offset)
        self.message = message
        self.offset = offset

    def located(self, source: str) -> ExpressionError:
        lines = _LINE_END.split(source[: self.offset])
        return ExpressionError(self.message, len(lines), len(lines[-1]) + 1)
