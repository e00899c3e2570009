"""A whole game of each, by taps alone, stopping at every phase.

Each tour yields a name for the moment and the page that shows it.
"""

from tests.support.tours import faspeel, forsooth, front, munchausen

TOURS = (
    front.front_of_house,
    forsooth.forsooth,
    forsooth.forsooth_guided,
    faspeel.faspeel,
    faspeel.faspeel_guided,
    munchausen.munchausen,
    munchausen.munchausen_aloud,
)
