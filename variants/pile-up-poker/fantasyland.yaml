# yaml-language-server: $schema=../../schemas/variant.json

alwaysListed: true
displayName: {en: Fantasyland Poker, ru: Покер «Фантазия»}
emoji: 🏰
shortDescription:
  en: All twenty cards at once. Find their best layout.
  ru: Все двадцать карт сразу. Найдите лучший расклад.
uniqueBests: true  # Seeing every card makes for far higher winnings.
augmentations:
  forceGameSettings: {fantasyland: true}
