"""How far a player is through a checklist. No I/O."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from puzzlery._rules.content.structs import Checklist


class Progress(NamedTuple):
    # How many steps are done.
    step: int = 0
    # Toward the next one, from finished plays.
    banked: int = 0
    dismissed: bool = False

    def after(self, checklist: Checklist, counts: Sequence[int], *, finished: bool) -> Self:
        """`counts` is a play's whole share of each step so far, so a repeat changes nothing."""
        step, banked = self.step, self.banked
        while step < len(checklist.items):
            item = checklist.items[step]
            if not (finished or item.live_update):
                break
            if banked + counts[step] < item.target_count:
                banked += counts[step] if finished else 0
                break
            step, banked = step + 1, 0
        return self._replace(step=step, banked=banked)
