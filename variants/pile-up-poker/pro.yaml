# yaml-language-server: $schema=../../schemas/variant.json

alwaysListed: true
displayName: {en: Pile-Up Pro, ru: Покер-профи}
shortDescription:
  en: Hands of five, from a full deck with a joker.
  ru: Комбинации из пяти карт, полная колода и джокер.
uniqueBests: true
augmentations:
  forceGameSettings: {size: 5, lowestCard: 2, joker: true}
