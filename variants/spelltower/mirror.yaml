# yaml-language-server: $schema=../../schemas/variant.json

displayName:
  en: Mirror, Mirror
  ru: Свет мой, зеркальце
emoji: 🪞
shortDescription:
  en: Backward letters, and 500 more for each palindrome.
  ru: Буквы отражены, а за каждый палиндром — ещё 500 очков.
help:
  en: |
    Trace words of three letters or more through touching tiles, diagonals included. A word clears
    its tiles, and the rest fall. Long words and stars score more. Stop when you like.

    Today the letters are **mirrored**. Each **palindrome**, such as NOON or LEVEL, is worth **500
    more** on the day's own board. The tower hides a few, and some show only after tiles fall.
  ru: |
    Составляйте английские слова от трёх букв из соседних плиток, в том числе по диагонали. Слово
    убирает свои плитки, а остальные падают. Длинные слова и звёзды дают больше очков. Закончить
    можно в любой момент.

    Сегодня буквы **отражены**. Каждый **палиндром**, например NOON или LEVEL, даёт **ещё 500
    очков** в рейтинге этого дня. В башне их спрятано несколько, и некоторые появятся, только когда
    плитки упадут.
uniqueBests: true  # Its tower is smaller than the usual one.
look:
  colors: {hue: "#b9d7ea"}
  stylesheet: assets/mirror.css
augmentations:
  forceGameSettings:
    columns: 7
    rows: 9
    targets: [civic, deed, kayak, level, madam, noon, peep, radar, refer, rotor, sees, stats, tenet, toot]
  persistedDeeds:
    - {stableID: palindromes, valueExp: "count(filter(words, w => w == reverse(w)))"}
  leaderboards:
    - stableID: game-spelltower:mirror:bonus
      displayName: {en: Score with palindromes, ru: Счёт с палиндромами}
      secondaryName: {en: With bonus, ru: С бонусом}
      valueExp: points + 500 * palindromes
      rules:
        en: Your score, and 500 more for each palindrome.
        ru: Ваш счёт и ещё 500 за каждый палиндром.
      sortValue: -1
  completionTable:
    - {title: {en: Palindromes, ru: Палиндромы}, persistedDeedID: palindromes}
