"""Deals from a table's deck, so that no card comes twice until all have been used."""

from collections.abc import Sequence
from random import Random

from parlour.core.data import encode
from parlour.core.errors import InvalidInput
from parlour.tables.limits import LARGEST_DECK, MOST_CARDS
from parlour.tables.people import Person
from parlour.tables.table import Table


def require_room_for(cards: Sequence[str]) -> None:
    if len(cards) > MOST_CARDS or len(encode(cards)) > LARGEST_DECK:
        raise InvalidInput.because(
            "deck_too_long",
            "A table may have {most:,} subjects of its own, and {size:,} bytes of them.",
            most=MOST_CARDS,
            size=LARGEST_DECK,
        )


def fresh_cards(table: Table, person: Person) -> list[str]:
    """The least used cards, the host's before ours.

    Their order is this person's own, and holds until one is used.
    """
    deck = table.game.parts.deck()
    ours = deck.BUILT_IN if deck and table.deck.with_ours else ()
    cards = list(dict.fromkeys([*table.deck.cards, *ours]))
    fewest = min((table.dealt[card] for card in cards), default=0)
    fresh = [card for card in cards if table.dealt[card] == fewest]
    Random(f"{table.seed}/{person.id}/{table.dealt.total()}").shuffle(fresh)
    brought = set(table.deck.cards)
    return sorted(fresh, key=lambda card: card not in brought)
