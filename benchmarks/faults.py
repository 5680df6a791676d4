"""The long form of the fault test: simulated players, through kills, cuts and failovers."""

import sys
from pathlib import Path

import click


@click.command(help=__doc__)
@click.option("--minutes", type=click.FloatRange(0, 240), default=5, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--players", type=click.IntRange(1, 64), default=12, show_default=True)
def main(minutes: float, seed: int, players: int) -> None:
    # In place of this folder, where this file would hide the package of the same name.
    sys.path[0] = str(Path(__file__).parents[1] / "tests")
    from faults.trial import FAULTS, run_trial

    outcome = run_trial(seed, players=players, cuts=3, seconds=60 * minutes)
    notes, verified = outcome.notes, outcome.verified
    print(f"{'fault':24}{'times':>8}{'writes interrupted':>20}")
    for fault in FAULTS:
        print(f"{fault:24}{outcome.faults[fault]:8,}{outcome.interrupted[fault]:20,}")
    print(
        f"Acknowledged: {len(notes.guests):,} guests, {len(notes.moves):,} moves, "
        f"{len(notes.completions):,} completions, {notes.repeats:,} repeats, "
        f"{notes.board_reads:,} board reads"
    )
    replies = (f"{status or 'no answer'}: {n:,}" for status, n in notes.replies.most_common())
    print("Replies:", ", ".join(replies))
    print("Verified:", ", ".join(f"{kind} {n:,}" for kind, n in verified["checked"].items()))
    problems = [*outcome.problems, *verified["differences"], *verified["unchecked"]]
    problems += [
        f"{fault} interrupted nothing" for fault in FAULTS if not outcome.interrupted[fault]
    ]
    print(f"Problems: {len(problems):,}", *problems[:50], sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
