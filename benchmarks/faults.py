"""The long form of the fault test: simulated players, through kills, cuts and failovers."""

import sys
from pathlib import Path

import click


@click.command(help=__doc__)
@click.option("--minutes", type=click.FloatRange(0, 240), default=5, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--players", type=click.IntRange(1, 64), default=8, show_default=True)
def main(minutes: float, seed: int, players: int) -> None:
    # In place of this folder, where this file would hide the package of the same name.
    sys.path[0] = str(Path(__file__).parents[1] / "tests")
    from faults.trial import EVERY_STRIKE, new_trial

    with new_trial() as trial:
        trial.play(EVERY_STRIKE, seed, players=players, seconds=60 * minutes)
        trial.settle()
        problems, verified = [*trial.problems(), *trial.changed_views()], trial.verify()
    print(f"{'fault':24}{'target':20}{'times':>8}{'writes interrupted':>20}")
    for strike in EVERY_STRIKE:
        names = f"{strike[0].__name__:24}{strike[1].name:20}"
        print(f"{names}{trial.strikes[strike]:8,}{trial.interrupted[strike]:20,}")
        if not trial.interrupted[strike]:
            problems.append(f"{names} interrupted nothing")
    notes, received = trial.notes, trial.stage.receiver.received
    counts = {"guests": len(notes.tokens), **notes.counts}
    print("Acknowledged:", ", ".join(f"{kind} {n:,}" for kind, n in counts.items()))
    print(f"Webhooks: {len({each.id for each in received}):,}, in {len(received):,} requests")
    replies = (f"{status or 'no answer'}: {n:,}" for status, n in notes.replies.most_common())
    print("Replies:", ", ".join(replies))
    print("Verified:", ", ".join(f"{kind} {n:,}" for kind, n in verified["checked"].items()))
    problems += [*trial.logged_exceptions(), *verified["differences"], *verified["unchecked"]]
    print(f"Problems: {len(problems):,}", *problems[:50], sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
