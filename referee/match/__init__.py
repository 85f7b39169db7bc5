"""A match is a log of entries. This package turns the log into a tally, for any game."""
