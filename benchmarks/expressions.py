"""Times compiled expressions beside a hand-written lambda and three other evaluators.

docs/hosts/performance.md has the method and the figures.
"""

import math
import platform
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from statistics import geometric_mean
from timeit import Timer
from typing import Any, NamedTuple

import celpy
import simpleeval
import zen

import puzzlery_expr as expr

_ROUNDS = 15
_SAMPLE_SECONDS = 0.005
_CALLS_PER_LOOP = (
    20  # The loop's own cost would otherwise flatter whatever is compared to a lambda.
)

Scope = dict[str, Any]


class Formula(NamedTuple):
    """The same formula as each language's users would write it."""

    source: str
    scope: Scope
    by_hand: Callable[[Scope], object]
    python: str | None = None
    cel: str | None = None
    zen: str | None = None


_FORMULAS = (
    # From Puzzmo's configs and documentation.
    Formula("completionType == 1", {"completionType": 1}, lambda s: s["completionType"] == 1),
    Formula(
        "points * (pupMultiplier || 1)",
        {"points": 1840, "pupMultiplier": 2},
        lambda s: s["points"] * (s["pupMultiplier"] or 1),
        python="points * (pupMultiplier or 1)",
        cel="points * (pupMultiplier != 0 ? pupMultiplier : 1)",
        zen="points * (pupMultiplier ?? 1)",
    ),
    Formula(
        "wordsToStarred > -1 ? wordsToStarred : undefined",
        {"wordsToStarred": 7},
        lambda s: s["wordsToStarred"] if s["wordsToStarred"] > -1 else None,
        python="wordsToStarred if wordsToStarred > -1 else None",
        cel="wordsToStarred > -1 ? wordsToStarred : null",
        zen="wordsToStarred > -1 ? wordsToStarred : null",
    ),
    Formula(
        "tilesInFoundWords - tilesInPuzzle",
        {"tilesInFoundWords": 71, "tilesInPuzzle": 64},
        lambda s: s["tilesInFoundWords"] - s["tilesInPuzzle"],
    ),
    Formula(
        "prior > deeds.score ? prior : deeds.score",
        {"prior": 900, "deeds": {"score": 1149}},
        lambda s: s["prior"] if s["prior"] > s["deeds"]["score"] else s["deeds"]["score"],
        python="prior if prior > deeds['score'] else deeds['score']",
    ),
    # One of each other common kind.
    Formula(
        "hints == 0 && time < 300",
        {"hints": 0, "time": 283},
        lambda s: s["hints"] == 0 and s["time"] < 300,
        python="hints == 0 and time < 300",
        zen="hints == 0 and time < 300",
    ),
    Formula(
        "words / time * 60",
        {"words": 31, "time": 283},
        lambda s: s["words"] / s["time"] * 60,
        cel="double(words) / double(time) * 60.0",
    ),
    Formula(
        "counts[0] + counts[1]",
        {"counts": [4, 2, 1, 0, 0, 1]},
        lambda s: s["counts"][0] + s["counts"][1],
    ),
    Formula(
        "word.length > 7 ? 3 : moves < 20 ? 2 : 1",
        {"word": "puzzle", "moves": 14},
        lambda s: 3 if len(s["word"]) > 7 else 2 if s["moves"] < 20 else 1,
        python="3 if len(word) > 7 else 2 if moves < 20 else 1",
        cel="size(word) > 7 ? 3 : moves < 20 ? 2 : 1",
        zen="len(word) > 7 ? 3 : moves < 20 ? 2 : 1",
    ),
    Formula(
        "word + ' (' + points + ')'",
        {"word": "puzzle", "points": 260},
        lambda s: f"{s['word']} ({s['points']})",
        python="word + ' (' + str(points) + ')'",
        cel="word + ' (' + string(points) + ')'",
        zen="word + ' (' + string(points) + ')'",
    ),
    Formula(
        "max(prior, deeds.score)",
        {"prior": 900, "deeds": {"score": 1149}},
        lambda s: max(s["prior"], s["deeds"]["score"]),
        python="max(prior, deeds['score'])",
        cel="prior > deeds.score ? prior : deeds.score",
        zen="max([prior, deeds.score])",
    ),
)

# Shown so that they are not forgotten. Not every evaluator can answer them.
_SLOW_PATHS = (
    Formula(
        "points / words",
        {"points": 260, "words": 0},
        lambda s: s["points"] / s["words"] if s["words"] else math.inf,
    ),
    Formula("sum(counts)", {"counts": [4, 2, 1, 0, 0, 1]}, lambda s: sum(s["counts"])),
    Formula("prior + points", {"points": 260}, lambda s: s.get("prior", 0) + s["points"]),
)


class Call(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[object, ...]

    def timer(self) -> Timer:
        names = ", ".join(f"a{index}" for index in range(len(self.arguments)))
        return Timer(
            f"function({names});" * _CALLS_PER_LOOP,
            setup=f"function, ({names},) = call",
            timer=time.process_time,
            globals={"call": self},
        )


def _own_calls(formula: Formula) -> dict[str, Call]:
    return {
        "lambda": Call(formula.by_hand, (formula.scope,)),
        "ours": Call(expr.compile(formula.source).evaluate, (formula.scope,)),
    }


def _all_calls(formula: Formula) -> dict[str, Call]:
    """Whatever an evaluator lets its user do beforehand is done here, untimed."""
    python = formula.python or formula.source
    simple = simpleeval.SimpleEval(
        names=formula.scope, functions={"len": len, "max": max, "str": str}
    )
    environment = celpy.Environment(runner_class=celpy.CompiledRunner)
    cel = environment.program(environment.compile(formula.cel or formula.source))
    cel_scope = {name: celpy.json_to_cel(value) for name, value in formula.scope.items()}
    compiled_zen = zen.compile_expression(formula.zen or formula.source)
    return _own_calls(formula) | {
        "simpleeval": Call(simple.eval, (python, simple.parse(python))),
        "cel-python": Call(cel.evaluate, (cel_scope,)),
        "zen-engine": Call(compiled_zen.evaluate, (formula.scope,)),
    }


def _check_answers(formula: Formula, calls: dict[str, Call]) -> None:
    want: Any = formula.by_hand(formula.scope)
    for name, call in calls.items():
        answer = call.function(*call.arguments)
        # zen-engine divides in decimal, so its last digit may differ.
        if not (want == answer if isinstance(want, str) else math.isclose(want, answer)):
            sys.exit(f"{name} gives {answer!r} for {formula.source}, not {want!r}.")


def _nanoseconds(calls: dict[str, Call]) -> dict[str, float]:
    timers = {name: call.timer() for name, call in calls.items()}
    loops = dict.fromkeys(timers, 1)
    for name, timer in timers.items():
        while timer.timeit(loops[name]) < _SAMPLE_SECONDS:
            loops[name] *= 2
    best = dict.fromkeys(timers, math.inf)
    for _ in range(_ROUNDS):
        for name, timer in timers.items():
            best[name] = min(best[name], timer.timeit(loops[name]) / loops[name])
    return {name: seconds / _CALLS_PER_LOOP * 1e9 for name, seconds in best.items()}


def _table(
    title: str, formulas: tuple[Formula, ...], calls_for: Callable[[Formula], dict[str, Call]]
) -> dict[str, float]:
    def show(label: str, times: dict[str, float]) -> None:
        ratios = (f"{times[name] / times['lambda']:11.1f}x" for name in list(times)[1:])
        print(f"{label:50}{times['lambda']:9.0f} ns", *ratios, sep="")

    rows = []
    for formula in formulas:
        calls = calls_for(formula)
        _check_answers(formula, calls)
        if not rows:
            print(f"\n{title:50}", *(f"{name:>12}" for name in calls), sep="")
        rows.append(_nanoseconds(calls))
        show(formula.source, rows[-1])
    means = {name: geometric_mean(row[name] for row in rows) for name in rows[0]}
    show("Geometric mean", means)
    return means


def main() -> None:
    others = (f"{name} {version(name)}" for name in ("simpleeval", "cel-python", "zen-engine"))
    print(f"Python {platform.python_version()}", *others, sep=", ")
    means = _table("CPU time, as a multiple of the lambda's", _FORMULAS, _all_calls)
    _table("Slow paths", _SLOW_PATHS, _own_calls)
    print(f"\n{means['ours'] / means['lambda']:.1f} times the lambda's time (target: at most 3)")
    print(f"{means['simpleeval'] / means['ours']:.1f} times simpleeval's speed (target: 8 or more)")


if __name__ == "__main__":
    main()
