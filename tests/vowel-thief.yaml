# yaml-language-server: $schema=../schemas/tests.json

- name: Solving it unaided catches the thief
  plays:
    - game: typeshift
      variant: vowel-thief
      puzzle: "1\n3x2\n2\n0\n0, 1, 0\nCAT\nBOG\nCAT\nBOG"
      moves: [{word: cat}, {word: bog}]
  expect:
    badges: {caughtTheThief: true}
