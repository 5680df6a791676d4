"""JSON with comments and trailing commas."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from puzzlery._base.files.source import FieldPath, Node, Reader, Source
from puzzlery._base.files.spelling import quoted

_GRAMMAR = r"""
?value: object | array | STRING | NUMBER | WORD
object: LBRACE (_pair (_COMMA _pair)* _COMMA?)? RBRACE
array: LSQB (value (_COMMA value)* _COMMA?)? RSQB
_pair: STRING _COLON value

LBRACE: "{"
RBRACE: "}"
LSQB: "["
RSQB: "]"
_COMMA: ","
_COLON: ":"
STRING: /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/
NUMBER: /(?:-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|NaN|-?Infinity)(?![\w.])/
WORD: /(?:true|false|null)\b/

%ignore /[\s\u200b\ufeff]+/
%ignore /\/\/[^\n]*/
%ignore /\/\*[\s\S]*?\*\//
"""

_WORDS = {"true": True, "false": False, "null": None}
# Not strict, so that a tab may stand in a text.
_STRINGS = json.JSONDecoder(strict=False)
_CLOSERS = {"{": "}", "[": "]"}
_VALUE_STARTS = frozenset({"LBRACE", "LSQB", "STRING", "NUMBER", "WORD"})
_STRAY = re.compile(r"[\w.+$-]+|`+|.", re.DOTALL)
_MISTAKES = (
    (r'"', "This text has no closing quote on its line. Write a line break in text as \\n."),
    (r"/\*", "This comment is never closed. End it with */."),
    (r"```", "Remove the lines of ``` that came with the pasted text."),
    (r"#", "Start a comment with //, not #."),
    (r"['‘’“”„«»`]", 'Put text in straight double quotes, "like this".'),
    (r"(?i:true|false|null|none)\b", "Write true, false and null in lower case."),
    (r"[-+.]?[0-9]", "Write a number like 12, -3 or 0.5, or put text in double quotes."),
    (r"[\w$]", "Put names and text in double quotes."),
)


@cache
def _parser() -> Lark:
    # Lark keeps its tables with the bytecode, as it does for expressions.
    tables = Path(__file__).with_name("__pycache__") / "json.pickle"
    return Lark(_GRAMMAR, start="value", parser="lalr", lexer="basic", cache=str(tables))


def read_json(source: Source) -> Node | None:
    """None if there is nothing but space and comments."""
    reader = Reader(source)
    tree = _parse(reader)
    root = None if tree is None else _node(reader, tree, ())
    reader.finish()
    return root


def _parse(reader: Reader) -> Tree[Token] | Token | None:
    # Tokens are fed one by one, so that a file past a limit is refused as soon as it gets there.
    parser: Any = _parser().parse_interactive()
    opened: list[Token] = []
    last: Token | None = None
    try:
        for token in _parser().lex(reader.source.text):
            is_key = bool(opened) and opened[-1] == "{" and last != ":"
            parser.feed_token(token)
            if token.type in _VALUE_STARTS and not is_key:
                reader.count_value(_start(token), len(opened))
            if token.type in {"LBRACE", "LSQB"}:
                opened.append(token)
            elif token.type in {"RBRACE", "RSQB"}:
                opened.pop()
            last = token
    except UnexpectedCharacters as error:
        offset = error.pos_in_stream or 0
        raise reader.fatal(offset, _stray(reader.source.text, offset)) from None
    except UnexpectedToken as error:
        offset, message = _misplaced(reader.source, error.token, last, opened, parser.accepts())
        raise reader.fatal(offset, message) from None
    if opened:
        message = f"This {opened[-1]} is never closed. Add a {_CLOSERS[opened[-1]]}."
        raise reader.fatal(_start(opened[-1]), message)
    if last is None:
        return None
    tree: Tree[Token] | Token = parser.feed_eof(last)
    return tree


def _stray(text: str, offset: int) -> str:
    word = next(_STRAY.finditer(text, offset))[0]
    advice = next((a for start, a in _MISTAKES if re.compile(start).match(text, offset)), "")
    if word in {'"', "'"}:
        return advice
    return f"{quoted(word)} is not JSON. {advice}".rstrip()


def _misplaced(
    source: Source, token: Token, last: Token | None, opened: list[Token], allowed: set[str]
) -> tuple[int, str]:
    found = token if token.type == "STRING" and len(token) < 60 else quoted(token)
    if last is None or not opened:
        where = "before the first { or [" if last is None else "after the end of the JSON"
        return _start(token), f"There is a stray {found} {where}. Check that the brackets pair up."
    if "_COLON" in allowed:
        return _end(last), "A colon is missing after this name."
    if "_COMMA" in allowed and token.type in _VALUE_STARTS:
        return _end(last), f"A comma is missing here, before {found}."
    if "_COMMA" in allowed:
        opener = opened[-1]
        closer = f"the {_CLOSERS[opener]} for the {opener} on line {source.line_of(_start(opener))}"
        return _start(token), f"Expected a comma or {closer}, but found {found}."
    wanted = "a value" if "NUMBER" in allowed else "a name in double quotes"
    return _start(token), f"Expected {wanted}, but found {found}."


def _node(reader: Reader, tree: Tree[Token] | Token, path: FieldPath) -> Node:
    if isinstance(tree, Token):
        start, end = _start(tree), _end(tree)
        if tree.type == "STRING":
            return Node(_string(reader, tree, path), start, end)
        if tree.type == "NUMBER":
            return Node(reader.number(str(tree), start, path), start, end)
        return Node(_WORDS[tree], start, end)

    opener, *children, closer = tree.children
    assert isinstance(opener, Token)
    assert isinstance(closer, Token)
    if tree.data == "array":
        items = [_node(reader, child, (*path, index)) for index, child in enumerate(children)]
        return Node(items, _start(opener), _end(closer))
    fields: dict[str, Node] = {}
    key_starts: dict[str, int] = {}
    for name, child in zip(children[::2], children[1::2], strict=True):
        assert isinstance(name, Token)
        key = _string(reader, name, path)
        reader.add_key(key_starts, key, _start(name), path)
        fields[key] = _node(reader, child, (*path, key))
    return Node(fields, _start(opener), _end(closer), key_starts)


def _string(reader: Reader, token: Token, path: FieldPath) -> str:
    try:
        return reader.text(_STRINGS.decode(token), _start(token), path)
    except json.JSONDecodeError as error:
        offset = _start(token) + token.rfind("\\", 0, error.pos + 1)
        reader.note(offset, path, "JSON has no such escape. Write a backslash as \\\\.")
        return str(token)


def _start(token: Token) -> int:
    return token.start_pos or 0


def _end(token: Token) -> int:
    return token.end_pos or 0
