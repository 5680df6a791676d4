# yaml-language-server: $schema=../../schemas/variant.json

displayName: Vowel Thief
emoji: 🦝
shortDescription: Someone has made off with the vowels.
help: |
  Slide the columns until the middle row spells a word, which colours its tiles. Colour them all.

  Today every **A, E, I, O and U** is hidden behind a **?**. Work out which is which from the
  words that you find.
look:
  colors: {hue: "#ffd166"}
  stylesheet: assets/vowel-thief.css
augmentations:
  completionNotables:
    - notableName: caughtTheThief
      title: Caught the Thief
      icon: 🦝
      description: Solve Vowel Thief without a hint.
      valueExp: hints == 0
