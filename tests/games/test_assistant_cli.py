from pathlib import Path
from string import ascii_lowercase
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from puzzlery_games import word_list
from puzzlery_games._assistant.cli import wordle
from puzzlery_games._targets import plain_words


def run(*arguments):
    files = SimpleNamespace(read_text=lambda path: Path(path).read_text("utf-8"))
    return CliRunner().invoke(wordle, list(map(str, arguments)), obj=files, catch_exceptions=False)


def colours(guess, answer):
    """Written apart from the assistant's own marking, so that each checks the other."""
    misses = [at for at in range(len(guess)) if guess[at] != answer[at]]
    result = ["g"] * len(guess)
    for at in misses:
        used = sum(guess[other] == guess[at] for other in misses if other < at)
        result[at] = "y" if used < sum(answer[other] == guess[at] for other in misses) else "."
    return "".join(result)


def replay(output, answers, allowed):
    """The total of a tree that one could really play."""
    paths = [line.split(",") for line in output.splitlines()]
    assert [path[-1] for path in paths] == sorted(answers)
    assert {guess for path in paths for guess in path} <= set(allowed)
    chosen = {}
    for path in paths:
        history = ()
        for guess in path:
            assert chosen.setdefault(history, guess) == guess
            history += (colours(guess, path[-1]),)
    return sum(map(len, paths))


def test_the_replay_refuses_a_tree_that_peeks():
    with pytest.raises(AssertionError):
        replay("ab,cd\nab,ef\n", ["cd", "ef"], ["ab", "cd", "ef"])


def test_every_strategy_solves_our_words_and_lookahead_does_best():
    words = word_list("en")
    totals = [
        replay(run("tree", "--strategy", name).stdout, plain_words(words, 5), words.polite(5))
        for name in ("frequency", "elimination", "entropy", "lookahead")
    ]
    assert totals[3] < min(totals[1:3]) <= max(totals[1:3]) < totals[0]


@pytest.mark.parametrize(("strategy", "most"), [("lookahead", 7920), ("elimination", 3.49 * 2315)])
def test_the_original_lists_take_no_more_than_the_published_totals(shared, strategy, most):
    answers, allowed = (shared / f"samples/wordle/{name}.txt" for name in ("answers", "allowed"))
    result = run("tree", "--answers", answers, "--allowed", allowed, "--strategy", strategy)
    total = replay(result.stdout, answers.read_text().split(), allowed.read_text().split())
    assert 7920 <= total <= most


def test_lookahead_finishes_on_words_that_can_only_be_tried_in_turn(tmp_path):
    words = [f"{letter}éé" for letter in ascii_lowercase]
    (tmp_path / "words").write_text("\n".join(words), "utf-8")
    result = run("tree", "--answers", tmp_path / "words", "--strategy", "lookahead")
    assert replay(result.stdout, words, words) == sum(range(27))


def test_word_files_load_however_they_were_saved(tmp_path):
    (tmp_path / "a").write_text('\ufeff"CAT", "cot"\r\n\r\ncat;Cut \n', "utf-8")
    (tmp_path / "b").write_text("oat")
    result = run("tree", "--answers", tmp_path / "a", "--allowed", tmp_path / "b")
    assert result.stdout == "oat,cat\noat,cot\noat,cut\n"


def test_a_bad_word_is_named_with_its_file_and_line(tmp_path):
    (tmp_path / "a").write_text("cat\n\ndog, horse\n")
    result = run("tree", "--answers", tmp_path / "a")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{tmp_path / 'a'}:3: “horse” has 5 letters" in result.stderr


def test_suggest_reads_guesses_and_boxes():
    result = run("suggest", "CRANE=⬛🟨🟩🟨⬛", "--greens", "s....", "--yellows", ",,,,r")
    assert result.stdout == (
        "The likeliest answer is SNARL.\n"
        "Words outside the list of answers that fit: SHARN, SNARF, SNARK, SNARY, STARN\n"
    )
    assert run("suggest", "crane=ggggg").stdout == "The answer is CRANE.\n"
    assert run("suggest", "snarf=ggggg").stdout == (
        "No answer fits.\nWords outside the list of answers that fit: SNARF\n"
    )
    assert " more\n" in run("suggest", "march=..ggg").stdout.splitlines(keepends=True)[0]
    assert "like crane=.y..g" in run("suggest", "crane").stderr
    assert "is green there" in run("suggest", "--greens", "a", "--yellows", "a").stderr
