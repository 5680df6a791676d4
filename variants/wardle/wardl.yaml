# yaml-language-server: $schema=../../schemas/variant.json

displayName: Wardl
shortDescription:
  en: Four letters, and no word has an E.
  ru: Четыре буквы, и ни в одном слове нет E.
help:
  en: |
    1. Find the hidden 4-letter word. **No word may have an E.**
    2. Colours show how close you are.
    3. Take turns with the computer, and use its clues to get there first.
  ru: |
    1. Угадайте английское слово из 4 букв. **Буквы E в словах нет.**
    2. Цвета покажут, близко ли вы.
    3. Ходите по очереди с компьютером и опередите его.
uniqueBests: true
look: {stylesheet: assets/wardl.css}
augmentations: {forceGameSettings: {wordLength: 4, wordFilterExp: "!includes(word, 'e')"}}
