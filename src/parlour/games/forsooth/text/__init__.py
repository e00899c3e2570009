"""Forsooth in words: for players, for language models and for the terminal."""
