"""Why a table refuses. The rules' own refusals are in `parlour.core.errors`."""

from parlour.core.errors import ParlourError
from parlour.core.messages import refusal


class NotFound(ParlourError):
    """There is no such table, match or link."""

    general_code = "not_found"


class NoSeat(ParlourError):
    """The caller has shown no token, or one that holds no seat here."""

    general_code = "no_seat"


class Forbidden(ParlourError):
    """It is not the caller's to do."""

    general_code = "forbidden"


class NotNow(ParlourError):
    """The step is not allowed as the table stands."""

    general_code = "not_now"


class TooLarge(ParlourError):
    """A request is over a size limit."""

    general_code = "too_large"


class TooMany(ParlourError):
    """A limit on a number or a rate is reached."""

    general_code = "too_many"


class Damaged(ParlourError):
    """A table's stored log does not replay."""

    general_code = "damaged"


class TooNew(Damaged):
    """A table's stored log holds an event from a later release."""

    general_code = "too_new"


def too_large(largest: int) -> TooLarge:
    return TooLarge(
        refusal("too_large", "That is too large: the limit is {most:,} KB.", most=largest >> 10)
    )
