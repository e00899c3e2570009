"""A game against bots, played in lines of text."""
