"""The bots at a table: which can be seated, and running them."""
