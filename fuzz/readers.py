"""Feeds mutated input to everything that reads what people write. Only our errors may come out.

Usage: fuzz/readers.py CORPUS_FOLDER [libFuzzer options]. See docs/hosts/performance.md.
"""

import re
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(
    include=["puzzlery", "puzzlery_expr", "puzzlery_games", "puz", "yaml"]
):
    import puzzlery_expr as expr
    from puzzlery._base.errors import PuzzleryError
    from puzzlery._base.files.document import read_document
    from puzzlery._base.files.machine_json import decode_json
    from puzzlery._rules.content.content import Content
    from puzzlery._rules.content.puzzle_file import read_puzzle
    from puzzlery._rules.content.structs import FrontMatter
    from puzzlery._rules.games.converting import decode_for_game
    from puzzlery_games import BodyError, WordList
    from puzzlery_games._crossword import Crossword

    expr.compile("1")  # The parser and compiler are imported on first use.

import msgspec
import yaml

_ROOT = Path(__file__).parents[1]
_SCOPE = {
    "n": 3,
    "z": -0.0,
    "huge": 10**400,
    "nan": float("nan"),
    "yes": True,
    "none": None,
    "text": "é😀\ud83d",
    "digits": " 0x1f ",
    "items": [1, 2.5, "3", None, [4], {}],
    "deeds": {"score": 1.005e21, "time": 283},
    "opaque": object(),
}
_FORMULAS = (
    "n / z + huge % 2 >= -nan ? text[1] + digits : [items.length, {a: opaque, [none]: this}]",
    "max(none, deeds.score) ?? round(avg(items), n) || log(sum(items), 2); !yes",
    "includes(lower(text), '\\u00e9') && clamp(digits, 0, sqrt(n)) !== floor(1.5e3)",
    "join(sort(unique(map(filter(items, x => x), x => reverse(x) + n))), text)",
    "any(letters(text), a => all(items, (b) => startsWith(a, b) || endsWith(b, a)))",
)
_FORMATS = ("%+%@ %p(word|%. words) %TD", "[time]")


def _expression(data: bytes) -> None:
    expr.to_text(expr.compile(data.decode(errors="surrogateescape")).evaluate(_SCOPE))


def _format(data: bytes) -> None:
    format_string = data.decode(errors="surrogateescape")
    number = atheris.FuzzedDataProvider(data).ConsumeFloat()
    try:
        for value in (number, 1, *_SCOPE.values()):
            expr.format_value(format_string, value, format_string).encode()
    except expr.ExpressionError as error:
        raise AssertionError("Formatting must never fail.") from error


def _json(data: bytes) -> object:
    return read_document(data, "file.json").value


def _yaml(data: bytes) -> object:
    return read_document(data, "file.yaml").value


def _machine_json(data: bytes) -> object:
    decode_json(data, object)
    return decode_json(data, FrontMatter)


def _puzzle(data: bytes) -> object:
    return read_puzzle(data, "puzzle.txt")


def _crossword(data: bytes) -> object:
    """Any of the four formats. What converts must also parse, start and have a view."""
    game = Crossword()
    try:
        body = game.convert(data, decode_for_game).body
    except BodyError as error:
        return str(error).encode()
    view = game.view(game.start(game.parse(body, WordList()), Random(0)))
    return body.encode(), msgspec.json.encode(view)


def _config(data: bytes) -> object:
    return Content.load({"augmentations/game.json": data}).resolve("game")


def _variant(data: bytes) -> object:
    return Content.load({"variants/game/variant.json": data})


# An input's first byte picks the reader.
_READERS: tuple[Callable[[bytes], object], ...] = (
    _expression,
    _format,
    _json,
    _yaml,
    _machine_json,
    _puzzle,
    _config,
    _variant,
    _crossword,
)


def _seeds() -> Iterator[tuple[Callable[[bytes], object], bytes]]:
    yield from ((_expression, formula.encode()) for formula in _FORMULAS)
    yield from ((_format, format_string.encode()) for format_string in _FORMATS)
    samples = runpy.run_path(str(_ROOT / "tests/support/crosswords.py"))["every_format"]()
    yield from ((_crossword, data) for data in samples.values())
    for folder, loader in (("augmentations", _config), ("variants", _variant)):
        for path in sorted((_ROOT / folder).rglob("*.json")):
            data = path.read_bytes()
            as_yaml = yaml.safe_dump(_json(data)).encode()
            yield from ((reader, data) for reader in (loader, _json, _machine_json))
            yield _yaml, as_yaml
            for header in (data, as_yaml):
                yield _puzzle, b"---\n" + header + b"\n---\n1 + 2\n"
            for text in re.findall(rb'Exp": "([^"]+)"', data):
                yield _expression, text


def _read(data: bytes) -> None:
    if data:
        try:
            _READERS[data[0] % len(_READERS)](data[1:])
        except (expr.ExpressionError, PuzzleryError) as error:
            str(error).encode()  # A message has to reach a terminal or a page.


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    corpus = Path(sys.argv[1])
    with suppress(FileExistsError):
        corpus.mkdir(parents=True)
        for number, (reader, data) in enumerate(_seeds()):
            (corpus / f"seed-{number}").write_bytes(bytes([_READERS.index(reader)]) + data)
    defaults = [
        f"-dict={Path(__file__).with_name('tokens.dict')}",
        f"-artifact_prefix={corpus if corpus.is_dir() else corpus.parent}/",
        "-max_len=4096",
        "-timeout=10",
        "-print_final_stats=1",
    ]
    atheris.Setup([sys.argv[0], *defaults, *sys.argv[1:]], _read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
