"""Whose moments a review opens with, and another try at one."""

import json

from parlour.core.bots import BOT_NAMES
from tests.support.servers import eventually
from tests.web.guests import Guest, party
from tests.web.scripts import REGION

QUESTION = {"type": "ask_home", "to": "valley", "who": "queen", "place": "valley"}


def review_for(guest):
    return guest.http.get(f"/t/{guest.code}/replay/1?review", follow_redirects=True)


def test_each_reader_gets_their_own_moments_and_may_try_any_move_that_was_legal(server):
    ada, bo = party(server, "forsooth", first=0)
    for guest in (ada, bo):
        guest.play(**REGION)
    ada.play(**QUESTION)
    assert "dealt at random" not in ada.http.get(f"/t/{ada.code}").text
    bo.play("answer", yes=True)
    bo.play("guess", coins=REGION["coins"])
    assert "Ada’s moments" in review_for(ada).text
    assert "Bo’s moments" in review_for(bo).text
    assert "The rest was luck" not in review_for(ada).text

    def tried(move):
        return ada.http.get(review_for(ada).url.copy_add_param("move", move))

    guess = json.dumps({"type": "guess", "coins": REGION["coins"]})
    assert "It would have won." in tried(guess).text
    assert tried('{"type": "answer", "yes": true}').status_code == 409
    assert tried('{"type": "bump"}').status_code == 422
    for no_choice in ("", "{", '{"type": "resign"}'):
        assert "What would you do now?" in tried(no_choice).text


def test_a_bot_is_not_coached_and_a_person_with_a_bots_name_is(server):
    person = Guest(server).open("/quick/forsooth", name=BOT_NAMES[0])
    eventually(lambda: person.table()["waiting_on"] == [0])
    assert "dealt at random" in person.http.get(f"/t/{person.code}").text
    person.play(**QUESTION | {"who": "king"})
    eventually(lambda: person.send({"type": "resign"}).is_success)
    link = review_for(person.stranger()).url
    assert f"{BOT_NAMES[0]}’s moments" in person.http.get(link).text
    assert "The rest was luck" in person.http.get(link).text
    assert person.http.get(link, params={"whole": ""}).text.count("’s moments") == 1
