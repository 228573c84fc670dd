"""The rules of the game. No other kernel decides what a move does, but shortcuts may assume it."""
