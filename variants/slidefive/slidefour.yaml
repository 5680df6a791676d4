# yaml-language-server: $schema=../../schemas/variant.json

displayName: Slidefour
emoji: 🏁
shortDescription:
  en: A four-letter sprint. Win, and race the champions next week.
  ru: Спринт из четырёх букв. Победите — и неделю соревнуйтесь с чемпионами.
help:
  en: |
    1. Slide the columns to spell a **four-letter** word in the centre row, then guess it.
    2. You learn how many letters are in place, but not which.
    3. The day's fastest player joins the **champions' board** for a week.
  ru: |
    1. Сложите английское слово из **четырёх букв** в средней строке.
    2. Вы узнаете, сколько букв стоит на своём месте, но не какие.
    3. Самый быстрый за день на неделю попадает в **рейтинг чемпионов**.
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
