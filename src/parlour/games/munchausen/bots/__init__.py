"""The house's own nobles: when to speak, what to risk, and when to fight."""

import tomllib
from importlib.resources import files
from random import Random

from msgspec.structs import replace

from parlour.core.bots import HouseBot
from parlour.core.moves import Move
from parlour.games.munchausen import events, moves
from parlour.games.munchausen.bots import judging, listening, telling
from parlour.games.munchausen.bots.hearing import Evening, hear
from parlour.games.munchausen.bots.phrasing import paragraphs, shuffled, unsaid
from parlour.games.munchausen.bots.plots import Plan, names_of, plan, plot_of
from parlour.games.munchausen.bots.stock import PATTERNS
from parlour.games.munchausen.text import deck, titles
from parlour.games.munchausen.text.lines import OF_DEATH
from parlour.games.munchausen.view import View

_PEERAGE = tomllib.loads((files(__package__) / "peerage.toml").read_text(encoding="utf-8"))

MOST_INTERRUPTIONS, MOST_TOASTS, HIGHEST_STAKE = 3, 2, 5
WORDS_TO_A_WAGER = 110
RISING = 2  # passages of a stock tale that may be wagered on
TEDIOUS = 600  # words

# Left to even chances, hardly a tale would outlive its second passage.
_WEIGHTS = {"narrate": 30, "finish": 15, "begin": 30, "hand": 30, "vote": 60, "interrupt": 15}
_WEIGHTS |= {"concede": 30, "raise": 20, "toast": 8, "apologise": 3}
_FILLERS = {
    "text": ("It was a Tuesday.", "There was a goose.", "The bridge was out.", "Then it rained."),
    "name": ("a passing dentist", "my aunt", "the wrong Gustav"),
    "subject": deck.BUILT_IN,
}


def roll_character(dice: Random) -> moves.Introduce:
    line = dice.choice(_PEERAGE["lines"])
    held = [dice.choice(line["titles"])]
    if dice.random() < 0.5:
        held.append(dice.choice(line["callings"]))
    particle, house = dice.choice(_PEERAGE["particles"]), dice.choice(_PEERAGE["houses"])
    return moves.Introduce(
        name=f"{dice.choice(line['names'])} {particle}{house}",
        titles=tuple(held),
        birthplace=str(dice.choice(titles.BIRTHPLACES)),
        country=str(dice.choice(titles.COUNTRIES)),
        estates=dice.choice((0, 1, 1, 2, 3, 7, 19, 144)),
        centuries=dice.randint(1, 14),
        age=dice.choice((29, 29, 39, 47, 58, 63, 81, 104)),
    )


class Storyteller(HouseBot[View]):
    _last_game: Evening | None = None

    def remember(self, view: View) -> None:
        self._last_game = hear(view, self._last_game)

    @staticmethod
    def used(view: View) -> list[str]:
        return names_of(hear(view).tales)

    def decide(self, view: View, dice: Random) -> Move:
        evening = hear(view, self._last_game)
        match view.phase:
            case "introductions":
                return self._character() or roll_character(dice)
            case "prompting":
                used = {tale.subject for tale in evening.past_tales}
                return moves.Propose(min(shuffled(deck.BUILT_IN, dice), key=used.__contains__))
            case "invited":
                return moves.Begin()
            case "telling":
                return self._avenge(evening) or self._tell(evening, dice)
            case "wager":
                return self._reply(evening, dice)
            case "motion":
                bored = len(evening.tale.text.split()) > TEDIOUS and _can_spare_a_coin(evening)
                return moves.Pledge() if bored else moves.Abstain()
            case "challenged":
                return moves.Fight() if dice.random() < evening.voice.temper else moves.Apologise()
            case "duel":
                if view.legal_moves.of("arm"):
                    return moves.Arm(evening.voice.second, evening.voice.weapon)
                return moves.Hand(dice.choice(moves.SHAPES))
        return listening.vote(evening, dice)

    def interject(self, view: View, dice: Random) -> Move | None:
        if view.phase != "telling" or view.tale is None:
            return None
        evening = hear(view, self._last_game)
        # One roll a passage, so that to be asked again is not to be tempted again.
        mood = self.dice(view, ("passage", len(view.told), view.tale.passages))
        wagering, toasting = mood.random(), mood.random()
        if challenge := self._avenge(evening):
            return challenge
        staking = bool(view.legal_moves.of("interrupt"))  # never with real coins
        # A breach of the rules is worth any coin but the one for the vote.
        may_object = evening.purse > 1 and evening.tale.interrupted_at != view.tale.passages
        if staking and may_object and (objection := listening.objection(evening, dice)):
            return objection
        listeners = len(view.players) - len(view.retired) - 1
        tempted = _can_spare_a_coin(evening) and wagering < _temptation(evening) / listeners
        if staking and (_is_due_a_heckle(evening) if _is_aloud(evening) else tempted):
            return listening.wager(evening, dice)
        if _may_toast(evening) and toasting < 1.5 / listeners:
            return listening.toast(evening, dice)
        return self._insult(evening)

    def _character(self) -> moves.Introduce | None:
        """The noble that it was in the last game."""
        view = self._last_game and self._last_game.view
        return view.characters[view.seat] if view and view.seat is not None else None

    def _plan(self, evening: Evening) -> Plan:
        return plan(
            evening, self.dice(evening.view, ("plot", len(evening.view.told))), self.used_earlier
        )

    def _tell(self, evening: Evening, dice: Random) -> Move:
        planned, turn = self._plan(evening), evening.view.tale
        if (turn and turn.points) or planned.told < len(planned.passages):
            return moves.Narrate(telling.next_passage(evening, planned, dice))
        return moves.Finish()

    def _reply(self, evening: Evening, dice: Random) -> Move:
        view, voice = evening.view, evening.voice
        assert view.wager is not None
        is_teller = view.seat == evening.tale.teller
        meant = PATTERNS["unless"].split(view.wager.text or "")[0]
        if view.legal_moves.of("not_killed") and OF_DEATH.search(meant):
            return moves.NotKilled()
        if view.legal_moves.of("stand_firm") and dice.random() < voice.temper / 4:
            return moves.StandFirm(unsaid([voice.challenge], evening.said, dice))
        if is_teller:
            planned = self._plan(evening)
            too_late = planned.told >= len(planned.passages) - 1  # for a point to come back
            bold = view.legal_moves.of("raise") and (too_late or dice.random() < voice.boldness)
        else:
            # It cannot hear a spoken retort, and has better uses for its coins.
            spare = _can_spare_a_coin(evening) and not _is_aloud(evening)
            bold = spare and dice.random() < voice.boldness + 0.2
        raising = bold and view.stake < HIGHEST_STAKE
        lines = voice.raises if raising else voice.concessions if is_teller else voice.withdrawals
        # To a wager made aloud, any retort would claim to know what was said.
        retort = unsaid(lines, evening.said, dice) if view.wager.text else None
        return moves.Raise(retort) if raising else moves.Concede(retort)

    def _avenge(self, evening: Evening) -> Move | None:
        view, voice = evening.view, evening.voice
        for injured, insulter in view.grievances:
            pride = self.dice(view, ("grievance", len(view.told), insulter))
            if injured == view.seat and pride.random() < voice.temper:
                return moves.Challenge(insulter, unsaid([voice.challenge], evening.said, pride))
        return None

    def _insult(self, evening: Evening) -> Move | None:
        """One who has had to back down may, once in an evening, take it badly."""
        view, voice, tale = evening.view, evening.voice, evening.tale
        sore = view.seat in tale.withdrew and bool(tale.passages)
        if not sore or self.dice(view, ("spite", len(view.told))).random() > voice.temper / 4:
            return None
        if any(isinstance(e, events.Insulted) and e.seat == view.seat for e in view.log):
            return None
        return moves.Insult(tale.teller, "veracity", voice.insult)


def _can_spare_a_coin(evening: Evening) -> bool:
    """One is kept for the vote, and another while this seat's own tale is still to come."""
    has_told = any(told.teller == evening.view.seat for told in evening.view.told)
    return evening.purse > (1 if has_told else 2)


def _is_aloud(evening: Evening) -> bool:
    """Whether the tale in hand is being spoken, with not a word of it written down."""
    return evening.view.options.telling == "spoken" and not evening.tale.passages


def _is_due_a_heckle(evening: Evening) -> bool:
    """Twice a tale, or a third time if that leaves two coins for each tale to come."""
    view, made = evening.view, len(evening.tale.wagers)
    to_come = len(view.players) - len(view.told) - 1
    return made < MOST_INTERRUPTIONS and evening.purse > 1 + (made > 1) * 2 * to_come


def _temptation(evening: Evening) -> float:
    """How many wagers the latest passage should draw from the whole company."""
    tale = evening.tale
    if len(tale.wagers) >= MOST_INTERRUPTIONS or tale.interrupted_at == len(tale.passages):
        return 0
    if not tale.passages or listening.has_concluded(tale) or judging.is_nonsense(tale.text):
        return 0
    if (tale.points or len(tale.passages) > RISING) and plot_of(tale.text):
        return 0  # the stock has room for one diversion, and none at the climax
    words = max(len(tale.passages[-1].split()), WORDS_TO_A_WAGER / 2)
    return min(words / WORDS_TO_A_WAGER, 1) * (1.4, 0.8, 0.3)[len(tale.wagers)]


def _may_toast(evening: Evening) -> bool:
    """Where a toast would end the tale, the house leaves the ending to the teller."""
    view = evening.view
    offered = view.options.toast == "offers" and bool(view.legal_moves.of("toast"))
    return offered and evening.tale.toasts < MOST_TOASTS and listening.has_concluded(evening.tale)


class Rambler(HouseBot[View]):
    """Plays any legal move, and fills it with whatever comes to mind."""

    def decide(self, view: View, dice: Random) -> Move:
        if view.phase == "introductions":
            return roll_character(dice)
        kinds = list(dict.fromkeys(move.type for move in view.legal_moves))
        (kind,) = dice.choices(kinds, [_WEIGHTS.get(kind, 1) for kind in kinds])
        move = dice.choice(view.legal_moves.of(kind))
        blanks = [field for field in _FILLERS if getattr(move, field, None) == ""]
        return replace(move, **{field: dice.choice(_FILLERS[field]) for field in blanks})

    def interject(self, view: View, dice: Random) -> Move | None:
        # Only straight after a passage, so that listeners cannot keep one another going for ever.
        fresh = isinstance(view.log[-1], events.Narrated)
        return self.decide(view, dice) if fresh and dice.random() < 1 / len(view.players) else None


LEVELS: dict[str, type[HouseBot[View]]] = {"random": Rambler, "normal": Storyteller}


def suggest(view: View, dice: Random) -> str:
    """The teller's next passage, or a listener's wager; nothing while the subject is a secret.

    A teller who speaks aloud gets a whole plot, as the house cannot know how far they have got.
    """
    if view.tale is None or view.tale.subject is None:
        return ""
    evening = hear(view)
    if view.tale.teller != view.seat:
        return listening.wager(evening, dice).text or ""
    planned = plan(evening, dice)
    if view.options.telling == "spoken" and not evening.tale.passages:
        return paragraphs(*planned.passages)
    return telling.next_passage(evening, planned, dice)
