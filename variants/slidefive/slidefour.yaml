# yaml-language-server: $schema=../../schemas/variant.json

displayName: Slidefour
emoji: 🏁
shortDescription:
  en: A four-letter sprint. Win, and race the champions next week.
  ru: Спринт из четырёх букв. Победите — и неделю соревнуйтесь с чемпионами.
help:
  en: |
    Slide the columns to spell a **four-letter** word in the middle row, and guess it. You learn how
    many letters match the hidden word in the same place, but not which. Find it as fast as you can.

    The day's fastest player moves to the **champions' board** for the next seven days.
  ru: |
    Двигая столбцы, сложите в средней строке английское слово из **четырёх букв** и проверьте его.
    Вы узнаете, сколько букв стоит на тех же местах, что и в загаданном слове, но не какие. Найдите
    его как можно быстрее.

    Самый быстрый игрок дня на семь дней переходит в **рейтинг чемпионов**.
uniqueBests: true  # A sprint would hold the best Slidefive time for good.
look:
  colors: {hue: "#ff9f80"}
augmentations:
  forceGameSettings: {wordLength: 4, columnHeight: 5}
  leaderboards:
    - stableID: game-slidefive:slidefour:sprint
      displayName: {en: Sprint, ru: Спринт}
      deedID: time
      order: Lower=better
      formatString: "[time]"
      championsLeague: true
      rules:
        en: The quickest solve wins.
        ru: Побеждает самое быстрое решение.
      sortValue: -1
    - {stableID: "game-slidefive:time", disabled: true}
