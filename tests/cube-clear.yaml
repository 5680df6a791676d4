# yaml-language-server: $schema=../schemas/tests.json

- name: A clear at par scores its words
  plays:
    - game: cube-clear
      puzzle: &pets "1\n4x3\nDOG.\nCAT.\nFISH\nFISH 2,0 2,1 2,2 2,3\nCAT 2,0 2,1 2,2\nDOG 2,0 2,1 2,2"
      moves: [{word: fish}, {word: cat}, {word: dog}]
  expect:
    leaderboards: {"game-cube-clear:solve-score": 3, "game-cube-clear:all-time": 1970}
    badges: {crystalClear: true, coolerThanPar: false}

- name: The best attempt counts, and cubes left keep it off the full clears
  plays:
    - game: cube-clear
      puzzle: *pets
      moves: [{word: fish}, {word: cat}, {restart: true}, {word: dog}, {done: true}]
  expect:
    leaderboards: {"game-cube-clear:solve-score": 32, "game-cube-clear:full-clear": null}
    badges: {crystalClear: false}

- name: ABCube Clear counts each letter once
  plays:
    - game: cube-clear
      variant: abcube
      puzzle: "1\n4x3\nDOG.\nCAT.\nGOAT"
      moves: [{word: dog}, {word: cat}, {word: goat}]
  expect:
    leaderboards: {"game-cube-clear:abcube:letters": 6}

- name: Cube Clear by a program
  plays: [{game: cube-clear, deeds: {time: 4, words-found: 6, extra-tiles: 0}}]
  expect: {suspicions: [too-fast, clear-at-once]}
