# yaml-language-server: $schema=../schemas/tests.json

- name: Last Saturday's winner races the champions
  plays:
    - &sprint
      game: slidefive
      variant: slidefour
      date: 2027-04-03
      puzzle: "1\nWBCDF\nOAEIU\nLRNST\nFDEKT\nWOLF"
      moves: [{word: bark}, {word: wolf}]
      seconds: 25
    - {<<: *sprint, date: 2027-04-10}
  expect:
    leaderboards:
      "game-slidefive:slidefour:sprint": null
      "game-slidefive:slidefour:sprint:champions": "0:25"
