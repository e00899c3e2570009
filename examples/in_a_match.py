"""Hunter against a house bot, in one process: python in_a_match.py"""

from hunter import Hunter

import parlour

match = parlour.new("faspeel", players=["Hunter", "House"], seed=1)
bots = [Hunter(), parlour.bot("faspeel", "easy", seed=1)]
while match.outcome is None:
    seat = match.waiting_on[0]
    match.play(seat, bots[seat].choose(match.view(seat)))
print(match.outcome)
