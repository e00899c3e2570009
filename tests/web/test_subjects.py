"""A table's deck of subjects, and a host's own list."""

import html
import json
import re

from tests.web.guests import party
from tests.web.scripts import COMPANY, refusal

OWN = [f"How you sold the moon, part {n}" for n in range(6)]


def offered(guest):
    offers = guest.do("aid", name="subjects")["html"]
    moves = re.findall('data-move="(.*?)"', offers)
    return [json.loads(html.unescape(move))["subject"] for move in moves]


def test_the_host_sees_a_list_as_it_was_read_before_anything_changes(server):
    ada, bo = party(server, "munchausen", start=False)
    path, content = f"/t/{ada.code}/deck", "1. Crème <b>brûlée\r\n2. The moon\r\n".encode("utf-16")
    preview = ada.http.post(path, content=content).json()["html"]
    assert ">Crème &lt;b&gt;brûlée\nThe moon</textarea>" in preview
    refusal(bo.http.post(path, content=content), 403)
    refusal(ada.ask("bringdeck", text="moon " * 200), 422)
    assert ada.table()["version"] == 2


def test_a_list_too_large_to_confirm_is_refused_at_the_preview(server):
    (ada,) = party(server, "munchausen", ["Ada"], start=False)
    lines = "\n".join(f"{n} {'é' * 30}" for n in range(4_900))
    path = f"/t/{ada.code}/deck?encoding=cp1252"
    assert "250,000 bytes" in refusal(ada.http.post(path, content=lines.encode("cp1252")), 422)
    ada.do("bringdeck", text=lines[:130_000])


def test_no_subject_is_offered_twice_until_all_have_been_told(server):
    guests = party(server, "munchausen", COMPANY[:3], start=False)
    host, told = guests[0], []
    host.do("bringdeck", text="\n".join(OWN), with_ours=False)
    for _ in range(3):
        host.step("start")
        while (table := host.table())["status"] == "playing":
            tale = table["view"]["tale"]
            told.append(offered(guests[tale["prompter"]])[0])
            guests[tale["prompter"]].play("propose", subject=told[-1])
            guests[tale["teller"]].play("decline")
    assert sorted(told[:6]) == OWN
    assert len(set(told[6:])) == 3


def test_bots_prompt_from_the_hosts_list(server):
    (ada,) = party(server, "munchausen", ["Ada"], start=False, first=2)
    ada.do("bringdeck", text="\n".join(OWN), with_ours=False)
    for _ in range(2):
        ada.do("seatbot", level="normal")
    ada.step("start")
    while (table := ada.table())["view"]["phase"] != "invited":
        ada.watcher.look(after=table["version"])
    ada.play("begin")
    begun = next(event for event in ada.table()["view"]["log"] if event["type"] == "begun")
    assert begun["subject"] in OWN
