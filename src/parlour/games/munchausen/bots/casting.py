"""Gives everything that a subject names a part in the plot."""

import re
from collections.abc import Callable

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.phrasing import SLOT, fill, last_heard
from parlour.games.munchausen.bots.stock import GRAMMAR, LINES, METHODS
from parlour.games.munchausen.bots.things import Thing, mentioned, shortened
from parlour.games.munchausen.bots.topics import Topic

LONGEST_DEED = 16  # words
LARGEST_CAST = 8  # things

_DEED = re.compile(r"I ([\w-]+)(.*)")
_SECOND_DEED = re.compile(r"\b(and(?: then)?|but) (\w+)")


def named_in(gist: str) -> list[Thing]:
    things = (shortened(thing.name) for thing in mentioned(gist, every=True))
    return list({thing.name: thing for thing in things}.values())[:LARGEST_CAST]


def _listed(things: list[Thing]) -> str:
    *most, last = [thing.name for thing in things] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def _scene(gist: str) -> str | None:
    """Where a subject is set, even by a name within a name: "the bears of Finland"."""
    places = (shortened(name) for name in re.findall(r"\b(?:of|in|at) ([A-Z]\w+)(?![\w’])", gist))
    return next((place.name for place in places if place.kind == "place"), None)


def roles(things: list[Thing], gist: str) -> dict[str, str]:
    """Who acts, what is at stake and where, as far as the subject says; and any `others`."""
    waiting = list(things)

    def take(suits: Callable[[Thing], bool] = bool) -> str:
        suited = [thing for thing in waiting if suits(thing)]
        return waiting.pop(waiting.index(suited[0])).name if suited else ""

    def setting(thing: Thing) -> bool:
        return _is_setting(thing, gist)

    # Better to be set in a town that nobody asked for, than to be about an object that nobody did.
    who = take(lambda thing: thing.is_alive and not setting(thing))
    what = take(lambda thing: not thing.is_alive and not (thing.is_proper and setting(thing)))
    what = what or take()
    # A stock town would be out of place beside one that the subject names.
    placed = any(thing.is_proper and thing.kind == "place" for thing in things)
    where = take(setting) or _scene(gist) or ("the district" if placed else "")
    cast = {"where": where, "who": who or take(), "what": what}
    cast["others"] = _listed(waiting)
    return {role: name for role, name in cast.items() if name}


def featured(things: list[Thing], topic: Topic) -> dict[str, str]:
    """The slots of a plot that deals with a subject as a whole."""
    players = things[:1] + [thing for thing in things[1:] if thing.kind not in (None, "place")]
    chief = [thing for thing in players if thing.is_alive] + players
    slots = {
        "fact": topic.fact or "",
        "all": _listed(players) or "the whole business",
        "chief": _listed(chief[:1]) or "the parties concerned",
    }
    return slots | ({"where": where} if (where := _scene(topic.gist)) else {})


def there(place: str, gist: str) -> str:
    usual = "on" if place.split()[-1].lower() in GRAMMAR["stood_on"] else "in"
    return f"at {place}" if f" at {place}" in gist else f"{usual} {place}"


def deed(topic: Topic, things: list[Thing]) -> dict[str, str]:
    """What the tale must bring off, as words to follow "to" (`do`) and "I" (`did`)."""
    do, did, what = "get the better of", "got the better of", topic.words
    if fact := topic.statement if topic.fact else _invented(topic, things):
        if (own := _DEED.fullmatch(fact)) and (verb := english.infinitive(own[1])):
            do, did, what = verb + _SECOND_DEED.sub(_untensed, own[2]), own[1] + own[2], ""
        else:
            do, did, what = "prove that", "proved that", fact
    elif topic.shape == "quotation":
        do, did = "get to the bottom of", "got to the bottom of"
    elif topic.shape == "clause":
        do, did = "find out", "found out"
    elif re.match(r"my |\w+ing ", what):
        do, did = "survive", "survived"
    if english.count_words(f"{do} {what}") > LONGEST_DEED:
        do, did, what = "deal with", "dealt with", things[0].name if things else "the matter"
    return {"do": f"{do} {what}".strip(), "did": f"{did} {what}".strip()}


def how(things: list[Thing], parts: dict[str, str], said: str) -> str:
    """The doing of the deed, by a method for its verb if there is one."""
    slots = parts | dict(zip(("thing", "other"), (thing.name for thing in things), strict=False))
    methods = [method.text for method in METHODS if re.match(rf"(?:{method.cue})\b", parts["did"])]
    usable = [line for line in methods if set(SLOT.findall(line)) <= slots.keys()]
    return fill(
        min([*usable, *LINES.plain_feats], key=lambda line: last_heard(line, said)), **slots
    )


def names_only(topic: Topic) -> bool:
    named = " ".join(thing.name for thing in mentioned(topic.gist, every=True))
    unnamed = english.stems(topic.words) - english.stems(named)
    return topic.shape == "phrase" and bool(named) and not unnamed


def _invented(topic: Topic, things: list[Thing]) -> str | None:
    """Something to have done, for a subject that only names things."""
    if not names_only(topic):
        return None
    cast = roles(things, topic.gist)
    both = "who" in cast and "what" in cast
    feats = LINES.feats_with_two if both else LINES.feats
    # Not by the dice, since whoever takes up the tale must come to the same.
    return fill(feats[len(topic.words) % len(feats)], things[0], **cast)


def _untensed(joined: re.Match[str]) -> str:
    return f"{joined[1]} {english.infinitive(joined[2]) or joined[2]}"


def _is_setting(thing: Thing, gist: str) -> bool:
    """Lisbon is the setting of a ride to it, but not of its own theft."""
    lead = re.search(rf"(\w+|,) (?:the |an? )?{re.escape(thing.name.removeprefix('the '))}", gist)
    word = lead[1] if lead else ""
    if thing.kind == "place":
        return word in english.PREPOSITIONS or word in ("and", ",")
    return thing.is_proper and thing.kind != "person" and word in ("in", "on", "at", "across")
