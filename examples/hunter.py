"""A Faspeel bot that bumps whenever it can, and otherwise gives chase."""

from parlour.games.faspeel import Change, Setup, View


class Hunter:
    def choose(self, view: View):
        if view.seat not in view.waiting_on:
            return None
        if view.phase == "setup":
            return Setup(show="heads", cover="heads", side="tails", secret="tails")
        if view.phase == "rearrange":
            return Change(cover="heads", side="heads", secret="tails")
        return (view.legal_moves.of("bump") or view.legal_moves.of("move"))[0]
