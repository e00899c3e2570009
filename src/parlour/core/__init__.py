"""What a game is, and how one is refereed. Nothing here does I/O or knows a game by name."""
