"""The time that `puzzlery check` takes, from the start of its process to the end.

Each version's own command checks the release's built-in content, and the two take turns for 15
rounds after one that warms the disk cache and writes the bytecode. The figure is the round whose
ratio is the median. Both must pass the content, and must find a slip planted in a copy of it.
A second figure, with no target, is each version on its own built-in content.
"""

import os
import subprocess
import time
from collections.abc import AsyncIterator
from pathlib import Path

from versions import Figure, Pair, Version, middle_round

from puzzlery._rules.content.folder import read_folder

ROUNDS, OWN_CONTENT_ROUNDS = 15, 5
MOST = 0.5
_SLIP = b'{"augmentations": {"news": [{"title": "Quick", "filterExp": "points = 1"}]}}'


def _check(version: Version, content: Path) -> subprocess.CompletedProcess[str]:
    # An installed program has bytecode.
    variables = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    command = [version.python.with_name("puzzlery"), "check", content]
    return subprocess.run(command, env=variables, capture_output=True, text=True, check=False)


def _refuse_blindness(pair: Pair) -> None:
    copy = pair.scratch / "content"
    files = read_folder(pair.release.folder) | {"variants/wardle/slip.json": _SLIP}
    for name, data in files.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(data)
    for version in pair.both:
        done = _check(version, copy)
        if done.returncode != 1 or "A single `=` does not compare" not in done.stdout:
            raise SystemExit(f"The {version.name} missed a slip: {done.stdout}{done.stderr}")


def _milliseconds(version: Version, content: Path, file_count: int) -> float:
    start = time.perf_counter()
    done = _check(version, content)
    elapsed = time.perf_counter() - start
    if done.stdout != f"Checked {file_count} files: no problems.\n":
        raise SystemExit(f"The {version.name} did not pass {content}: {done.stdout}{done.stderr}")
    return elapsed * 1000


def _in_turns(pair: Pair, contents: tuple[Path, Path], rounds: int) -> tuple[float, float]:
    runs = [
        (version, content, len(read_folder(content)))
        for version, content in zip(pair.both, contents, strict=True)
    ]
    _, *timed = ([_milliseconds(*run) for run in runs] for _ in range(rounds + 1))
    return middle_round(*zip(*timed, strict=True))


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    _refuse_blindness(pair)
    old, new = pair.release.folder, pair.checkout.folder
    then, now = _in_turns(pair, (old, old), ROUNDS)
    target = f"at most {MOST}"
    yield Figure("check of the release's content", then, now, "ms", target, now <= MOST * then)
    own = _in_turns(pair, (old, new), OWN_CONTENT_ROUNDS)
    yield Figure("check of each one's own built-in content", *own, "ms")
