"""One side's news, badges, site stats, checklists and flags, kept as live play keeps them."""

from collections import Counter, defaultdict
from collections.abc import Collection

from puzzlery._base.wire.common import Number
from puzzlery._features.studio.titles import Key
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.fold.checklists import Progress

NEWS = "news"
BADGES = ("completionNotables", "achievements")
SITE_STATS = "siteStats"
CHECKLISTS = "checklists"
SUSPICIONS = "suspicions"

_EXAMPLES = 3


class Recognitions:
    def __init__(self) -> None:
        self.site: dict[str, Number] = {}
        self.examples: dict[Key, list[str]] = defaultdict(list)
        self._counts: Counter[Key] = Counter()
        self._earned: set[tuple[int, Key]] = set()
        self._progress: dict[tuple[int, str], Progress] = {}

    def total(self, key: Key) -> Number:
        section, stable_id = key
        return self.site.get(stable_id, 0) if section == SITE_STATS else self._counts[key]

    def add(
        self, player_id: int, rules: Augmentations, effects: Effects, fired: Collection[Key]
    ) -> None:
        """`fired` leaves out what read a deed that is gone, whatever `effects` says of it."""
        self.site |= {id_: n for id_, n in effects.site_stats.items() if (SITE_STATS, id_) in fired}
        for story in effects.stories:
            if (key := (NEWS, story.rule.stable_id)) in fired:
                self._count(key, story.text)
        for flag in effects.flags:
            if (key := (SUSPICIONS, flag.rule.stable_id)) in fired:
                self._count(key, flag.evidence)
        for key in fired:
            if key[0] in BADGES and (player_id, key) not in self._earned:
                self._earned.add((player_id, key))
                self._counts[key] += 1
        for checklist in rules.checklists:
            id_, counts = checklist.stable_id, effects.steps[checklist.stable_id]
            steps = [(CHECKLISTS, f"{id_}/{place + 1}") for place in range(len(counts))]
            known = [n if step in fired else 0 for step, n in zip(steps, counts, strict=True)]
            before = self._progress.get((player_id, id_), Progress())
            after = self._progress[player_id, id_] = before.after(checklist, known, finished=True)
            self._counts.update(steps[before.step : after.step])

    def _count(self, key: Key, example: str) -> None:
        self._counts[key] += 1
        if len(texts := self.examples[key]) < _EXAMPLES and example not in texts:
            texts.append(example)
