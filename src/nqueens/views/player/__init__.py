"""The player: a search recorded in Python, and the page that replays it."""
