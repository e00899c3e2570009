"""Each table's log of events: `protocol` says what a store is, and `location` opens a database."""
