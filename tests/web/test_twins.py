"""Twin games that differ only in a secret give an outsider the same bytes, by every door."""

import json
from contextlib import ExitStack

import pytest

from tests.web.guests import party
from tests.web.scripts import COMPANY, HEADS, REGION, live

OTHER_REGION = {
    "type": "setup",
    "homes": {"mountain": "queen", "valley": "tax_collector", "river": "king"},
    "coins": {"quarter": "valley", "dime": "mountain", "nickel": "river", "penny": "valley"},
}
DECK = ["The moon", "A much longer whale", "The tide", "The cheese"]


def move(type, **fields):
    return {"type": type, **fields}


# The host, in seat 0, is the outsider. A line is a seat, its move, and its twin if that differs.
TRUE_OF_NEITHER = move("ask_wealth", to="mountain", place="river", comparison="less", cents=1)
INTRODUCTIONS = [(seat, move("introduce")) for seat in range(3)]
STORIES = {
    "a region, and whether an answer was forced": (
        "forsooth",
        [
            (1, REGION, OTHER_REGION),
            (0, REGION),
            (0, TRUE_OF_NEITHER),
            (1, move("answer", yes=False)),
            (1, TRUE_OF_NEITHER),
            (0, move("answer", yes=True)),
            (0, move("guess", coins=dict.fromkeys(REGION["coins"], "mountain"))),
        ],
    ),
    "a covered coin, and whether a change changed it": (
        "faspeel",
        [
            (1, HEADS, {**HEADS, "secret": "tails"}),
            (0, HEADS),
            (0, move("flip")),
            (1, move("change", cover="heads", side="heads", secret="heads")),
        ],
    ),
    "a whispered subject": (
        "munchausen",
        [*INTRODUCTIONS, (1, move("propose", subject=DECK[0]), move("propose", subject=DECK[1]))],
    ),
    "a hand": (
        "munchausen",
        [
            *INTRODUCTIONS,
            (1, move("propose", subject=DECK[0])),
            (2, move("begin")),
            (0, move("challenge", target=1)),
            (1, move("fight")),
            (1, move("hand", shape="knife"), move("hand", shape="paper")),
        ],
    ),
}
# Refused at every point of every story, as illegal or as malformed.
ATTEMPTS = [move("bump"), move("ask_home", to="river"), move("pledge"), move("propose", subject="")]


def setting(game):
    if game == "munchausen":  # with no clock, so that only the code need be masked
        return COMPANY[:3], {"first": 1, "tale_minutes": None}
    return COMPANY[:2], {"first": 0}


def lines(story, twin):
    return [(seat, moves[-1] if twin else moves[0]) for seat, *moves in story]


def without_code(heard, code):
    return [text.replace(code, "CODE") for text in heard]


def through_the_api(server, game, story, twin, outsider=0):
    names, options = setting(game)
    seats = server.table(game, names, **options)
    outsiders, heard = [seats[outsider], seats[0].watcher()], []
    with ExitStack() as stack:
        sockets = [stack.enter_context(live(each)) for each in outsiders]
        heard += [line.socket.recv(30) for line in sockets]
        for seat, played in lines(story, twin):
            seats[seat].play(**played)
            heard += [line.socket.recv(30) for line in sockets]
            for each in outsiders:
                with live(each) as reconnected:
                    heard.append(reconnected.socket.recv(30))
                heard += [each.get().text, each.get("/record").text]
                heard += [each.send(attempt).text for attempt in ATTEMPTS]
    return without_code(heard, seats[0].code)


def through_the_pages(server, game, story, twin, outsider=0):
    names, options = setting(game)
    guests = party(server, game, names, start=False, **options)
    if game == "munchausen":  # or each table would deal its own titles
        for guest in guests:
            guest.do("prepare", person=guest.id, move=move("introduce"))
    guests[0].start()
    you, stranger, heard = guests[outsider], guests[0].stranger(), []
    # The television is an outsider even in the browser of the one who has the secret.
    pages = [(you, ""), (stranger, ""), (guests[0], "/screen"), (guests[1], "/screen")]
    with ExitStack() as stack:
        for guest in guests:  # so that nobody comes or goes meanwhile
            stack.enter_context(guest.socket({})).hear()
        opening = [guest.state(path)["at"] for guest, path in pages]
        sockets = []
        for (guest, path), at in zip(pages, opening, strict=True):
            sockets.append(stack.enter_context(guest.socket(at, path)))
            sockets[-1].socket.send("?")  # its answer shows that the socket is following the table
            sockets[-1].hear("time")
        for seat, played in lines(story, twin):
            guests[seat].play(**played)
            heard += [line.socket.recv(30) for line in sockets]
            for (guest, path), at in zip(pages, opening, strict=True):
                heard += [guest.page(path), guest.poll(at, path).text]
        heard += [you.send(attempt).text for attempt in ATTEMPTS]
        heard += [you.http.get("/").text, you.http.get(f"/t/{you.code}/replay/1").text]
    return without_code(heard, you.code)


@pytest.mark.parametrize("door", [through_the_api, through_the_pages])
@pytest.mark.parametrize("secret", STORIES)
def test_an_outsider_cannot_tell_twins_apart(server, door, secret):
    assert door(server, *STORIES[secret], twin=False) == door(server, *STORIES[secret], twin=True)


@pytest.mark.parametrize("door", [through_the_api, through_the_pages])
def test_the_owner_of_the_secret_can(server, door):
    story = [(1, HEADS, {**HEADS, "secret": "tails"}), (0, HEADS)]
    first, second = (door(server, "faspeel", story, twin, outsider=1) for twin in (False, True))
    assert first != second


def test_the_subjects_on_offer_do_not_show_which_was_whispered(server):
    ada, bo, _ = party(server, "munchausen", COMPANY[:3], start=False, first=1)
    ada.do("bringdeck", text="\n".join(DECK), with_ours=False)
    ada.step("start")

    def offers():
        return json.dumps([ada.do("aid", name="subjects", number=n)["html"] for n in range(2)])

    before = offers()
    assert DECK[0] in before
    bo.play("propose", subject=DECK[0])
    assert offers() == before
