"""People who read different languages, at one table."""

import html
import re

import httpx
import pytest

from parlour import locale
from parlour.games.munchausen.text import deck
from parlour.web.calls import LANGUAGE
from tests.support.phases import GAMES
from tests.web.guests import party
from tests.web.scripts import COMPANY


def status(guest, code):
    page = guest.page(f"?lang={code}")
    assert f'<html lang="{code}"' in page
    return re.search(r'<p class="status.*?>(.*?)</p>', page, re.DOTALL)[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_through_with_every_moment_told_in_every_language(server, game):
    _, players, moves = GAMES[game]
    guests = party(server, game, COMPANY[:players], first=0)
    for seat, kind, fields in moves:
        assert len({status(guests[seat], code) for code in locale.codes()}) == len(locale.codes())
        guests[seat].play(kind, **fields)
    assert guests[0].table()["status"] == "over"
    review = f"/t/{guests[0].code}/replay/1?review"
    for code in locale.codes():
        page = (
            guests[0]
            .stranger()
            .http.get(review, headers={"Accept-Language": code}, follow_redirects=True)
        )
        assert f'<html lang="{code}"' in page.raise_for_status().text


def test_a_built_in_subject_reaches_each_in_their_own_language_and_typing_stays_as_typed(server):
    codes, subject = ["en", "fr", "de", "ja"], deck.BUILT_IN[0]
    prompter, teller, *_ = guests = party(server, "munchausen", COMPANY[:4], first=0)
    for guest, code in zip(guests, codes, strict=True):
        guest.http.cookies[LANGUAGE] = code
        guest.play("introduce")
    prompter.play("propose", subject=subject)
    teller.play("begin")
    teller.play("narrate", text="Your turn")
    worded = [locale.language(code).word(deck.worded(subject)) for code in codes]
    for guest, own in zip(guests, worded, strict=True):
        page = html.unescape(guest.page())
        assert [each for each in worded[1:] if each in page] == [own] * (own != subject)
        assert own in page
        assert "Your turn" in page


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("en;q=0.3,fr;q=0.9", "fr"),
        ("de;q=0,fr", "fr"),
        ("ja, de", "ja"),
        ("es-MX,de-CH;q=0.8,en;q=0.7,*;q=0.5", "de"),
        ("de;q=0", "en"),
    ],
)
def test_a_browsers_languages_count_by_their_weights(server, accepted, code):
    page = httpx.get(
        f"{server.url}/learn/faspeel", headers={"Accept-Language": accepted}, trust_env=False
    )
    assert f'<html lang="{code}"' in page.text
