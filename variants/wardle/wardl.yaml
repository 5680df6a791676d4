# yaml-language-server: $schema=../../schemas/variant.json

displayName: Wardl
shortDescription: Four letters, and no word has an E.
help: Find the word before the computer does. You take turns, and see each other's guesses, which **cannot have an E**. Green is a letter in its place, and yellow belongs elsewhere.
look: {stylesheet: assets/wardl.css}
augmentations: {forceGameSettings: {wordLength: 4, wordFilterExp: "!includes(word, 'e')"}}
