"""Hunter at a live Faspeel table: python at_a_table.py http://127.0.0.1:1785/t/CODE"""

import sys

from hunter import Hunter

from parlour.client import Seat

seat = Seat.join(sys.argv[1], name="Hunter")
print("Seated, and waiting for the host to start.", flush=True)
print(seat.play(Hunter()))
