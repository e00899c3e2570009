"""What a table says about its own events."""

from collections.abc import Mapping

from parlour.tables import events
from parlour.tables.people import Person


def notice(event: events.AnyEvent, people: Mapping[int, Person]) -> tuple[str, str, str] | None:
    """The kind, speaker and text of the line that an event adds to the table talk."""
    name = people[event.person].name if hasattr(event, "person") else ""
    if isinstance(event, events.Talked):
        gestures = {"huzzah": "Huzzah!", "roll": "throws a bread roll."}
        return event.gesture, name, gestures.get(event.gesture, event.text)
    text = _notice(event, name, people)
    return ("notice", "", text) if text else None


def _notice(event: events.AnyEvent, name: str, people: Mapping[int, Person]) -> str | None:
    match event:
        case events.Joined(newcomer):
            return f"{newcomer} sits down."
        case events.Left():
            return f"{name} leaves the table."
        case events.HostPassed():
            return f"{name} is now the host."
        case events.CountdownBegun(by=by):
            return f"{people[by].name} asks the house to stand in for {name}."
        case events.Urged():
            return f"{name} points to the clock."
        case events.StoodIn():
            return f"The house stands in for {name}."
        case events.Returned():
            return f"{name} is here."
        case events.Knocked():
            return f"Someone knocks, and claims to be {name}."
        case events.KnockAnswered(admitted=admitted):
            return f"The host lets {name} back in." if admitted else "The knock is turned away."
    return None
