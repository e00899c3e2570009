from parlour.core.errors import ParlourError


class Conflict(Exception):
    """Another writer has already taken that place in the log, or has deleted the table."""


class Unavailable(ParlourError):
    """The database cannot be used now."""

    general_code = "unavailable"


class DiskFull(Unavailable):
    """The disk would not take a write."""
