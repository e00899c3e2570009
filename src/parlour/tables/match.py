"""One match of a table's series, and what the table knows about it beyond the rules."""

from parlour.core.bots import Floor
from parlour.core.game import Game
from parlour.core.hosting import Clock
from parlour.core.moves import Move
from parlour.core.referee import Referee
from parlour.core.reviewing import Annotations
from parlour.tables.events import Moved, Started
from parlour.tables.people import Person


class TableMatch:
    def __init__(
        self,
        number: int,
        game: Game,
        seats: list[Person],
        start: Started,
        version: int,
        time: float,
    ) -> None:
        self.number = number
        self.seats = tuple(seats)
        self.replay_key = start.replay_key
        self.referee = Referee(game, [person.name for person in seats], start.options)
        for chance in start.chance:
            self.referee.enter(None, game.read_move(chance))
        self.floor = Floor(game)
        self.is_driven = False
        """Whether this server is asking the bots yet, and so hears their passes."""
        self.hosting, self.deck = game.parts.hosting(), game.parts.deck()
        self.decisions = [version] * len(seats)
        """For each seat, the version at which what it is being asked last changed."""
        self._asked = [game.asked(self.referee.state, seat) for seat in range(len(seats))]
        self.began = self.moved_at = time
        self.called_off = False
        self.by_house: set[int] = set()
        """Where in the log the house bot moved for someone."""
        self.house_moves = [0] * len(seats)
        self.is_aloud = self.hosting.is_aloud(self.referee.options)
        self.microphone: Person | None = None
        self.speakers: list[int] = []
        self.dictated: set[int] = set()
        self.overheard: list[tuple[int, str]] = []
        """Each is a seat, and words of theirs that came too late to be a move."""
        self.best_lines: dict[int, str] = {}
        self.clock: Clock | None = None
        self.clock_started = time
        """Put forward by the length of each pause."""
        self.urged: set[int] = set()
        self.overruled = False
        """Whether the listeners have given the seat on the clock to the house."""

    @property
    def bots(self) -> list[int]:
        return [seat for seat, person in enumerate(self.seats) if person.is_automatic]

    @property
    def is_over(self) -> bool:
        return self.called_off or self.referee.state.outcome is not None

    @property
    def annotations(self) -> Annotations:
        """All but who took advice, which is kept apart."""
        return Annotations(
            by_house=frozenset(self.by_house),
            called_off=self.called_off,
            dictated=frozenset(self.dictated),
            overheard=tuple(self.overheard),
            bots=frozenset(seat for seat, person in enumerate(self.seats) if person.bot),
            best_lines=tuple(self.best_lines.items()),
            began=self.began,
        )

    @property
    def on_clock(self) -> int | None:
        return self.clock.seat if self.clock else None

    @property
    def clock_ends(self) -> float | None:
        """None while no clock is running."""
        seconds = self.clock and not self.clock.is_paused and self.clock.seconds
        return self.clock_started + seconds if seconds else None

    def enter(self, moved: Moved, version: int, time: float) -> Move:
        referee = self.referee
        game = referee.game
        if moved.by_house:
            self.by_house.add(referee.log_length)
            self.house_moves[moved.seat] += 1
        if moved.by_scribe:
            self.dictated.add(moved.seat)
        if self.clock and self.clock.is_paused:
            self.clock_started += time - self.moved_at
        move = game.read_move(moved.move)
        # A pass is not stored, so a restart works it out from who moved next. It takes an
        # instant, so one that this server was not there to hear came before a person's move.
        if not self.is_driven or self.seats[moved.seat].is_automatic:
            self.floor.skip_to(referee.state, moved.seat, self.bots)
        referee.enter(moved.seat, move)
        for chance in moved.chance:
            referee.enter(None, game.read_move(chance))
        self.moved_at = time
        for seat, before in enumerate(self._asked):
            if (now := game.asked(referee.state, seat)) != before:
                self._asked[seat], self.decisions[seat] = now, version
        was_on_clock, self.clock = self.on_clock, self.hosting.clock(referee.state)
        if self.on_clock != was_on_clock:
            self.clock_started, self.urged, self.overruled = time, set(), False
        speaker = self.hosting.speaker(referee.state) if self.is_aloud else None
        if speaker is not None and [speaker] != self.speakers[-1:]:
            self.speakers.append(speaker)
        return move
