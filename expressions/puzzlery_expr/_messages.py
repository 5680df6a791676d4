"""What a designer is told about source that cannot be read, with the likely fix."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

from ._errors import SourceError
from ._functions import FUNCTIONS, Function
from ._limits import MAX_DEPTH, MAX_SOURCE_LENGTH
from ._tree import Literal, Member, Node

if TYPE_CHECKING:
    from lark import Token

TOO_DEEP = (
    f"This expression is more than {MAX_DEPTH} steps deep. "
    "Simplify it, or turn a long chain into one call, such as `sum(a, b, c)`."
)
BAD_ESCAPE = "`\\u` needs four hex digits, as in `\\u00e9`. For a backslash, write `\\\\`."
TEMPLATE = "Text cannot hold `${...}`. Join the parts with `+`, as in `points + ' points'`."
STRAY_ARROW = (
    "Write `>=` for 'at least'. An arrow goes only in `filter`, `map`, `any` or `all`, "
    "as in `any(words, w => w.length >= 5)`."
)

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CONDITIONAL = "`condition ? value : otherValue`"
_POWER = "There is no power operator. Multiply instead, as in `x * x`."
_NO_CHANGES = "An expression cannot change a value. Write the new value, as in `prior + 1`."
_NO_COMMENTS = "An expression cannot hold a comment. Remove it."

# Habits from other languages and from word processors. The first that covers the fault wins.
_SLIPS = {
    r"\(\s*\w+\s*,[\w\s,]*\)\s*=>": "An arrow has one name before it, as in `w => w.length`.",
    r"=>": STRAY_ARROW,
    r"->": "An arrow is written `=>`, as in `map(words, w => w.length)`.",
    r"=<": "Write `<=` for 'at most'.",
    r"<>|=!|≠": "Write `!=` for 'is not equal to'.",
    r"[=!]={3,}": "There are too many equals signs. Write `==` or `!=`.",
    r"[-+*/]=(?!=)": _NO_CHANGES,
    r"^\s*=(?!=)": "An expression does not start with `=`. Remove it.",
    r"(?<![=!<>])=(?!=)": "A single `=` does not compare. Write `==`.",
    r"(?<!&)&(?!&)": "Write `&&` for 'and'. To join text, use `+`.",
    r"(?<!\|)\|(?!\|)": "Write `||` for 'or'. Filters are not supported.",
    r"\*\*|\^": _POWER,
    r"/\*|#": _NO_COMMENTS,
    r"//": "There is no `//`, and no comments. For whole-number division, write `floor(a / b)`.",
    r"\?\.(?![0-9])": "Write `.` in place of `?.`: looking inside a missing value is always safe.",
    r"<<|>>|~": "There are no bit operators. To compare, write a single `<` or `>`.",
    r"\.\.\.": "`...` is not supported. Functions such as `max` and `sum` take a list as it is.",
    r"[‘’‚“”„«»´]": "This is a curly quote. Use straight quotes: ' or \".",
    r"[−–—]": "This is a dash. Write a plain `-` to subtract.",
    r"[×·]": "Write `*` to multiply.",
    r"÷": "Write `/` to divide.",
    r"≥": "Write `>=` for 'at least'.",
    r"≤": "Write `<=` for 'at most'.",
    r"\b0[xXbBoO][0-9a-fA-F]+|\b[0-9]+(_[0-9]+)+|\b[0-9]{1,3}(,[0-9]{3})+\b": (
        "Write a number in plain digits, as in `1000`."
    ),
    r"\b[0-9]+\.[0-9]+\.[0-9]+": "A number can have only one decimal point.",
    r"(?<=[A-Za-z_\])])\.[0-9]+": "To take an item from a list, use square brackets: `list[0]`.",
}
_WORDS = {
    "and": "Write `&&` in place of `and`.",
    "or": "Write `||` in place of `or`.",
    "not": "Write `!` in place of `not`, as in `!(a > b)`.",
    "is": "Write `==` in place of `is`.",
    "in": "There is no `in`. Write `includes(list, item)`.",
    "mod": "Write `%` in place of `mod`.",
    "typeof": "There is no `typeof`. To test for a missing value, write `value == null`.",
    "return": "Leave out `return`: an expression is its own answer.",
    **{word: f"There is no `{word}`. Write {_CONDITIONAL}." for word in ("if", "then", "else")},
}
_OTHER_NAMES = {
    "average": "avg",
    "mean": "avg",
    "total": "sum",
    "ln": "log",
    "int": "floor",
    "trunc": "floor",
    "tofixed": "round",
    "contains": "includes",
    "indexof": "includes",
    "tolowercase": "lower",
    "touppercase": "upper",
    "some": "any",
    "every": "all",
    "distinct": "unique",
    "split": "letters",
}


def too_long(length: int) -> str:
    return f"This expression has {length:,} characters. The limit is {MAX_SOURCE_LENGTH:,}."


def key_without_value(key: str) -> str:
    return f"`{key}` needs a value here, as in `{{{key}: 1}}`."


def unknown_function(name: str) -> str:
    return f"There is no function `{name}`. {_function_advice(name)}"


def not_callable(callee: Node, bracket: int) -> SourceError:
    match callee:
        case Member(key=Literal(span, str(name))) if name.isidentifier():
            advice = _function_advice(name)
            return SourceError(f"A function cannot follow a dot. {advice}", span.start)
    return SourceError("An operator is missing before `(`. To multiply, write `*`.", bracket)


def wrong_count(function: Function, given: int) -> str:
    if function.most is None:
        wanted = f"{function.fewest} or more values"
    elif function.most > function.fewest:
        wanted = f"{function.fewest} or {function.most} values"
    else:
        wanted = "1 value" if function.most == 1 else f"{function.most} values"
    return f"`{function.name}` takes {wanted}, not {given}. Write `{function.usage}`."


def arrow_goes_second(function: Function) -> str:
    return f"`{function.name}` takes a list and then an arrow. Write `{function.usage}`."


def stray_character(source: str, offset: int) -> SourceError:
    character = source[offset]
    if character in "'\"`":
        return SourceError(f"This text is never closed. Add {character} at its end.", offset)
    if slip := _slip(source, offset):
        return slip
    if character.isalnum():
        advice = "Names use A to Z, 0 to 9, `_` and `$`, and text needs quotes."
        return SourceError(f"`{character}` cannot be used here. {advice}", offset)
    if character.isprintable() and not unicodedata.combining(character):
        advice = "Remove it, or put text in quotes."
        return SourceError(f"`{character}` cannot be used here. {advice}", offset)
    return SourceError(f"There is a hidden character, U+{ord(character):04X}. Remove it.", offset)


def misplaced(source: str, token: Token, before: Sequence[Token]) -> SourceError:
    offset = _start(token)
    if slip := _slip(source, offset):
        return slip
    for word in (token, *before[-1:]):
        if word.lower() in _WORDS:
            return SourceError(_WORDS[word.lower()], _start(word))
    return SourceError(_misplaced_message(token, before), offset)


def early_end(source: str, before: Sequence[Token]) -> SourceError:
    last = before[-1]
    if source.rstrip().endswith(("++", "--")):
        return SourceError(_NO_CHANGES, _start(last) - 1)
    unclosed = _unclosed(before)
    if not unclosed or not (_ends_value(last) or last in ("(", "[", "{", ",")):
        return SourceError(_missing_after(last), _start(last))
    opener = unclosed[-1]
    if opener == "?":
        return SourceError(f"This `?` has no `:`. Write {_CONDITIONAL}.", _start(opener))
    return SourceError(
        f"This `{opener}` is never closed. Add `{_CLOSERS[opener]}`.", _start(opener)
    )


def _misplaced_message(token: Token, before: Sequence[Token]) -> str:
    unclosed = _unclosed(before)
    opener = unclosed[-1] if unclosed else None
    shown = "this text" if token.type == "TEXT" else f"`{token}`"
    if token in _CLOSERS.values() and opener is None:
        return f"This `{token}` closes nothing. Remove it, or add its opening bracket."
    if before and before[-1] == ".":
        return _missing_after(before[-1])
    if before and before[-1] in ("{", ",") and opener == "{":
        return f"A key is missing before {shown}. Write an object as `{{key: value}}`."
    if not before or not _ends_value(before[-1]):
        return f"A value is missing before {shown}."
    if opener == "{" and len(before) > 1 and before[-2] in ("{", ","):
        return f"A `:` is missing before {shown}. Write an object as `{{key: value}}`."
    if token.type in ("NAME", "NUMBER", "TEXT") or token in ("{", "!"):
        return f"An operator, such as `+` or `&&`, or a comma is missing before {shown}."
    return _stray_punctuation(token, opener)


def _stray_punctuation(token: Token, opener: Token | None) -> str:
    if opener == "?":
        return f"A `:` is missing before `{token}`. Write {_CONDITIONAL}."
    if token == ":":
        return f"This `:` has no `?` before it. Write {_CONDITIONAL}."
    if token == ",":
        return "A comma only separates items in a list or a function. Decimals use a point: `1.5`."
    if opener is not None:
        return f"`{opener}` must be closed with `{_CLOSERS[opener]}` before this `{token}`."
    return f"`{token}` cannot be used here."


def _missing_after(token: Token) -> str:
    if token == ".":
        return "A name is missing after `.`, as in `deeds.score`."
    if token == "%":
        return "A value is missing after `%`, which gives a remainder. For 50%, write `0.5`."
    return f"A value is missing after `{token}`."


def _slip(source: str, offset: int) -> SourceError | None:
    for pattern, message in _SLIPS.items():
        for match in re.finditer(pattern, source):
            if match.start() <= offset < match.end():
                return SourceError(message, match.end() - len(match[0].lstrip()))
    return None


def _function_advice(name: str) -> str:
    name = name.lower()
    if name in ("len", "length", "size"):
        return "Write `value.length`, with no brackets."
    if name == "pow":
        return _POWER
    if name in _WORDS:
        return _WORDS[name]
    if nearest := get_close_matches(_OTHER_NAMES.get(name, name), FUNCTIONS, n=1):
        return f"Did you mean `{FUNCTIONS[nearest[0]].usage}`?"
    return f"The functions are {', '.join(sorted(FUNCTIONS))}."


def _unclosed(tokens: Sequence[Token]) -> list[Token]:
    """The brackets still open, and each `?` that still awaits its `:`, outermost first."""
    unclosed: list[Token] = []
    for token in tokens:
        if token in _CLOSERS or token == "?":
            unclosed.append(token)
        elif token in _CLOSERS.values() or (token == ":" and unclosed[-1] == "?"):
            unclosed.pop()
    return unclosed


def _ends_value(token: Token) -> bool:
    return token.type in ("NAME", "NUMBER", "TEXT") or token in _CLOSERS.values()


def _start(token: Token) -> int:
    return token.start_pos or 0
