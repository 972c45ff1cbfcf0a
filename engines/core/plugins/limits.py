"""Where a person's own algorithm stops, whatever its code does."""

DEFAULT_DEPTH = 4  # of alpha-beta, given neither a depth nor a time
DEFAULT_STATES = 200_000  # of A*, given neither states nor a time: plain Python is slow
MOST_MOVES = 1000  # that a strategy may make in a puzzle

# These two need the process of its own.
CALL_SECONDS = 5.0  # for one call of a function, unless the search has a limit of time
LOAD_SECONDS = 15.0  # for running its file
