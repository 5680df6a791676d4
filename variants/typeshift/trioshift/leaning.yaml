# yaml-language-server: $schema=../../../schemas/variant.json
# For April Fools' day.

displayName: {en: The Leaning Trioshift, ru: Пизанский Trioshift}
emoji: 🏛️
shortDescription:
  en: Three towering columns. The surveyor says that it is fine.
  ru: Три высоченных столбца. Прораб говорит, что так и задумано.
help:
  en: |
    1. Slide the columns to spell a **three-letter** word in the centre row, then press Enter.
    2. Each word colours its tiles. Colour them all to finish.
    3. Please do not lean on the puzzle.
  ru: |
    1. Сложите английское слово из **трёх букв** в средней строке и нажмите «Ввод».
    2. Слово закрашивает свои фишки. Закрасьте их все.
    3. Просьба не прислоняться.
alwaysListed: false  # A surprise until its first day. Trioshift itself comes every Sunday.
look:
  colors: {hue: "#e9d8a6"}
  font: serif
  stylesheet: assets/leaning.css
augmentations:
  leaderboards:
    - stableID: game-typeshift:leaning:escape
      displayName: {en: Out before it falls, ru: Успеть до обрушения}
      valueExp: time + 5 * wordsFound
      order: Lower=better
      formatString: "[time]"
      rules:
        en: Your time, and five seconds more for each word, since words are heavy.
        ru: Ваше время и ещё по пять секунд за слово, ведь слова кое-что весят.
      sortValue: -2
