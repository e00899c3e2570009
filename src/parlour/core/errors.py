"""What Parlour raises. A message is always fit to show to a player."""


class ParlourError(Exception):
    """Something was refused, and nothing changed."""


class IllegalMove(ParlourError):
    """A well-formed move that the rules forbid now."""


class InvalidInput(ParlourError):
    """A move, option, name or record that is malformed."""
