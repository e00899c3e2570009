"""The titles from which a player chooses."""

from parlour.core.messages import msg
from parlour.games.munchausen.rules.ranks import PRECEDENCE
from parlour.games.munchausen.text import titles

TITLES = {
    title: msg("{title} (rank {rank})", title=titles.worded(title), rank=rank)
    for rank, equals in enumerate(PRECEDENCE, 1)
    for title in equals
}
