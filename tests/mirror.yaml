# yaml-language-server: $schema=../schemas/tests.json

- name: NOON earns the bonus, and CAT does not
  plays:
    - game: spelltower
      variant: mirror
      puzzle: "1\n4x3\nCAT.\nNOON\nFISH"
      moves: [{word: cat}, {word: noon}, {done: true}]
  expect:
    table: {Palindromes: 1}
    leaderboards: {"game-spelltower:points": 45, "game-spelltower:mirror:bonus": 545}
