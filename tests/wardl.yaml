# yaml-language-server: $schema=../schemas/tests.json

- name: Four letters win a Wardl
  plays:
    - &wardl {game: wardle, variant: wardl, puzzle: "1\nWOLF\n1\n7", moves: [{word: rain}, {word: wolf}]}
  expect:
    leaderboards: {"game-wardle:points": 500}

- name: Wardl refuses a word with an E
  plays:
    - {<<: *wardl, moves: [{word: tale}]}
  expect: {refused: true}
