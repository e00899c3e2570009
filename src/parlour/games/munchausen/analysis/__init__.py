"""What can be known of a game of Baron Munchausen, as it is played and afterwards."""
