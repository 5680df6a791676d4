"""The colours that a guess earns."""

from typing import Literal

Mark = Literal["correct", "present", "absent"]


def marks(guess: str, answer: str) -> tuple[Mark, ...]:
    """Greens claim their letters first. Yellows take what is left, from the left."""
    spare = [wanted for letter, wanted in zip(guess, answer, strict=True) if letter != wanted]
    result: list[Mark] = []
    for letter, wanted in zip(guess, answer, strict=True):
        if letter == wanted:
            result.append("correct")
        elif letter in spare:
            spare.remove(letter)
            result.append("present")
        else:
            result.append("absent")
    return tuple(result)
