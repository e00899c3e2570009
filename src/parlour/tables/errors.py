"""Why a table refuses. The rules' own refusals are in `parlour.core.errors`."""

from parlour.core.errors import ParlourError


class NotFound(ParlourError):
    """There is no such table, match or link."""


class NoSeat(ParlourError):
    """The caller has shown no token, or one that holds no seat here."""


class Forbidden(ParlourError):
    """It is not the caller's to do."""


class NotNow(ParlourError):
    """The step is not allowed as the table stands."""


class TooLarge(ParlourError):
    """A request is over a size limit."""


class TooMany(ParlourError):
    """A limit on a number or a rate is reached."""


class Damaged(ParlourError):
    """A table's stored log does not replay."""


class TooNew(Damaged):
    """A table's stored log holds an event from a later release."""
