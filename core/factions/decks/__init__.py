"""The decks of cards, a file of rows for each. Saves hold a card by its name, so keep that."""

from core.factions.decks import chaos_rewards, fate, hive_mind, kustom

DECKS = {each.word: each for each in (hive_mind.DECK, chaos_rewards.DECK, kustom.DECK, fate.DECK)}
