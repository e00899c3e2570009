"""What can be known of a game of Forsooth, as it is played and afterwards."""
