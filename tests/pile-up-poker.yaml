# yaml-language-server: $schema=../schemas/tests.json

- name: Nine hands worth $1,385 are multiplied by five
  plays:
    - game: pile-up-poker
      puzzle: |
        1
        QH 9H 7H JH AC
        KS 7S 7C 8H QC
        AD 10D JD 9D 8C
        KH 10S 10C 10H 6H
      moves:
        - place: [[QH, 0, 0], [9H, 0, 1], [7H, 0, 2], [JH, 0, 3]]
        - place: [[KS, 1, 0], [7S, 1, 1], [7C, 1, 2], [8H, 1, 3]]
        - place: [[AD, 2, 0], [10D, 2, 1], [JD, 2, 2], [9D, 2, 3]]
        - place: [[KH, 3, 0], [10S, 3, 1], [10C, 3, 2], [10H, 3, 3]]
  expect:
    leaderboards: {"game-pile-up-poker:points": 6925, "game-pile-up-poker:quality-hands": 3}
    table: {Winnings: 6925, Hands: 9}
    badges: {cornerOffice: true, nothingWasted: false}

- name: Winnings and hands add up from day to day
  plays:
    - {game: pile-up-poker, date: 2027-04-05, deeds: {points: 3000, hands: 8, quality-hands: 2}}
    - {game: pile-up-poker, date: 2027-04-06, deeds: {points: 500, hands: 5, quality-hands: 0}}
  expect:
    leaderboards: {"game-pile-up-poker:points": 500, "game-pile-up-poker:quality-hands": null}
    userStats: {winnings: 3500, hands: 13}

- name: High Rollers deals four straight flushes and four fours of a kind
  plays:
    - game: pile-up-poker
      variant: high-rollers
      puzzle: |
        1
        JS QS KS AS 10S
        JH QH KH AH 10H
        JD QD KD AD 10D
        JC QC KC AC 10C
      moves:
        - place: [[JS, 0, 0], [QS, 0, 1], [KS, 0, 2], [AS, 0, 3]]
        - place: [[JH, 1, 0], [QH, 1, 1], [KH, 1, 2], [AH, 1, 3]]
        - place: [[JD, 2, 0], [QD, 2, 1], [KD, 2, 2], [AD, 2, 3]]
        - place: [[JC, 3, 0], [QC, 3, 1], [KC, 3, 2], [AC, 3, 3]]
  expect:
    table: {Winnings: 25170}
    leaderboards: {"game-pile-up-poker:high-rollers:straight-flushes": 4}
    badges: {nothingWasted: false}  # It is too easy with this deck.

- name: Poker with the deal known
  plays: [{game: pile-up-poker, deeds: {time: 8, hands: 9, rounds: 4}}]
  expect: {suspicions: [too-fast]}

- name: Careless poker is let be
  plays: [{game: pile-up-poker, deeds: {time: 8, hands: 3, rounds: 4}}]
  expect: {suspicions: []}
