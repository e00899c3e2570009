"""Each table's log of events: `protocol` says what a store is, and `opening` gives a database."""
