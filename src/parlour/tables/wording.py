"""What a table says about its own events."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour.core.messages import msg
from parlour.tables import events
from parlour.tables.people import Person


class Remark(NamedTuple):
    """A line of table talk, or the table's own notice of something."""

    kind: str
    speaker: str
    text: str


def remark_on(event: events.AnyEvent, people: Mapping[int, Person]) -> Remark | None:
    name = people[event.person].name if isinstance(event, events.Personal) else ""
    match event:
        case events.Talked(gesture="roll", teller=None):
            return Remark("roll", "", msg("{name} throws a bread roll.", name=name))
        case events.Talked(gesture=gesture, text=text, teller=None):
            return Remark(gesture, name, msg("Huzzah!") if gesture == "huzzah" else text)
    notice = _notice(event, name, people)
    return Remark("notice", "", notice) if notice else None


def _notice(event: events.AnyEvent, name: str, people: Mapping[int, Person]) -> str | None:
    match event:
        case events.Talked(text=text):
            return msg("{name} notes a best line: “{words}”", name=name, words=text)
        case events.Joined(newcomer):
            return msg("{name} sits down.", name=newcomer)
        case events.Queued(latecomer):
            return msg("{name} is waiting for a chair.", name=latecomer)
        case events.Left(removed=True):
            return msg("The host removes {name} from the table.", name=name)
        case events.Left():
            return msg("{name} leaves the table.", name=name)
        case events.CalledOff():
            return msg("The host calls off the game. What was played is kept.")
        case events.MicrophoneSwitched(on=True):
            return msg("{name} turns the scribe on.", name=name)
        case events.MicrophoneSwitched():
            return msg("{name} turns the scribe off.", name=name)
        case events.Overheard(text=text):
            return msg("The scribe also heard {name} say: “{words}”", name=name, words=text)
        case events.HostPassed():
            return msg("{name} is now the host.", name=name)
        case events.CountdownBegun(by=by):
            asker = people[by].name
            return msg("{asker} asks the house to stand in for {name}.", asker=asker, name=name)
        case events.Urged():
            return msg("{name} points to the clock.", name=name)
        case events.StoodIn():
            return msg("The house stands in for {name}.", name=name)
        case events.Returned():
            return msg("{name} is here.", name=name)
        case events.Rekeyed():
            return msg("{name}’s seat has moved to another device.", name=name)
        case events.Knocked():
            return msg("Someone knocks, and claims to be {name}.", name=name)
        case events.KnockAnswered(admitted=True):
            return msg("The host lets {name} back in.", name=name)
        case events.KnockAnswered():
            return msg("The knock is turned away.")
    return None
