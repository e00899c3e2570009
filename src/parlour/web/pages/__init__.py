"""The pages. The server draws them, and a socket carries the panels that change."""
