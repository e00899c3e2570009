"""A seat can be had back: by its owner's key, or by a link from the operator."""

import html
import re
from urllib.parse import urlsplit

import pytest

from parlour.tables import keys
from tests.support.servers import Server
from tests.web.guests import Guest, party

HOMES = {"mountain": "king", "valley": "queen", "river": "tax_collector"}
COINS = ("quarter", "dime", "nickel", "penny")


def latchkey(guest):
    sheet = guest.do("about", step="latchkey", person=guest.id)["html"]
    return re.search('class="latchkey".*?>(.*?)<', sheet)[1]


def come_back(server, words, **headers):
    """A browser that has never been here types a key on the home page."""
    guest = Guest(server)
    guest.http.headers.update(headers)
    asked = guest.http.get("/join", params={"code": words}, follow_redirects=True)
    return guest.open(asked.raise_for_status().url.path)


def test_forsooth_is_finished_across_three_restarts_at_new_addresses(database):
    hidden = [dict.fromkeys(COINS, place) for place in ("river", "valley")]
    with Server(database) as server:
        guests = party(server, "forsooth", first=0)
        for guest, coins in zip(guests, hidden, strict=True):
            guest.play("setup", homes=HOMES, coins=coins)
        guests[1].do("notes", text="The queen is in the valley")
        words = [latchkey(guest) for guest in guests]
    asking = {"to": "valley", "who": "queen", "place": "valley"}
    days = [
        (0, "ask_home", asking),
        (1, "answer", {"yes": True}),
        (1, "guess", {"coins": hidden[0]}),
    ]
    for day, (seat, kind, fields) in enumerate(days):
        with Server(database, "--public-url", f"http://day{day}.test") as server:
            guests = [come_back(server, each, Host=f"day{day}.test") for each in words]
            for guest, coins in zip(guests, hidden, strict=True):
                view = guest.seat.look()["view"]
                assert str(coins) in str(view)
                assert str(hidden[1 - hidden.index(coins)]) not in str(view)
            assert ["The queen is in the valley" in each.page() for each in guests] == [False, True]
            guests[seat].play(kind, **fields)
            outcome = guests[0].table()["outcome"]
    assert outcome["winners"] == [1]


def test_a_key_is_offered_by_post_stored_as_a_hash_and_can_be_replaced(server):
    ada, bo = party(server, "faspeel", start=False)
    assert "latchkey-offer" not in bo.page()
    ada.do("arrange", pace="post")
    assert "latchkey-offer" in bo.page()
    assert ada.ask("about", step="latchkey", person=bo.id).status_code == 403
    old, new = latchkey(bo), latchkey(bo)
    assert "latchkey-offer" not in bo.page()
    stored = b"".join(path.read_bytes() for path in server.db.parent.glob("parlour.db*"))
    assert not any(word.encode() in stored for word in new.split()[1:])
    assert bo.http.get("/join", params={"code": old}, follow_redirects=True).status_code == 404

    ada.step("start")
    assert "Is one of these seats yours?" in bo.stranger().page()
    come_back(server, new)
    assert "Your seat has moved to another device." in bo.page()
    assert "Bo’s seat has moved to another device." in ada.page()


def test_a_key_that_was_made_on_a_shared_phone_stops_working_when_the_seat_leaves_it(server):
    phone = Guest(server).open("/here/forsooth", name="Ada", guest1="Bo")
    phone.id = 2
    words = latchkey(phone)
    phone.stranger().open(phone.seat_link())
    assert phone.http.get("/join", params={"code": words}, follow_redirects=True).status_code == 404


@pytest.mark.parametrize(
    "typed",
    [
        "pidafu melosa tuvaki bodena",
        " PIDAFU-Melosa,  tuvaki\nbodena. ",
        "pidafumelosatuvakibodena",
        "https://banana.example/t/PIDAFU/key/melosa-tuvaki-bodena",
        "ｐｉｄａｆｕ　ｍｅｌｏｓａ　ｔｕｖａｋｉ　ｂｏｄｅｎａ",
    ],
)
def test_a_key_is_read_however_it_is_typed(typed):
    assert keys.read_latchkey(typed) == ("PIDAFU", "melosa-tuvaki-bodena")


def test_guessing_at_keys_is_soon_stopped(tmp_path):
    with Server(tmp_path / "parlour.db", rate_limit=True) as server:
        ada, _ = party(server, "faspeel")
        guesses = (f"/t/{ada.code}/key/{keys.new_latchkey()}" for _ in range(200))
        assert 429 in (server.http.get(guess).status_code for guess in guesses)


def test_only_the_operator_on_their_own_computer_can_make_a_link_to_anothers_seat(tmp_path):
    with Server(tmp_path / "parlour.db", "--public-url", "https://club.example") as server:
        printed = (re.search(r"/operator/\S+", line) for line in server.process.stdout)
        operators_path = next(filter(None, printed))[0]
        ada, bo = party(server, "forsooth")

        def ask(**headers):
            intent = {"type": "about", "step": "link", "person": bo.id}
            return ada.http.post(f"/t/{ada.code}/do", json=intent, headers=headers)

        ada.http.get("/operator/a-guess")
        assert ask().status_code == 403  # as a proxy that adds nothing would look
        ada.http.get(operators_path)
        assert "A link for Bo" in ada.page()
        for relayed in ({"X-Forwarded-For": "203.0.113.9"}, {"Cf-Connecting-Ip": "203.0.113.9"}):
            assert ask(**relayed).status_code == 403
        link = html.unescape(re.search('value="(http.*?)"', ask().json()["html"])[1])
        assert Guest(server).open(urlsplit(link).path).seat.look()["you"] == 1
