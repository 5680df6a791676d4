"""Source text to a tree."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from . import _arrows as arrows
from . import _messages as messages
from . import _tree as tree
from ._errors import SourceError
from ._functions import FUNCTIONS
from ._limits import CACHED_TREES, MAX_DEPTH, MAX_SOURCE_LENGTH
from ._tree import Node, Span
from ._utf16 import join_pairs
from ._values import UNDEFINED, Undefined

_CONSTANTS: dict[str, bool | Undefined | None] = {
    "true": True,
    "false": False,
    "null": None,
    "undefined": UNDEFINED,
    "$locals": UNDEFINED,
}
_ESCAPES = {"n": "\n", "f": "\f", "r": "\r", "t": "\t", "v": "\v"}
_SPECIAL_IN_TEXT = re.compile(r"\\u[0-9a-fA-F]{4}|\\.|\$\{", re.DOTALL)

_Entry = tuple[Node, Node]


@lru_cache(maxsize=CACHED_TREES)
def parse(source: str) -> Node:
    """A tree that is within the limits, so its readers may recurse. Raises `ExpressionError`."""
    try:
        root = _read(source)
        _check_depth(root)
    except SourceError as error:
        raise error.located(source) from None
    return arrows.bind(root) if "=>" in source else root


def _read(source: str) -> Node:
    if len(source) > MAX_SOURCE_LENGTH:
        raise SourceError(messages.too_long(len(source)), MAX_SOURCE_LENGTH)
    parser = _parser().parse_interactive(source)
    tokens: list[Token] = []
    try:
        for token in parser.iter_parse():
            tokens.append(token)
        return cast(Node, parser.feed_token(Token("$END", "")))
    except UnexpectedCharacters as error:
        raise messages.stray_character(source, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise messages.early_end(source, tokens) from None
        raise messages.misplaced(source, tokens[-1], tokens[:-1]) from None


def _check_depth(root: Node) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in tree.children(node)]
        if not level:
            return
    raise SourceError(messages.TOO_DEEP, level[0].span.start)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("_grammar.lark").read_text(encoding="utf-8")
    # Lark keeps its tables with the bytecode, and makes them again if they are missing or stale.
    # Its default place is the shared temporary folder, where anyone could plant a pickle.
    tables = Path(__file__).with_name("__pycache__") / "grammar.pickle"
    return Lark(grammar, parser="lalr", lexer="basic", transformer=_Builder(), cache=str(tables))


def _span(first: Node | Token, last: Node | Token | None = None) -> Span:
    if last is not None:
        return Span(_span(first).start, _span(last).end)
    if isinstance(first, Token):
        return Span(first.start_pos or 0, first.end_pos or 0)
    return first.span


def _unquote(token: Token) -> str:
    def read(match: re.Match[str]) -> str:
        special = match[0]
        offset = _span(token).start + 1 + match.start()
        if special == "\\u":
            raise SourceError(messages.BAD_ESCAPE, offset)
        if special == "${":
            if token.startswith("`"):
                raise SourceError(messages.TEMPLATE, offset)
            return special
        if special.startswith("\\u"):
            return chr(int(special[2:], 16))
        return _ESCAPES.get(special[1], special[1])

    return join_pairs(_SPECIAL_IN_TEXT.sub(read, token[1:-1]))


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method a grammar rule. Lark calls them as it parses, so nothing here recurses."""

    def start(self, *statements: Node) -> Node:
        if not statements:
            return tree.Literal(Span(0, 0), UNDEFINED)
        if len(statements) == 1:
            return statements[0]
        return tree.Statements(_span(statements[0], statements[-1]), statements)

    def conditional(self, condition: Node, then: Node, otherwise: Node) -> Node:
        return tree.Conditional(_span(condition, otherwise), condition, then, otherwise)

    def logical(self, left: Node, operator: Token, right: Node) -> Node:
        return tree.Logical(_span(left, right), str(operator), left, right)

    def binary(self, left: Node, operator: Token, right: Node) -> Node:
        return tree.Binary(_span(left, right), str(operator), left, right)

    def unary(self, operator: Token, operand: Node) -> Node:
        return tree.Unary(_span(operator, operand), str(operator), operand)

    def field(self, owner: Node, _dot: Token, name: Token) -> Node:
        return tree.Member(_span(owner, name), owner, self.label(name))

    def index(self, owner: Node, _opener: Token, key: Node, closer: Token) -> Node:
        return tree.Member(_span(owner, closer), owner, key)

    def call(self, callee: Node, opener: Token, arguments: tuple[Node, ...], closer: Token) -> Node:
        if not isinstance(callee, tree.Name):
            raise messages.not_callable(callee, _span(opener).start)
        function = FUNCTIONS.get(callee.name)
        if function is None:
            raise SourceError(messages.unknown_function(callee.name), callee.span.start)
        if not function.takes(len(arguments)):
            raise SourceError(messages.wrong_count(function, len(arguments)), callee.span.start)
        arrows.check_placement(function, arguments)
        return tree.Call(_span(callee, closer), function.name, arguments)

    def arrow(self, parameter: Node, sign: Token, body: Node) -> Node:
        if not isinstance(parameter, tree.Name):
            raise SourceError(messages.STRAY_ARROW, _span(sign).start)
        return tree.Arrow(_span(parameter, body), parameter.name, body, _span(sign).start)

    def word(self, token: Token) -> Node:
        if token in _CONSTANTS:
            return tree.Literal(_span(token), _CONSTANTS[token])
        if token == "this":
            return tree.This(_span(token))
        return tree.Name(_span(token), str(token))

    def group(self, opener: Token, inner: Node, closer: Token) -> Node:
        return replace(inner, span=_span(opener, closer))

    def array(self, opener: Token, items: tuple[Node, ...], closer: Token) -> Node:
        return tree.Array(_span(opener, closer), items)

    def mapping(self, opener: Token, entries: tuple[_Entry, ...], closer: Token) -> Node:
        return tree.Object(_span(opener, closer), entries)

    def number(self, token: Token) -> Node:
        return tree.Literal(_span(token), float(token))

    def text(self, token: Token) -> Node:
        return tree.Literal(_span(token), _unquote(token))

    def expressions(self, *items: Node) -> tuple[Node, ...]:
        return items

    def entries(self, *entries: _Entry) -> tuple[_Entry, ...]:
        return entries

    def entry(self, key: Node, value: Node) -> _Entry:
        return key, value

    def shorthand(self, token: Token) -> _Entry:
        value = self.word(token)
        if not isinstance(value, tree.Name):
            raise SourceError(messages.key_without_value(token), value.span.start)
        return self.label(token), value

    def label(self, token: Token) -> Node:
        return tree.Literal(_span(token), str(token))
