"""How much one table may hold, and how long it waits for people."""

LONGEST_NAME = 40
LONGEST_MOVE_ID = 128
LONGEST_TALK = 500
LONGEST_LINE = 200  # that is noted as a tale's best
LONGEST_NOTES = 10_000
MOST_TALK = 5_000
MOST_CARDS = 5_000
LARGEST_DECK = 250_000  # bytes, so that a whole deck fits in one request
MOST_QUEUED = 20
LONGEST_CALL = 500
# Past either of these a table takes only the game in hand; past twice either, only what ends it.
MOST_EVENTS = 50_000
MOST_BYTES = 16 * 2**20

MINUTE, HOUR, DAY = 60.0, 3_600.0, 86_400.0

COUNTDOWN = {"live": MINUTE, "post": 3 * DAY}
HOST_PATIENCE = {"live": 2 * MINUTE, "post": 7 * DAY}
LINK_LIFE, OPERATORS_LINK_LIFE = 15 * MINUTE, 7 * DAY
IDLE_IN_MEMORY = 2 * MINUTE
