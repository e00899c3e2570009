"""The JSON API and the pages. Both reach a game only through its table, and see only views."""
