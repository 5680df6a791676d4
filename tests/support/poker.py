"""Fixed deals of Pile-Up Poker. Each round is written as its row, and then its discard."""

# It scores 6,925.
WORKED = ("QH 9H 7H JH AC", "KS 7S 7C 8H QC", "AD 10D JD 9D 8C", "KH 10S 10C 10H 6H")
PRO = {"size": 5, "lowestCard": 2, "joker": True}


def body_of(rounds):
    return "\n".join(("1", *rounds))


def row_by_row(rounds):
    return [
        {"place": [[card, row, column] for column, card in enumerate(cards.split()[:-1])]}
        for row, cards in enumerate(rounds)
    ]
