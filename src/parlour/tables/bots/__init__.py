"""The bots at a table: which can be seated, whose turn it is among them, and running them."""
