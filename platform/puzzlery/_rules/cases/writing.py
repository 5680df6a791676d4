"""Writing a play down as a case that expects whatever the rules now make of it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec
import yaml

from puzzlery._base.errors import FileError
from puzzlery._base.files.text import decode_text
from puzzlery._base.languages import as_english
from puzzlery._rules.cases.playing import ImaginedSite
from puzzlery._rules.cases.setting import settings_of
from puzzlery._rules.cases.subjects import BADGES, ENTRIES, SUBJECTS, SUSPICIONS, results_of
from puzzlery._rules.cases.suites import Suite
from puzzlery._rules.content.case_files import TESTS
from puzzlery._rules.content.cases import CasePlay
from puzzlery._rules.content.content import Content

_LIKE_A_NUMBER = re.compile(r"[-+.0-9]")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        """Two appended cases would otherwise get anchors of the same name."""
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    # PyYAML would leave 1e3 bare, which our reader takes for a number.
    style = '"' if _LIKE_A_NUMBER.match(text) or not text.isprintable() else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


class _OneLine(dict[str, Any]):
    pass


def _one_line(dumper: yaml.SafeDumper, fields: _OneLine) -> yaml.MappingNode:
    return dumper.represent_mapping("tag:yaml.org,2002:map", fields, flow_style=True)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(_OneLine, _one_line)


def case_text(name: str, play: CasePlay, content: Content) -> str:
    """One item of a YAML list. Raises CaseError."""
    [setting] = settings_of([play], content)
    played = ImaginedSite(content).play(setting)
    expect: dict[str, Any] = {}
    for subject in SUBJECTS:
        ids = [id_ for id_, _ in subject.rules(played.rules)] if subject.rules else []
        results = results_of(subject, played)
        if subject is BADGES or (subject is SUSPICIONS and ids):
            expect[subject.name] = list(results)
        # After one play, its entries only repeat what it posted.
        elif ids and subject is not ENTRIES:
            is_text = subject.name in ("news", "table")
            found = {id_: each.text if is_text else each.value for id_, each in results.items()}
            expect[subject.name] = {id_: found.get(id_) for id_ in ids}
    case = msgspec.to_builtins(
        {"name": name, "plays": [play], "expect": expect}, enc_hook=as_english
    )
    if isinstance(deeds := case["plays"][0].get("deeds"), list):
        deeds[:] = [_OneLine({k: v for k, v in deed.items() if v is not None}) for deed in deeds]
    return yaml.dump([case], Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


def with_case(files: Mapping[str, bytes], game: str, case: str) -> tuple[str, str]:
    """The path and new text of the game's first file that the case can be appended to."""
    paths = (f"{TESTS}/{game}{'' if number == 1 else f'-{number}'}.yaml" for number in count(1))
    while (path := next(paths)) in files:
        with suppress(FileError):
            text = f"{decode_text(files[path], path).rstrip(chr(10))}\n\n{case}"
            before = Suite.read(files[path], path).cases
            if Suite.read(text.encode(), path).cases[:-1] == before:
                return path, text
    return path, case
