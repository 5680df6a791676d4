# yaml-language-server: $schema=../../schemas/variant.json

displayName: Wardl
shortDescription:
  en: Four letters, and no word has an E.
  ru: Четыре буквы, и ни в одном слове нет E.
help:
  en: |
    Find the word before the computer does. You take turns, and see each other's guesses, which
    **cannot have an E**. Green is a letter in its place, and yellow belongs elsewhere.
  ru: |
    Угадайте английское слово раньше компьютера. Вы ходите по очереди и видите слова друг друга, и в
    них **не может быть буквы E**. Зелёная буква стоит на своём месте, жёлтая должна стоять на
    другом.
uniqueBests: true
look: {stylesheet: assets/wardl.css}
augmentations: {forceGameSettings: {wordLength: 4, wordFilterExp: "!includes(word, 'e')"}}
