"""Follows a Dockerfile and a compose file with no container engine.

A stage's files are kept under a folder of its own, and this Python stands in for the base image.
An instruction that is not understood here fails, so no step can go untested unnoticed.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from string import Template

from support.served import environment


def build_context(checkout):
    """The files that .dockerignore lets in. The last pattern that matches a file decides."""
    lines = (checkout / ".dockerignore").read_text().splitlines()
    files = set()
    for line in (line for line in lines if line and not line.startswith("#")):
        pattern = line.removeprefix("!")
        if line.startswith("!"):
            found = (each for path in checkout.glob(pattern) for each in (path, *path.rglob("*")))
            files |= {each.relative_to(checkout) for each in found if each.is_file()}
        else:
            assert re.fullmatch(r"\*|\*\*/[\w.]+", pattern)
            name = pattern.removeprefix("**/")
            files = {file for file in files if name != "*" and name not in file.parts}
    assert "*" in lines, "Only a list of what is let in is understood."
    return files


@dataclass
class Stage:
    root: Path
    base: str
    variables: dict
    workdir: str = "/"
    # The last argument of each instruction that only describes the image, such as USER.
    described: dict = field(default_factory=dict)

    def path(self, inside):
        return self.root / PurePosixPath(self.workdir, inside).relative_to("/")

    def moved(self, text):
        """With the image's own paths put under the root."""
        return re.sub(r"(?<![\w/.])/opt/", f"{self.root}/opt/", text)

    def command(self, instruction):
        """Only the form that is a JSON list, which no shell stands in front of."""
        text = self.described[instruction]
        return json.loads(text[text.index("[") :])


def build(checkout, folder, overrides):
    """The last stage. `overrides` win over the variables that ENV sets."""
    text = re.sub(r"(?m)^\s*#.*\n", "", (checkout / "Dockerfile").read_text()).replace("\\\n", "")
    context, stages, root = build_context(checkout), {}, folder / "root"
    for instruction, rest in (line.split(maxsplit=1) for line in text.splitlines() if line):
        if instruction == "FROM":
            # Every stage runs at the same place, since an installed program records its path.
            for name, earlier in stages.items():
                if earlier.root == root:
                    earlier.root = root.rename(folder / f"stage-{name}")
            root.mkdir()
            base, _, name = rest.partition(" AS ")
            stage = stages[name] = Stage(root, base, {"PATH": _base_path(folder)})
        elif instruction == "WORKDIR":
            stage.workdir = rest
            stage.path(".").mkdir(parents=True)
        elif instruction == "ENV":
            for name, value in (pair.split("=", 1) for pair in shlex.split(stage.moved(rest))):
                stage.variables[name] = Template(value).substitute(stage.variables)
        elif instruction == "COPY":
            _copy(stage, rest.split(), stages, checkout, context)
        elif instruction == "RUN":
            variables = environment(stage.variables | overrides)
            subprocess.run(
                ["/bin/sh", "-c", stage.moved(rest)], cwd=stage.path("."), env=variables, check=True
            )
        else:
            assert instruction in ("USER", "EXPOSE", "HEALTHCHECK", "CMD")
            stage.described[instruction] = rest
    for earlier in (each for each in stages.values() if each is not stage):
        shutil.rmtree(earlier.root)
    return stage


def _base_path(folder):
    """A PATH with a `python` and no `puzzlery`, so that the checkout's own cannot be found."""
    python = folder / "base/python"
    python.parent.mkdir(exist_ok=True)
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    return f"{python.parent}:/usr/bin:/bin"


def _copy(stage, words, stages, checkout, context):
    if words[0].startswith("--from="):
        origin, source, target = words
        stage.path(target).parent.mkdir(parents=True, exist_ok=True)
        stages[origin.removeprefix("--from=")].path(source).rename(stage.path(target))
        return
    source, target = words
    chosen = context if source == "." else context & {Path(source)}
    assert chosen, f"{source} is not in the build context."
    for file in chosen:
        (stage.path(target) / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(checkout / file, stage.path(target) / file)


def service_variables(service, given):
    """A service's `environment`, as compose fills it in from the host's."""

    def required(found):
        if not given.get(found[1]):
            raise LookupError(found[2])
        return given[found[1]]

    return {
        name: given[name] if value is None else re.sub(r"\$\{(\w+):\?(.*?)\}", required, value)
        for name, value in service["environment"].items()
        if value is not None or name in given
    }
