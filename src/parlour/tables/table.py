"""A table as it stands: the fold of its log, and nothing else."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Literal

from msgspec.structs import replace

from parlour.core.moves import Move
from parlour.games import find
from parlour.tables import events, limits, wording
from parlour.tables.match import TableMatch
from parlour.tables.people import Person

Status = Literal["lobby", "playing", "over"]


class Table:
    def __init__(self, code: str, opened: events.Opened, time: float) -> None:
        self.code = code
        self.version = 1
        self.party_version = 1
        """The latest version at which anything but the game itself changed."""
        self.size = 0
        self.seed, self.used_earlier = opened.seed, opened.used_earlier
        self.setting = opened.setting
        self.game = find(opened.setting.game)
        self.seats: list[Person] = []
        self.people: dict[int, Person] = {}
        self.keys: dict[str, Person] = {}
        self.series: list[TableMatch] = []
        self.match: TableMatch | None = None
        """The match in play or just ended. None in the lobby."""
        self.queue: dict[str, events.Queued] = {}
        """Those who wait for a chair, by key."""
        self.removed: set[str] = set()
        """The devices that may not sit again without the host's leave."""
        self.unseated: dict[str, Literal["turned_away", "moved"]] = {}
        """Why a device has no seat, so that it can be told."""
        self.house_rules: dict[str, Mapping[str, object]] = {}
        """Those of the other games that the table has been set for."""
        self.talk: list[wording.Remark] = []
        self.deck = events.DeckBrought((), with_ours=True)
        self.dealt: Counter[str] = Counter()
        self._face_down: str | None = None
        self.host = self._seat(Person(1, opened.name, opened.key, last_acted=time))

    @property
    def status(self) -> Status:
        if self.match is None:
            return "lobby"
        return "over" if self.match.referee.state.outcome else "playing"

    @property
    def is_guided(self) -> bool:
        return self.setting.guided and self.match is not None and self.match.number == 1

    @property
    def shows_a_timer(self) -> bool:
        return any(p.deadline for p in self.seats) or bool(self.match and self.match.clock_ends)

    def seat_of(self, person: Person | None) -> int | None:
        return self.seats.index(person) if person in self.seats else None

    def on_device(self, device: str | None) -> list[Person]:
        """The people whom one browser or token acts for, in the order of their seats."""
        return [p for p in self.seats if p.key and p.device == device]

    def put_forward(self, seconds: float) -> None:
        """Gives every timer back the time for which nobody could reach the table."""
        for person in self.seats:
            person.last_acted += seconds
            if person.deadline:
                person.deadline += seconds
        if self.match and self.match.clock_ends:
            self.match.clock_started += seconds

    def entrance_of(self, person: Person) -> Move | None:
        dealt = self.game.parts.hosting().entrance(
            Random(self.seed), [*self.people].index(person.id)
        )
        return None if person.bot else person.entrances.get(self.game.name, dealt)

    def fold(self, event: events.AnyEvent, time: float, size: int) -> None:
        self.version += 1
        self.size += size
        if isinstance(event, events.Moved):
            self._fold_move(event, time)
            return
        self.party_version = self.version
        if remark := wording.remark_on(event, self.people):
            self.talk.append(remark)
        self._fold_lobby(event, time)
        self._fold_people(event, time)

    def _fold_move(self, moved: events.Moved, time: float) -> None:
        assert self.match is not None
        move = self.match.enter(moved, self.version, time)
        # Counted a move late, or a card's absence from the deck would show what was whispered.
        if self._face_down:
            self.dealt[self._face_down] += 1
        self._face_down = self.match.deck.card_in(move) if self.match.deck else None
        person = self.seats[moved.seat]
        if moved.id is not None:
            person.played[moved.id], person.last_acted = self.version, time
        if self.match.referee.state.outcome:
            self._welcome_back(*self.seats)
        elif moved.id is not None and (person.deadline or person.stood_in):
            self._welcome_back(person)

    def _fold_lobby(self, event: events.AnyEvent, time: float) -> None:
        match event:
            case events.Joined(name, key):
                self._seat(Person(self.version, name, key, last_acted=time))
            case events.Queued(_, key):
                self.queue[key] = event
                self.unseated.pop(key, None)
            case events.QueueLeft(key, turned_away):
                del self.queue[key]
                if turned_away:
                    self.unseated[key] = "turned_away"
            case events.BotSeated(name, level, seed):
                self._seat(Person(self.version, name, bot=level, seed=seed))
            case events.Left(person, removed):
                leaver = self.people[person]
                self._reseat([each for each in self.seats if each is not leaver])
                self.keys.pop(leaver.key or "", None)
                if removed and leaver.key and not self.on_device(leaver.device):
                    self.removed.add(leaver.device)
            case events.Reseated(people):
                self._reseat([self.people[person] for person in people])
            case events.Arranged(setting):
                self.house_rules[self.game.name] = self.setting.options
                self.setting, self.game = setting, find(setting.game)
            case events.Prepared(person, move):
                self.people[person].entrances[self.game.name] = self.game.read_move(move)
            case events.DeckBrought():
                self.deck = event
            case events.Started():
                number, self.setting = len(self.series) + 1, replace(self.setting, card=0)
                self.match = TableMatch(number, self.game, self.seats, event, self.version, time)
                self.series.append(self.match)
                self._turn_away_knocks()
            case events.Adjourned():
                self.match = None
                self._turn_away_knocks()
            case events.CalledOff() if self.match:
                self.match.called_off, self.match = True, None
                self._welcome_back(*self.seats)
                self._turn_away_knocks()
            case events.HostPassed(person):
                self.host = self.people[person]
                self.host.last_acted = time

    def _fold_people(self, event: events.AnyEvent, time: float) -> None:
        match event:
            case events.Talked(person, _, text, teller):
                self.people[person].last_acted = time
                if self.match and teller is not None:
                    self.match.best_lines[self.match.seats.index(self.people[teller])] = text
            case events.MicrophoneSwitched(person, on) if self.match:
                self.match.microphone = self.people[person] if on else None
            case events.Overheard(person, text) if self.match:
                self.match.overheard.append((self.seats.index(self.people[person]), text))
            case events.CountdownBegun(person):
                self.people[person].warned_at = self.version
                self.people[person].deadline = time + limits.COUNTDOWN[self.setting.pace]
            case events.Urged(person) if self.match:
                self.match.urged.add(person)
            case events.StoodIn(person, seed, firmly) if self.match:
                absent = self.people[person]
                absent.deadline, absent.stood_in, absent.seed = None, True, seed
                self.match.overruled |= firmly
            case events.Returned(person):
                self._welcome_back(self.people[person])
            case events.Rekeyed(person, key, by_latchkey):
                self._rekey(self.people[person], key)
                if not by_latchkey:
                    self.people[person].latchkey = ""
            case events.LatchkeyCut(person, digest):
                self.people[person].latchkey = digest
            case events.Knocked(person):
                self.people[person].knock = event
            case events.KnockAnswered(person, admitted):
                outside = self.people[person]
                if admitted and outside.knock:
                    self._rekey(outside, outside.knock.key)
                    outside.notepad += 1
                outside.knock = None

    def _seat(self, person: Person) -> Person:
        self.seats.append(person)
        self.people[person.id] = person
        if person.key:
            self.keys[person.key] = person
            self.queue.pop(person.key, None)
            self.removed.discard(person.key)
            self.unseated.pop(person.key, None)
        return person

    def _reseat(self, seats: list[Person]) -> None:
        """The choice of who opens names a seat, but means the person in it."""
        options = dict(self.setting.options)
        if isinstance(first := options.get("first"), int) and first in range(len(self.seats)):
            del options["first"]
            if self.seats[first] in seats[: self.game.seats[-1]]:  # there may be too many
                options["first"] = seats.index(self.seats[first])
        for game, earlier in self.house_rules.items():
            self.house_rules[game] = {name: earlier[name] for name in earlier if name != "first"}
        self.seats, self.setting = seats, replace(self.setting, options=options)

    def _rekey(self, person: Person, key: str) -> None:
        self.keys.pop(person.key or "")
        self.unseated[person.device] = "moved"
        self.keys[key] = person
        self.queue.pop(key, None)
        self.removed.discard(key)
        person.key, person.keyed_at = key, self.version

    def _welcome_back(self, *people: Person) -> None:
        self.party_version = self.version
        for person in people:
            person.deadline, person.stood_in = None, False

    def _turn_away_knocks(self) -> None:
        for person in self.seats:
            person.knock = None
