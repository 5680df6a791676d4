"""Reads a designer's stylesheet, and writes it out again so that it reaches only the game.

What players get is always this rewritten form, which leaves out whatever has an error.
"""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote

import tinycss2

from puzzlery._base.files.limits import MAX_NESTING
from puzzlery._base.files.source import Severity
from puzzlery._base.files.spelling import quoted
from puzzlery._rules.content.assets import is_asset

# One of tinycss2's nodes, which have no type annotations.
Node = Any

_CONDITIONS = frozenset({"media", "supports", "container"})
# These can load a file without url().
_OTHER_LOADERS = frozenset({"image", "image-set", "-webkit-image-set", "src"})
_UNTOUCHABLE = {("display", "none"), ("visibility", "hidden"), ("pointer-events", "none")}
_TOUCHED_PARTS = frozenset({"board", "row", "column", "tile", "keyboard", "key"})


class Mention(NamedTuple):
    """A part or an asset that the stylesheet names."""

    name: str
    line: int
    column: int


class Fault(NamedTuple):
    message: str
    line: int
    column: int
    severity: Severity


@dataclass
class Stylesheet:
    css: str = ""
    parts: list[Mention] = field(default_factory=list)
    assets: list[Mention] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


class _LeftOutError(Exception):
    def __init__(self, node: Node, message: str) -> None:
        self.fault = Fault(message, node.source_line, node.source_column, "error")


def read_stylesheet(text: str, path: str, scope: str, url_of: Callable[[str], str]) -> Stylesheet:
    """Every selector is put under `scope`. `url_of` gives the address of an asset's path."""
    rewriter = _Rewriter(path, scope, url_of)
    tokens = tinycss2.parse_component_value_list(text, skip_comments=True)
    if deepest := _too_deep(tokens):
        message = f"Brackets can be nested at most {MAX_NESTING} deep."
        return Stylesheet(faults=[_LeftOutError(deepest, message).fault])
    rules = tinycss2.parse_stylesheet(tokens, skip_whitespace=True)
    rewriter.sheet.css = rewriter.each(rules, lambda rule: rewriter.item(rule, None))
    return rewriter.sheet


class _Rewriter:
    def __init__(self, path: str, scope: str, url_of: Callable[[str], str]) -> None:
        self._folder, self._scope, self._url_of = posixpath.dirname(path), scope, url_of
        self.sheet = Stylesheet()

    def each(self, nodes: Sequence[Node], rewrite: Callable[[Node], str]) -> str:
        written = []
        for node in nodes:
            try:
                if node.type == "error":
                    raise _LeftOutError(node, "This is not CSS. Check the braces and colons here.")
                written.append(rewrite(node))
            except _LeftOutError as error:
                self.sheet.faults.append(error.fault)
        return "\n".join(written)

    def item(self, node: Node, subjects: frozenset[str] | None) -> str:
        """`subjects` are the parts that the enclosing rule styles. None is the top level."""
        if node.type == "at-rule":
            return self._at_rule(node, subjects)
        if node.type == "qualified-rule":
            return self._rule(node, is_nested=subjects is not None)
        if subjects is None:
            raise _LeftOutError(node, "A property must be inside a rule's braces.")
        if (node.lower_name, tinycss2.serialize(node.value).strip()) in _UNTOUCHABLE and (
            subjects & _TOUCHED_PARTS
        ):
            self._warn(node, "Players could not tap this part. To hide it, write opacity: 0.")
        return self._declaration(node)

    def _block(self, head: str, node: Node, rewrite: Callable[[Node], str]) -> str:
        if node.content is None:
            raise _LeftOutError(node, "This needs a block in braces.")
        inner = tinycss2.parse_blocks_contents(node.content, skip_whitespace=True)
        return f"{head} {{\n{self.each(inner, rewrite)}\n}}"

    def _at_rule(self, node: Node, subjects: frozenset[str] | None) -> str:
        name = node.lower_at_keyword
        if name == "charset":
            return ""
        if name in _CONDITIONS:
            rewrite = lambda inner: self.item(inner, subjects)  # noqa: E731
        elif name == "keyframes":
            rewrite = self._keyframe
        elif name == "font-face":
            rewrite = self._declaration
        else:
            allowed = "@media, @supports, @container, @keyframes and @font-face"
            raise _LeftOutError(node, f"A look cannot use {quoted('@' + name)}, only {allowed}.")
        return self._block(f"@{name} {self._text(node.prelude)}", node, rewrite)

    def _keyframe(self, node: Node) -> str:
        if node.type != "qualified-rule":
            raise _LeftOutError(node, "Write a step here, such as from { opacity: 0 }.")
        return self._block(self._text(node.prelude), node, self._declaration)

    def _rule(self, node: Node, *, is_nested: bool) -> str:
        selectors, subjects = [], set()
        for tokens in _split(node.prelude):
            text = self._text(tokens)
            # Either would reach an element beside or above the game.
            reaches_out = (
                any(t == "&" for t in _walk(tokens)) and not text.startswith("&")
                if is_nested
                else text.startswith(("+", "~", "|"))
            )
            if not text or reaches_out:
                message = 'Start a selector with a part, such as [data-part="tile"], or with &.'
                raise _LeftOutError(node, message)
            selectors.append(text if is_nested else f"{self._scope} {text}")
            if (parts := self._parts_in(tokens)) and "::" not in text:
                subjects.add(parts[-1])
        return self._block(", ".join(selectors), node, lambda n: self.item(n, frozenset(subjects)))

    def _parts_in(self, selector: Sequence[Node]) -> list[str]:
        found = []
        for token in _walk(selector):
            if token.type == "[] block":
                words = [t.value for t in token.content if t.type in ("ident", "string")]
                if words[:1] == ["data-part"] and words[1:]:
                    found.append(Mention(words[1], token.source_line, token.source_column))
            elif token == "." or token.type == "hash":
                advice = 'Name a part instead, such as [data-part="tile"].'
                self._warn(token, f"Classes and ids may change in any release. {advice}")
            elif token.type == "ident" and token.lower_value in ("html", "body", "root"):
                advice = "Set the page's colours and font in the look itself."
                self._warn(token, f"A stylesheet reaches only the game's parts. {advice}")
        self.sheet.parts += found
        return [mention.name for mention in found]

    def _declaration(self, node: Node) -> str:
        if node.type != "declaration":
            raise _LeftOutError(node, "Only properties can go here.")
        for token in node.value:
            if token.type == "{} block":
                raise _LeftOutError(token, "A value cannot hold braces.")
            if token == ":":
                raise _LeftOutError(token, "A semicolon is missing before this property.")
        name, value = tinycss2.serialize_identifier(node.name), self._text(node.value)
        return f"{name}: {value}{' !important' * node.important};"

    def _text(self, tokens: Sequence[Node]) -> str:
        for token in _walk(tokens):
            # A backslash on its own would escape whatever we write after it.
            if token.type == "error" or token in ("\\", ";"):
                raise _LeftOutError(token, "A quote, bracket or semicolon is out of place here.")
            name = token.lower_name if token.type == "function" else None
            if name in _OTHER_LOADERS:
                raise _LeftOutError(token, f"A look cannot use {name}(). Write url() instead.")
            if token.type == "url":
                token.representation = f'url("{self._address(token, token.value)}")'
            elif name == "url":
                written = "".join(t.value for t in token.arguments if t.type == "string")
                address = self._address(token, written)
                token.arguments = tinycss2.parse_component_value_list(f'"{address}"')
        return str(tinycss2.serialize(tokens)).strip()

    def _address(self, token: Node, written: str) -> str:
        name = unquote(written)
        path = posixpath.normpath(name if is_asset(name) else posixpath.join(self._folder, name))
        if ":" in name or not is_asset(path):
            message = f'{quoted(written)} is not in assets/. Name a file there, as url("star.png").'
            raise _LeftOutError(token, message)
        self.sheet.assets.append(Mention(path, token.source_line, token.source_column))
        return self._url_of(path)

    def _warn(self, node: Node, message: str) -> None:
        self.sheet.faults.append(Fault(message, node.source_line, node.source_column, "warning"))


def _children(token: Node) -> Sequence[Node]:
    if token.type == "function":
        return list(token.arguments)
    return list(token.content) if token.type.endswith("block") else ()


def _walk(tokens: Sequence[Node]) -> Iterator[Node]:
    for token in tokens:
        yield token
        yield from _walk(_children(token))


def _too_deep(tokens: Sequence[Node]) -> Node | None:
    for _ in range(MAX_NESTING):
        tokens = [child for token in tokens for child in _children(token)]
    return tokens[0] if tokens else None


def _split(selectors: Sequence[Node]) -> list[list[Node]]:
    split: list[list[Node]] = [[]]
    for token in selectors:
        if token == ",":
            split.append([])
        else:
            split[-1].append(token)
    return split
