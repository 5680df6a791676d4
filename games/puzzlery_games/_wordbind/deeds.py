"""What a finished play reports."""

from .._deeds import WORDS, texts, words_deed
from .._protocol import Deed, Json, Outcome
from .rules import LIST_BONUS, SOLVING_RANK, TOP_RANK, State

# From rank 0, each with its Russian.
_RANKS = {
    "Warming up": "Разминка",
    "Sparky": "Искра",
    "Energetic": "Энергия",
    "Electric": "Молния",
    "Spellbound": "Волшебство",
}


def _declared(id: str, description: str, **more: object) -> Json:
    return {"id": id, "persist": True, "description": description, **more}


AUGMENTATIONS: Json = {
    "deeds": [
        _declared("time", "Seconds from the start to the finish.", min=0),
        _declared("hints", "Words whose first letters were shown.", min=0),
        _declared("points", "Each word's length squared, with the bonus, less hints.", min=0),
        _declared("words-found", "Words found, on the list or not.", min=0),
        _declared("extra-words", "Words found that are not on the list.", min=0),
        _declared("list-bonus", f"{LIST_BONUS} for finding the whole list, or else 0.", min=0),
        _declared("par", "Words found, less the number on the list. It is usually negative."),
        _declared("custom-time", "Seconds to the rank Energetic, if it was reached.", min=0),
        _declared(
            "rank-reached",
            "0 for none, then 1 Sparky, 2 Energetic, 3 Electric and 4 Spellbound.",
            min=0,
            max=TOP_RANK,
            text=True,
            texts=texts(_RANKS),
        ),
        _declared(
            "best-word",
            "The longest word's length, with the word as its text. An extra word wins a tie.",
            min=0,
            text=True,
        ),
        WORDS,
    ],
}


def so_far(state: State) -> list[Deed]:
    found, listed = state.found, state.puzzle.listed
    deeds = [
        Deed("points", state.points, persist=True),
        Deed("hints", len(state.hinted), persist=True),
        Deed("words-found", len(found), persist=True),
        Deed("extra-words", sum(word not in listed for word in found), persist=True),
        Deed("list-bonus", state.bonus, persist=True),
        Deed("par", len(found) - len(listed), persist=True),
        Deed("rank-reached", state.rank, list(_RANKS)[state.rank], persist=True),
        words_deed(found),
    ]
    if state.energetic_seconds is not None:
        deeds.append(Deed("custom-time", state.energetic_seconds, persist=True))
    if found:
        best = max(found, key=lambda word: (len(word), word not in listed))
        deeds.append(Deed("best-word", len(best), best.upper(), persist=True))
    return deeds


def outcome(state: State, seconds: float) -> Outcome:
    english, russian = list(_RANKS.items())[state.rank]
    bolts = "⚡" * state.rank + "▫️" * (TOP_RANK - state.rank)
    size = len(state.puzzle.listed)
    listed = size - len(state.missing)
    more = len(state.found) - listed
    tally = f"{listed}/{size}" + (f" +{more}✨" if more else "")
    hints = f" 💡{len(state.hinted)}" if state.hinted else ""
    return Outcome(
        solved=state.rank >= SOLVING_RANK,
        deeds=[Deed("time", seconds, persist=True), *so_far(state)],
        share=f"{bolts} {english}\nWords: {tally}{hints}",
        share_by_language={"ru": f"{bolts} {russian}\nСлова: {tally}{hints}"},
    )
