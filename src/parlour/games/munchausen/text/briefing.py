"""Baron Munchausen, explained to a language model."""

from parlour.core import parts
from parlour.core.messages import counted
from parlour.core.moves import Menu, Move
from parlour.games.munchausen.moves import Finish
from parlour.games.munchausen.view import View

USUAL_PASSAGES, MOST_PASSAGES = 4, 8
MOST_HANDS = 10

_RULES = """\
A company of eighteenth-century nobles take turns to tell of their own impossible adventures, \
each on a subject that a neighbour proposes ("Tell us how you…"). A tale is told in passages, one \
a move, and then finished. It has no magic, and its teller may have one companion.

After a passage a listener may stake a coin on a wager ("I wager that the bridge was already \
down") or an objection. Teller and interrupter then reply in turn: raise by a coin, or concede and \
take the whole stake. A teller who concedes must work the point into the next passage; an \
interrupter who concedes withdraws it. With an empty purse you may stand firm, which means a \
duel. `not_killed` is only for a suggestion that the teller died.

A listener may also toast the tale{toast}, or stake a coin on cutting it short, which needs half \
the company. Insults and challenges lead to duels of knife, stone and paper (knife beats paper, \
paper beats stone, stone beats knife; first to two hands). The loser gives up their purse and \
leaves the game.

When all have told, each gives their whole purse to the best tale but their own, with a reason. \
The tale that gets most coins wins."""

_ADVICE = """\
Speak in the first person, with a straight face, fit for mixed company. Let each absurd step \
follow logically from the last. Your deeds are noble. Tell your tale in about four passages of 60 \
to 100 words. Quarrel rarely. A good listener passes more often than not."""
_REAL_COINS = "The coins are real, so you cannot stake or quarrel. Vote the coins that are offered."


class Briefing(parts.Briefing[View]):
    def rules(self, view: View) -> str:
        return _RULES.format(toast=" (which ends it)" if view.options.toast == "ends" else "")

    def advice(self, view: View) -> str:
        return _ADVICE

    def position(self, view: View) -> str:
        name = view.players
        purses = (
            f"{name[seat]} {'has retired' if seat in view.retired else coins}"
            for seat, coins in enumerate(view.purses)
        )
        lines = [_REAL_COINS if view.options.coins else f"Purses: {', '.join(purses)}."]
        if view.options.telling == "spoken":
            lines.append(
                "People tell their tales aloud and you cannot hear them. Do not pretend to."
            )
        if (tale := view.tale) and tale.subject:
            told = counted(tale.passages, "passage")
            lines.append(f"{name[tale.teller]} has the subject {tale.subject} and has told {told}.")
            lines += [f"Still to be worked in: {point.text}" for point in tale.points if point.text]
            if tale.teller == view.seat and tale.passages >= USUAL_PASSAGES:
                lines.append("It is time to bring your tale to its end.")
        if wager := view.wager:
            lines.append(f"Open: {name[wager.seat]}’s {wager.kind} {wager.text or '(spoken)'}")
        if duel := view.duel:
            score = (
                f"{name[seat]} {wins}" for seat, wins in zip(duel.seats, duel.wins, strict=True)
            )
            lines.append(f"Hands won: {', '.join(score)}.")
        return "\n".join(lines)

    def narrowed(self, view: View) -> Menu[Move] | None:
        """The rules let a tale or a drawn duel go on for ever, and a model might."""
        passages = view.tale.passages if view.tale else 0
        if view.seat not in view.waiting_on:
            wronged = any(injured == view.seat for injured, _ in view.grievances)
            return None if wronged or (view.phase == "telling" and passages) else Menu()
        if passages >= MOST_PASSAGES and Finish() in view.legal_moves:
            return Menu([Finish()])
        return Menu() if view.duel and view.duel.rounds >= MOST_HANDS else None

    def unused(self, view: View) -> tuple[str, ...]:
        return () if view.options.coins == "real" else ("coins",)
