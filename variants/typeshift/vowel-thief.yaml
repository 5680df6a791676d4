# yaml-language-server: $schema=../../schemas/variant.json

displayName: {en: Vowel Thief, ru: Похититель гласных}
emoji: 🦝
shortDescription:
  en: Someone has made off with the vowels.
  ru: Кто-то утащил все гласные.
help:
  en: |
    1. Slide the columns to spell a word in the centre row, then press Enter.
    2. Each word colours its tiles. Colour them all to finish.
    3. Today every **A, E, I, O and U** hides behind a **?**. Your words tell you which is which.
  ru: |
    1. Сложите английское слово в средней строке и нажмите «Ввод».
    2. Слово закрашивает свои фишки. Закрасьте их все.
    3. Сегодня **A, E, I, O и U** скрыты за знаком **?**. Где какая, подскажут слова.
look:
  colors: {hue: "#ffd166"}
  stylesheet: assets/vowel-thief.css
augmentations:
  completionNotables:
    - notableName: caughtTheThief
      title: {en: Caught the Thief, ru: Вор пойман}
      icon: 🦝
      description:
        en: Solve Vowel Thief without a hint.
        ru: Решите «Похитителя гласных» без подсказок.
      valueExp: hints == 0
