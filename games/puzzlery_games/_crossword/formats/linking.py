"""Joining the entries of one answer, in a format that can only say so in its clues' words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..markup import plain
from ..xd.mentions import enumeration_in
from .draft import Draft

_SEE = re.compile(r"See (\d{1,4})(?:[ -]?(?:(a)(?:c|cross)?|(d)(?:n|own)?))?\.?", re.IGNORECASE)


def linked(drafts: Sequence[Draft]) -> list[Draft]:
    """A clue takes in the entries that only say "See" it, if its enumeration counts them too.

    Without that count the clues are merely related, as a theme's clues often are.
    """
    followers: dict[int, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if see := _SEE.fullmatch(plain(draft.text)):
            directions = "A" if see[2] else "D" if see[3] else "AD"
            for place, head in enumerate(drafts):
                if head.number == see[1] and head.direction in directions and head is not draft:
                    followers[place].append(draft)
    return [_joined(draft, followers[place]) for place, draft in enumerate(drafts)]


def _joined(head: Draft, followers: list[Draft]) -> Draft:
    text = plain(head.text)
    enumeration = enumeration_in(text)
    length = sum(map(int, re.findall(r"\d+", enumeration)))
    if not followers or length != sum(len(each.cells) for each in (head, *followers)):
        return head
    if len(followers) > 1:
        # Their order is known only if the clue names them, as in "& 9 & 3".
        named = re.findall(r"\d+", text.removesuffix(f"({enumeration})"))
        numbers = [each.number for each in followers]
        if len(set(numbers)) < len(numbers) or not set(numbers) <= set(named):
            return head
        followers = sorted(followers, key=lambda each: named.index(each.number))
    return replace(head, cells=[place for each in (head, *followers) for place in each.cells])
