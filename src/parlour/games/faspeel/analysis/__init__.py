"""What can be known of a game of Faspeel, as it is played and afterwards."""
